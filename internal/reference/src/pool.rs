//! Pooling, straight from PyTorch's definition.

use crate::windows::Windows;

/// A valid pooling.
#[derive(Clone, Debug)]
pub struct Pool {
    /// Whether it takes maxima, or else averages.
    pub is_max: bool,
    /// Whether an average counts the taps in the padding.
    pub count_padding: bool,
    /// The inputs of one channel.
    pub volume: usize,
    /// Of one channel.
    pub windows: Windows,
}

impl Pool {
    /// The output, for an input of whole channels.
    pub fn apply(&self, input: &[f64]) -> Vec<f64> {
        self.map(input, |taps, values| {
            let count = if self.count_padding { taps } else { values.len() };
            let values = values.into_iter().map(|(_, value)| value);
            match self.is_max {
                true => values.fold(f64::NEG_INFINITY, f64::max),
                false => values.sum::<f64>() / count as f64,
            }
        })
    }

    /// The position of each window's first maximum within its channel.
    pub fn indices(&self, input: &[f64]) -> Vec<u32> {
        self.map(input, |_, values| {
            let first = values.into_iter().min_by(|a, b| b.1.total_cmp(&a.1));
            first.map_or(u32::MAX, |(at, _)| at as u32)
        })
    }

    /// `reduce` gets a window's number of taps, and its inputs with their positions.
    fn map<R>(&self, input: &[f64], reduce: impl Fn(usize, Vec<(usize, f64)>) -> R) -> Vec<R> {
        let one = |channel: &[f64], taps: &[Option<usize>]| {
            reduce(taps.len(), taps.iter().flatten().map(|&at| (at, channel[at])).collect())
        };
        let channels = input.chunks(self.volume);
        channels.flat_map(|channel| self.windows.iter().map(|taps| one(channel, taps))).collect()
    }
}
