//! The shipped code objects, for the tests of crates that lie below the kernels.

use std::fs;
use std::path::{Path, PathBuf};

use hsaco::{Bundle, CodeObject};

/// Writes into `folder` each shipped object whose processor `is_wanted`, and gives the paths in order.
pub fn shipped_objects(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let bundles = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../kernels/bundles");
    let mut written = Vec::new();
    for entry in bundles.read_dir().unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let Some(module) = name.strip_suffix(".hipfb") else { continue };
        for image in Bundle::parse(&fs::read(bundles.join(&name)).unwrap()).unwrap().images() {
            let processor = CodeObject::parse(image).unwrap().target().processor();
            if is_wanted(&processor) {
                written.push(folder.join(format!("{module}-{processor}.hsaco")));
                fs::write(written.last().unwrap(), image).unwrap();
            }
        }
    }
    assert!(!written.is_empty(), "no shipped object is wanted");
    written.sort();
    written
}
