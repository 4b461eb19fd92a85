//! The comparison's table, its summary, and its CSV file.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::{Context, Result, ensure};
use hip_files::Draft;
use serde::Serialize;

use crate::compare::Outcome;

/// Unlike `println!`, it does not end the measurements when the reader has gone.
macro_rules! say {
    ($($line:tt)*) => { drop(writeln!(std::io::stdout(), $($line)*)) };
}

/// One row of the CSV file. The field names are its column names.
#[derive(Serialize)]
struct Row<'a> {
    device: &'a str,
    setting: &'a str,
    layer: &'a str,
    direction: &'a str,
    our_microseconds: f32,
    their_microseconds: f32,
    our_teraflops: f32,
    speed: f32,
    our_kernel: &'a str,
    their_plan: &'a str,
    their_deviation: f32,
}

pub struct Report {
    device: String,
    setting: String,
    csv: Option<csv::Writer<Draft>>,
    rows: usize,
    failures: usize,
    /// By direction, with each layer's name.
    speeds: BTreeMap<&'static str, Vec<(String, f64)>>,
}

impl Report {
    /// `setting` says what the rows have in common, besides the device.
    pub fn begin(device: &str, setting: String, is_timed: bool, csv: Option<Draft>) -> Self {
        say!("{device}, {setting}");
        if is_timed {
            say!("None of these is a Radeon's time.");
            say!(
                "{:22} {:7} {:>8} {:>7} {:>10} {:>5}  {:17} {:9}  our kernel",
                "layer",
                "",
                "ours, us",
                "TFLOP/s",
                "theirs, us",
                "speed",
                "their best",
                "deviation"
            );
        }
        let (device, csv) = (device.to_owned(), csv.map(csv::Writer::from_writer));
        Self { device, setting, csv, rows: 0, failures: 0, speeds: BTreeMap::new() }
    }

    /// One measurement, of `products` multiply-adds, which counts once for each of its names.
    pub fn add(
        &mut self,
        names: &[&str],
        direction: &'static str,
        products: usize,
        outcome: &Outcome,
    ) -> Result<()> {
        let Outcome { kernel, race } = outcome;
        for &layer in names {
            self.rows += 1;
            let Some(race) = race else {
                say!("{layer:22} {direction:7} right  {kernel}");
                continue;
            };
            let speed = race.their_seconds / race.our_seconds;
            self.speeds.entry(direction).or_default().push((layer.to_owned(), speed));
            let row = Row {
                device: &self.device,
                setting: &self.setting,
                layer,
                direction,
                our_microseconds: (race.our_seconds * 1e6) as f32,
                their_microseconds: (race.their_seconds * 1e6) as f32,
                our_teraflops: (2e-12 * products as f64 / race.our_seconds) as f32,
                speed: speed as f32,
                our_kernel: kernel,
                their_plan: &race.their_plan,
                their_deviation: race.their_deviation as f32,
            };
            say!(
                "{layer:22} {direction:7} {:8.1} {:7.1} {:10.1} {speed:5.2}  {:17} {:9.1e}  {kernel}",
                row.our_microseconds,
                row.our_teraflops,
                row.their_microseconds,
                row.their_plan,
                row.their_deviation,
            );
            if let Some(csv) = &mut self.csv {
                csv.serialize(row)?;
            }
        }
        Ok(())
    }

    pub fn fail(&mut self, names: &[&str], direction: &str, error: &anyhow::Error) {
        self.rows += names.len();
        self.failures += names.len();
        names.iter().for_each(|layer| say!("{layer:22} {direction:7} FAILED: {error:#}"));
    }

    /// A name's network is what comes before its first underscore.
    pub fn finish(self) -> Result<()> {
        if let Some(csv) = self.csv {
            let draft = csv.into_inner().map_err(csv::IntoInnerError::into_error);
            draft.and_then(Draft::commit).context("cannot write the times")?;
        }
        for (direction, speeds) in &self.speeds {
            let mut networks = BTreeMap::<&str, Vec<f64>>::new();
            for (name, speed) in speeds {
                let network = name.split_once('_').map_or(&name[..], |(network, _)| network);
                networks.entry(network).or_default().push(*speed);
            }
            let all = Vec::from_iter(speeds.iter().map(|(_, speed)| *speed));
            for (network, speeds) in
                networks.iter().chain((networks.len() > 1).then_some((&"all", &all)))
            {
                let lowest = speeds.iter().copied().fold(f64::INFINITY, f64::min);
                let (rows, mean) = (speeds.len(), geometric_mean(speeds));
                say!(
                    "{direction:7} {network:12} {rows:3} rows: geometric mean speed {mean:.3}, \
                     lowest {lowest:.2}"
                );
            }
        }
        ensure!(self.failures == 0, "{} of {} rows failed", self.failures, self.rows);
        say!("All {} right.", self.rows);
        Ok(())
    }
}

pub fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}
