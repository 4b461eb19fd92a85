//! The message about a malformed list of devices says what is wrong with it.

use crate::fixture::*;

fn summaries(name: &str, values: &[&str]) -> String {
    let summary = |value: &&str| {
        let machine = Fixture::healthy(&[RX_6700, RX_6600]).set(name, value);
        machine.diagnose().findings.remove(0).summary + "\n"
    };
    values.iter().map(summary).collect()
}

#[test]
fn lists_of_devices() {
    let values =
        ["all", "0 1", "0;1", "0-1", "0, 1", "01", "+1", "'0'", "0\r", ",0", "gpu0", "9999999999"];
    insta::assert_snapshot!(summaries("HIP_VISIBLE_DEVICES", &values));
}
