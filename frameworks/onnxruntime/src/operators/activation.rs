//! Functions of one element. They are operators, and other operators name them in an attribute.

use anyhow::{Context, Result, ensure};
use hip_nn::{Binary, Compare, DataType, Unary};

use super::{Claim, Operator, chained};
use crate::value::Value;

#[derive(Clone, Copy, PartialEq)]
pub enum Activation {
    Plain(Unary),
    Celu(f64),
    Clip(f64, f64),
    Elu(f64),
    HardSigmoid(f64, f64),
    LeakyRelu(f64),
    Selu(f64, f64),
    Shrink(f64, f64),
    Softsign,
    Swish(f64),
    ThresholdedRelu(f64),
}

macro_rules! namesakes {
    ($name:expr, $($variant:ident)+) => {
        [$((stringify!($variant), Unary::$variant)),+].into_iter().find(|(own, _)| *own == $name)
    };
}

impl Activation {
    pub const RELU: Self = Self::Plain(Unary::Relu);

    /// With its default parameters.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "Celu" => Self::Celu(1.0),
            "Elu" => Self::Elu(1.0),
            "HardSigmoid" => Self::HardSigmoid(0.2, 0.5),
            "LeakyRelu" => Self::LeakyRelu(0.01),
            "Selu" => Self::Selu(1.673_263_192_176_818_8, 1.050_701_022_148_132_3),
            "Shrink" => Self::Shrink(0.5, 0.0),
            "Softsign" => Self::Softsign,
            "Swish" => Self::Swish(1.0),
            "ThresholdedRelu" => Self::ThresholdedRelu(1.0),
            _ => Self::Plain(namesakes!(name,
                Abs Acos Acosh Asin Asinh Atan Atanh Ceil Cos Cosh Erf Exp Floor HardSwish Log Mish Neg Reciprocal
                Relu Round Sigmoid Sign Sin Sinh Softplus Sqrt Tan Tanh
            )?.1),
        })
    }

    /// `read` is given each parameter's name and default, in order.
    fn with(self, mut read: impl FnMut(&str, f64) -> f64) -> Self {
        match self {
            Self::Celu(alpha) => Self::Celu(read("alpha", alpha)),
            Self::Elu(alpha) => Self::Elu(read("alpha", alpha)),
            Self::HardSigmoid(alpha, beta) => {
                Self::HardSigmoid(read("alpha", alpha), read("beta", beta))
            }
            Self::LeakyRelu(alpha) => Self::LeakyRelu(read("alpha", alpha)),
            Self::Selu(alpha, gamma) => Self::Selu(read("alpha", alpha), read("gamma", gamma)),
            Self::Shrink(width, bias) => Self::Shrink(read("lambd", width), read("bias", bias)),
            Self::Swish(alpha) => Self::Swish(read("alpha", alpha)),
            Self::ThresholdedRelu(alpha) => Self::ThresholdedRelu(read("alpha", alpha)),
            Self::Clip(lowest, highest) => Self::Clip(read("min", lowest), read("max", highest)),
            Self::Plain(_) | Self::Softsign => self,
        }
    }

    /// That of a `FusedConv`, which lists its parameters, or a `FusedGemm`, which names them.
    pub fn fused_into(node: &Claim) -> Result<Option<Self>> {
        let Some(name) = node.text("activation") else { return Ok(None) };
        let unlimited = Self::Clip(f64::NEG_INFINITY, f64::INFINITY);
        let activation = Self::named(name).or((name == "Clip").then_some(unlimited));
        let activation =
            activation.with_context(|| format!("activation={name:?} is not supported"))?;
        let mut listed = node.floats("activation_params").iter().map(|&each| f64::from(each));
        Ok(Some(activation.with(|name, default| {
            listed.next().unwrap_or_else(|| node.float(&format!("activation_{name}"), default))
        })))
    }

    pub fn apply(self, x: Value) -> Result<Value> {
        let data_type = x.data_type();
        match self {
            // hip-nn gives NaN the sign 0, and a clamp keeps it.
            Self::Plain(Unary::Sign) if data_type.is_float() => {
                x.widened(|x| x.clone().unary(Unary::Sign)?.plus(x.unary(Unary::Clamp(0.0, 0.0))?))
            }
            Self::Plain(function) => x.unary(function),
            Self::Clip(lowest, highest) => x.unary(Unary::Clamp(lowest as f32, highest as f32)),
            Self::Elu(alpha) => x.unary(Unary::Elu(alpha as f32)),
            Self::LeakyRelu(alpha) => x.unary(Unary::LeakyRelu(alpha as f32)),
            Self::Swish(1.0) => x.unary(Unary::Silu),
            Self::Swish(alpha) => {
                x.widened(|x| x.clone().times(alpha)?.unary(Unary::Sigmoid)?.times(x))
            }
            Self::Celu(alpha) => x.widened(|x| {
                let curve = x.clone().over(alpha)?.unary(Unary::Expm1)?.times(alpha)?;
                curve.at_most(0.0)?.plus(x.unary(Unary::Relu)?)
            }),
            Self::HardSigmoid(alpha, beta) => {
                x.widened(|x| x.times(alpha)?.plus(beta)?.unary(Unary::Clamp(0.0, 1.0)))
            }
            Self::Selu(alpha, gamma) => {
                x.widened(|x| x.unary(Unary::Elu(alpha as f32))?.times(gamma))
            }
            Self::Softsign => x.widened(|x| x.clone().over(x.unary(Unary::Abs)?.plus(1.0)?)),
            Self::Shrink(width, bias) => x.widened(|x| {
                let beyond = |relation, limit: f64| x.clone().compare(relation, limit);
                let upper = beyond(Compare::Greater, width)?.choose(
                    DataType::F32,
                    x.clone().minus(bias)?,
                    0.0,
                )?;
                beyond(Compare::Less, -width)?.choose(DataType::F32, x.clone().plus(bias)?, upper)
            }),
            Self::ThresholdedRelu(alpha) => {
                let x = x.settled()?;
                x.clone().compare(Compare::Greater, alpha)?.choose(data_type, x, 0.0)
            }
        }
    }
}

