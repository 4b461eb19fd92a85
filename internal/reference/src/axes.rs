//! Index arithmetic on dense arrays of any rank.

/// The position of the element at `index`, in C order.
pub fn position(shape: &[usize], mut index: usize) -> Vec<usize> {
    let mut position = vec![0; shape.len()];
    for (at, &length) in position.iter_mut().zip(shape).rev() {
        (*at, index) = (index % length, index / length);
    }
    position
}

/// For each element of `result`, the index of the element of `operand` that is broadcast to it.
pub fn broadcast(operand: &[usize], result: &[usize]) -> Vec<usize> {
    let source = |index| {
        let own = position(result, index).split_off(result.len() - operand.len());
        operand.iter().zip(own).fold(0, |index, (length, at)| index * length + at % length)
    };
    (0..result.iter().product()).map(source).collect()
}

/// For each element of the array whose axis `i` is `order[i]`, its index in the original.
pub fn permuted(shape: &[usize], order: &[usize]) -> Vec<usize> {
    let result = Vec::from_iter(order.iter().map(|&axis| shape[axis]));
    let stride = |axis: usize| shape[axis + 1..].iter().product::<usize>();
    let source = |index| {
        position(&result, index).iter().zip(order).map(|(at, &axis)| at * stride(axis)).sum()
    };
    (0..shape.iter().product()).map(source).collect()
}

/// For each result of a reduction along `axes`, the indices of its elements, in order.
pub fn lanes(shape: &[usize], axes: &[usize]) -> Vec<Vec<usize>> {
    let kept = |(axis, &length): (usize, &usize)| if axes.contains(&axis) { 1 } else { length };
    let results = Vec::from_iter(shape.iter().enumerate().map(kept));
    let mut lanes = vec![Vec::new(); results.iter().product()];
    broadcast(&results, shape)
        .into_iter()
        .enumerate()
        .for_each(|(index, lane)| lanes[lane].push(index));
    lanes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn indices_follow_numpy() {
        assert_eq!(broadcast(&[2, 1], &[2, 2, 2]), [0, 0, 1, 1, 0, 0, 1, 1]);
        assert_eq!(permuted(&[2, 1, 3], &[2, 0, 1]), [0, 3, 1, 4, 2, 5]);
        assert_eq!(lanes(&[2, 2, 2], &[0, 2]), [[0, 1, 4, 5], [2, 3, 6, 7]]);
    }
}
