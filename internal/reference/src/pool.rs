//! Pooling, straight from PyTorch's definition.

/// A valid pooling. Pairs are height, then width.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "they are PyTorch's")]
pub struct Pool {
    pub is_max: bool,
    pub window: [usize; 2],
    pub stride: [usize; 2],
    pub padding: [usize; 2],
    pub dilation: [usize; 2],
    pub ceil_mode: bool,
    pub count_padding: bool,
}

impl Pool {
    /// The output, for an NCHW input.
    pub fn apply(&self, shape: [usize; 4], input: &[f64]) -> Vec<f64> {
        let [rows, columns] = [0, 1].map(|axis| self.windows(axis, shape[2 + axis]));
        let mut output = Vec::new();
        for plane in input.chunks(shape[2] * shape[3]) {
            for (down, across) in
                rows.iter().flat_map(|down| columns.iter().map(move |across| (down, across)))
            {
                let taps = down.iter().flat_map(|y| across.iter().map(move |x| y.zip(*x)));
                let values = Vec::from_iter(taps.flatten().map(|(y, x)| plane[y * shape[3] + x]));
                let count =
                    if self.count_padding { down.len() * across.len() } else { values.len() };
                output.push(match self.is_max {
                    true => values.into_iter().fold(f64::NEG_INFINITY, f64::max),
                    false => values.iter().sum::<f64>() / count as f64,
                });
            }
        }
        output
    }

    /// Each window's taps, up to the end of the padding. One in the padding is `None`.
    fn windows(&self, axis: usize, length: usize) -> Vec<Vec<Option<usize>>> {
        let (padding, stride) = (self.padding[axis], self.stride[axis]);
        let (padded, reach) =
            (length + 2 * padding, (self.window[axis] - 1) * self.dilation[axis] + 1);
        let overhang = if self.ceil_mode { stride - 1 } else { 0 };
        let starts = (0..length + padding)
            .step_by(stride)
            .filter(|start| start + reach <= padded + overhang);
        let taps = |start: usize| {
            let positions = (start..padded.min(start + reach)).step_by(self.dilation[axis]);
            positions.map(|at| at.checked_sub(padding).filter(|&at| at < length)).collect()
        };
        starts.map(taps).collect()
    }
}
