//! Greedy decoding. Each token stays on the device as the next input, and the host only reads it.
//!
//! The position stays there too, so that one captured step can be replayed for many tokens.

use anyhow::{Context, Result, ensure};
use hip_nn::{Binary, Compare, Float, KvCache, Reduce, Tensor};
use hip_rs::{Graph, Stream};

use crate::config::Config;
use crate::model::{Model, Place};

/// A prompt goes through the model this many tokens at a time, which bounds its temporary memory.
const CHUNK: usize = 256;
/// The caches are lengthened by this many positions at a time, and the step is then captured again.
const STRETCH: usize = 256;
/// What the device chooses if the logits are not finite.
const NO_TOKEN: u32 = u32::MAX;

pub struct Sequence<'a, T: Float> {
    stream: &'a Stream,
    model: &'a Model<'a, T>,
    caches: Vec<KvCache<T>>,
    prompt: Tensor<u32>,
    /// How many tokens the model has seen.
    seen: usize,
    /// The same number, once it has seen the prompt.
    position: Tensor<u32>,
    /// The last choice.
    token: Tensor<u32>,
    no_token: Tensor<u32>,
    logits: Option<Tensor<T>>,
    step: Option<Graph>,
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
        Ok(Self {
            stream,
            model,
            caches,
            prompt: Tensor::from_slice(stream, prompt, &[prompt.len()])?,
            seen: 0,
            position: Tensor::full(stream, &[1], u32::try_from(prompt.len())?)?,
            token: Tensor::zeros(stream, &[1])?,
            no_token: Tensor::full(stream, &[], NO_TOKEN)?,
            logits: None,
            step: None,
        })
    }

    /// Queues the choice of the next token, and gives the logits that decide it. A replay does not wait.
    pub fn advance(&mut self) -> Result<&Tensor<T>> {
        match &mut self.step {
            _ if self.seen == 0 => self.logits = Some(self.read_prompt()?),
            Some(step) if self.seen < self.caches[0].len() => {
                let Self { caches, position, token, logits, .. } = self;
                step.replay(&mut [caches, position, token, logits])?;
            }
            _ => self.capture_step()?,
        }
        self.seen = self.prompt.len().max(self.seen + 1);
        self.logits.as_ref().context("there are no logits")
    }

    fn read_prompt(&mut self) -> Result<Tensor<T>> {
        let (stream, mut first) = (self.stream, 0);
        let hidden = loop {
            let to_window_end = |window: usize| window.saturating_sub(first).max(1);
            let most = self.model.config.window.map_or(CHUNK, to_window_end).min(CHUNK);
            let count = most.min(self.prompt.len() - first);
            let tokens = self.prompt.narrow(0, first, count)?;
            let hidden = self.model.forward(stream, &tokens, &mut self.caches, None)?;
            first += count;
            if first == self.prompt.len() {
                break hidden;
            }
        };
        self.choose(&*hidden.slice(0, hidden.shape()[0] - 1.., 1)?)
    }

    /// Takes one step, and keeps it for the tokens up to the caches' new length.
    fn capture_step(&mut self) -> Result<()> {
        let (stream, next, window) = (self.stream, self.seen + 1, self.model.config.window);
        let end = next.next_multiple_of(STRETCH).min(self.caches[0].capacity()).max(next);
        (self.step, self.logits) = (None, None);
        self.caches.iter_mut().try_for_each(|cache| cache.resize(stream, end))?;
        let first = window.map_or(0, |window| next.saturating_sub(window));
        let keys = Tensor::<u32>::arange(stream, first as i64, end as i64, 1)?;

        let (step, logits) = stream.capture(|| {
            let visible = match window.filter(|&window| window < end) {
                None => Compare::LessOrEqual.holds(stream, &keys, &self.position)?,
                Some(window) => {
                    // The age of a key that is yet to come wraps around.
                    let ages = Binary::Sub.forward(stream, &self.position, &keys)?;
                    Compare::Less.holds_scalar(stream, &ages, window as i64)?
                }
            };
            let place = Place { position: &self.position, visible: &visible };
            let hidden = self.model.forward(stream, &self.token, &mut self.caches, Some(&place))?;
            Binary::Add.forward_scalar_in_place(stream, &mut self.position, 1)?;
            self.choose(&hidden)
        })?;
        (self.step, self.logits) = (Some(step), Some(logits));
        Ok(())
    }

    /// Sets the token that follows the one row of `hidden`, and gives its logits.
    fn choose(&mut self, hidden: &Tensor<T>) -> Result<Tensor<T>> {
        let (stream, logits) = (self.stream, self.model.logits(self.stream, hidden)?);
        let is_finite = Reduce::Max.forward(stream, &logits, &[1])?.is_finite(stream)?;
        is_finite.where_cond_into(
            stream,
            &logits.argmax(stream, 1)?,
            &self.no_token,
            &mut self.token,
        )?;
        Ok(logits)
    }

    /// Waits for the token that [`advance`](Self::advance) chose.
    pub fn token(&self) -> Result<u32> {
        let token = self.token.item(self.stream)?;
        ensure!(
            token != NO_TOKEN,
            "the logits are infinite or NaN: either the weights hold such values, or the model \
             overflows f16 and needs --dtype bf16 or f32"
        );
        Ok(token)
    }
}
