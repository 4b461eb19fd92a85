//! rocBLAS, which MIOpen calls, aborts the process on a target for which it has no files.
//!
//! It finds them as its `tensile_host.cpp` says.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::files::Root;
use crate::libraries::adding_to_library_path;
use crate::libraries::packaging::{self, Wheel};
use crate::{Finding, Machine, Severity, codes, escape, shell_quote};

const FOLDER_VARIABLE: &str = "ROCBLAS_TENSILE_LIBPATH";
const MOST_FOLDERS: usize = 256;

/// The Tensile files of one rocBLAS.
pub(crate) struct Files {
    library: PathBuf,
    folder: PathBuf,
    flat: Catalogue,
    /// By the names of the folders for single targets, such as `gfx1100` and `gfx90a-xnack-`.
    by_folder: BTreeMap<String, Catalogue>,
}

/// What one folder of Tensile files offers.
struct Catalogue {
    processors: BTreeSet<String>,
    /// Whether it has one `TensileLibrary.dat` for every target, with which rocBLAS always starts.
    is_shared: bool,
}

impl Files {
    /// `library` is rocBLAS's path as the loader found it, since rocBLAS follows no link to itself.
    pub(crate) fn of(Machine { root, variables }: &Machine, library: &Path) -> Files {
        let folder = library.parent().and_then(|folder| root.real_path(folder).ok());
        let library = folder.zip(library.file_name()).map_or(library.into(), |(f, n)| f.join(n));
        // An empty value counts too, and leads nowhere.
        let chosen = variables.get(FOLDER_VARIABLE).map(PathBuf::from);
        let folder = chosen.unwrap_or_else(|| usual_folder(root, &library));
        Files::in_folder(root, library, folder)
    }

    fn in_folder(root: &Root, library: PathBuf, folder: PathBuf) -> Files {
        let listed = Path::new(if folder == Path::new("") { "/" } else { "" }).join(&folder);
        let names = root.list(&listed, |name| name.starts_with("gfx")).unwrap_or_default();
        let by_folder = (names.iter().take(MOST_FOLDERS))
            .map(|name| (escape(name), Catalogue::of(root, &listed.join(name))))
            .collect();
        Files { flat: Catalogue::of(root, &listed), by_folder, library, folder }
    }

    /// The processors that it has files for, in any mode.
    pub(crate) fn processors(&self) -> BTreeSet<String> {
        let own = self.by_folder.iter().filter_map(|(name, catalogue)| {
            let processor = name.split('-').next()?;
            catalogue.serves(processor).then(|| processor.to_owned())
        });
        own.chain(self.flat.processors.iter().cloned()).collect()
    }

    /// Whether rocBLAS finds files for `target`, such as `gfx90a` or `gfx90a:sramecc+:xnack-`.
    pub(crate) fn serves(&self, target: &str) -> bool {
        self.catalogues_for(target).iter().any(|catalogue| catalogue.serves(processor_of(target)))
    }

    /// Those that rocBLAS may take. There are several if `target` leaves a mode open.
    fn catalogues_for(&self, target: &str) -> Vec<&Catalogue> {
        let processor = processor_of(target);
        let xnack = target.split(':').find(|mode| mode.starts_with("xnack"));
        if let Some(exact) =
            xnack.and_then(|mode| self.by_folder.get(&format!("{processor}-{mode}")))
        {
            return vec![exact];
        }
        let may_be_taken = |name: &str| match name.split_once('-') {
            Some((own, variant)) => own == processor && (xnack.is_none() || variant == "strict"),
            None => false,
        };
        let variants = self.by_folder.iter().filter(|(name, _)| may_be_taken(name));
        let plain = self.by_folder.get(processor).unwrap_or(&self.flat);
        variants.map(|(_, catalogue)| catalogue).chain([plain]).collect()
    }

    pub(crate) fn check(&self, machine: &Machine, target: &str) -> Result<(), Finding> {
        if self.serves(target) {
            return Ok(());
        }
        let (processor, offered) = (processor_of(target), self.processors());
        let folder = escape(&self.folder);
        let wheel = Wheel::of(&self.library).filter(|wheel| wheel.excludes(processor));
        let cause = match (machine.variables.get(FOLDER_VARIABLE), wheel) {
            (Some(value), _) if value.is_empty() => format!("{FOLDER_VARIABLE} is set and empty"),
            (None, Some(wheel)) => {
                format!("its wheel, {}, is for another family of GPUs", escape(wheel.name()))
            }
            _ if offered.is_empty() => format!("{folder} has none for any target"),
            _ if offered.contains(processor) => {
                format!("{folder} has none that it would take for {}", escape(target))
            }
            _ => format!("{folder} has files only for {}", Vec::from_iter(offered).join(", ")),
        };
        let starts = self.catalogues_for(target).iter().any(|catalogue| catalogue.is_shared);
        let outcome = if starts { "has no kernels for" } else { "would abort the process on" };
        let summary = format!("MIOpen's rocBLAS {outcome} a {processor}, since {cause}");
        let fix = self.fix(machine, target);
        Err(Finding::new(codes::ROCBLAS_TARGET_MISSING, Severity::Warning, summary, fix))
    }

