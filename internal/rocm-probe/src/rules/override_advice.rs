//! What each override does to the GPUs that HIP will list, and what unsetting it would break.

use hsaco::{Portability, Target};

use super::overrides::{Override, per_node_name, relabelled};
use super::{Exam, support};
use crate::Severity::{Error, Note, Warning};
use crate::codes;
use crate::text::{distinct, listed};
use crate::variables::gfx_version::GfxVersion;

/// One override, with the GPUs whose name it changes and what each really is.
struct Disguise<'a> {
    chosen: &'a Override,
    posed: Target,
    gpus: Vec<(usize, Target)>,
}

pub(super) fn judge(exam: &mut Exam, overrides: &[Override]) {
    for chosen in overrides {
        let Some(posed) = chosen.target else { continue };
        if !exam.listed.iter().any(|listed| chosen.gpus.contains(&listed.gpu)) {
            continue;
        }
        let gpus = relabelled(exam, chosen).into_iter();
        let gpus = gpus.filter_map(|gpu| Some((gpu, exam.gpus[gpu].target?))).collect();
        Disguise { chosen, posed, gpus }.report(exam);
    }
}

impl Disguise<'_> {
    fn those(&self, is_so: impl Fn(Target) -> bool) -> Vec<usize> {
        self.gpus.iter().filter(|(_, real)| is_so(*real)).map(|(gpu, _)| *gpu).collect()
    }

    fn report(&self, exam: &mut Exam) {
        let (posed, setting, unset) = (self.posed, &self.chosen.setting, self.chosen.unset());
        if let Some(harm) = self.gpus.iter().find_map(|(_, real)| posed.seen_through(*real).err()) {
            return self.report_harm(exam, &harm);
        }
        let all = self.those(|_| true);
        let unverified = self.those(|real| posed.portability_to(real) == Portability::Unknown);
        let cramped = self.those(|real| {
            let sizes = real.vector_registers_per_simd().zip(posed.vector_registers_per_simd());
            sizes.is_some_and(|(real, posed)| real < posed)
        });
        let loss = self.loss(exam);
        let keep = format!("keep it if you need it; without it, {loss}");
        let (code, severity, effect, fix) = if !unverified.is_empty() {
            let effect = format!(
                "so {} poses as a {posed}; one of the two is newer than this release of hip-rs, \
                 which cannot tell whether that is sound, and runs {posed} code on it as told",
                exam.names(&unverified)
            );
            let fix = format!("check the results with `hip-doctor selftest`, and {keep}");
            (codes::OVERRIDE_UNVERIFIED, Warning, effect, fix)
        } else if !cramped.is_empty() {
            let effect = format!(
                "so {} poses as a {posed}, which has a larger register file: other programs' \
                 {posed} kernels may hang it, though hip-rs's do not",
                exam.names(&cramped)
            );
            let fix = format!("if another program hangs, {unset}; then {loss}");
            (codes::OVERRIDE_FEWER_REGISTERS, Warning, effect, fix)
        } else if !self.unknown_to_hip(exam).is_empty() {
            let (release, names) = (exam.release.name(), exam.names(&self.unknown_to_hip(exam)));
            let effect = format!("which lets {release} take {names} for a {posed}; that is sound");
            let fix = format!("keep it until you install a newer ROCm; without it, {loss}");
            (codes::OVERRIDE_IN_USE, Note, effect, fix)
        } else if all.is_empty() {
            let fix = format!("nothing; or {unset}, which breaks nothing on these GPUs");
            (codes::OVERRIDE_UNNEEDED, Note, "which changes nothing".to_owned(), fix)
        } else {
            let effect = format!(
                "so HIP takes {} for a {posed}; that is sound, and hip-rs chooses its own code for \
                 the real GPU",
                exam.names(&all)
            );
            let fix =
                format!("nothing: hip-rs runs with or without it, but if you unset it, {loss}");
            (codes::OVERRIDE_UNNEEDED, Note, effect, fix)
        };
        exam.report(code, severity, format!("{setting}, {effect}"), fix);
    }

    fn unknown_to_hip(&self, exam: &Exam) -> Vec<usize> {
        self.those(|real| {
            support::needed_release(exam, real).is_some()
                || real.is_recent() && exam.release.is_before(7, 3)
        })
    }

    /// What stops working without the override.
    fn loss(&self, exam: &Exam) -> String {
        let (release, unknown) = (exam.release.name(), self.unknown_to_hip(exam));
        if !unknown.is_empty() {
            let names = exam.names(&unknown);
            return format!("{release} does not know {names}, and no program can use it");
        }
        let reals = listed(distinct(self.gpus.iter().map(|(_, real)| real.processor())));
        format!(
            "programs that have {} code and none for {reals} stop working, as a PyTorch may",
            self.posed
        )
    }

    fn report_harm(&self, exam: &mut Exam, harm: &str) {
        let (posed, setting) = (self.posed, &self.chosen.setting);
        let harmed = self.those(|real| posed.seen_through(real).is_err());
        let helped = self.those(|real| posed.seen_through(real).is_ok());
        for &gpu in &harmed {
            // HIP still lists it, so it keeps its index.
            exam.gpus[gpu].obstacle =
                Some(format!("{} makes it pose as a {posed}", self.chosen.name));
        }
        let reach = match helped.is_empty() {
            true => String::new(),
            false => format!(", which relabels every GPU ({})", exam.names(&self.those(|_| true))),
        };
        let summary = format!(
            "{setting}{reach}, so HIP runs {posed} code on {}; that code {harm}, and can hang the \
             GPU or give wrong results, so hip-rs refuses that GPU",
            exam.names(&harmed)
        );
        let mut fix = format!("{}; then {}", self.chosen.unset(), self.loss(exam));
        let value = GfxVersion::spelling(posed);
        if !helped.is_empty() && !exam.release.is_before(6, 3) {
            let settings =
                helped.iter().map(|&gpu| format!("{}={value}", per_node_name(exam, gpu)));
            let (names, settings) = (exam.names(&helped), Vec::from_iter(settings).join(" "));
            fix += &format!("; to keep it for {names} alone, run `export {settings}`");
        } else if let Some(sound) = self.sound_choice(exam) {
            let (name, value) = (&self.chosen.name, GfxVersion::spelling(sound));
            fix += &format!("; for those with {sound} code, `{name}={value}` is sound");
        }
        exam.report(codes::OVERRIDE_INCOMPATIBLE, Error, summary, fix);
    }

    /// The first of a family, which programs most often have code for, if it suits every GPU.
    fn sound_choice(&self, exam: &Exam) -> Option<Target> {
        let reals =
            Vec::from_iter(self.chosen.gpus.iter().filter_map(|&gpu| exam.gpus[gpu].target));
        let is_borrowed = |first: &Target| reals.iter().any(|r| r.processor() != first.processor());
        let suits = |first: &Target| reals.iter().all(|&real| first.is_portable_to(real));
        let one = reals.first()?;
        let firsts = [0, one.minor()].map(|minor| GfxVersion([one.major(), minor, 0]).target());
        firsts.into_iter().flatten().filter(is_borrowed).find(suits)
    }
}
