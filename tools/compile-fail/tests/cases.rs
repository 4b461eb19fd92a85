//! Each file in `cases/` must fail with the errors beside it. `TRYBUILD=overwrite` records them.

#[test]
fn unsound_programs_do_not_compile() {
    let version = std::process::Command::new("rustc").arg("--version").output().unwrap().stdout;
    if !version.starts_with(concat!("rustc ", env!("CARGO_PKG_RUST_VERSION")).as_bytes()) {
        return test_support::skip("the expected messages are another compiler version's");
    }
    let cases = trybuild::TestCases::new();
    // A passing case makes trybuild build in full, which a `const` assertion needs.
    cases.pass("tests/compiles/*.rs");
    cases.compile_fail("tests/cases/*.rs");
}
