use std::fs;
use std::path::Path;

use rocm_probe::miopen::{check_folders, check_rocblas};

use crate::fixture::*;
use crate::transcript::{assert_diagnoses, checked};

const MIOPEN: &str = "/opt/rocm/lib/libMIOpen.so.1.0.60403";

fn working() -> Fixture {
    Fixture::healthy(&[RX_6700]).miopen(6, &["gfx1031"])
}

#[test]
fn unusable_installations() {
    let header = "#define MIOPEN_VERSION_MAJOR 2\n#define MIOPEN_VERSION_MINOR 14\n";
    let elsewhere = working()
        .remove("/opt/rocm/lib/libMIOpen.so.1")
        .library("/old/lib/libMIOpen.so.1", &["libamdhip64.so.6"]);
    assert_diagnoses! {
        "a wrong choice" => working().set("MIOPEN_RS_LIBRARY", "/nowhere"),
        "damaged" => working().file(MIOPEN, ""),
        "no rocBLAS" => working().remove("/opt/rocm/lib/librocblas.so.4"),
        "too old" => working().file("/opt/rocm/include/miopen/version.h", header),
        "its HIP is there too" => working().hip_in(MULTIARCH, "5.7.31921"),
        "from another release" => elsewhere.set("LD_LIBRARY_PATH", "/old/lib"),
        "the OpenCL build is passed over" =>
            working().library(MIOPEN, &["libOpenCL.so.1"])
                .library("/usr/lib/libMIOpen.so.1", &["libamdhip64.so.6"]),
        "beside its own HIP" => working().hip_in(MULTIARCH, "6.1.2"),
        "the variable points at nothing" => working().set("ROCBLAS_TENSILE_LIBPATH", "/nowhere"),
        "only the iGPU lacks files" =>
            Fixture::healthy(&[RAPHAEL, RX_6700]).miopen(6, &["gfx1031"]),
        "no folder can be made" =>
            working().file("/home/user", "").file("/tmp/miopen-lockfiles", ""),
    }
}

#[test]
fn an_override_that_rocblas_needs_is_not_advised_against() {
    let fix = |targets| {
        let machine = Fixture::healthy(&[RX_6700]).miopen(6, targets);
        let findings =
            checked(&machine.set("HSA_OVERRIDE_GFX_VERSION", "10.3.0").machine()).findings;
        assert_eq!(findings.len(), 1, "{findings:?}");
        findings[0].fix.clone()
    };
    assert!(fix(&["gfx1030"]).starts_with("keep it if you use MIOpen"));
    assert!(fix(&["gfx1030", "gfx1031"]).starts_with("nothing"));
}

#[test]
fn the_path_and_version_are_reported() {
    let machine = Fixture::hardware(&[RADEON_VII]).rocm("5.7.1").miopen(5, &["gfx906", "gfx1030"]);
    let libraries = checked(&machine.machine()).libraries;
    let found = libraries
        .iter()
        .map(|(name, library)| format!("{name} {}", library.version.as_ref().unwrap()));
    assert_eq!(
        Vec::from_iter(found),
        ["HIP 5.7.1", "ROCr 1.15.0", "comgr 2.8", "MIOpen 2.20", "rocBLAS 4.4"]
    );
    assert_eq!(libraries.miopen.unwrap().path, Path::new("/opt/rocm-5.7.1/lib/libMIOpen.so.1"));
    assert_eq!(libraries.rocblas_targets, ["gfx1030", "gfx906"]);
}

#[test]
fn each_layout_of_rocblass_files_is_followed() {
    let machine = Fixture::empty()
        .file("/lib/rocblas/4.4.0/library/TensileLibrary_lazy_gfx803.dat", "")
        .file("/lib/rocblas/5/library/TensileLibrary_gfx906.dat", "")
        .file("/lib/rocblas/5/library/gfx1100/TensileLibrary_lazy_gfx1100.dat", "")
        .file("/lib/rocblas/5/library/Kernels.so-000-gfx1103.hsaco", "")
        .file("/mine/TensileLibrary_lazy_gfx803.dat", "");
    let served = |machine: &Fixture| {
        let library = Path::new("/lib/librocblas.so.5.2");
        ["gfx803", "gfx906", "gfx1100", "gfx1103"]
            .map(|gpu| check_rocblas(&machine.machine(), library, gpu).is_ok())
    };
    assert_eq!(served(&machine), [false, true, true, false]);
    assert_eq!(
        served(&machine.set("ROCBLAS_TENSILE_LIBPATH", "/mine")),
        [true, false, false, false]
    );
}

#[test]
fn the_files_of_rocblas_2_are_found() {
    for (folder, files) in
        [(MULTIARCH, "rocblas/2.47.0/library"), ("/opt/rocm-5.1.0/rocblas/lib", "library")]
    {
        let machine =
            Fixture::empty().file(&format!("{folder}/{files}/TensileLibrary_gfx906.co"), "");
        let library = Path::new(folder).join("librocblas.so.0.1");
        assert_eq!(check_rocblas(&machine.machine(), &library, "gfx906"), Ok(()));
        assert!(check_rocblas(&machine.machine(), &library, "gfx1031").is_err());
    }
}

#[test]
fn folders_are_checked_without_being_made() {
    let machine = working();
    assert_eq!(check_folders(&machine.machine()), Ok(()));
    assert_eq!(fs::read_dir(machine.path("/home/user")).unwrap().count(), 0);

    let blocked = || working().file("/home/user/.cache", "");
    assert!(check_folders(&blocked().machine()).is_err());
    assert_eq!(
        check_folders(&blocked().set("MIOPEN_CUSTOM_CACHE_DIR", "/home/user/c").machine()),
        Ok(())
    );
    assert_eq!(check_folders(&blocked().set("MIOPEN_DISABLE_CACHE", "1").machine()), Ok(()));
}
