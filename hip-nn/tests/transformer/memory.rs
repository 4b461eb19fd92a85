//! The memory that these operators take, and how they read it.

use hip_nn::*;

use crate::stream;

#[test]
fn attention_takes_less_memory_than_its_scores_would() -> Result<()> {
    const LENGTH: usize = 256;
    let (s, attention) = (&stream("gfx1100"), Attention::new().causal());
    let x = &Tensor::<f32>::randn(s, &[LENGTH, 4], 0)?;
    let y = attention.forward(s, x, x, x, None)?;
    attention.backward(s, [x, x, x], None, &y)?;
    // The input, the output, three gradients, and four words for each query.
    assert_eq!(s.device().memory_statistics().peak_in_use, 6 * x.len() * size_of::<f32>());
    Ok(s.synchronize()?)
}

#[test]
fn decoding_allocates_nothing_after_its_first_token() -> Result<()> {
    let (s, attention) = (&stream("gfx803"), Attention::new().causal());
    s.device().set_cache_limit(usize::MAX)?;
    let (mut cache, rotary) = (KvCache::<f32>::new(s, [1, 1, 260, 4])?, Rotary::new(s, 4, 100.0)?);
    let (prompt, token) =
        (&Tensor::randn(s, &[1, 1, 254, 4], 0)?, &Tensor::ones(s, &[1, 1, 1, 4])?);
    cache.append(s, prompt, prompt)?;
    // On the way, the keys come to be split into parts.
    let mut allocations = Vec::new();
    while cache.len() < 260 {
        let query = cache.append_rotated(s, &rotary, token, token, token)?;
        attention.forward(s, &query, &cache.keys(), &cache.values(), None)?;
        allocations.push(s.device().memory_statistics().fresh_allocations);
    }
    assert_eq!(allocations, [allocations[0]; 6]);
    assert_eq!(cache.capacity(), 260);
    Ok(s.synchronize()?)
}

#[test]
fn a_cache_keeps_its_past_when_it_grows_is_cut_or_refuses() -> Result<()> {
    let s = &stream("gfx803");
    let positions = |values: &[f32]| Tensor::from_slice(s, values, &[1, 1, values.len(), 1]);
    let mut cache = KvCache::new(s, [1, 1, 0, 1])?;
    for (new, capacity) in [(&[][..], 0), (&[1., 2.], 2), (&[3.], 4), (&[4.], 4), (&[5.], 8)] {
        cache.append(s, &positions(new)?, &positions(new)?)?;
        assert_eq!(cache.capacity(), capacity);
    }
    cache.truncate(3);
    let (nine, too_wide) = (&positions(&[9.])?, Rotary::new(s, 2, 100.0)?);
    assert!(cache.append_rotated(s, &too_wide, nine, nine, nine).is_err());
    cache.append(s, &positions(&[6.])?, &positions(&[7.])?)?;
    assert_eq!(cache.keys().to_vec(s)?, [1., 2., 3., 6.]);
    assert_eq!(cache.values().to_vec(s)?, [1., 2., 3., 7.]);
    cache.clear();
    assert!(cache.is_empty() && cache.capacity() == 8);
    Ok(())
}

/// This simulator faults on a wide load from an odd `f16`.
#[test]
fn a_misaligned_or_reversed_view_gives_what_its_copy_does() -> Result<()> {
    let device = hip_sim::Options::new().assume_least(true).device("gfx803").unwrap();
    let s = &device.create_stream()?;
    let whole = Tensor::<half::f16>::randn(s, &[18], 0)?;
    let (aligned, rotary) = (&Tensor::randn(s, &[2, 8], 1)?, Rotary::new(s, 8, 100.0)?);
    let run = |x: &Tensor<_>| -> Result<Vec<f32>> {
        let square = x.narrow(1, 0, 2)?;
        let bias = Some(AttentionMask::bias(&square));
        let results = [
            RmsNorm::new().forward(s, x, None, None)?,
            RmsNorm::new().forward(s, aligned, Some(&*x.select(0, 1)?), None)?,
            rotary.forward(s, x, 1)?,
            Attention::new().forward(s, aligned, x, aligned, bias)?,
            Attention::new().backward(s, [aligned; 3], None, x)?.keys,
        ];
        Tensor::stack(s, &results.each_ref(), 0)?.cast(s)?.to_vec(s)
    };
    let odd_start = whole.narrow(0, 1, 16)?.reshaped(&[2, 8])?;
    let odd_stride = whole.reshaped(&[2, 9])?.narrow(1, 0, 8)?;
    for view in [odd_start, odd_stride, aligned.flipped(&[0])?] {
        for (found, expected) in run(&view)?.into_iter().zip(run(&view.copy(s)?)?) {
            assert!((found - expected).abs() <= 1e-3 * expected.abs(), "{found}, not {expected}");
        }
    }
    Ok(())
}
