//! Works out where each lane of a memory instruction goes.

use super::buffer::Buffer;
use super::space::{Addresses, PRIVATE_APERTURE, SHARED_APERTURE, is_in};
use super::wave::{Uniform, Wave, first_row, lanes_in, scalar_span};
use crate::decode::{Format, Instruction, M0, Operand, Role};
use crate::descriptor::Descriptor;
use crate::fault::Checked;
use crate::semantics::{Row, Type};
use crate::{Family, FaultKind, Feature};

/// An instruction's address operands.
#[derive(Clone, Copy)]
pub(super) struct Addressing {
    format: Format,
    family: Family,
    /// Whether it is an LDS access whose address would lose its low bits.
    needs_aligned_lds: bool,
    /// Whether it is an LDS access that would be dropped at or beyond M0.
    is_limited_by_m0: bool,
    /// The rows of the vector part's low and high word.
    vector: [Option<usize>; 2],
    scalar: Uniform,
    /// The first of a buffer descriptor's registers.
    descriptor: usize,
    pub constant: i64,
}

impl Addressing {
    pub fn new(instruction: &Instruction) -> Option<Self> {
        let (address, base) = (instruction.operand(Role::Address), instruction.operand(Role::Base));
        let is_wide = matches!(address, Operand::Vector(span) if span.count == 2);
        let scalar = match instruction.format {
            Format::Mubuf => Uniform::new(instruction.operand(Role::ScalarOffset), Type::Bits32),
            Format::Global => Uniform::new(base, Type::Bits64),
            _ => Uniform::new(base, Type::Bits32),
        };
        let (processor, is_lds) = (instruction.processor, instruction.format == Format::Ds);
        Some(Self {
            format: instruction.format,
            family: processor.family(),
            needs_aligned_lds: is_lds && !processor.has(Feature::UnalignedLds),
            is_limited_by_m0: is_lds && processor.has(Feature::LdsLimitInM0),
            vector: [first_row(address), first_row(address).filter(|_| is_wide).map(|row| row + 1)],
            scalar: scalar?,
            descriptor: scalar_span(base).first.into(),
            constant: instruction.offset.into(),
        })
    }

    /// Fills `addresses`, and gives the active lanes that no range check has dropped.
    #[inline]
    pub fn resolve(
        &self,
        wave: &Wave,
        bytes: usize,
        is_lenient: bool,
        addresses: &mut Addresses,
    ) -> Checked<u64> {
        let [low, high] = self.vector.map(|row| row.map_or(&Row::ZERO, |row| &wave.rows[row]));
        let (scalar, exec) = (self.scalar.read(wave), wave.exec());
        let uniform = scalar.wrapping_add_signed(self.constant);
        let lanes = addresses[..wave.lanes].iter_mut().zip(low.0.iter().zip(&high.0));
        let narrow = |low: u32, uniform: u64| u64::from(low.wrapping_add(uniform as u32));
        match self.format {
            Format::Ds => lanes.for_each(|(to, (&low, _))| *to = narrow(low, uniform)),
            Format::Scratch => {
                lanes.for_each(|(to, (&low, _))| *to = PRIVATE_APERTURE + narrow(low, uniform));
            }
            Format::Mubuf => {
                let words = std::array::from_fn(|word| wave.scalars[self.descriptor + word]);
                match Buffer::new(self.family, words, is_lenient) {
                    _ if exec == 0 => {}
                    Err(violation) => return Err(violation),
                    Ok(Buffer::Private { offset }) => {
                        let uniform = (offset + scalar) / wave.lanes as u64 + self.constant as u64;
                        lanes.for_each(|(to, (&low, _))| {
                            *to = PRIVATE_APERTURE + narrow(low, uniform)
                        });
                    }
                    Ok(Buffer::Raw(buffer)) => {
                        let mut kept = 0;
                        for lane in lanes_in(exec) {
                            let offset = u64::from(low.0[lane]) + self.constant as u64;
                            let address = buffer.address(offset, scalar, bytes as u64);
                            let address = address.map_err(|violation| violation.in_lane(lane))?;
                            addresses[lane] = address.unwrap_or(0);
                            kept |= u64::from(address.is_some()) << lane;
                        }
                        return Ok(kept);
                    }
                }
            }
            _ => lanes.for_each(|(to, (&low, &high))| {
                *to = (u64::from(high) << 32 | u64::from(low)).wrapping_add(uniform);
            }),
        }
        if self.format == Format::Global {
            check_is_global(addresses, exec)?;
        }
        if self.needs_aligned_lds {
            check_alignment(bytes.next_power_of_two(), addresses, exec)?;
        }
        if self.is_limited_by_m0 {
            check_limit_in_m0(wave, bytes, addresses, exec)?;
        }
        Ok(exec)
    }
}

