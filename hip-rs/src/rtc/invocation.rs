//! The calls to hipRTC for one compilation.

use std::ffi::{CStr, CString, c_char, c_int};
use std::{ptr, thread};

use hip_sys::{RtcApi, hiprtcProgram, hiprtcResult};
use hsaco::Target;

use super::Program;
use super::compiled::Output;
use crate::{Error, ErrorKind, Result};

/// clang recurses deeply and counts on 8 MiB, where a Rust thread has 2.
const STACK_BYTES: usize = 32 << 20;

/// `program` has been checked, and comgr knows `target`.
pub(super) fn compile(api: &RtcApi, program: &Program, target: Target) -> Result<Output> {
    thread::scope(|scope| {
        let builder = thread::Builder::new().name("hiprtc".into()).stack_size(STACK_BYTES);
        let worker = builder.spawn_scoped(scope, || compile_here(api, program, target));
        let worker = worker.map_err(|cause| {
            Error::new(ErrorKind::OutOfMemory, format_args!("cannot start a thread: {cause}"))
        })?;
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn compile_here(api: &RtcApi, program: &Program, target: Target) -> Result<Output> {
    // hipRTC takes its target from the first option that has these words anywhere in it.
    let options =
        Strings::new([&format!("--offload-arch={target}")].into_iter().chain(&program.options))?;
    let expressions = Strings::new(&program.name_expressions)?;
    let raw = RawProgram::create(api, program)?;
    for expression in &expressions.owned {
        // SAFETY: the program is alive, and the string outlives it.
        raw.check(unsafe { api.hiprtcAddNameExpression(raw.handle, expression.as_ptr()) })?;
    }
    // SAFETY: as above. The options are checked or vouched for.
    raw.check(unsafe { api.hiprtcCompileProgram(raw.handle, options.count, options.as_ptr()) })?;
    let lowered_names = expressions.owned.iter().map(|expression| raw.lowered_name(expression));
    Ok(Output {
        lowered_names: lowered_names.collect::<Result<_>>()?,
        log: raw.log(),
        image: raw.code()?,
    })
}

struct RawProgram<'a> {
    api: &'a RtcApi,
    handle: hiprtcProgram,
}

impl<'a> RawProgram<'a> {
    fn create(api: &'a RtcApi, program: &Program) -> Result<Self> {
        // hipRTC refuses an empty text.
        let ended = |text: &String| format!("{text}\n");
        let (name, source) = (c_string(&program.name)?, c_string(&ended(&program.source))?);
        let names = Strings::new(program.headers.keys())?;
        let texts = Strings::new(program.headers.values().map(ended))?;
        let mut handle = ptr::null_mut();
        // SAFETY: both arrays have `count` strings, and hipRTC copies all that it is given.
        let status = unsafe {
            let (source, name) = (source.as_ptr(), name.as_ptr());
            api.hiprtcCreateProgram(
                &mut handle,
                source,
                name,
                names.count,
                texts.as_ptr(),
                names.as_ptr(),
            )
        };
        match status {
            hiprtcResult::HIPRTC_SUCCESS => Ok(RawProgram { api, handle }),
            _ => Err(failure(api, status, String::new())),
        }
    }

    fn lowered_name(&self, expression: &CStr) -> Result<String> {
        let mut name = ptr::null();
        // SAFETY: the program is alive, and the pointers outlive the call.
        self.check(unsafe {
            self.api.hiprtcGetLoweredName(self.handle, expression.as_ptr(), &mut name)
        })?;
        // SAFETY: the program owns this string.
        Ok(unsafe { CStr::from_ptr(name) }.to_string_lossy().into_owned())
    }

    fn code(&self) -> Result<Vec<u8>> {
        let mut size = 0;
        // SAFETY: the program is alive, and `size` outlives the call.
        self.check(unsafe { self.api.hiprtcGetCodeSize(self.handle, &mut size) })?;
        let mut code = vec![0u8; size];
        // SAFETY: `code` has the size that hipRTC asked for.
        self.check(unsafe { self.api.hiprtcGetCode(self.handle, code.as_mut_ptr().cast()) })?;
        Ok(code)
    }

    /// Empty if it cannot be had.
    fn log(&self) -> String {
        let mut size = 0;
        // SAFETY: the program is alive, and `size` outlives the call.
        let status = unsafe { self.api.hiprtcGetProgramLogSize(self.handle, &mut size) };
        // The size leaves out the NUL, which hipRTC does not write and its manual promises.
        let mut log = vec![0u8; size + 1];
        if status == hiprtcResult::HIPRTC_SUCCESS {
            // SAFETY: `log` is longer than the size that hipRTC asked for.
            let _ = unsafe { self.api.hiprtcGetProgramLog(self.handle, log.as_mut_ptr().cast()) };
        }
        CStr::from_bytes_until_nul(&log).unwrap_or_default().to_string_lossy().into_owned()
    }

    fn check(&self, status: hiprtcResult) -> Result<()> {
        match status {
            hiprtcResult::HIPRTC_SUCCESS => Ok(()),
            _ => Err(failure(self.api, status, self.log())),
        }
    }
}

impl Drop for RawProgram<'_> {
    fn drop(&mut self) {
        // SAFETY: the program is alive, and nothing that it owns is borrowed.
        let _ = unsafe { self.api.hiprtcDestroyProgram(&mut self.handle) };
    }
}

fn failure(api: &RtcApi, status: hiprtcResult, log: String) -> Error {
    // SAFETY: it takes no pointer, and gives a static string.
    let name = unsafe { CStr::from_ptr(api.hiprtcGetErrorString(status)) };
    Error::from_compiler(name.to_string_lossy(), log)
}

/// An array of C strings.
struct Strings {
    owned: Vec<CString>,
    pointers: Vec<*const c_char>,
    count: c_int,
}

impl Strings {
    fn new(texts: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Strings> {
        let owned: Vec<_> =
            texts.into_iter().map(|text| c_string(text.as_ref())).collect::<Result<_>>()?;
        let count = c_int::try_from(owned.len())
            .map_err(|_| Error::new(ErrorKind::InvalidArgument, "it has too many parts"))?;
        Ok(Strings { pointers: owned.iter().map(|text| text.as_ptr()).collect(), owned, count })
    }

    fn as_ptr(&self) -> *const *const c_char {
        self.pointers.as_ptr()
    }
}

fn c_string(text: &str) -> Result<CString> {
    CString::new(text).map_err(|cause| {
        let line = text[..cause.nul_position()].rsplit('\n').next().unwrap_or_default();
        Error::new(ErrorKind::InvalidArgument, format_args!("there is a NUL after {line:?}"))
    })
}
