//! Whatever is under the root, a diagnosis ends, and names a cause if no GPU is usable.

use std::fs;
use std::path::{Path, PathBuf};

use rocm_probe::Machine;

use crate::fixture::*;
use crate::transcript::{assert_diagnoses, checked};

/// Takes no room on the disk.
pub fn huge(machine: Fixture, path: &str) -> Fixture {
    fs::File::options().write(true).open(machine.path(path)).unwrap().set_len(1 << 36).unwrap();
    machine
}

#[test]
fn a_folder_of_mode_0_is_refused_to_every_user() {
    for (folder, code) in [
        ("/home/user", "miopen-folder-unwritable"),
        (&format!("{NODES}/1"), "gpu-withheld"),
        (NODES, "sysfs-hidden"),
    ] {
        let machine = Fixture::healthy(&[RX_6700]).miopen(6, &["gfx1031"]).mode(folder, 0);
        let diagnosis = crate::transcript::checked(&machine.machine());
        machine.mode(folder, 0o755);
        assert_eq!(crate::transcript::codes_of(&diagnosis), [code]);
    }
}

#[test]
fn damaged_files_are_named() {
    let (one, properties) = (|| Fixture::healthy(&[RX_6700]), &format!("{NODES}/1/properties"));
    assert_diagnoses! {
        "empty" => one().file(properties, ""),
        "huge" => huge(one(), properties),
        "a pipe" => one().pipe(properties),
        "one bad line" => one().edit(properties, "100301", "\x1b[31m"),
        "one of two nodes" => Fixture::healthy(&[RX_6700, RX_7900]).remove(properties),
        "a loop of links" => one().link("/sys/devices/virtual/kfd/kfd", "/sys/class/kfd/kfd"),
        "a link out of the root" => one().link("/dev/kfd", "../../../../../../../../dev/null"),
        "a PCI file" => one().file("/sys/bus/pci/devices/0000:03:00.0/vendor", "?"),
        "the loader's cache" => one().file("/etc/ld.so.cache", "?"),
        "a huge library is fine" => huge(one(), "/opt/rocm/lib/libamdhip64.so.6"),
    }
}

#[test]
fn a_root_that_is_no_folder_is_an_error() {
    let machine = Fixture::empty().file("/file", "");
    for (name, reason) in
        [("/file", "not a directory"), ("/\x1b", "\\u{1b}: no such file or directory")]
    {
        let message = Machine::at(&machine.path(name)).err().unwrap().to_string();
        assert!(message.starts_with("cannot examine ") && message.ends_with(reason), "{message}");
    }
}

pub fn everything_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths =
        Vec::from_iter(fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()));
    paths.sort();
    let folders = paths.iter().filter(|path| path.symlink_metadata().unwrap().is_dir());
    let below = Vec::from_iter(folders.flat_map(|path| everything_in(path)));
    [paths, below].concat()
}

fn damage(machine: Fixture, random: &mut fastrand::Rng) -> Fixture {
    let paths = everything_in(machine.root());
    let mut pick = || {
        format!(
            "/{}",
            random.choice(&paths).unwrap().strip_prefix(machine.root()).unwrap().display()
        )
    };
    let (path, other) = (&pick(), &pick());
    let is_file = machine.path(path).symlink_metadata().unwrap().is_file();
    let is_small = is_file && machine.path(path).metadata().unwrap().len() < 4096;
    let mut bytes = if is_small { fs::read(machine.path(path)).unwrap() } else { Vec::new() };
    match random.u8(..9) {
        0 => machine.remove(path),
        1 => machine.pipe(path),
        2 => machine.folder(path),
        3 => machine.link(path, path),
        4 => machine.link(path, other),
        5 if is_file => huge(machine, path),
        6 => machine.file(path, &bytes[..random.usize(..=bytes.len())]),
        _ => {
            for _ in 0..bytes.len().min(4) {
                let place = random.usize(..bytes.len());
                bytes[place] =
                    random.choice([0, 0xff, 0x1b, b'9', b'\n', bytes[place] ^ 0x40]).unwrap();
            }
            machine.file(path, bytes)
        }
    }
}

#[test]
fn any_damage_gives_a_cause_and_survives_a_capture() {
    let mut unusable = 0;
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let machine = Fixture::healthy(&[RX_6700, RAPHAEL][..random.usize(1..=2)])
            .miopen(6, &["gfx1031"])
            .file("/etc/ld.so.conf", "include /etc/*.conf\n/opt/rocm/lib\n")
            .set("HSA_OVERRIDE_GFX_VERSION", "10.3.0");
        let machine = (0..random.u8(1..6)).fold(machine, |machine, _| damage(machine, &mut random));
        println!("seed {seed}");
        let diagnosis = checked(&machine.machine());
        assert_eq!(diagnosis.has_usable_gpu(), diagnosis.errors().count() == 0, "{diagnosis:#?}");
        unusable += usize::from(!diagnosis.has_usable_gpu());
    }
    assert!((25..175).contains(&unusable), "the damage is too light or too heavy: {unusable}");
}

#[test]
fn any_variables_leave_a_usable_gpu_or_a_cause() {
    let names = "ROCR_VISIBLE_DEVICES HIP_VISIBLE_DEVICES CUDA_VISIBLE_DEVICES HSA_XNACK LD_PRELOAD \
        HSA_OVERRIDE_GFX_VERSION HSA_OVERRIDE_GFX_VERSION_1 LD_LIBRARY_PATH HIP_RS_LIBRARY ROCM_PATH";
    let pieces = "0|1|,|.|-|+| |\"|0x|10.3.0|99999999999999999999|GPU-|5c6|:|/opt/rocm|/..|é|\x1b";
    let (names, pieces) = (Vec::from_iter(names.split(' ')), Vec::from_iter(pieces.split('|')));
    let (machine, mut unusable) = (Fixture::healthy(&[RX_7900, RADEON_VII]), 0);
    for seed in 0..400 {
        let mut random = fastrand::Rng::with_seed(seed);
        let variables = Vec::from_iter((0..random.u8(1..3)).map(|_| {
            let value: String =
                (0..random.u8(..5)).map(|_| *random.choice(&pieces).unwrap()).collect();
            (random.choice(&names).unwrap(), value)
        }));
        let machine = Machine::with_variables(machine.root(), variables.iter().cloned().collect());
        let diagnosis = machine.unwrap().diagnose();
        assert!(diagnosis.has_usable_gpu() || diagnosis.errors().count() > 0, "{variables:?}");
        for finding in &diagnosis.findings {
            assert!(!finding.to_string().contains(char::is_control), "{finding:?}");
        }
        unusable += usize::from(!diagnosis.has_usable_gpu());
    }
    assert!((50..350).contains(&unusable), "the values are too tame or too wild: {unusable}");
}
