//! The value of `HSA_OVERRIDE_GFX_VERSION`, which the runtime reads with `sscanf("%u.%u.%u%c")`.

use hsaco::Target;

use super::skip_blanks;

/// Major, minor and stepping.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct GfxVersion(pub(crate) [u32; 3]);

impl GfxVersion {
    pub(crate) fn parse(value: &str) -> Option<GfxVersion> {
        let numbers: Option<Vec<u32>> = value.split('.').map(unsigned).collect();
        let [major, minor, stepping] = numbers?.try_into().ok()?;
        let is_in_range = major <= 63 && minor <= 255 && stepping <= 255;
        is_in_range.then_some(GfxVersion([major, minor, stepping]))
    }

    /// `None` if the numbers do not fit a target's name.
    pub(crate) fn target(self) -> Option<Target> {
        let [major, minor, stepping] = self.0;
        let name = format!("gfx{major}{minor:x}{stepping:x}");
        name.parse().ok().filter(|_| minor < 16 && stepping < 16)
    }

    /// The value that stands for `target`.
    pub(crate) fn spelling(target: Target) -> String {
        format!("{}.{}.{}", target.major(), target.minor(), target.stepping())
    }
}

/// `%u` takes blanks and a sign, and wraps what does not fit.
fn unsigned(text: &str) -> Option<u32> {
    let text = skip_blanks(text);
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let number = digits.parse::<u64>().ok()? as u32;
    Some(if text.starts_with('-') { number.wrapping_neg() } else { number })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_decimals_are_accepted() {
        for (value, name) in [
            ("10.3.0", "gfx1030"),
            ("9.0.10", "gfx90a"),
            (" \t11.0.2", "gfx1102"),
            ("010. +3.-0", "gfx1030"),
        ] {
            assert_eq!(GfxVersion::parse(value).unwrap().target().unwrap().processor(), name);
        }
        assert_eq!(GfxVersion::parse("63.255.255").unwrap().target(), None);
        // Written out in hex, this would pass for gfx1100.
        assert_eq!(GfxVersion::parse("1.16.0").unwrap().target(), None);
    }

    #[test]
    fn anything_else_is_malformed() {
        let values = "|gfx1030|1030|10.3|9.0.a|\"10.3.0\"|10.3.0 |10.3.0\r|10.3.0.|10.3.0.0|64.0.0|\
                      10.256.0|10.3.256|-1.0.0|10 .3.0|10..0|++10.3.0|0xa.3.0";
        for value in values.split('|') {
            assert_eq!(GfxVersion::parse(value), None, "{value:?}");
        }
    }
}
