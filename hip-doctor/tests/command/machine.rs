//! Healthy machines, as the folder `root`. The rules for sick ones are tested in `rocm-probe`.

use rocm_probe::Linkage;

use crate::support::Folder;

#[derive(Clone, Copy)]
pub struct Card {
    version: u32,
    device_id: u16,
    compute_units: u32,
    memory_mib: u64,
}

const fn card(version: u32, device_id: u16, compute_units: u32, memory_mib: u64) -> Card {
    Card { version, device_id, compute_units, memory_mib }
}

pub const RX_580: Card = card(80003, 0x67df, 36, 8192);
pub const RX_560: Card = card(80003, 0x67ef, 14, 2048);
pub const RADEON_VII: Card = card(90006, 0x66af, 60, 16384);
pub const RENOIR: Card = card(90012, 0x1636, 7, 512);
pub const RX_6700_XT: Card = card(100301, 0x73df, 40, 12288);
pub const RAPHAEL: Card = card(100306, 0x164e, 2, 512);
pub const RX_7900_XTX: Card = card(110000, 0x744c, 96, 24576);
pub const RADEON_780M: Card = card(110003, 0x15bf, 12, 4096);
pub const RADEON_890M: Card = card(110500, 0x150e, 16, 512);
pub const STRIX_HALO: Card = card(110501, 0x1586, 40, 65536);
pub const MI355X: Card = card(90500, 0x75a3, 256, 294912);
pub const RX_9070: Card = card(120001, 0x7550, 56, 16384);

pub fn install(folder: &Folder, cards: &[Card], hip_version: &str) {
    let write = |path: String, contents: String| folder.write(&format!("root/{path}"), contents);
    let nodes = "sys/class/kfd/kfd/topology/nodes";
    write("proc/sys/kernel/osrelease".into(), "6.8.0-45-generic\n".into());
    write("sys/module/amdgpu/initstate".into(), "live\n".into());
    write("dev/kfd".into(), String::new());
    write(format!("{nodes}/0/properties"), "cpu_cores_count 16\nsimd_count 0\n".into());

    for (node, card) in (1..).zip(cards) {
        let Card { version, device_id, compute_units, memory_mib } = card;
        let (simds, minor) = (if *version < 100_000 { 4 } else { 2 }, 127 + node);
        let properties = format!(
            "simd_count {}\nsimd_per_cu {simds}\ngfx_target_version {version}\nvendor_id 4098\n\
             device_id {device_id}\nlocation_id {}\ndomain 0\ndrm_render_minor {minor}\n",
            compute_units * simds,
            node << 8,
        );
        write(format!("{nodes}/{node}/properties"), properties);
        let bank = format!("heap_type 1\nsize_in_bytes {}\n", memory_mib << 20);
        write(format!("{nodes}/{node}/mem_banks/0/properties"), bank);
        write(format!("dev/dri/renderD{minor}"), String::new());
    }

    let name = format!("libamdhip64.so.{}", &hip_version[..1]);
    let library = Linkage { name: Some(name.clone()), ..Linkage::default() }.to_elf();
    let file = folder.write(&format!("root/opt/rocm/lib/libamdhip64.so.{hip_version}"), library);
    std::os::unix::fs::symlink(file.file_name().unwrap(), file.with_file_name(name)).unwrap();
}
