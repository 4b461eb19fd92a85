//! Bad data is an error at the next wait, once, and touches nothing outside its tensor. The simulator
//! would fault on an access that did.

use hip_nn::hip_rs::{self, Stream};
use hip_nn::*;

use crate::{list, stream_on};

type Operator<'a> = &'a dyn Fn() -> Result<Tensor<f32>>;

/// Queues a look-up that is out of range.
fn stray(stream: &Stream) -> Tensor<u32> {
    list(stream, &[1u32, 2]).index_select(stream, 0, &list(stream, &[1, 2])).unwrap()
}

fn messages_for<I: Integer>(s: &Stream, bad: I) -> Result<Vec<String>> {
    let (table, row) = (&Tensor::<f32>::ones(s, &[3, 2])?, &Tensor::<f32>::ones(s, &[3])?);
    let (indices, pair) = (&list(s, &[I::zeroed(), bad]), &Tensor::ones(s, &[2])?);
    let (tuples, square) = (indices.unsqueezed(1)?, &Tensor::ones(s, &[2, 2])?);
    let (logits, labelled) = (&Tensor::zeros(s, &[2, 3])?, CrossEntropy::each());
    let sum = |scatter: Scatter, how| scatter.combine(s, how, row, indices, pair);
    let (nan, ln_3) = (f32::NAN, 3f32.ln());
    let operators: [(Operator, &[f32]); 16] = [
        (&|| Embedding::new().forward(s, table, indices), &[1., 1., 0., 0.]),
        (&|| Embedding::new().backward(s, 3, indices, square), &[1., 1., 0., 0., 0., 0.]),
        (&|| row.gather(s, 0, indices), &[1., 0.]),
        (&|| Gather::elements(0).wrapping().backward(s, &[3], indices, pair), &[1., 0., 0.]),
        (&|| row.index_select(s, 0, indices), &[1., 0.]),
        (&|| Gather::tuples(0).wrapping().forward(s, row, &tuples), &[1., 0.]),
        (&|| Tensor::zeros(s, &[3])?.scatter(s, 0, indices, pair), &[1., 0., 0.]),
        (&|| row.scatter_add(s, 0, indices, pair), &[2., 1., 1.]),
        (&|| sum(Scatter::elements(0), Combine::Product), &[1.; 3]),
        (&|| Scatter::tuples(0).combine(s, Combine::Sum, row, &tuples, pair), &[2., 1., 1.]),
        (&|| Scatter::slices(0).forward(s, row, indices, pair), &[1.; 3]),
        (&|| row.index_add(s, 0, indices, pair), &[2., 1., 1.]),
        (&|| sum(Scatter::slices(0), Combine::Max), &[1.; 3]),
        (&|| indices.one_hot(s, 3), &[1., 0., 0., 0., 0., 0.]),
        (&|| labelled.forward(s, logits, indices), &[ln_3, nan]),
        (
            &|| labelled.backward(s, logits, indices, pair),
            &[-2. / 3., 1. / 3., 1. / 3., nan, nan, nan],
        ),
    ];
    let mut messages = Vec::new();
    for (operator, expected) in operators {
        let result = operator()?;
        let error = result.to_vec(s).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidArgument, "{error}");
        assert!(error.to_string().contains(&format!("the index {bad} is out")), "{error}");
        assert_eq!(format!("{:.4?}", result.to_vec(s)?), format!("{expected:.4?}"), "{error}");
        messages.push(error.to_string());
    }
    Ok(messages)
}

