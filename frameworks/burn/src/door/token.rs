//! The secret that a server asks of its clients.

use std::fmt;
use std::io;
use std::str::FromStr;

use crate::error::Cause;
use crate::{Error, Result};

/// A server answers guesses as fast as they come.
const SHORTEST: usize = 16;
const LONGEST: usize = 1024;

/// The secret that a [`Server`](crate::Server) asks of its clients. Its `Debug` form does not show it.
///
/// One that you parse has 16 to 1,024 printable ASCII characters, and no spaces between them.
#[derive(Clone)]
pub struct Token(String);

impl Token {
    /// A token of 256 bits from the operating system's generator.
    pub fn random() -> Result<Self> {
        let mut bytes = [0; 32];
        getrandom::fill(&mut bytes).map_err(|error| Error::of(io::Error::from(error)))?;
        Ok(Self(bytes.iter().map(|byte| format!("{byte:02x}")).collect()))
    }

    /// The text that a client gives to `RemoteHost::with_credential`.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// It takes the same time however much of `presented` is right.
    pub(super) fn is(&self, presented: &[u8]) -> bool {
        constant_time_eq::constant_time_eq(self.0.as_bytes(), presented)
    }
}

impl FromStr for Token {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        if (SHORTEST..=LONGEST).contains(&text.len())
            && text.bytes().all(|byte| byte.is_ascii_graphic())
        {
            return Ok(Self(text.into()));
        }
        Err(Error::of(Cause::Invalid(format!(
            "a token needs {SHORTEST} to {LONGEST} printable ASCII characters, with no spaces between them"
        ))))
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Token").finish_non_exhaustive()
    }
}
