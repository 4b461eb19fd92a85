//! A convolution and its bias, carried out by MIOpen.

use std::sync::Arc;

use hip_rs::Stream;
use miopen_rs::{Convolution, FilterDescriptor, ForwardPlan, Library, Search, TensorDescriptor};

use super::Conv2d;
use crate::provider::SharedHandle;
use crate::{Float, Result, Tensor};

pub(super) struct Forward<T> {
    plan: ForwardPlan<T>,
    handle: Arc<SharedHandle>,
    library: Library,
}

impl<T: Float> Forward<T> {
    pub(super) fn new(
        stream: &Stream,
        input: [usize; 4],
        weights: [usize; 4],
        Conv2d { settings, workspace_limit, .. }: &Conv2d,
    ) -> Result<Self> {
        let handle = SharedHandle::of(stream)?;
        let conv = Convolution::new(TensorDescriptor::new(input)?, FilterDescriptor::new(weights)?)
            .stride(settings.stride)
            .padding(settings.padding)
            .dilation(settings.dilation)
            .groups(settings.groups)
            .search(Search::Find);
        let (plan, library) = handle.on(stream, |handle| {
            let usual_limit = handle.workspace_limit();
            handle.set_workspace_limit(workspace_limit.unwrap_or(usual_limit));
            let plan = handle.plan_forward(&conv);
            // Other plans share the handle.
            handle.set_workspace_limit(usual_limit);
            Ok((plan?, *handle.library()))
        })?;
        let forward = Self { plan, handle, library };

        // MIOpen compiles some kernels only when they first run. One that does not compile should
        // fail the plan, while another provider can still be chosen.
        let zeros = |shape: &[usize]| Tensor::zeros(stream, shape);
        let (bias, mut output) = (zeros(&weights[..1])?, zeros(&forward.output_shape())?);
        forward.run_into(stream, &zeros(&input)?, &zeros(&weights)?, Some(&bias), &mut output)?;
        Ok(forward)
    }

    pub(super) fn output_shape(&self) -> [usize; 4] {
        self.plan.output().shape().try_into().expect("the input has four dimensions")
    }

    pub(super) fn description(&self) -> String {
        format!("solution {} of {}", self.plan.solution(), self.library)
    }

    pub(super) fn run_into(
        &self,
        stream: &Stream,
        input: &Tensor<T>,
        weights: &Tensor<T>,
        bias: Option<&Tensor<T>>,
        output: &mut Tensor<T>,
    ) -> Result<()> {
        self.handle.on(stream, |handle| {
            if let Some(bias) = bias {
                // Checked first, so that a mistake leaves the output as it was.
                handle.stream().submit(|access| access.read(bias.as_slice()))??;
            }
            handle.forward(
                &self.plan,
                input.as_slice(),
                weights.as_slice(),
                output.as_mut_slice(),
            )?;
            bias.map_or(Ok(()), |bias| {
                handle.add_bias(self.plan.output(), bias.as_slice(), output.as_mut_slice())
            })
        })
    }
}
