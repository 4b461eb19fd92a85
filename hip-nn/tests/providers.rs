//! The choice between our kernels and a fake MIOpen. Each case has a batch size of its own, since
//! winners last for the process.

use fake_miopen::{Calls, Flaw, NAIVE, OUR_TIME, Solution, install, take_calls};
use hip_nn::half::f16;
use hip_nn::hip_rs::Stream;
use hip_nn::hip_rs::hip_sys::hipError_t;
use hip_nn::miopen_rs::miopen_sys::miopenConvAlgorithm_t as Algorithm;
use hip_nn::*;

const VERSION: [usize; 3] = [3, 5, 1];
/// Its windows tile the input, so no direction multiplies any padding.
const CONV: Conv2d = Conv2d::new().stride([2, 2]);
const WEIGHTS: [usize; 4] = [3, 2, 2, 2];
const RIGHT: u64 = 7;

fn right() -> Solution {
    Solution::new(RIGHT, OUR_TIME / 2.0)
}

fn whole_numbers<T: Float>(stream: &Stream, shape: &[usize]) -> Tensor<T> {
    let values = Vec::from_iter((0..shape.iter().product()).map(|at: usize| (at % 5) as f32));
    Tensor::from_slice(stream, &values, shape).unwrap().cast(stream).unwrap()
}

fn plan<T: Float>(stream: &Stream, conv: Conv2d, batch: usize) -> Conv2dPlan<T> {
    conv.plan(stream, &[batch, 2, 2, 4], &WEIGHTS).unwrap()
}

/// Runs `pass` twice, so that it is planned, and checks it against `ours`. Gives the solution that
/// ran the second time.
fn solution_of<T: Float>(
    stream: &Stream,
    [pass, ours]: [&dyn Fn() -> Result<Tensor<T>>; 2],
    planning: &mut Calls,
) -> Option<u64> {
    pass().unwrap();
    let calls = take_calls();
    planning.was_loaded |= calls.was_loaded;
    planning.compiled.extend(calls.compiled);
    planning.ran.extend(calls.ran);
    let [found, expected] = [pass, ours].map(|each| each().unwrap().to_vec(stream).unwrap());
    assert_eq!(found, expected);
    take_calls().ran.first().copied()
}

/// The solution that runs each direction, or `None` for our kernels, and the calls that planned them.
fn train<T: Float>(conv: Conv2d, batch: usize) -> ([Option<u64>; 3], Calls) {
    let s = &fake_miopen::stream("gfx906");
    let ours = conv.provider(Provider::Builtin).tuning(Tuning::Off);
    let [plan, ours] = [conv, ours].map(|conv| plan::<T>(s, conv, batch));
    let [x, w, dy] =
        &[&[batch, 2, 2, 4], &WEIGHTS, plan.output_shape()].map(|shape| whole_numbers(s, shape));
    let mut calls = Calls::default();
    let passes: [&dyn Fn(&Conv2dPlan<T>) -> _; 3] =
        [&|plan| plan.forward(s, x, w, None), &|plan| plan.backward_data(s, w, dy), &|plan| {
            plan.backward_weights(s, x, dy)
        }];
    let ran = passes.map(|pass| solution_of(s, [&|| pass(&plan), &|| pass(&ours)], &mut calls));
    assert_eq!(plan.provider() == Provider::Miopen, ran[0].is_some());
    (ran, calls)
}

fn tune<T: Float>(batch: usize) -> ([Option<u64>; 3], Calls) {
    train::<T>(CONV.tuning(Tuning::On), batch)
}

#[test]
fn miopen_is_not_loaded_unless_it_is_asked_for_or_auto_tunes() {
    install(VERSION, &[right()]);
    for conv in
        [CONV, CONV.tuning(Tuning::Off), CONV.provider(Provider::Builtin).tuning(Tuning::On)]
    {
        assert_eq!(train::<f32>(conv, 1), ([None; 3], Calls::default()), "{conv:?}");
    }
    // Our kernels' stored winners do not keep it out of a later contest.
    assert_eq!(tune::<f32>(1).0, [Some(RIGHT); 3]);
    assert_eq!(train::<f32>(CONV.tuning(Tuning::Off), 1), ([None; 3], Calls::default()));
    assert_eq!(train::<f32>(CONV.provider(Provider::Builtin), 1), ([None; 3], Calls::default()));
}

