//! The targets to build for, and how much each one matters.

/// The default targets for which a source must compile, wherever the compiler knows them.
///
/// `Module::load` relabels them for their siblings, so they serve the cards from the RX 460 to the
/// RX 7900, and the MI100. [`NEWER_TARGETS`] has the other defaults.
pub const DEFAULT_TARGETS: &[&str] =
    &["gfx803", "gfx900", "gfx904", "gfx906", "gfx1010", "gfx1030", "gfx1100"];

/// The default targets that are left out, with a warning, if a source does not compile for them.
///
/// They serve the MI200 and MI300 series, Ryzen AI, and the RX 9060 and 9070. This list grows with the
/// cards on sale, and so never stops a source from building.
pub const NEWER_TARGETS: &[&str] = &["gfx90a", "gfx942", "gfx1150", "gfx1200"];

#[derive(Clone, Debug)]
pub(crate) struct Target {
    pub name: String,
    pub need: Need,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    /// The user has asked for it.
    Named,
    /// It is one of [`DEFAULT_TARGETS`].
    Default,
    /// It is one of [`NEWER_TARGETS`].
    Newer,
}

impl Target {
    pub fn named(name: impl AsRef<str>) -> Target {
        Target { name: name.as_ref().into(), need: Need::Named }
    }

    pub fn defaults() -> Vec<Target> {
        let lists = [(DEFAULT_TARGETS, Need::Default), (NEWER_TARGETS, Need::Newer)];
        let targets = |(names, need): (&'static [&str], Need)| {
            names.iter().map(move |&name| Target { name: name.into(), need })
        };
        lists.into_iter().flat_map(targets).collect()
    }
}

/// A default target that has no object.
#[derive(Clone, Debug)]
pub(crate) struct LeftOut {
    pub target: String,
    /// The cause and the fix, on one line, for the error of `Module::load`.
    pub reason: String,
}
