//! The few functions of AMD's code object manager that tell which targets hipRTC compiles for.
//!
//! Each returns 0 for success. An `amd_comgr_action_info_t` is a struct of one `u64`.

#![allow(missing_docs, nonstandard_style, clippy::missing_safety_doc)]

use std::ffi::{CStr, c_char, c_int};

use crate::{LoadError, functions, table};

table! {
    /// Some of comgr's functions, as methods with their C names.
    ComgrApi
}

functions! {
    impl ComgrApi;

    type PFN_amd_comgr_get_isa_count = fn amd_comgr_get_isa_count(count: *mut usize) -> c_int;
    type PFN_amd_comgr_get_isa_name =
    fn amd_comgr_get_isa_name(index: usize, name: *mut *const c_char) -> c_int;
    type PFN_amd_comgr_create_action_info = fn amd_comgr_create_action_info(info: *mut u64) -> c_int;
    type PFN_amd_comgr_action_info_set_isa_name =
    fn amd_comgr_action_info_set_isa_name(info: u64, name: *const c_char) -> c_int;
    type PFN_amd_comgr_destroy_action_info = fn amd_comgr_destroy_action_info(info: u64) -> c_int;
}

impl ComgrApi {
    pub(crate) const REQUIRED: &[&CStr] =
        &[c"amd_comgr_create_action_info", c"amd_comgr_action_info_set_isa_name"];
}
