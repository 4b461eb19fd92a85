//! Writes an instruction in the syntax of LLVM's assembler.

use std::fmt::{self, Display, Formatter};

use super::{
    Argument, EXEC, FIRST_ACCUMULATOR, Format, Instruction, M0, Operand, Part, Rest, Role, Span,
    TTMP, VCC, accumulating,
};
use crate::Family::{self, Gfx8, Gfx9, Gfx10, Gfx11, Gfx12};

impl Display for Instruction {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.sdwa {
            Some(_) => write!(f, "{}_sdwa", self.name())?,
            None if self.dpp.is_none() => f.write_str(self.mnemonic)?,
            None if matches!(self.format, Format::Vop3 | Format::Vop3p) => {
                write!(f, "{}_e64_dpp", self.name())?
            }
            None => write!(f, "{}_dpp", self.name())?,
        }
        let arguments = self.arguments.iter().filter(|argument| self.shows(argument));
        for (index, argument) in arguments.enumerate() {
            write!(f, "{} {}", if index == 0 { "" } else { "," }, self.argument_text(argument))?;
        }
        self.write_offset(f)?;
        self.write_selectors(f)?;
        write!(f, "{}", self.broadcasts)?;
        self.write_cache_policy(f)?;
        if self.clamp {
            f.write_str(" clamp")?;
        }
        self.write_sdwa(f)?;
        self.dpp.map_or(Ok(()), |dpp| write!(f, " {dpp}"))?;
        self.dual.as_ref().map_or(Ok(()), |second| write!(f, " :: {second}"))
    }
}

impl Instruction {
    fn shows(&self, argument: &Argument) -> bool {
        let is_absent_offset = self.format == Format::Smem && argument.operand == Operand::Null;
        !(is_absent_offset && argument.role == Role::ScalarOffset)
    }

    /// Whether `abs` and `neg` mean what they say, and not `neg_hi` and `neg_lo`.
    fn has_plain_signs(&self) -> bool {
        self.format != Format::Vop3p || self.mnemonic.contains("_mix")
    }

    fn argument_text(&self, argument: &Argument) -> String {
        let mut text = operand_text(argument.operand, self.processor.family());
        // LLVM takes a 16-bit literal whose upper half is set only as a negative number.
        if let Operand::Literal(bits @ 0xffff_8000..0xffff_fff0) = argument.operand
            && self.mnemonic.contains("16")
        {
            text = bits.cast_signed().to_string();
        }
        // Written plainly, a small literal would be assembled as an inline constant.
        if let (Role::Source, Operand::Literal(..=64 | 0xffff_fff0..)) =
            (argument.role, argument.operand)
            && !["mk_", "ak_", "imm32"].iter().any(|mark| self.mnemonic.contains(mark))
        {
            text = format!("lit({text})");
        }
        if argument.names_half && matches!(argument.operand, Operand::Vector(_)) {
            text += if argument.part == Part::Half(1) { ".h" } else { ".l" };
        }
        if argument.sign_extend {
            text = format!("sext({text})");
        }
        if argument.abs && self.has_plain_signs() {
            text = format!("|{text}|");
        }
        if argument.neg && self.has_plain_signs() {
            let is_register = matches!(argument.operand, Operand::Scalar(_) | Operand::Vector(_));
            text = if is_register { format!("-{text}") } else { format!("neg({text})") };
        }
        text
    }

    fn write_offset(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let has_register = matches!(self.operand(Role::ScalarOffset), Operand::Scalar(_));
        if self.format == Format::Mubuf && self.operand(Role::Address) != Operand::Off {
            f.write_str(" offen")?;
        }
        match (self.format, self.offset) {
            (Format::Smem, offset) if !has_register && self.argument(Role::Base).is_some() => {
                write!(f, ", {offset}")
            }
            (_, 0) => Ok(()),
            (Format::Ds, offset) if self.has_two_addresses() => {
                write!(f, " offset0:{} offset1:{}", offset & 0xff, offset >> 8)
            }
            (_, offset) => write!(f, " offset:{offset}"),
        }
    }

