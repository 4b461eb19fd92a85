//! The frequencies of the rotary embedding, and the ways to stretch them over a longer context.

use std::f64::consts::TAU;

use anyhow::{Context, Result, bail, ensure};

use crate::settings::Settings;

const ORIGINAL: &str = "original_max_position_embeddings";
const COMMON_KEYS: [&str; 5] =
    ["rope_type", "type", "rope_theta", "partial_rotary_factor", ORIGINAL];

pub struct Rope {
    base: f64,
    scaling: Scaling,
    /// How many times slower a pair turns, if it is slowed in full.
    factor: f64,
    /// The length of the context before it was stretched.
    original: f64,
    /// What the rotation multiplies both queries and keys by.
    pub amplitude: f64,
    /// The positions that the model was made for.
    pub context: usize,
}

/// Which pairs are slowed. `slow` and `fast` count a pair's turns over the original context: one that
/// makes fewer than `slow` is slowed in full, and one that makes more than `fast` is left alone.
#[derive(Clone, Copy)]
enum Scaling {
    Linear,
    Llama3 { slow: f64, fast: f64 },
    Yarn { slow: f64, fast: f64 },
}

impl Rope {
    /// Before version 5, `transformers` wrote `rope_theta` and `rope_scaling`. Now it writes both
    /// into `rope_parameters`.
    pub fn new(config: &Settings, positions: usize) -> Result<Self> {
        config.allow("partial_rotary_factor", &[1.0])?;
        config.allow("rope_interleaved", &[false])?;
        let base = config.positive("rope_theta", Some(10_000.0))?;
        let (key, mut own) = match config.optional::<Settings>("rope_scaling")? {
            Some(old) if !old.0.is_empty() => ("rope_scaling", old),
            _ => ("rope_parameters", config.optional("rope_parameters")?.unwrap_or_default()),
        };
        own.0.extend(config.0.get(ORIGINAL).map(|outer| (ORIGINAL.into(), outer.clone())));
        Self::scaled(&own, base, positions).with_context(|| format!("in `{key}`"))
    }

    fn scaled(own: &Settings, base: f64, positions: usize) -> Result<Self> {
        let kind = own.optional::<String>("rope_type")?.or(own.optional("type")?);
        let kind = kind.as_deref().unwrap_or("default");
        let (base, original) =
            (own.positive("rope_theta", Some(base))?, own.count(ORIGINAL, Some(positions))? as f64);
        let (scaling, keys): (_, &[&str]) = match kind {
            "default" => (Scaling::Linear, &[]),
            "linear" => (Scaling::Linear, &["factor"]),
            "llama3" => {
                let slow = own.positive("low_freq_factor", None)?;
                let fast = own.positive("high_freq_factor", None)?;
                (Scaling::Llama3 { slow, fast }, &["factor", "low_freq_factor", "high_freq_factor"])
            }
            "yarn" => {
                let slow = own.positive("beta_slow", Some(1.0))?;
                let fast = own.positive("beta_fast", Some(32.0))?;
                (
                    Scaling::Yarn { slow, fast },
                    &["factor", "beta_slow", "beta_fast", "attention_factor"],
                )
            }
            _ => bail!(
                "the type is {kind:?}, and this example implements only default, linear, llama3 and yarn"
            ),
        };
        own.allow("partial_rotary_factor", &[1.0])?;
        let is_read =
            |key: &&String| keys.contains(&key.as_str()) || COMMON_KEYS.contains(&key.as_str());
        own.0.keys().filter(|key| !is_read(key)).try_for_each(|key| own.forbid(key))?;
        if let Scaling::Llama3 { slow, fast } | Scaling::Yarn { slow, fast } = scaling {
            ensure!(
                slow <= fast,
                "the low frequency's bound, {slow}, is above the high one's, {fast}"
            );
        }

        let factor = own.positive("factor", (kind == "default").then_some(1.0))?;
        let amplitude = match scaling {
            Scaling::Yarn { .. } => {
                own.positive("attention_factor", Some(1.0 + 0.1 * factor.max(1.0).ln()))?
            }
            _ => 1.0,
        };
        // Only Llama 3's folders can be relied on to count the positions after stretching.
        let context = match scaling {
            Scaling::Llama3 { .. } => positions,
            _ => positions.max((original * factor) as usize),
        };
        Ok(Self { base, scaling, factor, original, amplitude, context })
    }

    /// The radians by which each pair of a head turns for each position.
    pub fn frequencies(&self, head_size: usize) -> Vec<f64> {
        let pairs = (head_size / 2) as f64;
        let pair_that_makes = |turns: f64| pairs * (self.original / (turns * TAU)).log(self.base);
        let frequency = |pair: usize| {
            let plain = self.base.powf(-(pair as f64) / pairs);
            let slowed = match self.scaling {
                Scaling::Linear => 1.0,
                Scaling::Llama3 { slow, fast } => {
                    1.0 - ramp(plain * self.original / TAU, slow, fast)
                }
                Scaling::Yarn { slow, fast } => {
                    let first = pair_that_makes(fast).floor().max(0.0);
                    ramp(pair as f64, first, pair_that_makes(slow).ceil().min(2.0 * pairs - 1.0))
                }
            };
            plain * (1.0 - slowed + slowed / self.factor)
        };
        (0..head_size / 2).map(frequency).collect()
    }
}

/// Rises from 0 at `start` to 1 at `end`.
fn ramp(value: f64, start: f64, end: f64) -> f64 {
    if value == start { 0.0 } else { ((value - start) / (end - start)).clamp(0.0, 1.0) }
}
