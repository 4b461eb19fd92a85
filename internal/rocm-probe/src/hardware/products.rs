//! What a PCI id and a target tell about a GPU.

use std::ops::RangeInclusive;

use hsaco::Target;

use crate::escape;
use crate::files::Root;

/// PCI ids, their processor, and what was sold with it.
type Chip = (&'static [RangeInclusive<u16>], &'static str, &'static str);

/// The target matters for kernels that do not report it, and for a card with no driver.
const CHIPS: &[Chip] = &[
    (&[0x1304..=0x131d], "gfx700", "Kaveri graphics"),
    (&[0x67a0..=0x67be], "gfx701", "Radeon R9 290/390"),
    (&[0x9870..=0x9877], "gfx801", "Carrizo graphics"),
    (&[0x6920..=0x6939], "gfx802", "Radeon R9 285/380"),
    (&[0x7300..=0x730f], "gfx803", "Radeon R9 Fury"),
    (&[0x67c0..=0x67df, 0x6fdf..=0x6fdf], "gfx803", "Radeon RX 470/480/570/580/590"),
    (&[0x67e0..=0x67ff], "gfx803", "Radeon RX 460/560"),
    (&[0x6980..=0x699f], "gfx803", "Radeon RX 540/550"),
    (&[0x694c..=0x694f], "gfx803", "Radeon RX Vega M"),
    (&[0x6860..=0x6860], "gfx900", "Instinct MI25"),
    (&[0x6861..=0x687f], "gfx900", "Radeon Vega 56/64"),
    (&[0x15d8..=0x15d8, 0x15dd..=0x15dd], "gfx902", "Raven graphics"),
    (&[0x69a0..=0x69af], "gfx904", "Radeon Pro Vega 16/20"),
    (&[0x66a0..=0x66a7], "gfx906", "Instinct MI50/MI60 or Radeon Pro VII"),
    (&[0x66af..=0x66af], "gfx906", "Radeon VII"),
    (&[0x7388..=0x7390], "gfx908", "Instinct MI100"),
    (&[0x7408..=0x7410], "gfx90a", "Instinct MI210/MI250"),
    (&[0x15e7..=0x15e7, 0x1636..=0x1638, 0x164c..=0x164c], "gfx90c", "Renoir/Cezanne graphics"),
    (&[0x74a0..=0x74bd], "gfx942", "Instinct MI300 series"),
    (&[0x75a0..=0x75a3, 0x75b0..=0x75b3], "gfx950", "Instinct MI350 series"),
    (&[0x7310..=0x731f], "gfx1010", "Radeon RX 5600/5700"),
    (&[0x7360..=0x7362], "gfx1011", "Radeon Pro V520/5600M"),
    (&[0x7340..=0x734f], "gfx1012", "Radeon RX 5300/5500"),
    (&[0x13f9..=0x13fe, 0x143f..=0x143f], "gfx1013", "Cyan Skillfish graphics"),
    (&[0x73a0..=0x73bf], "gfx1030", "Radeon RX 6800/6900"),
    (&[0x73c0..=0x73df], "gfx1031", "Radeon RX 6700/6750"),
    (&[0x73e0..=0x73ff], "gfx1032", "Radeon RX 6600/6650"),
    (&[0x1435..=0x1435, 0x163f..=0x163f], "gfx1033", "Van Gogh graphics"),
    (&[0x7420..=0x743f], "gfx1034", "Radeon RX 6400/6500"),
    (&[0x164d..=0x164d, 0x1681..=0x1681], "gfx1035", "Radeon 660M/680M"),
    (&[0x13c0..=0x13c0, 0x164e..=0x164e], "gfx1036", "Raphael/Granite Ridge graphics"),
    (&[0x7448..=0x745e], "gfx1100", "Radeon RX 7900"),
    (&[0x7460..=0x7461], "gfx1101", "Radeon Pro V710"),
    (&[0x7470..=0x747e], "gfx1101", "Radeon RX 7700/7800"),
    (&[0x7480..=0x7499], "gfx1102", "Radeon RX 7600"),
    (&[0x15bf..=0x15bf, 0x15c8..=0x15c8, 0x1900..=0x1901], "gfx1103", "Radeon 740M/760M/780M"),
    (&[0x150e..=0x150e], "gfx1150", "Radeon 880M/890M"),
    (&[0x1586..=0x1586], "gfx1151", "Radeon 8050S/8060S"),
    (&[0x1114..=0x1114], "gfx1152", "Radeon 840M/860M"),
    (&[0x7590..=0x7590], "gfx1200", "Radeon RX 9060"),
    (&[0x7550..=0x7551], "gfx1201", "Radeon RX 9070"),
];

/// libdrm's list of product names.
const NAME_LISTS: [&str; 2] =
    ["/opt/amdgpu/share/libdrm/amdgpu.ids", "/usr/share/libdrm/amdgpu.ids"];

fn chip(device_id: u16) -> Option<&'static Chip> {
    CHIPS.iter().find(|chip| chip.0.iter().any(|ids| ids.contains(&device_id)))
}

