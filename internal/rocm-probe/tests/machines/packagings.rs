//! ROCm as its packagers lay it out.

use std::path::Path;

use rocm_probe::Linkage;

use crate::fixture::*;
use crate::transcript::{assert_diagnoses, capture, checked, codes_of};

const STRIX_HALO: Card =
    Card { version: 110501, device_id: 0x1586, simds: 80, mebibytes: 65536, unique_id: 0 };
const VENV: &str = "/venv/lib/python3.12/site-packages";
const CLR: &str = "/nix/store/a1-clr-6.4.3/lib";

fn library(name: &str, needs: &[&str], rpath: &str) -> Vec<u8> {
    let needs = needs.iter().map(|name| name.to_string()).collect();
    Linkage { name: Some(name.into()), needs, rpath: Some(rpath.into()), runpath: None }.to_elf()
}

/// A machine on which a library is found only where the loader would look.
fn strict(cards: &[Card]) -> Fixture {
    Fixture::hardware(cards).file("/etc/ld.so.conf", "")
}

fn catalogue(folder: &str, target: &str) -> String {
    format!("{folder}/rocblas/library/TensileLibrary_lazy_{target}.dat")
}

/// AMD's `rocm-sdk-core`. A wheel has no links, so each file has its soname.
fn core_wheel(machine: Fixture, packages: &str) -> Fixture {
    let add = |machine: Fixture, (name, needs): (&str, &[&str])| {
        machine
            .file(&format!("{packages}/_rocm_sdk_core/lib/{name}"), library(name, needs, "$ORIGIN"))
    };
    let files: [(&str, &[&str]); 4] = [
        ("libamdhip64.so.7", &["libhsa-runtime64.so.1", "libamd_comgr.so.3"]),
        ("libhsa-runtime64.so.1", &[]),
        ("libamd_comgr.so.3", &[]),
        ("libhiprtc.so.7", &[]),
    ];
    files
        .into_iter()
        .fold(machine, add)
        .folder(&format!("{packages}/rocm_sdk_core-7.13.0.dist-info"))
}

fn libraries_wheel(machine: Fixture, packages: &str, family: &str, target: &str) -> Fixture {
    let folder = format!("{packages}/_rocm_sdk_libraries{family}/lib");
    let rpath = "$ORIGIN:$ORIGIN/../../_rocm_sdk_core/lib";
    let miopen = library("libMIOpen.so.1", &["libamdhip64.so.7", "librocblas.so.5"], rpath);
    machine
        .file(&format!("{folder}/libMIOpen.so.1"), miopen)
        .file(&format!("{folder}/librocblas.so.5"), library("librocblas.so.5", &[], rpath))
        .file(&catalogue(&folder, target), "")
}

fn venv() -> Fixture {
    core_wheel(strict(&[STRIX_HALO]), VENV).set("VIRTUAL_ENV", "/venv")
}

#[test]
fn n10_miopen_is_found_in_its_own_wheel_which_is_for_another_family() {
    let other_family = || libraries_wheel(venv(), VENV, "_gfx110X_dgpu", "gfx1100");
    let miopen = |machine: Fixture| checked(&machine.machine()).libraries.miopen.unwrap().path;
    assert!(miopen(other_family()).starts_with(format!("{VENV}/_rocm_sdk_libraries_gfx110X_dgpu")));
    let both = || libraries_wheel(other_family(), VENV, "_gfx1151", "gfx1151");
    assert!(miopen(both()).starts_with(format!("{VENV}/_rocm_sdk_libraries_gfx1151")));
    assert_diagnoses! {
        "another family" => other_family(),
        "its own family too" => both(),
        "no wheel for its device" => libraries_wheel(venv(), VENV, "", "gfx1100"),
    }
    let findings = checked(&both().rocm("7.2.0").machine()).findings;
    assert!(findings[0].fix.ends_with(&format!("`export HIP_RS_LIBRARY={VENV}`")), "{findings:?}");
    assert_eq!(checked(&both().rocm("7.2.0").set("HIP_RS_LIBRARY", VENV).machine()).findings, []);
    assert!(checked(&venv().machine()).findings[0].fix.contains("`rocm[libraries]`"));
}

