//! Kernels that really execute, on the simulator.

use bytemuck::{Pod, Zeroable};
use hip_rs::{CodeObjects, DeviceSlice, DeviceSliceMut, ErrorKind, Function, LaunchConfig};
use hip_rs::{Module, Stream};

static IMAGES: CodeObjects = CodeObjects::from_static(&[
    include_bytes!("kernels/hsaco/gfx803/axpy.hsaco"),
    include_bytes!("kernels/hsaco/gfx906/axpy.hsaco"),
    include_bytes!("kernels/hsaco/gfx1030/axpy.hsaco"),
    include_bytes!("kernels/hsaco/gfx1100/axpy.hsaco"),
]);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Line {
    slope: f32,
    intercept: f32,
}

fn set_up(target: &str) -> (Stream, Function) {
    let device = hip_sim::device(target).unwrap();
    // SAFETY: the images are built from `kernels/axpy.hip`.
    let module = unsafe { Module::load(&device, &IMAGES) }.unwrap();
    assert_eq!(module.target().processor(), target);
    (device.create_stream().unwrap(), module.function("axpy").unwrap())
}

/// Queues `y = 2x + 1 + extra`, over the length of `y`.
fn queue(
    stream: &Stream,
    axpy: &Function,
    x: DeviceSlice<'_, f32>,
    extra: Option<DeviceSlice<'_, f32>>,
    y: DeviceSliceMut<'_, f32>,
) -> hip_rs::Result<()> {
    let len = u32::try_from(y.len()).unwrap();
    let config = LaunchConfig::new([len.div_ceil(64), 1, 1], [64, 1, 1]);
    let line = Line { slope: 2.0, intercept: 1.0 };
    // SAFETY: the types are the kernel's, and the simulator turns a stray access into an error.
    unsafe { stream.launch(axpy, config).arg(x).arg(extra).arg(y).arg(line).arg(len).enqueue() }
}

#[test]
fn every_kind_of_argument_arrives_on_every_target() {
    for target in ["gfx803", "gfx906", "gfx1030", "gfx1100"] {
        let (stream, axpy) = set_up(target);
        let x = stream.upload(&Vec::from_iter((0..100u8).map(f32::from))).unwrap();
        let mut y = stream.zeros::<f32>(100).unwrap();
        queue(&stream, &axpy, (&x).into(), None, y.slice_mut(..70).unwrap()).unwrap();
        let (tail, extra) = (x.slice(70..).unwrap(), x.slice(..30).ok());
        queue(&stream, &axpy, tail, extra, y.slice_mut(70..).unwrap()).unwrap();

        let mut result = [0.0; 100];
        stream.read(&y, &mut result).unwrap();
        let expected = (0..100u16).map(|i| f32::from(2 * i + 1 + i.saturating_sub(70)));
        assert_eq!(result.to_vec(), Vec::from_iter(expected), "{target}");
    }
}

#[test]
fn threads_share_an_input_and_the_cache() {
    let (stream, axpy) = set_up("gfx803");
    let (zeros, mut ones) = (stream.zeros(64).unwrap(), stream.zeros(64).unwrap());
    queue(&stream, &axpy, (&zeros).into(), None, (&mut ones).into()).unwrap();

    let work = |addend: f32| {
        let own = stream.device().create_stream().unwrap();
        for _ in 0..50 {
            let (extra, mut y) = (own.upload(&[addend; 64]).unwrap(), own.zeros(64).unwrap());
            queue(&own, &axpy, (&ones).into(), Some((&extra).into()), (&mut y).into()).unwrap();
            drop(extra);
            let mut result = [0.0; 64];
            stream.read(&y, &mut result).unwrap();
            assert_eq!(result, [3.0 + addend; 64]);
        }
    };
    std::thread::scope(|scope| {
        for addend in [10.0, 20.0, 30.0, 40.0] {
            scope.spawn(move || work(addend));
        }
    });
}

#[test]
fn a_kernels_fault_is_named_in_this_error_and_in_later_ones() {
    let (stream, axpy) = set_up("gfx803");
    let (short, mut y) = (stream.zeros(63).unwrap(), stream.zeros(64).unwrap());
    let queued = queue(&stream, &axpy, (&short).into(), None, (&mut y).into());
    let first = queued.and_then(|()| stream.synchronize()).unwrap_err();
    for error in [first, stream.zeros::<f32>(1).unwrap_err()] {
        assert_eq!(error.kind(), ErrorKind::DeviceLost);
        let message = error.to_string();
        assert!(message.contains("axpy") && message.contains("lane 63"), "{message}");
    }
}
