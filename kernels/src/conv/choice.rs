//! Which kernel runs a problem, and into how many parts its reduction is split.

use std::fmt;

use hip_rs::Device;

use super::cost::Gpu;
use super::problem::{INDEX_LIMIT, Problem};
use super::variant::{Method, VARIANTS, Variant};

const PART_COUNTS: [usize; 12] = [1, 2, 3, 4, 5, 6, 8, 12, 16, 24, 32, 64];
/// In bytes.
const SMALL_WORKSPACE: usize = 32 << 20;

/// One correct way to run a problem.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub(super) problem: Problem,
    pub(super) variant: Variant,
    /// How much of the reduction one workgroup does: a multiple of the variant's depth.
    pub(super) part_length: usize,
}

/// Every way to run `problem` on `device`, the most promising first. Empty if none fits in a grid.
pub fn candidates(problem: &Problem, device: &Device) -> Vec<Candidate> {
    ranked(problem, Gpu::of(device))
}

pub(super) fn ranked(problem: &Problem, gpu: Gpu) -> Vec<Candidate> {
    let mut found = Vec::new();
    for &variant in VARIANTS.iter().filter(|variant| variant.accepts(problem)) {
        let steps = problem.reduction().div_ceil(variant.depth);
        let counts = if variant.method == Method::Direct { &[1][..] } else { &PART_COUNTS };
        let mut lengths: Vec<usize> =
            counts.iter().map(|&parts| steps.div_ceil(parts) * variant.depth).collect();
        lengths.dedup();
        found.extend(
            lengths
                .into_iter()
                .map(|part_length| Candidate { problem: *problem, variant, part_length })
                .filter(Candidate::is_within_limits),
        );
    }
    found.sort_by(|a, b| gpu.cycles(a).total_cmp(&gpu.cycles(b)));
    found
}

impl Candidate {
    /// Into how many parts the reduction is split.
    pub fn parts(&self) -> usize {
        self.padded_reduction().div_ceil(self.part_length)
    }

    pub(super) fn padded_reduction(&self) -> usize {
        self.problem.reduction().next_multiple_of(self.variant.depth)
    }

    /// Of one group: along the filters, and along the pixels.
    pub(super) fn tiles(&self, images: usize) -> [usize; 2] {
        [
            self.problem.group_filters.div_ceil(self.variant.filters),
            (images * self.problem.output_plane()).div_ceil(self.variant.pixels),
        ]
    }

    /// The grid's x.
    pub(super) fn workgroups(&self, images: usize) -> usize {
        self.problem.groups * self.tiles(images).iter().product::<usize>()
    }

    /// How many f32 partial sums one launch leaves.
    pub(super) fn workspace_length(&self) -> usize {
        match self.parts() {
            1 => 0,
            parts => parts * self.problem.images_per_launch() * self.problem.output_image(),
        }
    }

    fn is_within_limits(&self) -> bool {
        let problem = &self.problem;
        let images = problem.images_per_launch();
        let threads = self.workgroups(images) * self.variant.threads;
        let elements =
            images * (problem.input_image() + problem.output_image()) + problem.weight_count();
        // Unless it is small, the workspace takes no more memory than the tensors themselves.
        let workspace_limit = (elements * problem.element_size).clamp(SMALL_WORKSPACE, INDEX_LIMIT);
        threads <= u32::MAX as usize
            && self.workspace_length() * size_of::<f32>() <= workspace_limit
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.parts() {
            1 => write!(f, "{}", self.variant),
            parts => write!(f, "{} in {parts} parts", self.variant),
        }
    }
}
