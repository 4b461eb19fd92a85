//! A diagnosis, for the terminal.

use rocm_probe::{Gpu, gibibytes, shell_quote};

use super::Report;
use super::code::{Code, NO_CODE};
use crate::output::{Page, counted};
use crate::trial::{Trial, Trouble};

impl Report {
    pub fn text(&self) -> String {
        let mut page = Page::default();
        section(&mut page, "System", Vec::from_iter(self.system()), "not known");
        section(&mut page, "GPUs", self.gpu_lines(), "none found");
        section(&mut page, "Runtime", vec![self.runtime_line()], "");
        section(&mut page, "Libraries", self.library_lines(), "none found");
        let variables = self.diagnosis.variables.iter();
        let variables = variables.map(|(name, value)| format!("{name}={}", shell_quote(value)));
        section(&mut page, "Variables", variables.collect(), "none that bears on ROCm is set");

        for finding in &self.diagnosis.findings {
            page.blank();
            page.line(format_args!("{}[{}]: {}", finding.severity, finding.code, finding.summary));
            page.line(format_args!("  fix: {}", finding.fix));
        }
        page.blank();
        page.line(self.conclusion());
        page.into_text()
    }

    fn system(&self) -> Option<String> {
        let host = &self.diagnosis.host;
        let parts = [
            host.kernel.as_ref().map(|kernel| format!("Linux {kernel}")),
            host.is_wsl.then(|| "WSL".into()),
            host.is_slurm_job.then(|| "Slurm job".into()),
            host.sandbox.as_ref().map(ToString::to_string),
        ];
        Some(joined(parts)).filter(|text| !text.is_empty())
    }

    fn gpu_lines(&self) -> Vec<String> {
        let lines = self.diagnosis.gpus.iter().zip(&self.code).flat_map(|(gpu, code)| {
            let index = gpu.hip_index.map_or("-".into(), |index| index.to_string());
            [format!("{index}: {}", description(gpu)), format!("   {}", self.state(gpu, *code))]
        });
        lines.collect()
    }

    fn state(&self, gpu: &Gpu, code: Option<Code>) -> String {
        let (state, gets) = match &gpu.obstacle {
            Some(obstacle) => (format!("not usable: {obstacle}"), "would get"),
            None if self.is_auto(gpu) => ("usable, and the one that auto picks".into(), "gets"),
            None => ("usable".into(), "gets"),
        };
        match code {
            None => state,
            Some(Code::Own(target)) => format!("{state}; {gets} our {target} code"),
            Some(Code::Relabelled(target)) => {
                format!("{state}; {gets} our {target} code, relabelled")
            }
            Some(Code::Compiled) => format!("{state}; {gets} our code from hipRTC, at first use"),
            Some(Code::Missing) if gpu.obstacle.as_deref() == Some(NO_CODE) => state,
            Some(Code::Missing) => format!("{state}; {NO_CODE}"),
        }
    }

    fn runtime_line(&self) -> String {
        let trial = match &self.trial {
            Ok(trial) => trial,
            Err(reason) => return format!("not started: {reason}"),
        };
        match (&trial.trouble, &trial.version) {
            (None, Some(version)) => {
                let (listed, all) = (trial.devices.len(), self.diagnosis.gpus.len());
                match listed == all {
                    true => format!("HIP {version} starts, and lists {}", counted(listed, "GPU")),
                    false => format!("HIP {version} starts, and lists {listed} of the {all} GPUs"),
                }
            }
            (Some(Trouble::NotTried(_)), _) => "not started".into(),
            (Some(Trouble::Crashed { .. }), _) => "HIP crashes".into(),
            (Some(Trouble::Hung { .. }), _) => "HIP hangs".into(),
            _ if trial.library.is_some() => "HIP loads, and does not start".into(),
            _ => "no HIP can be loaded".into(),
        }
    }

    fn library_lines(&self) -> Vec<String> {
        let libraries = &self.diagnosis.libraries;
        let width =
            libraries.iter().filter_map(|(_, one)| one.version.as_ref().map(String::len)).max();
        let line = |(name, library): (&str, &rocm_probe::Library)| {
            let (version, width) = (library.version.as_deref().unwrap_or(""), width.unwrap_or(0));
            let remark = if library.loads { "" } else { " (cannot be used)" };
            format!("{name:7} {version:width$}  {}{remark}", rocm_probe::escape(&library.path))
        };
        let mut lines: Vec<_> = libraries.iter().map(line).collect();
        if let (None, Ok(Trial { library: Some(path), .. })) = (&libraries.hip, &self.trial) {
            lines.insert(0, format!("HIP     {path}"));
        }
        lines
    }

    fn conclusion(&self) -> String {
        let gpus = &self.diagnosis.gpus;
        let usable = gpus.iter().filter(|gpu| gpu.is_usable()).count();
        let subject = match usable {
            0 => return "No GPU is usable.".into(),
            all if all == gpus.len() => counted(all, "GPU"),
            some => format!("{some} of the {} GPUs", gpus.len()),
        };
        let verb = if usable == 1 { "is" } else { "are" };
        format!("{subject} {verb} usable. `hip-doctor selftest` checks the results of real work.")
    }
}

fn section(page: &mut Page, title: &str, mut lines: Vec<String>, if_empty: &str) {
    if lines.is_empty() {
        lines.push(if_empty.into());
    }
    for (index, line) in lines.iter().enumerate() {
        page.line(format_args!("{:11}{line}", if index == 0 { title } else { "" }));
    }
}

fn description(gpu: &Gpu) -> String {
    let target = gpu.target.map_or("unknown target".into(), |target| target.to_string());
    let posing = gpu.reported_target.map(|reported| reported.processor());
    let posing = posing.filter(|name| gpu.target.is_some_and(|own| own.processor() != *name));
    joined([
        Some(target + &posing.map(|name| format!(" posing as {name}")).unwrap_or_default()),
        gpu.name.clone(),
        gpu.is_integrated.then(|| "integrated".into()),
        gpu.compute_units.map(|count| format!("{count} CUs")),
        gpu.vram_bytes.map(gibibytes),
        gpu.pci_address.map(|address| format!("at {address}")),
    ])
}

fn joined(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