#[test]
fn n10_wheels_are_found_wherever_python_keeps_them() {
    for (packages, name, value) in [
        (VENV, "VIRTUAL_ENV", "/venv"),
        (VENV, "UV_PROJECT_ENVIRONMENT", "/venv"),
        (VENV, "PATH", "/home/user/secret:/venv/bin:/usr/bin"),
        (VENV, "HIP_RS_LIBRARY", "/venv"),
        (VENV, "ROCM_PATH", "/venv/lib/python3.12/site-packages/_rocm_sdk_core"),
        ("/conda/lib/python3.13t/site-packages", "CONDA_PREFIX", "/conda"),
        ("/home/user/.local/lib/python3.12/site-packages", "HOME", "/home/user"),
        ("/base/lib64/python3.14/site-packages", "PYTHONUSERBASE", "/base"),
        ("/target", "PYTHONPATH", "/home/user/secret:/target"),
        ("/usr/local/lib/python3.12/dist-packages", "HOME", "/home/user"),
        ("/usr/lib/python3.13/site-packages", "HOME", "/home/user"),
    ] {
        let machine = core_wheel(strict(&[STRIX_HALO]), packages).file("/venv/bin/python3", "");
        let machine = libraries_wheel(machine, packages, "", "gfx1151").folder("/home/user/secret");
        let fixture = machine.set(name, value);
        let machine = fixture.machine();
        let diagnosis = checked(&machine);
        assert_eq!(diagnosis.findings, [], "{name}");
        assert_eq!(diagnosis.libraries.iter().count(), 6, "{name}");
        assert_eq!(diagnosis.libraries.hip.unwrap().version.unwrap(), "7.13");

        let captured = capture(&machine);
        let record = std::fs::read_to_string(captured.path().join(&RECORD[1..])).unwrap();
        assert!(!record.contains("secret") && !captured.path().join("home/user/secret").exists());
    }
}

#[test]
fn n10_pytorchs_renamed_copies_belong_together() {
    let folder = format!("{VENV}/torch/lib");
    let files: [(&str, &str, &[&str]); 3] = [
        ("libamdhip64.so", "libamdhip64.so.6", &[]),
        ("libMIOpen.so", "libMIOpen.so.1", &["libamdhip64.so", "librocblas.so"]),
        ("librocblas.so", "librocblas.so.4", &["libamdhip64.so"]),
    ];
    let machine = files.into_iter().fold(strict(&[RX_7900]), |machine, (file, name, needs)| {
        machine.file(&format!("{folder}/{file}"), library(name, needs, "$ORIGIN"))
    });
    let machine = (machine.file(&catalogue(&folder, "gfx1100"), ""))
        .folder(&format!("{VENV}/torch-2.6.0+rocm6.2.4.dist-info"));
    let diagnosis = checked(&machine.set("VIRTUAL_ENV", "/venv").machine());
    assert_eq!(diagnosis.findings, []);
    assert_eq!(diagnosis.libraries.hip.unwrap().version.unwrap(), "6.2");
    assert!(diagnosis.libraries.miopen.unwrap().loads);
}

/// Each package has a folder of its own in the store.
fn nixos() -> Fixture {
    let rocr = "/nix/store/b2-rocm-runtime-6.4.3/lib";
    let hip = library("libamdhip64.so.6", &["libhsa-runtime64.so.1"], rocr);
    strict(&[RX_6700])
        .file("/etc/os-release", "NAME=NixOS\nID=nixos\n")
        .file(&format!("{CLR}/libamdhip64.so.6.4.43484"), hip)
        .link(&format!("{CLR}/libamdhip64.so.6"), "libamdhip64.so.6.4.43484")
        .library(&format!("{rocr}/libhsa-runtime64.so.1"), &[])
}

#[test]
fn n11_nixs_hip_is_found_through_each_profile() {
    let (miopen, rocblas) = ("/nix/store/c3-miopen/lib", "/nix/store/d4-rocblas/lib");
    for profile in
        ["/run/opengl-driver", "/run/current-system/sw", "/home/user/.nix-profile", "/etc/mine"]
    {
        let needs = ["libamdhip64.so.6", "librocblas.so.4"];
        let machine = nixos()
            .set("NIX_PROFILES", "/nix/var/nix/profiles/default /etc/mine")
            .link(profile, "/nix/store/e5-links")
            .link("/nix/store/e5-links/lib/libamdhip64.so.6", &format!("{CLR}/libamdhip64.so.6"));
        let diagnosis = checked(&machine.machine());
        assert_eq!(codes_of(&diagnosis), ["miopen-not-found"]);
        assert!(diagnosis.findings[0].fix.contains("rocmPackages.miopen"));
        assert!(diagnosis.libraries.hip.unwrap().path.starts_with(profile));

        let machine = machine
            .link("/nix/store/e5-links/lib/libMIOpen.so.1", &format!("{miopen}/libMIOpen.so.1"))
            .file(&format!("{miopen}/libMIOpen.so.1"), library("libMIOpen.so.1", &needs, rocblas))
            .library(&format!("{rocblas}/librocblas.so.4"), &[])
            .file(&catalogue(rocblas, "gfx1030"), "");
        assert_eq!(checked(&machine.machine()).findings, []);
    }
}

