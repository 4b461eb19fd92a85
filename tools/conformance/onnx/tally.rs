//! What became of the cases on one target.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::Result;

use crate::left_out::LeftOut;

#[derive(Default)]
pub struct Tally {
    passed: usize,
    left_out: BTreeMap<LeftOut, Vec<String>>,
    failures: Vec<String>,
}

impl Tally {
    pub fn record(&mut self, case: &str, outcome: Result<()>) {
        match outcome.map_err(anyhow::Error::downcast) {
            Ok(()) => self.passed += 1,
            Err(Ok(reason)) => self.left_out.entry(reason).or_default().push(case.into()),
            Err(Err(error)) => self.failures.push(format!("{case}: {error:#}")),
        }
    }

    pub fn is_success(&self, least_passed: usize) -> bool {
        self.failures.is_empty() && self.passed >= least_passed
    }

    pub fn left_out_by_reason(&self) -> String {
        let group = |(reason, cases): (&LeftOut, &Vec<String>)| {
            format!("\n{} left out for {reason}:\n  {}\n", cases.len(), cases.join(" "))
        };
        self.left_out.iter().map(group).collect()
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let left_out: usize = self.left_out.values().map(Vec::len).sum();
        write!(f, "{} passed, {} failed, {left_out} left out", self.passed, self.failures.len())?;
        self.failures.iter().try_for_each(|failure| write!(f, "\n  FAILED {failure}"))
    }
}

#[cfg(test)]
mod tests {
    use anyhow::{Context, anyhow};

    use super::*;

    #[test]
    fn a_run_fails_on_any_error_and_on_too_few_passes() {
        let mut tally = Tally::default();
        tally.record("good", Ok(()));
        tally.record("dropout", LeftOut::Random.when(true).context("Dropout"));
        assert!(tally.is_success(1));
        assert!(!tally.is_success(2));

        tally.record("bad", Err(anyhow!("wrong")));
        assert!(!tally.is_success(1));
        assert_eq!(tally.to_string(), "1 passed, 1 failed, 1 left out\n  FAILED bad: wrong");
    }
}
