//! Tuning and workspace limits as a user sees them.

use std::process::Command;
use std::sync::Mutex;
use std::thread::{self, ThreadId};

use hip_nn::half::f16;
use hip_nn::{ChosenBy, Conv2d, ConvTranspose2d, Float, Gemm, Provider, Tensor, Tuning};
use hip_nn_reference::{self as reference, Number, Tolerance};
use hip_rs::Stream;

const TARGETS: [&str; 4] = ["gfx803", "gfx906", "gfx1030", "gfx1100"];

fn stream(target: &str) -> Stream {
    hip_sim::device(target).unwrap().create_stream().unwrap()
}

struct Recorder(Mutex<Vec<(ThreadId, log::Level, String)>>);

impl log::Log for Recorder {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        metadata.target().contains("::tuning")
    }

    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) {
            let line = (thread::current().id(), record.level(), record.args().to_string());
            self.0.lock().unwrap().push(line);
        }
    }

    fn flush(&self) {}
}

/// What `work` announces that it tunes. It may not warn, as it would of a wrong kernel.
fn searches(work: impl FnOnce()) -> Vec<String> {
    static RECORDER: Recorder = Recorder(Mutex::new(Vec::new()));
    let _ = log::set_logger(&RECORDER);
    log::set_max_level(log::LevelFilter::Info);
    work();
    let own = |line: &mut (ThreadId, _, _)| line.0 == thread::current().id();
    let lines = Vec::from_iter(RECORDER.0.lock().unwrap().extract_if(.., own));
    assert!(lines.iter().all(|line| line.1 == log::Level::Info), "{lines:#?}");
    let problem = |text: &str| Some(text.strip_prefix("tuning ")?.split_once(" on ")?.0.to_owned());
    lines.iter().filter_map(|line| problem(&line.2)).collect()
}

fn settings(conv: &reference::Conv2d) -> Conv2d {
    let settings = Conv2d::new().provider(Provider::Builtin).groups(conv.groups);
    settings.stride(conv.stride).padding(conv.padding).dilation(conv.dilation)
}

/// Runs the three directions, and checks them against the reference.
fn train<T: Float + Number>(stream: &Stream, conv: &reference::Conv2d, tuning: Tuning) -> ChosenBy {
    let plan = settings(conv).tuning(tuning).plan(stream, &conv.input, &conv.weights).unwrap();
    let operands = reference::Operands { bias: None, ..conv.seeded_operands::<T>(1) };
    let slopes = reference::seeded::<T>(conv.output_shape().iter().product(), 2);
    let upload = |data, shape: [usize; 4]| Tensor::from_slice(stream, data, &shape).unwrap();
    let (x, w) = (upload(&operands.input, conv.input), upload(&operands.weights, conv.weights));
    let dy = upload(&slopes, conv.output_shape());
    let [y, dx, dw, dbias] = [
        plan.forward(stream, &x, &w, None),
        plan.backward_data(stream, &w, &dy),
        plan.backward_weights(stream, &x, &dy),
        plan.backward_bias(stream, &dy),
    ]
    .map(|result| result.unwrap().to_vec(stream).unwrap());
    assert_eq!(conv.compare(&operands, &y, Tolerance::AnyMethod).wrong, 0);
    let gradients = conv.compare_gradients(&operands, &slopes, [&dx, &dw, &dbias]);
    assert_eq!(gradients.map(|each| each.wrong), [0; 3]);
    plan.chosen_by().unwrap()
}

#[test]
fn each_direction_is_tuned_once_and_only_on_request() {
    let conv = reference::Conv2d {
        stride: [2, 1],
        padding: [1, 3],
        dilation: [1, 2],
        groups: 2,
        ..reference::Conv2d::new([2, 6, 7, 5], [10, 3, 3, 2])
    };
    for target in TARGETS {
        let stream = stream(target);
        let run = |tuning, expected| {
            searches(|| {
                assert_eq!(train::<f32>(&stream, &conv, tuning), expected);
                assert_eq!(train::<f16>(&stream, &conv, tuning), expected);
            })
        };
        assert!(run(Tuning::Auto, ChosenBy::Heuristic).is_empty());
        insta::allow_duplicates! {
            // These are keys of the cache, so a change here is a change of its format.
            insta::assert_snapshot!("problems", run(Tuning::On, ChosenBy::Tuning).join("\n"));
        }
        assert!(run(Tuning::On, ChosenBy::Cache).is_empty());
        assert!(run(Tuning::Auto, ChosenBy::Cache).is_empty());
        assert!(run(Tuning::Off, ChosenBy::Heuristic).is_empty());
    }
}

