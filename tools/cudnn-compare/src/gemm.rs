//! Matrix products in f32: are ours right, and how fast are they beside cuBLAS's?

use anyhow::{Context, Result, ensure};
use cudarc::cublas::result::{self as call, CublasError};
use cudarc::cublas::sys;
use hip_kernels::{View, gemm};
use hip_nn::{Gemm, Tensor, Tuning};
use hip_nn_reference::Comparison;
use hip_rs::{DeviceSlice, Stream};
use serde::Deserialize;

use crate::compare::{Outcome, Race, poisoned};
use crate::sweep::{Clock, time_each};
use crate::timer::{SAMPLES, Timer};
use crate::values::{check_sums, deviation, seeded};

/// How many results are compared with the f64 reference.
const SAMPLE: usize = 1024;

/// One line of a file of products. The field names are its column names.
#[derive(Deserialize)]
pub struct Product {
    pub name: String,
    batch: usize,
    m: usize,
    n: usize,
    k: usize,
    /// 1 if `a` is stored as k by m.
    transpose_a: u8,
    /// 1 if `b` is stored as n by k, as a linear layer's weights are.
    transpose_b: u8,
}

impl Product {
    pub fn square(side: usize) -> Self {
        let name = format!("gemm_{side}");
        Self { name, batch: 1, m: side, n: side, k: side, transpose_a: 0, transpose_b: 0 }
    }

    pub fn multiply_adds(&self) -> usize {
        self.batch * self.m * self.n * self.k
    }

    fn is_transposed(&self) -> [bool; 2] {
        [self.transpose_a != 0, self.transpose_b != 0]
    }

    /// Of both operands as they are stored, and of the result.
    fn shapes(&self) -> [[usize; 3]; 3] {
        let (&Self { batch, m, n, k, .. }, [a, b]) = (self, self.is_transposed());
        [
            if a { [batch, k, m] } else { [batch, m, k] },
            if b { [batch, n, k] } else { [batch, k, n] },
            [batch, m, n],
        ]
    }

    /// The places of the factors of one result's terms.
    fn terms(&self, result: usize) -> impl Iterator<Item = [usize; 2]> + use<> {
        let (&Self { m, n, k, .. }, [a, b]) = (self, self.is_transposed());
        let (product, row, column) = (result / (m * n), result / n % m, result % n);
        (0..k).map(move |term| {
            let left = if a { term * m + row } else { row * k + term };
            [
                product * m * k + left,
                product * n * k + if b { column * k + term } else { term * n + column },
            ]
        })
    }

    /// Without a timer, only checks. The check is too tight for TF32 to pass.
    pub fn compare(&self, cublas: &Cublas, timer: Option<&mut Timer>) -> Result<Outcome> {
        let (stream, [a_shape, b_shape, shape]) = (&cublas.stream, self.shapes());
        let (left, right) = (seeded::<f32>(&a_shape, 1), seeded::<f32>(&b_shape, 2));
        let a = Tensor::from_slice(stream, &left, &a_shape)?;
        let b = Tensor::from_slice(stream, &right, &b_shape)?;
        let ways =
            self.planned(stream, [a.as_slice(), b.as_slice()])?.problem().ways(stream.device())?;
        let (mut our_product, mut their_product) =
            (poisoned(stream, &shape)?, poisoned(stream, &shape)?);
        let [transpose_a, transpose_b] = self.is_transposed();
        let settings = Gemm::new().tuning(Tuning::Off);
        let settings = if transpose_a { settings.transpose_a() } else { settings };
        let settings = if transpose_b { settings.transpose_b() } else { settings };
        let mut ours = || Ok(settings.forward_into(stream, &a, &b, None, &mut our_product)?);
        let mut theirs = || cublas.multiply(self, [&a, &b], &mut their_product);
        ours()?;
        theirs()?;
        let seconds = match timer {
            Some(timer) => Some([timer.seconds(SAMPLES, ours)?, timer.seconds(SAMPLES, theirs)?]),
            None => None,
        };

        let (ours, theirs) = (our_product.to_vec(stream)?, their_product.to_vec(stream)?);
        check_sums(&ours, &theirs, self.k, |_| 0.0)?;
        let sampled = (0..ours.len()).step_by((ours.len() / SAMPLE) | 1);
        let products = sampled.clone().enumerate().flat_map(|(place, result)| {
            let (left, right) = (&left, &right);
            self.terms(result).map(move |[a, b]| (place, left[a].into(), right[b].into()))
        });
        let sample = Comparison::of_sums(&Vec::from_iter(sampled.map(|at| ours[at])), products);
        ensure!(sample.wrong == 0, "against the f64 reference, {sample}");
        let race = seconds.map(|[our_seconds, their_seconds]| Race {
            our_seconds,
            their_plan: "cublasSgemm".into(),
            their_seconds,
            their_deviation: deviation(&theirs, &ours),
        });
        Ok(Outcome { kernel: ways[0].to_string(), race })
    }

