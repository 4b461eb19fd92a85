use std::fmt;

use hip_rs::{DeviceBuffer, DeviceSlice, DeviceSliceMut};
use miopen_sys::{
    Api, miopenIndexType_t, miopenPoolingDescriptor, miopenPoolingMode_t as Mode,
    miopenPoolingWorkspaceIndexMode_t, miopenTensorDescriptor,
};

use crate::raw::{Descriptor, ONE, ZERO, call};
use crate::tensor::INDEX_LIMIT;
use crate::{Element, Error, Handle, Layout, Result, TensorDescriptor};

type Tensor = Descriptor<miopenTensorDescriptor>;
type Described = (Descriptor<miopenPoolingDescriptor>, Tensor, Tensor);

/// Two-dimensional pooling, with the meaning and defaults of PyTorch's. Pairs are height, then width.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[must_use]
pub struct Pooling {
    mode: Mode,
    window: [usize; 2],
    stride: [usize; 2],
    padding: [usize; 2],
}

impl Pooling {
    /// Pooling that takes the greatest value of each window. The stride starts as the window's
    /// size.
    ///
    /// Unlike PyTorch's, it passes over NaNs, and gives the lowest finite value for minus infinity.
    pub fn max(window: [usize; 2]) -> Self {
        Self { mode: Mode::miopenPoolingMax, window, stride: window, padding: [0; 2] }
    }

    /// Pooling that takes the mean of each window. The stride starts as the window's size.
    pub fn average(window: [usize; 2]) -> Self {
        Self { mode: Mode::miopenPoolingAverageInclusive, ..Self::max(window) }
    }

    /// Sets whether an average counts the padding as zeros. At first it does.
    #[doc(alias = "count_include_pad")]
    pub fn count_padding(self, is_counted: bool) -> Self {
        let mode = match self.mode {
            Mode::miopenPoolingMax => self.mode,
            _ if is_counted => Mode::miopenPoolingAverageInclusive,
            _ => Mode::miopenPoolingAverage,
        };
        Self { mode, ..self }
    }

    /// Sets the step from one window to the next, in pixels.
    pub fn stride(self, stride: [usize; 2]) -> Self {
        Self { stride, ..self }
    }

    /// Sets how far windows may overhang each side of the input, which is at most half of a window.
    pub fn padding(self, padding: [usize; 2]) -> Self {
        Self { padding, ..self }
    }

    /// Works out the descriptor of the result of pooling `input`. This needs no MIOpen.
    ///
    /// # Errors
    /// [`InvalidArgument`](crate::ErrorKind::InvalidArgument) if the window, the stride or the
    /// padding does not fit `input`.
    pub fn output<T: Element>(&self, input: TensorDescriptor<T>) -> Result<TensorDescriptor<T>> {
        if self.window[0].saturating_mul(self.window[1]) > INDEX_LIMIT {
            return Err(Error::invalid("the window is past MIOpen's index range"));
        }
        let mut shape = input.lengths();
        for (axis, length) in shape[2..].iter_mut().enumerate() {
            let (window, stride, padding) =
                (self.window[axis], self.stride[axis], self.padding[axis]);
            let padded = length.saturating_add(padding.saturating_mul(2));
            let flaws = [
                (window == 0 || stride == 0, "the window and the stride must be at least 1"),
                (padding > window / 2, "the padding is more than half the window"),
                (window > padded, "the window is larger than the padded input"),
                (padded.max(stride) > INDEX_LIMIT, "the settings are past MIOpen's index range"),
            ];
            if let Some((_, flaw)) = flaws.iter().find(|(applies, _)| *applies) {
                return Err(Error::invalid(format_args!(
                    "in {}, {flaw}",
                    ["height", "width"][axis]
                )));
            }
            *length = (padded - window) / stride + 1;
        }
        Ok(TensorDescriptor::new(shape)?.with_layout(input.layout()))
    }

