use hip_rs::rtc::{Compiled, Compiler, Program};
use hip_rs::*;

use crate::{AXPY, Outcome, TALLY, stream};

static KERNELS: CodeObjects =
    CodeObjects::from_static(&[AXPY]).with_fallback(|| Program::new("axpy.hip", ""));
const ONE_BLOCK: LaunchConfig = LaunchConfig::new([1, 1, 1], [64, 1, 1]);

hip_rs::kernel! {
    /// With a generic type, and each kind of argument.
    pub struct Axpy<T>(x: &[T], extra: Option<&[T]>, y: &mut [T], line: [T; 2], length: u32);
    struct Reverse(values: Option<&mut [u32]>,);
}

#[test]
fn a_kernel_is_launched_with_and_without_a_handle() -> Outcome {
    let stream = stream();
    // SAFETY: the image is ours.
    let module: Module = unsafe { Module::load_once(stream.device(), &KERNELS) }?;
    let _: hsaco::Target = module.target();
    let function: Function = module.function("axpy")?;
    let _: (&str, u32, &hsaco::Kernel) =
        (function.name(), function.max_block_threads(), function.metadata());
    assert_eq!(function.occupancy(ONE_BLOCK.shared_memory(8192 * size_of::<f32>()))?, 2u32);

    let x = stream.upload(&[1.0f32, 2.0])?;
    // SAFETY: each launch writes both elements, and touches no others.
    unsafe {
        let mut y = stream.uninit::<f32>(2)?;
        let launch: Launch<'_> = stream.launch(&function, ONE_BLOCK).arg(&x).arg(Some(&x));
        launch.arg(&mut y).arg([2.0f32, 1.0]).arg(2u32).enqueue()?;
        assert_eq!(stream.download(&y)?, [4.0, 7.0]);

        let axpy = Axpy::<f32>::new(&module, "axpy")?;
        axpy.launch(&stream, ONE_BLOCK, x.slice(..)?, None, &mut y, [2.0, 1.0], 2)?;
        assert_eq!(stream.download(&y)?, [3.0, 5.0]);
    }
    assert_eq!(Reverse::new(&module, "reverse")?.function().name(), "reverse");
    assert_eq!(Reverse::new(&module, "axpy").unwrap_err().kind(), ErrorKind::InvalidLaunch);
    assert_eq!(module.function("absent").unwrap_err().kind(), ErrorKind::NoFunction);
    Ok(())
}

#[test]
fn a_modules_variables_are_read_and_written() -> Outcome {
    fn with(launch: Launch<'_>, argument: impl KernelArg + 'static) -> Launch<'_> {
        launch.arg(argument)
    }
    let (stream, images) = (stream(), CodeObjects::from_owned([TALLY.to_vec()]));
    // SAFETY: the image is ours.
    let module = unsafe { Module::load(stream.device(), &images) }?;
    let weights: Global<u32> = module.global("weights")?;
    weights.write(&stream, &[1, 2, 3, 4])?;
    // SAFETY: it touches only its own variables.
    unsafe { with(stream.launch(&module.function("tally")?, ONE_BLOCK), 10u32).enqueue() }?;
    let mut totals = vec![0u32; weights.len()];
    module.global("totals")?.read(&stream, &mut totals)?;
    assert_eq!(totals, [10, 20, 30, 40]);
    assert_eq!(CodeObjects::from_files(["absent.hsaco"]).unwrap_err().kind(), ErrorKind::Io);
    Ok(())
}

fn _compile_at_run_time(device: &Device) -> Outcome {
    let program = Program::new("a.hip", String::new()).header("a.h", "").option("-O2");
    // SAFETY: the source is ours.
    unsafe {
        let program = program.unchecked_option("-v").name_expression("f<int>");
        let compiled: Compiled = program.compile(device)?;
        let _: (&str, bool) = (compiled.log(), compiled.is_from_cache());
        compiled.load(device)?.function(compiled.lowered_name("f<int>")?)?;
        let compiler: Compiler = Compiler::system()?;
        let _: bool = compiler.supports(device.target());
        match compiler.compile(&program, "gfx90a".parse()?) {
            Ok(compiled) => assert!(!compiled.code_object().bytes().is_empty()),
            Err(error) => assert!(error.compiler_log().is_some_and(str::is_empty)),
        }
    }
    Ok(())
}
