//! A diagnosis, for scripts. `docs/doctor.md` describes the fields.

use rocm_probe::{Gpu, Sandbox};
use serde_json::{Map, Value, json};

use super::Report;
use super::code::Code;
use crate::output::JSON_FORMAT;

impl Report {
    pub fn json(&self) -> Value {
        let diagnosis = &self.diagnosis;
        let gpus = diagnosis.gpus.iter().zip(&self.code).map(|(gpu, code)| self.gpu(gpu, *code));
        let libraries = diagnosis.libraries.iter().map(|(name, library)| {
            let (path, version) = (library.path.to_string_lossy(), &library.version);
            json!({ "name": name, "path": path, "version": version, "loads": library.loads })
        });
        let variables = diagnosis.variables.iter();
        let variables =
            variables.map(|(name, value)| (name.clone(), value.to_string_lossy().into()));
        let findings = diagnosis.findings.iter().map(|finding| {
            json!({
                "code": finding.code,
                "severity": finding.severity.as_str(),
                "summary": finding.summary,
                "fix": finding.fix,
            })
        });
        let sandbox = diagnosis.host.sandbox.as_ref();
        let container = sandbox.filter(|sandbox| !matches!(sandbox, Sandbox::Service { .. }));
        json!({
            "format": JSON_FORMAT,
            "usable": self.has_usable_gpu(),
            "system": {
                "kernel": diagnosis.host.kernel,
                "container": container.map(ToString::to_string),
                "sandbox": sandbox.map(ToString::to_string),
                "slurm_job": diagnosis.host.is_slurm_job,
                "wsl": diagnosis.host.is_wsl,
            },
            "gpus": Value::from_iter(gpus),
            "runtime": self.trial.as_ref().ok(),
            "libraries": Value::from_iter(libraries),
            "rocblas_targets": diagnosis.libraries.rocblas_targets,
            "variables": Map::from_iter(variables),
            "findings": Value::from_iter(findings),
        })
    }

    fn gpu(&self, gpu: &Gpu, code: Option<Code>) -> Value {
        let (built_for, relabelled) = match code {
            Some(Code::Own(target)) => (Some(target.to_string()), false),
            Some(Code::Relabelled(target)) => (Some(target.to_string()), true),
            Some(Code::Compiled | Code::Missing) | None => (None, false),
        };
        json!({
            "index": gpu.hip_index,
            "name": gpu.name,
            "processor": gpu.target.map(|target| target.processor()),
            "target": gpu.target.map(|target| target.to_string()),
            "reported_target": gpu.reported_target.map(|target| target.to_string()),
            "integrated": gpu.is_integrated,
            "compute_units": gpu.compute_units,
            "memory_bytes": gpu.vram_bytes,
            "pci_address": gpu.pci_address.map(|address| address.to_string()),
            "node": gpu.node,
            "usable": gpu.is_usable(),
            "obstacle": gpu.obstacle,
            "auto": self.is_auto(gpu),
            "code_object": built_for,
            "relabelled": relabelled,
            "compiled_at_run_time": matches!(code, Some(Code::Compiled)),
        })
    }
}
