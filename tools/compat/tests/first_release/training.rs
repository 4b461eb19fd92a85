use hip_nn::*;

use crate::{Outcome, stream};

#[test]
fn a_classifier_learns() -> Outcome {
    let s = &stream();
    let x = Tensor::from_slice(s, &[1.0f32, 0.0, 0.0, 1.0], &[2, 2])?;
    let (labels, one) = (Labels::from_slice(s, &[1, 0], &[2], 2)?, Tensor::ones(s, &[])?);
    let (mut w, mut bias) = (Tensor::zeros(s, &[2, 2])?, Tensor::zeros(s, &[2])?);
    let (mut state, mut velocity) = (AdamState::initial(s, w.shape())?, Tensor::zeros(s, &[2])?);
    let adam = Adam::new(0.5).betas([0.9, 0.99]).epsilon(1e-8).decoupled_weight_decay(0.01);
    let sgd = Sgd::new(0.1).momentum(0.9).weight_decay(0.0).nesterov(true);

    let mut losses: Vec<f32> = Vec::new();
    for _ in 0..3 {
        let logits = Gemm::new().transpose_b().forward(s, &x, &w, Some(&bias))?;
        losses.push(CrossEntropy::mean().forward(s, &logits, &labels)?.item(s)?);
        let slopes = CrossEntropy::mean().backward(s, &logits, &labels, &one)?;
        let gradient =
            Gemm::new().transpose_a().tuning(Tuning::Off).forward(s, &slopes, &x, None)?;
        adam.step(s, &mut w, &gradient, &mut state)?;
        let gradient = Reduce::Sum.forward(s, &slopes, &[0])?.reshape(&[2])?;
        sgd.step(s, &mut bias, &gradient, Some(&mut velocity))?;
    }
    assert!((losses[0] - 2f32.ln()).abs() < 1e-6 && losses[2] < 0.2, "{losses:?}");
    let AdamState { first_moment, second_moment, steps, .. } = state;
    assert_eq!(AdamState::new(first_moment, second_moment, steps).steps, 3u64);
    Ok(())
}

#[test]
fn layers_run_forward_and_backward() -> Outcome {
    let s = &stream();
    let x = Tensor::from_slice(s, &[-1.0f32, 1.0], &[1, 1, 1, 2])?;
    let dy = Tensor::from_slice(s, &[2.0, 3.0], x.shape())?;
    assert_eq!(Unary::Relu.backward(s, &x, &dy)?.to_vec(s)?, [0.0, 3.0]);

    let pool = Pool2d::max([1, 2]).stride([1, 1]).padding([0, 0]).ceil_mode(false);
    let pooled = pool.forward(s, &x)?;
    assert_eq!(pool.output_shape(x.shape())?, [1usize; 4]);
    assert_eq!(pool.backward(s, &x, &pooled)?.to_vec(s)?, [0.0, 1.0]);
    assert_eq!(Pool2d::global_average().forward(s, &dy)?.item(s)?, 2.5);

    let certain = Softmax::new(1).forward(s, &x)?;
    assert_eq!(Softmax::new(1).backward(s, &certain, &dy)?.to_vec(s)?, [0.0, 0.0]);

    let (norm, mut running) =
        (BatchNorm::new().epsilon(3.0).momentum(0.5), Statistics::initial(s, 1)?);
    let (scale, shift) = (Tensor::full(s, &[1], 4.0)?, Tensor::ones(s, &[1])?);
    let batch: Statistics = norm.measure(s, &x, Some(&mut running))?;
    assert_eq!((batch.mean.item(s)?, running.variance.item(s)?), (0.0, 1.5));
    let y = norm.forward(s, &x, &scale, &shift, &batch)?.to_vec(s)?;
    assert!((y[0] + 1.0).abs() < 1e-5 && (y[1] - 3.0).abs() < 1e-5, "{y:?}");
    let BatchNormGradients { shift, .. } = norm.backward_training(s, &x, &scale, &batch, &dy)?;
    assert_eq!(shift.item(s)?, 5.0);
    Ok(())
}
