//! The GPUs that the suites simulate.

/// Each processor, and the oldest of our releases of HIP that knows it.
const KNOWN_SINCE: [(&str, &str); 13] = [
    ("gfx803", "5.2"),
    ("gfx906", "5.2"),
    ("gfx908", "5.2"),
    ("gfx90a", "5.2"),
    ("gfx942", "5.7"),
    ("gfx1030", "5.2"),
    ("gfx1100", "5.7"),
    ("gfx1150", "6.3"),
    ("gfx1151", "6.3"),
    ("gfx1152", "6.4"),
    ("gfx1153", "6.4"),
    ("gfx1200", "6.3"),
    ("gfx1201", "6.3"),
];

/// One processor of each generation, for the suites that are too slow to run on all by default.
pub const MAIN_TARGETS: [&str; 6] = ["gfx803", "gfx906", "gfx942", "gfx1030", "gfx1100", "gfx1201"];

/// Every processor that the suites can run on.
pub fn targets() -> [&'static str; KNOWN_SINCE.len()] {
    KNOWN_SINCE.map(|(target, _)| target)
}

/// Whether a series of HIP, such as `6.4`, is older than a processor.
pub fn is_too_old(series: &str, target: &str) -> bool {
    KNOWN_SINCE.iter().any(|&(name, since)| name == target && series < since)
}
