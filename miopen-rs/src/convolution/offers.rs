//! The solutions that MIOpen lists for a convolution, less those that must not run.

use std::fmt;

use miopen_sys::{miopenConvAlgorithm_t as Algorithm, miopenConvolutionAttrib_t as Attribute};

use super::direction::Descriptors;
use crate::raw::call;
use crate::{Error, Handle, Result};

/// The ids of MIOpen's plain loops, one for each direction. They need no workspace, and on a large
/// layer they run for so long that the driver may reset the GPU.
pub(super) const NAIVE: [u64; 3] = [85, 86, 87];

/// The algorithms that add up the products themselves, where Winograd's and the FFT add transforms.
const PLAIN: [Algorithm; 3] = [
    Algorithm::miopenConvolutionAlgoGEMM,
    Algorithm::miopenConvolutionAlgoDirect,
    Algorithm::miopenConvolutionAlgoImplicitGEMM,
];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Solution {
    pub(super) id: u64,
    pub(super) workspace: usize,
}

/// This is also its name in the tuning cache.
impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "solution {}", self.id)
    }
}

#[derive(Default)]
pub(super) struct Offers {
    /// In MIOpen's order. Each fits the handle's workspace limit, and none is naive.
    pub(super) solutions: Vec<Solution>,
    /// Why each of the others cannot be used.
    pub(super) refusals: Vec<String>,
}

impl Offers {
    /// The solutions of every algorithm.
    pub(super) fn all(handle: &mut Handle, descriptors: &Descriptors) -> Result<Self> {
        Self::list(handle, descriptors, |_| true)
    }

    /// The solutions of the [`PLAIN`] algorithms, after telling MIOpen through `descriptors` that
    /// results must repeat. It then leaves out its kernels with atomics, and turns off rocBLAS's.
    pub(super) fn plain(handle: &mut Handle, descriptors: &Descriptors) -> Result<Self> {
        let (conv, attribute) =
            (descriptors.convolution.pointer, Attribute::MIOPEN_CONVOLUTION_ATTRIB_DETERMINISTIC);
        // SAFETY: the descriptor is alive.
        unsafe { call!(handle.api(), miopenSetConvolutionAttribute(conv, attribute, 1)) }.map_err(
            |error| error.during("ask for results that repeat, which needs ROCm 5.3 or later"),
        )?;
        Self::list(handle, descriptors, |algorithm| PLAIN.contains(&algorithm))
    }

    fn list(
        handle: &mut Handle,
        descriptors: &Descriptors,
        is_wanted: impl Fn(Algorithm) -> bool,
    ) -> Result<Self> {
        let limit = handle.workspace_limit();
        let trusts_rocblas = handle.stream().device().target().major() != 8;
        handle.submit(0, |call| {
            let vet = |id, algorithm| {
                if algorithm == Algorithm::miopenConvolutionAlgoGEMM && !trusts_rocblas {
                    return Err(Error::unsupported("rocBLAS gives wrong numbers on gfx8 cards"));
                }
                match descriptors.workspace_of(call, id)? {
                    workspace if workspace <= limit => Ok(Solution { id, workspace }),
                    workspace => Err(Error::unsupported(format_args!(
                        "it needs {workspace} bytes of workspace, and the limit is {limit}"
                    ))),
                }
            };
            let mut offers = Self::default();
            let listed = descriptors.solutions(call).unwrap_or_else(|error| {
                offers.refusals.push(error.to_string());
                Vec::new()
            });
            for (id, algorithm) in listed.iter().map(|each| (each.solution_id, each.algorithm)) {
                if is_wanted(algorithm) && !NAIVE.contains(&id) {
                    match vet(id, algorithm) {
                        Ok(solution) => offers.solutions.push(solution),
                        Err(error) => offers.refusals.push(format!("solution {id}: {error}")),
                    }
                }
            }
            Ok(offers)
        })
    }
}
