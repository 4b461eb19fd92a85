//! What hip-nn fuses into its own kernel, and must add after MIOpen's.

use anyhow::{Result, ensure};
use hip_nn::{Conv2d, Fusion, Provider, Tensor};
use miopen_rs::Handle;

use crate::Cases;

fn both_providers_agree(handle: &mut Handle) -> Result<String> {
    let stream = handle.stream();
    let random = |shape: &[usize], seed| Tensor::<f32>::randn(stream, shape, seed);
    let (x, w) = (random(&[1, 2, 5, 5], 1)?, random(&[3, 2, 3, 3], 2)?);
    let (bias, residual) = (random(&[3], 3)?, random(&[1, 3, 3, 3], 4)?);
    let [ours, theirs] = [Provider::Builtin, Provider::Miopen].map(|provider| {
        let plan = Conv2d::new().provider(provider).plan(stream, x.shape(), w.shape())?;
        let fusion = Fusion::new().bias(&bias).residual(&residual).relu();
        plan.forward_fused(stream, &x, &w, fusion)?.to_vec(stream)
    });
    let (ours, theirs) = (ours?, theirs?);
    ensure!(
        ours.contains(&0.0) && ours.iter().any(|&value| value > 0.0),
        "no ReLU shows in {ours:?}"
    );
    ensure!(
        ours.iter().zip(&theirs).all(|(a, b)| (a - b).abs() < 1e-5),
        "{theirs:?}, not {ours:?}"
    );
    Ok(String::new())
}

pub fn add(cases: &mut Cases) {
    cases.add("hip-nn: a bias, a residual and a ReLU", both_providers_agree);
}
