//! Estimates a forward candidate's time. The constants are fitted as `crate::cost`'s are, to the
//! times that `cudnn-compare --sweep` measures.

use super::choice::Candidate;
use super::variant::Method;
use crate::cost::{self, Gpu, Work};

/// Cycles for each part that the threads of `add_partials` wait for.
const PART_LATENCY: f64 = 30.0;
/// What a GEMM pays extra, in multiply-adds, for each value that it cannot store in a run of four.
const NARROW_STORE: f64 = 140.0;

impl Candidate {
    /// For one launch, leaving out what every candidate pays alike.
    pub(super) fn cycles(&self, gpu: Gpu) -> f64 {
        let (problem, variant, parts) = (&self.problem, &self.variant, self.parts());
        let (images, is_direct) = (problem.images_per_launch(), variant.method == Method::Direct);
        let outputs = images * problem.output_image();
        let mut cycles = gpu.multiplying(Work {
            workgroups: self.workgroups(images) * parts,
            threads: variant.threads,
            sums: variant.filters * variant.pixels / variant.threads,
            terms: self.part_length,
            efficiency: variant.efficiency,
            overhead: if is_direct { cost::DIRECT } else { cost::GEMM },
        });
        if !is_direct && !self.stored_problem().allows_wide_stores() {
            cycles += gpu.at_peak((parts * outputs) as f64 * NARROW_STORE);
        }
        if parts > 1 {
            cycles += gpu.splitting(outputs, parts) + parts as f64 * PART_LATENCY;
        }
        cycles
    }
}

#[cfg(test)]
mod tests {
    use super::super::choice::ranked;
    use super::super::{Problem, Settings};
    use super::*;
    use crate::cost::SIMDS;

    /// RX 560, RX 580, Radeon VII, RX 6600, RX 6900 XT, RX 7900 XTX, and the H200.
    const GPUS: [Gpu; 7] = [
        Gpu::gcn(16),
        Gpu::gcn(36),
        Gpu::gcn(60),
        Gpu::rdna(14),
        Gpu::rdna(40),
        Gpu::rdna(48),
        Gpu::rdna(132),
    ];

    /// A square layer with "same" padding.
    fn layer(
        input: [usize; 3],
        filters: usize,
        size: usize,
        stride: usize,
        groups: usize,
    ) -> Problem {
        let [batch, channels, side] = input;
        let settings =
            Settings { stride: [stride; 2], padding: [size / 2; 2], dilation: [1; 2], groups };
        let weights = [filters, channels / groups, size, size];
        Problem::new::<f32>([batch, channels, side, side], weights, &settings).unwrap()
    }

    fn assert_choices(problems: &[Problem], holds: impl Fn(&Candidate, Gpu) -> bool) {
        for problem in problems {
            for gpu in GPUS {
                let chosen = ranked(problem, gpu)[0];
                assert!(holds(&chosen, gpu), "{chosen} on {gpu:?} for {problem:?}");
            }
        }
    }

    /// The share of the multiply-adds that the result needs.
    fn useful(candidate: &Candidate) -> f64 {
        let Candidate { problem, variant, .. } = candidate;
        let needed = problem.batch * problem.output_image() * problem.reduction();
        let sums = candidate.workgroups(problem.batch) * variant.filters * variant.pixels;
        needed as f64 / (sums * candidate.padded_reduction()) as f64
    }

    #[test]
    fn few_channels_or_filters_waste_at_most_a_third() {
        let problems = [
            layer([32, 3, 224], 64, 7, 2, 1),
            layer([1, 3, 224], 64, 7, 2, 1),
            layer([32, 3, 224], 32, 3, 2, 1),
            layer([32, 3, 224], 16, 3, 1, 1),
            layer([2, 4, 64], 320, 3, 1, 1),
            layer([1, 3, 512], 4, 3, 1, 1),
            layer([4, 64, 256], 3, 3, 1, 1),
            layer([8, 64, 128], 1, 1, 1, 1),
            layer([32, 128, 56], 128, 3, 1, 32),
            layer([32, 512, 14], 512, 3, 1, 32),
        ];
        assert_choices(&problems, |chosen, _| useful(chosen) > 2.0 / 3.0);
    }

    #[test]
    fn one_by_one_filters_get_wide_loads_and_a_tile_that_fits() {
        let problems = [[32, 16], [16, 96], [144, 24], [64, 64], [64, 256], [256, 64]]
            .map(|[channels, filters]| layer([32, channels, 56], filters, 1, 1, 1));
        assert_choices(&problems, |chosen, _| {
            chosen.variant.method == Method::Pointwise && useful(chosen) >= 0.75
        });
    }

    #[test]
    fn depthwise_layers_compute_one_filter_at_a_time() {
        let problems = [
            layer([32, 32, 112], 32, 3, 1, 32),
            layer([1, 96, 112], 96, 3, 2, 96),
            layer([32, 96, 56], 96, 7, 1, 96),
            layer([32, 960, 7], 960, 3, 1, 960),
            layer([1, 960, 7], 960, 3, 1, 960),
        ];
        assert_choices(&problems, |chosen, _| chosen.variant.filters == 1 && useful(chosen) > 0.75);
    }

    #[test]
    fn a_layer_with_few_outputs_is_split_to_fill_the_gpu() {
        let problems = [layer([1, 512, 7], 512, 3, 1, 1), layer([1, 256, 14], 256, 3, 1, 1)];
        assert_choices(&problems, |chosen, gpu| {
            let threads = chosen.workgroups(1) * chosen.parts() * chosen.variant.threads;
            threads >= gpu.multiprocessors * SIMDS * gpu.wave_size * 3 / 4
        });
    }

    #[test]
    fn a_large_layer_gets_a_large_tile_and_no_workspace() {
        let problems = [layer([32, 64, 56], 64, 3, 1, 1), layer([32, 256, 56], 256, 3, 1, 1)];
        assert_choices(&problems, |chosen, _| {
            chosen.variant.filters * chosen.variant.pixels >= 64 * 128 && chosen.parts() == 1
        });
    }
}
