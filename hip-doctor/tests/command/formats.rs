//! The JSON of format 1 may gain fields, and may lose none. Never write `samples/` anew.

use std::mem::discriminant;

use serde_json::{Value, json};

pub const DIAGNOSIS_1: &str = include_str!("../samples/diagnosis-v1.json");
pub const INSPECTION_1: &str = include_str!("../samples/inspection-v1.json");
/// Only the part of a diagnosis that comes from starting HIP.
pub const RUNTIME_1: &str = include_str!("../samples/diagnosis-runtime-v1.json");
pub const SELFTEST_1: &str = include_str!("../samples/selftest-v1.json");

/// Whether a script that was written for `sample` can read `document`.
#[track_caller]
pub fn assert_readable_as(sample: &str, document: &Value) {
    let sample: Value = serde_json::from_str(sample).unwrap();
    assert_eq!([&sample["format"], &document["format"]], [1, 1]);
    assert_eq!(first_loss(&sample, document), None);
}

/// The path of a field of `old` that `new` lacks, or has in another type.
fn first_loss(old: &Value, new: &Value) -> Option<String> {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => old.iter().find_map(|(key, old)| {
            let loss = new.get(key).map_or(Some(String::new()), |new| first_loss(old, new));
            loss.map(|path| format!("/{key}{path}"))
        }),
        // Lists may grow and change their order.
        (Value::Array(old), Value::Array(new)) => old.iter().find_map(|old| {
            let losses = new.iter().map(|new| first_loss(old, new));
            losses.min().unwrap_or(Some(String::new()))
        }),
        (Value::Null, _) => None,
        _ => (discriminant(old) != discriminant(new)).then(String::new),
    }
}

#[test]
fn only_a_lost_or_retyped_field_is_a_loss() {
    let loss = |new| first_loss(&json!({ "gpus": [{ "index": 0 }] }), &new);
    assert_eq!(loss(json!({ "gpus": [{ "index": 7, "new": 1 }] })), None);
    assert_eq!(loss(json!({ "gpus": [{ "index": "0" }] })).unwrap(), "/gpus/index");
    assert_eq!(loss(json!({ "gpus": [{ "number": 0 }] })).unwrap(), "/gpus/index");
    assert_eq!(loss(json!({ "gpus": [] })).unwrap(), "/gpus");
}
