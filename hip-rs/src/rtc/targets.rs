//! Asks comgr which targets it compiles for. Before HIP 7, hipRTC crashes on any other.

use std::ffi::{CStr, CString};
use std::ptr;

use hip_sys::internal::ComgrApi;
use hsaco::Target;

const TRIPLE: &str = "amdgcn-amd-amdhsa--";
const SUCCESS: i32 = 0;

/// This is the call whose failure hipRTC mishandles. It judges the target's modes too.
pub(super) fn is_known(comgr: &ComgrApi, target: Target) -> bool {
    let name = CString::new(format!("{TRIPLE}{target}")).expect("a target's name has no NUL");
    let mut action = 0;
    // SAFETY: the pointers outlive their calls, and `action` is used only while it exists.
    unsafe {
        if comgr.amd_comgr_create_action_info(&mut action) != SUCCESS {
            return false;
        }
        let status = comgr.amd_comgr_action_info_set_isa_name(action, name.as_ptr());
        comgr.amd_comgr_destroy_action_info(action);
        status == SUCCESS
    }
}

/// Why `target` is not known, and what to do.
pub(super) fn explain_unknown(comgr: &ComgrApi, target: Target) -> String {
    let (known, processor) = (processors(comgr), target.processor());
    if known.iter().any(|each| each.processor() == processor) {
        return format!("a {processor} does not have each of those modes");
    }
    let newest = known.iter().filter(|each| !each.is_generic()).max();
    let limit = newest.map(|newest| format!(", and none after {newest}")).unwrap_or_default();
    format!(
        "this hipRTC knows no {processor}{limit}; install a ROCm release that supports that GPU"
    )
}

fn processors(comgr: &ComgrApi) -> Vec<Target> {
    let mut count = 0;
    // SAFETY: `count` outlives the call, and stays 0 if that fails.
    unsafe { comgr.amd_comgr_get_isa_count(&mut count) };
    let processor = |index| {
        let mut name = ptr::null();
        // SAFETY: `name` outlives the call, whose success sets it to a static string.
        let name = unsafe {
            (comgr.amd_comgr_get_isa_name(index, &mut name) == SUCCESS)
                .then(|| CStr::from_ptr(name))
        };
        Target::parse_leniently(name?.to_str().ok()?).ok()
    };
    (0..count).filter_map(processor).collect()
}
