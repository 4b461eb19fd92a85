//! What is convolved when no files are given.

use hip_examples::{Array, Value};

/// A disc, a square and a diamond, each in its own channel, overlapping on a faint ramp.
pub fn test_picture<T: Value>(channels: usize) -> Array<T> {
    const HEIGHT: usize = 192;
    const WIDTH: usize = 256;
    let level = |index: usize| {
        let (channel, y, x) = (index / (HEIGHT * WIDTH), index / WIDTH % HEIGHT, index % WIDTH);
        let (y, x) = (y as f64, x as f64);
        let inside = match channel % 3 {
            0 => (x - 88.0).hypot(y - 80.0) < 56.0,
            1 => (x - 168.0).abs().max((y - 76.0).abs()) < 44.0,
            _ => (x - 128.0).abs() + (y - 124.0).abs() < 56.0,
        };
        T::nearest(if inside { 0.8 } else { 0.0 } + 0.2 * x / WIDTH as f64)
    };
    let data = (0..channels * HEIGHT * WIDTH).map(level).collect();
    Array { shape: vec![1, channels, HEIGHT, WIDTH], data }
}

/// For each group, over the mean of its channels: Sobel across, Sobel down, and a Laplacian.
pub fn edge_filters<T: Value>(groups: usize, group_channels: usize) -> Array<T> {
    const FILTERS: [[f64; 9]; 3] = [
        [-1.0, 0.0, 1.0, -2.0, 0.0, 2.0, -1.0, 0.0, 1.0],
        [-1.0, -2.0, -1.0, 0.0, 0.0, 0.0, 1.0, 2.0, 1.0],
        [0.0, 1.0, 0.0, 1.0, -4.0, 1.0, 0.0, 1.0, 0.0],
    ];
    let filters = FILTERS.iter().cycle().take(FILTERS.len() * groups);
    let taps = filters.flat_map(|filter| std::iter::repeat_n(filter, group_channels).flatten());
    let data = taps.map(|tap| T::nearest(tap / group_channels as f64)).collect();
    Array { shape: vec![FILTERS.len() * groups, group_channels, 3, 3], data }
}
