use std::fmt;

use miopen_sys::{Api, miopenConvolutionDescriptor, miopenConvolutionMode_t};

use crate::raw::{Descriptor, call};
use crate::tensor::INDEX_LIMIT;
use crate::{Element, Error, FilterDescriptor, Result, TensorDescriptor};

/// How a plan chooses among MIOpen's solutions, which are its different kernels for one
/// convolution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Search {
    /// By the winner of an earlier [`Find`](Self::Find), or else by MIOpen's own stored timings or
    /// estimates. Nothing is run.
    #[default]
    Immediate,
    /// By the winner of an earlier search, or else by compiling and timing, on scratch tensors, the
    /// solutions that MIOpen lists for the convolution.
    ///
    /// Neither the naive solution nor one past the workspace limit is run, and no result is
    /// checked. The search is announced through `log`. Its winner is kept for later processes under
    /// `~/.cache/hip-rs`, or where `XDG_CACHE_HOME` or `HIP_RS_CACHE` say.
    Find,
}

/// A two-dimensional convolution, with the meaning and defaults of PyTorch's.
///
/// Pairs are height, then width. The settings are checked when it is planned.
#[derive(Clone, Copy, PartialEq)]
#[must_use]
pub struct Convolution<T> {
    pub(super) input: TensorDescriptor<T>,
    pub(super) filter: FilterDescriptor<T>,
    stride: [usize; 2],
    padding: [usize; 2],
    dilation: [usize; 2],
    pub(super) groups: usize,
    /// Present if it is transposed.
    output_padding: Option<[usize; 2]>,
    pub(super) search: Search,
}

impl<T: Element> Convolution<T> {
    /// A convolution of `input` with `filter`, with a stride and dilation of 1, no padding and one
    /// group. The weights and the output have the input's layout.
    pub fn new(input: TensorDescriptor<T>, filter: FilterDescriptor<T>) -> Self {
        let filter = FilterDescriptor(filter.0.with_layout(input.layout()));
        let (stride, padding, dilation) = ([1; 2], [0; 2], [1; 2]);
        Self {
            input,
            filter,
            stride,
            padding,
            dilation,
            groups: 1,
            output_padding: None,
            search: Search::Immediate,
        }
    }

    /// Sets the step from one window of the input to the next, in pixels.
    pub fn stride(self, stride: [usize; 2]) -> Self {
        Self { stride, ..self }
    }

    /// Sets how many rows and columns of zeros surround the input on each side.
    pub fn padding(self, padding: [usize; 2]) -> Self {
        Self { padding, ..self }
    }

    /// Sets the distance between the input pixels that neighbouring weights of a filter meet.
    pub fn dilation(self, dilation: [usize; 2]) -> Self {
        Self { dilation, ..self }
    }

    /// Splits the channels and the filters into this many independent convolutions.
    pub fn groups(self, groups: usize) -> Self {
        Self { groups, ..self }
    }

    /// Makes this a transposed convolution, as PyTorch's `conv_transpose2d`, with `output_padding`
    /// more rows and columns in the output.
    pub fn transposed(self, output_padding: [usize; 2]) -> Self {
        Self { output_padding: Some(output_padding), ..self }
    }

    /// Sets how plans of this convolution choose among MIOpen's solutions.
    pub fn search(self, search: Search) -> Self {
        Self { search, ..self }
    }

    /// Works out the descriptor of the convolution's output. This needs no MIOpen.
    ///
    /// ```
    /// use miopen_rs::{Convolution, FilterDescriptor, TensorDescriptor};
    ///
    /// let input = TensorDescriptor::<f32>::new([8, 3, 224, 224])?;
    /// let conv = Convolution::new(input, FilterDescriptor::new([64, 3, 7, 7])?);
    /// assert_eq!(conv.stride([2, 2]).padding([3, 3]).output()?.shape(), [8, 64, 112, 112]);
    /// # Ok::<(), miopen_rs::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`InvalidArgument`](crate::ErrorKind::InvalidArgument) if the settings and the shapes do not
    /// fit each other.
    pub fn output(&self) -> Result<TensorDescriptor<T>> {
        let shape =
            [self.input.lengths()[0], self.output_channels()?, self.length(0)?, self.length(1)?];
        Ok(TensorDescriptor::new(shape)?.with_layout(self.input.layout()))
    }

    fn output_channels(&self) -> Result<usize> {
        let (channels, groups) = (self.input.lengths()[1], self.groups);
        let [first, second, ..] = self.filter.lengths();
        if groups == 0 || !first.is_multiple_of(groups) {
            return Err(Error::invalid(format_args!(
                "{first} filters do not divide into {groups} groups"
            )));
        }
        let (taken, given) = match self.output_padding {
            None => (second * groups, first),
            Some(_) => (first, second * groups),
        };
        if taken != channels {
            let message = format_args!(
                "the weights, in {groups} groups, are for {taken} channels, but the input has {channels}"
            );
            return Err(Error::invalid(message));
        }
        Ok(given)
    }

