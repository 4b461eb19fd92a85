use burn::prelude::*;
use burn::tensor::IndexingUpdateOp::{Add, Assign, Max, Min, Mul};
use burn::tensor::ops::PadMode;
use burn::tensor::{DType, s};

use super::cases;

const S: [usize; 3] = [2, 3, 4];
const ROW: [usize; 3] = [1, 3, 1];
const WIDTHS: [(usize, usize); 3] = [(0, 1), (2, 0), (1, 3)];

cases! { DIFFERENTIABLE, i:
    (i.f(S) + i.f(ROW), i.f(ROW) - i.f(S));
    (i.f(S) * i.f(ROW), i.f(S) / i.between(ROW, 1.0..3.0));
    ((i.f(S) + 1.5, i.f(S) - 2), (i.f(S) * -0.3, i.f(S) / 7));
    (i.f(S).remainder(i.between(S, 0.7..0.71)), i.f(S).remainder_scalar(-0.75));
    { let x = i.f(S); (x.clone() * x.clone() + x.clone(), x.clone() - x * 2) };
    ((-i.f(S), i.f(S).abs()), (i.f(S).exp(), i.f(S).erf()));
    ((i.f(S).sin(), i.f(S).cos()), (i.between(S, -1.0..1.0).tan(), i.f(S).atan()));
    ((i.f(S).sinh(), i.f(S).cosh()), (i.f(S).tanh(), i.f(S).asinh()));
    { let x = || i.between(S, -0.9..0.9); ((x().asin(), x().acos()), x().atanh()) };
    { let x = || i.between(S, 1.2..4.0); ((x().log(), x().log1p()), (x().sqrt(), (x().recip(), x().acosh()))) };
    (i.f(S).atan2(i.f(S)), i.f(S).hypot(i.f(ROW)));
    (i.between(S, 0.5..2.0).powf(i.f(ROW)), i.between(S, 0.5..2.0).powf_scalar(-0.7));
    ((i.f(S).square(), i.f(S).powi_scalar(3)), (i.f(S).powi_scalar(-1), i.f(S).powf_scalar(1.0)));
    (i.f(S).clamp(-0.5, 1.0), (i.f(S).clamp_min(0.25), i.f(S).clamp_max(0.25)));
    (i.f(S).mask_where(i.b(S), i.f(S)), i.f(S).mask_fill(i.b(ROW), -3.5));

    (i.f([2, 3, 5]).matmul(i.f([1, 5, 4])), i.f([1, 7]).matmul(i.f([7, 9])));
    i.f([4, 5]).unfold::<3, _>(1, 3, 1).matmul(i.f([4, 3, 2]));
    i.f(S).cross(i.f(S), 1);
    ((i.f(S).sum(), i.f(S).sum_dim(1)), (i.f(S).mean(), i.f(S).mean_dim(2)));
    (i.f(S).sum_dims(&[2, 0]), i.f([2, 2, 2, 2, 2, 2]).sum_dims(&[0, 1, 2, 4, 5]));
    (i.between([2, 3], 0.5..2.0).prod(), i.f(S).prod_dim(1));
    ((i.f(S).max(), i.f(S).max_dim(1)), (i.f(S).min(), i.f(S).min_dim(0)));
    (i.between(S, -2.0..1.0).max_abs(), i.between(S, -2.0..1.0).max_abs_dim(2));
    (i.f(S).max_dim_with_indices(1), i.f(S).min_dim_with_indices(2));
    ((i.f(S).cumsum(2), i.f(S).cumprod(1)), (i.f(S).cummin(2), i.f(S).cummax(0)));
    { let x = i.f(S).swap_dims(0, 1).reshape([3, 8]); (x.clone().mean_dim(1), (x.clone().sum_dim(0), x)) };
    { let x = i.f([2, 2, 2, 2, 2, 2]).permute([5, 3, 1, 4, 2, 0]); (x.clone().sum(), x.sum_dim(2)) };
    i.f(S).swap_dims(0, 1).reshape([4, 6]).sum_dim(1);
    (i.f(S).sort(1), i.f(S).sort_descending_with_indices(2));
    (i.f(S).topk(2, 2), i.f(S).topk_with_indices(2, 1));

    (i.f(S).reshape([4, 6]), (i.f(S).permute([2, 0, 1]), i.f(S).flip([0, 2])));
    (i.f(ROW).expand([2, 2, 3, 4]), i.f(S).repeat_dim(1, 3));
    i.f([3, 9]).slice(s![1.., 1..8;3]);
    i.f([3, 9]).slice(s![..;-1, 1..9;-3]);
    i.f([3, 9]).slice_assign(s![..2, 0..8;3], i.f([2, 3]));
    i.f([3, 9]).slice_assign(s![..;-2, 1..9;-3], i.f([2, 3]));
    Tensor::cat(vec![i.f(S), i.f([2, 1, 4]), i.f(S)], 1);
    (i.f(S).pad(WIDTHS, PadMode::Constant(1.5)), (i.f(S).pad(WIDTHS, PadMode::Reflect), i.f(S).pad(WIDTHS, PadMode::Edge)));
    (i.f(S).gather(2, i.within([2, 3, 6], 0..4)), i.f(S).select(1, i.within([5], 0..3)));
    i.f(S).scatter(2, i.within([2, 3, 6], 0..4), i.f([2, 3, 6]), Add);
    i.f(S).select_assign(1, i.within([5], 0..3), i.f([2, 5, 4]), Add);
    i.f(S).gather_nd::<2, 2>(i.within([5, 2], 0..2));
    i.f(S).scatter_nd(i.within([5, 2], 0..2), i.f([5, 4]), Add);
}

