//! The winners of searches, in this process and on disk. `docs/tuning.md` gives the format.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex};

use hip_files::{Cache, Location, fingerprint};
use hip_rs::Device;
use hip_rs::rtc::Compiler;

use super::lock;

/// An entry takes about 300.
const MOST_BYTES: usize = 4096;
const LONGEST_NAME: usize = 1024;

static LOCATION: LazyLock<Location> = LazyLock::new(Location::find);
/// The release stands for the launchers, and the manifest for the machine code.
static KERNELS: LazyLock<String> = LazyLock::new(|| {
    format!("{} {}", env!("CARGO_PKG_VERSION"), fingerprint(hip_kernels::MANIFEST.as_bytes()))
});
/// By key. With these a process searches once, even if it cannot write.
static FOUND: Mutex<BTreeMap<String, String>> = Mutex::new(BTreeMap::new());

/// Each hipRTC makes other machine code of the same source.
pub(super) fn kernels(compiler: Option<&str>) -> String {
    match compiler {
        Some(compiler) => {
            format!("{} hipRTC {}", *KERNELS, fingerprint(compiler.as_bytes()))
        }
        None => KERNELS.clone(),
    }
}

/// What a candidate is stored as. A strided data gradient names a kernel for each of its phases, of
/// which there may be any number, so a long name gives way to its hash.
pub(super) fn name(candidate: &impl Display) -> String {
    match candidate.to_string() {
        name if name.len() <= LONGEST_NAME => name,
        name => format!("hash {}", fingerprint(name.as_bytes())),
    }
}

/// Where the winner for one problem on one model of card is kept.
pub(super) struct Slot {
    key: String,
    disk: Option<Cache>,
}

impl Slot {
    pub(super) fn new(device: &Device, problem: &str) -> Self {
        let folder = match &*LOCATION {
            Location::Named(folder) => Some(folder),
            // A runtime that is no library is a simulator or the like, and stays out of the home.
            Location::Usual(folder) => device.runtime().api().path().and(Some(folder)),
            Location::Nowhere => None,
        };
        let compiler = hip_kernels::compiler_for(device);
        Self::within(folder, device, &kernels(compiler.as_ref().map(Compiler::identity)), problem)
    }

    pub(super) fn within(
        caches: Option<&PathBuf>,
        device: &Device,
        kernels: &str,
        problem: &str,
    ) -> Self {
        let (name, target, count) = (device.name(), device.target(), device.compute_units());
        let card = format!("{name}, {target}, {count} multiprocessors");
        Self {
            key: format!("card: {card}\nkernels: {kernels}\nproblem: {problem}"),
            disk: caches.map(|caches| Cache::new(caches.join("tuning"), MOST_BYTES)),
        }
    }

    /// The winner's name.
    pub(super) fn load(&self) -> Option<String> {
        if let Some(winner) = lock(&FOUND).get(&self.key) {
            return Some(winner.clone());
        }
        let disk = self.disk.as_ref()?;
        let value = disk.get(&self.key).unwrap_or_else(|error| {
            log::warn!("ignoring {}: {error}", disk.path(&self.key).display());
            None
        });
        Some(String::from_utf8(value?).ok()?.lines().next()?.to_owned())
    }

    pub(super) fn store(&self, winner: &str) {
        lock(&FOUND).insert(self.key.clone(), winner.to_owned());
        let Some(disk) = &self.disk else {
            return log::info!("the winner lasts only for this process: HIP_RS_CACHE can keep it");
        };
        if let Err(error) = disk.put(&self.key, format!("{winner}\n").as_bytes()) {
            log::warn!("cannot keep the winner in {}: {error}", disk.path(&self.key).display());
        }
    }
}
