use hip_rs::DeviceSlice;
use miopen_rs::half::f16;
use miopen_rs::{ForwardPlan, Handle};

fn shared_between_threads<T: Sync>() {}

fn another_type(handle: &mut Handle, plan: &ForwardPlan<f32>, x: DeviceSlice<'_, f16>) {
    let (w, mut y) = (handle.stream().zeros(1).unwrap(), handle.stream().zeros(1).unwrap());
    let _ = handle.forward(plan, x, &w, &mut y);
}

fn main() {
    shared_between_threads::<Handle>();
}
