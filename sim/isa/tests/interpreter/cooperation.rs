//! What a single lane cannot show: LDS, barriers, atomics, shuffles and the grid.

use std::sync::LazyLock;

use hip_sim_isa::{Kernel, Processor, Program};

use crate::build::{Buffers, compile};

/// The kernel called `name`, as built for each processor.
fn builds(name: &str) -> Vec<Kernel> {
    static PROGRAMS: LazyLock<Vec<Program>> = LazyLock::new(|| {
        let build = |processor| compile(processor, "cooperation.hip", &["-O3"]);
        Processor::representatives().filter_map(build).collect()
    });
    if test_support::tool("clang-22").is_none() {
        return Vec::new();
    }
    PROGRAMS.iter().map(|program| program.kernel(name).unwrap()).collect()
}

fn values(count: usize) -> Vec<u32> {
    let mut random = fastrand::Rng::with_seed(1100);
    std::iter::repeat_with(|| random.u32(..)).take(count).collect()
}

/// Runs `name` on `input` in workgroups of 256, into an output that starts as zeros.
fn assert_maps<I: bytemuck::Pod>(name: &str, input: &[I], expected: &[u32]) {
    for kernel in builds(name) {
        let buffers = Buffers::default().holding(input).holding(&vec![0_u32; expected.len()]);
        buffers.run(&kernel, input.len() as u32, 256).unwrap();
        assert_eq!(buffers.read::<u32>(1), expected);
    }
}

#[test]
fn waves_sum_through_lds() {
    let input: Vec<u64> = values(1024).into_iter().map(u64::from).collect();
    let sums: Vec<u64> = input.chunks(256).map(|group| group.iter().sum()).collect();
    assert_maps("tree_sum", &input, bytemuck::cast_slice(&sums));
}

#[test]
fn waves_may_write_different_bytes_of_one_lds_word() {
    let input: Vec<i8> = (-128..=127).collect();
    let expected: Vec<u32> = (0..256).map(|at| input[at % 4 * 64 + at / 4] as u32).collect();
    assert_maps("transpose_bytes", &input, &expected);
}

#[test]
fn atomics_count_every_work_item() {
    let input = values(256 * 40);
    let count = |bin| input.iter().filter(|&value| value % 16 == bin).count() as u32;
    assert_maps("histogram", &input, &(0..16).map(count).collect::<Vec<_>>());
}

#[test]
fn atomics_of_each_kind_agree_in_lds_and_global_memory() {
    let input = values(256 * 8);
    let sum: u64 = input.iter().map(|&value| u64::from(value)).sum();
    let least = input.iter().map(|&value| value as i32).min().unwrap() as u32;
    let greatest = *input.iter().max().unwrap();
    let parity = input.iter().fold(0, |parity, value| parity ^ value);
    let count = (input.len() as f32).to_bits();
    assert_maps(
        "totals",
        &input,
        &[sum as u32, (sum >> 32) as u32, least, greatest, parity, count],
    );
}

#[test]
fn lanes_exchange_values() {
    let input = values(256);
    assert_maps("swap_neighbours", &input, &(0..256).map(|at| input[at ^ 1]).collect::<Vec<_>>());
}

#[test]
fn flat_addresses_reach_all_three_memories() {
    let input = values(256);
    assert_maps("any_memory", &input, &input.iter().map(|value| value + 1).collect::<Vec<_>>());
}

#[test]
fn a_kernel_reads_its_programs_constants() {
    let (input, primes) = (values(256), [2, 3, 5, 7, 11, 13, 17, 19]);
    let expected: Vec<u32> = input.iter().map(|&value| primes[value as usize % 8]).collect();
    assert_maps("look_up", &input, &expected);
}

#[test]
fn a_grid_with_partial_workgroups_is_covered_exactly() {
    for kernel in builds("coordinates") {
        let buffers = Buffers::default().unwritten(4 * 23 * 11 * 7);
        buffers.run_grid(&kernel, [23, 11, 7], [10, 4, 3]).unwrap();
        assert_eq!(buffers.read::<u32>(0), (0..23 * 11 * 7).collect::<Vec<_>>());
    }
}
