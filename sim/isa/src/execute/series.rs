//! A shortcut through consecutive plain uses of one operation, such as a GEMM's multiply-adds.

use super::context::Context;
use super::registers::RegisterSet;
use super::step::Step;
use super::vector::plain_uses;
use super::wave::Wave;
use crate::decode::Instruction;
use crate::semantics::{ApplySeries, PlainUse, vector_name, vector_operation};

pub(crate) struct Series {
    /// How many steps it stands for.
    pub len: usize,
    touched: RegisterSet,
    uses: Vec<PlainUse>,
    apply: Box<ApplySeries>,
}

impl Series {
    /// The series that `steps` starts with, if it has more than one use.
    pub fn starting<'a>(
        steps: impl Iterator<Item = (&'a Step, &'a Instruction)> + Clone,
        context: &Context<'_>,
    ) -> Option<Self> {
        let (_, first) = steps.clone().next()?;
        let apply =
            vector_operation(first, context.descriptor.model.approximations)?.apply_series?;
        let mut series = Self { len: 0, touched: RegisterSet::default(), uses: Vec::new(), apply };
        for (step, instruction) in steps {
            let mut operations = std::iter::once(instruction).chain(instruction.dual.as_deref());
            let is_same = operations.all(|operation| vector_name(operation) == vector_name(first));
            // A step that can only fault touches no register.
            match (is_same && !step.uses.is_empty()).then(|| plain_uses(instruction, context)) {
                Some(Some(uses)) => series.uses.extend(uses),
                _ if instruction.mnemonic == "s_delay_alu" => {}
                _ => break,
            }
            series.touched.add(&step.touched);
            series.len += 1;
        }
        (series.uses.len() > 1).then_some(series)
    }

    /// Does nothing, and gives `false`, where the steps must be taken one by one.
    #[inline]
    pub fn try_run(&self, wave: &mut Wave) -> bool {
        let applies =
            wave.exec() == wave.all_lanes() && !wave.counters.pending.overlaps(&self.touched);
        if applies {
            (self.apply)(&mut wave.rows, &self.uses, wave.lanes, &mut wave.results[0]);
        }
        applies
    }
}
