//! Which options are safe to hand to a compiler that runs in our process.

const ACCEPTED: [&str; 11] = ["-D", "-U", "-I", "-O", "-W", "-w", "-R", "-f", "-g", "-m", "-std="];
/// Alone, each of these would take the next word of hipRTC's own command line as its value.
const NEED_A_VALUE: [&str; 3] = ["-D", "-U", "-I"];

const REFUSED: [(&[&str], &str); 5] = [
    (
        &["--offload-arch", "--gpu-architecture", "-mcpu", "-march"],
        "the target is chosen by the device, or by the argument of `Compiler::compile`",
    ),
    (&["-fgpu-rdc", "-fsyntax-only"], "hipRTC would then give no code object"),
    (&["-mcmodel"], "with some values LLVM ends the process"),
    (&["-fplugin", "-fpass-plugin"], "it loads a library; see `Program::unchecked_option`"),
    (
        &["-mllvm", "-mmlir", "-Wa,", "-Wl,", "-Wp,"],
        "it passes words on to a tool that may end the process; see `Program::unchecked_option`",
    ),
];

pub(super) fn objection(option: &str) -> Option<String> {
    let starts_with_any = |starts: &[&str]| starts.iter().any(|start| option.starts_with(start));
    let reason = match REFUSED.iter().find(|(starts, _)| starts_with_any(starts)) {
        Some((_, reason)) => reason,
        None if NEED_A_VALUE.contains(&option) => "its value belongs in the same word",
        None if starts_with_any(&ACCEPTED) => return None,
        None => "it is not among those that `Program::option` lists",
    };
    Some(format!("the option {option:?} is refused: {reason}"))
}

/// Unchecked options count too: `-include`, `-isystem` and the like, and files of more options.
pub(super) fn names_a_file(option: &str) -> bool {
    const READERS: [&str; 7] = ["-I", "-i", "--include", "@", "-fprofile", "-fmodule", "--config"];
    // clang has dozens of the form -fsome-list=FILE.
    let value = option.split_once('=').filter(|_| !option.starts_with("-D"));
    READERS.iter().any(|start| option.starts_with(start))
        || value.is_some_and(|(_, value)| std::path::Path::new(value).exists())
}
