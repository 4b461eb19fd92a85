//! Takes a model's tensors from its files to the device.

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use hip_examples::ensure_all_layers_used;
use hip_nn::safetensors::Reader;
use hip_nn::{Float, Quantization, Tensor};
use hip_rs::Stream;

use crate::linear::{Linear, Matrix};

/// A matrix is filled about this many weights at a time, so loading takes little more memory than running.
const PIECE: usize = 1 << 20;

/// The name of a stored layer, and its number of outputs.
pub type Part<'a> = (&'a str, usize);

pub struct Weights<'a> {
    stream: &'a Stream,
    reader: &'a Reader,
    used: BTreeSet<String>,
}

impl<'a> Weights<'a> {
    pub fn new(stream: &'a Stream, reader: &'a Reader) -> Self {
        Self { stream, reader, used: BTreeSet::new() }
    }

    pub fn has(&self, layer: &str) -> bool {
        self.reader.shape(&format!("{layer}.weight")).is_some()
    }

    pub fn vector<T: Float>(&mut self, name: String, length: usize) -> Result<Tensor<T>> {
        let name = self.claim(name, &[length])?;
        Ok(self.reader.tensor(self.stream, &name, &[length])?)
    }

    /// Stacks the layers under `prefix`, which share their input, so that one product serves them all.
    pub fn linear<T: Float>(
        &mut self,
        (prefix, parts): (&str, &[Part]),
        inputs: usize,
        has_bias: bool,
        how: Option<Quantization>,
    ) -> Result<Linear<T>> {
        let matrix = self.matrix((prefix, parts), inputs, how)?;
        if !has_bias {
            return Ok(Linear { matrix, bias: None });
        }
        let bias = |&(part, outputs): &Part| self.vector(format!("{prefix}{part}.bias"), outputs);
        let biases = parts.iter().map(bias).collect::<Result<Vec<Tensor<T>>>>()?;
        let bias = Tensor::concatenate(self.stream, &Vec::from_iter(&biases), 0)?;
        Ok(Linear { matrix, bias: Some(bias) })
    }

    /// The weights of [`linear`](Self::linear).
    pub fn matrix<T: Float>(
        &mut self,
        (prefix, parts): (&str, &[Part]),
        inputs: usize,
        how: Option<Quantization>,
    ) -> Result<Matrix<T>> {
        let claim = |&(part, outputs): &Part| {
            self.claim(format!("{prefix}{part}.weight"), &[outputs, inputs])
        };
        let names = parts.iter().map(claim).collect::<Result<Vec<_>>>()?;
        let Self { stream, reader, .. } = *self;
        let mut matrix =
            Matrix::zeros(stream, [parts.iter().map(|part| part.1).sum(), inputs], how)?;
        let (step, mut filled) = (PIECE.div_ceil(inputs), 0);
        for (name, &(_, outputs)) in names.iter().zip(parts) {
            for first in (0..outputs).step_by(step) {
                let (shape, count) = ([outputs, inputs], step.min(outputs - first));
                let rows = first..first + count;
                match &mut matrix {
                    Matrix::Plain(all) => {
                        let piece = reader.rows::<T>(stream, name, &shape, rows)?;
                        let (mut all, start) = (all.as_mut_slice(), filled * inputs);
                        stream
                            .copy(piece.as_slice(), all.slice_mut(start..start + piece.len())?)?;
                    }
                    // In f32, so that no weight is rounded twice.
                    Matrix::Quantized(all) => {
                        all.assign_rows(
                            stream,
                            filled,
                            &reader.rows::<f32>(stream, name, &shape, rows)?,
                        )?;
                    }
                }
                filled += count;
            }
        }
        Ok(matrix)
    }

    /// Fails if the files have layers that were never asked for, without which the text would be nonsense.
    pub fn ensure_all_used(&self) -> Result<()> {
        // Older folders store the rotary frequencies, which `transformers` ignores too.
        let stored = self.reader.names().filter(|name| !name.ends_with(".rotary_emb.inv_freq"));
        ensure_all_layers_used(stored, &self.used)
    }

    /// Checks a tensor before any memory is spent on it.
    fn claim(&mut self, name: String, shape: &[usize]) -> Result<String> {
        match self.reader.shape(&name) {
            None => bail!("config.json calls for the tensor `{name}`, which the weights lack"),
            Some(found) if found != shape => {
                bail!("the tensor `{name}` is {found:?}, and config.json calls for {shape:?}")
            }
            Some(_) => self.used.insert(name.clone()),
        };
        Ok(name)
    }
}
