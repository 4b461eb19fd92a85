//! Functions of one element.

use std::hash::{Hash, Hasher};

use hip_kernels::ElementType;
use hip_kernels::elementwise::{self as kernels, Input};
use hip_rs::Stream;

use crate::attempt::Attempt;
use crate::forms::both_forms;
use crate::{Element, Error, Float, Result, Tensor};

macro_rules! declare {
    ($(
        $(#[$meaning:meta])+ $variant:ident $(($($parameter:ident: $type:ty),+))? $_name:literal:
        $($_class:ident[$($_formula:literal),*])+;
    )+) => {
        /// A function of each element, with its gradient.
        ///
        /// All but `Not` take floats. `Abs`, `Neg`, `Relu`, `Sign` and the roundings also take integers.
        ///
        /// ```
        /// # use hip_nn::{Tensor, Unary};
        /// # let stream = hip_sim::device("gfx803")?.create_stream()?;
        /// let x = Tensor::from_slice(&stream, &[-2.0f32, 3.0], &[2])?;
        /// assert_eq!(Unary::LeakyRelu(0.5).forward(&stream, &x)?.to_vec(&stream)?, [-1.0, 3.0]);
        /// let dx = Unary::Relu.backward(&stream, &x, &Tensor::ones(&stream, &[2])?)?;
        /// assert_eq!(dx.to_vec(&stream)?, [0.0, 1.0]);
        /// # Ok::<(), Box<dyn std::error::Error>>(())
        /// ```
        #[derive(Clone, Copy, Debug)]
        #[non_exhaustive]
        pub enum Unary {
            $($(#[$meaning])+ $variant $(($($type),+))?,)+
        }

        impl Unary {
            pub(super) fn function(self) -> (kernels::Unary, [f32; 2]) {
                match self {
                    $(Self::$variant $(($($parameter),+))? => {
                        (kernels::Unary::$variant, padded([$($($parameter),+)?]))
                    })+
                }
            }
        }
    };
}

hip_kernels::unary_functions!([declare]);

fn padded<const N: usize>(parameters: [f32; N]) -> [f32; 2] {
    std::array::from_fn(|at| parameters.get(at).copied().unwrap_or(0.0))
}

impl Unary {
    both_forms!(
        /// Applies the function to each element of `input`. Fails if it does not take their type.
        #[into(forward_into, output)]
        pub fn forward<T: Element>(self, stream: &Stream, input: &Tensor<T>) -> Result<Tensor<T>> {
            self.attempt::<T>()?.write(stream, ("output", output), input.shape(), |y| {
                kernels::unary(stream, self.function(), input.view().into(), y)
            })
        }

        /// Computes the gradient of `input` from that of the output. Fails if their shapes differ.
        #[into(backward_into, input_gradient)]
        pub fn backward<T: Float>(
            self,
            stream: &Stream,
            input: &Tensor<T>,
            output_gradient: &Tensor<T>,
        ) -> Result<Tensor<T>> {
            let attempt = self.attempt::<T>()?;
            attempt.expect("output's gradient", output_gradient, input.shape())?;
            let operands = [input.view().into(), output_gradient.view().into()];
            attempt.write(stream, ("input's gradient", input_gradient), input.shape(), |dx| {
                kernels::unary_gradient(stream, self.function(), operands, dx)
            })
        }
    );

    /// Replaces each element of `tensor` with its value under the function, on `stream`.
    pub fn forward_in_place<T: Element>(
        self,
        stream: &Stream,
        tensor: &mut Tensor<T>,
    ) -> Result<()> {
        let attempt = self.attempt::<T>()?;
        attempt.run(kernels::unary(stream, self.function(), Input::InPlace, tensor.buffer_mut()))
    }

    fn attempt<T: Element>(self) -> Result<Attempt> {
        let (function, _) = self.function();
        if self == Self::Not && T::KERNEL_TYPE == ElementType::U8 {
            return Err(Error::invalid_type(
                "not of u8 would leave a mask true everywhere: cast a mask to Bool first, or xor bits with 255".into(),
            ));
        }
        Attempt(function.name()).taking::<T>(function.classes())
    }

    fn identity(self) -> (kernels::Unary, [u32; 2]) {
        let (function, parameters) = self.function();
        (function, parameters.map(f32::to_bits))
    }
}

/// Parameters are compared by their bits.
impl PartialEq for Unary {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Unary {}

impl Hash for Unary {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}
