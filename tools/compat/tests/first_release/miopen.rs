use miopen_rs::half::{bf16, f16};
use miopen_rs::*;

use crate::{Outcome, stream};

fn convolution<T: Element>() -> Result<Convolution<T>> {
    let input = TensorDescriptor::new([1, 4, 8, 8])?.with_layout(Layout::Nhwc);
    let conv = Convolution::new(input, FilterDescriptor::new([6, 2, 3, 3])?).groups(2);
    Ok(conv.stride([2, 1]).padding([1, 0]).dilation([1, 2]).search(Search::Find))
}

#[test]
fn shapes_are_worked_out_with_no_library() -> Outcome {
    let output: TensorDescriptor<bf16> = convolution()?.output()?;
    assert_eq!((output.shape(), output.layout()), (&[1usize, 6, 4, 4][..], Layout::Nhwc));
    let pooling = Pooling::average([3, 3]).stride([2, 2]).padding([1, 1]).count_padding(false);
    assert_eq!(pooling.output(output)?.len(), 24);
    let error: Error = convolution::<f16>()?.groups(3).transposed([0, 0]).output().unwrap_err();
    assert_eq!((error.kind(), error.status()), (ErrorKind::InvalidArgument, None));
    assert!(Library::for_device(stream().device()).is_err());
    Ok(())
}

fn _every_layer(stream: &hip_rs::Stream, conv: &Convolution<f32>) -> Outcome {
    let mut handle: Handle = Handle::new(stream)?;
    handle.set_workspace_limit(handle.workspace_limit() / 2);
    let _: ([usize; 3], &std::path::Path) = (handle.library().version(), handle.library().path());
    let _: miopen_sys::miopenHandle_t = handle.as_raw();

    let plan: ForwardPlan<f32> = handle.plan_forward(conv)?;
    let _: (u64, usize) = (plan.solution(), plan.workspace_size());
    let (input, filter, output) = (plan.input(), plan.filter(), plan.output());
    let [mut x, mut w, mut y, mut dy] =
        [input.len(), filter.len(), output.len(), output.len()].map(|n| stream.zeros(n).unwrap());
    handle.forward(&plan, &x, w.slice(..)?, &mut y)?;
    let plan: BackwardDataPlan<f32> = handle.plan_backward_data(conv)?;
    handle.backward_data(&plan, &w, &dy, &mut x)?;
    let plan: BackwardWeightsPlan<f32> = handle.plan_backward_weights(conv)?;
    handle.backward_weights(&plan, &x, &dy, &mut w)?;
    handle.add_bias(output, &w, &mut y)?;
    handle.backward_bias(output, &dy, &mut w)?;

    let sloped = [Activation::leaky_relu(0.1), Activation::clipped_relu(6.0), Activation::elu(1.0)];
    let plain =
        [Activation::relu(), Activation::sigmoid(), Activation::tanh(), Activation::softplus()];
    handle.activation_forward(sloped[0], output, &x, &mut y)?;
    handle.activation_backward(plain[0], output, &x, &y, &dy, &mut w)?;
    handle.softmax_forward(Softmax::Plain, output, &x, &mut y)?;
    handle.softmax_backward(Softmax::Log, output, &y, &dy, &mut x)?;
    handle.pooling_inference(Pooling::max([2, 2]), input, &x, &mut y)?;
    let pooled: Pooled<f32> = handle.pooling_training(Pooling::max([2, 2]), input, &x, &mut y)?;
    handle.pooling_backward(&pooled, &x, &y, &dy, &mut w)?;

    let mut layer = BatchNorm::new(stream, 4)?;
    (layer.epsilon, layer.momentum, layer.shift) = (1e-3f64, 0.5f64, stream.zeros::<f32>(4)?);
    handle.batch_norm_inference(&layer, input, &x, &mut y)?;
    let batch: BatchStatistics<f32> = handle.batch_norm_training(&mut layer, input, &x, &mut y)?;
    let BatchNormGradients { scale, shift, .. } =
        handle.batch_norm_backward(&layer, &batch, &x, &y, &mut dy)?;
    (layer.scale, layer.mean) = (scale, shift);
    std::thread::spawn(move || drop(handle));
    Ok(())
}
