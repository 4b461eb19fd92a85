//! A hipRTC and a comgr that answer each program with the axpy kernels.
//!
//! hip-rs calls them on a thread of its own, so requests are kept by the program's name.

use std::ffi::{CStr, CString, c_char, c_int};
use std::path::Path;
use std::slice;
use std::sync::Mutex;

use hip_rs::hip_sys::internal::*;
use hip_rs::hip_sys::*;
use hip_rs::rtc::Compiler;

use crate::{GFX803, GFX906, GFX1030};

/// A processor that hsaco has never heard of.
pub const FUTURE: &str = "gfx1399";
pub const WARNING: &str = "warning: this is a mock\n";
const ISAS: [&CStr; 4] = [
    c"amdgcn-amd-amdhsa--gfx803",
    c"amdgcn-amd-amdhsa--gfx906",
    c"amdgcn-amd-amdhsa--gfx1030",
    c"amdgcn-amd-amdhsa--gfx1399",
];
const SUCCESS: hiprtcResult = hiprtcResult::HIPRTC_SUCCESS;

#[derive(Clone, Debug, Default)]
pub struct Request {
    pub name: String,
    pub source: String,
    pub headers: Vec<(String, String)>,
    pub options: Vec<String>,
    pub expressions: Vec<String>,
}

#[derive(Default)]
struct State {
    request: Request,
    code: Vec<u8>,
    log: String,
    lowered: CString,
}

/// Those of the programs that have been destroyed, as each must be.
static REQUESTS: Mutex<Vec<Request>> = Mutex::new(Vec::new());

pub fn requests(name: &str) -> Vec<Request> {
    REQUESTS.lock().unwrap().iter().filter(|request| request.name == name).cloned().collect()
}

pub fn compiler(identity: &str, caches: Option<&Path>) -> Compiler {
    // SAFETY: `entry_points!` checks each signature, and the mock acts as the libraries do.
    unsafe {
        let rtc = RtcApi::from_lookup(|name| address_in(&[RTC], name));
        let comgr = ComgrApi::from_lookup(|name| address_in(&[COMGR], name));
        let (rtc, comgr) = (Box::leak(Box::new(rtc)), Box::leak(Box::new(comgr)));
        Compiler::from_tables(rtc, comgr, identity.into(), caches.map(Path::to_owned))
    }
}

fn image_for(target: &str) -> Vec<u8> {
    match target.split(':').next().unwrap() {
        "gfx803" => GFX803.to_vec(),
        "gfx906" => GFX906.to_vec(),
        "gfx1030" => GFX1030.to_vec(),
        FUTURE => {
            const PROCESSOR_AT: usize = 48;
            let mut image = GFX1030.to_vec();
            let name_at = image.windows(7).position(|bytes| bytes == b"gfx1030").unwrap();
            image[name_at..][..7].copy_from_slice(FUTURE.as_bytes());
            image[PROCESSOR_AT] = 0xee;
            image
        }
        other => panic!("the real hipRTC would crash on {other}"),
    }
}

impl State {
    /// The source's first line may ask for a failure.
    fn compile(&mut self) -> hiprtcResult {
        let target = self.request.options[0].strip_prefix("--offload-arch=").unwrap();
        (self.code, self.log) = (image_for(target), WARNING.into());
        match self.request.source.lines().next().unwrap() {
            "#error" => {
                self.log = format!("{}:1:2: error: as asked\n", self.request.name);
                return hiprtcResult::HIPRTC_ERROR_COMPILATION;
            }
            "// cut short" => self.code.truncate(500),
            "// for gfx1030" => self.code = GFX1030.to_vec(),
            _ => {}
        }
        SUCCESS
    }
}

unsafe fn text(pointer: *const c_char) -> String {
    // SAFETY: the caller passes on a C string.
    unsafe { CStr::from_ptr(pointer) }.to_str().unwrap().to_owned()
}

unsafe fn texts(pointers: *const *const c_char, count: c_int) -> Vec<String> {
    // SAFETY: the caller passes on an array of C strings.
    unsafe {
        slice::from_raw_parts(pointers, count as usize).iter().map(|&each| text(each)).collect()
    }
}

unsafe fn state<'a>(program: hiprtcProgram) -> &'a mut State {
    // SAFETY: the caller passes on a handle from `hiprtcCreateProgram`.
    unsafe { &mut *program.cast() }
}

const RTC: &[EntryPoint] = entry_points! {
    impl RtcApi;

    hiprtcCreateProgram(
        out: *mut hiprtcProgram, source: *const c_char, name: *const c_char, count: c_int,
        headers: *const *const c_char, names: *const *const c_char
    ) -> hiprtcResult => {
        let headers = texts(names, count).into_iter().zip(texts(headers, count)).collect();
        let request = Request { name: text(name), source: text(source), headers, ..Request::default() };
        *out = Box::into_raw(Box::new(State { request, ..State::default() })).cast();
        SUCCESS
    };
    hiprtcDestroyProgram(program: *mut hiprtcProgram) -> hiprtcResult => {
        REQUESTS.lock().unwrap().push(Box::<State>::from_raw((*program).cast()).request);
        SUCCESS
    };
    hiprtcAddNameExpression(program: hiprtcProgram, expression: *const c_char) -> hiprtcResult => {
        state(program).request.expressions.push(text(expression));
        SUCCESS
    };
    hiprtcCompileProgram(
        program: hiprtcProgram, count: c_int, options: *const *const c_char
    ) -> hiprtcResult => {
        state(program).request.options = texts(options, count);
        state(program).compile()
    };
    hiprtcGetLoweredName(
        program: hiprtcProgram, expression: *const c_char, out: *mut *const c_char
    ) -> hiprtcResult => {
        state(program).lowered = CString::new(text(expression).split('<').next().unwrap()).unwrap();
        *out = state(program).lowered.as_ptr();
        SUCCESS
    };
    hiprtcGetCodeSize(program: hiprtcProgram, out: *mut usize) -> hiprtcResult => {
        *out = state(program).code.len();
        SUCCESS
    };
    hiprtcGetCode(program: hiprtcProgram, out: *mut c_char) -> hiprtcResult => {
        let code = &state(program).code;
        out.copy_from(code.as_ptr().cast(), code.len());
        SUCCESS
    };
    hiprtcGetProgramLogSize(program: hiprtcProgram, out: *mut usize) -> hiprtcResult => {
        *out = state(program).log.len();
        SUCCESS
    };
    hiprtcGetProgramLog(program: hiprtcProgram, out: *mut c_char) -> hiprtcResult => {
        let log = &state(program).log;
        out.copy_from(log.as_ptr().cast(), log.len());
        SUCCESS
    };
    hiprtcGetErrorString(_status: hiprtcResult) -> *const c_char => {
        c"HIPRTC_ERROR_COMPILATION".as_ptr()
    };
};

const COMGR: &[EntryPoint] = entry_points! {
    impl ComgrApi;

    amd_comgr_get_isa_count(out: *mut usize) -> c_int => {
        *out = ISAS.len();
        0
    };
    amd_comgr_get_isa_name(index: usize, out: *mut *const c_char) -> c_int => {
        *out = ISAS[index].as_ptr();
        0
    };
    amd_comgr_create_action_info(_out: *mut u64) -> c_int => 0;
    amd_comgr_action_info_set_isa_name(_info: u64, name: *const c_char) -> c_int => {
        let name = CStr::from_ptr(name);
        c_int::from(!ISAS.contains(&name) && !name.to_bytes().starts_with(ISAS[1].to_bytes()))
    };
};
