//! Continues a text with a language model of the Llama family. Run it with `--help` for the options.

#![forbid(unsafe_code)]

mod config;
mod dtype;
mod linear;
mod model;
mod rope;
mod sequence;
mod settings;
mod text;
mod weights;

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use clap::{Parser, ValueEnum};
use hip_examples::{
    Array, ChosenDevice, DeviceChoice, Output, exit_code, say_aside, with_progress,
};
use hip_nn::half::{bf16, f16};
use hip_nn::safetensors::Reader;
use hip_nn::{DataType, Float, Quantization};
use hip_rs::Device;
use tokenizers::Tokenizer;

use crate::config::Config;
use crate::dtype::Dtype;
use crate::model::Model;
use crate::sequence::Sequence;
use crate::text::Decoder;

/// Continues a text on a GPU, always with the likeliest token. The prompt and its continuation go to
/// standard output, and all else to standard error.
#[derive(Parser)]
#[command(name = "generate")]
struct Arguments {
    /// auto, a GPU's number, sim:<target> (such as sim:gfx803 or sim:gfx1031) or cuda
    #[arg(long, default_value = "auto")]
    device: DeviceChoice,
    /// A folder with config.json, tokenizer.json and safetensors, such as
    /// HuggingFaceTB/SmolLM2-135M-Instruct from Hugging Face
    #[arg(long, value_name = "DIR")]
    model: PathBuf,
    /// The text to continue, as it is: no chat template is applied
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    prompt: String,
    /// The most tokens to add
    #[arg(long, value_name = "N", default_value_t = 64)]
    tokens: usize,
    /// The type of the activations, and of weights that are not quantised [default: f32, but on
    /// an integrated GPU the stored type unless --quantize is given]
    #[arg(long, value_enum)]
    dtype: Option<Dtype>,
    /// Keeps the weights in so many bits
    #[arg(long, value_enum, value_name = "BITS")]
    quantize: Option<Bits>,
    /// Saves the logits from which each token was chosen, as a .npy array
    #[arg(long, value_name = "FILE")]
    logits: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Bits {
    #[value(name = "8")]
    Eight,
    #[value(name = "4")]
    Four,
}

fn main() -> ExitCode {
    exit_code(run(&Arguments::parse()))
}

fn run(arguments: &Arguments) -> Result<()> {
    let folder = &arguments.model;
    ensure!(
        folder.is_dir(),
        "--model takes a downloaded model's folder, and {} is none",
        folder.display()
    );
    let destination = arguments.logits.as_deref().map(Output::npy).transpose()?;
    let config = Config::read(folder)?;
    let tokenizer = text::read_tokenizer(folder)?;
    let prompt = text::encode(&tokenizer, &arguments.prompt)?;
    let most = arguments.tokens.min(room_after(&prompt, &config)?);
    let reader = Reader::open_folder(folder)?;

    let ChosenDevice { device, notice } = arguments.device.open()?;
    notice.iter().for_each(say_aside);
    say_aside(format_args!("device  {}", device.name()));
    let dtype = arguments.dtype.unwrap_or_else(|| match arguments.quantize {
        None => Dtype::by_default(&device, &reader),
        Some(_) => Dtype::F32,
    });
    let job = Job { arguments, device, config, tokenizer, reader, prompt, most, destination };
    match dtype {
        Dtype::F32 => generate::<f32>(job),
        Dtype::F16 => generate::<f16>(job),
        Dtype::Bf16 => generate::<bf16>(job),
    }?;
    notice.iter().for_each(say_aside);
    Ok(())
}

/// All that has been read and checked before the model's type is chosen.
struct Job<'a> {
    arguments: &'a Arguments,
    device: Device,
    config: Config,
    tokenizer: Tokenizer,
    reader: Reader,
    prompt: Vec<u32>,
    most: usize,
    destination: Option<Output>,
}

fn generate<T: Float>(job: Job) -> Result<()> {
    let Job { arguments, device, config, tokenizer, reader, prompt, most, destination } = job;
    let (stream, start) = (&device.create_stream()?, Instant::now());
    let how = arguments.quantize.map(|bits| match bits {
        Bits::Eight => Quantization::Bits8,
        Bits::Four => Quantization::Bits4,
    });
    let model = with_progress(|| Model::<T>::load(stream, &config, &reader, how))
        .with_context(|| format!("cannot load {}", arguments.model.display()))?;
    stream.synchronize()?;
    let seconds = start.elapsed().as_secs_f64();
    say_aside(format_args!("loaded  in {seconds:.1} s, to compute in {}", DataType::of::<T>()));

    let mut sequence = Sequence::new(stream, &model, &prompt, most)?;
    let (mut decoder, mut times, mut all_logits) =
        (Decoder::new(&tokenizer, &prompt), Vec::new(), Vec::new());
    let (mut has_reader, mut has_ended) = (show(&arguments.prompt)?, false);
    while has_reader && !has_ended && times.len() < most {
        let start = Instant::now();
        let logits = sequence.advance()?;
        if destination.is_some() {
            all_logits.extend(logits.cast::<f32>(stream)?.to_vec(stream)?);
        }
        let token = sequence.token()?;
        has_ended = config.end_tokens.contains(&token);
        has_reader = has_ended || show(&decoder.push(token)?)?;
        times.push(start.elapsed());
    }
    show(&(decoder.rest()? + "\n"))?;

    // The prompt's pass chooses the first token, and each later pass one more.
    if let Some((&first, later)) = times.split_first() {
        report("prompt", prompt.len(), first);
        report("then", later.len(), later.iter().sum());
    }
    let memory = device.memory_statistics();
    say_aside(format_args!("memory  {:.1} MB", (memory.in_use + memory.cached) as f64 / 1e6));
    if !has_ended && times.len() == most && most < arguments.tokens {
        say_aside(format_args!(
            "stopped at the end of the model's context of {} tokens",
            config.rope.context
        ));
    }
    if let Some(destination) = destination {
        destination
            .write(&Array { shape: vec![times.len(), config.vocabulary], data: all_logits })?;
    }
    Ok(())
}

/// How many tokens fit after the prompt. Fails if the model cannot take the prompt.
fn room_after(prompt: &[u32], config: &Config) -> Result<usize> {
    let (length, context, vocabulary) = (prompt.len(), config.rope.context, config.vocabulary);
    ensure!(length > 0, "the prompt has no tokens, so there is nothing to continue");
    ensure!(
        length < context,
        "the prompt has {length} tokens, and the model's whole context is {context}"
    );
    if let Some(token) = prompt.iter().find(|&&token| token as usize >= vocabulary) {
        bail!(
            "tokenizer.json gives the token {token}, but `vocab_size` in config.json is {vocabulary}"
        );
    }
    Ok(context - length)
}

/// Prints `text` at once, and tells whether anyone is still reading.
fn show(text: &str) -> Result<bool> {
    let mut output = io::stdout();
    match output.write_all(text.as_bytes()).and_then(|()| output.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        outcome => outcome.map(|()| true).context("cannot write to standard output"),
    }
}

fn report(phase: &str, tokens: usize, time: Duration) {
    let seconds = time.as_secs_f64();
    if tokens > 0 {
        let rate = tokens as f64 / seconds;
        say_aside(format_args!("{phase:7} {tokens} tokens in {seconds:.3} s: {rate:.2} tokens/s"));
    }
}
