//! Forward convolution: every kernel that accepts each of a few shapes.

use anyhow::Result;
use hip_kernels::Float;
use hip_kernels::conv::{Candidate, Epilogue, Forward, Pass, candidates};
use hip_nn_reference::{Conv2d, Number, Tolerance};
use hip_rs::{Device, DeviceBuffer, Stream};

use super::ways::{problem, whole_and_one_split};
use crate::selftest::session::Session;

/// The reference checks a sample of a large output, with this many multiply-adds.
const REFERENCE_BUDGET: usize = 1 << 22;
/// The batch, the channels and the side of the input that a card is timed on.
const CARD_LAYER: [usize; 3] = [8, 128, 28];

/// The input, the weights and the bias.
type Uploaded<T> = (DeviceBuffer<T>, DeviceBuffer<T>, Option<DeviceBuffer<T>>);

/// Each has more filters and pixels than some tiles, and fills none exactly.
fn small_shapes() -> [Conv2d; 3] {
    [
        Conv2d::new([3, 16, 4, 11], [130, 16, 1, 1]),
        Conv2d { padding: [1, 1], ..Conv2d::new([2, 8, 7, 10], [35, 8, 3, 3]) },
        Conv2d {
            stride: [2, 1],
            padding: [2, 0],
            dilation: [1, 2],
            groups: 2,
            ..Conv2d::new([2, 6, 13, 23], [10, 3, 3, 2])
        },
    ]
}

/// Three layers as ResNet has them, which between them suit every kernel.
fn layers([batch, channels, side]: [usize; 3]) -> [Conv2d; 3] {
    let input = [batch, channels, side, side];
    let padded = Conv2d { padding: [1, 1], ..Conv2d::new(input, [channels, channels, 3, 3]) };
    [
        padded,
        Conv2d { stride: [2, 2], ..padded },
        Conv2d::new(input, [4 * channels, channels, 1, 1]),
    ]
}

pub fn forward<T: Float + Number>(session: &mut Session) -> Result<()> {
    for conv in small_shapes() {
        run::<T>(session, &conv, false)?;
    }
    for conv in session.size_to_time(CARD_LAYER, [1, 16, 2]).into_iter().flat_map(layers) {
        run::<T>(session, &conv, true)?;
    }
    Ok(())
}

fn run<T: Float + Number>(session: &mut Session, conv: &Conv2d, is_timed: bool) -> Result<()> {
    let stream = session.stream();
    let operands = conv.seeded_operands::<T>(1);
    let upload = |stream: &Stream| {
        let bias = operands.bias.as_ref().map(|bias| stream.upload(bias)).transpose()?;
        anyhow::Ok((stream.upload(&operands.input)?, stream.upload(&operands.weights)?, bias))
    };
    let queue_on = |stream: &Stream,
                    forward: &Forward<T>,
                    (input, weights, bias): &Uploaded<T>,
                    output: &mut DeviceBuffer<T>| {
        let epilogue = Epilogue::bias(bias.as_ref().map(Into::into));
        Ok(forward.run(stream, [input, weights], epilogue, output)?)
    };
    let uploaded = upload(&stream)?;
    // An element that a kernel leaves alone must not keep the last kernel's right answer.
    let poison = vec![T::nearest(f64::NAN); conv.output_shape().iter().product()];
    let shape = format!("{:?} * {:?}", conv.input, conv.weights);

    for candidate in every_kernel::<T>(conv, stream.device())? {
        let forward = Forward::<T>::with_choice(&stream, &candidate)?;
        let mut output = stream.upload(&poison)?;
        let mut queue = || queue_on(&stream, &forward, &uploaded, &mut output);
        let on_model = |model: &Stream| {
            let forward = Forward::<T>::with_choice(model, &candidate)?;
            queue_on(model, &forward, &upload(model)?, &mut model.upload(&poison)?)
        };
        match is_timed {
            true => {
                session.time(forward.description(), &shape, 2 * conv.products(), queue, on_model)?
            }
            false => queue()?,
        }
        let result = stream.download(&output)?;
        let comparison =
            conv.compare_sample(&operands, &result, Tolerance::RandomSigns, REFERENCE_BUDGET);
        session.judge(format_args!("{} on {shape}", forward.description()), comparison);
    }
    Ok(())
}

fn every_kernel<T: Float>(conv: &Conv2d, device: &Device) -> Result<Vec<Candidate>> {
    Ok(whole_and_one_split(candidates(&problem::<T>(conv)?, device), Candidate::parts))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_layers_that_a_card_times_suit_every_kernel() {
        let device = hip_sim::device("gfx803").unwrap();
        let kernels = |shapes: &[Conv2d]| -> std::collections::BTreeSet<String> {
            let all = shapes.iter().flat_map(|conv| every_kernel::<f32>(conv, &device).unwrap());
            let whole = all.filter(|one| one.parts() == 1).map(|one| one.to_string());
            whole.filter(|name| !name.contains("unfused")).collect()
        };
        assert_eq!(kernels(&layers(CARD_LAYER)), kernels(&small_shapes()));
    }
}
