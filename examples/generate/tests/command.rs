//! The command: its text, where it stops, and what it refuses.

use std::fs;

use anyhow::Result;
use hip_examples::Array;
use serde_json::json;

use crate::support::{Folder, Run};
use crate::text::{Decoder, encode, read_tokenizer};
use crate::tiny::{FIRST_BYTE, HIDDEN, Tiny, VOCABULARY};

const BYTES: [u32; 3] = [FIRST_BYTE + 0xE2, FIRST_BYTE + 0x82, FIRST_BYTE + 0xAC];
const END: u32 = 2;
/// What follows the prompt "b": " a", the three bytes of "€", "a", and the end.
const CHAIN: [u32; 7] = [5, 6, BYTES[0], BYTES[1], BYTES[2], 4, END];

/// A model whose layers add nothing, and in which each token of `CHAIN` leads to the next.
fn chain(changes: serde_json::Value) -> Tiny {
    let mut tiny = Tiny::new(changes);
    tiny.tensors.values_mut().filter(|(shape, _)| shape.len() == 2).for_each(|all| all.1.fill(0.0));
    for (feature, pair) in CHAIN.windows(2).enumerate() {
        for (name, token) in [("model.embed_tokens.weight", pair[0]), ("lm_head.weight", pair[1])] {
            tiny.tensors.get_mut(name).unwrap().1[token as usize * HIDDEN + feature] = 1.0;
        }
    }
    tiny
}

fn text(folder: &Folder, options: &str) -> String {
    folder.run(&format!("--model . --prompt b {options}")).assert_succeeded().stdout
}

#[test]
fn an_integrated_gpu_keeps_the_stored_type_by_default() {
    let mut folder = chain(json!({ "eos_token_id": END })).folder();
    for (program, dtype) in [
        ("generate --device sim:gfx1103", "bf16"),
        ("generate --device sim:gfx1103 --dtype f32", "f32"),
        ("generate --device sim:gfx1103 --quantize 8", "f32"),
        ("generate --device sim:gfx1100", "f32"),
    ] {
        folder.program = program;
        let run = folder.run("--model . --prompt b --tokens 1").assert_succeeded();
        assert_eq!(run.stdout, "b a\n");
        assert!(run.stderr.contains(&format!("to compute in {dtype}\n")), "{}", run.stderr);
    }
}

