//! Greedy decoding. Each token stays on the device as the next input, and the host only reads it.

use anyhow::{Context, Result, ensure};
use hip_nn::{Float, KvCache, Reduce, Tensor};
use hip_rs::Stream;

use crate::config::Config;
use crate::model::Model;

/// A prompt goes through the model this many tokens at a time, which bounds its temporary memory.
const CHUNK: usize = 256;
/// What the device chooses if the logits are not finite.
const NO_TOKEN: u32 = u32::MAX;

pub struct Sequence<'a, T: Float> {
    stream: &'a Stream,
    model: &'a Model<'a, T>,
    caches: Vec<KvCache<T>>,
    /// The tokens that the model has yet to see: the prompt, and later the last choice.
    unseen: Tensor<u32>,
    no_token: Tensor<u32>,
}

impl<'a, T: Float> Sequence<'a, T> {
    /// Makes room for a `prompt`, which must not be empty, and for `more` tokens.
    pub fn new(
        stream: &'a Stream,
        model: &'a Model<T>,
        prompt: &[u32],
        more: usize,
    ) -> Result<Self> {
        let Config { layers, key_heads, head_size, .. } = *model.config;
        let positions = prompt.len() + more;
        let caches =
            (0..layers).map(|_| KvCache::new(stream, [1, key_heads, positions, head_size]));
        let caches = caches.collect::<Result<_, _>>().with_context(|| {
            format!("cannot keep keys and values for {positions} tokens; try a lower --tokens")
        })?;
        let unseen = Tensor::from_slice(stream, prompt, &[prompt.len()])?;
        Ok(Self { stream, model, caches, unseen, no_token: Tensor::full(stream, &[], NO_TOKEN)? })
    }

    /// Queues the choice of the next token, and gives the logits that decide it. This does not wait.
    pub fn advance(&mut self) -> Result<Tensor<T>> {
        let (stream, mut first) = (self.stream, 0);
        let hidden = loop {
            let to_window_end = |window: usize| window.saturating_sub(self.caches[0].len()).max(1);
            let most = self.model.config.window.map_or(CHUNK, to_window_end).min(CHUNK);
            let count = most.min(self.unseen.len() - first);
            let tokens = self.unseen.narrow(0, first, count)?;
            let hidden = self.model.forward(stream, &tokens, &mut self.caches)?;
            first += count;
            if first == self.unseen.len() {
                break hidden;
            }
        };
        let logits = self.model.logits(stream, &*hidden.slice(0, hidden.shape()[0] - 1.., 1)?)?;
        let is_finite = Reduce::Max.forward(stream, &logits, &[1])?.is_finite(stream)?;
        self.unseen = is_finite.where_cond(stream, &logits.argmax(stream, 1)?, &self.no_token)?;
        Ok(logits)
    }

    /// Waits for the token that [`advance`](Self::advance) chose.
    pub fn token(&self) -> Result<u32> {
        let token = self.unseen.item(self.stream)?;
        ensure!(
            token != NO_TOKEN,
            "the logits are infinite or NaN: either the weights hold such values, or the model \
             overflows f16 and needs --dtype bf16 or f32"
        );
        Ok(token)
    }
}
