//! What the numbers in an array stand for.

use anyhow::{Result, ensure};
use clap::ValueEnum;

/// No pixel is above 2.64 once it is normalised.
const BRIGHTEST_NORMALISED: f32 = 2.7;
/// Far past any pixel, and past the noise that networks are tried out with.
const WILDEST_NORMALISED: f32 = 10.0;
/// How far resampling may push a pixel past black or white, as a share of white.
const OVERSHOOT: f32 = 0.2;

#[derive(Clone, Copy, ValueEnum)]
pub enum Scale {
    /// Already normalised with ImageNet's mean and deviation
    Normalised,
    /// Pixels from 0 to 1
    #[value(name = "0-1")]
    Fractions,
    /// Pixels from 0 to 255
    #[value(name = "0-255")]
    Levels,
}

impl Scale {
    /// The scale of `values`: the `stated` one if they fit it, or else the only one that they fit.
    pub fn of(values: &[f32], are_integers: bool, stated: Option<Self>) -> Result<Self> {
        let least = values.iter().copied().fold(f32::INFINITY, f32::min);
        let most = values.iter().copied().fold(f32::NEG_INFINITY, f32::max);
        let fits = |scale: Self| match scale.white() {
            Some(white) => -OVERSHOOT * white <= least && most <= (1.0 + OVERSHOOT) * white,
            None => true,
        };
        let range = format!("its values run from {least} to {most}");
        if let Some(scale) = stated {
            ensure!(fits(scale), "{range}, which does not fit --scale");
            return Ok(scale);
        }

        ensure!(
            most <= 0.0 || !fits(Self::Fractions),
            "{range}, like pixels that are not normalised; pass --scale 0-1 if they are such \
             pixels, or else --scale normalised"
        );
        let can_be_normalised = !are_integers && (least < 0.0 || most <= BRIGHTEST_NORMALISED);
        if can_be_normalised && most.max(-least) <= WILDEST_NORMALISED {
            return Ok(Self::Normalised);
        }
        ensure!(
            least >= 0.0 && most <= 255.0,
            "{range}, so they are neither normalised nor pixels from 0 to 255; convert them, or \
             pass --scale"
        );
        Ok(Self::Levels)
    }

    /// The value of a white pixel. `None` if the values are normalised.
    pub fn white(self) -> Option<f32> {
        match self {
            Self::Normalised => None,
            Self::Fractions => Some(1.0),
            Self::Levels => Some(255.0),
        }
    }
}