    fn write_selectors(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if accumulating::is_one(self.mnemonic) {
            return Ok(());
        }
        let destination = self.argument(Role::Destination).filter(|_| self.format == Format::Vop3);
        let mut list = |name, is_set: fn(&Argument) -> bool, default| {
            let bits: Vec<_> = self.sources().chain(destination).map(is_set).collect();
            if bits.iter().all(|&bit| bit == default) {
                return Ok(());
            }
            let digits: Vec<_> = bits.iter().map(|&bit| if bit { "1" } else { "0" }).collect();
            write!(f, " {name}:[{}]", digits.join(","))
        };
        // LLVM takes this one's halves only as `.h`.
        let has_op_sel = !self.mnemonic.starts_with("v_cndmask_b16");
        if matches!(self.format, Format::Vop3 | Format::Vop3p) && has_op_sel {
            list("op_sel", |argument| argument.part == Part::Half(1), false)?;
        }
        if self.format == Format::Vop3p {
            list("op_sel_hi", |argument| argument.op_sel_hi, !self.has_plain_signs())?;
        }
        if !self.has_plain_signs() {
            list("neg_lo", |argument| argument.neg, false)?;
            list("neg_hi", |argument| argument.abs, false)?;
        }
        Ok(())
    }

    fn write_sdwa(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(rest) = self.sdwa else { return Ok(()) };
        let part_text = |part| match part {
            Part::Byte(index) => format!("BYTE_{index}"),
            Part::Half(index) => format!("WORD_{index}"),
            Part::Whole => "DWORD".to_owned(),
        };
        if let Some(destination) = self.argument(Role::Destination) {
            let rest = match rest {
                Rest::Zeroed => "PAD",
                Rest::SignExtended => "SEXT",
                Rest::Preserved => "PRESERVE",
            };
            write!(f, " dst_sel:{} dst_unused:UNUSED_{rest}", part_text(destination.part))?;
        }
        for (index, source) in self.sources().take(2).enumerate() {
            write!(f, " src{index}_sel:{}", part_text(source.part))?;
        }
        Ok(())
    }
}

fn operand_text(operand: Operand, family: Family) -> String {
    match operand {
        Operand::Scalar(span) => scalar_text(span, family),
        Operand::Vector(span) => vector_text(span),
        Operand::Integer(value) => value.to_string(),
        Operand::Float(value) => format!("{value:?}"),
        Operand::Literal(bits) => format!("{bits:#x}"),
        Operand::Null => "null".into(),
        Operand::Off => "off".into(),
        Operand::SharedBase => "src_shared_base".into(),
        Operand::PrivateBase => "src_private_base".into(),
    }
}

fn scalar_text(span: Span, family: Family) -> String {
    let names_102_to_105 = match family {
        Gfx8 | Gfx9 => true,
        Gfx10 | Gfx11 | Gfx12 => false,
    };
    let pair = match span.first & !1 {
        102 if names_102_to_105 => "flat_scratch",
        104 if names_102_to_105 => "xnack_mask",
        VCC => "vcc",
        EXEC => "exec",
        M0 => return "m0".into(),
        first if TTMP.contains(&first) => return format!("ttmp{}", span.first - TTMP.start),
        _ => return span_text('s', span),
    };
    match (span.count, span.first % 2) {
        (1, 0) => format!("{pair}_lo"),
        (1, _) => format!("{pair}_hi"),
        _ => pair.into(),
    }
}

pub(crate) fn vector_text(span: Span) -> String {
    match span.first.checked_sub(FIRST_ACCUMULATOR) {
        Some(first) => span_text('a', Span { first, ..span }),
        None => span_text('v', span),
    }
}

fn span_text(file: char, span: Span) -> String {
    match span.count {
        1 => format!("{file}{}", span.first),
        _ => format!("{file}[{}:{}]", span.first, span.indices().end - 1),
    }
}
