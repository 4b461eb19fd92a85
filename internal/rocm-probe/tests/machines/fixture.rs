//! Builds a folder laid out like `/`.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use rocm_probe::{Diagnosis, Linkage, Machine};
use tempfile::TempDir;

pub const NODES: &str = "/sys/class/kfd/kfd/topology/nodes";
pub const RECORD: &str = "/hip-doctor-capture.txt";
pub const MULTIARCH: &str = "/usr/lib/x86_64-linux-gnu";

#[derive(Clone, Copy)]
pub struct Card {
    pub version: u32,
    pub device_id: u16,
    pub simds: u32,
    pub mebibytes: u64,
    pub unique_id: u64,
}

const fn card(version: u32, device_id: u16, simds: u32, mebibytes: u64) -> Card {
    Card { version, device_id, simds, mebibytes, unique_id: 0 }
}

pub const RX_580: Card = card(80003, 0x67df, 144, 8192);
pub const RX_570: Card = card(80003, 0x67df, 128, 4096);
pub const RADEON_VII: Card =
    Card { unique_id: 0x5c6e_31a1_72dc_768b, ..card(90006, 0x66af, 240, 16384) };
pub const RENOIR: Card = card(90012, 0x1636, 28, 512);
pub const RX_5700: Card = card(100100, 0x731f, 80, 8192);
pub const RX_6700: Card = card(100301, 0x73df, 80, 12272);
pub const RX_6600: Card = card(100302, 0x73ff, 56, 8192);
pub const RAPHAEL: Card = card(100306, 0x164e, 4, 512);
pub const RX_7900: Card =
    Card { unique_id: 0x5c6f_04d2_99b7_1e30, ..card(110000, 0x744c, 192, 24576) };
pub const RADEON_780M: Card = card(110003, 0x15bf, 24, 2048);
pub const RX_9060: Card = card(120000, 0x7590, 64, 16384);

pub struct Fixture {
    folder: TempDir,
    variables: Vec<(String, OsString)>,
    /// Lines of a capture's record, for failures that plain files cannot show to every user.
    recorded: Vec<String>,
}

impl Fixture {
    pub fn empty() -> Fixture {
        let fixture = Fixture {
            folder: tempfile::tempdir().unwrap(),
            variables: Vec::new(),
            recorded: Vec::new(),
        };
        fixture.mode("/", 0o755)
    }

    /// A working machine with ROCm 6.4 and these cards.
    pub fn healthy(cards: &[Card]) -> Fixture {
        Fixture::hardware(cards).rocm("6.4.3")
    }

    /// The driver and the cards, on buses 3 and up, with no ROCm.
    pub fn hardware(cards: &[Card]) -> Fixture {
        let machine = Fixture::empty()
            .link("/sys/class/kfd/kfd", "../../devices/virtual/kfd/kfd")
            .folder("/sys/devices/virtual/kfd/kfd")
            .folder("/sys/module/amdgpu")
            .file(&format!("{NODES}/0/properties"), "cpu_cores_count 16\nsimd_count 0\n")
            .file("/dev/kfd", "")
            .folder("/home/user")
            .set("HOME", "/home/user");
        (1..).zip(cards).fold(machine, |machine, (node, card)| machine.gpu(node, card))
    }

    fn gpu(self, node: u32, card: &Card) -> Fixture {
        let Card { version, device_id, simds, mebibytes, unique_id } = *card;
        let (bus, minor, per_unit) = (node + 2, node + 127, if version < 100_000 { 4 } else { 2 });
        let properties = format!(
            "cpu_cores_count 0\nsimd_count {simds}\nsimd_per_cu {per_unit}\ngfx_target_version \
             {version}\n\
             vendor_id 4098\ndevice_id {device_id}\nlocation_id {}\ndomain 0\ndrm_render_minor \
             {minor}\n\
             capability 8832\nunique_id {unique_id}\n",
            bus << 8
        );
        let bank = format!("heap_type 1\nsize_in_bytes {}\n", mebibytes << 20);
        self.file(&format!("{NODES}/{node}/properties"), properties)
            .file(&format!("{NODES}/{node}/mem_banks/0/properties"), bank)
            .file(&format!("{NODES}/{node}/io_links/0/properties"), "flags 1\n")
            .file(&format!("/dev/dri/renderD{minor}"), "")
            .pci(bus, device_id, Some("amdgpu"))
    }

    /// A card and its sound function.
    pub fn pci(mut self, bus: u32, device_id: u16, driver: Option<&str>) -> Fixture {
        for (function, class, driver) in
            [(0, 0x030000, driver), (1, 0x040300, Some("snd_hda_intel"))]
        {
            let name = format!("0000:{bus:02x}:00.{function}");
            let folder = format!("/sys/devices/pci0000:00/{name}");
            self = (self.link(
                &format!("/sys/bus/pci/devices/{name}"),
                &format!("../../..{}", &folder[4..]),
            ))
            .file(&format!("{folder}/vendor"), "0x1002\n")
            .file(&format!("{folder}/device"), format!("{device_id:#06x}\n"))
            .file(&format!("{folder}/revision"), "0xc1\n")
            .file(&format!("{folder}/class"), format!("{class:#08x}\n"));
            if let Some(driver) = driver {
                self = self.link(
                    &format!("{folder}/driver"),
                    &format!("../../../bus/pci/drivers/{driver}"),
                );
            }
        }
        self
    }

