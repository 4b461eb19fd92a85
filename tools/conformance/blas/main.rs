//! Has one of AMD's libraries multiply matrices on device 0, and checks the products in f64.
//!
//! It prints how many products it checked. `cargo xtask conformance blas` runs it without a GPU,
//! where AMD's kernels thereby test the simulator's matrix instructions.

mod hipblaslt;
mod library;
mod product;
mod rocblas;
mod sized;

use anyhow::{Context, Result, bail, ensure};
use clap::{Parser, ValueEnum};
use half::{bf16, f16};
use hip_rs::Stream;

use crate::hipblaslt::HipBlasLt;
use crate::library::Blas;
use crate::product::{Product, Value};
use crate::rocblas::RocBlas;
use crate::sized::{Size, queue_each};

#[derive(Parser)]
struct Arguments {
    library: LibraryName,
    /// How many of the library's solutions to run for each type and layout: its own choice, and
    /// others from all over its list.
    #[arg(long, default_value_t = 1)]
    solutions: usize,
    /// Run only the products whose names start with one of these, such as F16 or "Bf16 NT".
    #[arg(long, num_args = 1..)]
    only: Vec<String>,
    /// Check nothing, and only queue f32 products of these sizes, such as NT-512x256x64.
    #[arg(long, num_args = 1..)]
    sizes: Vec<Size>,
}

#[derive(Clone, Copy, ValueEnum)]
enum LibraryName {
    #[value(name = "rocBLAS")]
    RocBlas,
    #[value(name = "hipBLASLt")]
    HipBlasLt,
    HipNn,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let stream = hip_rs::Runtime::system()?.device(0)?.create_stream()?;
    let checked = match (arguments.library, &arguments.sizes[..]) {
        (LibraryName::RocBlas, []) => check_each_type(&RocBlas::open()?, &stream, &arguments),
        (LibraryName::HipBlasLt, []) => check_each_type(&HipBlasLt::open()?, &stream, &arguments),
        (LibraryName::RocBlas, sizes) => {
            let blas = RocBlas::open()?;
            blas.allow_atomics()?;
            return queue_each(&stream, sizes, |size| size.by_rocblas(&blas, &stream));
        }
        (LibraryName::HipNn, sizes @ [_, ..]) => {
            return queue_each(&stream, sizes, |size| size.by_hip_nn(&stream));
        }
        _ => bail!("hip-nn needs --sizes, and hipBLASLt takes none"),
    };
    println!("{}", checked?);
    Ok(())
}

fn check_each_type(blas: &impl Blas, stream: &Stream, arguments: &Arguments) -> Result<usize> {
    Ok(check::<f16>(blas, stream, arguments)?
        + check::<bf16>(blas, stream, arguments)?
        + check::<f32>(blas, stream, arguments)?)
}

fn check<T: Value>(blas: &impl Blas, stream: &Stream, arguments: &Arguments) -> Result<usize> {
    let mut checked = 0;
    for is_transposed in [[false, false], [true, false], [false, true]] {
        let product = Product::<T>::new(stream, is_transposed)?;
        let is_named = arguments.only.iter().any(|start| product.to_string().starts_with(start));
        if !is_named && !arguments.only.is_empty() {
            continue;
        }
        let solutions = product.call(|call| blas.solutions(call)).context(product.to_string())?;
        ensure!(!solutions.is_empty(), "there is no solution for {product}");
        let count = arguments.solutions.min(solutions.len());
        for place in (0..count).map(|turn| turn * solutions.len() / count) {
            let name = format!("{product}, by solution {place} of {}", solutions.len());
            // A kernel's fault ends the process, and this line then says where.
            eprintln!("{name}");
            product.check(|call| blas.multiply(call, &solutions[place])).context(name)?;
        }
        checked += count;
    }
    Ok(checked)
}
