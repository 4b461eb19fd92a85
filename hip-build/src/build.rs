use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::path::{Path, PathBuf};

use crate::script::Script;
use crate::settings::Settings;
use crate::targets::{Need, Target};
use crate::{Object, Result, search};

/// How to compile kernels. Relative paths start at the package's folder, where Cargo runs `build.rs`.
#[derive(Clone, Debug, Default)]
pub struct Build {
    pub(crate) settings: Settings,
    pub(crate) compiler: Option<PathBuf>,
    pub(crate) prebuilt: Option<PathBuf>,
    pub(crate) optional: bool,
}

impl Build {
    /// C++17 at `-O3`, whatever Cargo's profile, for those of [`DEFAULT_TARGETS`](crate::DEFAULT_TARGETS)
    /// and [`NEWER_TARGETS`](crate::NEWER_TARGETS) that the compiler knows.
    pub fn new() -> Build {
        Build::default()
    }

    /// Replaces the targets. Each is as clang names it: `gfx1201`, or `gfx90a:xnack+`.
    ///
    /// None of these is ever left out: the build fails unless the compiler knows each, and every source
    /// compiles for it.
    pub fn targets(&mut self, targets: impl IntoIterator<Item = impl AsRef<str>>) -> &mut Build {
        self.settings.targets = targets.into_iter().map(Target::named).collect();
        self
    }

    /// Adds a target, or insists on one of the defaults, as [`targets`](Self::targets) does on its own.
    pub fn target(&mut self, target: &str) -> &mut Build {
        let targets = &mut self.settings.targets;
        targets.retain(|other| other.name != target);
        // Of two builds for one processor, `Module::load` tries the earlier first.
        targets.insert(
            targets.partition_point(|other| other.need == Need::Named),
            Target::named(target),
        );
        self
    }

    /// Defines a macro.
    pub fn define(&mut self, name: &str, value: impl Display) -> &mut Build {
        self.flag(format!("-D{name}={value}"))
    }

    /// Adds a folder to search for included files.
    pub fn include(&mut self, folder: impl AsRef<Path>) -> &mut Build {
        self.flag(OsString::from_iter(["-I".as_ref(), folder.as_ref().as_os_str()]))
    }

    /// Adds an argument for the compiler. It comes after this crate's own, and so overrides them.
    pub fn flag(&mut self, flag: impl AsRef<OsStr>) -> &mut Build {
        self.settings.flags.push(flag.as_ref().into());
        self
    }

    /// Adds several [flags](Self::flag).
    pub fn flags(&mut self, flags: impl IntoIterator<Item = impl AsRef<OsStr>>) -> &mut Build {
        flags.into_iter().fold(self, Build::flag)
    }

    /// Sets the optimisation level, from 0 to 3.
    pub fn opt_level(&mut self, level: u32) -> &mut Build {
        self.settings.opt_level = level;
        self
    }

    /// Adds debug information, with which the simulator names the source line of a fault.
    pub fn debug(&mut self, debug: bool) -> &mut Build {
        self.settings.debug = debug;
        self
    }

    /// Leaves out HIP's headers and device libraries, for source that uses only clang's built-ins.
    pub fn freestanding(&mut self, freestanding: bool) -> &mut Build {
        self.settings.freestanding = freestanding;
        self
    }

    /// Runs this compiler, whatever `HIP_BUILD_COMPILER` says and whatever else is installed.
    pub fn compiler(&mut self, program: impl AsRef<Path>) -> &mut Build {
        self.compiler = Some(program.as_ref().into());
        self
    }

    /// Takes the objects from `folder`, which you commit, so that your users need no compiler.
    ///
    /// They are written only while `HIP_BUILD_UPDATE` is your package's name. If a source, an
    /// included file or a setting has changed since, they are not used: the build warns and compiles
    /// afresh, or fails if there is no compiler.
    pub fn prebuilt(&mut self, folder: impl AsRef<Path>) -> &mut Build {
        self.prebuilt = Some(folder.as_ref().into());
        self
    }

    /// Lets the build succeed with no compiler. `Module::load` then fails, and says what to install.
    ///
    /// This is always so when `DOCS_RS` is set.
    pub fn optional(&mut self, optional: bool) -> &mut Build {
        self.optional = optional;
        self
    }

    /// From a build script: compiles each source for each target, for `hip_rs::include_kernels!`.
    ///
    /// It tells Cargo which files to watch, and hands it the compiler's warnings.
    pub fn compile(&self, sources: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<()> {
        self.settings.check()?;
        let sources = Vec::from_iter(sources.into_iter().map(|path| path.as_ref().to_owned()));
        Script::new(self)?.run(&sources)
    }

    /// From any program: compiles one source for one target, and prints nothing.
    ///
    /// ```no_run
    /// let object = hip_build::Build::new().debug(true).object("scale.hip", "gfx1030")?;
    /// std::fs::write("scale.hsaco", object.bytes())?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn object(&self, source: impl AsRef<Path>, target: &str) -> Result<Object> {
        let settings = Settings { targets: vec![Target::named(target)], ..self.settings.clone() };
        settings.check()?;
        let compiler = search::find(self.compiler.as_deref(), &settings)?;
        compiler.compile(source.as_ref(), target, &settings)?.into_object()
    }
}
