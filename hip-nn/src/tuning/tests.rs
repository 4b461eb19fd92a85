//! The search among candidates that are wrong or slow on purpose, and the cache's format.

use std::fmt;
use std::path::PathBuf;

use half::f16;
use hip_kernels::conv::{DataGradient, Forward, Pass, Problem, Settings, WeightGradient};
use hip_rs::internal::Slot;
use hip_rs::{DeviceBuffer, Stream};

use super::*;
use crate::{Conv2d, Gemm, Tensor};

/// More elements than are sampled.
const LENGTH: usize = 20_000;
const TERMS: usize = 16;

/// Sliding dot products. Its name keeps each test's winners apart.
struct Windows(&'static str);

impl Sums for Windows {
    fn lengths(&self) -> [usize; 3] {
        [LENGTH + TERMS - 1, TERMS, LENGTH]
    }

    fn for_each_term(&self, element: usize, mut visit: impl FnMut(usize, usize)) {
        (0..TERMS).for_each(|term| visit(element + term, term));
    }
}

impl Display for Windows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

/// An element that the host does not sample, as `the_sample_alone_misses_that_element` shows.
const HIDDEN: usize = 12_345;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fake {
    Right,
    /// Right, and many times slower than the others.
    Slow,
    /// Off by the smallest product at [`HIDDEN`].
    OneWrong,
    OneUnwritten,
    AllWrong,
    OutOfMemory,
}

impl Display for Fake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:?}")
    }
}

impl Fake {
    /// It sums on the host once, and from then on only copies.
    fn prepare<T: Float>(self, stream: &Stream) -> impl Run<T> {
        let answer = once_cell::unsync::OnceCell::new();
        move |operands: [&DeviceBuffer<T>; 2], result: &mut DeviceBuffer<T>| {
            let answer = answer.get_or_try_init(|| self.answer(stream, operands))?;
            for _ in 0..if self == Self::Slow { 100 } else { 1 } {
                let resumes = HIDDEN + usize::from(self == Self::OneUnwritten);
                for part in [0..HIDDEN, resumes..LENGTH] {
                    stream.copy(answer.slice(part.clone())?, result.slice_mut(part)?)?;
                }
            }
            Ok(())
        }
    }

    fn answer<T: Float>(
        self,
        stream: &Stream,
        [a, b]: [&DeviceBuffer<T>; 2],
    ) -> hip_rs::Result<DeviceBuffer<T>> {
        let (a, b) = (stream.download(a)?, stream.download(b)?);
        let product = |(&a, &b): (&T, &T)| (a.element_to_f64() * b.element_to_f64()) as f32;
        let dot = |window: &[T]| window.iter().zip(&b).map(product).sum();
        let mut sums: Vec<f32> = a.windows(TERMS).map(dot).collect();
        match self {
            Self::OneWrong => sums[HIDDEN] += 1.0 / 256.0,
            Self::AllWrong => sums.rotate_left(1),
            Self::OutOfMemory => drop(stream.zeros::<u8>(stream.device().total_memory() + 1)?),
            _ => {}
        }
        stream.upload(&Vec::from_iter(sums.into_iter().map(f64::from).map(T::element_from_f64)))
    }
}

fn stream() -> Stream {
    hip_sim::device("gfx803").unwrap().create_stream().unwrap()
}

fn search<T: Float>(fakes: &[Fake]) -> Result<Outcome, Failure> {
    let stream = &stream();
    let prepare = |place: usize| Ok(fakes[place].prepare(stream));
    search::run::<T, _>(stream, &Windows(""), (Field::Ours, fakes), prepare)
}

fn choice(name: &'static str, tuning: Tuning, fakes: &[Fake]) -> (Fake, ChosenBy) {
    let stream = &stream();
    let prepare = |place: usize| Ok(fakes[place].prepare::<f32>(stream));
    let (place, chosen_by) = choose(stream, tuning, &Windows(name), fakes, prepare).unwrap();
    (fakes[place], chosen_by)
}

#[test]
fn the_sample_alone_misses_that_element() {
    assert_eq!(search::<f32>(&[Fake::OneWrong]).unwrap(), Outcome::Winner(0));
}

#[test]
fn a_fast_candidate_that_is_wrong_loses_to_a_slow_one_in_either_order() {
    for wrong in [Fake::OneWrong, Fake::OneUnwritten, Fake::AllWrong] {
        for (fakes, right) in [([Fake::Slow, wrong, wrong], 0), ([wrong, wrong, Fake::Slow], 2)] {
            assert_eq!(search::<f32>(&fakes).unwrap(), Outcome::Winner(right), "{fakes:?}");
            assert_eq!(search::<f16>(&fakes).unwrap(), Outcome::Winner(right), "{fakes:?}");
        }
    }
}

