//! cuDNN's legacy interface, which offers a fixed list of algorithms.

use std::ptr;
use std::rc::Rc;

use anyhow::Result;
use cudarc::cudnn::result as call;
use cudarc::cudnn::sys::cudnnConvolutionBwdDataAlgo_t::{self as DataAlgo, *};
use cudarc::cudnn::sys::cudnnConvolutionBwdFilterAlgo_t::{self as WeightsAlgo, *};
use cudarc::cudnn::sys::cudnnConvolutionFwdAlgo_t::{self as ForwardAlgo, *};
use cudarc::cudnn::sys::{self, cudnnDataType_t as DataType};
use hip_nn_reference::Conv2d;

use super::{Buffers, Cudnn, Method};
use crate::direction::Direction;

/// The algorithms that add plain products, with no transform, and support every shape.
pub const PLAIN: [&str; 2] = ["implicit_gemm", "algo_0"];

#[derive(Clone, Copy)]
enum Algo {
    Forward(ForwardAlgo),
    Data(DataAlgo),
    Weights(WeightsAlgo),
}

/// All that cuDNN implements.
const fn implemented(direction: Direction) -> &'static [(&'static str, Algo)] {
    use Algo::{Data, Forward, Weights};
    match direction {
        Direction::Forward => &[
            ("implicit_gemm", Forward(CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_GEMM)),
            ("precomp_gemm", Forward(CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_PRECOMP_GEMM)),
            ("gemm", Forward(CUDNN_CONVOLUTION_FWD_ALGO_GEMM)),
            ("fft", Forward(CUDNN_CONVOLUTION_FWD_ALGO_FFT)),
            ("fft_tiling", Forward(CUDNN_CONVOLUTION_FWD_ALGO_FFT_TILING)),
            ("winograd", Forward(CUDNN_CONVOLUTION_FWD_ALGO_WINOGRAD)),
            ("winograd_nonfused", Forward(CUDNN_CONVOLUTION_FWD_ALGO_WINOGRAD_NONFUSED)),
        ],
        Direction::Data => &[
            ("algo_0", Data(CUDNN_CONVOLUTION_BWD_DATA_ALGO_0)),
            ("algo_1", Data(CUDNN_CONVOLUTION_BWD_DATA_ALGO_1)),
            ("fft", Data(CUDNN_CONVOLUTION_BWD_DATA_ALGO_FFT)),
            ("fft_tiling", Data(CUDNN_CONVOLUTION_BWD_DATA_ALGO_FFT_TILING)),
            ("winograd", Data(CUDNN_CONVOLUTION_BWD_DATA_ALGO_WINOGRAD)),
            ("winograd_nonfused", Data(CUDNN_CONVOLUTION_BWD_DATA_ALGO_WINOGRAD_NONFUSED)),
        ],
        Direction::Weights => &[
            ("algo_0", Weights(CUDNN_CONVOLUTION_BWD_FILTER_ALGO_0)),
            ("algo_1", Weights(CUDNN_CONVOLUTION_BWD_FILTER_ALGO_1)),
            ("algo_3", Weights(CUDNN_CONVOLUTION_BWD_FILTER_ALGO_3)),
            ("fft", Weights(CUDNN_CONVOLUTION_BWD_FILTER_ALGO_FFT)),
            ("fft_tiling", Weights(CUDNN_CONVOLUTION_BWD_FILTER_ALGO_FFT_TILING)),
            ("winograd_nonfused", Weights(CUDNN_CONVOLUTION_BWD_FILTER_ALGO_WINOGRAD_NONFUSED)),
        ],
    }
}

pub struct Algorithm {
    described: Rc<Descriptors>,
    algorithm: Algo,
    workspace_size: usize,
}

/// The algorithms that support `conv`, by name.
pub fn all(
    cudnn: &Cudnn,
    conv: &Conv2d,
    direction: Direction,
    element: DataType,
) -> Result<Vec<(String, Method)>> {
    let described = Rc::new(Descriptors::new(conv, element)?);
    let Descriptors { input, weights, output, settings } = *described;
    let handle = cudnn.handle;
    let supported = implemented(direction).iter().filter_map(|&(name, algorithm)| {
        // SAFETY: the handle and the descriptors are live.
        let size = unsafe {
            match algorithm {
                Algo::Forward(algo) => call::get_convolution_forward_workspace_size(
                    handle, input, weights, settings, output, algo,
                ),
                Algo::Data(algo) => call::get_convolution_backward_data_workspace_size(
                    handle, weights, output, settings, input, algo,
                ),
                Algo::Weights(algo) => call::get_convolution_backward_filter_workspace_size(
                    handle, input, output, settings, weights, algo,
                ),
            }
        };
        let workspace_size = size.ok().filter(|&size| size <= cudnn.workspace.len())?;
        let described = Rc::clone(&described);
        Some((
            name.to_owned(),
            Method::Algorithm(Algorithm { described, algorithm, workspace_size }),
        ))
    });
    Ok(supported.collect())
}

