//! The numbers that a probe prints, a line for each type, field and value.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, bail};

use crate::process::output;

#[derive(Default)]
pub struct Measurements {
    /// By the type's name, or `type.path` for a field.
    pub layouts: BTreeMap<String, Layout>,
    pub values: BTreeMap<String, i64>,
}

/// The offset and size are in bits, for the sake of bit-fields. A type's offset is 0.
#[derive(Clone, Copy, PartialEq)]
pub struct Layout {
    pub offset: u64,
    pub size: u64,
    pub align: u64,
}

impl Measurements {
    pub fn of_probe(executable: &Path) -> Result<Self> {
        let mut measurements = Self::default();
        for line in String::from_utf8(output(&mut Command::new(executable))?)?.lines() {
            match line.split(' ').collect::<Vec<_>>()[..] {
                [name, value] => _ = measurements.values.insert(name.to_owned(), value.parse()?),
                [name, offset, size, align] => {
                    let (offset, size, align) = (offset.parse()?, size.parse()?, align.parse()?);
                    measurements.layouts.insert(name.to_owned(), Layout { offset, size, align });
                }
                _ => bail!("a probe printed {line:?}"),
            }
        }
        Ok(measurements)
    }
}

/// The bytes or bits that it covers.
impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (start, end) = (self.offset, self.offset + self.size);
        if start % 8 == 0 && end % 8 == 0 {
            write!(f, "bytes {}..{}", start / 8, end / 8)
        } else {
            write!(f, "bits {start}..{end}")
        }
    }
}
