//! Finding the library and its devices.

use anyhow::{Context, Result, ensure};
use hip_rs::ErrorKind;

use crate::case::{Case, case};
use crate::kernels::Kernels;
use crate::setup::{Host, MEMORY_MIB, Setup, ensure_refused, ensure_same};

/// Each card's full target, wave size, and multiprocessors, which on RDNA are pairs of units.
const CARDS: [(&str, u32, u32); 13] = [
    ("gfx803", 64, 36),
    ("gfx906:sramecc+:xnack-", 64, 60),
    ("gfx908:sramecc+:xnack-", 64, 120),
    ("gfx90a:sramecc+:xnack-", 64, 104),
    ("gfx942:sramecc+:xnack-", 64, 304),
    ("gfx1030", 32, 36),
    ("gfx1100", 32, 48),
    ("gfx1150", 32, 8),
    ("gfx1151", 32, 20),
    ("gfx1152", 32, 4),
    ("gfx1153", 32, 1),
    ("gfx1200", 32, 16),
    ("gfx1201", 32, 32),
];

pub fn all() -> Vec<Case> {
    vec![
        case!(the_intended_runtime_is_found),
        case!(properties_describe_the_card),
        case!(each_device_has_its_own_memory),
        case!(two_devices_work_from_several_threads),
        case!(the_current_device_is_left_alone),
    ]
}

fn the_intended_runtime_is_found(setup: &Setup) -> Result<()> {
    let runtime = setup.device()?.runtime().clone();
    let mapped = std::fs::read_to_string("/proc/self/maps")?;
    let libraries = ["libamdhip64", "libhsa_stand_in", "libhsa-runtime64"];
    let are_mapped = libraries.map(|library| mapped.contains(library));
    let Host::Real(version) = setup.host else { return ensure_same(&are_mapped, &[false; 3]) };
    ensure_same(&are_mapped, &[true, true, false])?;
    ensure!(runtime.version() == version, "it is HIP {}", runtime.version());
    ensure!(runtime.devices()?.len() == 2, "it has {:?}", runtime.devices());
    ensure!(runtime.best_device()?.index() == 0, "of equals, the first is not the best");
    ensure_refused(runtime.device(2), ErrorKind::NoDevice, "HIP sees 2")
}

fn properties_describe_the_card(setup: &Setup) -> Result<()> {
    let card = CARDS.iter().find(|(target, ..)| target.starts_with(&setup.target));
    let &(target, wave_size, multiprocessors) = card.context("no card has this target")?;
    let device = setup.second_device()?;
    ensure!(device.target().to_string() == target, "the target is {}", device.target());
    let is_named = ["Radeon", "Instinct"].iter().any(|brand| device.name().contains(brand));
    ensure!(is_named && device.is_integrated() == target.starts_with("gfx115"), "it is {device}");
    ensure_same(
        &[device.wave_size(), device.compute_units(), device.max_block_threads()],
        &[wave_size, multiprocessors, 1024],
    )?;
    ensure_same(&[device.total_memory(), device.max_shared_memory()], &[MEMORY_MIB << 20, 65536])?;
    if setup.host != Host::Simulator {
        ensure!(device.pci_address() == "0000:02:00.0", "it is at {}", device.pci_address());
        ensure!(device.clock_khz() == 1_000_000, "its clock is {} kHz", device.clock_khz());
    }
    Ok(())
}

fn each_device_has_its_own_memory(setup: &Setup) -> Result<()> {
    let (first, second) = (setup.device()?, setup.second_device()?);
    let stream = second.create_stream()?;
    let free = || Ok::<_, hip_rs::Error>([first.free_memory()? >> 20, second.free_memory()? >> 20]);
    let [first_before, second_before] = free()?;
    // SAFETY: the buffer is never read.
    let _buffer = unsafe { stream.uninit::<u8>(16 << 20) }?;
    ensure_same(&free()?, &[first_before, second_before - 16])
}

fn two_devices_work_from_several_threads(setup: &Setup) -> Result<()> {
    let loaded = [Kernels::load(&setup.device()?)?, Kernels::load(&setup.second_device()?)?];
    std::thread::scope(|scope| {
        let work = |kernels: &Kernels| (0..4).try_for_each(|_| kernels.try_out());
        let threads: Vec<_> =
            loaded.iter().cycle().take(6).map(|each| scope.spawn(move || work(each))).collect();
        threads
            .into_iter()
            .try_for_each(|thread| thread.join().ok().context("a thread panicked")?)
    })
}

fn the_current_device_is_left_alone(setup: &Setup) -> Result<()> {
    let (first, second) = (setup.device()?, setup.second_device()?);
    let (api, mut current) = (first.runtime().api(), -1);
    // SAFETY: it takes no pointer.
    crate::raw::succeed(unsafe { api.hipSetDevice(first.index().try_into()?) })?;
    Kernels::load(&second)?.try_out()?;
    // SAFETY: `current` outlives the call.
    crate::raw::succeed(unsafe { api.hipGetDevice(&mut current) })?;
    ensure_same(&[usize::try_from(current)?], &[first.index()])
}
