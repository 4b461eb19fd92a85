//! The cards that simulated devices are modelled on.

use hip_sim_isa::Processor;
use hsaco::{HipVersion, Target};

use crate::{Error, ErrorKind};

/// The last release that runs on all the cards.
pub(crate) const HIP_VERSION: HipVersion = HipVersion::new(6, 4);
pub(crate) const MAX_WORKGROUP_SIZE: u32 = 1024;
pub(crate) const LDS_SIZE: u32 = 64 << 10;

#[derive(Clone, Copy)]
pub(crate) struct Model {
    /// As HIP reports it, with features.
    target: &'static str,
    product: &'static str,
    /// As HIP reports it: from gfx10 on, it counts pairs of compute units.
    pub(crate) multiprocessors: u16,
    pub(crate) wave_size: u8,
    pub(crate) clock_mhz: u16,
    memory_gib: u64,
}

const MODELS: [Model; 4] = [
    Model {
        target: "gfx803",
        product: "RX 580",
        multiprocessors: 36,
        wave_size: 64,
        clock_mhz: 1340,
        memory_gib: 8,
    },
    Model {
        target: "gfx906:sramecc+:xnack-",
        product: "VII",
        multiprocessors: 60,
        wave_size: 64,
        clock_mhz: 1750,
        memory_gib: 16,
    },
    Model {
        target: "gfx1030",
        product: "RX 6800 XT",
        multiprocessors: 36,
        wave_size: 32,
        clock_mhz: 2250,
        memory_gib: 16,
    },
    Model {
        target: "gfx1100",
        product: "RX 7900 XTX",
        multiprocessors: 48,
        wave_size: 32,
        clock_mhz: 2500,
        memory_gib: 24,
    },
];

#[derive(Clone, Copy)]
pub(crate) struct Card {
    pub(crate) model: Model,
    pub(crate) target: Target,
    pub(crate) processor: Processor,
    pub(crate) memory_size: u64,
}

impl Card {
    /// The card with this target. Features may be left out, but not contradicted.
    pub(crate) fn find(name: &str) -> Result<Self, Error> {
        let wanted = name.parse::<Target>().ok();
        Self::all().find(|card| wanted.is_some_and(|wanted| card.is(wanted))).ok_or_else(|| {
            let offered: Vec<_> = Self::all().map(|card| card.target.processor()).collect();
            let message =
                format!("cannot simulate {name:?}: the targets are {}", offered.join(", "));
            Error::new(ErrorKind::UnsupportedTarget, message)
        })
    }

    pub(crate) fn name(&self) -> String {
        let (processor, product) = (self.target.processor(), self.model.product);
        format!("Simulated {processor} (modelled on the Radeon {product})")
    }

    fn all() -> impl Iterator<Item = Self> {
        MODELS.into_iter().filter_map(|model| {
            let target: Target = model.target.parse().ok()?;
            Some(Self {
                model,
                target,
                processor: Processor::named(&target.processor())?,
                memory_size: model.memory_gib << 30,
            })
        })
    }

    fn is(&self, wanted: Target) -> bool {
        wanted.processor() == self.target.processor()
            && wanted.xnack().is_none_or(|on| Some(on) == self.target.xnack())
            && wanted.sramecc().is_none_or(|on| Some(on) == self.target.sramecc())
    }
}
