//! The HIP that hip-sys's loader would take.

use std::path::{Path, PathBuf};

use hip_sys::internal::{LIBRARY_VARIABLE, Place, Reason, System, chosen_places, usual_places};

use super::version::Release;
use super::{Loaded, Loader, Problem, Process};
use crate::Machine;

pub(crate) const ROCR: &str = "libhsa-runtime64";
pub(crate) const COMGR: &str = "libamd_comgr";
/// Some releases open these when they start, instead of linking to them.
const OPENED_LATER: [(&str, &[&str]); 2] =
    [(ROCR, &[".so.1", ".so", ".so.2"]), (COMGR, &[".so.3", ".so.2", ".so", ".so.4", ".so.5"])];
const MOST_CANDIDATES: usize = 32;

/// One file with HIP's name.
pub(crate) struct Hip {
    pub(crate) path: PathBuf,
    /// `None` if the file itself is damaged.
    pub(crate) library: Option<Loaded>,
    pub(crate) release: Release,
    pub(crate) process: Process,
    pub(crate) problems: Vec<Problem>,
    /// It may load, and only then fail to start.
    pub(crate) loads: bool,
}

/// Each distinct HIP, in the order in which the loader tries them.
pub(crate) fn candidates<'a>(
    machine: &'a Machine,
    loader: &'a Loader,
) -> impl Iterator<Item = Hip> {
    let places = match machine.variables.path(LIBRARY_VARIABLE) {
        Some(chosen) => chosen_places(machine, chosen),
        None => usual_places(machine),
    };
    in_places(machine, loader, places)
}

/// Each HIP that is installed, whatever the user chose.
pub(crate) fn installed<'a>(machine: &'a Machine, loader: &'a Loader) -> impl Iterator<Item = Hip> {
    in_places(machine, loader, usual_places(machine))
}

fn in_places<'a>(
    machine: &'a Machine,
    loader: &'a Loader,
    places: Vec<Place>,
) -> impl Iterator<Item = Hip> {
    let process = preloaded(machine, loader);
    let exists = |place: &Place| !matches!(place, Place::Folder(f) if !machine.root.is_folder(f));
    let names = System::Linux.hip_names();
    let names = places.into_iter().filter(exists).flat_map(move |place| {
        let is_in_process = place == Place::Process;
        place.candidates(&names).into_iter().map(move |name| (name, is_in_process))
    });
    let mut seen = Vec::new();
    let examined = names.filter_map(move |(name, is_in_process)| {
        let opened = match is_in_process {
            true => Ok(process.by_name(name.to_str()?)?.clone()),
            false => loader.open(&name, None)?,
        };
        let (path, real_path) = match &opened {
            Ok(library) => (library.path.clone(), library.real_path.clone()),
            Err(Problem::Damaged { path, .. }) => (path.clone(), path.clone()),
            Err(_) => (name.clone(), name),
        };
        // Through a link from another folder, the same file finds other dependencies.
        let identity =
            (path.parent().and_then(|folder| machine.root.real_path(folder).ok()), real_path);
        if seen.contains(&identity) {
            return None;
        }
        seen.push(identity);
        Some(examine(loader, process.clone(), path, opened))
    });
    examined.take(MOST_CANDIDATES)
}

/// Loads the file at `path` into `process`, with what HIP would open as it starts.
pub(super) fn examine(
    loader: &Loader,
    mut process: Process,
    path: PathBuf,
    opened: Result<Loaded, Problem>,
) -> Hip {
    let library = match opened {
        Ok(library) => library,
        Err(problem) => {
            let (release, problems) = (Release::default(), vec![problem]);
            return Hip { path, library: None, release, process, problems, loads: false };
        }
    };
    let release = Release::of_hip(loader.root, &library);
    let mut problems = loader.load(&mut process, library.clone());
    let loads = problems.is_empty();
    // A stand-in for HIP opens nothing, and unlike the real one it is no C++ library.
    let is_real = loader.has_c_library && library.linkage.needed("libstdc++").is_some();
    for (stem, endings) in OPENED_LATER {
        if !loads || process.find(stem).is_some() {
            continue;
        }
        let endings =
            if stem == COMGR && release.is_before(6, 4) { &endings[1..] } else { endings };
        let mut names = endings.iter().map(|ending| format!("{stem}{ending}"));
        match names.find_map(|name| loader.open(name.as_ref(), Some(&library))) {
            Some(Ok(companion)) => {
                // HIP lets the loader bind their functions at the first call.
                let is_fatal = |problem: &Problem| {
                    !matches!(problem, Problem::Refused { refusal, .. }
                        if matches!(refusal.reason, Reason::UndefinedSymbol(_)))
                };
                problems.extend(loader.load(&mut process, companion).into_iter().filter(is_fatal));
            }
            Some(Err(problem)) => problems.push(problem),
            None if is_real => {
                let name = format!("{stem}{}", endings[0]);
                problems.push(Problem::Missing { name, needed_by: path.clone() });
            }
            None => {}
        }
    }
    Hip { path, library: Some(library), release, process, problems, loads }
}

/// A file with hipRTC's name that does not load, and why.
pub(crate) type RefusedHiprtc = (PathBuf, Vec<Problem>);

/// The hipRTC that hip-sys's loader would take for a HIP of version 7 or later, or else the first
/// that it would fail on.
pub(crate) fn hiprtc(loader: &Loader, hip: &Hip) -> Result<Loaded, Option<RefusedHiprtc>> {
    let major = *hip.release.numbers().first().ok_or(None)?;
    let versioned = System::Linux.hiprtc_names(major, 0).remove(0);
    let is_wheel = hip.path.extension().is_some_and(|ending| ending == "so");
    let own_names = [Some(&*versioned), is_wheel.then_some("libhiprtc.so")].into_iter().flatten();
    let files = [&hip.path, hip.library.as_ref().map_or(&hip.path, |hip| &hip.real_path)];
    let beside = own_names.flat_map(|name| files.map(|file| file.with_file_name(name)));
    let mut first_refusal = None;
    for name in beside.chain([PathBuf::from(&versioned)]) {
        let refusal = match loader.open(&name, None) {
            None => continue,
            Some(Err(problem)) => (name, vec![problem]),
            Some(Ok(library)) => match loader.load(&mut hip.process.clone(), library.clone()) {
                problems if problems.is_empty() => return Ok(library),
                problems => (library.path, problems),
            },
        };
        first_refusal.get_or_insert(refusal);
    }
    Err(first_refusal)
}

/// The system's loader passes over a preload that it cannot open.
fn preloaded(machine: &Machine, loader: &Loader) -> Process {
    let mut process = Process::default();
    let list = machine.variables.get("LD_PRELOAD").unwrap_or_default().to_string_lossy();
    for name in list.split([' ', ':']).filter(|name| !name.is_empty()).take(MOST_CANDIDATES) {
        if let Some(Ok(library)) = loader.open(Path::new(name), None) {
            loader.load(&mut process, library);
        }
    }
    process.start();
    process
}