    /// Each way's name and seconds, starting with the one that hip-nn takes.
    pub fn sweep(&self, stream: &Stream, clock: &mut Clock) -> Result<Vec<(String, f64)>> {
        let [a, b, c] =
            [0, 1, 2].map(|which| clock.operand(stream, &self.shapes()[which], which as u64));
        let (operands, mut result) = ([a?, b?], c?);
        let product = self.planned(stream, operands.each_ref().map(Into::into))?;
        let ways = product.problem().ways(stream.device())?;
        time_each(clock, &ways, |&way| Ok(way), |&way| Ok(product.run(stream, way, &mut result)?))
    }

    fn planned<'a>(
        &self,
        stream: &Stream,
        [a, b]: [DeviceSlice<'a, f32>; 2],
    ) -> Result<gemm::Gemm<'a, f32>> {
        let [a_shape, b_shape, _] = self.shapes();
        let operands = [View::dense(a, &a_shape)?, View::dense(b, &b_shape)?];
        Ok(gemm::Gemm::new(stream, operands, self.is_transposed(), None)?)
    }
}

/// The handle lives as long as the process. In its default mode it uses no TF32.
pub struct Cublas {
    handle: sys::cublasHandle_t,
    stream: Stream,
}

impl Cublas {
    /// `stream` must be hip-cuda's, whose streams and pointers are CUDA's own.
    pub fn new(stream: &Stream) -> Result<Self> {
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

    fn multiply(
        &self,
        product: &Product,
        [a, b]: [&Tensor<f32>; 2],
        c: &mut Tensor<f32>,
    ) -> Result<()> {
        let shapes = product.shapes();
        assert_eq!([a.shape(), b.shape(), c.shape()], shapes);
        let narrow =
            |length: usize| i32::try_from(length).context("a length is too large for cuBLAS");
        let [batch, m, n, k] =
            [narrow(product.batch)?, narrow(product.m)?, narrow(product.n)?, narrow(product.k)?];
        let [a_row, b_row] = [narrow(shapes[0][2])?, narrow(shapes[1][2])?];
        let [a_step, b_step, c_step] =
            [[m, k], [n, k], [m, n]].map(|[x, y]| i64::from(x) * i64::from(y));
        let [a_form, b_form] = product.is_transposed().map(|is_transposed| match is_transposed {
            true => sys::cublasOperation_t::CUBLAS_OP_T,
            false => sys::cublasOperation_t::CUBLAS_OP_N,
        });
        self.stream.submit(|access| {
            let (a, b) = (access.read(a.as_slice())?, access.read(b.as_slice())?);
            let (handle, c) = (self.handle, access.write(c.as_mut_slice())?);
            // cuBLAS reads columns where we store rows, so it is given the transposed product.
            // SAFETY: the handle is live, and the shapes were just checked.
            Ok(unsafe {
                match batch {
                    1 => call::sgemm(
                        handle, b_form, a_form, n, m, k, &1.0, b, b_row, a, a_row, &0.0, c, n,
                    ),
                    _ => call::sgemm_strided_batched(
                        handle, b_form, a_form, n, m, k, &1.0, b, b_row, b_step, a, a_row, a_step,
                        &0.0, c, n, c_step, batch,
                    ),
                }
            }?)
        })?
    }
}
