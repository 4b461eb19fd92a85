//! The README's convolution, and what it must print.

use std::fs;

use anyhow::{Context, Result, ensure};

use crate::tree;

const REAL_DEVICE: &str = "Runtime::system()?.best_device()?";
const SIMULATED_DEVICE: &str = r#"hip_sim::device("gfx803")?"#;

const SHAPE: &str = "[1, 16, 32, 32]";
/// Each tap that is not padding adds 0.5 × 0.1 for each of 3 channels.
const PER_TAP: f64 = 0.5 * 0.1 * 3.0;
/// For the first row's corner, and the three pixels after it.
const TAPS: [f64; 4] = [4.0, 6.0, 6.0, 6.0];

pub fn program() -> Result<String> {
    let readme = fs::read_to_string(tree::root().join("README.md"))?;
    (readme.split("```").skip(1).step_by(2))
        .filter(|block| block.starts_with("rust") && block.contains(REAL_DEVICE))
        .find_map(|block| Some(block.split_once('\n')?.1.to_owned()))
        .with_context(|| format!("README.md has no Rust block with `{REAL_DEVICE}`"))
}

pub fn simulated_program() -> Result<String> {
    Ok(program()?.replace(REAL_DEVICE, SIMULATED_DEVICE))
}

pub fn check_output(output: &str) -> Result<()> {
    let expected = TAPS.map(|taps| taps * PER_TAP);
    let values: Option<Vec<f64>> = (output.trim().strip_prefix(SHAPE))
        .and_then(|rest| serde_json::from_str(rest.trim_start_matches(':')).ok());
    ensure!(
        values.is_some_and(|values| values.len() == expected.len()
            && values.iter().zip(expected).all(|(value, wanted)| (value - wanted).abs() < 1e-6)),
        "the README's program printed {output:?}, but {} expects {SHAPE}: {expected:.2?}",
        file!()
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_readme_has_the_program() {
        assert!(simulated_program().unwrap().contains(SIMULATED_DEVICE));
    }

    #[test]
    fn only_the_right_numbers_pass() {
        check_output("[1, 16, 32, 32]: [0.6000001, 0.9, 0.9, 0.9]\n").unwrap();
        for wrong in ["", "[1, 16, 32, 32]: []", "[1, 16, 32, 32]: [0.6, 0.9, 0.9, 0.91]"] {
            assert!(check_output(wrong).is_err(), "{wrong}");
        }
    }
}
