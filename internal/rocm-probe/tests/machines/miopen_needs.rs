//! What MIOpen needs besides its libraries: rocBLAS's files, its own folders, and C++ headers.

use std::path::Path;

use rocm_probe::miopen::{check_folders, check_rocblas};

use crate::fixture::*;
use crate::transcript::{assert_diagnoses, checked, codes_of};

fn of_release(release: &str) -> Fixture {
    let major = release[..1].parse().unwrap();
    Fixture::hardware(&[RX_6700]).rocm(release).miopen(major, &["gfx1031"])
}

fn with_gcc(machine: Fixture, folder: &str) -> Fixture {
    machine.file(&format!("{folder}/crtbegin.o"), "")
}

#[test]
#[cfg(target_arch = "x86_64")]
fn n17_the_newest_gcc_must_have_its_headers() {
    let ubuntu = |release| {
        let machine = with_gcc(of_release(release), "/usr/lib/gcc/x86_64-linux-gnu/9");
        machine.folder("/usr/include/c++/9")
    };
    let newer = |release| with_gcc(ubuntu(release), "/usr/lib/gcc/x86_64-linux-gnu/12");
    let fedora = with_gcc(of_release("7.1.1"), "/usr/lib/gcc/x86_64-redhat-linux/15");
    assert_diagnoses! {
        "Ubuntu with a newer GCC" => newer("7.1.1"),
        "ROCm 6" => newer("6.4.3"),
        "Fedora" => fedora,
    }
    let gentoo = "/usr/lib/gcc/x86_64-pc-linux-gnu/14";
    let toolset = "/opt/rh/gcc-toolset-13/root/usr";
    for (index, sound) in [
        newer("7.1.1").folder("/usr/include/c++/12"),
        newer("7.13.0"),
        ubuntu("7.1.1").file("/usr/lib/gcc/x86_64-linux-gnu/12/cc1", ""),
        with_gcc(ubuntu("7.1.1"), "/usr/lib/gcc/x86_64-w64-mingw32/13"),
        with_gcc(of_release("7.1.1"), gentoo).folder(&format!("{gentoo}/include/g++-v14")),
        with_gcc(newer("7.1.1"), &format!("{toolset}/lib/gcc/x86_64-redhat-linux/13"))
            .folder(&format!("{toolset}/include/c++/13")),
    ]
    .iter()
    .enumerate()
    {
        assert_eq!(checked(&sound.machine()).findings, [], "{index}");
    }
}

#[test]
fn n20_rocblass_files_are_found_as_it_finds_them() {
    let lazy = "TensileLibrary_lazy_gfx90a.dat";
    let (off, on, plain) = ("gfx90a:sramecc+:xnack-", "gfx90a:xnack+", "gfx90a");
    let in_folder = |folder| format!("lib/rocblas/library/{folder}/{lazy}");
    let flat = |name| format!("lib/rocblas/library/{name}");
    for (files, served) in [
        (vec![in_folder("gfx90a-xnack-")], [true, false, true]),
        (vec![in_folder("gfx90a-xnack+"), in_folder("gfx90a")], [true, true, true]),
        (vec![flat("TensileLibrary.dat")], [true, true, true]),
        (vec![flat("TensileLibrary.yaml"), flat("Kernels.so-000-gfx90a-xnack-.hsaco")], [true; 3]),
        (vec![flat("TensileLibrary.dat"), flat("Kernels.so-000-gfx906.hsaco")], [false; 3]),
        // A target's own folder hides the files above it, even if it is empty.
        (vec![flat(lazy), flat("gfx90a/other")], [false; 3]),
        (vec![format!("lib/library/{lazy}")], [true; 3]),
        (vec![format!("rocblas/library/{lazy}")], [true; 3]),
        (vec![format!("../Tensile/library/{lazy}")], [true; 3]),
    ] {
        let start = Fixture::empty().folder("/opt/r/lib");
        let machine = files.iter().fold(start, |m, file| m.file(&format!("/opt/r/{file}"), ""));
        let library = Path::new("/opt/r/lib/librocblas.so.5");
        let found = [off, on, plain].map(|t| check_rocblas(&machine.machine(), library, t).is_ok());
        assert_eq!(found, served, "{files:?}");
    }
}

#[test]
fn n20_a_siblings_files_serve_where_the_distribution_says_so() {
    let packaged = |cards: &[Card], folder: &str, hip: &str, files: &str| {
        let needs = [&*format!("libamdhip64.so.{}", &hip[..1]), "librocblas.so.0"];
        Fixture::hardware(cards)
            .hip_in(folder, hip)
            .library(&format!("{folder}/libMIOpen.so.1"), &needs)
            .library(&format!("{folder}/librocblas.so.0"), &[])
            .file(&format!("{folder}/rocblas/{files}/TensileLibrary_lazy_gfx1030.dat"), "")
    };
    let lib64 = |cards, hip| packaged(cards, "/usr/lib64", hip, "library");
    let gentoo = |hip| lib64(&[RX_6700], hip).file("/etc/os-release", "ID=gentoo\n");
    let linked = of_release("6.4.3")
        .link("/links/librocblas.so.4", "/opt/rocm/lib/librocblas.so.4")
        .set("LD_LIBRARY_PATH", "/links");
    assert_diagnoses! {
        "Debian 13" => packaged(&[RX_6700], MULTIARCH, "5.7.31921", "2.47.0/library"),
        "Gentoo" => gentoo("7.2.0"),
        "Debian dropped its patch" => packaged(&[RX_6700], MULTIARCH, "7.2.0", "library"),
        "the advice for that" =>
            packaged(&[RX_6700], MULTIARCH, "7.2.0", "library")
                .set("HSA_OVERRIDE_GFX_VERSION", "10.3.0"),
        "Fedora, with a GPU that the override would harm" => lib64(&[RX_6700, RENOIR], "6.4.3"),
        "an empty variable" => of_release("6.4.3").set("ROCBLAS_TENSILE_LIBPATH", ""),
        "through a link" => linked,
    }
    assert_eq!(codes_of(&checked(&gentoo("7.15.0").machine())), ["rocblas-target-missing"]);
}

#[test]
fn n21_with_no_home_miopen_uses_the_temporary_folder() {
    // As for a user who cannot write in `/`.
    let docker = || of_release("6.4.3").file("/.config", "").file("/.cache", "").folder("/tmp");
    for home in ["/", ""] {
        assert_eq!(checked(&docker().set("HOME", home).machine()).findings, []);
    }
    let homeless = || docker().set("HOME", "/");
    assert_diagnoses! {
        "nor can that be written" => homeless().file("/tmp/.cache", ""),
        "TMP names another" => homeless().file("/tmp/.cache", "").folder("/var/t").set("TMP", "/var/t"),
        "TMPDIR does not exist" => docker().set("TMPDIR", "/tmp/job-12"),
        "TMPDIR is empty" => docker().set("TMPDIR", ""),
        "a tilde is the home" =>
            docker().file("/home/user/db", "").set("MIOPEN_USER_DB_PATH", "~/db"),
    }
    let no_cache = || docker().file("/home/user/.cache", "");
    let works = |value| check_folders(&no_cache().set("MIOPEN_DISABLE_CACHE", value).machine());
    assert_eq!(["yes", "Off", "false"].map(|value| works(value).is_ok()), [true, false, false]);
}
