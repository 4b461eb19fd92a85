//! The state of one wave.

use half::f16;

use super::barrier::Deferred;
use super::counters::Counters;
use super::space::{PRIVATE_APERTURE, SHARED_APERTURE};
use crate::decode::{EXEC, Operand, Span};
use crate::descriptor::{Descriptor, FloatMode};
use crate::semantics::{MOST_SOURCES, Results, Row, Type};

/// What a register holds until it is written: a NaN of every width, and no valid address.
const POISON: u32 = 0x7fff_7eef;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Running,
    AtBarrier,
    Ended,
}

pub(crate) struct Wave {
    /// The vector registers, then two rows for each source that must be prepared before use.
    #[expect(clippy::vec_box, reason = "a result is swapped in, not copied")]
    pub rows: Vec<Box<Row>>,
    pub scalars: [u32; 128],
    pub lanes: usize,
    pub mode: FloatMode,
    pub status: Status,
    pub next_block: u64,
    pub executed: u64,
    /// The addresses of the calls that it is inside, from the outermost.
    pub calls: Vec<u64>,
    pub(super) scc: bool,
    /// Whether it is between the two halves of a split barrier.
    pub(super) has_signalled: bool,
    /// What it did there that must be checked, or must take effect, after the barrier.
    pub(super) deferred: Vec<Deferred>,
    pub(super) counters: Counters,
    /// One for each operation of a `vopd` pair.
    pub(super) results: [Results; 2],
    /// Each lane's private memory, one after the other.
    pub(super) private: Vec<u8>,
}

impl Wave {
    pub fn new(descriptor: &Descriptor) -> Self {
        let lanes = descriptor.processor.wave_size() as usize;
        Self {
            rows: vec![Box::new(Row::ZERO); descriptor.first_spare_row() + 2 * MOST_SOURCES],
            scalars: [0; 128],
            lanes,
            mode: descriptor.float_mode,
            status: Status::Ended,
            next_block: 0,
            executed: 0,
            calls: Vec::new(),
            scc: false,
            has_signalled: false,
            deferred: Vec::new(),
            counters: Counters::new(descriptor.processor),
            results: Default::default(),
            private: vec![0; lanes * descriptor.private_bytes as usize],
        }
    }

    /// Readies it to run the kernel from its start, in the first `active` lanes.
    pub fn reset(&mut self, descriptor: &Descriptor, active: usize) {
        for file in descriptor.vector_files() {
            self.rows[file].iter_mut().for_each(|row| row.0[..self.lanes].fill(POISON));
        }
        self.scalars.fill(POISON);
        self.calls.clear();
        self.has_signalled = false;
        self.deferred.clear();
        self.private.fill(0xff);
        self.write(Span { first: EXEC, count: 2 }, u64::MAX >> (64 - active));
        self.counters = Counters::new(descriptor.processor);
        (self.mode, self.status) = (descriptor.float_mode, Status::Running);
        (self.next_block, self.executed, self.scc) = (descriptor.entry, 0, false);
    }

    pub(super) fn all_lanes(&self) -> u64 {
        u64::MAX >> (64 - self.lanes)
    }

    /// A bit for each active lane.
    #[inline]
    pub fn exec(&self) -> u64 {
        self.read(Span { first: EXEC, count: 2 }) & self.all_lanes()
    }

    /// Reads one or two scalar registers.
    #[inline]
    pub(super) fn read(&self, span: Span) -> u64 {
        let first = usize::from(span.first);
        let high = if span.count > 1 { self.scalars[first + 1] } else { 0 };
        u64::from(high) << 32 | u64::from(self.scalars[first])
    }

    /// Writes up to two scalar registers.
    #[inline]
    pub(super) fn write(&mut self, span: Span, value: u64) {
        for (register, word) in span.indices().zip([value as u32, (value >> 32) as u32]) {
            self.scalars[register] = word;
        }
    }
}

/// An operand that is the same in every lane.
#[derive(Clone, Copy)]
pub(super) enum Uniform {
    Register(Span),
    Constant(u64),
}

impl Uniform {
    /// `None` for a vector register, and for scalar ones that are too many or too few.
    pub fn new(operand: Operand, kind: Type) -> Option<Self> {
        let bits = match (operand, kind) {
            (Operand::Vector(_), _) => return None,
            (Operand::Scalar(span), _) => {
                let fits = kind == Type::Flag || usize::from(span.count) == kind.words();
                return fits.then_some(Self::Register(span));
            }
            (Operand::Null | Operand::Off, _) => 0,
            (Operand::SharedBase, _) => SHARED_APERTURE,
            (Operand::PrivateBase, _) => PRIVATE_APERTURE,
            (Operand::Integer(value), _) => i64::from(value).cast_unsigned(),
            (Operand::Float(value), Type::F16 | Type::PackedF16) => {
                f16::from_f64(value).to_bits().into()
            }
            (Operand::Float(value), Type::F64 | Type::Bits64 | Type::Signed64) => value.to_bits(),
            (Operand::Float(value), _) => (value as f32).to_bits().into(),
            (Operand::Literal(bits), Type::F64) => u64::from(bits) << 32,
            (Operand::Literal(bits), Type::Signed64) => i64::from(bits as i32).cast_unsigned(),
            (Operand::Literal(bits), _) => bits.into(),
        };
        let is_narrow = kind.words() == 1 && kind != Type::Flag;
        Some(Self::Constant(if is_narrow { bits & 0xffff_ffff } else { bits }))
    }

    #[inline]
    pub fn read(self, wave: &Wave) -> u64 {
        match self {
            Self::Register(span) => wave.read(span),
            Self::Constant(bits) => bits,
        }
    }
}

/// The scalar registers that an operand names: none for `null`.
pub(super) fn scalar_span(operand: Operand) -> Span {
    if let Operand::Scalar(span) = operand { span } else { Span { first: 0, count: 0 } }
}

/// The index of a vector operand's first register.
pub(super) fn first_row(operand: Operand) -> Option<usize> {
    if let Operand::Vector(span) = operand { Some(span.first.into()) } else { None }
}

/// The lanes whose bits are set, from the lowest.
pub(crate) fn lanes_in(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize % 64);
        mask &= mask.wrapping_sub(1);
        lane
    })
}
