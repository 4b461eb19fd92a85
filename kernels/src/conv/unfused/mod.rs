//! Winograd's method with six points along an axis. Its transforms are launches of their own, in
//! `device/each_float/conv_unfused.hip`, and between them is a batch of matrix products in f32.

mod cut;
mod launcher;
mod matrices;

use std::fmt;
use std::ops::Range;

use cut::Form;
pub(super) use launcher::{Launcher, Transformed};
use matrices::{Lines, Matrices};

use super::problem::{Axis, Problem};
use crate::cost::Gpu;
use crate::gemm;
use crate::launch::INDEX_LIMIT;
use crate::schedule::{Products, Way};

/// With fewer terms in a sum, the transforms' roundings would show beside a plain sum's.
const LEAST_TERMS: usize = 32;
/// With fewer rows or columns, a product's tiles would be mostly empty.
const LEAST_LINES: usize = 16;
/// Matrices are filled up with zeros to a multiple of this, which gives the products wide loads.
const ALIGNMENT: usize = 8;
/// A round's blocks are a multiple of this, unless one round takes them all.
const ROUND_UNIT: usize = 128;
/// The largest grid y that every runtime takes.
const MOST_GROUPS: usize = u16::MAX as usize;
/// A split product is offered only among so many of the most promising ways.
const MOST_SPLIT_WAYS: usize = 6;

/// Which of a layer's tensors is made from the other two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Making {
    Output,
    WeightGradient,
}

/// The sizes of one way to run a problem.
#[derive(Clone, Copy, Debug)]
struct Sizes {
    problem: Problem,
    making: Making,
    forms: [Form; 2],
    /// How many blocks pass through the workspace at a time.
    round: usize,
}

/// One correct way to run a problem.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unfused {
    sizes: Sizes,
    way: Way,
}

/// Every way that fits the problem's workspace.
pub(super) fn ways(problem: &Problem, making: Making, gpu: Gpu) -> Vec<Unfused> {
    // Five results from six points have the most error, and along both axes it would show beside a plain sum's.
    let is_thin = problem.axes.iter().any(|axis| axis.filter < 3);
    let most_taps = if making == Making::Output || is_thin { 5 } else { 4 };
    let transformed =
        |axis: &Axis| Form::for_axis(axis, most_taps).filter(|_| is_mostly_inside(axis));
    let sizes = match problem.axes.each_ref().map(transformed) {
        [None, None] => None,
        forms => Sizes::new(problem, making, forms.map(|form| form.unwrap_or(Form::UNCHANGED))),
    };
    let with_ways = |sizes: Sizes| {
        let room = problem.workspace_limit - sizes.workspace_bytes();
        let tiles = gemm::tiles::wide([false, making == Making::WeightGradient]);
        let ways = sizes.products().ways(tiles, gpu.for_f32(), room);
        let is_offered = |(place, way): &(usize, Way)| way.parts() == 1 || *place < MOST_SPLIT_WAYS;
        ways.into_iter().enumerate().filter(is_offered).map(move |(_, way)| Unfused { sizes, way })
    };
    sizes.into_iter().flat_map(with_ways).collect()
}

/// Whether every window has over half of its taps within the input. An output has the roundings of its
/// whole block, which would be large beside only a corner's terms.
fn is_mostly_inside(axis: &Axis) -> bool {
    let inside = |output: usize| {
        let place = |tap: usize| (output + tap * axis.dilation).checked_add_signed(-axis.padding);
        (0..axis.filter).filter(|&tap| place(tap).is_some_and(|at| at < axis.input)).count()
    };
    [0, axis.output - 1].into_iter().all(|output| 2 * inside(output) > axis.filter)
}

impl Sizes {
    /// With the fewest rounds that fit the workspace. `None` if the kernels do not suit the problem.
    fn new(problem: &Problem, making: Making, forms: [Form; 2]) -> Option<Self> {
        let suits = |axis: &Axis| axis.stride == 1 && axis.dilation <= axis.output;
        let whole = Self { problem: *problem, making, forms, round: 0 };
        if !problem.axes.iter().all(suits) || problem.groups > MOST_GROUPS {
            return None;
        }
        let blocks = whole.blocks(problem.images_per_launch());
        let [terms, columns] = match making {
            Making::Output => [whole.strands(), blocks],
            Making::WeightGradient => [blocks, whole.strands()],
        };
        if terms < LEAST_TERMS
            || columns.min(problem.group_filters) < LEAST_LINES
            || blocks > INDEX_LIMIT / 2
        {
            return None;
        }
        let in_rounds = |rounds: usize| {
            let unit = if rounds == 1 { ALIGNMENT } else { ROUND_UNIT };
            Self { round: blocks.div_ceil(rounds).next_multiple_of(unit), ..whole }
        };
        let most_rounds = blocks.div_ceil(ROUND_UNIT);
        // Most layers take a few rounds, and a huge one need not have the very fewest.
        let counts =
            std::iter::successors(Some(1), |&rounds: &usize| Some(rounds + 1 + rounds / 8));
        let mut tried = counts.take_while(|&rounds| rounds <= most_rounds).map(in_rounds);
        tried.find(|sizes| sizes.workspace_bytes() <= problem.workspace_limit)
    }

