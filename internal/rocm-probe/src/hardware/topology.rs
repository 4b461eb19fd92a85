//! The KFD topology: the driver's list of processors and GPUs.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use hsaco::Target;

use super::{PciAddress, products};
use crate::files::{Fault, Root};
use crate::variables::gfx_version::GfxVersion;

/// The first is a link to the second.
const FOLDERS: [&str; 2] =
    ["/sys/class/kfd/kfd/topology/nodes", "/sys/devices/virtual/kfd/kfd/topology/nodes"];
const MOST_NODES: usize = 1024;
const MOST_BANKS: usize = 16;
/// Stands for a line that is no property, whatever it held.
const GARBLED: &str = "garbled";

pub(crate) struct Topology {
    pub(crate) nodes: Vec<Node>,
}

pub(crate) struct Node {
    pub(crate) number: u32,
    pub(crate) folder: PathBuf,
    pub(crate) kind: NodeKind,
}

pub(crate) enum NodeKind {
    Cpu,
    Gpu(Properties),
    /// A device cgroup leaves a GPU's folder listed, and refuses to read its files.
    Barred,
    Damaged(Fault),
}

impl Topology {
    pub(crate) fn read(root: &Root) -> Result<Topology, (&'static str, Fault)> {
        let read = |folder| numbered(root, Path::new(folder)).map_err(|fault| (folder, fault));
        // The runtime reads the second, so a sandbox need not show the first.
        let listing = read(FOLDERS[0]).or_else(|first| {
            read(FOLDERS[1]).map_err(|second| if first.1 == Fault::ABSENT { second } else { first })
        })?;
        if listing.len() > MOST_NODES {
            return Err((FOLDERS[0], Fault::TooLarge));
        }
        let read =
            |(number, folder): (u32, PathBuf)| Node { number, kind: kind(root, &folder), folder };
        Ok(Topology { nodes: listing.into_iter().map(read).collect() })
    }
}

fn kind(root: &Root, folder: &Path) -> NodeKind {
    match Properties::read(root, folder) {
        Ok(properties) => {
            match properties.get("simd_count").or(properties.get("gfx_target_version")) {
                Some(1..) => NodeKind::Gpu(properties),
                Some(0) => NodeKind::Cpu,
                None if properties.get("cpu_cores_count") > Some(0) => NodeKind::Cpu,
                None => NodeKind::Damaged(Fault::Garbled),
            }
        }
        Err(Fault::NOT_PERMITTED | Fault::DENIED) => NodeKind::Barred,
        Err(Fault::ABSENT)
            if root.lines(folder.join("gpu_id"), |id| id == "0") == Ok("0\n".into()) =>
        {
            NodeKind::Cpu
        }
        Err(fault) => NodeKind::Damaged(fault),
    }
}

impl Node {
    /// The sum of the banks that are on the card, whether or not the CPU can see them.
    pub(crate) fn vram_bytes(&self, root: &Root) -> Option<u64> {
        let banks =
            numbered(root, &self.folder.join("mem_banks")).ok()?.into_iter().take(MOST_BANKS);
        let banks = banks.filter_map(|(_, folder)| Properties::read(root, &folder).ok());
        let on_card = banks.filter(|bank| matches!(bank.get("heap_type"), Some(1 | 2)));
        on_card.filter_map(|bank| bank.get("size_in_bytes")).reduce(u64::saturating_add)
    }

    pub(crate) fn lacks_pcie_atomics(&self, root: &Root) -> bool {
        const FLAGS_ARE_VALID: u64 = 0b1;
        const NO_ATOMICS: u64 = 0b1100;
        let link = Properties::read(root, &self.folder.join("io_links/0"));
        let flags = link.ok().and_then(|link| link.get("flags")).unwrap_or(0);
        flags & FLAGS_ARE_VALID != 0 && flags & NO_ATOMICS != 0
    }
}

/// A file of `name decimal` lines.
pub(crate) struct Properties {
    values: HashMap<String, u64>,
    pub(crate) is_partly_garbled: bool,
}

impl Properties {
    fn read(root: &Root, folder: &Path) -> Result<Properties, Fault> {
        let text = root.excerpt(folder.join("properties"), |text| {
            let lines = text.lines().filter(|line| !line.trim().is_empty()).map(property);
            let mut lines: Vec<_> = lines.collect();
            lines.dedup();
            let spell = |(name, value)| format!("{name} {value}\n");
            lines.into_iter().map(|line| line.map_or(format!("{GARBLED}\n"), spell)).collect()
        })?;
        let values =
            text.lines().filter_map(property).map(|(name, value)| (name.to_owned(), value));
        let is_partly_garbled = text.lines().any(|line| line == GARBLED);
        Ok(Properties { values: values.collect(), is_partly_garbled })
    }

    pub(crate) fn get(&self, name: &str) -> Option<u64> {
        self.values.get(name).copied()
    }

    pub(crate) fn narrow<T: TryFrom<u64>>(&self, name: &str) -> Option<T> {
        self.get(name)?.try_into().ok()
    }

    pub(crate) fn address(&self) -> Option<PciAddress> {
        let [bus, low] = self.narrow::<u16>("location_id")?.to_be_bytes();
        let domain = self.narrow("domain").unwrap_or(0);
        Some(PciAddress { domain, bus, device: low >> 3, function: low & 7 })
    }

    pub(crate) fn compute_units(&self) -> Option<u32> {
        self.narrow::<u32>("simd_count")?.checked_div(self.narrow("simd_per_cu")?)
    }

    pub(crate) fn has_sramecc_on(&self) -> bool {
        self.get("capability").is_some_and(|bits| bits >> 26 & 1 == 1)
    }

    /// The target without its modes.
    pub(crate) fn processor(&self) -> Option<Target> {
        let version = self.narrow::<u32>("gfx_target_version").filter(|&version| version != 0);
        let by_kernel =
            version.and_then(|v| GfxVersion([v / 10_000, v / 100 % 100, v % 100]).target());
        let by_id = self.narrow("device_id").and_then(products::processor);
        match (by_kernel, by_id) {
            // Some kernels give an APU its predecessor's number, and the runtime goes by the id.
            (Some(kernel), Some(id)) if products::is_successor(id, kernel) => by_id,
            _ => by_kernel.or(by_id),
        }
    }
}

fn property(line: &str) -> Option<(&str, u64)> {
    let (name, value) = line.trim().split_once([' ', '\t'])?;
    let is_name = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    Some((name, value.trim().parse().ok()?)).filter(|_| is_name)
}

/// The entries whose names are numbers, in the numbers' order.
fn numbered(root: &Root, folder: &Path) -> Result<Vec<(u32, PathBuf)>, Fault> {
    let names = root.list(folder, |name| name.parse::<u32>().is_ok())?;
    let entries = names.iter().filter_map(|n| Some((n.to_str()?.parse().ok()?, folder.join(n))));
    let mut entries: Vec<_> = entries.collect();
    entries.sort();
    Ok(entries)
}
