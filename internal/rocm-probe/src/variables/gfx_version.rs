//! The value of `HSA_OVERRIDE_GFX_VERSION`, which the runtime reads with `sscanf("%u.%u.%u%c")`.

use hsaco::Target;

use super::{skip_blanks, stray_character};
use crate::text::quoted;

const LARGEST: [u32; 3] = [63, 255, 255];

/// Major, minor and stepping.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct GfxVersion(pub(crate) [u32; 3]);

impl GfxVersion {
    pub(crate) fn parse(value: &str) -> Option<GfxVersion> {
        let numbers: Option<Vec<u32>> = value.split('.').map(unsigned).collect();
        let [major, minor, stepping] = numbers?.try_into().ok()?;
        let numbers = [major, minor, stepping];
        numbers.iter().zip(LARGEST).all(|(&n, largest)| n <= largest).then_some(GfxVersion(numbers))
    }

    /// What is wrong with a value that does not [`parse`](Self::parse), to follow "it".
    pub(crate) fn flaw(value: &str) -> String {
        let parts = Vec::from_iter(value.split('.'));
        let too_large = parts.iter().zip(LARGEST).find(|(part, most)| unsigned(part) > Some(*most));
        if value.is_empty() {
            "has no numbers, and empty does not mean unset".to_owned()
        } else if let Some(stray) = stray_character(skip_blanks(value)) {
            stray.to_owned()
        } else if value.to_lowercase().starts_with("gfx") {
            "is a processor's name, and not three numbers joined by dots".to_owned()
        } else if value.contains(',') {
            "has a comma, and must be one set of three numbers joined by dots".to_owned()
        } else if parts.len() == 1 {
            "has no dots, and must be three numbers joined by them".to_owned()
        } else if parts.contains(&"") {
            "has a dot with no number beside it".to_owned()
        } else if let Some(part) = parts.iter().find(|part| unsigned(part).is_none()) {
            format!("has {}, which is not a decimal number", quoted(part))
        } else if let (3, Some((part, largest))) = (parts.len(), too_large) {
            format!("has {}, where 0 to {largest} is allowed", quoted(part))
        } else {
            format!("has {} numbers, and not 3", parts.len())
        }
    }

    /// The processor that a malformed value was likely meant to name.
    pub(crate) fn meant_by(value: &str) -> Option<Target> {
        let bare = value.trim_matches(|c: char| !c.is_ascii_alphanumeric()).to_lowercase();
        let named = |digits: &str| format!("gfx{digits}").parse::<Target>().ok();
        let guesses = [
            GfxVersion::parse(&bare).and_then(GfxVersion::target),
            GfxVersion::parse(&format!("{bare}.0")).and_then(GfxVersion::target),
            named(&bare.trim_start_matches("gfx").replace(['.', ','], "")),
        ];
        guesses.into_iter().flatten().find(|target| !target.is_generic())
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
