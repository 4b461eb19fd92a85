//! `hip-doctor selftest`: whether a device computes rightly, and how fast.

mod operators;
mod probes;
mod report;
mod session;
mod subject;

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use crate::output::{self, Page, counted, escaped};
use report::{Destination, Estimate, Outcome, Report, Status};
use session::Check;
use subject::Evidence;
pub use subject::Subject;

/// The report has them all.
const FAILURES_SHOWN: usize = 5;

/// Runs every check that suits the subject and has `part` in its name, and returns whether all passed.
pub fn run(subject: &Subject, part: &str, report_path: &Path) -> Result<bool> {
    // The simulator would only be compared with itself.
    // The probes compare with the simulator, which lacks the cards that have no prebuilt code.
    let can_compare = subject.evidence != Evidence::Simulator
        && hip_sim::device(&subject.device.target().processor()).is_ok();
    let probes = if can_compare { probes::CHECKS } else { &[] };
    let mut checks = [&operators::checks(), probes].concat();
    checks.retain(|check| check.name.contains(part));
    ensure!(!checks.is_empty(), "no check has {part:?} in its name");
    run_checks(subject, &checks, report_path, output::print)
}

fn run_checks(
    subject: &Subject,
    checks: &[Check],
    report_path: &Path,
    print: fn(&str) -> Result<()>,
) -> Result<bool> {
    let say = |line: String| print(&(escaped(line) + "\n"));
    let device = &subject.device;
    subject.notice.clone().map_or(Ok(()), say)?;
    say(format!("Testing device {}: {}, {}", device.index(), device.target(), device.name()))?;
    let destination = Destination::new(report_path)?;
    say(format!("Until the last check, the results are in {}", destination.unfinished.display()))?;

    let mut report = Report::new(subject);
    let progress = progress_bar(checks.len())?;
    for check in checks {
        // A GPU fault aborts the process, and the report then says where.
        report.checks.push(Outcome::unfinished(check.name));
        destination.save_unfinished(&report)?;
        progress.set_message(check.name);
        let outcome = check.run_on(subject, &progress);
        progress.suspend(|| print(&describe(&outcome)))?;
        progress.inc(1);
        report.checks.pop();
        report.checks.push(outcome);
    }
    progress.finish_and_clear();

    let failed = report.checks.iter().filter(|check| check.result != Status::Passed).count();
    report.result = if failed == 0 { Status::Passed } else { Status::Failed };
    destination.finish(&report)?;
    let (total, path) = (checks.len(), report_path.display());
    match failed {
        0 => say(format!("All {total} checks passed. The report is in {path}"))?,
        _ => say(format!("{failed} of {total} checks FAILED. Attach {path} to a bug report."))?,
    }
    subject.notice.clone().map_or(Ok(()), say)?;
    Ok(failed == 0)
}

/// It is drawn only on a terminal.
fn progress_bar(checks: usize) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{bar:24} {pos}/{len} {elapsed} {wide_msg}")?;
    let progress = ProgressBar::new(checks as u64).with_style(style);
    progress.enable_steady_tick(Duration::from_millis(200));
    Ok(progress)
}

fn describe(outcome: &Outcome) -> String {
    let mut page = Page::default();
    let mark = if outcome.result == Status::Passed { "ok" } else { "FAILED" };
    let fastest = outcome.timings.iter().max_by(|a, b| a.gigaflops.total_cmp(&b.gigaflops));
    let speed = fastest.map(|timing| format!(", up to {:.0} GFLOP/s", timing.gigaflops));
    let cases = counted(outcome.cases, "case");
    page.line(format_args!("  {mark:6}  {}: {cases}{}", outcome.name, speed.unwrap_or_default()));
    let mut ratios = Vec::from_iter(outcome.timings.iter().filter_map(|timing| {
        let Estimate { card, microseconds } = timing.estimate.as_ref()?;
        Some((timing.microseconds / microseconds, card))
    }));
    ratios.sort_by(|a, b| a.0.total_cmp(&b.0));
    if let Some((ratio, card)) = ratios.get(ratios.len() / 2) {
        page.line(format_args!(
            "          the median time is {ratio:.2} times the estimate for a {card}"
        ));
    }
    for failure in outcome.failures.iter().take(FAILURES_SHOWN) {
        page.labelled("          ", failure);
    }
    if let more @ 1.. = outcome.failures.len().saturating_sub(FAILURES_SHOWN) {
        page.line(format_args!("          and {more} more"));
    }
    page.into_text()
}

#[cfg(test)]
mod tests {
    use hip_nn_reference::{Conv2d, Tolerance};
    use serde_json::Value;

    use super::*;

    fn report_of(
        evidence: Evidence,
        run: fn(&mut session::Session) -> Result<()>,
    ) -> (bool, Value) {
        let subject =
            Subject { device: hip_sim::device("gfx803").unwrap(), evidence, notice: None };
        let file = tempfile::NamedTempFile::new().unwrap();
        let passed =
            run_checks(&subject, &[Check { name: "trial", run }], file.path(), |_| Ok(())).unwrap();
        (passed, serde_json::from_reader(std::fs::File::open(file.path()).unwrap()).unwrap())
    }

    #[test]
    fn a_wrong_result_an_error_and_an_empty_check_all_fail() {
        let wrong = report_of(Evidence::Simulator, |session| {
            let conv = Conv2d::new([1; 4], [1; 4]);
            let operands = conv.seeded_operands::<f32>(1);
            session.judge("case", conv.compare(&operands, &[9.0], Tolerance::AnyData));
            Ok(())
        });
        let error = report_of(Evidence::Simulator, |_| anyhow::bail!("the device is lost"));
        let empty = report_of(Evidence::Simulator, |_| Ok(()));
        let causes = ["case: 1 of 1 checked", "the device is lost", "it compared nothing"];
        for ((passed, report), cause) in [wrong, error, empty].into_iter().zip(causes) {
            assert!(!passed && report["result"] == "failed", "{report}");
            assert!(report["checks"][0]["failures"][0].as_str().unwrap().starts_with(cause));
        }
    }

    #[test]
    fn only_a_cards_times_are_reported() {
        for (evidence, count) in
            [(Evidence::Card, 1), (Evidence::StandIn, 0), (Evidence::Simulator, 0)]
        {
            let (_, report) = report_of(evidence, |session| {
                let stream = session.stream();
                let fill =
                    |on: &hip_rs::Stream| Ok(hip_nn::Tensor::<f32>::rand(on, &[256], 0).map(drop)?);
                session.time("fill", "1 KiB", 1, || fill(&stream), fill)
            });
            let timings = report["checks"][0]["timings"].as_array().unwrap();
            assert_eq!(timings.len(), count);
            // These are part of format 1, whose sample is from the simulator and so has none.
            for timing in timings {
                assert!(timing["kernel"] == "fill" && timing["problem"] == "1 KiB", "{timing}");
                assert!(
                    timing["microseconds"].is_f64() && timing["gigaflops"].is_f64(),
                    "{timing}"
                );
                let estimate = &timing["estimate"];
                assert!(estimate["card"].as_str().unwrap().contains("RX 580"), "{timing}");
                assert!(
                    (5.0..20.0).contains(&estimate["microseconds"].as_f64().unwrap()),
                    "{timing}"
                );
            }
        }
    }
}
