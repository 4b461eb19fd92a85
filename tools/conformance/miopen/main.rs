//! Checks miopen-rs on the installed MIOpen and device 0, against f64 references.
//!
//! It prints a line for each case: its name, then `passed`, `unsupported` or `FAILED`, then a
//! detail, with tabs between. `cargo xtask conformance miopen` runs it without a GPU.

mod bias;
mod convolution;
#[cfg(target_os = "linux")]
mod cost;
mod data;
mod layers;
mod misuse;
mod providers;
mod sizes;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use miopen_rs::half::{bf16, f16};
use miopen_rs::{ErrorKind, Handle, Layout};

use crate::data::Value;

#[derive(Parser)]
struct Arguments {
    /// Run only the cases whose names contain one of these.
    only: Vec<String>,
    /// Leave out this many of them, to go on after one that ended the process.
    #[arg(long, default_value_t = 0)]
    skip: usize,
    /// Time a planned forward call against a raw one, and run no case.
    #[arg(long)]
    cost: bool,
}

/// A check, which gives a detail to print.
type Check = Box<dyn Fn(&mut Handle) -> Result<String>>;

#[derive(Default)]
struct Cases(Vec<(String, Check)>);

impl Cases {
    fn add(
        &mut self,
        name: impl ToString,
        check: impl Fn(&mut Handle) -> Result<String> + 'static,
    ) {
        self.0.push((name.to_string(), Box::new(check)));
    }

    fn add_typed<T: Value>(&mut self, type_name: &str) {
        for (layout, layout_name) in [(Layout::Nchw, "NCHW"), (Layout::Nhwc, "NHWC")] {
            let suffix = format!("{type_name} {layout_name}");
            convolution::add_typed::<T>(self, layout, &suffix);
            bias::add_typed::<T>(self, layout, &suffix);
            layers::add_typed::<T>(self, layout, &suffix);
        }
    }
}

fn main() -> Result<ExitCode> {
    let arguments = Arguments::parse();
    let mut cases = Cases::default();
    convolution::add_shapes(&mut cases);
    cases.add_typed::<f32>("f32");
    cases.add_typed::<f16>("f16");
    cases.add_typed::<bf16>("bf16");
    sizes::add(&mut cases);
    misuse::add(&mut cases);
    providers::add(&mut cases);
    let is_wanted = |name: &str| {
        arguments.only.is_empty() || arguments.only.iter().any(|part| name.contains(part))
    };
    cases.0.retain(|(name, _)| is_wanted(name));

    let stream = hip_rs::Runtime::system()?.device(0)?.create_stream()?;
    let mut handle = match Handle::new(&stream) {
        Err(error) if error.kind() == ErrorKind::UnusableLibrary => {
            println!("everything\tunsupported\t{error}");
            return Ok(ExitCode::SUCCESS);
        }
        outcome => outcome?,
    };
    eprintln!("{handle:?}");
    #[cfg(target_os = "linux")]
    if arguments.cost {
        return cost::measure(handle).map(|()| ExitCode::SUCCESS);
    }
    let mut code = ExitCode::SUCCESS;
    for (name, check) in cases.0.iter().skip(arguments.skip) {
        // The name goes out first, so that it is there if the check ends the process.
        print!("{name}\t");
        std::io::Write::flush(&mut std::io::stdout())?;
        let (verdict, detail) = match check(&mut handle) {
            Ok(detail) => ("passed", detail),
            Err(error) if is_unsupported(&error) => ("unsupported", error.to_string()),
            Err(error) => {
                code = ExitCode::FAILURE;
                ("FAILED", format!("{error:#}"))
            }
        };
        println!("{verdict}\t{}", detail.replace('\n', " "));
    }
    Ok(code)
}

fn is_unsupported(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<miopen_rs::Error>()
        .is_some_and(|error| error.kind() == ErrorKind::Unsupported)
}
