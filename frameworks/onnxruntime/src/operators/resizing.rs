//! Resizing, and sampling at the points of a grid.

use anyhow::{Context, Result, ensure};
use hip_nn::{Coordinates, DataType, GridPadding, GridSample, Interpolation, Resize};

use super::copies::listed_axes;
use super::{Claim, Operator, along, lengths, one};
use crate::value::{Shape, Value, on_device};

/// The most axes that one launch resizes.
const AXES_AT_ONCE: usize = 3;

#[derive(Clone, Copy)]
struct Method {
    interpolation: Interpolation,
    coordinates: Coordinates,
    antialias: bool,
    cubic_coefficient: f64,
    exclude_outside: bool,
}

impl Method {
    fn of(node: &Claim) -> Result<Self> {
        use {Coordinates::*, Interpolation::*};
        let roundings = [
            ("round_prefer_floor", NearestPreferFloor),
            ("round_prefer_ceil", NearestExact),
            ("floor", Nearest),
            ("ceil", NearestCeil),
        ];
        let nearest = node.choice("nearest_mode", &roundings)?;
        let interpolation =
            node.choice("mode", &[("nearest", nearest), ("linear", Linear), ("cubic", Cubic)])?;
        let mappings = [
            ("half_pixel", HalfPixel),
            ("half_pixel_symmetric", HalfPixelSymmetric),
            ("pytorch_half_pixel", PytorchHalfPixel),
            ("align_corners", AlignCorners),
            ("asymmetric", Asymmetric),
        ];
        Ok(Self {
            interpolation,
            coordinates: node.choice("coordinate_transformation_mode", &mappings)?,
            antialias: node.flag("antialias", false) && interpolation != nearest,
            cubic_coefficient: node.float("cubic_coeff_a", -0.75),
            exclude_outside: node.flag("exclude_outside", false),
        })
    }

    /// `changes` has each axis that changes, and the setting from which `resize` makes its new length.
    fn apply<'a, S: Copy>(
        self,
        x: Value<'a>,
        changes: &[(usize, S)],
        resize: fn(&[S], Interpolation) -> Resize,
    ) -> Result<Value<'a>> {
        changes.chunks(AXES_AT_ONCE).try_fold(x, |x, changes| {
            let (changed, settings): (Shape, Vec<S>) = changes.iter().copied().unzip();
            let others = (0..x.rank()).filter(|axis| !changed.contains(axis));
            let order = Shape::from_iter(others.chain(changed.iter().copied()));
            let x = x.permuted(&order)?;
            let (planes, plane) = x.shape().split_at(order.len() - changed.len());
            let (planes, batched) =
                (Shape::from(planes), [&[1, planes.iter().product()], plane].concat());
            let resize = resize(&settings, self.interpolation)
                .coordinates(self.coordinates)
                .antialias(self.antialias);
            let resize = resize
                .cubic_coefficient(self.cubic_coefficient)
                .exclude_outside(self.exclude_outside);
            let x = x.reshape(&batched)?;
            let y = on_device!(Float, |stream, x| resize.forward(stream, x))?;
            let shape = [&planes, &y.shape()[2..]].concat();
            let back =
                (0..order.len()).filter_map(|axis| order.iter().position(|&own| own == axis));
            y.reshape(&shape)?.permuted(&Shape::from_iter(back))
        })
    }
}

