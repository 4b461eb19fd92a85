//! Matrix products, and attention.

use anyhow::{Result, ensure};
use hip_nn::{Attention, AttentionMask, Bool, Gemm};

use super::{Shape, Value, on_device};

impl Value<'_> {
    /// `self * b + addend`, as in NumPy: a list is a row on the left and a column on the right.
    pub fn product(self, b: Self, addend: Option<Self>) -> Result<Self> {
        let (a, shapes) = (self.shape(), || format!("{:?} by {:?}", self.shape(), b.shape()));
        let depth = b.shape().get(b.rank().saturating_sub(2));
        ensure!(depth.is_some() && a.last() == depth, "cannot multiply {}", shapes());
        if b.rank() == 1 {
            let last = a.len() - 1;
            return self.product(b.unsqueezed(1)?, None)?.select(last, 0)?.plus_optional(addend);
        }
        if b.rank() > 2 {
            let (is_row, a) = (a.len() == 1, self);
            let a = if is_row { a.unsqueezed(0)? } else { a };
            let product =
                on_device!(Float, |stream, a, b| Gemm::new().forward(stream, a, b, None))?;
            let rows = product.rank() - 2;
            return if is_row { product.select(rows, 0)? } else { product }.plus_optional(addend);
        }
        // One product serves all the rows, and adds a bias or a residual as it stores them.
        let (leading, depth, columns) = (&a[..a.len() - 1], b.shape()[0], b.shape()[1]);
        let (rows, shape) = (leading.iter().product(), Shape::from([leading, &[columns]].concat()));
        let (bias, rest) = match addend {
            Some(c) if c.shape() == [columns] => (Some(c), None),
            Some(c) if *c.shape() == *shape => (Some(c.reshape(&[rows, columns])?), None),
            other => (None, other),
        };
        let a = self.reshape(&[rows, depth])?;
        let product =
            on_device!(Float, |stream, a, b; bias| Gemm::new().forward(stream, a, b, bias))?;
        product.reshape(&shape)?.plus_optional(rest)
    }

    /// Attention with these queries, which never stores its scores. The result has the queries' axes.
    pub fn attend(
        self,
        attention: Attention,
        [keys, values]: [Self; 2],
        visible: Option<Self>,
        bias: Option<Self>,
    ) -> Result<Self> {
        let sizes = match (self.shape(), values.shape()) {
            (&[batch, heads, length, _], &[.., size]) => Some([batch, length, heads, size]),
            _ => None,
        };
        // Models go on to put the heads side by side, which then takes no copy.
        let attention = if sizes.is_some() { attention.merge_heads() } else { attention };
        let (queries, visible) = (self, visible.map(Self::device).transpose()?);
        let visible = visible.as_ref().map(|mask| mask.get::<Bool>()).transpose()?;
        let mixed = on_device!(Float, |stream, queries, keys, values; bias| {
            let mask = match (visible.map(AttentionMask::visible), bias) {
                (Some(mask), Some(bias)) => Some(mask.with_bias(bias)),
                (mask, bias) => mask.or(bias.map(AttentionMask::bias)),
            };
            attention.forward(stream, queries, keys, values, mask)
        })?;
        match sizes {
            Some(sizes) => mixed.reshape(&sizes)?.transposed(1, 2),
            None => Ok(mixed),
        }
    }
}
