//! Sizes at which MIOpen changes its kernels, or at which they go wrong.

use anyhow::{Result, ensure};
use hip_nn_reference::layers::{channels, moments};
use miopen_rs::half::f16;
use miopen_rs::{Activation, BatchNorm, ErrorKind, Handle, Layout, Softmax, TensorDescriptor};

use crate::Cases;
use crate::data::{Tensor, Value, expect_close};

/// MIOpen's names for the two shapes' kernels are the same.
fn activations_in_turn(handle: &mut Handle) -> Result<String> {
    let stream = handle.stream().clone();
    for shape in [[1, 4, 12, 1], [1, 242, 2, 1]] {
        let (x, values) = Tensor::<f32>::random(&stream, shape, Layout::Nchw, 1)?;
        let mut y = Tensor::<f32>::blank(&stream, shape, Layout::Nchw)?;
        handle.activation_forward(
            Activation::relu(),
            TensorDescriptor::new(shape)?,
            &x.buffer,
            &mut y.buffer,
        )?;
        y.expect("y", &Vec::from_iter(values.iter().map(|value| value.max(0.0))))?;
    }
    Ok(String::new())
}

/// With planes that are no multiple of four, a wide load could take in the next channel's values.
fn wide_batch_norm<T: Value>(handle: &mut Handle, side: usize, layout: Layout) -> Result<String> {
    let (stream, shape) = (handle.stream().clone(), [2, 2, side, side]);
    let (groups, tensor) = (channels(shape), TensorDescriptor::new(shape)?.with_layout(layout));
    let mut values = Tensor::<T>::random(&stream, shape, layout, 1)?.1;
    groups[1].iter().for_each(|&at| values[at] *= 100.0);
    // The same values serve as the output's gradient.
    let x = Tensor::<T>::new(&stream, shape, layout, &values)?;
    let (values, mut out) = (x.values()?, Tensor::<T>::blank(&stream, shape, layout)?);
    let mut layer = BatchNorm::new(&stream, 2)?;

    let statistics = handle.batch_norm_training(&mut layer, tensor, &x.buffer, &mut out.buffer)?;
    let (mean, variance) = moments(&values, &groups[0]);
    let normalised = |at: usize| (values[at] - mean) / (variance + layer.epsilon).sqrt();
    let (y, first_channel) = (out.values()?, groups[0].iter().copied());
    let found = Vec::from_iter(first_channel.clone().map(|at| y[at]));
    expect_close::<T>("y", &found, &Vec::from_iter(first_channel.clone().map(normalised)))?;

    let gradients =
        handle.batch_norm_backward(&layer, &statistics, &x.buffer, &x.buffer, &mut out.buffer)?;
    let exact: f64 = first_channel.map(|at| values[at] * normalised(at)).sum();
    expect_close::<T>(
        "the scale's gradient",
        &[stream.download(&gradients.scale)?[0].into()],
        &[exact],
    )?;
    Ok(String::new())
}

fn refused_batch_norm<T: Value>(handle: &mut Handle, side: usize) -> Result<String> {
    let refusal = wide_batch_norm::<T>(handle, side, Layout::Nchw).err();
    ensure!(refusal.as_ref().is_some_and(crate::is_unsupported), "it was not refused: {refusal:?}");
    wide_batch_norm::<T>(handle, side, Layout::Nhwc)
}

fn softmax_of_many_rows(handle: &mut Handle) -> Result<String> {
    let (stream, rows) = (handle.stream().clone(), (1 << 23) + 2);
    let (x, mut y) = (stream.zeros::<f32>(rows)?, stream.zeros(rows)?);
    handle.softmax_forward(Softmax::Plain, TensorDescriptor::new([rows, 1, 1, 1])?, &x, &mut y)?;
    ensure!(stream.download(&y)?.iter().all(|&share| share == 1.0), "some rows are wrong");
    Ok(String::new())
}

fn bias_of_many_rows(handle: &mut Handle) -> Result<String> {
    let (stream, rows) = (handle.stream().clone(), 1 << 24);
    // SAFETY: the call is refused, so nothing reads it.
    let (dy, mut db) = (unsafe { stream.uninit::<f16>(rows) }?, stream.zeros(1)?);
    let outcome = handle.backward_bias(TensorDescriptor::new([rows, 1, 1, 1])?, &dy, &mut db);
    ensure!(outcome.is_err_and(|error| error.kind() == ErrorKind::Unsupported), "it was accepted");
    Ok(String::new())
}

pub fn add(cases: &mut Cases) {
    cases.add("sizes: activations in turn", activations_in_turn);
    for side in [9, 21, 36, 66] {
        cases.add(format_args!("sizes: batch norm {side}x{side} f32"), move |handle| {
            wide_batch_norm::<f32>(handle, side, Layout::Nchw)
        });
    }
    cases.add("sizes: batch norm 10x10 f16", |handle| {
        wide_batch_norm::<f16>(handle, 10, Layout::Nchw)
    });
    cases
        .add("sizes: batch norm 9x9 f16 needs NHWC", |handle| refused_batch_norm::<f16>(handle, 9));
    cases.add("sizes: batch norm 35x35 f32 needs NHWC", |handle| {
        refused_batch_norm::<f32>(handle, 35)
    });
    cases.add("sizes: softmax of 2^23 rows", softmax_of_many_rows);
    cases.add("sizes: bias of 2^24 rows is refused", bias_of_many_rows);
}
