//! Ranges, and the triangles of matrices.

use hip_kernels::patterns;
use hip_rs::Stream;

use crate::attempt::Attempt;
use crate::element::exactly;
use crate::forms::both_forms;
use crate::{Element, Error, Float, Number, Result, Tensor};

const RANGE: Attempt = Attempt("arange");
const LEADS_THERE: &str = "one that leads from the start to the end";

impl<T: Number> Tensor<T> {
    /// The whole numbers from `start` to before `end` that are `step` apart. Integers are exact, and floats
    /// are rounded. Fails if `step` is 0 or leads away from `end`, or an integer does not fit its type.
    ///
    /// [`arange_f64`](Self::arange_f64) takes fractions.
    ///
    /// ```
    /// # use hip_nn::Tensor;
    /// # let stream = hip_sim::device("gfx803")?.create_stream()?;
    /// assert_eq!(Tensor::<u32>::arange(&stream, 6, -1, -3)?.to_vec(&stream)?, [6, 3, 0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn arange(stream: &Stream, start: i64, end: i64, step: i64) -> Result<Self> {
        let leads_there = step != 0 && (start == end || (start < end) == (step > 0));
        RANGE.ensure(leads_there, "step", step as f64, LEADS_THERE)?;
        let count = start.abs_diff(end).div_ceil(step.unsigned_abs());
        let last = start.wrapping_add(step.wrapping_mul(count.wrapping_sub(1).cast_signed()));
        let misfits = |&value: &i64| exactly::<T>(value).is_none();
        let must_fit = count > 0 && !T::KERNEL_TYPE.is_float();
        if must_fit && let Some(value) = [start, last].into_iter().find(misfits) {
            let name = T::KERNEL_TYPE;
            return Err(Error::invalid_value(format!("arange: {name} cannot hold {value}")));
        }
        Self::produce(stream, &[count.try_into().unwrap_or(usize::MAX)], |range| {
            RANGE.run(patterns::whole_range(stream, start, step, range.buffer_mut()))
        })
    }
}

impl<T: Float> Tensor<T> {
    /// The numbers from `start` to before `end` that are `step` apart. As in PyTorch there are
    /// `ceil((end - start) / step)` of them, and no error builds up from one to the next. Fails if an
    /// argument is not finite, or if `step` is 0 or leads away from `end`.
    pub fn arange_f64(stream: &Stream, start: f64, end: f64, step: f64) -> Result<Self> {
        for (name, value) in [("start", start), ("end", end), ("step", step)] {
            RANGE.ensure(value.is_finite(), name, value, "finite")?;
        }
        let steps = (end - start) / step;
        RANGE.ensure(step != 0.0 && steps >= 0.0, "step", step, LEADS_THERE)?;
        Self::produce(stream, &[steps.ceil() as usize], |range| {
            RANGE.run(patterns::float_range(stream, start, step, range.buffer_mut()))
        })
    }
}

impl<T: Element> Tensor<T> {
    both_forms!(
        /// Copies the matrices in the last two axes, with zeros above one `diagonal`. The main diagonal is
        /// 0, and those above it are positive. Fails if the tensor has fewer than two axes.
        ///
        /// ```
        /// # use hip_nn::{Bool, Tensor};
        /// # let stream = hip_sim::device("gfx803")?.create_stream()?;
        /// let causal = Tensor::<Bool>::ones(&stream, &[2, 3])?.tril(&stream, 1)?;
        /// assert_eq!(causal.to_vec(&stream)?, [true, true, false, true, true, true]);
        /// # Ok::<(), Box<dyn std::error::Error>>(())
        /// ```
        #[into(tril_into, output)]
        pub fn tril(&self, stream: &Stream, diagonal: i64) -> Result<Self> {
            Attempt("tril").write(stream, ("output", output), self.shape(), |y| {
                patterns::band(stream, self.view(), i64::MIN..=diagonal, y)
            })
        }

        /// Copies the matrices in the last two axes, with zeros below one `diagonal`. The main diagonal is
        /// 0, and those above it are positive. Fails if the tensor has fewer than two axes.
        #[into(triu_into, output)]
        pub fn triu(&self, stream: &Stream, diagonal: i64) -> Result<Self> {
            Attempt("triu").write(stream, ("output", output), self.shape(), |y| {
                patterns::band(stream, self.view(), diagonal..=i64::MAX, y)
            })
        }
    );
}
