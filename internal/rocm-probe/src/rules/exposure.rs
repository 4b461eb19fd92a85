//! Which of the machine's GPUs a row in the table of bad pairings applies to.

use super::Exam;
use super::pairings::{Effect, LINUX_WITH_QUEUE_SIZES, Pairing};
use crate::Start;
use crate::hardware::{pci, products};

/// Whether the machine's kernel and HIP are both sure to be in the row's ranges.
pub(super) fn covers_versions(exam: &Exam, row: &Pairing) -> bool {
    let kernel = exam.host.kernel_numbers();
    let has_fixes = exam.reports_queue_sizes && row.effect != Effect::MemoryOutOfReach;
    let driver = if has_fixes { kernel.max(Some(LINUX_WITH_QUEUE_SIZES)) } else { kernel };
    row.covers_linux(driver) && row.covers_hip(&exam.release)
}

/// The listed GPUs that the row's fault strikes, but for those where HIP's start disproves that.
pub(super) fn struck(exam: &Exam, row: &Pairing) -> Vec<usize> {
    // An override fools HIP, and not the kernel.
    let mut gpus = exam.listed_where(|gpu| {
        let follows_the_name = row.hip.is_some() && row.effect != Effect::Dropped;
        let target = if follows_the_name { gpu.reported_target } else { gpu.target };
        target.is_some_and(|target| row.is_about(target)) && covers_versions(exam, row)
    });
    gpus.retain(|&gpu| !is_disproved_for(exam, row, gpu));
    gpus
}

fn is_disproved_for(exam: &Exam, row: &Pairing, gpu: usize) -> bool {
    let Start { version, working, failed } = exam.start;
    match row.effect {
        // A HIP that has started, and then failed on a GPU, has at least accepted it.
        Effect::Unknown { .. } | Effect::Dropped => {
            working.contains(&gpu) || version.is_some() && failed.contains(&gpu)
        }
        Effect::NoQueue(_) => working.contains(&gpu),
        Effect::Unstable(_) | Effect::MemoryOutOfReach => false,
    }
}

/// Whether the row covers the machine's versions, and HIP's start shows it wrong for its cards.
pub(super) fn is_disproved(exam: &Exam, row: &Pairing) -> bool {
    let is_about = |gpu: &&usize| exam.gpus[**gpu].target.is_some_and(|t| row.is_about(t));
    covers_versions(exam, row)
        && exam.cards.iter().filter(is_about).all(|&gpu| is_disproved_for(exam, row, gpu))
}

/// An integrated GPU's reserved memory, if the driver offers clearly less than that for compute.
pub(super) fn reserved_beyond_reach(exam: &Exam, gpu: usize) -> Option<u64> {
    let gpu = &exam.gpus[gpu];
    // The partitions of a card each have a part of its memory, and rightly so.
    gpu.target.filter(|&target| products::is_integrated(target))?;
    let reserved = pci::reserved_memory(exam.root, gpu.pci_address, gpu.render_minor)?;
    (gpu.vram_bytes? < reserved - reserved / 8).then_some(reserved)
}
