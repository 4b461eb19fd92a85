//! All phases of an input's gradient in one launch, after one that sorts the weights by phase.

use std::fmt;
use std::marker::PhantomData;

use bytemuck::{Pod, Zeroable};
use hip_rs::{DeviceBuffer, DeviceSlice, Function, LaunchConfig, Stream};

use super::phases::{self, Phase};
use crate::conv::choice::Tiled;
use crate::conv::geometry::ConvGeometry;
use crate::conv::problem::Problem;
use crate::conv::taps::{self, Tap};
use crate::conv::tiled::kernel_name;
use crate::conv::variant::{Variant, joinable};
use crate::cost::Gpu;
use crate::divisor::Divisor;
use crate::launch::{INDEX_LIMIT, grid_for, narrow};
use crate::modules::CONV_FORWARD;
use crate::{Float, Result};

/// The forward convolution that makes one phase.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct PhasePlan {
    geometry: ConvGeometry,
    tiles: u32,
    first_weight: u32,
    first_tap: u32,
}

/// Where one tap of the first filter and channel goes, and how far apart those of the others are. A tap that is in
/// no phase has a step of 0.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct TapPlace {
    start: u32,
    step: u32,
}

/// Several phases with one tile, whose reductions are whole.
#[derive(Clone)]
pub(super) struct Joined {
    problem: Problem,
    phases: Vec<([Phase; 2], Tiled)>,
}

impl Joined {
    pub(super) fn ways(problem: &Problem, pairs: &[[Phase; 2]]) -> Vec<Self> {
        let with_tile = |&variant: &Variant| {
            let whole = |&pair| (pair, Tiled::whole(&phases::forward(problem, pair), variant));
            Self { problem: *problem, phases: pairs.iter().map(whole).collect() }
        };
        let is_right = |way: &Self| {
            way.phases.iter().all(|(_, tiled)| tiled.variant.accepts(&tiled.problem))
                && way.workgroups().saturating_mul(way.variant().threads) <= INDEX_LIMIT
        };
        // The table describes one launch's images.
        let suits = pairs.len() > 1 && problem.launches().len() == 1;
        joinable().filter(|_| suits).map(with_tile).filter(is_right).collect()
    }

    fn variant(&self) -> Variant {
        self.phases[0].1.variant
    }

    /// Every phase has as many as the largest needs.
    fn workgroups(&self) -> usize {
        let tiles = self.phases.iter().map(|(_, tiled)| tiled.workgroups(self.problem.batch));
        self.phases.len() * tiles.max().unwrap_or(0)
    }

    pub(super) fn cycles(&self, gpu: Gpu) -> f64 {
        let phases = Vec::from_iter(self.phases.iter().map(|&(_, tiled)| tiled));
        Tiled::cycles_together(&phases, gpu) + gpu.passing_on(self.problem.weight_count())
    }
}

impl fmt::Display for Joined {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.variant().joined_name())
    }
}

pub(super) struct Launcher<T> {
    problem: Problem,
    config: LaunchConfig,
    sort_taps: Function,
    kernel: Function,
    places: DeviceBuffer<TapPlace>,
    plans: DeviceBuffer<PhasePlan>,
    taps: DeviceBuffer<Tap>,
    element: PhantomData<T>,
}

impl<T: Float> Launcher<T> {
    pub(super) fn new(stream: &Stream, way @ Joined { problem, phases }: &Joined) -> Result<Self> {
        let [rows, columns] = problem.axes.map(|axis| axis.filter);
        let mut places = vec![TapPlace::zeroed(); rows * columns];
        let (mut plans, mut all_taps, mut first_weight) = (Vec::new(), Vec::new(), 0);
        for (pair, tiled) in phases {
            let reversed = |phase: Phase| {
                (0..phase.axis.filter).map(move |tap| phase.last_tap - tap * phase.tap_step)
            };
            let own = reversed(pair[0])
                .flat_map(|row| reversed(pair[1]).map(move |column| row * columns + column));
            let step = narrow(pair[0].axis.filter * pair[1].axis.filter);
            for (start, tap) in (first_weight..).zip(own) {
                places[tap] = TapPlace { start: narrow(start), step };
            }
            plans.push(PhasePlan {
                geometry: ConvGeometry::new(
                    &tiled.problem,
                    problem.batch,
                    tiled.tiles(problem.batch),
                ),
                tiles: narrow(tiled.workgroups(problem.batch)),
                first_weight: narrow(first_weight),
                first_tap: narrow(all_taps.len()),
            });
            all_taps.extend(taps::table(&tiled.problem));
            first_weight += tiled.problem.weight_count();
        }
        let module = CONV_FORWARD.of::<T>();
        Ok(Self {
            problem: *problem,
            config: LaunchConfig::new(
                [narrow(way.workgroups()), 1, 1],
                [narrow(way.variant().threads), 1, 1],
            ),
            sort_taps: module.named(stream, &kernel_name::<T>("sort_taps"))?,
            kernel: module.named(stream, &kernel_name::<T>(way))?,
            places: stream.upload(&places)?,
            plans: stream.upload(&plans)?,
            taps: stream.upload(&all_taps)?,
            element: PhantomData,
        })
    }

    pub(super) fn held_bytes(&self) -> usize {
        self.places.len() * size_of::<TapPlace>()
            + self.plans.len() * size_of::<PhasePlan>()
            + self.taps.len() * size_of::<Tap>()
    }

    /// Every tensor is dense, and has the problem's length.
    pub(super) fn run(
        &self,
        stream: &Stream,
        [slopes, weights]: [DeviceSlice<T>; 2],
        bias: Option<DeviceSlice<T>>,
        gradient: &mut DeviceBuffer<T>,
    ) -> Result {
        let Problem { group_filters, group_channels, .. } = self.problem;
        let pairs = weights.len() / self.places.len();
        // SAFETY: `sort_taps` writes the weights of every phase, and no others are read.
        let mut sorted = unsafe { stream.uninit::<T>(weights.len()) }?;
        let launch =
            stream.launch(&self.sort_taps, grid_for(pairs, 1)).arg(weights).arg(&mut sorted);
        let launch = launch.arg(&self.places).arg(narrow(self.places.len())).arg(narrow(pairs));
        // SAFETY: the phases share out the taps, so together they have no more weights than the layer.
        unsafe {
            launch.arg(Divisor::of(group_filters)).arg(Divisor::of(group_channels)).enqueue()
        }?;

        let launch = stream
            .launch(&self.kernel, self.config)
            .arg(&self.plans)
            .arg(Divisor::of(self.plans.len()));
        // SAFETY: the tables were made from this problem. Each phase's reduction is whole steps, which keeps the
        // wide loads of its weights aligned.
        Ok(unsafe {
            launch.arg(bias).arg(gradient).arg(slopes).arg(&sorted).arg(&self.taps).enqueue()
        }?)
    }
}
