//! The rules, applied in the order in which the runtime meets each obstacle.
//!
//! Each stage works on the GPUs that the stages before it have left, so a cause is reported once
//! and its consequences not at all. A stage's finding is an error when it leaves no GPU.

mod devices;
mod driver;
mod hip;
mod idle_variables;
mod inventory;
mod loading;
mod miopen;
mod overrides;
mod permissions;
mod support;
mod visibility;
mod wsl;

use crate::files::Root;
use crate::hardware::pci::Bus;
use crate::hardware::topology::Topology;
use crate::libraries::Loader;
use crate::libraries::version::Release;
use crate::text::listed;
use crate::{Diagnosis, Finding, Gpu, Host, Libraries, Machine, Severity, Variables, codes};

/// A diagnosis in the making.
struct Exam<'a> {
    machine: &'a Machine,
    root: &'a Root,
    variables: &'a Variables,
    loader: &'a Loader<'a>,
    host: Host,
    gpus: Vec<Gpu>,
    /// The GPUs that are still in the running, in the runtime's order.
    listed: Vec<Listed>,
    /// The numbers of the topology's CPU nodes.
    cpu_nodes: Vec<u32>,
    release: Release,
    libraries: Libraries,
    /// Why HIP would not start at all.
    stopper: Option<String>,
    findings: Vec<Finding>,
}

#[derive(Clone, Copy)]
struct Listed {
    /// Its place in [`Exam::gpus`].
    gpu: usize,
    /// A serial number, which is why [`Gpu`] lacks it.
    unique_id: u64,
}

pub(crate) fn diagnose(machine: &Machine) -> Diagnosis {
    let Machine { root, variables } = machine;
    let loader = &Loader::new(machine);
    let mut exam = Exam {
        machine,
        root,
        variables,
        loader,
        host: Host::read(root),
        gpus: Vec::new(),
        listed: Vec::new(),
        cpu_nodes: Vec::new(),
        release: Release::default(),
        libraries: Libraries::default(),
        stopper: None,
        findings: Vec::new(),
    };
    let (bus, topology) = (Bus::read(root), Topology::read(root));
    let is_on_wsl = exam.host.is_wsl && topology.is_err() && bus.cards.is_empty();
    if is_on_wsl {
        wsl::check_gpu(&mut exam);
    } else {
        let leftovers = inventory::take(&mut exam, &bus, topology.as_ref().ok());
        driver::check(&mut exam, &bus, &topology, &leftovers);
        devices::check(&mut exam);
    }
    let hip = hip::check(&mut exam);
    if let Some(hip) = hip.as_ref().filter(|_| is_on_wsl) {
        wsl::check_runtime(&mut exam, hip);
    }
    let overrides = overrides::apply(&mut exam);
    let too_old = support::check_dropped(&mut exam);
    visibility::apply_rocr(&mut exam);
    // ROCr's list still counts them.
    exam.listed.retain(|listed| !too_old.contains(&listed.gpu));
    overrides::drop_unknown(&mut exam, &overrides);
    support::drop_too_new(&mut exam);
    visibility::apply_hip(&mut exam);
    overrides::judge(&mut exam, &overrides);
    idle_variables::check(&mut exam);
    if let Some(hip) = &hip {
        miopen::check(&mut exam, hip);
    }
    exam.finish()
}

impl Exam<'_> {
    fn report(
        &mut self,
        code: &'static str,
        severity: Severity,
        summary: impl AsRef<str>,
        fix: impl AsRef<str>,
    ) {
        self.findings.push(Finding::new(code, severity, summary, fix));
    }

    /// Takes GPUs out of the running.
    fn exclude(&mut self, gpus: &[usize], obstacle: &str) {
        self.listed.retain(|listed| !gpus.contains(&listed.gpu));
        for &gpu in gpus {
            self.gpus[gpu].obstacle.get_or_insert_with(|| obstacle.to_owned());
        }
    }

    /// Notes that HIP would not start. Later stages go on as if that were mended.
    fn stop(&mut self, obstacle: impl Into<String>) {
        self.stopper.get_or_insert(obstacle.into());
    }

    fn error_unless_a_gpu_is_left(&self, otherwise: Severity) -> Severity {
        if self.listed.is_empty() { Severity::Error } else { otherwise }
    }

    fn listed_where(&self, is_wanted: impl Fn(&Gpu) -> bool) -> Vec<usize> {
        self.listed
            .iter()
            .map(|listed| listed.gpu)
            .filter(|&gpu| is_wanted(&self.gpus[gpu]))
            .collect()
    }

    fn names(&self, gpus: &[usize]) -> String {
        listed(gpus.iter().map(|&gpu| self.gpus[gpu].to_string()))
    }

    fn has_error(&self) -> bool {
        self.findings.iter().any(|finding| finding.severity == Severity::Error)
    }

    fn finish(mut self) -> Diagnosis {
        for (index, listed) in self.listed.iter().enumerate().filter(|_| self.stopper.is_none()) {
            self.gpus[listed.gpu].hip_index = Some(index);
        }
        for gpu in self.gpus.iter_mut().filter(|gpu| gpu.is_usable()) {
            gpu.obstacle = self.stopper.clone();
        }
        // With no GPU, advice on installing or setting things up would only distract.
        if self.findings.iter().any(|finding| finding.code == codes::NO_AMD_GPU) {
            self.findings.retain(|finding| {
                let is_broken =
                    finding.severity == Severity::Error && finding.code != codes::HIP_NOT_FOUND;
                is_broken || finding.code == codes::FILE_DAMAGED
            });
        }
        self.findings.sort_by_key(|finding| finding.severity);
        let Exam { host, gpus, libraries, findings, variables, .. } = self;
        Diagnosis { host, gpus, libraries, variables: variables.reported(), findings }
    }
}
