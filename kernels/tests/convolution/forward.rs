//! The forward kernels.

use std::collections::BTreeSet;

use fastrand::Rng;
use hip_kernels::conv::{Epilogue, Forward, Pass, candidates};
use hip_kernels::{Error, Float};
use hip_nn_reference::{Conv2d, Number, Tolerance};
use hip_rs::{Device, Stream};

use crate::shapes::forward_shapes;
use crate::{assert_every_kernel_ran, problem, roomy_problem, whole_and_some_split};

/// Returns the names of the kernels that ran.
fn check<T: Float + Number>(stream: &Stream, random: &mut Rng, conv: &Conv2d) -> Vec<String> {
    let mut operands = conv.seeded_operands::<T>(random.u64(..));
    operands.bias.take_if(|_| random.u8(..4) == 0);
    let input = stream.upload(&operands.input).unwrap();
    let weights = stream.upload(&operands.weights).unwrap();
    let bias = operands.bias.as_ref().map(|bias| stream.upload(bias).unwrap());
    let poison = vec![T::nearest(f64::NAN); conv.output_shape().iter().product()];

    let run = |candidate| {
        let forward = Forward::<T>::with_choice(stream, &candidate).unwrap();
        let context = format!("{} on {conv:?}", forward.description());
        let mut output = stream.upload(&poison).unwrap();
        let mut result = poison.clone();
        forward
            .run(
                stream,
                [&input, &weights],
                Epilogue::bias(bias.as_ref().map(Into::into)),
                &mut output,
            )
            .and_then(|()| Ok(stream.read(&output, &mut result)?))
            .unwrap_or_else(|error| panic!("{context}: {error}"));
        let comparison = conv.compare(&operands, &result, Tolerance::RandomSigns);
        assert_eq!(comparison.wrong, 0, "{context}: {comparison}");
        candidate.to_string()
    };
    let all = candidates(&roomy_problem::<T>(conv), stream.device());
    whole_and_some_split(random, all).into_iter().map(run).collect()
}

pub fn check_every_kernel<T: Float + Number>(device: Device, seed: u64) {
    // Reused memory could hold an earlier kernel's correct partial sums.
    device.set_cache_limit(0).unwrap();
    let stream = device.create_stream().unwrap();
    let mut random = Rng::with_seed(seed);
    let ran: BTreeSet<String> = forward_shapes(&mut random)
        .iter()
        .flat_map(|conv| check::<T>(&stream, &mut random, conv))
        .collect();
    assert_every_kernel_ran::<T>("conv_forward", &ran);
}

/// The first launch takes 127 images, which end 2 MiB short of the index range, and the second 2.
#[test]
#[ignore = "needs an NVIDIA GPU, and 8 GiB of memory on it and on the host"]
fn nvidia_runs_a_batch_past_the_index_range_as_several_launches() {
    let stream = hip_cuda::device().unwrap().create_stream().unwrap();
    let input = [129, 8, 724, 729];
    let padded = Conv2d { padding: [1, 1], ..Conv2d::new(input, [8, 8, 3, 3]) };
    for conv in [padded, Conv2d::new(input, [8, 8, 1, 1])] {
        let operands = conv.seeded_operands::<f32>(60);
        assert!(size_of_val(&operands.input[..]) > 1 << 31);
        let input = stream.upload(&operands.input).unwrap();
        let weights = stream.upload(&operands.weights).unwrap();
        let bias = operands.bias.as_ref().map(|bias| stream.upload(bias).unwrap());
        let mut result = vec![0.0; conv.output_shape().iter().product()];

        // The best candidate of each way to read the input.
        let mut methods = BTreeSet::new();
        for candidate in candidates(&problem::<f32>(&conv), stream.device()) {
            if !methods.insert(candidate.to_string().split('_').next().map(str::to_owned)) {
                continue;
            }
            result.fill(f32::NAN);
            let mut output = stream.upload(&result).unwrap();
            let forward = Forward::<f32>::with_choice(&stream, &candidate).unwrap();
            forward
                .run(
                    &stream,
                    [&input, &weights],
                    Epilogue::bias(bias.as_ref().map(Into::into)),
                    &mut output,
                )
                .unwrap();
            stream.read(&output, &mut result).unwrap();
            assert!(!result.iter().any(|value| value.is_nan()), "{candidate} left a gap");
            let sample = conv.compare_sample(&operands, &result, Tolerance::RandomSigns, 1 << 24);
            assert_eq!(sample.wrong, 0, "{candidate}: {sample}");
        }
    }
}

#[test]
fn a_buffer_of_the_wrong_length_is_refused() {
    let stream = hip_sim::device("gfx803").unwrap().create_stream().unwrap();
    let conv = Conv2d::new([2, 3, 4, 4], [5, 3, 2, 2]);
    let forward = Forward::<f32>::new(&stream, &problem::<f32>(&conv)).unwrap();
    let right = [96usize, 60, 5, 90];
    for (index, name) in ["input", "weights", "bias", "output"].into_iter().enumerate() {
        for change in [-1, 1] {
            let mut lengths = right;
            lengths[index] = right[index].strict_add_signed(change);
            let [input, weights, bias, mut output] = lengths.map(|len| stream.zeros(len).unwrap());
            let outcome = forward.run(
                &stream,
                [&input, &weights],
                Epilogue::bias(Some((&bias).into())),
                &mut output,
            );
            assert!(matches!(outcome, Err(Error::Invalid(why)) if why.contains(name)), "{name}");
        }
    }
}

#[test]
fn a_problem_checked_for_a_smaller_type_is_refused() {
    let stream = hip_sim::device("gfx803").unwrap().create_stream().unwrap();
    let for_f16 = problem::<half::f16>(&Conv2d::new([1, 1, 1, 1], [1, 1, 1, 1]));
    assert!(matches!(Forward::<f32>::new(&stream, &for_f16), Err(Error::Invalid(_))));
}