#[test]
fn every_operator_names_itself_and_stays_in_bounds() -> Result<()> {
    let s = &stream_on("gfx803");
    insta::assert_snapshot!(messages_for(s, 3u8)?.join("\n"));
    messages_for(s, u32::MAX)?;
    messages_for(s, -4i32)?;
    // The low word of each is a valid index.
    messages_for(&stream_on("gfx1100"), 1i64 << 32)?;
    messages_for(&stream_on("gfx906"), i64::MIN).map(drop)
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn nvidia_reports_them_too() -> Result<()> {
    messages_for(&hip_cuda::device().unwrap().create_stream()?, -4i64).map(drop)
}

#[test]
fn a_negative_index_is_an_error_unless_it_wraps() -> Result<()> {
    let s = &stream_on("gfx803");
    let (row, last) = (list(s, &[5u8, 6]), list(s, &[-1]));
    assert!(Gather::slices(0).forward(s, &row, &last)?.to_vec(s).is_err());
    assert_eq!(Gather::slices(0).wrapping().forward(s, &row, &last)?.to_vec(s)?, [6]);
    Ok(())
}

#[test]
fn many_different_bad_indices_are_one_error_that_names_the_first_operator() -> Result<()> {
    let s = &stream_on("gfx1030");
    let (row, indices) = (list(s, &[1f32]), Tensor::<i32>::arange(s, 1, 3000, 1)?);
    drop((row.gather(s, 0, &indices)?, row.index_select(s, 0, &indices)?));
    assert!(s.synchronize().unwrap_err().to_string().starts_with("gather: "));
    Ok(s.synchronize()?)
}

#[test]
fn each_kind_of_wait_reports_once() {
    type Wait = fn(&Stream, &Stream, &Tensor<u32>) -> hip_rs::Result<()>;
    let waits: [Wait; 9] = [
        |own, _, _| own.synchronize(),
        |own, _, _| own.device().synchronize(),
        |own, _, _| own.record()?.synchronize(),
        |own, _, result| own.download(result.as_slice()).map(drop),
        |_, other, result| other.download(result.as_slice()).map(drop),
        |_, _, result| {
            let elsewhere = stream_on("gfx906");
            elsewhere.copy_from_peer(result.as_slice(), &mut elsewhere.zeros(2)?)
        },
        |own, other, _| other.wait(&own.record()?).and_then(|()| other.synchronize()),
        |own, other, result| {
            let mut copy = other.zeros(2)?;
            other.copy(result.as_slice(), &mut copy)?;
            own.device().create_stream()?.download(&copy).map(drop)
        },
        |own, other, result| {
            let mut pinned = own.device().pinned(2)?;
            other.read_pinned(result.as_slice(), &mut pinned)?;
            pinned.as_slice().map(drop)
        },
    ];
    let own = stream_on("gfx803");
    for (number, wait) in waits.into_iter().enumerate() {
        let (other, result) = (own.device().create_stream().unwrap(), stray(&own));
        let kind = wait(&own, &other, &result).map_err(|error| error.kind());
        assert_eq!(kind, Err(hip_rs::ErrorKind::InvalidArgument), "wait {number}");
        waits.iter().for_each(|again| again(&own, &other, &result).unwrap());
    }
}

#[test]
fn another_streams_work_is_not_blamed() -> Result<()> {
    let own = &stream_on("gfx803");
    let other = &own.device().create_stream()?;
    own.device().set_cache_limit(usize::MAX)?;
    let mut lent = other.zeros::<u8>(5000)?;
    drop(stray(own));
    own.fill(1, &mut lent)?;
    drop(lent);
    // This is the memory that the first stream has written, but it holds no result of that stream.
    let reused = other.zeros::<u8>(5000)?;
    assert_eq!(other.download(reused.slice(..1)?)?, [0]);
    assert!(own.synchronize().is_err());
    Ok(())
}

#[test]
fn an_earlier_result_is_not_blamed_and_printing_takes_no_error() -> Result<()> {
    let own = &stream_on("gfx803");
    let other = &own.device().create_stream()?;
    let earlier = list(own, &[7u8]).index_select(own, 0, &list(own, &[0]))?;
    let bad = stray(own);
    assert!(bad.to_string().contains("index_select: the index 2"));
    assert_eq!(earlier.to_string(), "[7]");
    assert_eq!(earlier.to_vec(other)?, [7]);
    assert_eq!(bad.to_vec(own).unwrap_err().kind(), ErrorKind::InvalidArgument);
    Ok(())
}

#[test]
fn the_error_outlives_its_stream_only_with_a_result() -> Result<()> {
    let device = hip_sim::device("gfx803").unwrap();
    let result = stray(&device.create_stream()?);
    assert!(result.to_string().contains("index_select: the index 2"));
    drop((result, stray(&device.create_stream()?)));
    device.trim()?;
    // These streams get the alarms of the other two.
    for s in &[device.create_stream()?, device.create_stream()?] {
        assert_eq!(list(s, &[7u8]).index_select(s, 0, &list(s, &[0]))?.to_vec(s)?, [7]);
    }
    Ok(())
}

#[test]
fn only_a_stream_that_needs_an_alarm_pins_memory_and_the_next_reuses_it() -> Result<()> {
    let device = hip_sim::device("gfx803").unwrap();
    let refuse_to_pin = || {
        hip_sim::inject(&device, "hipHostMalloc", hip_rs::hip_sys::hipError_t::hipErrorInvalidValue)
    };
    let look_up = |s: &Stream| list(s, &[7u8]).gather(s, 0, &list(s, &[0]))?.item(s);
    let s = device.create_stream()?;
    refuse_to_pin().unwrap();
    let (logits, labels) =
        (Tensor::<f32>::ones(&s, &[1, 2])?, Labels::from_slice(&s, &[0], &[1], 2)?);
    CrossEntropy::mean().forward(&s, &logits, &labels)?.item(&s)?;
    Binary::Add.forward_scalar(&s, labels.tensor(), 1)?.item(&s)?;
    assert_eq!(look_up(&s).unwrap_err().kind(), ErrorKind::Hip);
    assert_eq!(look_up(&s)?, 7);

    drop((logits, labels, s));
    refuse_to_pin().unwrap();
    assert_eq!(look_up(&device.create_stream()?)?, 7);
    Ok(())
}

#[test]
fn an_integer_that_is_divided_by_zero_is_an_error() -> Result<()> {
    let s = &stream_on("gfx803");
    let (a, b) = (list(s, &[7, 7, 7, 7, 7]), list(s, &[1, 1, 1, 1, 0]));
    for (function, name) in [
        (Binary::Div, "div"),
        (Binary::FloorDiv, "floor_div"),
        (Binary::Remainder, "remainder"),
        (Binary::Fmod, "fmod"),
    ] {
        let start = format!("{name}: an integer is divided by zero");
        let message = |result: Tensor<i32>| result.to_vec(s).unwrap_err().to_string();
        assert!(message(function.forward(s, &a, &b)?).starts_with(&start));
        assert!(message(function.forward_scalar(s, &a, 0)?).starts_with(&start));
        function.forward(s, &b, &a)?.to_vec(s)?;
        function.forward_scalar(s, &a.cast::<f32>(s)?, 0)?.to_vec(s)?;
    }
    Binary::Mul.forward(s, &a, &b)?.to_vec(s).map(drop)
}
