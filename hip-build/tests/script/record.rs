//! A committed folder of prebuilt objects, with version 1 of the record, and no compiler.
//!
//! The sample is never changed: later formats get samples of their own.

use std::fs;

use crate::{assert_says, build, sample};

const RECORD: &str = "built/scale/record.txt";
const SETTINGS: &str = "sample prebuilt";

#[test]
fn version_1_serves_without_a_compiler() {
    let index = build(sample("prebuilt-v1").path(), SETTINGS, &[]).unwrap().index;
    for object in ["built/scale/gfx803.hsaco", "built/scale/gfx906_xnack-.hsaco"] {
        assert!(index.contains(object), "{index}");
    }
}

#[test]
fn objects_for_the_first_seven_default_targets_still_serve_as_the_defaults() {
    let built = build(sample("prebuilt-v1-defaults").path(), "prebuilt", &[]).unwrap();
    assert_eq!(built.index.matches(".hsaco").count(), 7);
    let reason = "the prebuilt objects of scale.hip lack gfx90a, gfx942, gfx1150, gfx1200. \
                  To write them afresh, build with HIP_BUILD_UPDATE=sample.";
    assert_says(&built.printed, &format!("cargo::warning={reason}"));
    assert_says(&built.index, &format!("(\"gfx1200\", {reason:?})"));
}

#[test]
fn a_record_keeps_why_a_target_was_left_out() {
    let package = sample("prebuilt-v1-left-out");
    let built = build(package.path(), "prebuilt", &[]).unwrap();
    assert_eq!(built.index.matches(".hsaco").count(), 6);
    assert_says(&built.index, "(\"gfx90a\", \"scale.hip does not compile for it (");
    assert_says(&built.index, "(\"gfx1100\", \"Debian clang version 14.0.6 does not know that");
    assert_says(&built.index, "These objects are prebuilt. To write them afresh");
    let refusal = build(package.path(), "prebuilt first-list", &[]).unwrap_err();
    assert_says(&refusal, "does not list built/scale/gfx1100.hsaco");
}

#[test]
fn huge_files_and_folders_are_refused_unread() {
    for (file, refusal) in [
        (RECORD, "record.txt is past the limit of 4194304 bytes"),
        ("inc/factor.h", "inc/factor.h: it is past the limit of 2 GiB"),
    ] {
        let package = sample("prebuilt-v1");
        let path = package.path().join(file);
        fs::File::options().write(true).open(&path).unwrap().set_len(1 << 40).unwrap();
        let error = build(package.path(), SETTINGS, &[]).unwrap_err();
        assert!(error.contains(refusal), "{error}");

        fs::remove_file(&path).and_then(|()| fs::create_dir(&path)).unwrap();
        let error = build(package.path(), SETTINGS, &[]).unwrap_err();
        assert!(error.contains(&format!("{file}: it is not a plain file")), "{error}");
    }
}
