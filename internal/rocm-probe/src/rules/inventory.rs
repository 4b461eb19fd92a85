//! Joins the PCI bus and the topology into one list of GPUs.

use std::collections::{HashMap, HashSet};

use super::{Exam, Listed, xnack};
use crate::Severity::Warning;
use crate::hardware::pci::{Bus, Card};
use crate::hardware::products::{self, ProductNames};
use crate::hardware::topology::{Node, NodeKind, Properties, Topology};
use crate::{Gpu, codes};

/// Fills in the GPUs, and returns the cards that have no node, each with its place among them.
pub(super) fn take<'a>(
    exam: &mut Exam,
    bus: &'a Bus,
    topology: Option<&Topology>,
) -> Vec<(usize, &'a Card)> {
    let nodes = topology.map_or(&[][..], |topology| &topology.nodes);
    let ids = nodes.iter().filter_map(|node| properties(node)?.narrow("device_id"));
    let ids: Vec<u16> = ids.chain(bus.cards.iter().filter_map(|card| card.device_id)).collect();
    let names = ProductNames::read(exam.root, &ids);
    // Backwards, so that the first card of a slot stays.
    let slots: HashMap<_, _> = bus.cards.iter().rev().map(|c| (c.address.slot(), c)).collect();
    let card_of = |node: &Node| slots.get(&properties(node)?.address()?.slot()).copied();
    let taken: HashSet<_> = nodes.iter().filter_map(card_of).map(|card| card.address).collect();
    let mut spare = Vec::from_iter(bus.cards.iter().filter(|card| !taken.contains(&card.address)));

    let mut without_atomics = Vec::new();
    for node in nodes {
        if let NodeKind::Cpu = node.kind {
            exam.cpu_nodes.push(node.number);
            continue;
        }
        let card = card_of(node).or_else(|| claim(&mut spare, node));
        let mut gpu = card.map_or_else(Gpu::default, |card| from_card(card, &names));
        gpu.node = Some(node.number);
        match &node.kind {
            NodeKind::Gpu(properties) => {
                fill_in(&mut gpu, exam, node, properties);
                let revision = card.and_then(|card| card.revision);
                gpu.name = gpu.device_id.and_then(|id| names.get(id, revision));
                if !gpu.is_integrated && node.lacks_pcie_atomics(exam.root) {
                    gpu.lacks_pcie_atomics = true;
                    without_atomics.push(exam.gpus.len());
                }
                exam.reports_queue_sizes |= properties.get("cwsr_size").is_some();
                let unique_id = properties.get("unique_id").unwrap_or(0);
                exam.listed.push(Listed { gpu: exam.gpus.len(), unique_id });
            }
            NodeKind::Barred => gpu.obstacle = Some(super::devices::BARRED.to_owned()),
            _ if card.is_some() => gpu.obstacle = Some("its topology cannot be read".to_owned()),
            _ => continue,
        }
        exam.gpus.push(gpu);
    }
    if !without_atomics.is_empty() {
        let summary = format!(
            "the slot of {} has no PCIe atomics, so kernels that use printf or assert fail with \
             hipErrorIllegalState (401); hip-rs's own kernels use neither",
            exam.names(&without_atomics)
        );
        let fix = "if another program fails so, move the card to a slot that is wired to the CPU";
        exam.report(codes::PCIE_ATOMICS_MISSING, Warning, summary, fix);
    }
    let first = exam.gpus.len();
    exam.gpus.extend(spare.iter().map(|card| from_card(card, &names)));
    (first..).zip(spare).collect()
}

fn properties(node: &Node) -> Option<&Properties> {
    if let NodeKind::Gpu(properties) = &node.kind { Some(properties) } else { None }
}

/// For a node whose address is unknown or on no card: the first spare card that it could be.
fn claim<'a>(spare: &mut Vec<&'a Card>, node: &Node) -> Option<&'a Card> {
    let device_id = properties(node).and_then(|properties| properties.narrow::<u16>("device_id"));
    let could_be = |card: &&Card| {
        card.driver.as_deref().is_none_or(|driver| driver == "amdgpu")
            && card.device_id.zip(device_id).is_none_or(|(card, node)| card == node)
    };
    let place = spare.iter().position(|card| could_be(card) && card.driver.is_some());
    Some(spare.remove(place.or_else(|| spare.iter().position(could_be))?))
}

fn from_card(card: &Card, names: &ProductNames) -> Gpu {
    let target = card.device_id.and_then(products::processor);
    Gpu {
        pci_address: Some(card.address),
        device_id: card.device_id,
        name: card.device_id.and_then(|id| names.get(id, card.revision)),
        target,
        reported_target: target,
        is_integrated: target.is_some_and(products::is_integrated),
        ..Gpu::default()
    }
}

fn fill_in(gpu: &mut Gpu, exam: &Exam, node: &Node, properties: &Properties) {
    let processor = properties.processor();
    let with_modes = |processor| {
        products::with_modes(
            processor,
            properties.has_sramecc_on(),
            xnack::forecast(exam, processor),
        )
    };
    let slot_agrees =
        |own: &crate::PciAddress| gpu.pci_address.is_none_or(|c| c.slot() == own.slot());
    gpu.pci_address = properties.address().filter(slot_agrees).or(gpu.pci_address);
    gpu.device_id = properties.narrow("device_id").or(gpu.device_id);
    gpu.target = processor.map(with_modes);
    gpu.reported_target = gpu.target;
    gpu.compute_units = properties.compute_units();
    gpu.vram_bytes = node.vram_bytes(exam.root);
    gpu.is_integrated = processor.is_some_and(products::is_integrated)
        || properties.get("cpu_cores_count") > Some(0);
    gpu.render_minor = properties.narrow("drm_render_minor");
}
