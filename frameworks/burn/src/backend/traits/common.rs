//! The methods that several kinds of tensor have, under names that differ in their first word.

/// What the tables' expansions name.
pub(super) mod names {
    pub use burn_backend::ops::PadMode;
    pub use burn_backend::tensor::IndexingUpdateOp;
    pub use burn_backend::{
        BoolDType, Distribution, ExecutionError, FloatDType, IntDType, Scalar, Shape, Slice,
        TensorData,
    };
    pub use hip_nn::{Binary, Combine, Compare, Gather, Reduce, Scatter, Unary};

    pub(in crate::backend::traits) use super::super::{arithmetic, functions, methods};
    pub(in crate::backend::traits) use super::{of_every_kind, of_numbers};
    pub(in crate::backend::traits) use crate::backend::compute::reduce::Over;
    pub(in crate::backend::traits) use crate::backend::compute::*;
    pub(in crate::backend::traits) use crate::backend::transfer;
    pub use crate::backend::{Hip, HipDevice, HipTensor};
}

macro_rules! of_every_kind {
    ($kind:ident, $dtype:ty) => { pastey::paste! { methods!(
        [<$kind _from_data>](data: TensorData, device: &HipDevice) = transfer::upload(data, device);
        [<$kind _into_data>](x: HipTensor) -> impl Future<Output = Result<TensorData, ExecutionError>> + Send = transfer::download(x);
        [<$kind _to_device>](x: HipTensor, device: &HipDevice) = transfer::to_device(x, device);
        // Memory may have been another client's, so it is never left as it was.
        [<$kind _empty>](shape: Shape, device: &HipDevice, dtype: $dtype) = create::full(shape, 0.into(), device, dtype);
        [<$kind _zeros>](shape: Shape, device: &HipDevice, dtype: $dtype) = create::full(shape, 0.into(), device, dtype);
        [<$kind _ones>](shape: Shape, device: &HipDevice, dtype: $dtype) = create::full(shape, 1.into(), device, dtype);

        [<$kind _reshape>](x: HipTensor, shape: Shape) = layout::reshape(x, shape);
        [<$kind _swap_dims>](x: HipTensor, a: usize, b: usize) = layout::view(x, |x| x.transposed(a, b));
        [<$kind _permute>](x: HipTensor, axes: &[usize]) = layout::view(x, |x| x.permuted(axes));
        [<$kind _flip>](x: HipTensor, axes: &[usize]) = layout::view(x, |x| x.flipped(axes));
        [<$kind _expand>](x: HipTensor, shape: Shape) = layout::view(x, |x| x.broadcast(&shape));
        [<$kind _unfold>](x: HipTensor, axis: usize, size: usize, step: usize) = layout::unfold(x, axis, size, step);
        [<$kind _slice>](x: HipTensor, slices: &[Slice]) = layout::slice(x, slices);
        [<$kind _slice_assign>](x: HipTensor, slices: &[Slice], source: HipTensor) = layout::slice_assign(x, slices, source);
        [<$kind _repeat_dim>](x: HipTensor, axis: usize, times: usize) = layout::repeat(x, axis, times);
        [<$kind _cat>](parts: Vec<HipTensor>, axis: usize) = layout::concatenate(parts, axis);

        [<$kind _mask_where>](x: HipTensor, mask: HipTensor, other: HipTensor) = elementwise::mask_where(x, mask, other);
        [<$kind _mask_fill>](x: HipTensor, mask: HipTensor, value: Scalar) = elementwise::mask_fill(x, mask, value);
        [<$kind _gather>](axis: usize, x: HipTensor, indices: HipTensor) = index::gather(x, Gather::elements(axis), indices);
        [<$kind _select>](x: HipTensor, axis: usize, indices: HipTensor) = index::gather(x, Gather::slices(axis), indices);
    ); }};
}
pub(super) use of_every_kind;

