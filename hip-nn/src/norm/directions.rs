//! The forward pass and the gradients, which are alike for every norm.

use hip_kernels::norm::Norm;
use hip_rs::Stream;
use hip_rs::internal::ensure_all_on;

use super::{GroupNorm, LayerNorm, RmsNorm};
use crate::attempt::Attempt;
use crate::forms::both_forms;
use crate::{Float, Result, Tensor};

/// The gradients of a [`LayerNorm`], an [`RmsNorm`] or a [`GroupNorm`].
///
/// ```
/// # use hip_nn::{LayerNorm, Tensor};
/// # let stream = hip_sim::device("gfx803")?.create_stream()?;
/// let (x, dy) = (Tensor::<f32>::randn(&stream, &[3, 2], 0)?, Tensor::ones(&stream, &[3, 2])?);
/// let gradients = LayerNorm::new().backward(&stream, &x, None, &dy)?;
/// assert_eq!(gradients.bias.to_vec(&stream)?, [3.0, 3.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct NormGradients<T: Float> {
    /// The input's gradient, in its shape.
    pub input: Tensor<T>,
    /// The weight's gradient, in its shape.
    pub weight: Tensor<T>,
    /// The bias's gradient, in its shape.
    pub bias: Tensor<T>,
}

impl<T: Float> NormGradients<T> {
    /// Groups tensors that `backward_into` is to write.
    pub fn new(input: Tensor<T>, weight: Tensor<T>, bias: Tensor<T>) -> Self {
        Self { input, weight, bias }
    }
}

macro_rules! directions {
    ($($norm:ident: $name:literal),+) => {$(
        impl $norm {
            pub(super) const ATTEMPT: Attempt = Attempt($name);

            /// Sets what is added to the variance, or to the mean square, before its root is taken.
            pub const fn epsilon(self, epsilon: f64) -> Self {
                Self { epsilon, ..self }
            }

            both_forms!(
                /// Normalises `input`. A missing weight is 1, and a missing bias is 0. Fails if either
                /// has the wrong shape, or if the settings do not fit the input.
                ///
                /// The work is in `f32`, so no `f16` value can overflow it. As in PyTorch, a row
                /// whose squares overflow `f32` gives zeros or NaN.
                #[into(forward_into, output)]
                pub fn forward<T: Float>(
                    &self,
                    stream: &Stream,
                    input: &Tensor<T>,
                    weight: Option<&Tensor<T>>,
                    bias: Option<&Tensor<T>>,
                ) -> Result<Tensor<T>> {
                    let norm = self.check(input, &[("weight", weight), ("bias", bias)])?;
                    let parameters = [weight, bias].map(|each| each.map(Tensor::view));
                    Self::ATTEMPT.write(stream, ("output", output), input.shape(), |y| {
                        norm.forward(stream, input.view(), parameters, y)
                    })
                }
            );

            /// Computes the gradients of the input, the weight and the bias. Fails as `forward` does, or
            /// if the output's gradient does not have the input's shape.
            pub fn backward<T: Float>(
                &self,
                stream: &Stream,
                input: &Tensor<T>,
                weight: Option<&Tensor<T>>,
                output_gradient: &Tensor<T>,
            ) -> Result<NormGradients<T>> {
                let (_, parameter) = self.problem(input.shape())?;
                let new = |shape| Tensor::unwritten(stream, shape);
                let mut all = NormGradients::new(new(input.shape())?, new(parameter)?, new(parameter)?);
                self.backward_into(stream, input, weight, output_gradient, &mut all).map(|()| all)
            }

            /// Does what [`backward`](Self::backward) does, but writes `gradients`.
            pub fn backward_into<T: Float>(
                &self,
                stream: &Stream,
                input: &Tensor<T>,
                weight: Option<&Tensor<T>>,
                output_gradient: &Tensor<T>,
                gradients: &mut NormGradients<T>,
            ) -> Result<()> {
                let NormGradients { input: dx, weight: dw, bias: db } = gradients;
                let norm = self.check(
                    input,
                    &[("weight", weight), ("weight's gradient", Some(dw)), ("bias's gradient", Some(db))],
                )?;
                Self::ATTEMPT.expect("output's gradient", output_gradient, input.shape())?;
                Self::ATTEMPT.expect("input's gradient", dx, input.shape())?;
                ensure_all_on(stream, [dw.device(), db.device()])?;
                let operands = [input.view(), output_gradient.view()];
                let results = [dx, dw, db].map(Tensor::buffer_mut);
                Self::ATTEMPT.run(norm.backward(stream, operands, weight.map(Tensor::view), results))
            }

            fn check<T: Float>(
                &self,
                input: &Tensor<T>,
                parameters: &[(&str, Option<&Tensor<T>>)],
            ) -> Result<Norm> {
                Self::ATTEMPT.ensure(self.epsilon >= 0.0, "epsilon", self.epsilon, "at least 0")?;
                let (norm, shape) = self.problem(input.shape())?;
                for &(name, parameter) in parameters {
                    parameter.map_or(Ok(()), |given| Self::ATTEMPT.expect(name, given, shape))?;
                }
                Ok(norm)
            }
        }
    )+};
}

directions!(LayerNorm: "layer norm", RmsNorm: "RMS norm", GroupNorm: "group norm");
