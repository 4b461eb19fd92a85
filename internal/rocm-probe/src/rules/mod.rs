//! The rules, applied in the order in which the runtime meets each obstacle.
//!
//! Each stage works on the GPUs that the stages before it have left, so a cause is reported once
//! and its consequences not at all. A stage's finding is an error when it leaves no GPU.

mod advice;
mod devices;
mod driver;
mod exposure;
mod hidden_sysfs;
mod hip;
mod idle_variables;
mod inventory;
mod loading;
mod miopen;
mod override_advice;
mod overrides;
mod pairings;
mod permissions;
mod sandboxes;
mod start;
mod support;
mod visibility;
mod wsl;
mod xnack;

pub use support::is_unsupported;

use crate::files::Root;
use crate::hardware::pci::Bus;
use crate::hardware::topology::Topology;
use crate::libraries::Loader;
use crate::libraries::version::Release;
use crate::text::listed;
use crate::{Diagnosis, Finding, Gpu, Host, Libraries, Machine, Severity, Start, Variables, codes};

/// A diagnosis in the making.
struct Exam<'a> {
    machine: &'a Machine,
    root: &'a Root,
    variables: &'a Variables,
    loader: &'a Loader<'a>,
    host: Host,
    /// Whether Windows lends the GPU, and no Linux driver has one.
    is_on_wsl: bool,
    /// What HIP did, which is nothing if it was not started.
    start: &'a Start,
    gpus: Vec<Gpu>,
    /// The GPUs that are still in the running, in the runtime's order.
    listed: Vec<Listed>,
    /// The GPUs that advice must serve: those within the process's reach, whatever variables say.
    cards: Vec<usize>,
    /// Whether the driver is one that tells HIP the size of a queue's save area.
    reports_queue_sizes: bool,
    /// The numbers of the topology's CPU nodes.
    cpu_nodes: Vec<u32>,
    release: Release,
    libraries: Libraries,
    /// Why HIP would not start at all.
    stopper: Option<String>,
    suspects: Vec<start::Suspect>,
    findings: Vec<Finding>,
}

#[derive(Clone, Copy)]
struct Listed {
    /// Its place in [`Exam::gpus`].
    gpu: usize,
    /// A serial number, which is why [`Gpu`] lacks it.
    unique_id: u64,
}

impl Machine {
    /// Reads the machine and applies every rule.
    pub fn diagnose(&self) -> Diagnosis {
        self.diagnose_after(&Start::default())
    }

    /// As [`diagnose`](Self::diagnose), knowing what HIP did. A pairing of versions that is only
    /// suspect becomes the cause where HIP failed, and is not mentioned where it worked.
    pub fn diagnose_after(&self, start: &Start) -> Diagnosis {
        diagnose(self, start)
    }
}

fn diagnose(machine: &Machine, start: &Start) -> Diagnosis {
    let Machine { root, variables } = machine;
    let loader = &Loader::new(machine);
    let mut exam = Exam {
        machine,
        root,
        variables,
        loader,
        host: Host::read(root, variables),
        is_on_wsl: false,
        start,
        gpus: Vec::new(),
        listed: Vec::new(),
        cards: Vec::new(),
        reports_queue_sizes: false,
        cpu_nodes: Vec::new(),
        release: Release::default(),
        libraries: Libraries::default(),
        stopper: None,
        suspects: Vec::new(),
        findings: Vec::new(),
    };
    let (bus, topology) = (Bus::read(root), Topology::read(root));
    exam.is_on_wsl = exam.host.is_wsl && topology.is_err() && bus.cards.is_empty();
    if exam.is_on_wsl {
        wsl::check_gpu(&mut exam);
    } else if hidden_sysfs::is_hidden(&exam, &bus, &topology) {
        inventory::take(&mut exam, &bus, None);
        hidden_sysfs::report(&mut exam);
    } else {
        let leftovers = inventory::take(&mut exam, &bus, topology.as_ref().ok());
        driver::check(&mut exam, &bus, &topology, &leftovers);
        devices::check(&mut exam);
    }
    exam.cards = exam.listed_where(|gpu| gpu.target.is_some());
    if exam.cards.is_empty() {
        exam.cards.extend((0..exam.gpus.len()).filter(|&gpu| exam.gpus[gpu].target.is_some()));
    }
    let hip = hip::check(&mut exam);
    if let Some(version) = start.version {
        exam.release = Release::from(version);
    }
    if let Some(hip) = hip.as_ref().filter(|_| exam.is_on_wsl) {
        wsl::check_runtime(&mut exam, hip);
    }
    xnack::mark_uncertain(&mut exam);
    let overrides = overrides::apply(&mut exam);
    let too_old = support::check_dropped(&mut exam);
    visibility::apply_rocr(&mut exam);
    // ROCr's list still counts them.
    exam.listed.retain(|listed| !too_old.contains(&listed.gpu));
    overrides::drop_unknown(&mut exam, &overrides);
    support::drop_too_new(&mut exam);
    visibility::apply_hip(&mut exam);
    override_advice::judge(&mut exam, &overrides);
    support::check_kernel(&mut exam);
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
        let has_blamed = self.judge_suspects();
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
        let Exam { host, gpus, libraries, findings, variables, start, .. } = self;
        let has_a_cause = |&gpu: &usize| gpus.get(gpu).is_some_and(|gpu| !gpu.is_usable());
        let explains_failure =
            has_blamed || !start.failed.is_empty() && start.failed.iter().all(has_a_cause);
        let variables = variables.reported();
        Diagnosis { host, gpus, libraries, variables, findings, explains_failure }
    }
}
