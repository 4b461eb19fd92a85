//! What reaches a kernel: its arguments, its shape and its memories, in a launch and in a replay.

use anyhow::Result;
use hip_rs::{LaunchConfig, Stream};

use super::graphs::check_launch_and_replay;
use crate::case::{Case, case};
use crate::kernels::{self, Kernels, ONE_BLOCK, churned};
use crate::setup::{Setup, ensure_same, pattern};

pub fn all() -> Vec<Case> {
    vec![
        case!(arguments_of_each_size_arrive),
        case!(grids_have_three_axes),
        case!(all_of_the_lds_can_be_used),
        case!(private_memory_works),
        case!(version_5_gets_its_hidden_arguments),
        case!(more_launches_than_a_queue_holds_run_in_order),
    ]
}

fn arguments_of_each_size_arrive(setup: &Setup) -> Result<()> {
    let (stream, kernels) = setup.start()?;
    let widen = kernels.module.function("widen")?;
    let expected = [0xa1, 0xb2b3, u64::MAX - 4, 0xd5, 6, 7, 8];
    check_launch_and_replay((&stream, &kernels), [&[0; 7], &expected], |out| {
        let launch = stream.launch(&widen, ONE_BLOCK).arg(0xa1_u8).arg(out).arg(0xb2b3_u16);
        // SAFETY: `out` has a place for each value.
        unsafe { launch.arg(u64::MAX - 4).arg(0xd5_u8).arg([6_u32, 7, 8]).enqueue() }
    })
}

fn check_grids(stream: &Stream, kernels: &Kernels) -> Result<()> {
    let locate = kernels.module.function("locate")?;
    for (grid, block) in [([3, 2, 4], [5, 7, 3]), ([2, 1, 1], [32, 32, 1]), ([1, 1, 2], [1; 3])] {
        let [width, height, depth] = [0, 1, 2].map(|axis| grid[axis] * block[axis]);
        let place =
            |at: u32| (at / width / height) << 16 | (at / width % height) << 8 | (at % width);
        let expected: Vec<_> = (0..width * height * depth).map(place).collect();
        let (start, config) = (vec![u32::MAX; expected.len()], LaunchConfig::new(grid, block));
        check_launch_and_replay((stream, kernels), [&start, &expected], |places| {
            // SAFETY: there is an element for each thread.
            unsafe { stream.launch(&locate, config).arg(places).enqueue() }
        })?;
    }
    Ok(())
}

fn grids_have_three_axes(setup: &Setup) -> Result<()> {
    let (stream, kernels) = setup.start()?;
    check_grids(&stream, &kernels)
}

fn all_of_the_lds_can_be_used(setup: &Setup) -> Result<()> {
    const DYNAMIC_BYTES: u32 = (64 << 10) - 256;
    let ((stream, kernels), values) = (setup.start()?, pattern(64));
    let exchange = kernels.module.function("exchange")?;
    let expected: Vec<_> = (0..64).map(|at| values[63 - at].wrapping_add(values[at ^ 1])).collect();
    check_launch_and_replay((&stream, &kernels), [&values, &expected], |buffer| {
        let launch = stream.launch(&exchange, ONE_BLOCK.shared_memory(DYNAMIC_BYTES as usize));
        // SAFETY: there is an element for each thread, and as much LDS as the kernel is told.
        unsafe { launch.arg(buffer).arg(DYNAMIC_BYTES / 4).enqueue() }
    })
}

fn check_private_memory(stream: &Stream, kernels: &Kernels) -> Result<()> {
    let (look_up, values) = (kernels.module.function("look_up")?, pattern(64));
    anyhow::ensure!(look_up.metadata().scratch_size() > 0, "the kernel has no private memory");
    let expected: Vec<_> = (0..).zip(&values).map(|(at, value)| at * (value % 32)).collect();
    check_launch_and_replay((stream, kernels), [&values, &expected], |buffer| {
        // SAFETY: there is an element for each thread.
        unsafe { stream.launch(&look_up, ONE_BLOCK).arg(buffer).enqueue() }
    })
}

fn private_memory_works(setup: &Setup) -> Result<()> {
    let (stream, kernels) = setup.start()?;
    check_private_memory(&stream, &kernels)
}

/// There, HIP passes the block's size, and on gfx8 the private aperture, after the arguments.
fn version_5_gets_its_hidden_arguments(setup: &Setup) -> Result<()> {
    let stream = setup.device()?.create_stream()?;
    let image = kernels::image_for(stream.device(), 5)?;
    let loaded = Kernels::from_image(stream.device(), image);
    if stream.device().runtime().version() == hip_rs::hsaco::HipVersion::new(5, 2) {
        return crate::setup::ensure_refused(loaded, hip_rs::ErrorKind::NoCodeObject, "version 5");
    }
    let kernels = loaded?;
    check_grids(&stream, &kernels)?;
    check_private_memory(&stream, &kernels)
}

fn more_launches_than_a_queue_holds_run_in_order(setup: &Setup) -> Result<()> {
    // HIP's queues hold 4,096 packets, and later 16,384.
    const LAUNCHES: u32 = 17_000;
    let (stream, kernels) = setup.start()?;
    let mut state = stream.upload(&[1])?;
    let rounds = (0..LAUNCHES).map(|launch| launch % 7);
    rounds.clone().try_for_each(|rounds| kernels.churn(&stream, &mut state, rounds))?;
    ensure_same(&stream.download(&state)?, &[churned(1, rounds.sum())])
}