    /// The descriptors of the pooling, its input and its output.
    ///
    /// MIOpen cannot pool NHWC images, so each is given as a volume with a window one channel deep.
    fn describe<T: Element>(
        &self,
        api: &'static Api,
        input: TensorDescriptor<T>,
    ) -> Result<Described> {
        let (output, is_volume) = (self.output(input)?, input.layout() == Layout::Nhwc);
        let tensor = if is_volume {
            TensorDescriptor::describe_as_volumes
        } else {
            TensorDescriptor::describe
        };
        // `output` has checked that these fit an `int`.
        let axes = |[height, width]: [usize; 2], depth| [height as i32, width as i32, depth];
        let (window, padding, stride) =
            (axes(self.window, 1), axes(self.padding, 0), axes(self.stride, 1));
        let (count, in_image) = (
            2 + i32::from(is_volume),
            miopenPoolingWorkspaceIndexMode_t::miopenPoolingWorkspaceIndexImage,
        );
        // SAFETY: the functions are a pair, and each array has `count` elements or more.
        unsafe {
            let raw = Descriptor::new(
                api,
                Api::miopenCreatePoolingDescriptor,
                Api::miopenDestroyPoolingDescriptor,
            )?;
            let pointer = raw.pointer;
            call!(
                api,
                miopenSetNdPoolingDescriptor(
                    pointer,
                    self.mode,
                    count,
                    window.as_ptr(),
                    padding.as_ptr(),
                    stride.as_ptr()
                )
            )?;
            // The default of 8 bits is too narrow for most images.
            call!(api, miopenSetPoolingIndexType(pointer, miopenIndexType_t::miopenIndexUint32))?;
            call!(api, miopenSetPoolingWorkSpaceIndexMode(pointer, in_image))?;
            Ok((raw, tensor(&input, api)?, tensor(&output, api)?))
        }
    }
}

impl fmt::Debug for Pooling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = if self.mode == Mode::miopenPoolingMax { "max" } else { "average" };
        let Self { window, stride, padding, .. } = self;
        write!(f, "{name} pooling of {window:?}, stride {stride:?}, padding {padding:?}")
    }
}

/// What [`Handle::pooling_backward`] needs of a forward pass. For max pooling it holds the places
/// of the maxima, which are kept out of reach because MIOpen uses them as addresses.
pub struct Pooled<T> {
    pooling: Pooling,
    input: TensorDescriptor<T>,
    places: DeviceBuffer<u32>,
}

impl<T: Element> fmt::Debug for Pooled<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Pooled").field(&self.pooling).field(&self.input).finish()
    }
}

