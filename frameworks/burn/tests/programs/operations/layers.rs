use burn::signal::{irfft, rfft};
use burn::tensor::activation::*;
use burn::tensor::module::*;
use burn::tensor::ops::InterpolateMode::{self, *};
use burn::tensor::ops::*;

use super::cases;

const S: [usize; 3] = [2, 3, 4];
const LINE: [usize; 3] = [2, 4, 9];
const IMAGE: [usize; 4] = [1, 4, 5, 6];
const VOLUME: [usize; 5] = [1, 2, 3, 4, 4];

fn same() -> ConvOptions<2> {
    ConvOptions::new([1, 1], [1, 1], [1, 1], 1)
}

fn resized(mode: InterpolateMode, size: [usize; 2], aligns: bool) -> InterpolateOptions {
    InterpolateOptions::new(mode).with_output_size(size).with_align_corners(aligns)
}

fn attending(scale: Option<f64>, softcap: Option<f64>, is_causal: bool) -> AttentionModuleOptions {
    AttentionModuleOptions { scale, softcap, is_causal }
}

cases! { DIFFERENTIABLE, i:
    ((relu(i.f(S)), leaky_relu(i.f(S), 0.2)), (gelu(i.f(S)), prelu(i.f(S), i.f([3]))));
    (sigmoid(i.f(S)), (log_sigmoid(i.f(S)), hard_sigmoid(i.f(S), 0.4, 0.5)));
    (softmax(i.f(S), 1), (log_softmax(i.f(S), 2), softmin(i.f(S), 0)));
    linear(i.f(S), i.f([4, 5]), Some(i.f([5])));
    (linear(i.f([4]), i.f([4, 5]), None), embedding(i.f([6, 5]), i.within([2, 7], 0..6)));
    (layer_norm(i.f(S), i.f([4]), Some(i.f([4])), 1e-3), layer_norm(i.f(S), i.f([4]), None, 1e-3));
    batch_norm(i.f(IMAGE), i.f([4]), i.f([4]), i.f([4]), i.between([4], 0.5..2.0), 1e-3);
    relu(i.f(IMAGE) + batch_norm(i.f(IMAGE), i.f([4]), i.f([4]), i.f([4]), i.between([4], 0.5..2.0), 1e-3));
    { let found = batch_norm_train(i.f(LINE), i.f([4]), i.f([4]), 1e-3); found.output };

    conv1d(i.f(LINE), i.f([6, 2, 3]), Some(i.f([6])), ConvOptions::new_with_padding([2], [(1, 3)], [2], 2));
    conv2d(i.f(IMAGE), i.f([6, 2, 2, 3]), Some(i.f([6])), ConvOptions::new_with_padding([2, 1], [(0, 1), (2, 1)], [1, 2], 2));
    relu(conv2d(i.f(IMAGE), i.f([4, 4, 3, 3]), Some(i.f([4])), same()) + i.f(IMAGE));
    relu(conv2d(i.f(IMAGE), i.f([4, 4, 3, 3]), None, same())) + i.f(IMAGE);
    conv2d(i.f(IMAGE), i.f([4, 4, 3, 3]), None, same()) + i.f([1, 4, 1, 1]);
    conv3d(i.f(VOLUME), i.f([3, 2, 2, 2, 3]), Some(i.f([3])), ConvOptions::new([1, 2, 1], [1, 0, 1], [1, 1, 1], 1));
    conv_transpose1d(i.f(LINE), i.f([4, 3, 3]), Some(i.f([6])), ConvTransposeOptions::new([2], [1], [1], [2], 2));
    conv_transpose2d(i.f(IMAGE), i.f([4, 2, 2, 3]), Some(i.f([2])), ConvTransposeOptions::new([2, 1], [0, 1], [1, 0], [1, 2], 1));
    conv_transpose3d(i.f(VOLUME), i.f([2, 3, 2, 2, 2]), Some(i.f([3])), ConvTransposeOptions::new([1, 2, 1], [0, 1, 0], [0; 3], [1; 3], 1));
    deform_conv2d(
        i.f(IMAGE), i.f([1, 16, 4, 5]), i.f([4, 2, 2, 2]), Some(i.f([1, 8, 4, 5])), Some(i.f([4])),
        DeformConvOptions::new([1, 1], [0, 0], [1, 1], 2, 2),
    );
    unfold4d(i.f(IMAGE), [2, 3], UnfoldOptions::new([2, 1], [1, 0], [1, 2]));

    max_pool1d(i.f(LINE), MaxPoolOptions::new([3]).with_stride([2]).with_padding([1]).with_dilation([2]));
    max_pool2d(i.f(IMAGE), MaxPoolOptions::new([2, 3]).with_stride([2, 2]).with_ceil_mode(true));
    max_pool1d(i.f(LINE), MaxPoolOptions::new([3]).with_stride([1]).with_padding([2]).with_dilation([2]));
    avg_pool1d(i.f(LINE), AvgPoolOptions::new([3]).with_padding([2]));
    max_pool1d_with_indices(i.f(LINE), MaxPoolOptions::new([2]));
    max_pool2d_with_indices(i.f(IMAGE), MaxPoolOptions::new([3, 3]).with_stride([2, 1]).with_padding([1, 1]));
    avg_pool1d(i.f(LINE), AvgPoolOptions::new([3]).with_stride([2]).with_padding([1]));
    avg_pool2d(i.f(IMAGE), AvgPoolOptions::new([3, 2]).with_padding([1, 1]).with_count_include_pad(false).with_ceil_mode(true));
    (adaptive_avg_pool1d(i.f(LINE), 4), (adaptive_avg_pool2d(i.f(IMAGE), [3, 4]), adaptive_avg_pool3d(i.f(VOLUME), [2, 3, 1])));
    (interpolate(i.f(IMAGE), resized(Nearest, [7, 4], true)), interpolate(i.f(IMAGE), resized(Bilinear, [8, 4], true)));
    (interpolate(i.f(IMAGE), resized(Bilinear, [3, 9], false)), interpolate(i.f(IMAGE), resized(Bicubic, [7, 9], false)));
    attention(i.f([2, 2, 3, 4]), i.f([2, 2, 5, 4]), i.f([2, 2, 5, 6]), None, None, attending(None, None, true));
}

