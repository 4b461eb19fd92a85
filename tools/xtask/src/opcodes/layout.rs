//! Where each encoding keeps its opcode and its register fields.

use hip_sim_isa::Family::{self, Gfx8, Gfx9, Gfx10, Gfx11, Gfx12};

/// An operand's name in the table, and the register number that marks it in a probe.
#[derive(Clone, Copy)]
struct Marker(&'static str, u128);

// Multiples of 16, because wide scalar operands must be aligned.
const DST: Marker = Marker("dst", 16);
const SRC0: Marker = Marker("src0", 32);
const SRC1: Marker = Marker("src1", 48);
const SRC2: Marker = Marker("src2", 64);
const CARRY: Marker = Marker("carry", 80);
const ADDR: Marker = Marker("addr", 32);
const DATA: Marker = Marker("data", 48);
const DATA1: Marker = Marker("data1", 64);
const BASE: Marker = Marker("base", 80);
const OFFSET: Marker = Marker("offset", 96);

/// In a nine-bit source field, VGPRs start here.
const FIRST_VGPR: u128 = 256;

/// How to probe one encoding.
#[derive(Default)]
pub struct Layout {
    pub name: &'static str,
    pub words: usize,
    pub opcode_at: u32,
    pub opcode_count: u128,
    /// Whether an operand that is no register is the 16-bit immediate.
    pub has_immediate: bool,
    markers: Vec<Marker>,
    /// For each field, the bits to try in it, the preferred ones first.
    choices: Vec<Vec<u128>>,
}

impl Layout {
    fn new(
        name: &'static str,
        words: usize,
        bits: u128,
        opcode_at: u32,
        opcode_count: u128,
    ) -> Self {
        let layout = Self { name, words, opcode_at, opcode_count, ..Self::default() };
        layout.trying(&[bits])
    }

    fn trying(mut self, bits: &[u128]) -> Self {
        self.choices.push(bits.to_vec());
        self
    }

    fn marking(mut self, marker: Marker, bits: &[u128]) -> Self {
        self.markers.push(marker);
        self.trying(bits)
    }

    /// A field that holds a register's number.
    fn register(self, marker: Marker, at: u32) -> Self {
        self.marking(marker, &[marker.1 << at, 0])
    }

    /// A field that names a register of either kind.
    fn source(self, marker: Marker, at: u32) -> Self {
        self.marking(marker, &[(FIRST_VGPR + marker.1) << at, marker.1 << at, 0])
    }

    fn immediate(self) -> Self {
        Self { has_immediate: true, ..self.trying(&[1, 0]) }
    }

    /// Every combination of the fields' choices, with the opcode left at zero.
    pub fn variants(&self) -> Vec<u128> {
        self.choices.iter().fold(vec![0], |variants, choices| {
            variants.iter().flat_map(|bits| choices.iter().map(move |more| bits | more)).collect()
        })
    }

    /// The name of the operand that register `number` marks.
    pub fn role_of(&self, number: u128) -> Option<&'static str> {
        self.markers.iter().find(|marker| marker.1 == number).map(|marker| marker.0)
    }
}

/// The encodings that compute kernels use. Image, export and interpolation ones are left out.
pub fn all(family: Family) -> Vec<Layout> {
    [scalar(family), vector(family), memory(family)].into_iter().flatten().collect()
}

/// The operand code of "no register" in an address field.
fn no_register(family: Family) -> u128 {
    match family {
        Gfx8 | Gfx9 => 0,
        Gfx10 => 125,
        Gfx11 | Gfx12 => 124,
    }
}

fn scalar(family: Family) -> Vec<Layout> {
    let (smem, immediate_offset, smem_opcode_at, smem_opcodes) = match family {
        Gfx8 | Gfx9 => (0xc000_0000, 1 << 17, 18, 256),
        Gfx10 | Gfx11 => (0xf400_0000, no_register(family) << 57, 18, 256),
        Gfx12 => (0xf400_0000, no_register(family) << 57, 13, 64),
    };
    vec![
        Layout::new("sop2", 1, 0x8000_0000, 23, 96)
            .register(DST, 16)
            .register(SRC0, 0)
            .register(SRC1, 8),
        Layout::new("sopk", 1, 0xb000_0000, 23, 29).register(DST, 16).immediate(),
        Layout::new("sop1", 1, 0xbe80_0000, 8, 256).register(DST, 16).register(SRC0, 0),
        Layout::new("sopc", 1, 0xbf00_0000, 16, 128).register(SRC0, 0).register(SRC1, 8),
        Layout::new("sopp", 1, 0xbf80_0000, 16, 128).immediate(),
        Layout::new("smem", 2, smem, smem_opcode_at, smem_opcodes)
            .register(DST, 6)
            .marking(BASE, &[BASE.1 / 2, 0])
            .trying(&[immediate_offset, 0]),
    ]
}