    fn length(&self, axis: usize) -> Result<usize> {
        let name = ["height", "width"][axis];
        let refuse =
            |reason: fmt::Arguments| Err(Error::invalid(format_args!("in {name}, {reason}")));
        let [input, filter, stride, padding, dilation] = [
            self.input.lengths()[2 + axis],
            self.filter.lengths()[2 + axis],
            self.stride[axis],
            self.padding[axis],
            self.dilation[axis],
        ]
        .map(|value| value as i128);
        if stride == 0 || dilation == 0 {
            return refuse(format_args!("the stride and the dilation must be at least 1"));
        }
        let reach = (filter - 1) * dilation + 1;
        let (padded, output) = match self.output_padding.map(|extra| extra[axis] as i128) {
            None => (input + 2 * padding, (input + 2 * padding - reach).div_euclid(stride) + 1),
            Some(extra) if extra >= stride => {
                return refuse(format_args!(
                    "the output padding {extra} is not below the stride {stride}"
                ));
            }
            Some(extra) => {
                let padded = (input - 1) * stride + reach + extra;
                (padded, padded - 2 * padding)
            }
        };
        if [padded, stride, dilation].iter().any(|&value| value > INDEX_LIMIT as i128) {
            return refuse(format_args!(
                "the settings are past MIOpen's index range of {INDEX_LIMIT}"
            ));
        }
        match (output, self.output_padding) {
            (1.., _) => Ok(output as usize),
            (_, None) => {
                refuse(format_args!("the filter spans {reach}, but the padded input only {padded}"))
            }
            (_, Some(_)) => refuse(format_args!("a padding of {padding} leaves no output")),
        }
    }

    pub(super) fn is_transposed(&self) -> bool {
        self.output_padding.is_some()
    }

    /// Only for settings that `output` accepts, all of which fit an `int`.
    pub(super) fn describe(
        &self,
        api: &'static Api,
    ) -> Result<Descriptor<miopenConvolutionDescriptor>> {
        let narrow = |pair: [usize; 2]| pair.map(|value| value as i32);
        let [padding, stride, dilation] = [self.padding, self.stride, self.dilation].map(narrow);
        let mode = match self.output_padding {
            None => miopenConvolutionMode_t::miopenConvolution,
            Some(_) => miopenConvolutionMode_t::miopenTranspose,
        };
        // SAFETY: the functions are a pair, and each array has the 2 elements that are declared.
        unsafe {
            let raw = Descriptor::new(
                api,
                Api::miopenCreateConvolutionDescriptor,
                Api::miopenDestroyConvolutionDescriptor,
            )?;
            call!(
                api,
                miopenInitConvolutionNdDescriptor(
                    raw.pointer,
                    2,
                    padding.as_ptr(),
                    stride.as_ptr(),
                    dilation.as_ptr(),
                    mode
                )
            )?;
            call!(api, miopenSetConvolutionGroupCount(raw.pointer, self.groups as i32))?;
            if let Some([rows, columns]) = self.output_padding.map(narrow) {
                call!(api, miopenSetTransposeConvOutputPadding(raw.pointer, rows, columns))?;
            }
            Ok(raw)
        }
    }
}

impl<T: Element> fmt::Debug for Convolution<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { input, stride, padding, dilation, groups, .. } = self;
        write!(f, "{input:?} with weights {:?}, stride {stride:?}, ", self.filter.lengths())?;
        write!(f, "padding {padding:?}, dilation {dilation:?}, groups {groups}")?;
        self.output_padding
            .map_or(Ok(()), |extra| write!(f, ", transposed with output padding {extra:?}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn conv(input: [usize; 4], filter: [usize; 4]) -> Result<Convolution<f32>> {
        Ok(Convolution::new(TensorDescriptor::new(input)?, FilterDescriptor::new(filter)?))
    }

    #[test]
    fn shapes_are_pytorchs() {
        let shape = |conv: Convolution<f32>| conv.output().unwrap().lengths();
        let grouped = conv([0, 4, 9, 8], [6, 2, 3, 2]).unwrap().groups(2);
        assert_eq!(shape(grouped.stride([2, 3]).padding([1, 0]).dilation([2, 1])), [0, 6, 4, 3]);
        let transposed = conv([2, 4, 5, 5], [4, 3, 3, 3]).unwrap().groups(2).transposed([1, 0]);
        assert_eq!(shape(transposed.stride([2, 2]).padding([1, 1])), [2, 6, 10, 9]);
    }

    #[test]
    fn what_miopen_would_accept_or_crash_on_is_refused() {
        let sound = conv([1, 4, 8, 8], [6, 4, 3, 3]).unwrap();
        let transposed = conv([1, 4, 2, 2], [4, 4, 3, 3]).unwrap();
        let refusals = [
            conv([1, 4, 2, 2], [6, 4, 7, 7]),
            conv([1, 4, 6, 6], [6, 4, 7, 7]).map(|conv| conv.stride([2, 2])),
            conv([3, 2, 8, 8], [4, 2, 4, 4]).map(|conv| conv.groups(4)),
            conv([5, 24, 4903, 5078], [1, 24, 3, 3]),
            conv([1, 0, 8, 8], [1, 1, 1, 1]),
            conv([1, 1, 8, 8], [0, 1, 1, 1]),
            conv([1, 1, 40_000, 40_000], [2, 1, 1, 1]),
            Ok(sound.groups(0)),
            Ok(sound.groups(4)),
            Ok(sound.stride([1, 0])),
            Ok(sound.padding([usize::MAX, 0])),
            Ok(transposed.transposed([1, 0])),
            Ok(transposed.transposed([0, 0]).padding([0, 2])),
        ];
        let messages =
            refusals.map(|conv| conv.and_then(|conv| conv.output()).unwrap_err().to_string());
        insta::assert_snapshot!(messages.join("\n"));
    }
}
