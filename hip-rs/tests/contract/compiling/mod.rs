//! hipRTC, its cache, and source as a fallback. Each test gives its programs a name of their own.

mod cache;
mod fallback;
mod logger;

use hip_rs::ErrorKind;
use hip_rs::rtc::{Compiled, Compiler, Program};
use insta::assert_debug_snapshot;

use crate::mock::Mock;
use crate::mock::rtc::{WARNING, compiler, requests};

fn compile(program: &Program, target: &str) -> hip_rs::Result<Compiled> {
    compile_with(&compiler("mock", None), program, target)
}

fn compile_with(mock: &Compiler, program: &Program, target: &str) -> hip_rs::Result<Compiled> {
    // SAFETY: the mock compiles nothing.
    unsafe { mock.compile(program, target.parse().unwrap()) }
}

/// Whether this is the process in which `test` has `variable` set. If not, runs that process.
fn is_rerun_with(test: &str, variable: &str, value: &str) -> bool {
    if std::env::var(variable).is_ok_and(|found| found == value) {
        return true;
    }
    let mut child = std::process::Command::new(std::env::current_exe().unwrap());
    let output = child.arg(test).env(variable, value).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains("ok. 1 passed"), "{report}");
    false
}

#[test]
fn a_program_is_compiled_for_the_device_and_loaded() {
    let hip = Mock::new();
    hip.runtime.set_compiler(compiler("mock", None));
    let device = hip.runtime.device(1).unwrap();
    let program = Program::new("whole.hip", "source")
        .header("b/c.h", "replaced")
        .header("a.h", "")
        .header("b/c.h", "text")
        .option("-DN=--offload-arch=gfx1")
        .name_expression("axpy<float>")
        .name_expression("reverse<2>")
        .name_expression("axpy<float>");
    // SAFETY: the mock reads no options.
    let compiled = unsafe { program.unchecked_option("-mllvm").compile(&device) }.unwrap();

    let [request] = &requests("whole.hip")[..] else { panic!("it was not compiled once") };
    assert_eq!(request.source, "source\n");
    assert_eq!(request.headers, [("a.h".into(), "\n".into()), ("b/c.h".into(), "text\n".into())]);
    assert_eq!(
        request.options,
        ["--offload-arch=gfx906:sramecc+:xnack-", "-DN=--offload-arch=gfx1", "-mllvm"]
    );
    assert_eq!(request.expressions, ["axpy<float>", "reverse<2>"]);
    assert_eq!((compiled.log(), compiled.is_from_cache()), (WARNING, false));

    // SAFETY: the mock runs no code.
    let module = unsafe { compiled.load(&device) }.unwrap();
    assert_eq!(compiled.lowered_name("reverse<2>").unwrap(), "reverse");
    module.function(compiled.lowered_name("axpy<float>").unwrap()).unwrap();
    assert_debug_snapshot!(compiled.lowered_name("axpy<int>").unwrap_err(), @r#"InvalidArgument: "axpy<int>" is not among the program's name expressions, ["axpy<float>", "reverse<2>"]"#);
}

#[test]
fn an_error_carries_the_log() {
    let error = compile(&Program::new("wrong.hip", "#error"), "gfx803").unwrap_err();
    assert_eq!(error.compiler_log(), Some("wrong.hip:1:2: error: as asked\n"));
    assert_eq!(requests("wrong.hip").len(), 1);
    assert_debug_snapshot!(error, @"
    Compilation: cannot compile wrong.hip for gfx803: HIPRTC_ERROR_COMPILATION
    wrong.hip:1:2: error: as asked
    ");
}

#[test]
fn the_result_is_checked() {
    for (source, words) in
        [("// cut short", "ends after 500"), ("// for gfx1030", "is for gfx1030")]
    {
        let error = compile(&Program::new("odd.hip", source), "gfx803").unwrap_err();
        assert!(
            error.kind() == ErrorKind::Compilation && error.to_string().contains(words),
            "{error}"
        );
    }
}

#[test]
fn an_unknown_target_never_reaches_hiprtc() {
    let refusal = |target| compile(&Program::new("unknown.hip", ""), target).unwrap_err();
    assert_debug_snapshot!(refusal("gfx1400"), @"NoCompiler: cannot compile unknown.hip for gfx1400: this hipRTC knows no gfx1400, and none after gfx1399; install a ROCm release that supports that GPU");
    assert_debug_snapshot!(refusal("gfx1030:xnack+"), @"NoCompiler: cannot compile unknown.hip for gfx1030:xnack+: a gfx1030 does not have each of those modes");
    assert!(requests("unknown.hip").is_empty());
}

#[test]
fn harmful_options_and_names_never_reach_hiprtc() {
    let plain = || Program::new("refused.hip", "");
    let options = [
        "-mllvm",
        "-Wl,-x",
        "-fplugin=x.so",
        "-fgpu-rdc",
        "-mcmodel=kernel",
        "--offload-arch=gfx1",
        "-mcpu=gfx1",
        "-D",
        "-Xclang",
        "--help",
        "file.hip",
        "",
        "-DX=\0",
    ];
    let headers = ["../up.h", "/root.h", "a//b.h", "", "hiprtc_runtime.h", "a\0"];
    let programs = [
        Vec::from(options.map(|option| plain().option(option).option("-O1"))),
        headers.map(|name| plain().header(name, "text")).into(),
        ["", ")", "f()", "\0"].map(|expression| plain().name_expression(expression)).into(),
        ["", "..", "a/refused.hip"].map(|name| Program::new(name, "")).into(),
        vec![Program::new("refused.hip", "a\0b"), plain().header("a.h", "\0")],
    ];
    for program in programs.concat() {
        let kind = compile(&program, "gfx803").map(drop).map_err(|error| error.kind());
        assert_eq!(kind, Err(ErrorKind::InvalidArgument), "{program:?}");
    }
    assert!(requests("refused.hip").is_empty());
    assert_debug_snapshot!(compile(&plain().option("-D"), "gfx803").unwrap_err(), @r#"InvalidArgument: cannot compile refused.hip for gfx803: the option "-D" is refused: its value belongs in the same word"#);

    for option in ["-O0", "-ffast-math", "-std=c++20", "-Wall", "-g", "-mcumode", "-I/usr/include"]
    {
        compile(&Program::new("taken.hip", "").option(option), "gfx803").unwrap();
    }
}