fn vector(family: Family) -> Vec<Layout> {
    let three_sources =
        |layout: Layout| layout.register(DST, 0).source(SRC0, 32).source(SRC1, 41).source(SRC2, 50);
    let (vop3, vop3_count, vop3p, vopd) = match family {
        Gfx8 => (0xd000_0000, 0x380, None, None),
        Gfx9 => (0xd000_0000, 0x380, Some(0xd380_0000), None),
        Gfx10 => (0xd400_0000, 0x400, Some(0xcc00_0000), None),
        Gfx11 | Gfx12 => (0xd400_0000, 0x400, Some(0xcc00_0000), Some(0xc800_0000_u128)),
    };
    let mut layouts = vec![
        Layout::new("vop2", 1, 0, 25, 62).register(DST, 17).source(SRC0, 0).register(SRC1, 9),
        Layout::new("vop1", 1, 0x7e00_0000, 9, 256).register(DST, 17).source(SRC0, 0),
        Layout::new("vopc", 1, 0x7c00_0000, 17, 256).source(SRC0, 0).register(SRC1, 9),
        // Without a carry, these bits are modifiers: prefer them clear.
        three_sources(Layout::new("vop3", 2, vop3, 16, vop3_count))
            .marking(CARRY, &[0, CARRY.1 << 8]),
    ];
    if let Some(vop3p) = vop3p {
        let op_sel_hi = 1 << 14 | 3 << 59;
        layouts
            .push(three_sources(Layout::new("vop3p", 2, vop3p, 16, 128)).trying(&[op_sel_hi, 0]));
    }
    if let Some(vopd) = vopd {
        let first_half_moves_v1 = vopd | 8 << 22 | 1 << 56 | (FIRST_VGPR + 1);
        let vopd = Layout::new("vopd", 2, first_half_moves_v1, 17, 32);
        layouts.push(vopd.register(DST, 48).source(SRC0, 32).register(SRC1, 41));
    }
    layouts
}

fn memory(family: Family) -> Vec<Layout> {
    let (ds_opcode_at, others) = match family {
        Gfx8 => (17, in_two_words(family, 128, 12, None)),
        Gfx9 => (17, in_two_words(family, 128, 12, Some((14, 13)))),
        Gfx10 => (18, in_two_words(family, 256, 12, Some((14, 13)))),
        Gfx11 => (18, in_two_words(family, 256, 54, Some((16, 55)))),
        Gfx12 => (18, in_three_words(family)),
    };
    let lds = Layout::new("ds", 2, 0xd800_0000, ds_opcode_at, 256)
        .register(DST, 56)
        .register(ADDR, 32)
        .register(DATA, 40)
        .register(DATA1, 48);
    std::iter::once(lds).chain(others).collect()
}

/// `segments` is where a flat instruction names its segment, and the bit that gives `scratch` a
/// vector address.
fn in_two_words(
    family: Family,
    buffer_opcodes: u128,
    offen: u32,
    segments: Option<(u32, u32)>,
) -> Vec<Layout> {
    let flat = |name, segment: u128| {
        let layout = Layout::new(name, 2, 0xdc00_0000 | segment, 18, 128);
        layout.register(DST, 56).register(ADDR, 32).register(DATA, 40)
    };
    let mut layouts = vec![
        Layout::new("mubuf", 2, 0xe000_0000, 18, buffer_opcodes)
            .register(DATA, 40)
            .marking(ADDR, &[ADDR.1 << 32 | 1 << offen, 0])
            .marking(BASE, &[(BASE.1 / 4) << 48, 0])
            .register(OFFSET, 56),
        flat("flat", 0).trying(&[no_register(family) << 48]),
    ];
    if let Some((segment_at, vector_address)) = segments {
        let scratch = flat("scratch", 1 << segment_at).register(BASE, 48);
        layouts.push(scratch.trying(&[0, 1 << vector_address]));
        layouts.push(flat("global", 2 << segment_at).register(BASE, 48));
    }
    layouts
}

fn in_three_words(family: Family) -> Vec<Layout> {
    let flat = |name, segment: u128| {
        let layout = Layout::new(name, 3, 0xec00_0000 | segment << 24, 14, 256);
        layout.register(DST, 32).register(ADDR, 64).register(DATA, 55)
    };
    let with_base = |layout: Layout| layout.marking(BASE, &[BASE.1, no_register(family)]);
    vec![
        // The typed accesses have the opcodes from 128.
        Layout::new("mubuf", 3, 0xc400_0000, 14, 128)
            .register(DATA, 32)
            .marking(ADDR, &[ADDR.1 << 64 | 1 << 62, 0])
            .register(BASE, 41)
            .register(OFFSET, 0),
        flat("flat", 0).trying(&[no_register(family)]),
        with_base(flat("scratch", 1)).trying(&[0, 1 << 49]),
        with_base(flat("global", 2)),
    ]
}
