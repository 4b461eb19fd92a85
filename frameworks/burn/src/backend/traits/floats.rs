use burn_backend::ops::{FloatTensorOps, GridSampleOptions};

use super::common::names::*;

impl FloatTensorOps<Self> for Hip {
    of_every_kind!(float, FloatDType);
    of_numbers!(float, FloatDType);
    functions! {
        float_recip Reciprocal, float_exp Exp, float_log Log, float_log1p Log1p, float_sqrt Sqrt, float_erf Erf,
        float_sin Sin, float_cos Cos, float_tan Tan, float_asin Asin, float_acos Acos, float_atan Atan,
        float_sinh Sinh, float_cosh Cosh, float_tanh Tanh, float_asinh Asinh, float_acosh Acosh, float_atanh Atanh,
        float_round Round, float_floor Floor, float_ceil Ceil, float_trunc Trunc,
    }
    methods! {
        float_into_int(x: HipTensor, to: IntDType) = elementwise::cast(x, to);
        float_atan2(y: HipTensor, x: HipTensor) = elementwise::binary(y, Binary::Atan2, x);
        float_hypot(a: HipTensor, b: HipTensor) = elementwise::hypotenuse(a, b);
        float_powf(base: HipTensor, exponent: HipTensor) = elementwise::binary(base, Binary::Pow, exponent);
        float_powi_scalar(x: HipTensor, exponent: Scalar) = elementwise::float_power(x, exponent);
        float_powf_scalar(x: HipTensor, exponent: Scalar) = elementwise::float_power(x, exponent);
        float_powf_scalar_impl(x: HipTensor, exponent: Scalar) = elementwise::float_power(x, exponent);
        float_is_nan(x: HipTensor, to: BoolDType) = elementwise::cast(typed!(Float, |stream, x| x.is_nan(stream)), to);
        float_is_inf(x: HipTensor, to: BoolDType) = elementwise::cast(typed!(Float, |stream, x| x.is_infinite(stream)), to);

        float_matmul(a: HipTensor, b: HipTensor) = product::matmul(a, b);
        float_cross(a: HipTensor, b: HipTensor, axis: usize) = product::cross(a, b, axis);
        float_sum_dims(x: HipTensor, axes: &[usize]) = reduce::sum_along(x, axes);
        float_grid_sample_2d(x: HipTensor, grid: HipTensor, options: GridSampleOptions) = layers::sample_grid(x, grid, options);

        float_argmax(x: HipTensor, axis: usize, to: IntDType) = order::position(x, Reduce::Max, axis, to);
        float_argmin(x: HipTensor, axis: usize, to: IntDType) = order::position(x, Reduce::Min, axis, to);
        float_max_dim_with_indices(x: HipTensor, axis: usize, to: IntDType) -> (HipTensor, HipTensor) =
            order::extreme_and_position(x, Reduce::Max, axis, to);
        float_min_dim_with_indices(x: HipTensor, axis: usize, to: IntDType) -> (HipTensor, HipTensor) =
            order::extreme_and_position(x, Reduce::Min, axis, to);
        float_sort_with_indices(x: HipTensor, axis: usize, descends: bool, to: IntDType) -> (HipTensor, HipTensor) =
            order::sort(x, axis, descends, None, to);
        float_topk_with_indices(x: HipTensor, axis: usize, count: usize, to: IntDType) -> (HipTensor, HipTensor) =
            order::sort(x, axis, true, Some(count), to);
        float_argsort(x: HipTensor, axis: usize, descends: bool, to: IntDType) = Self::float_sort_with_indices(x, axis, descends, to).1;
        float_argtopk(x: HipTensor, axis: usize, count: usize, to: IntDType) = Self::float_topk_with_indices(x, axis, count, to).1;
    }
}