#[test]
fn it_continues_the_prompt_up_to_an_end_token() {
    let folder = chain(json!({ "eos_token_id": END })).folder();
    let run = folder.run("--model . --prompt b").assert_succeeded();
    assert_eq!(run.stdout, "b a€a\n");
    for phrase in ["prompt  3 tokens in", "then    5 tokens in", "tokens/s", "gfx803"] {
        assert!(run.stderr.contains(phrase), "{}", run.stderr);
    }
    assert_eq!(text(&folder, "--dtype f16 --quantize 4"), "b a€a\n");
    assert_eq!(text(&folder, "--tokens 2 --dtype bf16 --quantize 8"), "b a\u{fffd}\n");
    assert_eq!(text(&folder, "--tokens 0"), "b\n");
    folder.write("generation_config.json", r#"{ "eos_token_id": [2, 4] }"#);
    assert_eq!(text(&folder, ""), "b a€\n");
}

#[test]
fn it_stops_at_the_end_of_the_context() {
    let folder = chain(json!({ "max_position_embeddings": 4 })).folder();
    let run = folder.run("--model . --prompt b --tokens 18446744073709551615").assert_succeeded();
    assert_eq!(run.stdout, "b a\n");
    assert!(run.stderr.contains("context of 4 tokens"), "{}", run.stderr);
    folder.run("--model . --prompt bb").assert_refused(&["has 4 tokens", "context is 4"]);
}

#[test]
fn it_stops_when_nobody_reads() -> Result<()> {
    let (folder, (_, writer)) = (chain(json!({})).folder(), std::io::pipe()?);
    let run = Run::of(folder.command("--model . --prompt b").stdout(writer)).assert_succeeded();
    assert!(!run.stderr.contains("tokens/s"), "{}", run.stderr);
    Ok(())
}

#[test]
fn it_saves_the_logits_of_the_whole_prompt() -> Result<()> {
    let tiny = Tiny::new(json!({}));
    let folder = tiny.folder();
    let run = folder.run("--model . --prompt -ab --tokens 1 --logits out.npy").assert_succeeded();
    assert!(run.stdout.starts_with("-ab"));
    let found = Array::<f32>::read_npy(&folder.path("out.npy"))?;
    assert_eq!(found.shape, [1, VOCABULARY]);
    let exact = &tiny.logits(&[1, 3, FIRST_BYTE + u32::from(b'-'), 4, 5])[4];
    assert!(
        found.data.iter().zip(exact).all(|(&found, exact)| (f64::from(found) - exact).abs() < 2e-5)
    );
    Ok(())
}

#[test]
fn only_whole_characters_are_shown() -> Result<()> {
    let tokenizer = read_tokenizer(&Tiny::new(json!({})).folder().path(""))?;
    let [first, second, third] = BYTES;
    let pieces = |prompt: &[u32], tokens: &[u32]| -> Result<String> {
        let mut decoder = Decoder::new(&tokenizer, prompt);
        let pieces = tokens.iter().map(|&token| decoder.push(token)).collect::<Result<Vec<_>>>()?;
        Ok(pieces.join("|") + "|" + &decoder.rest()?)
    };
    assert_eq!(encode(&tokenizer, "a€")?, [1, 6, first, second, third]);
    assert_eq!(pieces(&[1, 4], &[6, 1, 6, 3, 6])?, " a|| a| | a|");
    assert_eq!(pieces(&BYTES, &[first, second, third, first])?, "||€||\u{fffd}");
    assert_eq!(pieces(&BYTES, &[third, 4, 6])?, "|\u{fffd}a| a|");
    Ok(())
}

#[test]
fn a_setting_that_is_not_implemented_is_refused_by_name() {
    for (key, value, phrase) in [
        ("model_type", json!("gemma"), "gemma"),
        (
            "architectures",
            json!(["LlamaForSequenceClassification"]),
            "LlamaForSequenceClassification",
        ),
        ("hidden_act", json!("gelu"), "gelu"),
        ("rope_scaling", json!({ "type": "dynamic", "factor": 2 }), "dynamic"),
        ("rope_parameters", json!({ "rope_type": "yarn", "factor": 2, "mscale": 1 }), "mscale"),
        ("rope_parameters", json!({ "rope_type": "llama3", "factor": 2 }), "low_freq_factor"),
        ("rope_parameters", json!({ "partial_rotary_factor": 0.5 }), "partial_rotary_factor"),
        ("partial_rotary_factor", json!(0.5), "0.5"),
        ("rope_interleaved", json!(true), "true"),
        ("rope_theta", json!(0), "above 0"),
        ("sliding_window", json!(8), "does not implement"),
        ("use_sliding_window", json!(true), "true"),
        ("layer_types", json!(["sliding_attention"]), "sliding_attention"),
        ("quantization_config", json!({ "quant_method": "gptq" }), "does not implement"),
        ("num_key_value_heads", json!(4), "no multiple"),
        ("num_attention_heads", json!(0), "cannot be 0"),
        ("head_dim", json!(7), "pairs"),
        ("hidden_size", json!(null), "missing"),
        ("eos_token_id", json!("</s>"), "</s>"),
    ] {
        let run = Tiny::new(json!({ key: value })).folder().run("--model . --prompt b");
        run.assert_refused(&["config.json", key, phrase]);
        assert_eq!(run.stdout, "");
    }
}

#[test]
fn files_that_do_not_fit_together_are_refused() {
    let refuse = |change: fn(&mut Tiny), phrases: &[&str]| {
        let mut tiny = Tiny::new(json!({}));
        change(&mut tiny);
        tiny.folder().run("--model . --prompt b").assert_refused(phrases);
    };
    refuse(
        |tiny| tiny.config["num_hidden_layers"] = json!(1),
        &["no place for", "model.layers.1."],
    );
    refuse(|tiny| tiny.config["num_hidden_layers"] = json!(u32::MAX), &["model.layers.2.", "lack"]);
    refuse(|tiny| tiny.config["vocab_size"] = json!(u32::MAX), &["[263, 64]", "[4294967295, 64]"]);
    refuse(|tiny| tiny.config["vocab_size"] = json!(5), &["tokenizer.json", "token 5"]);
    refuse(|tiny| drop(tiny.tensors.remove("lm_head.weight")), &["lm_head.weight", "lack"]);
    refuse(|tiny| tiny.tensors.get_mut("lm_head.weight").unwrap().1[999] = f64::NAN, &["NaN"]);

    let folder = Tiny::new(json!({})).folder();
    folder.run("--model org/name --prompt b").assert_refused(&["org/name", "folder"]);
    for file in ["model-00002-of-00002.safetensors", "tokenizer.json", "config.json"] {
        fs::remove_file(folder.path(file)).unwrap();
        folder.run("--model . --prompt b").assert_refused(&[file]);
    }
}
