//! Works out what glibc's loader would load, without loading it.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use hip_sys::internal::Refusal;

use super::c_runtime;
use super::cache::{self, Cache};
use super::configuration::{self, MOST_FOLDERS};
use crate::files::library::{Linkage, MOST_DEPENDENCIES, Terms};
use crate::files::{Fault, Root, os};
use crate::{Machine, Variables};

/// The built-in folders of the Debian and Red Hat families.
const DEFAULT_FOLDERS: [&str; 6] = [
    "/lib/x86_64-linux-gnu",
    "/usr/lib/x86_64-linux-gnu",
    "/lib64",
    "/usr/lib64",
    "/lib",
    "/usr/lib",
];
/// What packages add to `ld.so.conf`, for a folder that leaves that file out.
const USUALLY_CONFIGURED: [&str; 4] =
    ["/opt/rocm/lib", "/opt/amdgpu/lib/x86_64-linux-gnu", "/usr/local/lib", "/usr/lib/wsl/lib"];
const MOST_PROBLEMS: usize = 8;

/// A library in a process.
#[derive(Clone)]
pub(crate) struct Loaded {
    /// The name or path that was asked for.
    name: String,
    pub(crate) path: PathBuf,
    pub(crate) real_path: PathBuf,
    pub(crate) linkage: Linkage,
    pub(crate) terms: Rc<Terms>,
    /// Its own `DT_RPATH`, then those of the libraries that brought it in.
    rpath: Vec<PathBuf>,
}

pub(crate) enum Problem {
    Missing {
        name: String,
        needed_by: PathBuf,
    },
    Damaged {
        path: PathBuf,
        fault: Fault,
    },
    /// `other` is the library that needs a lacking version, or that should have a lacking symbol.
    Refused {
        refusal: Refusal,
        other: Option<PathBuf>,
    },
}

/// The libraries that a process would hold, and those that it would fail on.
#[derive(Clone, Default)]
pub(crate) struct Process {
    libraries: Vec<Loaded>,
    /// How many of them it had from its start.
    preloaded: usize,
}

impl Process {
    pub(crate) fn libraries(&self) -> &[Loaded] {
        &self.libraries
    }

    pub(super) fn preloaded(&self) -> &[Loaded] {
        &self.libraries[..self.preloaded]
    }

    /// Notes that the process has all its libraries so far from its start.
    pub(super) fn start(&mut self) {
        self.preloaded = self.libraries.len();
    }

    pub(crate) fn by_name(&self, name: &str) -> Option<&Loaded> {
        self.libraries
            .iter()
            .find(|loaded| loaded.name == name || loaded.linkage.name.as_deref() == Some(name))
    }

    /// The first library whose file name starts with `prefix`.
    pub(crate) fn find(&self, prefix: &str) -> Option<&Loaded> {
        let name = |loaded: &Loaded| Some(loaded.path.file_name()?.to_string_lossy().into_owned());
        self.libraries
            .iter()
            .find(|loaded| name(loaded).is_some_and(|name| name.starts_with(prefix)))
    }
}

pub(crate) struct Loader<'a> {
    pub(crate) machine: &'a Machine,
    pub(super) root: &'a Root,
    pub(super) variables: &'a Variables,
    pub(crate) library_path: Vec<PathBuf>,
    cache: Result<Cache, Fault>,
    configured: Option<Vec<PathBuf>>,
    /// Whether this is a whole system, and not a folder with a few of its files.
    pub(crate) has_c_library: bool,
    /// The process's C library, and GCC's if it is known to have that.
    c_runtime: OnceCell<Vec<Loaded>>,
}

