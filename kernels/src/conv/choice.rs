//! Which kernel runs a problem, and into how many parts its reduction is split.

use std::fmt;

use hip_rs::Device;

use super::problem::Problem;
use super::unfused::{self, Making, Unfused};
use super::variant::{Method, VARIANTS, Variant};
use crate::cost::Gpu;

const MOST_PARTS: usize = 128;

/// One correct way to run a problem.
#[derive(Clone, Copy, Debug)]
pub struct Candidate(pub(super) Way);

#[derive(Clone, Copy, Debug)]
pub(super) enum Way {
    Tiled(Tiled),
    Unfused(Unfused),
}

/// One kernel, which makes all of a tile's sums or a part of each.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tiled {
    pub problem: Problem,
    pub variant: Variant,
    /// How much of the reduction one workgroup does: a multiple of the variant's depth.
    pub part_length: usize,
}

/// Every way to run `problem` on `device`, the most promising first. Empty if none fits in a grid.
pub fn candidates(problem: &Problem, device: &Device) -> Vec<Candidate> {
    ranked(problem, Gpu::for_elements(device, problem.element))
}

pub(super) fn ranked(problem: &Problem, gpu: Gpu) -> Vec<Candidate> {
    let unfused = unfused::ways(problem, Making::Output, gpu).into_iter().map(Way::Unfused);
    let mut found =
        Vec::from_iter(tiled(problem, gpu).map(Way::Tiled).chain(unfused).map(Candidate));
    found.sort_by_cached_key(|candidate| candidate.cycles(gpu) as u64);
    found
}

pub(super) fn tiled(problem: &Problem, gpu: Gpu) -> impl Iterator<Item = Tiled> {
    let splits = move |&variant: &Variant| {
        let whole = Tiled::whole(problem, variant);
        let most_parts = if variant.is_direct() { 1 } else { MOST_PARTS };
        let workgroups = whole.workgroups(problem.images_per_launch());
        let lengths = gpu.part_steps(whole.part_length / variant.depth, workgroups, most_parts);
        lengths.into_iter().map(move |steps| Tiled { part_length: steps * variant.depth, ..whole })
    };
    // Each tile that gathers has a pointwise form, which is never slower.
    let is_pointwise =
        VARIANTS.iter().any(|it| it.method == Method::Pointwise && it.accepts(problem));
    VARIANTS
        .iter()
        .filter(move |variant| variant.accepts(problem) && gpu.is_among(variant.builds()))
        .filter(move |variant| !(is_pointwise && variant.gathers()))
        .flat_map(splits)
        .filter(Tiled::is_within_limits)
}

impl Candidate {
    /// Into how many parts the reduction is split.
    pub fn parts(&self) -> usize {
        match &self.0 {
            Way::Tiled(way) => way.parts(),
            Way::Unfused(way) => way.parts(),
        }
    }

    pub(super) fn problem(&self) -> &Problem {
        match &self.0 {
            Way::Tiled(way) => &way.problem,
            Way::Unfused(way) => way.problem(),
        }
    }

    /// For one launch, leaving out what every candidate pays alike.
    pub(super) fn cycles(&self, gpu: Gpu) -> f64 {
        match &self.0 {
            Way::Tiled(way) => way.cycles(gpu),
            Way::Unfused(way) => way.cycles(gpu),
        }
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Way::Tiled(way) => way.fmt(f),
            Way::Unfused(way) => way.fmt(f),
        }
    }
}

impl Tiled {
    pub(super) fn whole(problem: &Problem, variant: Variant) -> Self {
        let part_length = variant.reduction(problem).next_multiple_of(variant.depth);
        Self { problem: *problem, variant, part_length }
    }

    pub(super) fn parts(&self) -> usize {
        self.padded_reduction().div_ceil(self.part_length)
    }

    /// The problem as the first kernel sees it.
    pub(super) fn stored_problem(&self) -> Problem {
        if self.parts() > 1 { self.problem.dense() } else { self.problem }
    }

    pub(super) fn padded_reduction(&self) -> usize {
        Self::whole(&self.problem, self.variant).part_length
    }

    /// Of one group: along the filters, and along the pixels.
    pub(super) fn tiles(&self, images: usize) -> [usize; 2] {
        [
            self.problem.group_filters.div_ceil(self.variant.filters),
            (images * self.variant.view(&self.problem).output_plane())
                .div_ceil(self.variant.pixels),
        ]
    }

    /// The grid's x.
    pub(super) fn workgroups(&self, images: usize) -> usize {
        self.problem.groups * self.tiles(images).iter().product::<usize>()
    }

    /// How many f32 partial sums one launch leaves.
    fn workspace_length(&self) -> usize {
        match self.parts() {
            1 => 0,
            parts => parts * self.problem.images_per_launch() * self.problem.output_image(),
        }
    }

    /// The temporary memory of one launch.
    fn workspace_bytes(&self) -> usize {
        let copies = self.problem.is_reversed || self.variant.copies_weights();
        let copied = if copies { self.problem.weight_count() } else { 0 };
        self.workspace_length() * size_of::<f32>() + copied * self.problem.element.size()
    }

    fn is_within_limits(&self) -> bool {
        let problem = &self.problem;
        let images = problem.images_per_launch();
        let threads = self.workgroups(images) * self.variant.threads;
        // A gradient cannot do without its copy of the weights.
        let is_least = self.parts() == 1 && problem.is_reversed;
        threads <= u32::MAX as usize
            && (is_least || self.workspace_bytes() <= problem.workspace_limit)
    }
}

impl fmt::Display for Tiled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.parts() {
            1 => write!(f, "{}", self.variant),
            parts => write!(f, "{} in {parts} parts", self.variant),
        }
    }
}
