use std::ffi::c_void;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use hip_files::Location;
use hip_sys::RtcApi;
use hip_sys::internal::{ComgrApi, file_at};
use hsaco::Target;

use super::cache::{self, Entry};
use super::{Compiled, Program, invocation, targets};
use crate::internal::note;
use crate::logging::under_lock;
use crate::{Error, ErrorKind, Result};

/// hipRTC, the compiler that comes with HIP. [`Program::compile`] finds it for a device. Use this
/// type to compile for any target, even with no GPU.
///
/// ```no_run
/// use hip_rs::rtc::{Compiler, Program};
///
/// let program = Program::new("idle.hip", r#"extern "C" __global__ void idle() {}"#);
/// // SAFETY: the source is our own.
/// let compiled = unsafe { Compiler::system()?.compile(&program, "gfx90a".parse()?) }?;
/// std::fs::write("idle.hsaco", compiled.code_object().bytes())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Compiler(Arc<Shared>);

struct Shared {
    rtc: &'static RtcApi,
    comgr: &'static ComgrApi,
    identity: String,
    /// The folder of all our caches.
    caches: Option<PathBuf>,
    /// hipRTC compiles one program at a time anyway. Waiting here, a thread can then find that
    /// another has compiled the same.
    compiling: Mutex<()>,
}

impl Compiler {
    /// Loads the hipRTC of the same release as the installed HIP.
    ///
    /// # Errors
    /// [`NoCompiler`](ErrorKind::NoCompiler), with what to install. A failure is not remembered.
    pub fn system() -> Result<Compiler> {
        static SYSTEM: OnceLock<Compiler> = OnceLock::new();
        let missing = |cause| Error::new(ErrorKind::NoCompiler, cause);
        crate::runtime::load().map_err(missing)?;
        let (rtc, comgr) =
            (RtcApi::system().map_err(missing)?, ComgrApi::system().map_err(missing)?);
        let compiler = SYSTEM.get_or_init(|| {
            let stamps = [
                stamp(rtc.address(c"hiprtcCompileProgram"), rtc.path()),
                stamp(comgr.address(c"amd_comgr_create_action_info"), comgr.path()),
            ];
            let caches = match Location::find() {
                Location::Named(folder) | Location::Usual(folder) => Some(folder),
                Location::Nowhere => None,
            };
            // With a compiler that cannot be told from the next, nothing may be kept.
            let caches = caches.filter(|_| stamps.iter().all(Option::is_some));
            let identity = stamps.map(|stamp| stamp.unwrap_or_else(|| "unknown".into())).join(", ");
            // SAFETY: the tables were filled from the real libraries.
            unsafe { Compiler::from_tables(rtc, comgr, identity, caches) }
        });
        Ok(compiler.clone())
    }

    /// For tests.
    ///
    /// # Safety
    /// The functions must do what hipRTC's and comgr's do.
    #[doc(hidden)]
    pub unsafe fn from_tables(
        rtc: &'static RtcApi,
        comgr: &'static ComgrApi,
        identity: String,
        caches: Option<PathBuf>,
    ) -> Compiler {
        Compiler(Arc::new(Shared { rtc, comgr, identity, caches, compiling: Mutex::default() }))
    }

    /// One line that changes when the compiler is replaced. Its wording may change too.
    ///
    /// It describes the libraries' files, because `hiprtcVersion` gives 9.0 in every release.
    #[doc(hidden)]
    pub fn identity(&self) -> &str {
        &self.0.identity
    }

    /// Whether this hipRTC can compile for the processor of `target`, with its modes.
    pub fn supports(&self, target: Target) -> bool {
        targets::is_known(self.0.comgr, target)
    }

    /// Compiles `program`, or takes the result from the cache.
    ///
    /// # Safety
    /// As for [`Program::compile`].
    ///
    /// # Errors
    /// - [`Compilation`](ErrorKind::Compilation), with [the log](Error::compiler_log).
    /// - [`InvalidArgument`](ErrorKind::InvalidArgument) for a refused option or name.
    /// - [`NoCompiler`](ErrorKind::NoCompiler) for a target that it does not
    ///   [support](Self::supports).
    pub unsafe fn compile(&self, program: &Program, target: Target) -> Result<Compiled> {
        self.find_or_compile(program, target)
            .map_err(|error| error.during(format_args!("compile {} for {target}", program.name)))
    }

    fn find_or_compile(&self, program: &Program, target: Target) -> Result<Compiled> {
        let Shared { rtc, comgr, identity, caches, compiling } = &*self.0;
        program.check()?;
        if !self.supports(target) {
            return Err(Error::new(ErrorKind::NoCompiler, targets::explain_unknown(comgr, target)));
        }
        let caches = caches.as_ref().filter(|_| !cache::may_read_files(program));
        let entry = caches.map(|caches| Entry::new(caches, identity, program, target));
        if let Some(compiled) = entry.as_ref().and_then(Entry::load) {
            return Ok(compiled);
        }

        let kept = if entry.is_some() { "once" } else { "without the cache" };
        note!(info, "compiling {} for {target} with hipRTC, {kept}", program.name);
        under_lock(compiling, || {
            if let Some(Ok(Some(compiled))) = entry.as_ref().map(Entry::read) {
                return Ok(compiled);
            }
            let output = invocation::compile(rtc, program, target)?;
            let compiled = Compiled::new(program, target, &output).map_err(|reason| {
                Error::from_compiler(
                    format_args!("hipRTC's result is unusable: {reason}"),
                    output.log.clone(),
                )
            })?;
            entry.inspect(|entry| entry.store(&output));
            Ok(compiled)
        })
    }
}

impl fmt::Debug for Compiler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Compiler({})", self.identity())
    }
}

/// The path, size and time of change of the library that holds `function`.
fn stamp(function: *const c_void, opened_as: Option<&Path>) -> Option<String> {
    hip_files::stamp(file_at(function.addr()).as_deref().or(opened_as)?)
}
