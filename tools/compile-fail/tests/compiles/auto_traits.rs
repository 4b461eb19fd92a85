use hip_rs::*;

fn shared<T: Send + Sync>() {}
fn handle<T: Clone + Send + Sync + 'static>() {}
fn copied<T: Copy>() {}

fn main() {
    let _ = [handle::<Runtime>, handle::<Device>, handle::<Stream>, handle::<Event>];
    let _ = [handle::<Module>, handle::<Function>, handle::<CodeObjects>, handle::<Error>];
    let _ = [shared::<DeviceBuffer<f32>>, shared::<PinnedBuffer<f32>>, shared::<Global<f32>>];
    let _ = [shared::<DeviceSlice<f32>>, shared::<DeviceSliceMut<f32>>];
    let _ = [copied::<DeviceSlice<f32>>, copied::<LaunchConfig>, copied::<MemoryStatistics>];
}
