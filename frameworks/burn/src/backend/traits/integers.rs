use burn_backend::TensorMetadata;
use burn_backend::ops::IntTensorOps;

use super::common::names::*;

// Positions have the type of the integers that they are found in.
impl IntTensorOps<Self> for Hip {
    of_every_kind!(int, IntDType);
    of_numbers!(int, IntDType);
    arithmetic! {
        bitwise_and And, bitwise_or Or, bitwise_xor Xor, bitwise_left_shift ShiftLeft, bitwise_right_shift ShiftRight,
    }
    methods! {
        bitwise_not(x: HipTensor) = elementwise::complement(x);
        int_into_float(x: HipTensor, to: FloatDType) = elementwise::cast(x, to);
        int_powi_scalar(x: HipTensor, exponent: Scalar) = elementwise::scalar(x, Binary::Pow, exponent);
        int_matmul(a: HipTensor, b: HipTensor) = product::integer_matmul(a, b);

        int_argmax(x: HipTensor, axis: usize) = order::position(x.clone(), Reduce::Max, axis, x.dtype());
        int_argmin(x: HipTensor, axis: usize) = order::position(x.clone(), Reduce::Min, axis, x.dtype());
        int_max_dim_with_indices(x: HipTensor, axis: usize) -> (HipTensor, HipTensor) =
            order::extreme_and_position(x.clone(), Reduce::Max, axis, x.dtype());
        int_min_dim_with_indices(x: HipTensor, axis: usize) -> (HipTensor, HipTensor) =
            order::extreme_and_position(x.clone(), Reduce::Min, axis, x.dtype());
        int_sort_with_indices(x: HipTensor, axis: usize, descends: bool) -> (HipTensor, HipTensor) =
            order::sort(x.clone(), axis, descends, None, x.dtype());
        int_topk_with_indices(x: HipTensor, axis: usize, count: usize) -> (HipTensor, HipTensor) =
            order::sort(x.clone(), axis, true, Some(count), x.dtype());
        int_argsort(x: HipTensor, axis: usize, descends: bool) = Self::int_sort_with_indices(x, axis, descends).1;
        int_argtopk(x: HipTensor, axis: usize, count: usize) = Self::int_topk_with_indices(x, axis, count).1;
    }
}
