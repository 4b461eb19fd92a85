//! Finds the `.kpack` archives that a library's code was moved to, as `librocm_kpack` does.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, ensure};
use hsaco::Target;
use hsaco::kpack::{Archive, Reference};
use memmap2::Mmap;

use super::outcome::Outcome;
use super::setting::{LAST_TRIED_HIP, Runtime, Setting};

const PLACEHOLDER: &str = "@GFXARCH@";
const MAX_PATHS: usize = 256;
const MAX_FOLDER_ENTRIES: usize = 1 << 16;
/// It replaces the library's own paths.
const PATH_VARIABLE: &str = "ROCM_KPACK_PATH";
const PREFIX_VARIABLE: &str = "ROCM_KPACK_PATH_PREFIX";
const DISABLE_VARIABLE: &str = "ROCM_KPACK_DISABLE";

/// Where one library's archives are looked for.
pub struct Search {
    /// Absolute, and with any placeholder still in them.
    paths: Vec<PathBuf>,
    is_overridden: bool,
}

/// An archive that exists.
#[derive(Clone)]
pub struct Place {
    pub path: PathBuf,
    /// What stands for the placeholder in its path. HIP opens it only for such a GPU.
    pub target: Option<Target>,
}

impl Place {
    pub fn is_opened_for(&self, setting: &Setting<'_>) -> bool {
        self.target.is_none_or(|target| setting.matches(target))
    }
}

impl Search {
    pub fn new(library: &Path, reference: &Reference) -> Result<Self> {
        let listed = |name| {
            let value = std::env::var_os(name).unwrap_or_default();
            Vec::from_iter(std::env::split_paths(&value).filter(|path| path != Path::new("")))
        };
        let mut paths = listed(PATH_VARIABLE);
        let is_overridden = !paths.is_empty();
        if !is_overridden {
            // HIP starts from the file that is mapped, and not from a link to it.
            let library = library.canonicalize()?;
            paths = listed(PREFIX_VARIABLE);
            paths.extend(reference.paths.iter().map(|path| beside(&library, path)));
        }
        ensure!(paths.len() <= MAX_PATHS, "it names more than {MAX_PATHS} .kpack archives");
        Ok(Self { paths, is_overridden })
    }

    /// The archives that exist, each once, with those that HIP prefers first.
    pub fn places(&self) -> Result<Vec<Place>> {
        let mut seen = BTreeSet::new();
        let existing = self.paths.iter().flat_map(|path| expand(path));
        let distinct =
            existing.filter(|place| place.path.exists() && seen.insert(place.path.clone()));
        let mut places = Vec::from_iter(distinct.take(MAX_PATHS + 1));
        ensure!(places.len() <= MAX_PATHS, "it has more than {MAX_PATHS} .kpack archives");
        let openness = |t: Target| (t.is_generic(), t.sramecc().is_none(), t.xnack().is_none(), t);
        places.sort_by_key(|place| place.target.map(openness));
        Ok(places)
    }

    /// The outcome for a GPU that no archive has code for.
    pub fn missing(&self, gpu: Target) -> Outcome {
        let processor = gpu.processor();
        let expected = self.paths.iter().rev().map(|path| path.to_string_lossy());
        let mut expected = expected.map(|path| path.replacen(PLACEHOLDER, &processor, 1));
        let absent = expected.find(|path| !Path::new(path).exists());
        let package = format!(
            "install the {processor} package of the release that this file came with (for AMD's \
             wheels, such a name as rocm-sdk-device-{processor})"
        );
        Outcome::fails(match absent {
            _ if self.is_overridden => format!(
                "{PATH_VARIABLE} replaces its own archives, and names none with its code for \
                 {processor}; unset that variable"
            ),
            Some(path) => {
                format!("its code for {processor} belongs in {path}, which is missing; {package}")
            }
            None => format!("none of its archives has code for {processor}; {package}"),
        })
    }
}

/// Reads the table of the archive that was mapped from `path`. The error is the outcome for a GPU
/// that depends on it.
pub fn open<'a>(path: &Path, file: &'a Result<Mmap>) -> Result<Archive<'a>, Outcome> {
    let name = path.display();
    if path.extension().is_some_and(|extension| extension == "kpm") {
        let reason = format!("{name} is a list of archives in an early format, which is not read");
        return Err(Outcome::unknown(reason));
    }
    let file = file
        .as_ref()
        .map_err(|cause| Outcome::fails(format_args!("cannot read {name}: {cause}")))?;
    Archive::parse(file).map_err(|cause| Outcome {
        reason: Some(format!("{name}: {cause}")),
        ..Outcome::of_unreadable(&cause)
    })
}

/// Whether HIP opens `archive` for the GPU, and it says that it has code for that.
pub fn serves(place: &Place, archive: &Archive<'_>, setting: &Setting<'_>) -> bool {
    let mut targets = archive.targets().iter().filter_map(|name| name.parse().ok());
    place.is_opened_for(setting) && targets.any(|target| setting.matches(target))
}

/// Whether the runtime follows a library's reference at all.
pub fn support(runtime: &Runtime) -> Outcome {
    let disable = std::env::var_os(DISABLE_VARIABLE).unwrap_or_default();
    if disable.as_encoded_bytes().first().is_some_and(|&first| first != b'0') {
        let reason = format!("{DISABLE_VARIABLE} keeps HIP from its archives; unset that variable");
        return Outcome::fails(reason);
    }
    let Some(hip) = runtime.version.filter(|_| !runtime.links_kpack) else { return Outcome::RUNS };
    let fix = "use the HIP of the release that this file came with";
    match hip <= LAST_TRIED_HIP {
        true => Outcome::fails(format_args!("HIP {hip} does not read .kpack archives; {fix}")),
        false => Outcome::unknown(format_args!(
            "this HIP does not link librocm_kpack, and so may not read .kpack archives; {fix}"
        )),
    }
}

/// `path` from the folder of `library`, with no `..` left in it.
fn beside(library: &Path, path: &str) -> PathBuf {
    let mut whole = library.parent().unwrap_or(library).to_owned();
    for part in Path::new(path).components() {
        match part {
            Component::ParentDir => _ = whole.pop(),
            Component::CurDir => {}
            _ => whole.push(part),
        }
    }
    whole
}

/// `path` with each target in its placeholder for which its folder has an entry.
fn expand(path: &Path) -> Vec<Place> {
    let text = path.to_string_lossy();
    let Some((before, after)) = text.split_once(PLACEHOLDER) else {
        return vec![Place { path: path.to_owned(), target: None }];
    };
    let (folder, prefix) = before.rsplit_once('/').unwrap_or((".", before));
    let suffix = after.split('/').next().unwrap_or_default();
    let entries = Path::new(folder).read_dir().into_iter().flatten().flatten();
    let place = |entry: std::fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let target = name.strip_prefix(prefix)?.strip_suffix(suffix)?;
        let path = format!("{before}{target}{after}").into();
        Some(Place { path, target: Some(target.parse().ok()?) })
    };
    entries.take(MAX_FOLDER_ENTRIES).filter_map(place).collect()
}
