//! What the hazard rules ask of an instruction: its unit, and the registers it reads and writes.

use crate::decode::{EXEC, Format, Instruction, M0, Operand, Role, Span};
use crate::execute::{RegisterSet, Wait};
use crate::semantics::Product;

/// The part of a compute unit that carries out an instruction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unit {
    /// The scalar ALU, with branches and waits.
    Scalar,
    ScalarMemory,
    /// The vector ALU.
    Vector,
    VectorMemory,
    Lds,
}

pub(super) struct Effects {
    pub instruction: Instruction,
    /// The mnemonic without the suffix that names its encoding.
    pub name: &'static str,
    pub unit: Unit,
    pub product: Option<Product>,
    /// Without the mask in EXEC, which every vector instruction reads.
    pub reads: RegisterSet,
    pub writes: RegisterSet,
}

// The counters `vmcnt`, `vscnt` and `lgkmcnt`, as bits of a set.
pub(super) const LOADS: u8 = 1;
pub(super) const STORES: u8 = 2;
pub(super) const LDS_AND_SCALAR: u8 = 4;

/// Instructions whose "destination" field names a register that they only read.
const READ_THEIR_DESTINATION: [&str; 5] =
    ["s_cmpk_", "s_setreg_", "s_waitcnt_", "s_store_", "s_buffer_store_"];
const ACCUMULATE: [&str; 4] = ["mac_", "dot2c_", "dot4c_", "dot2acc_"];
const TRANSCENDENTAL: [&str; 7] =
    ["v_exp_", "v_log_", "v_rcp_", "v_rsq_", "v_sqrt_", "v_sin_", "v_cos_"];

/// The set of `count` scalar registers from `first`.
pub(super) fn scalars(first: u16, count: u8) -> RegisterSet {
    RegisterSet::of(Operand::Scalar(Span { first, count }))
}

impl Effects {
    pub fn new(instruction: Instruction) -> Self {
        use Format::*;
        let unit = match instruction.format {
            Sop2 | Sopk | Sop1 | Sopc | Sopp => Unit::Scalar,
            Smem => Unit::ScalarMemory,
            Vop2 | Vop1 | Vopc | Vop3 | Vop3p | Vopd => Unit::Vector,
            Mubuf | Flat | Scratch | Global => Unit::VectorMemory,
            Ds => Unit::Lds,
        };
        let (mut reads, mut writes) = (RegisterSet::default(), RegisterSet::default());
        for operation in std::iter::once(&instruction).chain(instruction.dual.as_deref()) {
            add_registers(operation, &mut reads, &mut writes);
        }
        Self {
            name: instruction.name(),
            unit,
            product: Product::of(&instruction),
            reads,
            writes,
            instruction,
        }
    }

    pub fn is_any(&self, prefixes: &[&str]) -> bool {
        prefixes.iter().any(|prefix| self.name.starts_with(prefix))
    }

    pub fn is_branch(&self) -> bool {
        self.instruction.format == Format::Sopp && self.is_any(&["s_branch", "s_cbranch"])
    }

    pub fn is_transcendental(&self) -> bool {
        self.instruction.format != Format::Vop2 && self.is_any(&TRANSCENDENTAL)
    }

    /// How many wait states it puts between the instructions on either side of it.
    pub fn wait_states(&self) -> u8 {
        if self.name == "s_nop" { (self.instruction.immediate() & 15) as u8 + 1 } else { 1 }
    }

    /// The set of counters that it waits to reach zero.
    pub fn drains(&self) -> u8 {
        let Wait { loads, stores, lds, .. } = Wait::of(&self.instruction).unwrap_or_default();
        let counters = [(loads, LOADS), (stores, STORES), (lds, LDS_AND_SCALAR)];
        counters.iter().filter(|(count, _)| *count == Some(0)).map(|(_, counter)| counter).sum()
    }

    /// The registers of the operand in `role`.
    pub fn operand(&self, role: Role) -> RegisterSet {
        RegisterSet::of(self.instruction.operand(role))
    }

    /// The registers of one of the ALU's inputs.
    pub fn source(&self, index: usize) -> RegisterSet {
        let source = self.instruction.sources().nth(index);
        RegisterSet::of(source.map_or(Operand::Off, |source| source.operand))
    }

    /// Whether it is the vector ALU's, and writes any of `registers`.
    pub fn computes(&self, registers: &RegisterSet) -> bool {
        self.unit == Unit::Vector && self.writes.overlaps(registers)
    }
}

fn add_registers(operation: &Instruction, reads: &mut RegisterSet, writes: &mut RegisterSet) {
    let name = operation.name();
    let only_reads = READ_THEIR_DESTINATION.iter().any(|prefix| name.starts_with(prefix));
    let accumulates = ACCUMULATE.iter().any(|mark| name.contains(mark));
    let swaps = name.starts_with("v_swap");
    for argument in &operation.arguments {
        let registers = RegisterSet::of(argument.operand);
        let is_result = matches!(argument.role, Role::Destination | Role::ScalarDestination);
        if (is_result && !only_reads) || swaps {
            writes.add(&registers);
        }
        if !is_result || only_reads || accumulates || swaps {
            reads.add(&registers);
        }
    }
    let exec = scalars(EXEC, 2);
    let changes_exec = name.contains("_saveexec_") || name.contains("_wrexec_");
    if changes_exec || name.starts_with("s_cbranch_exec") {
        reads.add(&exec);
    }
    if changes_exec || name.starts_with("v_cmpx_") {
        writes.add(&exec);
    }
    if name.starts_with("s_set_gpr_idx_") && name != "s_set_gpr_idx_off" {
        writes.add(&scalars(M0, 1));
    }
}