/// `searches` fails if any is discarded.
#[test]
fn no_right_kernel_is_discarded() {
    let conv = |input, weights, stride, padding| reference::Conv2d {
        stride: [stride; 2],
        padding: [padding; 2],
        ..reference::Conv2d::new(input, weights)
    };
    let stream = stream("gfx906");
    for conv in [
        conv([1, 8, 4, 4], [8, 8, 3, 3], 1, 1),
        // Some inputs meet no window, and some windows no input.
        conv([1, 3, 8, 8], [4, 3, 1, 1], 3, 2),
        // Long sums, which f16 must round.
        conv([1, 256, 1, 1], [2, 256, 1, 1], 1, 0),
    ] {
        let tuned = searches(|| {
            train::<f32>(&stream, &conv, Tuning::On);
            train::<f16>(&stream, &conv, Tuning::On);
        });
        assert_eq!(tuned.len(), 6, "{conv:?}");
    }
}

#[test]
fn a_transposed_convolution_is_tuned_in_each_direction() {
    let stream = stream("gfx906");
    // With this much output padding, the last windows of the convolution have no input.
    let conv = ConvTranspose2d::new().dilation([3, 1]).stride([1, 2]).output_padding([2, 1]);
    let [x, w] = [[2, 5, 4, 3], [5, 4, 2, 3]].map(|s| Tensor::<f32>::ones(&stream, &s).unwrap());
    let run = |tuning, expected| {
        let plan = conv.tuning(tuning).plan(&stream, x.shape(), w.shape()).unwrap();
        assert_eq!(plan.chosen_by(), Some(expected));
        let y = plan.forward(&stream, &x, &w, None).unwrap();
        let (dx, dw) =
            (plan.backward_data(&stream, &w, &y), plan.backward_weights(&stream, &x, &y));
        [y, dx.unwrap(), dw.unwrap()].map(|each| each.to_vec(&stream).unwrap())
    };
    let expected = run(Tuning::Auto, ChosenBy::Heuristic);
    assert_eq!(searches(|| assert_eq!(run(Tuning::On, ChosenBy::Tuning), expected)).len(), 3);
}

#[test]
fn a_product_is_tuned_once_for_its_shapes_and_form() {
    let stream = stream("gfx1030");
    let whole_numbers = |shape: &[usize]| {
        let values = (0..shape.iter().product()).map(|index: usize| (index % 7) as f32);
        Tensor::from_slice(&stream, &Vec::from_iter(values), shape).unwrap()
    };
    let forms: [(_, [&[usize]; 2], _); 4] = [
        (Gemm::new(), [&[2, 1, 3, 16], &[3, 16, 4]], "a [2, 1, 3, 16], b [3, 16, 4]"),
        (Gemm::new().transpose_a(), [&[9, 5], &[9, 5]], "a [9, 5] transposed, b [9, 5]"),
        (Gemm::new().transpose_b(), [&[9, 5], &[9, 5]], "a [9, 5], b [9, 5] transposed"),
        (Gemm::new(), [&[1, 64], &[64, 8]], "a [1, 64], b [64, 8]"),
    ];
    for (gemm, shapes, problem) in forms {
        let ([a, b], bias) = (shapes.map(whole_numbers), Tensor::ones(&stream, &[]).unwrap());
        let run = |tuning| {
            let c = gemm.tuning(tuning).forward(&stream, &a, &b, Some(&bias)).unwrap();
            c.to_vec(&stream).unwrap()
        };
        let expected = run(Tuning::Off);
        let tuned = searches(|| {
            for tuning in [Tuning::Auto, Tuning::On, Tuning::On, Tuning::Auto] {
                assert_eq!(run(tuning), expected);
            }
        });
        assert_eq!(tuned, [format!("f32 gemm, {problem}")]);
    }
}

#[test]
fn with_no_room_to_tune_or_nothing_to_time_the_heuristic_chooses() {
    let device = hip_sim::Options::new().memory(1 << 20).device("gfx803").unwrap();
    device.set_cache_limit(usize::MAX).unwrap();
    let (stream, conv) = (device.create_stream().unwrap(), Conv2d::new().tuning(Tuning::On));
    for batch in [0, 100, 1 << 20] {
        let plan = conv.plan::<f32>(&stream, &[batch, 8, 16, 16], &[8, 8, 1, 1]).unwrap();
        assert_eq!(plan.chosen_by(), Some(ChosenBy::Heuristic));
        assert_eq!(device.memory_statistics().cached, 0);
    }
}

