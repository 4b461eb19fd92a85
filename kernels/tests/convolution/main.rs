//! Every convolution kernel, on every simulated target, against the f64 reference.

mod extremes;
mod forward;
mod gradients;
mod kept;
mod limits;
mod matrices;
mod shapes;
mod winograd;
mod workspace;

use std::collections::BTreeSet;
use std::fmt::Display;

use fastrand::Rng;
use hip_kernels::Float;
use hip_kernels::conv::{Problem, Settings};
use hip_nn_reference::Conv2d;

fn problem<T: Float>(conv: &Conv2d) -> Problem {
    let Conv2d { stride, dilation, groups, .. } = *conv;
    let padding = conv.sides();
    Problem::new::<T>(conv.input, conv.weights, &Settings { stride, padding, dilation, groups })
        .unwrap()
}

/// With room for every kernel, however small the tensors.
fn roomy_problem<T: Float>(conv: &Conv2d) -> Problem {
    problem::<T>(conv).with_workspace_limit(usize::MAX)
}

/// Each kernel with its reduction whole, and a few of the ways to split it.
fn whole_and_some_split<C: Display>(random: &mut Rng, choices: Vec<C>) -> Vec<C> {
    let (mut split, mut whole): (Vec<_>, Vec<_>) =
        choices.into_iter().partition(|choice| choice.to_string().ends_with(" parts"));
    random.shuffle(&mut split);
    // The layers that suit unfused Winograd are large, and the others have reached the other kernels.
    let is_unfused = |choice: &C| choice.to_string().contains("unfused");
    if whole.iter().chain(&split).any(is_unfused) {
        let first = |all: Vec<C>| all.into_iter().find(is_unfused);
        return [whole, split].into_iter().filter_map(first).collect();
    }
    whole.extend(split.into_iter().take(6));
    whole
}

/// `ran` holds the text of choices.
fn assert_every_kernel_ran<T: Float>(module: &str, ran: &BTreeSet<String>) {
    let name = format!("{module}_{}", T::KERNEL_TYPE);
    let module = hip_kernels::modules().into_iter().find(|each| each.name() == name).unwrap();
    for kernel in module.unpacked().unwrap()[0].kernels() {
        let (_, name) = kernel.name().split_once(&format!("_{}_", T::KERNEL_TYPE)).unwrap();
        let is_helper = name.starts_with("add_") || name == "sort_taps";
        assert!(
            is_helper || name.starts_with("phases") || ran.contains(name),
            "no shape reaches {name}"
        );
    }
    assert_reached(ran, &["unfused_6x6", "unfused_1x6", "unfused_6x1"]);
    assert!(ran.iter().any(|choice| choice.ends_with(" parts")), "no reduction was split");
}

fn assert_reached(ran: &BTreeSet<String>, families: &[&str]) {
    for family in families {
        assert!(ran.iter().any(|choice| choice.contains(family)), "no shape reaches {family}");
    }
}

macro_rules! on_device {
    ($module:ident, $device:expr, $seed:literal $(, #[$attribute:meta])?) => {
        mod $module {
            #[test]
            $(#[$attribute])?
            fn every_f32_kernel_matches_the_reference() {
                crate::forward::check_every_kernel::<f32>($device.unwrap(), $seed);
                crate::gradients::check_every_kernel::<f32>($device.unwrap(), $seed + 2);
            }

            #[test]
            $(#[$attribute])?
            fn every_f16_kernel_matches_the_reference() {
                crate::forward::check_every_kernel::<half::f16>($device.unwrap(), $seed + 1);
                crate::gradients::check_every_kernel::<half::f16>($device.unwrap(), $seed + 3);
            }
        }
    };
}

on_device!(gfx803, hip_sim::device("gfx803"), 10);
on_device!(gfx906, hip_sim::device("gfx906"), 20);
on_device!(gfx1030, hip_sim::device("gfx1030"), 30);
on_device!(gfx1100, hip_sim::device("gfx1100"), 40);
on_device!(nvidia, hip_cuda::device(), 50, #[ignore = "needs an NVIDIA GPU"]);
