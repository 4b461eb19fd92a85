//! Training loops, which must not wait for HIP's allocator once they are under way.

use fastrand::Rng;
use hip_rs::Stream;

use super::network::{Network, Training, Update, unit_for};
use super::{CARD, MIB, held, percent, reserve};
use crate::mock::{Mock, calls_of, world};

const WARM_UP: usize = 4;
const SHAPES: [fn(&mut Rng) -> Network; 4] =
    [Network::uniform, Network::convolutional, Network::language_model, Network::awkward];

#[track_caller]
fn assert_settles(mut step: impl FnMut()) {
    let calls = Vec::from_iter((0..2 * WARM_UP).map(|_| calls_of(&mut step).len()));
    assert!(calls[0] > 0 && calls[WARM_UP..] == [0; WARM_UP], "calls in each step: {calls:?}");
}

fn assert_each_shape_settles(peak: usize, prepare: impl Fn(&Stream)) {
    for (shape, seed) in SHAPES.into_iter().flat_map(|shape| (0..6).map(move |seed| (shape, seed)))
    {
        let network = shape(&mut Rng::with_seed(seed));
        let update = if seed % 2 == 0 { Update::InPlace } else { Update::Replacing };
        let unit = unit_for(&network, update, peak);
        let hip = Mock::with_memory(CARD);
        let stream = hip.stream(0);
        prepare(&stream);
        let mut training = Training::new(&stream, unit, update);
        assert_settles(|| training.step(&network));
        assert!(stream.device().memory_statistics().peak_in_use.abs_diff(peak) < MIB);
    }
}

#[test]
fn fixed_shapes_at_38_percent_of_the_card_make_no_call() {
    assert_each_shape_settles(percent(38), |_| ());
}

#[test]
fn fixed_shapes_at_80_percent_of_the_card_make_no_call() {
    assert_each_shape_settles(percent(80), |_| ());
}

#[test]
fn fixed_shapes_settle_within_a_limit_or_beside_another_program() {
    assert_each_shape_settles(percent(38), |stream| {
        stream.device().set_cache_limit(CARD / 2).unwrap();
    });
    assert_each_shape_settles(percent(38), |_| world(|world| world.taken_by_others = CARD / 2));
}

/// With merged blocks, each step's new weights would land elsewhere, until some buffer found no room.
#[test]
fn replacing_the_weights_makes_no_call_later_on() {
    for seed in [15, 25] {
        let network = Network::awkward(&mut Rng::with_seed(seed));
        let unit = unit_for(&network, Update::Replacing, percent(38));
        let hip = Mock::with_memory(CARD);
        let mut training = Training::new(&hip.stream(0), unit, Update::Replacing);
        (0..WARM_UP).for_each(|_| training.step(&network));
        assert_eq!(calls_of(|| (0..30).for_each(|_| training.step(&network))), [""; 0]);
    }
}

#[test]
fn sizes_just_past_a_round_number_fill_80_percent_with_no_call() {
    for (card, bytes) in
        [(CARD, MIB + 1), (CARD, 10 * MIB + 1), (CARD, 129 * MIB), (MIB << 6, 65_537)]
    {
        let hip = Mock::with_memory(card);
        let stream = hip.stream(0);
        let step = || Vec::from_iter((0..card / 10 * 8 / bytes).map(|_| reserve(&stream, bytes)));
        drop(step());
        assert_eq!(calls_of(step), [""; 0], "{bytes}");
        assert!(held() < card / 100 * 84, "{bytes}");
    }
}

/// No way of cutting up the first phase's allocations holds the second's.
#[test]
fn phases_with_different_sizes_share_the_memory() {
    for card in [CARD, 256 * MIB] {
        let hip = Mock::with_memory(card);
        let stream = hip.stream(0);
        assert_settles(|| {
            drop([40, 40].map(|percent| reserve(&stream, card / 100 * percent)));
            drop([26, 27, 27].map(|percent| reserve(&stream, card / 100 * percent)));
        });
    }
}

