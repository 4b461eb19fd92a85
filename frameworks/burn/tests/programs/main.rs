//! Burn programs on a simulated RX 580, through the in-process server.

mod door;
mod failures;
mod fusion;
mod operations;
mod several_gpus;
mod training;

use burn::prelude::*;

fn simulated() -> (hip_burn::hip_rs::Device, Device) {
    simulated_with(hip_sim::Options::new())
}

fn simulated_with(options: hip_sim::Options) -> (hip_burn::hip_rs::Device, Device) {
    let gpu = options.device("gfx803").unwrap();
    let device = hip_burn::device(&gpu).unwrap();
    (gpu, device)
}

fn nvidia() -> (hip_burn::hip_rs::Device, Device) {
    let gpu = hip_examples::DeviceChoice::Cuda.open().unwrap().device;
    let device = hip_burn::device(&gpu).unwrap();
    (gpu, device)
}

fn values<const D: usize>(x: Tensor<D>) -> Vec<f32> {
    x.try_into_vec_as().unwrap()
}

fn error_of<const D: usize>(x: Tensor<D>) -> String {
    x.try_into_data().unwrap_err().to_string()
}

#[track_caller]
fn assert_holds(text: &str, part: &str) {
    assert!(text.contains(part), "{text:?} lacks {part:?}");
}
