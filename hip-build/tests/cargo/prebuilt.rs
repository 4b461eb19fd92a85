use std::fs;

use crate::project::{NO_COMPILER, Project, assert_says};

const PREBUILT: &str = r#".prebuilt("built")"#;

#[test]
fn objects_are_written_only_for_the_named_package() {
    let Some(project) = Project::new("unasked", PREBUILT) else { return };
    for variables in [&[][..], &[("HIP_BUILD_UPDATE", "another")]] {
        assert_says(&project.cargo("build", variables).unwrap(), "HIP_BUILD_UPDATE=unasked");
        assert!(!project.path("built").exists());
    }
}

#[test]
fn objects_serve_without_a_compiler_until_they_are_stale() {
    let Some(project) = Project::new("committed", PREBUILT) else { return };
    project.cargo("build", &[("HIP_BUILD_UPDATE", "committed")]).unwrap();
    let record = fs::read_to_string(project.path("built/a/record.txt")).unwrap();
    assert!(!record.contains(" /"), "a path is absolute in:\n{record}");
    let serves = || assert_says(&project.cargo("run", &[NO_COMPILER]).unwrap(), "Ok([true, true])");
    let is_refused = |why| assert_says(&project.cargo("build", &[NO_COMPILER]).unwrap_err(), why);
    serves();
    assert!(!project.cargo("build", &[NO_COMPILER]).unwrap().contains("Compiling committed"));

    project.write("inc/value.h", "#define NAME second\n");
    is_refused("inc/value.h has changed");
    let rebuilt = project.cargo("run", &[]).unwrap();
    assert_says(&rebuilt, "are out of date");
    assert_says(&rebuilt, "Ok([false, false])");
    // As Git may check it out.
    project.write("inc/value.h", "#define NAME first_name\r\n");
    serves();

    project.write("built/a/record.txt", record.trim_end().rsplit_once('\n').unwrap().0);
    is_refused("does not list built/a/gfx1030.hsaco");
    project.write("built/a/record.txt", &record);
    project.write("built/a/gfx803.hsaco", "damaged");
    is_refused("gfx803.hsaco has changed");
    project.configure(&format!("{PREBUILT}.opt_level(2)"));
    is_refused("the targets or flags have changed");
}
