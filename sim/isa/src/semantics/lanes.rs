//! Turns a function of one lane's values into an operation on whole registers.

use std::marker::PhantomData;

use super::value::{Outcome, Type, Value};

/// A vector register. A wave of 32 uses the first half.
#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct Row(pub [u32; 64]);

impl Row {
    pub const ZERO: Self = Self([0; 64]);
}

pub(crate) const MOST_SOURCES: usize = 4;

/// For each source, the rows that hold its low and its high word.
pub(crate) type SourceRows = [[u16; 2]; MOST_SOURCES];

/// An operation's results. The rows are boxed so that they can be swapped into a register file.
pub(crate) struct Results {
    pub words: [Box<Row>; 2],
    /// A bit a lane: the carry, or a comparison's answer.
    pub flags: u64,
}

impl Default for Results {
    fn default() -> Self {
        Self { words: [Box::new(Row::ZERO), Box::new(Row::ZERO)], flags: 0 }
    }
}

type Apply = dyn Fn(&[Box<Row>], &SourceRows, usize, &mut Results) + Send + Sync;

/// A use of an operation whose sources and one-word result are unmodified vector registers.
#[derive(Clone, Copy)]
pub(crate) struct PlainUse {
    pub sources: SourceRows,
    pub destination: u16,
}

pub(crate) type ApplySeries =
    dyn Fn(&mut [Box<Row>], &[PlainUse], usize, &mut Results) + Send + Sync;

/// What a vector instruction computes in each lane.
pub(crate) struct Operation {
    pub sources: &'static [Type],
    pub result: Option<Type>,
    pub sets_flags: bool,
    /// Whether the wave's denormal mode applies to its floats.
    pub obeys_denormal_mode: bool,
    /// Takes the register file, the sources' places in it and the number of lanes.
    pub apply: Box<Apply>,
    /// Carries out many uses in turn, in every lane.
    pub apply_series: Option<Box<ApplySeries>>,
}

impl Operation {
    pub fn ignoring_denormal_mode(self) -> Self {
        Self { obeys_denormal_mode: false, ..self }
    }
}

/// A closure from up to four [`Value`]s to an [`Outcome`].
pub(super) trait LaneFunction<Inputs>: Copy + Send + Sync + 'static {
    const SOURCES: &'static [Type];
    type Output: Outcome;
    fn call(self, bits: impl Fn(usize) -> u64) -> Self::Output;
}

macro_rules! lane_function {
    ($($input:ident $index:literal),+) => {
        impl<F, R: Outcome, $($input: Value),+> LaneFunction<($($input,)+)> for F
        where
            F: Fn($($input),+) -> R + Copy + Send + Sync + 'static,
        {
            const SOURCES: &'static [Type] = &[$($input::TYPE),+];
            type Output = R;
            #[inline(always)]
            fn call(self, bits: impl Fn(usize) -> u64) -> R {
                self($($input::from_lane(bits($index))),+)
            }
        }
    };
}
lane_function!(A 0);
lane_function!(A 0, B 1);
lane_function!(A 0, B 1, C 2);
lane_function!(A 0, B 1, C 2, D 3);

/// The operation that applies `function` in each lane.
pub(super) fn each<I, F: LaneFunction<I>>(function: F) -> Operation {
    describe::<I, F>(Box::new(move |rows, sources, lanes, results| {
        for_each_lane(function, rows, sources, lanes, results);
    }))
}

/// As [`each`], but also compiled for the host's wider vectors and fused multiply-add.
///
/// That takes longer to build, so it is for the operations that kernels spend their time in.
pub(super) fn each_fast<I, F: LaneFunction<I>>(function: F) -> Operation {
    let host = pulp::Arch::new();
    let operation = describe::<I, F>(Box::new(move |rows, sources, lanes, results| {
        host.dispatch(Pass { function, rows, sources, lanes, results, inputs: PhantomData });
    }));
    let apply_series: Box<ApplySeries> = Box::new(move |rows, uses, lanes, results| {
        host.dispatch(Passes { function, rows, uses, lanes, results, inputs: PhantomData });
    });
    Operation { apply_series: Some(apply_series), ..operation }
}

/// [`for_each_lane`] and its arguments. A closure would be called, not inlined, and stay narrow.
struct Pass<'a, I, F> {
    function: F,
    rows: &'a [Box<Row>],
    sources: &'a SourceRows,
    lanes: usize,
    results: &'a mut Results,
    inputs: PhantomData<I>,
}

impl<I, F: LaneFunction<I>> pulp::WithSimd for Pass<'_, I, F> {
    type Output = ();
    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) {
        for_each_lane(self.function, self.rows, self.sources, self.lanes, self.results);
    }
}

struct Passes<'a, I, F> {
    function: F,
    rows: &'a mut [Box<Row>],
    uses: &'a [PlainUse],
    lanes: usize,
    results: &'a mut Results,
    inputs: PhantomData<I>,
}

impl<I, F: LaneFunction<I>> pulp::WithSimd for Passes<'_, I, F> {
    type Output = ();
    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) {
        for PlainUse { sources, destination } in self.uses {
            for_each_lane(self.function, self.rows, sources, self.lanes, self.results);
            std::mem::swap(&mut self.rows[usize::from(*destination)], &mut self.results.words[0]);
        }
    }
}

fn describe<I, F: LaneFunction<I>>(apply: Box<Apply>) -> Operation {
    Operation {
        sources: F::SOURCES,
        result: F::Output::RESULT,
        sets_flags: F::Output::SETS_FLAG,
        obeys_denormal_mode: true,
        apply,
        apply_series: None,
    }
}

#[inline(always)]
fn for_each_lane<I, F: LaneFunction<I>>(
    function: F,
    rows: &[Box<Row>],
    sources: &SourceRows,
    lanes: usize,
    results: &mut Results,
) {
    let row = |source: usize, word: usize| match F::SOURCES.get(source) {
        Some(kind) if word < kind.words() => &*rows[usize::from(sources[source][word])],
        _ => &Row::ZERO,
    };
    let low = [row(0, 0), row(1, 0), row(2, 0), row(3, 0)];
    let high = [row(0, 1), row(1, 1), row(2, 1), row(3, 1)];
    results.flags = 0;
    thirty_two_lanes::<I, F, 0>(function, low, high, results);
    if lanes > 32 {
        thirty_two_lanes::<I, F, 32>(function, low, high, results);
    }
}

#[inline(always)]
fn thirty_two_lanes<I, F: LaneFunction<I>, const FIRST: usize>(
    function: F,
    low: [&Row; MOST_SOURCES],
    high: [&Row; MOST_SOURCES],
    results: &mut Results,
) {
    // Filling locals first shows the compiler that no source is overwritten, so it vectorises.
    let (mut low_words, mut high_words, mut flags) = ([0; 32], [0; 32], 0_u32);
    for (lane, (low_word, high_word)) in low_words.iter_mut().zip(&mut high_words).enumerate() {
        let bits = |source: usize| {
            u64::from(high[source].0[FIRST + lane]) << 32 | u64::from(low[source].0[FIRST + lane])
        };
        let (value, flag) = function.call(bits).split();
        (*low_word, *high_word) = (value as u32, (value >> 32) as u32);
        flags |= u32::from(flag) << lane;
    }
    let result_words = F::Output::RESULT.map_or(0, Type::words);
    if result_words > 0 {
        results.words[0].0[FIRST..FIRST + 32].copy_from_slice(&low_words);
    }
    if result_words > 1 {
        results.words[1].0[FIRST..FIRST + 32].copy_from_slice(&high_words);
    }
    results.flags |= u64::from(flags) << FIRST;
}
