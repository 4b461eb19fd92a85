//! Cards that have no build of their own.

use anyhow::{Result, ensure};
use hip_rs::{Device, Runtime};

use super::before;
use crate::case::{Case, case};
use crate::cases::convolution::check_on;
use crate::setup::{Host, Setup};

const VEGA_TO_RDNA2: &str = "gfx900,gfx902,gfx904,gfx90c,gfx1010,gfx1012,gfx1031,gfx1032,gfx1035";
/// HIP 5.2 does not know these.
const LATER: &str = "gfx1036,gfx1101,gfx1102,gfx1103";

pub fn all() -> Vec<Case> {
    vec![
        case!(vega_and_rdna_cards_convolve_with_no_override).on(VEGA_TO_RDNA2),
        case!(later_cards_convolve_with_no_override).on(LATER),
    ]
}

fn vega_and_rdna_cards_convolve_with_no_override(_: &Setup) -> Result<()> {
    each_convolves(VEGA_TO_RDNA2)
}

fn later_cards_convolve_with_no_override(setup: &Setup) -> Result<()> {
    match setup.host {
        Host::Real(hip) if before(hip, 5, 7) => {
            ensure!(Runtime::system().is_err(), "HIP {hip} knows one of {LATER}");
            Ok(())
        }
        _ => each_convolves(LATER),
    }
}

fn each_convolves(cards: &str) -> Result<()> {
    let devices = Runtime::system()?.devices()?;
    let name = |device: &Device| device.target().processor();
    let found = Vec::from_iter(devices.iter().map(name)).join(",");
    ensure!(found == cards, "HIP has {found}");
    devices.iter().try_for_each(check_on)
}
