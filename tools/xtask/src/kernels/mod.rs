//! Builds each kernel module for every shipped target, and its twin for NVIDIA GPUs.

mod cache;
mod compile;
mod conformance;
mod declared;
mod limits;
mod manifest;
mod mend;
mod probes;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use hip_kernels::targets::shipped_targets;
use rayon::prelude::*;

use self::compile::Source;
use crate::tree::{Generated, root};

const SHIPPED_SOURCES: &str = "kernels/src/device";
const BUNDLES: &str = "kernels/bundles";
/// hip-rs's tests load these as plain objects, from `hsaco/<target>` in the same folder.
const TEST_SOURCES: &str = "hip-rs/tests/kernels";
const TWINS: &str = "tools/hip-cuda/ptx";

#[derive(clap::Args)]
pub struct Arguments {
    /// Compile nothing, and write the shipped code objects as `DIR/<target>/<module>.hsaco`.
    #[arg(long, value_name = "DIR")]
    extract: Option<PathBuf>,
    /// Build only these modules, to try a change quickly. The manifest is left out of date.
    #[arg(long, value_name = "MODULE", num_args = 1.., conflicts_with = "extract")]
    only: Vec<String>,
    /// With `--check`, compile the shipped modules for only every third build, from this one on.
    #[arg(long, value_name = "NUMBER", conflicts_with = "extract")]
    third: Option<usize>,
}

pub fn run(arguments: &Arguments, only_check: bool) -> Result<()> {
    if let Some(folder) = &arguments.extract {
        return extract(folder);
    }
    // Everything else is compiled from it.
    let mut header = Generated::default();
    header.add(declared::PATH, declared::text()?);
    header.settle(only_check)?;

    // A check takes nothing on trust.
    let build = if only_check { checked_object } else { cache::object };
    let mut generated = Generated::default();
    let targets = Vec::from_iter(shipped_targets());
    let objects = |source: &Source| {
        let built = targets.par_iter().map(|&target| Ok((target, build(source, target)?)));
        built.collect::<Result<Vec<_>>>()
    };
    ensure!(only_check || arguments.third.is_none(), "--third needs --check");
    let bundles = chosen_sources(&arguments.only)?.into_par_iter().map(|source| {
        let objects = targets.par_iter().enumerate().map(|(at, &target)| {
            let is_compiled = arguments.third.is_none_or(|third| at % 3 == third % 3);
            Ok((
                target,
                if is_compiled { build(&source, target) } else { shipped(&source, target) }?,
            ))
        });
        let bundle = compile::bundle(&objects.collect::<Result<Vec<_>>>()?)?;
        Ok((format!("{BUNDLES}/{}.hipfb", source.name), bundle))
    });
    for (path, bundle) in bundles.collect::<Result<Vec<_>>>()? {
        generated.add(path, bundle);
    }
    if !arguments.only.is_empty() {
        return generated.settle(only_check);
    }
    generated.add(Path::new(BUNDLES).join(manifest::FILE), manifest::text()?);
    generated.own_folder(BUNDLES);
    for source in test_sources()? {
        for (target, object) in objects(&source)? {
            let folder = format!("{TEST_SOURCES}/hsaco/{target}");
            generated.add(format!("{folder}/{}.hsaco", source.name), object);
            generated.own_folder(folder);
        }
    }
    conformance::generate(&mut generated)?;
    probes::generate(&mut generated)?;
    generated.settle(only_check)
}

fn shipped(source: &Source, target: &str) -> Result<Vec<u8>> {
    let module = hip_kernels::modules().into_iter().find(|module| module.name() == source.name);
    let objects = module.context("the module is not shipped")?.unpacked()?;
    let object = objects.iter().find(|object| object.target().processor() == target);
    Ok(object
        .with_context(|| format!("{} has no build for {target}", source.name))?
        .bytes()
        .to_vec())
}

fn checked_object(source: &Source, target: &str) -> Result<Vec<u8>> {
    let object = compile::code_object(source, target)?;
    limits::enforce(&object).with_context(|| format!("{} for {target}", source.name))?;
    Ok(object)
}

/// Writes the twins, which git ignores, and the manifest by which `hip-cuda` knows that they are current.
pub fn write_twins() -> Result<()> {
    let sources = [shipped_sources(), test_sources()?].concat();
    let twins: Vec<_> = sources.par_iter().map(cache::twin).collect::<Result<_>>()?;
    let mut generated = Generated::default();
    for (source, ptx) in sources.iter().zip(twins) {
        // Only PTX shows it as an instruction, and the sources are the same for every target.
        ensure!(
            !String::from_utf8_lossy(&ptx).contains(".rn.bf16"),
            "{} rounds to bf16 without `narrow`, which an old hipRTC would truncate",
            source.name
        );
        generated.add(format!("{TWINS}/{}.ptx", source.name), ptx);
    }
    generated.add(Path::new(TWINS).join(manifest::FILE), manifest::text()?);
    generated.add(Path::new(TWINS).join(".gitignore"), "*\n!.gitignore\n");
    generated.own_folder(TWINS);
    generated.write()
}

fn extract(folder: &Path) -> Result<()> {
    for module in hip_kernels::modules() {
        for object in module.unpacked()? {
            let folder = folder.join(object.target().processor());
            let path = folder.join(module.name()).with_extension("hsaco");
            fs::create_dir_all(&folder)
                .and_then(|()| fs::write(&path, object.bytes()))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
    }
    Ok(())
}

fn shipped_sources() -> Vec<Source> {
    let source = |module: hip_kernels::Shipped| {
        let (file, definition) = module.source();
        let path = Path::new(SHIPPED_SOURCES).join(file);
        Source { name: module.name().into(), path, definition }
    };
    hip_kernels::modules().into_iter().map(source).collect()
}

/// The shipped modules with these names, or all if there are no names.
fn chosen_sources(names: &[String]) -> Result<Vec<Source>> {
    let all = shipped_sources();
    let named = |name: &String| {
        let source = all.iter().find(|source| source.name == *name);
        source.cloned().with_context(|| format!("there is no module called {name}"))
    };
    if names.is_empty() { Ok(all) } else { names.iter().map(named).collect() }
}

fn test_sources() -> Result<Vec<Source>> {
    Ok(files_below(Path::new(TEST_SOURCES), "hip")?.into_iter().map(Source::from).collect())
}

/// The sorted files with this extension. Paths are relative to the workspace, as clang gets them.
fn files_below(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let listing = fs::read_dir(root().join(folder));
    let mut paths = Vec::new();
    for entry in listing.with_context(|| format!("cannot list {}", folder.display()))? {
        let path = folder.join(entry?.file_name());
        if root().join(&path).is_dir() {
            paths.extend(files_below(&path, extension)?);
        } else if path.extension().is_some_and(|own| own == extension) {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}
