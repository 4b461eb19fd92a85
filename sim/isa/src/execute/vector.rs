//! Runs the vector ALU's instructions: fetches sources, applies the operation, stores results.

use super::action::{Action, on_wave};
use super::context::Context;
use super::registers::is_mixed;
use super::transform::{self, Transform};
use super::wave::{Uniform, Wave, first_row, lanes_in, scalar_span};
use crate::Family::{Gfx8, Gfx9, Gfx10, Gfx11, Gfx12};
use crate::decode::{
    Argument, Dpp, EXEC, Format, Instruction, Operand, Part, Rest, Role, Span, VCC,
};
use crate::semantics::{Operation, PlainUse, Results, Row, SourceRows, Type, vector_operation};

pub(super) fn prepare(instruction: &Instruction, context: &Context<'_>) -> Option<Action> {
    let first = Plan::new(instruction, context)?;
    let Some(second) = &instruction.dual else {
        return Some(on_wave(move |wave| {
            first.compute(wave, 0);
            first.store(wave, 0);
        }));
    };
    let second = Plan::new(second, context)?;
    Some(on_wave(move |wave| {
        first.compute(wave, 0);
        second.compute(wave, 1);
        first.store(wave, 0);
        second.store(wave, 1);
    }))
}

/// For a scalar instruction on floats, which gives what its vector twin would give in a lane.
pub(super) fn prepare_scalar(instruction: &Instruction, context: &Context<'_>) -> Option<Action> {
    let plan = Plan::without_results(instruction, context)?;
    if instruction.uses_vector_registers()
        || instruction.arguments.iter().any(|each| each.part != Part::Whole)
    {
        return None;
    }
    let destination = scalar_span(instruction.operand(Role::ScalarDestination));
    let transforms = plan
        .operation
        .result
        .map(|kind| transform::for_result(instruction, kind, &plan.operation, context.mode));
    Some(on_wave(move |wave| {
        plan.compute(wave, 0);
        let Results { words, flags } = &mut wave.results[0];
        let Some(transforms) = &transforms else { return wave.scc = *flags & 1 != 0 };
        apply_all(transforms, words, 1, false);
        let value = words[0].0[0];
        wave.write(destination, value.into());
    }))
}

/// The instruction as plain uses of operations that may be carried out one after the other.
pub(super) fn plain_uses(
    instruction: &Instruction,
    context: &Context<'_>,
) -> Option<Vec<PlainUse>> {
    let mut uses: Vec<PlainUse> = Vec::new();
    for operation in std::iter::once(instruction).chain(instruction.dual.as_deref()) {
        let plan = Plan::new(operation, context)?;
        let destination = plan.destination.filter(|destination| destination.is_plain)?;
        let sources = &plan.source_rows[..plan.operation.sources.len()];
        let feeds_it = |first: &PlainUse| sources.iter().any(|rows| rows[0] == first.destination);
        if !plan.staged.is_empty() || !plan.masks.is_empty() || uses.iter().any(feeds_it) {
            return None;
        }
        uses.push(PlainUse { sources: plan.source_rows, destination: destination.row as u16 });
    }
    Some(uses)
}

/// One vector operation with its operands resolved.
struct Plan {
    operation: Operation,
    source_rows: SourceRows,
    /// The sources that are anything but a plain vector register.
    staged: Box<[Staged]>,
    destination: Option<Destination>,
    /// The scalar registers that get the flags.
    masks: Box<[Span]>,
    dpp: Option<Dpp>,
}

impl Plan {
    fn new(instruction: &Instruction, context: &Context<'_>) -> Option<Self> {
        let plan = Self::without_results(instruction, context)?;
        let operation = &plan.operation;
        let destination = match operation.result {
            Some(kind) => Some(Destination::new(instruction, kind, operation, context)?),
            None => None,
        };
        let named = instruction.argument(Role::ScalarDestination).filter(|_| operation.sets_flags);
        let exec = instruction.mnemonic.starts_with("v_cmpx").then_some(mask(instruction, EXEC));
        let masks = named.map(|argument| scalar_span(argument.operand)).into_iter().chain(exec);
        Some(Self { destination, masks: masks.collect(), ..plan })
    }