cases! { FLOATS, i:
    { let (on, dtype) = (&i.device, i.floats[1]); ((Tensor::<3>::zeros(S, (on, dtype)), Tensor::<3>::ones(S, (on, dtype))), Tensor::<3>::full(S, -2.5, (on, dtype))) };
    ((i.f(S).round(), i.f(S).floor()), (i.f(S).ceil(), (i.f(S).trunc(), i.f(S).sign())));
    ((i.f(S).greater(i.f(ROW)), i.f(S).greater_equal(i.f(S))), (i.f(S).lower(i.f(S)), i.f(S).lower_equal(i.f(S))));
    (i.f(S).round().equal(i.f(S).round()), i.f(S).round().not_equal(i.f(S).round()));
    { let x = || i.f(S).round(); ((x().greater_elem(1), x().greater_equal_elem(1)), (x().lower_elem(1), x().lower_equal_elem(1))) };
    (i.f(S).round().equal_elem(1), i.f(S).round().not_equal_elem(1));
    (i.f(S).log().is_nan(), i.f(S).round().recip().is_inf());
    { let x = || i.f(S).trunc(); ((x().any(), x().any_dim(0)), (x().all(), x().all_dim(0))) };
    ((i.f(S).argmax(1), i.f(S).argmin(2)), (i.f(S).argsort_descending(2), i.f(S).argtopk(2, 2)));
    (i.between(S, -50.0..50.0).int(), i.f(S).cast(DType::F32));
    (i.f([3, 7]).unfold::<3, _>(1, 3, 2), i.f([3, 2]).unfold::<3, _>(1, 2, 5));
    (i.f([6]).scatter(0, i.distinct([4]), i.f([4]), Assign), i.f([6]).scatter(0, i.distinct([4]), i.f([4]), Mul));
    (i.f(S).scatter_nd(i.within([5, 2], 0..2), i.f([5, 4]), Min), i.f(S).scatter_nd(i.within([5, 2], 0..2), i.f([5, 4]), Max));
}

cases! { INTEGERS, i:
    { let (on, dtype) = (&i.device, i.integers); ((Tensor::<3, Int>::zeros(S, (on, dtype)), Tensor::<3, Int>::ones(S, (on, dtype))), Tensor::<3, Int>::full(S, 5, (on, dtype))) };
    ((i.n(S) + i.n(ROW), i.within(S, 7..99) - i.n(S)), (i.n(S) * i.n(S), i.n(S) / i.within(ROW, 1..4)));
    ((i.n(S) + 3, i.within(S, 7..99) - 2), (i.n(S) * 5, i.n(S) / 2));
    (i.n(S).remainder(i.within(S, 1..5)), i.n(S).remainder_scalar(4));
    (i.n(S).powi(i.within(S, 0..3)), i.n(S).powi_scalar(3));
    (i.n(S).clamp(1, 4), (i.n(S).clamp_min(2), i.n(S).clamp_max(2)));
    ((i.n(S).bitwise_and(i.n(S)), i.n(S).bitwise_or(i.n(S))), (i.n(S).bitwise_xor(i.n(S)), i.n(S).bitwise_not()));
    (i.n(S).bitwise_and_scalar(5), (i.n(S).bitwise_or_scalar(5), i.n(S).bitwise_xor_scalar(5)));
    (i.n(S).bitwise_left_shift(i.within(S, 0..4)), i.n(S).bitwise_right_shift(i.within(S, 0..3)));
    (i.n(S).bitwise_left_shift_scalar(3), i.n(S).bitwise_right_shift_scalar(1));
    ((i.n(S).greater(i.n(ROW)), i.n(S).greater_equal(i.n(S))), (i.n(S).lower(i.n(S)), i.n(S).lower_equal(i.n(S))));
    ((i.n(S).greater_elem(1), i.n(S).greater_equal_elem(1)), (i.n(S).lower_elem(1), i.n(S).lower_equal_elem(1)));
    ((i.n(S).equal(i.n(S)), i.n(S).not_equal(i.n(S))), (i.n(S).equal_elem(1), i.n(S).not_equal_elem(1)));
    (i.n(S).mask_where(i.b(S), i.n(S)), i.n(S).mask_fill(i.b(S), 9));
    (i.n(S).float(), (i.n(S).cast(DType::I64), i.within(S, 0..200).cast(DType::U8)));
    ((i.n(S).sum(), i.n(S).sum_dim(1)), (i.n([3]).prod(), i.n(S).prod_dim(0)));
    ((i.n(S).max(), i.n(S).max_dim(1)), (i.n(S).min(), i.n(S).min_dim(0)));
    { let x = || i.within(S, 0..2); ((x().any(), x().any_dim(0)), (x().all(), x().all_dim(0))) };
    ((i.n(S).cumsum(2), i.n(S).cumprod(0)), (i.n(S).cummin(2), i.n(S).cummax(1)));
    (i.n(S).sort(2), i.n(S).topk(2, 1));
    (i.n(S).reshape([4, 6]), (i.n(S).permute([2, 0, 1]), i.n(S).swap_dims(0, 2).flip([1])));
    (i.n(ROW).expand(S), (i.n(S).repeat_dim(2, 2), i.n([2, 7]).unfold::<3, _>(1, 3, 2)));
    (i.n([3, 9]).slice(s![1.., ..;-2]), i.n([3, 9]).slice_assign(s![..2, 0..8;3], i.n([2, 3])));
    (Tensor::cat(vec![i.n(S), i.n(S)], 2), i.n(S).pad(WIDTHS, PadMode::Constant(3.0)));
    (i.n(S).gather(2, i.within(S, 0..4)), i.n(S).select(1, i.within([5], 0..3)));
    (i.n(S).scatter(2, i.within(S, 0..4), i.n(S), Add), i.n(S).select_assign(0, i.within([2], 0..2), i.n(S), Add));
    (i.n(S).gather_nd::<2, 2>(i.within([5, 2], 0..2)), i.n(S).scatter_nd(i.within([5, 2], 0..2), i.n([5, 4]), Max));
}

