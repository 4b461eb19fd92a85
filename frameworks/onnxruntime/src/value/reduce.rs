//! Functions along axes.

use anyhow::{Result, bail};
use hip_nn::{Binary, DataType, Reduce, Softmax};

use super::{Host, Number, Shape, Value, on_device};

impl Value<'_> {
    /// The axes stay, with a length of 1.
    pub fn reduce(self, how: Reduce, axes: &[usize]) -> Result<Self> {
        let (worker, data_type) = (self.worker, self.data_type());
        let mut shape = Shape::from(self.shape());
        for &axis in axes {
            let Some(length) = shape.get_mut(axis) else { bail!("{shape:?} has no axis {axis}") };
            *length = 1;
        }
        let is_extreme = matches!(how, Reduce::Max | Reduce::Min);
        if is_extreme && self.len() == 0 {
            return worker.full(data_type, &shape, extreme_of_none(how, data_type));
        }
        let is_total = shape.iter().all(|&length| length == 1);
        if let Some(total) = self.as_host().filter(|_| is_total).and_then(|host| total(host, how)) {
            return worker.full(data_type, &shape, total);
        }
        if data_type == DataType::U8 && !is_extreme {
            return self.cast(DataType::U32)?.reduce(how, axes)?.cast(data_type);
        }
        let x = self;
        on_device!(Element, |stream, x| how.forward_keepdim(stream, x, axes))
    }

    pub fn softmax(self, softmax: Softmax) -> Result<Self> {
        let x = self;
        on_device!(Float, |stream, x| softmax.forward(stream, x))
    }
}

/// Of a shape's lengths, as a rule.
fn total(host: &Host, how: Reduce) -> Option<Number> {
    let function = match how {
        _ if host.data_type.is_float() => return None,
        Reduce::Sum => Binary::Add,
        Reduce::Product => Binary::Mul,
        Reduce::Max => Binary::Maximum,
        Reduce::Min => Binary::Minimum,
        _ => return None,
    };
    let mut elements = host.elements.iter().copied();
    let first = elements.next()?;
    elements.try_fold(first, |total, next| total.binary(function, next, host.data_type))
}

/// ONNX gives the maximum of no elements as the type's lowest value, and their minimum as its highest.
fn extreme_of_none(how: Reduce, data_type: DataType) -> Number {
    match (how, data_type) {
        (Reduce::Max, DataType::Bool) => Number::Whole(0),
        (Reduce::Max, _) => Number::Real(f64::NEG_INFINITY),
        _ => Number::Real(f64::INFINITY),
    }
}