macro_rules! of_numbers {
    ($kind:ident, $dtype:ty) => { pastey::paste! {
        arithmetic!([<$kind _add>] Add, [<$kind _sub>] Sub, [<$kind _mul>] Mul, [<$kind _div>] Div, [<$kind _remainder>] Remainder);
        functions!([<$kind _neg>] Neg, [<$kind _abs>] Abs, [<$kind _sign>] Sign);
        of_numbers!(@compare $kind: equal Equal, not_equal NotEqual, greater Greater, greater_equal GreaterOrEqual, lower Less, lower_equal LessOrEqual);
        of_numbers!(@reduce $kind: sum Sum, prod Product, mean Mean, max Max, min Min);
        methods!(
            [<$kind _full>](shape: Shape, value: Scalar, device: &HipDevice, dtype: $dtype) = create::full(shape, value, device, dtype);
            [<$kind _random>](shape: Shape, how: Distribution, device: &HipDevice, dtype: $dtype) = create::random(shape, how, device, dtype);
            [<$kind _cast>](x: HipTensor, to: $dtype) = elementwise::cast(x, to);
            [<$kind _pad>](x: HipTensor, widths: &[(usize, usize)], mode: PadMode) = layout::pad(x, widths, mode);
            [<$kind _powi>](base: HipTensor, exponent: HipTensor) = elementwise::power(base, exponent);
            [<$kind _clamp>](x: HipTensor, lowest: Scalar, highest: Scalar) = elementwise::clamp(x, lowest, highest);
            [<$kind _clamp_min>](x: HipTensor, lowest: Scalar) = elementwise::scalar(x, Binary::Maximum, lowest);
            [<$kind _clamp_max>](x: HipTensor, highest: Scalar) = elementwise::scalar(x, Binary::Minimum, highest);

            [<$kind _scatter>](axis: usize, x: HipTensor, indices: HipTensor, source: HipTensor, update: IndexingUpdateOp) =
                index::scatter(x, Scatter::elements(axis), [indices, source], update);
            [<$kind _select_assign>](x: HipTensor, axis: usize, indices: HipTensor, source: HipTensor, update: IndexingUpdateOp) =
                index::scatter(x, Scatter::slices(axis), [indices, source], update);
            [<$kind _scatter_nd>](x: HipTensor, indices: HipTensor, source: HipTensor, update: IndexingUpdateOp) =
                index::scatter(x, Scatter::tuples(0), [indices, source], update);
            [<$kind _gather_nd>](x: HipTensor, indices: HipTensor) = index::gather(x, Gather::tuples(0), indices);

            [<$kind _max_abs>](x: HipTensor) = Self::[<$kind _max>](Self::[<$kind _abs>](x));
            [<$kind _max_abs_dim>](x: HipTensor, axis: usize) = Self::[<$kind _max_dim>](Self::[<$kind _abs>](x), axis);
            [<$kind _any>](x: HipTensor, to: BoolDType) = reduce::truth(x, false, Over::Everything, to);
            [<$kind _all>](x: HipTensor, to: BoolDType) = reduce::truth(x, true, Over::Everything, to);
            [<$kind _any_dim>](x: HipTensor, axis: usize, to: BoolDType) = reduce::truth(x, false, Over::Axes(&[axis]), to);
            [<$kind _all_dim>](x: HipTensor, axis: usize, to: BoolDType) = reduce::truth(x, true, Over::Axes(&[axis]), to);
            [<$kind _cumsum>](x: HipTensor, axis: usize) = reduce::scan(x, Combine::Sum, axis);
            [<$kind _cumprod>](x: HipTensor, axis: usize) = reduce::scan(x, Combine::Product, axis);
            [<$kind _cummin>](x: HipTensor, axis: usize) = reduce::scan(x, Combine::Min, axis);
            [<$kind _cummax>](x: HipTensor, axis: usize) = reduce::scan(x, Combine::Max, axis);
            [<$kind _sort>](x: HipTensor, axis: usize, descends: bool) = order::sort(x, axis, descends, None, IntDType::U32).0;
            [<$kind _topk>](x: HipTensor, axis: usize, count: usize) = order::sort(x, axis, true, Some(count), IntDType::U32).0;
        );
    }};
    (@compare $kind:ident: $($name:ident $how:ident),+) => { pastey::paste! { methods!($(
        [<$kind _ $name>](a: HipTensor, b: HipTensor, to: BoolDType) = elementwise::compare(a, Compare::$how, b, to);
        [<$kind _ $name _elem>](a: HipTensor, b: Scalar, to: BoolDType) = elementwise::compare_scalar(a, Compare::$how, b, to);
    )+); }};
    (@reduce $kind:ident: $($name:ident $how:ident),+) => { pastey::paste! { methods!($(
        [<$kind _ $name>](x: HipTensor) = reduce::reduce(x, Reduce::$how, Over::Everything);
        [<$kind _ $name _dim>](x: HipTensor, axis: usize) = reduce::reduce(x, Reduce::$how, Over::Axes(&[axis]));
    )+); }};
}
pub(super) use of_numbers;
