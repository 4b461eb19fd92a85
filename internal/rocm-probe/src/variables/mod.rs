//! The environment variables that bear on ROCm, and the runtime's ways of parsing them.

pub(crate) mod filters;
pub(crate) mod gfx_version;

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::Path;

use crate::escape;

/// Also the start of the per-node variables' names.
pub(crate) const OVERRIDE: &str = "HSA_OVERRIDE_GFX_VERSION";

const SETTINGS: &[&str] = &[
    "CUDA_VISIBLE_DEVICES",
    "GLIBC_TUNABLES",
    "GPU_DEVICE_ORDINAL",
    "HIP_VISIBLE_DEVICES",
    "HSA_ENABLE_DXG_DETECTION",
    "HSA_XNACK",
    "MIOPEN_DISABLE_CACHE",
    "MIOPEN_FIND_MODE",
    "ROCR_VISIBLE_DEVICES",
    "ROC_ENABLE_PRE_VEGA",
];
const PATHS: &[&str] = &[
    "CONDA_PREFIX",
    "HIP_PATH",
    "HIP_RS_LIBRARY",
    "LD_LIBRARY_PATH",
    "LD_PRELOAD",
    "MIOPEN_CUSTOM_CACHE_DIR",
    "MIOPEN_RS_LIBRARY",
    "MIOPEN_SYSTEM_DB_PATH",
    "MIOPEN_USER_DB_PATH",
    "ROCBLAS_TENSILE_LIBPATH",
    "ROCM_PATH",
    "UV_PROJECT_ENVIRONMENT",
    "VIRTUAL_ENV",
];
/// MIOpen and the search for libraries use them, but they are too ordinary for a report.
const USUAL_PATHS: &[&str] = &[
    "CPLUS_INCLUDE_PATH",
    "HOME",
    "NIX_PROFILES",
    "PATH",
    "PYTHONPATH",
    "PYTHONUSERBASE",
    "TEMP",
    "TEMPDIR",
    "TMP",
    "TMPDIR",
];
/// They name the sandbox.
const SANDBOX_NAMES: &[&str] = &["SNAP_INSTANCE_NAME", "SNAP_NAME", "container"];
/// They mark a sandbox by being set. Their values identify the machine or the job, and are dropped.
const SANDBOX_MARKS: &[&str] = &["INVOCATION_ID", "KUBERNETES_SERVICE_HOST", "SLURM_JOB_ID"];
/// Read only so that a capture can leave their values out.
pub(crate) const IDENTITIES: &[&str] = &["USER", "LOGNAME", "SUDO_USER", "HOSTNAME"];

/// The variables of one process. Collect it from names and values; unrelated ones are dropped.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variables(BTreeMap<String, OsString>);

impl Variables {
    /// As they are now.
    pub fn of_this_process() -> Variables {
        std::env::vars_os().collect()
    }

    pub(crate) fn get(&self, name: &str) -> Option<&OsStr> {
        self.0.get(name).map(OsString::as_os_str)
    }

    /// An empty path counts as unset.
    pub(crate) fn path(&self, name: &str) -> Option<&Path> {
        self.get(name).filter(|value| !value.is_empty()).map(Path::new)
    }

    /// Those that a diagnosis depends on.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &OsStr)> {
        let all = self.0.iter().map(|(name, value)| (name.as_str(), value.as_os_str()));
        all.filter(|(name, _)| !IDENTITIES.contains(name))
    }

    pub(crate) fn reported(&self) -> Vec<(String, OsString)> {
        let unreported = [USUAL_PATHS, SANDBOX_NAMES, SANDBOX_MARKS];
        let reported =
            self.iter().filter(|(name, _)| !unreported.iter().any(|list| list.contains(name)));
        reported.map(|(name, value)| (escape(name), value.to_owned())).collect()
    }

    /// Turns paths that lead into `folder` into paths on the machine whose `/` it is.
    pub(crate) fn seen_from_inside(mut self, folder: &Path) -> Variables {
        if folder.is_relative() || folder.parent().is_none() {
            return self;
        }
        for (name, value) in self.0.iter_mut() {
            if PATHS.contains(&name.as_str()) || USUAL_PATHS.contains(&name.as_str()) {
                let paths = std::env::split_paths(value).map(|path| {
                    path.strip_prefix(folder).map_or(path.clone(), |rest| Path::new("/").join(rest))
                });
                *value = std::env::join_paths(paths).unwrap_or_else(|_| value.clone());
            }
        }
        self
    }
}

impl<N: AsRef<OsStr>, V: AsRef<OsStr>> FromIterator<(N, V)> for Variables {
    fn from_iter<I: IntoIterator<Item = (N, V)>>(pairs: I) -> Variables {
        let is_relevant = |name: &&str| {
            let lists = [SETTINGS, PATHS, USUAL_PATHS, SANDBOX_NAMES, SANDBOX_MARKS, IDENTITIES];
            name.starts_with(OVERRIDE) || lists.iter().any(|list| list.contains(name))
        };
        let relevant = pairs.into_iter().filter_map(|(name, value)| {
            let name = name.as_ref().to_str().filter(is_relevant)?;
            let value = if SANDBOX_MARKS.contains(&name) { "1".as_ref() } else { value.as_ref() };
            Some((name.to_owned(), value.to_owned()))
        });
        Variables(relevant.collect())
    }
}

/// What is wrong with a value that has a character which got there by mistake, to follow the value.
pub(crate) fn stray_character(value: &str) -> Option<&'static str> {
    if value.contains('\r') {
        Some("has a carriage return, as from a file with Windows line ends")
    } else if value.contains(['"', '\'', '“', '”', '‘', '’']) {
        Some("has quotes as part of the value")
    } else if value.contains(char::is_whitespace) {
        Some("has a blank in it")
    } else {
        None
    }
}

/// Skips what C's `isspace` accepts.
fn skip_blanks(text: &str) -> &str {
    text.trim_start_matches(is_blank)
}

fn is_blank(character: char) -> bool {
    matches!(character, ' ' | '\t'..='\r')
}
