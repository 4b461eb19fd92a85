//! Takes mnemonics apart.

use crate::decode::Instruction;

/// The part of a vector mnemonic that names its operation, such as `fmac_f32`.
pub(crate) fn vector_name(instruction: &Instruction) -> Option<&'static str> {
    let name = instruction.name().strip_prefix("v_")?;
    Some(name.strip_prefix("dual_").unwrap_or(name))
}

/// The same for an instruction that does to scalar registers what a vector one does to floats.
pub(crate) fn scalar_float_name(instruction: &Instruction) -> Option<&'static str> {
    let name = instruction.name();
    let name = name.strip_prefix("v_").unwrap_or(name).strip_prefix("s_")?;
    (name.contains("_f16") || name.contains("_f32")).then_some(name)
}

/// Splits `add_f32` into `add` and `f32`.
pub(super) fn split_type(name: &str) -> Option<(&str, &str)> {
    name.rsplit_once('_')
}