#[test]
fn a_workspace_limit_bounds_what_a_call_allocates_and_has_its_own_winner() {
    let (input, weights) = ([1, 256, 4, 4], [8, 256, 3, 3]);
    let workspace = |conv: Conv2d| {
        let stream = stream("gfx803");
        let plan = conv.plan::<f32>(&stream, &input, &weights).unwrap();
        // With this, the peak is the call's and not the search's.
        let _ballast = stream.zeros::<u8>(stream.device().memory_statistics().peak_in_use).unwrap();
        let [x, w] = [input, weights].map(|shape| Tensor::ones(&stream, &shape).unwrap());
        let y = plan.forward(&stream, &x, &w, None).unwrap();
        assert_eq!(y.to_vec(&stream).unwrap(), [2304.0; 32]);
        let memory = stream.device().memory_statistics();
        (memory.peak_in_use - memory.in_use, plan.chosen_by().unwrap())
    };
    assert!(workspace(Conv2d::new()).0 > 512);
    assert_eq!(workspace(Conv2d::new().workspace_limit(0)).0, 0);
    assert!((1..=512).contains(&workspace(Conv2d::new().workspace_limit(512)).0));

    assert_eq!(
        workspace(Conv2d::new().workspace_limit(0).tuning(Tuning::On)),
        (0, ChosenBy::Tuning)
    );
    assert_eq!(workspace(Conv2d::new()).1, ChosenBy::Heuristic);
}

/// Input, weights and stride.
const RESNET_LAYERS: [([usize; 3], [usize; 4], usize); 5] = [
    ([3, 224, 224], [64, 3, 7, 7], 2),
    ([64, 56, 56], [64, 64, 3, 3], 1),
    ([128, 28, 28], [256, 128, 3, 3], 2),
    ([1024, 14, 14], [256, 1024, 1, 1], 1),
    ([512, 7, 7], [512, 512, 3, 3], 1),
];

/// One process tunes, and a second prints its times beside the heuristic's.
#[test]
#[ignore = "needs an NVIDIA GPU"]
fn a_second_process_reads_what_was_tuned_on_nvidia() {
    const ROLE: &str = "TUNING_TEST_ROLE";
    match std::env::var(ROLE).as_deref() {
        Ok("tune") => assert!(!searches(|| time_layers(Tuning::On, ChosenBy::Tuning)).is_empty()),
        Ok(_) => assert!(searches(|| time_layers(Tuning::Auto, ChosenBy::Cache)).is_empty()),
        Err(_) => {
            let (cache, name) = (tempfile::tempdir().unwrap(), thread::current());
            for role in ["tune", "read"] {
                let mut child = Command::new(std::env::current_exe().unwrap());
                child.args([name.name().unwrap(), "--exact", "--ignored", "--nocapture"]);
                child.env("HIP_RS_CACHE", cache.path()).env(ROLE, role);
                assert!(child.status().unwrap().success());
            }
        }
    }
}

fn time_layers(tuning: Tuning, expected: ChosenBy) {
    let stream = &hip_cuda::device().unwrap().create_stream().unwrap();
    println!("\n{}: microseconds by the heuristic -> by {expected}", stream.device().name());
    println!("{:44} {:>18} {:>18} {:>18}", "layer", "forward", "data", "weights");
    for batch in [1, 32] {
        for ([channels, height, width], weights, stride) in RESNET_LAYERS {
            let input = [batch, channels, height, width];
            let conv = Conv2d::new().stride([stride; 2]).padding([weights[2] / 2; 2]);
            let times = |tuning, expected| {
                let plan = conv.tuning(tuning).plan::<f32>(stream, &input, &weights).unwrap();
                assert_eq!(plan.chosen_by(), Some(expected));
                let [mut x, mut w, mut y] = [&input, &weights, plan.output_shape()]
                    .map(|shape| Tensor::rand(stream, shape, 1).unwrap());
                [
                    microseconds(stream, || plan.forward_into(stream, &x, &w, None, &mut y)),
                    microseconds(stream, || plan.backward_data_into(stream, &w, &y, &mut x)),
                    microseconds(stream, || plan.backward_weights_into(stream, &x, &y, &mut w)),
                ]
            };
            let start = std::time::Instant::now();
            let (tuned, plain) = (times(tuning, expected), times(Tuning::Off, ChosenBy::Heuristic));
            print!("{:44}", format!("{input:?} {weights:?} /{stride}"));
            plain
                .iter()
                .zip(tuned)
                .for_each(|(plain, tuned)| print!(" {plain:7.1} -> {tuned:7.1}"));
            println!("  in {:.1?}", start.elapsed());
        }
    }
}

fn microseconds(stream: &Stream, mut call: impl FnMut() -> hip_nn::Result<()>) -> f64 {
    const CALLS: u32 = 20;
    let batch = |_| {
        let start = stream.record().unwrap();
        (0..CALLS).for_each(|_| call().unwrap());
        stream.record().unwrap().elapsed_since(&start).unwrap() / CALLS
    };
    (0..6).map(batch).min().unwrap().as_secs_f64() * 1e6
}