    /// Each piece of each of a group's channels.
    fn strands(&self) -> usize {
        let pieces = [0, 1].map(|axis| self.forms[axis].pieces(&self.problem.axes[axis]));
        self.problem.group_channels * pieces[0] * pieces[1]
    }

    fn blocks(&self, images: usize) -> usize {
        let blocks = [0, 1].map(|axis| self.forms[axis].blocks(&self.problem.axes[axis]));
        images * blocks[0] * blocks[1]
    }

    /// The blocks of each round of one launch's images.
    fn rounds_of(&self, images: usize) -> impl ExactSizeIterator<Item = Range<usize>> + use<> {
        let (blocks, round) = (self.blocks(images), self.round);
        (0..blocks).step_by(round).map(move |first| first..blocks.min(first + round))
    }

    /// Of the whole batch.
    fn rounds(&self) -> usize {
        self.problem.launches().map(|images| self.rounds_of(images.len()).len()).sum()
    }

    /// The transformed weights or slopes, the transformed input, and their products.
    fn matrices(&self) -> [Matrices; 3] {
        let Problem { groups, group_filters: filters, .. } = self.problem;
        let is_forward = self.making == Making::Output;
        let points = self.forms[0].points() * self.forms[1].points() + usize::from(is_forward);
        let (strands, blocks) = (self.strands().next_multiple_of(ALIGNMENT), self.round);
        let [terms, columns] = if is_forward { [strands, blocks] } else { [blocks, strands] };
        [[filters, terms], [strands, blocks], [filters, columns]].map(|[rows, columns]| Matrices {
            points,
            groups,
            rows,
            columns,
        })
    }

    /// Those of the input's lines that meet in a sum.
    fn input_lines(&self) -> Lines {
        if self.making == Making::Output { Lines::Columns } else { Lines::Rows }
    }

    fn products(&self) -> Products {
        let [left, _, sums] = self.matrices();
        Products {
            count: sums.shape()[0],
            rows: sums.rows,
            columns: sums.columns,
            reduction: left.columns,
        }
    }

    /// Without the parts of a split product. Each round of a gradient leaves a copy of the weights, and
    /// their sum may take as many more.
    fn workspace_bytes(&self) -> usize {
        let all @ [left, input, _] = self.matrices();
        let peaks = [left.peak_count(Lines::Rows), input.peak_count(self.input_lines())];
        let copies = match (self.making, self.rounds()) {
            (Making::Output, _) => 0,
            (Making::WeightGradient, rounds) => rounds + rounds / 32,
        };
        let lengths = all.map(Matrices::len).into_iter().chain(peaks);
        let copies = copies.saturating_mul(self.problem.weight_count());
        lengths.fold(copies, usize::saturating_add).saturating_mul(size_of::<f32>())
    }
}

impl Unfused {
    pub(super) fn problem(&self) -> &Problem {
        &self.sizes.problem
    }

    /// Into how many parts the products' reduction is split.
    pub(super) fn parts(&self) -> usize {
        self.way.parts()
    }

    /// How many rounds so many images take.
    pub(super) fn rounds_of(&self, images: usize) -> usize {
        self.sizes.rounds_of(images).len()
    }

    /// For one launch's images, leaving out what every candidate pays alike.
    pub(super) fn cycles(&self, gpu: Gpu) -> f64 {
        let Sizes { problem, making, .. } = self.sizes;
        let rounds = self.rounds_of(problem.images_per_launch());
        let [left, input, sums] = self.sizes.matrices().map(|each| gpu.transforming(each.len()));
        let round = self.way.cycles(gpu.for_f32()) + input + sums;
        match making {
            Making::Output => left + rounds as f64 * round,
            Making::WeightGradient => {
                rounds as f64 * (left + round) + gpu.splitting(problem.weight_count(), rounds)
            }
        }
    }
}

impl fmt::Display for Unfused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [down, across] = self.sizes.forms.map(Form::points);
        write!(f, "winograd_unfused_{down}x{across} by {}", self.way)
    }
}
