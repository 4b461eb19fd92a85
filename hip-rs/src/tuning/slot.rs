//! The winners of searches, in this process and on disk. `docs/tuning.md` gives the format.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex};

use hip_files::{Cache, Location};

use crate::internal::note;
use crate::{Device, lock};

/// An entry takes about 300.
const MOST_BYTES: usize = 4096;

static LOCATION: LazyLock<Location> = LazyLock::new(Location::find);
/// By key. With these a process searches once, even if it cannot write.
static FOUND: Mutex<BTreeMap<String, String>> = Mutex::new(BTreeMap::new());

/// Where the winner for one problem on one model of card is kept.
pub struct Slot {
    key: String,
    disk: Option<Cache>,
}

impl Slot {
    /// The slot in the user's cache. `kernels` is a line that changes whenever the candidates' code
    /// does, and `problem` a line with all else that the choice depends on.
    pub fn new(device: &Device, kernels: &str, problem: &str) -> Self {
        let folder = match &*LOCATION {
            Location::Named(folder) => Some(folder),
            // A runtime that is no library is a simulator or the like, and stays out of the home.
            Location::Usual(folder) => device.runtime().api().path().and(Some(folder)),
            Location::Nowhere => None,
        };
        Self::within(folder, device, kernels, problem)
    }

    /// As [`new`](Self::new), under the folder `caches`, or with `None` in this process alone.
    pub fn within(caches: Option<&PathBuf>, device: &Device, kernels: &str, problem: &str) -> Self {
        let (name, target, count) = (device.name(), device.target(), device.compute_units());
        let card = format!("{name}, {target}, {count} multiprocessors");
        Self {
            key: format!("card: {card}\nkernels: {kernels}\nproblem: {problem}"),
            disk: caches.map(|caches| Cache::new(caches.join("tuning"), MOST_BYTES)),
        }
    }

    /// The name of the winner that this process or an earlier one stored.
    pub fn load(&self) -> Option<String> {
        self.found_in_this_process().or_else(|| {
            let disk = self.disk.as_ref()?;
            let value = disk.get(&self.key).unwrap_or_else(|error| {
                note!(warn, "ignoring {}: {error}", disk.path(&self.key).display());
                None
            });
            Some(String::from_utf8(value?).ok()?.lines().next()?.to_owned())
        })
    }

    /// The name of the winner that this process stored, as another thread may have done while the
    /// caller waited for its turn to search.
    pub fn found_in_this_process(&self) -> Option<String> {
        lock(&FOUND).get(&self.key).cloned()
    }

    /// Keeps the name of a winner, which is one line. Trouble with the disk is only logged.
    pub fn store(&self, winner: &str) {
        lock(&FOUND).insert(self.key.clone(), winner.to_owned());
        let Some(disk) = &self.disk else {
            return note!(info, "the winner lasts only for this process: HIP_RS_CACHE can keep it");
        };
        if let Err(error) = disk.put(&self.key, format!("{winner}\n").as_bytes()) {
            note!(warn, "cannot keep the winner in {}: {error}", disk.path(&self.key).display());
        }
    }
}
