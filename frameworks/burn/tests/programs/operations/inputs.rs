//! Seeded operands, which are the same on every device.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use burn::prelude::*;
use burn::tensor::kind::Basic;
use burn::tensor::{DType, Gradients, Slice};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Dense,
    /// With its axes in reverse order in memory, gaps, and its first axis running backwards.
    View,
    /// Dense, and with its gradient wanted.
    Tracked,
    /// The operand with this number has failed.
    Failed(usize),
}

/// A result of any kind and rank.
pub struct Output {
    pub data: Result<TensorData, String>,
    pub tracked: Option<Tensor<1>>,
}

pub trait Outputs {
    fn outputs(self) -> Vec<Output>;
}

fn read<const D: usize, K: Basic>(x: Tensor<D, K>, tracked: Option<Tensor<1>>) -> Vec<Output> {
    let (dtype, is_ours) = (x.dtype(), x.device().inner() != Device::flex());
    let data = x.try_into_data().map_err(|error| error.to_string());
    // Burn's client works out each result's type for itself.
    assert!(!is_ours || data.iter().all(|data| data.dtype() == dtype), "{data:?} is not {dtype:?}");
    vec![Output { data, tracked }]
}

impl<const D: usize> Outputs for Tensor<D> {
    fn outputs(self) -> Vec<Output> {
        let flat = self.device().is_autodiff().then(|| self.clone().flatten(0, D - 1));
        read(self, flat)
    }
}

impl<const D: usize> Outputs for Tensor<D, Int> {
    fn outputs(self) -> Vec<Output> {
        read(self, None)
    }
}

impl<const D: usize> Outputs for Tensor<D, Bool> {
    fn outputs(self) -> Vec<Output> {
        read(self, None)
    }
}

impl<A: Outputs, B: Outputs> Outputs for (A, B) {
    fn outputs(self) -> Vec<Output> {
        self.0.outputs().into_iter().chain(self.1.outputs()).collect()
    }
}

type Gradient = Box<dyn Fn(&Gradients) -> Vec<Output>>;

pub struct Inputs {
    pub device: Device,
    pub form: Form,
    /// Floats are rounded to the first type, and then given in the second.
    pub floats: [DType; 2],
    pub integers: DType,
    pub count: Cell<usize>,
    gradients: RefCell<Vec<Gradient>>,
}

impl Inputs {
    pub fn new(device: &Device, form: Form, floats: [DType; 2], integers: DType) -> Self {
        let device = if form == Form::Tracked { device.clone().autodiff() } else { device.clone() };
        Self { device, form, floats, integers, count: Cell::new(0), gradients: RefCell::default() }
    }

    /// From -2 to 2.
    pub fn f<const D: usize>(&self, shape: [usize; D]) -> Tensor<D> {
        self.between(shape, -2.0..2.0)
    }

    /// No two are equal, even in bf16, if there are at most 128. Ties would leave positions to the backend.
    pub fn between<const D: usize>(&self, shape: [usize; D], range: Range<f32>) -> Tensor<D> {
        let count: usize = shape.iter().product();
        let value =
            |at: usize| range.start + (range.end - range.start) * (at as f32 + 0.3) / count as f32;
        let mut values = Vec::from_iter((0..count).map(value));
        self.random().shuffle(&mut values);
        let data = TensorData::new(values, shape).convert_dtype(self.floats[0]);
        let x = match self.has_failed() {
            true => Tensor::<D>::from_data(data, (&self.device, DType::F64)).cast(self.floats[1]),
            false => self.place(data, self.floats[1]),
        };
        if self.form != Form::Tracked {
            return x;
        }
        let x = x.require_grad();
        let own = x.clone();
        self.gradients
            .borrow_mut()
            .push(Box::new(move |all| own.grad(all).map_or(vec![], Outputs::outputs)));
        x
    }

    /// Small, and also negative if the type allows.
    pub fn n<const D: usize>(&self, shape: [usize; D]) -> Tensor<D, Int> {
        self.within(shape, if self.integers.is_uint() { 0..7 } else { -6..7 })
    }

    pub fn within<const D: usize>(&self, shape: [usize; D], range: Range<i64>) -> Tensor<D, Int> {
        let mut random = self.random();
        self.listed(shape, (0..shape.iter().product()).map(|_| random.i64(range.clone())).collect())
    }

    /// Each of 0 to the number of elements once.
    pub fn distinct<const D: usize>(&self, shape: [usize; D]) -> Tensor<D, Int> {
        let mut values = Vec::from_iter(0..shape.iter().product::<usize>() as i64);
        self.random().shuffle(&mut values);
        self.listed(shape, values)
    }

    pub fn listed<const D: usize>(&self, shape: [usize; D], values: Vec<i64>) -> Tensor<D, Int> {
        let data = TensorData::new(values, shape);
        match self.has_failed() {
            true => {
                Tensor::<D, Int>::from_data(data, (&self.device, DType::I16)).cast(self.integers)
            }
            false => self.place(data, self.integers),
        }
    }

    pub fn b<const D: usize>(&self, shape: [usize; D]) -> Tensor<D, Bool> {
        if matches!(self.form, Form::Failed(_)) {
            return self.within(shape, 0..2).bool();
        }
        let mut random = self.random();
        let truths =
            Vec::from_iter((0..shape.iter().product()).map(|_: usize| random.u8(..3) == 0));
        self.count.set(self.count.get() + 1);
        self.place(TensorData::new(truths, shape), self.device.settings().bool_dtype.into())
    }

    /// The gradient of each float operand, for a sum of the results with unequal weights.
    pub fn gradients(&self, results: &[Output]) -> Vec<Output> {
        let weighted = results.iter().filter_map(|result| result.tracked.clone()).map(|flat| {
            let weights = Vec::from_iter((0..flat.dims()[0]).map(|at| (at % 7) as f32 / 4.0 - 0.5));
            (flat * Tensor::from_data(&weights[..], (&self.device, self.floats[1]))).sum()
        });
        let all = weighted.reduce(Tensor::add).unwrap().backward();
        self.gradients.borrow().iter().flat_map(|gradient| gradient(&all)).collect()
    }

    fn random(&self) -> fastrand::Rng {
        fastrand::Rng::with_seed(self.count.get() as u64)
    }

    fn has_failed(&self) -> bool {
        self.form == Form::Failed(self.count.replace(self.count.get() + 1))
    }

    fn place<const D: usize, K: Basic>(&self, data: TensorData, dtype: DType) -> Tensor<D, K> {
        if self.form != Form::View {
            return Tensor::from_data(data, (&self.device, dtype));
        }
        let reversed: [usize; D] = std::array::from_fn(|axis| D - 1 - axis);
        let host =
            Tensor::<D, K>::from_data(data, (&Device::flex(), dtype)).flip([0]).permute(reversed);
        let length = host.dims()[D - 1];
        let wider = Tensor::cat(vec![host.clone().flip([0]), host], D - 1).into_data();
        let wider = Tensor::<D, K>::from_data(wider, (&self.device, dtype));
        wider.slice_dim(D - 1, Slice::from(length..)).permute(reversed).flip([0])
    }
}