/// burn-flex gives positions among integers as i64, where Burn's client expects the integers' own type.
fn wide(positions: Tensor<3, Int>) -> Tensor<3, Int> {
    positions.cast(DType::I64)
}

fn with_wide(
    (values, positions): (Tensor<3, Int>, Tensor<3, Int>),
) -> (Tensor<3, Int>, Tensor<3, Int>) {
    (values, wide(positions))
}

cases! { SIGNED, i:
    ((-i.n(S), i.n(S).abs()), i.n(S).sign());
    (i.n(S).clamp(0, i64::MAX), (i.n(S).bitwise_and_scalar(0xFFFF_FFFF_i64), i.n(S) * 2_654_435_761_i64));
    (i.n(S).max_abs(), i.n(S).max_abs_dim(1));
    (i.within(S, -9..99).mean(), i.n(S).mean_dim(2));
    i.n([2, 3, 5]).matmul(i.n([1, 5, 4]));
    (i.n(S).remainder_scalar(-4), i.within(S, 250..300).cast(DType::U8));
    ((wide(i.distinct(S).argmax(1)), wide(i.distinct(S).argmin(2))), (wide(i.distinct(S).argsort(2)), wide(i.distinct(S).argtopk(2, 2))));
    (with_wide(i.distinct(S).max_dim_with_indices(1)), with_wide(i.distinct(S).min_dim_with_indices(2)));
    (with_wide(i.distinct(S).sort_with_indices(1)), with_wide(i.distinct(S).topk_with_indices(2, 2)));
}

cases! { BOOLEANS, i:
    (Tensor::<3, Bool>::full(S, true, &i.device), Tensor::<3, Bool>::full(S, false, &i.device));
    ((i.b(S).bool_and(i.b(ROW)), i.b(S).bool_or(i.b(S))), (i.b(S).bool_xor(i.b(S)), i.b(S).bool_not()));
    ((i.b(S).equal(i.b(S)), i.b(S).not_equal(i.b(S))), (i.b(S).equal_elem(true), i.b(S).not_equal_elem(true)));
    ((i.b(S).any(), i.b(S).any_dim(0)), (i.b(S).all(), i.b(S).bool_not().all_dim(0)));
    ((i.b(S).int(), i.b(S).float()), (i.b(S).mask_where(i.b(S), i.b(S)), i.b(S).mask_fill(i.b(S), true)));
    (i.b(S).reshape([4, 6]), (i.b(S).permute([2, 0, 1]), i.b(S).swap_dims(0, 2).flip([1])));
    (i.b(ROW).expand(S), (i.b(S).repeat_dim(2, 2), i.b([2, 7]).unfold::<3, _>(1, 3, 2)));
    (i.b([3, 9]).slice(s![1.., ..;-2]), i.b([3, 9]).slice_assign(s![..2, 0..8;3], i.b([2, 3])));
    Tensor::cat(vec![i.b(S), i.b(S)], 0);
    (i.b(S).gather(2, i.within(S, 0..4)).int(), i.b(S).select(1, i.within([5], 0..3)).int());
    (i.b(S).scatter(2, i.within(S, 0..4), i.b(S), Add), i.b(S).select_assign(0, i.within([2], 0..2), i.b(S), Add));
}
