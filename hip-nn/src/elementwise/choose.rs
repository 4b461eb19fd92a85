//! The choice between two operands by a mask.

use hip_kernels::broadcast_shape;
use hip_kernels::elementwise::{Constant, Input, choose};
use hip_rs::Stream;

use crate::attempt::Attempt;
use crate::forms::both_forms;
use crate::{Element, Mask, Result, Tensor};

const MASKED_FILL: Attempt = Attempt("masked_fill");

impl<M: Mask> Tensor<M> {
    both_forms!(
        /// Takes the element of `if_true` where this mask is true, and that of `if_false` elsewhere. Fails
        /// unless all three broadcast.
        ///
        /// ```
        /// # use hip_nn::{Compare, Tensor, Unary};
        /// # let stream = hip_sim::device("gfx803")?.create_stream()?;
        /// let x = Tensor::from_slice(&stream, &[-2i32, 3], &[2])?;
        /// let is_negative = Compare::Less.holds_scalar(&stream, &x, 0)?;
        /// let magnitudes = is_negative.where_cond(&stream, &Unary::Neg.forward(&stream, &x)?, &x)?;
        /// assert_eq!(magnitudes.to_vec(&stream)?, [2, 3]);
        /// # Ok::<(), Box<dyn std::error::Error>>(())
        /// ```
        #[doc(alias = "where")]
        #[into(where_cond_into, output)]
        pub fn where_cond<T: Element>(
            &self,
            stream: &Stream,
            if_true: &Tensor<T>,
            if_false: &Tensor<T>,
        ) -> Result<Tensor<T>> {
            let attempt = Attempt("where");
            let shape = attempt.run(broadcast_shape(if_true.shape(), if_false.shape()))?;
            let shape = attempt.run(broadcast_shape(self.shape(), &shape))?;
            attempt.write(stream, ("output", output), &shape, |y| {
                let [a, b] = [if_true, if_false].map(|choice| choice.view().broadcast(&shape));
                choose(stream, self.view().broadcast(&shape)?, [a?.into(), b?.into()], y)
            })
        }
    );
}

impl<T: Element> Tensor<T> {
    both_forms!(
        /// Copies the tensor, with `value` where `mask` is true. Fails unless the two broadcast.
        #[into(masked_fill_into, output)]
        pub fn masked_fill<M: Mask>(
            &self,
            stream: &Stream,
            mask: &Tensor<M>,
            value: T,
        ) -> Result<Self> {
            let shape = MASKED_FILL.run(broadcast_shape(self.shape(), mask.shape()))?;
            MASKED_FILL.write(stream, ("output", output), &shape, |y| {
                let choices = [constant(value), self.view().broadcast(&shape)?.into()];
                choose(stream, mask.view().broadcast(&shape)?, choices, y)
            })
        }
    );

    /// Sets the elements where `mask` is true to `value`, on `stream`. Fails unless the mask broadcasts to the
    /// tensor's shape.
    pub fn masked_fill_in_place<M: Mask>(
        &mut self,
        stream: &Stream,
        mask: &Tensor<M>,
        value: T,
    ) -> Result<()> {
        let mask = MASKED_FILL.run(mask.view().broadcast(self.shape()))?;
        MASKED_FILL.run(choose(stream, mask, [constant(value), Input::InPlace], self.buffer_mut()))
    }
}

fn constant<T: Element>(value: T) -> Input<'static, T> {
    Input::Constant(Constant::element(value))
}
