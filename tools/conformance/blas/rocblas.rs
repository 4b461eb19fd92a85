//! rocBLAS 5, as `rocblas.h` and `rocblas-beta.h` of ROCm 7.2 declare it.

use std::ffi::c_void;
use std::ptr::null_mut;

use anyhow::Result;
use hip_rs::hip_sys::hipStream_t;
use libloading::Library;

use crate::library::{self, Blas, Call, DataType, Handle, call};

/// `rocblas_gemm_algo_solution_index`.
const BY_INDEX: u32 = 1;
/// `rocblas_atomics_allowed`.
const ATOMICS_ALLOWED: u32 = 1;
/// The index that leaves the choice to rocBLAS.
pub const OWN_CHOICE: i32 = 0;

pub struct RocBlas {
    library: &'static Library,
    handle: Handle,
}

impl RocBlas {
    pub fn open() -> Result<Self> {
        let (library, mut handle) = (library::open("librocblas.so.5")?, null_mut());
        // SAFETY: `handle` outlives the call.
        unsafe { call!(library, rocblas_create_handle(&mut handle => *mut Handle)) };
        Ok(Self { library, handle })
    }

    /// Lets it choose the kernels that split a sum among workgroups.
    pub fn allow_atomics(&self) -> Result<()> {
        // SAFETY: the handle is this library's.
        unsafe {
            call!(self.library, rocblas_set_atomics_mode(self.handle => Handle, ATOMICS_ALLOWED => u32))
        };
        Ok(())
    }
}

fn data_type(data_type: DataType) -> u32 {
    match data_type {
        DataType::F16 => 150,
        DataType::F32 => 151,
        DataType::Bf16 => 168,
    }
}

/// Calls one of the functions whose first parameters are those of `rocblas_gemm_ex`.
macro_rules! gemm {
    ($blas:ident, $call:ident, $name:ident($($rest:tt)*)) => {{
        let ([a_operation, b_operation], [alpha, beta]) = ($call.operations(), Call::SCALES);
        let [a_stride, b_stride, stride] = $call.shapes().map(|[rows, _]| rows as i32);
        let [rows, columns, depth] = $call.lengths.map(|length| length as i32);
        let element = data_type($call.data_type);
        call!($blas.library, $name(
            $blas.handle => Handle, a_operation => i32, b_operation => i32,
            rows => i32, columns => i32, depth => i32,
            alpha => *const f32,
            $call.a => *const c_void, element => u32, a_stride => i32,
            $call.b => *const c_void, element => u32, b_stride => i32,
            beta => *const f32,
            $call.output => *const c_void, element => u32, stride => i32,
            $call.output => *mut c_void, element => u32, stride => i32,
            data_type(DataType::F32) => u32, BY_INDEX => u32, $($rest)*
        ))
    }};
}

impl Blas for RocBlas {
    type Solution = i32;

    fn solutions(&self, call: &Call) -> Result<Vec<i32>> {
        let mut count = 0;
        // SAFETY: the call's buffers have their shapes. With no list, it only counts.
        unsafe {
            gemm!(self, call, rocblas_gemm_ex_get_solutions(
                0 => u32, null_mut() => *mut i32, &mut count => *mut i32
            ))
        };
        let mut indices = vec![0; count.try_into()?];
        // SAFETY: as above, and `indices` has `count` places.
        unsafe {
            gemm!(self, call, rocblas_gemm_ex_get_solutions(
                0 => u32, indices.as_mut_ptr() => *mut i32, &mut count => *mut i32
            ))
        };
        // So that each run takes the same ones, whatever the order of the list.
        indices.sort_unstable();
        indices.insert(0, OWN_CHOICE);
        Ok(indices)
    }

    fn multiply(&self, call: &Call, &index: &i32) -> Result<()> {
        // SAFETY: the call's buffers have their shapes, and the work goes on its stream.
        unsafe {
            call!(self.library, rocblas_set_stream(self.handle => Handle, call.stream => hipStream_t));
            gemm!(self, call, rocblas_gemm_ex(index => i32, 0 => u32));
        }
        Ok(())
    }
}
