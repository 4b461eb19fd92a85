//! Where the caches are.

use std::ffi::OsString;
use std::path::{self, PathBuf};

const NAME: &str = "hip-rs";

/// The folder that holds a folder for each cache.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Location {
    /// The user named it in `HIP_RS_CACHE`.
    Named(PathBuf),
    /// It is where the XDG base directory specification puts it.
    Usual(PathBuf),
    /// `HIP_RS_CACHE` is `off`, or there is no home.
    Nowhere,
}

impl Location {
    /// What the environment says. Nothing is created.
    pub fn find() -> Self {
        Self::according_to(|name| std::env::var_os(name))
    }

    fn according_to(variable: impl Fn(&str) -> Option<OsString>) -> Self {
        match variable("HIP_RS_CACHE").filter(|value| !value.is_empty()) {
            Some(value) if value.eq_ignore_ascii_case("off") => Self::Nowhere,
            Some(value) => path::absolute(value).map_or(Self::Nowhere, Self::Named),
            None => {
                // The specification has relative paths ignored.
                let path = |name| variable(name).map(PathBuf::from).filter(|p| p.is_absolute());
                // An account with no home has a name such as /nonexistent for one.
                let home = || Some(path("HOME").filter(|home| home.is_dir())?.join(".cache"));
                let caches = path("XDG_CACHE_HOME").or_else(home);
                caches.map_or(Self::Nowhere, |caches| Self::Usual(caches.join(NAME)))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Location::{Named, Nowhere, Usual};
    use super::*;

    #[test]
    fn our_variable_comes_first_then_xdgs_then_the_home() {
        let folder = tempfile::tempdir().unwrap();
        let (home, absent) = (folder.path().to_str().unwrap(), folder.path().join("absent"));
        let in_home = Usual(folder.path().join(".cache/hip-rs"));
        for (values, expected) in [
            (["/ours", "/xdg", home], Named("/ours".into())),
            (["ours", "", ""], Named(std::env::current_dir().unwrap().join("ours"))),
            (["off", "/xdg", home], Nowhere),
            (["", "/xdg", home], Usual("/xdg/hip-rs".into())),
            (["", "relative", home], in_home.clone()),
            (["", "", home], in_home),
            (["", "", absent.to_str().unwrap()], Nowhere),
            (["", "", ""], Nowhere),
        ] {
            let names = ["HIP_RS_CACHE", "XDG_CACHE_HOME", "HOME"];
            let variable = |name: &str| Some(values[names.iter().position(|&n| n == name)?].into());
            assert_eq!(Location::according_to(variable), expected, "{values:?}");
        }
        assert_eq!(Location::according_to(|_| None), Nowhere);
    }
}