#[test]
fn a_hip_that_is_out_of_the_search_is_pointed_to() {
    let bare = || strict(&[RX_7900]);
    let of = |id: &str| bare().file("/etc/os-release", id);
    let unasked = core_wheel(bare(), "/home/user/miniforge3/envs/ml/lib/python3.12/site-packages")
        .folder("/home/user/miniforge3/envs/secret");
    assert!(!capture(&unasked.machine()).path().join("home/user/miniforge3/envs/secret").exists());
    assert_diagnoses! {
        "only in Nix's store" => nixos(),
        "in an environment that is not active" => unasked,
        "in the working folder's" => core_wheel(bare(), "/.venv/lib/python3.12/site-packages"),
        "ROCM_PATH names the library folder" =>
            bare().hip_in("/srv/rocm/lib", "6.4.3").set("ROCM_PATH", "/srv/rocm/lib"),
        "none on NixOS" => of("ID=nixos\n"),
        "none on Gentoo" => of("ID='gentoo'\n"),
        "none on a relative of Arch" => of("ID=cachyos\nID_LIKE=arch\n"),
        "ROCM_PATH outlived its release" => bare().rocm("6.4.3").set("ROCM_PATH", "/opt/rocm-6.2.0"),
        "MIOpen's database is gone" =>
            bare().rocm("6.4.3").miopen(6, &["gfx1100"]).set("MIOPEN_SYSTEM_DB_PATH", "/gone"),
    }
    let closed = bare().rocm("6.4.3").mode("/opt/rocm-6.4.3", 0);
    let diagnosis = checked(&closed.machine());
    closed.mode("/opt/rocm-6.4.3", 0o755);
    assert_eq!(diagnosis.findings[0].fix, "run `sudo chmod a+rx /opt/rocm`, or ask its owner");
}

#[test]
fn the_distributions_layouts_are_found_whole() {
    for (folder, variable, value) in [
        ("/opt/rocm/core-10.0/lib", "HOME", "/home/user"),
        ("/opt/rocm/core-7.14/lib", "HIP_RS_LIBRARY", "/opt/rocm"),
        ("/srv/rocm/core-7.14/lib", "ROCM_PATH", "/srv/rocm"),
        ("/srv/usr/lib/x86_64-linux-gnu", "HIP_PATH", "/srv/usr"),
        ("/usr/lib64", "HOME", "/home/user"),
        ("/usr/lib64/rocm/rocm-7.2/lib", "HOME", "/home/user"),
        ("/opt/rocm/lib", "HOME", "/home/user"),
    ] {
        let machine = strict(&[RX_7900])
            .hip_in(folder, "7.2.1")
            .library(&format!("{folder}/libhiprtc.so.7"), &[])
            .library(&format!("{folder}/libMIOpen.so.1"), &["libamdhip64.so.7", "librocblas.so.5"])
            .library(&format!("{folder}/librocblas.so.5"), &[])
            .file(&catalogue(folder, "gfx1100"), "");
        let diagnosis = checked(&machine.set(variable, value).machine());
        assert_eq!(diagnosis.findings, [], "{folder}");
        assert_eq!(diagnosis.libraries.iter().filter(|l| l.1.path.starts_with(folder)).count(), 6);
    }
}

#[test]
fn fedoras_build_for_a_family_is_advised_and_then_no_stranger() {
    let family = "/usr/lib64/rocm/gfx1103/lib";
    let machine = [("/usr/lib64", "gfx1100"), (family, "gfx1103")].into_iter().fold(
        strict(&[RADEON_780M]).hip_in("/usr/lib64", "6.2.41134"),
        |machine, (folder, target)| {
            let needs = ["libamdhip64.so.6", "librocblas.so.4"];
            (machine.library(&format!("{folder}/libMIOpen.so.1"), &needs))
                .library(&format!("{folder}/librocblas.so.4"), &[])
                .file(&catalogue(folder, target), "")
        },
    );
    let findings = checked(&machine.machine()).findings;
    assert!(findings[0].fix.contains(&format!("LD_LIBRARY_PATH={family}$")), "{findings:?}");
    let diagnosis = checked(&machine.set("LD_LIBRARY_PATH", family).machine());
    assert_eq!(diagnosis.findings, []);
    assert!(diagnosis.libraries.miopen.unwrap().path.starts_with(family));
}

#[test]
fn n24_a_later_hip_is_used_and_named_as_newer() {
    for major in [8, 11] {
        let machine = strict(&[RX_7900])
            .hip_in(MULTIARCH, &format!("{major}.0.1"))
            .library(&format!("{MULTIARCH}/libhiprtc.so.{major}"), &[])
            .library(&format!("{MULTIARCH}/libMIOpen.so.2"), &[&format!("libamdhip64.so.{major}")]);
        let diagnosis = checked(&machine.machine());
        assert!(diagnosis.has_usable_gpu() && !diagnosis.libraries.lacks_hiprtc);
        assert_eq!(codes_of(&diagnosis), ["hip-newer"]);
        assert!(diagnosis.findings[0].summary.contains(&format!("HIP {major}.0, which is newer")));

        let known = checked(&machine.hip_in(MULTIARCH, "7.2.1").machine()).libraries.hip.unwrap();
        assert_eq!(known.path.file_name(), Path::new("libamdhip64.so.7").file_name());
    }
}
