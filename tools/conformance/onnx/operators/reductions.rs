//! Reductions, scans and sorts along axes.

use hip_nn::{Binary, Combine, Element, Number, Reduce, Scan, Sort, Tensor};
use hip_rs::Stream;

use super::positions;
use crate::call::{Call, Outputs, axis, output};
use crate::left_out::LeftOut;

pub fn reduce<T: Element>(call: &Call, reduction: Reduce) -> Outputs {
    let input = call.tensor::<T>(0)?;
    let rank = input.shape().len();
    let mut axes = call.axes(rank)?;
    if axes.is_empty() && !call.flag("noop_with_empty_axes", false) {
        axes.extend(0..rank);
    }
    // ONNX gives an extreme of no elements a value.
    let is_of_none = axes.iter().any(|&axis| input.shape()[axis] == 0);
    LeftOut::OtherMeaning.when(is_of_none && matches!(reduction, Reduce::Max | Reduce::Min))?;
    output(match call.flag("keepdims", true) {
        true => reduction.forward_keepdim(call.stream, &input, &axes)?,
        false => reduction.forward(call.stream, &input, &axes)?,
    })
}

type Find<T> = fn(&Tensor<T>, &Stream, usize) -> hip_nn::Result<Tensor<u32>>;

pub fn position<T: Element>(call: &Call, find: Find<T>) -> Outputs {
    let (stream, input, axis) = (call.stream, call.tensor::<T>(0)?, call.axis(0)?);
    let mut found = find(&input, stream, axis)?;
    if call.flag("select_last_index", false) {
        let from_the_end = find(&*input.flipped(&[axis])?, stream, axis)?;
        found = Binary::Sub.forward_scalar_first(
            stream,
            input.shape()[axis] as i64 - 1,
            &from_the_end,
        )?;
    }
    positions(
        call,
        if call.flag("keepdims", true) { found.unsqueezed(axis)?.copy(stream)? } else { found },
    )
}

pub fn scan<T: Number>(call: &Call, how: Combine) -> Outputs {
    let input = call.tensor::<T>(0)?;
    let mut scan = Scan::new(how, axis(call.input(1)?.integers()?[0], input.shape().len())?);
    if call.flag("exclusive", false) {
        scan = scan.exclusive();
    }
    if call.flag("reverse", false) {
        scan = scan.reversed();
    }
    output(scan.forward(call.stream, &input)?)
}

pub fn top_k<T: Number>(call: &Call) -> Outputs {
    let order = if call.flag("largest", true) { Sort::descending } else { Sort::ascending };
    let sort = order(call.axis(-1)?).first(call.input(1)?.integers()?[0].try_into()?);
    let (values, found) = sort.forward(call.stream, &call.tensor::<T>(0)?)?;
    Ok([output(values)?, positions(call, found)?].concat())
}
