//! Programs whose live buffers fit the device, and that sharing segments must not make run out.

use fastrand::Rng;

use super::network::{Network, Training, Update, unit_for};
use super::{CARD, MIB, held, percent, reserve};
use crate::mock::{Mock, world};

#[test]
fn a_few_survivors_of_many_buffers_hold_on_to_little() {
    for bytes in [600_000, 4 * MIB] {
        let hip = Mock::with_memory(CARD);
        let stream = hip.stream(0);
        let all = Vec::from_iter((0..percent(40) / bytes).map(|_| reserve(&stream, bytes)));
        let _survivors = Vec::from_iter(all.into_iter().step_by(50));
        stream.device().trim().unwrap();
        assert!(held() < percent(10), "{bytes}: {} MiB", held() / MIB);
    }
}

#[test]
fn an_integrated_gpu_holds_little_beside_a_models_weights() {
    let hip = Mock::with_memory(64 << 30);
    world(|world| world.first_target = Some("gfx1151"));
    let (stream, mut weights, mut total) = (hip.stream(0), Vec::new(), 0);
    // A layer of Llama 3.2 1B, in bf16.
    for bytes in [4096, 12 * MIB, 8 * MIB, 4096, 64 * MIB, 32 * MIB].repeat(16) {
        weights.push(reserve(&stream, bytes));
        total += bytes;
        assert!(held() <= total + total / 20 + 16 * MIB, "{} for {total}", held());
    }
    weights.push(reserve(&stream, 300 * MIB + 1));
    assert_eq!(held() % (2 * MIB), 0, "the runtime would take more than is counted");
}

#[test]
fn fixed_shapes_fit_at_95_percent_of_the_card() {
    for seed in [2, 4, 7, 9] {
        let network = Network::language_model(&mut Rng::with_seed(seed));
        let update = if seed % 2 == 0 { Update::InPlace } else { Update::Replacing };
        let unit = unit_for(&network, update, percent(95));
        let hip = Mock::with_memory(CARD);
        let stream = hip.stream(0);
        let mut training = Training::new(&stream, unit, update);
        (0..10).for_each(|_| training.step(&network));
        assert!(stream.device().memory_statistics().peak_in_use > percent(94));
    }
}

#[test]
fn varying_lengths_fit_at_92_percent_of_what_other_programs_leave() {
    let network = |length: u32| Network::transformer(3, f64::from(length) / 512.0, 0.1);
    for (taken, seed) in [(0, 1), (0, 2), (CARD / 2, 1), (CARD / 2, 2)] {
        let peak = (CARD - taken) / 100 * 92;
        let unit = unit_for(&network(512), Update::Replacing, peak);
        let hip = Mock::with_memory(CARD);
        world(|world| world.taken_by_others = taken);
        let (stream, mut random) = (hip.stream(0), Rng::with_seed(seed));
        let mut training = Training::new(&stream, unit, Update::Replacing);
        (0..100).for_each(|_| training.step(&network(random.u32(64..=512))));
        training.step(&network(512));
        assert!(stream.device().memory_statistics().peak_in_use.abs_diff(peak) < MIB);
    }
}

#[test]
fn a_copy_of_the_weights_does_not_hold_on_to_the_plan() {
    let network = Network::convolutional(&mut Rng::with_seed(1));
    let unit = unit_for(&network, Update::InPlace, percent(80));
    let hip = Mock::with_memory(CARD);
    let stream = hip.stream(0);
    let mut training = Training::new(&stream, unit, Update::InPlace);
    (0..8).for_each(|_| training.step(&network));
    let _best = training.copy_weights();
    drop(training);
    stream.device().trim().unwrap();
    assert!(held() < percent(15), "{} MiB", held() / MIB);
}