impl Algorithm {
    /// # Safety
    /// The handle is live, and the buffers have the sizes that were planned for.
    pub unsafe fn run(&self, handle: sys::cudnnHandle_t, buffers: &Buffers) -> Result<()> {
        let factors = [1.0f32, 0.0];
        let [one, zero] = factors.each_ref().map(|factor| ptr::from_ref(factor).cast());
        let Descriptors { input: x, weights: w, output: y, settings } = *self.described;
        let Buffers { operands: [a, b], result, workspace: room } = *buffers;
        let size = self.workspace_size;
        // SAFETY: the descriptors are live, and the caller vouches for the rest.
        Ok(unsafe {
            match self.algorithm {
                Algo::Forward(algo) => call::convolution_forward(
                    handle, one, x, a, w, b, settings, algo, room, size, zero, y, result,
                ),
                Algo::Data(algo) => call::convolution_backward_data(
                    handle, one, w, b, y, a, settings, algo, room, size, zero, x, result,
                ),
                Algo::Weights(algo) => call::convolution_backward_filter(
                    handle, one, x, a, y, b, settings, algo, room, size, zero, w, result,
                ),
            }
        }?)
    }
}

struct Descriptors {
    input: sys::cudnnTensorDescriptor_t,
    weights: sys::cudnnFilterDescriptor_t,
    output: sys::cudnnTensorDescriptor_t,
    settings: sys::cudnnConvolutionDescriptor_t,
}

impl Descriptors {
    fn new(conv: &Conv2d, element: DataType) -> Result<Self> {
        let ints = |values: [usize; 4]| -> Result<[i32; 4]> {
            let [a, b, c, d] = values.map(i32::try_from);
            Ok([a?, b?, c?, d?])
        };
        let (input, weights) = (ints(conv.input)?, ints(conv.weights)?);
        let output = ints(conv.output_shape())?;
        let [pad_h, pad_w, stride_h, stride_w] =
            ints([conv.padding[0], conv.padding[1], conv.stride[0], conv.stride[1]])?;
        let [dilation_h, dilation_w, groups, _] =
            ints([conv.dilation[0], conv.dilation[1], conv.groups, 0])?;
        let nchw = sys::cudnnTensorFormat_t::CUDNN_TENSOR_NCHW;

        let described = Self {
            input: call::create_tensor_descriptor()?,
            weights: call::create_filter_descriptor()?,
            output: call::create_tensor_descriptor()?,
            settings: call::create_convolution_descriptor()?,
        };
        // SAFETY: the descriptors were just made.
        unsafe {
            call::set_tensor4d_descriptor(described.input, nchw, element, input)?;
            call::set_filter4d_descriptor(described.weights, element, nchw, weights)?;
            call::set_tensor4d_descriptor(described.output, nchw, element, output)?;
            call::set_convolution2d_descriptor(
                described.settings,
                pad_h,
                pad_w,
                stride_h,
                stride_w,
                dilation_h,
                dilation_w,
                sys::cudnnConvolutionMode_t::CUDNN_CROSS_CORRELATION,
                DataType::CUDNN_DATA_FLOAT,
            )?;
            call::set_convolution_group_count(described.settings, groups)?;
            // The default would allow TF32.
            let plain_fma = sys::cudnnMathType_t::CUDNN_FMA_MATH;
            call::set_convolution_math_type(described.settings, plain_fma)?;
        }
        Ok(described)
    }
}

impl Drop for Descriptors {
    fn drop(&mut self) {
        // SAFETY: each descriptor is ours and is destroyed once. Queued work holds copies.
        unsafe {
            let _ = call::destroy_tensor_descriptor(self.input);
            let _ = call::destroy_filter_descriptor(self.weights);
            let _ = call::destroy_tensor_descriptor(self.output);
            let _ = call::destroy_convolution_descriptor(self.settings);
        }
    }
}
