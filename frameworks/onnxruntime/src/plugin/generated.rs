// Generated with bindgen by `cargo xtask bindings`. Do not edit.
// Derived from the headers of ONNX Runtime 1.24.2, copyright Microsoft Corporation,
// under the MIT licence: see frameworks/onnxruntime/LICENSE-ONNXRUNTIME.

pub const ORT_API_VERSION: u32 = 24;
impl ONNXTensorElementDataType {
    pub const ONNX_TENSOR_ELEMENT_DATA_TYPE_UNDEFINED: ONNXTensorElementDataType =
        ONNXTensorElementDataType(0);
    pub const ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT: ONNXTensorElementDataType =
        ONNXTensorElementDataType(1);
    pub const ONNX_TENSOR_ELEMENT_DATA_TYPE_UINT8: ONNXTensorElementDataType =
        ONNXTensorElementDataType(2);
    pub const ONNX_TENSOR_ELEMENT_DATA_TYPE_INT8: ONNXTensorElementDataType =
        ONNXTensorElementDataType(3);
    pub const ONNX_TENSOR_ELEMENT_DATA_TYPE_UINT16: ONNXTensorElementDataType =
        ONNXTensorElementDataType(4);
    pub const ONNX_TENSOR_ELEMENT_DATA_TYPE_INT16: ONNXTensorElementDataType =
        ONNXTensorElementDataType(5);
    pub const ONNX_TENSOR_ELEMENT_DATA_TYPE_INT32: ONNXTensorElementDataType =
        ONNXTensorElementDataType(6);
    pub const ONNX_TENSOR_ELEMENT_DATA_TYPE_INT64: ONNXTensorElementDataType =
        ONNXTensorElementDataType(7);
    pub const ONNX_TENSOR_ELEMENT_DATA_TYPE_STRING: ONNXTensorElementDataType =
        ONNXTensorElementDataType(8);
    pub const ONNX_TENSOR_ELEMENT_DATA_TYPE_BOOL: ONNXTensorElementDataType =
        ONNXTensorElementDataType(9);
    pub const ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT16: ONNXTensorElementDataType =
        ONNXTensorElementDataType(10);
    pub const ONNX_TENSOR_ELEMENT_DATA_TYPE_DOUBLE: ONNXTensorElementDataType =
        ONNXTensorElementDataType(11);
    pub const ONNX_TENSOR_ELEMENT_DATA_TYPE_UINT32: ONNXTensorElementDataType =
        ONNXTensorElementDataType(12);
    pub const ONNX_TENSOR_ELEMENT_DATA_TYPE_UINT64: ONNXTensorElementDataType =
        ONNXTensorElementDataType(13);
    pub const ONNX_TENSOR_ELEMENT_DATA_TYPE_COMPLEX64: ONNXTensorElementDataType =
        ONNXTensorElementDataType(14);
    pub const ONNX_TENSOR_ELEMENT_DATA_TYPE_COMPLEX128: ONNXTensorElementDataType =
        ONNXTensorElementDataType(15);
    pub const ONNX_TENSOR_ELEMENT_DATA_TYPE_BFLOAT16: ONNXTensorElementDataType =
        ONNXTensorElementDataType(16);
    pub const ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT8E4M3FN: ONNXTensorElementDataType =
        ONNXTensorElementDataType(17);
    pub const ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT8E4M3FNUZ: ONNXTensorElementDataType =
        ONNXTensorElementDataType(18);
    pub const ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT8E5M2: ONNXTensorElementDataType =
        ONNXTensorElementDataType(19);
    pub const ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT8E5M2FNUZ: ONNXTensorElementDataType =
        ONNXTensorElementDataType(20);
    pub const ONNX_TENSOR_ELEMENT_DATA_TYPE_UINT4: ONNXTensorElementDataType =
        ONNXTensorElementDataType(21);
    pub const ONNX_TENSOR_ELEMENT_DATA_TYPE_INT4: ONNXTensorElementDataType =
        ONNXTensorElementDataType(22);
    pub const ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT4E2M1: ONNXTensorElementDataType =
        ONNXTensorElementDataType(23);
    pub const ONNX_TENSOR_ELEMENT_DATA_TYPE_UINT2: ONNXTensorElementDataType =
        ONNXTensorElementDataType(24);
    pub const ONNX_TENSOR_ELEMENT_DATA_TYPE_INT2: ONNXTensorElementDataType =
        ONNXTensorElementDataType(25);
}
#[repr(transparent)]
#[derive(Copy, Clone, Hash, PartialEq, Eq)]
pub struct ONNXTensorElementDataType(pub ::core::ffi::c_uint);
impl ONNXType {
    pub const ONNX_TYPE_UNKNOWN: ONNXType = ONNXType(0);
    pub const ONNX_TYPE_TENSOR: ONNXType = ONNXType(1);
    pub const ONNX_TYPE_SEQUENCE: ONNXType = ONNXType(2);
    pub const ONNX_TYPE_MAP: ONNXType = ONNXType(3);
    pub const ONNX_TYPE_OPAQUE: ONNXType = ONNXType(4);
    pub const ONNX_TYPE_SPARSETENSOR: ONNXType = ONNXType(5);
    pub const ONNX_TYPE_OPTIONAL: ONNXType = ONNXType(6);
}
#[repr(transparent)]
#[derive(Copy, Clone, Hash, PartialEq, Eq)]
pub struct ONNXType(pub ::core::ffi::c_uint);
impl OrtSparseFormat {
    pub const ORT_SPARSE_UNDEFINED: OrtSparseFormat = OrtSparseFormat(0);
    pub const ORT_SPARSE_COO: OrtSparseFormat = OrtSparseFormat(1);
    pub const ORT_SPARSE_CSRC: OrtSparseFormat = OrtSparseFormat(2);
    pub const ORT_SPARSE_BLOCK_SPARSE: OrtSparseFormat = OrtSparseFormat(4);
}
#[repr(transparent)]
#[derive(Copy, Clone, Hash, PartialEq, Eq)]
pub struct OrtSparseFormat(pub ::core::ffi::c_uint);
impl OrtSparseIndicesFormat {
    pub const ORT_SPARSE_COO_INDICES: OrtSparseIndicesFormat = OrtSparseIndicesFormat(0);
    pub const ORT_SPARSE_CSR_INNER_INDICES: OrtSparseIndicesFormat = OrtSparseIndicesFormat(1);
    pub const ORT_SPARSE_CSR_OUTER_INDICES: OrtSparseIndicesFormat = OrtSparseIndicesFormat(2);
    pub const ORT_SPARSE_BLOCK_SPARSE_INDICES: OrtSparseIndicesFormat = OrtSparseIndicesFormat(3);
}
#[repr(transparent)]
#[derive(Copy, Clone, Hash, PartialEq, Eq)]
pub struct OrtSparseIndicesFormat(pub ::core::ffi::c_uint);
impl OrtLoggingLevel {
    pub const ORT_LOGGING_LEVEL_VERBOSE: OrtLoggingLevel = OrtLoggingLevel(0);
    pub const ORT_LOGGING_LEVEL_INFO: OrtLoggingLevel = OrtLoggingLevel(1);
    pub const ORT_LOGGING_LEVEL_WARNING: OrtLoggingLevel = OrtLoggingLevel(2);
    pub const ORT_LOGGING_LEVEL_ERROR: OrtLoggingLevel = OrtLoggingLevel(3);
    pub const ORT_LOGGING_LEVEL_FATAL: OrtLoggingLevel = OrtLoggingLevel(4);
}
#[repr(transparent)]
#[derive(Copy, Clone, Hash, PartialEq, Eq)]
pub struct OrtLoggingLevel(pub ::core::ffi::c_uint);
impl OrtErrorCode {
    pub const ORT_OK: OrtErrorCode = OrtErrorCode(0);
    pub const ORT_FAIL: OrtErrorCode = OrtErrorCode(1);
    pub const ORT_INVALID_ARGUMENT: OrtErrorCode = OrtErrorCode(2);
    pub const ORT_NO_SUCHFILE: OrtErrorCode = OrtErrorCode(3);
    pub const ORT_NO_MODEL: OrtErrorCode = OrtErrorCode(4);
    pub const ORT_ENGINE_ERROR: OrtErrorCode = OrtErrorCode(5);
    pub const ORT_RUNTIME_EXCEPTION: OrtErrorCode = OrtErrorCode(6);
    pub const ORT_INVALID_PROTOBUF: OrtErrorCode = OrtErrorCode(7);
    pub const ORT_MODEL_LOADED: OrtErrorCode = OrtErrorCode(8);
    pub const ORT_NOT_IMPLEMENTED: OrtErrorCode = OrtErrorCode(9);
    pub const ORT_INVALID_GRAPH: OrtErrorCode = OrtErrorCode(10);
    pub const ORT_EP_FAIL: OrtErrorCode = OrtErrorCode(11);
    pub const ORT_MODEL_LOAD_CANCELED: OrtErrorCode = OrtErrorCode(12);
    pub const ORT_MODEL_REQUIRES_COMPILATION: OrtErrorCode = OrtErrorCode(13);
    pub const ORT_NOT_FOUND: OrtErrorCode = OrtErrorCode(14);
}
#[repr(transparent)]
#[derive(Copy, Clone, Hash, PartialEq, Eq)]
pub struct OrtErrorCode(pub ::core::ffi::c_uint);
impl OrtOpAttrType {
    pub const ORT_OP_ATTR_UNDEFINED: OrtOpAttrType = OrtOpAttrType(0);
    pub const ORT_OP_ATTR_INT: OrtOpAttrType = OrtOpAttrType(1);
    pub const ORT_OP_ATTR_INTS: OrtOpAttrType = OrtOpAttrType(2);
    pub const ORT_OP_ATTR_FLOAT: OrtOpAttrType = OrtOpAttrType(3);
    pub const ORT_OP_ATTR_FLOATS: OrtOpAttrType = OrtOpAttrType(4);
    pub const ORT_OP_ATTR_STRING: OrtOpAttrType = OrtOpAttrType(5);
    pub const ORT_OP_ATTR_STRINGS: OrtOpAttrType = OrtOpAttrType(6);
    pub const ORT_OP_ATTR_GRAPH: OrtOpAttrType = OrtOpAttrType(7);
    pub const ORT_OP_ATTR_TENSOR: OrtOpAttrType = OrtOpAttrType(8);
}
#[repr(transparent)]
#[derive(Copy, Clone, Hash, PartialEq, Eq)]
pub struct OrtOpAttrType(pub ::core::ffi::c_uint);
#[repr(C)]
#[derive(Debug)]
pub struct OrtEnv {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtStatus {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtMemoryInfo {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtIoBinding {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtSession {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtValue {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtRunOptions {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtTypeInfo {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtTensorTypeAndShapeInfo {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtMapTypeInfo {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtSequenceTypeInfo {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtOptionalTypeInfo {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtSessionOptions {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtCustomOpDomain {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtModelMetadata {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtThreadingOptions {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtArenaCfg {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtPrepackedWeightsContainer {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtTensorRTProviderOptionsV2 {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtCUDAProviderOptionsV2 {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtCANNProviderOptions {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtDnnlProviderOptions {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtOp {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtOpAttr {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtLogger {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtShapeInferContext {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtLoraAdapter {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtValueInfo {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtNode {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtGraph {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtModel {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtModelCompilationOptions {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtHardwareDevice {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtEpDevice {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtKeyValuePairs {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtSyncStream {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtExternalInitializerInfo {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtExternalResourceImporter {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtDeviceEpIncompatibilityDetails {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtEpAssignedSubgraph {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtEpAssignedNode {
    _unused: [u8; 0],
}
pub type OrtStatusPtr = *mut OrtStatus;
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct OrtAllocator {
    pub version: u32,
    pub Alloc: ::core::option::Option<
        unsafe extern "C" fn(this_: *mut OrtAllocator, size: usize) -> *mut ::core::ffi::c_void,
    >,
    pub Free: ::core::option::Option<
        unsafe extern "C" fn(this_: *mut OrtAllocator, p: *mut ::core::ffi::c_void),
    >,
    pub Info: ::core::option::Option<
        unsafe extern "C" fn(this_: *const OrtAllocator) -> *const OrtMemoryInfo,
    >,
    pub Reserve: ::core::option::Option<
        unsafe extern "C" fn(this_: *mut OrtAllocator, size: usize) -> *mut ::core::ffi::c_void,
    >,
    pub GetStats: ::core::option::Option<
        unsafe extern "C" fn(
            this_: *const OrtAllocator,
            out: *mut *mut OrtKeyValuePairs,
        ) -> OrtStatusPtr,
    >,
    pub AllocOnStream: ::core::option::Option<
        unsafe extern "C" fn(
            this_: *mut OrtAllocator,
            size: usize,
            stream: *mut OrtSyncStream,
        ) -> *mut ::core::ffi::c_void,
    >,
}
pub type OrtLoggingFunction = ::core::option::Option<
    unsafe extern "C" fn(
        param: *mut ::core::ffi::c_void,
        severity: OrtLoggingLevel,
        category: *const ::core::ffi::c_char,
        logid: *const ::core::ffi::c_char,
        code_location: *const ::core::ffi::c_char,
        message: *const ::core::ffi::c_char,
    ),
>;
impl GraphOptimizationLevel {
    pub const ORT_DISABLE_ALL: GraphOptimizationLevel = GraphOptimizationLevel(0);
    pub const ORT_ENABLE_BASIC: GraphOptimizationLevel = GraphOptimizationLevel(1);
    pub const ORT_ENABLE_EXTENDED: GraphOptimizationLevel = GraphOptimizationLevel(2);
    pub const ORT_ENABLE_LAYOUT: GraphOptimizationLevel = GraphOptimizationLevel(3);
    pub const ORT_ENABLE_ALL: GraphOptimizationLevel = GraphOptimizationLevel(99);
}
#[repr(transparent)]
#[derive(Copy, Clone, Hash, PartialEq, Eq)]
pub struct GraphOptimizationLevel(pub ::core::ffi::c_uint);
impl ExecutionMode {
    pub const ORT_SEQUENTIAL: ExecutionMode = ExecutionMode(0);
    pub const ORT_PARALLEL: ExecutionMode = ExecutionMode(1);
}
#[repr(transparent)]
#[derive(Copy, Clone, Hash, PartialEq, Eq)]
pub struct ExecutionMode(pub ::core::ffi::c_uint);
impl OrtLanguageProjection {
    pub const ORT_PROJECTION_C: OrtLanguageProjection = OrtLanguageProjection(0);
    pub const ORT_PROJECTION_CPLUSPLUS: OrtLanguageProjection = OrtLanguageProjection(1);
    pub const ORT_PROJECTION_CSHARP: OrtLanguageProjection = OrtLanguageProjection(2);
    pub const ORT_PROJECTION_PYTHON: OrtLanguageProjection = OrtLanguageProjection(3);
    pub const ORT_PROJECTION_JAVA: OrtLanguageProjection = OrtLanguageProjection(4);
    pub const ORT_PROJECTION_WINML: OrtLanguageProjection = OrtLanguageProjection(5);
    pub const ORT_PROJECTION_NODEJS: OrtLanguageProjection = OrtLanguageProjection(6);
}
#[repr(transparent)]
#[derive(Copy, Clone, Hash, PartialEq, Eq)]
pub struct OrtLanguageProjection(pub ::core::ffi::c_uint);
#[repr(C)]
#[derive(Debug)]
pub struct OrtKernelInfo {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtKernelContext {
    _unused: [u8; 0],
}
impl OrtAllocatorType {
    pub const OrtInvalidAllocator: OrtAllocatorType = OrtAllocatorType(-1);
    pub const OrtDeviceAllocator: OrtAllocatorType = OrtAllocatorType(0);
    pub const OrtArenaAllocator: OrtAllocatorType = OrtAllocatorType(1);
    pub const OrtReadOnlyAllocator: OrtAllocatorType = OrtAllocatorType(2);
}
#[repr(transparent)]
#[derive(Copy, Clone, Hash, PartialEq, Eq)]
pub struct OrtAllocatorType(pub ::core::ffi::c_int);
impl OrtMemType {
    pub const OrtMemTypeCPUInput: OrtMemType = OrtMemType(-2);
    pub const OrtMemTypeCPUOutput: OrtMemType = OrtMemType(-1);
    pub const OrtMemTypeCPU: OrtMemType = OrtMemType(-1);
    pub const OrtMemTypeDefault: OrtMemType = OrtMemType(0);
}
#[repr(transparent)]
#[derive(Copy, Clone, Hash, PartialEq, Eq)]
pub struct OrtMemType(pub ::core::ffi::c_int);
impl OrtDeviceMemoryType {
    pub const OrtDeviceMemoryType_DEFAULT: OrtDeviceMemoryType = OrtDeviceMemoryType(0);
    pub const OrtDeviceMemoryType_HOST_ACCESSIBLE: OrtDeviceMemoryType = OrtDeviceMemoryType(5);
}
#[repr(transparent)]
#[derive(Copy, Clone, Hash, PartialEq, Eq)]
pub struct OrtDeviceMemoryType(pub ::core::ffi::c_uint);
impl OrtMemoryInfoDeviceType {
    pub const OrtMemoryInfoDeviceType_CPU: OrtMemoryInfoDeviceType = OrtMemoryInfoDeviceType(0);
    pub const OrtMemoryInfoDeviceType_GPU: OrtMemoryInfoDeviceType = OrtMemoryInfoDeviceType(1);
    pub const OrtMemoryInfoDeviceType_FPGA: OrtMemoryInfoDeviceType = OrtMemoryInfoDeviceType(2);
    pub const OrtMemoryInfoDeviceType_NPU: OrtMemoryInfoDeviceType = OrtMemoryInfoDeviceType(3);
}
#[repr(transparent)]
#[derive(Copy, Clone, Hash, PartialEq, Eq)]
pub struct OrtMemoryInfoDeviceType(pub ::core::ffi::c_uint);
impl OrtHardwareDeviceType {
    pub const OrtHardwareDeviceType_CPU: OrtHardwareDeviceType = OrtHardwareDeviceType(0);
    pub const OrtHardwareDeviceType_GPU: OrtHardwareDeviceType = OrtHardwareDeviceType(1);
    pub const OrtHardwareDeviceType_NPU: OrtHardwareDeviceType = OrtHardwareDeviceType(2);
}
#[repr(transparent)]
#[derive(Copy, Clone, Hash, PartialEq, Eq)]
pub struct OrtHardwareDeviceType(pub ::core::ffi::c_uint);
impl OrtExecutionProviderDevicePolicy {
    pub const OrtExecutionProviderDevicePolicy_DEFAULT: OrtExecutionProviderDevicePolicy =
        OrtExecutionProviderDevicePolicy(0);
    pub const OrtExecutionProviderDevicePolicy_PREFER_CPU: OrtExecutionProviderDevicePolicy =
        OrtExecutionProviderDevicePolicy(1);
    pub const OrtExecutionProviderDevicePolicy_PREFER_NPU: OrtExecutionProviderDevicePolicy =
        OrtExecutionProviderDevicePolicy(2);
    pub const OrtExecutionProviderDevicePolicy_PREFER_GPU: OrtExecutionProviderDevicePolicy =
        OrtExecutionProviderDevicePolicy(3);
    pub const OrtExecutionProviderDevicePolicy_MAX_PERFORMANCE: OrtExecutionProviderDevicePolicy =
        OrtExecutionProviderDevicePolicy(4);
    pub const OrtExecutionProviderDevicePolicy_MAX_EFFICIENCY: OrtExecutionProviderDevicePolicy =
        OrtExecutionProviderDevicePolicy(5);
    pub const OrtExecutionProviderDevicePolicy_MIN_OVERALL_POWER: OrtExecutionProviderDevicePolicy =
        OrtExecutionProviderDevicePolicy(6);
}
#[repr(transparent)]
#[derive(Copy, Clone, Hash, PartialEq, Eq)]
pub struct OrtExecutionProviderDevicePolicy(pub ::core::ffi::c_uint);
pub type EpSelectionDelegate = ::core::option::Option<
    unsafe extern "C" fn(
        ep_devices: *mut *const OrtEpDevice,
        num_devices: usize,
        model_metadata: *const OrtKeyValuePairs,
        runtime_metadata: *const OrtKeyValuePairs,
        selected: *mut *const OrtEpDevice,
        max_selected: usize,
        num_selected: *mut usize,
        state: *mut ::core::ffi::c_void,
    ) -> *mut OrtStatus,
>;
pub type OrtWriteBufferFunc = ::core::option::Option<
    unsafe extern "C" fn(
        state: *mut ::core::ffi::c_void,
        buffer: *const ::core::ffi::c_void,
        buffer_num_bytes: usize,
    ) -> *mut OrtStatus,
>;
pub type OrtGetInitializerLocationFunc = ::core::option::Option<
    unsafe extern "C" fn(
        state: *mut ::core::ffi::c_void,
        initializer_name: *const ::core::ffi::c_char,
        initializer_value: *const OrtValue,
        external_info: *const OrtExternalInitializerInfo,
        new_external_info: *mut *mut OrtExternalInitializerInfo,
    ) -> *mut OrtStatus,
>;
impl OrtCudnnConvAlgoSearch {
    pub const OrtCudnnConvAlgoSearchExhaustive: OrtCudnnConvAlgoSearch = OrtCudnnConvAlgoSearch(0);
    pub const OrtCudnnConvAlgoSearchHeuristic: OrtCudnnConvAlgoSearch = OrtCudnnConvAlgoSearch(1);
    pub const OrtCudnnConvAlgoSearchDefault: OrtCudnnConvAlgoSearch = OrtCudnnConvAlgoSearch(2);
}
#[repr(transparent)]
#[derive(Copy, Clone, Hash, PartialEq, Eq)]
pub struct OrtCudnnConvAlgoSearch(pub ::core::ffi::c_uint);
#[repr(C)]
#[derive(Copy, Clone)]
pub struct OrtCUDAProviderOptions {
    pub device_id: ::core::ffi::c_int,
    pub cudnn_conv_algo_search: OrtCudnnConvAlgoSearch,
    pub gpu_mem_limit: usize,
    pub arena_extend_strategy: ::core::ffi::c_int,
    pub do_copy_in_default_stream: ::core::ffi::c_int,
    pub has_user_compute_stream: ::core::ffi::c_int,
    pub user_compute_stream: *mut ::core::ffi::c_void,
    pub default_memory_arena_cfg: *mut OrtArenaCfg,
    pub tunable_op_enable: ::core::ffi::c_int,
    pub tunable_op_tuning_enable: ::core::ffi::c_int,
    pub tunable_op_max_tuning_duration_ms: ::core::ffi::c_int,
}
impl Default for OrtCUDAProviderOptions {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct OrtROCMProviderOptions {
    pub device_id: ::core::ffi::c_int,
    pub miopen_conv_exhaustive_search: ::core::ffi::c_int,
    pub gpu_mem_limit: usize,
    pub arena_extend_strategy: ::core::ffi::c_int,
    pub do_copy_in_default_stream: ::core::ffi::c_int,
    pub has_user_compute_stream: ::core::ffi::c_int,
    pub user_compute_stream: *mut ::core::ffi::c_void,
    pub default_memory_arena_cfg: *mut OrtArenaCfg,
    pub enable_hip_graph: ::core::ffi::c_int,
    pub tunable_op_enable: ::core::ffi::c_int,
    pub tunable_op_tuning_enable: ::core::ffi::c_int,
    pub tunable_op_max_tuning_duration_ms: ::core::ffi::c_int,
}
impl Default for OrtROCMProviderOptions {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct OrtTensorRTProviderOptions {
    pub device_id: ::core::ffi::c_int,
    pub has_user_compute_stream: ::core::ffi::c_int,
    pub user_compute_stream: *mut ::core::ffi::c_void,
    pub trt_max_partition_iterations: ::core::ffi::c_int,
    pub trt_min_subgraph_size: ::core::ffi::c_int,
    pub trt_max_workspace_size: usize,
    pub trt_fp16_enable: ::core::ffi::c_int,
    pub trt_int8_enable: ::core::ffi::c_int,
    pub trt_int8_calibration_table_name: *const ::core::ffi::c_char,
    pub trt_int8_use_native_calibration_table: ::core::ffi::c_int,
    pub trt_dla_enable: ::core::ffi::c_int,
    pub trt_dla_core: ::core::ffi::c_int,
    pub trt_dump_subgraphs: ::core::ffi::c_int,
    pub trt_engine_cache_enable: ::core::ffi::c_int,
    pub trt_engine_cache_path: *const ::core::ffi::c_char,
    pub trt_engine_decryption_enable: ::core::ffi::c_int,
    pub trt_engine_decryption_lib_path: *const ::core::ffi::c_char,
    pub trt_force_sequential_engine_build: ::core::ffi::c_int,
}
impl Default for OrtTensorRTProviderOptions {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct OrtMIGraphXProviderOptions {
    pub device_id: ::core::ffi::c_int,
    pub migraphx_fp16_enable: ::core::ffi::c_int,
    pub migraphx_fp8_enable: ::core::ffi::c_int,
    pub migraphx_int8_enable: ::core::ffi::c_int,
    pub migraphx_use_native_calibration_table: ::core::ffi::c_int,
    pub migraphx_int8_calibration_table_name: *const ::core::ffi::c_char,
    pub migraphx_save_compiled_model: ::core::ffi::c_int,
    pub migraphx_save_model_path: *const ::core::ffi::c_char,
    pub migraphx_load_compiled_model: ::core::ffi::c_int,
    pub migraphx_load_model_path: *const ::core::ffi::c_char,
    pub migraphx_exhaustive_tune: bool,
    pub migraphx_mem_limit: usize,
    pub migraphx_arena_extend_strategy: ::core::ffi::c_int,
}
impl Default for OrtMIGraphXProviderOptions {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct OrtOpenVINOProviderOptions {
    pub device_type: *const ::core::ffi::c_char,
    pub enable_npu_fast_compile: ::core::ffi::c_uchar,
    pub device_id: *const ::core::ffi::c_char,
    pub num_of_threads: usize,
    pub cache_dir: *const ::core::ffi::c_char,
    pub context: *mut ::core::ffi::c_void,
    pub enable_opencl_throttling: ::core::ffi::c_uchar,
    pub enable_dynamic_shapes: ::core::ffi::c_uchar,
}
impl Default for OrtOpenVINOProviderOptions {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtTrainingApi {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct OrtApiBase {
    pub GetApi: ::core::option::Option<unsafe extern "C" fn(version: u32) -> *const OrtApi>,
    pub GetVersionString:
        ::core::option::Option<unsafe extern "C" fn() -> *const ::core::ffi::c_char>,
}
pub type OrtThreadWorkerFn =
    ::core::option::Option<unsafe extern "C" fn(ort_worker_fn_param: *mut ::core::ffi::c_void)>;
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct OrtCustomHandleType {
    pub __place_holder: ::core::ffi::c_char,
}
pub type OrtCustomThreadHandle = *const OrtCustomHandleType;
pub type OrtCustomCreateThreadFn = ::core::option::Option<
    unsafe extern "C" fn(
        ort_custom_thread_creation_options: *mut ::core::ffi::c_void,
        ort_thread_worker_fn: OrtThreadWorkerFn,
        ort_worker_fn_param: *mut ::core::ffi::c_void,
    ) -> OrtCustomThreadHandle,
>;
pub type OrtCustomJoinThreadFn =
    ::core::option::Option<unsafe extern "C" fn(ort_custom_thread_handle: OrtCustomThreadHandle)>;
pub type RunAsyncCallbackFn = ::core::option::Option<
    unsafe extern "C" fn(
        user_data: *mut ::core::ffi::c_void,
        outputs: *mut *mut OrtValue,
        num_outputs: usize,
        status: OrtStatusPtr,
    ),
>;
impl OrtExternalMemoryHandleType {
    pub const ORT_EXTERNAL_MEMORY_HANDLE_TYPE_D3D12_RESOURCE: OrtExternalMemoryHandleType =
        OrtExternalMemoryHandleType(0);
    pub const ORT_EXTERNAL_MEMORY_HANDLE_TYPE_D3D12_HEAP: OrtExternalMemoryHandleType =
        OrtExternalMemoryHandleType(1);
}
#[repr(transparent)]
#[derive(Copy, Clone, Hash, PartialEq, Eq)]
pub struct OrtExternalMemoryHandleType(pub ::core::ffi::c_uint);
#[repr(C)]
#[derive(Copy, Clone)]
pub struct OrtExternalMemoryDescriptor {
    pub version: u32,
    pub handle_type: OrtExternalMemoryHandleType,
    pub native_handle: *mut ::core::ffi::c_void,
    pub size_bytes: usize,
    pub offset_bytes: usize,
}
impl Default for OrtExternalMemoryDescriptor {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
impl OrtExternalSemaphoreType {
    pub const ORT_EXTERNAL_SEMAPHORE_D3D12_FENCE: OrtExternalSemaphoreType =
        OrtExternalSemaphoreType(0);
}
#[repr(transparent)]
#[derive(Copy, Clone, Hash, PartialEq, Eq)]
pub struct OrtExternalSemaphoreType(pub ::core::ffi::c_uint);
#[repr(C)]
#[derive(Copy, Clone)]
pub struct OrtExternalSemaphoreDescriptor {
    pub version: u32,
    pub type_: OrtExternalSemaphoreType,
    pub native_handle: *mut ::core::ffi::c_void,
}
impl Default for OrtExternalSemaphoreDescriptor {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct OrtExternalTensorDescriptor {
    pub version: u32,
    pub element_type: ONNXTensorElementDataType,
    pub shape: *const i64,
    pub rank: usize,
    pub offset_bytes: usize,
}
impl Default for OrtExternalTensorDescriptor {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
impl OrtCompiledModelCompatibility {
    pub const OrtCompiledModelCompatibility_EP_NOT_APPLICABLE: OrtCompiledModelCompatibility =
        OrtCompiledModelCompatibility(0);
    pub const OrtCompiledModelCompatibility_EP_SUPPORTED_OPTIMAL: OrtCompiledModelCompatibility =
        OrtCompiledModelCompatibility(1);
    pub const OrtCompiledModelCompatibility_EP_SUPPORTED_PREFER_RECOMPILATION:
        OrtCompiledModelCompatibility = OrtCompiledModelCompatibility(2);
    pub const OrtCompiledModelCompatibility_EP_UNSUPPORTED: OrtCompiledModelCompatibility =
        OrtCompiledModelCompatibility(3);
}
#[repr(transparent)]
#[derive(Copy, Clone, Hash, PartialEq, Eq)]
pub struct OrtCompiledModelCompatibility(pub ::core::ffi::c_uint);
#[repr(C)]
#[derive(Copy, Clone)]
pub struct OrtEnvCreationOptions {
    pub version: u32,
    pub logging_severity_level: i32,
    pub log_id: *const ::core::ffi::c_char,
    pub custom_logging_function: OrtLoggingFunction,
    pub custom_logging_param: *mut ::core::ffi::c_void,
    pub threading_options: *const OrtThreadingOptions,
    pub config_entries: *const OrtKeyValuePairs,
}
impl Default for OrtEnvCreationOptions {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct OrtApi {
    pub CreateStatus: ::core::option::Option<
        unsafe extern "C" fn(code: OrtErrorCode, msg: *const ::core::ffi::c_char) -> *mut OrtStatus,
    >,
    pub GetErrorCode:
        ::core::option::Option<unsafe extern "C" fn(status: *const OrtStatus) -> OrtErrorCode>,
    pub GetErrorMessage: ::core::option::Option<
        unsafe extern "C" fn(status: *const OrtStatus) -> *const ::core::ffi::c_char,
    >,
    pub CreateEnv: ::core::option::Option<
        unsafe extern "C" fn(
            log_severity_level: OrtLoggingLevel,
            logid: *const ::core::ffi::c_char,
            out: *mut *mut OrtEnv,
        ) -> OrtStatusPtr,
    >,
    pub CreateEnvWithCustomLogger: ::core::option::Option<
        unsafe extern "C" fn(
            logging_function: OrtLoggingFunction,
            logger_param: *mut ::core::ffi::c_void,
            log_severity_level: OrtLoggingLevel,
            logid: *const ::core::ffi::c_char,
            out: *mut *mut OrtEnv,
        ) -> OrtStatusPtr,
    >,
    pub EnableTelemetryEvents:
        ::core::option::Option<unsafe extern "C" fn(env: *const OrtEnv) -> OrtStatusPtr>,
    pub DisableTelemetryEvents:
        ::core::option::Option<unsafe extern "C" fn(env: *const OrtEnv) -> OrtStatusPtr>,
    pub CreateSession: ::core::option::Option<
        unsafe extern "C" fn(
            env: *const OrtEnv,
            model_path: *const ::core::ffi::c_char,
            options: *const OrtSessionOptions,
            out: *mut *mut OrtSession,
        ) -> OrtStatusPtr,
    >,
    pub CreateSessionFromArray: ::core::option::Option<
        unsafe extern "C" fn(
            env: *const OrtEnv,
            model_data: *const ::core::ffi::c_void,
            model_data_length: usize,
            options: *const OrtSessionOptions,
            out: *mut *mut OrtSession,
        ) -> OrtStatusPtr,
    >,
    pub Run: ::core::option::Option<
        unsafe extern "C" fn(
            session: *mut OrtSession,
            run_options: *const OrtRunOptions,
            input_names: *const *const ::core::ffi::c_char,
            inputs: *const *const OrtValue,
            input_len: usize,
            output_names: *const *const ::core::ffi::c_char,
            output_names_len: usize,
            outputs: *mut *mut OrtValue,
        ) -> OrtStatusPtr,
    >,
    pub CreateSessionOptions: ::core::option::Option<
        unsafe extern "C" fn(options: *mut *mut OrtSessionOptions) -> OrtStatusPtr,
    >,
    pub SetOptimizedModelFilePath: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtSessionOptions,
            optimized_model_filepath: *const ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub CloneSessionOptions: ::core::option::Option<
        unsafe extern "C" fn(
            in_options: *const OrtSessionOptions,
            out_options: *mut *mut OrtSessionOptions,
        ) -> OrtStatusPtr,
    >,
    pub SetSessionExecutionMode: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtSessionOptions,
            execution_mode: ExecutionMode,
        ) -> OrtStatusPtr,
    >,
    pub EnableProfiling: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtSessionOptions,
            profile_file_prefix: *const ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub DisableProfiling: ::core::option::Option<
        unsafe extern "C" fn(options: *mut OrtSessionOptions) -> OrtStatusPtr,
    >,
    pub EnableMemPattern: ::core::option::Option<
        unsafe extern "C" fn(options: *mut OrtSessionOptions) -> OrtStatusPtr,
    >,
    pub DisableMemPattern: ::core::option::Option<
        unsafe extern "C" fn(options: *mut OrtSessionOptions) -> OrtStatusPtr,
    >,
    pub EnableCpuMemArena: ::core::option::Option<
        unsafe extern "C" fn(options: *mut OrtSessionOptions) -> OrtStatusPtr,
    >,
    pub DisableCpuMemArena: ::core::option::Option<
        unsafe extern "C" fn(options: *mut OrtSessionOptions) -> OrtStatusPtr,
    >,
    pub SetSessionLogId: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtSessionOptions,
            logid: *const ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub SetSessionLogVerbosityLevel: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtSessionOptions,
            session_log_verbosity_level: ::core::ffi::c_int,
        ) -> OrtStatusPtr,
    >,
    pub SetSessionLogSeverityLevel: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtSessionOptions,
            session_log_severity_level: ::core::ffi::c_int,
        ) -> OrtStatusPtr,
    >,
    pub SetSessionGraphOptimizationLevel: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtSessionOptions,
            graph_optimization_level: GraphOptimizationLevel,
        ) -> OrtStatusPtr,
    >,
    pub SetIntraOpNumThreads: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtSessionOptions,
            intra_op_num_threads: ::core::ffi::c_int,
        ) -> OrtStatusPtr,
    >,
    pub SetInterOpNumThreads: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtSessionOptions,
            inter_op_num_threads: ::core::ffi::c_int,
        ) -> OrtStatusPtr,
    >,
    pub CreateCustomOpDomain: ::core::option::Option<
        unsafe extern "C" fn(
            domain: *const ::core::ffi::c_char,
            out: *mut *mut OrtCustomOpDomain,
        ) -> OrtStatusPtr,
    >,
    pub CustomOpDomain_Add: ::core::option::Option<
        unsafe extern "C" fn(
            custom_op_domain: *mut OrtCustomOpDomain,
            op: *const OrtCustomOp,
        ) -> OrtStatusPtr,
    >,
    pub AddCustomOpDomain: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtSessionOptions,
            custom_op_domain: *mut OrtCustomOpDomain,
        ) -> OrtStatusPtr,
    >,
    pub RegisterCustomOpsLibrary: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtSessionOptions,
            library_path: *const ::core::ffi::c_char,
            library_handle: *mut *mut ::core::ffi::c_void,
        ) -> OrtStatusPtr,
    >,
    pub SessionGetInputCount: ::core::option::Option<
        unsafe extern "C" fn(session: *const OrtSession, out: *mut usize) -> OrtStatusPtr,
    >,
    pub SessionGetOutputCount: ::core::option::Option<
        unsafe extern "C" fn(session: *const OrtSession, out: *mut usize) -> OrtStatusPtr,
    >,
    pub SessionGetOverridableInitializerCount: ::core::option::Option<
        unsafe extern "C" fn(session: *const OrtSession, out: *mut usize) -> OrtStatusPtr,
    >,
    pub SessionGetInputTypeInfo: ::core::option::Option<
        unsafe extern "C" fn(
            session: *const OrtSession,
            index: usize,
            type_info: *mut *mut OrtTypeInfo,
        ) -> OrtStatusPtr,
    >,
    pub SessionGetOutputTypeInfo: ::core::option::Option<
        unsafe extern "C" fn(
            session: *const OrtSession,
            index: usize,
            type_info: *mut *mut OrtTypeInfo,
        ) -> OrtStatusPtr,
    >,
    pub SessionGetOverridableInitializerTypeInfo: ::core::option::Option<
        unsafe extern "C" fn(
            session: *const OrtSession,
            index: usize,
            type_info: *mut *mut OrtTypeInfo,
        ) -> OrtStatusPtr,
    >,
    pub SessionGetInputName: ::core::option::Option<
        unsafe extern "C" fn(
            session: *const OrtSession,
            index: usize,
            allocator: *mut OrtAllocator,
            value: *mut *mut ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub SessionGetOutputName: ::core::option::Option<
        unsafe extern "C" fn(
            session: *const OrtSession,
            index: usize,
            allocator: *mut OrtAllocator,
            value: *mut *mut ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub SessionGetOverridableInitializerName: ::core::option::Option<
        unsafe extern "C" fn(
            session: *const OrtSession,
            index: usize,
            allocator: *mut OrtAllocator,
            value: *mut *mut ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub CreateRunOptions:
        ::core::option::Option<unsafe extern "C" fn(out: *mut *mut OrtRunOptions) -> OrtStatusPtr>,
    pub RunOptionsSetRunLogVerbosityLevel: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtRunOptions,
            log_verbosity_level: ::core::ffi::c_int,
        ) -> OrtStatusPtr,
    >,
    pub RunOptionsSetRunLogSeverityLevel: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtRunOptions,
            log_severity_level: ::core::ffi::c_int,
        ) -> OrtStatusPtr,
    >,
    pub RunOptionsSetRunTag: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtRunOptions,
            run_tag: *const ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub RunOptionsGetRunLogVerbosityLevel: ::core::option::Option<
        unsafe extern "C" fn(
            options: *const OrtRunOptions,
            log_verbosity_level: *mut ::core::ffi::c_int,
        ) -> OrtStatusPtr,
    >,
    pub RunOptionsGetRunLogSeverityLevel: ::core::option::Option<
        unsafe extern "C" fn(
            options: *const OrtRunOptions,
            log_severity_level: *mut ::core::ffi::c_int,
        ) -> OrtStatusPtr,
    >,
    pub RunOptionsGetRunTag: ::core::option::Option<
        unsafe extern "C" fn(
            options: *const OrtRunOptions,
            run_tag: *mut *const ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub RunOptionsSetTerminate:
        ::core::option::Option<unsafe extern "C" fn(options: *mut OrtRunOptions) -> OrtStatusPtr>,
    pub RunOptionsUnsetTerminate:
        ::core::option::Option<unsafe extern "C" fn(options: *mut OrtRunOptions) -> OrtStatusPtr>,
    pub CreateTensorAsOrtValue: ::core::option::Option<
        unsafe extern "C" fn(
            allocator: *mut OrtAllocator,
            shape: *const i64,
            shape_len: usize,
            type_: ONNXTensorElementDataType,
            out: *mut *mut OrtValue,
        ) -> OrtStatusPtr,
    >,
    pub CreateTensorWithDataAsOrtValue: ::core::option::Option<
        unsafe extern "C" fn(
            info: *const OrtMemoryInfo,
            p_data: *mut ::core::ffi::c_void,
            p_data_len: usize,
            shape: *const i64,
            shape_len: usize,
            type_: ONNXTensorElementDataType,
            out: *mut *mut OrtValue,
        ) -> OrtStatusPtr,
    >,
    pub IsTensor: ::core::option::Option<
        unsafe extern "C" fn(value: *const OrtValue, out: *mut ::core::ffi::c_int) -> OrtStatusPtr,
    >,
    pub GetTensorMutableData: ::core::option::Option<
        unsafe extern "C" fn(
            value: *mut OrtValue,
            out: *mut *mut ::core::ffi::c_void,
        ) -> OrtStatusPtr,
    >,
    pub FillStringTensor: ::core::option::Option<
        unsafe extern "C" fn(
            value: *mut OrtValue,
            s: *const *const ::core::ffi::c_char,
            s_len: usize,
        ) -> OrtStatusPtr,
    >,
    pub GetStringTensorDataLength: ::core::option::Option<
        unsafe extern "C" fn(value: *const OrtValue, len: *mut usize) -> OrtStatusPtr,
    >,
    pub GetStringTensorContent: ::core::option::Option<
        unsafe extern "C" fn(
            value: *const OrtValue,
            s: *mut ::core::ffi::c_void,
            s_len: usize,
            offsets: *mut usize,
            offsets_len: usize,
        ) -> OrtStatusPtr,
    >,
    pub CastTypeInfoToTensorInfo: ::core::option::Option<
        unsafe extern "C" fn(
            type_info: *const OrtTypeInfo,
            out: *mut *const OrtTensorTypeAndShapeInfo,
        ) -> OrtStatusPtr,
    >,
    pub GetOnnxTypeFromTypeInfo: ::core::option::Option<
        unsafe extern "C" fn(type_info: *const OrtTypeInfo, out: *mut ONNXType) -> OrtStatusPtr,
    >,
    pub CreateTensorTypeAndShapeInfo: ::core::option::Option<
        unsafe extern "C" fn(out: *mut *mut OrtTensorTypeAndShapeInfo) -> OrtStatusPtr,
    >,
    pub SetTensorElementType: ::core::option::Option<
        unsafe extern "C" fn(
            info: *mut OrtTensorTypeAndShapeInfo,
            type_: ONNXTensorElementDataType,
        ) -> OrtStatusPtr,
    >,
    pub SetDimensions: ::core::option::Option<
        unsafe extern "C" fn(
            info: *mut OrtTensorTypeAndShapeInfo,
            dim_values: *const i64,
            dim_count: usize,
        ) -> OrtStatusPtr,
    >,
    pub GetTensorElementType: ::core::option::Option<
        unsafe extern "C" fn(
            info: *const OrtTensorTypeAndShapeInfo,
            out: *mut ONNXTensorElementDataType,
        ) -> OrtStatusPtr,
    >,
    pub GetDimensionsCount: ::core::option::Option<
        unsafe extern "C" fn(
            info: *const OrtTensorTypeAndShapeInfo,
            out: *mut usize,
        ) -> OrtStatusPtr,
    >,
    pub GetDimensions: ::core::option::Option<
        unsafe extern "C" fn(
            info: *const OrtTensorTypeAndShapeInfo,
            dim_values: *mut i64,
            dim_values_length: usize,
        ) -> OrtStatusPtr,
    >,
    pub GetSymbolicDimensions: ::core::option::Option<
        unsafe extern "C" fn(
            info: *const OrtTensorTypeAndShapeInfo,
            dim_params: *mut *const ::core::ffi::c_char,
            dim_params_length: usize,
        ) -> OrtStatusPtr,
    >,
    pub GetTensorShapeElementCount: ::core::option::Option<
        unsafe extern "C" fn(
            info: *const OrtTensorTypeAndShapeInfo,
            out: *mut usize,
        ) -> OrtStatusPtr,
    >,
    pub GetTensorTypeAndShape: ::core::option::Option<
        unsafe extern "C" fn(
            value: *const OrtValue,
            out: *mut *mut OrtTensorTypeAndShapeInfo,
        ) -> OrtStatusPtr,
    >,
    pub GetTypeInfo: ::core::option::Option<
        unsafe extern "C" fn(value: *const OrtValue, out: *mut *mut OrtTypeInfo) -> OrtStatusPtr,
    >,
    pub GetValueType: ::core::option::Option<
        unsafe extern "C" fn(value: *const OrtValue, out: *mut ONNXType) -> OrtStatusPtr,
    >,
    pub CreateMemoryInfo: ::core::option::Option<
        unsafe extern "C" fn(
            name: *const ::core::ffi::c_char,
            type_: OrtAllocatorType,
            id: ::core::ffi::c_int,
            mem_type: OrtMemType,
            out: *mut *mut OrtMemoryInfo,
        ) -> OrtStatusPtr,
    >,
    pub CreateCpuMemoryInfo: ::core::option::Option<
        unsafe extern "C" fn(
            type_: OrtAllocatorType,
            mem_type: OrtMemType,
            out: *mut *mut OrtMemoryInfo,
        ) -> OrtStatusPtr,
    >,
    pub CompareMemoryInfo: ::core::option::Option<
        unsafe extern "C" fn(
            info1: *const OrtMemoryInfo,
            info2: *const OrtMemoryInfo,
            out: *mut ::core::ffi::c_int,
        ) -> OrtStatusPtr,
    >,
    pub MemoryInfoGetName: ::core::option::Option<
        unsafe extern "C" fn(
            ptr: *const OrtMemoryInfo,
            out: *mut *const ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub MemoryInfoGetId: ::core::option::Option<
        unsafe extern "C" fn(
            ptr: *const OrtMemoryInfo,
            out: *mut ::core::ffi::c_int,
        ) -> OrtStatusPtr,
    >,
    pub MemoryInfoGetMemType: ::core::option::Option<
        unsafe extern "C" fn(ptr: *const OrtMemoryInfo, out: *mut OrtMemType) -> OrtStatusPtr,
    >,
    pub MemoryInfoGetType: ::core::option::Option<
        unsafe extern "C" fn(ptr: *const OrtMemoryInfo, out: *mut OrtAllocatorType) -> OrtStatusPtr,
    >,
    pub AllocatorAlloc: ::core::option::Option<
        unsafe extern "C" fn(
            ort_allocator: *mut OrtAllocator,
            size: usize,
            out: *mut *mut ::core::ffi::c_void,
        ) -> OrtStatusPtr,
    >,
    pub AllocatorFree: ::core::option::Option<
        unsafe extern "C" fn(
            ort_allocator: *mut OrtAllocator,
            p: *mut ::core::ffi::c_void,
        ) -> OrtStatusPtr,
    >,
    pub AllocatorGetInfo: ::core::option::Option<
        unsafe extern "C" fn(
            ort_allocator: *const OrtAllocator,
            out: *mut *const OrtMemoryInfo,
        ) -> OrtStatusPtr,
    >,
    pub GetAllocatorWithDefaultOptions:
        ::core::option::Option<unsafe extern "C" fn(out: *mut *mut OrtAllocator) -> OrtStatusPtr>,
    pub AddFreeDimensionOverride: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtSessionOptions,
            dim_denotation: *const ::core::ffi::c_char,
            dim_value: i64,
        ) -> OrtStatusPtr,
    >,
    pub GetValue: ::core::option::Option<
        unsafe extern "C" fn(
            value: *const OrtValue,
            index: ::core::ffi::c_int,
            allocator: *mut OrtAllocator,
            out: *mut *mut OrtValue,
        ) -> OrtStatusPtr,
    >,
    pub GetValueCount: ::core::option::Option<
        unsafe extern "C" fn(value: *const OrtValue, out: *mut usize) -> OrtStatusPtr,
    >,
    pub CreateValue: ::core::option::Option<
        unsafe extern "C" fn(
            in_: *const *const OrtValue,
            num_values: usize,
            value_type: ONNXType,
            out: *mut *mut OrtValue,
        ) -> OrtStatusPtr,
    >,
    pub CreateOpaqueValue: ::core::option::Option<
        unsafe extern "C" fn(
            domain_name: *const ::core::ffi::c_char,
            type_name: *const ::core::ffi::c_char,
            data_container: *const ::core::ffi::c_void,
            data_container_size: usize,
            out: *mut *mut OrtValue,
        ) -> OrtStatusPtr,
    >,
    pub GetOpaqueValue: ::core::option::Option<
        unsafe extern "C" fn(
            domain_name: *const ::core::ffi::c_char,
            type_name: *const ::core::ffi::c_char,
            in_: *const OrtValue,
            data_container: *mut ::core::ffi::c_void,
            data_container_size: usize,
        ) -> OrtStatusPtr,
    >,
    pub KernelInfoGetAttribute_float: ::core::option::Option<
        unsafe extern "C" fn(
            info: *const OrtKernelInfo,
            name: *const ::core::ffi::c_char,
            out: *mut f32,
        ) -> OrtStatusPtr,
    >,
    pub KernelInfoGetAttribute_int64: ::core::option::Option<
        unsafe extern "C" fn(
            info: *const OrtKernelInfo,
            name: *const ::core::ffi::c_char,
            out: *mut i64,
        ) -> OrtStatusPtr,
    >,
    pub KernelInfoGetAttribute_string: ::core::option::Option<
        unsafe extern "C" fn(
            info: *const OrtKernelInfo,
            name: *const ::core::ffi::c_char,
            out: *mut ::core::ffi::c_char,
            size: *mut usize,
        ) -> OrtStatusPtr,
    >,
    pub KernelContext_GetInputCount: ::core::option::Option<
        unsafe extern "C" fn(context: *const OrtKernelContext, out: *mut usize) -> OrtStatusPtr,
    >,
    pub KernelContext_GetOutputCount: ::core::option::Option<
        unsafe extern "C" fn(context: *const OrtKernelContext, out: *mut usize) -> OrtStatusPtr,
    >,
    pub KernelContext_GetInput: ::core::option::Option<
        unsafe extern "C" fn(
            context: *const OrtKernelContext,
            index: usize,
            out: *mut *const OrtValue,
        ) -> OrtStatusPtr,
    >,
    pub KernelContext_GetOutput: ::core::option::Option<
        unsafe extern "C" fn(
            context: *mut OrtKernelContext,
            index: usize,
            dim_values: *const i64,
            dim_count: usize,
            out: *mut *mut OrtValue,
        ) -> OrtStatusPtr,
    >,
    pub ReleaseEnv: ::core::option::Option<unsafe extern "C" fn(input: *mut OrtEnv)>,
    pub ReleaseStatus: ::core::option::Option<unsafe extern "C" fn(input: *mut OrtStatus)>,
    pub ReleaseMemoryInfo: ::core::option::Option<unsafe extern "C" fn(input: *mut OrtMemoryInfo)>,
    pub ReleaseSession: ::core::option::Option<unsafe extern "C" fn(input: *mut OrtSession)>,
    pub ReleaseValue: ::core::option::Option<unsafe extern "C" fn(input: *mut OrtValue)>,
    pub ReleaseRunOptions: ::core::option::Option<unsafe extern "C" fn(input: *mut OrtRunOptions)>,
    pub ReleaseTypeInfo: ::core::option::Option<unsafe extern "C" fn(input: *mut OrtTypeInfo)>,
    pub ReleaseTensorTypeAndShapeInfo:
        ::core::option::Option<unsafe extern "C" fn(input: *mut OrtTensorTypeAndShapeInfo)>,
    pub ReleaseSessionOptions:
        ::core::option::Option<unsafe extern "C" fn(input: *mut OrtSessionOptions)>,
    pub ReleaseCustomOpDomain:
        ::core::option::Option<unsafe extern "C" fn(input: *mut OrtCustomOpDomain)>,
    pub GetDenotationFromTypeInfo: ::core::option::Option<
        unsafe extern "C" fn(
            type_info: *const OrtTypeInfo,
            denotation: *mut *const ::core::ffi::c_char,
            len: *mut usize,
        ) -> OrtStatusPtr,
    >,
    pub CastTypeInfoToMapTypeInfo: ::core::option::Option<
        unsafe extern "C" fn(
            type_info: *const OrtTypeInfo,
            out: *mut *const OrtMapTypeInfo,
        ) -> OrtStatusPtr,
    >,
    pub CastTypeInfoToSequenceTypeInfo: ::core::option::Option<
        unsafe extern "C" fn(
            type_info: *const OrtTypeInfo,
            out: *mut *const OrtSequenceTypeInfo,
        ) -> OrtStatusPtr,
    >,
    pub GetMapKeyType: ::core::option::Option<
        unsafe extern "C" fn(
            map_type_info: *const OrtMapTypeInfo,
            out: *mut ONNXTensorElementDataType,
        ) -> OrtStatusPtr,
    >,
    pub GetMapValueType: ::core::option::Option<
        unsafe extern "C" fn(
            map_type_info: *const OrtMapTypeInfo,
            type_info: *mut *mut OrtTypeInfo,
        ) -> OrtStatusPtr,
    >,
    pub GetSequenceElementType: ::core::option::Option<
        unsafe extern "C" fn(
            sequence_type_info: *const OrtSequenceTypeInfo,
            type_info: *mut *mut OrtTypeInfo,
        ) -> OrtStatusPtr,
    >,
    pub ReleaseMapTypeInfo:
        ::core::option::Option<unsafe extern "C" fn(input: *mut OrtMapTypeInfo)>,
    pub ReleaseSequenceTypeInfo:
        ::core::option::Option<unsafe extern "C" fn(input: *mut OrtSequenceTypeInfo)>,
    pub SessionEndProfiling: ::core::option::Option<
        unsafe extern "C" fn(
            session: *mut OrtSession,
            allocator: *mut OrtAllocator,
            out: *mut *mut ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub SessionGetModelMetadata: ::core::option::Option<
        unsafe extern "C" fn(
            session: *const OrtSession,
            out: *mut *mut OrtModelMetadata,
        ) -> OrtStatusPtr,
    >,
    pub ModelMetadataGetProducerName: ::core::option::Option<
        unsafe extern "C" fn(
            model_metadata: *const OrtModelMetadata,
            allocator: *mut OrtAllocator,
            value: *mut *mut ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub ModelMetadataGetGraphName: ::core::option::Option<
        unsafe extern "C" fn(
            model_metadata: *const OrtModelMetadata,
            allocator: *mut OrtAllocator,
            value: *mut *mut ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub ModelMetadataGetDomain: ::core::option::Option<
        unsafe extern "C" fn(
            model_metadata: *const OrtModelMetadata,
            allocator: *mut OrtAllocator,
            value: *mut *mut ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub ModelMetadataGetDescription: ::core::option::Option<
        unsafe extern "C" fn(
            model_metadata: *const OrtModelMetadata,
            allocator: *mut OrtAllocator,
            value: *mut *mut ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub ModelMetadataLookupCustomMetadataMap: ::core::option::Option<
        unsafe extern "C" fn(
            model_metadata: *const OrtModelMetadata,
            allocator: *mut OrtAllocator,
            key: *const ::core::ffi::c_char,
            value: *mut *mut ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub ModelMetadataGetVersion: ::core::option::Option<
        unsafe extern "C" fn(
            model_metadata: *const OrtModelMetadata,
            value: *mut i64,
        ) -> OrtStatusPtr,
    >,
    pub ReleaseModelMetadata:
        ::core::option::Option<unsafe extern "C" fn(input: *mut OrtModelMetadata)>,
    pub CreateEnvWithGlobalThreadPools: ::core::option::Option<
        unsafe extern "C" fn(
            log_severity_level: OrtLoggingLevel,
            logid: *const ::core::ffi::c_char,
            tp_options: *const OrtThreadingOptions,
            out: *mut *mut OrtEnv,
        ) -> OrtStatusPtr,
    >,
    pub DisablePerSessionThreads: ::core::option::Option<
        unsafe extern "C" fn(options: *mut OrtSessionOptions) -> OrtStatusPtr,
    >,
    pub CreateThreadingOptions: ::core::option::Option<
        unsafe extern "C" fn(out: *mut *mut OrtThreadingOptions) -> OrtStatusPtr,
    >,
    pub ReleaseThreadingOptions:
        ::core::option::Option<unsafe extern "C" fn(input: *mut OrtThreadingOptions)>,
    pub ModelMetadataGetCustomMetadataMapKeys: ::core::option::Option<
        unsafe extern "C" fn(
            model_metadata: *const OrtModelMetadata,
            allocator: *mut OrtAllocator,
            keys: *mut *mut *mut ::core::ffi::c_char,
            num_keys: *mut i64,
        ) -> OrtStatusPtr,
    >,
    pub AddFreeDimensionOverrideByName: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtSessionOptions,
            dim_name: *const ::core::ffi::c_char,
            dim_value: i64,
        ) -> OrtStatusPtr,
    >,
    pub GetAvailableProviders: ::core::option::Option<
        unsafe extern "C" fn(
            out_ptr: *mut *mut *mut ::core::ffi::c_char,
            provider_length: *mut ::core::ffi::c_int,
        ) -> OrtStatusPtr,
    >,
    pub ReleaseAvailableProviders: ::core::option::Option<
        unsafe extern "C" fn(
            ptr: *mut *mut ::core::ffi::c_char,
            providers_length: ::core::ffi::c_int,
        ) -> OrtStatusPtr,
    >,
    pub GetStringTensorElementLength: ::core::option::Option<
        unsafe extern "C" fn(value: *const OrtValue, index: usize, out: *mut usize) -> OrtStatusPtr,
    >,
    pub GetStringTensorElement: ::core::option::Option<
        unsafe extern "C" fn(
            value: *const OrtValue,
            s_len: usize,
            index: usize,
            s: *mut ::core::ffi::c_void,
        ) -> OrtStatusPtr,
    >,
    pub FillStringTensorElement: ::core::option::Option<
        unsafe extern "C" fn(
            value: *mut OrtValue,
            s: *const ::core::ffi::c_char,
            index: usize,
        ) -> OrtStatusPtr,
    >,
    pub AddSessionConfigEntry: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtSessionOptions,
            config_key: *const ::core::ffi::c_char,
            config_value: *const ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub CreateAllocator: ::core::option::Option<
        unsafe extern "C" fn(
            session: *const OrtSession,
            mem_info: *const OrtMemoryInfo,
            out: *mut *mut OrtAllocator,
        ) -> OrtStatusPtr,
    >,
    pub ReleaseAllocator: ::core::option::Option<unsafe extern "C" fn(input: *mut OrtAllocator)>,
    pub RunWithBinding: ::core::option::Option<
        unsafe extern "C" fn(
            session: *mut OrtSession,
            run_options: *const OrtRunOptions,
            binding_ptr: *const OrtIoBinding,
        ) -> OrtStatusPtr,
    >,
    pub CreateIoBinding: ::core::option::Option<
        unsafe extern "C" fn(session: *mut OrtSession, out: *mut *mut OrtIoBinding) -> OrtStatusPtr,
    >,
    pub ReleaseIoBinding: ::core::option::Option<unsafe extern "C" fn(input: *mut OrtIoBinding)>,
    pub BindInput: ::core::option::Option<
        unsafe extern "C" fn(
            binding_ptr: *mut OrtIoBinding,
            name: *const ::core::ffi::c_char,
            val_ptr: *const OrtValue,
        ) -> OrtStatusPtr,
    >,
    pub BindOutput: ::core::option::Option<
        unsafe extern "C" fn(
            binding_ptr: *mut OrtIoBinding,
            name: *const ::core::ffi::c_char,
            val_ptr: *const OrtValue,
        ) -> OrtStatusPtr,
    >,
    pub BindOutputToDevice: ::core::option::Option<
        unsafe extern "C" fn(
            binding_ptr: *mut OrtIoBinding,
            name: *const ::core::ffi::c_char,
            mem_info_ptr: *const OrtMemoryInfo,
        ) -> OrtStatusPtr,
    >,
    pub GetBoundOutputNames: ::core::option::Option<
        unsafe extern "C" fn(
            binding_ptr: *const OrtIoBinding,
            allocator: *mut OrtAllocator,
            buffer: *mut *mut ::core::ffi::c_char,
            lengths: *mut *mut usize,
            count: *mut usize,
        ) -> OrtStatusPtr,
    >,
    pub GetBoundOutputValues: ::core::option::Option<
        unsafe extern "C" fn(
            binding_ptr: *const OrtIoBinding,
            allocator: *mut OrtAllocator,
            output: *mut *mut *mut OrtValue,
            output_count: *mut usize,
        ) -> OrtStatusPtr,
    >,
    pub ClearBoundInputs:
        ::core::option::Option<unsafe extern "C" fn(binding_ptr: *mut OrtIoBinding)>,
    pub ClearBoundOutputs:
        ::core::option::Option<unsafe extern "C" fn(binding_ptr: *mut OrtIoBinding)>,
    pub TensorAt: ::core::option::Option<
        unsafe extern "C" fn(
            value: *mut OrtValue,
            location_values: *const i64,
            location_values_count: usize,
            out: *mut *mut ::core::ffi::c_void,
        ) -> OrtStatusPtr,
    >,
    pub CreateAndRegisterAllocator: ::core::option::Option<
        unsafe extern "C" fn(
            env: *mut OrtEnv,
            mem_info: *const OrtMemoryInfo,
            arena_cfg: *const OrtArenaCfg,
        ) -> OrtStatusPtr,
    >,
    pub SetLanguageProjection: ::core::option::Option<
        unsafe extern "C" fn(
            ort_env: *const OrtEnv,
            projection: OrtLanguageProjection,
        ) -> OrtStatusPtr,
    >,
    pub SessionGetProfilingStartTimeNs: ::core::option::Option<
        unsafe extern "C" fn(session: *const OrtSession, out: *mut u64) -> OrtStatusPtr,
    >,
    pub SetGlobalIntraOpNumThreads: ::core::option::Option<
        unsafe extern "C" fn(
            tp_options: *mut OrtThreadingOptions,
            intra_op_num_threads: ::core::ffi::c_int,
        ) -> OrtStatusPtr,
    >,
    pub SetGlobalInterOpNumThreads: ::core::option::Option<
        unsafe extern "C" fn(
            tp_options: *mut OrtThreadingOptions,
            inter_op_num_threads: ::core::ffi::c_int,
        ) -> OrtStatusPtr,
    >,
    pub SetGlobalSpinControl: ::core::option::Option<
        unsafe extern "C" fn(
            tp_options: *mut OrtThreadingOptions,
            allow_spinning: ::core::ffi::c_int,
        ) -> OrtStatusPtr,
    >,
    pub AddInitializer: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtSessionOptions,
            name: *const ::core::ffi::c_char,
            val: *const OrtValue,
        ) -> OrtStatusPtr,
    >,
    pub CreateEnvWithCustomLoggerAndGlobalThreadPools: ::core::option::Option<
        unsafe extern "C" fn(
            logging_function: OrtLoggingFunction,
            logger_param: *mut ::core::ffi::c_void,
            log_severity_level: OrtLoggingLevel,
            logid: *const ::core::ffi::c_char,
            tp_options: *const OrtThreadingOptions,
            out: *mut *mut OrtEnv,
        ) -> OrtStatusPtr,
    >,
    pub SessionOptionsAppendExecutionProvider_CUDA: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtSessionOptions,
            cuda_options: *const OrtCUDAProviderOptions,
        ) -> OrtStatusPtr,
    >,
    pub SessionOptionsAppendExecutionProvider_ROCM: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtSessionOptions,
            rocm_options: *const OrtROCMProviderOptions,
        ) -> OrtStatusPtr,
    >,
    pub SessionOptionsAppendExecutionProvider_OpenVINO: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtSessionOptions,
            provider_options: *const OrtOpenVINOProviderOptions,
        ) -> OrtStatusPtr,
    >,
    pub SetGlobalDenormalAsZero: ::core::option::Option<
        unsafe extern "C" fn(tp_options: *mut OrtThreadingOptions) -> OrtStatusPtr,
    >,
    pub CreateArenaCfg: ::core::option::Option<
        unsafe extern "C" fn(
            max_mem: usize,
            arena_extend_strategy: ::core::ffi::c_int,
            initial_chunk_size_bytes: ::core::ffi::c_int,
            max_dead_bytes_per_chunk: ::core::ffi::c_int,
            out: *mut *mut OrtArenaCfg,
        ) -> OrtStatusPtr,
    >,
    pub ReleaseArenaCfg: ::core::option::Option<unsafe extern "C" fn(input: *mut OrtArenaCfg)>,
    pub ModelMetadataGetGraphDescription: ::core::option::Option<
        unsafe extern "C" fn(
            model_metadata: *const OrtModelMetadata,
            allocator: *mut OrtAllocator,
            value: *mut *mut ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub SessionOptionsAppendExecutionProvider_TensorRT: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtSessionOptions,
            tensorrt_options: *const OrtTensorRTProviderOptions,
        ) -> OrtStatusPtr,
    >,
    pub SetCurrentGpuDeviceId:
        ::core::option::Option<unsafe extern "C" fn(device_id: ::core::ffi::c_int) -> OrtStatusPtr>,
    pub GetCurrentGpuDeviceId: ::core::option::Option<
        unsafe extern "C" fn(device_id: *mut ::core::ffi::c_int) -> OrtStatusPtr,
    >,
    pub KernelInfoGetAttributeArray_float: ::core::option::Option<
        unsafe extern "C" fn(
            info: *const OrtKernelInfo,
            name: *const ::core::ffi::c_char,
            out: *mut f32,
            size: *mut usize,
        ) -> OrtStatusPtr,
    >,
    pub KernelInfoGetAttributeArray_int64: ::core::option::Option<
        unsafe extern "C" fn(
            info: *const OrtKernelInfo,
            name: *const ::core::ffi::c_char,
            out: *mut i64,
            size: *mut usize,
        ) -> OrtStatusPtr,
    >,
    pub CreateArenaCfgV2: ::core::option::Option<
        unsafe extern "C" fn(
            arena_config_keys: *const *const ::core::ffi::c_char,
            arena_config_values: *const usize,
            num_keys: usize,
            out: *mut *mut OrtArenaCfg,
        ) -> OrtStatusPtr,
    >,
    pub AddRunConfigEntry: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtRunOptions,
            config_key: *const ::core::ffi::c_char,
            config_value: *const ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub CreatePrepackedWeightsContainer: ::core::option::Option<
        unsafe extern "C" fn(out: *mut *mut OrtPrepackedWeightsContainer) -> OrtStatusPtr,
    >,
    pub ReleasePrepackedWeightsContainer:
        ::core::option::Option<unsafe extern "C" fn(input: *mut OrtPrepackedWeightsContainer)>,
    pub CreateSessionWithPrepackedWeightsContainer: ::core::option::Option<
        unsafe extern "C" fn(
            env: *const OrtEnv,
            model_path: *const ::core::ffi::c_char,
            options: *const OrtSessionOptions,
            prepacked_weights_container: *mut OrtPrepackedWeightsContainer,
            out: *mut *mut OrtSession,
        ) -> OrtStatusPtr,
    >,
    pub CreateSessionFromArrayWithPrepackedWeightsContainer: ::core::option::Option<
        unsafe extern "C" fn(
            env: *const OrtEnv,
            model_data: *const ::core::ffi::c_void,
            model_data_length: usize,
            options: *const OrtSessionOptions,
            prepacked_weights_container: *mut OrtPrepackedWeightsContainer,
            out: *mut *mut OrtSession,
        ) -> OrtStatusPtr,
    >,
    pub SessionOptionsAppendExecutionProvider_TensorRT_V2: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtSessionOptions,
            tensorrt_options: *const OrtTensorRTProviderOptionsV2,
        ) -> OrtStatusPtr,
    >,
    pub CreateTensorRTProviderOptions: ::core::option::Option<
        unsafe extern "C" fn(out: *mut *mut OrtTensorRTProviderOptionsV2) -> OrtStatusPtr,
    >,
    pub UpdateTensorRTProviderOptions: ::core::option::Option<
        unsafe extern "C" fn(
            tensorrt_options: *mut OrtTensorRTProviderOptionsV2,
            provider_options_keys: *const *const ::core::ffi::c_char,
            provider_options_values: *const *const ::core::ffi::c_char,
            num_keys: usize,
        ) -> OrtStatusPtr,
    >,
    pub GetTensorRTProviderOptionsAsString: ::core::option::Option<
        unsafe extern "C" fn(
            tensorrt_options: *const OrtTensorRTProviderOptionsV2,
            allocator: *mut OrtAllocator,
            ptr: *mut *mut ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub ReleaseTensorRTProviderOptions:
        ::core::option::Option<unsafe extern "C" fn(input: *mut OrtTensorRTProviderOptionsV2)>,
    pub EnableOrtCustomOps: ::core::option::Option<
        unsafe extern "C" fn(options: *mut OrtSessionOptions) -> OrtStatusPtr,
    >,
    pub RegisterAllocator: ::core::option::Option<
        unsafe extern "C" fn(env: *mut OrtEnv, allocator: *mut OrtAllocator) -> OrtStatusPtr,
    >,
    pub UnregisterAllocator: ::core::option::Option<
        unsafe extern "C" fn(env: *mut OrtEnv, mem_info: *const OrtMemoryInfo) -> OrtStatusPtr,
    >,
    pub IsSparseTensor: ::core::option::Option<
        unsafe extern "C" fn(value: *const OrtValue, out: *mut ::core::ffi::c_int) -> OrtStatusPtr,
    >,
    pub CreateSparseTensorAsOrtValue: ::core::option::Option<
        unsafe extern "C" fn(
            allocator: *mut OrtAllocator,
            dense_shape: *const i64,
            dense_shape_len: usize,
            type_: ONNXTensorElementDataType,
            out: *mut *mut OrtValue,
        ) -> OrtStatusPtr,
    >,
    pub FillSparseTensorCoo: ::core::option::Option<
        unsafe extern "C" fn(
            ort_value: *mut OrtValue,
            data_mem_info: *const OrtMemoryInfo,
            values_shape: *const i64,
            values_shape_len: usize,
            values: *const ::core::ffi::c_void,
            indices_data: *const i64,
            indices_num: usize,
        ) -> OrtStatusPtr,
    >,
    pub FillSparseTensorCsr: ::core::option::Option<
        unsafe extern "C" fn(
            ort_value: *mut OrtValue,
            data_mem_info: *const OrtMemoryInfo,
            values_shape: *const i64,
            values_shape_len: usize,
            values: *const ::core::ffi::c_void,
            inner_indices_data: *const i64,
            inner_indices_num: usize,
            outer_indices_data: *const i64,
            outer_indices_num: usize,
        ) -> OrtStatusPtr,
    >,
    pub FillSparseTensorBlockSparse: ::core::option::Option<
        unsafe extern "C" fn(
            ort_value: *mut OrtValue,
            data_mem_info: *const OrtMemoryInfo,
            values_shape: *const i64,
            values_shape_len: usize,
            values: *const ::core::ffi::c_void,
            indices_shape_data: *const i64,
            indices_shape_len: usize,
            indices_data: *const i32,
        ) -> OrtStatusPtr,
    >,
    pub CreateSparseTensorWithValuesAsOrtValue: ::core::option::Option<
        unsafe extern "C" fn(
            info: *const OrtMemoryInfo,
            p_data: *mut ::core::ffi::c_void,
            dense_shape: *const i64,
            dense_shape_len: usize,
            values_shape: *const i64,
            values_shape_len: usize,
            type_: ONNXTensorElementDataType,
            out: *mut *mut OrtValue,
        ) -> OrtStatusPtr,
    >,
    pub UseCooIndices: ::core::option::Option<
        unsafe extern "C" fn(
            ort_value: *mut OrtValue,
            indices_data: *mut i64,
            indices_num: usize,
        ) -> OrtStatusPtr,
    >,
    pub UseCsrIndices: ::core::option::Option<
        unsafe extern "C" fn(
            ort_value: *mut OrtValue,
            inner_data: *mut i64,
            inner_num: usize,
            outer_data: *mut i64,
            outer_num: usize,
        ) -> OrtStatusPtr,
    >,
    pub UseBlockSparseIndices: ::core::option::Option<
        unsafe extern "C" fn(
            ort_value: *mut OrtValue,
            indices_shape: *const i64,
            indices_shape_len: usize,
            indices_data: *mut i32,
        ) -> OrtStatusPtr,
    >,
    pub GetSparseTensorFormat: ::core::option::Option<
        unsafe extern "C" fn(ort_value: *const OrtValue, out: *mut OrtSparseFormat) -> OrtStatusPtr,
    >,
    pub GetSparseTensorValuesTypeAndShape: ::core::option::Option<
        unsafe extern "C" fn(
            ort_value: *const OrtValue,
            out: *mut *mut OrtTensorTypeAndShapeInfo,
        ) -> OrtStatusPtr,
    >,
    pub GetSparseTensorValues: ::core::option::Option<
        unsafe extern "C" fn(
            ort_value: *const OrtValue,
            out: *mut *const ::core::ffi::c_void,
        ) -> OrtStatusPtr,
    >,
    pub GetSparseTensorIndicesTypeShape: ::core::option::Option<
        unsafe extern "C" fn(
            ort_value: *const OrtValue,
            indices_format: OrtSparseIndicesFormat,
            out: *mut *mut OrtTensorTypeAndShapeInfo,
        ) -> OrtStatusPtr,
    >,
    pub GetSparseTensorIndices: ::core::option::Option<
        unsafe extern "C" fn(
            ort_value: *const OrtValue,
            indices_format: OrtSparseIndicesFormat,
            num_indices: *mut usize,
            indices: *mut *const ::core::ffi::c_void,
        ) -> OrtStatusPtr,
    >,
    pub HasValue: ::core::option::Option<
        unsafe extern "C" fn(value: *const OrtValue, out: *mut ::core::ffi::c_int) -> OrtStatusPtr,
    >,
    pub KernelContext_GetGPUComputeStream: ::core::option::Option<
        unsafe extern "C" fn(
            context: *const OrtKernelContext,
            out: *mut *mut ::core::ffi::c_void,
        ) -> OrtStatusPtr,
    >,
    pub GetTensorMemoryInfo: ::core::option::Option<
        unsafe extern "C" fn(
            value: *const OrtValue,
            mem_info: *mut *const OrtMemoryInfo,
        ) -> OrtStatusPtr,
    >,
    pub GetExecutionProviderApi: ::core::option::Option<
        unsafe extern "C" fn(
            provider_name: *const ::core::ffi::c_char,
            version: u32,
            provider_api: *mut *const ::core::ffi::c_void,
        ) -> OrtStatusPtr,
    >,
    pub SessionOptionsSetCustomCreateThreadFn: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtSessionOptions,
            ort_custom_create_thread_fn: OrtCustomCreateThreadFn,
        ) -> OrtStatusPtr,
    >,
    pub SessionOptionsSetCustomThreadCreationOptions: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtSessionOptions,
            ort_custom_thread_creation_options: *mut ::core::ffi::c_void,
        ) -> OrtStatusPtr,
    >,
    pub SessionOptionsSetCustomJoinThreadFn: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtSessionOptions,
            ort_custom_join_thread_fn: OrtCustomJoinThreadFn,
        ) -> OrtStatusPtr,
    >,
    pub SetGlobalCustomCreateThreadFn: ::core::option::Option<
        unsafe extern "C" fn(
            tp_options: *mut OrtThreadingOptions,
            ort_custom_create_thread_fn: OrtCustomCreateThreadFn,
        ) -> OrtStatusPtr,
    >,
    pub SetGlobalCustomThreadCreationOptions: ::core::option::Option<
        unsafe extern "C" fn(
            tp_options: *mut OrtThreadingOptions,
            ort_custom_thread_creation_options: *mut ::core::ffi::c_void,
        ) -> OrtStatusPtr,
    >,
    pub SetGlobalCustomJoinThreadFn: ::core::option::Option<
        unsafe extern "C" fn(
            tp_options: *mut OrtThreadingOptions,
            ort_custom_join_thread_fn: OrtCustomJoinThreadFn,
        ) -> OrtStatusPtr,
    >,
    pub SynchronizeBoundInputs: ::core::option::Option<
        unsafe extern "C" fn(binding_ptr: *mut OrtIoBinding) -> OrtStatusPtr,
    >,
    pub SynchronizeBoundOutputs: ::core::option::Option<
        unsafe extern "C" fn(binding_ptr: *mut OrtIoBinding) -> OrtStatusPtr,
    >,
    pub SessionOptionsAppendExecutionProvider_CUDA_V2: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtSessionOptions,
            cuda_options: *const OrtCUDAProviderOptionsV2,
        ) -> OrtStatusPtr,
    >,
    pub CreateCUDAProviderOptions: ::core::option::Option<
        unsafe extern "C" fn(out: *mut *mut OrtCUDAProviderOptionsV2) -> OrtStatusPtr,
    >,
    pub UpdateCUDAProviderOptions: ::core::option::Option<
        unsafe extern "C" fn(
            cuda_options: *mut OrtCUDAProviderOptionsV2,
            provider_options_keys: *const *const ::core::ffi::c_char,
            provider_options_values: *const *const ::core::ffi::c_char,
            num_keys: usize,
        ) -> OrtStatusPtr,
    >,
    pub GetCUDAProviderOptionsAsString: ::core::option::Option<
        unsafe extern "C" fn(
            cuda_options: *const OrtCUDAProviderOptionsV2,
            allocator: *mut OrtAllocator,
            ptr: *mut *mut ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub ReleaseCUDAProviderOptions:
        ::core::option::Option<unsafe extern "C" fn(input: *mut OrtCUDAProviderOptionsV2)>,
    pub SessionOptionsAppendExecutionProvider_MIGraphX: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtSessionOptions,
            migraphx_options: *const OrtMIGraphXProviderOptions,
        ) -> OrtStatusPtr,
    >,
    pub AddExternalInitializers: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtSessionOptions,
            initializer_names: *const *const ::core::ffi::c_char,
            initializers: *const *const OrtValue,
            num_initializers: usize,
        ) -> OrtStatusPtr,
    >,
    pub CreateOpAttr: ::core::option::Option<
        unsafe extern "C" fn(
            name: *const ::core::ffi::c_char,
            data: *const ::core::ffi::c_void,
            len: ::core::ffi::c_int,
            type_: OrtOpAttrType,
            op_attr: *mut *mut OrtOpAttr,
        ) -> OrtStatusPtr,
    >,
    pub ReleaseOpAttr: ::core::option::Option<unsafe extern "C" fn(input: *mut OrtOpAttr)>,
    pub CreateOp: ::core::option::Option<
        unsafe extern "C" fn(
            info: *const OrtKernelInfo,
            op_name: *const ::core::ffi::c_char,
            domain: *const ::core::ffi::c_char,
            version: ::core::ffi::c_int,
            type_constraint_names: *mut *const ::core::ffi::c_char,
            type_constraint_values: *const ONNXTensorElementDataType,
            type_constraint_count: ::core::ffi::c_int,
            attr_values: *const *const OrtOpAttr,
            attr_count: ::core::ffi::c_int,
            input_count: ::core::ffi::c_int,
            output_count: ::core::ffi::c_int,
            ort_op: *mut *mut OrtOp,
        ) -> OrtStatusPtr,
    >,
    pub InvokeOp: ::core::option::Option<
        unsafe extern "C" fn(
            context: *const OrtKernelContext,
            ort_op: *const OrtOp,
            input_values: *const *const OrtValue,
            input_count: ::core::ffi::c_int,
            output_values: *const *mut OrtValue,
            output_count: ::core::ffi::c_int,
        ) -> OrtStatusPtr,
    >,
    pub ReleaseOp: ::core::option::Option<unsafe extern "C" fn(input: *mut OrtOp)>,
    pub SessionOptionsAppendExecutionProvider: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtSessionOptions,
            provider_name: *const ::core::ffi::c_char,
            provider_options_keys: *const *const ::core::ffi::c_char,
            provider_options_values: *const *const ::core::ffi::c_char,
            num_keys: usize,
        ) -> OrtStatusPtr,
    >,
    pub CopyKernelInfo: ::core::option::Option<
        unsafe extern "C" fn(
            info: *const OrtKernelInfo,
            info_copy: *mut *mut OrtKernelInfo,
        ) -> OrtStatusPtr,
    >,
    pub ReleaseKernelInfo: ::core::option::Option<unsafe extern "C" fn(input: *mut OrtKernelInfo)>,
    pub GetTrainingApi:
        ::core::option::Option<unsafe extern "C" fn(version: u32) -> *const OrtTrainingApi>,
    pub SessionOptionsAppendExecutionProvider_CANN: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtSessionOptions,
            cann_options: *const OrtCANNProviderOptions,
        ) -> OrtStatusPtr,
    >,
    pub CreateCANNProviderOptions: ::core::option::Option<
        unsafe extern "C" fn(out: *mut *mut OrtCANNProviderOptions) -> OrtStatusPtr,
    >,
    pub UpdateCANNProviderOptions: ::core::option::Option<
        unsafe extern "C" fn(
            cann_options: *mut OrtCANNProviderOptions,
            provider_options_keys: *const *const ::core::ffi::c_char,
            provider_options_values: *const *const ::core::ffi::c_char,
            num_keys: usize,
        ) -> OrtStatusPtr,
    >,
    pub GetCANNProviderOptionsAsString: ::core::option::Option<
        unsafe extern "C" fn(
            cann_options: *const OrtCANNProviderOptions,
            allocator: *mut OrtAllocator,
            ptr: *mut *mut ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub ReleaseCANNProviderOptions:
        ::core::option::Option<unsafe extern "C" fn(input: *mut OrtCANNProviderOptions)>,
    pub MemoryInfoGetDeviceType: ::core::option::Option<
        unsafe extern "C" fn(ptr: *const OrtMemoryInfo, out: *mut OrtMemoryInfoDeviceType),
    >,
    pub UpdateEnvWithCustomLogLevel: ::core::option::Option<
        unsafe extern "C" fn(
            ort_env: *mut OrtEnv,
            log_severity_level: OrtLoggingLevel,
        ) -> OrtStatusPtr,
    >,
    pub SetGlobalIntraOpThreadAffinity: ::core::option::Option<
        unsafe extern "C" fn(
            tp_options: *mut OrtThreadingOptions,
            affinity_string: *const ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub RegisterCustomOpsLibrary_V2: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtSessionOptions,
            library_name: *const ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub RegisterCustomOpsUsingFunction: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtSessionOptions,
            registration_func_name: *const ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub KernelInfo_GetInputCount: ::core::option::Option<
        unsafe extern "C" fn(info: *const OrtKernelInfo, out: *mut usize) -> OrtStatusPtr,
    >,
    pub KernelInfo_GetOutputCount: ::core::option::Option<
        unsafe extern "C" fn(info: *const OrtKernelInfo, out: *mut usize) -> OrtStatusPtr,
    >,
    pub KernelInfo_GetInputName: ::core::option::Option<
        unsafe extern "C" fn(
            info: *const OrtKernelInfo,
            index: usize,
            out: *mut ::core::ffi::c_char,
            size: *mut usize,
        ) -> OrtStatusPtr,
    >,
    pub KernelInfo_GetOutputName: ::core::option::Option<
        unsafe extern "C" fn(
            info: *const OrtKernelInfo,
            index: usize,
            out: *mut ::core::ffi::c_char,
            size: *mut usize,
        ) -> OrtStatusPtr,
    >,
    pub KernelInfo_GetInputTypeInfo: ::core::option::Option<
        unsafe extern "C" fn(
            info: *const OrtKernelInfo,
            index: usize,
            type_info: *mut *mut OrtTypeInfo,
        ) -> OrtStatusPtr,
    >,
    pub KernelInfo_GetOutputTypeInfo: ::core::option::Option<
        unsafe extern "C" fn(
            info: *const OrtKernelInfo,
            index: usize,
            type_info: *mut *mut OrtTypeInfo,
        ) -> OrtStatusPtr,
    >,
    pub KernelInfoGetAttribute_tensor: ::core::option::Option<
        unsafe extern "C" fn(
            info: *const OrtKernelInfo,
            name: *const ::core::ffi::c_char,
            allocator: *mut OrtAllocator,
            out: *mut *mut OrtValue,
        ) -> OrtStatusPtr,
    >,
    pub HasSessionConfigEntry: ::core::option::Option<
        unsafe extern "C" fn(
            options: *const OrtSessionOptions,
            config_key: *const ::core::ffi::c_char,
            out: *mut ::core::ffi::c_int,
        ) -> OrtStatusPtr,
    >,
    pub GetSessionConfigEntry: ::core::option::Option<
        unsafe extern "C" fn(
            options: *const OrtSessionOptions,
            config_key: *const ::core::ffi::c_char,
            config_value: *mut ::core::ffi::c_char,
            size: *mut usize,
        ) -> OrtStatusPtr,
    >,
    pub SessionOptionsAppendExecutionProvider_Dnnl: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtSessionOptions,
            dnnl_options: *const OrtDnnlProviderOptions,
        ) -> OrtStatusPtr,
    >,
    pub CreateDnnlProviderOptions: ::core::option::Option<
        unsafe extern "C" fn(out: *mut *mut OrtDnnlProviderOptions) -> OrtStatusPtr,
    >,
    pub UpdateDnnlProviderOptions: ::core::option::Option<
        unsafe extern "C" fn(
            dnnl_options: *mut OrtDnnlProviderOptions,
            provider_options_keys: *const *const ::core::ffi::c_char,
            provider_options_values: *const *const ::core::ffi::c_char,
            num_keys: usize,
        ) -> OrtStatusPtr,
    >,
    pub GetDnnlProviderOptionsAsString: ::core::option::Option<
        unsafe extern "C" fn(
            dnnl_options: *const OrtDnnlProviderOptions,
            allocator: *mut OrtAllocator,
            ptr: *mut *mut ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub ReleaseDnnlProviderOptions:
        ::core::option::Option<unsafe extern "C" fn(input: *mut OrtDnnlProviderOptions)>,
    pub KernelInfo_GetNodeName: ::core::option::Option<
        unsafe extern "C" fn(
            info: *const OrtKernelInfo,
            out: *mut ::core::ffi::c_char,
            size: *mut usize,
        ) -> OrtStatusPtr,
    >,
    pub KernelInfo_GetLogger: ::core::option::Option<
        unsafe extern "C" fn(
            info: *const OrtKernelInfo,
            logger: *mut *const OrtLogger,
        ) -> OrtStatusPtr,
    >,
    pub KernelContext_GetLogger: ::core::option::Option<
        unsafe extern "C" fn(
            context: *const OrtKernelContext,
            logger: *mut *const OrtLogger,
        ) -> OrtStatusPtr,
    >,
    pub Logger_LogMessage: ::core::option::Option<
        unsafe extern "C" fn(
            logger: *const OrtLogger,
            log_severity_level: OrtLoggingLevel,
            message: *const ::core::ffi::c_char,
            file_path: *const ::core::ffi::c_char,
            line_number: ::core::ffi::c_int,
            func_name: *const ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub Logger_GetLoggingSeverityLevel: ::core::option::Option<
        unsafe extern "C" fn(logger: *const OrtLogger, out: *mut OrtLoggingLevel) -> OrtStatusPtr,
    >,
    pub KernelInfoGetConstantInput_tensor: ::core::option::Option<
        unsafe extern "C" fn(
            info: *const OrtKernelInfo,
            index: usize,
            is_constant: *mut ::core::ffi::c_int,
            out: *mut *const OrtValue,
        ) -> OrtStatusPtr,
    >,
    pub CastTypeInfoToOptionalTypeInfo: ::core::option::Option<
        unsafe extern "C" fn(
            type_info: *const OrtTypeInfo,
            out: *mut *const OrtOptionalTypeInfo,
        ) -> OrtStatusPtr,
    >,
    pub GetOptionalContainedTypeInfo: ::core::option::Option<
        unsafe extern "C" fn(
            optional_type_info: *const OrtOptionalTypeInfo,
            out: *mut *mut OrtTypeInfo,
        ) -> OrtStatusPtr,
    >,
    pub GetResizedStringTensorElementBuffer: ::core::option::Option<
        unsafe extern "C" fn(
            value: *mut OrtValue,
            index: usize,
            length_in_bytes: usize,
            buffer: *mut *mut ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub KernelContext_GetAllocator: ::core::option::Option<
        unsafe extern "C" fn(
            context: *const OrtKernelContext,
            mem_info: *const OrtMemoryInfo,
            out: *mut *mut OrtAllocator,
        ) -> OrtStatusPtr,
    >,
    pub GetBuildInfoString:
        ::core::option::Option<unsafe extern "C" fn() -> *const ::core::ffi::c_char>,
    pub CreateROCMProviderOptions: ::core::option::Option<
        unsafe extern "C" fn(out: *mut *mut OrtROCMProviderOptions) -> OrtStatusPtr,
    >,
    pub UpdateROCMProviderOptions: ::core::option::Option<
        unsafe extern "C" fn(
            rocm_options: *mut OrtROCMProviderOptions,
            provider_options_keys: *const *const ::core::ffi::c_char,
            provider_options_values: *const *const ::core::ffi::c_char,
            num_keys: usize,
        ) -> OrtStatusPtr,
    >,
    pub GetROCMProviderOptionsAsString: ::core::option::Option<
        unsafe extern "C" fn(
            rocm_options: *const OrtROCMProviderOptions,
            allocator: *mut OrtAllocator,
            ptr: *mut *mut ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub ReleaseROCMProviderOptions:
        ::core::option::Option<unsafe extern "C" fn(input: *mut OrtROCMProviderOptions)>,
    pub CreateAndRegisterAllocatorV2: ::core::option::Option<
        unsafe extern "C" fn(
            env: *mut OrtEnv,
            provider_type: *const ::core::ffi::c_char,
            mem_info: *const OrtMemoryInfo,
            arena_cfg: *const OrtArenaCfg,
            provider_options_keys: *const *const ::core::ffi::c_char,
            provider_options_values: *const *const ::core::ffi::c_char,
            num_keys: usize,
        ) -> OrtStatusPtr,
    >,
    pub RunAsync: ::core::option::Option<
        unsafe extern "C" fn(
            session: *mut OrtSession,
            run_options: *const OrtRunOptions,
            input_names: *const *const ::core::ffi::c_char,
            input: *const *const OrtValue,
            input_len: usize,
            output_names: *const *const ::core::ffi::c_char,
            output_names_len: usize,
            output: *mut *mut OrtValue,
            run_async_callback: RunAsyncCallbackFn,
            user_data: *mut ::core::ffi::c_void,
        ) -> OrtStatusPtr,
    >,
    pub UpdateTensorRTProviderOptionsWithValue: ::core::option::Option<
        unsafe extern "C" fn(
            tensorrt_options: *mut OrtTensorRTProviderOptionsV2,
            key: *const ::core::ffi::c_char,
            value: *mut ::core::ffi::c_void,
        ) -> OrtStatusPtr,
    >,
    pub GetTensorRTProviderOptionsByName: ::core::option::Option<
        unsafe extern "C" fn(
            tensorrt_options: *const OrtTensorRTProviderOptionsV2,
            key: *const ::core::ffi::c_char,
            ptr: *mut *mut ::core::ffi::c_void,
        ) -> OrtStatusPtr,
    >,
    pub UpdateCUDAProviderOptionsWithValue: ::core::option::Option<
        unsafe extern "C" fn(
            cuda_options: *mut OrtCUDAProviderOptionsV2,
            key: *const ::core::ffi::c_char,
            value: *mut ::core::ffi::c_void,
        ) -> OrtStatusPtr,
    >,
    pub GetCUDAProviderOptionsByName: ::core::option::Option<
        unsafe extern "C" fn(
            cuda_options: *const OrtCUDAProviderOptionsV2,
            key: *const ::core::ffi::c_char,
            ptr: *mut *mut ::core::ffi::c_void,
        ) -> OrtStatusPtr,
    >,
    pub KernelContext_GetResource: ::core::option::Option<
        unsafe extern "C" fn(
            context: *const OrtKernelContext,
            resource_version: ::core::ffi::c_int,
            resource_id: ::core::ffi::c_int,
            resource: *mut *mut ::core::ffi::c_void,
        ) -> OrtStatusPtr,
    >,
    pub SetUserLoggingFunction: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtSessionOptions,
            user_logging_function: OrtLoggingFunction,
            user_logging_param: *mut ::core::ffi::c_void,
        ) -> OrtStatusPtr,
    >,
    pub ShapeInferContext_GetInputCount: ::core::option::Option<
        unsafe extern "C" fn(context: *const OrtShapeInferContext, out: *mut usize) -> OrtStatusPtr,
    >,
    pub ShapeInferContext_GetInputTypeShape: ::core::option::Option<
        unsafe extern "C" fn(
            context: *const OrtShapeInferContext,
            index: usize,
            info: *mut *mut OrtTensorTypeAndShapeInfo,
        ) -> OrtStatusPtr,
    >,
    pub ShapeInferContext_GetAttribute: ::core::option::Option<
        unsafe extern "C" fn(
            context: *const OrtShapeInferContext,
            attr_name: *const ::core::ffi::c_char,
            attr: *mut *const OrtOpAttr,
        ) -> OrtStatusPtr,
    >,
    pub ShapeInferContext_SetOutputTypeShape: ::core::option::Option<
        unsafe extern "C" fn(
            context: *const OrtShapeInferContext,
            index: usize,
            info: *const OrtTensorTypeAndShapeInfo,
        ) -> OrtStatusPtr,
    >,
    pub SetSymbolicDimensions: ::core::option::Option<
        unsafe extern "C" fn(
            info: *mut OrtTensorTypeAndShapeInfo,
            dim_params: *mut *const ::core::ffi::c_char,
            dim_params_length: usize,
        ) -> OrtStatusPtr,
    >,
    pub ReadOpAttr: ::core::option::Option<
        unsafe extern "C" fn(
            op_attr: *const OrtOpAttr,
            type_: OrtOpAttrType,
            data: *mut ::core::ffi::c_void,
            len: usize,
            out: *mut usize,
        ) -> OrtStatusPtr,
    >,
    pub SetDeterministicCompute: ::core::option::Option<
        unsafe extern "C" fn(options: *mut OrtSessionOptions, value: bool) -> OrtStatusPtr,
    >,
    pub KernelContext_ParallelFor: ::core::option::Option<
        unsafe extern "C" fn(
            context: *const OrtKernelContext,
            fn_: ::core::option::Option<
                unsafe extern "C" fn(arg1: *mut ::core::ffi::c_void, arg2: usize),
            >,
            total: usize,
            num_batch: usize,
            usr_data: *mut ::core::ffi::c_void,
        ) -> OrtStatusPtr,
    >,
    pub SessionOptionsAppendExecutionProvider_OpenVINO_V2: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtSessionOptions,
            provider_options_keys: *const *const ::core::ffi::c_char,
            provider_options_values: *const *const ::core::ffi::c_char,
            num_keys: usize,
        ) -> OrtStatusPtr,
    >,
    pub SessionOptionsAppendExecutionProvider_VitisAI: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtSessionOptions,
            provider_options_keys: *const *const ::core::ffi::c_char,
            provider_options_values: *const *const ::core::ffi::c_char,
            num_keys: usize,
        ) -> OrtStatusPtr,
    >,
    pub KernelContext_GetScratchBuffer: ::core::option::Option<
        unsafe extern "C" fn(
            context: *const OrtKernelContext,
            mem_info: *const OrtMemoryInfo,
            count_or_bytes: usize,
            out: *mut *mut ::core::ffi::c_void,
        ) -> OrtStatusPtr,
    >,
    pub KernelInfoGetAllocator: ::core::option::Option<
        unsafe extern "C" fn(
            info: *const OrtKernelInfo,
            mem_type: OrtMemType,
            out: *mut *mut OrtAllocator,
        ) -> OrtStatusPtr,
    >,
    pub AddExternalInitializersFromFilesInMemory: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtSessionOptions,
            external_initializer_file_names: *const *const ::core::ffi::c_char,
            external_initializer_file_buffer_array: *const *mut ::core::ffi::c_char,
            external_initializer_file_lengths: *const usize,
            num_external_initializer_files: usize,
        ) -> OrtStatusPtr,
    >,
    pub CreateLoraAdapter: ::core::option::Option<
        unsafe extern "C" fn(
            adapter_file_path: *const ::core::ffi::c_char,
            allocator: *mut OrtAllocator,
            out: *mut *mut OrtLoraAdapter,
        ) -> OrtStatusPtr,
    >,
    pub CreateLoraAdapterFromArray: ::core::option::Option<
        unsafe extern "C" fn(
            bytes: *const ::core::ffi::c_void,
            num_bytes: usize,
            allocator: *mut OrtAllocator,
            out: *mut *mut OrtLoraAdapter,
        ) -> OrtStatusPtr,
    >,
    pub ReleaseLoraAdapter:
        ::core::option::Option<unsafe extern "C" fn(input: *mut OrtLoraAdapter)>,
    pub RunOptionsAddActiveLoraAdapter: ::core::option::Option<
        unsafe extern "C" fn(
            options: *mut OrtRunOptions,
            adapter: *const OrtLoraAdapter,
        ) -> OrtStatusPtr,
    >,
    pub SetEpDynamicOptions: ::core::option::Option<
        unsafe extern "C" fn(
            sess: *mut OrtSession,
            keys: *const *const ::core::ffi::c_char,
            values: *const *const ::core::ffi::c_char,
            kv_len: usize,
        ) -> OrtStatusPtr,
    >,
    pub ReleaseValueInfo: ::core::option::Option<unsafe extern "C" fn(input: *mut OrtValueInfo)>,
    pub ReleaseNode: ::core::option::Option<unsafe extern "C" fn(input: *mut OrtNode)>,
    pub ReleaseGraph: ::core::option::Option<unsafe extern "C" fn(input: *mut OrtGraph)>,
    pub ReleaseModel: ::core::option::Option<unsafe extern "C" fn(input: *mut OrtModel)>,
    pub GetValueInfoName: ::core::option::Option<
        unsafe extern "C" fn(
            value_info: *const OrtValueInfo,
            name: *mut *const ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub GetValueInfoTypeInfo: ::core::option::Option<
        unsafe extern "C" fn(
            value_info: *const OrtValueInfo,
            type_info: *mut *const OrtTypeInfo,
        ) -> OrtStatusPtr,
    >,
    pub GetModelEditorApi:
        ::core::option::Option<unsafe extern "C" fn() -> *const OrtModelEditorApi>,
    pub CreateTensorWithDataAndDeleterAsOrtValue: ::core::option::Option<
        unsafe extern "C" fn(
            deleter: *mut OrtAllocator,
            p_data: *mut ::core::ffi::c_void,
            p_data_len: usize,
            shape: *const i64,
            shape_len: usize,
            type_: ONNXTensorElementDataType,
            out: *mut *mut OrtValue,
        ) -> OrtStatusPtr,
    >,
    pub SessionOptionsSetLoadCancellationFlag: ::core::option::Option<
        unsafe extern "C" fn(options: *mut OrtSessionOptions, cancel: bool) -> OrtStatusPtr,
    >,
    pub GetCompileApi: ::core::option::Option<unsafe extern "C" fn() -> *const OrtCompileApi>,
    pub CreateKeyValuePairs:
        ::core::option::Option<unsafe extern "C" fn(out: *mut *mut OrtKeyValuePairs)>,
    pub AddKeyValuePair: ::core::option::Option<
        unsafe extern "C" fn(
            kvps: *mut OrtKeyValuePairs,
            key: *const ::core::ffi::c_char,
            value: *const ::core::ffi::c_char,
        ),
    >,
    pub GetKeyValue: ::core::option::Option<
        unsafe extern "C" fn(
            kvps: *const OrtKeyValuePairs,
            key: *const ::core::ffi::c_char,
        ) -> *const ::core::ffi::c_char,
    >,
    pub GetKeyValuePairs: ::core::option::Option<
        unsafe extern "C" fn(
            kvps: *const OrtKeyValuePairs,
            keys: *mut *const *const ::core::ffi::c_char,
            values: *mut *const *const ::core::ffi::c_char,
            num_entries: *mut usize,
        ),
    >,
    pub RemoveKeyValuePair: ::core::option::Option<
        unsafe extern "C" fn(kvps: *mut OrtKeyValuePairs, key: *const ::core::ffi::c_char),
    >,
    pub ReleaseKeyValuePairs:
        ::core::option::Option<unsafe extern "C" fn(input: *mut OrtKeyValuePairs)>,
    pub RegisterExecutionProviderLibrary: ::core::option::Option<
        unsafe extern "C" fn(
            env: *mut OrtEnv,
            registration_name: *const ::core::ffi::c_char,
            path: *const ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub UnregisterExecutionProviderLibrary: ::core::option::Option<
        unsafe extern "C" fn(
            env: *mut OrtEnv,
            registration_name: *const ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub GetEpDevices: ::core::option::Option<
        unsafe extern "C" fn(
            env: *const OrtEnv,
            ep_devices: *mut *const *const OrtEpDevice,
            num_ep_devices: *mut usize,
        ) -> OrtStatusPtr,
    >,
    pub SessionOptionsAppendExecutionProvider_V2: ::core::option::Option<
        unsafe extern "C" fn(
            session_options: *mut OrtSessionOptions,
            env: *mut OrtEnv,
            ep_devices: *const *const OrtEpDevice,
            num_ep_devices: usize,
            ep_option_keys: *const *const ::core::ffi::c_char,
            ep_option_vals: *const *const ::core::ffi::c_char,
            num_ep_options: usize,
        ) -> OrtStatusPtr,
    >,
    pub SessionOptionsSetEpSelectionPolicy: ::core::option::Option<
        unsafe extern "C" fn(
            session_options: *mut OrtSessionOptions,
            policy: OrtExecutionProviderDevicePolicy,
        ) -> OrtStatusPtr,
    >,
    pub SessionOptionsSetEpSelectionPolicyDelegate: ::core::option::Option<
        unsafe extern "C" fn(
            session_options: *mut OrtSessionOptions,
            delegate: EpSelectionDelegate,
            delegate_state: *mut ::core::ffi::c_void,
        ) -> OrtStatusPtr,
    >,
    pub HardwareDevice_Type: ::core::option::Option<
        unsafe extern "C" fn(device: *const OrtHardwareDevice) -> OrtHardwareDeviceType,
    >,
    pub HardwareDevice_VendorId:
        ::core::option::Option<unsafe extern "C" fn(device: *const OrtHardwareDevice) -> u32>,
    pub HardwareDevice_Vendor: ::core::option::Option<
        unsafe extern "C" fn(device: *const OrtHardwareDevice) -> *const ::core::ffi::c_char,
    >,
    pub HardwareDevice_DeviceId:
        ::core::option::Option<unsafe extern "C" fn(device: *const OrtHardwareDevice) -> u32>,
    pub HardwareDevice_Metadata: ::core::option::Option<
        unsafe extern "C" fn(device: *const OrtHardwareDevice) -> *const OrtKeyValuePairs,
    >,
    pub EpDevice_EpName: ::core::option::Option<
        unsafe extern "C" fn(ep_device: *const OrtEpDevice) -> *const ::core::ffi::c_char,
    >,
    pub EpDevice_EpVendor: ::core::option::Option<
        unsafe extern "C" fn(ep_device: *const OrtEpDevice) -> *const ::core::ffi::c_char,
    >,
    pub EpDevice_EpMetadata: ::core::option::Option<
        unsafe extern "C" fn(ep_device: *const OrtEpDevice) -> *const OrtKeyValuePairs,
    >,
    pub EpDevice_EpOptions: ::core::option::Option<
        unsafe extern "C" fn(ep_device: *const OrtEpDevice) -> *const OrtKeyValuePairs,
    >,
    pub EpDevice_Device: ::core::option::Option<
        unsafe extern "C" fn(ep_device: *const OrtEpDevice) -> *const OrtHardwareDevice,
    >,
    pub GetEpApi: ::core::option::Option<unsafe extern "C" fn() -> *const OrtEpApi>,
    pub GetTensorSizeInBytes: ::core::option::Option<
        unsafe extern "C" fn(ort_value: *const OrtValue, size: *mut usize) -> OrtStatusPtr,
    >,
    pub AllocatorGetStats: ::core::option::Option<
        unsafe extern "C" fn(
            ort_allocator: *const OrtAllocator,
            out: *mut *mut OrtKeyValuePairs,
        ) -> OrtStatusPtr,
    >,
    pub CreateMemoryInfo_V2: ::core::option::Option<
        unsafe extern "C" fn(
            name: *const ::core::ffi::c_char,
            device_type: OrtMemoryInfoDeviceType,
            vendor_id: u32,
            device_id: i32,
            mem_type: OrtDeviceMemoryType,
            alignment: usize,
            allocator_type: OrtAllocatorType,
            out: *mut *mut OrtMemoryInfo,
        ) -> OrtStatusPtr,
    >,
    pub MemoryInfoGetDeviceMemType: ::core::option::Option<
        unsafe extern "C" fn(ptr: *const OrtMemoryInfo) -> OrtDeviceMemoryType,
    >,
    pub MemoryInfoGetVendorId:
        ::core::option::Option<unsafe extern "C" fn(ptr: *const OrtMemoryInfo) -> u32>,
    pub ValueInfo_GetValueProducer: ::core::option::Option<
        unsafe extern "C" fn(
            value_info: *const OrtValueInfo,
            producer_node: *mut *const OrtNode,
            producer_output_index: *mut usize,
        ) -> OrtStatusPtr,
    >,
    pub ValueInfo_GetValueNumConsumers: ::core::option::Option<
        unsafe extern "C" fn(
            value_info: *const OrtValueInfo,
            num_consumers: *mut usize,
        ) -> OrtStatusPtr,
    >,
    pub ValueInfo_GetValueConsumers: ::core::option::Option<
        unsafe extern "C" fn(
            value_info: *const OrtValueInfo,
            nodes: *mut *const OrtNode,
            input_indices: *mut i64,
            num_consumers: usize,
        ) -> OrtStatusPtr,
    >,
    pub ValueInfo_GetInitializerValue: ::core::option::Option<
        unsafe extern "C" fn(
            value_info: *const OrtValueInfo,
            initializer_value: *mut *const OrtValue,
        ) -> OrtStatusPtr,
    >,
    pub ValueInfo_GetExternalInitializerInfo: ::core::option::Option<
        unsafe extern "C" fn(
            value_info: *const OrtValueInfo,
            info: *mut *mut OrtExternalInitializerInfo,
        ) -> OrtStatusPtr,
    >,
    pub ValueInfo_IsRequiredGraphInput: ::core::option::Option<
        unsafe extern "C" fn(
            value_info: *const OrtValueInfo,
            is_required_graph_input: *mut bool,
        ) -> OrtStatusPtr,
    >,
    pub ValueInfo_IsOptionalGraphInput: ::core::option::Option<
        unsafe extern "C" fn(
            value_info: *const OrtValueInfo,
            is_optional_graph_input: *mut bool,
        ) -> OrtStatusPtr,
    >,
    pub ValueInfo_IsGraphOutput: ::core::option::Option<
        unsafe extern "C" fn(
            value_info: *const OrtValueInfo,
            is_graph_output: *mut bool,
        ) -> OrtStatusPtr,
    >,
    pub ValueInfo_IsConstantInitializer: ::core::option::Option<
        unsafe extern "C" fn(
            value_info: *const OrtValueInfo,
            is_constant_initializer: *mut bool,
        ) -> OrtStatusPtr,
    >,
    pub ValueInfo_IsFromOuterScope: ::core::option::Option<
        unsafe extern "C" fn(
            value_info: *const OrtValueInfo,
            is_from_outer_scope: *mut bool,
        ) -> OrtStatusPtr,
    >,
    pub Graph_GetName: ::core::option::Option<
        unsafe extern "C" fn(
            graph: *const OrtGraph,
            graph_name: *mut *const ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub Graph_GetModelPath: ::core::option::Option<
        unsafe extern "C" fn(
            graph: *const OrtGraph,
            model_path: *mut *const ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub Graph_GetOnnxIRVersion: ::core::option::Option<
        unsafe extern "C" fn(graph: *const OrtGraph, onnx_ir_version: *mut i64) -> OrtStatusPtr,
    >,
    pub Graph_GetNumOperatorSets: ::core::option::Option<
        unsafe extern "C" fn(graph: *const OrtGraph, num_operator_sets: *mut usize) -> OrtStatusPtr,
    >,
    pub Graph_GetOperatorSets: ::core::option::Option<
        unsafe extern "C" fn(
            graph: *const OrtGraph,
            domains: *mut *const ::core::ffi::c_char,
            opset_versions: *mut i64,
            num_operator_sets: usize,
        ) -> OrtStatusPtr,
    >,
    pub Graph_GetNumInputs: ::core::option::Option<
        unsafe extern "C" fn(graph: *const OrtGraph, num_inputs: *mut usize) -> OrtStatusPtr,
    >,
    pub Graph_GetInputs: ::core::option::Option<
        unsafe extern "C" fn(
            graph: *const OrtGraph,
            inputs: *mut *const OrtValueInfo,
            num_inputs: usize,
        ) -> OrtStatusPtr,
    >,
    pub Graph_GetNumOutputs: ::core::option::Option<
        unsafe extern "C" fn(graph: *const OrtGraph, num_outputs: *mut usize) -> OrtStatusPtr,
    >,
    pub Graph_GetOutputs: ::core::option::Option<
        unsafe extern "C" fn(
            graph: *const OrtGraph,
            outputs: *mut *const OrtValueInfo,
            num_outputs: usize,
        ) -> OrtStatusPtr,
    >,
    pub Graph_GetNumInitializers: ::core::option::Option<
        unsafe extern "C" fn(graph: *const OrtGraph, num_initializers: *mut usize) -> OrtStatusPtr,
    >,
    pub Graph_GetInitializers: ::core::option::Option<
        unsafe extern "C" fn(
            graph: *const OrtGraph,
            initializers: *mut *const OrtValueInfo,
            num_initializers: usize,
        ) -> OrtStatusPtr,
    >,
    pub Graph_GetNumNodes: ::core::option::Option<
        unsafe extern "C" fn(graph: *const OrtGraph, num_nodes: *mut usize) -> OrtStatusPtr,
    >,
    pub Graph_GetNodes: ::core::option::Option<
        unsafe extern "C" fn(
            graph: *const OrtGraph,
            nodes: *mut *const OrtNode,
            num_nodes: usize,
        ) -> OrtStatusPtr,
    >,
    pub Graph_GetParentNode: ::core::option::Option<
        unsafe extern "C" fn(graph: *const OrtGraph, node: *mut *const OrtNode) -> OrtStatusPtr,
    >,
    pub Graph_GetGraphView: ::core::option::Option<
        unsafe extern "C" fn(
            src_graph: *const OrtGraph,
            nodes: *mut *const OrtNode,
            num_nodes: usize,
            dst_graph: *mut *mut OrtGraph,
        ) -> OrtStatusPtr,
    >,
    pub Node_GetId: ::core::option::Option<
        unsafe extern "C" fn(node: *const OrtNode, node_id: *mut usize) -> OrtStatusPtr,
    >,
    pub Node_GetName: ::core::option::Option<
        unsafe extern "C" fn(
            node: *const OrtNode,
            node_name: *mut *const ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub Node_GetOperatorType: ::core::option::Option<
        unsafe extern "C" fn(
            node: *const OrtNode,
            operator_type: *mut *const ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub Node_GetDomain: ::core::option::Option<
        unsafe extern "C" fn(
            node: *const OrtNode,
            domain_name: *mut *const ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub Node_GetSinceVersion: ::core::option::Option<
        unsafe extern "C" fn(
            node: *const OrtNode,
            since_version: *mut ::core::ffi::c_int,
        ) -> OrtStatusPtr,
    >,
    pub Node_GetNumInputs: ::core::option::Option<
        unsafe extern "C" fn(node: *const OrtNode, num_inputs: *mut usize) -> OrtStatusPtr,
    >,
    pub Node_GetInputs: ::core::option::Option<
        unsafe extern "C" fn(
            node: *const OrtNode,
            inputs: *mut *const OrtValueInfo,
            num_inputs: usize,
        ) -> OrtStatusPtr,
    >,
    pub Node_GetNumOutputs: ::core::option::Option<
        unsafe extern "C" fn(node: *const OrtNode, num_outputs: *mut usize) -> OrtStatusPtr,
    >,
    pub Node_GetOutputs: ::core::option::Option<
        unsafe extern "C" fn(
            node: *const OrtNode,
            outputs: *mut *const OrtValueInfo,
            num_outputs: usize,
        ) -> OrtStatusPtr,
    >,
    pub Node_GetNumImplicitInputs: ::core::option::Option<
        unsafe extern "C" fn(node: *const OrtNode, num_implicit_inputs: *mut usize) -> OrtStatusPtr,
    >,
    pub Node_GetImplicitInputs: ::core::option::Option<
        unsafe extern "C" fn(
            node: *const OrtNode,
            implicit_inputs: *mut *const OrtValueInfo,
            num_implicit_inputs: usize,
        ) -> OrtStatusPtr,
    >,
    pub Node_GetNumAttributes: ::core::option::Option<
        unsafe extern "C" fn(node: *const OrtNode, num_attributes: *mut usize) -> OrtStatusPtr,
    >,
    pub Node_GetAttributes: ::core::option::Option<
        unsafe extern "C" fn(
            node: *const OrtNode,
            attributes: *mut *const OrtOpAttr,
            num_attributes: usize,
        ) -> OrtStatusPtr,
    >,
    pub Node_GetAttributeByName: ::core::option::Option<
        unsafe extern "C" fn(
            node: *const OrtNode,
            attribute_name: *const ::core::ffi::c_char,
            attribute: *mut *const OrtOpAttr,
        ) -> OrtStatusPtr,
    >,
    pub OpAttr_GetTensorAttributeAsOrtValue: ::core::option::Option<
        unsafe extern "C" fn(
            attribute: *const OrtOpAttr,
            attr_tensor: *mut *mut OrtValue,
        ) -> OrtStatusPtr,
    >,
    pub OpAttr_GetType: ::core::option::Option<
        unsafe extern "C" fn(
            attribute: *const OrtOpAttr,
            type_: *mut OrtOpAttrType,
        ) -> OrtStatusPtr,
    >,
    pub OpAttr_GetName: ::core::option::Option<
        unsafe extern "C" fn(
            attribute: *const OrtOpAttr,
            name: *mut *const ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub Node_GetNumSubgraphs: ::core::option::Option<
        unsafe extern "C" fn(node: *const OrtNode, num_subgraphs: *mut usize) -> OrtStatusPtr,
    >,
    pub Node_GetSubgraphs: ::core::option::Option<
        unsafe extern "C" fn(
            node: *const OrtNode,
            subgraphs: *mut *const OrtGraph,
            num_subgraphs: usize,
            attribute_names: *mut *const ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub Node_GetGraph: ::core::option::Option<
        unsafe extern "C" fn(node: *const OrtNode, graph: *mut *const OrtGraph) -> OrtStatusPtr,
    >,
    pub Node_GetEpName: ::core::option::Option<
        unsafe extern "C" fn(
            node: *const OrtNode,
            out: *mut *const ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub ReleaseExternalInitializerInfo:
        ::core::option::Option<unsafe extern "C" fn(input: *mut OrtExternalInitializerInfo)>,
    pub ExternalInitializerInfo_GetFilePath: ::core::option::Option<
        unsafe extern "C" fn(info: *const OrtExternalInitializerInfo) -> *const ::core::ffi::c_char,
    >,
    pub ExternalInitializerInfo_GetFileOffset: ::core::option::Option<
        unsafe extern "C" fn(info: *const OrtExternalInitializerInfo) -> i64,
    >,
    pub ExternalInitializerInfo_GetByteSize: ::core::option::Option<
        unsafe extern "C" fn(info: *const OrtExternalInitializerInfo) -> usize,
    >,
    pub GetRunConfigEntry: ::core::option::Option<
        unsafe extern "C" fn(
            options: *const OrtRunOptions,
            config_key: *const ::core::ffi::c_char,
        ) -> *const ::core::ffi::c_char,
    >,
    pub EpDevice_MemoryInfo: ::core::option::Option<
        unsafe extern "C" fn(
            ep_device: *const OrtEpDevice,
            memory_type: OrtDeviceMemoryType,
        ) -> *const OrtMemoryInfo,
    >,
    pub CreateSharedAllocator: ::core::option::Option<
        unsafe extern "C" fn(
            env: *mut OrtEnv,
            ep_device: *const OrtEpDevice,
            mem_type: OrtDeviceMemoryType,
            allocator_type: OrtAllocatorType,
            allocator_options: *const OrtKeyValuePairs,
            allocator: *mut *mut OrtAllocator,
        ) -> OrtStatusPtr,
    >,
    pub GetSharedAllocator: ::core::option::Option<
        unsafe extern "C" fn(
            env: *mut OrtEnv,
            mem_info: *const OrtMemoryInfo,
            allocator: *mut *mut OrtAllocator,
        ) -> OrtStatusPtr,
    >,
    pub ReleaseSharedAllocator: ::core::option::Option<
        unsafe extern "C" fn(
            env: *mut OrtEnv,
            ep_device: *const OrtEpDevice,
            mem_type: OrtDeviceMemoryType,
        ) -> OrtStatusPtr,
    >,
    pub GetTensorData: ::core::option::Option<
        unsafe extern "C" fn(
            value: *const OrtValue,
            out: *mut *const ::core::ffi::c_void,
        ) -> OrtStatusPtr,
    >,
    pub GetSessionOptionsConfigEntries: ::core::option::Option<
        unsafe extern "C" fn(
            options: *const OrtSessionOptions,
            out: *mut *mut OrtKeyValuePairs,
        ) -> OrtStatusPtr,
    >,
    pub SessionGetMemoryInfoForInputs: ::core::option::Option<
        unsafe extern "C" fn(
            session: *const OrtSession,
            inputs_memory_info: *mut *const OrtMemoryInfo,
            num_inputs: usize,
        ) -> OrtStatusPtr,
    >,
    pub SessionGetMemoryInfoForOutputs: ::core::option::Option<
        unsafe extern "C" fn(
            session: *const OrtSession,
            outputs_memory_info: *mut *const OrtMemoryInfo,
            num_outputs: usize,
        ) -> OrtStatusPtr,
    >,
    pub SessionGetEpDeviceForInputs: ::core::option::Option<
        unsafe extern "C" fn(
            session: *const OrtSession,
            inputs_ep_devices: *mut *const OrtEpDevice,
            num_inputs: usize,
        ) -> OrtStatusPtr,
    >,
    pub CreateSyncStreamForEpDevice: ::core::option::Option<
        unsafe extern "C" fn(
            ep_device: *const OrtEpDevice,
            stream_options: *const OrtKeyValuePairs,
            stream: *mut *mut OrtSyncStream,
        ) -> OrtStatusPtr,
    >,
    pub SyncStream_GetHandle: ::core::option::Option<
        unsafe extern "C" fn(stream: *mut OrtSyncStream) -> *mut ::core::ffi::c_void,
    >,
    pub ReleaseSyncStream: ::core::option::Option<unsafe extern "C" fn(input: *mut OrtSyncStream)>,
    pub CopyTensors: ::core::option::Option<
        unsafe extern "C" fn(
            env: *const OrtEnv,
            src_tensors: *const *const OrtValue,
            dst_tensors: *const *mut OrtValue,
            stream: *mut OrtSyncStream,
            num_tensors: usize,
        ) -> OrtStatusPtr,
    >,
    pub Graph_GetModelMetadata: ::core::option::Option<
        unsafe extern "C" fn(
            graph: *const OrtGraph,
            out: *mut *mut OrtModelMetadata,
        ) -> OrtStatusPtr,
    >,
    pub GetModelCompatibilityForEpDevices: ::core::option::Option<
        unsafe extern "C" fn(
            ep_devices: *const *const OrtEpDevice,
            num_ep_devices: usize,
            compatibility_info: *const ::core::ffi::c_char,
            out_status: *mut OrtCompiledModelCompatibility,
        ) -> OrtStatusPtr,
    >,
    pub CreateExternalInitializerInfo: ::core::option::Option<
        unsafe extern "C" fn(
            filepath: *const ::core::ffi::c_char,
            file_offset: i64,
            byte_size: usize,
            out: *mut *mut OrtExternalInitializerInfo,
        ) -> OrtStatusPtr,
    >,
    pub TensorTypeAndShape_HasShape: ::core::option::Option<
        unsafe extern "C" fn(info: *const OrtTensorTypeAndShapeInfo) -> bool,
    >,
    pub KernelInfo_GetConfigEntries: ::core::option::Option<
        unsafe extern "C" fn(
            info: *const OrtKernelInfo,
            out: *mut *mut OrtKeyValuePairs,
        ) -> OrtStatusPtr,
    >,
    pub KernelInfo_GetOperatorDomain: ::core::option::Option<
        unsafe extern "C" fn(
            info: *const OrtKernelInfo,
            out: *mut ::core::ffi::c_char,
            size: *mut usize,
        ) -> OrtStatusPtr,
    >,
    pub KernelInfo_GetOperatorType: ::core::option::Option<
        unsafe extern "C" fn(
            info: *const OrtKernelInfo,
            out: *mut ::core::ffi::c_char,
            size: *mut usize,
        ) -> OrtStatusPtr,
    >,
    pub KernelInfo_GetOperatorSinceVersion: ::core::option::Option<
        unsafe extern "C" fn(
            info: *const OrtKernelInfo,
            since_version: *mut ::core::ffi::c_int,
        ) -> OrtStatusPtr,
    >,
    pub GetInteropApi: ::core::option::Option<unsafe extern "C" fn() -> *const OrtInteropApi>,
    pub SessionGetEpDeviceForOutputs: ::core::option::Option<
        unsafe extern "C" fn(
            session: *const OrtSession,
            outputs_ep_devices: *mut *const OrtEpDevice,
            num_outputs: usize,
        ) -> OrtStatusPtr,
    >,
    pub GetNumHardwareDevices: ::core::option::Option<
        unsafe extern "C" fn(env: *const OrtEnv, num_devices: *mut usize) -> OrtStatusPtr,
    >,
    pub GetHardwareDevices: ::core::option::Option<
        unsafe extern "C" fn(
            env: *const OrtEnv,
            devices: *mut *const OrtHardwareDevice,
            num_devices: usize,
        ) -> OrtStatusPtr,
    >,
    pub GetHardwareDeviceEpIncompatibilityDetails: ::core::option::Option<
        unsafe extern "C" fn(
            env: *const OrtEnv,
            ep_name: *const ::core::ffi::c_char,
            hw: *const OrtHardwareDevice,
            details: *mut *mut OrtDeviceEpIncompatibilityDetails,
        ) -> OrtStatusPtr,
    >,
    pub DeviceEpIncompatibilityDetails_GetReasonsBitmask: ::core::option::Option<
        unsafe extern "C" fn(
            details: *const OrtDeviceEpIncompatibilityDetails,
            reasons_bitmask: *mut u32,
        ) -> OrtStatusPtr,
    >,
    pub DeviceEpIncompatibilityDetails_GetNotes: ::core::option::Option<
        unsafe extern "C" fn(
            details: *const OrtDeviceEpIncompatibilityDetails,
            notes: *mut *const ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub DeviceEpIncompatibilityDetails_GetErrorCode: ::core::option::Option<
        unsafe extern "C" fn(
            details: *const OrtDeviceEpIncompatibilityDetails,
            error_code: *mut i32,
        ) -> OrtStatusPtr,
    >,
    pub ReleaseDeviceEpIncompatibilityDetails:
        ::core::option::Option<unsafe extern "C" fn(input: *mut OrtDeviceEpIncompatibilityDetails)>,
    pub GetCompatibilityInfoFromModel: ::core::option::Option<
        unsafe extern "C" fn(
            model_path: *const ::core::ffi::c_char,
            ep_type: *const ::core::ffi::c_char,
            allocator: *mut OrtAllocator,
            compatibility_info: *mut *mut ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub GetCompatibilityInfoFromModelBytes: ::core::option::Option<
        unsafe extern "C" fn(
            model_data: *const ::core::ffi::c_void,
            model_data_length: usize,
            ep_type: *const ::core::ffi::c_char,
            allocator: *mut OrtAllocator,
            compatibility_info: *mut *mut ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub CreateEnvWithOptions: ::core::option::Option<
        unsafe extern "C" fn(
            options: *const OrtEnvCreationOptions,
            out: *mut *mut OrtEnv,
        ) -> OrtStatusPtr,
    >,
    pub Session_GetEpGraphAssignmentInfo: ::core::option::Option<
        unsafe extern "C" fn(
            session: *const OrtSession,
            ep_subgraphs: *mut *const *const OrtEpAssignedSubgraph,
            num_ep_subgraphs: *mut usize,
        ) -> OrtStatusPtr,
    >,
    pub EpAssignedSubgraph_GetEpName: ::core::option::Option<
        unsafe extern "C" fn(
            ep_subgraph: *const OrtEpAssignedSubgraph,
            out: *mut *const ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub EpAssignedSubgraph_GetNodes: ::core::option::Option<
        unsafe extern "C" fn(
            ep_subgraph: *const OrtEpAssignedSubgraph,
            ep_nodes: *mut *const *const OrtEpAssignedNode,
            num_ep_nodes: *mut usize,
        ) -> OrtStatusPtr,
    >,
    pub EpAssignedNode_GetName: ::core::option::Option<
        unsafe extern "C" fn(
            ep_node: *const OrtEpAssignedNode,
            out: *mut *const ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub EpAssignedNode_GetDomain: ::core::option::Option<
        unsafe extern "C" fn(
            ep_node: *const OrtEpAssignedNode,
            out: *mut *const ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub EpAssignedNode_GetOperatorType: ::core::option::Option<
        unsafe extern "C" fn(
            ep_node: *const OrtEpAssignedNode,
            out: *mut *const ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub RunOptionsSetSyncStream: ::core::option::Option<
        unsafe extern "C" fn(options: *mut OrtRunOptions, sync_stream: *mut OrtSyncStream),
    >,
    pub GetTensorElementTypeAndShapeDataReference: ::core::option::Option<
        unsafe extern "C" fn(
            value: *const OrtValue,
            elem_type: *mut ONNXTensorElementDataType,
            shape_data: *mut *const i64,
            shape_data_count: *mut usize,
        ) -> OrtStatusPtr,
    >,
}
impl OrtCustomOpInputOutputCharacteristic {
    pub const INPUT_OUTPUT_REQUIRED: OrtCustomOpInputOutputCharacteristic =
        OrtCustomOpInputOutputCharacteristic(0);
    pub const INPUT_OUTPUT_OPTIONAL: OrtCustomOpInputOutputCharacteristic =
        OrtCustomOpInputOutputCharacteristic(1);
    pub const INPUT_OUTPUT_VARIADIC: OrtCustomOpInputOutputCharacteristic =
        OrtCustomOpInputOutputCharacteristic(2);
}
#[repr(transparent)]
#[derive(Copy, Clone, Hash, PartialEq, Eq)]
pub struct OrtCustomOpInputOutputCharacteristic(pub ::core::ffi::c_uint);
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct OrtCustomOp {
    pub version: u32,
    pub CreateKernel: ::core::option::Option<
        unsafe extern "C" fn(
            op: *const OrtCustomOp,
            api: *const OrtApi,
            info: *const OrtKernelInfo,
        ) -> *mut ::core::ffi::c_void,
    >,
    pub GetName: ::core::option::Option<
        unsafe extern "C" fn(op: *const OrtCustomOp) -> *const ::core::ffi::c_char,
    >,
    pub GetExecutionProviderType: ::core::option::Option<
        unsafe extern "C" fn(op: *const OrtCustomOp) -> *const ::core::ffi::c_char,
    >,
    pub GetInputType: ::core::option::Option<
        unsafe extern "C" fn(op: *const OrtCustomOp, index: usize) -> ONNXTensorElementDataType,
    >,
    pub GetInputTypeCount:
        ::core::option::Option<unsafe extern "C" fn(op: *const OrtCustomOp) -> usize>,
    pub GetOutputType: ::core::option::Option<
        unsafe extern "C" fn(op: *const OrtCustomOp, index: usize) -> ONNXTensorElementDataType,
    >,
    pub GetOutputTypeCount:
        ::core::option::Option<unsafe extern "C" fn(op: *const OrtCustomOp) -> usize>,
    pub KernelCompute: ::core::option::Option<
        unsafe extern "C" fn(op_kernel: *mut ::core::ffi::c_void, context: *mut OrtKernelContext),
    >,
    pub KernelDestroy:
        ::core::option::Option<unsafe extern "C" fn(op_kernel: *mut ::core::ffi::c_void)>,
    pub GetInputCharacteristic: ::core::option::Option<
        unsafe extern "C" fn(
            op: *const OrtCustomOp,
            index: usize,
        ) -> OrtCustomOpInputOutputCharacteristic,
    >,
    pub GetOutputCharacteristic: ::core::option::Option<
        unsafe extern "C" fn(
            op: *const OrtCustomOp,
            index: usize,
        ) -> OrtCustomOpInputOutputCharacteristic,
    >,
    pub GetInputMemoryType: ::core::option::Option<
        unsafe extern "C" fn(op: *const OrtCustomOp, index: usize) -> OrtMemType,
    >,
    pub GetVariadicInputMinArity:
        ::core::option::Option<unsafe extern "C" fn(op: *const OrtCustomOp) -> ::core::ffi::c_int>,
    pub GetVariadicInputHomogeneity:
        ::core::option::Option<unsafe extern "C" fn(op: *const OrtCustomOp) -> ::core::ffi::c_int>,
    pub GetVariadicOutputMinArity:
        ::core::option::Option<unsafe extern "C" fn(op: *const OrtCustomOp) -> ::core::ffi::c_int>,
    pub GetVariadicOutputHomogeneity:
        ::core::option::Option<unsafe extern "C" fn(op: *const OrtCustomOp) -> ::core::ffi::c_int>,
    pub CreateKernelV2: ::core::option::Option<
        unsafe extern "C" fn(
            op: *const OrtCustomOp,
            api: *const OrtApi,
            info: *const OrtKernelInfo,
            kernel: *mut *mut ::core::ffi::c_void,
        ) -> OrtStatusPtr,
    >,
    pub KernelComputeV2: ::core::option::Option<
        unsafe extern "C" fn(
            op_kernel: *mut ::core::ffi::c_void,
            context: *mut OrtKernelContext,
        ) -> OrtStatusPtr,
    >,
    pub InferOutputShapeFn: ::core::option::Option<
        unsafe extern "C" fn(
            op: *const OrtCustomOp,
            arg1: *mut OrtShapeInferContext,
        ) -> OrtStatusPtr,
    >,
    pub GetStartVersion:
        ::core::option::Option<unsafe extern "C" fn(op: *const OrtCustomOp) -> ::core::ffi::c_int>,
    pub GetEndVersion:
        ::core::option::Option<unsafe extern "C" fn(op: *const OrtCustomOp) -> ::core::ffi::c_int>,
    pub GetMayInplace: ::core::option::Option<
        unsafe extern "C" fn(
            input_index: *mut *mut ::core::ffi::c_int,
            output_index: *mut *mut ::core::ffi::c_int,
        ) -> usize,
    >,
    pub ReleaseMayInplace: ::core::option::Option<
        unsafe extern "C" fn(
            input_index: *mut ::core::ffi::c_int,
            output_index: *mut ::core::ffi::c_int,
        ),
    >,
    pub GetAliasMap: ::core::option::Option<
        unsafe extern "C" fn(
            input_index: *mut *mut ::core::ffi::c_int,
            output_index: *mut *mut ::core::ffi::c_int,
        ) -> usize,
    >,
    pub ReleaseAliasMap: ::core::option::Option<
        unsafe extern "C" fn(
            input_index: *mut ::core::ffi::c_int,
            output_index: *mut ::core::ffi::c_int,
        ),
    >,
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct OrtModelEditorApi {
    pub CreateTensorTypeInfo: ::core::option::Option<
        unsafe extern "C" fn(
            tensor_info: *const OrtTensorTypeAndShapeInfo,
            type_info: *mut *mut OrtTypeInfo,
        ) -> OrtStatusPtr,
    >,
    pub CreateSparseTensorTypeInfo: ::core::option::Option<
        unsafe extern "C" fn(
            tensor_info: *const OrtTensorTypeAndShapeInfo,
            type_info: *mut *mut OrtTypeInfo,
        ) -> OrtStatusPtr,
    >,
    pub CreateMapTypeInfo: ::core::option::Option<
        unsafe extern "C" fn(
            map_key_type: ONNXTensorElementDataType,
            map_value_type: *const OrtTypeInfo,
            type_info: *mut *mut OrtTypeInfo,
        ) -> OrtStatusPtr,
    >,
    pub CreateSequenceTypeInfo: ::core::option::Option<
        unsafe extern "C" fn(
            sequence_type: *const OrtTypeInfo,
            type_info: *mut *mut OrtTypeInfo,
        ) -> OrtStatusPtr,
    >,
    pub CreateOptionalTypeInfo: ::core::option::Option<
        unsafe extern "C" fn(
            contained_type: *const OrtTypeInfo,
            type_info: *mut *mut OrtTypeInfo,
        ) -> OrtStatusPtr,
    >,
    pub CreateValueInfo: ::core::option::Option<
        unsafe extern "C" fn(
            name: *const ::core::ffi::c_char,
            type_info: *const OrtTypeInfo,
            value_info: *mut *mut OrtValueInfo,
        ) -> OrtStatusPtr,
    >,
    pub CreateNode: ::core::option::Option<
        unsafe extern "C" fn(
            operator_name: *const ::core::ffi::c_char,
            domain_name: *const ::core::ffi::c_char,
            node_name: *const ::core::ffi::c_char,
            input_names: *const *const ::core::ffi::c_char,
            input_names_len: usize,
            output_names: *const *const ::core::ffi::c_char,
            output_names_len: usize,
            attributes: *mut *mut OrtOpAttr,
            attribs_len: usize,
            node: *mut *mut OrtNode,
        ) -> OrtStatusPtr,
    >,
    pub CreateGraph:
        ::core::option::Option<unsafe extern "C" fn(graph: *mut *mut OrtGraph) -> OrtStatusPtr>,
    pub SetGraphInputs: ::core::option::Option<
        unsafe extern "C" fn(
            graph: *mut OrtGraph,
            inputs: *mut *mut OrtValueInfo,
            inputs_len: usize,
        ) -> OrtStatusPtr,
    >,
    pub SetGraphOutputs: ::core::option::Option<
        unsafe extern "C" fn(
            graph: *mut OrtGraph,
            outputs: *mut *mut OrtValueInfo,
            outputs_len: usize,
        ) -> OrtStatusPtr,
    >,
    pub AddInitializerToGraph: ::core::option::Option<
        unsafe extern "C" fn(
            graph: *mut OrtGraph,
            name: *const ::core::ffi::c_char,
            tensor: *mut OrtValue,
            data_is_external: bool,
        ) -> OrtStatusPtr,
    >,
    pub AddNodeToGraph: ::core::option::Option<
        unsafe extern "C" fn(graph: *mut OrtGraph, node: *mut OrtNode) -> OrtStatusPtr,
    >,
    pub CreateModel: ::core::option::Option<
        unsafe extern "C" fn(
            domain_names: *const *const ::core::ffi::c_char,
            opset_versions: *const ::core::ffi::c_int,
            opset_entries_len: usize,
            model: *mut *mut OrtModel,
        ) -> OrtStatusPtr,
    >,
    pub AddGraphToModel: ::core::option::Option<
        unsafe extern "C" fn(model: *mut OrtModel, graph: *mut OrtGraph) -> OrtStatusPtr,
    >,
    pub CreateSessionFromModel: ::core::option::Option<
        unsafe extern "C" fn(
            env: *const OrtEnv,
            model: *const OrtModel,
            options: *const OrtSessionOptions,
            out: *mut *mut OrtSession,
        ) -> OrtStatusPtr,
    >,
    pub CreateModelEditorSession: ::core::option::Option<
        unsafe extern "C" fn(
            env: *const OrtEnv,
            model_path: *const ::core::ffi::c_char,
            options: *const OrtSessionOptions,
            out: *mut *mut OrtSession,
        ) -> OrtStatusPtr,
    >,
    pub CreateModelEditorSessionFromArray: ::core::option::Option<
        unsafe extern "C" fn(
            env: *const OrtEnv,
            model_data: *const ::core::ffi::c_void,
            model_data_length: usize,
            options: *const OrtSessionOptions,
            out: *mut *mut OrtSession,
        ) -> OrtStatusPtr,
    >,
    pub SessionGetOpsetForDomain: ::core::option::Option<
        unsafe extern "C" fn(
            session: *const OrtSession,
            domain: *const ::core::ffi::c_char,
            opset: *mut ::core::ffi::c_int,
        ) -> OrtStatusPtr,
    >,
    pub ApplyModelToModelEditorSession: ::core::option::Option<
        unsafe extern "C" fn(session: *mut OrtSession, model: *mut OrtModel) -> OrtStatusPtr,
    >,
    pub FinalizeModelEditorSession: ::core::option::Option<
        unsafe extern "C" fn(
            session: *mut OrtSession,
            options: *const OrtSessionOptions,
            prepacked_weights_container: *mut OrtPrepackedWeightsContainer,
        ) -> OrtStatusPtr,
    >,
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct OrtCompileApi {
    pub ReleaseModelCompilationOptions:
        ::core::option::Option<unsafe extern "C" fn(input: *mut OrtModelCompilationOptions)>,
    pub CreateModelCompilationOptionsFromSessionOptions: ::core::option::Option<
        unsafe extern "C" fn(
            env: *const OrtEnv,
            session_options: *const OrtSessionOptions,
            out: *mut *mut OrtModelCompilationOptions,
        ) -> OrtStatusPtr,
    >,
    pub ModelCompilationOptions_SetInputModelPath: ::core::option::Option<
        unsafe extern "C" fn(
            model_compile_options: *mut OrtModelCompilationOptions,
            input_model_path: *const ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub ModelCompilationOptions_SetInputModelFromBuffer: ::core::option::Option<
        unsafe extern "C" fn(
            model_compile_options: *mut OrtModelCompilationOptions,
            input_model_data: *const ::core::ffi::c_void,
            input_model_data_size: usize,
        ) -> OrtStatusPtr,
    >,
    pub ModelCompilationOptions_SetOutputModelPath: ::core::option::Option<
        unsafe extern "C" fn(
            model_compile_options: *mut OrtModelCompilationOptions,
            output_model_path: *const ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub ModelCompilationOptions_SetOutputModelExternalInitializersFile: ::core::option::Option<
        unsafe extern "C" fn(
            model_compile_options: *mut OrtModelCompilationOptions,
            external_initializers_file_path: *const ::core::ffi::c_char,
            external_initializers_size_threshold: usize,
        ) -> OrtStatusPtr,
    >,
    pub ModelCompilationOptions_SetOutputModelBuffer: ::core::option::Option<
        unsafe extern "C" fn(
            model_compile_options: *mut OrtModelCompilationOptions,
            allocator: *mut OrtAllocator,
            output_model_buffer_ptr: *mut *mut ::core::ffi::c_void,
            output_model_buffer_size_ptr: *mut usize,
        ) -> OrtStatusPtr,
    >,
    pub ModelCompilationOptions_SetEpContextEmbedMode: ::core::option::Option<
        unsafe extern "C" fn(
            model_compile_options: *mut OrtModelCompilationOptions,
            embed_ep_context_in_model: bool,
        ) -> OrtStatusPtr,
    >,
    pub CompileModel: ::core::option::Option<
        unsafe extern "C" fn(
            env: *const OrtEnv,
            model_options: *const OrtModelCompilationOptions,
        ) -> OrtStatusPtr,
    >,
    pub ModelCompilationOptions_SetFlags: ::core::option::Option<
        unsafe extern "C" fn(
            model_compile_options: *mut OrtModelCompilationOptions,
            flags: u32,
        ) -> OrtStatusPtr,
    >,
    pub ModelCompilationOptions_SetEpContextBinaryInformation: ::core::option::Option<
        unsafe extern "C" fn(
            model_compile_options: *mut OrtModelCompilationOptions,
            output_directory: *const ::core::ffi::c_char,
            model_name: *const ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub ModelCompilationOptions_SetGraphOptimizationLevel: ::core::option::Option<
        unsafe extern "C" fn(
            model_compile_options: *mut OrtModelCompilationOptions,
            graph_optimization_level: GraphOptimizationLevel,
        ) -> OrtStatusPtr,
    >,
    pub ModelCompilationOptions_SetOutputModelWriteFunc: ::core::option::Option<
        unsafe extern "C" fn(
            model_compile_options: *mut OrtModelCompilationOptions,
            write_func: OrtWriteBufferFunc,
            state: *mut ::core::ffi::c_void,
        ) -> OrtStatusPtr,
    >,
    pub ModelCompilationOptions_SetOutputModelGetInitializerLocationFunc: ::core::option::Option<
        unsafe extern "C" fn(
            model_compile_options: *mut OrtModelCompilationOptions,
            get_initializer_location_func: OrtGetInitializerLocationFunc,
            state: *mut ::core::ffi::c_void,
        ) -> OrtStatusPtr,
    >,
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct OrtInteropApi {
    pub CreateExternalResourceImporterForDevice: ::core::option::Option<
        unsafe extern "C" fn(
            ep_device: *const OrtEpDevice,
            out_importer: *mut *mut OrtExternalResourceImporter,
        ) -> OrtStatusPtr,
    >,
    pub ReleaseExternalResourceImporter:
        ::core::option::Option<unsafe extern "C" fn(input: *mut OrtExternalResourceImporter)>,
    pub CanImportMemory: ::core::option::Option<
        unsafe extern "C" fn(
            importer: *const OrtExternalResourceImporter,
            handle_type: OrtExternalMemoryHandleType,
            out_supported: *mut bool,
        ) -> OrtStatusPtr,
    >,
    pub ImportMemory: ::core::option::Option<
        unsafe extern "C" fn(
            importer: *mut OrtExternalResourceImporter,
            desc: *const OrtExternalMemoryDescriptor,
            out_handle: *mut *mut OrtExternalMemoryHandle,
        ) -> OrtStatusPtr,
    >,
    pub ReleaseExternalMemoryHandle:
        ::core::option::Option<unsafe extern "C" fn(input: *mut OrtExternalMemoryHandle)>,
    pub CreateTensorFromMemory: ::core::option::Option<
        unsafe extern "C" fn(
            importer: *mut OrtExternalResourceImporter,
            mem_handle: *const OrtExternalMemoryHandle,
            tensor_desc: *const OrtExternalTensorDescriptor,
            out_tensor: *mut *mut OrtValue,
        ) -> OrtStatusPtr,
    >,
    pub CanImportSemaphore: ::core::option::Option<
        unsafe extern "C" fn(
            importer: *const OrtExternalResourceImporter,
            type_: OrtExternalSemaphoreType,
            out_supported: *mut bool,
        ) -> OrtStatusPtr,
    >,
    pub ImportSemaphore: ::core::option::Option<
        unsafe extern "C" fn(
            importer: *mut OrtExternalResourceImporter,
            desc: *const OrtExternalSemaphoreDescriptor,
            out_handle: *mut *mut OrtExternalSemaphoreHandle,
        ) -> OrtStatusPtr,
    >,
    pub ReleaseExternalSemaphoreHandle:
        ::core::option::Option<unsafe extern "C" fn(input: *mut OrtExternalSemaphoreHandle)>,
    pub WaitSemaphore: ::core::option::Option<
        unsafe extern "C" fn(
            importer: *mut OrtExternalResourceImporter,
            semaphore_handle: *mut OrtExternalSemaphoreHandle,
            stream: *mut OrtSyncStream,
            value: u64,
        ) -> OrtStatusPtr,
    >,
    pub SignalSemaphore: ::core::option::Option<
        unsafe extern "C" fn(
            importer: *mut OrtExternalResourceImporter,
            semaphore_handle: *mut OrtExternalSemaphoreHandle,
            stream: *mut OrtSyncStream,
            value: u64,
        ) -> OrtStatusPtr,
    >,
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtEpGraphSupportInfo {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtMemoryDevice {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtNodeComputeContext {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct OrtExternalMemoryHandle {
    pub version: u32,
    pub ep_device: *const OrtEpDevice,
    pub descriptor: OrtExternalMemoryDescriptor,
    pub Release: ::core::option::Option<unsafe extern "C" fn(handle: *mut OrtExternalMemoryHandle)>,
}
impl Default for OrtExternalMemoryHandle {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct OrtExternalSemaphoreHandle {
    pub version: u32,
    pub ep_device: *const OrtEpDevice,
    pub descriptor: OrtExternalSemaphoreDescriptor,
    pub Release:
        ::core::option::Option<unsafe extern "C" fn(handle: *mut OrtExternalSemaphoreHandle)>,
}
impl Default for OrtExternalSemaphoreHandle {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtKernelRegistry {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtKernelDefBuilder {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtKernelDef {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtDataType {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct OrtSharedPrePackedWeightCache {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct OrtDataTransferImpl {
    pub ort_version_supported: u32,
    pub Release: ::core::option::Option<unsafe extern "C" fn(this_ptr: *mut OrtDataTransferImpl)>,
    pub CanCopy: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *const OrtDataTransferImpl,
            src_memory_device: *const OrtMemoryDevice,
            dst_memory_device: *const OrtMemoryDevice,
        ) -> bool,
    >,
    pub CopyTensors: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtDataTransferImpl,
            src_tensors: *mut *const OrtValue,
            dst_tensors: *mut *mut OrtValue,
            streams: *mut *mut OrtSyncStream,
            num_tensors: usize,
        ) -> OrtStatusPtr,
    >,
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct OrtSyncNotificationImpl {
    pub ort_version_supported: u32,
    pub Release:
        ::core::option::Option<unsafe extern "C" fn(this_ptr: *mut OrtSyncNotificationImpl)>,
    pub Activate: ::core::option::Option<
        unsafe extern "C" fn(this_ptr: *mut OrtSyncNotificationImpl) -> OrtStatusPtr,
    >,
    pub WaitOnDevice: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtSyncNotificationImpl,
            consumer_stream: *mut OrtSyncStream,
        ) -> OrtStatusPtr,
    >,
    pub WaitOnHost: ::core::option::Option<
        unsafe extern "C" fn(this_ptr: *mut OrtSyncNotificationImpl) -> OrtStatusPtr,
    >,
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct OrtSyncStreamImpl {
    pub ort_version_supported: u32,
    pub Release: ::core::option::Option<unsafe extern "C" fn(this_ptr: *mut OrtSyncStreamImpl)>,
    pub GetHandle: ::core::option::Option<
        unsafe extern "C" fn(this_ptr: *mut OrtSyncStreamImpl) -> *mut ::core::ffi::c_void,
    >,
    pub CreateNotification: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtSyncStreamImpl,
            notification: *mut *mut OrtSyncNotificationImpl,
        ) -> OrtStatusPtr,
    >,
    pub Flush: ::core::option::Option<
        unsafe extern "C" fn(this_ptr: *mut OrtSyncStreamImpl) -> OrtStatusPtr,
    >,
    pub OnSessionRunEnd: ::core::option::Option<
        unsafe extern "C" fn(this_ptr: *mut OrtSyncStreamImpl) -> OrtStatusPtr,
    >,
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct OrtExternalResourceImporterImpl {
    pub ort_version_supported: u32,
    pub CanImportMemory: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *const OrtExternalResourceImporterImpl,
            handle_type: OrtExternalMemoryHandleType,
        ) -> bool,
    >,
    pub ImportMemory: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtExternalResourceImporterImpl,
            desc: *const OrtExternalMemoryDescriptor,
            out_handle: *mut *mut OrtExternalMemoryHandle,
        ) -> OrtStatusPtr,
    >,
    pub ReleaseMemory: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtExternalResourceImporterImpl,
            handle: *mut OrtExternalMemoryHandle,
        ),
    >,
    pub CreateTensorFromMemory: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtExternalResourceImporterImpl,
            mem_handle: *const OrtExternalMemoryHandle,
            tensor_desc: *const OrtExternalTensorDescriptor,
            out_tensor: *mut *mut OrtValue,
        ) -> OrtStatusPtr,
    >,
    pub CanImportSemaphore: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *const OrtExternalResourceImporterImpl,
            type_: OrtExternalSemaphoreType,
        ) -> bool,
    >,
    pub ImportSemaphore: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtExternalResourceImporterImpl,
            desc: *const OrtExternalSemaphoreDescriptor,
            out_handle: *mut *mut OrtExternalSemaphoreHandle,
        ) -> OrtStatusPtr,
    >,
    pub ReleaseSemaphore: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtExternalResourceImporterImpl,
            handle: *mut OrtExternalSemaphoreHandle,
        ),
    >,
    pub WaitSemaphore: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtExternalResourceImporterImpl,
            handle: *mut OrtExternalSemaphoreHandle,
            stream: *mut OrtSyncStream,
            value: u64,
        ) -> OrtStatusPtr,
    >,
    pub SignalSemaphore: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtExternalResourceImporterImpl,
            handle: *mut OrtExternalSemaphoreHandle,
            stream: *mut OrtSyncStream,
            value: u64,
        ) -> OrtStatusPtr,
    >,
    pub Release: ::core::option::Option<
        unsafe extern "C" fn(this_ptr: *mut OrtExternalResourceImporterImpl),
    >,
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct OrtNodeFusionOptions {
    pub ort_version_supported: u32,
    pub drop_constant_initializers: bool,
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct OrtNodeComputeInfo {
    pub ort_version_supported: u32,
    pub CreateState: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtNodeComputeInfo,
            compute_context: *mut OrtNodeComputeContext,
            compute_state: *mut *mut ::core::ffi::c_void,
        ) -> *mut OrtStatus,
    >,
    pub Compute: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtNodeComputeInfo,
            compute_state: *mut ::core::ffi::c_void,
            kernel_context: *mut OrtKernelContext,
        ) -> *mut OrtStatus,
    >,
    pub ReleaseState: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtNodeComputeInfo,
            compute_state: *mut ::core::ffi::c_void,
        ),
    >,
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct OrtKernelImpl {
    pub ort_version_supported: u32,
    pub flags: u32,
    pub Compute: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtKernelImpl,
            context: *mut OrtKernelContext,
        ) -> OrtStatusPtr,
    >,
    pub Release: ::core::option::Option<unsafe extern "C" fn(this_ptr: *mut OrtKernelImpl)>,
    pub PrePackWeight: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtKernelImpl,
            tensor: *const OrtValue,
            input_index: ::core::ffi::c_int,
            allocator: *mut OrtAllocator,
            prepacked_weight_cache: *mut OrtSharedPrePackedWeightCache,
            is_packed: *mut bool,
        ) -> OrtStatusPtr,
    >,
    pub SetSharedPrePackedWeight: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtKernelImpl,
            buffer_data_ptrs: *const *const ::core::ffi::c_void,
            buffer_data_sizes: *const usize,
            num_buffers: usize,
            input_index: ::core::ffi::c_int,
        ) -> OrtStatusPtr,
    >,
}
pub type OrtKernelCreateFunc = ::core::option::Option<
    unsafe extern "C" fn(
        kernel_create_func_state: *mut ::core::ffi::c_void,
        info: *const OrtKernelInfo,
        kernel_out: *mut *mut OrtKernelImpl,
    ) -> *mut OrtStatus,
>;
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct OrtLoopKernelHelper {
    pub ort_version_supported: u32,
    pub Release: ::core::option::Option<unsafe extern "C" fn(this_ptr: *mut OrtLoopKernelHelper)>,
    pub ConcatOutput: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtLoopKernelHelper,
            stream_handle: *mut ::core::ffi::c_void,
            per_iteration_outputs: *const *const OrtValue,
            num_per_iteration_outputs: usize,
            output: *mut ::core::ffi::c_void,
            output_size_in_bytes: usize,
        ) -> OrtStatusPtr,
    >,
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct OrtScanKernelHelper {
    pub ort_version_supported: u32,
    pub Release: ::core::option::Option<unsafe extern "C" fn(this_ptr: *mut OrtScanKernelHelper)>,
    pub Transpose: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtScanKernelHelper,
            permutation: *const usize,
            num_permutation_elems: usize,
            input: *const OrtValue,
            stream: *mut OrtSyncStream,
            output: *mut OrtValue,
        ) -> OrtStatusPtr,
    >,
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct OrtEpApi {
    pub CreateEpDevice: ::core::option::Option<
        unsafe extern "C" fn(
            ep_factory: *mut OrtEpFactory,
            hardware_device: *const OrtHardwareDevice,
            ep_metadata: *const OrtKeyValuePairs,
            ep_options: *const OrtKeyValuePairs,
            ep_device: *mut *mut OrtEpDevice,
        ) -> OrtStatusPtr,
    >,
    pub ReleaseEpDevice: ::core::option::Option<unsafe extern "C" fn(input: *mut OrtEpDevice)>,
    pub EpGraphSupportInfo_AddNodesToFuse: ::core::option::Option<
        unsafe extern "C" fn(
            graph_support_info: *mut OrtEpGraphSupportInfo,
            nodes: *const *const OrtNode,
            num_nodes: usize,
            node_fusion_options: *const OrtNodeFusionOptions,
        ) -> OrtStatusPtr,
    >,
    pub EpGraphSupportInfo_AddSingleNode: ::core::option::Option<
        unsafe extern "C" fn(
            graph_support_info: *mut OrtEpGraphSupportInfo,
            node: *const OrtNode,
        ) -> OrtStatusPtr,
    >,
    pub NodeComputeContext_NodeName: ::core::option::Option<
        unsafe extern "C" fn(context: *const OrtNodeComputeContext) -> *const ::core::ffi::c_char,
    >,
    pub EpDevice_AddAllocatorInfo: ::core::option::Option<
        unsafe extern "C" fn(
            ep_device: *mut OrtEpDevice,
            allocator_memory_info: *const OrtMemoryInfo,
        ) -> OrtStatusPtr,
    >,
    pub MemoryInfo_GetMemoryDevice: ::core::option::Option<
        unsafe extern "C" fn(memory_info: *const OrtMemoryInfo) -> *const OrtMemoryDevice,
    >,
    pub Value_GetMemoryDevice: ::core::option::Option<
        unsafe extern "C" fn(value: *const OrtValue) -> *const OrtMemoryDevice,
    >,
    pub MemoryDevice_AreEqual: ::core::option::Option<
        unsafe extern "C" fn(a: *const OrtMemoryDevice, b: *const OrtMemoryDevice) -> bool,
    >,
    pub MemoryDevice_GetDeviceType: ::core::option::Option<
        unsafe extern "C" fn(memory_device: *const OrtMemoryDevice) -> OrtMemoryInfoDeviceType,
    >,
    pub MemoryDevice_GetMemoryType: ::core::option::Option<
        unsafe extern "C" fn(memory_device: *const OrtMemoryDevice) -> OrtDeviceMemoryType,
    >,
    pub MemoryDevice_GetVendorId:
        ::core::option::Option<unsafe extern "C" fn(memory_device: *const OrtMemoryDevice) -> u32>,
    pub MemoryDevice_GetDeviceId:
        ::core::option::Option<unsafe extern "C" fn(memory_device: *const OrtMemoryDevice) -> u32>,
    pub SyncStream_GetImpl: ::core::option::Option<
        unsafe extern "C" fn(stream: *const OrtSyncStream) -> *const OrtSyncStreamImpl,
    >,
    pub SyncStream_GetSyncId:
        ::core::option::Option<unsafe extern "C" fn(stream: *const OrtSyncStream) -> u64>,
    pub GetSyncIdForLastWaitOnSyncStream: ::core::option::Option<
        unsafe extern "C" fn(
            producer_stream: *const OrtSyncStream,
            consumer_stream: *const OrtSyncStream,
        ) -> u64,
    >,
    pub CreateHardwareDevice: ::core::option::Option<
        unsafe extern "C" fn(
            type_: OrtHardwareDeviceType,
            vendor_id: u32,
            device_id: u32,
            vendor_name: *const ::core::ffi::c_char,
            metadata: *const OrtKeyValuePairs,
            hardware_device: *mut *mut OrtHardwareDevice,
        ) -> OrtStatusPtr,
    >,
    pub ReleaseHardwareDevice:
        ::core::option::Option<unsafe extern "C" fn(input: *mut OrtHardwareDevice)>,
    pub CreateKernelRegistry: ::core::option::Option<
        unsafe extern "C" fn(kernel_registry: *mut *mut OrtKernelRegistry) -> OrtStatusPtr,
    >,
    pub ReleaseKernelRegistry:
        ::core::option::Option<unsafe extern "C" fn(input: *mut OrtKernelRegistry)>,
    pub KernelRegistry_AddKernel: ::core::option::Option<
        unsafe extern "C" fn(
            kernel_registry: *mut OrtKernelRegistry,
            kernel_def: *const OrtKernelDef,
            kernel_create_func: OrtKernelCreateFunc,
            kernel_create_func_state: *mut ::core::ffi::c_void,
        ) -> OrtStatusPtr,
    >,
    pub CreateKernelDefBuilder: ::core::option::Option<
        unsafe extern "C" fn(kernel_def_builder_out: *mut *mut OrtKernelDefBuilder) -> OrtStatusPtr,
    >,
    pub ReleaseKernelDefBuilder:
        ::core::option::Option<unsafe extern "C" fn(input: *mut OrtKernelDefBuilder)>,
    pub KernelDefBuilder_SetOperatorType: ::core::option::Option<
        unsafe extern "C" fn(
            kernel_def_builder: *mut OrtKernelDefBuilder,
            op_type: *const ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub KernelDefBuilder_SetDomain: ::core::option::Option<
        unsafe extern "C" fn(
            kernel_def_builder: *mut OrtKernelDefBuilder,
            domain: *const ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub KernelDefBuilder_SetSinceVersion: ::core::option::Option<
        unsafe extern "C" fn(
            kernel_def_builder: *mut OrtKernelDefBuilder,
            since_version_start: ::core::ffi::c_int,
            since_version_end: ::core::ffi::c_int,
        ) -> OrtStatusPtr,
    >,
    pub KernelDefBuilder_SetExecutionProvider: ::core::option::Option<
        unsafe extern "C" fn(
            kernel_def_builder: *mut OrtKernelDefBuilder,
            ep_name: *const ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub KernelDefBuilder_SetInputMemType: ::core::option::Option<
        unsafe extern "C" fn(
            kernel_def_builder: *mut OrtKernelDefBuilder,
            input_index: usize,
            mem_type: OrtMemType,
        ) -> OrtStatusPtr,
    >,
    pub KernelDefBuilder_SetOutputMemType: ::core::option::Option<
        unsafe extern "C" fn(
            kernel_def_builder: *mut OrtKernelDefBuilder,
            output_index: usize,
            mem_type: OrtMemType,
        ) -> OrtStatusPtr,
    >,
    pub KernelDefBuilder_AddTypeConstraint: ::core::option::Option<
        unsafe extern "C" fn(
            kernel_def_builder: *mut OrtKernelDefBuilder,
            arg_name: *const ::core::ffi::c_char,
            types: *const *const OrtDataType,
            num_types: usize,
        ) -> OrtStatusPtr,
    >,
    pub KernelDefBuilder_AddInputOutputAliases: ::core::option::Option<
        unsafe extern "C" fn(
            kernel_def_builder: *mut OrtKernelDefBuilder,
            input_indices: *const ::core::ffi::c_int,
            output_indices: *const ::core::ffi::c_int,
            num_io_indices: usize,
        ) -> OrtStatusPtr,
    >,
    pub KernelDefBuilder_AddInputOutputMutableAliases: ::core::option::Option<
        unsafe extern "C" fn(
            kernel_def_builder: *mut OrtKernelDefBuilder,
            input_indices: *const ::core::ffi::c_int,
            output_indices: *const ::core::ffi::c_int,
            num_io_indices: usize,
        ) -> OrtStatusPtr,
    >,
    pub KernelDefBuilder_Build: ::core::option::Option<
        unsafe extern "C" fn(
            kernel_def_builder: *mut OrtKernelDefBuilder,
            kernel_def_out: *mut *mut OrtKernelDef,
        ) -> OrtStatusPtr,
    >,
    pub ReleaseKernelDef: ::core::option::Option<unsafe extern "C" fn(input: *mut OrtKernelDef)>,
    pub KernelDef_GetOperatorType: ::core::option::Option<
        unsafe extern "C" fn(kernel_def: *const OrtKernelDef) -> *const ::core::ffi::c_char,
    >,
    pub KernelDef_GetDomain: ::core::option::Option<
        unsafe extern "C" fn(kernel_def: *const OrtKernelDef) -> *const ::core::ffi::c_char,
    >,
    pub KernelDef_GetSinceVersion: ::core::option::Option<
        unsafe extern "C" fn(
            kernel_def: *const OrtKernelDef,
            start_version: *mut ::core::ffi::c_int,
            end_version: *mut ::core::ffi::c_int,
        ) -> OrtStatusPtr,
    >,
    pub KernelDef_GetExecutionProvider: ::core::option::Option<
        unsafe extern "C" fn(kernel_def: *const OrtKernelDef) -> *const ::core::ffi::c_char,
    >,
    pub KernelDef_GetInputMemType: ::core::option::Option<
        unsafe extern "C" fn(
            kernel_def: *const OrtKernelDef,
            input_index: usize,
            mem_type: *mut OrtMemType,
        ) -> OrtStatusPtr,
    >,
    pub KernelDef_GetOutputMemType: ::core::option::Option<
        unsafe extern "C" fn(
            kernel_def: *const OrtKernelDef,
            output_index: usize,
            mem_type: *mut OrtMemType,
        ) -> OrtStatusPtr,
    >,
    pub GetTensorDataType: ::core::option::Option<
        unsafe extern "C" fn(
            elem_type: ONNXTensorElementDataType,
            out: *mut *const OrtDataType,
        ) -> OrtStatusPtr,
    >,
    pub EpGraphSupportInfo_LookUpKernel: ::core::option::Option<
        unsafe extern "C" fn(
            graph_support_info: *mut OrtEpGraphSupportInfo,
            node: *const OrtNode,
            out_kernel_def: *mut *const OrtKernelDef,
        ) -> OrtStatusPtr,
    >,
    pub SharedPrePackedWeightCache_StoreWeightData: ::core::option::Option<
        unsafe extern "C" fn(
            prepacked_weight_cache: *mut OrtSharedPrePackedWeightCache,
            buffer_data_ptrs: *mut *mut ::core::ffi::c_void,
            buffer_data_sizes: *mut usize,
            num_buffers: usize,
        ) -> OrtStatusPtr,
    >,
    pub KernelInfo_GetEp: ::core::option::Option<
        unsafe extern "C" fn(info: *const OrtKernelInfo, ep: *mut *const OrtEp) -> OrtStatusPtr,
    >,
    pub DeviceEpIncompatibilityDetails_SetDetails: ::core::option::Option<
        unsafe extern "C" fn(
            details: *mut OrtDeviceEpIncompatibilityDetails,
            reasons_bitmask: u32,
            error_code: i32,
            notes: *const ::core::ffi::c_char,
        ) -> OrtStatusPtr,
    >,
    pub CreateIfKernel: ::core::option::Option<
        unsafe extern "C" fn(
            kernel_info: *const OrtKernelInfo,
            kernel_out: *mut *mut OrtKernelImpl,
        ) -> OrtStatusPtr,
    >,
    pub CreateLoopKernel: ::core::option::Option<
        unsafe extern "C" fn(
            kernel_info: *const OrtKernelInfo,
            helper: *mut OrtLoopKernelHelper,
            kernel_out: *mut *mut OrtKernelImpl,
        ) -> OrtStatusPtr,
    >,
    pub CreateScanKernel: ::core::option::Option<
        unsafe extern "C" fn(
            kernel_info: *const OrtKernelInfo,
            helper: *mut OrtScanKernelHelper,
            kernel_out: *mut *mut OrtKernelImpl,
        ) -> OrtStatusPtr,
    >,
    pub ReleaseKernelImpl: ::core::option::Option<unsafe extern "C" fn(input: *mut OrtKernelImpl)>,
    pub GetEnvConfigEntries: ::core::option::Option<
        unsafe extern "C" fn(config_entries: *mut *mut OrtKeyValuePairs) -> OrtStatusPtr,
    >,
}
impl OrtEpDataLayout {
    pub const OrtEpDataLayout_NCHW: OrtEpDataLayout = OrtEpDataLayout(0);
    pub const OrtEpDataLayout_NHWC: OrtEpDataLayout = OrtEpDataLayout(1);
    pub const OrtEpDataLayout_Default: OrtEpDataLayout = OrtEpDataLayout(0);
}
#[repr(transparent)]
#[derive(Copy, Clone, Hash, PartialEq, Eq)]
pub struct OrtEpDataLayout(pub ::core::ffi::c_uint);
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct OrtEp {
    pub ort_version_supported: u32,
    pub GetName: ::core::option::Option<
        unsafe extern "C" fn(this_ptr: *const OrtEp) -> *const ::core::ffi::c_char,
    >,
    pub GetCapability: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtEp,
            graph: *const OrtGraph,
            graph_support_info: *mut OrtEpGraphSupportInfo,
        ) -> OrtStatusPtr,
    >,
    pub Compile: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtEp,
            graphs: *mut *const OrtGraph,
            fused_nodes: *mut *const OrtNode,
            count: usize,
            node_compute_infos: *mut *mut OrtNodeComputeInfo,
            ep_context_nodes: *mut *mut OrtNode,
        ) -> OrtStatusPtr,
    >,
    pub ReleaseNodeComputeInfos: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtEp,
            node_compute_infos: *mut *mut OrtNodeComputeInfo,
            num_node_compute_infos: usize,
        ),
    >,
    pub GetPreferredDataLayout: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtEp,
            preferred_data_layout: *mut OrtEpDataLayout,
        ) -> OrtStatusPtr,
    >,
    pub ShouldConvertDataLayoutForOp: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtEp,
            domain: *const ::core::ffi::c_char,
            op_type: *const ::core::ffi::c_char,
            target_data_layout: OrtEpDataLayout,
            should_convert: *mut ::core::ffi::c_int,
        ) -> OrtStatusPtr,
    >,
    pub SetDynamicOptions: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtEp,
            option_keys: *const *const ::core::ffi::c_char,
            option_values: *const *const ::core::ffi::c_char,
            num_options: usize,
        ) -> OrtStatusPtr,
    >,
    pub OnRunStart: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtEp,
            run_options: *const OrtRunOptions,
        ) -> OrtStatusPtr,
    >,
    pub OnRunEnd: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtEp,
            run_options: *const OrtRunOptions,
            sync_stream: bool,
        ) -> OrtStatusPtr,
    >,
    pub CreateAllocator: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtEp,
            memory_info: *const OrtMemoryInfo,
            allocator: *mut *mut OrtAllocator,
        ) -> OrtStatusPtr,
    >,
    pub CreateSyncStreamForDevice: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtEp,
            memory_device: *const OrtMemoryDevice,
            stream: *mut *mut OrtSyncStreamImpl,
        ) -> OrtStatusPtr,
    >,
    pub GetCompiledModelCompatibilityInfo: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtEp,
            graph: *const OrtGraph,
        ) -> *const ::core::ffi::c_char,
    >,
    pub GetKernelRegistry: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtEp,
            kernel_registry: *mut *const OrtKernelRegistry,
        ) -> OrtStatusPtr,
    >,
    pub IsConcurrentRunSupported: ::core::option::Option<
        unsafe extern "C" fn(this_ptr: *mut OrtEp, is_supported: *mut bool) -> OrtStatusPtr,
    >,
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct OrtEpFactory {
    pub ort_version_supported: u32,
    pub GetName: ::core::option::Option<
        unsafe extern "C" fn(this_ptr: *const OrtEpFactory) -> *const ::core::ffi::c_char,
    >,
    pub GetVendor: ::core::option::Option<
        unsafe extern "C" fn(this_ptr: *const OrtEpFactory) -> *const ::core::ffi::c_char,
    >,
    pub GetSupportedDevices: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtEpFactory,
            devices: *const *const OrtHardwareDevice,
            num_devices: usize,
            ep_devices: *mut *mut OrtEpDevice,
            max_ep_devices: usize,
            num_ep_devices: *mut usize,
        ) -> OrtStatusPtr,
    >,
    pub CreateEp: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtEpFactory,
            devices: *const *const OrtHardwareDevice,
            ep_metadata_pairs: *const *const OrtKeyValuePairs,
            num_devices: usize,
            session_options: *const OrtSessionOptions,
            logger: *const OrtLogger,
            ep: *mut *mut OrtEp,
        ) -> OrtStatusPtr,
    >,
    pub ReleaseEp:
        ::core::option::Option<unsafe extern "C" fn(this_ptr: *mut OrtEpFactory, ep: *mut OrtEp)>,
    pub GetVendorId:
        ::core::option::Option<unsafe extern "C" fn(this_ptr: *const OrtEpFactory) -> u32>,
    pub GetVersion: ::core::option::Option<
        unsafe extern "C" fn(this_ptr: *const OrtEpFactory) -> *const ::core::ffi::c_char,
    >,
    pub ValidateCompiledModelCompatibilityInfo: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtEpFactory,
            devices: *const *const OrtHardwareDevice,
            num_devices: usize,
            compatibility_info: *const ::core::ffi::c_char,
            model_compatibility: *mut OrtCompiledModelCompatibility,
        ) -> OrtStatusPtr,
    >,
    pub CreateAllocator: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtEpFactory,
            memory_info: *const OrtMemoryInfo,
            allocator_options: *const OrtKeyValuePairs,
            allocator: *mut *mut OrtAllocator,
        ) -> OrtStatusPtr,
    >,
    pub ReleaseAllocator: ::core::option::Option<
        unsafe extern "C" fn(this_ptr: *mut OrtEpFactory, allocator: *mut OrtAllocator),
    >,
    pub CreateDataTransfer: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtEpFactory,
            data_transfer: *mut *mut OrtDataTransferImpl,
        ) -> OrtStatusPtr,
    >,
    pub IsStreamAware:
        ::core::option::Option<unsafe extern "C" fn(this_ptr: *const OrtEpFactory) -> bool>,
    pub CreateSyncStreamForDevice: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtEpFactory,
            memory_device: *const OrtMemoryDevice,
            stream_options: *const OrtKeyValuePairs,
            stream: *mut *mut OrtSyncStreamImpl,
        ) -> OrtStatusPtr,
    >,
    pub GetHardwareDeviceIncompatibilityDetails: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtEpFactory,
            hw: *const OrtHardwareDevice,
            details: *mut OrtDeviceEpIncompatibilityDetails,
        ) -> OrtStatusPtr,
    >,
    pub CreateExternalResourceImporterForDevice: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtEpFactory,
            ep_device: *const OrtEpDevice,
            out_importer: *mut *mut OrtExternalResourceImporterImpl,
        ) -> OrtStatusPtr,
    >,
    pub GetNumCustomOpDomains: ::core::option::Option<
        unsafe extern "C" fn(this_ptr: *mut OrtEpFactory, num_domains: *mut usize) -> OrtStatusPtr,
    >,
    pub GetCustomOpDomains: ::core::option::Option<
        unsafe extern "C" fn(
            this_ptr: *mut OrtEpFactory,
            domains: *mut *mut OrtCustomOpDomain,
            num_domains: usize,
        ) -> OrtStatusPtr,
    >,
}
