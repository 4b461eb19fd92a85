//! A call that is refused leaves what it was to write as it was, also if it takes several launches.

use std::cell::Cell;

use hip_nn::half::f16;
use hip_nn::hip_rs::Stream;
use hip_nn::*;

/// What each tensor holds before the call. No operator here would leave it so.
const MARK: f32 = 7.0;

fn stream() -> Stream {
    hip_sim::device("gfx803").unwrap().create_stream().unwrap()
}

fn marked(stream: &Stream, shape: &[usize]) -> Tensor<f32> {
    Tensor::full(stream, shape, MARK).unwrap()
}

#[track_caller]
fn assert_untouched(tensor: &Tensor<f32>) {
    let values = tensor.to_vec(&tensor.device().create_stream().unwrap()).unwrap();
    assert!(values.iter().all(|&value| value == MARK), "a refused call wrote {values:?}");
}

/// Makes a call's tensors, one of which is on another device.
struct Tensors {
    own: Stream,
    other: Stream,
    stray: usize,
    made: Cell<usize>,
}

impl Tensors {
    fn next_stream(&self) -> &Stream {
        let index = self.made.replace(self.made.get() + 1);
        if index == self.stray { &self.other } else { &self.own }
    }

    fn input(&self, shape: &[usize]) -> Tensor<f32> {
        Tensor::rand(self.next_stream(), shape, 1).unwrap()
    }

    fn indices(&self, shape: &[usize]) -> Tensor<u32> {
        Tensor::zeros(self.next_stream(), shape).unwrap()
    }

    fn output(&self, shape: &[usize]) -> Tensor<f32> {
        marked(self.next_stream(), shape)
    }
}

/// Puts each tensor of `call` on another device in turn, and then none. It gives back what it writes.
#[track_caller]
fn check_devices<const N: usize>(
    call: impl Fn(&Stream, &Tensors) -> (Result<()>, [Tensor<f32>; N]),
) {
    let mut tensors = Tensors { own: stream(), other: stream(), stray: 0, made: Cell::new(0) };
    loop {
        let (outcome, written) = call(&tensors.own, &tensors);
        if tensors.stray == tensors.made.take() {
            return outcome.unwrap();
        }
        let kind = outcome.unwrap_err().hip().map(hip_rs::Error::kind);
        assert_eq!(kind, Some(hip_rs::ErrorKind::WrongDevice), "tensor {}", tensors.stray);
        written.iter().for_each(assert_untouched);
        tensors.stray += 1;
    }
}

#[test]
fn by_a_scatter_with_wrong_shapes() -> Result<()> {
    let s = &stream();
    let (x, y) = (&Tensor::zeros(s, &[2, 3])?, &mut marked(s, &[2, 3]));
    let (list, table) = (&Tensor::<u32>::zeros(s, &[5])?, &Tensor::<u32>::zeros(s, &[2, 4])?);
    for (scatter, indices) in
        [(Scatter::slices(0), list), (Scatter::slices(2), list), (Scatter::elements(0), table)]
    {
        scatter.forward_into(s, x, indices, x, y).unwrap_err();
        scatter.combine_into(s, Combine::Sum, x, indices, x, y).unwrap_err();
        assert_untouched(y);
    }
    Ok(())
}

#[test]
fn past_a_limit() -> Result<()> {
    let s = &stream();
    let (index, slope) = (Tensor::<u32>::zeros(s, &[])?, Tensor::<f32>::zeros(s, &[])?);
    let (indices, slopes) = (&index.broadcast(&[1 << 30])?, &slope.broadcast(&[1 << 30, 3])?);
    let y = &mut marked(s, &[2, 3]);
    let plan = Conv3d::new().stride([2, 64, 65]).plan(s, &[1, 1, 2, 64, 65], &[1, 1, 1, 64, 65])?;
    let (weights, dx) = (&marked(s, &[1, 1, 1, 64, 65]), &mut marked(s, &[1, 1, 2, 64, 65]));
    for outcome in [
        Gather::slices(0).backward_into(s, &[2, 3], indices, slopes, y),
        Embedding::new().backward_into(s, 2, indices, slopes, y),
        plan.backward_data_into(s, weights, &marked(s, &[1; 5]), dx),
    ] {
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::TooLarge);
    }
    assert_untouched(y);
    assert_untouched(dx);
    Ok(())
}

#[test]
#[expect(unsafe_code, reason = "filling 4 GiB would take long")]
fn by_clipping_when_a_later_gradient_is_too_large() -> Result<()> {
    let s = &hip_sim::Options::new().memory(8 << 30).device("gfx803").unwrap().create_stream()?;
    // SAFETY: it is never read.
    let mut huge = Tensor::from_buffer(unsafe { s.uninit::<f16>(1 << 31) }?, &[1 << 31])?;
    let mut first = marked(s, &[2]).cast(s)?;
    let outcome = ClipNorm::new(1.0).scale(s, &marked(s, &[]), &mut [&mut first, &mut huge]);
    assert_eq!(outcome.unwrap_err().kind(), ErrorKind::TooLarge);
    assert_untouched(&first.cast(s)?);
    Ok(())
}

