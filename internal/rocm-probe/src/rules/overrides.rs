//! `HSA_OVERRIDE_GFX_VERSION`, which makes HIP take a GPU for another.

use hsaco::Target;

use super::{Exam, support};
use crate::Severity::{Error, Warning};
use crate::hardware::products;
use crate::text::{listed, quoted};
use crate::variables::OVERRIDE;
use crate::variables::gfx_version::GfxVersion;
use crate::{codes, escape, shell_quote};

/// Why a variable with which HIP has no use of the GPU can be unset.
const BREAKS_NOTHING: &str = "which breaks nothing, since no program works with it";

/// A well-formed variable, and the GPUs that it applies to.
pub(super) struct Override {
    pub(super) name: String,
    /// As in `HSA_OVERRIDE_GFX_VERSION is '10.3.0'`.
    pub(super) setting: String,
    pub(super) target: Option<Target>,
    pub(super) gpus: Vec<usize>,
}

impl Override {
    pub(super) fn unset(&self) -> String {
        format!("run `unset {}`", shell_quote(&self.name))
    }
}

/// Sets each GPU's reported target.
pub(super) fn apply(exam: &mut Exam) -> Vec<Override> {
    // On WSL nothing is known of the GPU, and nothing reads the topology.
    let gpus = exam.listed_where(|gpu| gpu.node.is_some());
    let has_per_node = !exam.release.is_before(6, 3);
    let own_names = Vec::from_iter(gpus.iter().map(|&gpu| per_node_name(exam, gpu)));
    let winners =
        own_names.iter().map(|own| match has_per_node && exam.variables.get(own).is_some() {
            true => own.as_str(),
            false => OVERRIDE,
        });
    let winners = Vec::from_iter(winners);

    let usable_names = listed(own_names.iter().cloned());
    let mut overrides = Vec::new();
    for (name, value) in exam.variables.iter().filter(|(name, _)| name.starts_with(OVERRIDE)) {
        let affected = gpus.iter().zip(&winners).filter(|(_, winner)| **winner == name);
        let affected = Vec::from_iter(affected.map(|(gpu, _)| *gpu));
        if affected.is_empty() {
            if name != OVERRIDE && !gpus.is_empty() {
                report_ignored(exam, name, has_per_node, &usable_names);
            }
            continue;
        }
        let setting = match value.is_empty() {
            true => format!("{name} is set but empty"),
            false => format!("{name} is {}", quoted(value)),
        };
        let Some(version) = value.to_str().and_then(GfxVersion::parse) else {
            report_malformed(exam, name, &setting, &affected);
            continue;
        };
        let target = version.target();
        for &gpu in &affected {
            let gpu = &mut exam.gpus[gpu];
            let is_on = |mode: fn(&Target) -> Option<bool>| {
                gpu.target.as_ref().and_then(mode) == Some(true)
            };
            let (sramecc, xnack) = (is_on(Target::sramecc), is_on(Target::xnack));
            gpu.reported_target = target.map(|target| products::with_modes(target, sramecc, xnack));
        }
        overrides.push(Override { name: name.to_owned(), setting, target, gpus: affected });
    }
    overrides
}

/// The number counts the nodes that the process can reach, CPUs included.
pub(super) fn per_node_name(exam: &Exam, gpu: usize) -> String {
    let reachable = exam.listed.iter().filter_map(|listed| exam.gpus[listed.gpu].node);
    let before =
        reachable.chain(exam.cpu_nodes.iter().copied()).filter(|&n| Some(n) < exam.gpus[gpu].node);
    format!("{OVERRIDE}_{}", before.count())
}

fn report_ignored(exam: &mut Exam, name: &str, has_per_node: bool, usable_names: &str) {
    let why = match has_per_node {
        true => format!("its number counts CPU nodes too, so the GPUs here take {usable_names}"),
        false => {
            format!("per-node overrides came with ROCm 6.3, and this is {}", exam.release.name())
        }
    };
    let fix = format!("run `unset {}`, which changes nothing for any program", shell_quote(name));
    exam.report(
        codes::OVERRIDE_IGNORED,
        Warning,
        format!("{} has no effect: {why}", escape(name)),
        fix,
    );
}

fn report_malformed(exam: &mut Exam, name: &str, setting: &str, gpus: &[usize]) {
    exam.stop(format!("{name} is malformed"));
    let value = exam.variables.get(name).unwrap_or_default().to_string_lossy();
    let flaw = GfxVersion::flaw(&value);
    let summary = format!("{setting}, which is malformed and hides every GPU: it {flaw}");
    let is_sound = |meant: &Target| {
        gpus.iter().filter_map(|&gpu| exam.gpus[gpu].target).all(|real| meant.is_portable_to(real))
    };
    let mut fix = format!("run `unset {name}`, {BREAKS_NOTHING}");
    if let Some(meant) = GfxVersion::meant_by(&value).filter(is_sound) {
        let (processor, value) = (meant.processor(), GfxVersion::spelling(meant));
        fix += &format!("; a program that needs a {processor} gets one with `{name}={value}`");
    }
    exam.report(codes::OVERRIDE_MALFORMED, Error, summary, fix);
}

/// The runtime passes over a GPU whose borrowed name it does not know.
pub(super) fn drop_unknown(exam: &mut Exam, overrides: &[Override]) {
    for chosen in overrides {
        let is_known = |target: Target| match target.is_recent() {
            // Each GPU that has come since HIP 7.2 is a gfx115x or later.
            true => !exam.release.is_before(7, 3) && (target.major(), target.minor()) >= (11, 5),
            false => support::needed_release(exam, target).is_none(),
        };
        let gpus = relabelled(exam, chosen);
        if gpus.is_empty() || chosen.target.is_some_and(is_known) {
            continue;
        }
        exam.exclude(&gpus, &format!("{} names an unknown target", chosen.name));
        let summary = format!(
            "{}, which names no GPU that {} knows, so it hides {}",
            chosen.setting,
            exam.release.name(),
            exam.names(&gpus)
        );
        let fix = format!("{}, {BREAKS_NOTHING}", chosen.unset());
        exam.report(
            codes::OVERRIDE_UNKNOWN_TARGET,
            exam.error_unless_a_gpu_is_left(Warning),
            summary,
            fix,
        );
    }
}

/// The GPUs in the running whose name `chosen` changes.
pub(super) fn relabelled(exam: &Exam, chosen: &Override) -> Vec<usize> {
    let processor = |target: Option<Target>| target.map(|target| target.processor());
    let changed = exam.listed_where(|gpu| processor(gpu.target) != processor(chosen.target));
    changed.into_iter().filter(|gpu| chosen.gpus.contains(gpu)).collect()
}