#[test]
fn a_candidate_that_rounds_is_held_to_the_others_results() {
    for wrong in [Fake::OneWrong, Fake::OneUnwritten, Fake::AllWrong] {
        let (stream, fakes) = (&stream(), [wrong, Fake::Slow]);
        let prepare =
            |place: usize| Ok(super::Rounding(fakes[place].prepare::<f32>(stream), place == 0));
        let outcome = search::run(stream, &Windows(""), (Field::Ours, &fakes), prepare);
        assert_eq!(outcome.unwrap(), Outcome::Winner(1), "{wrong}");
    }
}

/// One sum, so long that larger transforms would lose more of it than half the smallest product.
struct Long;

impl Sums for Long {
    fn lengths(&self) -> [usize; 3] {
        [40_000, 40_000, 1]
    }

    fn for_each_term(&self, _: usize, mut visit: impl FnMut(usize, usize)) {
        (0..40_000).for_each(|term| visit(term, term));
    }
}

impl Display for Long {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a long sum")
    }
}

#[test]
fn only_a_candidate_that_rounds_may_miss_a_long_sum() {
    let mut judge = super::judge::Judge::<f32, _>::new(&Long).unwrap();
    let [a, b] = judge.operands();
    let sum: f32 = a.iter().zip(b).map(|(a, b)| a * b).sum();
    assert!(judge.examine_rounded(&[sum + 0.004]).is_none());
    assert!(judge.examine_rounded(&[sum + 0.02]).is_some());
    assert!(judge.examine(vec![sum + 0.004]).own.is_some());
}

#[test]
fn candidates_that_agree_and_are_all_wrong_give_an_error() {
    for alike in [Fake::AllWrong, Fake::OneUnwritten] {
        let failure = search::<f32>(&[alike; 2]).unwrap_err();
        assert!(matches!(failure, Failure::Other(ErrorKind::WrongResult, _)), "{failure:?}");
    }
}

#[test]
fn running_out_of_memory_gives_the_first_that_is_not_wrong_and_stores_nothing() {
    let fakes = [Fake::AllWrong, Fake::Slow, Fake::Right, Fake::OutOfMemory];
    assert_eq!(choice("memory", Tuning::On, &fakes), (Fake::Slow, ChosenBy::Heuristic));
    assert_eq!(choice("memory", Tuning::Cached, &fakes).1, ChosenBy::Heuristic);
}

#[test]
fn the_fastest_is_stored_by_name_and_used_only_while_it_is_a_candidate() {
    use Fake::{AllWrong, Right, Slow};
    for (tuning, fakes, expected) in [
        (Tuning::Cached, &[Slow, Right][..], (Slow, ChosenBy::Heuristic)),
        (Tuning::On, &[Slow, Right], (Right, ChosenBy::Tuning)),
        (Tuning::On, &[Slow, Right], (Right, ChosenBy::Cache)),
        (Tuning::Cached, &[Slow, AllWrong, Right], (Right, ChosenBy::Cache)),
        (Tuning::Off, &[Slow, Right], (Slow, ChosenBy::Heuristic)),
        (Tuning::Cached, &[Slow, AllWrong], (Slow, ChosenBy::Heuristic)),
        (Tuning::On, &[AllWrong, Slow], (Slow, ChosenBy::Tuning)),
    ] {
        assert_eq!(choice("names", tuning, fakes), expected, "{tuning:?} among {fakes:?}");
    }
}

#[test]
fn threads_that_tune_one_problem_make_one_search() {
    let tune = || choice("threads", Tuning::On, &[Fake::Slow, Fake::Right]).1;
    let threads = [(); 4].map(|()| std::thread::spawn(tune));
    let origins = threads.map(|thread| thread.join().unwrap());
    assert_eq!(
        origins.iter().filter(|&&origin| origin == ChosenBy::Tuning).count(),
        1,
        "{origins:?}"
    );
}

/// Stores the heuristic's last choice, which `run` must launch only if it may read the cache.
fn assert_is_obeyed(problem: &str, choices: &[impl Display], run: impl Fn(&Stream, Tuning)) {
    let winner = choices.last().unwrap().to_string();
    let kernel = winner.split(' ').next().unwrap();
    slot(stream().device(), problem).store(&winner);
    for tuning in [Tuning::Off, Tuning::Cached] {
        let stream = stream();
        run(&stream, tuning);
        let launched = hip_sim::launched_kernels(stream.device());
        let ran = launched.iter().any(|name| name.ends_with(kernel));
        assert_eq!(ran, tuning == Tuning::Cached, "{problem}: {winner}, {launched:?}");
    }
}

