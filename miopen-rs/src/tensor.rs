use std::fmt;
use std::marker::PhantomData;

use miopen_sys::{Api, miopenTensorDescriptor};

use crate::raw::{Descriptor, call};
use crate::{Element, Error, Result};

/// MIOpen holds lengths, strides and most offsets in an `int`.
pub(crate) const INDEX_LIMIT: usize = i32::MAX as usize;

/// The order of a tensor's elements in memory. Shapes are always written in NCHW order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// Width varies fastest, then height, then the channel.
    #[default]
    Nchw,
    /// The channel varies fastest, then width, then height: "channels last".
    Nhwc,
}

/// The shape, element type and layout of a dense batch of images.
#[derive(Clone, Copy, PartialEq)]
pub struct TensorDescriptor<T> {
    shape: [usize; 4],
    layout: Layout,
    element: PhantomData<fn() -> T>,
}

impl<T: Element> TensorDescriptor<T> {
    /// Describes a tensor of the shape `[batch, channels, height, width]`, laid out in that order.
    ///
    /// # Errors
    /// If a length other than the batch is 0, or there are 2^31 elements or more.
    pub fn new(shape: [usize; 4]) -> Result<Self> {
        if shape[1..].contains(&0) {
            return Err(Error::invalid(format_args!(
                "{shape:?} has a 0, and only the batch may be empty"
            )));
        }
        let len = shape.iter().try_fold(1_usize, |len, &length| len.checked_mul(length.max(1)));
        if len.is_none_or(|len| len > INDEX_LIMIT) {
            let message =
                format_args!("{shape:?} is past MIOpen's index range of {INDEX_LIMIT} elements");
            return Err(Error::invalid(message));
        }
        Ok(Self { shape, layout: Layout::Nchw, element: PhantomData })
    }

    /// The same shape in another layout.
    #[must_use]
    pub fn with_layout(self, layout: Layout) -> Self {
        Self { layout, ..self }
    }

    /// The tensor's `[batch, channels, height, width]`, in that order whatever its layout.
    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    pub(crate) fn lengths(&self) -> [usize; 4] {
        self.shape
    }

    /// The order of the tensor's elements in memory.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// The number of elements, which is the length that its buffers must have.
    pub fn len(&self) -> usize {
        self.shape.iter().product()
    }

    /// Whether the batch is empty.
    pub fn is_empty(&self) -> bool {
        self.shape[0] == 0
    }

    /// The same memory as NCHW, for an operation to which the pixels' arrangement does not matter.
    pub(crate) fn by_channel(self) -> Self {
        let [batch, channels, height, width] = self.shape;
        match self.layout {
            Layout::Nchw => self,
            Layout::Nhwc => Self {
                shape: [batch * height * width, channels, 1, 1],
                layout: Layout::Nchw,
                ..self
            },
        }
    }

    /// The same memory as one row, for an operation on each element.
    ///
    /// MIOpen's cache of activation kernels mistakes some other shapes for each other, and then
    /// runs one with the other's length.
    pub(crate) fn flat(self) -> Self {
        Self { shape: [1, 1, 1, self.len()], layout: Layout::Nchw, ..self }
    }

    /// Its batch in pieces of at most `most` images, each with its offset in bytes.
    pub(crate) fn pieces(self, most: usize) -> impl Iterator<Item = (usize, Self)> {
        let [batch, channels, height, width] = self.shape;
        (0..batch).step_by(most).map(move |first| {
            let piece = Self { shape: [most.min(batch - first), channels, height, width], ..self };
            (first * channels * height * width * size_of::<T>(), piece)
        })
    }

    /// One value for each channel.
    pub(crate) fn of_channels<U: Element>(&self) -> TensorDescriptor<U> {
        TensorDescriptor {
            shape: [1, self.shape[1], 1, 1],
            layout: Layout::Nchw,
            element: PhantomData,
        }
    }

    pub(crate) fn describe(&self, api: &'static Api) -> Result<Descriptor<miopenTensorDescriptor>> {
        // MIOpen refuses an empty batch, and is never given work for one.
        let lengths @ [_, channels, height, width] = self.shape.map(|length| length.max(1) as i32);
        let strides = [channels * height * width, 1, width * channels, channels];
        describe::<T, 4>(api, lengths, Some(strides).filter(|_| self.layout == Layout::Nhwc))
    }

    /// NHWC memory as volumes of one channel, whose axes are height, width and our channels.
    pub(crate) fn describe_as_volumes(
        &self,
        api: &'static Api,
    ) -> Result<Descriptor<miopenTensorDescriptor>> {
        let [batch, channels, height, width] = self.shape.map(|length| length.max(1) as i32);
        describe::<T, 5>(api, [batch, 1, height, width, channels], None)
    }
}

/// With no strides it is dense, in the order of its lengths. MIOpen spends less time a call on those.
fn describe<T: Element, const N: usize>(
    api: &'static Api,
    lengths: [i32; N],
    strides: Option<[i32; N]>,
) -> Result<Descriptor<miopenTensorDescriptor>> {
    let strides = strides.as_ref().map_or(std::ptr::null(), |strides| strides.as_ptr());
    // SAFETY: the functions are a pair, and both arrays have the length that is declared.
    unsafe {
        let raw = Descriptor::new(
            api,
            Api::miopenCreateTensorDescriptor,
            Api::miopenDestroyTensorDescriptor,
        )?;
        call!(
            api,
            miopenSetTensorDescriptor(
                raw.pointer,
                T::MIOPEN_TYPE,
                N as i32,
                lengths.as_ptr(),
                strides
            )
        )?;
        Ok(raw)
    }
}

/// As in `f32 [1, 3, 32, 32]`.
impl<T: Element> fmt::Debug for TensorDescriptor<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let layout = if self.layout == Layout::Nhwc { " NHWC" } else { "" };
        write!(f, "{} {:?}{layout}", T::MIOPEN_NAME, self.shape)
    }
}

/// The shape and element type of a convolution's weights. They take the layout of its input.
#[derive(Clone, Copy, PartialEq)]
pub struct FilterDescriptor<T>(pub(crate) TensorDescriptor<T>);

impl<T: Element> FilterDescriptor<T> {
    /// Describes weights of the shape `[filters, channels / groups, height, width]`. As in PyTorch,
    /// a transposed convolution's are `[channels, filters / groups, height, width]`.
    ///
    /// # Errors
    /// If a length is 0, or there are 2^31 elements or more.
    pub fn new(shape: [usize; 4]) -> Result<Self> {
        match shape.contains(&0) {
            true => Err(Error::invalid(format_args!("the weights' shape {shape:?} has a 0"))),
            false => TensorDescriptor::new(shape).map(Self),
        }
    }

    /// The shape of the weights, as it was given to [`new`](Self::new).
    pub fn shape(&self) -> &[usize] {
        &self.0.shape
    }

    pub(crate) fn lengths(&self) -> [usize; 4] {
        self.0.shape
    }

    /// The number of elements, which is never 0.
    #[expect(clippy::len_without_is_empty)]
    pub fn len(&self) -> usize {
        self.0.len()
    }
}

impl<T: Element> fmt::Debug for FilterDescriptor<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
