//! A tiny model's logits in f64, one token and one head at a time.

use crate::tiny::{HEAD_SIZE, HEADS, HIDDEN, KEY_HEADS, Tiny};

type Row = Vec<f64>;

impl Tiny {
    /// The logits after each of `tokens`. Of the scaled embeddings, it knows only the linear one.
    pub fn logits(&self, tokens: &[u32]) -> Vec<Row> {
        let table = &self.tensors["model.embed_tokens.weight"].1;
        let embed = |&token: &u32| table[token as usize * HIDDEN..][..HIDDEN].to_vec();
        let mut rows = Vec::from_iter(tokens.iter().map(embed));
        for layer in 0..self.config["num_hidden_layers"].as_u64().unwrap() {
            let name = |part: &str| format!("model.layers.{layer}.{part}");
            let window =
                self.config["sliding_window"].as_u64().map_or(usize::MAX, |it| it as usize);
            let mut past = Vec::new();
            for (position, row) in rows.iter_mut().enumerate() {
                let normal = self.norm(&name("input_layernorm"), row);
                let [queries, keys, values] = ["q", "k", "v"]
                    .map(|it| self.linear(&name(&format!("self_attn.{it}_proj")), &normal));
                past.push([self.rotate(&keys, position), values]);
                let seen = &past[past.len().saturating_sub(window)..];
                let mixed = attend(&self.rotate(&queries, position), seen);
                add(row, &self.linear(&name("self_attn.o_proj"), &mixed));

                let normal = self.norm(&name("post_attention_layernorm"), row);
                let [gate, up] =
                    ["mlp.gate_proj", "mlp.up_proj"].map(|it| self.linear(&name(it), &normal));
                let gated = gate.iter().zip(up).map(|(gate, up)| gate / (1.0 + (-gate).exp()) * up);
                add(row, &self.linear(&name("mlp.down_proj"), &Vec::from_iter(gated)));
            }
        }
        let is_tied = self.config["tie_word_embeddings"] == true;
        let output = if is_tied { "model.embed_tokens" } else { "lm_head" };
        rows.iter().map(|row| self.linear(output, &self.norm("model.norm", row))).collect()
    }

    fn linear(&self, layer: &str, input: &[f64]) -> Row {
        let weights = self.tensors[&format!("{layer}.weight")].1.chunks(input.len());
        let mut output = Vec::from_iter(weights.map(|row| dot(row, input)));
        self.tensors.get(&format!("{layer}.bias")).inspect(|bias| add(&mut output, &bias.1));
        output
    }

    fn norm(&self, layer: &str, input: &[f64]) -> Row {
        let root = (dot(input, input) / HIDDEN as f64
            + self.config["rms_norm_eps"].as_f64().unwrap())
        .sqrt();
        let weights = &self.tensors[&format!("{layer}.weight")].1;
        input.iter().zip(weights).map(|(value, weight)| value / root * weight).collect()
    }

    fn rotate(&self, heads: &[f64], position: usize) -> Row {
        let (base, half) = (self.config["rope_theta"].as_f64().unwrap(), HEAD_SIZE / 2);
        let position =
            position as f64 / self.config["rope_scaling"]["factor"].as_f64().unwrap_or(1.0);
        let element = |at: usize| {
            let (sine, cosine) = (position / base.powf((at % half) as f64 / half as f64)).sin_cos();
            let partner = if at % HEAD_SIZE < half { -heads[at + half] } else { heads[at - half] };
            heads[at] * cosine + partner * sine
        };
        (0..heads.len()).map(element).collect()
    }
}

/// `seen` has the keys and the values of each position.
fn attend(queries: &[f64], seen: &[[Row; 2]]) -> Row {
    let of_head = |(head, query): (usize, &[f64])| {
        let start = head / (HEADS / KEY_HEADS) * HEAD_SIZE;
        let weight =
            |[keys, _]: &[Row; 2]| (dot(query, &keys[start..]) / (HEAD_SIZE as f64).sqrt()).exp();
        let weights = Vec::from_iter(seen.iter().map(weight));
        let total: f64 = weights.iter().sum();
        let column = |at: usize| Vec::from_iter(seen.iter().map(|[_, values]| values[start + at]));
        Vec::from_iter((0..HEAD_SIZE).map(|at| dot(&weights, &column(at)) / total))
    };
    queries.chunks(HEAD_SIZE).enumerate().flat_map(of_head).collect()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn add(sums: &mut [f64], terms: &[f64]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
}
