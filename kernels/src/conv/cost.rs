//! Estimates a forward candidate's time. The constants are fitted as `crate::cost`'s are, to the
//! times that `cudnn-compare --sweep` measures.

use super::choice::Candidate;
use super::variant::Method;
use crate::cost::{self, Gpu, Work};

/// What a GEMM pays extra, in multiply-adds, for each value that it cannot store in a run of four.
const NARROW_STORE: f64 = 100.0;

impl Candidate {
    /// For one launch, leaving out what every candidate pays alike.
    pub(super) fn cycles(&self, gpu: Gpu) -> f64 {
        let (problem, variant, parts) = (&self.problem, &self.variant, self.parts());
        let images = problem.images_per_launch();
        let outputs = images * problem.output_image();
        let (overhead, is_gemm) = match variant.method {
            Method::Pointwise | Method::Gather | Method::Ragged => (cost::GEMM, true),
            Method::Winograd { .. } => (cost::WINOGRAD, false),
            Method::Strips { .. } | Method::Direct => (cost::DIRECT, false),
        };
        let mut cycles = gpu.multiplying(Work {
            workgroups: self.workgroups(images) * parts,
            threads: variant.threads,
            sums: variant.sums() / variant.threads,
            terms: self.part_length,
            efficiency: variant.efficiency,
            overhead,
        });
        if is_gemm && !self.stored_problem().allows_wide_stores() {
            cycles += gpu.at_peak((parts * outputs) as f64 * NARROW_STORE);
        }
        if variant.copies_weights() && !problem.is_reversed {
            cycles += gpu.passing_on(problem.weight_count());
        }
        cycles + gpu.splitting(outputs, parts)
    }
}

#[cfg(test)]
mod tests {
    use super::super::choice::ranked;
    use super::super::{Problem, Settings, weight_gradient};
    use super::*;
    use crate::ElementType::{Bf16, F16, F32};
    use crate::cost::SIMDS;
    use crate::packing::Packing;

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
            Settings { stride: [stride; 2], padding: [[size / 2; 2]; 2], dilation: [1; 2], groups };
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

    /// The multiply-adds of the definition, over those that are made.
    fn useful(candidate: &Candidate) -> f64 {
        let Candidate { problem, variant, .. } = candidate;
        let needed = problem.batch * problem.output_image() * problem.reduction();
        let sums = candidate.workgroups(problem.batch) * variant.sums();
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
        assert_choices(&problems, |chosen, _| useful(chosen) >= 2.0 / 3.0);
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
    fn a_large_layer_gets_a_large_tile_and_is_not_split() {
        let problems = [layer([32, 64, 112], 64, 3, 2, 1), layer([32, 256, 112], 256, 3, 2, 1)];
        assert_choices(&problems, |chosen, _| {
            chosen.variant.filters * chosen.variant.pixels >= 64 * 128 && chosen.parts() == 1
        });
    }

    #[test]
    fn three_by_three_filters_of_stride_1_get_winograd() {
        let problems = [[32, 64, 56], [32, 512, 7], [1, 128, 28]]
            .map(|input @ [_, channels, _]| layer(input, channels, 3, 1, 1));
        assert_choices(&problems, |chosen, gpu| {
            let gradient = weight_gradient::ranked(&chosen.problem, gpu)[0].to_string();
            matches!(chosen.variant.method, Method::Winograd { .. })
                && gradient.starts_with("winograd")
        });
    }

    #[test]
    fn winograd_gives_way_to_matrix_tiles_that_are_faster() {
        let problem = layer([32, 256, 28], 256, 3, 1, 1);
        for (gpu, packing, on_winograd) in [
            (Gpu::rdna(40), Packing::None, &[F32, F16, Bf16][..]),
            (Gpu::rdna(48), Packing::Wmma, &[F32]),
            (Gpu::rdna(32), Packing::Rdna4Wmma, &[F32]),
            (Gpu::gcn(120), Packing::Cdna1Mfma, &[]),
            (Gpu::gcn(110), Packing::Cdna2Mfma, &[]),
            (Gpu::gcn(304), Packing::Cdna3Mfma, &[]),
        ] {
            for element in [F32, F16, Bf16] {
                let gpu = gpu.with(packing, element);
                let forward = ranked(&problem, gpu)[0].to_string();
                let gradient = weight_gradient::ranked(&problem, gpu)[0].to_string();
                let family = if on_winograd.contains(&element) { "winograd" } else { "gather" };
                for chosen in [forward, gradient] {
                    assert!(chosen.starts_with(family), "{chosen} on {gpu:?}");
                }
            }
        }
    }
}
