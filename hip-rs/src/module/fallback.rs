//! Source for the devices that no prebuilt image fits.

use hsaco::CodeObject;

use crate::internal::note;
use crate::rtc::{Compiler, Program};
use crate::{CodeObjects, Device, ErrorKind, Result};

const FORCE_VARIABLE: &str = "HIP_RS_FORCE_COMPILE";

enum Origin {
    Prebuilt(CodeObject),
    Source(fn() -> Program),
}

impl CodeObjects {
    /// Names source that [`Module::load`](crate::Module::load) compiles with [hipRTC](crate::rtc)
    /// when no image fits the device. `HIP_RS_FORCE_COMPILE=1` has it compiled even when one does.
    ///
    /// ```
    /// use hip_rs::{CodeObjects, rtc::Program};
    ///
    /// # const IMAGES: &[&[u8]] = &[];
    /// # const SOURCE: &str = "";
    /// static KERNELS: CodeObjects =
    ///     CodeObjects::from_static(IMAGES).with_fallback(|| Program::new("saxpy.hip", SOURCE));
    /// ```
    #[must_use]
    pub const fn with_fallback(mut self, program: fn() -> Program) -> CodeObjects {
        self.fallback = Some(program);
        self
    }

    /// The compiler that would build the [fallback](Self::with_fallback) for `device`. `None` if an
    /// image would be loaded, or if loading would fail for want of source or of hipRTC.
    #[doc(hidden)]
    pub fn compiler_for(&self, device: &Device) -> Option<Compiler> {
        match self.origin(device).ok()? {
            Origin::Prebuilt(_) => None,
            Origin::Source(_) => device.runtime().compiler().ok(),
        }
    }

    /// # Safety
    /// The fallback must be trusted.
    pub(super) unsafe fn choose_or_compile(&self, device: &Device) -> Result<CodeObject> {
        let program = match self.origin(device)? {
            Origin::Prebuilt(object) => return Ok(object),
            Origin::Source(program) => program(),
        };
        let reason =
            if is_forced() { &format!("{FORCE_VARIABLE} is set") } else { "no prebuilt code fits" };
        note!(info, "{reason}, so {} comes from hipRTC on {device}", program.name());
        // SAFETY: the caller trusts it.
        let compiled = unsafe { program.compile(device) }.map_err(|error| {
            let kind = match error.kind() {
                ErrorKind::NoCompiler => ErrorKind::NoCodeObject,
                other => other,
            };
            let fix = self.build_script_fix(device).filter(|_| kind == ErrorKind::NoCodeObject);
            let fix = fix.map(|fix| format!("\n{fix}")).unwrap_or_default();
            error.restate(
                kind,
                format_args!(
                    "cannot load kernels on {device}: {reason}, so hipRTC is needed\n{error}{fix}"
                ),
            )
        })?;
        compiled.to_code_objects().choose(device)
    }

    /// A damaged image stays an error, which compiling would hide.
    fn origin(&self, device: &Device) -> Result<Origin> {
        match (self.choose(device), self.fallback) {
            (Ok(_), Some(program)) if is_forced() => Ok(Origin::Source(program)),
            (Err(error), Some(program)) if error.kind() == ErrorKind::NoCodeObject => {
                Ok(Origin::Source(program))
            }
            (chosen, _) => chosen.map(Origin::Prebuilt),
        }
    }
}

fn is_forced() -> bool {
    std::env::var_os(FORCE_VARIABLE).is_some_and(|value| value == "1")
}