impl<'a> Loader<'a> {
    pub(crate) fn new(machine: &'a Machine) -> Self {
        let root = &machine.root;
        let list = machine.variables.get("LD_LIBRARY_PATH").unwrap_or_default().as_encoded_bytes();
        let folders = list.split(|byte| b":;".contains(byte)).filter(|folder| !folder.is_empty());
        let mut loader = Loader {
            machine,
            root,
            variables: &machine.variables,
            c_runtime: OnceCell::new(),
            library_path: folders.take(MOST_FOLDERS).map(|f| os::string_from(f).into()).collect(),
            cache: Cache::read(root),
            configured: configuration::folders(root),
            has_c_library: false,
        };
        loader.has_c_library = loader.open("libc.so.6".as_ref(), None).is_some();
        loader
    }

    pub(super) fn libc(&self) -> Option<&Loaded> {
        self.c_runtime().iter().find(|library| library.path.ends_with("libc.so.6"))
    }

    /// glibc's release, or a slightly older one. `None` if the files do not tell.
    pub(crate) fn glibc(&self) -> Option<[u32; 2]> {
        c_runtime::glibc_release(&self.libc()?.terms)
    }

    /// The library of the C runtime called `name`. Those of glibc lie together.
    pub(crate) fn c_runtime_part(&self, name: &str) -> Option<Loaded> {
        let held = self.c_runtime().iter().find(|library| library.path.ends_with(name));
        let is_glibcs = c_runtime::includes(name) && !name.starts_with("libgcc_s");
        held.cloned().or_else(|| {
            let libc = self.libc().filter(|_| is_glibcs)?;
            self.open(&libc.path.with_file_name(name), None)?.ok()
        })
    }

    fn c_runtime(&self) -> &[Loaded] {
        self.c_runtime.get_or_init(|| {
            let mut files = c_runtime::mapped(self.root);
            if files.is_empty() {
                files.push("libc.so.6".into());
            }
            files.iter().filter_map(|file| self.open(file, None)?.ok()).collect()
        })
    }

    pub(crate) fn cache_damage(&self) -> Option<(&'static str, Fault)> {
        let fault = *self.cache.as_ref().err()?;
        (fault != Fault::ABSENT).then_some((cache::FILE, fault))
    }

    /// The folders that `ldconfig` would put in the cache.
    pub(crate) fn configured(&self) -> &[PathBuf] {
        self.configured.as_deref().unwrap_or_default()
    }

    /// Reads one library, by path or by bare name. `None` if there is no such file.
    pub(crate) fn open(
        &self,
        name: &Path,
        needer: Option<&Loaded>,
    ) -> Option<Result<Loaded, Problem>> {
        let read = |path: PathBuf| match self.root.library(&path) {
            Ok(contents) => Ok(self.loaded(name, path, contents, needer)),
            Err(fault) => Err(Problem::Damaged { path, fault }),
        };
        if name.as_os_str().as_encoded_bytes().contains(&b'/') {
            return self.root.exists(name).then(|| read(name.to_owned()));
        }
        // The loader passes over these, and speaks of them only if it finds nothing better.
        let mut passed_over = None;
        for path in self.candidates(name, needer).filter(|path| self.root.exists(path)) {
            let outcome = read(path);
            let Err(Problem::Damaged {
                fault: Fault::OtherArchitecture | Fault::ABSENT | Fault::DENIED,
                ..
            }) = outcome
            else {
                return Some(outcome);
            };
            passed_over.get_or_insert(outcome);
        }
        passed_over
    }

    /// Adds `library` and all that it needs to `process`, breadth first as the loader does.
    pub(crate) fn load(&self, process: &mut Process, library: Loaded) -> Vec<Problem> {
        if process.libraries.iter().any(|held| held.real_path == library.real_path) {
            return Vec::new();
        }
        let first = process.libraries.len();
        let problems = self.add_with_dependencies(process, library);
        match problems.is_empty() {
            true => self.objections(process, &process.libraries[first..]),
            false => problems,
        }
    }

