//! What a model's `config.json` and `generation_config.json` say. The defaults are those of `transformers`.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use serde_json::Value;

use crate::rope::Rope;
use crate::settings::Settings;

pub struct Config {
    pub vocabulary: usize,
    pub layers: usize,
    pub hidden_size: usize,
    pub intermediate_size: usize,
    pub heads: usize,
    pub key_heads: usize,
    pub head_size: usize,
    pub epsilon: f64,
    pub rope: Rope,
    /// How many positions a token sees, counting its own. `None` for all before it.
    pub window: Option<usize>,
    pub biases: Biases,
    /// Whether one matrix may serve as both the embedding and the output layer.
    pub is_tied: bool,
    /// The tokens that end a text.
    pub end_tokens: Vec<u32>,
}

/// Which linear layers have a bias.
#[derive(Default)]
pub struct Biases {
    pub attention_input: bool,
    pub attention_output: bool,
    pub feed_forward: bool,
}

/// What differs between the architectures.
struct Family {
    class: &'static str,
    default_positions: usize,
    window: Option<usize>,
    biases: Biases,
}

impl Config {
    /// Fails on any architecture or setting that the model would compute wrongly.
    pub fn read(folder: &Path) -> Result<Self> {
        let mut config = Settings::read(&folder.join("config.json"), Self::new)?;
        let generation = folder.join("generation_config.json");
        if generation.symlink_metadata().is_ok() {
            config.end_tokens =
                Settings::read(&generation, end_tokens)?.unwrap_or(config.end_tokens);
        }
        Ok(config)
    }

    fn new(settings: &Settings) -> Result<Self> {
        let Family { class, default_positions, window, biases } = Family::new(settings)?;
        for given in settings.optional::<Vec<String>>("architectures")?.unwrap_or_default() {
            // The first Llama's folders spell it LLaMAForCausalLM.
            ensure!(
                given.eq_ignore_ascii_case(class),
                "`architectures` has {given}, and for this `model_type` the example implements only {class}"
            );
        }
        settings.allow("hidden_act", &["silu", "swish"].map(String::from))?;
        settings.allow("use_sliding_window", &[false])?;
        settings.allow("is_causal", &[true])?;
        settings.forbid("quantization_config")?;
        settings.forbid("per_layer_config")?;
        for kind in settings.optional::<Vec<String>>("layer_types")?.unwrap_or_default() {
            ensure!(
                kind == "full_attention" && window.is_none(),
                "`layer_types` has {kind}, and this example implements only full_attention with no window"
            );
        }

        let hidden_size = settings.count("hidden_size", None)?;
        let heads = settings.count("num_attention_heads", None)?;
        let key_heads = settings.count("num_key_value_heads", Some(heads))?;
        ensure!(
            heads.is_multiple_of(key_heads),
            "`num_attention_heads`, {heads}, is no multiple of `num_key_value_heads`, {key_heads}"
        );
        let head_size = settings.count("head_dim", Some(hidden_size / heads))?;
        ensure!(
            head_size > 0 && head_size.is_multiple_of(2),
            "`head_dim` comes to {head_size}, which does not make pairs to rotate"
        );
        let positions = settings.count("max_position_embeddings", Some(default_positions))?;
        Ok(Self {
            vocabulary: settings.count("vocab_size", None)?,
            layers: settings.count("num_hidden_layers", None)?,
            hidden_size,
            intermediate_size: settings.count("intermediate_size", None)?,
            heads,
            key_heads,
            head_size,
            epsilon: settings.positive("rms_norm_eps", Some(1e-6))?,
            rope: Rope::new(settings, positions)?,
            window,
            biases,
            is_tied: settings.optional("tie_word_embeddings")?.unwrap_or(false),
            end_tokens: end_tokens(settings)?.unwrap_or_default(),
        })
    }
}

impl Family {
    fn new(settings: &Settings) -> Result<Self> {
        let flag = |key| settings.optional(key).map(|given| given.unwrap_or(false));
        let (class, default_positions, window, biases) = match settings
            .required::<String>("model_type")?
            .as_str()
        {
            "llama" => {
                settings.forbid("sliding_window")?;
                let (attention, feed_forward) = (flag("attention_bias")?, flag("mlp_bias")?);
                let biases = Biases {
                    attention_input: attention,
                    attention_output: attention,
                    feed_forward,
                };
                ("LlamaForCausalLM", 2048, None, biases)
            }
            "mistral" => {
                settings.allow("attention_bias", &[false])?;
                settings.allow("mlp_bias", &[false])?;
                let window = match settings.0.get("sliding_window") {
                    Some(Value::Null) => None,
                    _ => Some(settings.count("sliding_window", Some(4096))?),
                };
                ("MistralForCausalLM", 131_072, window, Biases::default())
            }
            "qwen2" => {
                let biases = Biases { attention_input: true, ..Biases::default() };
                ("Qwen2ForCausalLM", 32_768, None, biases)
            }
            other => bail!(
                "`model_type` is {other:?}{}, and this example implements only llama, mistral and qwen2",
                settings.0.get("architectures").map(|all| format!(" ({all})")).unwrap_or_default()
            ),
        };
        Ok(Self { class, default_positions, window, biases })
    }
}

/// There may be one, or a list.
fn end_tokens(settings: &Settings) -> Result<Option<Vec<u32>>> {
    const KEY: &str = "eos_token_id";
    match settings.0.get(KEY) {
        Some(Value::Array(_)) => settings.optional(KEY),
        _ => Ok(settings.optional(KEY)?.map(|token| vec![token])),
    }
}
