//! Keeps a run from writing over a file that it has been given for something else.

use std::path::Path;

use anyhow::{Result, ensure};

/// An option's name, and the file that it names, if it was given.
pub type Given<'a> = (&'a str, Option<&'a Path>);

/// Fails if an output is also an input or another output, by any spelling or link.
pub fn ensure_separate(outputs: &[Given], inputs: &[Given]) -> Result<()> {
    for (index, &(option, path)) in outputs.iter().enumerate() {
        for &(other_option, other) in outputs[index + 1..].iter().chain(inputs) {
            let Some((path, other)) = path.zip(other) else { continue };
            ensure!(
                !hip_files::is_same_file(path, other),
                "{option} {} would replace the file of {other_option}, {}: choose another",
                path.display(),
                other.display()
            );
        }
    }
    Ok(())
}
