use burn_backend::ops::BoolTensorOps;

use super::common::names::*;

const BOOL: BoolDType = BoolDType::Native;

impl BoolTensorOps<Self> for Hip {
    of_every_kind!(bool, BoolDType);
    functions!(bool_not Not);
    methods! {
        bool_into_int(x: HipTensor, to: IntDType) = elementwise::cast(x, to);
        bool_into_float(x: HipTensor, to: FloatDType) = elementwise::cast(x, to);
        bool_and(a: HipTensor, b: HipTensor) = elementwise::binary(a, Binary::And, b);
        bool_or(a: HipTensor, b: HipTensor) = elementwise::binary(a, Binary::Or, b);
        bool_xor(a: HipTensor, b: HipTensor) = elementwise::binary(a, Binary::Xor, b);
        bool_equal(a: HipTensor, b: HipTensor) = elementwise::compare(a, Compare::Equal, b, BOOL);
        bool_not_equal(a: HipTensor, b: HipTensor) = elementwise::compare(a, Compare::NotEqual, b, BOOL);
        bool_equal_elem(a: HipTensor, b: Scalar) = elementwise::compare_scalar(a, Compare::Equal, b, BOOL);
        bool_not_equal_elem(a: HipTensor, b: Scalar) = elementwise::compare_scalar(a, Compare::NotEqual, b, BOOL);
        bool_any(x: HipTensor) = reduce::truth(x, false, Over::Everything, BOOL);
        bool_all(x: HipTensor) = reduce::truth(x, true, Over::Everything, BOOL);
        bool_any_dim(x: HipTensor, axis: usize) = reduce::truth(x, false, Over::Axes(&[axis]), BOOL);
        bool_all_dim(x: HipTensor, axis: usize) = reduce::truth(x, true, Over::Axes(&[axis]), BOOL);
        bool_scatter_or(axis: usize, x: HipTensor, indices: HipTensor, source: HipTensor) =
            index::scatter(x, Scatter::elements(axis), [indices, source], IndexingUpdateOp::Max);
        bool_select_or(x: HipTensor, axis: usize, indices: HipTensor, source: HipTensor) =
            index::scatter(x, Scatter::slices(axis), [indices, source], IndexingUpdateOp::Max);
    }
}