    fn without_results(instruction: &Instruction, context: &Context<'_>) -> Option<Self> {
        let operation = vector_operation(instruction, context.descriptor.model.approximations)?;
        let rounds_to_nearest = context.mode.0.is_multiple_of(16);
        if !rounds_to_nearest && operation.result.is_some_and(Type::is_float) {
            return None;
        }

        let (mut source_rows, mut staged) = (SourceRows::default(), Vec::new());
        let mut explicit = instruction.sources().copied();
        for (index, &kind) in operation.sources.iter().enumerate() {
            let argument = explicit.next().or_else(|| match kind {
                Type::Flag => {
                    Some(Argument::plain(Role::Source, Operand::Scalar(mask(instruction, VCC))))
                }
                Type::LaneIndex => Some(Argument::plain(Role::Source, Operand::Off)),
                // An instruction that accumulates reads its destination.
                _ => instruction.arguments.first().copied(),
            })?;
            let origin = match (Origin::new(instruction, &argument, kind)?, instruction.dpp) {
                (Origin::Vector(row), Some(dpp)) if index == 0 && kind.words() == 1 => {
                    Origin::OtherLane(row, dpp)
                }
                (_, Some(_)) if index == 0 => return None,
                (origin, _) => origin,
            };
            let transforms =
                transform::for_source(instruction, &argument, kind, &operation, context.mode);
            let row = match origin {
                Origin::Vector(row) if transforms.is_empty() => row,
                _ => {
                    let row = context.descriptor.first_spare_row() + 2 * index;
                    staged.push(Staged { origin, transforms, row, is_wide: kind.words() == 2 });
                    row
                }
            };
            source_rows[index] = [row as u16, row as u16 + 1];
        }
        Some(Self {
            source_rows,
            staged: staged.into(),
            destination: None,
            masks: Box::default(),
            dpp: instruction.dpp,
            operation,
        })
    }

    #[inline(always)]
    fn compute(&self, wave: &mut Wave, slot: usize) {
        for staged in &self.staged {
            staged.fill(wave);
        }
        (self.operation.apply)(&wave.rows, &self.source_rows, wave.lanes, &mut wave.results[slot]);
    }

    #[inline(always)]
    fn store(&self, wave: &mut Wave, slot: usize) {
        let exec = self.dpp.map_or(wave.exec(), |dpp| writing_lanes(dpp, wave.exec()));
        match &self.destination {
            Some(destination) if destination.is_plain && exec == wave.all_lanes() => {
                std::mem::swap(&mut wave.rows[destination.row], &mut wave.results[slot].words[0]);
            }
            Some(destination) => destination.store(wave, slot, exec),
            None => {}
        }
        for &mask in &self.masks {
            wave.write(mask, wave.results[slot].flags & exec);
        }
    }
}

/// The registers from `first` that hold a bit for each lane.
fn mask(instruction: &Instruction, first: u16) -> Span {
    Span { first, count: instruction.processor.mask_registers() }
}

#[derive(Clone, Copy)]
enum Origin {
    Vector(usize),
    OtherLane(usize, Dpp),
    Uniform(Uniform),
    /// Each lane takes its own bit.
    Flags(Uniform),
    LaneIndex,
}

impl Origin {
    fn new(instruction: &Instruction, argument: &Argument, kind: Type) -> Option<Self> {
        let kind = if is_mixed(instruction) && argument.op_sel_hi { Type::F16 } else { kind };
        match (argument.operand, kind) {
            (_, Type::LaneIndex) => Some(Self::LaneIndex),
            (operand, Type::Flag) => Uniform::new(operand, kind).map(Self::Flags),
            (Operand::Vector(span), _) => {
                (usize::from(span.count) == kind.words()).then_some(Self::Vector(span.first.into()))
            }
            (operand, _) => Uniform::new(operand, kind).map(Self::Uniform),
        }
    }
}

/// A source that is worked out into spare rows.
struct Staged {
    origin: Origin,
    transforms: Vec<Transform>,
    row: usize,
    is_wide: bool,
}

impl Staged {
    fn fill(&self, wave: &mut Wave) {
        let bits = match self.origin {
            Origin::Uniform(uniform) | Origin::Flags(uniform) => uniform.read(wave),
            _ => wave.exec(),
        };
        let (registers, spare) = wave.rows.split_at_mut(self.row);
        for (word, row) in spare.iter_mut().take(1 + usize::from(self.is_wide)).enumerate() {
            match self.origin {
                Origin::Vector(first) => row.0 = registers[first + word].0,
                Origin::OtherLane(first, dpp) => {
                    let value = |lane| {
                        valid_source(dpp, lane, bits).map_or(0, |from| registers[first].0[from])
                    };
                    row.0 = std::array::from_fn(value);
                }
                Origin::Uniform(_) => row.0 = [(bits >> (32 * word)) as u32; 64],
                Origin::Flags(_) => spread(bits, &mut row.0[..wave.lanes]),
                Origin::LaneIndex => row.0 = std::array::from_fn(|lane| lane as u32),
            }
        }
        apply_all(&self.transforms, spare, wave.lanes, self.is_wide);
    }
}

