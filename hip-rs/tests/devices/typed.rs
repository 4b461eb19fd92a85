//! Handles with declared argument types.

use hip_rs::{ErrorKind, LaunchConfig, Module};

use crate::support::{AXPY, TARGETS, load, simulated};

hip_rs::kernel! {
    struct Axpy(x: &[f32], extra: Option<&[f32]>, y: &mut [f32], line: [f32; 2], length: u32,);
    struct Reverse<T>(values: &mut [T]);
    // Its names are those of `launch`'s own parameters.
    struct MaybeReverse(stream: Option<&mut [u32]>);
}

const ONE_BLOCK: LaunchConfig = LaunchConfig::new([1, 1, 1], [64, 1, 1]);

#[test]
fn buffers_slices_and_values_arrive_on_every_target() {
    for target in TARGETS {
        let device = hip_sim::device(target).unwrap();
        let (module, stream) = (load(&device, &AXPY), device.create_stream().unwrap());
        let axpy = Axpy::new(&module, "axpy").unwrap();
        let (x, mut y) = (stream.upload(&[1.0, 2.0, 3.0]).unwrap(), stream.zeros(5).unwrap());
        let (head, tail) = (x.slice(..2).ok(), x.slice(1..).unwrap());
        // SAFETY: each length is that of the shortest slice.
        unsafe {
            axpy.launch(&stream, ONE_BLOCK, &x, None, &mut y, [2.0, 1.0], 3).unwrap();
            let end = y.slice_mut(3..).unwrap();
            axpy.launch(&stream, ONE_BLOCK, tail, head, end, [10.0, 0.0], 2).unwrap();
        }
        assert_eq!(stream.download(&y).unwrap(), [3.0, 5.0, 7.0, 21.0, 32.0], "{target}");
    }
}

#[test]
fn a_handle_may_be_generic_and_a_pointer_optional() {
    let device = simulated();
    let (module, stream) = (load(&device, &AXPY), device.create_stream().unwrap());
    let mut values = stream.upload(&Vec::from_iter(0..64u32)).unwrap();
    let generic = Reverse::<u32>::new(&module, "reverse").unwrap();
    assert_eq!(generic.function().name(), "reverse");
    // SAFETY: there are 64 values.
    unsafe { generic.launch(&stream, ONE_BLOCK, &mut values) }.unwrap();
    assert_eq!(stream.download(&values).unwrap()[..2], [63, 62]);

    let optional = MaybeReverse::new(&module, "reverse").unwrap();
    // SAFETY: the same.
    unsafe { optional.launch(&stream, ONE_BLOCK, Some((&mut values).into())) }.unwrap();
    assert_eq!(stream.download(&values).unwrap()[..2], [0, 1]);
}

#[test]
fn a_mismatch_is_refused_at_load_and_names_the_argument() {
    macro_rules! refusal {
        ($module:expr, $($parameters:tt)*) => {{
            hip_rs::kernel! { struct Wrong($($parameters)*); }
            let error = Wrong::new($module, "axpy").unwrap_err();
            assert_eq!(error.kind(), ErrorKind::InvalidLaunch);
            let text = error.to_string();
            text.strip_prefix("kernel axpy does not match its handle: ").unwrap().to_owned()
        }};
    }
    let module: &Module = &load(&simulated(), &AXPY);
    assert_eq!(
        refusal!(module, x: &[f32], extra: &[f32], y: &mut [f32], line: [f32; 2], length: usize),
        "argument 5, `length`, is declared as `usize` (8 bytes), but the kernel takes a value of 4 bytes"
    );
    assert_eq!(
        refusal!(module, x: &[f32], extra: &[f32], y: &[f32], line: [f32; 2], length: u32),
        "argument 3, `y`, is declared as `&[T]`, but the kernel takes a pointer that it writes to"
    );
    assert_eq!(
        refusal!(module, x: u64, extra: &[f32], y: &mut [f32], line: [f32; 2], length: u32),
        "argument 1, `x`, is declared as `u64` (8 bytes), but the kernel takes a pointer"
    );
    assert_eq!(
        refusal!(module, x: &[f32], extra: &[f32], y: &mut [f32], line: &mut [f32], length: u32),
        "argument 4, `line`, is declared as `&mut [T]`, but the kernel takes a value of 8 bytes"
    );
    assert_eq!(
        refusal!(module, x: &[f32], extra: &[f32], y: &mut [f32], line: [f32; 2], n: u32, more: u32),
        "argument 6, `more`, is one too many; it takes 5 arguments, not 6"
    );
    assert_eq!(
        refusal!(module,),
        "argument 1, a pointer, is not declared; it takes 5 arguments, not 0"
    );
    assert_eq!(Axpy::new(module, "saxpy").unwrap_err().kind(), ErrorKind::NoFunction);
}
