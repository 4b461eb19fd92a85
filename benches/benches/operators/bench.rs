//! Criterion on one device, with queued work timed by events.

use std::fmt::Display;
use std::time::Duration;

use anyhow::{Result, anyhow};
use criterion::{Bencher, Criterion, SamplingMode, Throughput};
use hip_examples::{ChosenDevice, DeviceChoice};
use hip_nn::Tensor;
use hip_rs::Stream;

const DEVICE_VARIABLE: &str = "HIP_RS_BENCH_DEVICE";

pub struct Bench {
    criterion: Criterion,
    pub stream: Stream,
    pub is_simulated: bool,
    notice: Option<String>,
}

impl Bench {
    pub fn new() -> Result<Self> {
        let text = std::env::var_os(DEVICE_VARIABLE).unwrap_or("auto".into());
        let choice: DeviceChoice = text
            .to_string_lossy()
            .parse()
            .map_err(|hint| anyhow!("{DEVICE_VARIABLE} is {text:?}: {hint}"))?;
        let ChosenDevice { device, notice } = choice.open()?;
        notice.iter().for_each(|notice| eprintln!("{notice}"));
        let criterion = Criterion::default()
            .sample_size(10)
            .warm_up_time(Duration::from_millis(200))
            .measurement_time(Duration::from_secs(1))
            .configure_from_args();
        let is_simulated = notice.is_some() && !matches!(choice, DeviceChoice::Cuda);
        Ok(Self { criterion, stream: device.create_stream()?, is_simulated, notice })
    }

    pub fn random(&self, shape: &[usize]) -> Result<Tensor<f32>> {
        Ok(Tensor::randn(&self.stream, shape, shape.iter().sum::<usize>() as u64)?)
    }

    /// Times what `queue` puts on the stream, on the device's clock. It is called once before, so that
    /// loading and planning are left out, and a failure is an error.
    pub fn on_device(
        &mut self,
        group: &str,
        name: impl Display,
        work: Throughput,
        mut queue: impl FnMut() -> Result<()>,
    ) -> Result<()> {
        queue()?;
        let stream = self.stream.clone();
        let mut time = |calls: u64| -> Result<Duration> {
            let start = stream.record()?;
            (0..calls).try_for_each(|_| queue())?;
            Ok(stream.record()?.elapsed_since(&start)?)
        };
        self.add(group, name, work, |bencher| {
            bencher.iter_custom(|calls| time(calls).expect("it worked before"));
        });
        Ok(())
    }

    /// A group whose throughput counts passes over tensors of the size of `tensor`.
    pub fn passes_over(&mut self, group: String, tensor: &Tensor<f32>) -> Passes<'_> {
        Passes { bench: self, group, bytes: tensor.len() * size_of::<f32>() }
    }

    pub fn add(
        &mut self,
        group: &str,
        name: impl Display,
        work: Throughput,
        run: impl FnMut(&mut Bencher<'_>),
    ) {
        let device = self.stream.device();
        let device = match self.is_simulated {
            true => format!("simulated {}", device.target().processor()),
            false => device.name().to_owned(),
        };
        let mut group = self.criterion.benchmark_group(format!("{device}/{group}"));
        group
            .sampling_mode(SamplingMode::Flat)
            .throughput(work)
            .bench_function(name.to_string(), run);
    }

    pub fn finish(self) {
        self.criterion.final_summary();
        self.notice.iter().for_each(|notice| eprintln!("{notice}"));
    }
}

pub struct Passes<'a> {
    bench: &'a mut Bench,
    group: String,
    bytes: usize,
}

impl Passes<'_> {
    /// Times `queue` [on the device](Bench::on_device). Each result's memory is used again for the next.
    pub fn time<R>(
        &mut self,
        name: impl Display,
        passes: f64,
        mut queue: impl FnMut() -> hip_nn::Result<R>,
    ) -> Result<()> {
        let work = Throughput::BytesDecimal((passes * self.bytes as f64) as u64);
        self.bench.on_device(&self.group, name, work, || Ok(queue().map(drop)?))
    }
}

/// Criterion counts them as elements, so `Gelem/s` is GFLOP/s.
pub fn operations(multiply_adds: usize) -> Throughput {
    Throughput::Elements(2 * multiply_adds as u64)
}
