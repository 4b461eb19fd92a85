//! A simulated device's card, and the modes that it is in.

use hip_sim_isa::Processor;
use hsaco::{HipVersion, Target};

use crate::{Error, ErrorKind};

/// The last release that runs on the oldest cards.
pub(crate) const HIP_VERSION: HipVersion = HipVersion::new(6, 4);
pub(crate) const MAX_WORKGROUP_SIZE: u32 = 1024;
pub(crate) const LDS_SIZE: u32 = 64 << 10;

#[derive(Clone, Copy)]
pub(crate) struct Card {
    pub(crate) processor: Processor,
    pub(crate) target: Target,
    pub(crate) memory_size: u64,
}

impl Card {
    /// The card with this target. A mode that is left out is the driver's default.
    pub(crate) fn find(name: &str) -> Result<Self, Error> {
        let refuse = |reason: String| {
            Error::new(ErrorKind::UnsupportedTarget, format!("cannot simulate {name:?}: {reason}"))
        };
        let known = name.parse::<Target>().ok().and_then(|wanted| {
            let processor = Processor::named(&wanted.processor())?;
            Some((wanted, processor, processor.target().parse::<Target>().ok()?))
        });
        let (wanted, processor, usual) = known.ok_or_else(|| {
            let offered: Vec<_> = Processor::all().map(Processor::name).collect();
            refuse(format!("the targets are {}", offered.join(", ")))
        })?;
        let mut target = wanted.processor();
        for (feature, wanted, usual) in [
            ("sramecc", wanted.sramecc(), usual.sramecc()),
            ("xnack", wanted.xnack(), usual.xnack()),
        ] {
            match (wanted.or(usual), usual) {
                (Some(on), Some(_)) => {
                    target += &format!(":{feature}{}", if on { '+' } else { '-' })
                }
                (Some(_), None) => return Err(refuse(format!("it has no {feature} mode"))),
                (None, _) => {}
            }
        }
        let target = target.parse().map_err(|cause: hsaco::Error| refuse(cause.to_string()))?;
        Ok(Self { processor, target, memory_size: u64::from(processor.card().memory_mib) << 20 })
    }

    pub(crate) fn name(&self) -> String {
        let (processor, product) = (self.processor.name(), self.processor.card().product);
        format!("Simulated {processor} (modelled on the {product})")
    }
}
