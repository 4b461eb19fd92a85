//! A large f32 matrix product: is ours right, and how fast is it beside cuBLAS's?

use anyhow::{Result, ensure};
use cudarc::cublas::result::{self as call, CublasError};
use cudarc::cublas::sys;
use hip_nn::{Gemm, Tensor, Tuning};
use hip_nn_reference::Comparison;
use hip_rs::Stream;

use crate::compare::{Outcome, Race, poisoned};
use crate::timer::{SAMPLES, Timer};
use crate::values::{check_sums, deviation, seeded};

pub const SIDE: usize = 4096;
const SHAPE: [usize; 2] = [SIDE; 2];

/// Without a timer, only checks. The check is too tight for TF32 to pass.
pub fn compare(stream: &Stream, timer: Option<&mut Timer>) -> Result<Outcome> {
    let cublas = Cublas::new(stream)?;
    let [left, right] = [1, 2].map(|seed| seeded::<f32>(&SHAPE, seed));
    let a = Tensor::from_slice(stream, &left, &SHAPE)?;
    let b = Tensor::from_slice(stream, &right, &SHAPE)?;
    let (mut our_product, mut their_product) =
        (poisoned(stream, &SHAPE)?, poisoned(stream, &SHAPE)?);
    let mut ours = || {
        Ok(Gemm::new().tuning(Tuning::Off).forward_into(stream, &a, &b, None, &mut our_product)?)
    };
    let mut theirs = || cublas.multiply([&a, &b], &mut their_product);
    ours()?;
    theirs()?;
    let seconds = match timer {
        Some(timer) => Some([timer.seconds(SAMPLES, ours)?, timer.seconds(SAMPLES, theirs)?]),
        None => None,
    };

    let (ours, theirs) = (our_product.to_vec(stream)?, their_product.to_vec(stream)?);
    check_sums(&ours, &theirs, SIDE, |_| 0.0)?;
    let diagonal = Vec::from_iter(ours.iter().copied().step_by(SIDE + 1));
    let products = (0..SIDE * SIDE).map(|index| {
        let (row, step) = (index / SIDE, index % SIDE);
        (row, left[index].into(), right[step * SIDE + row].into())
    });
    let sample = Comparison::of_sums(&diagonal, products);
    ensure!(sample.wrong == 0, "on the diagonal, against the f64 reference, {sample}");
    let race = seconds.map(|[our_seconds, their_seconds]| Race {
        our_seconds,
        their_plan: "cublasSgemm".into(),
        their_seconds,
        their_deviation: deviation(&theirs, &ours),
    });
    Ok(Outcome { kernel: "gemm".into(), race })
}

/// The handle lives as long as the process. In its default mode it uses no TF32.
struct Cublas {
    handle: sys::cublasHandle_t,
    stream: Stream,
}

impl Cublas {
    /// `stream` must be hip-cuda's, whose streams and pointers are CUDA's own.
    fn new(stream: &Stream) -> Result<Self> {
        // SAFETY: this only tries to load the library.
        let installed = unsafe { sys::is_culib_present() };
        ensure!(installed, "cuBLAS was not found: put libcublas.so on the loader's path");
        let handle = stream.submit(|access| -> Result<_, CublasError> {
            let handle = call::create_handle()?;
            // SAFETY: both handles are live, and `self` keeps the stream so.
            unsafe { call::set_stream(handle, access.raw_stream().cast()) }?;
            Ok(handle)
        })??;
        Ok(Self { handle, stream: stream.clone() })
    }

    fn multiply(&self, [a, b]: [&Tensor<f32>; 2], product: &mut Tensor<f32>) -> Result<()> {
        assert_eq!([a.shape(), b.shape(), product.shape()], [SHAPE; 3]);
        self.stream.submit(|access| {
            let (a, b) = (access.read(a.as_slice())?, access.read(b.as_slice())?);
            let c = access.write(product.as_mut_slice())?;
            let (plain, n) = (sys::cublasOperation_t::CUBLAS_OP_N, SIDE.try_into()?);
            // cuBLAS reads columns where we store rows, so it is given the transposed product.
            // SAFETY: the handle is live, and the shapes were just checked.
            unsafe {
                call::sgemm(self.handle, plain, plain, n, n, n, &1.0, b, n, a, n, &0.0, c, n)
            }?;
            Ok(())
        })?
    }
}