    /// AMD's packages, linked from `/opt/rocm`.
    pub fn rocm(self, release: &str) -> Fixture {
        let prefix = format!("/opt/rocm-{release}");
        self.hip_in(&format!("{prefix}/lib"), release)
            .remove("/opt/rocm")
            .link("/opt/rocm", &prefix)
    }

    pub fn hip_in(self, folder: &str, release: &str) -> Fixture {
        let needs = ["libamd_comgr.so.2", "libhsa-runtime64.so.1", "libstdc++.so.6", "libc.so.6"];
        self.library(&format!("{folder}/libamdhip64.so.{release}"), &needs)
            .library(&format!("{folder}/libamd_comgr.so.2.8"), &["libc.so.6"])
            .library(&format!("{folder}/libhsa-runtime64.so.1.15.0"), &["libnuma.so.1"])
            .library(&format!("{MULTIARCH}/libnuma.so.1.0.0"), &[])
    }

    /// MIOpen and rocBLAS in `/opt/rocm`, with Tensile files for `targets`.
    pub fn miopen(self, hip_major: u32, targets: &[&str]) -> Fixture {
        let hip = format!("libamdhip64.so.{hip_major}");
        let release = if hip_major == 5 { 50701 } else { 60403 };
        let machine = self
            .library(
                &format!("/opt/rocm/lib/libMIOpen.so.1.0.{release}"),
                &[&hip, "librocblas.so.4"],
            )
            .library("/opt/rocm/lib/librocblas.so.4.4", &[&hip]);
        targets.iter().fold(machine, |machine, target| {
            machine.file(
                &format!("/opt/rocm/lib/rocblas/library/TensileLibrary_lazy_{target}.dat"),
                "",
            )
        })
    }

    /// A library that looks beside itself, and the link that has its major version.
    pub fn library(self, path: &str, needs: &[&str]) -> Fixture {
        let (folder, file) = path.rsplit_once('/').unwrap();
        let name = Vec::from_iter(file.split('.').take(3)).join(".");
        let needs = needs.iter().map(|name| name.to_string()).collect();
        let linkage = Linkage {
            name: Some(name.clone()),
            needs,
            rpath: None,
            runpath: Some("$ORIGIN".into()),
        };
        let machine = self.file(path, linkage.to_elf());
        if name == file { machine } else { machine.link(&format!("{folder}/{name}"), file) }
    }

    pub fn file(self, path: &str, contents: impl AsRef<[u8]>) -> Fixture {
        fs::write(self.vacate(path), contents).unwrap();
        self
    }

    pub fn edit(self, path: &str, old: &str, new: &str) -> Fixture {
        let text = fs::read_to_string(self.path(path)).unwrap();
        assert!(text.contains(old), "{path} lacks {old}");
        self.file(path, text.replace(old, new))
    }

    pub fn folder(self, path: &str) -> Fixture {
        fs::create_dir(self.vacate(path)).unwrap();
        self
    }

    pub fn link(self, path: &str, target: &str) -> Fixture {
        symlink(target, self.vacate(path)).unwrap();
        self
    }

    pub fn pipe(self, path: &str) -> Fixture {
        rustix::fs::mkfifoat(rustix::fs::CWD, self.vacate(path), 0o666.into()).unwrap();
        self
    }

    pub fn mode(self, path: &str, mode: u32) -> Fixture {
        fs::set_permissions(self.path(path), fs::Permissions::from_mode(mode)).unwrap();
        self
    }

    pub fn remove(self, path: &str) -> Fixture {
        self.vacate(path);
        self
    }

    pub fn set(mut self, name: &str, value: impl AsRef<OsStr>) -> Fixture {
        self.variables.push((name.to_owned(), value.as_ref().to_owned()));
        self
    }

    pub fn record(mut self, line: &str) -> Fixture {
        self.recorded.push(line.to_owned());
        self
    }

    /// Makes opening a node fail with EACCES. `owner` is its mode, group id, group and membership.
    pub fn deny(self, node: &str, owner: &str) -> Fixture {
        self.record(&format!("fault open {node} 13")).record(&format!("owner {node} {owner}"))
    }

    pub fn root(&self) -> &Path {
        self.folder.path()
    }

    /// Where `path` is on this machine. Only `/opt/rocm` may be an absolute link on the way.
    pub fn path(&self, path: &str) -> PathBuf {
        match (path.strip_prefix("/opt/rocm/"), self.root().join("opt/rocm").read_link()) {
            (Some(rest), Ok(prefix)) => self.path(prefix.join(rest).to_str().unwrap()),
            _ => self.root().join(&path[1..]),
        }
    }

    fn vacate(&self, path: &str) -> PathBuf {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
        path
    }

    pub fn machine(&self) -> Machine {
        if !self.recorded.is_empty() {
            let variables = self
                .variables
                .iter()
                .map(|(name, value)| format!("variable {name} {}", value.display()));
            let lines = Vec::from_iter(variables.chain(self.recorded.clone()));
            fs::write(
                self.path(RECORD),
                format!("hip-doctor capture, version 1\n{}\n", lines.join("\n")),
            )
            .unwrap();
        }
        Machine::with_variables(self.root(), self.variables.iter().cloned().collect()).unwrap()
    }

    pub fn diagnose(&self) -> Diagnosis {
        self.machine().diagnose()
    }
}
