//! An inspection, for the terminal.

use indicatif::BinaryBytes;

use super::Inspection;
use super::container::Kind;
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
                page.line(format_args!("  {} in bundle {}: {}", one.entry, one.bundle, one.reason));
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
        if self.gpus.iter().any(|verdict| !verdict.runs) {
            page.line(
                "HIP reports such a failure as \"invalid device function\", \"no kernel image is \
                 available\" or hipErrorNoBinaryForGpu, or crashes.",
            );
        }
    }

    fn write_verdict(&self, page: &mut Page, verdict: &Verdict) {
        let gpu = &verdict.gpu;
        let (Some(bundle), Some(reason)) = (verdict.failing_bundle, &verdict.reason) else {
            return page.line(format_args!("  {gpu} can run it."));
        };
        match verdict.bundles_that_load {
            0 => page.line(format_args!("  {gpu} cannot run it: {reason}.")),
            some => page.line(format_args!(
                "  {gpu} can run only {some} of its {} bundles. Bundle {bundle} fails: {reason}.",
                self.bundles
            )),
        }
        match (&verdict.relabelled_from, self.kind) {
            (Some(sibling), Kind::FatBinary) => page.line(format_args!(
                "    Its {sibling} code suits this GPU, and hip-rs could relabel it. But HIP loads \
                 a library's code by itself, and takes a sibling's only as Debian and Nix patch it."
            )),
            (Some(sibling), _) => page
                .line(format_args!("    hip-rs can load it, by relabelling its {sibling} code.")),
            (None, Kind::Bundle) if verdict.runs_with_hip_rs => {
                page.line("    hip-rs can load it, since it decompresses bundles by itself.")
            }
            (None, _) => {}
        }
    }
}