#[test]
fn a_solution_that_is_no_faster_loses_and_miopen_is_not_loaded_again() {
    install(VERSION, &[Solution::new(1, OUR_TIME), Solution::new(2, OUR_TIME * 2.0)]);
    let (ran, calls) = tune::<f32>(2);
    assert!(ran == [None; 3] && calls.ran.contains(&1) && calls.ran.contains(&2), "{calls:?}");
    assert_eq!(train::<f32>(CONV, 2), ([None; 3], Calls::default()));
    assert_eq!(tune::<f32>(2), ([None; 3], Calls { was_loaded: true, ..Calls::default() }));
    install([3, 6, 0], &[right()]);
    assert_eq!(tune::<f32>(2).0, [Some(RIGHT); 3], "a new MIOpen gets a new contest");
}

#[test]
fn naive_winograd_fft_and_greedy_solutions_are_never_even_compiled() {
    let of = |id, algorithm| Solution { algorithm, ..Solution::new(id, 1.0) };
    // Tensors as small as these have the least default limit, 256 MiB.
    let needing = |workspace, solution| Solution { workspace, ..solution };
    let others = [
        of(1, Algorithm::miopenConvolutionAlgoWinograd),
        of(2, Algorithm::miopenConvolutionAlgoFFT),
        needing((256 << 20) + 1, Solution::new(3, 1.0)),
        needing(360, right()),
    ];
    install(VERSION, &[&NAIVE.map(|id| Solution::new(id, 1.0))[..], &others].concat());
    let (ran, calls) = tune::<f32>(3);
    assert_eq!(ran, [Some(RIGHT); 3]);
    assert!(calls.compiled.iter().chain(&calls.ran).all(|&id| id == RIGHT), "{calls:?}");
    for (limit, expected) in [(359, None), (360, Some(RIGHT))] {
        let conv = CONV.tuning(Tuning::On).workspace_limit(limit);
        assert_eq!(train::<f32>(conv, 3).0, [expected; 3], "within {limit} bytes");
    }
}

#[test]
fn the_fastest_solution_loses_if_it_breaks_a_promise() {
    fn assert_loses<T: Float>(flaw: Flaw) {
        // Another version has another contest.
        thread_local!(static PATCH: std::cell::Cell<usize> = const { std::cell::Cell::new(0) });
        let version = [3, 0, PATCH.replace(PATCH.get() + 1)];
        install(version, &[Solution::new(1, 1.0).with(flaw), right()]);
        assert_eq!(tune::<T>(4).0, [Some(RIGHT); 3], "{flaw:?}");
    }
    use Flaw::*;
    for flaw in [Wrong, Varies, RoundsOperands, SpreadsInfinities(0), SpreadsInfinities(1)] {
        assert_loses::<f32>(flaw);
        assert_loses::<f16>(flaw);
    }
    assert_loses::<f16>(RoundsPartialSums);
    assert_loses::<f32>(DoesNotCompile);
    assert_loses::<f32>(DoesNotRun);
}

#[test]
fn a_winner_repeats_its_bits_beside_a_plan_that_need_not() {
    install(VERSION, &[right().with(Flaw::VariesUnlessForbidden)]);
    let s = &fake_miopen::stream("gfx906");
    let [x, w] = [[5, 2, 2, 4], WEIGHTS].map(|shape| Tensor::<f32>::randn(s, &shape, 1).unwrap());
    let plans = [CONV.provider(Provider::Miopen), CONV.tuning(Tuning::On)].map(|c| plan(s, c, 5));
    let repeats = plans.map(|plan| {
        assert_eq!(plan.provider(), Provider::Miopen);
        let run = || plan.forward(s, &x, &w, None).unwrap().to_vec(s).unwrap();
        run() == run()
    });
    assert_eq!(repeats, [false, true]);
}

