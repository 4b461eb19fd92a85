//! cuDNN's convolutions on a hip-cuda stream: NCHW, f32 sums, no tensor cores.

mod algorithms;
mod engines;

use std::ffi::c_void;

use anyhow::{Context, Result, ensure};
use cudarc::cudnn::result::{self as call, CudnnError};
use cudarc::cudnn::sys::{self, cudnnDataType_t as DataType};
use hip_nn::{Float, Tensor};
use hip_nn_reference::Conv2d;
use hip_rs::{DeviceBuffer, Stream};

use self::algorithms::Algorithm;
use self::engines::Engine;
use crate::direction::Direction;

const WORKSPACE_BYTES: usize = 8 << 30;

/// The handle lives as long as the process.
pub struct Cudnn {
    handle: sys::cudnnHandle_t,
    stream: Stream,
    workspace: DeviceBuffer<u8>,
}

/// One of cuDNN's ways to run one convolution.
pub struct Plan {
    pub name: String,
    method: Method,
    /// Of the two operands and the result.
    bytes: [usize; 3],
}

/// cuDNN has two interfaces, and the search covers both.
enum Method {
    Algorithm(Algorithm),
    Engine(Engine),
}

/// Device addresses.
struct Buffers {
    operands: [*const c_void; 2],
    result: *mut c_void,
    workspace: *mut c_void,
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
        let workspace = stream.zeros(WORKSPACE_BYTES)?;
        Ok(Self { handle, stream: stream.clone(), workspace })
    }

    pub fn version(&self) -> String {
        let number = call::get_version();
        format!("{}.{}", number / 10_000, number / 100 % 100)
    }

    /// The f32 plan that adds plain products, with no transform, and supports every shape.
    pub fn plain_plan(&self, conv: &Conv2d, direction: Direction) -> Result<Plan> {
        let element = data_type::<f32>();
        let all = self.stream.submit(|_| algorithms::all(self, conv, direction, element))??;
        let plain = all.into_iter().find(|(name, _)| algorithms::PLAIN.contains(&name.as_str()));
        Ok(Plan::new::<f32>(direction.shapes(conv), plain.context("cuDNN refuses this layer")?))
    }

    /// Every plan whose workspace fits.
    pub fn plans<T: Float>(&self, conv: &Conv2d, direction: Direction) -> Result<Vec<Plan>> {
        self.stream.submit(|_| {
            let engines = engines::all(self, conv, direction, data_type::<T>())?;
            let algorithms = algorithms::all(self, conv, direction, data_type::<T>())?;
            let ways = engines.into_iter().chain(algorithms);
            Ok(ways.map(|way| Plan::new::<T>(direction.shapes(conv), way)).collect())
        })?
    }

    pub fn run<T: Float>(
        &mut self,
        plan: &Plan,
        [a, b]: [&Tensor<T>; 2],
        result: &mut Tensor<T>,
    ) -> Result<()> {
        let bytes = [a.len(), b.len(), result.len()].map(|len| len * size_of::<T>());
        ensure!(bytes == plan.bytes, "the tensors are not the ones planned for");
        self.stream.submit(|access| {
            let buffers = Buffers {
                operands: [access.read(a.as_slice())?.cast(), access.read(b.as_slice())?.cast()],
                result: access.write(result.as_mut_slice())?.cast(),
                workspace: access.write(&mut self.workspace)?.cast(),
            };
            // SAFETY: the tensors' sizes were just checked, and the workspace's when planning.
            unsafe {
                match &plan.method {
                    Method::Algorithm(algorithm) => algorithm.run(self.handle, &buffers),
                    Method::Engine(engine) => engine.run(self.handle, &buffers),
                }
            }
        })?
    }
}

impl Plan {
    fn new<T>(shapes: [[usize; 4]; 3], (name, method): (String, Method)) -> Self {
        let bytes = shapes.map(|shape| shape.iter().product::<usize>() * size_of::<T>());
        Self { name, method, bytes }
    }
}

fn data_type<T: Float>() -> DataType {
    match T::KERNEL_TYPE {
        hip_kernels::ElementType::F16 => DataType::CUDNN_DATA_HALF,
        hip_kernels::ElementType::F32 => DataType::CUDNN_DATA_FLOAT,
        other => unimplemented!("{other} has no comparison with cuDNN"),
    }
}
