//! The GPUs, as the PCI bus and the kernel driver show them. No variable changes these.

mod host;
pub(crate) mod pci;
pub(crate) mod products;
mod sandbox;
pub(crate) mod topology;

use std::path::Path;

pub use host::Host;
use hsaco::Target;
pub use pci::PciAddress;
pub use products::is_integrated;
pub use sandbox::Sandbox;

use crate::files::Root;
use topology::{NodeKind, Topology};

/// Whether the machine whose `/` is `root` has an AMD GPU at all, usable or not.
pub fn has_amd_gpu(root: &Path) -> bool {
    let Ok(root) = Root::at(root) else { return false };
    let is_gpu = |node: &topology::Node| matches!(node.kind, NodeKind::Gpu(_) | NodeKind::Barred);
    // Where a sandbox hides the driver's list, its device node is the only sign.
    let has_node = || root.exists("/dev/kfd") && !root.is_folder("/dev/kfd");
    Topology::read(&root).map_or_else(|_| has_node(), |topology| topology.nodes.iter().any(is_gpu))
        || !pci::Bus::read(&root).cards.is_empty()
        || windows_shares_amd_gpu(&root)
}

/// The processor of the GPU at a PCI domain, bus and device, on the machine whose `/` is `root`.
///
/// `None` if the driver does not list it, or neither the driver nor the PCI id tells.
pub fn driver_target(root: &Path, address: [u32; 3]) -> Option<Target> {
    let topology = Topology::read(&Root::at(root).ok()?).ok()?;
    topology.nodes.iter().find_map(|node| match &node.kind {
        NodeKind::Gpu(gpu) if gpu.address()?.slot() == address => gpu.processor(),
        _ => None,
    })
}

/// WSL has `/dev/dxg` for any vendor's GPU, so Windows's drivers decide where they can be seen.
pub(crate) fn windows_shares_amd_gpu(root: &Root) -> bool {
    const DRIVERS: &str = "/usr/lib/wsl/drivers";
    let has_driver = |prefixes: &[&str]| {
        let is_wanted = |name: &str| prefixes.iter().any(|prefix| name.starts_with(prefix));
        root.list(DRIVERS, is_wanted).is_ok_and(|names| !names.is_empty())
    };
    let (amd, others) = (["u0", "amdwin"], ["nv_disp", "nva", "nvl", "nvm", "iigd"]);
    root.exists("/dev/dxg") && (has_driver(&amd) || !has_driver(&others))
}