#[test]
fn a_miopen_that_cannot_be_asked_to_repeat_its_results_does_not_compete() {
    install([2, 17, 0], &[right()]);
    let plan = plan::<f32>(&fake_miopen::stream("gfx906"), CONV.tuning(Tuning::On), 6);
    assert!(plan.reason().contains("needs ROCm 5.3 or later"), "{}", plan.reason());
    assert_eq!((plan.provider(), take_calls().ran), (Provider::Builtin, vec![]));
}

#[test]
fn a_fused_call_stays_on_our_kernel_and_a_losers_workspace_is_given_back() {
    let loser = Solution { workspace: 100, ..Solution::new(1, OUR_TIME) };
    install(VERSION, &[loser, right()]);
    let s = &fake_miopen::stream("gfx906");
    let ours = plan::<f32>(s, CONV.provider(Provider::Builtin).tuning(Tuning::On), 7);
    // Both plans have the same kernel of ours, and each holds its own table of taps.
    let table = s.device().memory_statistics().in_use;
    let won = plan::<f32>(s, CONV.tuning(Tuning::On), 7);
    assert_eq!((won.provider(), won.chosen_by()), (Provider::Miopen, Some(ChosenBy::Tuning)));
    assert_eq!(s.device().memory_statistics().in_use, 2 * table);

    let [x, w, bias, residual] = &[&[7, 2, 2, 4][..], &WEIGHTS, &[3], won.output_shape()]
        .map(|shape| whole_numbers(s, shape));
    for fusion in [Fusion::new().bias(bias), Fusion::new().residual(residual), Fusion::new().relu()]
    {
        let [won, ours] = [&won, &ours].map(|plan| move || plan.forward_fused(s, x, w, fusion));
        assert_eq!(solution_of(s, [&won, &ours], &mut Calls::default()), None);
    }
}

#[test]
fn a_later_process_uses_the_winner_only_while_that_miopen_offers_it() {
    let solutions = [Solution::new(1, OUR_TIME), right()];
    install(VERSION, &solutions);
    let assert_falls_back = |reason: &str| {
        assert_eq!(train::<f32>(CONV, 8).0, [None; 3], "{reason}");
        let plan = plan::<f32>(&fake_miopen::stream("gfx906"), CONV, 8);
        assert_eq!(plan.chosen_by(), Some(ChosenBy::Cache), "our own winner is still known");
        assert!(plan.reason().contains(reason), "{}", plan.reason());
    };
    match test_support::role_among(&["tune", "read"]) {
        Some("tune") => assert_eq!(tune::<f32>(8).0, [Some(RIGHT); 3]),
        Some(_) => {
            // Each direction is compiled, tried once on zeros, and run once by the test.
            let calls = Calls { was_loaded: true, compiled: vec![RIGHT; 3], ran: vec![RIGHT; 6] };
            assert_eq!(train::<f32>(CONV, 8), ([Some(RIGHT); 3], calls.clone()));
            assert_eq!(tune::<f32>(8), ([Some(RIGHT); 3], calls));

            fake_miopen::uninstall();
            assert_falls_back("miopenGetVersion failed");
            install([3, 5, 2], &solutions);
            assert_falls_back("tuning was done with MIOpen 3.5.1");
            install(VERSION, &solutions[..1]);
            assert_falls_back("does not offer solution 7");
            install(VERSION, &[right().with(Flaw::DoesNotRun)]);
            assert_falls_back("Immediate failed");
        }
        None => {}
    }
}

#[test]
fn miopen_serves_every_direction_when_it_is_asked_for() {
    let algorithm = Algorithm::miopenConvolutionAlgoWinograd;
    install(VERSION, &[Solution::new(1, 40.0), Solution { algorithm, ..Solution::new(2, 20.0) }]);
    assert_eq!(train::<f32>(CONV.provider(Provider::Miopen), 9).0, [Some(2); 3]);

    install(VERSION, &[]);
    let (ran, calls) = train::<f32>(CONV.provider(Provider::Miopen), 9);
    assert_eq!((ran, calls.ran), (NAIVE.map(Some), NAIVE.into()), "planning runs no naive loop");
}

