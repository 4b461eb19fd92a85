//! A seeded model of a few thousand weights, in a folder such as Hugging Face publishes.

use std::collections::BTreeMap;
use std::path::Path;

use hip_nn::half::bf16;
use hip_nn::safetensors::Writer;
use serde_json::{Map, Value, json};

use crate::support::Folder;

pub const HIDDEN: usize = 64;
pub const HEADS: usize = 6;
pub const KEY_HEADS: usize = 2;
/// It is not `HIDDEN / HEADS`, and all heads together are not whole blocks of quantised weights.
pub const HEAD_SIZE: usize = 8;
pub const VOCABULARY: usize = 263;
/// The token of the byte 0. Those before it are `WORDS`.
pub const FIRST_BYTE: u32 = 7;
const WORDS: [&str; FIRST_BYTE as usize] = ["<unk>", "<s>", "</s>", "▁", "a", "b", "▁a"];

pub struct Tiny {
    pub config: Value,
    /// Each has its shape, and values that are exact in bf16.
    pub tensors: BTreeMap<String, (Vec<usize>, Vec<f64>)>,
}

impl Tiny {
    /// A Llama of two layers, with these `changes` to its `config.json`.
    pub fn new(changes: Value) -> Self {
        let mut config = json!({
            "model_type": "llama", "vocab_size": VOCABULARY, "num_hidden_layers": 2,
            "hidden_size": HIDDEN, "intermediate_size": 72, "num_attention_heads": HEADS,
            "num_key_value_heads": KEY_HEADS, "head_dim": HEAD_SIZE, "rms_norm_eps": 0.01,
            "rope_theta": 100, "rope_scaling": null,
        });
        config.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());

        let (mut tensors, mut random) = (BTreeMap::new(), fastrand::Rng::with_seed(1));
        let mut add = |name: String, shape: &[usize], centre: f64| {
            let value = |_| f64::from(bf16::from_f64(centre + 0.5 * (random.f64() - 0.5)));
            tensors
                .insert(name, (shape.to_vec(), (0..shape.iter().product()).map(value).collect()));
        };
        add("model.embed_tokens.weight".into(), &[VOCABULARY, HIDDEN], 0.0);
        add("model.norm.weight".into(), &[HIDDEN], 1.0);
        if config["tie_word_embeddings"] != true {
            add("lm_head.weight".into(), &[VOCABULARY, HIDDEN], 0.0);
        }
        let [attention, mlp] = ["attention_bias", "mlp_bias"].map(|key| config[key] == true);
        let [head_size, wide] =
            ["head_dim", "intermediate_size"].map(|key| config[key].as_u64().unwrap() as usize);
        let input = attention || config["model_type"] == "qwen2";
        for layer in 0..config["num_hidden_layers"].as_u64().unwrap() {
            for norm in ["input_layernorm", "post_attention_layernorm"] {
                add(format!("model.layers.{layer}.{norm}.weight"), &[HIDDEN], 1.0);
            }
            for (name, shape, has_bias) in [
                ("self_attn.q_proj", [HEADS * head_size, HIDDEN], input),
                ("self_attn.k_proj", [KEY_HEADS * head_size, HIDDEN], input),
                ("self_attn.v_proj", [KEY_HEADS * head_size, HIDDEN], input),
                ("self_attn.o_proj", [HIDDEN, HEADS * head_size], attention),
                ("mlp.gate_proj", [wide, HIDDEN], mlp),
                ("mlp.up_proj", [wide, HIDDEN], mlp),
                ("mlp.down_proj", [HIDDEN, wide], mlp),
            ] {
                add(format!("model.layers.{layer}.{name}.weight"), &shape, 0.0);
                if has_bias {
                    add(format!("model.layers.{layer}.{name}.bias"), &shape[..1], 0.0);
                }
            }
        }
        Self { config, tensors }
    }

    /// The example's working folder, which is also the model's. Its weights are in two shards.
    pub fn folder(&self) -> Folder {
        let folder = Folder::new("generate --device sim:gfx803");
        folder.write("config.json", self.config.to_string());
        folder.write("tokenizer.json", tokenizer().to_string());
        let (mut homes, names) = (Map::new(), Vec::from_iter(self.tensors.keys()));
        for (shard, names) in names.chunks(names.len().div_ceil(2)).enumerate() {
            let file = format!("model-{:05}-of-00002.safetensors", shard + 1);
            self.save(names, &folder.path(&file));
            homes.extend(names.iter().map(|&name| (name.clone(), json!(file))));
        }
        folder.write("model.safetensors.index.json", json!({ "weight_map": homes }).to_string());
        folder
    }

    fn save(&self, names: &[&String], path: &Path) {
        let mut writer = Writer::new();
        for &name in names {
            let (shape, values) = &self.tensors[name];
            let values = Vec::from_iter(values.iter().copied().map(bf16::from_f64));
            writer.add_slice(name, &values, shape).unwrap();
        }
        writer.save(path).unwrap();
    }
}

/// It works as Llama 2's does, and also asks to cut every text to two tokens.
fn tokenizer() -> Value {
    let bytes = (0..=255).map(|byte| format!("<0x{byte:02X}>"));
    let words = WORDS.map(String::from).into_iter().chain(bytes).zip(0..);
    let special = |id: usize| {
        json!({
            "id": id, "content": WORDS[id], "special": true,
            "single_word": false, "lstrip": false, "rstrip": false, "normalized": false,
        })
    };
    let text = |id| json!({ "Sequence": { "id": id, "type_id": 0 } });
    json!({
        "version": "1.0",
        "truncation": { "max_length": 2, "strategy": "LongestFirst", "stride": 0 },
        "added_tokens": [special(0), special(1), special(2)],
        "pre_tokenizer": { "type": "Metaspace", "replacement": "▁", "prepend_scheme": "first" },
        "post_processor": {
            "type": "TemplateProcessing",
            "single": [{ "SpecialToken": { "id": "<s>", "type_id": 0 } }, text("A")],
            "pair": [text("A"), text("B")],
            "special_tokens": { "<s>": { "id": "<s>", "ids": [1], "tokens": ["<s>"] } },
        },
        "decoder": { "type": "Sequence", "decoders": [
            { "type": "Replace", "pattern": { "String": "▁" }, "content": " " },
            { "type": "ByteFallback" },
            { "type": "Fuse" },
            { "type": "Strip", "content": " ", "start": 1, "stop": 0 },
        ] },
        "model": {
            "type": "BPE", "byte_fallback": true, "merges": ["▁ a"],
            "vocab": Map::from_iter(words.map(|(word, id): (_, u32)| (word, json!(id)))),
        },
    })
}
