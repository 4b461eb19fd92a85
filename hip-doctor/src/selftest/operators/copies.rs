//! Casts, permutations, masked selection and random numbers.

use anyhow::Result;
use hip_kernels::{ElementType, for_each_element};
use hip_nn::{Element, Tensor};
use hip_nn_reference::{axes, philox};

use super::integers;
use super::trial::{Trial, Value};
use crate::selftest::session::Session;

fn cast<T: Element, U: Element>(trial: &mut Trial) -> Result<()> {
    let edges =
        [0.0, 0.9, 1.5, -1.5, 255.0, 255.9, 256.0, 2049.0, 65_519.0, 65_520.0, 16_777_217.0, 5e9];
    for length in [11, 12] {
        let values =
            Vec::from_iter(edges[12 - length..].iter().map(|&edge| T::element_from_f64(edge)));
        let expected =
            Vec::from_iter(values.iter().map(|&value| U::element_from_f64(value.element_to_f64())));
        let found = Tensor::from_slice(&trial.stream, &values, &[length])?.cast(&trial.stream)?;
        trial.judge_equal(
            format_args!("{} to {}", T::KERNEL_TYPE, U::KERNEL_TYPE),
            &found,
            &expected,
        )?;
    }
    if !T::KERNEL_TYPE.is_float() && U::KERNEL_TYPE.class() == "integers" {
        let (x, values) = integers::draw::<T>(trial, &[40])?;
        let case = format!("{} to {}, over its range", T::KERNEL_TYPE, U::KERNEL_TYPE);
        let nearest = Vec::from_iter(values.iter().map(|&value| U::element_from_i64(value as i64)));
        trial.judge_equal(&case, &x.cast(&trial.stream)?, &nearest)?;
        let low_bits = Vec::from_iter(values.into_iter().map(integers::wrapped::<U>));
        trial.judge_equal(case + ", wrapping", &x.wrapping_cast(&trial.stream)?, &low_bits)?;
    }
    Ok(())
}

pub fn all<T: Element>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    let casts = for_each_element!(|U| cast::<T, U>(&mut trial));
    casts.into_iter().collect::<Result<()>>()?;

    let numbered = |trial: &Trial, shape: &[usize]| {
        let count: usize = shape.iter().product();
        let values = Vec::from_iter((0..count).map(|index| integers::numbered::<T>(index)));
        Tensor::from_slice(&trial.stream, &values, shape).map(|tensor| (tensor, values))
    };
    let mut cases = vec![(vec![5, 3, 8], vec![1, 0, 2]), (vec![40, 36], vec![1, 0])];
    // Large enough to go by tiles, wide and narrow, and in words.
    cases.extend([
        (vec![2, 68, 20], vec![0, 2, 1]),
        (vec![13, 3, 67], vec![2, 1, 0]),
        (vec![9, 8, 32], vec![1, 0, 2]),
    ]);
    for rank in 0..=5 {
        let mut order = Vec::from_iter(0..rank);
        trial.random.shuffle(&mut order);
        cases.push((trial.shape(rank, 6), order));
    }
    for (shape, order) in cases {
        let (tensor, values) = numbered(&trial, &shape)?;
        let pick = |sources: Vec<usize>| Vec::from_iter(sources.into_iter().map(|at| values[at]));
        let found = tensor.permute(&trial.stream, &order)?;
        trial.judge_equal(
            format_args!("{shape:?} in the order {order:?}"),
            &found,
            &pick(axes::permuted(&shape, &order)),
        )?;
        let wider = Vec::from_iter([2].iter().chain(&shape).map(|&length| length.max(2)));
        let found = tensor.expand(&trial.stream, &wider)?;
        trial.judge_equal(
            format_args!("{shape:?} expanded"),
            &found,
            &pick(axes::broadcast(&shape, &wider)),
        )?;
    }

    // Whole runs of four, the same off their alignment, and single elements.
    for (first, count, step) in [(4, 8, 1), (1, 8, 1), (2, 5, 3), (0, 16, 1)] {
        let ((mut whole, mut expected), (part, values)) =
            (numbered(&trial, &[130, 16])?, numbered(&trial, &[130, count])?);
        let last = first + (count - 1) * step;
        whole.view_mut().slice(1, first..=last, step)?.assign(&trial.stream, &part)?;
        for (at, value) in values.into_iter().enumerate() {
            expected[at / count * 16 + first + at % count * step] = value;
        }
        trial.judge_equal(
            format_args!("assigning columns {first} to {last}"),
            &whole,
            &expected,
        )?;
    }

    // Long rows that rule out wide accesses, read backwards and written with gaps.
    let ((mut whole, mut expected), (source, values)) =
        (numbered(&trial, &[2, 30, 80])?, numbered(&trial, &[2, 30, 37])?);
    let backwards = source.flipped(&[2])?;
    let flipped = Vec::from_iter(values.chunks(37).flat_map(|row| row.iter().rev().copied()));
    trial.judge_equal("flipped rows", &backwards, &flipped)?;
    whole.view_mut().slice(2, 3..76, 2)?.assign(&trial.stream, &backwards)?;
    flipped
        .into_iter()
        .enumerate()
        .for_each(|(at, value)| expected[at / 37 * 80 + 3 + at % 37 * 2] = value);
    trial.judge_equal("assigning flipped rows", &whole, &expected)?;

    // The last has more workgroups than one workgroup can add up at once.
    let longest = if T::KERNEL_TYPE == ElementType::U8 { 530_000 } else { 5000 };
    for (length, share) in [(1, 1.0), (70, 0.0), (2048, 1.0), (longest, 0.3)] {
        let (tensor, values) = numbered(&trial, &[length])?;
        let mask = Vec::from_iter((0..length).map(|_| 7 * u8::from(trial.random.f64() < share)));
        let kept = values.iter().zip(&mask).filter(|(_, mask)| **mask != 0);
        let expected = Vec::from_iter(kept.map(|(&value, _)| value));
        let found = tensor
            .masked_select(&trial.stream, &Tensor::from_slice(&trial.stream, &mask, &[length])?)?;
        trial.judge_equal(format_args!("masked_select of {length}"), &found, &expected)?;
    }
    Ok(())
}

pub fn random<T: Value>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    let uniforms = |seed, bits: u32| {
        philox(seed).map(move |word| f64::from(word >> (32 - bits)) / f64::from(1 << bits))
    };
    for (seed, length) in [(0, 1), (u64::MAX, 1024), (trial.random.u64(..), 2051)] {
        let bits = -T::ROUNDING.log2() as u32;
        let expected = Vec::from_iter(uniforms(seed, bits).take(length).map(T::nearest));
        trial.judge_equal(
            format_args!("rand of {length}"),
            &Tensor::rand(&trial.stream, &[length], seed)?,
            &expected,
        )?;

        let draws = Vec::from_iter(uniforms(seed, 24).take(length.next_multiple_of(2)));
        let normals = draws.chunks(2).flat_map(|pair| {
            let (sine, cosine) = (std::f64::consts::TAU * (pair[1] - 0.5)).sin_cos();
            [cosine, sine].map(|factor| factor * (-2.0 * (1.0 - pair[0]).ln()).sqrt())
        });
        let found = Tensor::<T>::randn(&trial.stream, &[length], seed)?;
        // The hardware's sine has an absolute error, which the radius multiplies.
        trial.judge(
            format_args!("randn of {length}"),
            &found,
            &Vec::from_iter(normals.take(length)),
            |_| 1e-5,
        )?;
    }
    Ok(())
}
