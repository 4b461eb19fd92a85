//! What a program has to compile in order to use hip-rs.

use std::collections::BTreeSet;
use std::process::Command;

const MOST_CRATES: usize = 30;

#[test]
fn there_are_few_crates_and_no_procedural_macro() {
    let output = Command::new(env!("CARGO"))
        .args("tree --frozen -p hip-rs --edges normal,build --prefix none --no-dedupe".split(' '))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let tree = String::from_utf8(output.stdout).unwrap();
    let crates = BTreeSet::from_iter(tree.lines());
    assert!((2..=MOST_CRATES).contains(&crates.len()), "{} crates: {crates:#?}", crates.len());
    // Each brings a parser of Rust, which takes longer to build than hip-rs.
    assert!(!tree.contains("(proc-macro)"), "{crates:#?}");
}
