//! A convolution whose shapes are known to be valid and within the kernels' index range.

use std::ops::Range;

use crate::error::invalid;
use crate::launch::{INDEX_LIMIT, check_byte_range};
use crate::{ElementType, Error, Float, Layout};

pub(super) const EMPTY: &str = "a dimension is 0, and only the batch may be empty";

/// The default limit of a small layer's temporary memory. Winograd's transforms of deep layers take several
/// times the tensors' size.
const LEAST_WORKSPACE: usize = 256 << 20;

/// Everything about a convolution but its shapes. Pairs are height, then width.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Settings {
    /// The step between windows.
    pub stride: [usize; 2],
    /// For each axis, the zeros added before it and after it.
    pub padding: [[usize; 2]; 2],
    /// The step between a filter's taps.
    pub dilation: [usize; 2],
    /// Independent slices of the channels and filters.
    pub groups: usize,
}

impl Settings {
    /// The padding of each axis, if it is the same at both ends.
    pub fn even_padding(&self) -> Option<[usize; 2]> {
        let is_even = self.padding.iter().all(|[before, after]| before == after);
        is_even.then(|| self.padding.map(|[before, _]| before))
    }
}

/// One spatial direction. Every field is at most [`INDEX_LIMIT`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Axis {
    pub input: usize,
    pub filter: usize,
    pub stride: usize,
    /// Before the input. Negative where the first windows start within it.
    pub padding: isize,
    pub dilation: usize,
    pub output: usize,
}

impl Axis {
    /// The kernels need only the padding before the input. That after it decides the output's length.
    pub(super) fn new(
        name: &str,
        [input, filter]: [usize; 2],
        [stride, dilation]: [usize; 2],
        [before, after]: [usize; 2],
    ) -> Result<Self, Error> {
        for (setting, value) in [("stride", stride), ("dilation", dilation)] {
            if value == 0 {
                return invalid(format!("the {setting} in {name} is 0, and must be at least 1"));
            }
        }
        let padded = input as u128 + before as u128 + after as u128;
        let reach = (filter as u128 - 1) * dilation as u128 + 1;
        if reach > padded {
            let dilated = if dilation > 1 { " with dilation" } else { "" };
            return invalid(format!(
                "the filter is larger than the padded input: its {name}{dilated} is {reach}, \
                 and the padded input's is {padded}"
            ));
        }
        if padded > INDEX_LIMIT as u128 {
            return Err(Error::TooLarge(format!(
                "the padded input's {name} is {padded}, past the kernels' index range \
                 of {INDEX_LIMIT}"
            )));
        }
        let (padded, reach) = (padded as usize, reach as usize);
        // A step longer than the input is never taken, so shortening it changes nothing.
        let (stride, dilation) = (stride.min(padded), dilation.min(padded));
        let output = (padded - reach) / stride + 1;
        Ok(Self { input, filter, stride, padding: before.cast_signed(), dilation, output })
    }

    /// From a window's first tap to its last.
    pub(super) fn reach(&self) -> usize {
        (self.filter - 1) * self.dilation + 1
    }

    /// Whether any tap falls outside the input.
    pub(super) fn can_miss(&self) -> bool {
        let end = ((self.output - 1) * self.stride + self.reach()).cast_signed() - self.padding;
        self.padding > 0 || end > self.input.cast_signed()
    }
}

/// A forward convolution of NCHW input with KCRS weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    pub(super) batch: usize,
    pub(super) groups: usize,
    pub(super) group_channels: usize,
    pub(super) group_filters: usize,
    pub(super) axes: [Axis; 2],
    pub(super) element: ElementType,
    /// Where the outputs go, if they do not fill a dense tensor.
    pub(super) scattered: Option<Placement>,
    /// Whether it makes a gradient, for which its weights are copied in another order.
    pub(super) is_reversed: bool,
    /// In bytes.
    pub(super) workspace_limit: usize,
}

