//! Overrides that are sound, harmful, too new to judge or malformed, and the xnack mode.

use crate::fixture::*;
use crate::transcript::{assert_diagnoses, checked};

const OVERRIDE: &str = "HSA_OVERRIDE_GFX_VERSION";

/// A GPU that only its `gfx_target_version` names.
fn gpu(version: u32) -> Card {
    Card { version, device_id: 0xfffe, ..RX_7900 }
}

fn posing(versions: &[u32], release: &str, value: &str) -> Fixture {
    let cards = Vec::from_iter(versions.iter().copied().map(gpu));
    Fixture::hardware(&cards).rocm(release).set(OVERRIDE, value)
}

#[test]
fn n9_an_override_is_refused_only_for_harm_and_its_loss_is_named() {
    assert_diagnoses! {
        "gfx1151 as gfx1100" => posing(&[110501], "6.4.3", "11.0.0"),
        "with a rocBLAS for gfx1100" => posing(&[110501], "6.4.3", "11.0.0").miopen(6, &["gfx1100"]),
        "under a HIP that is older than the GPU" => posing(&[110501], "5.6.1", "11.0.0"),
        "gfx1150 as gfx1151" => posing(&[110500], "6.4.3", "11.5.1").miopen(6, &["gfx1151"]),
        "gfx1200 as gfx1201" => posing(&[120000], "6.4.3", "12.0.1"),
        "gfx1103 as gfx1151" => posing(&[110003], "6.4.3", "11.5.1"),
        "gfx1012 as gfx1030" => posing(&[100102], "6.4.3", "10.3.0"),
        "gfx90c as gfx906" => posing(&[90012], "6.4.3", "9.0.6"),
        "gfx1151 beside a gfx1201" => posing(&[110501, 120001], "6.4.3", "11.0.0"),
    }
}

#[test]
fn n24_overrides_with_later_processors() {
    assert_diagnoses! {
        "gfx1154 as gfx1150, under a HIP that lacks it" => posing(&[110504], "6.4.3", "11.5.0"),
        "gfx1170 as gfx1100" => posing(&[110700], "7.15.0", "11.0.0"),
        "an unknown GPU of a known generation" => posing(&[110505], "7.15.0", "11.5.1"),
        "an unknown generation" => posing(&[140000], "7.15.0", "12.0.1"),
        "two unknown processors" => posing(&[140001], "7.15.0", "14.0.0"),
        "a target that came after this HIP" => posing(&[110501], "6.4.3", "11.5.4"),
        "no override" => Fixture::hardware(&[gpu(140000)]).rocm("7.15.0"),
    }
}

#[test]
fn a_malformed_override_is_told_what_is_wrong_with_it() {
    let values = "|gfx1030|GFX1030|1030|10.3|10.3.0.0|10,3,0|\"10.3.0\"|10.3.0 |10.3.0\r|10..0\
                  |10.3.a|64.0.0|10.3.256|v10.3.0|11.0.0;|10.-3.0";
    let finding = |value| {
        let diagnosis = checked(&posing(&[100301], "6.4.3", value).machine());
        let finding = diagnosis.errors().next().unwrap();
        format!("{}\n  {}\n", finding.summary, finding.fix)
    };
    insta::assert_snapshot!(String::from_iter(values.split('|').map(finding)));
}

#[test]
fn n19_the_xnack_mode_is_certain_only_where_the_driver_has_no_choice_of_its_own() {
    let is_uncertain = |cards: &[Card], noretry: &str, wish: &str| {
        let machine =
            Fixture::healthy(cards).file("/sys/module/amdgpu/parameters/noretry", noretry);
        checked(&machine.set("HSA_XNACK", wish).machine()).gpus[0].xnack_is_uncertain
    };
    for (cards, noretry, wish, expected) in [
        (&[RENOIR][..], "-1\n", "", true),
        (&[RENOIR], "-1\n", "1", true),
        (&[RENOIR], "-1\n", "0", false),
        (&[RENOIR], "0\n", "", false),
        (&[RENOIR], "1\n", "", false),
        (&[gpu(90002)], "-1\n", "", true),
        (&[RENOIR, RX_580], "-1\n", "", true),
        // A GPU that cannot retry turns it off for all.
        (&[RENOIR, RX_6600], "-1\n", "", false),
        (&[RENOIR, RX_6600], "0\n", "", true),
        (&[RADEON_VII], "-1\n", "", false),
        (&[gpu(90010)], "-1\n", "1", false),
        (&[RX_5700], "-1\n", "1", false),
    ] {
        let version = cards[0].version;
        assert_eq!(is_uncertain(cards, noretry, wish), expected, "{version}, {noretry}, {wish}");
    }
}
