//! Loading code, and asking about it.

use anyhow::{Result, ensure};
use hip_rs::{CodeObjects, ErrorKind, LaunchConfig, Module, hsaco};

use crate::case::{Case, case};
use crate::kernels::{self, Kernels, ONE_BLOCK};
use crate::setup::{Setup, ensure_refused, ensure_same};

pub fn all() -> Vec<Case> {
    vec![
        case!(the_fitting_file_is_chosen),
        case!(a_plain_bundle_loads),
        case!(a_compressed_bundle_loads),
        case!(each_shipped_module_loads_from_the_cards_own_build),
        case!(missing_names_are_refused),
        case!(each_module_has_its_own_globals),
        case!(attributes_and_occupancy_follow_the_kernel),
    ]
}

fn load_files(setup: &Setup, names: &[&str]) -> Result<()> {
    let objects = CodeObjects::from_files(names.iter().map(|name| kernels::path(name)))?;
    let kernels = Kernels::from_objects(&setup.device()?, &objects)?;
    let chosen = kernels.module.target();
    ensure!(
        chosen.processor() == kernels::build_for(kernels.module.device())?,
        "it chose {chosen}"
    );
    kernels.try_out()
}

fn the_fitting_file_is_chosen(setup: &Setup) -> Result<()> {
    let own = format!("{}-v4.hsaco", kernels::build_for(&setup.device()?)?);
    load_files(setup, &["gfx1100-v4.hsaco", "gfx803-v4.hsaco", &own, "gfx906-v4.hsaco"])
}

fn a_plain_bundle_loads(setup: &Setup) -> Result<()> {
    load_files(setup, &["all.bundle"])
}

fn a_compressed_bundle_loads(setup: &Setup) -> Result<()> {
    load_files(setup, &["all-compressed.bundle"])
}

fn each_shipped_module_loads_from_the_cards_own_build(setup: &Setup) -> Result<()> {
    let device = setup.device()?;
    ensure!(hip_kernels::compiler_for(&device).is_none(), "hipRTC would compile our kernels");
    for shipped in hip_kernels::modules() {
        let object = hsaco::choose(shipped.images(), device.target(), device.runtime().version())?;
        let (name, build) = (shipped.name(), object.built_for().processor());
        ensure!(build == kernels::build_for(&device)?, "it takes the {build} build of {name}");
        // SAFETY: the code is our own. With no source beside it, it cannot be compiled.
        let module =
            unsafe { Module::load(&device, &CodeObjects::from_owned([object.bytes().to_vec()])) }?;
        object.kernels().iter().try_for_each(|kernel| module.function(kernel.name()).map(drop))?;
    }
    Ok(())
}

fn missing_names_are_refused(setup: &Setup) -> Result<()> {
    let kernels = Kernels::load(&setup.device()?)?;
    ensure_refused(kernels.module.function("absent"), ErrorKind::NoFunction, "absent")?;
    ensure_refused(kernels.module.global::<u32>("absent"), ErrorKind::NoGlobal, "absent")?;
    ensure_refused(kernels.module.global::<u32>("affine"), ErrorKind::NoGlobal, "affine")?;
    kernels.try_out()
}

fn each_module_has_its_own_globals(setup: &Setup) -> Result<()> {
    let (stream, changed) = setup.start()?;
    let unchanged = Kernels::load(stream.device())?;
    changed.module.global::<u32>("weights")?.write(&stream, &[5, 6, 7, 8])?;
    for (kernels, expected) in [(changed, [0, 55, 66, 77, 88]), (unchanged, [0, 11, 22, 33, 44])] {
        let tally = kernels.module.function("tally")?;
        for amount in [1_u32, 10] {
            // SAFETY: the kernel touches only its module's variables.
            unsafe { stream.launch(&tally, ONE_BLOCK).arg(amount).enqueue() }?;
        }
        let mut totals = [u32::MAX; 5];
        kernels.module.global("totals")?.read(&stream, &mut totals)?;
        ensure_same(&totals, &expected)?;
    }
    Ok(())
}

fn attributes_and_occupancy_follow_the_kernel(setup: &Setup) -> Result<()> {
    let module = Kernels::load(&setup.device()?)?.module;
    let (exchange, locate) = (module.function("exchange")?, module.function("locate")?);
    ensure_same(
        &[exchange.max_block_threads(), locate.max_block_threads(), exchange.metadata().lds_size()],
        &[64, 1024, 256],
    )?;
    let (free, bound) = (ONE_BLOCK, ONE_BLOCK.shared_memory(20 << 10));
    let (free, bound) = (exchange.occupancy(free)?, exchange.occupancy(bound)?);
    // HIP counts 64 KiB of LDS a multiprocessor, or in some releases 128 on RDNA.
    ensure!(free >= 16 && [3, 6].contains(&bound), "{free} blocks fit, and {bound} with LDS");
    let largest = locate.occupancy(LaunchConfig::new([1; 3], [1024, 1, 1]))?;
    ensure!((1..=2).contains(&largest), "{largest} of the largest blocks fit");
    Ok(())
}
