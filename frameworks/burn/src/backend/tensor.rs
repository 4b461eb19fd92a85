//! The one tensor primitive, for floats, integers and booleans.

use std::fmt;
use std::sync::{Arc, Mutex};

use burn_backend::{DType, Shape, TensorMetadata};
use hip_nn::hip_rs::Stream;
use hip_nn::{DataType, Element, Formula, SharedTensor, Tensor};

use super::deferred::Deferred;
use super::failure::{Failure, Outcome};
use super::queue::{Queue, locked};
use super::{HipDevice, gate, types};

/// A tensor of the [`Hip`](super::Hip) backend: elements on a GPU, the work that will make them, or a failure.
#[derive(Clone)]
pub struct HipTensor {
    pub(super) queue: Arc<Queue>,
    shape: Shape,
    dtype: DType,
    contents: Arc<Contents>,
}

/// What an operation gives.
pub(super) enum Value {
    Ready(SharedTensor),
    Deferred(Deferred),
}

/// What a tensor's clones share. It is empty only while it is being replaced or dropped.
pub(super) struct Contents(Mutex<Option<Outcome<Value>>>);

impl Value {
    pub fn shape(&self) -> &[usize] {
        match self {
            Self::Ready(tensor) => tensor.shape(),
            Self::Deferred(work) => work.shape(),
        }
    }

    pub fn data_type(&self) -> DataType {
        match self {
            Self::Ready(tensor) => tensor.data_type(),
            Self::Deferred(work) => work.data_type(),
        }
    }

    pub fn into_formula(self, stream: &Stream) -> Outcome<Formula> {
        match self {
            Self::Deferred(Deferred::Formula(formula)) => Ok(formula),
            other => other.computed(stream).map(Formula::from),
        }
    }

    pub fn computed(self, stream: &Stream) -> Outcome<SharedTensor> {
        match self {
            Self::Ready(tensor) => Ok(tensor),
            Self::Deferred(work) => work.run(stream),
        }
    }
}

impl From<SharedTensor> for Value {
    fn from(tensor: SharedTensor) -> Self {
        Self::Ready(tensor)
    }
}

impl<T: Element> From<Tensor<T>> for Value {
    fn from(tensor: Tensor<T>) -> Self {
        Self::Ready(tensor.into())
    }
}

impl From<Formula> for Value {
    fn from(formula: Formula) -> Self {
        Self::Deferred(Deferred::Formula(formula))
    }
}

impl Contents {
    /// Queues the work of a formula or a layer that is waiting.
    pub fn settle(&self, queue: &Queue) {
        let waits = |value: &Value| matches!(value, Value::Deferred(work) if work.is_computation());
        if matches!(&*locked(&self.0), Some(Ok(value)) if waits(value)) {
            // The tensor and the queue both keep a failure.
            let _ = self.computed(queue);
        }
    }

    fn computed(&self, queue: &Queue) -> Outcome<SharedTensor> {
        let mut held = locked(&self.0);
        let value = held.take().expect("a tensor has contents");
        let computed = value.and_then(|value| queue.attempt(|stream| value.computed(stream)));
        *held = Some(computed.clone().map(Value::Ready));
        computed
    }

    fn into_value(self) -> Outcome<Value> {
        locked(&self.0).take().expect("a tensor has contents")
    }
}

impl Drop for Contents {
    fn drop(&mut self) {
        let _pass = gate::enter();
        *locked(&self.0) = None;
    }
}

impl HipTensor {
    pub(super) fn new(queue: Arc<Queue>, value: Outcome<Value>) -> Self {
        let (shape, dtype) = match &value {
            Ok(value) => (value.shape().into(), types::dtype(value.data_type())),
            Err(_) => (Shape::new([0]), DType::F32),
        };
        let waits = matches!(&value, Ok(Value::Deferred(work)) if work.is_computation());
        let contents = Arc::new(Contents(Mutex::new(Some(value))));
        if waits {
            queue.defer(&contents);
        }
        Self { queue, shape, dtype, contents }
    }

