//! The device memory of attention, which must grow no faster than the length of the sequence.

use anyhow::{Result, ensure};
use hip_nn::{Attention, Tensor};

use crate::bench::Bench;

/// It reads the device's peak, so it must come before all that takes more memory.
pub fn run(bench: &Bench) -> Result<()> {
    let (s, attention) = (&bench.stream, Attention::new().causal());
    let ([heads, size], short) = if bench.is_simulated { ([1, 4], 20) } else { ([32, 128], 1024) };
    let peaks = |length: usize| -> Result<[usize; 2]> {
        let random = |seed| Tensor::<f32>::randn(s, &[1, heads, length, size], seed);
        let (q, k, v) = (random(0)?, random(1)?, random(2)?);
        let y = attention.forward(s, &q, &k, &v, None)?;
        let forward = s.device().memory_statistics().peak_in_use;
        attention.backward(s, [&q, &k, &v], None, &y)?;
        s.synchronize()?;
        let backward = s.device().memory_statistics().peak_in_use;
        println!(
            "Attention of {heads} heads of {size} f32 at a length of {length}: {forward} bytes with its \
             operands, and {backward} with its gradients"
        );
        Ok([forward, backward])
    };
    for (short, long) in peaks(short)?.into_iter().zip(peaks(10 * short)?) {
        ensure!(long <= 10 * short, "ten times the length took {long} bytes, after {short}");
    }
    Ok(())
}
