//! What the two libraries have in common.

use std::ffi::c_void;

use anyhow::Result;
use hip_rs::hip_sys::hipStream_t;

pub type Handle = *mut c_void;

#[derive(Clone, Copy, Debug)]
pub enum DataType {
    F16,
    Bf16,
    F32,
}

/// The arguments of `output = a * b`, with sums in f32. Each address is of a buffer that is as
/// large as its shape says, and that work on the stream may use.
pub struct Call {
    pub data_type: DataType,
    pub is_transposed: [bool; 2],
    /// The rows, the columns and the depth.
    pub lengths: [usize; 3],
    pub a: *const c_void,
    pub b: *const c_void,
    pub output: *mut c_void,
    /// With its size in bytes.
    pub workspace: (*mut c_void, usize),
    pub stream: hipStream_t,
}

impl Call {
    /// The factors of the product, and of what the output held before.
    pub const SCALES: [&f32; 2] = [&1.0, &0.0];

    /// The operands' `rocblas_operation`s, which are also their `hipblasOperation_t`s.
    pub fn operations(&self) -> [i32; 2] {
        self.is_transposed.map(|is_transposed| if is_transposed { 112 } else { 111 })
    }

    /// The rows and columns of `a`, `b` and the output, as they are stored.
    pub fn shapes(&self) -> [[usize; 2]; 3] {
        let [rows, columns, depth] = self.lengths;
        let a = if self.is_transposed[0] { [depth, rows] } else { [rows, depth] };
        let b = if self.is_transposed[1] { [columns, depth] } else { [depth, columns] };
        [a, b, [rows, columns]]
    }
}

/// A library that has many kernels for one product, which it calls solutions.
pub trait Blas {
    type Solution;

    /// Lists the solutions for `call`, starting with the library's own choice.
    fn solutions(&self, call: &Call) -> Result<Vec<Self::Solution>>;

    /// Queues the product.
    fn multiply(&self, call: &Call, solution: &Self::Solution) -> Result<()>;
}

/// Loads a library for the rest of the process.
pub fn open(name: &str) -> Result<&'static libloading::Library> {
    // SAFETY: AMD's libraries are trusted to start.
    Ok(Box::leak(Box::new(unsafe { libloading::Library::new(name) }?)))
}

/// Calls a function of a library, whose parameters have the types after the arguments, and which
/// returns 0 for success. It must be in an `unsafe` block.
macro_rules! call {
    ($library:expr, $name:ident($($argument:expr => $type:ty),* $(,)?)) => {{
        let function = $library.get::<unsafe extern "C" fn($($type),*) -> u32>(stringify!($name))?;
        let status = function($($argument),*);
        anyhow::ensure!(status == 0, "{} gave status {status}", stringify!($name));
    }};
}
pub(crate) use call;
