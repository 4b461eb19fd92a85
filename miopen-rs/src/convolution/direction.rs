//! MIOpen's three families of convolution functions, behind one set of arguments.

use std::ffi::c_void;

use miopen_sys::{miopenConvSolution_t, miopenConvolutionDescriptor, miopenTensorDescriptor};

use crate::Result;
use crate::handle::Call;
use crate::raw::{Descriptor, call};

/// Which of a convolution's three tensors is computed from the other two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// `y`, from `w` and `x`.
    Forward,
    /// `dx`, from `dy` and `w`.
    BackwardData,
    /// `dw`, from `dy` and `x`.
    BackwardWeights,
}

/// A convolution in one direction, as MIOpen sees it.
pub(super) struct Descriptors {
    pub(super) direction: Direction,
    /// The two tensors that are read, then the one that is written: `w, x, y` forward, `dy, w, dx`
    /// for the data, and `dy, x, dw` for the weights. MIOpen's queries take them in this order.
    pub(super) tensors: [Descriptor<miopenTensorDescriptor>; 3],
    pub(super) convolution: Descriptor<miopenConvolutionDescriptor>,
}

/// The addresses of a [`Descriptors`]' tensors, in its order.
#[derive(Clone, Copy)]
pub(super) struct Addresses(pub *const c_void, pub *const c_void, pub *mut c_void);

/// Calls the direction's member of a family whose arguments start with the handle and descriptors.
macro_rules! query {
    ($this:expr, $call:expr, [$forward:ident, $data:ident, $weights:ident]($($argument:expr),*)) => {{
        let ([a, b, out], conv) = ($this.tensors.each_ref().map(|each| each.pointer), $this.convolution.pointer);
        let handle = $call.handle;
        match $this.direction {
            Direction::Forward => call!(in $call, $forward(handle, a, b, conv, out, $($argument),*)),
            Direction::BackwardData => call!(in $call, $data(handle, a, b, conv, out, $($argument),*)),
            Direction::BackwardWeights => call!(in $call, $weights(handle, a, b, conv, out, $($argument),*)),
        }
    }};
}

impl Descriptors {
    /// The solutions that apply, best first by MIOpen's stored timings or else by its estimates.
    pub(super) fn solutions(&self, call: &Call<'_, '_>) -> Result<Vec<miopenConvSolution_t>> {
        let (mut solutions, mut count) = ([miopenConvSolution_t::default(); 32], 0);
        // SAFETY: the descriptors are alive, and the array has the length that is given.
        unsafe {
            query!(
                self,
                call,
                [
                    miopenConvolutionForwardGetSolution,
                    miopenConvolutionBackwardDataGetSolution,
                    miopenConvolutionBackwardWeightsGetSolution
                ](solutions.len(), &mut count, solutions.as_mut_ptr())
            )
        }?;
        Ok(solutions.into_iter().take(count).collect())
    }

    /// The bytes of workspace that the solution needs.
    pub(super) fn workspace_of(&self, call: &Call<'_, '_>, solution: u64) -> Result<usize> {
        let mut bytes = 0;
        // SAFETY: the descriptors are alive, and `bytes` outlives the call.
        unsafe {
            query!(
                self,
                call,
                [
                    miopenConvolutionForwardGetSolutionWorkspaceSize,
                    miopenConvolutionBackwardDataGetSolutionWorkspaceSize,
                    miopenConvolutionBackwardWeightsGetSolutionWorkspaceSize
                ](solution, &mut bytes)
            )
        }?;
        Ok(bytes)
    }

    /// MIOpen does not check that the solution applies, so it must be one of [`Self::solutions`] or
    /// the naive one.
    pub(super) fn compile(&self, call: &Call<'_, '_>, solution: u64) -> Result<()> {
        // SAFETY: the descriptors are alive.
        unsafe {
            query!(
                self,
                call,
                [
                    miopenConvolutionForwardCompileSolution,
                    miopenConvolutionBackwardDataCompileSolution,
                    miopenConvolutionBackwardWeightsCompileSolution
                ](solution)
            )
        }
    }

    /// # Safety
    /// Each address must hold its tensor, and the call's workspace the `bytes` that `solution` needs.
    #[inline]
    pub(super) unsafe fn queue(
        &self,
        call: &Call<'_, '_>,
        addresses: Addresses,
        solution: u64,
        bytes: usize,
    ) -> Result<()> {
        let ([a, b, out], conv) =
            (self.tensors.each_ref().map(|each| each.pointer), self.convolution.pointer);
        let (Addresses(a_at, b_at, out_at), Call { handle, workspace, .. }) = (addresses, call);
        macro_rules! queue {
            ($function:ident) => {
                call!(
                    in call,
                    $function(
                        *handle, a, a_at, b, b_at, conv, out, out_at, *workspace, bytes, solution
                    )
                )
            };
        }
        // SAFETY: the caller vouches for the memory.
        unsafe {
            match self.direction {
                Direction::Forward => queue!(miopenConvolutionForwardImmediate),
                Direction::BackwardData => queue!(miopenConvolutionBackwardDataImmediate),
                Direction::BackwardWeights => queue!(miopenConvolutionBackwardWeightsImmediate),
            }
        }
    }
}
