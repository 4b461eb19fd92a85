//! Compiles modules for all of their targets, and decides which failures stop the build.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::compiler::{Compilation, Compiler};
use crate::search::OVERRIDE;
use crate::settings::Settings;
use crate::targets::{LeftOut, Need, Target};
use crate::{Error, ErrorKind, Result, diagnostics, jobs};

/// One module, compiled for each target that could be had.
#[derive(Default)]
pub(crate) struct Builds<'a> {
    pub objects: Vec<(&'a Target, Vec<u8>)>,
    pub left_out: Vec<LeftOut>,
    pub inputs: BTreeSet<PathBuf>,
    pub started: Option<SystemTime>,
    pub warnings: String,
}

/// The builds of each source, in their order.
pub(crate) fn compile<'a>(
    compiler: &Compiler,
    sources: &[&Path],
    settings: &'a Settings,
) -> Vec<Result<Builds<'a>>> {
    let (known, unknown): (Vec<_>, Vec<_>) =
        settings.targets.iter().partition(|target| compiler.knows(target));
    let too_old = |target: &&Target| LeftOut {
        target: target.name.clone(),
        reason: format!(
            "{} does not know that target. Install a newer clang or ROCm, and build again. \
             If this compiler stays installed, set {OVERRIDE} to the new one.",
            compiler.version
        ),
    };
    let pairs = sources.iter().flat_map(|source| known.iter().map(move |target| (source, target)));
    let compile =
        |&(source, target): &(&&Path, &&Target)| compiler.compile(source, &target.name, settings);
    let mut results = jobs::map(&Vec::from_iter(pairs), compile).into_iter();
    let gather = |source: &&Path| {
        let own = Vec::from_iter(known.iter().copied().zip(&mut results));
        let mut builds = Builds::gather(source, own)?;
        builds.left_out.extend(unknown.iter().map(too_old));
        Ok(builds)
    };
    sources.iter().map(gather).collect()
}

impl<'a> Builds<'a> {
    fn gather(source: &Path, results: Vec<(&'a Target, Result<Compilation>)>) -> Result<Self> {
        let (mut builds, mut logs, mut failures) = (Self::default(), Vec::new(), Vec::new());
        for (target, result) in results {
            let Compilation { bytes, log, inputs, started } = result?;
            builds.inputs.extend(inputs);
            builds.started = builds.started.into_iter().chain([started]).min();
            match bytes {
                Some(bytes) => {
                    builds.objects.push((target, bytes));
                    logs.push((target.name.as_str(), log));
                }
                None => failures.push((target, log)),
            }
        }

        let source = source.display();
        if builds.objects.is_empty()
            || failures.iter().any(|(target, _)| target.need != Need::Newer)
        {
            logs.extend(failures.into_iter().map(|(target, log)| (target.name.as_str(), log)));
            let message = format_args!("cannot compile {source}:\n{}", diagnostics::merge(&logs));
            return Err(Error::new(ErrorKind::Compilation, message));
        }
        builds.warnings = diagnostics::merge(&logs);
        for (Target { name, .. }, log) in failures {
            let reason = format!(
                "{source} does not compile for it ({}). Correct the source: \
                 `Build::target({name:?})` in build.rs shows all of the errors.",
                diagnostics::first_error(&log)
            );
            builds.warnings += &format!(
                "\n{name} is left out: {reason} To do without it quietly, list the others in \
                 `Build::targets`."
            );
            builds.left_out.push(LeftOut { target: name.clone(), reason });
        }
        Ok(builds)
    }
}
