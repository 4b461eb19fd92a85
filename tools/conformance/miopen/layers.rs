use anyhow::Result;
use hip_nn_reference::layers::{channels, gradient, moments, pixels, pooling_windows};
use miopen_rs::{Activation, BatchNorm, Handle, Layout, Pooling, Softmax, TensorDescriptor};

use crate::Cases;
use crate::data::{Tensor, Value, expect_close};

const SHAPE: [usize; 4] = [3, 5, 6, 7];

/// A layer's input and output, and their gradients.
struct Pass<T> {
    tensor: TensorDescriptor<T>,
    x: Tensor<T>,
    y: Tensor<T>,
    dy: Tensor<T>,
    dx: Tensor<T>,
}

impl<T: Value> Pass<T> {
    fn new(handle: &Handle, layout: Layout, output: [usize; 4]) -> Result<Self> {
        let stream = handle.stream();
        // Distinct and not 0, even in bf16, so that no gradient is taken at a kink.
        let spread = |at: usize| ((at * 37 % 127) as f64 - 63.5) / 32.0;
        let x: Vec<f64> = (0..SHAPE.iter().product()).map(spread).collect();
        Ok(Self {
            tensor: TensorDescriptor::new(SHAPE)?.with_layout(layout),
            x: Tensor::new(stream, SHAPE, layout, &x)?,
            y: Tensor::blank(stream, output, layout)?,
            dy: Tensor::random(stream, output, layout, 2)?.0,
            dx: Tensor::blank(stream, SHAPE, layout)?,
        })
    }

    fn expect_output(&self, function: impl Fn(&[f64]) -> Vec<f64>) -> Result<()> {
        self.y.expect("y", &function(&self.x.values()?))
    }

    fn expect(&self, function: impl Fn(&[f64]) -> Vec<f64>) -> Result<String> {
        self.expect_output(&function)?;
        self.dx.expect("dx", &gradient(function, &self.x.values()?, &self.dy.values()?))?;
        Ok(String::new())
    }
}

/// Applies `function` to each group of values. It is given the group's number, and its indices.
fn by_group(
    groups: &[Vec<usize>],
    x: &[f64],
    function: impl Fn(usize, &[usize]) -> Vec<f64>,
) -> Vec<f64> {
    let mut y = vec![0.0; x.len()];
    for (number, group) in groups.iter().enumerate() {
        group.iter().zip(function(number, group)).for_each(|(&at, value)| y[at] = value);
    }
    y
}

fn bias<T: Value>(handle: &mut Handle, layout: Layout) -> Result<String> {
    let (mut pass, stream, groups) =
        (Pass::<T>::new(handle, layout, SHAPE)?, handle.stream().clone(), channels(SHAPE));
    let (mut bias, values) = Tensor::<T>::random(&stream, [1, SHAPE[1], 1, 1], layout, 3)?;
    stream.copy(&pass.x.buffer, &mut pass.y.buffer)?;
    handle.add_bias(pass.tensor, &bias.buffer, &mut pass.y.buffer)?;
    pass.expect_output(|x| {
        by_group(&groups, x, |channel, group| {
            group.iter().map(|&at| x[at] + values[channel]).collect()
        })
    })?;

    handle.backward_bias(pass.tensor, &pass.dy.buffer, &mut bias.buffer)?;
    let dy = pass.dy.values()?;
    bias.expect(
        "db",
        &Vec::from_iter(groups.iter().map(|group| group.iter().map(|&at| dy[at]).sum())),
    )?;
    Ok(String::new())
}

fn activation<T: Value>(
    handle: &mut Handle,
    layout: Layout,
    kind: Activation,
    exact: fn(f64) -> f64,
) -> Result<String> {
    let mut pass = Pass::<T>::new(handle, layout, SHAPE)?;
    handle.activation_forward(kind, pass.tensor, &pass.x.buffer, &mut pass.y.buffer)?;
    handle.activation_backward(
        kind,
        pass.tensor,
        &pass.x.buffer,
        &pass.y.buffer,
        &pass.dy.buffer,
        &mut pass.dx.buffer,
    )?;
    pass.expect(|x| x.iter().copied().map(exact).collect())
}

fn softmax<T: Value>(handle: &mut Handle, layout: Layout, kind: Softmax) -> Result<String> {
    let (mut pass, groups) = (Pass::<T>::new(handle, layout, SHAPE)?, pixels(SHAPE));
    handle.softmax_forward(kind, pass.tensor, &pass.x.buffer, &mut pass.y.buffer)?;
    handle.softmax_backward(
        kind,
        pass.tensor,
        &pass.y.buffer,
        &pass.dy.buffer,
        &mut pass.dx.buffer,
    )?;
    pass.expect(|x| {
        by_group(&groups, x, |_, group| {
            let total: f64 = group.iter().map(|&at| x[at].exp()).sum();
            let shares = group.iter().map(|&at| x[at].exp() / total);
            shares.map(|share| if kind == Softmax::Log { share.ln() } else { share }).collect()
        })
    })
}

type Reduction = fn(Vec<f64>) -> f64;

