//! Which registers an instruction reads and writes.

use super::queue::Queue;
use crate::decode::{
    Argument, FIRST_ACCUMULATOR, Format, Instruction, Operand, PLACE, Part, Role, Span, VCC,
    vector_text,
};
use crate::descriptor::Descriptor;
use crate::fault::Checked;
use crate::semantics::Access;
use crate::{FaultKind, Feature};

/// Scalar registers from here on have names, and every wave has them.
const FIRST_NAMED_SCALAR: u16 = 102;
/// Ordinary and accumulation registers together.
const VECTORS: usize = 512;

/// One operand's registers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Use {
    pub is_vector: bool,
    pub span: Span,
    /// Set where only one half matters.
    pub half: Option<u8>,
    /// Set for the destination of a load.
    pub filled_through: Option<Queue>,
}

impl Use {
    /// The lowest register that this use needs and that `other`, an earlier load, fills.
    pub fn shared_with(&self, other: &Self) -> Option<String> {
        let (ours, theirs) = (self.span.indices(), other.span.indices());
        let register = ours.start.max(theirs.start);
        // A load of one half may rewrite the whole register, so only a read is that narrow.
        let halves_differ = self.filled_through.is_none() && self.is_other_half_than(other);
        let is_shared = self.is_vector == other.is_vector && register < ours.end.min(theirs.end);
        (is_shared && !halves_differ).then(|| self.name_of(register))
    }

    pub fn is_other_half_than(&self, other: &Self) -> bool {
        self.half.zip(other.half).is_some_and(|(ours, theirs)| ours != theirs)
    }

    fn name_of(&self, register: usize) -> String {
        match self.is_vector {
            true => vector_text(Span { first: register as u16, count: 1 }),
            false => format!("s{register}"),
        }
    }
}

pub(super) fn uses(instruction: &Instruction) -> Vec<Use> {
    let explicit =
        instruction.arguments.iter().filter_map(|argument| use_of(instruction, argument));
    let mut all: Vec<Use> = explicit.collect();
    if instruction.implies_vcc() {
        let span = Span { first: VCC, count: instruction.processor.mask_registers() };
        all.push(Use { is_vector: false, span, half: None, filled_through: None });
    }
    all.extend(instruction.dual.iter().flat_map(|second| uses(second)));
    all
}

pub(super) fn use_of(instruction: &Instruction, argument: &Argument) -> Option<Use> {
    let (is_vector, span) = match argument.operand {
        Operand::Vector(span) => (true, span),
        Operand::Scalar(span) => (false, span),
        _ => return None,
    };
    let is_result = matches!(argument.role, Role::Destination | Role::ScalarDestination);
    let filled_through = Queue::of(instruction.format).filter(|_| is_result);
    // Only where halves are registers of their own does code keep unrelated values in them.
    let half =
        half_used(instruction, argument).filter(|_| instruction.processor.has(Feature::True16));
    Some(Use { is_vector, span, half, filled_through })
}

fn half_used(instruction: &Instruction, argument: &Argument) -> Option<u8> {
    let part = match (argument.role, Access::of(instruction)) {
        (Role::Destination, Some(Access::Load { part: part @ Part::Half(_), .. })) => part,
        (Role::Data, Some(Access::Store { part, bytes: ..=2 })) => part,
        (Role::Source, _) if argument.names_half => argument.part,
        (Role::Source, _) if is_mixed(instruction) && argument.op_sel_hi => argument.part,
        _ => return None,
    };
    Some((part == Part::Half(1)).into())
}

/// Whether each source is an `f32` or one `f16` half, as its `op_sel_hi` says.
pub(super) fn is_mixed(instruction: &Instruction) -> bool {
    instruction.format == Format::Vop3p && instruction.mnemonic.contains("_mix")
}

pub(super) fn check_range(uses: &[Use], descriptor: &Descriptor) -> Checked {
    for used in uses {
        let (first, limit) = match used.is_vector {
            true if used.span.first >= FIRST_ACCUMULATOR => {
                (FIRST_ACCUMULATOR.into(), descriptor.accumulation_registers)
            }
            true => (0, descriptor.vector_registers),
            false if used.span.first >= FIRST_NAMED_SCALAR => continue,
            false => (0, descriptor.scalar_registers),
        };
        if used.span.indices().end > first + limit {
            let last = used.name_of(used.span.indices().end - 1);
            let detail = format!("it uses {last}, but its descriptor asks for {limit} registers");
            return Err(FaultKind::RegisterOutOfRange.because(detail));
        }
    }
    Ok(())
}

pub(super) fn check_is_writable(instruction: &Instruction) -> Checked {
    match instruction.operand(Role::ScalarDestination) {
        Operand::Scalar(span) if PLACE.contains(&span.first) => Err(FaultKind::RegisterOutOfRange
            .because("only the trap handler can write to its registers")),
        _ => Ok(()),
    }
}

/// A bit for each vector register, then one for each scalar register.
#[derive(Clone, Copy, Default)]
pub(crate) struct RegisterSet([u64; (VECTORS + 128) / 64]);

impl RegisterSet {
    /// The registers that `operand` names.
    pub fn of(operand: Operand) -> Self {
        let mut set = Self::default();
        match operand {
            Operand::Vector(span) => set.insert(true, span),
            Operand::Scalar(span) => set.insert(false, span),
            _ => {}
        }
        set
    }

    fn insert(&mut self, is_vector: bool, span: Span) {
        for register in span.indices() {
            let bit = if is_vector { register } else { VECTORS + register };
            self.0[bit / 64] |= 1 << (bit % 64);
        }
    }

    /// Its scalar registers.
    pub fn scalars(mut self) -> Self {
        self.0[..VECTORS / 64].fill(0);
        self
    }

    /// A bit for each of its scalar registers.
    pub fn scalar_bits(&self) -> u128 {
        let [.., low, high] = self.0;
        u128::from(high) << 64 | u128::from(low)
    }

    pub fn is_empty(&self) -> bool {
        !self.overlaps(self)
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).fold(0, |shared, (ours, theirs)| shared | ours & theirs) != 0
    }

    #[inline]
    pub fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(ours, theirs)| *ours |= theirs);
    }
}

impl<'a> FromIterator<&'a Use> for RegisterSet {
    fn from_iter<I: IntoIterator<Item = &'a Use>>(uses: I) -> Self {
        let mut set = Self::default();
        uses.into_iter().for_each(|used| set.insert(used.is_vector, used.span));
        set
    }
}
