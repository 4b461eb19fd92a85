//! A seeded ResNet-18 in f64 on the CPU, with its batch norms unfolded. Each layer invents its
//! weights as it runs. Most are 0, which makes it fast enough without optimisation.

use std::collections::BTreeMap;

use hip_examples::Array;

pub type StateDict = BTreeMap<String, Array<f32>>;

const TAPS_PER_FILTER: usize = 6;

/// Square planes, one for each channel.
struct Maps {
    side: usize,
    planes: Vec<Vec<f64>>,
}

impl Maps {
    fn at(&self, channel: usize, y: usize, x: usize, padding: usize) -> Option<f64> {
        let (y, x) = (y.wrapping_sub(padding), x.wrapping_sub(padding));
        (y < self.side && x < self.side).then(|| self.planes[channel][y * self.side + x])
    }

    fn relu(mut self) -> Self {
        self.planes.iter_mut().flatten().for_each(|value| *value = value.max(0.0));
        self
    }

    fn plus(mut self, other: &Self) -> Self {
        let pairs = self.planes.iter_mut().flatten().zip(other.planes.iter().flatten());
        pairs.for_each(|(value, other)| *value += other);
        self
    }

    fn max_pool(&self) -> Self {
        let side = self.side / 2;
        let greatest = |channel, at: usize| {
            let (top, left) = (at / side * 2, at % side * 2);
            let window =
                (0..9).filter_map(|tap| self.at(channel, top + tap / 3, left + tap % 3, 1));
            window.fold(f64::MIN, f64::max)
        };
        let plane = |channel| (0..side * side).map(|at| greatest(channel, at)).collect();
        Self { side, planes: (0..self.planes.len()).map(plane).collect() }
    }
}

struct Network {
    random: fastrand::Rng,
    state: StateDict,
}

impl Network {
    fn invent(&mut self, name: String, shape: &[usize], low: f32, high: f32) -> Vec<f64> {
        let draw = |_| low + (high - low) * self.random.f32();
        let data: Vec<f32> = (0..shape.iter().product::<usize>()).map(draw).collect();
        self.state.insert(name, Array { shape: shape.into(), data: data.clone() });
        data.into_iter().map(f64::from).collect()
    }

    fn conv(&mut self, name: &str, input: &Maps, [filters, width, stride]: [usize; 3]) -> Maps {
        let shape = vec![filters, input.planes.len(), width, width];
        let (side, area) = (input.side / stride, width * width);
        let mut data = vec![0.0; shape.iter().product()];
        let mut planes = vec![vec![0.0; side * side]; filters];
        for (filter, plane) in data.chunks_mut(shape[1] * area).zip(&mut planes) {
            for tap in self.random.choose_multiple(0..filter.len(), TAPS_PER_FILTER) {
                filter[tap] = self.random.f32() - 0.5;
                let (channel, row, column) = (tap / area, tap % area / width, tap % width);
                for (at, sum) in plane.iter_mut().enumerate() {
                    let (y, x) = (at / side * stride + row, at % side * stride + column);
                    let pixel = input.at(channel, y, x, width / 2).unwrap_or(0.0);
                    *sum += pixel * f64::from(filter[tap]);
                }
            }
        }
        self.state.insert(format!("{name}.weight"), Array { shape, data });
        Maps { side, planes }
    }

    /// The variances are small, so that a wrong epsilon shows.
    fn norm(&mut self, name: &str, mut maps: Maps) -> Maps {
        let shape = [maps.planes.len()];
        let mut invent = |part, low, high| self.invent(format!("{name}.{part}"), &shape, low, high);
        let (mean, variance) =
            (invent("running_mean", -0.3, 0.3), invent("running_var", 1e-3, 4e-3));
        let (scale, shift) = (invent("weight", 0.03, 0.08), invent("bias", -0.3, 0.3));
        for (channel, plane) in maps.planes.iter_mut().enumerate() {
            let deviation = (variance[channel] + 1e-5).sqrt();
            for value in plane {
                *value = (*value - mean[channel]) / deviation * scale[channel] + shift[channel];
            }
        }
        maps
    }

    fn block(&mut self, name: &str, input: &Maps, filters: usize, stride: usize) -> Maps {
        let maps = self.conv(&format!("{name}.conv1"), input, [filters, 3, stride]);
        let maps = self.norm(&format!("{name}.bn1"), maps).relu();
        let maps = self.conv(&format!("{name}.conv2"), &maps, [filters, 3, 1]);
        let maps = self.norm(&format!("{name}.bn2"), maps);
        if stride == 1 {
            return maps.plus(input).relu();
        }
        let shortcut = self.conv(&format!("{name}.downsample.0"), input, [filters, 1, stride]);
        maps.plus(&self.norm(&format!("{name}.downsample.1"), shortcut)).relu()
    }
}

/// The weights, and their logits for a normalised image of three planes.
pub fn seeded_network(planes: Vec<Vec<f64>>, classes: usize) -> (StateDict, Vec<f64>) {
    let mut network = Network { random: fastrand::Rng::with_seed(18), state: StateDict::new() };
    let maps = network.conv("conv1", &Maps { side: 224, planes }, [64, 7, 2]);
    let mut maps = network.norm("bn1", maps).relu().max_pool();
    for stage in 1..=4 {
        let (filters, stride) = (32 << stage, if stage == 1 { 1 } else { 2 });
        maps = network.block(&format!("layer{stage}.0"), &maps, filters, stride);
        maps = network.block(&format!("layer{stage}.1"), &maps, filters, 1);
    }
    let mean = |plane: &Vec<f64>| plane.iter().sum::<f64>() / plane.len() as f64;
    let features: Vec<f64> = maps.planes.iter().map(mean).collect();
    let weights = network.invent("fc.weight".into(), &[classes, features.len()], -0.1, 0.1);
    let mut logits = network.invent("fc.bias".into(), &[classes], -1.0, 1.0);
    for (logit, row) in logits.iter_mut().zip(weights.chunks(features.len())) {
        *logit += row.iter().zip(&features).map(|(weight, feature)| weight * feature).sum::<f64>();
    }
    (network.state, logits)
}
