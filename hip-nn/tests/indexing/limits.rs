//! Refusals, empty tensors, and inputs that are long or extreme.

use hip_nn::*;

use crate::{list, stream_on};

#[test]
fn each_mistake_is_named() -> Result<()> {
    let s = &stream_on("gfx906");
    let t = |shape: &[usize]| Tensor::<f32>::zeros(s, shape).unwrap();
    let i = |shape: &[usize]| Tensor::<i64>::zeros(s, shape).unwrap();
    let (x, one, two) = (&t(&[2, 3]), &t(&[]), &i(&[2]));
    let errors = [
        Embedding::new().forward(s, &t(&[3]), two).err(),
        Embedding::new().forward(s, &t(&[0, 3]), two).err(),
        Embedding::new().padding_index(2).forward(s, x, two).err(),
        Embedding::new().forward_into(s, x, two, &mut t(&[3, 2])).err(),
        Embedding::new().backward(s, 5, &i(&[3]), x).err(),
        x.gather(s, 0, two).err(),
        x.gather(s, 2, &i(&[2, 3])).err(),
        x.gather(s, 0, &i(&[2, 4])).err(),
        x.index_select(s, 0, &i(&[2, 2])).err(),
        Gather::tuples(0).forward(s, x, &i(&[3])).err(),
        Gather::tuples(0).forward(s, x, &i(&[])).err(),
        Gather::tuples(1).forward(s, x, &i(&[3, 1])).err(),
        Gather::tuples(0).forward(s, &t(&[1; 9]), &i(&[9])).err(),
        Gather::slices(0).backward(s, &[4, 2], two, x).err(),
        Scatter::elements(0).forward_in_place(s, &mut t(&[3]), two, &t(&[1])).err(),
        Scatter::slices(1).combine_in_place(s, Combine::Sum, &mut t(&[2, 3]), two, x).err(),
        Scatter::slices(0).forward_in_place(s, &mut t(&[0]), two, &t(&[2])).err(),
        two.one_hot::<f32>(s, 0).err(),
        x.cumsum(s, 2).err(),
        Tensor::<u8>::zeros(s, &[2])?.cumsum(s, 0).err(),
        x.sort(s, 2).err(),
        x.top_k(s, 1, 4).err(),
        one.broadcast(&[1 << 31])?.top_k(s, 0, 1).err(),
        Sort::ascending(0).forward_into(s, x, &mut t(&[2, 3]), &mut Tensor::zeros(s, &[6])?).err(),
        t(&[3]).tril(s, 0).err(),
        Tensor::<f32>::arange(s, 0, 5, 0).err(),
        Tensor::<i32>::arange(s, 0, 5, -1).err(),
        Tensor::<u8>::arange(s, 0, 257, 1).err(),
        Tensor::<u32>::arange(s, -1, 1, 1).err(),
        Tensor::<f32>::arange_f64(s, 0.0, f64::INFINITY, 1.0).err(),
        SquaredError::mean().forward(s, x, &t(&[3])).err(),
        SquaredError::each().backward(s, x, x, one).err(),
        BinaryCrossEntropy::sum().forward(s, x, x, Some(&t(&[2]))).err(),
        CrossEntropy::mean().label_smoothing(1.5).forward(s, x, two).err(),
        CrossEntropy::mean().forward(s, x, &i(&[3])).err(),
        CrossEntropy::each().forward(s, &t(&[2, 0]), two).err(),
        ClipNorm::new(f32::NAN).apply(s, &mut [&mut t(&[2])]).err(),
        ClipNorm::new(1.0).scale(s, x, &mut [&mut t(&[2])]).err(),
    ];
    let describe = |error: Option<Error>| error.map_or("ACCEPTED".into(), |it| format!("{it:?}"));
    insta::assert_snapshot!(errors.map(describe).join("\n"));
    assert_eq!(hip_sim::launched_kernels(s.device()), [""; 0]);
    Ok(())
}

