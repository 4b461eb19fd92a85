//! What sets one `-sys` crate's check apart from another's.

use std::collections::BTreeSet;

use anyhow::Result;

use super::interface::Interface;

pub struct Subject {
    pub sys_crate: &'static str,
    /// It may name only what every release has.
    pub safe_crate: &'static str,
    /// The name that goes before a series, as in "HIP 6.4".
    pub product: &'static str,
    /// The releases before the one that the crate is generated from, oldest first.
    pub older_series: &'static [&'static str],
    /// The enum of status codes.
    pub status: &'static str,
    /// Items that the safe crate uses only once `Api::has` has found the function.
    pub guarded: &'static [&'static str],
    /// The committed source, as rustc lays it out.
    pub committed: fn() -> Result<Interface>,
    /// The headers of a series, as the C++ compiler lays them out.
    pub released: fn(&str) -> Result<Interface>,
    /// The items that the newest headers mark as beta.
    pub beta: fn() -> Result<BTreeSet<String>>,
}
