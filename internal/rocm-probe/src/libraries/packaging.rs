//! Whose packaging of ROCm a machine has, so that advice can name its packages.

use std::path::{Path, PathBuf};

use hip_sys::internal::wheels::WHEEL_PREFIX;

use crate::files::Root;

/// The families of distributions that package ROCm themselves.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Distribution {
    Debian,
    Fedora,
    Arch,
    Gentoo,
    NixOs,
}

impl Distribution {
    /// The family that `os-release` names. Of that file, a capture keeps only the ids.
    pub(crate) fn of(root: &Root) -> Option<Distribution> {
        let is_id = |line: &str| line.starts_with("ID=") || line.starts_with("ID_LIKE=");
        let files = ["/etc/os-release", "/usr/lib/os-release"];
        let ids = files.iter().find_map(|file| root.lines(file, is_id).ok()).unwrap_or_default();
        let named = ids.split(|c: char| !c.is_ascii_lowercase()).find_map(|id| match id {
            "debian" | "ubuntu" => Some(Distribution::Debian),
            "fedora" | "rhel" => Some(Distribution::Fedora),
            "arch" => Some(Distribution::Arch),
            "gentoo" => Some(Distribution::Gentoo),
            "nixos" => Some(Distribution::NixOs),
            _ => None,
        });
        let marks =
            [("/etc/NIXOS", Distribution::NixOs), ("/etc/gentoo-release", Distribution::Gentoo)];
        named.or_else(|| marks.iter().find(|mark| root.exists(mark.0)).map(|mark| mark.1))
    }
}

/// A pip wheel with some of ROCm's libraries.
pub(crate) struct Wheel<'a> {
    /// The `site-packages` that it is installed in.
    pub(crate) packages: &'a Path,
    /// The name of its folder there, such as `_rocm_sdk_core` or `torch`.
    pub(crate) folder: &'a str,
}

impl<'a> Wheel<'a> {
    /// The wheel whose folder of libraries is `folder`.
    pub(crate) fn with_libraries_in(folder: &'a Path) -> Option<Wheel<'a>> {
        let own = folder.parent().filter(|_| folder.ends_with("lib"))?;
        let name = own.file_name()?.to_str()?;
        let is_wheel = name.starts_with(WHEEL_PREFIX) || name == "torch";
        is_wheel.then_some(Wheel { packages: own.parent()?, folder: name })
    }

    /// The wheel that the file `library` belongs to.
    pub(crate) fn of(library: &'a Path) -> Option<Wheel<'a>> {
        Wheel::with_libraries_in(library.parent()?)
    }

    /// The name that pip knows it by.
    pub(crate) fn name(&self) -> String {
        self.folder.trim_start_matches('_').replace('_', "-")
    }

    /// The GPUs of a wheel that is for only some, as in `gfx1151`, or `gfx110X` for any last digit.
    pub(crate) fn family(&self) -> Option<&'a str> {
        self.folder.split('_').find(|part| part.starts_with("gfx"))
    }

    /// Whether it is for a family of GPUs that `processor` is not in.
    pub(crate) fn excludes(&self, processor: &str) -> bool {
        self.family().is_some_and(|family| match family.strip_suffix(['X', 'x']) {
            Some(start) => !processor.starts_with(start) || processor.len() != family.len(),
            None => processor != family,
        })
    }

    /// The ROCm release that it is from, as pip's records spell it: `7.13.0`, or `7.9.0rc20251008`.
    pub(crate) fn release(&self, root: &Root) -> Option<String> {
        let release = |name: &str| {
            let name = name.strip_suffix(".dist-info")?;
            match self.folder {
                "torch" => Some(name.strip_prefix("torch-")?.split_once("+rocm")?.1.to_owned()),
                _ => name.strip_prefix("rocm_sdk_core-").map(str::to_owned),
            }
        };
        let records = root.list(self.packages, |name| release(name).is_some()).ok()?;
        release(records.last()?.to_str()?)
    }
}

/// Fedora builds some libraries again for each family of GPUs, into `gfx…/lib` below this folder.
const FEDORAS_FAMILIES: &str = "/usr/lib64/rocm";

/// Whether `folder` is one of Fedora's for a family of GPUs. It is part of the system's ROCm.
pub(crate) fn is_fedoras_family(folder: &Path) -> bool {
    folder
        .strip_prefix(FEDORAS_FAMILIES)
        .is_ok_and(|rest| rest.to_string_lossy().starts_with("gfx"))
}

/// The library folders that Fedora has for families of GPUs.
pub(crate) fn fedoras_families(root: &Root) -> Vec<PathBuf> {
    let names = root.list(FEDORAS_FAMILIES, |name| name.starts_with("gfx")).unwrap_or_default();
    names.iter().map(|name| Path::new(FEDORAS_FAMILIES).join(name).join("lib")).collect()
}

/// Whether Nix built `file`, whose path has no link in it.
pub(crate) fn is_nixs(file: &Path) -> bool {
    file.starts_with("/nix/store")
}
