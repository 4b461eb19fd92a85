//! Losses of class labels, which some exported models compute beside their predictions.

use anyhow::Result;
use hip_nn::{Compare, DataType, Gather, Reduce, Softmax, Unary};

use super::{Claim, Operator, one, several};
use crate::program::Call;
use crate::value::{Shape, Value};

#[derive(Clone, Copy)]
enum Total {
    Mean,
    Sum,
    Each,
}

#[derive(Clone, Copy)]
struct Loss {
    total: Total,
    ignored: Option<i64>,
}

impl Loss {
    fn of(node: &Claim) -> Result<Self> {
        let totals = [("mean", Total::Mean), ("sum", Total::Sum), ("none", Total::Each)];
        Ok(Self {
            total: node.choice("reduction", &totals)?,
            ignored: node.optional_integer("ignore_index"),
        })
    }

    /// Input 1 has the labels, and input 2 may have a weight for each class.
    fn apply<'a>(self, call: &mut Call<'a, '_>, logarithms: Value<'a>) -> Result<Value<'a>> {
        let (labels, data_type) = (call.input(1)?.cast(DataType::I64)?, logarithms.data_type());
        let is_ignored = match self.ignored {
            Some(ignored) => labels.clone().compare(Compare::Equal, ignored)?,
            None => call.worker.zeros(DataType::Bool, labels.shape())?,
        };
        let labels = is_ignored.clone().choose(DataType::I64, 0, labels)?;
        let weights = match call.optional(2) {
            Some(weights) => weights.take(0, labels.clone())?.cast(DataType::F32)?,
            None => call.worker.zeros(DataType::F32, &[])?.plus(1.0)?,
        };
        let all = Shape::from_iter(0..labels.rank());
        let chosen = logarithms.gather(Gather::elements(1), labels.unsqueezed(1)?)?.select(1, 0)?;
        let each = chosen.cast(DataType::F32)?.unary(Unary::Neg)?.times(weights.clone())?;
        let counted = |x: Value<'a>| is_ignored.clone().choose(DataType::F32, 0.0, x);
        let sum = |x: Value<'a>| counted(x)?.reduce(Reduce::Sum, &all)?.reshape(&[]);
        match self.total {
            Total::Each => counted(each)?,
            Total::Sum => sum(each)?,
            Total::Mean => sum(each)?.over(sum(weights)?)?,
        }
        .cast(data_type)
    }
}

pub fn likelihood(node: &Claim) -> Result<Operator> {
    let loss = Loss::of(node)?;
    one(move |call| call.input(0).and_then(|logarithms| loss.apply(call, logarithms)))
}

pub fn cross_entropy(node: &Claim) -> Result<Operator> {
    let (loss, wants_logarithms) = (Loss::of(node)?, node.wants(1));
    several(move |call| {
        let logarithms = call.input(0)?.softmax(Softmax::log(1))?;
        Ok(vec![
            Some(loss.apply(call, logarithms.clone())?),
            wants_logarithms.then_some(logarithms),
        ])
    })
}
