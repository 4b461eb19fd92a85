//! The two lists that hide GPUs. They look alike, and are parsed quite differently.

use std::collections::HashSet;

use super::{is_blank, skip_blanks};

/// What a list selects from the GPUs that reach it.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Selection {
    /// Positions among those GPUs, in their new order.
    pub(crate) chosen: Vec<usize>,
    /// The entry at which the list ended early.
    pub(crate) stop: Option<(String, Flaw)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Flaw {
    NotAnIndex,
    OutOfRange,
    Repeated,
    UnknownUuid,
    AmbiguousUuid,
    UuidUnsupported,
    /// ROCr throws on an empty entry, so that nothing starts.
    Fatal,
}

/// `ROCR_VISIBLE_DEVICES`, for GPUs with these unique ids.
pub(crate) fn rocr(value: &str, ids: &[u64]) -> Selection {
    let mut chosen = Vec::new();
    for (position, entry) in value.split_terminator(',').enumerate() {
        let token = entry.trim_matches(is_blank).to_ascii_uppercase();
        let index = match token.as_bytes() {
            // ROCr reads no more entries than there are GPUs.
            [] if position >= ids.len() => break,
            [] => Err(Flaw::Fatal),
            [b'G', ..] => match matching(ids, |uuid| uuid.to_uppercase().starts_with(&token))[..] {
                [index] if token.len() >= 5 => Ok(index),
                [_, _, ..] => Err(Flaw::AmbiguousUuid),
                _ => Err(Flaw::UnknownUuid),
            },
            _ => c_integer(&token).ok_or(Flaw::NotAnIndex).and_then(|index| within(index, ids)),
        };
        let flaw = match index {
            Ok(index) if chosen.contains(&index) => Flaw::Repeated,
            Ok(index) => {
                chosen.push(index);
                continue;
            }
            Err(flaw) => flaw,
        };
        if flaw == Flaw::Fatal {
            chosen.clear();
        }
        return Selection { chosen, stop: Some((entry.to_owned(), flaw)) };
    }
    Selection { chosen, stop: None }
}

/// `HIP_VISIBLE_DEVICES` or `CUDA_VISIBLE_DEVICES`, for GPUs with these unique ids.
pub(crate) fn hip(value: &str, ids: &[u64], takes_uuids: bool) -> Selection {
    let (mut chosen, mut seen) = (Vec::new(), HashSet::new());
    // A repeat changes nothing, and would be compared with every GPU again.
    for entry in unquoted(value).split_terminator(',').filter(|&entry| seen.insert(entry)) {
        let index = if !entry.contains("GPU-") {
            let number = entry.parse::<i32>().ok().filter(|number| number.to_string() == entry);
            number.ok_or(Flaw::NotAnIndex).and_then(|index| within(index, ids))
        } else if takes_uuids {
            matching(ids, |uuid| uuid.contains(entry)).first().copied().ok_or(Flaw::UnknownUuid)
        } else {
            Err(Flaw::UuidUnsupported)
        };
        match index {
            Ok(index) if chosen.contains(&index) => {}
            Ok(index) => chosen.push(index),
            Err(flaw) => return Selection { chosen, stop: Some((entry.to_owned(), flaw)) },
        }
    }
    Selection { chosen, stop: None }
}

/// HIP strips one pair of double quotes. ROCr does not.
pub(crate) fn unquoted(value: &str) -> &str {
    value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(value)
}

/// A GPU whose unique id is 0 has no UUID.
fn matching(ids: &[u64], matches: impl Fn(&str) -> bool) -> Vec<usize> {
    (0..ids.len()).filter(|&at| ids[at] != 0 && matches(&format!("GPU-{:016x}", ids[at]))).collect()
}

fn within(index: i32, ids: &[u64]) -> Result<usize, Flaw> {
    usize::try_from(index).ok().filter(|&index| index < ids.len()).ok_or(Flaw::OutOfRange)
}

/// `strtol` with base 0 on upper-case text, stored in an `int`.
fn c_integer(text: &str) -> Option<i32> {
    let text = skip_blanks(text);
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (digits, radix) = match unsigned.strip_prefix("0X") {
        Some(digits) => (digits, 16),
        None => (unsigned, if unsigned.starts_with('0') { 8 } else { 10 }),
    };
    if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
        return None;
    }
    let number = i64::from_str_radix(digits, radix).unwrap_or(i64::MAX);
    Some(if text.starts_with('-') { -number } else { number } as i32)
}

#[cfg(test)]
mod tests {
    use super::Flaw::*;
    use super::*;

    const IDS: [u64; 4] = [0xabc0_0000_0000_0001, 0xabd0_0000_0000_0002, 0, 0x12];

    fn check(parse: impl Fn(&str) -> Selection, cases: &[(&str, &[usize], Option<Flaw>)]) {
        for &(value, chosen, flaw) in cases {
            let selection = parse(value);
            let outcome = (&selection.chosen[..], selection.stop.map(|stop| stop.1));
            assert_eq!(outcome, (chosen, flaw), "{value:?}");
        }
    }

    #[test]
    fn rocr_trims_and_takes_any_c_integer() {
        let cases: &[(&str, &[usize], _)] = &[
            ("", &[], None),
            ("2, 0 ,1,", &[2, 0, 1], None),
            ("0x1,02,+3,-0", &[1, 2, 3, 0], None),
            ("08", &[], Some(NotAnIndex)),
            ("0x", &[], Some(NotAnIndex)),
            ("all", &[], Some(NotAnIndex)),
            ("\"0\"", &[], Some(NotAnIndex)),
            ("1,4,0", &[1], Some(OutOfRange)),
            ("-1", &[], Some(OutOfRange)),
            ("99999999999999999999", &[], Some(OutOfRange)),
            ("1,1,0", &[1], Some(Repeated)),
            (",0", &[], Some(Fatal)),
            ("0,,1", &[], Some(Fatal)),
            ("0,1,2,3,,", &[0, 1, 2, 3], None),
            ("gpu-abd,GPU-0000000000000012", &[1, 3], None),
            ("GPU-ab", &[], Some(AmbiguousUuid)),
            ("GPU-XX", &[], Some(UnknownUuid)),
            ("GPU-0000000000000000", &[], Some(UnknownUuid)),
        ];
        check(|value| rocr(value, &IDS), cases);
        check(
            |value| rocr(value, &[7]),
            &[("GPU-", &[], Some(UnknownUuid)), ("GPU-0", &[0], None)],
        );
    }

    #[test]
    fn hip_takes_only_plain_decimals() {
        let cases: &[(&str, &[usize], _)] = &[
            ("3,0,3,1,", &[3, 0, 1], None),
            ("\"1,0\"", &[1, 0], None),
            ("0, 1", &[0], Some(NotAnIndex)),
            ("01", &[], Some(NotAnIndex)),
            ("+1", &[], Some(NotAnIndex)),
            ("'0'", &[], Some(NotAnIndex)),
            ("-1", &[], Some(OutOfRange)),
            ("1,4,0", &[1], Some(OutOfRange)),
            ("GPU-ab,GPU-abd", &[0, 1], None),
            ("GPU-ABD", &[], Some(UnknownUuid)),
        ];
        check(|value| hip(value, &IDS, true), cases);
        check(|value| hip(value, &IDS, false), &[("1,GPU-abc", &[1], Some(UuidUnsupported))]);
    }
}
