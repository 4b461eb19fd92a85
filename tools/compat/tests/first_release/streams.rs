use std::time::Duration;

use hip_rs::hsaco::{HipVersion, Target};
use hip_rs::*;

use crate::{Outcome, stream};

#[test]
fn a_device_describes_itself() -> Outcome {
    let device: Device = hip_sim::device("gfx803")?;
    let target: Target = device.target();
    assert_eq!(target, "gfx803".parse()?);
    let _: (&str, String, usize, bool) =
        (device.name(), device.pci_address(), device.index(), device.is_integrated());
    let counts: [u32; 3] = [device.compute_units(), device.wave_size(), device.max_block_threads()];
    assert_eq!(counts, [36, 64, 1024]);
    let _: (u32, usize) = (device.clock_khz(), device.max_shared_memory());
    let (free, total): (usize, usize) = (device.free_memory()?, device.total_memory());
    assert!(free <= total);

    let runtime: &Runtime = device.runtime();
    assert!(runtime.version() >= HipVersion::new(5, 0));
    assert_eq!(runtime.device(device.index())?, device);
    let _: fn() -> Result<Runtime> = Runtime::system;
    let _: fn(&Runtime) -> Result<Vec<Device>> = Runtime::devices;
    let _: fn(&Runtime) -> Result<Device> = Runtime::best_device;
    Ok(())
}

#[test]
fn buffers_are_filled_copied_and_read() -> Outcome {
    let stream: Stream = stream();
    let source: DeviceBuffer<u32> = stream.upload(&[1, 2, 3, 4])?;
    let mut copy = stream.zeros(6)?;
    stream.copy(&source, copy.slice_mut(1..5)?)?;
    let mut whole: DeviceSliceMut<'_, u32> = (&mut copy).into();
    stream.fill(9, whole.slice_mut(..1)?)?;
    stream.write(&[7], whole.reborrow().slice_mut(5..)?)?;
    let view: DeviceSlice<'_, u32> = whole.slice(..)?;
    assert_eq!((view.len(), view.is_empty(), view.alignment() % 4), (6, false, 0));
    let mut last = [0; 2];
    stream.read(view.slice(4..=5)?, &mut last)?;
    assert_eq!((last, stream.download(&copy)?), ([4, 7], vec![9, 1, 2, 3, 4, 7]));

    let device = stream.device();
    device.set_cache_limit(1 << 20)?;
    drop((source, copy));
    let MemoryStatistics { in_use, cached, fresh_allocations, .. } = device.memory_statistics();
    assert!(in_use == 0usize && cached > 0usize && fresh_allocations > 0u64);
    device.trim()?;
    Ok(device.synchronize()?)
}

#[test]
fn streams_and_devices_cooperate() -> Outcome {
    let (first, elsewhere) = (stream(), stream());
    let second = first.device().create_stream()?;
    let mut staging: PinnedBuffer<f32> = first.device().pinned(2)?;
    staging.as_mut_slice()?.copy_from_slice(&[1.5, 2.5]);
    let (start, mut values): (Event, _) = (first.record()?, first.zeros(staging.len())?);
    first.write_pinned(&staging, &mut values)?;
    let end = first.record()?;
    second.wait(&end)?;
    second.read_pinned(&values, &mut staging)?;
    assert_eq!(staging.as_slice()?, [1.5, 2.5]);
    end.synchronize()?;
    second.synchronize()?;
    assert!(end.is_complete()? && second.is_idle()?);
    let _: Duration = end.elapsed_since(&start)?;

    let mut moved = elsewhere.zeros(2)?;
    let error: Error = elsewhere.copy(&values, &mut moved).unwrap_err();
    assert_eq!((error.kind(), error.status()), (ErrorKind::WrongDevice, None));
    elsewhere.copy_from_peer(&values, &mut moved)?;
    let on_a_thread = std::thread::spawn(move || elsewhere.download(&moved));
    assert_eq!(on_a_thread.join().unwrap()?, [1.5, 2.5]);
    Ok(())
}
