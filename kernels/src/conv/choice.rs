//! Which kernel runs a problem, and into how many parts its reduction is split.

use std::fmt;

use hip_rs::Device;

use super::problem::Problem;
use super::variant::{Method, VARIANTS, Variant};
use crate::cost::Gpu;

const PART_COUNTS: [usize; 12] = [1, 2, 3, 4, 5, 6, 8, 12, 16, 24, 32, 64];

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
    ranked(problem, Gpu::for_elements(device, problem.element_size))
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
    found.sort_by(|a, b| a.cycles(gpu).total_cmp(&b.cycles(gpu)));
    found
}

impl Candidate {
    /// Into how many parts the reduction is split.
    pub fn parts(&self) -> usize {
        self.padded_reduction().div_ceil(self.part_length)
    }

    /// The problem as the first kernel sees it.
    pub(super) fn stored_problem(&self) -> Problem {
        if self.parts() > 1 { self.problem.dense() } else { self.problem }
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
        threads <= u32::MAX as usize
            && self.workspace_length() * size_of::<f32>() <= problem.workspace_limit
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
