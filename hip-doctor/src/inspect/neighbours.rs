//! HIP unpacks a library's bundle for all visible GPUs at once, so one that has no code in it can
//! fail the others.

use hsaco::Scanned;

use super::offer::Offer;
use super::outcome::Outcome;
use super::setting::LAST_TRIED_HIP;

/// What the other GPUs do to a bundle for `own`. A program's bundles are always registered before
/// HIP starts, and a library's may be after.
pub fn judge(
    own: &Offer<'_>,
    all: &[Offer<'_>],
    bundle: &Scanned<'_>,
    is_program: bool,
) -> Outcome {
    let Some(index) = own.setting.gpu.hip_index() else { return Outcome::RUNS };
    let is_served = |other| {
        all.iter().any(|offer| offer.setting.gpu.hip_index() == Some(other) && offer.is_taken())
    };
    let listed = all.iter().filter_map(|offer| offer.setting.gpu.installed.as_ref());
    let unserved = listed.filter(|gpu| gpu.hip_index.is_some_and(|i| i != index && !is_served(i)));
    let Some(other) = unserved.min_by_key(|gpu| gpu.hip_index) else { return Outcome::RUNS };

    let runtime = own.setting.runtime;
    let comes_first = other.hip_index < Some(index);
    // HIP 6 has three ways through a bundle, and only the usual one stops at the first miss.
    let is_usual = bundle.compressed_format().is_none() && own.is_own_code();
    let stops = !runtime.is_before(7, 0) || is_usual && !runtime.is_before(6, 3);
    let finding = format!("it has no code for {other}, and HIP");
    let fix = "hide that GPU with HIP_VISIBLE_DEVICES";
    if runtime.is_before(6, 0) || comes_first && stops && runtime.assumed() <= LAST_TRIED_HIP {
        Outcome::fails(format_args!("{finding} then gives this GPU none either; {fix}"))
    } else if !comes_first && is_program && !runtime.is_before(6, 3) {
        Outcome::RUNS
    } else {
        Outcome::unknown(format_args!(
            "{finding} may then give this GPU none either, by its release and by when the file is \
             loaded; to be sure, {fix}"
        ))
    }
}
