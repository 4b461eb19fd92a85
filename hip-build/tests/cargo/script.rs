use hip_build::{Build, ErrorKind};

use crate::project::{NO_COMPILER, Project, assert_says};

#[test]
fn only_what_changed_is_compiled_again() {
    let Some(project) = Project::new("tracked", "") else { return };
    let counts = || ["a.hip", "b.hip"].map(|source| project.compilations(source));
    assert_says(&project.cargo("run", &[]).unwrap(), "first name: Ok([true, true])");
    assert_eq!(counts(), [2, 2]);
    assert!(!project.cargo("build", &[]).unwrap().contains("Compiling tracked"));

    project.write("inc/value.h", "#define NAME second\n");
    assert_says(&project.cargo("run", &[]).unwrap(), "first name: Ok([false, false])");
    assert_eq!(counts(), [4, 2]);

    project.configure(r#".define("second", "first_name")"#);
    assert_says(&project.cargo("run", &[]).unwrap(), "first name: Ok([true, true])");
    assert_eq!(counts(), [6, 4]);
}

#[test]
fn the_users_system_headers_are_tracked_and_the_compilers_are_not() {
    let settings = r#".flags(["-isystem", "vendor"]).prebuilt("built")"#;
    let Some(project) = Project::new("vendored", settings) else { return };
    project.write("inc/value.h", "#include <stdint.h>\n#include <name.h>\n");
    project.write("vendor/name.h", "#define NAME first_name\n");
    project.cargo("build", &[("HIP_BUILD_UPDATE", "vendored")]).unwrap();
    let record = std::fs::read_to_string(project.path("built/a/record.txt")).unwrap();
    assert!(!record.contains(" /"), "a path is absolute in:\n{record}");

    project.write("vendor/name.h", "#define NAME second\n");
    assert_says(&project.cargo("run", &[]).unwrap(), "first name: Ok([false, false])");
}

#[test]
fn an_edit_during_a_build_is_compiled_by_the_next() {
    let Some(project) = Project::new("edited", r#".targets(["gfx803"])"#) else { return };
    let wrapper = std::fs::read_to_string(project.path("clang")).unwrap().replace("exec ", "");
    let edit = "case \"$*\" in *' a.hip '*) echo '#define NAME second' > inc/value.h; esac\n";
    project.write("clang", &format!("{} || exit\n{edit}", wrapper.trim_end()));
    assert_says(&project.cargo("run", &[]).unwrap(), "first name: Ok([true])");
    assert_says(&project.cargo("run", &[]).unwrap(), "first name: Ok([false])");
}

#[test]
fn each_diagnostic_is_shown_once() {
    let Some(project) = Project::new("diagnosed", "") else { return };
    let header = "#warning everywhere\n#ifdef __gfx803__\n#warning Polaris\n#endif\n";
    project.write("inc/value.h", header);
    let warned = project.cargo("build", &[]).unwrap();
    assert_eq!(warned.matches("warning: everywhere").count(), 1, "{warned}");
    assert_eq!(warned.matches("For gfx803 only:").count(), 1, "{warned}");
    assert!(!warned.contains("generated when"), "{warned}");

    project.write("inc/value.h", "int x = nonsense;\n");
    let failed = project.cargo("build", &[]).unwrap_err();
    assert_says(&failed, "cannot compile a.hip:\n");
    assert_eq!(failed.matches("value.h:1:9: error: use of undeclared").count(), 1, "{failed}");
}

#[test]
fn a_missing_compiler_fails_the_build_unless_it_is_optional() {
    let Some(project) = Project::new("optional", "") else { return };
    assert_says(&project.cargo("build", &[NO_COMPILER]).unwrap_err(), "none does not run");

    project.configure(".optional(true)");
    let without = project.cargo("run", &[NO_COMPILER]).unwrap();
    assert_says(&without, "first name: Err(\"a.hip was not compiled");
    assert!(!project.cargo("build", &[NO_COMPILER]).unwrap().contains("Compiling optional"));
    assert_says(&project.cargo("run", &[]).unwrap(), "first name: Ok(");

    project.write("inc/value.h", "#error broken\n");
    assert_says(&project.cargo("build", &[]).unwrap_err(), "error: broken");
}

#[test]
fn two_modules_cannot_share_a_name() {
    let Some(project) = Project::new("twice", r#".compile(["inc/a.hip"])?; build"#) else { return };
    project.write("inc/a.hip", "");
    assert_says(&project.cargo("build", &[]).unwrap_err(), "inc/a.hip and a.hip would both be");
}

#[test]
fn a_compiler_that_is_too_old_is_named() {
    let Some(_) = test_support::tool("clang-14") else { return };
    let error = Build::new().compiler("clang-14").object("a.hip", "gfx1100").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NoCompiler);
    assert_says(&error.to_string(), "does not know gfx1100: it is too old");
}

#[test]
fn bad_settings_are_refused() {
    let refusals = [
        (Build::new().targets([""; 0]).compile(["a.hip"]), "the list of targets is empty"),
        (Build::new().targets(["gfx803", "gfx803"]).compile(["a.hip"]), "listed twice"),
        (Build::new().targets(["sm_80"]).compile(["a.hip"]), "`sm_80` is not a target"),
        (Build::new().targets(["gfx803,gfx906"]).compile(["a.hip"]), "is not a target"),
        (Build::new().opt_level(4).compile(["a.hip"]), "0 to 3, not 4"),
        (Build::new().compile(["a.hip"]), "is for build scripts"),
    ];
    for (result, wanted) in refusals {
        let error = result.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidArgument);
        assert_says(&error.to_string(), wanted);
    }
}
