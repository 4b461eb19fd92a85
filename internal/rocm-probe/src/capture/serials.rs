//! Replaces the GPUs' serial numbers, so that each UUID in a variable selects what it did before.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};

use crate::files::os;

/// A digit is replaced by its rank among those seen after the same prefix. Shared prefixes stay
/// shared, which is all that the runtime looks at, and nothing else of a number is left.
#[derive(Default)]
pub(super) struct Serials(HashMap<Vec<u8>, Vec<u8>>);

impl Serials {
    pub(super) fn replace_in_properties(&mut self, text: &str) -> String {
        let mut replace = |line: &str| {
            let (name, value) = line.split_once(' ')?;
            let is_serial = |&id: &u64| id != 0 && ["unique_id", "hive_id"].contains(&name);
            let id = value.parse().ok().filter(is_serial)?;
            let digits = String::from_utf8(self.replace(format!("{id:016x}").as_bytes())).ok()?;
            Some(format!("{name} {}", u64::from_str_radix(&digits, 16).ok()?))
        };
        text.lines().map(|line| replace(line).unwrap_or_else(|| line.to_owned()) + "\n").collect()
    }

    /// For a list such as `0,GPU-4b2c`. NVIDIA's UUIDs and bare serial numbers are replaced too.
    pub(super) fn replace_in_list(&mut self, value: &OsStr) -> OsString {
        const LONGEST_INDEX: usize = 10;
        let entries = value.as_encoded_bytes().split(|&byte| byte == b',').map(|entry| {
            let is_label = |w: &[u8]| [b"GPU-", b"MIG-"].iter().any(|l| w.eq_ignore_ascii_case(*l));
            let digits = entry.iter().filter(|byte| byte.is_ascii_hexdigit()).count();
            let start = match entry.windows(4).position(is_label) {
                Some(label) => label + 4,
                None if digits > LONGEST_INDEX => 0,
                None => entry.len(),
            };
            [&entry[..start], &self.replace(&entry[start..])].concat()
        });
        os::string_from(&entries.collect::<Vec<_>>().join(&b','))
    }

    fn replace(&mut self, text: &[u8]) -> Vec<u8> {
        const LONGEST_PREFIX: usize = 64;
        // HIP compares case-sensitively, so a UUID in capitals must stay one.
        let has_capitals = text.iter().any(|byte| (b'A'..=b'F').contains(byte));
        let digits = if has_capitals { b"ABCDEF0123456789" } else { b"abcdef0123456789" };
        let mut prefix = Vec::new();
        let replace_digit = |&byte: &u8| {
            if !byte.is_ascii_hexdigit() {
                return byte;
            }
            let digit = byte.to_ascii_lowercase();
            let seen = self.0.entry(prefix.clone()).or_default();
            let rank = seen.iter().position(|&other| other == digit).unwrap_or_else(|| {
                seen.push(digit);
                seen.len() - 1
            });
            if prefix.len() < LONGEST_PREFIX {
                prefix.push(digit);
            }
            digits[rank]
        };
        text.iter().map(replace_digit).collect()
    }
}
