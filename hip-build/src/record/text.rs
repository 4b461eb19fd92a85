//! The text of a record: lines of `key value`. It is a stored format, since authors commit it.

use std::fmt;

const FORMAT: &str = "hip-build 1";

/// What a folder's objects were built from.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Record<'a> {
    pub compiler: &'a str,
    pub settings: &'a str,
    /// Each default target that has no object, and the reason.
    pub left_out: Vec<(&'a str, &'a str)>,
    /// A fingerprint and a name for each input, and then for each object.
    pub files: Vec<(&'a str, &'a str)>,
}

impl<'a> Record<'a> {
    /// ROCm's headers and the C++ library's take less than a tenth of this.
    pub const MOST_BYTES: usize = 4 << 20;

    /// The error completes a sentence about the file. Unknown lines are passed over.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, String> {
        if bytes.len() > Self::MOST_BYTES {
            return Err(format!("is past the limit of {} bytes", Self::MOST_BYTES));
        }
        let mut lines = str::from_utf8(bytes).unwrap_or_default().lines();
        if lines.next() != Some(FORMAT) {
            return Err(format!("is not in the format `{FORMAT}`"));
        }
        let mut record = Record::default();
        for (key, value) in lines.filter_map(|line| line.split_once(' ')) {
            match key {
                "compiler" => record.compiler = value,
                "settings" => record.settings = value,
                "left-out" => record.left_out.extend(value.split_once(' ')),
                "file" => record.files.extend(value.split_once(' ')),
                _ => {}
            }
        }
        Ok(record)
    }
}

impl fmt::Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{FORMAT}\ncompiler {}\nsettings {}", self.compiler, self.settings)?;
        self.left_out
            .iter()
            .try_for_each(|(target, why)| writeln!(f, "left-out {target} {why}"))?;
        self.files.iter().try_for_each(|(hash, name)| writeln!(f, "file {hash} {name}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &str = "hip-build 1\ncompiler clang 22\nsettings a.hip gfx803\nfile 01 a b.h\n";

    #[test]
    fn a_later_format_and_a_long_record_are_refused() {
        let later = format!("hip-build 2\n{SAMPLE}");
        assert_eq!(
            Record::parse(later.as_bytes()).unwrap_err(),
            "is not in the format `hip-build 1`"
        );
        let mut long = SAMPLE.as_bytes().to_vec();
        long.resize(Record::MOST_BYTES, b'x');
        assert_eq!(Record::parse(&long).unwrap().files, [("01", "a b.h")]);
        long.push(b'x');
        assert_eq!(Record::parse(&long).unwrap_err(), "is past the limit of 4194304 bytes");
    }

    #[test]
    fn a_damaged_record_is_refused_or_can_be_written_again() {
        let (mut random, mut accepted) = (fastrand::Rng::with_seed(22), 0);
        for _ in 0..5000 {
            let mut bytes = SAMPLE.as_bytes().to_vec();
            for _ in 0..random.u8(1..4) {
                bytes[random.usize(..SAMPLE.len())] = random.choice(*b" \n\0x\xff").unwrap();
            }
            bytes.truncate(random.usize(..2 * SAMPLE.len()));
            let Ok(record) = Record::parse(&bytes) else { continue };
            assert_eq!(Record::parse(record.to_string().as_bytes()), Ok(record));
            accepted += 1;
        }
        assert!(accepted > 1000, "{accepted}");
    }
}
