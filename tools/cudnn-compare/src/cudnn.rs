//! cuDNN's forward convolution on a hip-cuda stream: NCHW, f32 sums, no tensor cores.

use anyhow::{Result, ensure};
use cudarc::cudnn::result::{self as call, CudnnError};
use cudarc::cudnn::sys::{self, cudnnConvolutionFwdAlgo_t as Algo, cudnnDataType_t as DataType};
use hip_nn::{Element, Tensor};
use hip_nn_reference::Conv2d;
use hip_rs::{DeviceBuffer, Stream};

/// All that cuDNN has. The first supports every shape and adds plain products.
pub const ALGORITHMS: [(&str, Algo); 7] = [
    ("implicit_gemm", Algo::CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_GEMM),
    ("precomp_gemm", Algo::CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_PRECOMP_GEMM),
    ("gemm", Algo::CUDNN_CONVOLUTION_FWD_ALGO_GEMM),
    ("fft", Algo::CUDNN_CONVOLUTION_FWD_ALGO_FFT),
    ("fft_tiling", Algo::CUDNN_CONVOLUTION_FWD_ALGO_FFT_TILING),
    ("winograd", Algo::CUDNN_CONVOLUTION_FWD_ALGO_WINOGRAD),
    ("winograd_nonfused", Algo::CUDNN_CONVOLUTION_FWD_ALGO_WINOGRAD_NONFUSED),
];

const MOST_WORKSPACE_BYTES: usize = 16 << 30;

/// The handle lives as long as the process.
pub struct Cudnn {
    handle: sys::cudnnHandle_t,
    stream: Stream,
}

impl Cudnn {
    /// `stream` must be hip-cuda's, whose streams and pointers are CUDA's own.
    pub fn new(stream: &Stream) -> Result<Self> {
        // SAFETY: this only tries to load the library.
        let installed = unsafe { sys::is_culib_present() };
        ensure!(installed, "cuDNN was not found: put libcudnn.so.9 on the loader's path");
        let handle = stream.submit(|access| -> Result<_, CudnnError> {
            let handle = call::create_handle()?;
            // SAFETY: both handles are live, and `self` keeps the stream so.
            unsafe { call::set_stream(handle, access.raw_stream().cast()) }?;
            Ok(handle)
        })??;
        Ok(Self { handle, stream: stream.clone() })
    }

    pub fn version(&self) -> usize {
        call::get_version()
    }

    pub fn describe<T: Element>(&self, conv: &Conv2d) -> Result<Convolution<'_>> {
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
        let element = match size_of::<T>() {
            2 => DataType::CUDNN_DATA_HALF,
            _ => DataType::CUDNN_DATA_FLOAT,
        };

        let described = Convolution {
            cudnn: self,
            input: call::create_tensor_descriptor()?,
            weights: call::create_filter_descriptor()?,
            output: call::create_tensor_descriptor()?,
            settings: call::create_convolution_descriptor()?,
            bytes: [conv.input, conv.weights, conv.output_shape()]
                .map(|shape| shape.iter().product::<usize>() * size_of::<T>()),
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

pub struct Convolution<'a> {
    cudnn: &'a Cudnn,
    input: sys::cudnnTensorDescriptor_t,
    weights: sys::cudnnFilterDescriptor_t,
    output: sys::cudnnTensorDescriptor_t,
    settings: sys::cudnnConvolutionDescriptor_t,
    /// Of the input, the weights and the output.
    bytes: [usize; 3],
}

/// An algorithm that supports a convolution, with its workspace.
pub struct Prepared {
    algorithm: Algo,
    workspace: DeviceBuffer<u8>,
}

impl Convolution<'_> {
    /// `None` if the algorithm cannot do this convolution.
    pub fn prepare(&self, algorithm: Algo) -> Result<Option<Prepared>> {
        let Self { cudnn, input, weights, output, settings, .. } = *self;
        // SAFETY: the handle and the descriptors are live.
        let size = cudnn.stream.submit(|_| unsafe {
            let handle = cudnn.handle;
            call::get_convolution_forward_workspace_size(
                handle, input, weights, settings, output, algorithm,
            )
        })?;
        let Some(size) = size.ok().filter(|&size| size <= MOST_WORKSPACE_BYTES) else {
            return Ok(None);
        };
        Ok(Some(Prepared { algorithm, workspace: cudnn.stream.zeros(size)? }))
    }

    pub fn forward<T: Element>(
        &self,
        prepared: &mut Prepared,
        input: &Tensor<T>,
        weights: &Tensor<T>,
        output: &mut Tensor<T>,
    ) -> Result<()> {
        let bytes = [input.len(), weights.len(), output.len()].map(|len| len * size_of::<T>());
        ensure!(bytes == self.bytes, "the tensors are not the ones described");
        let Prepared { algorithm, workspace } = prepared;
        let workspace_size = workspace.len();
        let (alpha, beta) = (1.0f32, 0.0f32);
        self.cudnn.stream.submit(|access| {
            // SAFETY: each buffer has the size that its descriptor, or cuDNN's answer, gives.
            unsafe {
                call::convolution_forward(
                    self.cudnn.handle,
                    (&raw const alpha).cast(),
                    self.input,
                    access.read(input.as_slice())?.cast(),
                    self.weights,
                    access.read(weights.as_slice())?.cast(),
                    self.settings,
                    *algorithm,
                    access.write(workspace)?.cast(),
                    workspace_size,
                    (&raw const beta).cast(),
                    self.output,
                    access.write(output.as_mut_slice())?.cast(),
                )?;
            }
            Ok(())
        })?
    }
}

impl Drop for Convolution<'_> {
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
