//! A convolution, a bias and a ReLU, straight through MIOpen. It needs an AMD GPU and MIOpen.

#![forbid(unsafe_code)]

use std::error::Error;
use std::io::{Write, stdout};

use miopen_rs::{Activation, Convolution, FilterDescriptor, Handle, TensorDescriptor};

fn main() -> Result<(), Box<dyn Error>> {
    let stream = hip_rs::Runtime::system()?.best_device()?.create_stream()?;
    let mut handle = Handle::new(&stream)?;
    writeln!(stdout(), "{} on {}", handle.library(), stream.device())?;

    // One row of four pixels, and one filter that takes each from its right-hand neighbour.
    let (image, filter) =
        (TensorDescriptor::new([1, 1, 1, 4])?, FilterDescriptor::new([1, 1, 1, 2])?);
    let plan = handle.plan_forward(&Convolution::new(image, filter))?;
    let output = plan.output();

    let x = stream.upload(&[1.0_f32, 4.0, 2.0, 8.0])?;
    let (w, bias) = (stream.upload(&[-1.0, 1.0])?, stream.upload(&[0.5])?);
    let (mut sums, mut y) = (stream.zeros(output.len())?, stream.zeros(output.len())?);
    handle.forward(&plan, &x, &w, &mut sums)?;
    handle.add_bias(output, &bias, &mut sums)?;
    handle.activation_forward(Activation::relu(), output, &sums, &mut y)?;

    let result = stream.download(&y)?;
    writeln!(stdout(), "solution {} gives {result:?}", plan.solution())?;
    assert_eq!(result, [3.5, 0.0, 6.5]);
    Ok(())
}
