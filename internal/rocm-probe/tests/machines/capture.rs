//! That a capture diagnoses the same is checked for every machine, in `transcript`.

use std::fs;
use std::path::Path;
use std::process::Command;

use rocm_probe::Machine;

use crate::fixture::*;
use crate::garbled::everything_in;
use crate::transcript::{capture, codes_of, replay};

/// Every name, link and byte in the folder.
pub fn contents(folder: &Path) -> String {
    let describe = |path: &Path| {
        let inside = match path.read_link() {
            Ok(target) => target.display().to_string(),
            Err(_) => String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned(),
        };
        format!("{} {inside}\n", path.strip_prefix(folder).unwrap().display())
    };
    everything_in(folder).iter().map(|path| describe(path)).collect()
}

#[test]
fn nothing_personal_is_kept() {
    let machine = Fixture::hardware(&[RADEON_VII, RX_7900])
        .hip_in("/home/lovelace/rocm/lib", "6.4.3")
        .link("/opt/rocm", "/home/lovelace/rocm")
        .miopen(6, &["gfx906"])
        .file("/scratch/lovelace2-engine/cache", "")
        .file("/etc/hostname", "engine.example.org\n")
        .file("/etc/passwd", "lovelace:x:0:0:Ada:/home/lovelace:\n")
        .file("/etc/ld.so.conf", "# Ada\n/home/babbage/lib\n")
        .file("/proc/version", "Linux version 6.8.0-lovelace (lovelace@engine)\n")
        .file("/sys/bus/pci/devices/0000:01:00.0/vendor", "0x10de\n")
        .edit(&format!("{NODES}/1/properties"), "domain 0", "domain 0\nhive_id 1234567890123")
        .set("HOME", "/home/lovelace")
        .set("MIOPEN_CUSTOM_CACHE_DIR", "/scratch/lovelace2-engine/cache")
        .set("ROCR_VISIBLE_DEVICES", "gpu-5C6F04,GPU-5c6e31a172dc768b")
        .set("HIP_VISIBLE_DEVICES", "GPU-5c6e31")
        .set("CUDA_VISIBLE_DEVICES", "GPU-8932f937-d72c-4106-c12f-20bd9faed9f6")
        .set("API_TOKEN", "hunter2");
    let (original, folder) = (machine.diagnose(), capture(&machine.machine()));

    let kept = contents(folder.path()).to_lowercase();
    let serials = [RADEON_VII, RX_7900].map(|card| card.unique_id.to_string());
    let secrets =
        "lovelace babbage engine example ada hunter2 5c6 8932f937 1234567890123 10de".split(' ');
    for secret in secrets.chain(serials.iter().map(String::as_str)) {
        assert!(!kept.contains(secret), "{secret} is in {kept:?}");
    }
    let replayed = replay(&folder);
    assert_eq!(codes_of(&original), ["miopen-folder-unwritable", "variable-ignored", "gpu-hidden"]);
    assert_eq!((codes_of(&replayed), &replayed.gpus), (codes_of(&original), &original.gpus));
    assert!(replayed.findings[0].summary.contains("/scratch/user2-host/cache"));
}

#[test]
fn a_user_named_like_a_system_folder_changes_only_the_home() {
    let machine = Fixture::healthy(&[RX_6700])
        .miopen(6, &["gfx1031"])
        .file("/etc/hostname", "rocm")
        .set("USER", "x");
    let replayed =
        replay(&capture(&machine.file("/home/dev", "").set("HOME", "/home/dev").machine()));
    assert_eq!(codes_of(&replayed), ["miopen-folder-unwritable"]);
    assert!(replayed.findings[0].summary.contains("/home/user/.cache"));
}

#[test]
fn no_link_leads_out_of_a_capture() {
    let folder = capture(&Fixture::healthy(&[RX_6700]).machine());
    let rocm = folder.path().join("opt/rocm").canonicalize().unwrap();
    assert_eq!(rocm, folder.path().canonicalize().unwrap().join("opt/rocm-6.4.3"));
}

#[test]
fn this_machine_and_its_capture_agree() {
    let machine = Machine::this();
    let (original, replayed) = (machine.diagnose(), replay(&capture(&machine)));
    assert_eq!((codes_of(&replayed), replayed.gpus), (codes_of(&original), original.gpus));
}

#[test]
fn a_folder_in_use_is_refused() {
    let (machine, folder) = (Fixture::healthy(&[RX_6700]), Fixture::empty().file("/mine", "text"));
    let message = machine.machine().capture(folder.root()).unwrap_err().to_string();
    assert!(message.ends_with("it is not empty; name a new folder"), "{message}");
    assert_eq!(contents(folder.root()), "mine text\n");
    machine.machine().capture(&folder.path("/new/below")).unwrap();
}

#[test]
fn a_record_of_version_1_is_still_read_and_written() {
    let sample = include_str!("data/record-version-1.txt");
    let machine =
        Fixture::healthy(&[RX_6700, RX_7900]).miopen(6, &["gfx1031"]).file(RECORD, sample);
    let expected =
        ["device-permission", "miopen-folder-unwritable", "gpu-withheld", "variable-ignored"];
    assert_eq!(codes_of(&machine.diagnose()), expected);
    let written = fs::read_to_string(capture(&machine.machine()).path().join(&RECORD[1..]));
    assert_eq!(written.unwrap(), sample);
}

/// The sample is never changed. It is packed because Windows cannot check out its names and links.
#[test]
fn a_whole_capture_of_version_1_is_still_read() {
    let Some(tar) = test_support::tool("tar") else { return };
    let sample =
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/machines/data/capture-version-1.tar.gz");
    let folder = tempfile::tempdir().unwrap();
    let unpacked = Command::new(tar).args(["-xf", sample]).current_dir(&folder).status().unwrap();
    assert!(unpacked.success());

    let diagnosis = replay(&folder);
    assert_eq!(codes_of(&diagnosis), ["gpu-hidden"]);
    let gpus = diagnosis.gpus.iter().map(|gpu| (gpu.to_string(), gpu.hip_index));
    let expected = [("the gfx1031 at 0000:03:00.0", Some(0)), ("the gfx906 at 0000:04:00.0", None)];
    assert_eq!(Vec::from_iter(gpus), expected.map(|(name, index)| (name.to_owned(), index)));
    assert_eq!(diagnosis.libraries.hip.unwrap().version.unwrap(), "6.4.3");
    assert_eq!(diagnosis.libraries.rocblas_targets, ["gfx1031"]);
}

#[test]
fn a_newer_or_damaged_record_is_an_error() {
    for (record, ending) in [
        (
            "hip-doctor capture, version 2\nnew things\n",
            "version 2, and this hip-doctor reads version 1; update hip-doctor",
        ),
        (
            "hip-doctor capture, version 1\nvariable HOME %f\n",
            "line 2 of hip-doctor-capture.txt is damaged; capture it again",
        ),
        ("", "line 1 of hip-doctor-capture.txt is damaged; capture it again"),
    ] {
        let message =
            Machine::at(Fixture::empty().file(RECORD, record).root()).err().unwrap().to_string();
        assert!(message.ends_with(ending), "{message}");
    }
}
