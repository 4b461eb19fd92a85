//! A report as text.

use std::cmp::Reverse;
use std::fmt::{self, Display, Formatter};

use hip_sim_isa::{Bound, Card, Estimate, Limit};

use super::Report;

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}, simulated on {}", self.kernel, self.processor.name())?;
        writeln!(
            f,
            "  workgroups       {} of {} work-items",
            self.workgroups, self.resources.work_items
        )?;
        let (vgprs, sgprs) = (self.vgpr_count(), self.sgpr_count());
        let (lds, waves) = (self.lds_size(), self.waves_per_simd());
        writeln!(
            f,
            "  resources        {vgprs} VGPRs, {sgprs} SGPRs, {lds} bytes of LDS: {waves} waves per SIMD"
        )?;
        // A launch that did not run whole has no counts.
        if self.instructions() > 0 {
            self.write_instructions(f)?;
            self.write_memories(f)?;
            self.write_bound(f)?;
        }
        self.write_estimate(f)?;
        if f.alternate() { self.write_details(f) } else { Ok(()) }
    }
}

impl Report {
    fn write_instructions(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let multiply_adds = self.multiply_add_instructions();
        let share = Share(multiply_adds, multiply_adds + self.other_vector_instructions());
        writeln!(f, "  instructions     {}", self.instructions())?;
        writeln!(f, "    multiply-add   {multiply_adds}, {share} of the vector ALU's")?;
        for (class, count) in [
            ("other vector", self.other_vector_instructions()),
            ("scalar", self.scalar_instructions()),
            ("LDS", self.lds_instructions()),
            ("global memory", self.memory_instructions()),
            ("branch, wait", self.control_instructions()),
        ] {
            writeln!(f, "    {class:14} {count}")?;
        }
        if let (matrix @ 1.., all) = (self.matrix_cycles(), self.issue_cycles()) {
            writeln!(f, "  issue cycles     {all}, {} in matrix instructions", Share(matrix, all))?;
        }
        match (self.dual_issued_f32_multiply_adds(), self.f32_multiply_adds()) {
            (0, _) => Ok(()),
            (dual, all) => {
                writeln!(f, "  dual-issued      {} of {all} f32 multiply-adds", Share(dual, all))
            }
        }
    }

    fn write_memories(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (name, bytes) in [("global bytes", self.counts.global), ("LDS bytes", self.counts.lds)]
        {
            writeln!(f, "  {name:16} {} read, {} written", bytes.read, bytes.written)?;
        }
        let (cycles, lost) = (self.lds_cycles(), self.lds_conflict_cycles());
        writeln!(f, "  LDS cycles       {cycles}, {} lost to bank conflicts", Share(lost, cycles))
    }

    fn write_bound(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Bound { cycles, limit } = self.bound(self.workgroups);
        let limit = match limit {
            Limit::Vector => "the vector ALUs",
            Limit::Matrix => "the matrix cores",
            Limit::Scalar => "the scalar ALUs",
            Limit::LdsReads => "LDS reads",
            Limit::LdsWrites => "LDS writes",
            Limit::LongestWave => "the longest wave",
        };
        let (time, Card { product, clock_mhz, .. }) =
            (self.time_lower_bound(), self.processor.card());
        writeln!(f, "  lower bound      {cycles} cycles to issue, set by {limit}")?;
        writeln!(f, "                   at least {time:?} on a {product} at {clock_mhz} MHz")
    }

    fn write_estimate(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Estimate { time, arithmetic, lds, memory } = self.estimate;
        let [arithmetic, lds, memory] = [arithmetic, lds, memory].map(|share| 100.0 * share);
        write!(
            f,
            "  estimate         {time:.1?}, busy with arithmetic {arithmetic:.0}%, LDS {lds:.0}%, memory {memory:.0}%"
        )
    }

    fn write_details(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut opcodes = Vec::from_iter(&self.counts.opcodes);
        opcodes.sort_by_key(|&(_, count)| Reverse(count));
        write!(f, "\n  opcodes, with each half of a pair")?;
        for (mnemonic, count) in opcodes {
            write!(f, "\n    {count:12} {mnemonic}")?;
        }
        if !self.counts.conflicts.is_empty() {
            write!(f, "\n  cycles lost to bank conflicts")?;
        }
        for ((address, mnemonic), cycles) in &self.counts.conflicts {
            write!(f, "\n    {cycles:12} {mnemonic} at {address:#x}")?;
        }
        Ok(())
    }
}

/// A part of a whole, in percent.
struct Share(u64, u64);

impl Display for Share {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1}%", 100.0 * self.0 as f64 / self.1.max(1) as f64)
    }
}
