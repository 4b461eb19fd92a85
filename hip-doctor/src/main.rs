//! The `hip-doctor` command.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, Parser, Subcommand};
use hip_doctor::output::{self, Page, print, say};
use hip_doctor::selftest::{self, Subject};
use hip_doctor::{capture, diagnosis, inspect, trial};
use hip_sim::DeviceChoice;
use hsaco::Target;
use rocm_probe::{Machine, shell_quote};

/// No GPU is usable, or a result is wrong.
const FOUND_A_PROBLEM: u8 = 1;
/// As for bad usage, which clap reports.
const COULD_NOT_RUN: u8 = 2;
const EXIT_CODES: &str = "It exits with 1 if no GPU is usable or the self-test fails, and with 2 \
                          for bad usage or a file that cannot be read or written.";

/// Says whether this machine's AMD GPUs can be used and, if not, why and what to do.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXIT_CODES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    view: View,
    /// Only read files, and do not start the HIP runtime.
    #[arg(long)]
    no_start: bool,
    /// How long the HIP runtime may take to start.
    #[arg(long, value_name = "SECONDS", default_value_t = 30)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=3600))]
    time_limit: u64,
}

#[derive(Args)]
struct View {
    /// Print JSON.
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    place: Place,
}

#[derive(Args)]
struct Place {
    /// Examine a folder that is laid out like `/`, such as a capture. Nothing in it is loaded.
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
}

impl Place {
    fn machine(&self) -> Result<Machine> {
        Ok(self.root.as_deref().map_or_else(|| Ok(Machine::this()), Machine::at)?)
    }
}

#[derive(Subcommand)]
enum Command {
    /// Write what a diagnosis reads into a new folder, without user names or serial numbers.
    Capture {
        /// A folder that is empty, or does not exist yet.
        #[arg(value_name = "DIR", default_value = "hip-doctor-capture")]
        folder: PathBuf,
        #[command(flatten)]
        place: Place,
    },
    /// List the GPU code in a file, and say whether each GPU here can run it.
    Inspect {
        /// A code object (.hsaco), an offload bundle, or a library or program.
        file: PathBuf,
        #[command(flatten)]
        view: View,
        /// List every kernel.
        #[arg(long)]
        kernels: bool,
        /// Ask about these targets, such as gfx1031, in place of the GPUs here.
        #[arg(long, value_name = "TARGET", value_delimiter = ',')]
        target: Vec<Target>,
    },
    /// Run every shipped kernel against a CPU reference, and write a report.
    Selftest {
        /// auto, a GPU's number, or sim:<target>.
        #[arg(long, default_value = "auto")]
        device: DeviceChoice,
        /// Where to write the report.
        #[arg(long, value_name = "FILE")]
        #[arg(default_value = "hip-doctor-selftest.json")]
        output: PathBuf,
        /// Run only the checks whose names contain this, such as "conv2d" or "f16".
        #[arg(long, value_name = "TEXT")]
        only: Option<String>,
    },
    #[command(name = trial::SUBCOMMAND, hide = true)]
    StartRuntime,
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => FOUND_A_PROBLEM.into(),
        Err(error) => {
            complain(&error);
            COULD_NOT_RUN.into()
        }
    }
}

/// Returns whether all is well.
fn run(arguments: Arguments) -> Result<bool> {
    match arguments.command {
        None => {
            let limit = (!arguments.no_start).then(|| Duration::from_secs(arguments.time_limit));
            let report = diagnosis::examine(&arguments.view.place.machine()?, limit);
            print(&if arguments.view.json {
                output::json(&report.json())?
            } else {
                report.text()
            })?;
            Ok(report.has_usable_gpu())
        }
        Some(Command::Capture { folder, place }) => {
            capture::write(&place.machine()?, &folder)?;
            let folder = shell_quote(&folder);
            say(format_args!("Wrote {folder}. `hip-doctor --root {folder}` shows what it holds."))?;
            say(format_args!(
                "For a bug report, pack it: `tar -czf capture.tar.gz -C {folder} .`"
            ))?;
            Ok(true)
        }
        Some(Command::Inspect { file, view, kernels, target }) => {
            let request = inspect::Request::new(&view.place.machine()?, &target, kernels);
            let found = inspect::inspect(&file, &request)?;
            print(&if view.json { output::json(&found)? } else { found.text(kernels) })?;
            Ok(true)
        }
        Some(Command::Selftest { device, output, only }) => match Subject::open(&device) {
            Ok(subject) => selftest::run(&subject, &only.unwrap_or_default(), &output),
            Err(error) => {
                complain(&error);
                Ok(false)
            }
        },
        Some(Command::StartRuntime) => trial::child::run().map(|()| true),
    }
}

fn complain(error: &anyhow::Error) {
    let mut page = Page::default();
    page.labelled("error: ", &format!("{error:#}"));
    let _ = std::io::stderr().write_all(page.into_text().as_bytes());
}
