//! Kernels of one C expression each, run on the device and on the simulator, bit against bit.
//!
//! The simulator's own tests compare the same kernels with a host C compiler. So a difference here
//! means that the simulator misreads an instruction, or that the card computes wrongly.

use anyhow::{Context, Result};
use hip_rs::{CodeObjects, Device, DeviceBuffer, LaunchConfig, Module, Stream};

use super::session::{Check, Session};

pub const CHECKS: &[Check] = &[
    Check { name: "vector instructions", run: |session| compare_with_simulator(session, &VECTOR) },
    Check { name: "scalar instructions", run: |session| compare_with_simulator(session, &SCALAR) },
];

/// One build of the probes, from `cargo xtask kernels`.
struct Probes {
    bundle: &'static [u8],
    /// As it was compiled for.
    workgroup_size: u32,
    workgroups: u32,
}

static VECTOR: Probes = Probes {
    bundle: include_bytes!("../../probes/vector.hipfb"),
    workgroup_size: 100,
    workgroups: 100,
};

static SCALAR: Probes = Probes {
    bundle: include_bytes!("../../probes/scalar.hipfb"),
    workgroup_size: 1,
    workgroups: 1000,
};

const OPERANDS_EACH: usize = 3;
const UNWRITTEN: u64 = 0xdead_beef_dead_beef;

fn compare_with_simulator(session: &mut Session, probes: &Probes) -> Result<()> {
    let device = session.stream().device().clone();
    let simulator = hip_sim::device(&device.target().processor())?;
    let operands = operands(OPERANDS_EACH * probes.len());
    let tested = Runner::new(&device, probes, &operands)?;
    let simulated = Runner::new(&simulator, probes, &operands)?;

    let object = hsaco::choose(&[probes.bundle], device.target(), device.runtime().version())?;
    for name in object.kernels().iter().map(hsaco::Kernel::name) {
        let expected = simulated.run(name).context("the simulator failed")?;
        session.record(name, difference(&operands, &tested.run(name)?, &expected));
    }
    Ok(())
}

fn difference(operands: &[u64], found: &[u64], expected: &[u64]) -> Option<String> {
    let mut differing = (0..expected.len()).filter(|&at| found[at] != expected[at]);
    let first = differing.next()?;
    Some(format!(
        "{} of {} results differ; for the operands {:x?} the device gives {:#x}, and the \
         simulator {:#x}",
        1 + differing.count(),
        expected.len(),
        &operands[OPERANDS_EACH * first..][..OPERANDS_EACH],
        found[first],
        expected[first]
    ))
}

impl Probes {
    fn len(&self) -> usize {
        (self.workgroups * self.workgroup_size) as usize
    }
}

struct Runner<'a> {
    probes: &'a Probes,
    stream: Stream,
    module: Module,
    operands: DeviceBuffer<u64>,
}

impl<'a> Runner<'a> {
    fn new(device: &Device, probes: &'a Probes, operands: &[u64]) -> Result<Self> {
        assert_eq!(operands.len(), OPERANDS_EACH * probes.len());
        let stream = device.create_stream()?;
        // SAFETY: the bundle is our own, and has no initialiser kernels.
        let module =
            unsafe { Module::load(device, &CodeObjects::from_owned([probes.bundle.into()])) }?;
        Ok(Self { probes, module, operands: stream.upload(operands)?, stream })
    }

    fn run(&self, name: &str) -> Result<Vec<u64>> {
        let Probes { workgroups, workgroup_size, .. } = *self.probes;
        let function = self.module.function(name)?;
        let mut results = self.stream.upload(&vec![UNWRITTEN; self.probes.len()])?;
        let config = LaunchConfig::new([workgroups, 1, 1], [workgroup_size, 1, 1]);
        let launch = self.stream.launch(&function, config).arg(&self.operands).arg(&mut results);
        // SAFETY: each work-item reads its three operands, and writes its one result.
        unsafe { launch.enqueue() }?;
        Ok(self.stream.download(&results)?)
    }
}

/// The probes read each operand as integers and floats of every width, so it is drawn as any.
fn operands(count: usize) -> Vec<u64> {
    const EDGES: [f64; 10] =
        [0.0, 0.5, 1.0, 2.5, 65520.0, 6e-8, 1e-40, 1e-310, f64::INFINITY, f64::NAN];
    let mut random = fastrand::Rng::with_seed(803);
    let operand = || {
        let magnitude =
            if random.bool() { EDGES[random.usize(..EDGES.len())] } else { random.f64() * 100.0 };
        let number = if random.bool() { magnitude } else { -magnitude };
        let power = 1_u64 << random.u32(..64);
        match random.u8(..8) {
            0 => number.to_bits(),
            1 | 2 => (number as f32).to_bits().into(),
            3 => half::f16::from_f64(number).to_bits().into(),
            4 => [power, power - 1, power.wrapping_neg()][random.usize(..3)],
            5 => random.u64(..) >> random.u32(..64),
            _ => random.u64(..),
        }
    };
    std::iter::repeat_with(operand).take(count).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Other instructions that give the same bits: so a card that differs is worth a report.
    #[test]
    fn every_shipped_target_gives_the_same_results() {
        let targets = hip_kernels::targets::shipped_targets();
        let devices = Vec::from_iter(targets.map(|target| hip_sim::device(target).unwrap()));
        for probes in [&VECTOR, &SCALAR] {
            let operands = operands(OPERANDS_EACH * probes.len());
            let runner = |device| Runner::new(device, probes, &operands).unwrap();
            let runners: Vec<_> = devices.iter().map(runner).collect();
            let hip = devices[0].runtime().version();
            let object = hsaco::choose(&[probes.bundle], devices[0].target(), hip).unwrap();
            assert!(object.kernels().len() > 100);
            for name in object.kernels().iter().map(hsaco::Kernel::name) {
                let first = runners[0].run(name).unwrap();
                assert!(!first.contains(&UNWRITTEN), "{name}");
                for (other, device) in runners.iter().zip(&devices).skip(1) {
                    let found = other.run(name).unwrap();
                    assert_eq!(difference(&operands, &found, &first), None, "{name} on {device}");
                }
            }
        }
    }

    #[test]
    fn a_difference_names_its_operands_and_both_results() {
        let text = difference(&[0, 0, 0, 10, 11, 12, 0, 0, 0], &[5, 16, 1], &[5, 17, 2]).unwrap();
        insta::assert_snapshot!(text, @"2 of 3 results differ; for the operands [a, b, c] the device gives 0x10, and the simulator 0x11");
    }
}