fn check_is_global(addresses: &Addresses, lanes: u64) -> Checked {
    let is_local = |address| is_in(SHARED_APERTURE, address) || is_in(PRIVATE_APERTURE, address);
    lanes_in(lanes).find(|&lane| is_local(addresses[lane])).map_or(Ok(()), |lane| {
        let detail = "a global instruction is given the address of LDS or of private memory";
        Err(FaultKind::OutOfBounds.because(detail).in_lane(lane))
    })
}

fn check_limit_in_m0(wave: &Wave, bytes: usize, addresses: &Addresses, lanes: u64) -> Checked {
    let limit = wave.scalars[usize::from(M0)];
    let beyond = |lane: &usize| addresses[*lane] + bytes as u64 > limit.into();
    let first_beyond = (limit != u32::MAX).then(|| lanes_in(lanes).find(beyond)).flatten();
    first_beyond.map_or(Ok(()), |lane| {
        let detail = format!("LDS address {} is beyond the limit {limit} in m0", addresses[lane]);
        Err(FaultKind::LdsOutOfBounds.because(detail).in_lane(lane))
    })
}

/// The alignment that an instruction needs because of a hardware bug or the model.
#[derive(Clone, Copy)]
pub(super) struct Alignment {
    format: Format,
    /// See [`Feature::LdsMisalignedBug`].
    of_wide_lds: bool,
    /// See [`Model::requires_aligned_words`](crate::Model::requires_aligned_words).
    of_words: bool,
}

impl Alignment {
    pub fn new(format: Format, descriptor: &Descriptor) -> Self {
        let of_wide_lds =
            descriptor.processor.has(Feature::LdsMisalignedBug) && descriptor.spans_two_units;
        Self { format, of_wide_lds, of_words: descriptor.model.requires_aligned_words }
    }

    #[inline]
    pub fn check(self, bytes: usize, addresses: &Addresses, lanes: u64) -> Checked {
        if self.of_wide_lds && bytes > 4 {
            let in_lds = lanes_in_lds(self.format, addresses, lanes);
            check_alignment(bytes.next_power_of_two(), addresses, in_lds)?;
        }
        if self.of_words { check_alignment(bytes.min(4), addresses, lanes) } else { Ok(()) }
    }
}

/// Those of `lanes` in which an instruction of this format reaches LDS.
pub(super) fn lanes_in_lds(format: Format, addresses: &Addresses, lanes: u64) -> u64 {
    match format {
        Format::Ds => lanes,
        Format::Flat => lanes_in(lanes)
            .filter(|&lane| is_in(SHARED_APERTURE, addresses[lane]))
            .fold(0, |mask, lane| mask | 1 << lane),
        _ => 0,
    }
}

/// `alignment` is a power of two.
pub(super) fn check_alignment(alignment: usize, addresses: &Addresses, lanes: u64) -> Checked {
    let is_misaligned = |address: u64| address & (alignment as u64 - 1) != 0;
    if !is_misaligned(addresses.iter().fold(0, |all, address| all | address)) {
        return Ok(());
    }
    lanes_in(lanes).find(|&lane| is_misaligned(addresses[lane])).map_or(Ok(()), |lane| {
        let detail = format!("the address {:#x} is no multiple of {alignment}", addresses[lane]);
        Err(FaultKind::Misaligned.because(detail).in_lane(lane))
    })
}
