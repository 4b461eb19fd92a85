//! Offload bundles. `../data/README.md` says how the samples were made.

mod against_llvm;
#[cfg(target_os = "linux")]
mod damage;
mod embedded;
#[cfg(target_os = "linux")]
mod memory;
mod scan;
mod writer;

const PLAIN: &[u8] = include_bytes!("../data/axpy.hipfb");
const COMPRESSED: &[u8] = include_bytes!("../data/axpy-compressed.hipfb");

fn images(bundle: &[u8]) -> Vec<Vec<u8>> {
    assert!(hsaco::Bundle::is_bundle(bundle));
    hsaco::Bundle::parse(bundle).unwrap().images().map(<[u8]>::to_vec).collect()
}
