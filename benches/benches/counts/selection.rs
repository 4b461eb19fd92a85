//! What the command line asks for.

use anyhow::{Result, ensure};

use crate::layers::{Layer, resnet50};

const TARGETS: [&str; 4] = ["gfx803", "gfx906", "gfx1030", "gfx1100"];
const TABLES: [&str; 3] = ["tiles", "f32", "f16"];
const SWITCHES: [&str; 2] = ["by-layer", "in-full"];
/// Under `--test`, unless told otherwise.
const SMALL_RUN: [&str; 2] = ["gfx1100", "1x1s1-64to64"];

pub struct Selection {
    pub targets: Vec<&'static str>,
    pub tables: Vec<&'static str>,
    pub layers: Vec<(Layer, usize)>,
    /// Stands in for the plans' own choices, and for the large tiles: part of a choice's name.
    pub kernel: Option<String>,
    pub by_layer: bool,
    pub in_full: bool,
}

impl Selection {
    pub fn from_arguments() -> Result<Self> {
        let mut words =
            Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
        if words.is_empty() && !hip_benches::is_measuring() {
            words = SMALL_RUN.map(String::from).into();
        }
        let mut take = |known: &[&'static str]| {
            let given = Vec::from_iter(
                known.iter().copied().filter(|&name| words.iter().any(|word| word == name)),
            );
            words.retain(|word| !known.contains(&word.as_str()));
            given
        };
        let or_all = |given: Vec<_>, all: &[_]| if given.is_empty() { all.into() } else { given };
        let (targets, tables) = (or_all(take(&TARGETS), &TARGETS), or_all(take(&TABLES), &TABLES));
        let [by_layer, in_full] = SWITCHES.map(|switch| !take(&[switch]).is_empty());
        let kernel = words.iter().find_map(|word| word.strip_prefix("kernel=")).map(String::from);
        words.retain(|word| !word.starts_with("kernel="));

        let mut layers = resnet50();
        layers.retain(|(layer, _)| {
            words.is_empty() || words.iter().any(|word| layer.to_string().contains(word))
        });
        ensure!(
            !layers.is_empty(),
            "no layer matches {words:?}. A word is one of {TARGETS:?}, {TABLES:?} or {SWITCHES:?}, \
             or kernel=PART, or part of a layer's name, such as 3x3s1-64to64-at56"
        );
        Ok(Self { targets, tables, layers, kernel, by_layer, in_full })
    }

    /// The targets are for the whole network, with the kernels that we would choose.
    pub fn is_whole_network(&self) -> bool {
        self.kernel.is_none() && self.layers.len() == resnet50().len()
    }
}
