//! Scans, sorts, ranges, triangles and the positions of what is not zero.

use anyhow::Result;
use hip_kernels::ElementType;
use hip_nn::{Combine, Element, Number, Scan, Sort, Tensor};
use hip_nn_reference::axes::{lanes, position};
use hip_nn_reference::indexing;

use super::samples::{COMBINATIONS, is_signed};
use super::trial::Trial;
use crate::selftest::session::Session;

pub fn scans<T: Number>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    // The first is split into parts, the second is wide, and the third takes two steps.
    let cases = [(vec![270, 33], 0), (vec![3, 44], 1), (vec![1, 2051], 1), (trial.shape(3, 9), 1)];
    let first = T::KERNEL_TYPE as usize + trial.random.usize(..4);
    for (turn, (shape, axis)) in cases.into_iter().enumerate() {
        let (how, reference) = match T::KERNEL_TYPE {
            ElementType::U8 => COMBINATIONS[2 + (first + turn) % 2],
            _ => COMBINATIONS[(first + turn) % 4],
        };
        let x = trial.exact_sample::<T>(&shape, how, turn == 3)?;
        let options @ [is_exclusive, is_reversed] = [trial.random.bool(), trial.random.bool()];
        let scan = Scan::new(how, axis);
        let scan = if is_exclusive { scan.exclusive() } else { scan };
        let scan = if is_reversed { scan.reversed() } else { scan };
        let found = scan.forward(&trial.stream, &*x.view()?)?;
        let exact = indexing::scan((&x.values, &shape), axis, reference, options);
        trial.judge_exact(format_args!("{scan:?} of {shape:?}"), &found, exact)?;
    }
    Ok(())
}

pub fn sorts<T: Number>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    let mut cases = vec![(trial.shape(3, 9), 1, None), (vec![3, 300], 1, Some(11))];
    // Merges between tiles depend only on the width of the keys.
    if matches!(T::KERNEL_TYPE, ElementType::F32 | ElementType::I64) {
        cases.extend([(vec![4200], 0, None), (vec![2, 2100], 1, Some(21))]);
    }
    for (turn, (shape, axis, first)) in cases.into_iter().enumerate() {
        let x = trial.exact_sample::<T>(&shape, Combine::Sum, turn == 0)?;
        let (is_descending, kept) = (trial.random.bool(), first.unwrap_or(shape[axis]));
        let sort = if is_descending { Sort::descending(axis) } else { Sort::ascending(axis) };
        let sort = first.map_or(sort, |count| sort.first(count));
        let (values, positions) = sort.forward(&trial.stream, &*x.view()?)?;

        let mut sources = vec![0; values.len()];
        let results = lanes(values.shape(), &[axis]);
        for (mut lane, results) in lanes(&shape, &[axis]).into_iter().zip(results) {
            // Adding 0 makes the two zeros one.
            let key = |at: usize| if is_descending { -x.values[at] } else { x.values[at] } + 0.0;
            lane.sort_by(|&a, &b| key(a).total_cmp(&key(b)));
            results.into_iter().zip(&lane[..kept]).for_each(|(to, &from)| sources[to] = from);
        }
        let case = format!("{sort:?} of {shape:?}");
        trial.judge_exact(&case, &values, sources.iter().map(|&at| x.values[at]))?;
        let exact = sources.iter().map(|&at| position(&shape, at)[axis] as f64);
        trial.judge_exact(format_args!("the positions of {case}"), &positions, exact)?;
    }
    Ok(())
}

pub fn ranges<T: Number>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    let lowest = if is_signed::<T>() { -2100 } else { 0 };
    for (start, end, step) in [(lowest, 256, 1), (255, lowest, -7)] {
        let found = Tensor::<T>::arange(&trial.stream, start, end, step)?;
        let exact = (0..).map(|at| start + at * step).take_while(|value| (end - value) * step > 0);
        trial.judge_exact(
            format_args!("from {start} to {end}"),
            &found,
            exact.map(|at| at as f64),
        )?;
    }
    Ok(())
}

pub fn patterns<T: Element>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    for (shape, is_strided) in [(vec![2, 9, 60], false), (trial.shape(3, 7), true)] {
        let x = trial.exact_sample::<T>(&shape, Combine::Sum, is_strided)?;
        let (stream, input, diagonal) = (trial.stream.clone(), x.view()?, trial.random.i64(-3..=3));
        let positions = || (0..x.values.len()).map(|at| position(&shape, at)).zip(&x.values);
        for (side, found) in
            [(-1, input.tril(&stream, diagonal)?), (1, input.triu(&stream, diagonal)?)]
        {
            let is_kept = |at: &[usize]| side * (at[2] as i64 - at[1] as i64 - diagonal) >= 0;
            let exact = positions().map(|(at, &value)| if is_kept(&at) { value } else { 0.0 });
            trial.judge_exact(
                format_args!("side {side} of diagonal {diagonal} of {shape:?}"),
                &found,
                exact,
            )?;
        }
        let exact = positions().filter(|(_, value)| **value != 0.0).flat_map(|(at, _)| at);
        let found = input.nonzero(&stream)?;
        trial.judge_exact(
            format_args!("nonzero of {shape:?}"),
            &found,
            exact.map(|at| at as f64),
        )?;
    }
    Ok(())
}
