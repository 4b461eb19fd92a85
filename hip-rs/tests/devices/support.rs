use bytemuck::{Pod, Zeroable};
use hip_rs::{
    CodeObjects, Device, DeviceSlice, DeviceSliceMut, Function, LaunchConfig, Module, Stream,
};

pub const TARGETS: [&str; 4] = ["gfx803", "gfx906", "gfx1030", "gfx1100"];

macro_rules! images {
    ($name:literal) => {
        CodeObjects::from_static(&[
            include_bytes!(concat!("../kernels/hsaco/gfx803/", $name, ".hsaco")),
            include_bytes!(concat!("../kernels/hsaco/gfx906/", $name, ".hsaco")),
            include_bytes!(concat!("../kernels/hsaco/gfx1030/", $name, ".hsaco")),
            include_bytes!(concat!("../kernels/hsaco/gfx1100/", $name, ".hsaco")),
        ])
    };
}

pub static AXPY: CodeObjects = images!("axpy");
pub static TALLY: CodeObjects = images!("tally");

pub fn simulated() -> Device {
    caching(hip_sim::device("gfx803").unwrap())
}

pub fn seeded(target: &str, seed: u64) -> Device {
    caching(hip_sim::Options::new().seed(seed).device(target).unwrap())
}

/// Has a simulated device reuse memory, as a card does.
pub fn caching(device: Device) -> Device {
    device.set_cache_limit(usize::MAX).unwrap();
    device
}

pub fn load(device: &Device, images: &CodeObjects) -> Module {
    // SAFETY: the images are built from the sources in `kernels/`.
    unsafe { Module::load(device, images) }.unwrap()
}

/// A stream on which what is queued next will not start at once.
///
/// The simulator holds work back by itself. A real GPU is given some milliseconds of other work.
pub fn busy_stream(device: &Device) -> Stream {
    let stream = device.create_stream().unwrap();
    if !device.name().starts_with("Simulated") {
        let mut ballast = stream.zeros::<u32>(1 << 26).unwrap();
        (0..200).for_each(|value| stream.fill(value, &mut ballast).unwrap());
        // In the cache, it would make the next such stream wait for this one.
        std::mem::forget(ballast);
    }
    stream
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Line {
    slope: f32,
    intercept: f32,
}

/// Queues `y = 2x + 1 + extra`, over the length of `y`.
pub fn queue_axpy(
    stream: &Stream,
    axpy: &Function,
    x: DeviceSlice<'_, f32>,
    extra: Option<DeviceSlice<'_, f32>>,
    y: DeviceSliceMut<'_, f32>,
) -> hip_rs::Result<()> {
    let len = u32::try_from(y.len()).unwrap();
    let config = LaunchConfig::new([len.div_ceil(64), 1, 1], [64, 1, 1]);
    let line = Line { slope: 2.0, intercept: 1.0 };
    // SAFETY: the types are the kernel's. Only on the simulator, which makes a stray access an
    // error, is `x` ever too short.
    unsafe { stream.launch(axpy, config).arg(x).arg(extra).arg(y).arg(line).arg(len).enqueue() }
}
