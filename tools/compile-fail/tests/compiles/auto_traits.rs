use hip_rs::*;

fn shared<T: Send + Sync>() {}
fn handle<T: Clone + Send + Sync + 'static>() {}
fn sent<T: Send>() {}
fn copied<T: Copy>() {}

fn main() {
    let _ = [handle::<Runtime>, handle::<Device>, handle::<Stream>, handle::<Event>];
    let _ = [handle::<Module>, handle::<Function>, handle::<CodeObjects>, handle::<Error>];
    let _ = [shared::<DeviceBuffer<f32>>, shared::<PinnedBuffer<f32>>, shared::<Global<f32>>];
    let _ = [shared::<DeviceSlice<f32>>, shared::<DeviceSliceMut<f32>>, shared::<Graph>];
    let _ = [copied::<DeviceSlice<f32>>, copied::<LaunchConfig>, copied::<MemoryStatistics>];
    let _ = [sent::<miopen_rs::Handle>, shared::<miopen_rs::ForwardPlan<f32>>];
    let _ = [handle::<miopen_rs::Library>, handle::<miopen_rs::Error>];
}
