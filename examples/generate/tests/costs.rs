//! What a token costs in launches, allocations and waits, and what loading costs in memory.

use anyhow::Result;
use hip_nn::safetensors::{Reader, Writer};
use hip_nn::{Quantization, Tensor};
use hip_rs::Stream;
use hip_rs::hip_sys::hipError_t;
use hip_sim::{Options, inject, take_reports};
use serde_json::{Value, json};

use crate::config::Config;
use crate::model::Model;
use crate::sequence::Sequence;
use crate::tiny::Tiny;
use crate::weights::Weights;

const FORMS: [Option<Quantization>; 3] =
    [None, Some(Quantization::Bits8), Some(Quantization::Bits4)];

/// Calls `test` after the prompt and one more token, on a device that caches memory as a card does.
fn when_under_way<R>(
    (changes, how): (Value, Option<Quantization>),
    (options, prompt): (Options, usize),
    test: impl FnOnce(&Stream, &mut Sequence<f32>) -> Result<R>,
) -> Result<R> {
    let (folder, stream) =
        (Tiny::new(changes).folder(), &options.device("gfx803")?.create_stream()?);
    stream.device().set_cache_limit(usize::MAX)?;
    let config = Config::read(&folder.path(""))?;
    let model = Model::load(stream, &config, &Reader::open_folder(folder.path(""))?, how)?;
    let mut sequence = Sequence::new(stream, &model, &vec![4; prompt], 20)?;
    (0..2).try_for_each(|_| sequence.advance().map(drop))?;
    test(stream, &mut sequence)
}

#[test]
fn a_layer_takes_at_most_12_launches() -> Result<()> {
    // The most are needed with every bias, and with so many keys that attention splits them.
    for (has_biases, prompt, most) in [(false, 2, 9), (true, 1000, 12)] {
        for how in FORMS {
            let launches = |layers: usize| {
                let changes = json!({
                    "num_hidden_layers": layers, "attention_bias": has_biases, "mlp_bias": has_biases,
                    "head_dim": 16, "intermediate_size": 64,
                });
                let options = Options::new().report_without_running();
                when_under_way((changes, how), (options, prompt), |stream, sequence| {
                    take_reports(stream.device())?;
                    sequence.advance()?;
                    Ok(take_reports(stream.device())?.len())
                })
            };
            let (one, two) = (launches(1)?, launches(2)?);
            assert!(two - one <= most && one - (two - one) <= 11, "{one} and {two} for {how:?}");
        }
    }
    Ok(())
}

#[test]
fn a_token_is_one_graph_allocates_nothing_and_waits_only_to_be_read() -> Result<()> {
    for how in FORMS {
        when_under_way((json!({}), how), (Options::new(), 3), |stream, sequence| {
            let device = stream.device();
            let forbid = |function| inject(device, function, hipError_t::hipErrorInvalidValue);
            let memory = || {
                let statistics = device.memory_statistics();
                (statistics.fresh_allocations, statistics.in_use + statistics.cached)
            };
            let before = memory();
            [
                "hipMalloc",
                "hipHostMalloc",
                "hipDeviceSynchronize",
                "hipEventSynchronize",
                "hipModuleLaunchKernel",
            ]
            .into_iter()
            .try_for_each(forbid)?;
            for _ in 0..5 {
                sequence.advance()?;
                sequence.token()?;
            }
            assert_eq!(memory(), before);
            assert!(stream.zeros::<u8>(1 << 24).is_err(), "the trap was not set");

            forbid("hipStreamSynchronize")?;
            sequence.advance()?;
            assert!(sequence.token().is_err(), "reading the token is not the first wait");
            Ok(())
        })?;
    }
    Ok(())
}

#[test]
fn a_large_matrix_is_loaded_in_pieces() -> Result<()> {
    let ([rows, columns], folder) = ([2050, 4096], tempfile::tempdir()?);
    let (path, mut writer) = (folder.path().join("large.safetensors"), Writer::new());
    let value = |row: usize| (row % 127 + 1) as f32;
    let all = Vec::from_iter((0..rows).map(|row| vec![value(row); columns])).concat();
    writer.add_slice("large.weight", &all, &[rows, columns])?;
    writer.save(&path)?;

    for how in [None, Some(Quantization::Bits8)] {
        let (stream, reader) = (&hip_sim::device("gfx803")?.create_stream()?, Reader::open(&path)?);
        let matrix =
            Weights::new(stream, &reader).matrix::<f32>(("", &[("large", rows)]), columns, how)?;
        let memory = stream.device().memory_statistics();
        assert!(memory.peak_in_use - memory.in_use <= 1 << 22, "{memory:?}");
        let tokens = [0, 1023, 1024, 2047, 2048, 2049];
        let found =
            matrix.embed(stream, &Tensor::from_slice(stream, &tokens, &[6])?)?.to_vec(stream)?;
        for (row, token) in found.chunks(columns).zip(tokens) {
            assert!(row.iter().all(|found| (found / value(token as usize) - 1.0).abs() < 0.004));
        }
    }
    Ok(())
}
