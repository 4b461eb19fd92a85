//! The matrix instructions, against the formulas that AMD's matrix instruction calculator prints
//! under "Register to matrix element mapping". The simulator is written from the reverse mapping.

use half::{bf16, f16};
use hip_sim_isa::FaultKind::{InvalidMatrix, Unimplemented};

use crate::build::{Buffers, assemble, processor};
use crate::snippet::{assert_lanes, assert_on, buffer};

/// From a lane, and an element of what it holds, to a block and two indices.
type Mapping = fn(usize, usize) -> [usize; 3];

struct Layout {
    /// How many elements of each factor a lane holds, and how many sums.
    held: [usize; 2],
    /// To the row of A or the column of B, and then the term.
    factors: Mapping,
    /// To the row, and then the column.
    sums: Mapping,
}

const RDNA3: Layout = Layout {
    held: [16, 8],
    factors: |lane, at| [0, lane % 16, at],
    sums: |lane, at| [0, 2 * at + lane / 16, lane % 16],
};
const RDNA4: Layout = Layout {
    held: [8, 8],
    factors: |lane, at| [0, lane % 16, 8 * (at / 4) + 4 * (lane / 16) + at % 4],
    sums: |lane, at| [0, 8 * (lane / 16) + at, lane % 16],
};
const SUMS_OF_16: Mapping = |lane, at| [at / 4, 4 * (lane / 16) + at % 4, lane % 16];
const SUMS_OF_32: Mapping =
    |lane, at| [at / 16, 8 * (at / 4) % 32 + 4 * (lane / 32) + at % 4, lane % 32];
const M16_K16: Layout = Layout {
    held: [4, 4],
    factors: |lane, at| [0, lane % 16, 4 * (lane / 16) + at],
    sums: SUMS_OF_16,
};
const M16_K8: Layout = Layout {
    held: [2, 4],
    factors: |lane, at| [0, lane % 16, 2 * (lane / 16) + at],
    sums: SUMS_OF_16,
};
const M16_K4: Layout =
    Layout { held: [1, 4], factors: |lane, _| [0, lane % 16, lane / 16], sums: SUMS_OF_16 };
const M32_K8: Layout = Layout {
    held: [4, 16],
    factors: |lane, at| [0, lane % 32, 4 * (lane / 32) + at],
    sums: SUMS_OF_32,
};
const FOUR_M16_K2: Layout =
    Layout { held: [2, 16], factors: |lane, at| [lane / 16, lane % 16, at], sums: SUMS_OF_16 };
const TWO_M32_K1: Layout =
    Layout { held: [1, 32], factors: |lane, _| [lane / 32, lane % 32, 0], sums: SUMS_OF_32 };
const SIXTEEN_M4_K4: Layout = Layout {
    held: [4, 4],
    factors: |lane, at| [lane / 4, lane % 4, at],
    sums: |lane, at| [lane / 4, at, lane % 4],
};

/// Small whole numbers, so that every sum is exact. `matrix` tells A, B and C apart.
fn element(matrix: usize, indices: [usize; 3]) -> f32 {
    let seed = indices.iter().fold(matrix, |seed, index| 64 * seed + index);
    fastrand::Rng::with_seed(seed as u64).i8(-9..=9).into()
}

fn registers(file: char, first: usize, count: usize) -> String {
    format!("{file}[{first}:{}]", first + count - 1)
}

/// `moved` gives the blocks of A and B that a block of the result multiplies.
fn check(
    target: &str,
    mnemonic: &str,
    modifiers: &str,
    layout: &Layout,
    moved: fn(usize) -> [usize; 2],
) {
    let (processor, [terms, sums]) = (processor(target), layout.held);
    let lanes = processor.wave_size() as usize;
    let encode: fn(f32) -> Vec<u8> = match &mnemonic["v_mfma_f32".len()..] {
        shape if shape.contains("bf16") => |value| bf16::from_f32(value).to_le_bytes().into(),
        shape if shape.contains("f16") => |value| f16::from_f32(value).to_le_bytes().into(),
        _ => |value| value.to_le_bytes().into(),
    };
    // The buffer holds A, B and C, a register at a time.
    let per_register = 4 / encode(0.0).len();
    let (width, mut bytes) = (terms / per_register, Vec::new());
    for (matrix, register) in (0..2).flat_map(|matrix| (0..width).map(move |at| (matrix, at))) {
        for index in 0..lanes * per_register {
            let (lane, at) = (index / per_register, register * per_register + index % per_register);
            bytes.extend(encode(element(matrix, (layout.factors)(lane, at))));
        }
    }
    let places =
        Vec::from_iter((0..sums * lanes).map(|index| (layout.sums)(index % lanes, index / lanes)));
    bytes.extend(places.iter().flat_map(|&place| element(2, place).to_le_bytes()));

    let access = |verb: &str, register: usize, index: usize| {
        let offset = 4 * lanes * index;
        format!(
            "s_mov_b32 s9, {offset} | buffer_{verb}_dword v{register}, v1, s[4:7], s9 offen | s_waitcnt 0"
        )
    };
    let (write, read, file, first) = match lanes == 64 {
        true => ("v_accvgpr_write_b32", "v_accvgpr_read_b32", 'a', 0),
        false => ("v_mov_b32", "v_mov_b32", 'v', 24),
    };
    let copy_in = |at| format!("{write} {file}{}, v2", first + at);
    let copy_out = |at| format!("{read} v2, {file}{}", first + at);
    let held = registers(file, first, sums);
    let [a, b] = [8, 8 + width].map(|first| registers('v', first, width));
    let mut lines = vec![buffer(processor, bytes.len() as u32)];
    lines.extend((0..2 * width).map(|at| access("load", 8 + at, at)));
    lines.extend((0..sums).flat_map(|at| [access("load", 2, 2 * width + at), copy_in(at)]));
    lines.push(format!("{mnemonic} {held}, {a}, {b}, {held} {modifiers}"));
    lines.extend((0..sums).flat_map(|at| [copy_out(at), access("store", 2, at)]));
    let Some(kernel) = assemble(processor, &lines.join(" | ")) else { return };
    let buffers = Buffers::default().holding(&bytes);
    buffers.run(&kernel, lanes as u32, lanes as u32).unwrap();

    let depth = 1 + (layout.factors)(lanes - 1, terms - 1)[2];
    let expected = places.iter().map(|&[block, row, column]| {
        let [of_a, of_b] = moved(block);
        let term = |term| element(0, [of_a, row, term]) * element(1, [of_b, column, term]);
        element(2, [block, row, column]) + (0..depth).map(term).sum::<f32>()
    });
    let found = &buffers.read::<f32>(0)[..places.len()];
    assert_eq!(found, Vec::from_iter(expected), "{target}: {mnemonic} {modifiers}");
}

