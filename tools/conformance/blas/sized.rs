//! Queues f32 products of any size, for the stand-in to estimate. Their operands hold nothing.

use std::str::FromStr;

use anyhow::{Context, Result};
use hip_nn::{Gemm, Tensor};
use hip_rs::Stream;

use crate::library::{Blas, Call, DataType};
use crate::rocblas::{OWN_CHOICE, RocBlas};

/// Written like `NT-512x256x64`, for the rows, the columns and the depth.
#[derive(Clone, Copy)]
pub struct Size {
    is_transposed: [bool; 2],
    lengths: [usize; 3],
}

impl FromStr for Size {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (layout, lengths) = text.split_once('-').context("it has no layout")?;
        let lengths: Vec<usize> = lengths.split('x').map(str::parse).collect::<Result<_, _>>()?;
        Ok(Self {
            is_transposed: [layout.starts_with('T'), layout.ends_with('T')],
            lengths: lengths.try_into().ok().context("it needs three lengths")?,
        })
    }
}

/// A line on standard error follows each product's kernels.
pub fn queue_each(
    stream: &Stream,
    sizes: &[Size],
    multiply: impl Fn(Size) -> Result<()>,
) -> Result<()> {
    for &size in sizes {
        multiply(size)?;
        stream.synchronize()?;
        eprintln!("multiplied");
    }
    Ok(())
}

impl Size {
    pub fn by_rocblas(self, blas: &RocBlas, stream: &Stream) -> Result<()> {
        let Self { is_transposed, lengths: lengths @ [rows, columns, depth] } = self;
        // SAFETY: the host reads none of them, and a product's addresses do not depend on its data.
        let unwritten = |length| unsafe { stream.uninit::<f32>(length) };
        let (a, b) = (unwritten(rows * depth)?, unwritten(depth * columns)?);
        let mut output = unwritten(rows * columns)?;
        stream.submit(|access| {
            let call = Call {
                data_type: DataType::F32,
                is_transposed,
                lengths,
                a: access.read(&a)?.cast(),
                b: access.read(&b)?.cast(),
                output: access.write(&mut output)?.cast(),
                workspace: (std::ptr::null_mut(), 0),
                stream: access.raw_stream(),
            };
            blas.multiply(&call, &OWN_CHOICE)
        })?
    }

    /// Our matrices are stored row by row, so the same product has its operands exchanged.
    pub fn by_hip_nn(self, stream: &Stream) -> Result<()> {
        let Self {
            is_transposed: [a_is_transposed, b_is_transposed],
            lengths: [rows, columns, depth],
        } = self;
        let operand = |[rows, columns]: [usize; 2], is_transposed| {
            // SAFETY: as for rocBLAS.
            let buffer = unsafe { stream.uninit::<f32>(rows * columns) }?;
            Tensor::from_buffer(
                buffer,
                &if is_transposed { [columns, rows] } else { [rows, columns] },
            )
        };
        let (first, second) =
            (operand([columns, depth], b_is_transposed)?, operand([depth, rows], a_is_transposed)?);
        let gemm = if b_is_transposed { Gemm::new().transpose_a() } else { Gemm::new() };
        let gemm = if a_is_transposed { gemm.transpose_b() } else { gemm };
        gemm.forward(stream, &first, &second, None)?;
        Ok(())
    }
}
