//! The network: an embedding, layers of attention and feed-forward, and an output layer.

use anyhow::Result;
use hip_nn::safetensors::Reader;
use hip_nn::{
    Attention, AttentionMask, Binary, Bool, Float, KvCache, Quantization, RmsNorm, Rotary, Tensor,
};
use hip_rs::Stream;

use crate::config::Config;
use crate::linear::{Linear, Matrix};
use crate::weights::Weights;

const EMBEDDING: &str = "model.embed_tokens";
const OUTPUT: &str = "lm_head";

pub struct Model<'a, T: Float> {
    pub config: &'a Config,
    embedding: Matrix<T>,
    layers: Vec<Layer<T>>,
    last_norm: Tensor<T>,
    /// `None` if it is the embedding.
    output: Option<Matrix<T>>,
    rotary: Rotary,
}

/// Where one token goes in caches that have been lengthened for it. Only the device knows the position.
pub struct Place<'a> {
    pub position: &'a Tensor<u32>,
    /// Which of the caches' last keys the token sees.
    pub visible: &'a Tensor<Bool>,
}

struct Layer<T: Float> {
    attention_norm: Tensor<T>,
    queries_keys_values: Linear<T>,
    attention_output: Linear<T>,
    feed_forward_norm: Tensor<T>,
    gate_and_up: Linear<T>,
    down: Linear<T>,
}

impl<'a, T: Float> Model<'a, T> {
    pub fn load(
        stream: &Stream,
        config: &'a Config,
        reader: &Reader,
        how: Option<Quantization>,
    ) -> Result<Self> {
        let weights = &mut Weights::new(stream, reader);
        // Either name may hold a tied matrix. If both are stored, each is used.
        let (embedding, output) =
            match (config.is_tied, weights.has(EMBEDDING), weights.has(OUTPUT)) {
                (true, _, false) => (EMBEDDING, None),
                (true, false, true) => (OUTPUT, None),
                _ => (EMBEDDING, Some(OUTPUT)),
            };
        // Errors in these two reach the logits undiluted, so they keep 8 bits.
        let mut table = |name| {
            let how = how.and(Some(Quantization::Bits8));
            weights.matrix(("", &[(name, config.vocabulary)]), config.hidden_size, how)
        };
        let (embedding, output) = (table(embedding)?, output.map(table).transpose()?);
        let last_norm = weights.vector("model.norm.weight".into(), config.hidden_size)?;
        let layers = (0..config.layers).map(|index| Layer::load(weights, config, index, how));
        let layers = layers.collect::<Result<_>>()?;
        weights.ensure_all_used()?;
        let rotary = Rotary::from_frequencies(stream, &config.rope.frequencies(config.head_size))?;
        Ok(Self { config, embedding, layers, last_norm, output, rotary })
    }

    /// Runs `tokens` through the layers at `place`, or else after what `caches` hold, and gives a row for each.
    ///
    /// Past a sliding window's end, tokens must come one at a time.
    pub fn forward(
        &self,
        stream: &Stream,
        tokens: &Tensor<u32>,
        caches: &mut [KvCache<T>],
        place: Option<&Place>,
    ) -> Result<Tensor<T>> {
        let mut hidden = self.embedding.embed(stream, tokens)?;
        for (layer, cache) in self.layers.iter().zip(caches) {
            hidden = self.attend(stream, layer, &hidden, cache, place)?;
            hidden = self.feed_forward(stream, layer, &hidden)?;
        }
        Ok(hidden)
    }

    /// Scores every token of the vocabulary as the one that follows each row.
    pub fn logits(&self, stream: &Stream, hidden: &Tensor<T>) -> Result<Tensor<T>> {
        let normal = self.normalize(stream, hidden, &self.last_norm)?;
        self.output.as_ref().unwrap_or(&self.embedding).multiply(stream, &normal, None)
    }

