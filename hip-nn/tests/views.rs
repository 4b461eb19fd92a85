//! Views, and the tensors that are put together from them. Literal results are PyTorch 2.13's.

use hip_nn::half::f16;
use hip_nn::hip_rs::Stream;
use hip_nn::*;

fn stream() -> Stream {
    hip_sim::device("gfx803").unwrap().create_stream().unwrap()
}

fn numbered(s: &Stream, shape: &[usize]) -> Tensor<u8> {
    Tensor::from_slice(s, &Vec::from_iter(0..shape.iter().product::<usize>() as u8), shape).unwrap()
}

#[track_caller]
fn assert_holds(s: &Stream, tensor: &Tensor<u8>, shape: &[usize], values: &[u8]) {
    assert_eq!((tensor.shape(), &tensor.to_vec(s).unwrap()[..]), (shape, values));
    assert_eq!(s.download(tensor.as_slice()).unwrap(), values);
    assert_eq!(tensor.to_string(), Tensor::from_slice(s, values, shape).unwrap().to_string());
}

#[test]
fn a_view_has_the_right_elements_and_takes_no_memory() -> Result<()> {
    let s = &stream();
    let x = numbered(s, &[3, 4]);
    let before = s.device().memory_statistics().in_use;
    let cases: [(_, &[usize], &[u8]); 9] = [
        (x.narrow(1, 1, 2)?, &[3, 2], &[1, 2, 5, 6, 9, 10]),
        (x.slice(1, 1.., 2)?.slice(0, ..=1, 1)?, &[2, 2], &[1, 3, 5, 7]),
        (x.slice(0, 1.., usize::MAX)?, &[1, 4], &[4, 5, 6, 7]),
        (x.slice(0, 3.., 1)?, &[0, 4], &[]),
        (x.select(1, 2)?.unsqueezed(1)?.broadcast(&[3, 2])?, &[3, 2], &[2, 2, 6, 6, 10, 10]),
        (x.transposed(0, 1)?.select(0, 3)?.select(0, 1)?, &[], &[7]),
        (x.narrow(0, 0, 2)?.flipped(&[1, 0])?, &[2, 4], &[7, 6, 5, 4, 3, 2, 1, 0]),
        (
            x.reshaped(&[3, 2, 2])?.permuted(&[2, 0, 1])?.select(0, 1)?,
            &[3, 2],
            &[1, 3, 5, 7, 9, 11],
        ),
        (x.split(1, &[3, 0, 1])?.remove(2), &[3, 1], &[3, 7, 11]),
    ];
    assert_eq!(s.device().memory_statistics().in_use, before);
    cases.iter().for_each(|(view, shape, values)| assert_holds(s, view, shape, values));
    Ok(())
}

#[test]
fn tensors_are_joined_repeated_and_padded() -> Result<()> {
    let s = &stream();
    let x = numbered(s, &[2, 3]);
    let (turned, none, backwards) = (x.transposed(0, 1)?, x.narrow(1, 0, 0)?, x.flipped(&[1])?);
    let joined = Tensor::concatenate(s, &[&x, &none, &backwards], 1)?;
    assert_holds(s, &joined, &[2, 6], &[0, 1, 2, 2, 1, 0, 3, 4, 5, 5, 4, 3]);
    let stacked = Tensor::stack(s, &[&x, &backwards], 2)?;
    assert_holds(s, &stacked, &[2, 3, 2], &[0, 2, 1, 1, 2, 0, 3, 5, 4, 4, 5, 3]);
    let tile = [0, 3, 0, 3, 1, 4, 1, 4, 2, 5, 2, 5];
    assert_holds(s, &turned.repeat(s, &[2, 1, 2])?, &[2, 3, 4], &[tile; 2].concat());
    for (padding, rows) in [
        (Padding::Constant(9), [[9; 6], [9, 9, 0, 1, 2, 9], [9, 9, 3, 4, 5, 9]]),
        (Padding::Reflect, [[5, 4, 3, 4, 5, 4], [2, 1, 0, 1, 2, 1], [5, 4, 3, 4, 5, 4]]),
        (Padding::Replicate, [[0, 0, 0, 1, 2, 2], [0, 0, 0, 1, 2, 2], [3, 3, 3, 4, 5, 5]]),
        (Padding::Circular, [[4, 5, 3, 4, 5, 3], [1, 2, 0, 1, 2, 0], [4, 5, 3, 4, 5, 3]]),
    ] {
        assert_holds(s, &x.pad(s, &[[1, 0], [2, 1]], padding)?, &[3, 6], rows.as_flattened());
    }
    Ok(())
}

