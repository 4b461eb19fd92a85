//! Decides which runs of a program are captured, and keeps their graphs.

use std::collections::VecDeque;
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use hip_nn::DataType;
use hip_nn::hip_rs::Stream;

use super::captured::{Captured, bytes_of};
use super::{Boundary, Program, is_out_of_memory};
use crate::gpu::{Gpu, GraphRoom, Worker, locked};
use crate::value::{Data, Number, Shape};

/// Capturing costs a few runs' time on the host, so it is for inputs that have come this often before.
const PLAIN_RUNS: u32 = 2;
const MOST_KINDS: usize = 16;

pub struct Replays {
    gpu: &'static Gpu,
    inform: Box<dyn Fn(&str) + Send + Sync>,
    /// The one that ran longest ago is first. A run takes its own out.
    kinds: Mutex<VecDeque<(Kind, Stage)>>,
}

/// All that decides which launches a run makes.
#[derive(PartialEq)]
struct Kind {
    stream: Stream,
    /// With the bits of the elements, for those that are on the host.
    inputs: Vec<(DataType, Shape, Option<Vec<u64>>)>,
}

enum Stage {
    /// With an estimate of the memory that a graph would hold.
    Counting {
        runs: u32,
        bytes: usize,
    },
    Replaying {
        captured: Box<Captured>,
        _room: GraphRoom,
    },
    Refused,
}

impl Replays {
    pub fn new(gpu: &'static Gpu, inform: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { gpu, inform: Box::new(inform), kinds: Mutex::default() }
    }

    /// Queues a run, as a replay if it can.
    pub(super) fn queue(
        &self,
        program: &Program,
        worker: &Worker,
        inputs: &[Data],
        boundary: &dyn Boundary,
    ) -> Result<()> {
        let kind = Kind::of(worker, inputs);
        let mut stage = self.take(&kind);
        match &mut stage {
            Stage::Counting { runs: PLAIN_RUNS.., bytes } if *bytes <= self.gpu.graph_room() => {
                stage = self.capture(program, worker, inputs).unwrap_or_else(|reason| {
                    (self.inform)(&format!("Runs of these shapes are not replayed: {reason:#}"));
                    // The plain run meets any bad data again, and reports it.
                    let _ = worker.stream.synchronize();
                    Stage::Refused
                });
            }
            Stage::Replaying { captured, .. } => captured.replay(inputs)?,
            _ => {}
        }
        if let Stage::Replaying { captured, .. } = &stage {
            captured.deliver(boundary)?;
        } else {
            let output = |exit, data_type, shape: &[usize]| boundary.output(exit, data_type, shape);
            let plain = || program.queue(worker, inputs, &output, false);
            let queued =
                plain().or_else(|error| match is_out_of_memory(&error) && self.forget_all() {
                    true => plain(),
                    false => Err(error),
                })?;
            if let Stage::Counting { runs, bytes } = &mut stage {
                let copies = inputs.iter().filter_map(Data::as_device).map(bytes_of);
                (*runs, *bytes) = (runs.saturating_add(1), queued.bytes + copies.sum::<usize>());
            }
        }
        self.put(kind, stage);
        Ok(())
    }

    fn capture(&self, program: &Program, worker: &Worker, inputs: &[Data]) -> Result<Stage> {
        let captured = Box::new(Captured::new(program, worker, inputs)?);
        let ((steps, copies), bytes) = (captured.steps_and_copies(), captured.bytes());
        ensure!(steps > 2 * copies, "their {steps} launches are not worth {copies} more copies");
        let room = self.gpu.reserve_for_graph(bytes);
        let _room = room.with_context(|| format!("graphs have no room for {bytes} more bytes"))?;
        (self.inform)(&format!(
            "Runs of these shapes are replayed: {steps} launches, {bytes} bytes"
        ));
        Ok(Stage::Replaying { captured, _room })
    }

    fn take(&self, kind: &Kind) -> Stage {
        let mut kinds = locked(&self.kinds);
        let found = kinds.iter().rposition(|(known, _)| known == kind);
        let found = found.and_then(|index| kinds.remove(index));
        found.map_or(Stage::Counting { runs: 0, bytes: 0 }, |(_, stage)| stage)
    }

    fn put(&self, kind: Kind, stage: Stage) {
        let mut kinds = locked(&self.kinds);
        kinds.push_back((kind, stage));
        let is_full = kinds.len() > MOST_KINDS;
        let oldest = kinds.pop_front_if(|_| is_full);
        // In this order, since dropping a graph waits for its stream.
        drop((kinds, oldest));
    }

    /// Tells whether that has freed any memory.
    fn forget_all(&self) -> bool {
        let all = std::mem::take(&mut *locked(&self.kinds));
        all.iter().any(|(_, stage)| matches!(stage, Stage::Replaying { .. }))
    }
}

impl Kind {
    fn of(worker: &Worker, inputs: &[Data]) -> Self {
        // Bits, because 0 equals -0.
        let bits = |number: &Number| match *number {
            Number::Whole(whole) => whole.cast_unsigned(),
            Number::Real(real) => real.to_bits(),
        };
        let describe = |input: &Data| {
            let value = worker.value(input.clone());
            let elements = value.as_host().map(|host| host.elements.iter().map(bits).collect());
            (value.data_type(), value.shape().into(), elements)
        };
        Self { stream: worker.stream.clone(), inputs: inputs.iter().map(describe).collect() }
    }
}
