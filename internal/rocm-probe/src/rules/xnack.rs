//! The xnack mode that the driver will give a process, as `kfd_process_xnack_mode` decides it.

use hsaco::Target;

use super::Exam;
use crate::hardware::products;

/// The driver allows xnack on gfx9 only, and on older cards only if told to retry faults.
pub(super) fn forecast(exam: &Exam, processor: Target) -> bool {
    let retries = retries(exam) == Some(true);
    processor.major() == 9
        && match wish(exam) {
            Some(false) => false,
            Some(true) => {
                retries || is_per_process(processor) || products::is_integrated(processor)
            }
            None => retries,
        }
}

/// Marks the GPUs whose forecast may be wrong. The driver chooses one mode for all of them.
pub(super) fn mark_uncertain(exam: &mut Exam) {
    let targets = Vec::from_iter(exam.listed.iter().filter_map(|each| exam.gpus[each.gpu].target));
    let (wish, retries) = (wish(exam), retries(exam));
    let allows = |target: &Target| match target.major() {
        _ if wish == Some(false) => Some(false),
        // The driver leaves them out of the choice.
        ..9 => Some(true),
        9 if wish == Some(true) && is_per_process(*target) => Some(true),
        // Whether these retry by default has changed back and forth between kernels.
        9 if products::is_integrated(*target) || target.stepping() == 4 => retries,
        9 => retries.or(Some(false)),
        _ => Some(false),
    };
    let votes = Vec::from_iter(targets.iter().map(allows));
    let mode = match votes.contains(&Some(false)) {
        true => Some(false),
        false => votes.iter().all(Option::is_some).then_some(true),
    };
    for gpu in &mut exam.gpus {
        let forecast = gpu.target.and_then(|target| target.xnack());
        gpu.xnack_is_uncertain = forecast.is_some() && forecast != mode;
    }
}

fn wish(exam: &Exam) -> Option<bool> {
    match exam.variables.get("HSA_XNACK")?.to_str()? {
        "0" => Some(false),
        "1" => Some(true),
        _ => None,
    }
}

/// `None` if the driver's `noretry` is left at -1, for a default of its own that no file shows.
fn retries(exam: &Exam) -> Option<bool> {
    let is_set = |line: &str| matches!(line, "0" | "1");
    let noretry = exam.root.lines("/sys/module/amdgpu/parameters/noretry", is_set).ok()?;
    Some(noretry.lines().next()? == "0")
}

fn is_per_process(processor: Target) -> bool {
    processor.minor() >= 4 || processor.stepping() == 10
}
