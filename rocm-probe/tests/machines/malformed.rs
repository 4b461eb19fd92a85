//! The message about a malformed value says what is wrong with it.

use crate::fixture::*;

fn summaries(name: &str, values: &[&str]) -> String {
    let summary = |value: &&str| {
        let machine = Fixture::healthy(&[RX_6700, RX_6600]).set(name, value);
        machine.diagnose().findings.remove(0).summary + "\n"
    };
    values.iter().map(summary).collect()
}

#[test]
fn overrides() {
    let values =
        "|gfx1030|1030|10,3,0|10.3|10.3.0.0|10.3.|9.0.a|\"10.3.0\"|10.3.0 |10.3.0\r|64.0.0|10.-3.0";
    let values = Vec::from_iter(values.split('|'));
    insta::assert_snapshot!(summaries("HSA_OVERRIDE_GFX_VERSION", &values));
}

#[test]
fn lists_of_devices() {
    let values =
        ["all", "0 1", "0;1", "0-1", "0, 1", "01", "+1", "'0'", "0\r", ",0", "gpu0", "9999999999"];
    insta::assert_snapshot!(summaries("HIP_VISIBLE_DEVICES", &values));
}
