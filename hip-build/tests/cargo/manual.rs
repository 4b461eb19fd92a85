//! The crate that `docs/custom-kernels.md` prints.

use crate::project::{NO_COMPILER, Project, assert_says, checkout};

const MANUAL: &str = include_str!("../../../docs/custom-kernels.md");

/// The code block after the paragraph that starts with the file's name.
fn listing(file: &str) -> &'static str {
    let (_, rest) = MANUAL.split_once(&format!("\n\n`{file}`")).expect(file);
    rest.split("```").nth(1).unwrap().split_once('\n').unwrap().1
}

#[test]
fn the_manuals_crate_does_what_the_manual_says() {
    let Some(project) = Project::empty() else { return };
    project.write("Cargo.toml", &listing("Cargo.toml").replace("../hip-rs", checkout()));
    for file in ["kernels/scale.hip", "build.rs", "src/lib.rs", "tests/simulated.rs"] {
        project.write(file, listing(file));
    }
    // Empty, so that the compiler is searched for.
    let found = ("HIP_BUILD_COMPILER", "");
    let passed = project.cargo("test", &[found]).unwrap();
    assert_says(&passed, "scales_on_each_generation ... ok");
    assert!(!passed.contains("warning"), "{passed}");

    project.write(
        "kernels/scale.hip",
        &listing("kernels/scale.hip").replace("if (index < length)", ""),
    );
    assert_says(&project.cargo("test", &[found]).unwrap_err(), "kernel scale: it reads");

    let unbuilt = project.cargo("test", &[NO_COMPILER, ("DOCS_RS", "1")]).unwrap_err();
    assert_says(&unbuilt, "scales_on_each_generation ... FAILED");
    assert_says(&unbuilt, "kernels/scale.hip was not compiled: no compiler");
    assert_says(&unbuilt, "Install clang and lld");
}
