//! The examples as whole processes. They check their own numbers, and here what they say is checked.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use hip_files::Cache;

use super::{Cases, Machine};

/// MIOpen's id of `GemmFwdRest`, which the build under test lists for the example's convolution.
const GEMM: &str = "solution 91";
/// What `LD_DEBUG=files` prints when MIOpen is loaded.
const LOADED: &str = "libMIOpen";
const SEARCHED: &str = "compiling and timing MIOpen's solutions";

struct Examples<'a> {
    machine: &'a Machine,
    target: &'a str,
    home: &'a Path,
}

pub(super) fn run(machine: &Machine, target: &str, home: &Path, only: &[String]) -> Cases {
    let examples = Examples { machine, target, home };
    let checks: [(&str, &dyn Fn() -> Result<()>); 4] = [
        ("example: miopen", &|| {
            let mut miopen = machine.command(&machine.programs.example("miopen"), target, home);
            expect(&mut miopen, &["gives [3.5, "], &[])
        }),
        ("example: conv2d leaves MIOpen unloaded", &|| {
            expect(&mut examples.conv2d(&[]), &["provider       builtin"], &[LOADED])
        }),
        ("example: conv2d on MIOpen searches once", &|| examples.search_once()),
        ("example: conv2d tunes, and falls back", &|| examples.tune_and_fall_back()),
    ];
    let is_wanted = |name: &str| only.is_empty() || only.iter().any(|part| name.contains(part));
    let judge = |(name, check): (&str, &dyn Fn() -> Result<()>)| match check() {
        Ok(()) => [name.into(), "passed".into(), String::new()],
        Err(error) => [name.into(), "FAILED".into(), format!("{error:#}")],
    };
    checks.into_iter().filter(|(name, _)| is_wanted(name)).map(judge).collect()
}

impl Examples<'_> {
    fn conv2d(&self, arguments: &[&str]) -> Command {
        let mut conv2d =
            self.machine.command(&self.machine.programs.conv2d(), self.target, self.home);
        conv2d.args(["--device", "0", "--stride", "32"]).args(arguments).env("LD_DEBUG", "files");
        conv2d
    }

    /// Without rocBLAS, the build under test has only its naive solutions.
    fn has_solutions(&self) -> bool {
        self.target != "gfx803"
    }

    /// At this level MIOpen logs each search of its own, and each solution that it compiles or runs.
    fn search_once(&self) -> Result<()> {
        let mut conv2d = self.conv2d(&["--provider", "miopen"]);
        conv2d.env("MIOPEN_LOG_LEVEL", "5");
        if !self.has_solutions() {
            return expect(&mut conv2d, &["only its naive solution"], &["[FindConv"]);
        }
        let (naive, chosen) = ("solver_id = ConvDirectNaive", "solver_id = GemmFwdRest");
        expect(&mut conv2d, &[LOADED, SEARCHED, chosen], &["[FindConv", naive])?;
        expect(&mut conv2d, &[GEMM], &[SEARCHED])
    }

    fn tune_and_fall_back(&self) -> Result<()> {
        let caches = tempfile::tempdir()?;
        let conv2d = |arguments| {
            let mut conv2d = self.conv2d(arguments);
            conv2d.env("HIP_RS_CACHE", caches.path());
            conv2d
        };
        let raced =
            if self.has_solutions() { "the best of 2 is" } else { "provider       builtin" };
        expect(&mut conv2d(&["--tune"]), &[LOADED, raced], &["discarding", "passing over"])?;

        // Simulated times are chance, so each outcome is put in the cache in turn.
        declare_winner(caches.path(), "no solution")?;
        expect(&mut conv2d(&[]), &["provider       builtin", "the tuning cache"], &[LOADED])?;
        declare_winner(caches.path(), GEMM)?;
        let obeyed = if self.has_solutions() { "provider       miopen" } else { "does not offer" };
        expect(&mut conv2d(&[]), &[obeyed, "the tuning cache"], &["tuning f32"])?;

        let file = self.machine.programs.conv2d();
        for (variable, value, reason) in [
            ("MIOPEN_RS_LIBRARY", caches.path(), "there is no libMIOpen"),
            ("ROCBLAS_TENSILE_LIBPATH", caches.path(), "would abort the process"),
            ("MIOPEN_CUSTOM_CACHE_DIR", &file, "cannot write its kernel cache"),
        ] {
            let said = ["builtin (MIOpen was passed over", reason, "the tuning cache"];
            expect(conv2d(&[]).env(variable, value), &said, &[])?;
        }
        Ok(())
    }
}

/// Replaces the winner of the one contest with MIOpen that is stored under `caches`.
fn declare_winner(caches: &Path, winner: &str) -> Result<()> {
    let folder = caches.join("tuning");
    let entries = folder.read_dir()?.map(|entry| std::fs::read_to_string(entry?.path()));
    let entries = entries.collect::<Result<Vec<_>, _>>()?;
    let contest = entries.iter().find_map(|entry| {
        let (key, value) = entry[entry.find("card: ")?..].split_once("\n\n")?;
        Some((key, value.split_once(" of ")?.1)).filter(|_| key.ends_with("against MIOpen"))
    });
    let (key, library) = contest.with_context(|| format!("no contest is among {entries:?}"))?;
    Ok(Cache::new(folder, 4096).put(key, format!("{winner} of {library}").as_bytes())?)
}

/// Runs `command`, which must succeed and print all that is `said` and nothing that is `unsaid`.
fn expect(command: &mut Command, said: &[&str], unsaid: &[&str]) -> Result<()> {
    let output = command.output()?;
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    // The loader's lines start with spaces, and there are hundreds.
    let shown = Vec::from_iter(text.lines().filter(|line| !line.starts_with(' '))).join("\n");
    ensure!(output.status.success(), "{command:?} failed: {shown}");
    for (words, is_wanted) in [(said, true), (unsaid, false)] {
        if let Some(wrong) = words.iter().find(|words| text.contains(**words) != is_wanted) {
            let verb = if is_wanted { "did not say" } else { "said" };
            anyhow::bail!("it {verb} {wrong:?}: {shown}");
        }
    }
    Ok(())
}