#[test]
fn the_stored_kernel_is_the_one_that_runs() {
    let (input, weights, output) = ([1, 8, 4, 4], [16, 8, 1, 1], [1, 16, 4, 4]);
    let settings = Settings { stride: [1; 2], padding: [[0; 2]; 2], dilation: [1; 2], groups: 1 };
    let (problem, device) =
        (&Problem::new::<f32>(input, weights, &settings).unwrap(), &stream().device().clone());
    let key = |direction| {
        format!(
            "f32 conv2d {direction}, input {input:?}, weights {weights:?}, output {output:?}, \
             stride [1, 1], padding [0, 0], dilation [1, 1], groups 1"
        )
    };
    let ones = |stream: &Stream, shape: &[usize]| Tensor::<f32>::ones(stream, shape).unwrap();
    let plan = |stream: &Stream, tuning| {
        Conv2d::new().tuning(tuning).plan::<f32>(stream, &input, &weights).unwrap()
    };

    let choices = Forward::<f32>::choices(problem, device).unwrap();
    assert_is_obeyed(&key("forward"), &choices, |s, tuning| {
        plan(s, tuning).forward(s, &ones(s, &input), &ones(s, &weights), None).unwrap();
    });
    let choices = DataGradient::<f32>::choices(problem, device).unwrap();
    assert_is_obeyed(&key("backward data"), &choices, |s, tuning| {
        plan(s, tuning).backward_data(s, &ones(s, &weights), &ones(s, &output)).unwrap();
    });
    let choices = WeightGradient::<f32>::choices(problem, device).unwrap();
    assert_is_obeyed(&key("backward weights"), &choices, |s, tuning| {
        plan(s, tuning).backward_weights(s, &ones(s, &input), &ones(s, &output)).unwrap();
    });
    let stream = device.create_stream().unwrap();
    let square = ones(&stream, &[8, 8]);
    let product =
        hip_kernels::gemm::Gemm::new(&stream, [square.view(), square.view()], [false; 2], None);
    let ways = product.unwrap().problem().ways(device).unwrap();
    assert_is_obeyed("f32 gemm, a [8, 8], b [8, 8]", &ways, |s, tuning| {
        let square = ones(s, &[8, 8]);
        Gemm::new().tuning(tuning).forward(s, &square, &square, None).unwrap();
    });
}

#[test]
fn a_winner_of_hundreds_of_phases_is_kept_and_found() {
    let settings = Settings { stride: [16; 2], padding: [[0; 2]; 2], dilation: [1; 2], groups: 1 };
    let problem = Problem::new::<f32>([1, 16, 225, 225], [64, 16, 17, 17], &settings).unwrap();
    let stream = stream();
    let choices = DataGradient::<f32>::choices(&problem, stream.device()).unwrap();
    let place = (1..choices.len()).find(|&place| choices[place].to_string().len() > 4096).unwrap();

    let caches = tempfile::tempdir().unwrap();
    let winner = winners::name(&choices[place]);
    let kernels = winners::kernels(None);
    Slot::within(Some(&caches.path().into()), stream.device(), &kernels, "f32 phases")
        .store(&winner);
    let entry = caches.path().join("tuning").read_dir().unwrap().next().unwrap().unwrap();
    assert!(std::fs::read_to_string(entry.path()).unwrap().ends_with(&format!("\n{winner}\n")));

    let prepare = |_| Ok(|_: [&DeviceBuffer<f32>; 2], _: &mut DeviceBuffer<f32>| Ok(()));
    let chosen = choose(&stream, Tuning::Cached, &Windows("phases"), &choices, prepare);
    assert_eq!(chosen.ok(), Some((place, ChosenBy::Cache)));
}

/// The sample is never changed: later formats get samples of their own.
#[test]
fn version_1_of_the_cache_opens_for_its_card_and_kernels_alone() {
    let caches = PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/cache-v1"));
    let problem = "f32 conv2d forward, input [1, 3, 192, 256], weights [3, 3, 3, 3], \
        output [1, 3, 190, 254], stride [1, 1], padding [0, 0], dilation [1, 1], groups 1";
    let load = |target, kernels| {
        let device = hip_sim::device(target).unwrap();
        Slot::within(Some(&caches), &device, kernels, problem).load()
    };
    assert_eq!(load("gfx803", "0.9.0 0355140137c1a125").unwrap(), "direct_4x256");
    assert_eq!(load("gfx906", "0.9.0 0355140137c1a125"), None);
    assert_eq!(load("gfx803", "0.9.0 0123456789abcdef"), None);
}

#[test]
fn each_hiprtc_has_winners_of_its_own() {
    let keys = [None, Some("old"), Some("new")].map(super::winners::kernels);
    assert_eq!(std::collections::BTreeSet::from(keys).len(), 3);
}
