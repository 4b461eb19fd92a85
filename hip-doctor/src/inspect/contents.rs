//! A tally of code objects, which keeps none of them.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::hash::{BuildHasher, RandomState};

use hsaco::{CodeObject, Target};
use serde::Serialize;

use crate::output::as_text;

/// How many kernels and unreadable entries are named, unless all kernels are asked for.
pub const SAMPLE: usize = 8;

/// The code objects of one target and version.
#[derive(Serialize)]
pub struct Build {
    #[serde(serialize_with = "as_text")]
    pub target: Target,
    pub version: u32,
    pub code_objects: usize,
    pub kernels: usize,
    pub bytes: usize,
}

#[derive(Serialize)]
pub struct Unreadable {
    pub bundle: usize,
    pub entry: String,
    pub reason: String,
}

#[derive(Default)]
pub struct Contents {
    pub builds: BTreeMap<(Target, u32), Build>,
    /// All of them, or the first few in the alphabet.
    pub kernel_names: BTreeSet<String>,
    /// The ids of entries that are not AMD machine code, such as SPIR-V.
    pub other_entries: BTreeSet<String>,
    /// The first few.
    pub unreadable: Vec<Unreadable>,
    pub unreadable_count: usize,
    keeps_all_names: bool,
    /// A template library's names can take more memory than its largest code object.
    name_hashes: HashSet<u64>,
    hasher: RandomState,
}

impl Contents {
    pub fn new(keeps_all_names: bool) -> Self {
        Self { keeps_all_names, ..Self::default() }
    }

    pub fn add(&mut self, object: &CodeObject) {
        let (target, version) = (object.target(), object.version());
        let empty = Build { target, version, code_objects: 0, kernels: 0, bytes: 0 };
        let build = self.builds.entry((target, version)).or_insert(empty);
        build.code_objects += 1;
        build.kernels += object.kernels().len();
        build.bytes += object.bytes().len();

        for name in object.kernels().iter().map(hsaco::Kernel::name) {
            if self.name_hashes.insert(self.hasher.hash_one(name)) {
                self.kernel_names.insert(name.to_owned());
            }
            if !self.keeps_all_names && self.kernel_names.len() > SAMPLE {
                self.kernel_names.pop_last();
            }
        }
    }

    pub fn add_other(&mut self, id: &str) {
        if self.other_entries.len() < SAMPLE {
            self.other_entries.insert(id.to_owned());
        }
    }

    pub fn add_unreadable(&mut self, bundle: usize, id: &str, cause: &hsaco::Error) {
        self.unreadable_count += 1;
        if self.unreadable.len() < SAMPLE {
            let (entry, reason) = (id.to_owned(), cause.to_string());
            self.unreadable.push(Unreadable { bundle, entry, reason });
        }
    }

    /// How many different names there are.
    pub fn kernel_count(&self) -> usize {
        self.name_hashes.len()
    }
}