pub(crate) fn processor(device_id: u16) -> Option<Target> {
    chip(device_id)?.1.parse().ok()
}

/// Whether kernels have been known to report `older` for the APU `newer`.
pub(super) fn is_successor(newer: Target, older: Target) -> bool {
    matches!(
        (&*newer.processor(), &*older.processor()),
        ("gfx90c", "gfx902") | ("gfx1035", "gfx1033")
    )
}

/// Whether GPUs of this processor are part of a CPU.
///
/// The topology cannot tell, since most have a node like a card's, and HIP says so only from 6.2.
pub fn is_integrated(target: Target) -> bool {
    matches!(
        (target.major(), target.minor(), target.stepping()),
        (7, 0, 0 | 3)
            | (8, 0, 1)
            | (8, 1, 0)
            | (9, 0, 2 | 9 | 12)
            | (10, 1, 3)
            | (10, 3, 3 | 5..)
            | (11, 0, 3)
            | (11, 5 | 7, _)
    )
}

/// `processor` with those of the two modes that it has.
pub(crate) fn with_modes(processor: Target, sramecc: bool, xnack: bool) -> Target {
    let version = (processor.major(), processor.minor(), processor.stepping());
    let has_sramecc = matches!(version, (9, 0, 6 | 8 | 10) | (9, 4.., _));
    let has_xnack = matches!(version, (8, 0, 1) | (8, 1, _) | (9, ..) | (10, 1, _));
    let mut name = processor.processor();
    for (feature, has, is_on) in [(":sramecc", has_sramecc, sramecc), (":xnack", has_xnack, xnack)]
    {
        if has {
            name.extend([feature, if is_on { "+" } else { "-" }]);
        }
    }
    name.parse().unwrap_or(processor)
}

/// The exact products of some PCI ids, where libdrm is installed.
pub(crate) struct ProductNames(String);

impl ProductNames {
    pub(crate) fn read(root: &Root, device_ids: &[u16]) -> ProductNames {
        let is_wanted = |line: &str| row(line).is_some_and(|row| device_ids.contains(&row.0));
        let list = NAME_LISTS.iter().find_map(|file| root.lines(file, is_wanted).ok());
        ProductNames(list.unwrap_or_default())
    }

    pub(crate) fn get(&self, device_id: u16, revision: Option<u32>) -> Option<String> {
        let mut rows = self.0.lines().filter_map(row);
        let exact = rows.find(|row| (row.0, Some(row.1)) == (device_id, revision));
        exact.map(|row| row.2).or(chip(device_id).map(|chip| chip.2)).map(escape)
    }
}

fn row(line: &str) -> Option<(u16, u32, &str)> {
    let mut fields = line.splitn(3, ',').map(str::trim);
    let device_id = u16::from_str_radix(fields.next()?, 16).ok()?;
    let revision = u32::from_str_radix(fields.next()?, 16).ok()?;
    Some((device_id, revision, fields.next().filter(|name| (1..100).contains(&name.len()))?))
}
