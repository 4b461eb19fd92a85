use std::fs;
use std::path::PathBuf;
use std::process::Command;

use rocm_probe::Linkage;

use crate::fixture::*;
use crate::transcript::{assert_diagnoses, checked, codes_of};

const HIP: &str = "/opt/rocm/lib/libamdhip64.so.6.4.3";

fn one() -> Fixture {
    Fixture::healthy(&[RX_6700])
}

fn hip_with(needs: &[&str], rpath: Option<&str>, runpath: Option<&str>) -> Vec<u8> {
    let needs = needs.iter().map(|name| name.to_string()).collect();
    let name = Some("libamdhip64.so.6".into());
    Linkage { name, needs, rpath: rpath.map(Into::into), runpath: runpath.map(Into::into) }.to_elf()
}

fn empty_cache() -> Vec<u8> {
    [&b"glibc-ld.so.cache1.1"[..], &[0; 28]].concat()
}

#[test]
fn broken_installations() {
    let needs_rocr = || one().file(HIP, hip_with(&["libhsa-runtime64.so.1"], None, None));
    let whole_system =
        || one().library("/lib64/libc.so.6", &[]).library("/lib64/libstdc++.so.6", &[]);
    let whole = hip_with(&[], None, None);
    assert_diagnoses! {
        "no ROCm" => Fixture::hardware(&[RX_6700]),
        "not yet in the cache" =>
            Fixture::hardware(&[RX_6700]).hip_in("/srv/lib", "6.4.3")
                .file("/etc/ld.so.conf", "/srv/lib\n").file("/etc/ld.so.cache", empty_cache()),
        "a wrong choice" => one().set("HIP_RS_LIBRARY", "/opt/rocn"),
        "cut short" => one().file(HIP, &whole[..whole.len() - 1]),
        "32-bit" => one().file(HIP, [b"\x7fELF\x01", &whole[5..]].concat()),
        "a dangling link" => one().remove(HIP),
        "a damaged dependency" =>
            one().file("/opt/rocm/lib/libamd_comgr.so.2.8", "text ".repeat(20)),
        "a broken one comes first" => one().file(&format!("{MULTIARCH}/libamdhip64.so.5"), ""),
        "a stale cache" =>
            needs_rocr().file("/etc/ld.so.conf", "/opt/rocm/lib\n")
                .file("/etc/ld.so.cache", empty_cache()),
        "off the loader's path" => needs_rocr().file("/etc/ld.so.conf", "/usr/local/lib\n"),
        "no C++ library" => whole_system().remove("/lib64/libstdc++.so.6"),
        "no comgr to open" =>
            whole_system().library(HIP, &["libstdc++.so.6"])
                .remove("/opt/rocm/lib/libamd_comgr.so.2"),
        "the distribution's ROCr" =>
            needs_rocr().library(&format!("{MULTIARCH}/libhsa-runtime64.so.1.5"), &[])
                .file("/etc/ld.so.cache", empty_cache()),
    }
}

#[test]
fn releases_that_do_not_suit() {
    assert_diagnoses! {
        "HIP 4" =>
            Fixture::hardware(&[RX_580]).library("/usr/lib/libamdhip64.so.4.5", &[])
                .link("/usr/lib/libamdhip64.so", "libamdhip64.so.4"),
        "gfx1100 under HIP 5.2" => Fixture::hardware(&[RX_7900]).hip_in(MULTIARCH, "5.2.21153"),
        "only the iGPU is too new" => Fixture::hardware(&[RAPHAEL, RX_6700]).rocm("5.2.3"),
        "a newer HIP is there too" => Fixture::healthy(&[RX_9060]).hip_in(MULTIARCH, "5.7.31921"),
        "an older HIP is there too" => Fixture::healthy(&[RX_580]).rocm("7.0.0"),
        "gfx803 takes another card with it" =>
            Fixture::hardware(&[RX_580, RX_7900]).rocm("7.2.0").set("ROCR_VISIBLE_DEVICES", "1"),
        "unless its node is withheld" =>
            Fixture::hardware(&[RX_580, RX_7900]).rocm("7.2.0").remove("/dev/dri/renderD128"),
        "or HIP passes it over" => Fixture::hardware(&[RX_580, RX_7900]).rocm("7.16.0"),
    }
}

#[test]
fn every_packaging_is_found_with_its_version() {
    let bare = || Fixture::hardware(&[RX_6700]);
    let wheel = "/venv/lib/python3.12/site-packages/torch/lib/libamdhip64.so";
    let plain = || bare().library("/opt/rocm/lib/libamdhip64.so.7", &[]);
    let host_path = bare().hip_in("/mine", "6.1.2");
    let mine = host_path.path("/mine");
    for (machine, folder, version) in [
        (one(), "/opt/rocm/lib", "6.4.3"),
        (bare().hip_in("/opt/rocm/core-10.0/lib", "7.15.0"), "/opt/rocm/core-10.0/lib", "7.15.0"),
        (bare().hip_in("/usr/lib64", "7.2.1"), "/usr/lib64", "7.2.1"),
        (
            bare().hip_in("/conda/lib", "6.3.42134-9a63ab0").set("CONDA_PREFIX", "/conda"),
            "/conda/lib",
            "6.3.42134",
        ),
        (bare().file(wheel, hip_with(&[], None, None)).set("VIRTUAL_ENV", "/venv"), wheel, "6"),
        (one().hip_in("/old/lib", "5.7.1").set("ROCM_PATH", "/old"), "/old/lib", "5.7.1"),
        (one().hip_in("/old", "5.7.1").set("LD_PRELOAD", "/old/libamdhip64.so.5"), "/old", "5.7.1"),
        (host_path.set("LD_LIBRARY_PATH", mine), "/mine", "6.1.2"),
        (plain().file("/opt/rocm/.info/version", "7.1.0-20\n"), "/opt/rocm/lib", "7.1"),
        (plain().file("/opt/rocm/.info/version", "10.0.0\n"), "/opt/rocm/lib", "7"),
    ] {
        let diagnosis = checked(&machine.machine());
        assert_eq!(codes_of(&diagnosis), ["miopen-not-found"], "{folder}");
        let hip = diagnosis.libraries.hip.unwrap();
        assert!(hip.path.starts_with(folder), "{hip:?}");
        assert_eq!(hip.version.as_deref(), Some(version));
    }
}

