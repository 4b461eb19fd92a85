//! How the resnet18 example tells what an array's numbers are.

#[path = "../resnet18/scale.rs"]
mod scale;

use scale::Scale;

/// The value of white, or `None` for normalised values.
fn white(
    range: [f32; 2],
    are_integers: bool,
    stated: Option<Scale>,
) -> anyhow::Result<Option<f32>> {
    Scale::of(&range, are_integers, stated).map(Scale::white)
}

#[test]
fn values_that_fit_only_one_scale_need_no_option() {
    // A photo, a bright one, a dark one, normal noise and zeros.
    for range in [[-2.12, 2.64], [0.3, 2.64], [-2.12, -1.0], [-4.6, 4.4], [0.0, 0.0]] {
        assert_eq!(white(range, false, None).unwrap(), None, "{range:?}");
    }
    let pixels = [([0.0, 255.0], false), ([0.5, 3.5], false), ([0.0, 2.0], true), ([0.0; 2], true)];
    for (range, are_integers) in pixels {
        assert_eq!(white(range, are_integers, None).unwrap(), Some(255.0), "{range:?}");
    }
}

#[test]
fn other_values_need_a_stated_scale_that_fits_them() {
    let floats =
        [[0.0, 1.0], [-0.03, 1.04], [-124.0, 151.0], [-3.0, 259.0]].map(|range| (range, false));
    let integers = [[0.0, 1.0], [-2.0, 2.0], [0.0, 65_535.0]].map(|range| (range, true));
    for (range, are_integers) in floats.into_iter().chain(integers) {
        let error = white(range, are_integers, None).unwrap_err().to_string();
        assert!(error.contains("--scale"), "{error}");
    }
    assert_eq!(white([-0.03, 1.04], false, Some(Scale::Fractions)).unwrap(), Some(1.0));
    assert_eq!(white([0.0, 1.0], false, Some(Scale::Normalised)).unwrap(), None);
    white([0.0, 255.0], false, Some(Scale::Fractions)).unwrap_err();
}
