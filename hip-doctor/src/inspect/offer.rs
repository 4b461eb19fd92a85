//! Which of a bundle's entries HIP takes for a GPU. It goes by their names, and takes the first.
//!
//! The rules are those of clr's `hip_fatbin.cpp` and `hip_code_object.cpp`, and of comgr's lookup.

use hsaco::{CodeObject, EntryId, ErrorKind, HipVersion, Scanned, Target};

use super::outcome::{Answer, Outcome};
use super::setting::{LAST_TRIED_HIP, Setting};

const USUAL_TRIPLE: &str = "amdgcn-amd-amdhsa--";
/// From HIP 6 on, only this much of a plain bundle is searched for its entries.
const SEARCHED_LEN: usize = 4096;

pub type Parsed = Result<CodeObject, hsaco::Error>;

/// What one bundle has offered to one GPU so far.
pub struct Offer<'a> {
    pub setting: Setting<'a>,
    own: Option<Outcome>,
    generic: Option<Outcome>,
    /// The id of an entry that is for this GPU, and is not spelled as HIP expects.
    oddly_named: Option<(String, Outcome)>,
    /// Why code that is for this processor, or for a sibling, cannot be used.
    near_miss: Option<String>,
    doubt: Option<String>,
    has_spirv: bool,
    /// The target of the code that hip-rs would take.
    pub for_hip_rs: Option<Target>,
}

impl<'a> Offer<'a> {
    pub fn new(setting: Setting<'a>) -> Self {
        Self {
            setting,
            own: None,
            generic: None,
            oddly_named: None,
            near_miss: None,
            doubt: None,
            has_spirv: false,
            for_hip_rs: None,
        }
    }

    /// Whether HIP finds an entry to use, be it good or bad.
    pub fn is_taken(&self) -> bool {
        self.own.is_some() || self.generic.is_some() || self.compiles_spirv()
    }

    pub fn is_own_code(&self) -> bool {
        self.own.is_some()
    }

    /// Makes whatever HIP takes from here on uncertain.
    pub fn doubt(&mut self, reason: String) {
        self.doubt.get_or_insert(reason);
    }

    fn compiles_spirv(&self) -> bool {
        self.has_spirv && !self.setting.runtime.is_before(6, 4)
    }

    /// Takes note of an entry that is not AMD machine code.
    pub fn see_other(&mut self, id: EntryId<'_>) {
        self.has_spirv |= id.isa.starts_with("spirv64-amd-amdhsa");
    }

    pub fn see_entry(&mut self, id: EntryId<'_>, object: &Parsed) {
        let built_for = object.as_ref().ok().map(CodeObject::target);
        let goes_by_header =
            self.setting.runtime.is_before(6, 0) && matches!(id.kind, "hip" | "hcc");
        let is_usual = matches!(id.kind, "hipv4" | "hip" | "hcc")
            && id.isa.strip_prefix(USUAL_TRIPLE).is_some_and(|name| name.starts_with("gfx"));
        let label = if goes_by_header { built_for.or(id.target()) } else { id.target() };
        match label.filter(|&label| self.setting.matches(label)) {
            Some(_) if !is_usual && !goes_by_header => {
                let outcome = self.load(object);
                self.oddly_named.get_or_insert((format!("{}-{}", id.kind, id.isa), outcome));
                self.see(None, object);
            }
            label => self.see(label, object),
        }
    }

    /// Takes note of a code object that HIP knows by `label`, if it knows it at all.
    pub fn see(&mut self, label: Option<Target>, object: &Parsed) {
        if let Ok(object) = object {
            self.consider_for_hip_rs(object);
        }
        match label.filter(|&label| self.setting.matches(label)) {
            Some(label) if label.is_generic() => {
                self.generic =
                    self.generic.take().or_else(|| Some(self.load_generic(label, object)));
            }
            Some(_) => self.own = self.own.take().or_else(|| Some(self.load(object))),
            None => {
                let is_near = |object: &&CodeObject| self.setting.is_processor_of(object.target());
                if let Some(object) = object.as_ref().ok().filter(is_near) {
                    let misfiled = "its code for this GPU is filed under another name, and HIP goes \
                                    by the name; build it again";
                    self.near_miss = self.setting.load(object).reason.or(Some(misfiled.into()));
                }
            }
        }
    }

    fn load(&self, object: &Parsed) -> Outcome {
        let outcome = object.as_ref().map_or_else(Outcome::of_unreadable, |o| self.setting.load(o));
        outcome.and(self.doubt.as_ref().map_or(Outcome::RUNS, Outcome::unknown))
    }

