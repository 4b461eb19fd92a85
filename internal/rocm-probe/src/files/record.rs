//! The file in a capture that holds what plain files cannot: variables, owners and failures.
//!
//! It is a stored format. After the header, each line is one of these, with `%XX` for any byte in
//! a field that is a blank, a `%` or not printable ASCII:
//!
//! ```text
//! variable NAME VALUE
//! working-folder PATH
//! fault find|read|open|write PATH ERRNO-OR-WORD
//! owner PATH MODE GROUP-ID GROUP-NAME owner|member|after-login|outsider
//! ```

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fmt;
use std::path::PathBuf;

use super::{Fault, Membership, Ownership, os};
use crate::Variables;

pub(crate) const RECORD_FILE: &str = "hip-doctor-capture.txt";
const HEADER: &str = "hip-doctor capture, version ";
const VERSION: u64 = 1;
/// Linux starts no process with a longer one.
const LONGEST_VARIABLE: usize = 128 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Attempt {
    Find,
    Read,
    Open,
    Write,
}

const ATTEMPTS: [(Attempt, &str); 4] = [
    (Attempt::Find, "find"),
    (Attempt::Read, "read"),
    (Attempt::Open, "open"),
    (Attempt::Write, "write"),
];
const MEMBERSHIPS: [(Membership, &str); 4] = [
    (Membership::Owner, "owner"),
    (Membership::Member, "member"),
    (Membership::AfterLogin, "after-login"),
    (Membership::Outsider, "outsider"),
];

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Record {
    pub(crate) variables: Variables,
    /// Only if a relative path was followed.
    pub(crate) working_folder: Option<PathBuf>,
    pub(crate) faults: BTreeMap<(Attempt, PathBuf), Fault>,
    pub(crate) owners: BTreeMap<PathBuf, Ownership>,
}

impl Record {
    pub(crate) fn parse(text: &str) -> Result<Record, String> {
        let damaged = |line| format!("line {line} of {RECORD_FILE} is damaged; capture it again");
        let mut lines = text.lines();
        match lines.next().and_then(|line| line.strip_prefix(HEADER)?.parse().ok()) {
            Some(VERSION) => {}
            Some(version) if version > VERSION => {
                return Err(format!(
                    "it is a capture of version {version}, and this hip-doctor reads version \
                     {VERSION}; update hip-doctor"
                ));
            }
            _ => return Err(damaged(1)),
        }
        let (mut record, mut variables) = (Record::default(), Vec::new());
        for (line, number) in lines.zip(2..).filter(|(line, _)| !line.is_empty()) {
            record.parse_line(line, &mut variables).ok_or_else(|| damaged(number))?;
        }
        Ok(Record { variables: variables.into_iter().collect(), ..record })
    }

    fn parse_line(&mut self, line: &str, variables: &mut Vec<(OsString, OsString)>) -> Option<()> {
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["variable", name] => variables.push((decode(name)?, OsString::new())),
            ["variable", name, value] => {
                let value = decode(value).filter(|value| value.len() <= LONGEST_VARIABLE)?;
                variables.push((decode(name)?, value));
            }
            ["working-folder", path] => self.working_folder = Some(decode(path)?.into()),
            ["fault", attempt, path, fault] => {
                let key = (meaning(&ATTEMPTS, attempt)?, decode(path)?.into());
                self.faults.insert(key, Fault::from_word(fault)?);
            }
            ["owner", path, mode, group_id, group_name, membership] => {
                let group_name = decode(group_name)?.into_string().ok();
                let ownership = Ownership {
                    mode: u32::from_str_radix(mode, 8).ok()?,
                    group_id: group_id.parse().ok()?,
                    group_name: group_name.filter(|name| !name.is_empty()),
                    membership: meaning(&MEMBERSHIPS, membership)?,
                };
                self.owners.insert(decode(path)?.into(), ownership);
            }
            _ => return None,
        }
        Some(())
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER}{VERSION}")?;
        for (name, value) in self.variables.iter() {
            writeln!(f, "{}", format!("variable {} {}", encode(name), encode(value)).trim_end())?;
        }
        if let Some(folder) = &self.working_folder {
            writeln!(f, "working-folder {}", encode(folder))?;
        }
        for ((attempt, path), fault) in &self.faults {
            writeln!(f, "fault {} {} {}", word(&ATTEMPTS, attempt), encode(path), fault.word())?;
        }
        for (path, Ownership { mode, group_id, group_name, membership }) in &self.owners {
            let (path, name) = (encode(path), encode(group_name.as_deref().unwrap_or_default()));
            let membership = word(&MEMBERSHIPS, membership);
            writeln!(f, "owner {path} {mode:o} {group_id} {name} {membership}")?;
        }
        Ok(())
    }
}

fn meaning<T: Copy>(words: &[(T, &str)], word: &str) -> Option<T> {
    words.iter().find(|row| row.1 == word).map(|row| row.0)
}

fn word<T: PartialEq>(words: &[(T, &'static str)], meaning: &T) -> &'static str {
    words.iter().find(|row| row.0 == *meaning).expect("each value has a word").1
}

fn encode(field: impl AsRef<OsStr>) -> String {
    let encode_byte = |&byte: &u8| match byte.is_ascii_graphic() && byte != b'%' {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    field.as_ref().as_encoded_bytes().iter().map(encode_byte).collect()
}

fn decode(field: &str) -> Option<OsString> {
    let mut parts = field.split('%');
    let mut bytes = parts.next()?.as_bytes().to_vec();
    for part in parts {
        let (hex, rest) = part.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(hex, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    Some(os::string_from(&bytes))
}
