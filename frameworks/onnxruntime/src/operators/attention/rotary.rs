//! Rotary position embeddings, from tables of cosines and sines.

use anyhow::{Result, ensure};
use hip_nn::{DataType, Rotary};

use super::{merge_heads, split_heads};
use crate::operators::{Claim, Operator, one};
use crate::value::{Value, on_device};

/// The angles of one call's positions.
pub struct Angles(Rotary);

impl Angles {
    /// Without `positions`, the tables already have a row for each. They then have `pairs` columns, or more.
    pub fn new(
        tables: [Value; 2],
        positions: Option<Value>,
        pairs: Option<usize>,
        is_interleaved: bool,
    ) -> Result<Self> {
        let [cosines, sines] = tables.map(|table| {
            let table =
                positions.clone().into_iter().try_fold(table, |table, at| table.take(0, at))?;
            let table = if table.rank() == 3 && table.shape()[0] == 1 {
                table.select(0, 0)?
            } else {
                table
            };
            let (stream, last) = (&table.worker.stream, table.rank().saturating_sub(1));
            let table =
                pairs.into_iter().try_fold(table, |table, pairs| table.narrow(last, 0, pairs))?;
            anyhow::Ok(table.cast(DataType::F32)?.device()?.into_tensor::<f32>(stream)?)
        });
        let rotary = Rotary::from_tables(cosines?, sines?)?;
        Ok(Self(if is_interleaved { rotary.interleaved() } else { rotary }))
    }

    pub fn rotate<'a>(&self, x: Value<'a>) -> Result<Value<'a>> {
        on_device!(Float, |stream, x| self.0.forward(stream, x, 0))
    }
}

struct Settings {
    heads: usize,
    pairs: Option<usize>,
    is_interleaved: bool,
}

impl Settings {
    fn of(node: &Claim) -> Self {
        let [heads, width] =
            ["num_heads", "rotary_embedding_dim"].map(|name| node.integer(name, 0).max(0) as usize);
        Self {
            heads,
            pairs: (width > 0).then_some(width / 2),
            is_interleaved: node.flag("interleaved", false),
        }
    }

    fn apply<'a>(
        &self,
        x: Value<'a>,
        tables: [Value<'a>; 2],
        positions: Option<Value<'a>>,
    ) -> Result<Value<'a>> {
        // Without a count, a head is as wide as the tables' pairs.
        let widths = [&x, &tables[0]].map(|each| each.shape().last().copied().unwrap_or(0));
        let heads = if self.heads > 0 { self.heads } else { widths[0] / (2 * widths[1]).max(1) };
        let (is_merged, x) = (x.rank() == 3, split_heads(x, heads)?);
        let pairs = self.pairs.unwrap_or(widths[1].min(x.shape()[3] / 2));
        let rotated =
            Angles::new(tables, positions, Some(pairs), self.is_interleaved)?.rotate(x)?;
        if is_merged { merge_heads(rotated) } else { Ok(rotated) }
    }
}

pub fn standard(node: &Claim) -> Result<Operator> {
    let settings = Settings::of(node);
    one(move |call| {
        settings.apply(call.input(0)?, [call.input(1)?, call.input(2)?], call.optional(3))
    })
}

/// One position stands for the first of a run.
pub fn microsoft(node: &Claim) -> Result<Operator> {
    node.expect("is_packed_batching", 0)?;
    node.has_none_from(4)?;
    ensure!(node.float("scale", 1.0) == 1.0, "a scale is not supported");
    let settings = Settings::of(node);
    one(move |call| {
        let (x, mut positions) = (call.input(0)?, call.input(1)?);
        if positions.rank() < 2 {
            let length = x.shape().get(x.rank().saturating_sub(2)).copied().unwrap_or(0);
            positions = call.worker.positions(length)?.plus(positions.reshape(&[])?)?;
        }
        settings.apply(x, [call.input(2)?, call.input(3)?], Some(positions))
    })
}
