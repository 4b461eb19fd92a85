//! Times a planned forward call against `miopenConvolutionForwardImmediate`.
//!
//! The solution is the naive one, which is one launch: the cheapest call, and so the hardest test.

use std::ffi::c_void;
use std::ptr::null_mut;

use anyhow::{Result, ensure};
use hip_conformance::{Contest, compare};
use hip_rs::{DeviceBuffer, Stream};
use miopen_rs::miopen_sys::*;
use miopen_rs::{Convolution, FilterDescriptor, ForwardPlan, Handle, TensorDescriptor};

const MOST_RATIO: f64 = 1.05;
const ROUNDS: usize = 300;

struct Bench {
    handle: Handle,
    plan: ForwardPlan<f32>,
    buffers: [DeviceBuffer<f32>; 3],
    /// For the raw call: the descriptors and addresses of `w`, `x` and `y`.
    tensors: [(miopenTensorDescriptor_t, *mut c_void); 3],
    convolution: miopenConvolutionDescriptor_t,
}

fn succeed(status: miopenStatus_t) -> Result<()> {
    ensure!(status == miopenStatus_t::miopenStatusSuccess, "MIOpen gave status {}", status.0);
    Ok(())
}

pub fn measure(mut handle: Handle) -> Result<()> {
    let (stream, api) = (handle.stream().clone(), handle.library().api());
    handle.set_workspace_limit(0);
    let conv = Convolution::new(
        TensorDescriptor::new([1, 1, 1, 3])?,
        FilterDescriptor::new([1, 1, 1, 2])?,
    );
    let plan = handle.plan_forward(&conv)?;
    let mut buffers =
        [stream.upload(&[1.0, 10.0])?, stream.upload(&[1.0, 2.0, 3.0])?, stream.zeros(2)?];
    let (mut tensors, mut convolution) = ([(null_mut(), null_mut()); 3], null_mut());
    // SAFETY: each descriptor is created before it is set up, and is never destroyed.
    unsafe {
        for ((descriptor, address), buffer) in tensors.iter_mut().zip(&mut buffers) {
            succeed(api.miopenCreateTensorDescriptor(descriptor))?;
            let (float, width) = (miopenDataType_t::miopenFloat, buffer.len() as i32);
            succeed(api.miopenSet4dTensorDescriptor(*descriptor, float, 1, 1, 1, width))?;
            *address = stream.submit(|access| access.write(buffer))??.cast();
        }
        succeed(api.miopenCreateConvolutionDescriptor(&mut convolution))?;
        let mode = miopenConvolutionMode_t::miopenConvolution;
        succeed(api.miopenInitConvolutionDescriptor(convolution, mode, 0, 0, 1, 1, 1, 1))?;
    }
    println!("solution {}", plan.solution());
    let ratio = compare(&mut Bench { handle, plan, buffers, tensors, convolution }, ROUNDS)?;
    ensure!(ratio <= MOST_RATIO, "a planned call costs over {MOST_RATIO} times a raw one");
    Ok(())
}

impl Contest for Bench {
    const BATCH: u32 = 100;

    fn stream(&self) -> &Stream {
        self.handle.stream()
    }

    fn reset(&mut self) -> Result<()> {
        Ok(self.handle.stream().fill(0.0, &mut self.buffers[2])?)
    }

    fn queue_checked(&mut self) -> Result<()> {
        let [w, x, y] = &mut self.buffers;
        Ok((0..Self::BATCH).try_for_each(|_| self.handle.forward(&self.plan, &*x, &*w, &mut *y))?)
    }

    fn queue_raw(&mut self) -> Result<()> {
        let (api, handle, solution) =
            (self.handle.library().api(), self.handle.as_raw(), self.plan.solution());
        let ([w, x, y], conv) = (self.tensors, self.convolution);
        (0..Self::BATCH).try_for_each(|_| {
            // SAFETY: each address holds its tensor, and the solution needs no workspace.
            succeed(unsafe {
                api.miopenConvolutionForwardImmediate(
                    handle,
                    w.0,
                    w.1,
                    x.0,
                    x.1,
                    conv,
                    y.0,
                    y.1,
                    null_mut(),
                    0,
                    solution,
                )
            })
        })
    }

    fn verify(&self) -> Result<()> {
        ensure!(self.stream().download(&self.buffers[2])? == [21.0, 32.0], "the result is wrong");
        Ok(())
    }
}
