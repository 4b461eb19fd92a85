//! Builds the test kernels with LLVM.

use std::process::Command;

/// `data/scale.hip` built for `target`, or `None` if the compiler is not installed.
pub fn compile(target: &str, version: u32) -> Option<Vec<u8>> {
    test_support::tool("ld.lld-22")?;
    let folder = tempfile::tempdir().unwrap();
    let object = folder.path().join("scale.hsaco");
    let output = Command::new(test_support::tool("clang-22")?)
        .args(["-x", "hip", "--offload-device-only", "--no-gpu-bundle-output", "-O2"])
        .args(["-nogpulib", "-nogpuinc", "-fuse-cuid=none"])
        .arg(format!("-mcode-object-version={version}"))
        .arg(format!("--offload-arch={target}"))
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/scale.hip"))
        .arg("-o")
        .arg(&object)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Some(std::fs::read(object).unwrap())
}
