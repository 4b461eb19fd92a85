//! The features that LLVM gives some members of a family and not others, and what each one means.
//!
//! The tests compare the members, the features and their holders with the installed LLVM's.
//! Processors are their names read as hexadecimal numbers.

use Role::{Harmless, Instructions, Workaround};

/// Processors that share an encoding, a kernel descriptor and a memory model.
pub(super) struct Family {
    pub(super) members: &'static [u32],
    pub(super) differences: &'static [Difference],
}

/// A role, LLVM's names of features with that role, and the members that have those features.
pub(super) type Difference = (Role, &'static [&'static str], &'static [u32]);

/// How a feature bears on running one processor's code on another.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// The code may use them, so a GPU must have them if the code's processor does.
    Instructions,
    /// The compiler makes up for it, so the code's processor must have it if the GPU does.
    Workaround,
    /// It cannot make a compute kernel go wrong. A comment gives the reason.
    Harmless,
}

const fn alike(members: &'static [u32]) -> Family {
    Family { members, differences: &[] }
}

pub(super) const FAMILIES: &[Family] = &[
    Family {
        members: &[0x600, 0x601, 0x602],
        // Speeds.
        differences: &[(Harmless, &["fast-fmaf", "half-rate-64-ops"], &[0x600])],
    },
    Family {
        members: &[0x700, 0x701, 0x702, 0x703, 0x704, 0x705],
        differences: &[
            // Speeds.
            (Harmless, &["fast-fmaf"], &[0x701, 0x702]),
            (Harmless, &["half-rate-64-ops"], &[0x701]),
            // The count of banks changes only how a pixel shader interpolates.
            (Harmless, &["ldsbankcount16"], &[0x702, 0x703, 0x705]),
            (Harmless, &["ldsbankcount32"], &[0x700, 0x701, 0x704]),
        ],
    },
    Family {
        members: &[0x801, 0x802, 0x803, 0x805, 0x810],
        differences: &[
            // A layout of registers, which both sides must agree on.
            (Instructions, &["unpacked-d16-vmem"], &[0x801, 0x802, 0x803, 0x805]),
            (Workaround, &["unpacked-d16-vmem"], &[0x801, 0x802, 0x803, 0x805]),
            (Workaround, &["sgpr-init-bug"], &[0x802, 0x805]),
            // Other code cannot be replayed after a page fault.
            (Workaround, &["xnack-support"], &[0x801, 0x810]),
            (Workaround, &["image-gather4-d16-bug", "image-store-d16-bug"], &[0x810]),
            // As on gfx7.
            (Harmless, &["fast-fmaf", "half-rate-64-ops"], &[0x801]),
            (Harmless, &["ldsbankcount16"], &[0x810]),
            (Harmless, &["ldsbankcount32"], &[0x801, 0x802, 0x803, 0x805]),
        ],
    },
    Family {
        members: &[0x900, 0x902, 0x904, 0x906, 0x908, 0x909, 0x90c],
        differences: &[
            // One opcode, which the first group rounds twice and the second once.
            (Instructions, &["mad-mix-insts"], &[0x900, 0x902, 0x909, 0x90c]),
            (Instructions, &["fma-mix-insts"], &[0x904, 0x906, 0x908]),
            (
                Instructions,
                &["dl-insts", "dot1-insts", "dot2-insts", "dot7-insts", "dot10-insts"],
                &[0x906, 0x908],
            ),
            (
                Instructions,
                &[
                    "mai-insts",
                    "atomic-buffer-global-pk-add-f16-no-rtn-insts",
                    "atomic-fadd-no-rtn-insts",
                    "dot3-insts",
                    "dot4-insts",
                    "dot5-insts",
                    "dot6-insts",
                    "pk-fmac-f16-inst",
                ],
                &[0x908],
            ),
            // With ECC on, a load of 16 bits clears the register's other half.
            (Workaround, &["sramecc-support"], &[0x906, 0x908]),
            // It is in the matrix instructions, which no other member's code has.
            (Harmless, &["mfma-inline-literal-bug"], &[0x908]),
            // A speed.
            (Harmless, &["half-rate-64-ops"], &[0x906, 0x908]),
        ],
    },
    alike(&[0x90a]),
    alike(&[0x940]),
    alike(&[0x941]),
    alike(&[0x942]),
    alike(&[0x950]),
    Family {
        members: &[0x1010, 0x1011, 0x1012, 0x1013],
        differences: &[
            (
                Instructions,
                &["dot1-insts", "dot2-insts", "dot5-insts", "dot6-insts", "dot7-insts"],
                &[0x1011, 0x1012],
            ),
            (Instructions, &["dot10-insts"], &[0x1011, 0x1012]),
            (Instructions, &["gfx10_a-encoding"], &[0x1013]),
        ],
    },
    alike(&[0x1030, 0x1031, 0x1032, 0x1033, 0x1034, 0x1035, 0x1036]),
    Family {
        // gfx1154 is later than LLVM 22. Its definition since then is gfx1153's.
        members: &[0x1100, 0x1101, 0x1102, 0x1103, 0x1150, 0x1151, 0x1152, 0x1153, 0x1154],
        differences: &[
            (Instructions, &["salu-float", "dpp-src1-sgpr"], RDNA3_5),
            (
                Workaround,
                &[
                    "valu-trans-use-hazard",
                    "mad-intra-fwd-bug",
                    "msaa-load-dst-sel-bug",
                    "priv-enabled-trap2-nop-bug",
                ],
                &[0x1100, 0x1101, 0x1102, 0x1103],
            ),
            (Workaround, &["user-sgpr-init16-bug"], &[0x1100, 0x1102]),
            // Only graphics shaders export, and LLVM leaves this workaround out of kernels.
            (Harmless, &["required-export-priority"], RDNA3_5),
            // It reorders texture samples. LLVM's own gfx11-generic code makes no allowance for it.
            (Harmless, &["point-sample-accel"], &[0x1150, 0x1151, 0x1152]),
            // Whether the registers suffice is checked for each kernel.
            (Harmless, &["allocate1_5xvgprs"], &[0x1100, 0x1101, 0x1151]),
        ],
    },
    // Later than LLVM 22. The three have one definition.
    alike(&[0x1170, 0x1171, 0x1172]),
    alike(&[0x1200, 0x1201]),
    Family {
        members: &[0x1250, 0x1251],
        differences: &[
            (Instructions, &["dpp-64bit"], &[0x1251]),
            (Workaround, &["setreg-vgpr-msb-fixup"], &[0x1250]),
        ],
    },
];

const RDNA3_5: &[u32] = &[0x1150, 0x1151, 0x1152, 0x1153, 0x1154];
