//! `HSA_OVERRIDE_GFX_VERSION`, which makes HIP take a GPU for another.

use hsaco::Target;

use super::{Exam, support};
use crate::Severity::{Error, Note, Warning};
use crate::hardware::products;
use crate::text::{listed, quoted};
use crate::variables::OVERRIDE;
use crate::variables::gfx_version::GfxVersion;
use crate::{codes, escape, shell_quote};

/// A well-formed variable, and the GPUs that it applies to.
pub(super) struct Override {
    name: String,
    /// As in `HSA_OVERRIDE_GFX_VERSION is '10.3.0'`.
    setting: String,
    target: Option<Target>,
    gpus: Vec<usize>,
}

impl Override {
    fn unset(&self) -> String {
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
fn per_node_name(exam: &Exam, gpu: usize) -> String {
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
    let fix = format!("run `unset {}`; hip-rs needs no override", shell_quote(name));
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
    let bare = value.trim_matches(|c: char| !c.is_ascii_alphanumeric());
    let meant = GfxVersion::parse(bare).and_then(GfxVersion::target);
    let meant = meant.or_else(|| format!("gfx{}", bare.trim_start_matches("gfx")).parse().ok());
    let is_sound = |meant: &Target| {
        gpus.iter().filter_map(|&gpu| exam.gpus[gpu].target).all(|real| meant.is_portable_to(real))
    };
    let form = match meant.filter(|target: &Target| is_sound(target) && !target.is_generic()) {
        Some(target) => {
            format!("{} is written {}", target.processor(), GfxVersion::spelling(target))
        }
        None => "a valid one is three decimals joined by dots".to_owned(),
    };
    let fix = format!("run `unset {name}`; hip-rs needs no override (for other programs, {form})");
    exam.report(codes::OVERRIDE_MALFORMED, Error, summary, fix);
}

/// The runtime passes over a GPU whose borrowed name it does not know.
pub(super) fn drop_unknown(exam: &mut Exam, overrides: &[Override]) {
    for chosen in overrides {
        let is_known =
            |t: Target| t.elf_machine().is_some() && support::needed_release(exam, t).is_none();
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
        let fix = format!("{}; hip-rs needs no override", chosen.unset());
        exam.report(
            codes::OVERRIDE_UNKNOWN_TARGET,
            exam.error_unless_a_gpu_is_left(Warning),
            summary,
            fix,
        );
    }
}

/// The GPUs in the running whose name `chosen` changes.
fn relabelled(exam: &Exam, chosen: &Override) -> Vec<usize> {
    let processor = |target: Option<Target>| target.map(|target| target.processor());
    let changed = exam.listed_where(|gpu| processor(gpu.target) != processor(chosen.target));
    changed.into_iter().filter(|gpu| chosen.gpus.contains(gpu)).collect()
}

/// Says what each override does to the GPUs that HIP will list.
pub(super) fn judge(exam: &mut Exam, overrides: &[Override]) {
    for chosen in overrides {
        let Some(posed) = chosen.target else { continue };
        let (gpus, setting) = (relabelled(exam, chosen), &chosen.setting);
        let those = |is_so: &dyn Fn(Target) -> bool| {
            Vec::from_iter(
                gpus.iter().copied().filter(|&gpu| exam.gpus[gpu].target.is_some_and(is_so)),
            )
        };
        let harmed = those(&|real| !posed.is_portable_to(real));
        let cramped =
            those(&|real| real.vector_registers_per_simd() < posed.vector_registers_per_simd());
        let dependent = those(&|real| support::needed_release(exam, real).is_some());
        let unset = chosen.unset();
        if !harmed.is_empty() {
            report_harm(exam, chosen, posed, &gpus, &harmed);
        } else if !cramped.is_empty() {
            let summary = format!(
                "{setting}, so {} poses as a {posed}, which has a larger register file: other \
                 programs' {posed} kernels may hang it",
                exam.names(&cramped)
            );
            exam.report(
                codes::OVERRIDE_FEWER_REGISTERS,
                Warning,
                summary,
                format!("{unset}; hip-rs needs no override"),
            );
        } else if !dependent.is_empty() {
            let (release, names) = (exam.release.name(), exam.names(&dependent));
            let summary = format!(
                "{setting}, which lets {release} take {names} for a {posed}; their code is the same"
            );
            exam.report(
                codes::OVERRIDE_IN_USE,
                Note,
                summary,
                "keep it until you install a newer ROCm",
            );
        } else if exam.listed.iter().any(|listed| chosen.gpus.contains(&listed.gpu)) {
            let effect = match gpus.is_empty() {
                true => "which changes nothing".to_owned(),
                false => format!("so HIP takes {} for a {posed}; that is sound", exam.names(&gpus)),
            };
            let fix = format!("hip-rs does not need it: {unset}, unless another program does");
            exam.report(codes::OVERRIDE_UNNEEDED, Note, format!("{setting}, {effect}"), fix);
        }
    }
}

fn report_harm(exam: &mut Exam, chosen: &Override, posed: Target, all: &[usize], harmed: &[usize]) {
    for &gpu in harmed {
        // HIP still lists it, so it keeps its index.
        exam.gpus[gpu].obstacle = Some(format!("{} makes it pose as a {posed}", chosen.name));
    }
    let (setting, names) = (&chosen.setting, exam.names(harmed));
    let summary = match all.len() > harmed.len() {
        true => format!(
            "{setting}, which relabels every GPU ({}) as a {posed}; that code is not valid on \
             {names} and can hang it, so hip-rs refuses that GPU",
            exam.names(all)
        ),
        false => format!(
            "{setting}, but {posed} code is not valid on {names} and can hang it, so hip-rs \
             refuses that GPU"
        ),
    };
    let mut fix = format!("{}; hip-rs needs no override", chosen.unset());
    if all.len() > harmed.len() && !exam.release.is_before(6, 3) {
        fix += &format!(" (for other programs, {OVERRIDE}_<node> relabels one GPU only)");
    }
    exam.report(codes::OVERRIDE_INCOMPATIBLE, Error, summary, fix);
}
