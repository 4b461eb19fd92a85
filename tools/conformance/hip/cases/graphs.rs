//! Replays, through HIP's own graphs or launch by launch.

use anyhow::Result;
use hip_rs::bytemuck::Pod;
use hip_rs::hsaco::HipVersion;
use hip_rs::{DeviceBuffer, Stream};

use crate::case::{Case, case};
use crate::kernels::{Kernels, SLOW, affine, churned};
use crate::setup::{Setup, ensure_same};

pub fn all() -> Vec<Case> {
    vec![
        case!(a_replay_repeats_a_long_step_in_order),
        case!(hips_graphs_can_be_asked_for).with("HIP_RS_GRAPHS", "native"),
        case!(a_replay_is_ordered_with_other_streams_and_outlives_its_graph),
    ]
}

/// Checks what `launch` makes of a buffer that holds `start`, and then what a replay of it does.
pub fn check_launch_and_replay<T: Pod + PartialEq + std::fmt::Debug>(
    (stream, kernels): (&Stream, &Kernels),
    [start, expected]: [&[T]; 2],
    launch: impl FnOnce(&mut DeviceBuffer<T>) -> hip_rs::Result<()>,
) -> Result<()> {
    let (mut buffer, mut other) = (stream.upload(start)?, stream.zeros(1)?);
    let (mut graph, ()) = stream.capture(|| {
        launch(&mut buffer)?;
        // Enough launches to be one of HIP's graphs.
        (0..4).try_for_each(|_| kernels.churn(stream, &mut other, 1))
    })?;
    ensure_same(&stream.download(&buffer)?, expected)?;
    stream.write(start, &mut buffer)?;
    graph.replay(&mut [&mut buffer, &mut other])?;
    ensure_same(&stream.download(&buffer)?, expected)
}

fn a_replay_repeats_a_long_step_in_order(setup: &Setup) -> Result<()> {
    const LAUNCHES: u32 = 1100;
    let stream = &setup.second_device()?.create_stream()?;
    let (kernels, mut state) = (Kernels::load(stream.device())?, stream.upload(&[1])?);
    let rounds = (0..LAUNCHES).map(|launch| launch % 7);
    let (mut graph, ()) = stream.capture(|| {
        rounds.clone().try_for_each(|rounds| kernels.churn(stream, &mut state, rounds))?;
        anyhow::Ok(stream.copy(&kernels.affine(stream, &state)?, &mut state)?)
    })?;
    let version = stream.device().runtime().version();
    let is_native = match std::env::var("HIP_RS_GRAPHS").as_deref() {
        Ok("native") => version > HipVersion::new(5, 2),
        _ => version.major() == 6,
    };
    ensure_same(&[graph.native_steps()], &[if is_native { LAUNCHES as usize } else { 0 }])?;
    (1..3).try_for_each(|_| graph.replay(&mut [&mut state]))?;
    let expected = (0..3).fold(1, |state, _| affine(churned(state, rounds.clone().sum())));
    ensure_same(&stream.download(&state)?, &[expected])
}

fn hips_graphs_can_be_asked_for(setup: &Setup) -> Result<()> {
    a_replay_repeats_a_long_step_in_order(setup)
}

fn a_replay_is_ordered_with_other_streams_and_outlives_its_graph(setup: &Setup) -> Result<()> {
    let (stream, kernels) = setup.start()?;
    let (other, mut state) = (stream.device().create_stream()?, stream.upload(&[1])?);
    let (mut graph, ()) = stream
        .capture(|| (0..4).try_for_each(|_| kernels.churn(&stream, &mut state, SLOW / 16)))?;
    kernels.churn(&other, &mut state, SLOW / 4)?;
    graph.replay(&mut [&mut state])?;
    let result = kernels.affine(&other, &state)?;
    graph.replay(&mut [&mut state])?;
    drop((graph, kernels));
    ensure_same(&other.download(&result)?, &[affine(churned(1, SLOW / 4 * 3))])?;
    ensure_same(&other.download(&state)?, &[churned(1, SLOW)])
}
