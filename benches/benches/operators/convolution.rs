//! Convolution in three directions, on our kernels and, where it works, on MIOpen.

use anyhow::Result;
use hip_nn::miopen_rs::{Convolution, FilterDescriptor, Handle, Search, TensorDescriptor};
use hip_nn::{Provider, Tensor};
use hip_nn_reference::Conv2d;

use crate::bench::{Bench, operations};

/// The batch, the channels and the input's side; the filters, their side, the stride and the groups.
const LAYERS: [(&str, [usize; 7]); 12] = [
    ("resnet stem", [32, 3, 224, 64, 7, 2, 1]),
    ("resnet 3x3 of 64", [32, 64, 56, 64, 3, 1, 1]),
    ("resnet 3x3 of 256", [32, 256, 14, 256, 3, 1, 1]),
    ("resnet 3x3 stride 2", [32, 64, 56, 128, 3, 2, 1]),
    ("resnet 1x1", [32, 1024, 14, 256, 1, 1, 1]),
    ("mobilenet depthwise", [32, 144, 56, 144, 3, 1, 144]),
    ("convnext 7x7 depthwise", [32, 96, 56, 96, 7, 1, 96]),
    ("inception 5x5", [32, 48, 35, 64, 5, 1, 1]),
    ("vit patches", [32, 3, 224, 192, 16, 16, 1]),
    ("mobilenet 1x1", [32, 144, 56, 24, 1, 1, 1]),
    ("mnist first", [64, 1, 28, 32, 3, 1, 1]),
    ("mnist second", [64, 32, 26, 64, 3, 1, 1]),
];

struct Layer {
    name: String,
    conv: Conv2d,
    x: Tensor<f32>,
    w: Tensor<f32>,
    y: Tensor<f32>,
    dx: Tensor<f32>,
    dw: Tensor<f32>,
    dy: Tensor<f32>,
}

pub fn run(bench: &mut Bench) -> Result<()> {
    let handle = Handle::new(&bench.stream);
    let mut handle = handle.inspect_err(|error| eprintln!("MIOpen is left out: {error}")).ok();
    for (name, [batch, channels, side, filters, size, stride, groups]) in LAYERS {
        let [batch, side] = if bench.is_simulated { [1, side.min(4)] } else { [batch, side] };
        let (input, weights) =
            ([batch, channels, side, side], [filters, channels / groups, size, size]);
        let conv = Conv2d {
            stride: [stride; 2],
            padding: [size / 2; 2],
            groups,
            ..Conv2d::new(input, weights)
        };
        let tensors = || {
            anyhow::Ok([
                bench.random(&input)?,
                bench.random(&weights)?,
                bench.random(&conv.output_shape())?,
            ])
        };
        let ([x, w, y], [dx, dw, dy]) = (tensors()?, tensors()?);
        let mut layer =
            Layer { name: format!("{name}, {batch}x{side}x{side}"), conv, x, w, y, dx, dw, dy };
        builtin(bench, &mut layer)?;
        if let Some(Err(error)) = handle.as_mut().map(|handle| miopen(bench, handle, &mut layer)) {
            eprintln!("MIOpen cannot run {name}: {error}");
        }
    }
    Ok(())
}

fn builtin(bench: &mut Bench, Layer { name, conv, x, w, y, dx, dw, dy }: &mut Layer) -> Result<()> {
    let (s, name, work) =
        (&bench.stream.clone(), format!("{name}/builtin"), || operations(conv.products()));
    let settings =
        hip_nn::Conv2d::new().stride(conv.stride).padding(conv.padding).groups(conv.groups);
    let plan = settings.provider(Provider::Builtin).plan(s, &conv.input, &conv.weights)?;
    bench.on_device("forward", &name, work(), || Ok(plan.forward_into(s, x, w, None, y)?))?;
    bench
        .on_device("backward data", &name, work(), || Ok(plan.backward_data_into(s, w, dy, dx)?))?;
    bench.on_device("backward weights", &name, work(), || {
        Ok(plan.backward_weights_into(s, x, dy, dw)?)
    })
}

fn miopen(
    bench: &mut Bench,
    handle: &mut Handle,
    Layer { name, conv, x, w, y, dx, dw, dy }: &mut Layer,
) -> Result<()> {
    let (name, work) = (format!("{name}/miopen"), || operations(conv.products()));
    let problem =
        Convolution::new(TensorDescriptor::new(conv.input)?, FilterDescriptor::new(conv.weights)?);
    let problem =
        problem.stride(conv.stride).padding(conv.padding).groups(conv.groups).search(Search::Find);
    let (x, w, dy) = (x.as_slice(), w.as_slice(), dy.as_slice());
    let plan = handle.plan_forward(&problem)?;
    bench.on_device("forward", &name, work(), || {
        Ok(handle.forward(&plan, x, w, y.as_mut_slice())?)
    })?;
    let plan = handle.plan_backward_data(&problem)?;
    bench.on_device("backward data", &name, work(), || {
        Ok(handle.backward_data(&plan, w, dy, dx.as_mut_slice())?)
    })?;
    let plan = handle.plan_backward_weights(&problem)?;
    bench.on_device("backward weights", &name, work(), || {
        Ok(handle.backward_weights(&plan, x, dy, dw.as_mut_slice())?)
    })
}