/// The offset of the first output, and the distances between outputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Placement {
    pub origin: usize,
    pub image: usize,
    pub filter: usize,
    pub row: usize,
    pub column: usize,
}

impl Problem {
    /// Checks the shapes against each other and against the kernels' limits.
    pub fn new<T: Float>(
        input: [usize; 4],
        weights: [usize; 4],
        settings: &Settings,
    ) -> Result<Self, Error> {
        let [batch, channels, height, width] = input;
        let [filters, group_channels, filter_height, filter_width] = weights;
        let groups = settings.groups;
        if input[1..].contains(&0) || weights.contains(&0) {
            return invalid(EMPTY);
        }
        check_groups(channels, filters, group_channels, groups)?;
        let Settings { stride, padding, dilation, .. } = *settings;
        let axes = [
            Axis::new("height", [height, filter_height], [stride[0], dilation[0]], padding[0])?,
            Axis::new("width", [width, filter_width], [stride[1], dilation[1]], padding[1])?,
        ];

        check_byte_range::<T>("one input image", &input[1..])?;
        check_byte_range::<T>("one output image", &[filters, axes[0].output, axes[1].output])?;
        check_byte_range::<T>("the weight tensor", &weights)?;
        let problem = Self {
            batch,
            groups,
            group_channels,
            group_filters: filters / groups,
            axes,
            element: T::KERNEL_TYPE,
            scattered: None,
            is_reversed: false,
            workspace_limit: 0,
        };
        match batch.checked_mul(problem.largest_image_bytes()) {
            Some(_) => {
                Ok(problem.with_workspace_limit(problem.launch_bytes().max(LEAST_WORKSPACE)))
            }
            None => Err(Error::TooLarge(format!("a batch of {batch} is past the address space"))),
        }
    }

    /// Rules out the kernels that need more temporary memory. At first the limit is the size of the
    /// three tensors, or 256 MiB if that is more. The input's gradient takes a copy of the weights whatever the limit.
    pub fn with_workspace_limit(self, bytes: usize) -> Self {
        Self { workspace_limit: bytes.min(INDEX_LIMIT), ..self }
    }

    /// The most bytes of temporary memory that a kernel may take.
    pub fn workspace_limit(&self) -> usize {
        self.workspace_limit
    }

    /// NCHW.
    pub fn output_shape(&self) -> [usize; 4] {
        [self.batch, self.filters(), self.axes[0].output, self.axes[1].output]
    }

    /// Without the last outputs, so that `size` of them are left. `None` if it has fewer, or `size`
    /// has a 0.
    pub fn cropped(mut self, size: [usize; 2]) -> Option<Self> {
        for (axis, length) in self.axes.iter_mut().zip(size) {
            axis.output = Some(length).filter(|length| (1..=axis.output).contains(length))?;
        }
        Some(self)
    }

    /// The index range was checked in bytes.
    pub(super) fn check_type<T: Float>(&self) -> Result<(), Error> {
        match self.element == T::KERNEL_TYPE {
            true => Ok(()),
            false => invalid(format!("the problem was not made for {}", T::KERNEL_TYPE)),
        }
    }

    pub(super) fn channels(&self) -> usize {
        self.groups * self.group_channels
    }

    pub(super) fn filters(&self) -> usize {
        self.groups * self.group_filters
    }

    /// The number of products in each output.
    pub(super) fn reduction(&self) -> usize {
        self.group_channels * self.axes[0].filter * self.axes[1].filter
    }

    pub(super) fn input_plane(&self) -> usize {
        self.axes[0].input * self.axes[1].input
    }

    pub(super) fn output_plane(&self) -> usize {
        self.axes[0].output * self.axes[1].output
    }

    pub(super) fn input_image(&self) -> usize {
        self.channels() * self.input_plane()
    }

    pub(super) fn output_image(&self) -> usize {
        self.filters() * self.output_plane()
    }