pub fn operator(node: &Claim, activation: Activation) -> Result<Operator> {
    use Unary::{Abs, Neg, Relu, Sign};
    if !matches!(activation, Activation::Plain(Abs | Neg | Relu | Sign)) {
        node.takes_floats()?;
    }
    function(activation.with(|name, default| node.float(name, default)))
}

fn function(activation: Activation) -> Result<Operator> {
    chained(move |call| activation.apply(call.input(0)?))
}

pub fn gelu(node: &Claim) -> Result<Operator> {
    let form = node.choice("approximate", &[("none", Unary::Gelu), ("tanh", Unary::GeluTanh)])?;
    function(Activation::Plain(form))
}

pub fn quick_gelu(node: &Claim) -> Result<Operator> {
    function(Activation::Swish(node.float("alpha", 1.702)))
}

/// A function of the sum of the input and an optional bias.
pub fn biased(node: &Claim, function: Unary) -> Result<Operator> {
    node.has_none_from(2)?;
    chained(move |call| call.input(0)?.plus_optional(call.optional(1))?.unary(function))
}

pub fn swiglu(node: &Claim) -> Result<Operator> {
    let alpha = node.float("alpha", 1.0);
    chained(move |call| {
        let (gate, x) = (call.input(0)?, call.input(1)?);
        ensure!(
            gate.shape() == x.shape(),
            "the shapes {:?} and {:?} differ",
            gate.shape(),
            x.shape()
        );
        match alpha {
            1.0 => gate.binary(Binary::SiluMul, x),
            _ => Activation::Swish(alpha).apply(gate)?.times(x),
        }
    })
}
