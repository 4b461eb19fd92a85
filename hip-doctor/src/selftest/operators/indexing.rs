//! Gathers, scatters, embeddings and one-hot rows, and the error for an index that is out of range.

use anyhow::Result;
use hip_nn::{Combine, Element, Embedding, ErrorKind, Gather, Integer, Scatter, Tensor};
use hip_nn_reference::indexing::Naming;

use super::samples::{COMBINATIONS, Sample, is_signed};
use super::trial::{Trial, Value};
use crate::selftest::session::Session;

/// A tensor's shape, and that of its indices.
type Case = (Naming, Vec<usize>, Vec<usize>);

fn operators(naming: Naming) -> (Gather, Scatter) {
    match naming {
        Naming::Elements(axis) => (Gather::elements(axis), Scatter::elements(axis)),
        Naming::Slices(axis) => (Gather::slices(axis), Scatter::slices(axis)),
        Naming::Tuples(batch) => (Gather::tuples(batch), Scatter::tuples(batch)),
    }
}

/// Seeded indices, the shape of what they name, and the place of each of its elements.
fn indices<I: Integer>(
    trial: &mut Trial,
    (naming, shape, own): &Case,
    [wraps, is_strided]: [bool; 2],
) -> Result<(Sample<I>, Vec<usize>, Vec<usize>)> {
    let (positions, values): (Vec<_>, Vec<_>) = (0..own.iter().product())
        .map(|at: usize| {
            let length = match *naming {
                Naming::Elements(axis) | Naming::Slices(axis) => shape[axis],
                Naming::Tuples(batch) => shape[batch + at % own[own.len() - 1]],
            };
            let position = trial.random.usize(..length);
            let is_negative = wraps && is_signed::<I>() && trial.random.bool();
            (position, position as f64 - if is_negative { length as f64 } else { 0.0 })
        })
        .unzip();
    let (named, places) = naming.named(shape, own, &positions);
    Ok((trial.sample(own, values, is_strided)?, named, places))
}

fn gather_and_scatter<T: Element, I: Integer>(
    trial: &mut Trial,
    case: &Case,
    is_strided: bool,
    combination: usize,
) -> Result<()> {
    let (stream, (gather, scatter)) = (trial.stream.clone(), operators(case.0));
    let (how, (_, join)) = COMBINATIONS[combination % COMBINATIONS.len()];
    let (indices, named, places) = indices::<I>(trial, case, [true, is_strided])?;
    let x = trial.exact_sample::<T>(&case.1, how, is_strided)?;
    let source = trial.exact_sample::<T>(&named, how, is_strided)?;
    let (input, indices) = (x.view()?, indices.view()?);

    let found = gather.wrapping().forward(&stream, &input, &indices)?;
    trial.judge_exact(
        format_args!("gather of {case:?}"),
        &found,
        places.iter().map(|&at| x.values[at]),
    )?;

    let (mut replaced, mut combined) = (x.values.clone(), x.values.clone());
    for (&at, &value) in places.iter().zip(&source.values) {
        (replaced[at], combined[at]) = (value, join(combined[at], value));
    }
    let (scatter, source) = (scatter.wrapping(), source.view()?);
    let found = scatter.forward(&stream, &input, &indices, &source)?;
    trial.judge_exact(format_args!("scatter of {case:?}"), &found, replaced)?;
    let found = scatter.combine(&stream, how, &input, &indices, &source)?;
    trial.judge_exact(format_args!("scatter's {how:?} of {case:?}"), &found, combined)
}