#[test]
fn by_operators_with_indices_when_a_tensor_is_on_another_device() {
    let rows = Scatter::slices(0);
    check_devices(|s, t| {
        let (x, at, new, mut y) = (t.input(&[3]), t.indices(&[2]), t.input(&[2]), t.output(&[3]));
        (rows.forward_into(s, &x, &at, &new, &mut y), [y])
    });
    check_devices(|s, t| {
        let (x, at, new, mut y) = (t.input(&[3]), t.indices(&[2]), t.input(&[2]), t.output(&[3]));
        (rows.combine_into(s, Combine::Sum, &x, &at, &new, &mut y), [y])
    });
    check_devices(|s, t| {
        let (at, dy, mut dx) = (t.indices(&[2]), t.input(&[2]), t.output(&[3]));
        (Gather::slices(0).backward_into(s, &[3], &at, &dy, &mut dx), [dx])
    });
    check_devices(|s, t| {
        let (at, dy, mut dx) = (t.indices(&[2]), t.input(&[2, 4]), t.output(&[3, 4]));
        (Embedding::new().backward_into(s, 3, &at, &dy, &mut dx), [dx])
    });
    check_devices(|s, t| {
        let (at, dy, mut dx) = (t.indices(&[1, 1, 2]), t.input(&[1, 1, 2]), t.output(&[1, 1, 4]));
        (Pool1d::max([2]).backward_from_indices_into(s, &[1, 1, 4], &at, &dy, &mut dx), [dx])
    });
}

#[test]
fn by_operators_with_several_results_when_a_tensor_is_on_another_device() {
    check_devices(|s, t| {
        let [mut running, mut batch] =
            [(); 2].map(|()| Statistics::new(t.output(&[3]), t.output(&[3])));
        let outcome =
            BatchNorm::new().measure_into(s, &t.input(&[2, 3]), Some(&mut running), &mut batch);
        (outcome, [running.mean, running.variance, batch.mean, batch.variance])
    });
    check_devices(|s, t| {
        let (x, dy, scale) = (t.input(&[2, 3]), t.input(&[2, 3]), t.input(&[3]));
        let batch = Statistics::new(t.input(&[3]), t.input(&[3]));
        let mut all = BatchNormGradients::new(t.output(&[2, 3]), t.output(&[3]), t.output(&[3]));
        let outcome = BatchNorm::new().backward_training_into(s, &x, &scale, &batch, &dy, &mut all);
        (outcome, [all.input, all.scale, all.shift])
    });
    check_devices(|s, t| {
        let (x, dy, weight) = (t.input(&[2, 3]), t.input(&[2, 3]), t.input(&[3]));
        let mut all = NormGradients::new(t.output(&[2, 3]), t.output(&[3]), t.output(&[3]));
        let outcome = LayerNorm::new().backward_into(s, &x, Some(&weight), &dy, &mut all);
        (outcome, [all.input, all.weight, all.bias])
    });
    check_devices(|s, t| {
        let [q, k, v, dy] = [(); 4].map(|()| t.input(&[2, 4]));
        let [dq, dk, dv] = [(); 3].map(|()| t.output(&[2, 4]));
        let mut all = AttentionGradients::new(dq, dk, dv);
        let outcome = Attention::new().backward_into(s, [&q, &k, &v], None, &dy, &mut all);
        (outcome, [all.queries, all.keys, all.values])
    });
    check_devices(|s, t| {
        let (norm, mut first, mut second) = (t.output(&[]), t.output(&[2]), t.output(&[2]));
        (ClipNorm::new(1.0).scale(s, &norm, &mut [&mut first, &mut second]), [first, second])
    });
}

/// With these strides some of the result lies in no window, and is written first.
#[test]
fn by_a_transposed_convolution_when_it_or_a_tensor_is_on_another_device() {
    let run = |s: &Stream, t: &Tensors, rank: usize| {
        let (input, weights) = (&[1, 1, 2, 2, 2][..rank + 2], &[1; 5][..rank + 2]);
        let plan = match rank {
            1 => ConvTranspose1d::new().stride([2]).plan(t.next_stream(), input, weights),
            _ => ConvTranspose3d::new().stride([2; 3]).plan(t.next_stream(), input, weights),
        };
        let (plan, bias) = (plan.unwrap(), t.input(&[1]));
        let mut y = t.output(plan.output_shape());
        (plan.forward_into(s, &t.input(input), &t.input(weights), Some(&bias), &mut y), [y])
    };
    check_devices(|s, t| run(s, t, 1));
    check_devices(|s, t| run(s, t, 3));
}

#[test]
fn by_a_cache_that_would_have_grown() -> Result<()> {
    let (s, other) = (&stream(), &stream());
    let (mut cache, new) = (KvCache::new(s, [1, 1, 1, 4])?, &marked(s, &[1, 1, 2, 4]));
    cache.append_rotated(s, &Rotary::new(s, 6, 100.0)?, new, new, new).unwrap_err();
    cache.append(other, new, new).unwrap_err();
    assert_eq!((cache.len(), cache.capacity(), cache.keys().device()), (0, 1, s.device()));
    Ok(())
}
