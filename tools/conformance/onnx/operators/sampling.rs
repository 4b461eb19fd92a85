//! Resizing, sampling at the points of a grid, and dropout.

use anyhow::Result;
use hip_nn::{
    Bool, Coordinates, Dropout, Float, GridPadding, GridSample, Interpolation, Resize, Tensor,
};

use crate::call::{Call, Outputs, axis, lengths, output};
use crate::left_out::LeftOut;

pub fn resize<T: Float>(call: &Call) -> Outputs {
    let interpolation = match (call.text("mode"), call.text("nearest_mode")) {
        (Some(b"linear"), _) => Interpolation::Linear,
        (Some(b"cubic"), _) => Interpolation::Cubic,
        (_, Some(b"floor")) => Interpolation::Nearest,
        (_, Some(b"ceil")) => Interpolation::NearestCeil,
        (_, Some(b"round_prefer_ceil")) => Interpolation::NearestExact,
        _ => Interpolation::NearestPreferFloor,
    };
    let coordinates = match call.text("coordinate_transformation_mode") {
        None | Some(b"half_pixel") => Coordinates::HalfPixel,
        Some(b"half_pixel_symmetric") => Coordinates::HalfPixelSymmetric,
        Some(b"pytorch_half_pixel") => Coordinates::PytorchHalfPixel,
        Some(b"align_corners") => Coordinates::AlignCorners,
        Some(b"asymmetric") => Coordinates::Asymmetric,
        _ => return Err(LeftOut::OtherMeaning.into()),
    };
    LeftOut::OtherMeaning
        .when(call.text("keep_aspect_ratio_policy").is_some_and(|policy| policy != b"stretch"))?;
    let input = call.tensor::<T>(0)?;
    let resize = match call.optional(3) {
        Some(sizes) => {
            Resize::to(&spatial(call, lengths(&sizes.integers()?)?, input.shape())?, interpolation)
        }
        None => {
            let factors =
                spatial(call, call.input(2)?.numbers()?, &vec![1.0; input.shape().len()])?;
            // ONNX aligns the last corner with the length before it is rounded down.
            let is_rounded = factors
                .iter()
                .zip(&input.shape()[2..])
                .any(|(by, &of)| (by * of as f64).fract() != 0.0);
            LeftOut::OtherMeaning.when(is_rounded && coordinates == Coordinates::AlignCorners)?;
            Resize::by(&factors, interpolation)
        }
    };
    let resize = resize
        .coordinates(coordinates)
        .antialias(call.flag("antialias", false))
        .cubic_coefficient(call.float("cubic_coeff_a", -0.75))
        .exclude_outside(call.flag("exclude_outside", false));
    output(resize.forward(call.stream, &input)?)
}

/// For the axes after the channels, the value that the node lists or else the one that changes nothing.
fn spatial<V: Copy>(call: &Call, listed: Vec<V>, neutral: &[V]) -> Result<Vec<V>> {
    let mut all = neutral.to_vec();
    for (index, value) in listed.into_iter().enumerate() {
        all[axis(
            call.attribute("axes").map_or(index as i64, |axes| axes.integers[index]),
            neutral.len(),
        )?] = value;
    }
    Ok(all.split_off(2))
}

pub fn grid_sample<T: Float>(call: &Call) -> Outputs {
    LeftOut::VolumeSampling.when(call.input(0)?.shape.len() > 4)?;
    let sample = match call.text("mode") {
        Some(b"nearest") => GridSample::nearest(),
        Some(b"cubic") => GridSample::cubic(),
        _ => GridSample::linear(),
    };
    let sample = sample.align_corners(call.flag("align_corners", false)).padding(
        match call.text("padding_mode") {
            Some(b"border") => GridPadding::Border,
            Some(b"reflection") => GridPadding::Reflection,
            _ => GridPadding::Zeros,
        },
    );
    output(sample.forward(call.stream, &call.tensor::<T>(0)?, &call.tensor(1)?)?)
}

pub fn dropout<T: Float>(call: &Call) -> Outputs {
    let number =
        |index| call.optional(index).map_or(anyhow::Ok(0.0), |value| Ok(value.numbers()?[0]));
    let probability = number(1)? * number(2)?;
    LeftOut::Random.when(probability > 0.0)?;
    let kept = Dropout::new(probability).forward(call.stream, &call.tensor::<T>(0)?, 0)?;
    let mask = Tensor::<Bool>::ones(call.stream, kept.shape())?;
    Ok(vec![kept.into(), mask.into()])
}