pub fn gathers_and_scatters<T: Element>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    let (shape, axis) = (trial.shape(3, 5), trial.random.usize(..3));
    let mut shorter = Vec::from_iter(shape.iter().map(|&length| trial.random.usize(1..=length)));
    shorter[axis] = 7;
    let cases = [
        // Segments that hold whole blocks, in rows that are wide and narrow.
        (Naming::Slices(1), vec![2, 2, 4], vec![330]),
        (Naming::Elements(0), vec![2], vec![330]),
        (Naming::Elements(axis), shape.clone(), shorter),
        (Naming::Slices(axis), shape.clone(), trial.shape(axis, 3)),
        (Naming::Tuples(1), [&shape[..], &[4]].concat(), vec![shape[0], 5, 2]),
        (Naming::Tuples(0), shape, vec![2, 3, 3]),
    ];
    // Types, targets and cases take turns at the types of indices and at the combinations.
    let first = T::KERNEL_TYPE as usize + trial.random.usize(..4);
    for (turn, case) in cases.iter().enumerate() {
        let check = [
            gather_and_scatter::<T, i64>,
            gather_and_scatter::<T, u32>,
            gather_and_scatter::<T, i32>,
            gather_and_scatter::<T, u8>,
        ][(first + turn) % 4];
        check(
            &mut trial,
            case,
            turn >= 2 && !(first + turn).is_multiple_of(3),
            if turn == 0 { 0 } else { first + turn },
        )?;
    }
    for (count, classes) in [(3, 7), (70, 16)] {
        let case = (Naming::Slices(0), vec![classes], vec![count]);
        let (labels, _, places) = indices::<i32>(&mut trial, &case, [false, count == 3])?;
        let rows = places.iter().flat_map(|&own| (0..classes).map(move |at| f64::from(at == own)));
        let found = labels.view()?.one_hot::<T>(&trial.stream, classes)?;
        trial.judge_exact(format_args!("one_hot of {case:?}"), &found, rows)?;
    }
    Ok(())
}

pub fn embedding<T: Value>(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    let (stream, embedding) = (trial.stream.clone(), Embedding::new().padding_index(1));
    for (shape, tokens, is_strided) in [([3, 8], vec![4, 100], false), ([9, 5], vec![2, 3], true)] {
        let case = (Naming::Slices(0), shape.to_vec(), tokens);
        let (tokens, named, places) = indices::<u32>(&mut trial, &case, [false, is_strided])?;
        let (table, tokens) =
            (trial.exact_sample::<T>(&shape, Combine::Sum, is_strided)?, tokens.view()?);
        let found = embedding.forward(&stream, &*table.view()?, &tokens)?;
        trial.judge_exact(
            format_args!("{case:?}"),
            &found,
            places.iter().map(|&at| table.values[at]),
        )?;

        let (dy, mut dx) = (trial.signed::<T>(&named)?, trial.poisoned(&shape)?);
        let terms = || places.iter().zip(&dy.values).map(|(&at, &slope)| (at, slope, 1.0));
        embedding.backward_into(&stream, shape[0], &tokens, &dy.tensor, &mut dx)?;
        let unpadded = terms().filter(|term| term.0 / shape[1] != 1);
        trial.judge_sums(format_args!("the gradient of {case:?}"), &dx, unpadded)?;
        Gather::slices(0).backward_into(&stream, &shape, &tokens, &dy.tensor, &mut dx)?;
        trial.judge_sums(format_args!("a gather's gradient of {case:?}"), &dx, terms())?;
    }
    Ok(())
}

/// A kernel's report must reach the host's memory, and its reset must reach the next kernel.
pub fn deferred_errors(session: &mut Session) -> Result<()> {
    let mut trial = Trial::new(session);
    let stream = trial.stream.clone();
    let row = Tensor::<f32>::ones(&stream, &[3])?;
    for index in [3, 0, i64::MIN, 1 << 32, 2] {
        let chosen = row.index_select(&stream, 0, &Tensor::full(&stream, &[700], index)?)?;
        let error = chosen.to_vec(&stream).err();
        let is_right = match &error {
            None => (0..3).contains(&index),
            Some(error) => {
                let start = format!("index_select: the index {index} is out of range");
                error.kind() == ErrorKind::InvalidArgument && error.to_string().starts_with(&start)
            }
        };
        trial
            .session
            .record(format_args!("the index {index}"), (!is_right).then(|| format!("{error:?}")));
        let read = if (0..3).contains(&index) { 1.0 } else { 0.0 };
        trial.judge_equal(format_args!("what the index {index} reads"), &chosen, &[read; 700])?;
    }
    Ok(())
}