/// Every layer, with `x` for each of its operands of that shape. All the sums are exact.
fn layers<T: Float>(s: &Stream, x: &Tensor<T>) -> Result<Vec<Vec<f32>>> {
    let conv = Conv2d::new().padding([1, 1]).plan(s, x.shape(), &[8, 8, 3, 3])?;
    let (weights, bias) =
        (x.narrow(2, 1, 3)?.narrow(3, 0, 3)?, x.select(3, 1)?.select(2, 0)?.select(0, 2)?);
    let (ones, norm) = (Tensor::ones(s, &[1])?, BatchNorm::new());
    let (scale, statistics) = (ones.broadcast(&[8])?, norm.measure(s, x, None)?);
    let mut parameters = Tensor::zeros(s, x.shape())?;
    Sgd::new(0.5).step(s, &mut parameters, x, None)?;
    let results = [
        conv.forward_fused(s, x, &weights, Fusion::new().bias(&bias).residual(x))?,
        conv.backward_data(s, &weights, x)?,
        conv.backward_weights(s, x, x)?,
        conv.backward_bias(s, x)?,
        Gemm::new().transpose_b().forward(s, x, x, None)?,
        Pool2d::max([2, 2]).forward(s, x)?,
        Reduce::Sum.forward(s, x, &[0, 3])?,
        Unary::Relu.backward(s, x, x)?,
        x.masked_select(s, &Compare::Less.forward(s, x, &parameters)?)?,
        parameters,
    ];
    // These round, so the order of their sums may show in the last places.
    let rounded =
        [Softmax::new(1).forward(s, x)?, norm.forward(s, x, &scale, &scale, &statistics)?];
    results.iter().chain(&rounded).map(|result| result.cast(s)?.to_vec(s)).collect()
}

fn check_layers<T: Float>(s: &Stream, rounding: f32) -> Result<()> {
    let values = Vec::from_iter((0..2049).map(|at| (at * at % 7) as f32 - 2.0));
    let memory = Tensor::from_slice(s, &values, &[2049])?.cast::<T>(s)?;
    let (shape, wide) = ([8, 8, 4, 4], memory.narrow(0, 0, 2048)?.reshaped(&[8, 8, 4, 8])?);
    for view in [
        memory.narrow(0, 1, 1024)?.reshaped(&shape)?,
        wide.slice(3, 1.., 2)?.permuted(&[1, 0, 3, 2])?,
        wide.narrow(3, 4, 4)?.flipped(&[1])?,
        wide.narrow(3, 0, 4)?.select(0, 1)?.broadcast(&shape)?,
    ] {
        let dense = Tensor::from_slice(s, &view.to_vec(s)?, &shape)?;
        let (found, expected) = (layers(s, &view)?, layers(s, &dense)?);
        let exact = found.len() - 2;
        assert_eq!(found[..exact], expected[..exact]);
        for (found, expected) in found[exact..].concat().into_iter().zip(expected[exact..].concat())
        {
            assert!((found - expected).abs() <= 8.0 * rounding, "{found} is not {expected}");
        }
    }
    Ok(())
}

#[test]
fn every_layer_gives_for_a_view_what_it_gives_for_a_copy() -> Result<()> {
    check_layers::<f32>(&stream(), f32::EPSILON)?;
    check_layers::<f16>(&stream(), f16::EPSILON.into())
}

#[test]
fn each_mistake_is_named() {
    let s = &stream();
    let (x, mut y) = (numbered(s, &[2, 3]), numbered(s, &[2, 3]));
    let turned = x.transposed(0, 1).unwrap();
    let errors = [
        x.narrow(1, 2, 2).unwrap_err(),
        x.slice(1, 2..4, 1).unwrap_err(),
        x.slice(1, .., 0).unwrap_err(),
        x.select(0, 2).unwrap_err(),
        x.split(1, &[1, 1]).unwrap_err(),
        x.transposed(0, 2).unwrap_err(),
        x.flipped(&[1, 1]).unwrap_err(),
        x.broadcast(&[2, 1]).unwrap_err(),
        x.unsqueezed(3).unwrap_err(),
        turned.reshaped(&[6]).unwrap_err(),
        y.view_mut().assign(s, &turned).unwrap_err(),
        Tensor::concatenate(s, &[&x, &turned], 0).unwrap_err(),
        Tensor::<u8>::concatenate(s, &[], 0).unwrap_err(),
        Tensor::stack(s, &[&x, &turned], 0).unwrap_err(),
        x.repeat(s, &[2]).unwrap_err(),
        x.repeat(s, &[usize::MAX, 2]).unwrap_err(),
        x.pad(s, &[[0, 3]], Padding::Reflect).unwrap_err(),
        x.pad(s, &[[1, 1]; 3], Padding::Replicate).unwrap_err(),
    ];
    insta::assert_snapshot!(errors.map(|error| format!("{error:?}")).join("\n"));
    assert_eq!(y.to_vec(s).unwrap(), x.to_vec(s).unwrap());
}

#[test]
fn windows_overlap_and_stay_inside_their_axis() -> Result<()> {
    let s = &stream();
    let x = numbered(s, &[2, 5]);
    assert_holds(s, &*x.unfolded(1, 3, 2)?, &[2, 2, 3], &[0, 1, 2, 2, 3, 4, 5, 6, 7, 7, 8, 9]);
    assert_holds(s, &*x.flipped(&[1])?.unfolded(1, 2, usize::MAX)?, &[2, 1, 2], &[4, 3, 9, 8]);
    for (axis, size, step) in [(1, 6, 1), (1, 2, 0), (2, 1, 1)] {
        assert!(x.unfolded(axis, size, step).is_err(), "{axis} {size} {step}");
    }
    Ok(())
}
