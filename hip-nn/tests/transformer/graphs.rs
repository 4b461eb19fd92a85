//! Operators in a captured step: each is replayed rightly, or fails the capture.

use hip_nn::half::f16;
use hip_nn::{
    Adam, AdamState, Binary, Conv2d, Dropout, Gemm, KvCache, Result, Rotary, Sgd, SharedTensor,
    Softmax, Tensor, Tuning,
};
use hip_rs::Stream;

fn stream() -> Stream {
    let device = hip_sim::device("gfx803").unwrap();
    device.set_cache_limit(usize::MAX).unwrap();
    device.create_stream().unwrap()
}

#[test]
fn a_first_call_that_loads_plans_and_tunes_is_captured() -> Result<()> {
    let s = &stream();
    let (mut x, w) =
        (Tensor::<f32>::randn(s, &[1, 3, 6, 6], 0)?, Tensor::randn(s, &[4, 3, 3, 2], 1)?);
    let step = |x: &Tensor<f32>| {
        let conv = Conv2d::new().plan(s, x.shape(), w.shape())?;
        let features = conv.forward(s, x, &w, None)?.reshape(&[4, 20])?;
        let gemm = Gemm::new().transpose_b().tuning(Tuning::On);
        Softmax::new(1).forward(s, &gemm.forward(s, &features, &features, None)?)
    };
    let (mut graph, mut y) = s.capture(|| step(&x))?;
    assert!(graph.steps() <= 5, "the search is in {graph:?}");
    Binary::Mul.forward_scalar_in_place(s, &mut x, 0.1)?;
    let before = y.to_vec(s)?;
    graph.replay(&mut [&mut y])?;
    assert!(y.to_vec(s)? == step(&x)?.to_vec(s)? && y.to_vec(s)? != before);
    Ok(())
}

#[test]
fn a_replay_does_not_write_a_tensor_that_another_handle_shares() -> Result<()> {
    let s = &stream();
    let (mut graph, mut ones) =
        s.capture(|| Tensor::<f32>::ones(s, &[2]).map(SharedTensor::from))?;
    let other = ones.clone();
    assert!(graph.replay(&mut [&mut ones]).is_err());
    drop(other);
    Ok(graph.replay(&mut [&mut ones])?)
}

#[test]
fn replays_of_sgd_keep_what_rounding_takes() -> Result<()> {
    let s = &stream();
    let (sgd, gradient) = (Sgd::new(1e-4), Tensor::<f16>::ones(s, &[2])?);
    let start = || Result::<_>::Ok((Tensor::<f16>::ones(s, &[2])?, Tensor::zeros(s, &[2])?));
    let ((mut ours, mut velocity), (mut plain, mut plain_velocity)) = (start()?, start()?);
    let (mut graph, ()) = s.capture(|| sgd.step(s, &mut ours, &gradient, Some(&mut velocity)))?;
    (1..20).try_for_each(|_| graph.replay(&mut [&mut ours, &mut velocity]))?;
    (0..20).try_for_each(|_| sgd.step(s, &mut plain, &gradient, Some(&mut plain_velocity)))?;
    assert!(ours.to_vec(s)? == plain.to_vec(s)? && ours.to_vec(s)?[0] < f16::ONE);
    Ok(())
}

#[test]
fn what_depends_on_a_count_or_a_seed_fails_the_capture() -> Result<()> {
    let s = &stream();
    let ones = || Tensor::<f16>::ones(s, &[1, 1, 1, 2]);
    let cache = || KvCache::new(s, [1, 1, 4, 2]);
    let steps: &[(&str, &dyn Fn() -> Result<()>)] = &[
        ("dropout", &|| Dropout::new(0.5).forward(s, &ones()?, 0).map(drop)),
        ("random", &|| Tensor::<f32>::rand(s, &[1], 0).map(drop)),
        ("random", &|| Tensor::<f32>::randn(s, &[1], 0).map(drop)),
        ("SGD", &|| Sgd::new(0.1).step(s, &mut ones()?, &ones()?, None)),
        ("Adam", &|| {
            let mut state = AdamState::initial(s, &[1, 1, 1, 2])?;
            Adam::new(0.1).step(s, &mut ones()?, &ones()?, &mut state)
        }),
        ("KV cache", &|| cache()?.append(s, &ones()?, &ones()?)),
        ("KV cache", &|| cache()?.resize(s, 2)),
    ];
    for (words, step) in steps {
        let message = s.capture(step).unwrap_err().to_string();
        assert!(message.contains("cannot be replayed") && message.contains(words), "{message}");
    }
    Ok(())
}

