//! What HIP crashes on or lets pass. Each `raw_` probe shows it, and a check that hip-rs does not.

mod access;
mod compiling;
mod endings;
mod images;
mod launching;
mod lifetimes;
mod loading;
mod siblings;
mod start_up;

use hip_rs::hsaco::HipVersion;

use crate::case::Case;

pub fn all() -> Vec<Case> {
    let parts = [
        start_up::all(),
        siblings::all(),
        loading::all(),
        launching::all(),
        lifetimes::all(),
        access::all(),
        endings::all(),
        compiling::all(),
    ];
    parts.into_iter().flatten().collect()
}

fn before(version: HipVersion, major: u32, minor: u32) -> bool {
    version < HipVersion::new(major, minor)
}
