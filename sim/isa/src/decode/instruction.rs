//! A decoded instruction: everything that its bits say, and nothing of what it does.

use super::{Broadcasts, CachePolicy, Dpp, Format, Operand, Role};
use crate::Processor;

/// Some of a register's bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Part {
    Byte(u8),
    Half(u8),
    #[default]
    Whole,
}

impl Part {
    /// The position of its lowest bit, and how many it has.
    pub fn shift_and_width(self) -> (u32, u32) {
        match self {
            Self::Byte(index) => (8 * u32::from(index), 8),
            Self::Half(index) => (16 * u32::from(index), 16),
            Self::Whole => (0, 32),
        }
    }
}

/// What becomes of the bits of a destination outside its [`Part`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rest {
    Zeroed,
    SignExtended,
    Preserved,
}

/// An operand, with the modifiers that belong to it alone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Argument {
    pub role: Role,
    pub operand: Operand,
    /// How many registers wide it is, even if it is a constant.
    pub registers: u8,
    /// Chosen by SDWA, by `op_sel`, or by gfx11's `.h`. In `vop3p`, the low result's input.
    pub part: Part,
    /// Whether the assembler writes it with `.l` or `.h`.
    pub names_half: bool,
    pub sign_extend: bool,
    /// In `vop3p`, the bit that AMD calls `neg_hi`.
    pub abs: bool,
    pub neg: bool,
    pub op_sel_hi: bool,
}

impl Argument {
    pub fn plain(role: Role, operand: Operand) -> Self {
        let registers = match operand {
            Operand::Scalar(span) | Operand::Vector(span) => span.count,
            _ => 1,
        };
        Self {
            role,
            operand,
            registers,
            part: Part::Whole,
            names_half: false,
            sign_extend: false,
            abs: false,
            neg: false,
            op_sel_hi: false,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Instruction {
    pub processor: Processor,
    pub format: Format,
    pub mnemonic: &'static str,
    /// Its length in 32-bit words.
    pub words: usize,
    /// In the assembler's order.
    pub arguments: Vec<Argument>,
    pub clamp: bool,
    /// Present if the instruction has an SDWA word.
    pub sdwa: Option<Rest>,
    pub dpp: Option<Dpp>,
    /// A memory instruction's constant offset. Two-address LDS instructions have one a byte.
    pub offset: i32,
    pub cache: CachePolicy,
    pub broadcasts: Broadcasts,
    /// The second operation of a `vopd` pair.
    pub dual: Option<Box<Instruction>>,
}

impl Instruction {
    /// The mnemonic without the suffix that names its encoding.
    pub fn name(&self) -> &'static str {
        let short = self.mnemonic.strip_suffix("_e32");
        short.or(self.mnemonic.strip_suffix("_e64")).unwrap_or(self.mnemonic)
    }

    /// Whether it reads `vcc` though no argument names it.
    pub(crate) fn implies_vcc(&self) -> bool {
        let readers = ["s_cbranch_vcc", "v_div_fmas", "v_dual_cndmask"];
        readers.iter().any(|prefix| self.mnemonic.starts_with(prefix))
    }

    pub fn argument(&self, role: Role) -> Option<&Argument> {
        self.arguments.iter().find(|argument| argument.role == role)
    }

    /// The operand in `role`, or [`Operand::Off`].
    pub fn operand(&self, role: Role) -> Operand {
        self.argument(role).map_or(Operand::Off, |argument| argument.operand)
    }

    pub fn sources(&self) -> impl Iterator<Item = &Argument> + Clone {
        self.arguments.iter().filter(|argument| argument.role == Role::Source)
    }

    pub fn uses_vector_registers(&self) -> bool {
        self.arguments.iter().any(|argument| matches!(argument.operand, Operand::Vector(_)))
    }

    /// The 16 bits of `sopk` and `sopp`.
    pub fn immediate(&self) -> u16 {
        if let Operand::Literal(bits) = self.operand(Role::Immediate) { bits as u16 } else { 0 }
    }

    /// Where it leads as a branch or a call, if `next` is the address after it.
    pub fn branch_target(&self, next: u64) -> u64 {
        next.wrapping_add_signed(4 * i64::from(self.immediate().cast_signed()))
    }

    /// Whether it is an LDS instruction that reaches two addresses.
    pub fn has_two_addresses(&self) -> bool {
        ["read2", "write2", "wrxchg2", "2addr"].iter().any(|mark| self.mnemonic.contains(mark))
    }
}