cases! { FORWARD, i:
    (interpolate(i.f(IMAGE), resized(Lanczos3, [7, 9], false)), interpolate(i.f(IMAGE), resized(Bicubic, [4, 9], true)));
    attention(i.f([1, 2, 3, 4]), i.f([1, 2, 5, 4]), i.f([1, 2, 5, 4]), Some(i.b([1, 2, 3, 5])), Some(i.f([1, 2, 3, 5])), attending(Some(0.3), None, false));
    attention(i.f([1, 2, 3, 4]), i.f([1, 2, 5, 4]), i.f([1, 2, 5, 4]), Some(i.b([1, 2, 3, 5])), None, attending(None, Some(2.0), true));
    attention(i.f([1, 4, 3, 4]), i.f([1, 2, 5, 4]), i.f([1, 2, 5, 4]), None, None, attending(None, Some(2.0), false));
    attention(i.f([1, 4, 3, 4]), i.f([1, 2, 5, 4]), i.f([1, 2, 5, 4]), None, None, attending(None, None, false));
    i.f(IMAGE).grid_sample_2d(i.between([1, 3, 4, 2], -1.3..1.3), GridSampleOptions::new(Bilinear).with_padding_mode(GridSamplePaddingMode::Border));
    i.f(IMAGE).grid_sample_2d(i.between([1, 3, 4, 2], -1.3..1.3), GridSampleOptions::new(Nearest).with_align_corners(true));
    ctc_loss(log_softmax(i.f([5, 2, 4]), 2), i.within([2, 2], 1..4), i.listed([2], vec![5, 4]), i.listed([2], vec![2, 1]), 0);
    (rfft(i.f([3, 16]), 1, None), rfft(i.f([6, 3]), 0, Some(8)));
    (irfft(i.f([3, 9]), i.f([3, 9]), 1, None), irfft(i.f([6, 2]), i.f([6, 2]), 0, Some(8)));
}