#[test]
fn empty_tensors_work() -> Result<()> {
    let s = &stream_on("gfx803");
    let (mut none, table) = (Tensor::<f32>::zeros(s, &[0, 3])?, Tensor::ones(s, &[2, 3])?);
    let (tokens, one) = (list::<i32>(s, &[]), Tensor::ones(s, &[])?);
    let ignoring = CrossEntropy::mean().ignore_index(0);
    for result in [
        Embedding::new().forward(s, &table, &tokens)?,
        none.index_select(s, 0, &tokens)?,
        Gather::tuples(0).forward(s, &table, &*tokens.reshaped(&[0, 1])?)?,
        tokens.one_hot(s, 3)?,
        none.cumsum(s, 0)?,
        none.sort(s, 1)?.0,
        table.top_k(s, 0, 0)?.0,
        none.triu(s, 0)?,
        SquaredError::mean().backward(s, &none, &none, &one)?,
        BinaryCrossEntropy::each().forward(s, &none, &none, None)?,
        ignoring.backward(s, &none, &tokens, &one)?,
    ] {
        assert_eq!(result.shape(), [0, 3]);
    }
    assert_eq!(Embedding::new().backward(s, 2, &tokens, &none)?.to_vec(s)?, [0.0; 6]);
    assert_eq!(table.index_add(s, 0, &tokens, &none)?.to_vec(s)?, [1.0; 6]);
    assert_eq!([none.nonzero(s)?.shape(), one.nonzero(s)?.shape()], [[0, 2], [1, 0]]);
    assert_eq!(Tensor::<u8>::zeros(s, &[3])?.nonzero(s)?.shape(), [0, 1]);
    assert!(Tensor::<u8>::arange(s, 300, 300, 1)?.is_empty());
    assert!(SquaredError::mean().forward(s, &none, &none)?.item(s)?.is_nan());
    assert!(ignoring.forward(s, &none, &tokens)?.item(s)?.is_nan());
    assert_eq!(ClipNorm::new(1.0).apply(s, &mut [&mut none])?.item(s)?, 0.0);
    let vast = Tensor::<f32>::zeros(s, &[0, 1 << 40, 1 << 40])?;
    for result in [vast.cumsum(s, 1)?, vast.sort(s, 1)?.0, vast.tril(s, 0)?] {
        assert_eq!(result.shape(), vast.shape());
    }
    Ok(())
}

#[test]
fn integers_are_exact_over_their_whole_range() -> Result<()> {
    let s = &stream_on("gfx906");
    let (big, low) = ((1i64 << 62) + 1, i64::MIN);
    let x = list(s, &[big, low, -1, big - 1, i64::MAX]);
    assert_eq!(x.argsort(s, 0)?.to_vec(s)?, [1, 2, 3, 0, 4]);
    assert_eq!(x.cumsum(s, 0)?.to_vec(s)?, [big, big + low, big + low - 1, 0, i64::MAX]);
    let sums = list(s, &[1, 0]).index_add(s, 0, &list(s, &[0, 1, 1, 0, 1]), &x)?;
    assert_eq!(sums.to_vec(s)?, [low + 2, -2]);
    assert_eq!(
        Tensor::<i64>::arange(s, low, i64::MAX, i64::MAX)?.to_vec(s)?,
        [low, -1, i64::MAX - 1]
    );
    assert_eq!(list(s, &[u32::MAX, 0, 1 << 31]).argsort(s, 0)?.to_vec(s)?, [1, 2, 0]);
    Ok(())
}

#[test]
fn a_scatter_reads_only_the_start_of_a_longer_source() -> Result<()> {
    let s = &stream_on("gfx803");
    let source = Tensor::<i32>::arange(s, 1, 7, 1)?.reshape(&[2, 3])?;
    let indices = list(s, &[1u8, 0]).reshape(&[2, 1])?;
    assert_eq!(
        Tensor::zeros(s, &[2, 2])?.scatter(s, 1, &indices, &source)?.to_vec(s)?,
        [0, 1, 4, 0]
    );
    Ok(())
}