    fn attend(
        &self,
        stream: &Stream,
        layer: &Layer<T>,
        hidden: &Tensor<T>,
        cache: &mut KvCache<T>,
        place: Option<&Place>,
    ) -> Result<Tensor<T>> {
        let Config { heads, key_heads, head_size, window, ref rope, .. } = *self.config;
        let (tokens, normal) =
            (hidden.shape()[0], self.normalize(stream, hidden, &layer.attention_norm)?);
        let stacked = layer.queries_keys_values.forward(stream, &normal)?;
        let stacked = stacked.reshape(&[1, tokens, heads + 2 * key_heads, head_size])?;
        let parts = stacked.transposed(1, 2)?.split(1, &[heads, key_heads, key_heads])?;
        let (rotary, [queries, keys, values]) = (&self.rotary, [0, 1, 2].map(|part| &parts[part]));
        let queries = match place {
            None => cache.append_rotated(stream, rotary, queries, keys, values),
            Some(at) => cache.replace_rotated(stream, rotary, at.position, queries, keys, values),
        }?;

        let seen = place.map(|place| place.visible.len()).or(window);
        let first = seen.map_or(0, |seen| cache.len().saturating_sub(seen));
        let (keys, values) =
            (cache.keys().slice(2, first.., 1)?, cache.values().slice(2, first.., 1)?);
        let scale = rope.amplitude.powi(2) / (head_size as f64).sqrt();
        let attention = Attention::new().causal().scale(scale).merge_heads();
        let mask = place.map(|place| AttentionMask::visible(place.visible));
        let mixed = attention.forward(stream, &queries, &keys, &values, mask)?;
        layer.attention_output.add_to(stream, &mixed.reshape(&[tokens, heads * head_size])?, hidden)
    }

    fn feed_forward(
        &self,
        stream: &Stream,
        layer: &Layer<T>,
        hidden: &Tensor<T>,
    ) -> Result<Tensor<T>> {
        let normal = self.normalize(stream, hidden, &layer.feed_forward_norm)?;
        let stacked = layer.gate_and_up.forward(stream, &normal)?;
        let halves = stacked.split(1, &[self.config.intermediate_size; 2])?;
        layer.down.add_to(stream, &Binary::SiluMul.forward(stream, &halves[0], &halves[1])?, hidden)
    }

    fn normalize(
        &self,
        stream: &Stream,
        hidden: &Tensor<T>,
        weight: &Tensor<T>,
    ) -> Result<Tensor<T>> {
        Ok(RmsNorm::new().epsilon(self.config.epsilon).forward(
            stream,
            hidden,
            Some(weight),
            None,
        )?)
    }
}

impl<T: Float> Layer<T> {
    fn load(
        weights: &mut Weights,
        config: &Config,
        index: usize,
        how: Option<Quantization>,
    ) -> Result<Self> {
        let Config { hidden_size: hidden, intermediate_size: wide, ref biases, .. } = *config;
        let [queries, keys] =
            [config.heads, config.key_heads].map(|heads| heads * config.head_size);
        let prefix = format!("model.layers.{index}.");
        let mut norm = |name| weights.vector(format!("{prefix}{name}.weight"), hidden);
        let (attention_norm, feed_forward_norm) =
            (norm("input_layernorm")?, norm("post_attention_layernorm")?);
        let mut linear =
            |parts: &[_], inputs, has_bias| weights.linear((&prefix, parts), inputs, has_bias, how);
        let projections =
            [("self_attn.q_proj", queries), ("self_attn.k_proj", keys), ("self_attn.v_proj", keys)];
        Ok(Self {
            attention_norm,
            queries_keys_values: linear(&projections, hidden, biases.attention_input)?,
            attention_output: linear(
                &[("self_attn.o_proj", hidden)],
                queries,
                biases.attention_output,
            )?,
            feed_forward_norm,
            gate_and_up: linear(
                &[("mlp.gate_proj", wide), ("mlp.up_proj", wide)],
                hidden,
                biases.feed_forward,
            )?,
            down: linear(&[("mlp.down_proj", hidden)], wide, biases.feed_forward)?,
        })
    }
}
