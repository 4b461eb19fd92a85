use hip_rs::{DeviceBuffer, DeviceSliceMut, PinnedBuffer};

fn forge(buffer: &mut DeviceBuffer<f32>, pinned: &mut PinnedBuffer<f32>) {
    buffer.len = 1 << 40;
    let _ = &mut buffer.allocation;
    let _ = &mut pinned.address;
    let _ = pinned[0];
}

fn alias(buffer: DeviceBuffer<f32>, view: DeviceSliceMut<'_, f32>) {
    let _ = buffer.clone();
    let _ = view.clone();
}

fn main() {}
