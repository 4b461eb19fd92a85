//! The kernel driver's list of GPUs, which no environment variable changes.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use hsaco::Target;

const NODES: &str = "sys/class/kfd/kfd/topology/nodes";

/// The processor of the GPU at a PCI domain, bus and device, on the machine whose `/` is `root`.
///
/// `None` if the driver does not list it, or is too old to say.
pub fn driver_target(root: &Path, [domain, bus, device]: [u32; 3]) -> Option<Target> {
    fs::read_dir(root.join(NODES)).ok()?.find_map(|node| {
        let text = fs::read_to_string(node.ok()?.path().join("properties")).ok()?;
        let pairs = text.lines().filter_map(|line| line.split_once(' '));
        let numbers = pairs.filter_map(|(name, value)| Some((name, value.trim().parse().ok()?)));
        let properties: HashMap<&str, u32> = numbers.collect();
        let location = *properties.get("location_id")?;
        let own_domain = properties.get("domain").copied().unwrap_or(0);
        let is_wanted = [own_domain, location >> 8, location >> 3 & 31] == [domain, bus, device];
        // A CPU's node has version 0.
        let version = *properties.get("gfx_target_version").filter(|&&v| v != 0 && is_wanted)?;
        let (major, minor, stepping) = (version / 10_000, version / 100 % 100, version % 100);
        format!("gfx{major}{minor:x}{stepping:x}").parse().ok()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gpu_is_found_by_its_pci_address() {
        let root = tempfile::tempdir().unwrap();
        let nodes = [
            "cpu_cores_count 16\ngfx_target_version 0\nlocation_id 0\ndomain 0\n",
            "gfx_target_version 90012\nlocation_id 1032\nunique_id 18446744073709551615\n",
            "gfx_target_version 110000\nlocation_id 1032\ndomain 1\n",
            "location_id 768\n",
        ];
        for (index, properties) in nodes.iter().enumerate() {
            let node = root.path().join(NODES).join(index.to_string());
            fs::create_dir_all(&node).unwrap();
            fs::write(node.join("properties"), properties).unwrap();
        }
        let found = [[0, 4, 1], [1, 4, 1], [0, 4, 0], [0, 3, 0], [0, 0, 0]]
            .map(|address| driver_target(root.path(), address).map(|target| target.to_string()));
        assert_eq!(found, [Some("gfx90c".into()), Some("gfx1100".into()), None, None, None]);
    }
}
