use burn_backend::ops::ActivationOps;
use hip_nn::Softmax;

use super::common::names::*;
use crate::backend::compute::elementwise::{binary, gradient, scalar, unary};

impl ActivationOps<Self> for Hip {
    functions!(relu Relu, gelu Gelu, sigmoid Sigmoid, log_sigmoid LogSigmoid);
    methods! {
        leaky_relu(x: HipTensor, slope: Scalar) = unary(x, Unary::LeakyRelu(slope.elem()));
        prelu(x: HipTensor, slopes: HipTensor) = binary(x, Binary::Prelu, slopes);
        hard_sigmoid(x: HipTensor, slope: Scalar, offset: Scalar) =
            unary(scalar(scalar(x, Binary::Mul, slope), Binary::Add, offset), Unary::Clamp(0.0, 1.0));
        softmax(x: HipTensor, axis: usize) = typed!(Float, |stream, x| Softmax::new(axis).forward(stream, x));
        log_softmax(x: HipTensor, axis: usize) = typed!(Float, |stream, x| Softmax::log(axis).forward(stream, x));
        softmin(x: HipTensor, axis: usize) = Self::softmax(unary(x, Unary::Neg), axis);

        relu_backward(output: HipTensor, slopes: HipTensor) = gradient(Unary::Relu, output, slopes);
        gelu_backward(x: HipTensor, slopes: HipTensor) = gradient(Unary::Gelu, x, slopes);
        log_sigmoid_backward(x: HipTensor, slopes: HipTensor) = gradient(Unary::LogSigmoid, x, slopes);
        sigmoid_backward(output: HipTensor, slopes: HipTensor) = {
            let rest = scalar(unary(output.clone(), Unary::Neg), Binary::Add, 1.into());
            binary(binary(rest, Binary::Mul, output), Binary::Mul, slopes)
        };
    }
}
