//! Rotary embeddings, and the cache of keys and values.

use anyhow::Result;
use hip_nn::{Binary, KvCache, Rotary, Tensor};
use hip_nn_reference::layers::index;
use hip_nn_reference::rotated;

use super::placing::Placing;
use super::trial::{Operand, Trial, Value, roundings};
use crate::selftest::session::Session;

const BASE: f64 = 10_000.0;

fn angle(position: usize, pair: usize, pairs: usize) -> f64 {
    position as f64 / BASE.powf(pair as f64 / pairs as f64)
}

pub fn all<T: Value>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    // Whole heads and parts of heads, with wide accesses and with narrow ones.
    for (size, pairs) in [(64, 32), (20, 4), (10, 5), (9, 3)] {
        for is_interleaved in [false, true] {
            let shape = [2, trial.random.usize(1..=3), trial.random.usize(1..=7), size];
            let placing = Placing::any(&mut trial, 4);
            embed::<T>(&mut trial, (shape, placing), pairs, is_interleaved, None)?;
            let tables = trial.random.usize(1..=2);
            embed::<T>(
                &mut trial,
                (shape, Placing::PROJECTED),
                pairs,
                is_interleaved,
                Some(tables),
            )?;
        }
    }
    cache::<T>(&mut trial, [16, 12])?;
    cache::<T>(&mut trial, [6, 5])
}

/// With tables for so many samples, or else with frequencies.
fn embed<T: Value>(
    trial: &mut Trial,
    (shape, placing): ([usize; 4], Placing),
    pairs: usize,
    is_interleaved: bool,
    tables: Option<usize>,
) -> Result<()> {
    let stream = trial.stream.clone();
    let offset = trial.random.usize(..if tables.is_some() { 4 } else { 1 << 20 });
    let table = [1, tables.unwrap_or(0), offset + shape[2], pairs];
    let angles = trial.between::<f32>(&table[1..], [-4.0, 4.0])?.values;
    let of_angles = |function: fn(f64) -> f64| -> Result<Tensor<f32>> {
        Ok(trial.operand(&table[1..], angles.iter().copied().map(function))?.tensor)
    };
    let rotary = match tables {
        Some(_) => Rotary::from_tables(of_angles(f64::cos)?, of_angles(f64::sin)?)?,
        None => Rotary::new(&stream, 2 * pairs, BASE)?,
    };
    let rotary = if is_interleaved { rotary.interleaved() } else { rotary };
    let angle = |[sample, row, pair]: [usize; 3]| match tables {
        Some(samples) => angles[index(table, [0, sample % samples, offset + row, pair])],
        None => angle(offset + row, pair, pairs),
    };

    let x = trial.signed::<T>(&shape)?;
    let placed = placing.of(trial, &x.tensor)?;
    let (mut y, mut dx) = (trial.poisoned(&shape)?, trial.poisoned(&shape)?);
    rotary.forward_into(&stream, &*placed.view()?, offset, &mut y)?;
    rotary.backward_into(&stream, &*placed.view()?, offset, &mut dx)?;
    for (name, found, sign) in [("the rotation", y, 1.0), ("the gradient", dx, -1.0)] {
        let exact = rotated((&x.values, shape), pairs, is_interleaved, |at| sign * angle(at));
        let case = format!("{name} of {pairs} pairs of {shape:?} from {offset}, {placing:?}");
        trial.judge(case, &found, &exact, |_| roundings(8.0))?;
    }
    Ok(())
}

/// Appends a sequence in pieces, of which one outgrows the cache. A graph writes the last positions.
fn cache<T: Value>(trial: &mut Trial, [key_size, value_size]: [usize; 2]) -> Result<()> {
    let (stream, pairs) = (trial.stream.clone(), key_size / 2);
    let shapes = [[2, 6, 9, key_size], [2, 2, 9, key_size], [2, 2, 9, value_size]];
    let [q, k, v] = shapes.map(|shape| trial.signed::<T>(&shape));
    let (q, k, v) = (q?, k?, v?);
    let rotary = Rotary::new(&stream, key_size, BASE)?;
    let mut cache = KvCache::with_value_size(&stream, [2, 2, 5, key_size], value_size)?;
    let mut queries = Vec::new();
    for length in [3, 1, 2] {
        let first = cache.len();
        let [q, k, v] = [&q, &k, &v].map(|all| all.tensor.narrow(2, first, length));
        queries.push(cache.append_rotated(&stream, &rotary, &*q?, &*k?, &*v?)?);
    }
    let mut position = Tensor::full(&stream, &[1], cache.len() as u32)?;
    cache.resize(&stream, 9)?;
    let (mut graph, mut last) = stream.capture(|| {
        let [q, k, v] = [&q, &k, &v].map(|all| all.tensor.index_select(&stream, 2, &position));
        let rotated = cache.replace_rotated(&stream, &rotary, &position, &q?, &k?, &v?)?;
        Binary::Add.forward_scalar_in_place(&stream, &mut position, 1).map(|()| rotated)
    })?;
    for _ in 0..2 {
        queries.push(last.copy(&stream)?);
        graph.replay(&mut [&mut cache, &mut position, &mut last])?;
    }
    queries.push(last);
    let queries = Tensor::concatenate(&stream, &Vec::from_iter(&queries), 2)?;

    let turned = |all: &Operand<T>, shape| {
        rotated((&all.values, shape), pairs, false, |[_, row, pair]| angle(row, pair, pairs))
    };
    let case = |name| format!("the {name} of a cache of {shapes:?}");
    trial.judge(case("queries"), &queries, &turned(&q, shapes[0]), |_| roundings(8.0))?;
    trial.judge(case("keys"), &cache.keys(), &turned(&k, shapes[1]), |_| roundings(8.0))?;
    trial.judge_equal(case("values"), &cache.values(), &v.tensor.to_vec(&stream)?)
}
