//! What the libraries' files are called.

use std::ops::RangeInclusive;

/// The last major version of HIP whose headers the bindings have been compared with.
pub const NEWEST_KNOWN_HIP: u32 = 7;
/// The majors that are tried when a place has no known one. ROCm's own number has jumped before.
pub const LATER_HIPS: RangeInclusive<u32> = NEWEST_KNOWN_HIP + 1..=16;

/// The system whose way of naming libraries is meant.
#[derive(Clone, Copy, PartialEq)]
pub enum System {
    /// Linux, and any other system that is not Windows.
    Linux,
    /// Windows.
    Windows,
}

impl System {
    /// The system that this program is built for.
    pub const THIS: System = if cfg!(windows) { System::Windows } else { System::Linux };

    /// The names of the HIP releases that are known, newest first. The last has no version, and
    /// only some packagings have it.
    pub fn known_hip_names(self) -> &'static [&'static str] {
        match self {
            System::Windows => &["amdhip64_7.dll", "amdhip64_6.dll", "amdhip64.dll"],
            System::Linux => {
                &["libamdhip64.so.7", "libamdhip64.so.6", "libamdhip64.so.5", "libamdhip64.so"]
            }
        }
    }

    /// HIP's names in the order in which they are tried: the known ones, and then later majors.
    pub fn hip_names(self) -> Vec<String> {
        let later = LATER_HIPS.rev().map(|major| match self {
            System::Windows => format!("amdhip64_{major}.dll"),
            System::Linux => format!("libamdhip64.so.{major}"),
        });
        self.known_hip_names().iter().map(|&name| name.to_owned()).chain(later).collect()
    }

    /// The names of the hipRTC that belongs to HIP `major.minor`.
    pub fn hiprtc_names(self, major: u32, minor: u32) -> Vec<String> {
        match self {
            // Some builds put a 0 before a minor of two digits too, as in hiprtc07013.dll.
            System::Windows => vec![
                format!("hiprtc{major:02}{minor:02}.dll"),
                format!("hiprtc{major:02}{minor:03}.dll"),
                format!("hiprtc{major:02}.dll"),
            ],
            System::Linux => vec![format!("libhiprtc.so.{major}")],
        }
    }

    /// The names of comgr, the likeliest for HIP `major.minor` first.
    pub fn comgr_names(self, major: u32, minor: u32) -> Vec<String> {
        let interfaces = if (major, minor) < (6, 4) { [2, 3] } else { [3, 2] };
        let interfaces = interfaces.into_iter().chain(4..=6);
        match self {
            System::Windows => (interfaces.map(|n| format!("amd_comgr_{n}.dll")))
                .chain([format!("amd_comgr{major:02}{minor:02}.dll"), "amd_comgr.dll".into()])
                .collect(),
            System::Linux => (interfaces.map(|n| format!("libamd_comgr.so.{n}")))
                .chain(["libamd_comgr.so".into()])
                .collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::System::Windows;

    #[test]
    fn n24_the_names_on_windows_are_known() {
        for (major, minor, name) in
            [(6, 5, "hiprtc0605.dll"), (7, 13, "hiprtc07013.dll"), (7, 14, "hiprtc0714.dll")]
        {
            assert!(Windows.hiprtc_names(major, minor).contains(&name.into()), "{name}");
        }
        assert!(Windows.comgr_names(7, 13).contains(&"amd_comgr0713.dll".into()));
        assert!(Windows.hip_names().contains(&"amdhip64_8.dll".into()));
    }
}
