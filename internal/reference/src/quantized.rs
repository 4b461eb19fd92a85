//! Weights in 8 and 4 bits, from the description of their format.

/// The weights that share a scale.
pub const BLOCK: usize = 32;

/// One block as it is stored.
pub struct Block {
    /// The value of each code.
    pub levels: Vec<f64>,
    /// The value of each weight.
    pub weights: Vec<f64>,
}

/// Reads codes of `bits` each. With 4 bits, each block's scale is followed by its offset.
pub fn blocks(bits: usize, codes: &[u32], scales: &[f64]) -> Vec<Block> {
    let read = |(words, scales): (&[u32], &[f64])| {
        let level = |code: u32| match scales {
            [scale, offset] => f64::from(code) * scale + offset,
            _ => (f64::from(code) - 128.0) * scales[0],
        };
        let code = |at: usize| (words[at * bits / 32] >> (at * bits % 32)) % (1 << bits);
        Block {
            levels: (0..1 << bits).map(level).collect(),
            weights: (0..BLOCK).map(code).map(level).collect(),
        }
    };
    let scales = scales.chunks(if bits == 4 { 2 } else { 1 });
    codes.chunks(BLOCK * bits / 32).zip(scales).map(read).collect()
}

/// How far `value` is from the nearest of `levels`.
pub fn distance(value: f64, levels: &[f64]) -> f64 {
    levels.iter().map(|level| (level - value).abs()).fold(f64::INFINITY, f64::min)
}

/// The levels that need no search: 255 between the largest magnitude and its negative, or 16 between
/// the extremes.
pub fn plain_levels(bits: usize, block: &[f64]) -> Vec<f64> {
    let [low, high] = [f64::min, f64::max].map(|pick| block.iter().copied().fold(block[0], pick));
    let (low, high, steps) =
        if bits == 4 { (low, high, 15) } else { (low.min(-high), high.max(-low), 254) };
    (0..=steps).map(|step| low + (high - low) * f64::from(step) / f64::from(steps)).collect()
}
