//! The conformance suite's kernels, in each form that it loads.

use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;

use super::compile;
use crate::conformance::TARGETS;
use crate::tree::Generated;

const SOURCE: &str = "tools/conformance/kernels/suite.hip";
const FOLDER: &str = "tools/conformance/kernels/built";

pub fn generate(generated: &mut Generated) -> Result<()> {
    let arch = |target: &str| format!("--offload-arch={target}");
    let bare = |target: &str, version: u32| {
        let flags = vec![arch(target), format!("-mcode-object-version={version}")];
        (format!("{target}-v{version}.hsaco"), flags)
    };
    let bundle = |name: &str, targets: &[&str], compression: &str| {
        let flags = ["--gpu-bundle-output", compression].map(String::from).into_iter();
        (format!("{name}.bundle"), flags.chain(targets.iter().copied().map(arch)).collect())
    };
    let mut forms = Vec::from_iter(TARGETS.into_iter().flat_map(|to| [bare(to, 4), bare(to, 5)]));
    forms.extend([
        bare("gfx1030", 6),
        bare("gfx10-3-generic", 6),
        bundle("gfx803", &["gfx803"], "--no-offload-compress"),
        bundle("all", &TARGETS, "--no-offload-compress"),
        bundle("all-compressed", &TARGETS, "--offload-compress"),
    ]);

    let built = forms.par_iter().map(|(_, flags)| {
        // The later of two flags wins.
        let flags = compile::AMD_FLAGS.iter().copied().chain(flags.iter().map(String::as_str));
        compile::compile(Path::new(SOURCE), &flags.collect::<Vec<_>>())
    });
    for ((name, _), contents) in forms.iter().zip(built.collect::<Result<Vec<_>>>()?) {
        generated.add(Path::new(FOLDER).join(name), contents);
    }
    generated.own_folder(FOLDER);
    Ok(())
}
