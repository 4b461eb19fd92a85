//! Machines with no GPU, an unknown one, or a weak one beside the card.

use std::ptr::null_mut;

use anyhow::{Result, ensure};
use hip_rs::hip_sys::{Api, hipError_t};
use hip_rs::{ErrorKind, Runtime};

use super::before;
use crate::case::Outcome::*;
use crate::case::{Case, case};
use crate::kernels::Kernels;
use crate::raw::{Raw, guarded, succeed};
use crate::setup::{Host, Setup, ensure_refused, ensure_same};

pub fn all() -> Vec<Case> {
    vec![
        case!(no_gpu_is_explained).on(""),
        case!(raw_init_without_a_gpu, |hip| match before(hip, 6, 0) {
            true => &[Status(101)],
            false => &[Status(100)],
        })
        .on(""),
        case!(a_gpu_newer_than_hip_5_2_is_no_device_there).on("gfx1100"),
        case!(raw_malloc_on_a_gpu_newer_than_hip_5_2, |hip| match before(hip, 5, 7) {
            true => &[Segfault],
            false => &[Success],
        })
        .on("gfx1100"),
        case!(the_card_is_preferred_to_an_integrated_gpu).on("gfx1036,gfx803"),
        case!(unlike_cards_each_run_their_own_code).on("gfx803,gfx906,gfx1030"),
        case!(visible_devices_are_renumbered).on("gfx803,gfx906").with("HIP_VISIBLE_DEVICES", "1"),
        case!(raw_old_properties_fit_792_bytes, |_| &[Success]),
        case!(raw_new_properties_fit_1472_bytes, |hip| match before(hip, 6, 0) {
            true => &[Status(801)],
            false => &[Success],
        }),
    ]
}

fn no_gpu_is_explained(_: &Setup) -> Result<()> {
    // A failed start is not retried by HIP, and must be reported each time.
    (0..2).try_for_each(|_| {
        ensure_refused(Runtime::system(), ErrorKind::NoDevice, "no usable AMD GPU")
    })
}

fn raw_init_without_a_gpu(_: &Setup) -> Result<hipError_t> {
    // SAFETY: it takes no pointer.
    Ok(unsafe { Api::system()?.hipInit(0) })
}

fn a_gpu_newer_than_hip_5_2_is_no_device_there(setup: &Setup) -> Result<()> {
    match setup.host {
        Host::Real(hip) if before(hip, 5, 7) => {
            ensure_refused(Runtime::system(), ErrorKind::NoDevice, "no usable AMD GPU")
        }
        _ => Kernels::load(&setup.device()?)?.try_out(),
    }
}

fn raw_malloc_on_a_gpu_newer_than_hip_5_2(_: &Setup) -> Result<hipError_t> {
    let api = Api::system()?;
    // SAFETY: the result outlives the call. That HIP 5.2 crashes is what this shows.
    unsafe {
        succeed(api.hipInit(0))?;
        Ok(api.hipMalloc(&mut null_mut(), 256))
    }
}

fn the_card_is_preferred_to_an_integrated_gpu(_: &Setup) -> Result<()> {
    let best = Runtime::system()?.best_device()?;
    ensure!(best.target().processor() == "gfx803", "the best is {best}");
    Kernels::load(&best)?.try_out()
}

fn unlike_cards_each_run_their_own_code(_: &Setup) -> Result<()> {
    let devices = Runtime::system()?.devices()?;
    ensure!(devices.len() == 3, "there are {devices:?}");
    devices.iter().try_for_each(|device| Kernels::load(device)?.try_out())
}

fn visible_devices_are_renumbered(_: &Setup) -> Result<()> {
    let devices = Runtime::system()?.devices()?;
    let targets: Vec<_> = devices.iter().map(|device| device.target().processor()).collect();
    ensure_same(&targets, &["gfx906".into()])?;
    Kernels::load(&devices[0])?.try_out()
}

fn raw_old_properties_fit_792_bytes(setup: &Setup) -> Result<hipError_t> {
    let (raw, room) = (Raw::open(setup)?, guarded(&[0; 792])?);
    // SAFETY: a write past the end would crash, which is what this looks for.
    Ok(unsafe { raw.api.hipGetDeviceProperties(room.cast(), raw.device.index().try_into()?) })
}

fn raw_new_properties_fit_1472_bytes(setup: &Setup) -> Result<hipError_t> {
    let (raw, room) = (Raw::open(setup)?, guarded(&[0; 1472])?);
    // SAFETY: as above.
    Ok(unsafe { raw.api.hipGetDevicePropertiesR0600(room.cast(), raw.device.index().try_into()?) })
}
