//! The provider of one session: it claims nodes, and compiles each group of them.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};
use std::ffi::c_char;
use std::sync::Mutex;

use anyhow::Result;

use super::NAME;
use super::api::{Log, check, get, guard, list, ort, release, slice, text};
use super::compute::Subgraph;
use super::generated::*;
use super::reader::Reader;
use super::tensor::Foreign;
use crate::gpu::{Gpu, locked};
use crate::graph::Graph;
use crate::graph::partition::{self, Left};
use crate::program::{Program, Replays};
use crate::weights::Weights;

#[repr(C)]
pub struct Provider {
    table: OrtEp,
    gpu: &'static Gpu,
    log: Log,
    weights: Mutex<Weights>,
    /// For each graph, the nodes that are left to the CPU. ONNX Runtime asks again after it has inlined functions or
    /// folded constants, so they are logged only when the first run starts.
    left: Mutex<BTreeMap<Vec<String>, Vec<Left>>>,
    settings: Settings,
}

/// What the session's options ask for.
pub struct Settings {
    /// If so, a node that is left fails the session, and there is no run to wait for.
    pub forbids_cpu: bool,
    pub uses_graphs: bool,
}

impl Provider {
    pub fn new(gpu: &'static Gpu, log: Log, settings: Settings) -> Self {
        let table = OrtEp {
            ort_version_supported: ORT_API_VERSION,
            GetName: Some(name),
            GetCapability: Some(claim),
            Compile: Some(compile),
            ReleaseNodeComputeInfos: Some(release_subgraphs),
            OnRunStart: Some(start_run),
            OnRunEnd: Some(end_run),
            ..Default::default()
        };
        Self {
            table,
            gpu,
            log,
            weights: Mutex::new(Weights::new(gpu)),
            left: Mutex::default(),
            settings,
        }
    }

    /// `outputs` tells the graph from the model's others.
    fn note_left(&self, outputs: Vec<String>, graph: &Graph, left: Vec<Left>) {
        let taken = HashSet::<&str>::from_iter(
            graph.nodes.iter().filter(|node| node.is_taken).map(|node| &*node.label),
        );
        let mut all = locked(&self.left);
        let noted = all.entry(outputs).or_default();
        noted.retain(|earlier| taken.contains(&*earlier.label));
        noted.extend(left);
    }

    fn report_left(&self) {
        let left = std::mem::take(&mut *locked(&self.left));
        if let Some(report) = partition::report(left.values().flatten()) {
            self.log.warn(&report);
        }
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
        let log = self.log;
        let replays = || Replays::new(self.gpu, move |message| log.inform(message));
        Ok(Subgraph::new(self.gpu, program, self.settings.uses_graphs.then(replays)))
    }
}

unsafe extern "C" fn start_run(this: *mut OrtEp, _: *const OrtRunOptions) -> OrtStatusPtr {
    // SAFETY: it is a `Provider`.
    let provider = unsafe { &*this.cast::<Provider>() };
    guard(|| {
        provider.report_left();
        Ok(())
    })
}

unsafe extern "C" fn end_run(this: *mut OrtEp, _: *const OrtRunOptions, _: bool) -> OrtStatusPtr {
    // SAFETY: it is a `Provider`.
    let Provider { gpu, log, weights, .. } = unsafe { &*this.cast::<Provider>() };
    guard(|| {
        if log.is_verbose() {
            let (memory, weights) = (gpu.device.memory_statistics(), locked(weights).bytes());
            let (peak, held) = (memory.peak_in_use, memory.in_use + memory.cached);
            log.inform(&format!(
                "Bytes on {}: weights {weights}, most in use {peak}, held {held}, graphs {}",
                gpu.device,
                gpu.graph_bytes()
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
        let outputs = list!(Graph_GetNumOutputs, Graph_GetOutputs, graph)?.into_iter();
        let outputs = outputs
            .map(|output| Ok(text(get!(GetValueInfoName(output))?)))
            .collect::<Result<_>>()?;
        let graph = Reader::new(None).read(&nodes, None)?;
        let partition = partition::divide(&graph);
        provider.note_left(outputs, &graph, partition.left);
        if provider.settings.forbids_cpu {
            provider.report_left();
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
