//! The tables of this crate as lists for the kernels' sources, which `cargo xtask kernels` writes into
//! `device/declared.h` as macros.

use crate::conv::{variant, weight_variant};
use crate::elementwise::{Binary, Unary, chain};
use crate::{ElementType, Float, for_each_float, gemm};

/// A macro that expands to one line for each row of a table.
pub struct List {
    /// The macro's name and parameters.
    pub head: &'static str,
    /// What it lists.
    pub meaning: &'static str,
    /// Its body.
    pub lines: Vec<String>,
}

/// Every list.
pub fn lists() -> Vec<List> {
    let (all, floats) = (ElementType::ALL, ElementType::FLOATS);
    let mut widths = Vec::from_iter(all.iter().map(|element| 8 * element.size()));
    widths.sort_unstable();
    widths.dedup();
    let digits = for_each_float!(|T| format!(
        "{}, {}",
        <T as crate::Element>::KERNEL_TYPE,
        T::KERNEL_DIGITS
    ));
    let listed = |head, meaning, lines| List { head, meaning, lines };
    vec![
        applied("FOR_EACH_ELEMENT(X)", "Every element type.", all),
        applied("FOR_EACH_FLOAT(X)", "The types that kernels compute with in f32.", floats),
        applied("FOR_EACH_INTEGER(X)", "The integers.", ElementType::INTEGERS),
        applied(
            "FOR_EACH_NUMBER(X)",
            "The floats and the integers.",
            floats.iter().chain(ElementType::INTEGERS),
        ),
        applied("FOR_EACH_PRECISION(X)", "Each float, and its bits of precision.", digits),
        applied(
            "FOR_EACH_WIDTH(X)",
            "The bits of an element, for kernels that only move them.",
            widths,
        ),
        applied(
            "FOR_EACH_UNARY_OF_FLOATS(X)",
            "The code of each function, its value at x, and the gradient of x.",
            Unary::cases("floats"),
        ),
        applied(
            "FOR_EACH_UNARY_OF_INTEGERS(X)",
            "The code of each function, and its value at x.",
            Unary::cases("integers"),
        ),
        applied(
            "FOR_EACH_BINARY_OF_FLOATS(X)",
            "The code of each function, and its value at a and b.",
            Binary::cases("floats"),
        ),
        applied("FOR_EACH_BINARY_OF_INTEGERS(X)", "The same.", Binary::cases("integers")),
        applied(
            "FOR_EACH_CHAINED_UNARY(X)",
            "The functions of one float that chain.hip has.",
            Unary::cases_among("floats", chain::UNARY),
        ),
        applied(
            "FOR_EACH_CHAINED_BINARY(X)",
            "The functions of two floats that chain.hip has.",
            Binary::cases_among("floats", chain::BINARY),
        ),
        listed("GEMM_KERNELS", "The kernels of each_float/gemm.hip.", gemm::tiles::entries()),
        listed(
            "MATVEC_KERNELS",
            "The kernels of each_float/matvec.hip.",
            crate::matvec::kernels::entries(),
        ),
        listed(
            "QUANTIZED_KERNELS",
            "The products of each_float/quantized.hip.",
            crate::quantized::product::entries(),
        ),
        listed(
            "CONV_FORWARD_KERNELS",
            "The kernels of each_float/conv_forward.hip.",
            variant::entries(),
        ),
        listed(
            "CONV_WEIGHTS_KERNELS",
            "The kernels of each_float/conv_weights.hip.",
            weight_variant::entries(),
        ),
    ]
}

fn applied(
    head: &'static str,
    meaning: &'static str,
    rows: impl IntoIterator<Item: std::fmt::Display>,
) -> List {
    List { head, meaning, lines: rows.into_iter().map(|row| format!("X({row})")).collect() }
}
