//! One product of matrices: its operands on the device, and its exact value.

use std::fmt;

use anyhow::{Result, ensure};
use half::{bf16, f16};
use hip_nn_reference::{Number, seeded};
use hip_rs::{DeviceBuffer, Stream};

use crate::library::{Call, DataType};

// No two are equal, and each spans several tiles of any matrix instruction, and ends within one.
const ROWS: usize = 88;
const COLUMNS: usize = 72;
const DEPTH: usize = 136;
const WORKSPACE_BYTES: usize = 4 << 20;

pub trait Value: Number + bytemuck::Pod {
    const TYPE: DataType;
}

impl Value for f16 {
    const TYPE: DataType = DataType::F16;
}

impl Value for bf16 {
    const TYPE: DataType = DataType::Bf16;
}

impl Value for f32 {
    const TYPE: DataType = DataType::F32;
}

/// All matrices are stored column by column.
pub struct Product<T> {
    stream: Stream,
    is_transposed: [bool; 2],
    operands: [DeviceBuffer<T>; 2],
    /// Each element's exact value, and the error that it may have.
    expected: Vec<(f64, f64)>,
}

impl<T: Value> Product<T> {
    pub fn new(stream: &Stream, is_transposed: [bool; 2]) -> Result<Self> {
        let (a, b) = (seeded::<T>(ROWS * DEPTH, 1), seeded::<T>(DEPTH * COLUMNS, 2));
        let element = |at: usize| {
            let (row, column) = (at % ROWS, at / ROWS);
            let terms = (0..DEPTH).map(|k| {
                let in_a = if is_transposed[0] { k + row * DEPTH } else { row + k * ROWS };
                let in_b = if is_transposed[1] { column + k * COLUMNS } else { k + column * DEPTH };
                a[in_a].into() * b[in_b].into()
            });
            let exact: f64 = terms.clone().sum();
            // The bound for a sum in f32, in any order, which is then rounded once.
            let summing = (DEPTH + 1) as f64 * f32::ROUNDING * terms.map(f64::abs).sum::<f64>();
            (exact, summing + T::ROUNDING * (exact.abs() + summing) + T::UNDERFLOW)
        };
        let expected = (0..ROWS * COLUMNS).map(element).collect();
        let operands = [stream.upload(&a)?, stream.upload(&b)?];
        Ok(Self { stream: stream.clone(), is_transposed, operands, expected })
    }

    /// Gives `queue` the arguments of a library's call.
    pub fn call<R>(&self, queue: impl FnOnce(&Call) -> Result<R>) -> Result<R> {
        Ok(self.call_for_output(queue)?.0)
    }

    /// Checks each element of what `multiply` computes.
    pub fn check(&self, multiply: impl FnOnce(&Call) -> Result<()>) -> Result<()> {
        let found = self.stream.download(&self.call_for_output(multiply)?.1)?;
        for (at, (found, &(exact, allowed))) in found.into_iter().zip(&self.expected).enumerate() {
            let (found, row, column): (f64, _, _) = (found.into(), at % ROWS, at / ROWS);
            ensure!((found - exact).abs() <= allowed, "[{row}, {column}] is {found}, not {exact}");
        }
        Ok(())
    }

    fn call_for_output<R>(
        &self,
        queue: impl FnOnce(&Call) -> Result<R>,
    ) -> Result<(R, DeviceBuffer<T>)> {
        // No element of the product is near this.
        let mut output = self.stream.upload(&[T::nearest(512.0); ROWS * COLUMNS])?;
        let mut workspace = self.stream.zeros::<u8>(WORKSPACE_BYTES)?;
        let answer = self.stream.submit(|access| {
            queue(&Call {
                data_type: T::TYPE,
                is_transposed: self.is_transposed,
                lengths: [ROWS, COLUMNS, DEPTH],
                a: access.read(&self.operands[0])?.cast(),
                b: access.read(&self.operands[1])?.cast(),
                output: access.write(&mut output)?.cast(),
                workspace: (access.write(&mut workspace)?.cast(), WORKSPACE_BYTES),
                stream: access.raw_stream(),
            })
        })??;
        Ok((answer, output))
    }
}

impl<T: Value> fmt::Display for Product<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b] = self.is_transposed.map(|is_transposed| if is_transposed { 'T' } else { 'N' });
        write!(f, "{:?} {a}{b}", T::TYPE)
    }
}
