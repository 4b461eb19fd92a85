//! A JSON object of settings, whose errors name the key.

use std::fs;
use std::num::NonZeroU32;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

#[derive(Default, Deserialize)]
#[serde(transparent)]
pub struct Settings(pub Map<String, Value>);

impl Settings {
    /// Gives what `interpret` makes of the file at `path`. An error names the file.
    pub fn read<R>(path: &Path, interpret: impl FnOnce(&Self) -> Result<R>) -> Result<R> {
        let attempt = || {
            let text = fs::read_to_string(path)?;
            let parsed = serde_json::from_str(text.trim_start_matches('\u{feff}'));
            interpret(&parsed.context("it is not a JSON object")?)
        };
        attempt().with_context(|| format!("cannot use {}", path.display()))
    }

    /// A setting that is `null` counts as missing.
    pub fn optional<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        let Some(value) = self.0.get(key) else { return Ok(None) };
        Option::deserialize(value).with_context(|| format!("`{key}` cannot be {value}"))
    }

    pub fn required<T: DeserializeOwned>(&self, key: &str) -> Result<T> {
        self.optional(key)?.with_context(|| format!("`{key}` is missing"))
    }

    /// A whole number above 0. Without a default, it is required.
    pub fn count(&self, key: &str, default: Option<usize>) -> Result<usize> {
        let given = self.optional::<NonZeroU32>(key)?.map(|count| count.get() as usize);
        given.or(default).with_context(|| format!("`{key}` is missing"))
    }

    /// A number above 0. Without a default, it is required.
    pub fn positive(&self, key: &str, default: Option<f64>) -> Result<f64> {
        let value = self.optional(key)?.or(default);
        let value = value.with_context(|| format!("`{key}` is missing"))?;
        ensure!(value > 0.0, "`{key}` is {value}, and must be above 0");
        Ok(value)
    }

    /// Refuses a setting that is given, and is none of the `implemented` values.
    pub fn allow<T: DeserializeOwned + Serialize + PartialEq>(
        &self,
        key: &str,
        implemented: &[T],
    ) -> Result<()> {
        if self.optional(key)?.is_some_and(|given: T| !implemented.contains(&given)) {
            let (given, implemented) = (&self.0[key], json!(implemented));
            bail!("`{key}` is {given}, and this example implements only {implemented}");
        }
        Ok(())
    }

    /// Refuses a setting that is given at all.
    pub fn forbid(&self, key: &str) -> Result<()> {
        let given = self.optional::<Value>(key)?;
        ensure!(given.is_none(), "it sets `{key}`, which this example does not implement");
        Ok(())
    }
}
