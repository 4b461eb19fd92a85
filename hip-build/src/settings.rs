//! What decides the objects, besides the sources and the compiler.

use std::ffi::OsString;

use crate::targets::Target;
use crate::{Error, Result};

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub targets: Vec<Target>,
    pub opt_level: u32,
    pub debug: bool,
    pub freestanding: bool,
    /// Defines, include folders and flags, in the order given.
    pub flags: Vec<OsString>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            targets: Target::defaults(),
            opt_level: 3,
            debug: false,
            freestanding: false,
            flags: Vec::new(),
        }
    }
}

impl Settings {
    pub fn check(&self) -> Result<()> {
        if self.opt_level > 3 {
            let level = self.opt_level;
            return Err(Error::invalid(format_args!(
                "the optimisation level is 0 to 3, not {level}"
            )));
        }
        if self.targets.is_empty() {
            return Err(Error::invalid("the list of targets is empty"));
        }
        for (index, Target { name: target, .. }) in self.targets.iter().enumerate() {
            let allowed = |letter: char| letter.is_ascii_alphanumeric() || ":+-".contains(letter);
            if !(target.starts_with("gfx") && target.chars().all(allowed)) {
                return Err(Error::invalid(format_args!(
                    "`{target}` is not a target: write one such as gfx1030 or gfx90a:xnack+"
                )));
            }
            if self.targets[..index].iter().any(|earlier| earlier.name == *target) {
                return Err(Error::invalid(format_args!("the target {target} is listed twice")));
            }
        }
        Ok(())
    }

    /// The user's part of the command line.
    pub fn arguments(&self) -> Vec<OsString> {
        let mut arguments = vec![format!("-O{}", self.opt_level).into()];
        arguments.extend(self.debug.then(|| "-g".into()));
        arguments.extend(self.flags.iter().cloned());
        arguments
    }
}
