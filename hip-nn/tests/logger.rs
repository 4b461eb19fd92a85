//! A logger that plans and tunes whenever it is called, with no guard of its own.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, mpsc};
use std::time::Duration;

use fake_miopen::{Flaw, Solution};
use hip_nn::hip_rs::Stream;
use hip_nn::{Conv2d, Conv2dPlan, Gemm, Provider, Tensor, Tuning};

const SHAPE: [usize; 4] = [1, 2, 1, 1];
const WEIGHTS: [usize; 4] = [2, 2, 1, 1];

static STREAM: OnceLock<Stream> = OnceLock::new();
/// The logger uses these plans' gradients while the program is planning them.
static PLANS: OnceLock<[Conv2dPlan<f32>; 2]> = OnceLock::new();
static RECORDS: Mutex<Vec<String>> = Mutex::new(Vec::new());

fn plan_both(stream: &Stream) -> [Conv2dPlan<f32>; 2] {
    [Conv2d::new().tuning(Tuning::On), Conv2d::new().provider(Provider::Miopen)]
        .map(|conv| conv.plan(stream, &SHAPE, &WEIGHTS).unwrap())
}

fn use_gradients(stream: &Stream) {
    let [x, w] = [SHAPE, WEIGHTS].map(|shape| Tensor::ones(stream, &shape).unwrap());
    for plan in PLANS.get().into_iter().flatten() {
        let dx = plan.backward_data(stream, &w, &x).unwrap();
        assert_eq!(dx.to_vec(stream).unwrap(), [2.0; 2]);
    }
}

struct Planner;

impl log::Log for Planner {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        static CALLS: AtomicUsize = AtomicUsize::new(0);
        let mut records = RECORDS.lock().unwrap();
        records.push(record.args().to_string());
        let stream = STREAM.get().unwrap();
        // A new problem each time, which no stored winner answers.
        let row = Tensor::<f32>::ones(stream, &[1, 1 + CALLS.fetch_add(1, Ordering::Relaxed)]);
        let (row, product) = (row.unwrap(), Gemm::new().transpose_b().tuning(Tuning::On));
        product.forward(stream, &row, &row, None).unwrap();
        use_gradients(stream);
    }

    fn flush(&self) {}
}

#[test]
fn a_logger_may_plan_and_tune() {
    log::set_logger(&Planner).unwrap();
    log::set_max_level(log::LevelFilter::Info);
    let (done, outcome) = mpsc::channel();
    std::thread::spawn(move || {
        let failing = Solution::new(1, 1.0).with(Flaw::DoesNotRun);
        fake_miopen::install([3, 5, 1], &[failing, Solution::new(2, 2.0), Solution::new(3, 3.0)]);
        let stream = STREAM.get_or_init(|| fake_miopen::stream("gfx906"));
        PLANS.set(plan_both(stream)).unwrap();
        use_gradients(stream);
        done.send(()).unwrap();
    });
    outcome.recv_timeout(Duration::from_secs(300)).expect("it has deadlocked or panicked");

    // What arises during a search is late, and not lost.
    let records = RECORDS.lock().unwrap();
    let mut rest = records.iter();
    for start in [
        "tuning f32 conv2d forward",
        "the best of",
        "discarding MIOpen's solution 1",
        "compiling and timing MIOpen's solutions",
        "passing over MIOpen's solution 1",
        "tuning f32 conv2d backward data",
    ] {
        assert!(rest.any(|record| record.starts_with(start)), "no {start:?} in {records:#?}");
    }
}
