//! Asks llvm-mc what a processor's instructions are.

use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, ensure};

use crate::process;

const LLVM_MC: &str = "llvm-mc-22";

/// Goes before each probe, so that the output can be told apart. The same on every processor.
const SEPARATOR: u32 = 0xb04d_0000;
const SEPARATOR_TEXT: &str = "s_movk_i32 s77, 0x0";

/// Follows each probe: its literal if it takes one, and otherwise an `s_nop`.
pub const LITERAL: u32 = 0xbf80_1234;

/// LLVM's major version. The rest is left out, so that a patch release changes no table.
pub fn version() -> Result<String> {
    let text = String::from_utf8(process::output(Command::new(LLVM_MC).arg("--version"))?)?;
    let major = text.split_once("LLVM version ").and_then(|(_, rest)| rest.split('.').next());
    Ok(major.with_context(|| format!("{LLVM_MC} gave no version: {text}"))?.to_owned())
}

/// The text of each probe, `words` long, or `None` where it is no instruction.
pub fn disassemble(processor: &str, probes: &[u128], words: usize) -> Result<Vec<Option<String>>> {
    let input = tempfile::NamedTempFile::new()?;
    let mut writer = BufWriter::new(input.as_file());
    for probe in probes {
        let probe = &probe.to_le_bytes()[..4 * words];
        // Brackets make llvm-mc drop the rest of a group after an invalid instruction.
        writeln!(
            writer,
            "{:?}",
            [&SEPARATOR.to_le_bytes(), probe, &LITERAL.to_le_bytes()].concat()
        )?;
    }
    writer.flush()?;

    // It fails whenever a probe is invalid, so its status says nothing: count its answers.
    let output = run("-disassemble", processor, input.path())?;
    let text = String::from_utf8(output.stdout)?;
    let groups = text.split(SEPARATOR_TEXT).skip(1);
    let texts: Vec<_> = groups.map(|group| group.trim().lines().next().map(String::from)).collect();
    let (answered, asked) = (texts.len(), probes.len());
    ensure!(answered == asked, "{LLVM_MC} ({}) read {answered} of {asked} probes", output.status);
    Ok(texts)
}

/// Whether `line` is valid assembly for the processor.
pub fn assembles(processor: &str, line: &str) -> Result<bool> {
    let input = tempfile::NamedTempFile::new()?;
    std::fs::write(&input, line)?;
    Ok(run("-assemble", processor, input.path())?.status.success())
}

fn run(action: &str, processor: &str, input: &Path) -> Result<Output> {
    Command::new(LLVM_MC)
        .args([action, "-triple=amdgcn-amd-amdhsa", &format!("-mcpu={processor}")])
        // gfx12 has halves of registers as gfx11 does, but LLVM 22 names them only if asked.
        .args(processor.starts_with("gfx12").then_some("-mattr=+real-true16"))
        .arg(input)
        .stderr(Stdio::null())
        .output()
        .with_context(|| format!("cannot start {LLVM_MC}: is it installed?"))
}
