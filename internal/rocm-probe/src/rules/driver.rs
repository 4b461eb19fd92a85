//! Whether the kernel offers each card for compute.

use super::{Exam, sandboxes};
use crate::Severity::{Error, Warning};
use crate::files::Fault;
use crate::hardware::pci::{Bus, Card};
use crate::hardware::topology::{NodeKind, Topology};
use crate::text::distinct;
use crate::{codes, escape, shell_quote};

pub(super) type Reading = Result<Topology, (&'static str, Fault)>;

const READ_THE_LOG: &str = "`sudo dmesg | grep -iE 'amdgpu|kfd'`";
const MEND_SYSFS: &str = "the kernel writes these files: in a container or a sandbox, mount /sys \
                          as it is; in a copy of a machine, take the copy again";

pub(super) fn check(exam: &mut Exam, bus: &Bus, topology: &Reading, leftovers: &[(usize, &Card)]) {
    let is_damaged = check_damage(exam, topology);
    check_unidentified(exam);
    // HIP does not read the bus, so a sandbox that keeps it to itself does no harm.
    let is_harmless =
        |fault| fault == Fault::DENIED && exam.host.sandbox.is_some() && !exam.gpus.is_empty();
    if let Some((path, fault)) = bus.damage.as_ref().filter(|damage| !is_harmless(damage.1)) {
        let summary =
            format!("{} cannot be read ({fault}), so a card may be missing here", escape(path));
        exam.report(codes::FILE_DAMAGED, Warning, summary, MEND_SYSFS);
    }
    if exam.gpus.is_empty() && !is_damaged {
        return report_no_gpu(exam, bus);
    }
    for driver in distinct(leftovers.iter().map(|(_, card)| card.driver.as_deref())) {
        let with_driver = leftovers.iter().filter(|(_, card)| card.driver.as_deref() == driver);
        let gpus: Vec<usize> = with_driver.map(|(gpu, _)| *gpu).collect();
        match (driver, topology) {
            (None, _) => report_no_driver(exam, &gpus, topology.is_ok()),
            (Some("amdgpu"), Ok(_)) => report_not_in_kfd(exam, &gpus),
            (Some("amdgpu"), Err((_, Fault::ABSENT))) => report_no_kfd(exam, &gpus),
            (Some("amdgpu"), Err(_)) => exam.exclude(&gpus, "the topology cannot be read"),
            (Some(other), _) => report_other_driver(exam, &gpus, other),
        }
    }
}

fn check_damage(exam: &mut Exam, topology: &Reading) -> bool {
    let damage = match topology {
        Err((_, Fault::ABSENT)) => Vec::new(),
        Err((folder, fault)) => vec![(folder.into(), *fault)],
        Ok(topology) => Vec::from_iter(topology.nodes.iter().filter_map(|node| {
            let fault = match &node.kind {
                NodeKind::Damaged(fault) => *fault,
                NodeKind::Gpu(properties) if properties.is_partly_garbled => Fault::Garbled,
                _ => return None,
            };
            Some((node.folder.join("properties"), fault))
        })),
    };
    let Some((path, fault)) = damage.first() else { return false };
    let others = match damage.len() - 1 {
        0 => String::new(),
        count => format!(", nor can {count} more of its nodes"),
    };
    let summary =
        format!("the driver's list of GPUs cannot be read at {} ({fault}){others}", escape(path));
    let unidentified = exam.listed_where(|gpu| gpu.target.is_none());
    exam.exclude(&unidentified, "its topology cannot be read");
    exam.report(
        codes::TOPOLOGY_DAMAGED,
        exam.error_unless_a_gpu_is_left(Warning),
        summary,
        MEND_SYSFS,
    );
    true
}

fn check_unidentified(exam: &mut Exam) {
    let gpus = exam.listed_where(|gpu| gpu.target.is_none());
    if !gpus.is_empty() {
        exam.exclude(&gpus, "its target is unknown");
        let summary = format!(
            "the kernel gives no valid gfx_target_version for {}, and its PCI id is not a known \
             one",
            exam.names(&gpus)
        );
        let severity = exam.error_unless_a_gpu_is_left(Warning);
        exam.report(
            codes::GPU_UNIDENTIFIED,
            severity,
            summary,
            "boot a kernel that is newer than the card",
        );
    }
}

fn report_no_gpu(exam: &mut Exam, bus: &Bus) {
    let summary = match bus.is_listed {
        true => "this machine has no AMD GPU: the PCI bus shows none",
        false => {
            "no AMD GPU can be seen: /sys lists no PCI devices, and no GPU of the amdgpu driver"
        }
    };
    let fix = "if one is fitted, check its seat, its power and the firmware's settings, or pass it \
               through to this virtual machine; without one, the hip-sim crate simulates a GPU";
    exam.report(codes::NO_AMD_GPU, Error, summary, fix);
}

fn report_no_driver(exam: &mut Exam, gpus: &[usize], has_kfd: bool) {
    exam.exclude(gpus, "it has no driver");
    let (names, severity) = (exam.names(gpus), driver_severity(exam));
    let on_host = sandboxes::outside(&exam.host);
    let ban = ban(exam);
    if has_kfd || ban.is_none() && exam.root.exists("/sys/module/amdgpu") {
        let summary = format!("the amdgpu driver is loaded, but did not take {names}");
        let fix = format!(
            "{on_host}{READ_THE_LOG} says why; usually the kernel or its firmware package \
             (linux-firmware, or Debian's firmware-amd-graphics) is missing or older than the card"
        );
        return exam.report(codes::DRIVER_NOT_BOUND, severity, summary, fix);
    }
    let (why, fix) = ban.unwrap_or_else(|| {
        let fix = "run `sudo modprobe amdgpu`; if there is no such module, install your kernel's \
                   extra modules, and if its key is rejected, Secure Boot needs it signed";
        (String::new(), fix.to_owned())
    });
    let summary = format!("the amdgpu driver is not loaded{why}, so nothing drives {names}");
    exam.report(codes::DRIVER_NOT_LOADED, severity, summary, format!("{on_host}{fix}"));
}

/// What keeps the module from loading, as a clause, and the fix.
fn ban(exam: &Exam) -> Option<(String, String)> {
    let is_ban = |word: &&str| {
        let bans_amdgpu = |(name, list): (&str, &str)| {
            name.ends_with("blacklist") && list.split(',').any(|module| module == "amdgpu")
        };
        ["nomodeset", "amdgpu.modeset=0"].contains(word)
            || word.split_once('=').is_some_and(bans_amdgpu)
    };
    let first_ban =
        |text: &str| text.split_whitespace().find(is_ban).unwrap_or_default().to_owned();
    if let Some(word) = exam.root.excerpt("/proc/cmdline", first_ban).ok().filter(|w| !w.is_empty())
    {
        let fix = "remove that from the boot loader's settings (/etc/default/grub), and reboot";
        return Some((format!(", because the kernel was started with {word}"), fix.to_owned()));
    }
    let folder = std::path::Path::new("/etc/modprobe.d");
    let is_ban = |line: &str| line.split_whitespace().eq(["blacklist", "amdgpu"]);
    let bans = |root: &crate::files::Root, name: &std::ffi::OsStr| {
        root.lines(folder.join(name), is_ban).is_ok_and(|lines| !lines.is_empty())
    };
    let untraced = exam.root.untraced();
    let names =
        exam.root.list(folder, |name| name.ends_with(".conf") && bans(&untraced, name.as_ref()));
    let file = folder.join(names.ok()?.into_iter().find(|name| bans(exam.root, name))?);
    let fix = format!(
        "run `sudo sed -i '/^\\s*blacklist\\s*amdgpu/d' {}`, then `sudo modprobe amdgpu`",
        shell_quote(&file)
    );
    Some((format!(", because {} blacklists it", escape(&file)), fix))
}

fn report_other_driver(exam: &mut Exam, gpus: &[usize], driver: &str) {
    let driver = escape(driver);
    exam.exclude(gpus, &format!("the driver {driver} holds it"));
    let summary =
        format!("the driver {driver} holds {}, and ROCm works only with amdgpu", exam.names(gpus));
    let fix = match &*driver {
        "radeon" => {
            "HIP needs a card of the gfx8 generation (Radeon RX 400) or later, and those use amdgpu"
        }
        "vfio-pci" | "pci-stub" => {
            "it is set aside for a virtual machine: use it there, or take its id out of the \
             kernel's command line and /etc/modprobe.d, and reboot"
        }
        _ => "keep that driver from loading, in /etc/modprobe.d, and reboot",
    };
    let place = if driver == "radeon" { "" } else { sandboxes::outside(&exam.host) };
    exam.report(codes::DRIVER_OTHER, driver_severity(exam), summary, format!("{place}{fix}"));
}

fn report_no_kfd(exam: &mut Exam, gpus: &[usize]) {
    exam.exclude(gpus, "the driver has no compute interface");
    let summary = format!(
        "amdgpu drives {}, but its compute interface is missing: there is no /sys/class/kfd",
        exam.names(gpus)
    );
    let fix = format!(
        "boot a kernel that is built with CONFIG_HSA_AMD; if this one is, {READ_THE_LOG} says why"
    );
    exam.report(codes::KFD_MISSING, Error, summary, fix);
}

fn report_not_in_kfd(exam: &mut Exam, gpus: &[usize]) {
    exam.exclude(gpus, "the driver does not offer it for compute");
    let (cause, fix) = match exam.gpus[gpus[0]].target.map(|target| target.major()) {
        Some(8) => (
            "; on gfx8 that is what a slot without PCIe atomics does",
            "says \"PCI rejects atomics\" if so: move the card to a PCIe 3.0 slot that is wired to \
             the CPU, with no riser",
        ),
        Some(10 | 11) => (
            "; with old firmware, that is what a slot without PCIe atomics does",
            "says \"PCI rejects atomics\" if so: update linux-firmware, or move the card to a slot \
             that is wired to the CPU",
        ),
        _ => (
            "",
            "says why; the card may be too old for compute, or the kernel too old for the card",
        ),
    };
    let summary =
        format!("amdgpu drives {}, but does not offer it for compute{cause}", exam.names(gpus));
    exam.report(
        codes::GPU_NOT_IN_KFD,
        driver_severity(exam),
        summary,
        format!("{}{READ_THE_LOG} {fix}", sandboxes::outside(&exam.host)),
    );
}

/// A card that the kernel lacks is not the cause when it has others, even if those are withheld.
fn driver_severity(exam: &Exam) -> crate::Severity {
    if exam.gpus.iter().any(|gpu| gpu.node.is_some()) { Warning } else { Error }
}
