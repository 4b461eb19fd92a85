//! The conformance suite's kernels, in each form that it loads.

use std::path::Path;

use anyhow::Result;
use hip_kernels::targets::shipped_targets;
use rayon::prelude::*;

use super::compile;
use crate::conformance::targets;
use crate::tree::Generated;

const SOURCE: &str = "tools/conformance/kernels/suite.hip";
const FOLDER: &str = "tools/conformance/kernels/built";

pub fn generate(generated: &mut Generated) -> Result<()> {
    let bare = |target: &'static str, version: u32| {
        let flags = vec![format!("-mcode-object-version={version}")];
        (format!("{target}-v{version}.hsaco"), vec![target], flags)
    };
    let bundle = |name: &str, targets: &[&'static str], compression: &str| {
        let flags = vec!["--gpu-bundle-output".into(), compression.into()];
        (format!("{name}.bundle"), targets.to_vec(), flags)
    };
    // The other processors take a sibling's build, as they do of the shipped kernels.
    let builds = Vec::from_iter(shipped_targets().filter(|target| targets().contains(target)));
    let mut forms = Vec::from_iter(builds.iter().flat_map(|&to| [bare(to, 4), bare(to, 5)]));
    forms.extend([
        bare("gfx1030", 6),
        bare("gfx10-3-generic", 6),
        bundle("gfx803", &["gfx803"], "--no-offload-compress"),
        bundle("all", &builds, "--no-offload-compress"),
        bundle("all-compressed", &builds, "--offload-compress"),
    ]);

    let built = forms.par_iter().map(|(_, targets, flags)| {
        let flags = Vec::from_iter(flags.iter().map(String::as_str));
        compile::with_flags(Path::new(SOURCE), targets, &flags)
    });
    for ((name, ..), contents) in forms.iter().zip(built.collect::<Result<Vec<_>>>()?) {
        generated.add(Path::new(FOLDER).join(name), contents);
    }
    generated.own_folder(FOLDER);
    Ok(())
}
