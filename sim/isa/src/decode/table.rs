//! The opcode tables, which `cargo xtask opcodes` asks LLVM's disassembler for.

use std::collections::HashMap;
use std::sync::OnceLock;

use crate::processor::{OPCODE_TABLES, Processor};

/// An encoding, named as in AMD's manuals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Format {
    Sop2,
    Sopk,
    Sop1,
    Sopc,
    Sopp,
    Smem,
    Vop2,
    Vop1,
    Vopc,
    Vop3,
    Vop3p,
    Vopd,
    Ds,
    Mubuf,
    Flat,
    Scratch,
    Global,
}

/// What an operand is to its instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// A vector result.
    Destination,
    /// A scalar result, a carry or a comparison's mask. `sopk` may read it too.
    ScalarDestination,
    /// An input of the ALU.
    Source,
    /// The 16 bits of `sopk` and `sopp`.
    Immediate,
    Address,
    Data,
    SecondData,
    /// A scalar address or a buffer descriptor.
    Base,
    ScalarOffset,
}

/// Where in an encoding an operand is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    /// The field that the format has for the role.
    Own,
    /// The format's first, second or third source field.
    Source(usize),
    /// The field that `vop3` has in place of its modifiers.
    Carry,
    /// Nowhere: it is always VCC.
    Vcc,
    /// The word after the instruction.
    Literal,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    pub role: Role,
    pub field: Field,
    pub registers: u8,
    /// Whether it names half a register, as gfx11's 16-bit operands do.
    pub half: bool,
}

#[derive(Debug)]
pub(super) struct Opcode {
    pub mnemonic: &'static str,
    pub slots: Vec<Slot>,
}

type Table = HashMap<(Format, u32), Opcode>;

pub(super) fn look_up(processor: Processor, format: Format, op: u32) -> Option<&'static Opcode> {
    static TABLES: [OnceLock<Table>; OPCODE_TABLES.len()] = [const { OnceLock::new() }; _];
    let index = processor.opcode_table()?;
    TABLES[index].get_or_init(|| parse(OPCODE_TABLES[index].1)).get(&(format, op))
}

fn parse(text: &'static str) -> Table {
    let mut table = Table::new();
    let mut format = Format::Sop2;
    for line in text.lines().filter(|line| !line.starts_with('#')) {
        let mut words = line.split_whitespace();
        match (words.next(), words.next()) {
            (Some(heading), None) => format = parse_heading(heading),
            (Some(op), Some(mnemonic)) => {
                let mut slots = Vec::new();
                words.for_each(|word| slots.push(parse_slot(word, &slots)));
                let op = op.parse().expect("a line starts with its opcode");
                table.insert((format, op), Opcode { mnemonic, slots });
            }
            (None, _) => {}
        }
    }
    table
}

fn parse_heading(heading: &str) -> Format {
    match heading {
        "[sop2]" => Format::Sop2,
        "[sopk]" => Format::Sopk,
        "[sop1]" => Format::Sop1,
        "[sopc]" => Format::Sopc,
        "[sopp]" => Format::Sopp,
        "[smem]" => Format::Smem,
        "[vop2]" => Format::Vop2,
        "[vop1]" => Format::Vop1,
        "[vopc]" => Format::Vopc,
        "[vop3]" => Format::Vop3,
        "[vop3p]" => Format::Vop3p,
        "[vopd]" => Format::Vopd,
        "[ds]" => Format::Ds,
        "[mubuf]" => Format::Mubuf,
        "[flat]" => Format::Flat,
        "[scratch]" => Format::Scratch,
        "[global]" => Format::Global,
        _ => unreachable!("the opcode table has a section {heading}"),
    }
}

fn parse_slot(word: &str, earlier: &[Slot]) -> Slot {
    let (word, half) = word.strip_suffix(".l").map_or((word, false), |word| (word, true));
    let (name, registers) = word.split_once('*').unwrap_or((word, "1"));
    let follows_a_source = earlier.iter().any(|slot| slot.role == Role::Source);
    let (role, field) = match name {
        "dst" => (Role::Destination, Field::Own),
        "sdst" => (Role::ScalarDestination, Field::Own),
        "carry" => (Role::ScalarDestination, Field::Carry),
        "vcc" if follows_a_source => (Role::Source, Field::Vcc),
        "vcc" => (Role::ScalarDestination, Field::Vcc),
        "src0" => (Role::Source, Field::Source(0)),
        "src1" => (Role::Source, Field::Source(1)),
        "src2" => (Role::Source, Field::Source(2)),
        "literal" => (Role::Source, Field::Literal),
        "imm" => (Role::Immediate, Field::Own),
        "addr" => (Role::Address, Field::Own),
        "data" => (Role::Data, Field::Own),
        "data1" => (Role::SecondData, Field::Own),
        "base" => (Role::Base, Field::Own),
        "offset" => (Role::ScalarOffset, Field::Own),
        _ => unreachable!("the opcode table has an operand {name}"),
    };
    Slot { role, field, registers: registers.parse().expect("a count follows `*`"), half }
}