/// Each seed runs the workgroups in another order.
#[test]
fn a_gradient_with_many_equal_tokens_has_the_same_bits_in_any_order() -> Result<()> {
    let tokens = Vec::from_iter((0..4500u32).map(|at| if at % 10 == 0 { at % 7 } else { 3 }));
    let slopes = hip_nn_reference::seeded::<f32>(4 * tokens.len(), 1);
    let run = |target, seed| {
        let s = &hip_sim::Options::new().seed(seed).device(target).unwrap().create_stream()?;
        let dy = Tensor::from_slice(s, &slopes, &[tokens.len(), 4])?;
        Embedding::new().backward(s, 7, &list(s, &tokens), &dy)?.to_vec(s)
    };
    let first = run("gfx803", 1)?;
    assert_eq!([run("gfx803", 2)?, run("gfx1100", 3)?], [first.clone(), first.clone()]);
    let term =
        |(at, &slope): (usize, &f32)| (4 * tokens[at / 4] as usize + at % 4, slope.into(), 1.0);
    let comparison =
        hip_nn_reference::Comparison::of_sums(&first, slopes.iter().enumerate().map(term));
    assert_eq!(comparison.wrong, 0, "{comparison}");
    Ok(())
}

#[test]
fn sorts_are_right_around_the_edges_of_tiles_and_runs() -> Result<()> {
    let (s, mut random) = (&stream_on("gfx1030"), fastrand::Rng::with_seed(1));
    for length in [1, 7, 9, 2047, 2048, 2049, 4096, 6145, 8200] {
        // The greatest key is also that of a tile's empty slots.
        let values = Vec::from_iter((0..length).map(|_| u32::MAX - random.u32(..500)));
        let mut order = Vec::from_iter(0..length);
        order.sort_by_key(|&at| values[at as usize]);
        let length = values.len();
        for count in [1, 9.min(length), length.div_ceil(3), length] {
            let found = Sort::ascending(0).first(count).positions(s, &list(s, &values))?;
            assert!(found.to_vec(s)? == order[..count], "{count} of {length}");
        }
    }
    Ok(())
}

#[test]
fn a_long_row_is_scanned_in_parts() -> Result<()> {
    let s = &stream_on("gfx803");
    let ones = Tensor::<f32>::ones(s, &[20_000])?;
    let counts = Scan::new(Combine::Sum, 0).reversed().forward(s, &ones)?.to_vec(s)?;
    assert!(counts.into_iter().eq((1..=20_000u16).rev().map(f32::from)));
    // Most stretches of this product overflow, and the running product never does.
    let products =
        Scan::new(Combine::Product, 0).forward(s, &Tensor::<f32>::arange(s, 0, 20_000, 1)?)?;
    assert_eq!(products.to_vec(s)?, [0.0; 20_000]);
    let (zero, twos) = (list(s, &[0f32]), Tensor::full(s, &[300], 4.0)?);
    let indices = Tensor::<u8>::zeros(s, &[300])?;
    assert_eq!(
        Scatter::slices(0).combine(s, Combine::Product, &zero, &indices, &twos)?.item(s)?,
        0.0
    );
    Ok(())
}

#[test]
fn labels_may_be_behind_a_pointer() -> Result<()> {
    let s = &stream_on("gfx803");
    let labels = std::sync::Arc::new(Labels::from_slice(s, &[0, 1], &[2], 2)?);
    let losses = CrossEntropy::each().ignore_index(0).forward(
        s,
        &Tensor::<f32>::ones(s, &[2, 2])?,
        &&labels,
    )?;
    assert_eq!(losses.to_string(), "[0.0000, 0.6931]");
    Ok(())
}