    /// The result of an operation that takes no tensor.
    pub(super) fn create<V: Into<Value>>(
        device: &HipDevice,
        make: impl FnOnce(&Queue, &Stream) -> Outcome<V>,
    ) -> Self {
        let queue = device.queue();
        let value = queue.attempt(|stream| make(&queue, stream).map(V::into));
        Self::new(queue, value)
    }

    /// A tensor that has no elements, for this reason.
    pub(crate) fn failed(reason: impl fmt::Display, device: &HipDevice) -> Self {
        let (queue, failure) = (device.queue(), Failure::new(reason));
        queue.note(&failure);
        Self::new(queue, Err(failure))
    }

    /// The result of an operation on this tensor, which may still be waiting.
    pub(super) fn then<V: Into<Value>>(
        self,
        work: impl FnOnce(&Stream, Self) -> Outcome<V>,
    ) -> Self {
        let queue = Arc::clone(&self.queue);
        let value = queue.attempt(|stream| work(stream, self).map(V::into));
        Self::new(queue, value)
    }

    /// The result of an operation on this tensor's elements.
    pub(super) fn map<V: Into<Value>>(
        self,
        work: impl FnOnce(&Stream, SharedTensor) -> Outcome<V>,
    ) -> Self {
        self.then(|stream, x| work(stream, x.take()?))
    }

    /// The several results of an operation on this tensor's elements.
    pub(super) fn map_many<const N: usize>(
        self,
        work: impl FnOnce(&Stream, SharedTensor) -> Outcome<[SharedTensor; N]>,
    ) -> [Self; N] {
        let queue = Arc::clone(&self.queue);
        let values = match queue.attempt(|stream| work(stream, self.take()?)) {
            Ok(results) => results.map(|result| Ok(result.into())),
            Err(failure) => std::array::from_fn(|_| Err(failure.clone())),
        };
        values.map(|value| Self::new(Arc::clone(&queue), value))
    }

    /// The elements. They can be overwritten if this was the tensor's last use.
    pub(super) fn take(self) -> Outcome<SharedTensor> {
        match Arc::try_unwrap(self.contents) {
            Ok(own) => self.queue.attempt(|stream| own.into_value()?.computed(stream)),
            Err(shared) => shared.computed(&self.queue),
        }
    }

    /// The work that is waiting, to be fused with more, if this is the tensor's last use. Otherwise the elements,
    /// so that nothing is computed twice.
    pub(super) fn take_value(self) -> Outcome<Value> {
        match Arc::try_unwrap(self.contents) {
            Ok(own) => own.into_value(),
            Err(shared) => shared.computed(&self.queue).map(Value::Ready),
        }
    }

    /// The view whose elements this has in another shape, if they have not been copied yet.
    pub(super) fn before_reshape(&self) -> Option<SharedTensor> {
        match &*locked(&self.contents.0) {
            Some(Ok(Value::Deferred(Deferred::Reshape { source, .. }))) => Some(source.clone()),
            _ => None,
        }
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.contents, &other.contents)
    }

    pub(super) fn dims(&self) -> &[usize] {
        &self.shape
    }

    /// A client works out each result's shape itself. A failed tensor learns its shape from that.
    pub(super) fn expecting(self, shape: Shape) -> Self {
        if self.shape == shape {
            return self;
        }
        let refuse = |_: &Stream, x: SharedTensor| -> Outcome<Value> {
            let (found, expected) = (x.shape(), &shape[..]);
            Err(Failure::new(format_args!(
                "an operation gave the shape {found:?}, where Burn expects {expected:?}"
            )))
        };
        let failed = self.map(refuse);
        Self { shape, ..failed }
    }
}

impl TensorMetadata for HipTensor {
    type Device = HipDevice;

    fn dtype(&self) -> DType {
        self.dtype
    }

    fn shape(&self) -> Shape {
        self.shape.clone()
    }

    fn device(&self) -> HipDevice {
        self.queue.device
    }

    fn can_mut(&self) -> bool {
        Arc::strong_count(&self.contents) == 1
            && matches!(&*locked(&self.contents.0), Some(Ok(Value::Ready(own))) if own.is_writable())
    }
}

impl fmt::Debug for HipTensor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "HipTensor<{}>({:?} on {:?})", self.dtype.name(), self.dims(), self.queue.device)
    }
}