    fn load_generic(&self, label: Target, object: &Parsed) -> Outcome {
        // HIP 6.4's table for bundles ends before these two.
        let is_left_out = matches!(&*self.setting.target.processor(), "gfx1152" | "gfx1153");
        match is_left_out && self.setting.runtime.is_before(7, 2) {
            true => self.load(object).and(self.setting.doubt_family(label)),
            false => self.load(object),
        }
    }

    fn consider_for_hip_rs(&mut self, object: &CodeObject) {
        let (code, Some(hardware)) = (object.target(), self.setting.hardware()) else { return };
        let is_sibling = !code.is_generic() && code.processor() != hardware.processor();
        if !code.is_portable_to(hardware) || is_sibling && self.for_hip_rs.is_some() {
            return;
        }
        match object.fit(hardware, self.setting.runtime.assumed_for(object)) {
            Ok(_) if self.setting.launch(object).answer != Answer::Runs => {}
            Ok(_) => self.for_hip_rs = Some(code),
            Err(cause) if cause.kind() == ErrorKind::TooManyRegisters => {
                let reason = format!("it has no code for {}, and {cause}", hardware.processor());
                self.near_miss.get_or_insert(reason);
            }
            Err(_) => {}
        }
    }

    /// What becomes of the code that HIP takes. `None` if there is none that is even close.
    pub fn outcome(&self) -> Option<Outcome> {
        let taken = self.own.clone().or(self.generic.clone());
        taken.or_else(|| self.near_miss.as_ref().map(Outcome::fails))
    }

    pub fn no_code(&self) -> Outcome {
        let processor = self.setting.target.processor();
        Outcome::fails(format_args!(
            "it has no code for {processor}; build it with --offload-arch={processor}"
        ))
    }

    /// What becomes of a bundle whose entries have all been seen.
    pub fn outcome_in(&self, bundle: &Scanned<'_>) -> Outcome {
        let (hip, processor) = (self.setting.runtime.assumed(), self.setting.target.processor());
        let outcome = match (self.own.as_ref().or(self.generic.as_ref()), &self.oddly_named) {
            (Some(outcome), _) => outcome.clone(),
            (None, Some((id, outcome))) => judge_odd_name(id, bundle, hip).and(outcome.clone()),
            _ if self.compiles_spirv() => Outcome::unknown(format_args!(
                "it has no code for {processor}, so HIP compiles its SPIR-V, if its comgr was \
                 built to; to be sure, build it with --offload-arch={processor}"
            )),
            _ => self.outcome().unwrap_or_else(|| self.no_code()),
        };
        outcome.and(judge_container(bundle, hip))
    }
}

fn judge_odd_name(id: &str, bundle: &Scanned<'_>, hip: HipVersion) -> Outcome {
    let has_new_triple = id.contains("-amdgpu");
    let flaw = if has_new_triple { "has a newer triple than" } else { "is not spelled as" };
    let finding = format!("the name of its entry {id} {flaw} the hipv4-{USUAL_TRIPLE} that");
    let fix = "build it with the compiler of the installed ROCm";
    // A compressed bundle is searched by LLVM's own code, which allows some other spellings.
    match hip <= LAST_TRIED_HIP && (has_new_triple || bundle.compressed_format().is_none()) {
        true => Outcome::fails(format_args!("{finding} HIP {hip} looks for; {fix}")),
        false => Outcome::unknown(format_args!("{finding} every HIP finds; to be sure, {fix}")),
    }
}

fn judge_container(bundle: &Scanned<'_>, hip: HipVersion) -> Outcome {
    let Some(format) = bundle.compressed_format() else {
        if bundle.table_len() <= SEARCHED_LEN || hip.major() < 6 {
            return Outcome::RUNS;
        }
        return Outcome::unknown(format_args!(
            "its table of entries is longer than the {SEARCHED_LEN} bytes that HIP may stop at; \
             build it for fewer targets, or with --offload-compress"
        ));
    };
    let needed = HipVersion::new(6, if format >= 3 { 4 } else { 2 });
    if hip < needed {
        return Outcome::fails(format_args!(
            "it is compressed in format {format}, which needs HIP {needed} or later, and the \
             runtime is HIP {hip}; update ROCm, or build it with --no-offload-compress"
        ));
    }
    match format {
        1 => Outcome::unknown(
            "it is compressed in format 1, whose length HIP misreads, so that it loads only by \
             chance; build it with LLVM 19 or later, or with --no-offload-compress",
        ),
        _ => Outcome::RUNS,
    }
}
