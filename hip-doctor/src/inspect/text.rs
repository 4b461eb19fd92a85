//! An inspection, for the terminal.

use indicatif::BinaryBytes;

use super::Inspection;
use super::container::Kind;
use super::outcome::Answer;
use super::verdict::Verdict;
use crate::output::{Page, counted};

/// Mangled names run to thousands of characters.
const NAME_WIDTH: usize = 94;

impl Inspection {
    /// With `whole_names`, long kernel names are not shortened.
    pub fn text(&self, whole_names: bool) -> String {
        let mut page = Page::default();
        page.line(format_args!("{}: {}", self.file, self.description()));
        self.write_targets(&mut page);
        self.write_kernels(&mut page, whole_names);
        self.write_remarks(&mut page);
        self.write_verdicts(&mut page);
        page.into_text()
    }

    fn description(&self) -> String {
        let bundles = counted(self.bundles, "offload bundle");
        match (self.kind, self.bundles, self.compressed_bundles) {
            (Kind::CodeObject, ..) => "a code object".into(),
            (Kind::Bundle, 1, 0) => "an offload bundle".into(),
            (Kind::Bundle, 1, _) => "a compressed offload bundle".into(),
            (Kind::Bundle, ..) => bundles,
            (Kind::KpackArchive, ..) => format!("a .kpack archive with the code of {bundles}"),
            (Kind::Program, ..) => {
                format!("a library or program that embeds {}", counted(self.modules, "module"))
            }
            (Kind::FatBinary, ..) if self.archives.is_some() => {
                format!("a library or program with {bundles}, moved to .kpack archives")
            }
            (Kind::FatBinary, _, 0) => format!("a library or program with {bundles}"),
            (Kind::FatBinary, _, compressed) => {
                format!("a library or program with {bundles}, {compressed} compressed")
            }
        }
    }

    fn write_targets(&self, page: &mut Page) {
        page.blank();
        let Some(width) = self.targets.iter().map(|build| build.target.to_string().len()).max()
        else {
            return page.line("It has no readable code object.");
        };
        page.line(format_args!("{:width$}  Version  Code objects  Kernels        Size", "Target"));
        for build in &self.targets {
            let size = BinaryBytes(build.bytes as u64).to_string();
            page.line(format_args!(
                "{:width$}  {:7}  {:12}  {:7}  {size:>10}",
                build.target, build.version, build.code_objects, build.kernels
            ));
        }
    }

    fn write_kernels(&self, page: &mut Page, whole_names: bool) {
        if self.kernel_count == 0 {
            return;
        }
        page.blank();
        page.line(format_args!("{}:", counted(self.kernel_count, "kernel")));
        for name in &self.kernels {
            match name.char_indices().nth(NAME_WIDTH).filter(|_| !whole_names) {
                Some((end, _)) => page.line(format_args!("  {}...", &name[..end])),
                None => page.line(format_args!("  {name}")),
            }
        }
        if let more @ 1.. = self.kernel_count - self.kernels.len() {
            page.line(format_args!("  and {more} more (--kernels lists them all)"));
        }
    }

    fn write_remarks(&self, page: &mut Page) {
        if let Some(archives) = self.archives.as_ref().filter(|archives| !archives.is_empty()) {
            page.blank();
            page.line("Its archives:");
            archives.iter().for_each(|path| page.line(format_args!("  {path}")));
        }
        if !self.other_entries.is_empty() {
            page.blank();
            page.line("Entries that are not AMD machine code:");
            self.other_entries.iter().for_each(|id| page.line(format_args!("  {id}")));
        }
        if self.unreadable_count > 0 {
            page.blank();
            let objects = counted(self.unreadable_count, "code object");
            page.line(format_args!("{objects} cannot be read:"));
            for one in &self.unreadable {
                let place = match self.kind {
                    Kind::Program => String::new(),
                    _ => format!(" in bundle {}", one.bundle),
                };
                page.line(format_args!("  {}{place}: {}", one.entry, one.reason));
            }
        }
    }

    fn write_verdicts(&self, page: &mut Page) {
        page.blank();
        if self.gpus.is_empty() {
            return page.line("No AMD GPU was found here. To ask about one, add --target gfx1031.");
        }
        match &self.hip {
            Some(hip) => page.line(format_args!("Under HIP {hip}:")),
            None => page.line("Under a HIP that is new enough (the version here is not known):"),
        }
        for verdict in &self.gpus {
            self.write_verdict(page, verdict);
        }
        if self.kind != Kind::Program && self.gpus.iter().any(|gpu| gpu.verdict == Answer::Fails) {
            page.line(
                "HIP reports such a failure as \"invalid device function\", \"no kernel image is \
                 available\" or hipErrorNoBinaryForGpu, or crashes.",
            );
        }
    }

    fn write_verdict(&self, page: &mut Page, verdict: &Verdict) {
        let gpu = &verdict.gpu;
        let modes = verdict.only_with.as_ref().map(|modes| format!(", but only with {modes}"));
        let modes = modes.unwrap_or_default();
        let (Some(part), Some(reason)) = (verdict.failing_bundle, &verdict.reason) else {
            let code = verdict.relabelled_from.as_ref().filter(|_| self.kind == Kind::Program);
            let code = code.map(|sibling| format!(", with its {sibling} code")).unwrap_or_default();
            return page.line(format_args!("  {gpu} can run it{code}{modes}."));
        };
        match (verdict.verdict, verdict.bundles_that_load, self.modules) {
            (Answer::Unknown, ..) => {
                page.line(format_args!("  {gpu} may or may not run it{modes}: {reason}."))
            }
            (_, 0, _) => page.line(format_args!("  {gpu} cannot run it: {reason}.")),
            (_, some, 0) => page.line(format_args!(
                "  {gpu} can run only {some} of its {} bundles. Bundle {part} fails: {reason}.",
                self.bundles
            )),
            _ => page.line(format_args!("  {gpu} can run only a part of it: {reason}.")),
        }
        match (&verdict.relabelled_from, self.kind) {
            (Some(sibling), Kind::FatBinary) => page.line(format_args!(
                "    Its {sibling} code suits this GPU, and hip-rs could relabel it. But HIP loads \
                 a library's code by itself, and takes a sibling's only as Debian and Nix patch it."
            )),
            (Some(sibling), Kind::CodeObject | Kind::Bundle) => page
                .line(format_args!("    hip-rs can load it, by relabelling its {sibling} code.")),
            (None, Kind::Bundle) if verdict.runs_with_hip_rs => {
                page.line("    hip-rs can load it, since it unpacks bundles by itself.")
            }
            _ => {}
        }
    }
}
