//! The index of a model that is stored in several files.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path};

use serde_json::Value;

use super::shard::Shard;
use super::{MOST_HEADER_BYTES, cannot_read};
use crate::{Error, ErrorKind, Result};

/// For each tensor's name, the place of its file among the shards.
pub(super) type Homes = BTreeMap<String, usize>;

/// Opens every shard that the index at `path` names, and checks that it has the tensors listed for it.
pub(super) fn open_shards(path: &Path) -> Result<(Vec<Shard>, Homes)> {
    let damaged = |why: String| cannot_read(path, ErrorKind::InvalidFile, why);
    let index = parse(path)?;
    let Some(map) = index["weight_map"].as_object() else {
        return Err(damaged("it has no `weight_map`".into()));
    };
    let (mut shards, mut places, mut homes) = (Vec::new(), BTreeMap::new(), Homes::new());
    for (tensor, file) in map {
        let Some(file) = file.as_str().filter(|name| stays_in_folder(Path::new(name))) else {
            return Err(damaged(format!(
                "it puts `{tensor}` in {file}, which is no file in its folder"
            )));
        };
        let place = match places.entry(file) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                shards.push(open_shard(path, file)?);
                *new.insert(shards.len() - 1)
            }
        };
        if shards[place].header.info(tensor).is_none() {
            return Err(damaged(format!("it puts `{tensor}` in {file}, which has no such tensor")));
        }
        homes.insert(tensor.clone(), place);
    }
    Ok((shards, homes))
}

fn parse(path: &Path) -> Result<Value> {
    let mut bytes = Vec::new();
    let read = |file: File| file.take(MOST_HEADER_BYTES + 1).read_to_end(&mut bytes);
    File::open(path)
        .and_then(read)
        .map_err(|error: io::Error| cannot_read(path, ErrorKind::Io, error))?;
    let damaged = |why: String| cannot_read(path, ErrorKind::InvalidFile, why);
    if bytes.len() as u64 > MOST_HEADER_BYTES {
        return Err(damaged(format!("an index may have {MOST_HEADER_BYTES} bytes")));
    }
    serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes))
        .map_err(|error| damaged(format!("it is not an index in JSON: {error}")))
}

/// This judges the name alone. The file may be a link to anywhere, as in Hugging Face's cache.
fn stays_in_folder(name: &Path) -> bool {
    let is_inward = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    name.file_name().is_some() && name.components().all(is_inward)
}

fn open_shard(index: &Path, name: &str) -> Result<Shard> {
    Shard::open(&index.with_file_name(name)).map_err(|error| {
        Error::new(
            error.kind(),
            format!("{} names a shard that is unusable: {error}", index.display()),
        )
    })
}
