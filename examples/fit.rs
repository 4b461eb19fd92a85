//! Trains a network of two layers to fit a sine. Copy this file to start a program of your own: it needs
//! only `hip-nn`, and `hip-sim` for machines with no AMD GPU.

#![forbid(unsafe_code)]

use hip_nn::{Adam, AdamState, Binary, Gemm, Reduce, Tensor, Unary};

const POINTS: usize = 32;
const HIDDEN: usize = 16;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let chosen = hip_sim::DeviceChoice::Auto.open(&hip_sim::Options::new())?;
    println!("{}", chosen.notice.as_deref().unwrap_or(chosen.device.name()));
    let stream = &chosen.device.create_stream()?;

    let inputs = Vec::from_iter((0..POINTS).map(|i| 6.0 * i as f32 / POINTS as f32 - 3.0));
    let sines = Vec::from_iter(inputs.iter().map(|x| x.sin()));
    let x = Tensor::from_slice(stream, &inputs, &[POINTS, 1])?;
    let target = Tensor::from_slice(stream, &sines, &[POINTS, 1])?;

    let mut parameters = [
        Tensor::randn(stream, &[1, HIDDEN], 1)?,
        Tensor::randn(stream, &[HIDDEN], 2)?,
        Tensor::zeros(stream, &[HIDDEN, 1])?,
    ];
    let states = parameters.iter().map(|each| AdamState::initial(stream, each.shape()));
    let mut states = states.collect::<Result<Vec<_>, _>>()?;

    for step in 0..=200 {
        let [first, bias, second] = &parameters;
        let sums = Gemm::new().forward(stream, &x, first, Some(bias))?;
        let hidden = Unary::Tanh.forward(stream, &sums)?;
        let output = Gemm::new().forward(stream, &hidden, second, None)?;
        // This is also the output's gradient, for a loss of half the sum of its squares.
        let error = Binary::Sub.forward(stream, &output, &target)?;
        if step % 50 == 0 {
            let squares = Binary::Mul.forward(stream, &error, &error)?;
            let mean = Reduce::Mean.forward(stream, &squares, &[0, 1])?.item(stream)?;
            println!("step {step:3}: mean squared error {mean:.4}");
        }

        let hidden_gradient = Gemm::new().transpose_b().forward(stream, &error, second, None)?;
        let sums_gradient = Unary::Tanh.backward(stream, &sums, &hidden_gradient)?;
        let gradients = [
            Gemm::new().transpose_a().forward(stream, &x, &sums_gradient, None)?,
            Reduce::Sum.forward(stream, &sums_gradient, &[0])?,
            Gemm::new().transpose_a().forward(stream, &hidden, &error, None)?,
        ];
        for ((tensor, gradient), state) in parameters.iter_mut().zip(&gradients).zip(&mut states) {
            Adam::new(0.05).step(stream, tensor, gradient, state)?;
        }
    }
    Ok(())
}