#[test]
fn each_product_has_amds_layout() {
    for (target, mnemonic, layout) in [
        ("gfx1100", "v_wmma_f32_16x16x16_f16", &RDNA3),
        ("gfx1151", "v_wmma_f32_16x16x16_bf16", &RDNA3),
        ("gfx1201", "v_wmma_f32_16x16x16_f16", &RDNA4),
        ("gfx1201", "v_wmma_f32_16x16x16_bf16", &RDNA4),
        ("gfx908", "v_mfma_f32_16x16x16f16", &M16_K16),
        ("gfx908", "v_mfma_f32_16x16x8bf16", &M16_K8),
        ("gfx908", "v_mfma_f32_16x16x2bf16", &FOUR_M16_K2),
        ("gfx908", "v_mfma_f32_4x4x4f16", &SIXTEEN_M4_K4),
        ("gfx90a", "v_mfma_f32_16x16x4f32", &M16_K4),
        ("gfx90a", "v_mfma_f32_32x32x1f32", &TWO_M32_K1),
        ("gfx90a", "v_mfma_f32_16x16x16bf16_1k", &M16_K16),
        ("gfx942", "v_mfma_f32_16x16x16_f16", &M16_K16),
        ("gfx942", "v_mfma_f32_16x16x4_f32", &M16_K4),
        ("gfx942", "v_mfma_f32_32x32x8_bf16", &M32_K8),
    ] {
        check(target, mnemonic, "", layout, |block| [block; 2]);
    }
}

/// Each block of this instruction has 16 lanes, which is what `blgp` moves.
#[test]
fn broadcasts_take_factors_from_other_blocks() {
    let check = |modifiers, moved| {
        check("gfx908", "v_mfma_f32_16x16x2bf16", modifiers, &FOUR_M16_K2, moved)
    };
    check("cbsz:1 abid:1", |block| [block | 1, block]);
    check("cbsz:2 abid:2", |block| [2, block]);
    check("blgp:1", |block| [block, block % 2]);
    check("blgp:2", |block| [block, block | 2]);
    check("blgp:3", |block| [block, (block + 1) % 4]);
    check("blgp:6", |block| [block, 2]);
    let too_many = "v_mfma_f32_16x16x4f32 a[0:3], v0, v0, a[0:3] cbsz:1";
    assert_on(processor("gfx908"), too_many, Some(Unimplemented));
}

#[test]
fn gfx90a_alone_takes_subnormal_halves_for_zero() {
    // 16 products of 2^-24 and 1 in a matrix, and 2 of them in a dot product.
    let factors =
        "v_mov_b32 v4, 0x10001 | v_mov_b32 v5, v4 | v_mov_b32 v6, 0x3c003c00 | v_mov_b32 v7, v6";
    let zeros = String::from_iter((0..4).map(|at| format!("v_accvgpr_write_b32 a{at}, 0 | ")));
    let matrix = format!(
        "{zeros}{factors} | v_mfma_f32_16x16x16f16 a[0:3], v[4:5], v[6:7], a[0:3] | v_accvgpr_read_b32 v2, a0"
    );
    let dot = format!("{factors} | v_dot2_f32_f16 v2, v4, v6, 0");
    for (body, kept) in [(matrix, 2_f32.powi(-20)), (dot, 2_f32.powi(-23))] {
        assert_lanes(&["gfx908", "gfx942"], &body, |_| kept.to_bits());
        assert_lanes(&["gfx90a"], &body, |_| 0);
    }
}

#[test]
fn a_matrix_instruction_needs_every_lane_and_on_gfx11_its_factors_twice() {
    let fill =
        |value: &str| String::from_iter((0..8).map(|at| format!("v_mov_b32 v{at}, {value} | ")));
    for (target, multiply, repeats) in [
        ("gfx1100", "v_wmma_f32_16x16x16_f16 v[0:7], v[0:7], v[0:7], 1.0", true),
        ("gfx1201", "v_wmma_f32_16x16x16_f16 v[0:7], v[0:3], v[0:3], 1.0", false),
        ("gfx942", "v_mfma_f32_16x16x16_f16 v[0:3], v[0:1], v[0:1], 1.0", false),
    ] {
        let check = |start: String, kind| assert_on(processor(target), &(start + multiply), kind);
        check(fill("0"), None);
        check(fill("v0"), repeats.then_some(InvalidMatrix));
        check(fill("0") + "s_mov_b32 exec_lo, 1 | ", Some(InvalidMatrix));
    }
}
