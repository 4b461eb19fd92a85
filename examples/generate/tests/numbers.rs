//! The logits against f64, and the rotary frequencies against those of `transformers`.

use anyhow::Result;
use hip_nn::half::{bf16, f16};
use hip_nn::safetensors::Reader;
use hip_nn::{Float, Quantization, QuantizedMatrix, Tensor};
use serde_json::{Value, json};

use crate::config::Config;
use crate::model::Model;
use crate::sequence::Sequence;
use crate::tiny::{Tiny, VOCABULARY};

/// The largest error among the logits of four tokens, which lie between about -4 and 4.
fn error<T: Float>(
    target: &str,
    changes: Value,
    prompt: usize,
    how: Option<Quantization>,
) -> Result<f64> {
    let (mut tiny, stream) = (Tiny::new(changes), &hip_sim::device(target)?.create_stream()?);
    let folder = tiny.folder();
    let config = Config::read(&folder.path(""))?;
    let model = Model::<T>::load(stream, &config, &Reader::open_folder(folder.path(""))?, how)?;
    let mut tokens = Vec::from_iter((0..prompt).map(|at| ((at * at + 5) % VOCABULARY) as u32));
    let (mut sequence, mut found) = (Sequence::new(stream, &model, &tokens, 4)?, Vec::new());
    for _ in 0..4 {
        let logits = sequence.advance()?.cast::<f32>(stream)?.to_vec(stream)?;
        let token = sequence.token()?;
        assert!(logits.iter().all(|&logit| logit <= logits[token as usize]));
        tokens.push(token);
        found.extend(logits);
    }

    // The reference gets the weights that the codes stand for.
    for (name, (shape, values)) in
        tiny.tensors.iter_mut().filter(|(_, (shape, _))| shape.len() == 2)
    {
        let Some(how) = how else { break };
        let how = if name.contains("layers") { how } else { Quantization::Bits8 };
        let plain =
            Tensor::from_slice(stream, &Vec::from_iter(values.iter().map(|&it| it as f32)), shape)?;
        let expanded = QuantizedMatrix::new(stream, &plain, how)?.dequantize::<f32>(stream)?;
        *values = expanded.to_vec(stream)?.into_iter().map(f64::from).collect();
    }
    let exact = tiny.logits(&tokens)[prompt - 1..].concat();
    Ok(found
        .iter()
        .zip(exact)
        .map(|(&found, exact)| (f64::from(found) - exact).abs())
        .fold(0.0, f64::max))
}

#[test]
fn each_architecture_agrees_with_f64() -> Result<()> {
    let linear = json!({ "type": "linear", "factor": 3 });
    for (target, changes, prompt) in [
        ("gfx803", json!({}), 5),
        ("gfx1100", json!({ "tie_word_embeddings": true, "rope_scaling": linear }), 1),
        ("gfx906", json!({ "attention_bias": true, "mlp_bias": true }), 20),
        ("gfx803", json!({ "model_type": "qwen2" }), 3),
        ("gfx1100", json!({ "model_type": "mistral", "sliding_window": 4 }), 7),
        ("gfx942", json!({}), 20),
        // The step is captured again after 256 positions.
        ("gfx803", json!({}), 254),
        // This prompt takes two passes.
        ("gfx803", json!({}), 258),
    ] {
        let error = error::<f32>(target, changes.clone(), prompt, None)?;
        assert!(error < 2e-5, "{changes} is off by {error}");
    }
    Ok(())
}

#[test]
fn narrow_types_and_quantised_weights_agree_with_f64() -> Result<()> {
    let changes = || json!({ "mlp_bias": true });
    // Each limit for a narrow type is 16 units in the last place of a logit.
    for (error, limit) in [
        (error::<f16>("gfx1100", changes(), 10, None)?, 1.0 / 32.0),
        (error::<bf16>("gfx803", changes(), 10, None)?, 1.0 / 4.0),
        (error::<bf16>("gfx1151", changes(), 20, None)?, 1.0 / 4.0),
        (error::<f16>("gfx1201", changes(), 20, None)?, 1.0 / 32.0),
        (error::<f32>("gfx803", changes(), 3, Some(Quantization::Bits8))?, 2e-5),
        (error::<f32>("gfx1100", changes(), 30, Some(Quantization::Bits4))?, 2e-5),
        (error::<f16>("gfx906", changes(), 30, Some(Quantization::Bits4))?, 1.0 / 32.0),
    ] {
        assert!(error < limit, "{error} is not below {limit}");
    }
    Ok(())
}

/// The figures are `inv_freq` and `attention_scaling` of `LlamaRotaryEmbedding` in transformers 5.27.
#[test]
fn scaled_frequencies_are_those_of_transformers() -> Result<()> {
    let cases = [
        (
            json!({ "rope_type": "default" }),
            [1.0, 0.35495368, 0.1259921, 0.044721361, 0.01587401, 0.0056345393],
            1.0,
        ),
        (
            json!({ "type": "linear", "factor": 4.0 }),
            [0.25, 0.088738419, 0.031498026, 0.01118034, 0.0039685024, 0.0014086348],
            1.0,
        ),
        (
            json!({
                "rope_type": "llama3", "factor": 8.0, "low_freq_factor": 1.0,
                "high_freq_factor": 6.0, "original_max_position_embeddings": 256,
            }),
            [1.0, 0.35495368, 0.10688434, 0.012024216, 0.0019842512, 0.00070431741],
            1.0,
        ),
        (
            json!({ "type": "yarn", "factor": 4.0 }),
            [1.0, 0.35495368, 0.1259921, 0.036336105, 0.0099212565, 0.002465111],
            1.1386294,
        ),
        (
            json!({
                "rope_type": "yarn", "factor": 8.0, "beta_fast": 8, "beta_slow": 2,
                "attention_factor": 1.5, "original_max_position_embeddings": 256,
            }),
            [1.0, 0.35495368, 0.070870556, 0.0055901702, 0.0019842512, 0.00070431741],
            1.5,
        ),
    ];
    let contexts = [2048, 8192, 2048, 8192, 2048];
    for ((mut rope, expected, amplitude), context) in cases.into_iter().zip(contexts) {
        let old = json!({ "rope_theta": 500, "rope_scaling": rope });
        rope["rope_theta"] = json!(500);
        for changes in [old, json!({ "rope_parameters": rope })] {
            let rope = Config::read(&Tiny::new(changes).folder().path(""))?.rope;
            assert_eq!(rope.context, context);
            let found = [rope.frequencies(12), vec![rope.amplitude]].concat();
            for (found, expected) in found.iter().zip(expected.iter().chain([&amplitude])) {
                assert!((found / expected - 1.0).abs() < 1e-6, "{found} is not {expected}");
            }
        }
    }
    Ok(())
}