    fn add_with_dependencies(&self, process: &mut Process, library: Loaded) -> Vec<Problem> {
        let (mut problems, mut asked) = (Vec::new(), Vec::new());
        let mut next = process.libraries.len();
        process.libraries.push(library);
        while let Some(needer) = process.libraries.get(next).cloned() {
            next += 1;
            for name in &needer.linkage.needs {
                if c_runtime::includes(name)
                    || asked.contains(name)
                    || process.by_name(name).is_some()
                {
                    continue;
                }
                if asked.len() == MOST_DEPENDENCIES {
                    problems.push(Problem::Damaged { path: needer.path, fault: Fault::TooLarge });
                    return problems;
                }
                asked.push(name.clone());
                match self.open(name.as_ref(), Some(&needer)) {
                    Some(Ok(loaded)) => process.libraries.push(loaded),
                    Some(Err(problem)) => problems.push(problem),
                    None if name.starts_with("libstdc++.so") && !self.has_c_library => {}
                    None => problems.push(Problem::Missing {
                        name: name.clone(),
                        needed_by: needer.path.clone(),
                    }),
                }
                if problems.len() == MOST_PROBLEMS {
                    return problems;
                }
            }
        }
        problems
    }

    fn loaded(
        &self,
        name: &Path,
        path: PathBuf,
        (linkage, terms): (Linkage, Terms),
        needer: Option<&Loaded>,
    ) -> Loaded {
        let own = linkage.rpath.as_deref().filter(|_| linkage.runpath.is_none());
        let inherited = needer.iter().flat_map(|needer| needer.rpath.iter().cloned());
        Loaded {
            name: name.to_string_lossy().into_owned(),
            real_path: self.root.real_path(&path).unwrap_or_else(|_| path.clone()),
            rpath: expand(own, &path).into_iter().chain(inherited).take(MOST_FOLDERS).collect(),
            path,
            linkage,
            terms: terms.into(),
        }
    }

    /// The files called `name` in the system's own folders, whatever the variables say.
    pub(crate) fn in_system(&self, name: &Path) -> Vec<PathBuf> {
        let cached = self.cache.iter().flat_map(|c| c.paths_of(self.root, &name.to_string_lossy()));
        cached.chain(DEFAULT_FOLDERS.map(|folder| Path::new(folder).join(name))).collect()
    }

    fn candidates(&self, name: &Path, needer: Option<&Loaded>) -> impl Iterator<Item = PathBuf> {
        let runpath = needer.and_then(|needer| needer.linkage.runpath.as_deref());
        let mut first =
            needer.filter(|_| runpath.is_none()).map_or(Vec::new(), |n| n.rpath.clone());
        first.extend(self.library_path.iter().cloned());
        first.extend(needer.map_or(Vec::new(), |needer| expand(runpath, &needer.path)));

        let mut last = Vec::from(DEFAULT_FOLDERS.map(PathBuf::from));
        let mut cached = Vec::new();
        match (&self.cache, &self.configured) {
            (Ok(cache), _) => cached = cache.paths_of(self.root, &name.to_string_lossy()),
            (Err(_), Some(folders)) => first.extend(folders.iter().cloned()),
            (Err(_), None) if needer.is_none() => {}
            (Err(_), None) => {
                first.extend(needer.and_then(|needer| needer.path.parent()).map(Path::to_owned));
                last.extend(USUALLY_CONFIGURED.map(PathBuf::from));
            }
        }
        let inside =
            |folders: Vec<PathBuf>| folders.into_iter().map(move |folder| folder.join(name));
        inside(first).chain(cached).chain(inside(last))
    }
}

/// The folders in the `DT_RPATH` or `DT_RUNPATH` of the library at `path`.
fn expand(list: Option<&str>, path: &Path) -> Vec<PathBuf> {
    let origin = path.parent().unwrap_or(Path::new("/"));
    let folders = list.unwrap_or_default().split(':').filter(|folder| !folder.is_empty());
    let expand =
        |folder: &str| match folder.strip_prefix("$ORIGIN").or(folder.strip_prefix("${ORIGIN}")) {
            Some(rest) => {
                let mut folder = origin.as_os_str().to_owned();
                folder.push(rest);
                Path::new(&folder).components().collect()
            }
            None => PathBuf::from(folder),
        };
    folders.take(MOST_FOLDERS).map(expand).collect()
}
