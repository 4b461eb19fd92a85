//! The simulator's speed and memory on a ResNet 3x3 layer, with every check on, beside one thread
//! of `matrixmultiply`. These are the host CPU's times, not any GPU's.

use std::time::Instant;

use anyhow::{Result, ensure};
use hip_nn::{Conv2d, Tensor};
use hip_nn_reference::{self as reference, Tolerance, seeded};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const TARGETS: [&str; 4] = ["gfx803", "gfx906", "gfx1030", "gfx1100"];
const LEAST_SHARE_OF_SGEMM: f64 = 1.0 / 20.0;
const MEGABYTE: f64 = 1e6;

/// The second stage of ResNet-18 and ResNet-50.
fn layer(batch: usize) -> reference::Conv2d {
    let plain = reference::Conv2d::new([batch, 128, 28, 28], [128, 128, 3, 3]);
    reference::Conv2d { padding: [1, 1], ..plain }
}

fn best_gflops(conv: &reference::Conv2d, mut run: impl FnMut() -> Result<()>) -> Result<f64> {
    let mut best = f64::INFINITY;
    for _ in 0..3 {
        let start = Instant::now();
        run()?;
        best = best.min(start.elapsed().as_secs_f64());
    }
    Ok(2e-9 * conv.products() as f64 / best)
}

/// The matrix product that the layer amounts to.
fn sgemm_gflops(conv: &reference::Conv2d) -> Result<f64> {
    let (m, k) = (conv.weights[0], conv.weights[1..].iter().product());
    let n = conv.products() / (m * k);
    let (a, b, mut c) = (seeded::<f32>(m * k, 1), seeded::<f32>(k * n, 2), vec![0.0; m * n]);
    let (a_row, b_row) = (k as isize, n as isize);
    best_gflops(conv, || {
        let (a, b, c) = (a.as_ptr(), b.as_ptr(), c.as_mut_ptr());
        // SAFETY: the three matrices are dense, row-major and of these sizes.
        unsafe { matrixmultiply::sgemm(m, k, n, 1.0, a, a_row, 1, b, b_row, 1, 0.0, c, b_row, 1) };
        Ok(())
    })
}

/// GFLOP/s, and the heap's peak in bytes, which includes the host's copy of every tensor.
fn simulate(target: &str, conv: &reference::Conv2d) -> Result<(f64, usize)> {
    HEAP.reset_peak_usage();
    let operands = conv.seeded_operands::<f32>(1);
    let stream = hip_sim::device(target)?.create_stream()?;
    let input = Tensor::from_slice(&stream, &operands.input, &conv.input)?;
    let weights = Tensor::from_slice(&stream, &operands.weights, &conv.weights)?;
    let plan = Conv2d::new().padding(conv.padding).plan(&stream, &conv.input, &conv.weights)?;
    let mut output = Tensor::zeros(&stream, plan.output_shape())?;
    let gflops = best_gflops(conv, || {
        plan.forward_into(&stream, &input, &weights, None, &mut output)?;
        Ok(stream.synchronize()?)
    })?;

    let operands = reference::Operands { bias: None, ..operands };
    let result = output.to_vec(&stream)?;
    let comparison = conv.compare_sample(&operands, &result, Tolerance::RandomSigns, 10_000_000);
    ensure!(comparison.wrong == 0, "{target}: {comparison}");
    Ok((gflops, HEAP.peak_usage()))
}

fn main() -> Result<()> {
    let measuring = hip_benches::is_measuring();
    let conv = layer(if measuring { 32 } else { 1 });
    let elements =
        [conv.input, conv.weights, conv.output_shape()].map(|s| s.iter().product::<usize>());
    let tensor_bytes = (elements.iter().sum::<usize>() * size_of::<f32>()) as f64;
    let most_bytes = 4.0 * tensor_bytes + 100.0 * MEGABYTE;

    let sgemm = sgemm_gflops(&conv)?;
    println!(
        "input {:?}, weights {:?}: {:.1} MB of tensors",
        conv.input,
        conv.weights,
        tensor_bytes / MEGABYTE
    );
    println!("matrixmultiply, one thread  {sgemm:5.1} GFLOP/s");
    let mut all_met = true;
    for target in TARGETS {
        let (gflops, bytes) = simulate(target, &conv)?;
        let (slower, megabytes) = (sgemm / gflops, bytes as f64 / MEGABYTE);
        println!(
            "simulated {target:17} {gflops:5.1} GFLOP/s, 1/{slower:.1} of that, {megabytes:.0} MB of heap"
        );
        all_met &= gflops >= sgemm * LEAST_SHARE_OF_SGEMM && bytes as f64 <= most_bytes;
    }
    ensure!(all_met || !measuring, "the targets are 1/20 and {:.0} MB", most_bytes / MEGABYTE);
    Ok(())
}
