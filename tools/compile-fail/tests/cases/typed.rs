use hip_rs::{DeviceBuffer, LaunchConfig, Stream};

hip_rs::kernel! {
    struct Scale(x: &[f32], y: &mut [f32], factor: f32);
}

type Floats = DeviceBuffer<f32>;

unsafe fn wrong_types(k: Scale, s: &Stream, c: LaunchConfig, x: &Floats, y: &mut Floats) {
    unsafe {
        let _ = k.launch(s, c, x, &mut *y, 2u32);
        let _ = k.launch(s, c, x, &mut *y);
    }
}

unsafe fn shared_output(k: Scale, s: &Stream, c: LaunchConfig, x: &Floats) {
    let _ = unsafe { k.launch(s, c, x, x, 2.0) };
}

unsafe fn other_element(k: Scale, s: &Stream, c: LaunchConfig, x: &DeviceBuffer<u32>, y: &mut Floats) {
    let _ = unsafe { k.launch(s, c, x, y, 2.0) };
}

unsafe fn aliased(k: Scale, s: &Stream, c: LaunchConfig, mut x: Floats) {
    let _ = unsafe { k.launch(s, c, &x, &mut x, 2.0) };
}

fn without_unsafe(k: Scale, s: &Stream, c: LaunchConfig, x: &Floats, y: &mut Floats) {
    let _ = k.launch(s, c, x, y, 2.0);
}

fn main() {}
