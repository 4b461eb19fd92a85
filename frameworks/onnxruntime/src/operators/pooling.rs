//! Pooling in one to three dimensions.

use anyhow::{Context, Result, ensure};
use hip_nn::{DataType, Pool1d, Pool2d, Pool3d, Reduce, Scatter, SharedTensor, Unary, dispatch};

use super::indexing::scattered;
use super::windows::{Windows, placed};
use super::{Claim, Operator, one, several};
use crate::value::{Shape, Value, count, on_device};

struct Pooling {
    windows: Windows,
    taps: Shape,
    rounds_up: bool,
}

/// Evaluates `$body` with `$pool` as the layer that `$kind` makes for the pooling's number of axes.
macro_rules! with_layer {
    ($pooling:expr, $kind:ident, |$pool:ident| $body:expr) => {
        match $pooling.windows.axes() {
            1 => with_layer!(@ Pool1d, $pooling, $kind, $pool, $body),
            2 => with_layer!(@ Pool2d, $pooling, $kind, $pool, $body),
            _ => with_layer!(@ Pool3d, $pooling, $kind, $pool, $body),
        }
    };
    (@ $layer:ident, $pooling:expr, $kind:ident, $pool:ident, $body:expr) => {{
        let $pool = placed!($layer::$kind(fixed(&$pooling.taps, 1)), $pooling.windows).ceil_mode($pooling.rounds_up);
        $body
    }};
}

impl Pooling {
    fn of(node: &Claim) -> Result<Self> {
        let windows = Windows::of(node, 0)?;
        let taps = Windows::list(node, "kernel_shape", windows.axes(), 1)?;
        let is_reached = |axis: usize| {
            windows.pads[axis].iter().all(|&pad| pad <= (taps[axis] - 1) * windows.dilations[axis])
        };
        ensure!(
            (0..windows.axes()).all(is_reached),
            "padding as wide as the window is not supported"
        );
        Ok(Self { windows, taps, rounds_up: node.flag("ceil_mode", false) })
    }

    fn of_average(node: &Claim) -> Result<Self> {
        let pooling = Self::of(node)?;
        ensure!(
            pooling.windows.dilations.iter().all(|&step| step == 1),
            "dilations are not supported"
        );
        Ok(pooling)
    }

    fn average<'a>(&self, x: Value<'a>, counts_padding: bool) -> Result<Value<'a>> {
        with_layer!(self, average, |pool| on_device!(Float, |stream, x| pool
            .count_padding(counts_padding)
            .forward(stream, x)))
    }
}

pub fn average(node: &Claim) -> Result<Operator> {
    let (pooling, counts_padding) =
        (Pooling::of_average(node)?, node.flag("count_include_pad", false));
    one(move |call| pooling.average(call.input(0)?, counts_padding))
}

pub fn maximum(node: &Claim) -> Result<Operator> {
    let pooling = Pooling::of(node)?;
    if !node.wants(1) {
        node.ignore(&["storage_order"]);
        return one(move |call| {
            let x = call.input(0)?;
            with_layer!(pooling, max, |pool| on_device!(Float, |stream, x| pool.forward(stream, x)))
        });
    }
    node.expect("storage_order", 0)?;
    several(move |call| {
        let (worker, x) = (call.worker, call.input(0)?.device()?);
        let (maxima, places) = dispatch!(x.data_type(), T: Float => {
            let found = with_layer!(pooling, max, |pool| pool.forward_with_indices(&worker.stream, x.get::<T>()?));
            found.map(|(maxima, places)| (SharedTensor::from(maxima), SharedTensor::from(places)))
        })?;
        // ONNX counts a place from the start of the tensor, and hip-nn from that of its channel.
        let (planes, plane) = x.shape().split_at(2);
        let starts = worker
            .positions(planes.iter().product())?
            .times(plane.iter().product::<usize>() as i64)?;
        let starts = starts.reshape(&[planes, &vec![1; plane.len()]].concat())?;
        Ok(vec![
            Some(worker.value(maxima)),
            Some(worker.value(places).cast(DataType::I64)?.plus(starts)?),
        ])
    })
}

/// Puts maxima back in the places that a `MaxPool` has found.
pub fn unpool(node: &Claim) -> Result<Operator> {
    let Pooling { windows, taps, .. } = Pooling::of(node)?;
    one(move |call| {
        let (asked, x) = (call.optional_integers(2)?, call.input(0)?);
        let mut shape = Shape::from(x.shape());
        ensure!(shape.len() == 2 + taps.len(), "windows of {taps:?} do not fit {shape:?}");
        for (axis, length) in shape[2..].iter_mut().enumerate() {
            let reach = length.saturating_sub(1) * windows.strides[axis] + taps[axis];
            *length = reach
                .checked_sub(windows.pads[axis].iter().sum())
                .context("its pads leave no output")?;
        }
        let (shape, list) = (asked.map_or(Ok(shape), |asked| super::lengths(&asked))?, [x.len()]);
        let zeros = call.worker.zeros(x.data_type(), &[count(&shape)?])?;
        scattered(
            Scatter::elements(0),
            None,
            [zeros, call.input(1)?.reshape(&list)?, x.reshape(&list)?],
        )?
        .reshape(&shape)
    })
}

/// The `p`-th root of what `sum` makes of the magnitudes' `p`-th powers.
fn p_norm<'a>(
    x: Value<'a>,
    p: usize,
    sum: impl FnOnce(Value<'a>) -> Result<Value<'a>>,
) -> Result<Value<'a>> {
    let p = p as f32;
    x.widened(|x| sum(x.unary(Unary::Abs)?.unary(Unary::Pow(p))?)?.unary(Unary::Pow(p.recip())))
}

pub fn power(node: &Claim) -> Result<Operator> {
    node.expect("ceil_mode", 0)?;
    let (pooling, p) = (Pooling::of_average(node)?, node.count("p")?);
    let taps = pooling.taps.iter().map(|&taps| taps as f64).product::<f64>();
    one(move |call| p_norm(call.input(0)?, p, |powers| pooling.average(powers, true)?.times(taps)))
}

fn over_image(x: Value, how: Reduce) -> Result<Value> {
    let axes = Shape::from_iter(2..x.rank());
    x.reduce(how, &axes)
}

pub fn global(_: &Claim, how: Reduce) -> Result<Operator> {
    one(move |call| over_image(call.input(0)?, how))
}

pub fn global_power(node: &Claim) -> Result<Operator> {
    let p = node.count("p")?;
    one(move |call| p_norm(call.input(0)?, p, |powers| over_image(powers, Reduce::Sum)))
}
