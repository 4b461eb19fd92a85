//! The provider of one session: it claims nodes, and compiles each group of them.

use std::cell::RefCell;
use std::collections::HashSet;
use std::ffi::c_char;
use std::sync::Mutex;

use anyhow::Result;

use super::NAME;
use super::api::{Log, check, guard, list, ort, release, slice};
use super::compute::Subgraph;
use super::generated::*;
use super::reader::Reader;
use super::tensor::Foreign;
use crate::gpu::{Gpu, locked};
use crate::graph::partition;
use crate::program::Program;
use crate::weights::Weights;

#[repr(C)]
pub struct Provider {
    table: OrtEp,
    gpu: &'static Gpu,
    log: Log,
    weights: Mutex<Weights>,
    /// ONNX Runtime may ask about one graph several times.
    reports: Mutex<HashSet<String>>,
}

impl Provider {
    pub fn new(gpu: &'static Gpu, log: Log) -> Self {
        let table = OrtEp {
            ort_version_supported: ORT_API_VERSION,
            GetName: Some(name),
            GetCapability: Some(claim),
            Compile: Some(compile),
            ReleaseNodeComputeInfos: Some(release_subgraphs),
            OnRunEnd: Some(end_run),
            ..Default::default()
        };
        Self { table, gpu, log, weights: Mutex::new(Weights::new(gpu)), reports: Mutex::default() }
    }

    unsafe fn compile(&self, graph: *const OrtGraph, fused: *const OrtNode) -> Result<Subgraph> {
        let weights = RefCell::new(locked(&self.weights));
        // SAFETY: as the caller promises. A constant is in the host's memory, and is copied at once.
        let graph = self.gpu.work(|worker| unsafe {
            let upload = |name: &str, tensor: &Foreign| {
                Ok(weights
                    .borrow_mut()
                    .upload(worker, name, tensor.data_type, &tensor.shape, tensor.host_bytes())?
                    .into())
            };
            Reader::new(Some(&upload))
                .read(&list!(Graph_GetNumNodes, Graph_GetNodes, graph)?, Some(fused))
        })?;
        let (nodes, program) = (graph.nodes.len(), Program::compile(graph)?);
        let (steps, device) = (program.operators().join(" "), &self.gpu.device);
        self.log.inform(&format!("{nodes} nodes run on {device}, in these steps: {steps}"));
        Ok(Subgraph::new(self.gpu, program))
    }
}

unsafe extern "C" fn end_run(this: *mut OrtEp, _: *const OrtRunOptions, _: bool) -> OrtStatusPtr {
    // SAFETY: it is a `Provider`.
    let Provider { gpu, log, weights, .. } = unsafe { &*this.cast::<Provider>() };
    guard(|| {
        if log.is_verbose() {
            let (memory, weights) = (gpu.device.memory_statistics(), locked(weights).bytes());
            let (peak, held) = (memory.peak_in_use, memory.in_use + memory.cached);
            log.inform(&format!(
                "Bytes on {}: weights {weights}, most in use {peak}, held {held}",
                gpu.device
            ));
        }
        Ok(())
    })
}

extern "C" fn name(_: *const OrtEp) -> *const c_char {
    NAME.as_ptr()
}

unsafe extern "C" fn claim(
    this: *mut OrtEp,
    graph: *const OrtGraph,
    claims: *mut OrtEpGraphSupportInfo,
) -> OrtStatusPtr {
    // SAFETY: it is a `Provider`, and the nodes are the graph's.
    guard(|| unsafe {
        let (provider, nodes) =
            (&*this.cast::<Provider>(), list!(Graph_GetNumNodes, Graph_GetNodes, graph)?);
        let partition = partition::divide(&Reader::new(None).read(&nodes, None)?);
        if let Some(report) =
            partition.report().filter(|report| locked(&provider.reports).insert(report.clone()))
        {
            provider.log.warn(&report);
        }
        let options = OrtNodeFusionOptions {
            ort_version_supported: ORT_API_VERSION,
            drop_constant_initializers: true,
        };
        partition.groups.iter().try_for_each(|group| {
            let group = Vec::from_iter(group.iter().map(|&index| nodes[index]));
            check(ort!(plugin EpGraphSupportInfo_AddNodesToFuse(claims, group.as_ptr(), group.len(), &options)))
        })
    })
}

unsafe extern "C" fn compile(
    this: *mut OrtEp,
    graphs: *mut *const OrtGraph,
    fused: *mut *const OrtNode,
    count: usize,
    compiled: *mut *mut OrtNodeComputeInfo,
    _: *mut *mut OrtNode,
) -> OrtStatusPtr {
    // SAFETY: it is a `Provider`, and each list has `count` entries.
    guard(|| unsafe {
        let (provider, pairs) =
            (&*this.cast::<Provider>(), slice(graphs, count).iter().zip(slice(fused, count)));
        let all = pairs
            .map(|(&graph, &fused)| provider.compile(graph, fused))
            .collect::<Result<Vec<_>>>()?;
        for (index, subgraph) in all.into_iter().enumerate() {
            compiled.add(index).write(Box::into_raw(Box::new(subgraph)).cast());
        }
        Ok(())
    })
}

unsafe extern "C" fn release_subgraphs(
    _: *mut OrtEp,
    compiled: *mut *mut OrtNodeComputeInfo,
    count: usize,
) {
    // SAFETY: they are from `compile`.
    unsafe {
        slice(compiled, count).iter().for_each(|subgraph| release::<Subgraph>(subgraph.cast()))
    }
}
