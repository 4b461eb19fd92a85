//! The norms on special values. The expected values are those of PyTorch 2.16 on the CPU.

use hip_nn::hip_rs::Stream;
use hip_nn::*;
use hip_nn_reference::{Comparison, Norm, Number};

use crate::{INF, NAN, assert_near, on_every_device, stream, tensor};

on_every_device!(special_rows_are_as_in_pytorch, groups_are_as_in_pytorch);

/// Every float type holds them exactly.
const ROWS: [[f64; 4]; 8] = [
    [1., NAN, 3., 2.],
    [1., INF, 3., 2.],
    [1., -INF, INF, 2.],
    [0.; 4],
    [5.; 4],
    [57344., -57344., 49152., 1024.],
    [1024., 1032., 1040., 1056.],
    [1., 2., 4., -3.],
];

/// For each row, the output and the input's gradient.
type Answers = [[[f64; 4]; 2]; 8];

const CENTRED: Answers = [
    [[NAN; 4]; 2],
    [[NAN; 4]; 2],
    [[NAN; 4]; 2],
    [[0.; 4], [533.6344, -415.049, -415.049, 296.4636]],
    [[0.; 4], [533.6344, -415.049, -415.049, 296.4636]],
    [[0.9797, -3.0567, -0.8006, -0.126], [0.; 4]],
    [[-1.1832, -1.0142, -0.169, 0.7606], [0.1395, -0.1123, -0.1105, 0.0833]],
    [[0., 0.7845, -1.1767, -0.7845], [0.6619, -0.379, -0.1075, -0.1754]],
];

const RMS: Answers = [
    [[NAN; 4]; 2],
    [[0., NAN, 0., 0.], [NAN; 4]],
    [[0., NAN, NAN, 0.], [NAN; 4]],
    [[0.; 4], [2896.3093, -5792.6187, -5792.6187, 724.0773]],
    [[1., 2., -1., 0.5], [0.3375, -0.2625, -0.2625, 0.1875]],
    [[1.2093, -2.4187, -1.0366, 0.0108], [0., 0., -0.0001, 0.]],
    [[0.9864, 1.9883, -1.0019, 0.5086], [0.0016, -0.0013, -0.0013, 0.0009]],
    [[0.3651, 1.4606, -1.4606, -0.5477], [0.5082, -0.4443, -0.1582, -0.3378]],
];

fn special_rows_are_as_in_pytorch<T: Float + Number>(s: &Stream) -> Result<()> {
    let x = &tensor::<T>(s, ROWS.as_flattened(), &[8, 4]);
    let weight = Some(&tensor(s, &[1., 2., -1., 0.5], &[4]));
    let dy = &tensor(s, &[1., -1., 2., 0.5].repeat(8), &[8, 4]);
    let (layer, rms, group) = (LayerNorm::new(), RmsNorm::new(), GroupNorm::new(1));
    for (y, gradients, answers) in [
        (layer.forward(s, x, weight, None)?, layer.backward(s, x, weight, dy)?, CENTRED),
        (group.forward(s, x, weight, None)?, group.backward(s, x, weight, dy)?, CENTRED),
        (rms.forward(s, x, weight, None)?, rms.backward(s, x, weight, dy)?, RMS),
    ] {
        assert_near(s, &y, answers.map(|row| row[0]).as_flattened());
        assert_near(s, &gradients.input, answers.map(|row| row[1]).as_flattened());
        assert_near(s, &gradients.weight, &[NAN; 4]);
        assert_near(s, &gradients.bias, &[8., -8., 16., 4.]);
    }
    let tiny = &tensor::<T>(s, &[2f64.powi(-12); 2], &[2]);
    assert_near(s, &rms.forward(s, tiny, None, None)?, &[0.5774; 2]);
    assert_near(s, &layer.epsilon(0.0).forward(s, tiny, None, None)?, &[NAN; 2]);
    Ok(())
}

fn groups_are_as_in_pytorch<T: Float + Number>(s: &Stream) -> Result<()> {
    let x = &tensor::<T>(s, &[1., 2., 4., -3., 0., 8., 1., 1.], &[1, 4, 2]);
    let [weight, bias] = [[1., 2., -1., 0.5], [0., 1., 2., 3.]].map(|each| tensor(s, &each, &[4]));
    let y = GroupNorm::new(2).forward(s, x, Some(&weight), Some(&bias))?;
    assert_near(s, &y, &[0., 0.3922, 3.3534, -2.1379, 2.7809, 0.2821, 2.7657, 2.7657]);
    let y = GroupNorm::instance().forward(s, x, None, None)?;
    assert_near(s, &y, &[-1., 1., 1., -1., -1., 1., 0., 0.]);

    let (square, weight) = (x.narrow(1, 0, 2)?, weight.reshape(&[2, 2])?);
    let y = LayerNorm::new().last_axes(2).forward(s, &square, Some(&weight), None)?;
    assert_near(s, &y, &CENTRED[7][0]);
    Ok(())
}

#[test]
fn an_empty_input_gives_its_parameters_no_gradient() -> Result<()> {
    let s = &stream("gfx803");
    for shape in [[0, 4, 3], [2, 4, 0]] {
        let x = &Tensor::<f32>::zeros(s, &shape)?;
        assert_eq!(RmsNorm::new().forward(s, x, None, None)?.shape(), shape);
        let gradients = GroupNorm::new(2).backward(s, x, None, x)?;
        assert_near(s, &gradients.weight, &[0.; 4]);
        assert_near(s, &gradients.bias, &[0.; 4]);
    }
    Ok(())
}

/// These rows take many turns, whole and in parts, which would take the simulator too long.
#[test]
#[ignore = "needs an NVIDIA GPU"]
fn nvidia_normalises_large_images() -> Result<()> {
    let s = &hip_cuda::device().unwrap().create_stream()?;
    for (shape, groups) in [([8, 320, 4096], 32), ([1, 4, 2_500_000], 1), ([3, 6, 99_999], 2)] {
        let random = |shape: &[usize], seed| Tensor::<f32>::randn(s, shape, seed);
        let (x, dy, weight) = (random(&shape, 0)?, random(&shape, 1)?, random(&shape[1..2], 2)?);
        let y = GroupNorm::new(groups).forward(s, &x, Some(&weight), Some(&weight))?;
        let found = GroupNorm::new(groups).backward(s, &x, Some(&weight), &dy)?;

        let widened = |x: Tensor<f32>| x.to_vec(s).unwrap().into_iter().map(f64::from).collect();
        let [x, dy, weight]: [Vec<_>; 3] = [x, dy, weight].map(widened);
        let norm = Norm { shape, groups, is_centred: true, epsilon: 1e-5 };
        let exact = norm.gradients(&x, &weight, &dy).into_iter();
        let exact = exact.chain([norm.apply([&x, &weight, &weight])]);
        for (found, exact) in [found.input, found.weight, found.bias, y].into_iter().zip(exact) {
            let largest = exact.iter().fold(0.0, |most, value| value.abs().max(most));
            let comparison = Comparison::within(&found.to_vec(s)?, &exact, |_| 2e-6 * largest);
            assert_eq!(comparison.wrong, 0, "{shape:?}: {comparison}");
        }
    }
    Ok(())
}