fn valid_source(dpp: Dpp, lane: usize, exec: u64) -> Option<usize> {
    dpp.source_of(lane).filter(|&from| dpp.reads_inactive_lanes || exec >> from & 1 != 0)
}

fn writing_lanes(dpp: Dpp, exec: u64) -> u64 {
    let has_value = |lane| dpp.reads_zero || valid_source(dpp, lane, exec).is_some();
    lanes_in(exec).filter(|&lane| dpp.enables(lane) && has_value(lane)).map(|lane| 1 << lane).sum()
}

/// Makes each lane non-zero if its bit is set.
fn spread(bits: u64, lanes: &mut [u32]) {
    let own_bits: [u32; 32] = std::array::from_fn(|lane| 1 << lane);
    for (half, bits) in lanes.as_chunks_mut().0.iter_mut().zip([bits as u32, (bits >> 32) as u32]) {
        *half = own_bits.map(|own| bits & own);
    }
}

fn apply_all(transforms: &[Transform], rows: &mut [Box<Row>], lanes: usize, is_wide: bool) {
    let [low, high, ..] = rows else { unreachable!("spare rows and results come in pairs") };
    for transform in transforms {
        transform.apply(&mut low.0[..lanes], &mut high.0[..lanes], is_wide);
    }
}

struct Destination {
    row: usize,
    words: usize,
    transforms: Vec<Transform>,
    part: Part,
    rest: Rest,
    /// Whether the result is one whole register, stored as it is.
    is_plain: bool,
}

impl Destination {
    fn new(
        instruction: &Instruction,
        kind: Type,
        operation: &Operation,
        context: &Context<'_>,
    ) -> Option<Self> {
        let argument = instruction.argument(Role::Destination)?;
        let is_high = argument.part == Part::Half(1) || instruction.mnemonic.contains("mixhi");
        let (part, rest) = match instruction.sdwa {
            Some(rest) => (argument.part, rest),
            None if kind.is_half() && (is_high || keeps_high_half(instruction)) => {
                (Part::Half(is_high.into()), Rest::Preserved)
            }
            None => (Part::Whole, Rest::Zeroed),
        };
        let transforms = transform::for_result(instruction, kind, operation, context.mode);
        let (row, words) = (first_row(argument.operand)?, kind.words());
        let is_plain = transforms.is_empty() && part == Part::Whole && words == 1;
        let fits = usize::from(argument.registers) == words;
        fits.then_some(Self { row, words, transforms, part, rest, is_plain })
    }

    fn store(&self, wave: &mut Wave, slot: usize, exec: u64) {
        let is_everywhere = exec == wave.all_lanes();
        let results = &mut wave.results[slot].words;
        apply_all(&self.transforms, results, wave.lanes, self.words == 2);
        for (row, result) in wave.rows[self.row..].iter_mut().zip(&mut results[..self.words]) {
            if self.part != Part::Whole {
                self.merge(&mut result.0[..wave.lanes], &row.0);
            }
            match is_everywhere {
                true => std::mem::swap(row, result),
                false => lanes_in(exec).for_each(|lane| row.0[lane] = result.0[lane]),
            }
        }
    }

    fn merge(&self, result: &mut [u32], old: &[u32]) {
        let (shift, width) = self.part.shift_and_width();
        let mask = u32::MAX >> (32 - width) << shift;
        for (new, old) in result.iter_mut().zip(old) {
            *new = match self.rest {
                Rest::Zeroed => *new << shift & mask,
                Rest::Preserved => *new << shift & mask | old & !mask,
                Rest::SignExtended => {
                    (((*new << (32 - width)) as i32 >> (32 - width)) << shift) as u32
                }
            };
        }
    }
}

/// Whether a 16-bit result leaves the other half of its register alone, rather than zero it.
fn keeps_high_half(instruction: &Instruction) -> bool {
    let name = instruction.name();
    let has_only_a_long_form = instruction.format == Format::Vop3 && name == instruction.mnemonic;
    match instruction.processor.family() {
        Gfx8 => false,
        Gfx9 if name.contains("legacy") => false,
        Gfx9 => {
            has_only_a_long_form
                || ["v_mac", "v_mad", "v_fma"].iter().any(|stem| name.starts_with(stem))
        }
        Gfx10 | Gfx11 | Gfx12 => true,
    }
}
