use std::path::Path;

use hip_build::{Build, DEFAULT_TARGETS, Error, ErrorKind, Object};

#[test]
fn a_build_is_configured() {
    let mut build = Build::new();
    build.targets(DEFAULT_TARGETS).targets(["gfx803"]).targets(vec![String::from("gfx1201")]);
    build.define("TILE", 16).include("include").flag("-Wall").flags(["-Werror"]);
    build.opt_level(2u32).debug(true).freestanding(false).prebuilt("built").optional(true);
    build.compiler(Path::new("no-such-compiler"));

    let object: Result<Object, Error> = build.object("a.hip", "gfx803");
    let parts =
        object.map(|object| (object.warnings().len(), object.bytes().len(), object.into_bytes()));
    assert_eq!(parts.unwrap_err().kind(), ErrorKind::NoCompiler);
    let outcome: Result<(), Error> = build.opt_level(4).compile(["a.hip"]);
    assert_eq!(outcome.unwrap_err().kind(), ErrorKind::InvalidArgument);
}
