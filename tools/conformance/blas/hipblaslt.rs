//! hipBLASLt 1, as `hipblaslt.h` of ROCm 7.2 declares it.

use std::ffi::c_void;
use std::ptr::null_mut;

use anyhow::Result;
use hip_rs::hip_sys::hipStream_t;
use libloading::Library;

use crate::library::{self, Blas, Call, DataType, Handle, call};

/// `HIPBLAS_COMPUTE_32F`.
const SUMS_IN_F32: u32 = 2;
/// `HIPBLASLT_MATMUL_DESC_TRANSA` and `TRANSB`.
const OPERATION_ATTRIBUTES: [u32; 2] = [0, 1];
/// `HIPBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES`.
const WORKSPACE_ATTRIBUTE: u32 = 1;
const MOST_SOLUTIONS: usize = 256;

/// A `hipblasLtMatmulHeuristicResult_t`, which starts with its algorithm.
#[repr(C)]
#[derive(Clone, Default)]
pub struct Solution([u64; 7]);

pub struct HipBlasLt {
    library: &'static Library,
    handle: Handle,
}

fn data_type(data_type: DataType) -> u32 {
    match data_type {
        DataType::F32 => 0,
        DataType::F16 => 2,
        DataType::Bf16 => 14,
    }
}

impl HipBlasLt {
    pub fn open() -> Result<Self> {
        let (library, mut handle) = (library::open("libhipblaslt.so.1")?, null_mut());
        // SAFETY: `handle` outlives the call.
        unsafe { call!(library, hipblasLtCreate(&mut handle => *mut Handle)) };
        Ok(Self { library, handle })
    }

    /// Makes descriptors of the product, its operands and its output. They last as long as the process.
    fn describe(&self, call: &Call) -> Result<[Handle; 4]> {
        let mut descriptors = [null_mut(); 4];
        let [product, layouts @ ..] = &mut descriptors;
        // SAFETY: each result and attribute outlives its call, and has the size that is given.
        unsafe {
            call!(self.library, hipblasLtMatmulDescCreate(
                product => *mut Handle, SUMS_IN_F32 => u32, data_type(DataType::F32) => u32
            ));
            for (attribute, operation) in OPERATION_ATTRIBUTES.into_iter().zip(call.operations()) {
                call!(self.library, hipblasLtMatmulDescSetAttribute(
                    *product => Handle, attribute => u32,
                    &operation => *const i32, size_of::<i32>() => usize
                ));
            }
            for (layout, [rows, columns]) in layouts.iter_mut().zip(call.shapes()) {
                call!(self.library, hipblasLtMatrixLayoutCreate(
                    layout => *mut Handle, data_type(call.data_type) => u32,
                    rows as u64 => u64, columns as u64 => u64, rows as i64 => i64
                ));
            }
        }
        Ok(descriptors)
    }
}

impl Blas for HipBlasLt {
    type Solution = Solution;

    fn solutions(&self, call: &Call) -> Result<Vec<Solution>> {
        let [product, a, b, output] = self.describe(call)?;
        let (mut preference, workspace_bytes) = (null_mut(), call.workspace.1 as u64);
        let (mut solutions, mut count) = (vec![Solution::default(); MOST_SOLUTIONS], 0);
        // SAFETY: each result and attribute outlives its call, and has the size that is given.
        unsafe {
            call!(self.library, hipblasLtMatmulPreferenceCreate(&mut preference => *mut Handle));
            call!(self.library, hipblasLtMatmulPreferenceSetAttribute(
                preference => Handle, WORKSPACE_ATTRIBUTE => u32,
                &workspace_bytes => *const u64, size_of::<u64>() => usize
            ));
            call!(self.library, hipblasLtMatmulAlgoGetHeuristic(
                self.handle => Handle, product => Handle,
                a => Handle, b => Handle, output => Handle, output => Handle,
                preference => Handle, MOST_SOLUTIONS as i32 => i32,
                solutions.as_mut_ptr() => *mut Solution, &mut count => *mut i32
            ));
        }
        solutions.truncate(count.try_into()?);
        Ok(solutions)
    }

    fn multiply(&self, call: &Call, solution: &Solution) -> Result<()> {
        let ([product, a, b, output], [alpha, beta]) = (self.describe(call)?, Call::SCALES);
        // SAFETY: the call's buffers have their shapes, and the work goes on its stream.
        unsafe {
            call!(self.library, hipblasLtMatmul(
                self.handle => Handle, product => Handle, alpha => *const f32,
                call.a => *const c_void, a => Handle, call.b => *const c_void, b => Handle,
                beta => *const f32,
                call.output => *const c_void, output => Handle,
                call.output => *mut c_void, output => Handle,
                solution => *const Solution,
                call.workspace.0 => *mut c_void, call.workspace.1 => usize,
                call.stream => hipStream_t
            ));
        }
        Ok(())
    }
}
