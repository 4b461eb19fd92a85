//! Gives the library the name and the symbol version that HIP was linked against.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=versions.map");
    if var("TARGET").is_ok_and(|target| target == "x86_64-unknown-linux-gnu") {
        let folder = var("CARGO_MANIFEST_DIR").expect("Cargo names the package's folder");
        println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libhsa-runtime64.so.1");
        // A second version script beside rustc's needs lld, which is Rust's linker for this target.
        println!("cargo::rustc-cdylib-link-arg=-Wl,--version-script={folder}/versions.map");
    }
}
