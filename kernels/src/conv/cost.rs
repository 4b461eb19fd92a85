//! Estimates a forward candidate's time. The constants are fitted as `crate::cost`'s are, to the
//! times that `cudnn-compare --sweep` measures.

use super::choice::Tiled;
use super::variant::Method;
use crate::cost::{self, Fitted, Gpu, Work};

/// What a GEMM pays extra, in multiply-adds, for each value that it cannot store in a run of four.
const NARROW_STORE: Fitted = [17.1, 9.67, 67.5, 61.1];
/// The same for each value that it gathers, and each value that the stride passes over on the way to it.
const SKIPPED_INPUT: Fitted = [4.52, 2.91, 1.82, 3.15];
/// With this stride, hardly two lanes share a line of the cache.
const WIDEST_STRIDE: usize = 16;

impl Tiled {
    /// For one launch, leaving out what every candidate pays alike.
    pub(super) fn cycles(&self, gpu: Gpu) -> f64 {
        let (problem, variant) = (&self.problem, &self.variant);
        let copies = variant.copies_weights() || problem.is_reversed;
        let copying = if copies { gpu.passing_on(problem.weight_count()) } else { 0.0 };
        self.multiplying(gpu) + copying + gpu.splitting(self.outputs(), self.parts())
    }

    /// The first kernel's share of that.
    pub(super) fn multiplying(&self, gpu: Gpu) -> f64 {
        gpu.multiplying(self.work()) + self.scattering(gpu)
    }

    /// For ways with one tile and whole reductions, whose workgroups share a launch.
    pub(super) fn cycles_together(ways: &[Self], gpu: Gpu) -> f64 {
        let each = Vec::from_iter(ways.iter().map(Self::work));
        let workgroups = each.iter().map(|work| work.workgroups).sum();
        let terms =
            each.iter().map(|work| work.workgroups * work.terms).sum::<usize>() / workgroups;
        let longest = each.iter().map(|work| work.terms).max().unwrap_or(0);
        let mean = gpu.multiplying(Work { workgroups, terms, ..each[0] });
        // The last of the long workgroups runs on while others have nothing left to do.
        let tail = gpu.multiplying(Work { workgroups: 1, terms: longest - terms, ..each[0] });
        mean + tail + ways.iter().map(|way| way.scattering(gpu)).sum::<f64>()
    }

    fn outputs(&self) -> usize {
        self.problem.images_per_launch() * self.problem.output_image()
    }

    fn work(&self) -> Work {
        let variant = &self.variant;
        Work {
            workgroups: self.workgroups(self.problem.images_per_launch()) * self.parts(),
            threads: variant.threads,
            sums: variant.sums() / variant.threads,
            terms: self.part_length,
            efficiency: variant.efficiency,
            overhead: match variant.method {
                Method::Pointwise => cost::GEMM,
                Method::Gather | Method::Ragged => cost::GATHER,
                Method::Winograd { .. } => cost::WINOGRAD,
                Method::Strips { .. } | Method::Direct => cost::DIRECT,
            },
        }
    }

    /// What a GEMM pays for accesses that are not side by side.
    fn scattering(&self, gpu: Gpu) -> f64 {
        let (problem, variant) = (&self.problem, &self.variant);
        let gathers = variant.gathers();
        let is_narrow = (gathers || variant.method == Method::Pointwise)
            && !self.stored_problem().allows_wide_stores();
        let stored = if is_narrow { (self.parts() * self.outputs()) as f64 } else { 0.0 };
        let columns =
            if gathers { self.workgroups(problem.images_per_launch()) * variant.pixels } else { 0 };
        let skipped = columns as f64
            * (problem.reduction() * (problem.axes[1].stride.min(WIDEST_STRIDE) - 1)) as f64;
        gpu.at_peak(stored * gpu.own(NARROW_STORE) + skipped * gpu.own(SKIPPED_INPUT))
    }
}

#[cfg(test)]
mod tests {
    use super::super::choice::{ranked, tiled};
    use super::super::{Problem, Settings, data_gradient, weight_gradient};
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
        Gpu::rdna3(48),
        Gpu::twin(132),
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

    fn assert_choices(problems: &[Problem], holds: impl Fn(&Tiled, Gpu) -> bool) {
        for problem in problems {
            for gpu in GPUS {
                let chosen = tiled(problem, gpu).min_by_key(|way| way.cycles(gpu) as u64).unwrap();
                assert!(holds(&chosen, gpu), "{chosen} on {gpu:?} for {problem:?}");
            }
        }
    }

    /// The multiply-adds of the definition, over those that are made.
    fn useful(candidate: &Tiled) -> f64 {
        let Tiled { problem, variant, .. } = candidate;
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
    fn deep_layers_get_the_larger_winograd_in_every_direction() {
        let problems = [layer([32, 256, 56], 256, 3, 1, 1), layer([32, 256, 28], 256, 5, 1, 1)];
        for (problem, gpu) in problems.iter().flat_map(|problem| GPUS.map(|gpu| (problem, gpu))) {
            for chosen in [
                ranked(problem, gpu)[0].to_string(),
                data_gradient::ranked_ways(problem, gpu)[0].to_string(),
                weight_gradient::ranked(problem, gpu)[0].to_string(),
            ] {
                assert!(chosen.starts_with("winograd_unfused_6x6"), "{chosen} on {gpu:?}");
            }
        }
    }

    #[test]
    fn a_strided_layers_input_gradient_takes_one_product() {
        let patches =
            Settings { stride: [16; 2], padding: [[0; 2]; 2], dilation: [1; 2], groups: 1 };
        let patches = Problem::new::<f32>([8, 3, 224, 224], [768, 3, 16, 16], &patches).unwrap();
        for (problem, gpu) in [patches, layer([8, 128, 56], 128, 3, 2, 1)]
            .iter()
            .flat_map(|problem| GPUS.map(|gpu| (problem, gpu)))
        {
            let chosen = data_gradient::ranked_ways(problem, gpu)[0].to_string();
            assert!(
                chosen.starts_with("phases") || chosen.starts_with("contributions"),
                "{chosen} on {gpu:?}"
            );
        }
    }

    fn first_fused(choices: Vec<impl ToString>) -> String {
        choices.iter().map(ToString::to_string).find(|name| !name.contains("unfused")).unwrap()
    }

    #[test]
    fn fused_winograd_gives_way_to_matrix_tiles_that_are_faster() {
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
                let forward = first_fused(ranked(&problem, gpu));
                let gradient = first_fused(weight_gradient::ranked(&problem, gpu));
                let family = if on_winograd.contains(&element) { "winograd" } else { "gather" };
                for chosen in [forward, gradient] {
                    assert!(chosen.starts_with(family), "{chosen} on {gpu:?}");
                }
            }
        }
    }
}
