//! Sums up what becomes of each bundle or module of a file on one GPU.

use hsaco::Target;
use serde::Serialize;

use super::outcome::{Answer, Outcome};
use super::setting::Setting;
use crate::output::as_text;

#[derive(Serialize)]
pub struct Verdict {
    pub gpu: String,
    #[serde(serialize_with = "as_text")]
    pub target: Target,
    /// Whether every bundle is known to have code that loads.
    pub runs: bool,
    /// If it does not run, whether it fails or cannot be known.
    pub verdict: Answer,
    /// The modes that the answer is for, if a target that was asked about leaves them open.
    pub only_with: Option<String>,
    pub bundles_that_load: usize,
    /// The first that does not, counting from 1, and why.
    pub failing_bundle: Option<usize>,
    pub reason: Option<String>,
    /// Whether hip-rs, which unpacks and relabels by itself, is sure to load code from every bundle.
    pub runs_with_hip_rs: bool,
    /// The sibling whose code hip-rs would relabel.
    pub relabelled_from: Option<String>,
}

/// The outcomes so far in one setting.
pub struct Tally<'a> {
    pub setting: Setting<'a>,
    parts: usize,
    parts_that_load: usize,
    /// The first of the worst outcomes, and the number of its part.
    worst: (Outcome, usize),
    runs_with_hip_rs: bool,
    relabelled_from: Option<Target>,
}

impl<'a> Tally<'a> {
    pub fn new(setting: Setting<'a>) -> Self {
        let (worst, runs_with_hip_rs) = ((Outcome::RUNS, 0), true);
        Self {
            setting,
            parts: 0,
            parts_that_load: 0,
            worst,
            runs_with_hip_rs,
            relabelled_from: None,
        }
    }

    /// Counts a bundle or a module. `for_hip_rs` is the target of the code that hip-rs takes of it.
    pub fn add(&mut self, outcome: Outcome, for_hip_rs: Option<Target>) {
        let availability = self.setting.gpu.availability(self.setting.runtime);
        self.runs_with_hip_rs &= for_hip_rs.is_some() && availability.answer == Answer::Runs;
        let own = self.setting.hardware().map(|hardware| hardware.processor());
        let sibling = for_hip_rs.filter(|code| !code.is_generic() && Some(code.processor()) != own);
        self.relabelled_from = self.relabelled_from.or(sibling);

        let outcome = outcome.and(availability);
        self.parts += 1;
        self.parts_that_load += usize::from(outcome.answer == Answer::Runs);
        if outcome.answer > self.answer() {
            self.worst = (outcome, self.parts);
        }
    }

    fn answer(&self) -> Answer {
        self.worst.0.answer
    }
}

impl Verdict {
    /// From one GPU's tallies: one for each combination of modes that it may have.
    pub fn of(tallies: &[Tally<'_>]) -> Self {
        let best = tallies.iter().min_by_key(|tally| tally.answer()).expect("a GPU has some mode");
        let gpu = best.setting.gpu;
        let (mut outcome, mut part) = best.worst.clone();
        let mut only_with = condition(tallies, best.answer());
        let mut parts_that_load = best.parts_that_load;
        let mut runs_with_hip_rs = best.runs_with_hip_rs;
        if let Some(modes) = only_with.take_if(|_| gpu.installed.is_some()) {
            let worst = tallies.iter().max_by_key(|tally| tally.answer()).unwrap_or(best);
            let setting = if modes == "xnack off" { "set HSA_XNACK=0, or " } else { "" };
            outcome = Outcome::unknown(format_args!(
                "it needs {modes}, and files do not tell which mode the driver gives this GPU; to \
                 be sure, {setting}build it with --offload-arch={}, which suits either",
                gpu.target.processor()
            ));
            (part, parts_that_load) = (worst.worst.1, worst.parts_that_load);
            runs_with_hip_rs &= worst.runs_with_hip_rs;
        }
        let runs = outcome.answer == Answer::Runs;
        Self {
            gpu: gpu.label.clone(),
            target: gpu.target,
            runs,
            verdict: outcome.answer,
            only_with,
            bundles_that_load: parts_that_load,
            failing_bundle: (!runs).then_some(part),
            reason: outcome.reason,
            runs_with_hip_rs,
            relabelled_from: best
                .relabelled_from
                .filter(|_| runs_with_hip_rs)
                .map(|t| t.to_string()),
        }
    }
}

/// The modes in which the answer is `best`, as in `xnack off`. `None` if it is so in all.
fn condition(tallies: &[Tally<'_>], best: Answer) -> Option<String> {
    let (good, bad): (Vec<_>, Vec<_>) = tallies.iter().partition(|tally| tally.answer() == best);
    if bad.is_empty() {
        return None;
    }
    let decides = |name: &str, mode: fn(&Target) -> Option<bool>| {
        let on = mode(&good[0].setting.target)?;
        let agrees = |tally: &&Tally<'_>| mode(&tally.setting.target) == Some(on);
        let is_decisive = good.iter().all(agrees) && !bad.iter().any(agrees);
        is_decisive.then(|| format!("{name} {}", if on { "on" } else { "off" }))
    };
    let listed = || {
        let targets = Vec::from_iter(good.iter().map(|tally| tally.setting.target.to_string()));
        format!("the modes of {}", targets.join(" or "))
    };
    Some(
        decides("xnack", Target::xnack)
            .or(decides("sramecc", Target::sramecc))
            .unwrap_or_else(listed),
    )
}
