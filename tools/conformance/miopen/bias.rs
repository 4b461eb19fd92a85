//! The bias's gradient as from ROCm 7.13 on, where `miopenConvolutionBackwardBias` does nothing.

use std::sync::OnceLock;

use anyhow::Result;
use hip_nn_reference::layers::channels;
use hip_rs::{Runtime, hip_sys};
use miopen_rs::{Handle, Layout, Library, TensorDescriptor, miopen_sys};

use crate::Cases;
use crate::data::{Tensor, Value};

/// With many terms, with one, and of one channel.
const SHAPES: [[usize; 4]; 4] = [[3, 5, 6, 7], [3, 2, 56, 57], [1, 4, 1, 1], [3, 1, 5, 5]];

pub(crate) fn add_typed<T: Value>(cases: &mut Cases, layout: Layout, suffix: &str) {
    cases.add(format!("N23 bias without its kernel {suffix}"), move |handle| {
        sums::<T>(handle, layout)
    });
}

fn sums<T: Value>(handle: &mut Handle, layout: Layout) -> Result<String> {
    let mut handle = without_bias_kernel(handle)?;
    let stream = handle.stream().clone();
    for shape in SHAPES {
        let (dy, values) = Tensor::<T>::random(&stream, shape, layout, 2)?;
        let mut db = Tensor::<T>::blank(&stream, [1, shape[1], 1, 1], layout)?;
        let tensor = TensorDescriptor::new(shape)?.with_layout(layout);
        handle.backward_bias(tensor, &dy.buffer, &mut db.buffer)?;
        let sums = channels(shape).into_iter().map(|all| all.iter().map(|&at| values[at]).sum());
        db.expect("db", &Vec::from_iter(sums))?;
    }
    Ok(String::new())
}

/// A handle of the same MIOpen, through a table that lacks that one function.
fn without_bias_kernel(handle: &Handle) -> Result<Handle> {
    static TABLES: OnceLock<(hip_sys::Api, miopen_sys::Api)> = OnceLock::new();
    let (hip, miopen) = (handle.stream().device().runtime().api(), handle.library().api());
    let lookup = |name: &std::ffi::CStr| match name == c"miopenConvolutionBackwardBias" {
        true => std::ptr::null(),
        false => miopen.address(name),
    };
    // SAFETY: the addresses are those of the real libraries' functions.
    let runtime = unsafe {
        let (hip, miopen) = TABLES.get_or_init(|| {
            (
                hip_sys::Api::from_lookup(|name| hip.address(name)),
                miopen_sys::Api::from_lookup(lookup),
            )
        });
        let runtime = Runtime::from_api(hip)?;
        Library::substitute(runtime.clone(), miopen);
        runtime
    };
    Ok(Handle::new(&runtime.device(0)?.create_stream()?)?)
}