fn pooling<T: Value>(
    handle: &mut Handle,
    layout: Layout,
    kind: fn([usize; 2]) -> Pooling,
    exact: Reduction,
) -> Result<String> {
    let (window, stride, padding) = ([3, 2], [2, 1], [1, 1]);
    let pooling = kind(window).stride(stride).padding(padding);
    let output: [usize; 4] =
        pooling.output(TensorDescriptor::<T>::new(SHAPE)?)?.shape().try_into()?;
    let (mut pass, windows) =
        (Pass::<T>::new(handle, layout, output)?, pooling_windows(SHAPE, window, stride, padding));
    handle.pooling_inference(pooling, pass.tensor, &pass.x.buffer, &mut pass.y.buffer)?;
    let inferred = pass.y.values()?;
    let pooled =
        handle.pooling_training(pooling, pass.tensor, &pass.x.buffer, &mut pass.y.buffer)?;
    pass.y.expect("y in training", &inferred)?;
    handle.pooling_backward(
        &pooled,
        &pass.x.buffer,
        &pass.y.buffer,
        &pass.dy.buffer,
        &mut pass.dx.buffer,
    )?;
    pass.expect(|x| {
        windows.iter().map(|window| exact(window.iter().map(|&at| x[at]).collect())).collect()
    })
}

fn batch_norm<T: Value>(handle: &mut Handle, layout: Layout) -> Result<String> {
    const SCALE: [f32; 5] = [0.5, 1.0, -1.5, 2.0, 0.75];
    const BIAS: [f32; 5] = [0.25, -0.5, 0.0, 1.0, -1.0];
    let (mut pass, stream, groups) =
        (Pass::<T>::new(handle, layout, SHAPE)?, handle.stream().clone(), channels(SHAPE));
    let mut layer = BatchNorm::new(&stream, SHAPE[1])?;
    (layer.scale, layer.shift, layer.epsilon) =
        (stream.upload(&SCALE)?, stream.upload(&BIAS)?, 0.01);
    let (scale, bias, x, dy) =
        (SCALE.map(f64::from), BIAS.map(f64::from), pass.x.values()?, pass.dy.values()?);
    let normalise = |x: &[f64], scale: &[f64], bias: &[f64], running: Option<&[(f64, f64)]>| {
        by_group(&groups, x, |channel, group| {
            let (mean, variance) =
                running.map_or_else(|| moments(x, group), |running| running[channel]);
            group
                .iter()
                .map(|&at| {
                    (x[at] - mean) / (variance + 0.01).sqrt() * scale[channel] + bias[channel]
                })
                .collect()
        })
    };
    let expect = |name, buffer: &hip_rs::DeviceBuffer<f32>, exact: Vec<f64>| {
        expect_close::<T>(
            name,
            &Vec::from_iter(stream.download(buffer)?.into_iter().map(f64::from)),
            &exact,
        )
    };

    let statistics =
        handle.batch_norm_training(&mut layer, pass.tensor, &pass.x.buffer, &mut pass.y.buffer)?;
    let gradients = handle.batch_norm_backward(
        &layer,
        &statistics,
        &pass.x.buffer,
        &pass.dy.buffer,
        &mut pass.dx.buffer,
    )?;
    pass.expect(|x| normalise(x, &scale, &bias, None))?;
    expect(
        "the scale's gradient",
        &gradients.scale,
        gradient(|scale| normalise(&x, scale, &bias, None), &scale, &dy),
    )?;
    expect(
        "the bias's gradient",
        &gradients.shift,
        gradient(|bias| normalise(&x, &scale, bias, None), &bias, &dy),
    )?;

    let running = groups.iter().map(|group| {
        let ((mean, variance), count) = (moments(&x, group), group.len() as f64);
        (0.1 * mean, 0.9 + 0.1 * variance * count / (count - 1.0))
    });
    let running: Vec<_> = running.collect();
    expect("the running variance", &layer.variance, running.iter().map(|each| each.1).collect())?;
    handle.batch_norm_inference(&layer, pass.tensor, &pass.x.buffer, &mut pass.y.buffer)?;
    pass.expect_output(|x| normalise(x, &scale, &bias, Some(&running)))?;
    Ok(String::new())
}

pub fn add_typed<T: Value>(cases: &mut Cases, layout: Layout, suffix: &str) {
    cases.add(format_args!("bias {suffix}"), move |handle| bias::<T>(handle, layout));
    cases.add(format_args!("batch norm {suffix}"), move |handle| batch_norm::<T>(handle, layout));
    for kind in [Softmax::Plain, Softmax::Log] {
        cases.add(format_args!("softmax {kind:?} {suffix}"), move |handle| {
            softmax::<T>(handle, layout, kind)
        });
    }

    let mut add_pooling = |name, kind: fn([usize; 2]) -> Pooling, exact: Reduction| {
        cases.add(format_args!("pooling {name} {suffix}"), move |handle| {
            pooling::<T>(handle, layout, kind, exact)
        });
    };
    add_pooling("max", Pooling::max, |values| values.into_iter().fold(f64::MIN, f64::max));
    add_pooling("average", Pooling::average, |values| values.iter().sum::<f64>() / 6.0);
    let without_padding = |window| Pooling::average(window).count_padding(false);
    add_pooling("average without padding", without_padding, |values| {
        values.iter().sum::<f64>() / values.len() as f64
    });

    let mut add_activation = |kind, exact: fn(f64) -> f64| {
        cases.add(format_args!("activation {kind:?} {suffix}"), move |handle| {
            activation::<T>(handle, layout, kind, exact)
        });
    };
    add_activation(Activation::relu(), |x| x.max(0.0));
    // MIOpen is not told the layout, so the rest need only one.
    if layout == Layout::Nchw {
        add_activation(Activation::leaky_relu(0.25), |x| x.max(0.25 * x));
        add_activation(Activation::clipped_relu(1.0), |x| x.clamp(0.0, 1.0));
        add_activation(Activation::elu(0.5), |x| if x > 0.0 { x } else { 0.5 * x.exp_m1() });
        add_activation(Activation::sigmoid(), |x| 1.0 / (1.0 + (-x).exp()));
        add_activation(Activation::tanh(), f64::tanh);
        add_activation(Activation::softplus(), |x| x.exp().ln_1p());
    }
}
