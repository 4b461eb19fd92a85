//! The build script's part: decides where each module's objects come from, and talks to Cargo.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{env, fs};

use crate::compiler::Compiler;
use crate::index::Index;
use crate::record::{Contents, Folder};
use crate::targets::LeftOut;
use crate::{Build, Error, ErrorKind, Result, builds, search};

const UPDATE: &str = "HIP_BUILD_UPDATE";
const DOCS_RS: &str = "DOCS_RS";

/// The source of each module so far, over all calls, since they share one output folder.
static NAMES: Mutex<BTreeMap<String, PathBuf>> = Mutex::new(BTreeMap::new());

pub(crate) struct Script<'a> {
    build: &'a Build,
    package: String,
    /// Where `include_kernels!` looks.
    output: PathBuf,
    roots: [(&'static str, String); 2],
}

struct Module<'a> {
    name: &'a str,
    source: &'a Path,
    /// Why its prebuilt objects were passed over.
    stale: Option<String>,
}

impl<'a> Script<'a> {
    pub fn new(build: &'a Build) -> Result<Script<'a>> {
        let variable = |name| {
            env::var(name).map_err(|cause| {
                Error::invalid(format_args!(
                    "Build::compile is for build scripts, and {name} is unusable ({cause}): \
                     elsewhere, call Build::object"
                ))
            })
        };
        let output = variable("OUT_DIR")?;
        Ok(Script {
            build,
            package: variable("CARGO_PKG_NAME")?,
            output: Path::new(&output).join("hip-build"),
            roots: [("$OUT_DIR", output), ("$CARGO_MANIFEST_DIR", variable("CARGO_MANIFEST_DIR")?)],
        })
    }

    pub fn run(&self, sources: &[PathBuf]) -> Result<()> {
        for name in [search::OVERRIDE, search::ROCM_PATH, UPDATE, DOCS_RS] {
            println!("cargo::rerun-if-env-changed={name}");
        }
        let mut remaining = Vec::new();
        for mut module in modules(sources)? {
            self.watch(&[module.source]);
            if let Some(folder) = self.prebuilt(&module).filter(|_| !self.is_updating()) {
                // A missing path would make Cargo run the script at every build.
                self.watch(Some(&folder.path).filter(|path| path.exists()).as_slice());
                match folder.check(None) {
                    Ok(contents) => {
                        self.embed_prebuilt(&module, contents)?;
                        continue;
                    }
                    Err(reason) => module.stale = Some(self.describe_stale(&module, &reason)),
                }
            }
            remaining.push(module);
        }
        if remaining.is_empty() {
            return Ok(());
        }
        match search::find(self.build.compiler.as_deref(), &self.build.settings) {
            Ok(compiler) => self.compile(&compiler, remaining),
            Err(missing) => self.do_without(&remaining, missing),
        }
    }

    fn compile(&self, compiler: &Compiler, wanted: Vec<Module<'_>>) -> Result<()> {
        let settings = &self.build.settings;
        let identity = compiler.identity();
        if !settings.targets.iter().all(|target| compiler.knows(target)) {
            self.watch_for_compilers();
        }
        let mut modules = Vec::new();
        for module in wanted {
            module.stale.as_deref().into_iter().for_each(warn);
            match self.built(&module).check(Some(&identity)) {
                Ok(contents) if contents.untried.is_empty() && !self.is_updating() => {
                    self.embed(&module, &contents)?;
                }
                _ => modules.push(module),
            }
        }

        let sources = Vec::from_iter(modules.iter().map(|module| module.source));
        for (module, builds) in modules.iter().zip(builds::compile(compiler, &sources, settings)) {
            let builds = builds?;
            warn(builds.warnings.trim_start());
            // A module with warnings is compiled again next time, so that they are shown again.
            let made_by = if builds.warnings.is_empty() { &identity } else { "with warnings" };
            self.embed(module, &self.built(module).write(&builds, made_by)?)?;
            if let Some(prebuilt) = self.prebuilt(module).filter(|_| self.is_updating()) {
                prebuilt.write(&builds, &compiler.version)?;
                let lacking = Vec::from_iter(builds.left_out.iter().map(|each| &*each.target));
                let without = if lacking.is_empty() { "" } else { ", without " };
                warn(&format!("wrote {}{without}{}", prebuilt.path.display(), lacking.join(", ")));
            }
        }
        Ok(())
    }

    fn do_without(&self, modules: &[Module<'_>], missing: Error) -> Result<()> {
        let allowed =
            (self.build.optional || env::var_os(DOCS_RS).is_some()) && !self.is_updating();
        for module in modules {
            let error = match &module.stale {
                Some(stale) => Error::new(ErrorKind::Stale, format_args!("{stale}\n{missing}")),
                None => Error::new(missing.kind(), &missing),
            };
            if !allowed {
                return Err(error);
            }
            let reason = format!("{} was not compiled: {error}", module.source.display());
            self.index(module).refuse(&reason)?;
        }
        self.watch_for_compilers();
        Ok(())
    }

    fn embed(&self, module: &Module<'_>, contents: &Contents) -> Result<()> {
        self.watch(&contents.files);
        self.index(module).embed(&contents.objects, &contents.left_out)
    }

    fn embed_prebuilt(&self, module: &Module<'_>, mut contents: Contents) -> Result<()> {
        let fix = format!("To write them afresh, build with {UPDATE}={}.", self.package);
        for each in &mut contents.left_out {
            each.reason += &format!(" These objects are prebuilt. {fix}");
        }
        if !contents.untried.is_empty() {
            let (source, targets) = (module.source.display(), contents.untried.join(", "));
            let reason = format!("the prebuilt objects of {source} lack {targets}. {fix}");
            warn(&reason);
            let untried = contents.untried.drain(..);
            contents
                .left_out
                .extend(untried.map(|target| LeftOut { target, reason: reason.clone() }));
        }
        self.embed(module, &contents)
    }

    fn index<'m>(&'m self, module: &Module<'m>) -> Index<'m> {
        Index { folder: &self.output, module: module.name }
    }

    fn describe_stale(&self, module: &Module<'_>, reason: &str) -> String {
        format!(
            "the prebuilt objects of {} are out of date: {reason}. \
             To write them, build with {UPDATE}={}",
            module.source.display(),
            self.package
        )
    }

    /// The variable names one package, so that no dependency's folder is ever written to.
    fn is_updating(&self) -> bool {
        env::var(UPDATE).is_ok_and(|package| package == self.package)
    }

    fn built<'m>(&'m self, module: &Module<'m>) -> Folder<'m> {
        self.folder(&self.output, module)
    }

    fn prebuilt<'m>(&'m self, module: &Module<'m>) -> Option<Folder<'m>> {
        Some(self.folder(self.build.prebuilt.as_ref()?, module))
    }

    fn folder<'m>(&'m self, parent: &Path, module: &Module<'m>) -> Folder<'m> {
        let (settings, roots) = (&self.build.settings, &self.roots);
        Folder { path: parent.join(module.name), source: module.source, settings, roots }
    }

    /// So that installing a compiler is noticed. Cargo scans a folder to its full depth, which rules out
    /// watching all of PATH.
    fn watch_for_compilers(&self) {
        println!("cargo::rerun-if-env-changed=PATH");
        self.watch(Some("/usr/bin").filter(|path| Path::new(path).exists()).as_slice());
    }

    /// What the script itself writes is newer than its start, so Cargo would run it for ever.
    fn watch(&self, paths: &[impl AsRef<Path>]) {
        let [(_, output), _] = &self.roots;
        for path in paths.iter().map(AsRef::as_ref).filter(|path| !path.starts_with(output)) {
            println!("cargo::rerun-if-changed={}", path.display());
        }
    }
}

fn modules(sources: &[PathBuf]) -> Result<Vec<Module<'_>>> {
    let mut modules = Vec::new();
    for source in sources {
        fs::metadata(source).map_err(Error::io("read", source))?;
        let name = source.file_stem().and_then(|name| name.to_str()).filter(|_| source.is_file());
        let name = name.ok_or_else(|| {
            Error::invalid(format_args!("{} is not a file with a UTF-8 name", source.display()))
        })?;
        let mut taken = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(other) = taken.insert(name.into(), source.clone()) {
            return Err(Error::invalid(format_args!(
                "{} and {} would both be the module `{name}`: rename one",
                other.display(),
                source.display()
            )));
        }
        modules.push(Module { name, source, stale: None });
    }
    Ok(modules)
}

fn warn(text: &str) {
    text.lines().for_each(|line| println!("cargo::warning={line}"));
}
