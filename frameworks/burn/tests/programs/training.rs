//! Whole models, with Burn's modules, optimisers and files.

use burn::nn::loss::CrossEntropyLossConfig;
use burn::nn::transformer::{
    TransformerEncoder, TransformerEncoderConfig, TransformerEncoderInput,
};
use burn::nn::{Embedding, EmbeddingConfig, Linear, LinearConfig};
use burn::optim::{AdamWConfig, GradientsParams, ModuleOptimizer};
use burn::prelude::*;
use burn::store::{ModuleSnapshot, SafetensorsStore};
use burn::tensor::{DType, Distribution};
use hip_burn::hip_rs;

use crate::{nvidia, simulated, simulated_with, values};

const WORDS: usize = 11;

#[derive(Module, Debug)]
struct Tagger {
    words: Embedding,
    encoder: TransformerEncoder,
    tags: Linear,
}

struct Training {
    model: Tagger,
    optimizer: ModuleOptimizer,
    random: fastrand::Rng,
    device: Device,
}

impl Tagger {
    fn new(width: usize, layers: usize, device: &Device) -> Self {
        Self {
            words: EmbeddingConfig::new(WORDS, width).init(device),
            encoder: TransformerEncoderConfig::new(width, 2 * width, 2, layers)
                .with_dropout(0.0)
                .init(device),
            tags: LinearConfig::new(width, WORDS).init(device),
        }
    }
}

impl Training {
    fn new(model: Tagger, device: &Device) -> Self {
        let (optimizer, random) = (AdamWConfig::new().init(), fastrand::Rng::with_seed(1));
        Self { model, optimizer, random, device: device.clone() }
    }

    /// Each word's tag is the next number. The second sentence is padded by one word.
    fn step(&mut self, length: usize) -> f32 {
        let words = Vec::from_iter((0..2 * length).map(|_| self.random.i32(0..WORDS as i32)));
        let words = Tensor::<2, Int>::from_data(TensorData::new(words, [2, length]), &self.device);
        let places =
            Tensor::<1, Int>::arange(0..2 * length as i64, &self.device).reshape([2, length]);
        let input = TransformerEncoderInput::new(self.model.words.forward(words.clone()));
        let encoded =
            self.model.encoder.forward(input.mask_pad(places.equal_elem(2 * length as i64 - 1)));
        let tags = (words + 1).remainder_scalar(WORDS as i32).flatten(0, 1);
        let loss = CrossEntropyLossConfig::new().init(&self.device);
        let loss = loss.forward(self.model.tags.forward(encoded).flatten(0, 1), tags);
        let gradients = GradientsParams::from_grads(loss.backward(), &self.model);
        self.model = self.optimizer.step(0.01, self.model.clone(), gradients);
        values(loss)[0]
    }
}

fn assert_losses_follow_flex(device: Device, width: usize, length: usize) {
    let (cpu, device) = (Device::flex().autodiff(), device.autodiff());
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("model.safetensors");
    let (on_cpu, mut on_gpu) = (Tagger::new(width, 2, &cpu), Tagger::new(width, 2, &device));
    on_cpu.save_into(&mut SafetensorsStore::from_file(&file)).unwrap();
    on_gpu.load_from(&mut SafetensorsStore::from_file(&file)).unwrap();
    let [expected, found] = [Training::new(on_cpu, &cpu), Training::new(on_gpu, &device)]
        .map(|mut training| Vec::from_iter((0..10).map(|_| training.step(length))));
    let worst =
        expected.iter().zip(&found).map(|(a, b)| (a - b).abs()).max_by(f32::total_cmp).unwrap();
    println!("the losses go from {} to {}, and differ by at most {worst:e}", found[0], found[9]);
    assert!(worst < 1e-3 && found[9] < found[0], "{found:?} should be {expected:?}");
}

/// The memory after a step must not grow once the longest length has been met, whatever comes between.
fn assert_memory_is_flat(
    (gpu, device): (hip_rs::Device, Device),
    width: usize,
    longest: usize,
    steps: usize,
) {
    let device = device.autodiff();
    let mut training = Training::new(Tagger::new(width, 1, &device), &device);
    let mut lengths = fastrand::Rng::with_seed(2);
    let quarters = [(); 4].map(|()| {
        training.step(longest);
        (1..steps / 4).for_each(|_| _ = training.step(lengths.usize(2..=longest)));
        device.sync().unwrap();
        let now = gpu.memory_statistics();
        (now.in_use, now.peak_in_use, now.in_use + now.cached)
    });
    println!("bytes in use, their peak, and bytes held, after each quarter: {quarters:?}");
    let [first, .., last] = quarters;
    assert!(quarters.iter().all(|quarter| quarter.0 == first.0), "{quarters:?}");
    assert!(last.1 == quarters[1].1 && last.2 <= (4 * last.1).max(4 << 20), "{quarters:?}");
}

#[test]
fn a_transformers_losses_follow_those_of_flex() {
    assert_losses_follow_flex(simulated().1, 16, 6);
}

#[test]
fn memory_is_flat_as_the_lengths_vary() {
    assert_memory_is_flat(simulated_with(hip_sim::Options::new().race_check_limit(0)), 4, 9, 32);
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn nvidia_trains_a_transformer_in_flat_memory() {
    assert_memory_is_flat(nvidia(), 256, 512, 1000);
    assert_losses_follow_flex(nvidia().1, 64, 32);
}

#[test]
fn a_seed_repeats_the_random_numbers_and_they_have_their_distribution() {
    let (_, device) = simulated();
    let draw = |how, dtype| values(Tensor::<1>::random([4096], how, (&device, dtype)));
    let mean = |all: &[f32]| all.iter().sum::<f32>() / all.len() as f32;
    device.seed(3);
    let first = draw(Distribution::Normal(1.0, 2.0), DType::F32);
    assert_ne!(draw(Distribution::Normal(1.0, 2.0), DType::F32), first);
    device.seed(3);
    assert_eq!(draw(Distribution::Normal(1.0, 2.0), DType::F32), first);
    let variance = mean(&Vec::from_iter(first.iter().map(|x| (x - 1.0).powi(2))));
    assert!((mean(&first) - 1.0).abs() < 0.1 && (variance - 4.0).abs() < 0.3);
    assert!((mean(&draw(Distribution::Bernoulli(0.2), DType::F16)) - 0.2).abs() < 0.02);

    // So narrow a range has few values in bf16, and rounding would often give its end.
    let narrow = draw(Distribution::Uniform(-3.0, -2.5), DType::BF16);
    assert!(narrow.iter().all(|x| (-3.0..-2.5).contains(x)) && (mean(&narrow) + 2.75).abs() < 0.02);

    let wide = Distribution::Uniform(-5.0, 1e12);
    let wide = Tensor::<1, Int>::random([256], wide, (&device, DType::I64))
        .try_into_vec_as::<i64>()
        .unwrap();
    assert!(wide.iter().all(|x| (-5..1_000_000_000_000).contains(x)));
    assert!(wide.iter().any(|x| x % 2 == 1 && *x > 900_000_000_000));
}
