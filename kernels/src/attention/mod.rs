//! Fused attention and its gradients. The kernels are `device/each_float/attention*.hip`.

mod backward;
mod forward;
mod shape;

use hip_rs::{DeviceSlice, Function, Launch, LaunchConfig, Stream};

use self::shape::{AttentionGrid, AttentionShape, Lengths};
use crate::divisor::Divisor;
use crate::error::invalid;
use crate::heads::{HeadStrides, is_addressable};
use crate::launch::{Declared, element_count, narrow};
use crate::modules::EachFloat;
use crate::types::Bool;
use crate::{Element, Float, Result, Shape, View, broadcast_shape};

/// The sides of a tile of scores. The gradients' tiles are square, and the output's are not.
const ATTENTION_SIDE: Declared = 64;
const ATTENTION_LONG_SIDE: Declared = 128;

/// Which corner of the matrix of scores the diagonal of a causal mask runs from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Causality {
    /// The first query sees the first key.
    TopLeft,
    /// The last query is the only one to see the last key.
    LowerRight,
}

/// The settings of an attention.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Attention {
    /// `None` if every query sees every key.
    pub causality: Option<Causality>,
    /// `None` for 1 over the root of the queries' size.
    pub scale: Option<f32>,
    /// Whether the output is `[batch, length, heads * size]`.
    pub merges_heads: bool,
}

/// Operands that fit each other, and that the kernels can read.
pub struct Problem<'a, T> {
    settings: Attention,
    lengths: Lengths,
    /// Queries, keys and values.
    inputs: [View<'a, T>; 3],
    mask: Option<View<'a, Bool>>,
    bias: Option<View<'a, T>>,
}

impl Attention {
    /// Checks the operands, and queues a copy of any that cannot be read in place.
    pub fn problem<'a, T: Float>(
        self,
        stream: &Stream,
        [queries, keys, values]: [View<'a, T>; 3],
        mask: Option<View<'a, Bool>>,
        bias: Option<View<'a, T>>,
    ) -> Result<Problem<'a, T>> {
        let lengths = Lengths::new([&queries, &keys, &values].map(View::shape))?;
        lengths.check_output::<T>(self.merges_heads)?;
        let scores = [lengths.batch, lengths.heads, lengths.queries, lengths.keys];
        let scores = &scores[4 - queries.shape().len()..];
        Ok(Problem {
            settings: self,
            lengths,
            mask: mask.map(|mask| for_each_score(stream, "mask", mask, scores)).transpose()?,
            bias: bias.map(|bias| for_each_score(stream, "bias", bias, scores)).transpose()?,
            inputs: [
                queries.into_heads(stream)?,
                keys.into_heads(stream)?,
                values.into_heads(stream)?,
            ],
        })
    }
}

/// A view's stride is 0 along an axis of length 1, so it broadcasts as it is.
fn for_each_score<'a, E: Element>(
    stream: &Stream,
    name: &str,
    terms: View<'a, E>,
    scores: &[usize],
) -> Result<View<'a, E>> {
    let shape = terms.shape();
    if !broadcast_shape(shape, scores).is_ok_and(|both| both[..] == *scores) {
        return invalid(format!(
            "the {name}, {shape:?}, does not broadcast to the scores, {scores:?}"
        ));
    }
    if is_addressable(terms.layout()) {
        return Ok(terms);
    }
    element_count(shape)?;
    terms.copied(stream)
}

impl<T: Float> Problem<'_, T> {
    /// The shape of the output, and of its gradient.
    pub fn output_shape(&self) -> Shape {
        let Lengths { batch, heads, queries, value_size, .. } = self.lengths;
        let rank = self.inputs[0].shape().len();
        match self.settings.merges_heads {
            true => {
                Shape::from_slice(&[batch, queries, heads * value_size][usize::from(rank < 4)..])
            }
            false => Shape::from_slice(&[batch, heads, queries, value_size][4 - rank..]),
        }
    }

    /// For a problem with keys and an output. `output` also stands for the output's gradient.
    fn shape(&self, output: HeadStrides, is_output_wide: bool) -> AttentionShape {
        let Lengths { heads, key_heads, queries, keys, key_size, value_size, .. } = self.lengths;
        let [query_strides, key_strides, value_strides] =
            self.inputs.each_ref().map(|input| HeadStrides::of(input.layout()));
        let strides = |layout: Option<_>| layout.map_or(HeadStrides::new([0; 4]), HeadStrides::of);
        let (query_count, key_count) = (narrow(queries), narrow(keys));
        AttentionShape {
            queries: query_strides,
            keys: key_strides,
            values: value_strides,
            output,
            mask: strides(self.mask.as_ref().map(View::layout)),
            bias: strides(self.bias.as_ref().map(View::layout)),
            group: Divisor::of(heads / key_heads),
            query_count,
            key_count,
            key_size: narrow(key_size),
            value_size: narrow(value_size),
            first_reach: match self.settings.causality {
                None => key_count.cast_signed(),
                Some(Causality::TopLeft) => 1,
                Some(Causality::LowerRight) => {
                    key_count.cast_signed() - query_count.cast_signed() + 1
                }
            },
            scale: self.settings.scale.unwrap_or((key_size.max(1) as f64).sqrt().recip() as f32),
            is_wide: (is_output_wide && self.inputs.iter().all(View::has_wide_rows)).into(),
        }
    }

    fn kernel(stream: &Stream, module: &EachFloat, name: &str) -> Result<Function> {
        Ok(module.of::<T>().named(stream, &format!("attention_{}_{name}", T::KERNEL_TYPE))?)
    }

    /// A launch with the arguments that every kernel starts with.
    fn launch<'s>(
        &'s self,
        stream: &'s Stream,
        kernel: &'s Function,
        shape: AttentionShape,
        grid: (AttentionGrid, LaunchConfig),
    ) -> Launch<'s> {
        self.launch_from(0, stream, kernel, shape, grid)
    }

    /// The same for a kernel that sees only the queries from `first` on.
    fn launch_from<'s>(
        &'s self,
        first: usize,
        stream: &'s Stream,
        kernel: &'s Function,
        shape: AttentionShape,
        (grid, config): (AttentionGrid, LaunchConfig),
    ) -> Launch<'s> {
        let [queries, keys, values] = &self.inputs;
        let launch = stream.launch(kernel, config).arg(rows_from(first, queries));
        let launch = launch.arg(keys.span()).arg(values.span());
        let launch = launch.arg(self.mask.as_ref().map(|mask| rows_from(first, mask)));
        launch.arg(self.bias.as_ref().map(|bias| rows_from(first, bias))).arg(shape).arg(grid)
    }
}

fn rows_from<'s, E: Element>(first: usize, heads: &'s View<E>) -> DeviceSlice<'s, E> {
    let start = first * HeadStrides::of(heads.layout()).row as usize;
    heads.span().slice(start..).expect("the row is one of the view's")
}
