//! Sums launches by kernel, and prints them.

use std::collections::BTreeMap;
use std::time::Duration;

use hip_sim::Report;

use crate::layers::Layer;
use crate::measure::Scaled;

/// Launches, each with how many of the network's layers make it.
#[derive(Default)]
pub struct Table(Vec<(Layer, usize, Scaled)>);

/// Some of a table's launches.
pub struct Row<'a>(Vec<&'a (Layer, usize, Scaled)>);

impl Table {
    pub fn add(&mut self, layer: Layer, times: usize, launches: Vec<Scaled>) {
        self.0.extend(launches.into_iter().map(|launch| (layer, times, launch)));
    }

    pub fn all(&self) -> Row<'_> {
        Row(self.0.iter().collect())
    }

    pub fn by_kernel(&self) -> BTreeMap<&str, Row<'_>> {
        let mut rows = BTreeMap::new();
        for entry @ (_, _, launch) in &self.0 {
            rows.entry(launch.report.kernel()).or_insert(Row(Vec::new())).0.push(entry);
        }
        rows
    }

    pub fn print(&self, title: &str, by_layer: bool, in_full: bool) {
        println!(
            "\n{title:44} layers VGPRs    LDS waves mul-add  worst   dual conflicts  GB moved  lower bound, ms  estimate, ms"
        );
        for (kernel, row) in self.by_kernel() {
            row.print(kernel);
            for &entry @ (layer, _, launch) in row.0.iter().filter(|_| by_layer || in_full) {
                Row(vec![entry]).print(&format!("  {layer}"));
                if in_full {
                    println!("{:#}\n{}", launch.report, launch.large);
                }
            }
        }
    }
}

impl Row<'_> {
    /// Of the vector ALU's instructions.
    pub fn multiply_adds(&self) -> f64 {
        let vector = |report: &Report| {
            report.multiply_add_instructions() + report.other_vector_instructions()
        };
        self.percent(Report::multiply_add_instructions, vector)
    }

    pub fn dual_issued(&self) -> f64 {
        self.percent(Report::dual_issued_f32_multiply_adds, Report::f32_multiply_adds)
    }

    pub fn conflicts(&self) -> f64 {
        self.percent(Report::lds_conflict_cycles, Report::lds_cycles)
    }

    pub fn lower_bound_ms(&self) -> f64 {
        self.milliseconds(Scaled::lower_bound)
    }

    pub fn estimate_ms(&self) -> f64 {
        self.milliseconds(|launch| launch.large.estimated_time())
    }

    fn milliseconds(&self, of: fn(&Scaled) -> Duration) -> f64 {
        let each = self.0.iter().map(|(_, times, launch)| of(launch) * *times as u32);
        1e3 * each.sum::<Duration>().as_secs_f64()
    }

    fn sum(&self, of: fn(&Report) -> u64) -> f64 {
        self.0.iter().map(|(_, times, launch)| *times as f64 * launch.count(of)).sum()
    }

    fn percent(&self, part: fn(&Report) -> u64, whole: fn(&Report) -> u64) -> f64 {
        100.0 * self.sum(part) / self.sum(whole).max(1.0)
    }

    fn print(&self, name: &str) {
        let report = &self.0[0].2.report;
        let layers: usize = self.0.iter().map(|(_, times, _)| times).sum();
        let shares = self.0.iter().map(|&entry| Row(vec![entry]).multiply_adds());
        println!(
            "{name:44} {layers:6} {:5} {:6} {:5} {:6.1}% {:5.1}% {:5.1}% {:8.1}% {:9.2} {:16.2} {:13.2}",
            report.vgpr_count(),
            report.lds_size(),
            report.waves_per_simd(),
            self.multiply_adds(),
            shares.fold(f64::INFINITY, f64::min),
            self.dual_issued(),
            self.conflicts(),
            1e-9 * self.sum(|report| report.global_bytes_read() + report.global_bytes_written()),
            self.lower_bound_ms(),
            self.estimate_ms(),
        );
    }
}