#[test]
fn a_replay_writes_a_cache_at_the_devices_position_and_reports_one_out_of_range() -> Result<()> {
    let s = &stream();
    for size in [6, 8] {
        let (rotary, heads) =
            (Rotary::new(s, size, 100.0)?, Tensor::randn(s, &[2, 2, 2, size], 0)?);
        let cache = || KvCache::<f32>::new(s, [2, 2, 3, size]);
        let (mut ours, mut plain, mut position) = (cache()?, cache()?, Tensor::zeros(s, &[1])?);
        ours.resize(s, 6)?;
        let (mut graph, mut queries) = s.capture(|| {
            let queries = ours.replace_rotated(s, &rotary, &position, &heads, &heads, &heads)?;
            Binary::Add.forward_scalar_in_place(s, &mut position, 2).map(|()| queries)
        })?;
        for turn in 0..3 {
            if turn > 0 {
                graph.replay(&mut [&mut ours, &mut position, &mut queries])?;
            }
            let expected = plain.append_rotated(s, &rotary, &heads, &heads, &heads)?;
            assert_eq!(queries.to_vec(s)?, expected.to_vec(s)?);
        }

        for bad in [5, u32::MAX] {
            s.fill(bad, position.as_mut_slice())?;
            graph.replay(&mut [&mut ours, &mut position, &mut queries])?;
            let message = queries.to_vec(s).unwrap_err().to_string();
            assert!(message.starts_with(&format!("KV cache: the index {bad} ")), "{message}");
        }
        assert_eq!(ours.keys().to_vec(s)?, plain.keys().to_vec(s)?);
        assert_eq!(ours.values().to_vec(s)?, plain.values().to_vec(s)?);

        ours.truncate(1);
        assert!(ours.replace_rotated(s, &rotary, &position, &heads, &heads, &heads).is_err());
        ours.resize(s, 2)?;
        assert_eq!(ours.values().narrow(2, 1, 1)?.to_vec(s)?, vec![0.0; 4 * size]);
        let two = Tensor::zeros(s, &[2])?;
        assert!(ours.replace_rotated(s, &rotary, &two, &heads, &heads, &heads).is_err());
    }
    Ok(())
}

#[test]
fn a_views_remembered_copy_fails_a_capture() {
    let s = &hip_sim::device("gfx803").unwrap().create_stream().unwrap();
    let [x, mut y] = [(); 2].map(|()| Tensor::<f32>::ones(s, &[2, 3]).unwrap());
    let view = x.transposed(0, 1).unwrap();
    view.as_slice();
    let error = s.capture(|| s.copy(view.as_slice(), y.as_mut_slice())).unwrap_err();
    assert!(error.to_string().contains("`as_slice`"), "{error}");
}

#[test]
fn a_velocity_can_be_lent_to_a_step_that_leaves_its_remainders_alone() {
    let s = &hip_sim::device("gfx803").unwrap().create_stream().unwrap();
    let [mut weights, slopes] =
        [(); 2].map(|()| Tensor::<hip_nn::half::f16>::ones(s, &[4]).unwrap());
    let mut velocity = Tensor::<f32>::ones(s, &[4]).unwrap();
    hip_nn::Sgd::new(0.1)
        .momentum(0.9)
        .step(s, &mut weights, &slopes, Some(&mut velocity))
        .unwrap();
    let mut scale = || hip_nn::Binary::Mul.forward_scalar_in_place(s, &mut velocity, 2);
    let (mut graph, ()) = s.capture(&mut scale).unwrap();
    let before = velocity.to_vec(s).unwrap()[0];
    graph.replay(&mut [&mut velocity]).unwrap();
    assert_eq!(velocity.to_vec(s).unwrap()[0], 2.0 * before);
}
