//! The shapes that real dumps of the topology have.

use rocm_probe::driver_target;

use crate::fixture::*;
use crate::transcript::checked;

fn with_nodes(nodes: &[&str]) -> Fixture {
    let add =
        |machine: Fixture, (node, text)| machine.file(&format!("{NODES}/{node}/properties"), text);
    nodes.iter().enumerate().fold(Fixture::empty().file("/dev/kfd", "").rocm("6.4.3"), add)
}

fn described(machine: &Fixture) -> Vec<String> {
    let describe = |gpu: &rocm_probe::Gpu| {
        let (node, target, units) =
            (gpu.node.unwrap(), gpu.target.unwrap(), gpu.compute_units.unwrap());
        let kind = if gpu.is_integrated { "integrated" } else { "card" };
        format!("{node} {} {target} {units} {kind}", gpu.pci_address.unwrap())
    };
    checked(&machine.machine()).gpus.iter().map(describe).collect()
}

const CPU: &str = "cpu_cores_count 32\nsimd_count 0\ngfx_target_version 0\nlocation_id 0\n";

#[test]
fn an_old_kernels_gpu_is_known_by_its_id() {
    let vega = "simd_count 224\nsimd_per_cu 4\ndevice_id 26751\nlocation_id 2560\nunique_id \
                18446744073709551615\n";
    let machine = with_nodes(&[CPU, vega]);
    assert_eq!(described(&machine), ["1 0000:0a:00.0 gfx900:xnack- 56 card"]);
    assert_eq!(driver_target(machine.root(), [0, 10, 0]).unwrap().to_string(), "gfx900");
}

#[test]
fn gpus_follow_any_number_of_cpus_in_numeric_order() {
    let partition = |function: u32| {
        let (location, sramecc) = (0x2000 + function, 1 << 26);
        format!(
            "simd_count 80\nsimd_per_cu 4\ngfx_target_version 90402\nlocation_id \
             {location}\ndomain 1\ncapability {sramecc}\nunique_id 77\n"
        )
    };
    let (first, second) = (partition(0), partition(1));
    let machine = with_nodes(&[&[CPU; 9][..], &[&first, &second]].concat());
    let expected = ["9 0001:20:00.0", "10 0001:20:00.1"]
        .map(|at| format!("{at} gfx942:sramecc+:xnack- 20 card"));
    assert_eq!(described(&machine), expected);
    // The partitions share one UUID, which then selects neither.
    assert!(
        !machine.set("ROCR_VISIBLE_DEVICES", "GPU-000000000000004d").diagnose().has_usable_gpu()
    );
}

#[test]
fn integrated_gpus_are_told_by_their_target() {
    let misnumbered = Card { version: 90002, ..RENOIR };
    let machine = Fixture::healthy(&[RAPHAEL, misnumbered, RADEON_VII]).set("HSA_XNACK", "1");
    let expected = [
        "1 0000:03:00.0 gfx1036 2 integrated",
        "2 0000:04:00.0 gfx90c:xnack+ 7 integrated",
        "3 0000:05:00.0 gfx906:sramecc-:xnack- 60 card",
    ];
    assert_eq!(described(&machine), expected);
}

#[test]
fn memory_and_names_are_read() {
    let bank = |index: u32| format!("{NODES}/1/mem_banks/{index}/properties");
    let machine = Fixture::healthy(&[RX_6700, RX_580])
        .file(&bank(1), "heap_type 2\nsize_in_bytes 1048576\n")
        .file(&bank(2), "heap_type 0\nsize_in_bytes 999\n")
        .file(
            "/usr/share/libdrm/amdgpu.ids",
            "1.0.0\n73DF,\tC0,\tOther\n73DF,\tC1,\tAMD Radeon RX 6700 XT\n",
        );
    let gpus = checked(&machine.machine()).gpus;
    assert_eq!(gpus[0].vram_bytes, Some(12273 << 20));
    assert_eq!(gpus[0].name.as_deref(), Some("AMD Radeon RX 6700 XT"));
    assert_eq!(gpus[1].name.as_deref(), Some("Radeon RX 470/480/570/580/590"));
}

#[test]
fn a_gpu_is_found_by_its_pci_address() {
    let machine = with_nodes(&[
        CPU,
        "gfx_target_version 90012\nlocation_id 1032\n",
        "gfx_target_version 110000\nlocation_id 1032\ndomain 1\n",
        "simd_count 4\nlocation_id 768\n",
    ]);
    let found = [[0, 4, 1], [1, 4, 1], [0, 4, 0], [0, 3, 0], [0, 0, 0]]
        .map(|address| driver_target(machine.root(), address).map(|target| target.to_string()));
    assert_eq!(found, [Some("gfx90c".into()), Some("gfx1100".into()), None, None, None]);
}