pub fn resize(node: &Claim) -> Result<Operator> {
    node.takes_floats()?;
    ensure!(node.version() >= 11, "its form before operator set 11 is not supported");
    let (method, named) = (Method::of(node)?, node.integers("axes"));
    node.choice("keep_aspect_ratio_policy", &[("stretch", ())])?;
    // It is for a crop, which is refused above.
    node.ignore(&["extrapolation_value"]);
    // ONNX aligns the last corner with a length before it is rounded down, and ONNX Runtime after.
    let is_whole = node
        .constant(2)
        .is_some_and(|factors| factors.elements.iter().all(|by| by.real().fract() == 0.0));
    ensure!(
        method.coordinates != Coordinates::AlignCorners || is_whole || node.has_input(3),
        "align_corners is supported with sizes, or with constant whole scales"
    );
    one(move |call| {
        let (factors, sizes) = (call.on_host(2)?, call.optional_integers(3)?);
        let x = call.input(0)?;
        let own = Shape::from(x.shape());
        if let Some(sizes) = sizes.filter(|sizes| !sizes.is_empty()) {
            let changes = listed_axes(named.as_deref(), sizes.len(), own.len())?
                .into_iter()
                .zip(lengths(&sizes)?);
            return method.apply(
                x,
                &Vec::from_iter(changes.filter(|&(axis, size)| size != own[axis])),
                Resize::to,
            );
        }
        let factors = &factors.context("it has neither scales nor sizes")?.elements;
        let changes =
            listed_axes(named.as_deref(), factors.len(), own.len())?.into_iter().zip(factors);
        let changes = changes.map(|(axis, factor)| (axis, as_in_f32(factor.real(), own[axis])));
        method.apply(x, &Vec::from_iter(changes.filter(|&(_, factor)| factor != 1.0)), Resize::by)
    })
}

/// ONNX's shapes multiply a length by its factor in `f32`, where 10 times 0.7 is 7, and not just under it.
fn as_in_f32(factor: f64, length: usize) -> f64 {
    let resized = f64::from((length as f32 * factor as f32).floor());
    if length as f64 * factor < resized { (resized / length as f64).next_up() } else { factor }
}

/// The points to which each sample's matrix takes those of an even grid from -1 to 1.
pub fn affine_grid(node: &Claim) -> Result<Operator> {
    let aligns_corners = node.flag("align_corners", false);
    one(move |call| {
        let (size, matrices) = (call.lengths(1)?, call.input(0)?);
        let ([batch, rows, columns], lengths) =
            (matrices.dimensions("theta")?, size.get(2..).unwrap_or_default());
        ensure!(
            [rows, columns] == [lengths.len(), lengths.len() + 1],
            "theta, {:?}, does not fit the size {size:?}",
            matrices.shape()
        );
        matrices.widened(|matrices| {
            let shape = [&[batch], &vec![1; rows][..], &[rows]].concat();
            let column = |at: usize| matrices.clone().select(2, at)?.reshape(&shape);
            lengths.iter().enumerate().try_fold(column(rows)?, |points, (axis, &length)| {
                let (last, places) =
                    (length as f64 - 1.0, matrices.worker.positions(length)?.cast(DataType::F32)?);
                let places = match aligns_corners {
                    true => places.times(2.0 / last.max(1.0))?.minus(1.0)?,
                    false => places.times(2.0)?.minus(last)?.over(length as f64)?,
                };
                // A point's coordinates start with that of the last axis.
                points.plus(along(places, 1 + axis, rows + 2)?.times(column(rows - 1 - axis)?)?)
            })
        })
    })
}

pub fn grid_sample(node: &Claim) -> Result<Operator> {
    node.takes_floats()?;
    ensure!(node.rank(0).or(node.rank(1)) == Some(4), "it is supported for images only");
    ensure!(node.input_type(0)? == node.input_type(1)?, "a grid of another type is not supported");
    let (linear, cubic) = (GridSample::linear(), GridSample::cubic());
    let modes = [
        ("linear", linear),
        ("bilinear", linear),
        ("cubic", cubic),
        ("bicubic", cubic),
        ("nearest", GridSample::nearest()),
    ];
    let paddings = [
        ("zeros", GridPadding::Zeros),
        ("border", GridPadding::Border),
        ("reflection", GridPadding::Reflection),
    ];
    let sample = node.choice("mode", &modes)?.padding(node.choice("padding_mode", &paddings)?);
    let sample = sample.align_corners(node.flag("align_corners", false));
    one(move |call| {
        let (x, grid) = (call.input(0)?, call.input(1)?);
        on_device!(Float, |stream, x, grid| sample.forward(stream, x, grid))
    })
}
