use hip_nn::*;

use crate::{Outcome, stream};

#[test]
fn a_convolution_runs_in_each_direction() -> Outcome {
    const CONV: Conv2d = Conv2d::new().stride([1, 1]).padding([0, 0]).dilation([1, 1]).groups(1);
    let s = &stream();
    let x = Tensor::from_slice(s, &[1.0f32, 4.0, 2.0], &[1, 1, 1, 3])?;
    let w = Tensor::from_slice(s, &[-1.0, 1.0], &[1, 1, 1, 2])?;
    let conv = CONV.provider(Provider::Builtin).tuning(Tuning::Off).workspace_limit(1 << 20);
    let plan: Conv2dPlan<f32> = conv.plan(s, x.shape(), w.shape())?;
    assert_eq!((plan.provider(), plan.chosen_by()), (Provider::Builtin, Some(ChosenBy::Heuristic)));
    assert_eq!((plan.target(), plan.is_prebuilt()), (Some(s.device().target()), true));
    let _: [&str; 2] = [plan.reason(), plan.kernel()];

    let (bias, mut y) = (Tensor::ones(s, &[1])?, Tensor::zeros(s, plan.output_shape())?);
    plan.forward_into(s, &x, &w, Some(&bias), &mut y)?;
    assert_eq!(y.to_vec(s)?, [4.0, -1.0]);
    let fusion: Fusion<'_, f32> = Fusion::new().bias(&bias).residual(&y).relu();
    assert_eq!(plan.forward_fused(s, &x, &w, fusion)?.to_vec(s)?, [8.0, 0.0]);
    assert_eq!(plan.backward_data(s, &w, &y)?.to_vec(s)?, [-4.0, 5.0, -1.0]);
    assert_eq!(plan.backward_weights(s, &x, &y)?.to_vec(s)?, [0.0, 14.0]);
    assert_eq!(plan.backward_bias(s, &y)?.to_vec(s)?, [3.0]);

    let transposed = ConvTranspose2d::new().stride([1, 1]).output_padding([0, 0]);
    let plan: ConvTranspose2dPlan<f32> =
        transposed.tuning(Tuning::Off).plan(s, y.shape(), w.shape())?;
    assert_eq!(plan.forward(s, &y, &w, None)?.to_vec(s)?, [-4.0, 5.0, -1.0]);
    assert_eq!(plan.backward_data(s, &w, &x)?.to_vec(s)?, [3.0, -2.0]);
    assert_eq!(plan.backward_weights(s, &y, &x)?.to_vec(s)?, [0.0, 14.0]);
    Ok(())
}
