//! AMD's cards on the PCI bus, where they show even with no driver.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::files::{Fault, Root};

const DEVICES: &str = "/sys/bus/pci/devices";
const MOST_CARDS: usize = 1024;
const AMD_GRAPHICS: u32 = 0x1002;
const DISPLAY_AND_ACCELERATOR_CLASSES: [u32; 2] = [0x03, 0x12];

/// Where a device is on the PCI bus. It prints as `0000:03:00.0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct PciAddress {
    pub domain: u32,
    pub bus: u8,
    pub device: u8,
    pub function: u8,
}

impl PciAddress {
    /// The domain, bus and device, which the partitions of one card share.
    pub fn slot(self) -> [u32; 3] {
        [self.domain, self.bus.into(), self.device.into()]
    }

    fn parse(name: &str) -> Option<PciAddress> {
        let fields: Vec<_> = name.split([':', '.']).collect();
        let [domain, bus, device, function] = fields[..] else { return None };
        let [bus, device, function] =
            [bus, device, function].map(|f| u8::from_str_radix(f, 16).ok());
        let domain = u32::from_str_radix(domain, 16).ok()?;
        Some(PciAddress { domain, bus: bus?, device: device?, function: function? })
    }
}

impl fmt::Display for PciAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let PciAddress { domain, bus, device, function } = self;
        write!(f, "{domain:04x}:{bus:02x}:{device:02x}.{function:x}")
    }
}

pub(crate) struct Card {
    pub(crate) address: PciAddress,
    pub(crate) device_id: Option<u16>,
    pub(crate) revision: Option<u32>,
    pub(crate) driver: Option<String>,
}

#[derive(Default)]
pub(crate) struct Bus {
    pub(crate) is_listed: bool,
    pub(crate) cards: Vec<Card>,
    /// The first file that may hide a card.
    pub(crate) damage: Option<(PathBuf, Fault)>,
}

impl Bus {
    pub(crate) fn read(root: &Root) -> Bus {
        // Other vendors' devices stay out of a capture.
        let untraced = root.untraced();
        let may_be_amds = |name: &str| {
            let vendor = number(&untraced, &Path::new(DEVICES).join(name).join("vendor"));
            vendor.map_or_else(|fault| fault != Fault::ABSENT, |vendor| vendor == AMD_GRAPHICS)
        };
        let names = match root.list(DEVICES, may_be_amds) {
            Ok(names) => names,
            Err(Fault::ABSENT) => return Bus::default(),
            Err(fault) => return Bus { damage: Some((DEVICES.into(), fault)), ..Bus::default() },
        };
        let mut bus = Bus { is_listed: true, ..Bus::default() };
        for name in names {
            let Some(address) = name.to_str().and_then(PciAddress::parse) else { continue };
            match Card::read(root, &Path::new(DEVICES).join(name), address) {
                Ok(Some(_)) if bus.cards.len() == MOST_CARDS => {
                    return Bus { damage: Some((DEVICES.into(), Fault::TooLarge)), ..bus };
                }
                Ok(card) => bus.cards.extend(card),
                Err(damage) => _ = bus.damage.get_or_insert(damage),
            }
        }
        bus
    }
}

impl Card {
    /// `None` for a card's other functions, such as its sound.
    fn read(
        root: &Root,
        folder: &Path,
        address: PciAddress,
    ) -> Result<Option<Card>, (PathBuf, Fault)> {
        let read = |name| number(root, &folder.join(name));
        read("vendor").map_err(|fault| (folder.join("vendor"), fault))?;
        let is_gpu = match read("class") {
            Ok(class) => DISPLAY_AND_ACCELERATOR_CLASSES.contains(&(class >> 16)),
            Err(Fault::ABSENT) => address.function == 0,
            Err(fault) => return Err((folder.join("class"), fault)),
        };
        Ok(is_gpu.then(|| Card {
            address,
            device_id: read("device").ok().and_then(|id| id.try_into().ok()),
            revision: read("revision").ok(),
            driver: driver(root, folder),
        }))
    }
}

/// The memory that the firmware reserves for a GPU, as the graphics driver counts it.
pub(crate) fn reserved_memory(
    root: &Root,
    address: Option<PciAddress>,
    render_minor: Option<u32>,
) -> Option<u64> {
    let on_the_bus = address.map(|address| format!("{DEVICES}/{address}"));
    let by_node = render_minor.map(|minor| format!("/sys/class/drm/renderD{minor}/device"));
    on_the_bus.into_iter().chain(by_node).find_map(|folder| {
        let is_number = |line: &str| line.parse::<u64>().is_ok();
        root.lines(format!("{folder}/mem_info_vram_total"), is_number).ok()?.trim().parse().ok()
    })
}

fn driver(root: &Root, folder: &Path) -> Option<String> {
    if let Some(target) = root.link_target(folder.join("driver")) {
        return Some(target.file_name()?.to_string_lossy().into_owned());
    }
    let line = root.lines(folder.join("uevent"), |line| line.starts_with("DRIVER=")).ok()?;
    Some(line.lines().next()?.strip_prefix("DRIVER=")?.chars().take(64).collect())
}

fn number(root: &Root, file: &Path) -> Result<u32, Fault> {
    let parse = |text: &str| u32::from_str_radix(text.trim().trim_start_matches("0x"), 16).ok();
    let tidy = |text: &str| parse(text).map(|n| format!("{n:#06x}\n")).unwrap_or_default();
    parse(&root.excerpt(file, tidy)?).ok_or(Fault::Garbled)
}
