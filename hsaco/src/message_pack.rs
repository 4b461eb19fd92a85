//! Reads MessagePack documents into this crate's types.
//!
//! A decoded value can take a hundred times the memory of its bytes. So the long maps and arrays of
//! a document are gone through an element at a time, and only short parts are decoded whole.

use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind::UnexpectedEof;

pub(crate) use rmpv::ValueRef as Value;

const MAX_PART_LEN: usize = 512 << 10;
const MAX_PART_DEPTH: usize = 14;

pub(crate) type Decoded<T> = Result<T, Box<dyn std::error::Error>>;

/// What is left of a document.
pub(crate) struct Reader<'a>(pub(crate) &'a [u8]);

impl Reader<'_> {
    /// Goes through a map. `each` is given a key, and must read that key's value.
    pub(crate) fn map(
        &mut self,
        mut each: impl FnMut(&str, &mut Self) -> Decoded<()>,
    ) -> Decoded<()> {
        let mut keys = BTreeSet::new();
        for _ in 0..rmp::decode::read_map_len(&mut self.0)? {
            let (key, rest) =
                rmp::decode::read_str_from_slice(self.0).map_err(|e| e.to_string())?;
            if !keys.insert(key) {
                return Err(repeated(key));
            }
            self.0 = rest;
            each(key, self)?;
        }
        Ok(())
    }

    /// Reads an array of any length.
    pub(crate) fn array<T: Decode>(&mut self) -> Decoded<Vec<T>> {
        (0..rmp::decode::read_array_len(&mut self.0)?).map(|_| self.part()).collect()
    }

    /// Passes over the next value, which may be an array of any length.
    pub(crate) fn skip(&mut self) -> Decoded<()> {
        let is_array = rmp::decode::read_array_len(&mut { self.0 }).is_ok();
        if is_array { self.array::<()>().map(drop) } else { self.part() }
    }

    /// Reads the next value whole.
    pub(crate) fn part<T: Decode>(&mut self) -> Decoded<T> {
        let window = &self.0[..self.0.len().min(MAX_PART_LEN)];
        let mut rest = window;
        // The library counts two for each level, and one for the number in the last.
        match rmpv::decode::read_value_ref_with_max_depth(&mut rest, 2 * MAX_PART_DEPTH + 1) {
            Ok(value) => {
                self.0 = &self.0[window.len() - rest.len()..];
                T::decode(&value)
            }
            Err(cause) if cause.kind() == UnexpectedEof && window.len() < self.0.len() => {
                Err(format!("a part of it is longer than the limit of {MAX_PART_LEN} bytes").into())
            }
            Err(cause) => Err(cause.into()),
        }
    }
}

/// The value of `key` in `map`, if it has one.
pub(crate) fn optional<T: Decode>(map: &Value, key: &str) -> Decoded<Option<T>> {
    let Value::Map(fields) = map else { return Err("expected a map".into()) };
    let is_key = |name: &Value| matches!(name, Value::String(name) if name.as_str() == Some(key));
    let mut values = fields.iter().filter(|(name, _)| is_key(name)).map(|(_, value)| value);
    match (values.next(), values.next()) {
        (None | Some(Value::Nil), None) => Ok(None),
        (Some(value), None) => Ok(Some(T::decode(value).map_err(|e| format!("`{key}`: {e}"))?)),
        // Another reader might take the other one.
        _ => Err(repeated(key)),
    }
}

/// The value of `key` in `map`, which must have one.
pub(crate) fn field<T: Decode>(map: &Value, key: &str) -> Decoded<T> {
    required(optional(map, key)?, key)
}

pub(crate) fn required<T>(value: Option<T>, key: &str) -> Decoded<T> {
    value.ok_or_else(|| format!("`{key}` is missing").into())
}

fn repeated(key: &str) -> Box<dyn std::error::Error> {
    format!("`{}` is there twice", key.escape_debug()).into()
}

/// A type that a value can be converted to.
pub(crate) trait Decode: Sized {
    fn decode(value: &Value) -> Decoded<Self>;
}

impl Decode for () {
    fn decode(_: &Value) -> Decoded<Self> {
        Ok(())
    }
}

impl Decode for bool {
    fn decode(value: &Value) -> Decoded<Self> {
        if let Value::Boolean(truth) = value {
            Ok(*truth)
        } else {
            Err("expected a boolean".into())
        }
    }
}

impl Decode for u64 {
    fn decode(value: &Value) -> Decoded<Self> {
        Ok(value.as_u64().ok_or("expected an unsigned number")?)
    }
}

impl Decode for u32 {
    fn decode(value: &Value) -> Decoded<Self> {
        Ok(u64::decode(value)?.try_into()?)
    }
}

impl Decode for String {
    fn decode(value: &Value) -> Decoded<Self> {
        let text = if let Value::String(text) = value { text.as_str() } else { None };
        Ok(text.ok_or("expected a string")?.to_owned())
    }
}

impl<T: Decode> Decode for Vec<T> {
    fn decode(value: &Value) -> Decoded<Self> {
        value.as_array().ok_or("expected an array")?.iter().map(T::decode).collect()
    }
}

impl<const N: usize> Decode for [u32; N] {
    fn decode(value: &Value) -> Decoded<Self> {
        Vec::decode(value)?.try_into().map_err(|_| format!("expected {N} numbers").into())
    }
}

impl<T: Decode> Decode for BTreeMap<String, T> {
    fn decode(value: &Value) -> Decoded<Self> {
        let Value::Map(fields) = value else { return Err("expected a map".into()) };
        fields.iter().map(|(key, value)| Ok((String::decode(key)?, T::decode(value)?))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn array_of(element: &[u8], count: usize) -> Vec<u8> {
        [&[0xdd][..], &u32::try_from(count).unwrap().to_be_bytes(), &element.repeat(count)].concat()
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_long_array_is_skipped_in_little_memory_and_refused_as_a_part() {
        // Arrays of one element each take the most memory for their bytes.
        let nest = [&[0x91; MAX_PART_DEPTH - 1][..], &[0]].concat();
        let long = array_of(&nest, 4 * MAX_PART_LEN / nest.len());
        test_support::with_memory_cap(100, || {
            let mut reader = Reader(&long);
            let refusal = reader.part::<()>().unwrap_err().to_string();
            assert!(refusal.contains("longer than the limit"), "{refusal}");
            reader.skip().unwrap();
            assert!(reader.0.is_empty());
        });
    }
}
