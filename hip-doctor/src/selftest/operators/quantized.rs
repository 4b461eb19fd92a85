//! Quantised weights: how they are chosen, expanded and multiplied.

use anyhow::Result;
use hip_kernels::quantized::{Bits, Format, Weights};
use hip_nn::Tensor;
use hip_nn::half::bf16;
use hip_nn_reference::quantized::{BLOCK, blocks, distance, plain_levels};
use hip_nn_reference::{Comparison, axes};

use super::trial::{Operand, Trial, Value};
use crate::selftest::session::Session;

pub fn all<T: Value>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    for bits in [Bits::Eight, Bits::Four] {
        for shape in [[9, 96], [13, 45]] {
            choice::<T>(&mut trial, Format::new(bits, shape)?)?;
        }
        let cases: [(_, &[usize], Option<&[usize]>); 6] = [
            ([37, 544], &[], Some(&[37])),
            ([70, 43], &[1], None),
            ([5, 1024], &[2, 3], Some(&[2, 3, 5])),
            ([9, 32], &[2, 2], Some(&[2, 1, 1])),
            // Tiles: more than one each way, and then one whose reduction is split.
            ([131, 64], &[66], Some(&[131])),
            ([3, 1000], &[25], Some(&[25, 3])),
        ];
        for (shape, rows, bias) in cases {
            product::<T>(&mut trial, Format::new(bits, shape)?, rows, bias)?;
        }
    }
    Ok(())
}

/// Each weight must get its block's nearest level, and the levels must be as good as the plain ones.
fn choice<T: Value>(trial: &mut Trial, format: Format) -> Result<()> {
    let (stream, bits, shape @ [lines, terms]) =
        (trial.stream.clone(), format.bits() as usize, format.shape());
    // Cubes have long tails, as trained weights do. Each line has another magnitude.
    let random = &mut trial.random;
    let mut weight = |at| (2.0 * random.f64() - 0.9).powi(3) * 2f64.powi((at / terms) as i32 - 6);
    let values = Vec::from_iter((0..lines * terms).map(&mut weight));
    let x = trial.operand::<T>(&shape, values)?;
    let [words, scale_count] = format.line_lengths().map(|length| lines * length);
    let (mut codes, mut scales) =
        (stream.zeros(words)?, trial.poisoned_buffer::<bf16>(scale_count)?);
    format.quantize(&stream, x.view()?, (&mut codes).into(), (&mut scales).into())?;

    let scales = Vec::from_iter(stream.download(&scales)?.into_iter().map(f64::from));
    let stored = blocks(bits, &stream.download(&codes)?, &scales);
    let (mut error, mut plain_error, mut strays) = (0.0, 0.0, 0);
    for (given, block) in x.values.chunks(terms).flat_map(|line| line.chunks(BLOCK)).zip(&stored) {
        let mut padded = given.to_vec();
        padded.resize(BLOCK, 0.0);
        let plain = plain_levels(bits, &padded);
        let step = plain[1] - plain[0];
        for (&value, found) in given.iter().zip(&block.weights) {
            let off = (found - value).abs();
            strays +=
                usize::from(off.is_nan() || off > distance(value, &block.levels) + step / 1000.0);
            error += (off / step).powi(2);
            plain_error += (distance(value, &plain) / step).powi(2);
        }
    }
    // With 8 bits the two differ only by chance, and with 4 the search must have gained.
    let most = plain_error * if bits == 4 { 0.95 } else { 1.25 };
    let fault = (strays > 0 || error > most).then(|| {
        format!("{strays} weights are not at their nearest levels; the error is {error} for {most}")
    });
    trial.session.record(format_args!("quantising {shape:?} to {bits} bits"), fault);
    Ok(())
}

fn product<T: Value>(
    trial: &mut Trial,
    format: Format,
    rows: &[usize],
    bias: Option<&[usize]>,
) -> Result<()> {
    let (stream, bits, shape @ [lines, terms]) =
        (trial.stream.clone(), format.bits() as usize, format.shape());
    let [words, scale_count] = format.line_lengths().map(|length| lines * length);
    let codes = Vec::from_iter((0..words).map(|_| trial.random.u32(..)));
    // With such short scales and offsets, every weight is exact in f16.
    let mut scale = |at: usize| match (bits, at % 2) {
        (4, 1) => f64::from(trial.random.i32(-60..0)) / 64.0,
        _ => f64::from(trial.random.i32(1..8)) / f64::from(4 << bits),
    };
    let scales = Vec::from_iter((0..scale_count).map(&mut scale));
    let stored =
        Vec::from_iter(blocks(bits, &codes, &scales).into_iter().flat_map(|it| it.weights));
    let exact = stored.chunks(terms.next_multiple_of(BLOCK)).flat_map(|line| &line[..terms]);
    let exact = Vec::from_iter(exact.copied());
    let (codes, scales) = (stream.upload(&codes)?, trial.operand::<bf16>(&[scale_count], scales)?);
    let weights = Weights::new(format, (&codes).into(), scales.tensor.as_slice())?;

    let mut expanded = trial.poisoned_buffer::<T>(exact.len())?;
    weights.expand(&stream, &mut expanded)?;
    let comparison = Comparison::within(&stream.download(&expanded)?, &exact, |_| 0.0);
    trial.session.judge(format_args!("expanding {shape:?} from {bits} bits"), comparison);

    let (x, output) = (trial.signed::<T>(&[rows, &[terms]].concat())?, [rows, &[lines]].concat());
    let bias = bias.map(|shape| trial.signed::<T>(shape)).transpose()?;
    let mut y = trial.poisoned_buffer::<T>(output.iter().product())?;
    weights.multiply(&stream, x.view()?, bias.as_ref().map(Operand::view).transpose()?, &mut y)?;
    let products = (0..y.len() * terms).map(|term| {
        let (at, k) = (term / terms, term % terms);
        (at, x.values[at / lines * terms + k], exact[at % lines * terms + k])
    });
    let biases = bias.iter().flat_map(|bias| {
        let sources = axes::broadcast(bias.tensor.shape(), &output).into_iter().enumerate();
        sources.map(|(at, source)| (at, bias.values[source], 1.0))
    });
    let case = format!("{rows:?} rows by {shape:?} in {bits} bits");
    trial.judge_sums(case, &Tensor::from_buffer(y, &output)?, products.chain(biases))
}