    fn fix(&self, Machine { root, variables }: &Machine, target: &str) -> String {
        let processor = processor_of(target);
        if variables.get(FOLDER_VARIABLE).is_some() {
            return format!("unset {FOLDER_VARIABLE}, or set it to files for {processor}");
        }
        if let Some(wheel) = Wheel::of(&self.library) {
            return installing_wheel(root, &wheel, processor);
        }
        let real = root.real_path(&self.library).unwrap_or_default();
        if real.parent().is_some_and(|folder| Some(folder) != self.library.parent())
            && !root.exists(&self.folder)
        {
            return format!(
                "rocBLAS looks beside the link {}: run `export {FOLDER_VARIABLE}={}`",
                escape(&self.library),
                shell_quote(real.with_file_name("rocblas/library"))
            );
        }
        let has_files = |folder: &PathBuf| {
            Files::in_folder(root, PathBuf::new(), folder.join("rocblas/library")).serves(target)
        };
        let is_fedoras = self.library.starts_with("/usr/lib64");
        match packaging::fedoras_families(root).into_iter().filter(|_| is_fedoras).find(has_files) {
            Some(folder) => {
                format!("use the build for this GPU: {}", adding_to_library_path(&folder))
            }
            None => format!(
                "install a rocBLAS that is built for {processor}, or set {FOLDER_VARIABLE} to \
                 such files"
            ),
        }
    }
}

impl Catalogue {
    fn of(root: &Root, folder: &Path) -> Catalogue {
        let list = |is_wanted: fn(&str) -> bool| root.list(folder, is_wanted).unwrap_or_default();
        let mut names = list(|name| is_shared_catalogue(name) || has_own_catalogue(name));
        let is_shared = names.iter().any(|name| is_shared_catalogue(&name.to_string_lossy()));
        if is_shared {
            // Then only the code objects tell the targets.
            names.extend(list(|name| name.contains("gfx") && name.ends_with("co")));
        }
        let processors = names.iter().filter_map(|name| {
            let name = name.to_str()?;
            name[name.find("gfx")?..].split(['.', '-', '_']).next().map(escape)
        });
        Catalogue { processors: processors.collect(), is_shared }
    }

    fn serves(&self, processor: &str) -> bool {
        self.processors.contains(processor) || self.is_shared && self.processors.is_empty()
    }
}

fn is_shared_catalogue(name: &str) -> bool {
    ["TensileLibrary.dat", "TensileLibrary.yaml"].contains(&name)
}

/// As in `TensileLibrary_lazy_gfx906.dat` and `TensileLibrary_gfx906.dat`.
fn has_own_catalogue(name: &str) -> bool {
    ["TensileLibrary_lazy_gfx", "TensileLibrary_gfx"].iter().any(|start| name.starts_with(start))
}

fn processor_of(target: &str) -> &str {
    target.split(':').next().unwrap_or(target)
}

/// The processor whose files serve `processor` as well, since their code is the same or a subset.
pub(crate) fn sibling_of(processor: &str) -> Option<&'static str> {
    match processor.strip_prefix("gfx")? {
        "902" | "909" | "90c" => Some("gfx900"),
        "1011" | "1012" | "1013" => Some("gfx1010"),
        "1031" | "1032" | "1033" | "1034" | "1035" | "1036" => Some("gfx1030"),
        _ => None,
    }
}

/// PyPI has only placeholders under the names of AMD's wheels, so the index matters.
fn installing_wheel(root: &Root, wheel: &Wheel, processor: &str) -> String {
    let version = wheel.release(root).map_or(String::new(), |release| format!("=={release}"));
    if wheel.folder == "torch" {
        format!("install a PyTorch that is built for {processor}, such as AMD's own wheels for it")
    } else if wheel.family().is_some() {
        format!(
            "run `pip install --force-reinstall --index-url INDEX 'rocm[libraries]'`, where INDEX \
             is AMD's index of wheels for {processor}"
        )
    } else {
        format!(
            "run `pip install --index-url INDEX {}`, where INDEX is AMD's index that the other \
             wheels came from",
            shell_quote(format!("rocm-sdk-device-{processor}{version}"))
        )
    }
}

/// The first of rocBLAS's places that exists. Debian's patch puts one with a version before them.
fn usual_folder(root: &Root, library: &Path) -> PathBuf {
    let major = |name: &str| name.split('.').find_map(|part| part.parse::<u32>().ok());
    let own = library.file_name().and_then(|name| major(name.to_str()?));
    // rocBLAS 2 is `librocblas.so.0`.
    let is_own = |version| own == Some(version) || (own, version) == (Some(0), 2);
    let beside = library.with_file_name("rocblas");
    let versions = root.list(&beside, |name| major(name).is_some_and(is_own)).unwrap_or_default();
    let versioned = versions.last().map(|version| beside.join(version).join("library"));
    let others = ["../../Tensile/library", "library", "../rocblas/library", "../Tensile/library"];
    let places = versioned.into_iter().chain(others.map(|place| library.with_file_name(place)));
    let mut places = places.chain([beside.join("library")]);
    // The first release's captures have only the files that are beside the real library.
    let captured = || {
        let real = root.real_path(library).ok().filter(|_| root.record().is_some())?;
        Some(real.with_file_name("rocblas/library")).filter(|folder| root.exists(folder))
    };
    places.find(|place| root.exists(place)).or_else(captured).unwrap_or(beside.join("library"))
}
