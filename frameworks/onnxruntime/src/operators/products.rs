//! Matrix products.

use anyhow::{Result, ensure};

use super::activation::Activation;
use super::{Claim, Operator, one};
use crate::value::{Shape, Value};

/// Those of a matrix, and as many as the kernel takes for a batch.
const MOST_AXES: usize = 6;

fn takes_matrices(node: &Claim) -> Result<()> {
    let rank = node.rank(0).max(node.rank(1)).unwrap_or(0);
    ensure!(rank <= MOST_AXES, "over {MOST_AXES} axes are not supported");
    node.takes_floats()
}

/// Our own fused form has an addend as its third input.
pub fn matmul(node: &Claim) -> Result<Operator> {
    takes_matrices(node)?;
    one(|call| call.input(0)?.product(call.input(1)?, call.optional(2)))
}

/// `alpha` goes where it makes numbers smaller first, since a product may overflow 16 bits without it.
fn scaled_product<'a>(
    a: Value<'a>,
    b: Value<'a>,
    alpha: f64,
    addend: Option<Value<'a>>,
) -> Result<Value<'a>> {
    match alpha.abs() <= 1.0 {
        true => a.scaled(alpha)?.product(b, addend),
        false => a.product(b, None)?.times(alpha)?.plus_optional(addend),
    }
}

pub fn gemm(node: &Claim) -> Result<Operator> {
    node.takes_floats()?;
    let (alpha, beta) = (node.float("alpha", 1.0), node.float("beta", 1.0));
    let is_transposed = [node.flag("transA", false), node.flag("transB", false)];
    let activation = Activation::fused_into(node)?;
    one(move |call| {
        let [a, b] = [0, 1].map(|input| {
            let matrix = call.input(input)?;
            matrix.dimensions::<2>("each factor")?;
            if is_transposed[input] { matrix.transposed(0, 1) } else { Ok(matrix) }
        });
        let (a, b) = (a?, b?);
        let shape = [a.shape()[0], b.shape()[1]];
        // A list of biases is read as it is, where a broadcast view would be copied.
        let addend =
            call.optional(2).filter(|_| beta != 0.0).map(|c| match c.shape() == [shape[1]] {
                true => c.scaled(beta),
                false => c.scaled(beta)?.broadcast(&shape),
            });
        let sum = scaled_product(a, b, alpha, addend.transpose()?)?;
        activation.into_iter().try_fold(sum, |sum, activation| activation.apply(sum))
    })
}

pub fn transposed_matmul(node: &Claim) -> Result<Operator> {
    takes_matrices(node)?;
    let alpha = node.float("alpha", 1.0);
    let [a, b] = ["A", "B"]
        .map(|side| ["transBatch", "trans"].map(|how| node.flag(&format!("{how}{side}"), false)));
    one(move |call| {
        scaled_product(arranged(call.input(0)?, a)?, arranged(call.input(1)?, b)?, alpha, None)
    })
}

/// With `rows_first`, the rows' axis comes before those of the batch.
fn arranged(x: Value, [rows_first, is_transposed]: [bool; 2]) -> Result<Value> {
    let Some(rows) = x.rank().checked_sub(2) else { return Ok(x) };
    let mut order = Shape::from_iter(0..x.rank());
    if rows_first {
        order[..=rows].rotate_left(1);
    }
    if is_transposed {
        order.swap(rows, rows + 1);
    }
    x.permuted(&order)
}
