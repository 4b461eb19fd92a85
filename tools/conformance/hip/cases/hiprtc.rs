//! Source that the real hipRTC compiles.

use anyhow::{Context, Result, ensure};
use hip_nn::{Tensor, Unary};
use hip_rs::rtc::{Compiler, Program};
use hip_rs::{ErrorKind, LaunchConfig};

use crate::case::{Case, case};
use crate::setup::{Setup, ensure_refused, ensure_same, pattern};

pub const FORCE_VARIABLE: &str = "HIP_RS_FORCE_COMPILE";

pub fn all() -> Vec<Case> {
    let forced = |case: Case| case.with(FORCE_VARIABLE, "1");
    [
        case!(source_is_compiled_cached_and_run),
        case!(bad_source_and_unknown_targets_are_errors),
        case!(one_of_our_modules_runs_as_hiprtc_compiled_it),
    ]
    .map(forced)
    .into()
}

pub fn program() -> Program {
    let source = r#"
        #include "numbers/offset.h"
        template <class T> __global__ void affine(T* values) {
            T& value = values[blockIdx.x * blockDim.x + threadIdx.x];
            value = FACTOR * value + offset;
        }
        #warning as asked"#;
    Program::new("affine.hip", source)
        .header("numbers/offset.h", "#include \"../empty.h\"\nconstexpr int offset = 7;")
        .header("empty.h", "")
        .option("-DFACTOR=3")
        .name_expression("affine<unsigned int>")
}

fn source_is_compiled_cached_and_run(setup: &Setup) -> Result<()> {
    let device = setup.device()?;
    let stream = device.create_stream()?;
    for is_hit in [false, true] {
        // SAFETY: the source is our own.
        let compiled = unsafe { program().compile(&device) }?;
        ensure!(compiled.is_from_cache() == is_hit, "from the cache: {}", !is_hit);
        ensure!(compiled.log().contains("as asked"), "the log is {:?}", compiled.log());
        // SAFETY: the source has no initialisers.
        let module = unsafe { compiled.load(&device) }?;
        let affine = module.function(compiled.lowered_name("affine<unsigned int>")?)?;
        let mut values = stream.upload(&pattern(192))?;
        let launch = stream.launch(&affine, LaunchConfig::new([3, 1, 1], [64, 1, 1]));
        // SAFETY: there is a value for each thread.
        unsafe { launch.arg(&mut values).enqueue() }?;
        let expected = pattern(192).into_iter().map(|value| value.wrapping_mul(3).wrapping_add(7));
        ensure_same(&stream.download(&values)?, &Vec::from_iter(expected))?;
    }
    Ok(())
}

fn bad_source_and_unknown_targets_are_errors(setup: &Setup) -> Result<()> {
    let device = setup.device()?;
    // SAFETY: the source is our own.
    let error = unsafe { Program::new("wrong.hip", "\nint x = absent;").compile(&device) }.err();
    let log = error.as_ref().and_then(|error| error.compiler_log()).context("there is no log")?;
    ensure!(log.contains(":2:9: error: use of undeclared identifier 'absent'"), "{log}");

    let compiler = Compiler::system()?;
    for (target, reason) in [("gfx1399", "none after"), ("gfx1030:xnack+", "modes")] {
        // SAFETY: the source is our own.
        let outcome = unsafe { compiler.compile(&program(), target.parse()?) };
        ensure_refused(outcome, ErrorKind::NoCompiler, reason)?;
    }
    Ok(())
}

fn one_of_our_modules_runs_as_hiprtc_compiled_it(setup: &Setup) -> Result<()> {
    let device = setup.device()?;
    let stream = device.create_stream()?;
    let input = Tensor::from_slice(&stream, &[-2.0f32, 0.5, 3.0], &[3])?;
    let output = Unary::Relu.forward(&stream, &input);
    if device.runtime().version() == hip_rs::hsaco::HipVersion::new(5, 2) {
        let error = output.err().context("a compiler with no bf16 took it")?.to_string();
        ensure!(error.contains("install ROCm 5.7 or later"), "{error}");
        return Ok(());
    }
    ensure_same(&output?.to_vec(&stream)?, &[0.0, 0.5, 3.0])?;
    let unary = hip_kernels::modules().into_iter().find(|module| module.name() == "unary");
    let program = unary.context("no module is called unary")?.program();
    // SAFETY: the source is our own.
    let again = unsafe { program.compile(&device) }?;
    ensure!(again.is_from_cache(), "the prebuilt code ran");
    Ok(())
}