#[test]
fn training_settles_again_after_its_weights_have_been_copied() {
    for (shape, seed) in SHAPES.into_iter().zip(0..) {
        let network = shape(&mut Rng::with_seed(seed));
        let unit = unit_for(&network, Update::InPlace, percent(65));
        let hip = Mock::with_memory(CARD);
        let mut training = Training::new(&hip.stream(0), unit, Update::InPlace);
        assert_settles(|| training.step(&network));
        let _best = training.copy_weights();
        (0..WARM_UP).for_each(|_| training.step(&network));
        assert_eq!(calls_of(|| training.step(&network)), [""; 0]);
    }
}

#[test]
fn training_settles_again_after_a_test_with_other_shapes() {
    let [network, other] = [1, 2].map(|seed| Network::convolutional(&mut Rng::with_seed(seed)));
    let [unit, other_unit] = [(&network, 80), (&other, 60)]
        .map(|(network, peak)| unit_for(network, Update::InPlace, percent(peak)));
    let hip = Mock::with_memory(CARD);
    let stream = hip.stream(0);
    let mut training = Training::new(&stream, unit, Update::InPlace);
    for _ in 0..2 {
        assert_settles(|| training.step(&network));
        Training::new(&stream, other_unit, Update::InPlace).step(&other);
    }
}

/// Trains a transformer on sequences of 64 to 512, of which the longest take `peak` bytes. Returns
/// the number of HIP calls in each step, and the most bytes that were held.
fn train_on_varying_lengths(blocks: usize, peak: usize, steps: usize) -> (Vec<usize>, usize) {
    let network = |length: u32| Network::transformer(blocks, f64::from(length) / 512.0, 0.1);
    let unit = unit_for(&network(512), Update::InPlace, peak);
    let hip = Mock::with_memory(CARD);
    let mut training = Training::new(&hip.stream(0), unit, Update::InPlace);
    let (mut random, mut most_held) = (Rng::with_seed(1), 0);
    let calls = Vec::from_iter((0..steps).map(|_| {
        let calls = calls_of(|| training.step(&network(random.u32(64..=512))));
        most_held = most_held.max(held());
        calls.len()
    }));
    (calls, most_held)
}

#[test]
fn varying_lengths_make_under_100_calls_and_hold_at_most_4_times_the_peak() {
    let (calls, most_held) = train_on_varying_lengths(2, 20 * MIB, 2000);
    let calls: usize = calls.iter().sum();
    println!("{calls} calls, and {most_held} bytes held");
    assert!(calls < 100 && most_held <= 4 * 20 * MIB);
}

/// In their first steps, most large buffers take a segment each.
#[test]
fn larger_varying_lengths_make_under_100_calls_after_five_steps() {
    for (blocks, peak) in [(6, 200 * MIB), (4, 2000 * MIB)] {
        let (calls, most_held) = train_on_varying_lengths(blocks, peak, 200);
        assert!(calls[5..].iter().sum::<usize>() < 100 && most_held <= 4 * peak, "{calls:?}");
    }
}

#[test]
fn varying_lengths_on_a_full_card_stop_evicting_in_each_step() {
    let (calls, _) = train_on_varying_lengths(4, percent(75), 200);
    let late = calls[100..].iter().filter(|&&calls| calls > 0).count();
    assert!(late <= 10, "{calls:?}");
}

/// As the keys and values of a language model do, while it writes.
#[test]
fn a_buffer_that_keeps_growing_holds_at_most_4_times_the_peak() {
    let hip = Mock::with_memory(CARD);
    let stream = hip.stream(0);
    let mut buffer = reserve(&stream, 10 * MIB);
    for _ in 0..500 {
        buffer = reserve(&stream, buffer.len() + MIB / 4);
        assert!(held() <= 4 * stream.device().memory_statistics().peak_in_use);
    }
    let fresh = stream.device().memory_statistics().fresh_allocations;
    assert!(fresh < 100, "{fresh}");
}
