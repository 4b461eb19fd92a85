// Generated with bindgen by `cargo xtask bindings`. Do not edit.
// Derived from the HIP headers of ROCm 7.2.4, copyright Advanced Micro Devices, Inc.,
// under the MIT licence: see hip-sys/LICENSE-HIP.

functions! {
    impl RtcApi;

    type PFN_hiprtcGetErrorString =
    fn hiprtcGetErrorString(result: hiprtcResult) -> *const ::core::ffi::c_char;
    type PFN_hiprtcVersion =
    fn hiprtcVersion(
        major: *mut ::core::ffi::c_int,
        minor: *mut ::core::ffi::c_int,
    ) -> hiprtcResult;
    type PFN_hiprtcAddNameExpression =
    fn hiprtcAddNameExpression(
        prog: hiprtcProgram,
        name_expression: *const ::core::ffi::c_char,
    ) -> hiprtcResult;
    type PFN_hiprtcCompileProgram =
    fn hiprtcCompileProgram(
        prog: hiprtcProgram,
        numOptions: ::core::ffi::c_int,
        options: *const *const ::core::ffi::c_char,
    ) -> hiprtcResult;
    type PFN_hiprtcCreateProgram =
    fn hiprtcCreateProgram(
        prog: *mut hiprtcProgram,
        src: *const ::core::ffi::c_char,
        name: *const ::core::ffi::c_char,
        numHeaders: ::core::ffi::c_int,
        headers: *const *const ::core::ffi::c_char,
        includeNames: *const *const ::core::ffi::c_char,
    ) -> hiprtcResult;
    type PFN_hiprtcDestroyProgram =
    fn hiprtcDestroyProgram(prog: *mut hiprtcProgram) -> hiprtcResult;
    type PFN_hiprtcGetLoweredName =
    fn hiprtcGetLoweredName(
        prog: hiprtcProgram,
        name_expression: *const ::core::ffi::c_char,
        lowered_name: *mut *const ::core::ffi::c_char,
    ) -> hiprtcResult;
    type PFN_hiprtcGetProgramLog =
    fn hiprtcGetProgramLog(prog: hiprtcProgram, log: *mut ::core::ffi::c_char) -> hiprtcResult;
    type PFN_hiprtcGetProgramLogSize =
    fn hiprtcGetProgramLogSize(prog: hiprtcProgram, logSizeRet: *mut usize) -> hiprtcResult;
    type PFN_hiprtcGetCode =
    fn hiprtcGetCode(prog: hiprtcProgram, code: *mut ::core::ffi::c_char) -> hiprtcResult;
    type PFN_hiprtcGetCodeSize =
    fn hiprtcGetCodeSize(prog: hiprtcProgram, codeSizeRet: *mut usize) -> hiprtcResult;
    /// Not in HIP 5.2.
    type PFN_hiprtcGetBitcode =
    fn hiprtcGetBitcode(prog: hiprtcProgram, bitcode: *mut ::core::ffi::c_char)
    -> hiprtcResult;
    /// Not in HIP 5.2.
    type PFN_hiprtcGetBitcodeSize =
    fn hiprtcGetBitcodeSize(prog: hiprtcProgram, bitcode_size: *mut usize) -> hiprtcResult;
    /// Not in HIP 5.2.
    ///
    /// **Unsafe to use with HIP 5.7**, where it is `hiprtcResult(int32, hiprtcJIT_option*, void**,
    /// void**)`.
    type PFN_hiprtcLinkCreate =
    fn hiprtcLinkCreate(
        num_options: ::core::ffi::c_uint,
        option_ptr: *mut hipJitOption,
        option_vals_pptr: *mut *mut ::core::ffi::c_void,
        hip_link_state_ptr: *mut hiprtcLinkState,
    ) -> hiprtcResult;
    /// Not in HIP 5.2.
    ///
    /// **Unsafe to use with HIP 5.7**, where it is `hiprtcResult(void*, hiprtcJITInputType, int8*,
    /// int32, hiprtcJIT_option*, void**)`.
    type PFN_hiprtcLinkAddFile =
    fn hiprtcLinkAddFile(
        hip_link_state: hiprtcLinkState,
        input_type: hipJitInputType,
        file_path: *const ::core::ffi::c_char,
        num_options: ::core::ffi::c_uint,
        options_ptr: *mut hipJitOption,
        option_values: *mut *mut ::core::ffi::c_void,
    ) -> hiprtcResult;
    /// Not in HIP 5.2.
    ///
    /// **Unsafe to use with HIP 5.7**, where it is `hiprtcResult(void*, hiprtcJITInputType, void*,
    /// int64, int8*, int32, hiprtcJIT_option*, void**)`.
    type PFN_hiprtcLinkAddData =
    fn hiprtcLinkAddData(
        hip_link_state: hiprtcLinkState,
        input_type: hipJitInputType,
        image: *mut ::core::ffi::c_void,
        image_size: usize,
        name: *const ::core::ffi::c_char,
        num_options: ::core::ffi::c_uint,
        options_ptr: *mut hipJitOption,
        option_values: *mut *mut ::core::ffi::c_void,
    ) -> hiprtcResult;
    /// Not in HIP 5.2.
    type PFN_hiprtcLinkComplete =
    fn hiprtcLinkComplete(
        hip_link_state: hiprtcLinkState,
        bin_out: *mut *mut ::core::ffi::c_void,
        size_out: *mut usize,
    ) -> hiprtcResult;
    /// Not in HIP 5.2.
    type PFN_hiprtcLinkDestroy =
    fn hiprtcLinkDestroy(hip_link_state: hiprtcLinkState) -> hiprtcResult;
}