    pub(super) fn weight_count(&self) -> usize {
        self.filters() * self.reduction()
    }

    /// Of dense weights, by group, filter, channel, row and column.
    pub(super) fn weight_layout(&self) -> Result<Layout, Error> {
        let [rows, columns] = self.axes.map(|axis| axis.filter);
        Layout::dense(&[self.groups, self.group_filters, self.group_channels, rows, columns])
    }

    pub(super) fn placement(&self) -> Placement {
        self.scattered.unwrap_or(Placement {
            origin: 0,
            image: self.output_image(),
            filter: self.output_plane(),
            row: self.axes[1].output,
            column: 1,
        })
    }

    /// Whether each output reads one pixel, its own.
    pub(super) fn is_pointwise(&self) -> bool {
        self.axes.iter().all(|axis| {
            (axis.filter, axis.stride, axis.padding, axis.output) == (1, 1, 0, axis.input)
        })
    }

    /// Whether a tap that falls outside the input is no term there. Real padding is multiplied as zeros.
    pub(super) fn skips_padding(&self) -> bool {
        self.is_reversed
    }

    /// Whether its filters have this side, and no dilation.
    pub(super) fn is_square(&self, side: usize) -> bool {
        self.axes.iter().all(|axis| (axis.filter, axis.dilation) == (side, 1))
    }

    pub(super) fn suits_winograd(&self) -> bool {
        self.is_square(3) && self.axes.iter().all(|axis| axis.stride == 1)
    }

    /// With a block of so many outputs for each pixel. The placement stays that of single outputs.
    pub(super) fn in_blocks(&self, block: [usize; 2]) -> Self {
        let axes = [0, 1].map(|index| {
            let (axis, length) = (self.axes[index], block[index]);
            Axis { stride: axis.stride * length, output: axis.output.div_ceil(length), ..axis }
        });
        Self { axes, scattered: Some(self.placement()), ..*self }
    }

    /// With its outputs side by side, as partial sums are.
    pub(super) fn dense(&self) -> Self {
        Self { scattered: None, ..*self }
    }

    /// Whether each aligned run of four pixels lies in one image, and is aligned in memory.
    pub(super) fn allows_wide_stores(&self) -> bool {
        self.output_plane().is_multiple_of(4) && self.placement() == self.dense().placement()
    }

    /// The images of each launch.
    pub(super) fn launches(&self) -> impl ExactSizeIterator<Item = Range<usize>> + use<> {
        let (batch, step) = (self.batch, self.images_per_launch());
        (0..batch).step_by(step).map(move |first| first..batch.min(first + step))
    }

    /// Of the tensors of one launch.
    fn launch_bytes(&self) -> usize {
        let images = self.images_per_launch() * (self.input_image() + self.output_image());
        (images + self.weight_count()) * self.element.size()
    }

    /// A batch that is past the index range runs as several launches of this many images.
    pub(super) fn images_per_launch(&self) -> usize {
        self.batch.clamp(1, INDEX_LIMIT / self.largest_image_bytes())
    }

    fn largest_image_bytes(&self) -> usize {
        self.input_image().max(self.placement().image) * self.element.size()
    }
}

pub(super) fn check_groups(
    channels: usize,
    filters: usize,
    group_channels: usize,
    groups: usize,
) -> Result<(), Error> {
    if groups == 0 {
        return invalid("the number of groups is 0, and must be at least 1");
    }
    for (count, what) in [(channels, "input channels"), (filters, "filters")] {
        if count % groups != 0 {
            return invalid(format!("{count} {what} do not divide into {groups} groups"));
        }
    }
    if channels / groups != group_channels {
        let found = match groups {
            1 => format!("the input has {channels}"),
            _ => format!("{channels} in {groups} groups gives each filter {}", channels / groups),
        };
        return invalid(format!(
            "the channels do not match: the weights are for {group_channels}, but {found}"
        ));
    }
    Ok(())
}
