//! From text to tokens, and back as they come.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use tokenizers::Tokenizer;

/// Reads a folder's `tokenizer.json`.
pub fn read_tokenizer(folder: &Path) -> Result<Tokenizer> {
    let path = folder.join("tokenizer.json");
    let attempt = || -> tokenizers::Result<_> {
        let text = fs::read_to_string(&path)?;
        let mut tokenizer: Tokenizer = text.trim_start_matches('\u{feff}').parse()?;
        // A file that was saved during training may still cut or pad every text to one length.
        tokenizer.with_padding(None).with_truncation(None)?;
        Ok(tokenizer)
    };
    attempt()
        .map_err(|error| anyhow!(error))
        .with_context(|| format!("cannot use {}", path.display()))
}

/// The tokens of `prompt`, with any that the tokenizer puts before every text.
pub fn encode(tokenizer: &Tokenizer, prompt: &str) -> Result<Vec<u32>> {
    let encoding = tokenizer.encode(prompt, true).map_err(|error| anyhow!(error));
    Ok(encoding.context("cannot split the prompt into tokens")?.get_ids().to_vec())
}

/// Turns tokens into whole characters. One token may hold only some of a character's bytes.
///
/// The library's `DecodeStream` fails on bytes that make no character, and cannot be flushed.
pub struct Decoder<'a> {
    tokenizer: &'a Tokenizer,
    /// The tokens of the last text. They decide whether the next begins with a space.
    shown: Vec<u32>,
    held: Vec<u32>,
}

impl<'a> Decoder<'a> {
    pub fn new(tokenizer: &'a Tokenizer, prompt: &[u32]) -> Self {
        Self { tokenizer, shown: prompt.to_vec(), held: Vec::new() }
    }

    /// The text that `token` completes, which may be empty.
    pub fn push(&mut self, token: u32) -> Result<String> {
        self.held.push(token);
        let text = self.rest()?;
        if text.is_empty() || text.ends_with(char::REPLACEMENT_CHARACTER) {
            return Ok(String::new());
        }
        self.shown = std::mem::take(&mut self.held);
        Ok(text)
    }

    /// The text that is held back. Bytes that make no character become U+FFFD.
    pub fn rest(&self) -> Result<String> {
        let decode = |tokens| self.tokenizer.decode(tokens, true).map_err(|error| anyhow!(error));
        let both = [&self.shown[..], &self.held].concat();
        match decode(&both)?.strip_prefix(&decode(&self.shown)?) {
            Some(new) => Ok(new.into()),
            // A stray byte can spoil the run of bytes before it too.
            None => decode(&self.held),
        }
    }
}
