//! The names of the classes.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// timm keeps the order of ImageNet's classes in one file, and all of WordNet's names in another.
const TIMM_ORDER: &str = "imagenet_synsets.txt";
const TIMM_NAMES: &str = "imagenet_synset_to_lemma.txt";

/// Reads one name a line, or either of timm's two files together with the other beside it.
pub fn read(path: &Path, classes: usize) -> Result<Vec<String>> {
    let names = match &files(path)[..] {
        [order, lemmas] => join_synsets(order, lemmas)?,
        _ => lines(path)?,
    };
    ensure!(
        names.len() == classes,
        "{} has {} names, and the weights are for {classes} classes",
        path.display(),
        names.len()
    );
    Ok(names)
}

/// The files that [`read`] reads for `path`.
pub fn files(path: &Path) -> Vec<PathBuf> {
    let (order, lemmas) = (path.with_file_name(TIMM_ORDER), path.with_file_name(TIMM_NAMES));
    let is_timms = path == lemmas || (path == order && lemmas.exists());
    if is_timms { vec![order, lemmas] } else { vec![path.into()] }
}

fn join_synsets(order: &Path, lemmas: &Path) -> Result<Vec<String>> {
    let entries = lines(lemmas)?;
    let names: HashMap<_, _> = entries.iter().filter_map(|line| line.split_once('\t')).collect();
    let name = |synset: &String| {
        let name = names.get(synset.as_str()).map(|&name| name.to_owned());
        name.with_context(|| format!("{} has no name for {synset}", lemmas.display()))
    };
    lines(order)?.iter().map(name).collect()
}

fn lines(path: &Path) -> Result<Vec<String>> {
    const BYTE_ORDER_MARK: char = '\u{feff}';
    let text =
        fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let lines = text.trim_start_matches(BYTE_ORDER_MARK).trim_end().lines();
    Ok(lines.map(|line| line.trim().to_owned()).collect())
}
