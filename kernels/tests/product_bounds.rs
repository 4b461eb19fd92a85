//! Products with few vectors, and with quantised weights, stay in bounds whatever they are given.

use half::bf16;
use hip_kernels::gemm::{Gemm, Way};
use hip_kernels::quantized::{Bits, Format, Weights};
use hip_kernels::{Error, Float, Result, View};
use hip_rs::{DeviceBuffer, Stream};

fn stream(target: &str) -> Stream {
    hip_sim::device(target).unwrap().create_stream().unwrap()
}

fn is_refused<T>(outcome: Result<T>) -> bool {
    matches!(outcome, Err(Error::Invalid(_)))
}

/// A row by the transposed `matrix`, which has 64 terms in each line.
fn product<'a>(
    s: &Stream,
    x: &'a DeviceBuffer<f32>,
    matrix: View<'a, f32>,
) -> Result<(Gemm<'a, f32>, Way)> {
    let gemm = Gemm::new(s, [View::dense(x, &[1, 64])?, matrix], [false, true], None)?;
    let best = gemm.problem().ways(s.device())?[0];
    Ok((gemm, best))
}

#[test]
fn teams_run_only_the_product_that_they_were_made_for() -> Result {
    let s = &stream("gfx803");
    let (x, memory) = (s.zeros(64)?, s.zeros(6 * 64)?);
    let matrix = |start, lines| View::dense(memory.slice(start..start + lines * 64)?, &[lines, 64]);
    let (aligned, wide) = product(s, &x, matrix(4, 5)?)?;
    let (misaligned, narrow) = product(s, &x, matrix(1, 5)?)?;
    let (_, longer) = product(s, &x, matrix(0, 6)?)?;
    assert!(wide.to_string().starts_with("deep_1") && narrow.to_string().starts_with("strided_1"));

    let y = &mut s.zeros(5)?;
    aligned.run(s, wide, y).and(aligned.run(s, narrow, y)).and(misaligned.run(s, narrow, y))?;
    assert!(is_refused(misaligned.run(s, wide, y)));
    assert!(is_refused(aligned.run(s, longer, y)));
    assert!(is_refused(aligned.run(s, wide, &mut s.zeros(4)?)));
    Ok(s.synchronize()?)
}

/// A language model's count of launches rests on this.
#[test]
fn one_row_by_a_linear_layer_is_not_split() -> Result {
    let sizes = [[576, 1536], [896, 4864], [2048, 8192], [3584, 18_944], [4096, 14_336]];
    for s in &["gfx803", "gfx906", "gfx1030", "gfx1100"].map(stream) {
        for shape in sizes.into_iter().flat_map(|[a, b]| [[a, a], [a, b], [2 * b, a]]) {
            for way in [best_way::<f32>(s, shape)?, best_way::<bf16>(s, shape)?] {
                assert!(
                    way.to_string().starts_with("deep_1") && way.parts() == 1,
                    "{shape:?}: {way}"
                );
            }
        }
    }
    Ok(())
}

fn best_way<T: Float>(s: &Stream, shape: [usize; 2]) -> Result<Way> {
    let row = s.zeros::<T>(shape[1])?;
    let operands = [View::dense(&row, &[1, shape[1]])?, View::from(&row).broadcast(&shape)?];
    Ok(Gemm::new(s, operands, [false, true], None)?.problem().ways(s.device())?[0])
}

#[test]
fn quantised_operands_must_have_their_lengths() -> Result {
    let s = &stream("gfx803");
    for (bits, codes, scales) in [(Bits::Eight, 48, 6), (Bits::Four, 24, 12)] {
        let format = Format::new(bits, [3, 40])?;
        let steps: [&dyn Fn([usize; 6]) -> Result; 3] = [
            &|[codes, scales, plain, ..]| {
                let (mut codes, mut scales, plain) =
                    (s.zeros(codes)?, s.zeros(scales)?, s.zeros::<f32>(plain)?);
                let plain = View::dense(&plain, &[plain.len() / 40, 40])?;
                format.quantize(s, plain, (&mut codes).into(), (&mut scales).into())
            },
            &|[codes, scales, plain, ..]| {
                let (codes, scales) = (s.zeros(codes)?, s.zeros(scales)?);
                Weights::new(format, (&codes).into(), (&scales).into())?
                    .expand(s, &mut s.zeros::<f32>(plain)?)
            },
            &|[codes, scales, _, x, bias, y]| {
                let (codes, scales) = (s.zeros(codes)?, s.zeros(scales)?);
                let (x, bias) = (s.zeros::<f32>(x)?, s.zeros(bias)?);
                let weights = Weights::new(format, (&codes).into(), (&scales).into())?;
                weights.multiply(s, (&x).into(), Some((&bias).into()), &mut s.zeros(y)?)
            },
        ];
        let lengths = [codes, scales, 120, 40, 3, 3];
        for (step, operands) in
            steps.into_iter().zip([&[0, 1, 2][..], &[0, 1, 2], &[0, 1, 3, 4, 5]])
        {
            step(lengths)?;
            for &short in operands {
                let mut lengths = lengths;
                lengths[short] -= 1;
                assert!(is_refused(step(lengths)), "{lengths:?}");
            }
        }
    }
    Ok(s.synchronize()?)
}

#[test]
fn misaligned_codes_and_scales_are_refused() -> Result {
    let s = &stream("gfx803");
    let (codes, scales) = (s.zeros::<u32>(8)?, s.zeros::<bf16>(4)?);
    let from = |code: usize, scale: usize| {
        let format = Format::new(Bits::Four, [1, 32])?;
        Weights::new(format, codes.slice(code..code + 4)?, scales.slice(scale..scale + 2)?)
    };
    assert!(from(4, 2).is_ok() && is_refused(from(2, 2)) && is_refused(from(4, 1)));
    Ok(())
}
