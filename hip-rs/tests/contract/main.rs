//! What hip-rs asks of HIP, and when, seen by a mock that runs queued work as late as is legal.

mod cache;
mod compiling;
mod dependencies;
mod devices;
mod launches;
mod memory;
mod mock;
mod modules;
mod ordering;
mod targets;

use hip_rs::{CodeObjects, Device, DeviceBuffer, Function, Module, Stream};

const GFX803: &[u8] = include_bytes!("../kernels/hsaco/gfx803/axpy.hsaco");
const GFX906: &[u8] = include_bytes!("../kernels/hsaco/gfx906/axpy.hsaco");
const GFX1030: &[u8] = include_bytes!("../kernels/hsaco/gfx1030/axpy.hsaco");
static IMAGES: CodeObjects = CodeObjects::from_static(&[GFX1030, GFX906, GFX803]);

fn load(device: &Device, images: &CodeObjects) -> hip_rs::Result<Module> {
    // SAFETY: the mock runs no code.
    unsafe { Module::load(device, images) }
}

fn kernel(device: &Device, name: &str) -> Function {
    load(device, &IMAGES).unwrap().function(name).unwrap()
}

fn contents(stream: &Stream, buffer: &DeviceBuffer<u32>) -> Vec<u32> {
    let mut values = vec![0; buffer.len()];
    stream.read(buffer, &mut values).unwrap();
    values
}