#[test]
fn dependencies_are_searched_in_the_loaders_order() {
    let rocr_folder = |rpath, runpath, library_path: &str| {
        let add = |machine: Fixture, folder| {
            machine.library(&format!("{folder}/libhsa-runtime64.so.1"), &[])
        };
        let machine = ["/r", "/l", "/opt/u", "/c", "/usr/lib"].into_iter().fold(one(), add);
        let machine = machine
            .file("/32/libhsa-runtime64.so.1", [&b"\x7fELF\x01"[..], &[0; 64]].concat())
            .file(HIP, hip_with(&["libhsa-runtime64.so.1"], rpath, runpath))
            .file("/etc/ld.so.conf", "include ld.so.conf\ninclude /etc/ld.so.conf.d/*.conf\n")
            .file("/etc/ld.so.conf.d/a.conf.old", "/l\n")
            .file("/etc/ld.so.conf.d/b.conf", "/c # why\n")
            .set("LD_LIBRARY_PATH", library_path);
        let path = checked(&machine.machine()).libraries.rocr.unwrap().path;
        path.parent().unwrap().file_name().unwrap().to_owned()
    };
    assert_eq!(rocr_folder(Some("/r"), None, "/l"), "r");
    assert_eq!(rocr_folder(Some("/r"), Some("/opt/u"), "/32;/l"), "l");
    assert_eq!(rocr_folder(Some("/r"), Some("/none:${ORIGIN}/../../u"), ""), "u");
    assert_eq!(rocr_folder(None, None, ""), "c");
}

#[test]
fn only_rpath_is_inherited() {
    let plain = |needs: &[&str]| {
        Linkage { needs: needs.iter().map(|n| n.to_string()).collect(), ..Linkage::default() }
            .to_elf()
    };
    let loads = |rpath, runpath| {
        let machine =
            one().file(HIP, hip_with(&["liba.so"], rpath, runpath)).file("/etc/ld.so.conf", "");
        machine
            .file("/r/liba.so", plain(&["libb.so"]))
            .file("/r/libb.so", plain(&["liba.so"]))
            .diagnose()
            .has_usable_gpu()
    };
    assert!(loads(Some("/r"), None) && !loads(None, Some("/r")));
}

#[test]
fn a_compilers_library_is_read_without_its_section_headers() {
    let Some(cc) = test_support::tool("cc") else { return };
    let machine = one().file("/empty.c", "");
    let file = machine.path(HIP);
    let flags = [
        "-shared",
        "-Wl,-soname,libamdhip64.so.6,--enable-new-dtags,-rpath,$ORIGIN,--no-as-needed",
        "-lm",
        "-o",
    ];
    assert!(
        Command::new(cc)
            .arg(machine.path("/empty.c"))
            .args(flags)
            .arg(&file)
            .status()
            .unwrap()
            .success()
    );
    let mut bytes = fs::read(&file).unwrap();
    // e_shoff, then e_shnum and e_shstrndx.
    bytes[40..48].fill(0);
    bytes[60..64].fill(0);
    fs::write(&file, bytes).unwrap();

    let linkage = Linkage::read(&file).unwrap();
    assert_eq!(
        (linkage.name.as_deref(), linkage.runpath.as_deref()),
        (Some("libamdhip64.so.6"), Some("$ORIGIN"))
    );
    assert_eq!(linkage.needed("libm"), Some("libm.so.6"));
    assert_eq!(codes_of(&checked(&machine.machine())), ["miopen-not-found"]);
}

#[test]
fn this_machines_loader_cache_is_understood() {
    let mapped = fs::read_to_string("/proc/self/maps").unwrap();
    let (Ok(cache), true) = (fs::read("/etc/ld.so.cache"), mapped.contains("/libc.so.6")) else {
        return test_support::skip("there is no glibc with a cache");
    };
    // A capture keeps just the entries that were looked up, which shows what the lookup found.
    let paths = cache.split(|&byte| byte == 0).filter_map(|text| str::from_utf8(text).ok());
    let path =
        paths.filter(|text| text.starts_with('/')).find(|text| text.ends_with("/libresolv.so.2"));
    let path = PathBuf::from(path.expect("glibc has libresolv"));
    let machine = one()
        .file("/etc/ld.so.cache", &cache)
        .library(HIP, &["libresolv.so.2"])
        .file(path.to_str().unwrap(), "");
    let captured = crate::transcript::capture(&machine.machine());
    let kept = fs::read(captured.path().join("etc/ld.so.cache")).unwrap();
    assert!(String::from_utf8_lossy(&kept).contains(path.to_str().unwrap()));
    assert!(kept.len() < 1024 && !codes_of(&machine.diagnose()).contains(&"file-damaged"));
}
