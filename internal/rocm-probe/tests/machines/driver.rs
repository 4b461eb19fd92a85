use rocm_probe::has_amd_gpu;

use crate::fixture::*;
use crate::transcript::assert_diagnoses;

fn only_on_the_bus(device_id: u16, driver: Option<&str>) -> Fixture {
    Fixture::empty().pci(3, device_id, driver).rocm("6.4.3")
}

fn nvidia_only() -> Fixture {
    Fixture::empty().file("/sys/bus/pci/devices/0000:01:00.0/vendor", "0x10de\n")
}

fn wsl() -> Fixture {
    Fixture::empty()
        .file("/proc/sys/kernel/osrelease", "5.15.167.4-microsoft-standard-WSL2\n")
        .file("/dev/dxg", "")
}

#[test]
fn cards_that_the_kernel_does_not_offer() {
    let driverless = || only_on_the_bus(0x744c, None);
    let unknown = Card { version: 0, device_id: 0x1234, ..RX_6700 };
    assert_diagnoses! {
        "no AMD GPU" => nvidia_only().set("CUDA_VISIBLE_DEVICES", "0"),
        "an empty folder" => Fixture::empty(),
        "nomodeset" => driverless().file("/proc/cmdline", "root=UUID=17 nomodeset quiet\n"),
        "blacklisted" =>
            driverless().file("/etc/modprobe.d/no gpu.conf", "# hm\nblacklist amdgpu\n"),
        "loaded, not bound" => driverless().folder("/sys/module/amdgpu"),
        "no driver and no ROCm" => Fixture::empty().pci(3, 0x67df, None),
        "radeon" => only_on_the_bus(0x67b1, Some("radeon")),
        "a second card for a virtual machine" =>
            Fixture::healthy(&[RAPHAEL]).pci(9, 0x744c, Some("vfio-pci")),
        "a kernel without KFD" => only_on_the_bus(0x744c, Some("amdgpu")),
        "gfx803 without atomics" => Fixture::healthy(&[]).pci(3, 0x67df, Some("amdgpu")),
        "gfx1010 without atomics" => Fixture::healthy(&[RADEON_VII]).pci(9, 0x731f, Some("amdgpu")),
        "a node without atomics" =>
            Fixture::healthy(&[RX_7900])
                .file(&format!("{NODES}/1/io_links/0/properties"), "flags 13\n"),
        "an unknown id on an old kernel" => Fixture::healthy(&[unknown]),
    }
}

#[test]
fn windows_subsystem() {
    let special_rocr = "/opt/rocm/lib/libhsa-runtime64.so.1.15.0";
    assert_diagnoses! {
        "no dxg" => wsl().remove("/dev/dxg").rocm("6.4.3"),
        "ordinary ROCm 6" => wsl().rocm("6.4.3"),
        "ordinary ROCm 7.2" => wsl().rocm("7.2.0"),
        "ROCm 6 for WSL" =>
            wsl().rocm("6.4.3").library(special_rocr, &["libdxcore.so"])
                .library("/usr/lib/wsl/lib/libdxcore.so", &[]),
        "librocdxg" =>
            wsl().rocm("7.2.0").library("/opt/rocm/lib/librocdxg.so", &[])
                .set("HSA_ENABLE_DXG_DETECTION", "1").set("HIP_VISIBLE_DEVICES", "1"),
        "NVIDIA only" => wsl().folder("/usr/lib/wsl/drivers/nv_dispi.inf_amd64_1"),
    }
}

#[test]
fn any_sign_of_an_amd_gpu_counts() {
    let machines = [
        (only_on_the_bus(0x744c, None), true),
        (Fixture::hardware(&[RX_580]).remove("/sys/bus"), true),
        (
            wsl()
                .folder("/usr/lib/wsl/drivers/u0409877.inf_amd64_1")
                .folder("/usr/lib/wsl/drivers/iigd_dch.inf"),
            true,
        ),
        (wsl().folder("/usr/lib/wsl/drivers/nv_dispi.inf_amd64_1"), false),
        (only_on_the_bus(0x744c, None).remove("/sys/bus/pci/devices/0000:03:00.0"), false),
        (Fixture::hardware(&[]), false),
        (nvidia_only(), false),
    ];
    for (index, (machine, expected)) in machines.iter().enumerate() {
        assert_eq!(has_amd_gpu(machine.root()), *expected, "machine {index}");
    }
}
