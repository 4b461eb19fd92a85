//! Each kind of difference is found, in small made-up bindings that rustc lays out.

use std::collections::BTreeSet;

use super::compare::{Difference, Differences, differences};
use super::interface::Interface;
use super::notes::Notes;
use super::{HIP, callers, parse, probes};

const OURS: &str = r#"impl Kind {
    pub const First: Kind = Kind(1);
    pub const Second: Kind = Kind(2);
}
#[repr(transparent)]
pub struct Kind(pub u32);
#[repr(C)]
pub struct Span { pub type_: Kind, pub len: u32, pub place: Span__bindgen_ty_1, pub last: u8 }
#[repr(C)]
pub struct Span__bindgen_ty_1 { pub start: u64, pub end: u64 }
pub type Span_t = Span;
pub const FLAG: u32 = 4;
unsafe extern "C" {
    pub fn measure(span: *const Span_t, scale: i32) -> i32;
}
"#;

fn interface(source: &str) -> Interface {
    let declared = parse::declarations(source).unwrap();
    Interface { measured: probes::rust::measure(source, &declared).unwrap(), declared }
}

/// The differences from a release that has `theirs` where we have `ours`.
fn after_replacing(ours: &str, theirs: &str) -> Differences {
    assert!(OURS.contains(ours));
    differences(&interface(OURS), &interface(&OURS.replace(ours, theirs)))
}

#[track_caller]
fn assert_changed(found: &Differences, name: &str, detail: &str) {
    let is_due = matches!(found.get(name), Some(Difference::Changed(how)) if how.contains(detail));
    assert!(is_due, "{found:#?}");
}

#[test]
fn what_moves_no_byte_is_no_difference() {
    let respelled = after_replacing("*const Span_t, scale: i32", "*mut Span, factor: u32");
    assert_eq!(respelled, Differences::new());
    let retagged = OURS.replace("Span", "Range").replace("Range_t", "Span_t");
    assert_eq!(differences(&interface(OURS), &interface(&retagged)), Differences::new());
}

#[test]
fn changed_layouts_are_found() {
    for (ours, theirs, detail) in [
        ("last: u8", "last: [u8; 9]", "it takes 40 bytes, not 32"),
        ("C)]\npub struct Span ", "C, align(16))]\npub struct Span ", "aligned to 16 bytes, not 8"),
        (
            "start: u64, pub end",
            "end: u64, pub start",
            "`place.end` is bytes 8..16, not bytes 16..24",
        ),
        ("len: u32", "len: f32", "`len` is `float32`, not `int32`"),
        ("type_", "kind", "it has no `type`"),
        ("last: u8", "last: u8, pub more: u8", "it has `more` in bytes 25..26"),
    ] {
        assert_changed(&after_replacing(ours, theirs), "Span", detail);
    }
}

#[test]
fn changed_values_and_signatures_are_found() {
    assert_changed(&after_replacing("= 4", "= 8"), "FLAG", "it is 8, not 4");
    assert_changed(&after_replacing("scale: i32", "scale: i64"), "measure", "(Span*, int64)");
    assert_changed(&after_replacing(", scale: i32", ""), "measure", "int32(Span*)");
    assert_changed(&after_replacing("-> i32", ""), "measure", "void(");
    assert_changed(&after_replacing("*const Span_t", "*const Kind"), "measure", "(Kind*");
}

#[test]
fn a_change_reaches_all_that_use_the_type() {
    let found = after_replacing("Kind(2)", "Kind(3)");
    assert_eq!(found.keys().collect::<Vec<_>>(), ["Kind", "Second", "Span", "measure"]);
    assert_changed(&found, "measure", "it uses [`Span`]");
}

#[test]
fn a_note_must_be_there_and_be_true() {
    let absent = after_replacing("Second", "Other");
    let notes = Notes::new(
        "HIP",
        &[
            ("1.0", absent.clone()),
            ("2.0", absent),
            ("3.0", after_replacing("len: u32", "len: f32")),
        ],
    );
    let docs = |source: &str| parse::declarations(source).unwrap().docs;
    assert_eq!(notes.missing_from(&docs(OURS)).len(), 3);

    let function = "    pub fn measure";
    let annotated =
        notes.insert_into(&OURS.replace(function, &format!("    type PFN_measure =\n{function}")));
    let documented = docs(&annotated.replace("    type PFN_measure =\n", ""));
    assert_eq!(documented["Second"], " Not in HIP 1.0 or 2.0.");
    assert_eq!(notes.missing_from(&documented), [""; 0]);
    assert_eq!(Notes::new("HIP", &[]).missing_from(&documented).len(), 3);
}

#[test]
fn beta_items_must_say_so() {
    let notes = Notes::new("ROCm", &[("1.0", after_replacing("Second", "Other"))])
        .with_beta(["Second", "Span_t"].map(str::to_owned).into());
    let docs = |source: &str| parse::declarations(source).unwrap().docs;
    assert_eq!(notes.missing_from(&docs(OURS)).len(), 2);

    let documented = docs(&notes.insert_into(OURS));
    assert_eq!(
        documented["Second"],
        " Beta: AMD may change or remove it in any release. Not in ROCm 1.0."
    );
    assert_eq!(notes.missing_from(&documented), [""; 0]);
    assert_eq!(Notes::new("ROCm", &[]).missing_from(&documented).len(), 2);
}

#[test]
fn callers_may_not_use_what_differs() {
    let declared = parse::declarations(OURS).unwrap();
    let used = BTreeSet::from(["First", "Second", "Span_t"].map(str::to_owned));
    let complaints = |found| callers::unportable(&HIP, &used, &declared, "1.0", &found).join("\n");
    assert_eq!(complaints(after_replacing("= 4", "= 8")), "");
    assert!(complaints(after_replacing("Second", "Other")).contains("Second, which HIP 1.0 lacks"));
    assert!(complaints(after_replacing("len: u32", "len: f32")).contains("uses Span_t, but"));
}
