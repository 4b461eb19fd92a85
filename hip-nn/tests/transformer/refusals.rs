//! Bad input gets an error that names the operator and both sides, and launches nothing.

use hip_nn::*;

use crate::stream;

#[test]
fn each_mistake_is_named() -> Result<()> {
    let s = &stream("gfx906");
    let t = |shape: &[usize]| Tensor::<f32>::zeros(s, shape).unwrap();
    let (x, three, one) = (&t(&[2, 4, 5, 6]), &t(&[3]), t(&[]));
    let vast = |shape: &[usize]| one.broadcast(shape).unwrap();
    let (layer, attention) = (LayerNorm::new(), Attention::new());
    let attend = |q: &Tensor<f32>, k: &Tensor<f32>, v: &Tensor<f32>| {
        attention.forward(s, q, k, v, None).err()
    };
    let (rotary, mask) = (&Rotary::new(s, 6, 100.0)?, Tensor::zeros(s, &[4, 5])?);
    let tables = |shape: &[usize]| Rotary::from_tables(t(shape), t(shape));
    let mut cache = KvCache::new(s, [2, 4, 8, 6])?;
    let (long, huge) = (&*vast(&[1 << 30, 1]), &*vast(&[1 << 20, 1 << 20, 2]));
    let errors = [
        layer.forward(s, x, Some(three), None).err(),
        layer.last_axes(2).forward(s, x, None, Some(&t(&[30]))).err(),
        layer.last_axes(5).forward(s, x, None, None).err(),
        layer.last_axes(0).forward(s, x, None, None).err(),
        layer.epsilon(-1.0).forward(s, x, None, None).err(),
        layer.forward_into(s, x, None, None, &mut t(&[240])).err(),
        RmsNorm::new().backward(s, x, None, three).err(),
        layer
            .backward_into(s, x, None, x, &mut NormGradients::new(t(x.shape()), t(&[6]), t(&[5])))
            .err(),
        GroupNorm::new(3).forward(s, x, None, None).err(),
        GroupNorm::new(0).forward(s, x, None, None).err(),
        GroupNorm::instance().forward(s, three, None, None).err(),
        attend(three, three, three),
        attend(x, &t(&[2, 4, 5, 7]), x),
        attend(x, &t(&[1, 4, 5, 6]), x),
        attend(x, x, &t(&[2, 4, 6, 6])),
        attend(x, &t(&[2, 3, 5, 6]), &t(&[2, 3, 5, 6])),
        attend(x, &t(&[2, 0, 5, 6]), &t(&[2, 0, 5, 6])),
        attend(long, long, long),
        attend(&t(&[1, 1]), &vast(&[1 << 29, 1]), &vast(&[1 << 29, 1])),
        attend(&vast(&[1 << 20, 1]), &t(&[1, 1]), &vast(&[1, 1 << 12])),
        attend(huge, huge, huge),
        attend(&t(&[1, 1]), &t(&[1, 1]), &vast(&[1, 1 << 17])),
        attention.forward(s, x, x, x, Some(AttentionMask::visible(&mask))).err(),
        attention.forward(s, x, x, x, Some(AttentionMask::bias(&t(&[3, 1, 1, 1, 1])))).err(),
        attention.merge_heads().forward_into(s, x, x, x, None, &mut t(x.shape())).err(),
        attention.merge_heads().backward(s, [x; 3], None, x).err(),
        Rotary::new(s, 5, 100.0).err(),
        Rotary::new(s, 1 << 40, 100.0).err(),
        Rotary::new(s, 4, f64::NAN).err(),
        Rotary::from_frequencies(s, &[f64::INFINITY]).err(),
        Rotary::from_tables(t(&[5, 3]), t(&[5, 2])).err(),
        tables(&[5]).err(),
        tables(&[5, 3])?.forward(s, x, 1).err(),
        tables(&[3, 5, 3])?.forward(s, x, 0).err(),
        rotary.forward(s, &t(&[5, 5]), 0).err(),
        rotary.forward(s, three, 0).err(),
        rotary.backward(s, x, usize::MAX).err(),
        KvCache::<f32>::new(s, [1, 1 << 20, 1 << 20, 64]).err(),
        cache.append(s, three, three).err(),
        cache.append(s, &t(&[2, 3, 5, 6]), x).err(),
        cache.append(s, x, &t(&[2, 4, 4, 6])).err(),
        cache.append_rotated(s, rotary, &t(&[2, 4, 1, 6]), x, x).err(),
        cache.reserve(s, usize::MAX).err(),
    ];
    let messages = errors.map(|error| error.map(|error| format!("{:?}: {error}", error.kind())));
    insta::assert_snapshot!(
        messages.map(|message| message.unwrap_or("ACCEPTED".into())).join("\n")
    );
    assert_eq!(hip_sim::launched_kernels(s.device()), [""; 0]);
    Ok(())
}