impl Handle {
    /// Pools `x`, which `input` describes, into `y`, whose descriptor [`Pooling::output`] gives.
    ///
    /// # Errors
    /// Those of [`Pooling::output`], and those that [every operation](crate#errors) can give.
    #[doc(alias = "miopenPoolingForward")]
    pub fn pooling_inference<'a, T: Element>(
        &mut self,
        pooling: Pooling,
        input: TensorDescriptor<T>,
        x: impl Into<DeviceSlice<'a, T>>,
        y: impl Into<DeviceSliceMut<'a, T>>,
    ) -> Result<()> {
        self.pool(pooling, input, x.into(), y.into(), false).map(drop)
    }

    /// Pools `x` into `y` as [`pooling_inference`](Self::pooling_inference) does, and returns what
    /// [`pooling_backward`](Self::pooling_backward) needs.
    ///
    /// # Errors
    /// Those of [`Pooling::output`], and those that [every operation](crate#errors) can give.
    pub fn pooling_training<'a, T: Element>(
        &mut self,
        pooling: Pooling,
        input: TensorDescriptor<T>,
        x: impl Into<DeviceSlice<'a, T>>,
        y: impl Into<DeviceSliceMut<'a, T>>,
    ) -> Result<Pooled<T>> {
        self.pool(pooling, input, x.into(), y.into(), pooling.mode == Mode::miopenPoolingMax)
    }

    fn pool<T: Element>(
        &mut self,
        pooling: Pooling,
        input: TensorDescriptor<T>,
        x: DeviceSlice<'_, T>,
        mut y: DeviceSliceMut<'_, T>,
        keeps_places: bool,
    ) -> Result<Pooled<T>> {
        let mut attempt = || -> Result<Pooled<T>> {
            let output = pooling.output(input)?;
            let count = if keeps_places { output.len() } else { 0 };
            let mut places = self.stream().zeros(count)?;
            self.submit_layer::<T>(|call| {
                let (x, y) =
                    (call.read("x", x, input.len())?, call.write("y", y.reborrow(), output.len())?);
                let places = call.write("the places", (&mut places).into(), count)?;
                if input.is_empty() {
                    return Ok(());
                }
                let (api, handle) = (call.api, call.handle);
                let (pooling, from, to) = pooling.describe(api, input)?;
                let (pooling, from, to) = (pooling.pointer, from.pointer, to.pointer);
                // SAFETY: each length has been checked, and there is a 32-bit place for each maximum.
                unsafe {
                    call!(
                        in call,
                        miopenPoolingForward(
                            handle,
                            pooling,
                            ONE,
                            from,
                            x,
                            ZERO,
                            to,
                            y,
                            keeps_places,
                            places,
                            4 * count
                        )
                    )
                }
            })?;
            Ok(Pooled { pooling, input, places })
        };
        attempt().map_err(|error| error.during(format_args!("apply {pooling:?} to {input:?}")))
    }

    /// Computes the gradient of a pooling's input into `dx`, from a training pass `forward` with
    /// its input `x` and output `y`, and the output's gradient `dy`.
    ///
    /// # Errors
    /// Those that [every operation](crate#errors) can give.
    #[doc(alias = "miopenPoolingBackward")]
    pub fn pooling_backward<'a, T: Element>(
        &'a mut self,
        forward: &'a Pooled<T>,
        x: impl Into<DeviceSlice<'a, T>>,
        y: impl Into<DeviceSlice<'a, T>>,
        dy: impl Into<DeviceSlice<'a, T>>,
        dx: impl Into<DeviceSliceMut<'a, T>>,
    ) -> Result<()> {
        let Pooled { pooling, input, places } = forward;
        self.submit_layer::<T>(|call| {
            let (api, handle, output) = (call.api, call.handle, pooling.output(*input)?);
            let (x, y) =
                (call.read("x", x.into(), input.len())?, call.read("y", y.into(), output.len())?);
            let (dy, dx) = (
                call.read("dy", dy.into(), output.len())?,
                call.write("dx", dx.into(), input.len())?,
            );
            let places = call.read("the places", places.into(), places.len())?.cast_mut();
            if input.is_empty() {
                return Ok(());
            }
            let (pooling, from, to) = pooling.describe(api, *input)?;
            let (pooling, from, to) = (pooling.pointer, from.pointer, to.pointer);
            // SAFETY: each length has been checked, and MIOpen only reads the places that it wrote.
            unsafe {
                call!(
                    in call,
                    miopenPoolingBackward(
                        handle, pooling, ONE, to, y, to, dy, from, x, ZERO, from, dx, places
                    )
                )
            }
        })
        .map_err(|error| {
            error.during(format_args!("compute the gradient of {pooling:?} on {input:?}"))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_area_is_limited_though_it_is_mostly_padding() {
        let input = TensorDescriptor::<f32>::new([1; 4]).unwrap();
        let output = |side: usize| Pooling::max([side; 2]).padding([side / 2; 2]).output(input);
        assert_eq!(output(1 << 15).unwrap().shape(), [1; 4]);
        assert_eq!(output(1 << 16).unwrap_err().kind(), crate::ErrorKind::InvalidArgument);
    }
}
