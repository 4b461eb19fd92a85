//! Versions, from the names of files and from the small files that packages put beside them.

use std::path::{Path, PathBuf};

use hsaco::HipVersion;

use super::Loaded;
use super::packaging::Wheel;
use crate::files::Root;
use crate::{Library, escape};

/// HIP's version as far as it is known. A rule that depends on it fires only when it is sure.
#[derive(Clone, Debug, Default)]
pub(crate) struct Release(Vec<u32>);

impl Release {
    pub(crate) fn of_hip(root: &Root, hip: &Loaded) -> Release {
        let named = in_names(hip);
        if named.len() >= 2 {
            return Release(named);
        }
        let prefix = prefix(&hip.real_path);
        let stated = defined(root, &prefix.join("share/hip/version"), "HIP_VERSION_");
        // ROCm's number is HIP's too, for as long as their majors agree.
        let rocm = Some(rocm_release(root, &prefix)).filter(|r| r.first() == named.first());
        let rocm = rocm.unwrap_or_default().into_iter().take(2).collect();
        let agrees = |found: &Vec<u32>| found.len() >= 2 && found.starts_with(&named);
        Release([stated, rocm].into_iter().find(agrees).unwrap_or(named))
    }

    pub(crate) fn of_version(version: HipVersion) -> Release {
        Release(vec![version.major(), version.minor()])
    }

    pub(crate) fn exact(&self) -> Option<HipVersion> {
        Some(HipVersion::new(*self.0.first()?, *self.0.get(1)?))
    }

    pub(crate) fn is_before(&self, major: u32, minor: u32) -> bool {
        self.0
            .first()
            .is_some_and(|&own| (own, *self.0.get(1).unwrap_or(&u32::MAX)) < (major, minor))
    }

    pub(crate) fn is_at_least(&self, major: u32, minor: u32) -> bool {
        self.0.first().is_some_and(|&own| (own, *self.0.get(1).unwrap_or(&0)) >= (major, minor))
    }

    pub(crate) fn numbers(&self) -> &[u32] {
        &self.0
    }

    /// As in `HIP 6.4`.
    pub(crate) fn name(&self) -> String {
        dotted(&self.0[..self.0.len().min(2)])
            .map_or("HIP".into(), |number| format!("HIP {number}"))
    }
}

impl Loaded {
    pub(crate) fn describe(&self, version: &[u32], loads: bool) -> Library {
        let needs = self.linkage.needs.iter().map(escape).collect();
        Library { path: self.path.clone(), version: dotted(version), needs, loads }
    }
}

/// The numbers after `.so.` in the file's real name, or else in the name that it gives itself.
pub(crate) fn in_names(library: &Loaded) -> Vec<u32> {
    let file = library.real_path.file_name().unwrap_or_default().to_string_lossy();
    let names = [Some(&*file), library.linkage.name.as_deref()];
    names
        .into_iter()
        .flatten()
        .find_map(|name| Some(numbers(name.split_once(".so.")?.1)))
        .unwrap_or_default()
}

/// The folder that a library was installed into, above `lib`.
pub(crate) fn prefix(library: &Path) -> PathBuf {
    let is_lib = |folder: &&Path| folder.ends_with("lib") || folder.ends_with("lib64");
    let lib = library.ancestors().skip(1).take(2).find(is_lib);
    let prefix = lib.unwrap_or(library).parent().unwrap_or(library);
    // Up to ROCm 5.1, each component has a folder of its own.
    let is_component =
        ["hip", "hsa", "miopen", "rocblas"].iter().any(|name| prefix.ends_with(name));
    prefix.parent().filter(|_| is_component).unwrap_or(prefix).to_owned()
}

/// The ROCm release of AMD's packages, or of the wheel, in `prefix`.
pub(crate) fn rocm_release(root: &Root, prefix: &Path) -> Vec<u32> {
    let stated = root
        .excerpt(prefix.join(".info/version"), |text| dotted(&numbers(text)).unwrap_or_default());
    let name = prefix.file_name().unwrap_or_default().to_string_lossy();
    let named = || ["rocm-", "core-"].iter().find_map(|start| name.strip_prefix(start));
    let of_wheel = || Wheel::with_libraries_in(&prefix.join("lib"))?.release(root);
    numbers(&stated.ok().or(named().map(str::to_owned)).or_else(of_wheel).unwrap_or_default())
}

/// The `MAJOR`, `MINOR` and `PATCH` that a header or a settings file defines after `stem`.
pub(crate) fn defined(root: &Root, file: &Path, stem: &str) -> Vec<u32> {
    let value = |line: &str, part: &str| {
        let rest =
            line.trim_start_matches("#define").trim().strip_prefix(stem)?.strip_prefix(part)?;
        rest.trim_start_matches([' ', '=']).parse::<u32>().ok()
    };
    let parts = ["MAJOR", "MINOR", "PATCH"];
    let text = root.lines(file, |line| parts.iter().any(|part| value(line, part).is_some()));
    let text = text.unwrap_or_default();
    parts.iter().map_while(|part| text.lines().find_map(|line| value(line, part))).collect()
}

pub(crate) fn dotted(numbers: &[u32]) -> Option<String> {
    numbers.iter().map(u32::to_string).reduce(|all, next| format!("{all}.{next}"))
}

/// The numbers of the version that `text` starts with.
pub(crate) fn numbers(text: &str) -> Vec<u32> {
    let version = text.split(|c: char| !c.is_ascii_digit() && c != '.').next().unwrap_or_default();
    version.split('.').map_while(|part| part.parse().ok()).take(3).collect()
}

impl From<HipVersion> for Release {
    fn from(version: HipVersion) -> Release {
        Release(vec![version.major(), version.minor()])
    }
}
