//! The build script's part: decides where each module's objects come from, and talks to Cargo.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{env, fs};

use crate::compiler::Compiler;
use crate::record::Folder;
use crate::{Build, Error, ErrorKind, Object, Result, diagnostics, jobs, search};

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
                match self.reuse(&module, &folder, None)? {
                    Ok(()) => continue,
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
        let mut modules = Vec::new();
        for module in wanted {
            module.stale.as_deref().into_iter().for_each(warn);
            if self.is_updating()
                || self.reuse(&module, &self.built(&module), Some(&identity))?.is_err()
            {
                modules.push(module);
            }
        }

        let pairs =
            modules.iter().flat_map(|module| settings.targets.iter().map(|to| (module.source, to)));
        let compile =
            |&(source, target): &(&Path, &String)| compiler.compile(source, target, settings);
        let mut results = jobs::map(&Vec::from_iter(pairs), compile).into_iter();
        for module in &modules {
            let (objects, warnings) = self.gather(module, &mut results)?;
            warn(&warnings);
            objects.iter().for_each(|object| self.watch(&object.inputs));
            let folder = self.built(module);
            // A module with warnings is compiled again next time, so that they are shown again.
            folder
                .write(&objects, if warnings.is_empty() { &identity } else { "with warnings" })?;
            self.embed(module, &folder)?;
            if let Some(prebuilt) = self.prebuilt(module).filter(|_| self.is_updating()) {
                prebuilt.write(&objects, &compiler.version)?;
                warn(&format!("wrote {}", prebuilt.path.display()));
            }
        }
        Ok(())
    }

    /// Embeds the folder's objects if they are up to date. The inner error is why they are not.
    fn reuse(
        &self,
        module: &Module<'_>,
        folder: &Folder<'_>,
        compiler: Option<&str>,
    ) -> Result<Result<(), String>> {
        match folder.check(compiler) {
            Ok(files) => {
                self.watch(&files);
                self.embed(module, folder).map(Ok)
            }
            Err(reason) => Ok(Err(reason)),
        }
    }

    /// Takes one module's results, and gives its objects and warnings.
    fn gather(
        &self,
        module: &Module<'_>,
        results: &mut impl Iterator<Item = Result<Object>>,
    ) -> Result<(Vec<Object>, String)> {
        let targets = &self.build.settings.targets;
        let (mut objects, mut logs) = (Vec::new(), Vec::new());
        for (target, result) in targets.iter().zip(results) {
            match result {
                Ok(object) => {
                    logs.push((target.as_str(), object.warnings().to_owned()));
                    objects.push(object);
                }
                Err(error) if error.kind() == ErrorKind::Compilation => {
                    logs.push((target.as_str(), error.to_string()));
                }
                Err(error) => return Err(error),
            }
        }
        let log = diagnostics::merge(&logs, targets.len());
        if objects.len() < targets.len() {
            let message = format_args!("cannot compile {}:\n{log}", module.source.display());
            return Err(Error::new(ErrorKind::Compilation, message));
        }
        Ok((objects, log))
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
            self.write_index(module, &format!("Err({reason:?})"))?;
        }
        // So that installing a compiler is noticed. Cargo scans a folder to its full depth, which
        // rules out watching all of PATH.
        println!("cargo::rerun-if-env-changed=PATH");
        self.watch(Some("/usr/bin").filter(|path| Path::new(path).exists()).as_slice());
        Ok(())
    }

    fn embed(&self, module: &Module<'_>, folder: &Folder<'_>) -> Result<()> {
        // No absolute paths: Cargo does not run the script again when a project's folder moves.
        let include = |object: PathBuf| match object.strip_prefix(&self.output) {
            Ok(beside_index) => format!("include_bytes!({beside_index:?}),"),
            Err(_) if object.is_absolute() => format!("include_bytes!({object:?}),"),
            Err(_) => {
                format!("include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {object:?})),")
            }
        };
        self.write_index(
            module,
            &format!("Ok(&[{}])", String::from_iter(folder.objects().map(include))),
        )
    }

    /// The index is a `Result` of the images, or of the reason that there are none.
    fn write_index(&self, module: &Module<'_>, result: &str) -> Result<()> {
        fs::create_dir_all(&self.output).map_err(Error::io("create", &self.output))?;
        let path = self.output.join(format!("{}.rs", module.name));
        fs::write(&path, format!("::core::result::Result::{result}\n"))
            .map_err(Error::io("write", &path))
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
