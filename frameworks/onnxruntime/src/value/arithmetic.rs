//! Elementwise functions. On the GPU they are deferred, so that a chain of them takes one launch.

use anyhow::Result;
use hip_nn::{Binary, Bool, Compare, DataType, Formula, SharedTensor, Unary, dispatch};

use super::{Data, Host, Number, Value, on_device};

pub enum Operand<'a> {
    Tensor(Value<'a>),
    Number(Number),
}

impl<'a> From<Value<'a>> for Operand<'a> {
    fn from(value: Value<'a>) -> Self {
        Self::Tensor(value)
    }
}

impl From<Number> for Operand<'_> {
    fn from(number: Number) -> Self {
        Self::Number(number)
    }
}

impl From<f64> for Operand<'_> {
    fn from(real: f64) -> Self {
        Self::Number(Number::Real(real))
    }
}

impl From<i64> for Operand<'_> {
    fn from(whole: i64) -> Self {
        Self::Number(Number::Whole(whole))
    }
}

impl<'a> Operand<'a> {
    /// A tensor of one known element becomes a number, which travels with the launch.
    fn beside(self, other: &Value) -> Self {
        match &self {
            Self::Tensor(tensor) => tensor.as_number_beside(other).map_or(self, Self::Number),
            Self::Number(_) => self,
        }
    }

    fn into_value(self, like: &Value<'a>, data_type: DataType) -> Value<'a> {
        match self {
            Self::Tensor(tensor) => tensor,
            Self::Number(number) => like.worker.value(Host::scalar(data_type, number)),
        }
    }

    /// `function` of each of `first`'s elements and this, if both are on the host.
    fn on_host(
        &self,
        first: &Value,
        data_type: DataType,
        function: impl Fn(Number, Number) -> Option<Number>,
    ) -> Option<Host> {
        let first = first.as_host()?;
        match self {
            Self::Number(b) => Host::map([first], data_type, |[a]| function(a, *b)),
            Self::Tensor(b) => Host::map([first, b.as_host()?], data_type, |[a, b]| function(a, b)),
        }
    }
}

macro_rules! shorthands {
    ($($name:ident $function:ident)+) => {$(
        pub fn $name(self, other: impl Into<Operand<'a>>) -> Result<Self> {
            self.binary(Binary::$function, other)
        }
    )+};
}

impl<'a> Value<'a> {
    shorthands!(plus Add minus Sub times Mul over Div at_most Minimum and And);

    /// The one known element, if broadcasting this tensor would leave the shape of `other` as it is.
    pub fn as_number_beside(&self, other: &Value) -> Option<Number> {
        self.as_number().filter(|_| self.rank() <= other.rank())
    }

    fn formula(self) -> Result<Formula> {
        match self.data {
            Data::Deferred(formula) => Ok(*formula),
            _ => Ok(self.device()?.into()),
        }
    }

    pub fn unary(self, function: Unary) -> Result<Self> {
        let (worker, data_type) = (self.worker, self.data_type());
        let on_host = |host| Host::map([host], data_type, |[x]| x.unary(function, data_type));
        Ok(match self.as_host().and_then(on_host) {
            Some(host) => worker.value(host),
            None => worker.value(self.formula()?.unary(&worker.stream, function)?),
        })
    }

    pub fn binary(self, function: Binary, other: impl Into<Operand<'a>>) -> Result<Self> {
        let (worker, data_type, other) =
            (self.worker, self.data_type(), other.into().beside(&self));
        if let Some(host) = other.on_host(&self, data_type, |a, b| a.binary(function, b, data_type))
        {
            return Ok(worker.value(host));
        }
        let (stream, commutes) = (&worker.stream, matches!(function, Binary::Add | Binary::Mul));
        Ok(worker.value(match other {
            Operand::Number(b) => self.formula()?.binary_scalar(stream, function, b)?,
            Operand::Tensor(b) => match self.as_number_beside(&b).filter(|_| commutes) {
                Some(a) => b.formula()?.binary_scalar(stream, function, a)?,
                None => self.formula()?.binary(stream, function, b.formula()?)?,
            },
        }))
    }

    pub fn plus_optional(self, other: Option<Self>) -> Result<Self> {
        other.into_iter().try_fold(self, Self::plus)
    }

    pub fn scaled(self, factor: f64) -> Result<Self> {
        if factor == 1.0 { Ok(self) } else { self.times(factor) }
    }

    pub fn squared(self) -> Result<Self> {
        let worker = self.worker;
        match self.as_host() {
            Some(_) => self.clone().times(self),
            None => Ok(worker.value(self.formula()?.squared(&worker.stream)?)),
        }
    }

    pub fn compare(self, relation: Compare, other: impl Into<Operand<'a>>) -> Result<Self> {
        let (a, other) = (self.clone(), other.into().beside(&self));
        if let Some(host) = other.on_host(&self, DataType::Bool, |a, b| a.compare(relation, b)) {
            return Ok(self.worker.value(host));
        }
        match other {
            Operand::Number(b) => {
                on_device!(Element, |stream, a| relation.holds_scalar(stream, a, b))
            }
            Operand::Tensor(b) => on_device!(Element, |stream, a, b| relation.holds(stream, a, b)),
        }
    }

    /// Of `data_type`, with `yes` where this is true and `no` elsewhere.
    pub fn choose(
        self,
        data_type: DataType,
        yes: impl Into<Operand<'a>>,
        no: impl Into<Operand<'a>>,
    ) -> Result<Self> {
        let [yes, no] = [yes.into(), no.into()].map(|side| side.into_value(&self, data_type));
        let pick = |[mask, yes, no]: [Number; 3]| Some(if mask.whole() == 0 { no } else { yes });
        if let (Some(mask), Some(yes), Some(no)) = (self.as_host(), yes.as_host(), no.as_host())
            && let Some(host) = Host::map([mask, yes, no], data_type, pick)
        {
            return Ok(self.worker.value(host));
        }
        let mask = self.device()?;
        on_device!(Element, |stream, yes, no| mask.get::<Bool>()?.where_cond(stream, yes, no))
    }

    /// As in ONNX, an integer that does not fit in another integer type keeps its low bits.
    pub fn cast(self, to: DataType) -> Result<Self> {
        let (worker, from) = (self.worker, self.data_type());
        if from == to {
            return Ok(self);
        }
        if let Some(host) = self.as_host() {
            return Ok(worker.value(host.cast(to)));
        }
        let x = self.device()?;
        if [from, to].iter().any(|each| each.is_float() || *each == DataType::Bool) {
            return Ok(worker.value(x.cast(&worker.stream, to)?));
        }
        dispatch!(from, T: Integer => dispatch!(to, U: Integer => {
            Ok(worker.value(SharedTensor::from(x.get::<T>()?.wrapping_cast::<U>(&worker.stream)?)))
        }))
    }

    /// Computes a function of several steps in `f32`, so that a 16-bit float is rounded once.
    pub fn widened(self, function: impl FnOnce(Self) -> Result<Self>) -> Result<Self> {
        match self.data_type() {
            own if own.is_float() => function(self.cast(DataType::F32)?.settled()?)?.cast(own),
            _ => function(self.settled()?),
        }
    }
}
