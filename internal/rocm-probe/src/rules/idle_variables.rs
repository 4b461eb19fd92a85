//! Variables that people set on advice, and that do nothing.

use super::Exam;
use crate::Severity::Note;
use crate::codes;
use crate::text::quoted;

pub(super) fn check(exam: &mut Exam) {
    let has_xnack =
        !exam.listed_where(|gpu| gpu.target.is_none_or(|t| t.xnack() == Some(true))).is_empty();
    for (name, value) in exam.variables.iter() {
        let why = match name {
            "ROC_ENABLE_PRE_VEGA" => {
                "HIP ignores it; it only ever enabled OpenCL on gfx8, before ROCm 6"
            }
            "GPU_DEVICE_ORDINAL" => "only OpenCL reads it; HIP's list is HIP_VISIBLE_DEVICES",
            "HSA_XNACK" if value != "0" && value != "1" => {
                "only exactly 0 or 1 changes the driver's default"
            }
            "HSA_XNACK" if value == "1" && !has_xnack && !exam.listed.is_empty() => {
                "the driver allows xnack on no GPU here, and refuses without a word"
            }
            _ => continue,
        };
        let summary = format!("{name} is {}, which has no effect: {why}", quoted(value));
        exam.report(
            codes::VARIABLE_IGNORED,
            Note,
            summary,
            format!("it is harmless; `unset {name}` removes it"),
        );
    }
}
