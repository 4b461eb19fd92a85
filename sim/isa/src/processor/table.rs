//! Every simulated processor. After adding one, run `cargo xtask opcodes`.

use super::architecture::*;
use super::card::{Card, discrete, integrated};

pub(super) struct Row {
    pub target: &'static str,
    pub architecture: Architecture,
    pub card: Card,
}

const fn row(target: &'static str, architecture: Architecture, card: Card) -> Row {
    Row { target, architecture, card }
}

/// A target has the modes that the driver chooses by default. A card's figures are its PCI id, its
/// compute units, its clock in MHz and its memory in MiB.
pub(super) static ROWS: &[Row] = &[
    row("gfx803", GCN3, discrete("Radeon RX 580", [0x67df, 36, 1340, 8192])),
    row("gfx900:xnack-", VEGA, discrete("Radeon RX Vega 64", [0x687f, 64, 1546, 8192])),
    row("gfx902:xnack-", VEGA, integrated("Radeon Vega 11", [0x15dd, 11, 1250, 2048])),
    row("gfx904:xnack-", VEGA, discrete("Radeon Pro Vega 20", [0x69af, 20, 1283, 4096])),
    row("gfx906:sramecc+:xnack-", VEGA, discrete("Radeon VII", [0x66af, 60, 1750, 16384])),
    row("gfx908:sramecc+:xnack-", CDNA1, discrete("Instinct MI100", [0x738c, 120, 1502, 32768])),
    row("gfx909:xnack-", VEGA, integrated("Radeon Vega 3", [0x15d8, 3, 1200, 2048])),
    row("gfx90a:sramecc+:xnack-", CDNA2, discrete("Instinct MI210", [0x740f, 104, 1700, 65536])),
    row("gfx90c:xnack-", VEGA, integrated("Radeon Vega 8", [0x1638, 8, 2000, 2048])),
    row("gfx942:sramecc+:xnack-", CDNA3, discrete("Instinct MI300X", [0x74a1, 304, 2100, 196608])),
    row("gfx1010:xnack-", RDNA1, discrete("Radeon RX 5700 XT", [0x731f, 40, 1905, 8192])),
    row("gfx1011:xnack-", RDNA1, discrete("Radeon Pro 5600M", [0x7360, 40, 1035, 8192])),
    row("gfx1012:xnack-", RDNA1, discrete("Radeon RX 5500 XT", [0x7340, 22, 1845, 8192])),
    row("gfx1013:xnack-", RDNA1, integrated("Radeon BC-250", [0x13fe, 24, 2000, 8192])),
    row("gfx1030", RDNA2, discrete("Radeon RX 6800 XT", [0x73bf, 72, 2250, 16384])),
    row("gfx1031", RDNA2, discrete("Radeon RX 6700 XT", [0x73df, 40, 2581, 12288])),
    row("gfx1032", RDNA2, discrete("Radeon RX 6600 XT", [0x73ff, 32, 2589, 8192])),
    row("gfx1033", RDNA2, integrated("Radeon GPU of the Steam Deck", [0x163f, 8, 1600, 1024])),
    row("gfx1034", RDNA2, discrete("Radeon RX 6500 XT", [0x743f, 16, 2815, 4096])),
    row("gfx1035", RDNA2, integrated("Radeon 680M", [0x1681, 12, 2200, 2048])),
    row("gfx1036", RDNA2, integrated("Radeon 610M", [0x164e, 2, 2200, 512])),
    row("gfx1100", LARGE_RDNA3, discrete("Radeon RX 7900 XTX", [0x744c, 96, 2500, 24576])),
    row("gfx1101", LARGE_RDNA3, discrete("Radeon RX 7800 XT", [0x747e, 60, 2430, 16384])),
    row("gfx1102", RDNA3, discrete("Radeon RX 7600", [0x7480, 32, 2655, 8192])),
    row("gfx1103", RDNA3, integrated("Radeon 780M", [0x15bf, 12, 2700, 2048])),
    row("gfx1150", RDNA3_5, integrated("Radeon 890M", [0x150e, 16, 2900, 2048])),
    row("gfx1151", LARGE_RDNA3_5, integrated("Radeon 8060S", [0x1586, 40, 2900, 32768])),
    row("gfx1152", RDNA3_5, integrated("Radeon 860M", [0x1114, 8, 3000, 2048])),
    row("gfx1153", RDNA3_5, integrated("Radeon 820M", [0x1902, 2, 2800, 2048])),
    row("gfx1200", RDNA4, discrete("Radeon RX 9060 XT", [0x7590, 32, 3130, 16384])),
    row("gfx1201", RDNA4, discrete("Radeon RX 9070 XT", [0x7550, 64, 2970, 16384])),
];
