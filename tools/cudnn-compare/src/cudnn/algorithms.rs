//! cuDNN's legacy interface, which offers a fixed list of algorithms.

use std::rc::Rc;

use anyhow::Result;
use cudarc::cudnn::result as call;
use cudarc::cudnn::sys::{self, cudnnConvolutionFwdAlgo_t as Algo, cudnnDataType_t as DataType};
use hip_nn_reference::Conv2d;

use super::{Buffers, Cudnn, Method};

pub const PLAIN: &str = "implicit_gemm";

/// All that cuDNN implements.
const ALGORITHMS: [(&str, Algo); 7] = [
    (PLAIN, Algo::CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_GEMM),
    ("precomp_gemm", Algo::CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_PRECOMP_GEMM),
    ("gemm", Algo::CUDNN_CONVOLUTION_FWD_ALGO_GEMM),
    ("fft", Algo::CUDNN_CONVOLUTION_FWD_ALGO_FFT),
    ("fft_tiling", Algo::CUDNN_CONVOLUTION_FWD_ALGO_FFT_TILING),
    ("winograd", Algo::CUDNN_CONVOLUTION_FWD_ALGO_WINOGRAD),
    ("winograd_nonfused", Algo::CUDNN_CONVOLUTION_FWD_ALGO_WINOGRAD_NONFUSED),
];

pub struct Algorithm {
    described: Rc<Descriptors>,
    algorithm: Algo,
    workspace_size: usize,
}

/// The algorithms that support `conv`, by name.
pub fn all(cudnn: &Cudnn, conv: &Conv2d, element: DataType) -> Result<Vec<(String, Method)>> {
    let described = Rc::new(Descriptors::new(conv, element)?);
    let Descriptors { input, weights, output, settings } = *described;
    let supported = ALGORITHMS.into_iter().filter_map(|(name, algorithm)| {
        // SAFETY: the handle and the descriptors are live.
        let size = unsafe {
            let handle = cudnn.handle;
            call::get_convolution_forward_workspace_size(
                handle, input, weights, settings, output, algorithm,
            )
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
        let (alpha, beta) = (1.0f32, 0.0f32);
        // SAFETY: the descriptors are live, and the caller vouches for the rest.
        unsafe {
            call::convolution_forward(
                handle,
                (&raw const alpha).cast(),
                self.described.input,
                buffers.input,
                self.described.weights,
                buffers.weights,
                self.described.settings,
                self.algorithm,
                buffers.workspace,
                self.workspace_size,
                (&raw const beta).cast(),
                self.described.output,
                buffers.output,
            )?;
        }
        Ok(())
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
