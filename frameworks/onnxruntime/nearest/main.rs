//! Finds the nearest of a few sentences with MiniLM, through `ort` and the plugin.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use ort::session::Session;
use ort::value::Tensor;
use tokenizers::Tokenizer;

const SENTENCES: [&str; 4] = [
    "The cat sleeps on the sofa.",
    "A graphics card multiplies matrices.",
    "Bread needs flour, water and salt.",
    "The train leaves at noon.",
];

fn main() -> Result<()> {
    let arguments = Vec::from_iter(env::args_os().skip(1));
    let [runtime, folder, query] = &arguments[..] else {
        bail!("usage: nearest LIBONNXRUNTIME MINILM_FOLDER SENTENCE");
    };
    let environment = ort::init_from(runtime)?.build()?;
    // Cargo puts the plugin beside this program.
    let plugin = env::current_exe()?.with_file_name("libonnxruntime_ep_hip.so");
    environment.register_ep_library("hip", plugin)?;
    let gpu = environment.devices().find(|device| device.ep().ok() == Some("HipExecutionProvider"));
    let gpu = gpu.context("there is no usable AMD GPU, and the log above says why")?;
    let builder = Session::builder(&environment)?.with_devices([gpu], None);
    let folder = PathBuf::from(folder);
    let session =
        builder.map_err(<ort::Error>::from)?.commit_from_file(folder.join("onnx/model.onnx"))?;

    let mut model = Model { session, tokenizer: tokenizer(&folder.join("tokenizer.json"))? };
    let query = model.embed(&query.to_string_lossy())?;
    let mut ranked = Vec::new();
    for sentence in SENTENCES {
        ranked.push((dot(&query, &model.embed(sentence)?), sentence));
    }
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (similarity, sentence) in ranked {
        println!("{similarity:6.3}  {sentence}");
    }
    Ok(())
}

fn tokenizer(file: &Path) -> Result<Tokenizer> {
    let read = Tokenizer::from_file(file);
    let mut tokenizer = read.map_err(|cause| anyhow!("cannot read {}: {cause}", file.display()))?;
    tokenizer.with_padding(None);
    Ok(tokenizer)
}

struct Model {
    session: Session,
    tokenizer: Tokenizer,
}

impl Model {
    /// The direction of the mean of the tokens' states.
    fn embed(&mut self, sentence: &str) -> Result<Vec<f32>> {
        let tokens = self.tokenizer.encode(sentence, true).map_err(anyhow::Error::from_boxed)?;
        let row = |values: &[u32]| {
            Tensor::from_array((
                [1, values.len()],
                Vec::from_iter(values.iter().map(|&id| i64::from(id))),
            ))
        };
        let outputs = self.session.run(ort::inputs![
            "input_ids" => row(tokens.get_ids())?,
            "attention_mask" => row(tokens.get_attention_mask())?,
            "token_type_ids" => row(tokens.get_type_ids())?,
        ])?;
        let (_, states) = outputs[0].try_extract_tensor::<f32>()?;
        let width = states.len() / tokens.len();
        let sums =
            Vec::from_iter((0..width).map(|at| states[at..].iter().step_by(width).sum::<f32>()));
        let length = dot(&sums, &sums).sqrt();
        Ok(sums.iter().map(|sum| sum / length).collect())
    }
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
