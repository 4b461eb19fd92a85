//! Work that waits for the next operation, with which it may share a kernel.

use burn_backend::Shape;
use hip_nn::hip_rs::Stream;
use hip_nn::{DataType, Float, Formula, Fusion, SharedTensor};

use super::collective::Sum;
use super::failure::Outcome;
use super::tensor::Value;

pub(super) enum Deferred {
    Formula(Formula),
    Layer(Layer),
    /// A copy of a view, which a reduction can do without.
    Reshape {
        source: SharedTensor,
        shape: Shape,
    },
    /// It waits for the other GPUs.
    Sum(Sum),
}

/// A convolution or a batch norm, which can also add a residual and then apply a ReLU.
pub(super) struct Layer {
    shape: Shape,
    data_type: DataType,
    ending: Ending,
    launch: Box<Launch>,
}

type Launch = dyn FnOnce(&Stream, &Ending) -> Outcome<SharedTensor> + Send;

#[derive(Default)]
pub(super) struct Ending {
    residual: Option<SharedTensor>,
    has_relu: bool,
}

impl Deferred {
    pub fn shape(&self) -> &[usize] {
        match self {
            Self::Formula(formula) => formula.shape(),
            Self::Layer(Layer { shape, .. }) | Self::Reshape { shape, .. } => shape,
            Self::Sum(sum) => sum.own().shape(),
        }
    }

    pub fn data_type(&self) -> DataType {
        match self {
            Self::Formula(formula) => formula.data_type(),
            Self::Layer(layer) => layer.data_type,
            Self::Reshape { source, .. } => source.data_type(),
            Self::Sum(sum) => sum.own().data_type(),
        }
    }

    /// Whether it should run soon even if nothing asks for its result.
    pub fn is_computation(&self) -> bool {
        matches!(self, Self::Formula(_) | Self::Layer(_))
    }

    pub fn run(self, stream: &Stream) -> Outcome<SharedTensor> {
        match self {
            Self::Formula(formula) => Ok(formula.evaluate(stream)?),
            Self::Layer(layer) => (layer.launch)(stream, &layer.ending),
            Self::Reshape { source, shape } => Ok(source.reshape(stream, &shape)?),
            Self::Sum(sum) => sum.run(stream),
        }
    }
}

impl Layer {
    pub fn new(
        shape: &[usize],
        data_type: DataType,
        launch: impl FnOnce(&Stream, &Ending) -> Outcome<SharedTensor> + Send + 'static,
    ) -> Self {
        Self { shape: shape.into(), data_type, ending: Ending::default(), launch: Box::new(launch) }
    }

    pub fn can_add(&self, other: &Value) -> bool {
        matches!(self.ending, Ending { residual: None, has_relu: false })
            && other.shape() == &self.shape[..]
            && other.data_type() == self.data_type
    }

    pub fn plus(mut self, residual: SharedTensor) -> Self {
        self.ending.residual = Some(residual);
        self
    }

    pub fn with_relu(mut self) -> Self {
        self.ending.has_relu = true;
        self
    }
}

impl From<Layer> for Value {
    fn from(layer: Layer) -> Self {
        Self::Deferred(Deferred::Layer(layer))
    }
}

impl Ending {
    pub fn fusion<T: Float>(&self) -> Outcome<Fusion<'_, T>> {
        let fusion = if self.has_relu { Fusion::new().relu() } else { Fusion::new() };
        let Some(residual) = &self.residual else { return Ok(fusion) };
        Ok(fusion.residual(residual.get()?))
    }
}