#[test]
fn a_transposed_convolution_goes_to_miopen_where_that_has_its_shape() {
    install(VERSION, &[right()]);
    let s = &fake_miopen::stream("gfx906");
    let [x, w] = &[[10, 3, 1, 2], WEIGHTS].map(|shape| whole_numbers::<f32>(s, &shape));
    let plan = |conv: ConvTranspose2d| conv.plan::<f32>(s, x.shape(), w.shape());
    let conv = ConvTranspose2d::new().stride([2, 2]);
    let ours = plan(conv.provider(Provider::Builtin)).unwrap();
    let dy = &whole_numbers(s, ours.output_shape());
    let passes: [&dyn Fn(&ConvTranspose2dPlan<f32>) -> _; 3] =
        [&|plan| plan.forward(s, x, w, None), &|plan| plan.backward_data(s, w, dy), &|plan| {
            plan.backward_weights(s, x, dy)
        }];
    for conv in [conv.provider(Provider::Miopen), conv.tuning(Tuning::On)] {
        let theirs = plan(conv).unwrap();
        assert_eq!(theirs.provider(), Provider::Miopen);
        for pass in passes {
            let both: [&dyn Fn() -> _; 2] = [&|| pass(&theirs), &|| pass(&ours)];
            assert_eq!(solution_of(s, both, &mut Calls::default()), Some(RIGHT));
        }
    }

    let padded = ConvTranspose2d::new().dilation([2, 1]).output_padding([1, 0]);
    assert_eq!(plan(padded.tuning(Tuning::On)).unwrap().provider(), Provider::Builtin);
    let error = plan(padded.provider(Provider::Miopen)).unwrap_err();
    assert!(error.to_string().contains("an output padding below the stride"), "{error}");
    assert_eq!((error.kind(), take_calls().ran), (ErrorKind::Miopen, vec![]));
}

/// Plans on a simulator with no MIOpen, whose next `hipMemGetInfo` fails if it `is_faulty`.
fn plan_without_miopen(conv: Conv2d, is_faulty: bool) -> Result<Conv2dPlan<f32>> {
    let stream = hip_sim::device("gfx803").unwrap().create_stream()?;
    if is_faulty {
        let invalid = hipError_t::hipErrorInvalidValue;
        hip_sim::inject(stream.device(), "hipMemGetInfo", invalid).unwrap();
    }
    conv.plan(&stream, &[1; 4], &[1; 4])
}

#[test]
fn a_plan_says_why_it_is_not_on_miopen() {
    let reason =
        |conv, is_faulty| plan_without_miopen(conv, is_faulty).unwrap().reason().to_owned();
    let reasons = [
        reason(CONV, true),
        reason(CONV.provider(Provider::Builtin), true),
        reason(CONV.tuning(Tuning::On), true),
        reason(CONV.tuning(Tuning::On), false),
    ];
    insta::assert_snapshot!(reasons.join("\n"), @"
    it is the default, and MIOpen competes only in tuning
    it was asked for
    MIOpen was passed over: MIOpen needs to know the device's free memory, but hipMemGetInfo failed with hipErrorInvalidValue (1): it was injected
    MIOpen was passed over: MIOpen works only with AMD's own HIP runtime, and this device has another
    ");
}

#[test]
fn a_miopen_that_is_asked_for_never_falls_back() {
    for (is_faulty, kind) in [
        (true, miopen_rs::ErrorKind::UnusableLibrary),
        (false, miopen_rs::ErrorKind::RuntimeMismatch),
    ] {
        let error = plan_without_miopen(CONV.provider(Provider::Miopen), is_faulty).unwrap_err();
        assert_eq!((error.kind(), error.miopen().unwrap().kind()), (ErrorKind::Miopen, kind));
    }
}
