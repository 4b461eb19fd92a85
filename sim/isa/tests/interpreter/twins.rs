//! The same C expressions, compiled for the host by `cc` and for each processor by clang.

use std::process::Command;

use hip_sim_isa::Processor;

use crate::build::{Buffers, compile, source, succeed};

/// Edge cases of every integer and float width.
fn special_values() -> Vec<u64> {
    let singles = [
        0.0,
        1.0,
        0.5,
        2.5,
        3.0,
        65504.0,
        65520.0,
        6e-8,
        1e-40,
        1e-30,
        1e30,
        2147483648.0,
        f32::MAX,
        f32::MIN_POSITIVE,
        f32::INFINITY,
        f32::NAN,
    ];
    let doubles = [
        1.0,
        0.1,
        2.5,
        1e-310,
        1e-300,
        1e300,
        f64::MAX,
        f64::MIN_POSITIVE,
        f64::INFINITY,
        f64::NAN,
    ];
    let halves = [0x3c00, 0xbc00, 0x7bff, 0x7c00, 0xfc00, 0x7e00, 0x0400, 0x8001];
    let singles =
        singles.into_iter().flat_map(|value| [value, -value]).map(|value| value.to_bits().into());
    let doubles = doubles.into_iter().flat_map(|value| [value, -value]).map(f64::to_bits);
    let powers = [0, 1, 5, 6, 7, 8, 15, 16, 23, 24, 31, 32, 63].map(|bit| 1_u64 << bit);
    let integers = powers.into_iter().flat_map(|power| [power, power - 1, power.wrapping_neg()]);
    singles.chain(doubles).chain(halves).chain(integers).collect()
}

fn operands(count: usize) -> Vec<u64> {
    let (mut random, special) = (fastrand::Rng::with_seed(906), special_values());
    let value = || match random.u32(..5) {
        0 | 1 => special[random.usize(..special.len())],
        2 => (random.f32() * 200.0 - 100.0).to_bits().into(),
        3 => random.u64(..) >> random.u32(..64),
        _ => random.u64(..),
    };
    std::iter::repeat_with(value).take(3 * count).collect()
}

/// Each case's name, and what the host computes for each three operands.
fn host_results(operands: &[u64]) -> Option<Vec<(String, Vec<u64>)>> {
    let folder = tempfile::tempdir().unwrap();
    let (program, input) = (folder.path().join("host"), folder.path().join("operands"));
    let mut cc = Command::new(test_support::tool("cc")?);
    succeed(
        cc.args(["-O1", "-ffp-contract=off"])
            .arg(source("twins_host.c"))
            .args(["-lm", "-o"])
            .arg(&program),
    );
    std::fs::write(&input, bytemuck::cast_slice(operands)).unwrap();
    let output = succeed(Command::new(program).stdin(std::fs::File::open(input).unwrap()));
    let cases = std::str::from_utf8(&output).unwrap().lines().map(|line| {
        let mut words = line.split(' ');
        let name = words.next().unwrap().to_owned();
        (name, words.map(|word| u64::from_str_radix(word, 16).unwrap()).collect())
    });
    Some(cases.collect())
}

/// `per_workgroup` is 1 for kernels whose operands are uniform, which the scalar unit then takes.
fn agree_with_the_host(flags: &[&str], per_workgroup: u32, operands: &[u64], only: &str) {
    let Some(mut cases) = host_results(operands) else { return };
    assert!(cases.len() > 100);
    cases.retain(|(name, _)| name.starts_with(only));
    let count = operands.len() / 3;
    let shape = format!("-DPER_WORKGROUP={per_workgroup}");
    let flags =
        [&["-ffp-contract=off", "-fno-gpu-flush-denormals-to-zero", &shape], flags].concat();
    let mut wrong = Vec::new();
    for processor in Processor::representatives() {
        let Some(program) = compile(processor, "twins.hip", &flags) else { return };
        for (name, expected) in &cases {
            let buffers = Buffers::default().holding(operands).unwritten(8 * count);
            let kernel = program.kernel(name).unwrap();
            if let Err(fault) = buffers.run(&kernel, count as u32, per_workgroup) {
                wrong.push(format!("{}: {fault}", processor.name()));
                continue;
            }
            let found: Vec<u64> = buffers.read(1);
            wrong.extend((0..count).find(|&at| found[at] != expected[at]).map(|at| {
                let (operands, found, expected) =
                    (&operands[3 * at..][..3], found[at], expected[at]);
                format!("{}: {name}{operands:x?} is {found:x}, not {expected:x}", processor.name())
            }));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn vector_code_agrees_with_the_host() {
    agree_with_the_host(&["-O3"], 100, &operands(20_000), "");
}

#[test]
fn scalar_code_agrees_with_the_host() {
    agree_with_the_host(&["-O3"], 1, &operands(3000), "");
}

/// It calls functions, spills, and keeps its variables in private memory behind flat addresses.
#[test]
fn unoptimised_code_agrees_with_the_host() {
    // With half registers, LLVM 22 at -O0 copies only 16 bits of a 64-bit byte swap's operand.
    let whole_registers = ["-Xclang", "-target-feature", "-Xclang", "-real-true16"];
    agree_with_the_host(&[&["-O0"], &whole_registers[..]].concat(), 100, &operands(300), "");
}

/// Such code turns denormals on for the middle of a division, which these operands need.
#[test]
fn division_is_exact_in_a_kernel_that_flushes_denormals() {
    let mut random = fastrand::Rng::with_seed(1030);
    let small = || u64::from(random.u32(25 << 23..40 << 23));
    let operands: Vec<u64> = std::iter::repeat_with(small).take(9000).collect();
    agree_with_the_host(&["-O3", "-fgpu-flush-denormals-to-zero"], 100, &operands, "f32_divide");
}
