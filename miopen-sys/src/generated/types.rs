// Generated with bindgen by `cargo xtask bindings`. Do not edit.
// Derived from miopen.h of ROCm 7.2.4, copyright Advanced Micro Devices, Inc.,
// under the MIT licence: see miopen-sys/LICENSE-MIOPEN.

pub type miopenAcceleratorQueue_t = hipStream_t;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct miopenHandle {
    pub _address: u8,
}
pub type miopenHandle_t = *mut miopenHandle;
impl miopenStatus_t {
    pub const miopenStatusSuccess: miopenStatus_t = miopenStatus_t(0);
    pub const miopenStatusNotInitialized: miopenStatus_t = miopenStatus_t(1);
    pub const miopenStatusInvalidValue: miopenStatus_t = miopenStatus_t(2);
    pub const miopenStatusBadParm: miopenStatus_t = miopenStatus_t(3);
    pub const miopenStatusAllocFailed: miopenStatus_t = miopenStatus_t(4);
    pub const miopenStatusInternalError: miopenStatus_t = miopenStatus_t(5);
    pub const miopenStatusNotImplemented: miopenStatus_t = miopenStatus_t(6);
    pub const miopenStatusUnknownError: miopenStatus_t = miopenStatus_t(7);
    pub const miopenStatusUnsupportedOp: miopenStatus_t = miopenStatus_t(8);
    pub const miopenStatusGpuOperationsSkipped: miopenStatus_t = miopenStatus_t(9);
    pub const miopenStatusVersionMismatch: miopenStatus_t = miopenStatus_t(10);
}
#[repr(transparent)]
#[must_use]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenStatus_t(pub ::core::ffi::c_uint);
impl miopenF8RoundingMode_t {
    /// Beta: AMD may change or remove it in any release.
    pub const miopenF8RoundingModeStandard: miopenF8RoundingMode_t = miopenF8RoundingMode_t(0);
    /// Beta: AMD may change or remove it in any release.
    pub const miopenF8RoundingModeStochastic: miopenF8RoundingMode_t = miopenF8RoundingMode_t(1);
}
/// Beta: AMD may change or remove it in any release.
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenF8RoundingMode_t(pub ::core::ffi::c_uint);
pub type miopenAllocatorFunction = ::core::option::Option<
    unsafe extern "C" fn(
        context: *mut ::core::ffi::c_void,
        sizeBytes: usize,
    ) -> *mut ::core::ffi::c_void,
>;
pub type miopenDeallocatorFunction = ::core::option::Option<
    unsafe extern "C" fn(context: *mut ::core::ffi::c_void, memory: *mut ::core::ffi::c_void),
>;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct miopenFusionOpDescriptor {
    pub _address: u8,
}
pub type miopenFusionOpDescriptor_t = *mut miopenFusionOpDescriptor;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct miopenTensorDescriptor {
    pub _address: u8,
}
pub type miopenTensorDescriptor_t = *mut miopenTensorDescriptor;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct miopenSeqTensorDescriptor {
    pub _address: u8,
}
pub type miopenSeqTensorDescriptor_t = *mut miopenSeqTensorDescriptor;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct miopenConvolutionDescriptor {
    pub _address: u8,
}
pub type miopenConvolutionDescriptor_t = *mut miopenConvolutionDescriptor;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct miopenPoolingDescriptor {
    pub _address: u8,
}
pub type miopenPoolingDescriptor_t = *mut miopenPoolingDescriptor;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct miopenLRNDescriptor {
    pub _address: u8,
}
pub type miopenLRNDescriptor_t = *mut miopenLRNDescriptor;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct miopenActivationDescriptor {
    pub _address: u8,
}
pub type miopenActivationDescriptor_t = *mut miopenActivationDescriptor;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct miopenRNNDescriptor {
    pub _address: u8,
}
pub type miopenRNNDescriptor_t = *mut miopenRNNDescriptor;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct miopenCTCLossDescriptor {
    pub _address: u8,
}
pub type miopenCTCLossDescriptor_t = *mut miopenCTCLossDescriptor;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct miopenDropoutDescriptor {
    pub _address: u8,
}
pub type miopenDropoutDescriptor_t = *mut miopenDropoutDescriptor;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct miopenReduceTensorDescriptor {
    pub _address: u8,
}
pub type miopenReduceTensorDescriptor_t = *mut miopenReduceTensorDescriptor;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct miopenMhaDescriptor {
    pub _address: u8,
}
pub type miopenMhaDescriptor_t = *mut miopenMhaDescriptor;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct miopenSoftmaxDescriptor {
    pub _address: u8,
}
pub type miopenSoftmaxDescriptor_t = *mut miopenSoftmaxDescriptor;
impl miopenDataType_t {
    pub const miopenHalf: miopenDataType_t = miopenDataType_t(0);
    pub const miopenFloat: miopenDataType_t = miopenDataType_t(1);
    pub const miopenInt32: miopenDataType_t = miopenDataType_t(2);
    pub const miopenInt8: miopenDataType_t = miopenDataType_t(3);
    pub const miopenBFloat16: miopenDataType_t = miopenDataType_t(5);
    pub const miopenDouble: miopenDataType_t = miopenDataType_t(6);
    /// Not in ROCm 6.4.
    pub const miopenFloat8_fnuz: miopenDataType_t = miopenDataType_t(7);
    /// Not in ROCm 6.4.
    pub const miopenBFloat8_fnuz: miopenDataType_t = miopenDataType_t(8);
    pub const miopenInt64: miopenDataType_t = miopenDataType_t(9);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenDataType_t(pub ::core::ffi::c_uint);
impl miopenTensorLayout_t {
    pub const miopenTensorNCHW: miopenTensorLayout_t = miopenTensorLayout_t(0);
    pub const miopenTensorNHWC: miopenTensorLayout_t = miopenTensorLayout_t(1);
    pub const miopenTensorCHWN: miopenTensorLayout_t = miopenTensorLayout_t(2);
    pub const miopenTensorNCHWc4: miopenTensorLayout_t = miopenTensorLayout_t(3);
    pub const miopenTensorNCHWc8: miopenTensorLayout_t = miopenTensorLayout_t(4);
    pub const miopenTensorCHWNc4: miopenTensorLayout_t = miopenTensorLayout_t(5);
    pub const miopenTensorCHWNc8: miopenTensorLayout_t = miopenTensorLayout_t(6);
    pub const miopenTensorNCDHW: miopenTensorLayout_t = miopenTensorLayout_t(7);
    pub const miopenTensorNDHWC: miopenTensorLayout_t = miopenTensorLayout_t(8);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenTensorLayout_t(pub ::core::ffi::c_uint);
impl miopenIndexType_t {
    pub const miopenIndexUint8: miopenIndexType_t = miopenIndexType_t(0);
    pub const miopenIndexUint16: miopenIndexType_t = miopenIndexType_t(1);
    pub const miopenIndexUint32: miopenIndexType_t = miopenIndexType_t(2);
    pub const miopenIndexUint64: miopenIndexType_t = miopenIndexType_t(3);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenIndexType_t(pub ::core::ffi::c_uint);
impl miopenTensorOp_t {
    pub const miopenTensorOpAdd: miopenTensorOp_t = miopenTensorOp_t(0);
    pub const miopenTensorOpMul: miopenTensorOp_t = miopenTensorOp_t(1);
    pub const miopenTensorOpMin: miopenTensorOp_t = miopenTensorOp_t(2);
    pub const miopenTensorOpMax: miopenTensorOp_t = miopenTensorOp_t(3);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenTensorOp_t(pub ::core::ffi::c_uint);
impl miopenConvolutionMode_t {
    pub const miopenConvolution: miopenConvolutionMode_t = miopenConvolutionMode_t(0);
    pub const miopenTranspose: miopenConvolutionMode_t = miopenConvolutionMode_t(1);
    pub const miopenGroupConv: miopenConvolutionMode_t = miopenConvolutionMode_t(2);
    pub const miopenDepthwise: miopenConvolutionMode_t = miopenConvolutionMode_t(3);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenConvolutionMode_t(pub ::core::ffi::c_uint);
impl miopenPaddingMode_t {
    pub const miopenPaddingDefault: miopenPaddingMode_t = miopenPaddingMode_t(0);
    pub const miopenPaddingSame: miopenPaddingMode_t = miopenPaddingMode_t(1);
    pub const miopenPaddingValid: miopenPaddingMode_t = miopenPaddingMode_t(2);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenPaddingMode_t(pub ::core::ffi::c_uint);
impl miopenPoolingMode_t {
    pub const miopenPoolingMax: miopenPoolingMode_t = miopenPoolingMode_t(0);
    pub const miopenPoolingAverage: miopenPoolingMode_t = miopenPoolingMode_t(1);
    pub const miopenPoolingAverageInclusive: miopenPoolingMode_t = miopenPoolingMode_t(2);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenPoolingMode_t(pub ::core::ffi::c_uint);
impl miopenPoolingWorkspaceIndexMode_t {
    pub const miopenPoolingWorkspaceIndexMask: miopenPoolingWorkspaceIndexMode_t =
        miopenPoolingWorkspaceIndexMode_t(0);
    pub const miopenPoolingWorkspaceIndexImage: miopenPoolingWorkspaceIndexMode_t =
        miopenPoolingWorkspaceIndexMode_t(1);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenPoolingWorkspaceIndexMode_t(pub ::core::ffi::c_uint);
impl miopenLRNMode_t {
    pub const miopenLRNWithinChannel: miopenLRNMode_t = miopenLRNMode_t(0);
    pub const miopenLRNCrossChannel: miopenLRNMode_t = miopenLRNMode_t(1);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenLRNMode_t(pub ::core::ffi::c_uint);
impl miopenNormMode_t {
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ELEMENTWISE_AFFINE: miopenNormMode_t = miopenNormMode_t(0);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_WEIGHT_BIAS: miopenNormMode_t = miopenNormMode_t(1);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ELEMENTWISE_AFFINE_FUSED_ADD: miopenNormMode_t = miopenNormMode_t(2);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_WEIGHT_BIAS_FUSED_ADD: miopenNormMode_t = miopenNormMode_t(3);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ELEMENTWISE_AFFINE_T5: miopenNormMode_t = miopenNormMode_t(4);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_WEIGHT_BIAS_T5: miopenNormMode_t = miopenNormMode_t(5);
}
/// Beta: AMD may change or remove it in any release.
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenNormMode_t(pub ::core::ffi::c_uint);
impl miopenBatchNormMode_t {
    pub const miopenBNPerActivation: miopenBatchNormMode_t = miopenBatchNormMode_t(0);
    pub const miopenBNSpatial: miopenBatchNormMode_t = miopenBatchNormMode_t(1);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenBatchNormMode_t(pub ::core::ffi::c_uint);
impl miopenActivationMode_t {
    pub const miopenActivationPASTHRU: miopenActivationMode_t = miopenActivationMode_t(0);
    pub const miopenActivationLOGISTIC: miopenActivationMode_t = miopenActivationMode_t(1);
    pub const miopenActivationTANH: miopenActivationMode_t = miopenActivationMode_t(2);
    pub const miopenActivationRELU: miopenActivationMode_t = miopenActivationMode_t(3);
    pub const miopenActivationSOFTRELU: miopenActivationMode_t = miopenActivationMode_t(4);
    pub const miopenActivationABS: miopenActivationMode_t = miopenActivationMode_t(5);
    pub const miopenActivationPOWER: miopenActivationMode_t = miopenActivationMode_t(6);
    pub const miopenActivationCLIPPEDRELU: miopenActivationMode_t = miopenActivationMode_t(7);
    pub const miopenActivationLEAKYRELU: miopenActivationMode_t = miopenActivationMode_t(8);
    pub const miopenActivationELU: miopenActivationMode_t = miopenActivationMode_t(9);
    /// Not in ROCm 6.4.
    pub const miopenActivationCLAMP: miopenActivationMode_t = miopenActivationMode_t(10);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenActivationMode_t(pub ::core::ffi::c_uint);
impl miopenSoftmaxAlgorithm_t {
    pub const MIOPEN_SOFTMAX_FAST: miopenSoftmaxAlgorithm_t = miopenSoftmaxAlgorithm_t(0);
    pub const MIOPEN_SOFTMAX_ACCURATE: miopenSoftmaxAlgorithm_t = miopenSoftmaxAlgorithm_t(1);
    pub const MIOPEN_SOFTMAX_LOG: miopenSoftmaxAlgorithm_t = miopenSoftmaxAlgorithm_t(2);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenSoftmaxAlgorithm_t(pub ::core::ffi::c_uint);
impl miopenSoftmaxMode_t {
    pub const MIOPEN_SOFTMAX_MODE_INSTANCE: miopenSoftmaxMode_t = miopenSoftmaxMode_t(0);
    pub const MIOPEN_SOFTMAX_MODE_CHANNEL: miopenSoftmaxMode_t = miopenSoftmaxMode_t(1);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenSoftmaxMode_t(pub ::core::ffi::c_uint);
impl miopenReduceTensorOp_t {
    pub const MIOPEN_REDUCE_TENSOR_ADD: miopenReduceTensorOp_t = miopenReduceTensorOp_t(0);
    pub const MIOPEN_REDUCE_TENSOR_MUL: miopenReduceTensorOp_t = miopenReduceTensorOp_t(1);
    pub const MIOPEN_REDUCE_TENSOR_MIN: miopenReduceTensorOp_t = miopenReduceTensorOp_t(2);
    pub const MIOPEN_REDUCE_TENSOR_MAX: miopenReduceTensorOp_t = miopenReduceTensorOp_t(3);
    pub const MIOPEN_REDUCE_TENSOR_AMAX: miopenReduceTensorOp_t = miopenReduceTensorOp_t(4);
    pub const MIOPEN_REDUCE_TENSOR_AVG: miopenReduceTensorOp_t = miopenReduceTensorOp_t(5);
    pub const MIOPEN_REDUCE_TENSOR_NORM1: miopenReduceTensorOp_t = miopenReduceTensorOp_t(6);
    pub const MIOPEN_REDUCE_TENSOR_NORM2: miopenReduceTensorOp_t = miopenReduceTensorOp_t(7);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenReduceTensorOp_t(pub ::core::ffi::c_uint);
impl miopenNanPropagation_t {
    pub const MIOPEN_NOT_PROPAGATE_NAN: miopenNanPropagation_t = miopenNanPropagation_t(0);
    pub const MIOPEN_PROPAGATE_NAN: miopenNanPropagation_t = miopenNanPropagation_t(1);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenNanPropagation_t(pub ::core::ffi::c_uint);
impl miopenReduceTensorIndices_t {
    pub const MIOPEN_REDUCE_TENSOR_NO_INDICES: miopenReduceTensorIndices_t =
        miopenReduceTensorIndices_t(0);
    pub const MIOPEN_REDUCE_TENSOR_FLATTENED_INDICES: miopenReduceTensorIndices_t =
        miopenReduceTensorIndices_t(1);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenReduceTensorIndices_t(pub ::core::ffi::c_uint);
impl miopenIndicesType_t {
    pub const MIOPEN_32BIT_INDICES: miopenIndicesType_t = miopenIndicesType_t(0);
    pub const MIOPEN_64BIT_INDICES: miopenIndicesType_t = miopenIndicesType_t(1);
    pub const MIOPEN_16BIT_INDICES: miopenIndicesType_t = miopenIndicesType_t(2);
    pub const MIOPEN_8BIT_INDICES: miopenIndicesType_t = miopenIndicesType_t(3);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenIndicesType_t(pub ::core::ffi::c_uint);
impl miopenConvolutionAttrib_t {
    pub const MIOPEN_CONVOLUTION_ATTRIB_FP16_ALT_IMPL: miopenConvolutionAttrib_t =
        miopenConvolutionAttrib_t(0);
    pub const MIOPEN_CONVOLUTION_ATTRIB_DETERMINISTIC: miopenConvolutionAttrib_t =
        miopenConvolutionAttrib_t(1);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_CONVOLUTION_ATTRIB_FP8_ROUNDING_MODE: miopenConvolutionAttrib_t =
        miopenConvolutionAttrib_t(2);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenConvolutionAttrib_t(pub ::core::ffi::c_uint);
impl miopenConvolutionFindMode_t {
    pub const miopenConvolutionFindModeNormal: miopenConvolutionFindMode_t =
        miopenConvolutionFindMode_t(1);
    pub const miopenConvolutionFindModeFast: miopenConvolutionFindMode_t =
        miopenConvolutionFindMode_t(2);
    pub const miopenConvolutionFindModeHybrid: miopenConvolutionFindMode_t =
        miopenConvolutionFindMode_t(3);
    pub const miopenConvolutionFindModeDynamicHybrid: miopenConvolutionFindMode_t =
        miopenConvolutionFindMode_t(5);
    /// Not in ROCm 6.4.
    pub const miopenConvolutionFindModeTrustVerify: miopenConvolutionFindMode_t =
        miopenConvolutionFindMode_t(6);
    /// Not in ROCm 6.4.
    pub const miopenConvolutionFindModeTrustVerifyFull: miopenConvolutionFindMode_t =
        miopenConvolutionFindMode_t(7);
    pub const miopenConvolutionFindModeDefault: miopenConvolutionFindMode_t =
        miopenConvolutionFindMode_t(5);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenConvolutionFindMode_t(pub ::core::ffi::c_uint);
impl miopenConvFwdAlgorithm_t {
    pub const miopenConvolutionFwdAlgoGEMM: miopenConvFwdAlgorithm_t = miopenConvFwdAlgorithm_t(0);
    pub const miopenConvolutionFwdAlgoDirect: miopenConvFwdAlgorithm_t =
        miopenConvFwdAlgorithm_t(1);
    pub const miopenConvolutionFwdAlgoFFT: miopenConvFwdAlgorithm_t = miopenConvFwdAlgorithm_t(2);
    pub const miopenConvolutionFwdAlgoWinograd: miopenConvFwdAlgorithm_t =
        miopenConvFwdAlgorithm_t(3);
    pub const miopenConvolutionFwdAlgoImplicitGEMM: miopenConvFwdAlgorithm_t =
        miopenConvFwdAlgorithm_t(5);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenConvFwdAlgorithm_t(pub ::core::ffi::c_uint);
impl miopenConvBwdWeightsAlgorithm_t {
    pub const miopenConvolutionBwdWeightsAlgoGEMM: miopenConvBwdWeightsAlgorithm_t =
        miopenConvBwdWeightsAlgorithm_t(0);
    pub const miopenConvolutionBwdWeightsAlgoDirect: miopenConvBwdWeightsAlgorithm_t =
        miopenConvBwdWeightsAlgorithm_t(1);
    pub const miopenConvolutionBwdWeightsAlgoWinograd: miopenConvBwdWeightsAlgorithm_t =
        miopenConvBwdWeightsAlgorithm_t(3);
    pub const miopenConvolutionBwdWeightsAlgoImplicitGEMM: miopenConvBwdWeightsAlgorithm_t =
        miopenConvBwdWeightsAlgorithm_t(5);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenConvBwdWeightsAlgorithm_t(pub ::core::ffi::c_uint);
impl miopenConvBwdDataAlgorithm_t {
    pub const miopenConvolutionBwdDataAlgoGEMM: miopenConvBwdDataAlgorithm_t =
        miopenConvBwdDataAlgorithm_t(0);
    pub const miopenConvolutionBwdDataAlgoDirect: miopenConvBwdDataAlgorithm_t =
        miopenConvBwdDataAlgorithm_t(1);
    pub const miopenConvolutionBwdDataAlgoFFT: miopenConvBwdDataAlgorithm_t =
        miopenConvBwdDataAlgorithm_t(2);
    pub const miopenConvolutionBwdDataAlgoWinograd: miopenConvBwdDataAlgorithm_t =
        miopenConvBwdDataAlgorithm_t(3);
    pub const miopenTransposeBwdDataAlgoGEMM: miopenConvBwdDataAlgorithm_t =
        miopenConvBwdDataAlgorithm_t(4);
    pub const miopenConvolutionBwdDataAlgoImplicitGEMM: miopenConvBwdDataAlgorithm_t =
        miopenConvBwdDataAlgorithm_t(5);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenConvBwdDataAlgorithm_t(pub ::core::ffi::c_uint);
impl miopenConvAlgorithm_t {
    pub const miopenConvolutionAlgoGEMM: miopenConvAlgorithm_t = miopenConvAlgorithm_t(0);
    pub const miopenConvolutionAlgoDirect: miopenConvAlgorithm_t = miopenConvAlgorithm_t(1);
    pub const miopenConvolutionAlgoFFT: miopenConvAlgorithm_t = miopenConvAlgorithm_t(2);
    pub const miopenConvolutionAlgoWinograd: miopenConvAlgorithm_t = miopenConvAlgorithm_t(3);
    pub const miopenConvolutionAlgoImplicitGEMM: miopenConvAlgorithm_t = miopenConvAlgorithm_t(5);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenConvAlgorithm_t(pub ::core::ffi::c_uint);
#[repr(C)]
#[derive(Copy, Clone)]
pub struct miopenConvAlgoPerf_t {
    pub __bindgen_anon_1: miopenConvAlgoPerf_t__bindgen_ty_1,
    pub time: f32,
    pub memory: usize,
}
#[repr(C)]
#[derive(Copy, Clone)]
pub union miopenConvAlgoPerf_t__bindgen_ty_1 {
    pub fwd_algo: miopenConvFwdAlgorithm_t,
    pub bwd_weights_algo: miopenConvBwdWeightsAlgorithm_t,
    pub bwd_data_algo: miopenConvBwdDataAlgorithm_t,
}
impl Default for miopenConvAlgoPerf_t__bindgen_ty_1 {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
impl Default for miopenConvAlgoPerf_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct miopenConvSolution_t {
    pub time: f32,
    pub workspace_size: usize,
    pub solution_id: u64,
    pub algorithm: miopenConvAlgorithm_t,
}
impl Default for miopenConvSolution_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct miopenFusionPlanDescriptor {
    pub _address: u8,
}
pub type miopenFusionPlanDescriptor_t = *mut miopenFusionPlanDescriptor;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct miopenOperatorDescriptor {
    pub _address: u8,
}
pub type miopenOperatorDescriptor_t = *mut miopenOperatorDescriptor;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct miopenOperatorArgs {
    pub _address: u8,
}
pub type miopenOperatorArgs_t = *mut miopenOperatorArgs;
impl miopenFusionDirection_t {
    pub const miopenVerticalFusion: miopenFusionDirection_t = miopenFusionDirection_t(0);
    pub const miopenHorizontalFusion: miopenFusionDirection_t = miopenFusionDirection_t(1);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenFusionDirection_t(pub ::core::ffi::c_uint);
impl miopenRNNMode_t {
    pub const miopenRNNRELU: miopenRNNMode_t = miopenRNNMode_t(0);
    pub const miopenRNNTANH: miopenRNNMode_t = miopenRNNMode_t(1);
    pub const miopenLSTM: miopenRNNMode_t = miopenRNNMode_t(2);
    pub const miopenGRU: miopenRNNMode_t = miopenRNNMode_t(3);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenRNNMode_t(pub ::core::ffi::c_uint);
impl miopenRNNInputMode_t {
    pub const miopenRNNlinear: miopenRNNInputMode_t = miopenRNNInputMode_t(0);
    pub const miopenRNNskip: miopenRNNInputMode_t = miopenRNNInputMode_t(1);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenRNNInputMode_t(pub ::core::ffi::c_uint);
impl miopenRNNAlgo_t {
    pub const miopenRNNdefault: miopenRNNAlgo_t = miopenRNNAlgo_t(0);
    pub const miopenRNNfundamental: miopenRNNAlgo_t = miopenRNNAlgo_t(1);
    pub const miopenRNNroundedDynamic: miopenRNNAlgo_t = miopenRNNAlgo_t(2);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenRNNAlgo_t(pub ::core::ffi::c_uint);
impl miopenRNNDirectionMode_t {
    pub const miopenRNNunidirection: miopenRNNDirectionMode_t = miopenRNNDirectionMode_t(0);
    pub const miopenRNNbidirection: miopenRNNDirectionMode_t = miopenRNNDirectionMode_t(1);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenRNNDirectionMode_t(pub ::core::ffi::c_uint);
impl miopenRNNBiasMode_t {
    pub const miopenRNNNoBias: miopenRNNBiasMode_t = miopenRNNBiasMode_t(0);
    pub const miopenRNNwithBias: miopenRNNBiasMode_t = miopenRNNBiasMode_t(1);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenRNNBiasMode_t(pub ::core::ffi::c_uint);
impl miopenRNNGEMMalgoMode_t {
    pub const miopenRNNAlgoGEMM: miopenRNNGEMMalgoMode_t = miopenRNNGEMMalgoMode_t(0);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenRNNGEMMalgoMode_t(pub ::core::ffi::c_uint);
impl miopenRNNPaddingMode_t {
    pub const miopenRNNIONotPadded: miopenRNNPaddingMode_t = miopenRNNPaddingMode_t(0);
    pub const miopenRNNIOWithPadding: miopenRNNPaddingMode_t = miopenRNNPaddingMode_t(1);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenRNNPaddingMode_t(pub ::core::ffi::c_uint);
impl miopenRNNFWDMode_t {
    pub const miopenRNNTraining: miopenRNNFWDMode_t = miopenRNNFWDMode_t(0);
    pub const miopenRNNInference: miopenRNNFWDMode_t = miopenRNNFWDMode_t(1);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenRNNFWDMode_t(pub ::core::ffi::c_uint);
impl miopenRNNBaseLayout_t {
    pub const miopenRNNDataUnknownLayout: miopenRNNBaseLayout_t = miopenRNNBaseLayout_t(0);
    pub const miopenRNNDataSeqMajorNotPadded: miopenRNNBaseLayout_t = miopenRNNBaseLayout_t(1);
    pub const miopenRNNDataSeqMajorPadded: miopenRNNBaseLayout_t = miopenRNNBaseLayout_t(2);
    pub const miopenRNNDataBatchMajorPadded: miopenRNNBaseLayout_t = miopenRNNBaseLayout_t(3);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenRNNBaseLayout_t(pub ::core::ffi::c_uint);
impl miopenCTCLossAlgo_t {
    pub const MIOPEN_CTC_LOSS_ALGO_DETERMINISTIC: miopenCTCLossAlgo_t = miopenCTCLossAlgo_t(0);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenCTCLossAlgo_t(pub ::core::ffi::c_uint);
impl miopenRNGType_t {
    pub const MIOPEN_RNG_PSEUDO_XORWOW: miopenRNGType_t = miopenRNGType_t(0);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenRNGType_t(pub ::core::ffi::c_uint);
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct miopenProblem {
    pub _address: u8,
}
pub type miopenProblem_t = *mut miopenProblem;
impl miopenProblemDirection_t {
    pub const miopenProblemDirectionForward: miopenProblemDirection_t = miopenProblemDirection_t(0);
    pub const miopenProblemDirectionBackward: miopenProblemDirection_t =
        miopenProblemDirection_t(1);
    pub const miopenProblemDirectionBackwardWeights: miopenProblemDirection_t =
        miopenProblemDirection_t(2);
    /// Beta: AMD may change or remove it in any release.
    pub const miopenProblemDirectionInference: miopenProblemDirection_t =
        miopenProblemDirection_t(4);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenProblemDirection_t(pub ::core::ffi::c_uint);
impl miopenTensorArgumentId_t {
    pub const miopenTensorArgumentIdInvalid: miopenTensorArgumentId_t = miopenTensorArgumentId_t(0);
    pub const miopenTensorConvolutionX: miopenTensorArgumentId_t = miopenTensorArgumentId_t(1);
    pub const miopenTensorConvolutionW: miopenTensorArgumentId_t = miopenTensorArgumentId_t(2);
    pub const miopenTensorConvolutionY: miopenTensorArgumentId_t = miopenTensorArgumentId_t(3);
    pub const miopenTensorMhaK: miopenTensorArgumentId_t = miopenTensorArgumentId_t(4);
    pub const miopenTensorMhaQ: miopenTensorArgumentId_t = miopenTensorArgumentId_t(5);
    pub const miopenTensorMhaV: miopenTensorArgumentId_t = miopenTensorArgumentId_t(6);
    pub const miopenTensorMhaDescaleK: miopenTensorArgumentId_t = miopenTensorArgumentId_t(7);
    pub const miopenTensorMhaDescaleQ: miopenTensorArgumentId_t = miopenTensorArgumentId_t(8);
    pub const miopenTensorMhaDescaleV: miopenTensorArgumentId_t = miopenTensorArgumentId_t(9);
    pub const miopenTensorMhaDescaleS: miopenTensorArgumentId_t = miopenTensorArgumentId_t(10);
    pub const miopenTensorMhaScaleS: miopenTensorArgumentId_t = miopenTensorArgumentId_t(11);
    pub const miopenTensorMhaScaleO: miopenTensorArgumentId_t = miopenTensorArgumentId_t(12);
    pub const miopenTensorMhaDropoutProbability: miopenTensorArgumentId_t =
        miopenTensorArgumentId_t(13);
    pub const miopenTensorMhaDropoutSeed: miopenTensorArgumentId_t = miopenTensorArgumentId_t(14);
    pub const miopenTensorMhaDropoutOffset: miopenTensorArgumentId_t = miopenTensorArgumentId_t(15);
    pub const miopenTensorMhaO: miopenTensorArgumentId_t = miopenTensorArgumentId_t(16);
    pub const miopenTensorMhaAmaxO: miopenTensorArgumentId_t = miopenTensorArgumentId_t(17);
    pub const miopenTensorMhaAmaxS: miopenTensorArgumentId_t = miopenTensorArgumentId_t(18);
    pub const miopenTensorMhaM: miopenTensorArgumentId_t = miopenTensorArgumentId_t(19);
    pub const miopenTensorMhaZInv: miopenTensorArgumentId_t = miopenTensorArgumentId_t(20);
    pub const miopenTensorMhaDO: miopenTensorArgumentId_t = miopenTensorArgumentId_t(21);
    pub const miopenTensorMhaDescaleO: miopenTensorArgumentId_t = miopenTensorArgumentId_t(22);
    pub const miopenTensorMhaDescaleDO: miopenTensorArgumentId_t = miopenTensorArgumentId_t(23);
    pub const miopenTensorMhaDescaleDS: miopenTensorArgumentId_t = miopenTensorArgumentId_t(24);
    pub const miopenTensorMhaScaleDS: miopenTensorArgumentId_t = miopenTensorArgumentId_t(25);
    pub const miopenTensorMhaScaleDQ: miopenTensorArgumentId_t = miopenTensorArgumentId_t(26);
    pub const miopenTensorMhaScaleDK: miopenTensorArgumentId_t = miopenTensorArgumentId_t(27);
    pub const miopenTensorMhaScaleDV: miopenTensorArgumentId_t = miopenTensorArgumentId_t(28);
    pub const miopenTensorMhaDQ: miopenTensorArgumentId_t = miopenTensorArgumentId_t(29);
    pub const miopenTensorMhaDK: miopenTensorArgumentId_t = miopenTensorArgumentId_t(30);
    pub const miopenTensorMhaDV: miopenTensorArgumentId_t = miopenTensorArgumentId_t(31);
    pub const miopenTensorMhaAmaxDQ: miopenTensorArgumentId_t = miopenTensorArgumentId_t(32);
    pub const miopenTensorMhaAmaxDK: miopenTensorArgumentId_t = miopenTensorArgumentId_t(33);
    pub const miopenTensorMhaAmaxDV: miopenTensorArgumentId_t = miopenTensorArgumentId_t(34);
    pub const miopenTensorMhaAmaxDS: miopenTensorArgumentId_t = miopenTensorArgumentId_t(35);
    pub const miopenTensorMhaBias: miopenTensorArgumentId_t = miopenTensorArgumentId_t(36);
    /// Beta: AMD may change or remove it in any release.
    pub const miopenTensorActivationX: miopenTensorArgumentId_t = miopenTensorArgumentId_t(37);
    /// Beta: AMD may change or remove it in any release.
    pub const miopenTensorActivationY: miopenTensorArgumentId_t = miopenTensorArgumentId_t(38);
    /// Beta: AMD may change or remove it in any release.
    pub const miopenTensorActivationDX: miopenTensorArgumentId_t = miopenTensorArgumentId_t(39);
    /// Beta: AMD may change or remove it in any release.
    pub const miopenTensorActivationDY: miopenTensorArgumentId_t = miopenTensorArgumentId_t(40);
    /// Beta: AMD may change or remove it in any release.
    pub const miopenTensorBiasX: miopenTensorArgumentId_t = miopenTensorArgumentId_t(41);
    /// Beta: AMD may change or remove it in any release.
    pub const miopenTensorBiasY: miopenTensorArgumentId_t = miopenTensorArgumentId_t(42);
    /// Beta: AMD may change or remove it in any release.
    pub const miopenTensorBias: miopenTensorArgumentId_t = miopenTensorArgumentId_t(43);
    /// Beta: AMD may change or remove it in any release.
    pub const miopenTensorSoftmaxX: miopenTensorArgumentId_t = miopenTensorArgumentId_t(44);
    /// Beta: AMD may change or remove it in any release.
    pub const miopenTensorSoftmaxY: miopenTensorArgumentId_t = miopenTensorArgumentId_t(45);
    /// Beta: AMD may change or remove it in any release.
    pub const miopenTensorSoftmaxDX: miopenTensorArgumentId_t = miopenTensorArgumentId_t(46);
    /// Beta: AMD may change or remove it in any release.
    pub const miopenTensorSoftmaxDY: miopenTensorArgumentId_t = miopenTensorArgumentId_t(47);
    /// Beta: AMD may change or remove it in any release.
    pub const miopenTensorBatchnormX: miopenTensorArgumentId_t = miopenTensorArgumentId_t(48);
    /// Beta: AMD may change or remove it in any release.
    pub const miopenTensorBatchnormY: miopenTensorArgumentId_t = miopenTensorArgumentId_t(49);
    /// Beta: AMD may change or remove it in any release.
    pub const miopenTensorBatchnormRunningMean: miopenTensorArgumentId_t =
        miopenTensorArgumentId_t(50);
    /// Beta: AMD may change or remove it in any release.
    pub const miopenTensorBatchnormRunningVariance: miopenTensorArgumentId_t =
        miopenTensorArgumentId_t(51);
    /// Beta: AMD may change or remove it in any release.
    pub const miopenTensorBatchnormSavedMean: miopenTensorArgumentId_t =
        miopenTensorArgumentId_t(52);
    /// Beta: AMD may change or remove it in any release.
    pub const miopenTensorBatchnormSavedVariance: miopenTensorArgumentId_t =
        miopenTensorArgumentId_t(53);
    /// Beta: AMD may change or remove it in any release.
    pub const miopenTensorBatchnormScale: miopenTensorArgumentId_t = miopenTensorArgumentId_t(54);
    /// Beta: AMD may change or remove it in any release.
    pub const miopenTensorBatchnormScaleDiff: miopenTensorArgumentId_t =
        miopenTensorArgumentId_t(55);
    /// Beta: AMD may change or remove it in any release.
    pub const miopenTensorBatchnormEstimatedMean: miopenTensorArgumentId_t =
        miopenTensorArgumentId_t(56);
    /// Beta: AMD may change or remove it in any release.
    pub const miopenTensorBatchnormEstimatedVariance: miopenTensorArgumentId_t =
        miopenTensorArgumentId_t(57);
    /// Beta: AMD may change or remove it in any release.
    pub const miopenTensorBatchnormBias: miopenTensorArgumentId_t = miopenTensorArgumentId_t(58);
    /// Beta: AMD may change or remove it in any release.
    pub const miopenTensorBatchnormBiasDiff: miopenTensorArgumentId_t =
        miopenTensorArgumentId_t(59);
    /// Beta: AMD may change or remove it in any release.
    pub const miopenTensorBatchnormDX: miopenTensorArgumentId_t = miopenTensorArgumentId_t(60);
    /// Beta: AMD may change or remove it in any release.
    pub const miopenTensorBatchnormDY: miopenTensorArgumentId_t = miopenTensorArgumentId_t(61);
    pub const miopenTensorArgumentIsScalar: miopenTensorArgumentId_t =
        miopenTensorArgumentId_t(2147483648);
    pub const miopenTensorMhaMask: miopenTensorArgumentId_t = miopenTensorArgumentId_t(2147483649);
    /// Beta: AMD may change or remove it in any release.
    pub const miopenScalarBatchnormExpAvgFactor: miopenTensorArgumentId_t =
        miopenTensorArgumentId_t(2147483650);
    /// Beta: AMD may change or remove it in any release.
    pub const miopenScalarBatchnormEpsilon: miopenTensorArgumentId_t =
        miopenTensorArgumentId_t(2147483651);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenTensorArgumentId_t(pub ::core::ffi::c_uint);
impl miopenFindResultsOrder_t {
    pub const miopenFindResultsOrderByTime: miopenFindResultsOrder_t = miopenFindResultsOrder_t(0);
    pub const miopenFindResultsOrderByWorkspaceSize: miopenFindResultsOrder_t =
        miopenFindResultsOrder_t(1);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenFindResultsOrder_t(pub ::core::ffi::c_uint);
impl miopenMhaMask_t {
    pub const miopenMhaMaskNone: miopenMhaMask_t = miopenMhaMask_t(0);
    pub const miopenMhaMaskCausal: miopenMhaMask_t = miopenMhaMask_t(1);
}
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenMhaMask_t(pub ::core::ffi::c_uint);
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct miopenFindOptions {
    pub _address: u8,
}
pub type miopenFindOptions_t = *mut miopenFindOptions;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct miopenSolution {
    pub _address: u8,
}
pub type miopenSolution_t = *mut miopenSolution;
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct miopenTensorArgument_t {
    pub id: miopenTensorArgumentId_t,
    pub descriptor: *mut miopenTensorDescriptor_t,
    pub buffer: *mut ::core::ffi::c_void,
}
impl Default for miopenTensorArgument_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
impl miopenReduceCalculationNanPropagation_t {
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_REDUCE_CALCULATION_NOT_PROPAGATE_NAN: miopenReduceCalculationNanPropagation_t =
        miopenReduceCalculationNanPropagation_t(0);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_REDUCE_CALCULATION_PROPAGATE_NAN: miopenReduceCalculationNanPropagation_t =
        miopenReduceCalculationNanPropagation_t(1);
}
/// Beta: AMD may change or remove it in any release.
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenReduceCalculationNanPropagation_t(pub ::core::ffi::c_uint);
impl miopenReduceCalculationOp_t {
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_REDUCE_CALCULATION_PROD: miopenReduceCalculationOp_t =
        miopenReduceCalculationOp_t(1);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_REDUCE_CALCULATION_SUM: miopenReduceCalculationOp_t =
        miopenReduceCalculationOp_t(2);
}
/// Beta: AMD may change or remove it in any release.
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenReduceCalculationOp_t(pub ::core::ffi::c_uint);
impl miopenReduceExtremeOp_t {
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_REDUCE_EXTREME_ARGMIN: miopenReduceExtremeOp_t = miopenReduceExtremeOp_t(1);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_REDUCE_EXTREME_ARGMAX: miopenReduceExtremeOp_t = miopenReduceExtremeOp_t(2);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_REDUCE_EXTREME_MIN: miopenReduceExtremeOp_t = miopenReduceExtremeOp_t(3);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_REDUCE_EXTREME_MAX: miopenReduceExtremeOp_t = miopenReduceExtremeOp_t(4);
}
/// Beta: AMD may change or remove it in any release.
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenReduceExtremeOp_t(pub ::core::ffi::c_uint);
impl miopenBackendDescriptorType_t {
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_BACKEND_CONVOLUTION_DESCRIPTOR: miopenBackendDescriptorType_t =
        miopenBackendDescriptorType_t(0);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_BACKEND_ENGINE_DESCRIPTOR: miopenBackendDescriptorType_t =
        miopenBackendDescriptorType_t(1);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_BACKEND_ENGINECFG_DESCRIPTOR: miopenBackendDescriptorType_t =
        miopenBackendDescriptorType_t(2);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_BACKEND_ENGINEHEUR_DESCRIPTOR: miopenBackendDescriptorType_t =
        miopenBackendDescriptorType_t(3);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_BACKEND_EXECUTION_PLAN_DESCRIPTOR: miopenBackendDescriptorType_t =
        miopenBackendDescriptorType_t(4);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_BACKEND_INTERMEDIATE_INFO_DESCRIPTOR: miopenBackendDescriptorType_t =
        miopenBackendDescriptorType_t(5);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_BACKEND_KNOB_CHOICE_DESCRIPTOR: miopenBackendDescriptorType_t =
        miopenBackendDescriptorType_t(6);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_BACKEND_KNOB_INFO_DESCRIPTOR: miopenBackendDescriptorType_t =
        miopenBackendDescriptorType_t(7);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_BACKEND_LAYOUT_INFO_DESCRIPTOR: miopenBackendDescriptorType_t =
        miopenBackendDescriptorType_t(8);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_BACKEND_MATMUL_DESCRIPTOR: miopenBackendDescriptorType_t =
        miopenBackendDescriptorType_t(9);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_BACKEND_OPERATION_CONCAT_DESCRIPTOR: miopenBackendDescriptorType_t =
        miopenBackendDescriptorType_t(10);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_BACKEND_OPERATION_CONVOLUTION_BACKWARD_DATA_DESCRIPTOR:
        miopenBackendDescriptorType_t = miopenBackendDescriptorType_t(11);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_BACKEND_OPERATION_CONVOLUTION_BACKWARD_FILTER_DESCRIPTOR:
        miopenBackendDescriptorType_t = miopenBackendDescriptorType_t(12);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_BACKEND_OPERATION_CONVOLUTION_FORWARD_DESCRIPTOR:
        miopenBackendDescriptorType_t = miopenBackendDescriptorType_t(13);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_BACKEND_OPERATION_GEN_STATS_DESCRIPTOR: miopenBackendDescriptorType_t =
        miopenBackendDescriptorType_t(14);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_BACKEND_OPERATION_MATMUL_DESCRIPTOR: miopenBackendDescriptorType_t =
        miopenBackendDescriptorType_t(15);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_BACKEND_OPERATION_NORM_BACKWARD_DESCRIPTOR: miopenBackendDescriptorType_t =
        miopenBackendDescriptorType_t(16);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_BACKEND_OPERATION_NORM_FORWARD_DESCRIPTOR: miopenBackendDescriptorType_t =
        miopenBackendDescriptorType_t(17);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_BACKEND_OPERATION_POINTWISE_DESCRIPTOR: miopenBackendDescriptorType_t =
        miopenBackendDescriptorType_t(18);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_BACKEND_OPERATION_REDUCTION_DESCRIPTOR: miopenBackendDescriptorType_t =
        miopenBackendDescriptorType_t(19);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_BACKEND_OPERATION_RESAMPLE_BWD_DESCRIPTOR: miopenBackendDescriptorType_t =
        miopenBackendDescriptorType_t(20);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_BACKEND_OPERATION_RESAMPLE_FWD_DESCRIPTOR: miopenBackendDescriptorType_t =
        miopenBackendDescriptorType_t(21);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_BACKEND_OPERATION_RESHAPE_DESCRIPTOR: miopenBackendDescriptorType_t =
        miopenBackendDescriptorType_t(22);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_BACKEND_OPERATION_RNG_DESCRIPTOR: miopenBackendDescriptorType_t =
        miopenBackendDescriptorType_t(23);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_BACKEND_OPERATION_SIGNAL_DESCRIPTOR: miopenBackendDescriptorType_t =
        miopenBackendDescriptorType_t(24);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_BACKEND_OPERATIONGRAPH_DESCRIPTOR: miopenBackendDescriptorType_t =
        miopenBackendDescriptorType_t(25);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_BACKEND_POINTWISE_DESCRIPTOR: miopenBackendDescriptorType_t =
        miopenBackendDescriptorType_t(26);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_BACKEND_REDUCTION_DESCRIPTOR: miopenBackendDescriptorType_t =
        miopenBackendDescriptorType_t(27);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_BACKEND_RESAMPLE_DESCRIPTOR: miopenBackendDescriptorType_t =
        miopenBackendDescriptorType_t(28);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_BACKEND_RNG_DESCRIPTOR: miopenBackendDescriptorType_t =
        miopenBackendDescriptorType_t(29);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_BACKEND_TENSOR_DESCRIPTOR: miopenBackendDescriptorType_t =
        miopenBackendDescriptorType_t(30);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_BACKEND_VARIANT_PACK_DESCRIPTOR: miopenBackendDescriptorType_t =
        miopenBackendDescriptorType_t(31);
}
/// Beta: AMD may change or remove it in any release.
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenBackendDescriptorType_t(pub ::core::ffi::c_uint);
impl miopenBackendAttributeName_t {
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_POINTWISE_MODE: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(0);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_POINTWISE_MATH_PREC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_POINTWISE_NAN_PROPAGATION: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_POINTWISE_RELU_LOWER_CLIP: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(3);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_POINTWISE_RELU_UPPER_CLIP: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(4);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_POINTWISE_RELU_LOWER_CLIP_SLOPE: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(5);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_POINTWISE_ELU_ALPHA: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(6);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_POINTWISE_SOFTPLUS_BETA: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(7);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_POINTWISE_SWISH_BETA: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(8);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_POINTWISE_AXIS: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(9);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_CONVOLUTION_COMP_TYPE: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(100);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_CONVOLUTION_CONV_MODE: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(101);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_CONVOLUTION_DILATIONS: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(102);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_CONVOLUTION_FILTER_STRIDES: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(103);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_CONVOLUTION_POST_PADDINGS: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(104);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_CONVOLUTION_PRE_PADDINGS: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(105);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_CONVOLUTION_SPATIAL_DIMS: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(106);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_ENGINEHEUR_MODE: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(200);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_ENGINEHEUR_OPERATION_GRAPH: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(201);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_ENGINEHEUR_RESULTS: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(202);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_ENGINEHEUR_SM_COUNT_TARGET: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(203);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_ENGINECFG_ENGINE: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(300);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_ENGINECFG_INTERMEDIATE_INFO: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(301);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_ENGINECFG_KNOB_CHOICES: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(302);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_EXECUTION_PLAN_HANDLE: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(400);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_EXECUTION_PLAN_ENGINE_CONFIG: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(401);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_EXECUTION_PLAN_WORKSPACE_SIZE: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(402);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_EXECUTION_PLAN_COMPUTED_INTERMEDIATE_UIDS: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(403);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_EXECUTION_PLAN_RUN_ONLY_INTERMEDIATE_UIDS: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(404);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_EXECUTION_PLAN_JSON_REPRESENTATION: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(405);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_INTERMEDIATE_INFO_UNIQUE_ID: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(500);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_INTERMEDIATE_INFO_SIZE: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(501);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_INTERMEDIATE_INFO_DEPENDENT_DATA_UIDS: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(502);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_INTERMEDIATE_INFO_DEPENDENT_ATTRIBUTES: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(503);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_KNOB_CHOICE_KNOB_TYPE: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(600);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_KNOB_CHOICE_KNOB_VALUE: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(601);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_CONVOLUTION_FORWARD_ALPHA: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(700);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_CONVOLUTION_FORWARD_BETA: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(701);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_CONVOLUTION_FORWARD_CONV_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(702);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_CONVOLUTION_FORWARD_W: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(703);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_CONVOLUTION_FORWARD_X: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(704);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_CONVOLUTION_FORWARD_Y: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(705);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_CONVOLUTION_BWD_DATA_ALPHA: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(706);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_CONVOLUTION_BWD_DATA_BETA: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(707);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_CONVOLUTION_BWD_DATA_CONV_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(708);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_CONVOLUTION_BWD_DATA_W: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(709);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_CONVOLUTION_BWD_DATA_DX: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(710);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_CONVOLUTION_BWD_DATA_DY: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(711);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_CONVOLUTION_BWD_FILTER_ALPHA: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(712);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_CONVOLUTION_BWD_FILTER_BETA: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(713);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_CONVOLUTION_BWD_FILTER_CONV_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(714);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_CONVOLUTION_BWD_FILTER_DW: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(715);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_CONVOLUTION_BWD_FILTER_X: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(716);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_CONVOLUTION_BWD_FILTER_DY: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(717);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_POINTWISE_PW_DESCRIPTOR: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(750);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_POINTWISE_XDESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(751);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_POINTWISE_BDESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(752);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_POINTWISE_YDESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(753);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_POINTWISE_ALPHA1: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(754);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_POINTWISE_ALPHA2: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(755);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_POINTWISE_DXDESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(756);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_POINTWISE_DYDESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(757);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_POINTWISE_TDESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(758);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_GENSTATS_MODE: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(770);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_GENSTATS_MATH_PREC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(771);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_GENSTATS_XDESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(772);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_GENSTATS_SUMDESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(773);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_GENSTATS_SQSUMDESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(774);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_BN_FINALIZE_STATS_MODE: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(780);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_BN_FINALIZE_MATH_PREC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(781);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_BN_FINALIZE_Y_SUM_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(782);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_BN_FINALIZE_Y_SQ_SUM_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(783);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_BN_FINALIZE_SCALE_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(784);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_BN_FINALIZE_BIAS_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(785);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_BN_FINALIZE_PREV_RUNNING_MEAN_DESC:
        miopenBackendAttributeName_t = miopenBackendAttributeName_t(786);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_BN_FINALIZE_PREV_RUNNING_VAR_DESC:
        miopenBackendAttributeName_t = miopenBackendAttributeName_t(787);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_BN_FINALIZE_UPDATED_RUNNING_MEAN_DESC:
        miopenBackendAttributeName_t = miopenBackendAttributeName_t(788);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_BN_FINALIZE_UPDATED_RUNNING_VAR_DESC:
        miopenBackendAttributeName_t = miopenBackendAttributeName_t(789);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_BN_FINALIZE_SAVED_MEAN_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(790);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_BN_FINALIZE_SAVED_INV_STD_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(791);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_BN_FINALIZE_EQ_SCALE_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(792);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_BN_FINALIZE_EQ_BIAS_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(793);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_BN_FINALIZE_ACCUM_COUNT_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(794);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_BN_FINALIZE_EPSILON_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(795);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_BN_FINALIZE_EXP_AVERATE_FACTOR_DESC:
        miopenBackendAttributeName_t = miopenBackendAttributeName_t(796);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATIONGRAPH_HANDLE: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(800);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATIONGRAPH_OPS: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(801);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATIONGRAPH_ENGINE_GLOBAL_COUNT: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(802);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_TENSOR_BYTE_ALIGNMENT: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(900);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_TENSOR_DATA_TYPE: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(901);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_TENSOR_DIMENSIONS: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(902);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_TENSOR_STRIDES: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(903);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_TENSOR_VECTOR_COUNT: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(904);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_TENSOR_VECTORIZED_DIMENSION: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(905);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_TENSOR_UNIQUE_ID: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(906);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_TENSOR_IS_VIRTUAL: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(907);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_TENSOR_IS_BY_VALUE: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(908);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_TENSOR_REORDERING_MODE: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(909);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_TENSOR_RAGGED_OFFSET_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(910);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_VARIANT_PACK_UNIQUE_IDS: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1000);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_VARIANT_PACK_DATA_POINTERS: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1001);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_VARIANT_PACK_INTERMEDIATES: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1002);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_VARIANT_PACK_WORKSPACE: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1003);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_LAYOUT_INFO_TENSOR_UID: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1100);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_LAYOUT_INFO_TYPES: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1101);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_KNOB_INFO_TYPE: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1200);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_KNOB_INFO_MAXIMUM_VALUE: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1201);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_KNOB_INFO_MINIMUM_VALUE: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1202);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_KNOB_INFO_STRIDE: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1203);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_ENGINE_OPERATION_GRAPH: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1300);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_ENGINE_GLOBAL_INDEX: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1301);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_ENGINE_KNOB_INFO: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1302);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_ENGINE_NUMERICAL_NOTE: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1303);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_ENGINE_LAYOUT_INFO: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1304);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_ENGINE_BEHAVIOR_NOTE: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1305);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_ENGINE_SM_COUNT_TARGET: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1306);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_MATMUL_COMP_TYPE: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1500);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_MATMUL_PADDING_VALUE: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1501);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_MATMUL_ADESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1520);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_MATMUL_BDESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1521);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_MATMUL_CDESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1522);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_MATMUL_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1523);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_MATMUL_IRREGULARLY_STRIDED_BATCH_COUNT:
        miopenBackendAttributeName_t = miopenBackendAttributeName_t(1524);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_MATMUL_GEMM_M_OVERRIDE_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1525);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_MATMUL_GEMM_N_OVERRIDE_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1526);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_MATMUL_GEMM_K_OVERRIDE_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1527);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_REDUCTION_OPERATOR: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1600);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_REDUCTION_COMP_TYPE: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1601);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_REDUCTION_XDESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1610);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_REDUCTION_YDESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1611);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_REDUCTION_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1612);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_BN_BWD_WEIGHTS_MATH_PREC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1620);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_BN_BWD_WEIGHTS_MEAN_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1621);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_BN_BWD_WEIGHTS_INVSTD_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1622);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_BN_BWD_WEIGHTS_BN_SCALE_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1623);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_BN_BWD_WEIGHTS_X_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1624);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_BN_BWD_WEIGHTS_DY_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1625);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_BN_BWD_WEIGHTS_DBN_SCALE_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1626);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_BN_BWD_WEIGHTS_DBN_BIAS_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1627);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_BN_BWD_WEIGHTS_EQ_DY_SCALE_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1628);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_BN_BWD_WEIGHTS_EQ_X_SCALE_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1629);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_BN_BWD_WEIGHTS_EQ_BIAS: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1630);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_RESAMPLE_MODE: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1700);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_RESAMPLE_COMP_TYPE: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1701);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_RESAMPLE_SPATIAL_DIMS: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1702);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_RESAMPLE_POST_PADDINGS: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1703);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_RESAMPLE_PRE_PADDINGS: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1704);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_RESAMPLE_STRIDES: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1705);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_RESAMPLE_WINDOW_DIMS: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1706);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_RESAMPLE_NAN_PROPAGATION: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1707);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_RESAMPLE_PADDING_MODE: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1708);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_RESAMPLE_FWD_XDESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1710);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_RESAMPLE_FWD_YDESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1711);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_RESAMPLE_FWD_IDXDESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1712);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_RESAMPLE_FWD_ALPHA: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1713);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_RESAMPLE_FWD_BETA: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1714);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_RESAMPLE_FWD_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1716);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_RESAMPLE_BWD_DXDESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1720);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_RESAMPLE_BWD_DYDESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1721);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_RESAMPLE_BWD_IDXDESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1722);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_RESAMPLE_BWD_ALPHA: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1723);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_RESAMPLE_BWD_BETA: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1724);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_RESAMPLE_BWD_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1725);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_RESAMPLE_BWD_XDESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1726);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_RESAMPLE_BWD_YDESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1727);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_CONCAT_AXIS: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1800);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_CONCAT_INPUT_DESCS: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1801);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_CONCAT_INPLACE_INDEX: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1802);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_CONCAT_OUTPUT_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1803);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_SIGNAL_MODE: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1900);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_SIGNAL_FLAGDESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1901);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_SIGNAL_VALUE: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1902);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_SIGNAL_XDESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1903);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_SIGNAL_YDESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(1904);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_NORM_FWD_MODE: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2000);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_NORM_FWD_PHASE: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2001);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_NORM_FWD_XDESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2002);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_NORM_FWD_MEAN_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2003);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_NORM_FWD_INV_VARIANCE_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2004);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_NORM_FWD_SCALE_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2005);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_NORM_FWD_BIAS_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2006);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_NORM_FWD_EPSILON_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2007);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_NORM_FWD_EXP_AVG_FACTOR_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2008);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_NORM_FWD_INPUT_RUNNING_MEAN_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2009);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_NORM_FWD_INPUT_RUNNING_VAR_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2010);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_NORM_FWD_OUTPUT_RUNNING_MEAN_DESC:
        miopenBackendAttributeName_t = miopenBackendAttributeName_t(2011);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_NORM_FWD_OUTPUT_RUNNING_VAR_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2012);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_NORM_FWD_YDESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2013);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_NORM_FWD_PEER_STAT_DESCS: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2014);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_NORM_BWD_MODE: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2100);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_NORM_BWD_XDESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2101);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_NORM_BWD_MEAN_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2102);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_NORM_BWD_INV_VARIANCE_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2103);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_NORM_BWD_DYDESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2104);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_NORM_BWD_SCALE_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2105);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_NORM_BWD_EPSILON_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2106);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_NORM_BWD_DSCALE_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2107);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_NORM_BWD_DBIAS_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2108);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_NORM_BWD_DXDESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2109);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_NORM_BWD_PEER_STAT_DESCS: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2110);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_RESHAPE_XDESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2200);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_RESHAPE_YDESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2201);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_RNG_DISTRIBUTION: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2300);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_RNG_NORMAL_DIST_MEAN: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2301);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_RNG_NORMAL_DIST_STANDARD_DEVIATION: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2302);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_RNG_UNIFORM_DIST_MAXIMUM: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2303);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_RNG_UNIFORM_DIST_MINIMUM: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2304);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_RNG_BERNOULLI_DIST_PROBABILITY: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2305);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_RNG_YDESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2310);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_RNG_SEED: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2311);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_RNG_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2312);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_ATTR_OPERATION_RNG_OFFSET_DESC: miopenBackendAttributeName_t =
        miopenBackendAttributeName_t(2313);
}
/// Beta: AMD may change or remove it in any release.
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenBackendAttributeName_t(pub ::core::ffi::c_uint);
impl miopenBackendAttributeType_t {
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_TYPE_HANDLE: miopenBackendAttributeType_t = miopenBackendAttributeType_t(0);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_TYPE_DATA_TYPE: miopenBackendAttributeType_t = miopenBackendAttributeType_t(1);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_TYPE_BOOLEAN: miopenBackendAttributeType_t = miopenBackendAttributeType_t(2);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_TYPE_INT64: miopenBackendAttributeType_t = miopenBackendAttributeType_t(3);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_TYPE_FLOAT: miopenBackendAttributeType_t = miopenBackendAttributeType_t(4);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_TYPE_DOUBLE: miopenBackendAttributeType_t = miopenBackendAttributeType_t(5);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_TYPE_VOID_PTR: miopenBackendAttributeType_t = miopenBackendAttributeType_t(6);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_TYPE_CONVOLUTION_MODE: miopenBackendAttributeType_t =
        miopenBackendAttributeType_t(7);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_TYPE_HEUR_MODE: miopenBackendAttributeType_t = miopenBackendAttributeType_t(8);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_TYPE_KNOB_TYPE: miopenBackendAttributeType_t = miopenBackendAttributeType_t(9);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_TYPE_NAN_PROPOGATION: miopenBackendAttributeType_t =
        miopenBackendAttributeType_t(10);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_TYPE_NUMERICAL_NOTE: miopenBackendAttributeType_t =
        miopenBackendAttributeType_t(11);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_TYPE_LAYOUT_TYPE: miopenBackendAttributeType_t =
        miopenBackendAttributeType_t(12);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_TYPE_ATTRIB_NAME: miopenBackendAttributeType_t =
        miopenBackendAttributeType_t(13);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_TYPE_POINTWISE_MODE: miopenBackendAttributeType_t =
        miopenBackendAttributeType_t(14);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_TYPE_BACKEND_DESCRIPTOR: miopenBackendAttributeType_t =
        miopenBackendAttributeType_t(15);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_TYPE_GENSTATS_MODE: miopenBackendAttributeType_t =
        miopenBackendAttributeType_t(16);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_TYPE_BN_FINALIZE_STATS_MODE: miopenBackendAttributeType_t =
        miopenBackendAttributeType_t(17);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_TYPE_REDUCTION_OPERATOR_TYPE: miopenBackendAttributeType_t =
        miopenBackendAttributeType_t(18);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_TYPE_BEHAVIOR_NOTE: miopenBackendAttributeType_t =
        miopenBackendAttributeType_t(19);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_TYPE_TENSOR_REORDERING_MODE: miopenBackendAttributeType_t =
        miopenBackendAttributeType_t(20);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_TYPE_RESAMPLE_MODE: miopenBackendAttributeType_t =
        miopenBackendAttributeType_t(21);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_TYPE_PADDING_MODE: miopenBackendAttributeType_t =
        miopenBackendAttributeType_t(22);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_TYPE_INT32: miopenBackendAttributeType_t = miopenBackendAttributeType_t(23);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_TYPE_CHAR: miopenBackendAttributeType_t = miopenBackendAttributeType_t(24);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_TYPE_SIGNAL_MODE: miopenBackendAttributeType_t =
        miopenBackendAttributeType_t(25);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_TYPE_FRACTION: miopenBackendAttributeType_t = miopenBackendAttributeType_t(26);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_TYPE_NORM_MODE: miopenBackendAttributeType_t =
        miopenBackendAttributeType_t(27);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_TYPE_NORM_FWD_PHASE: miopenBackendAttributeType_t =
        miopenBackendAttributeType_t(28);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_TYPE_RNG_DISTRIBUTION: miopenBackendAttributeType_t =
        miopenBackendAttributeType_t(29);
}
/// Beta: AMD may change or remove it in any release.
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenBackendAttributeType_t(pub ::core::ffi::c_uint);
impl miopenPointwiseMode_t {
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_ADD: miopenPointwiseMode_t = miopenPointwiseMode_t(0);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_ADD_SQUARE: miopenPointwiseMode_t = miopenPointwiseMode_t(1);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_DIV: miopenPointwiseMode_t = miopenPointwiseMode_t(2);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_MAX: miopenPointwiseMode_t = miopenPointwiseMode_t(3);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_MIN: miopenPointwiseMode_t = miopenPointwiseMode_t(4);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_MOD: miopenPointwiseMode_t = miopenPointwiseMode_t(5);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_MUL: miopenPointwiseMode_t = miopenPointwiseMode_t(6);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_POW: miopenPointwiseMode_t = miopenPointwiseMode_t(7);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_SUB: miopenPointwiseMode_t = miopenPointwiseMode_t(8);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_ABS: miopenPointwiseMode_t = miopenPointwiseMode_t(9);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_CEIL: miopenPointwiseMode_t = miopenPointwiseMode_t(10);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_COS: miopenPointwiseMode_t = miopenPointwiseMode_t(11);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_EXP: miopenPointwiseMode_t = miopenPointwiseMode_t(12);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_FLOOR: miopenPointwiseMode_t = miopenPointwiseMode_t(13);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_LOG: miopenPointwiseMode_t = miopenPointwiseMode_t(14);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_NEG: miopenPointwiseMode_t = miopenPointwiseMode_t(15);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_RSQRT: miopenPointwiseMode_t = miopenPointwiseMode_t(16);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_SIN: miopenPointwiseMode_t = miopenPointwiseMode_t(17);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_SQRT: miopenPointwiseMode_t = miopenPointwiseMode_t(18);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_TAN: miopenPointwiseMode_t = miopenPointwiseMode_t(19);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_ERF: miopenPointwiseMode_t = miopenPointwiseMode_t(20);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_IDENTITY: miopenPointwiseMode_t = miopenPointwiseMode_t(21);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_RELU_FWD: miopenPointwiseMode_t = miopenPointwiseMode_t(22);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_TANH_FWD: miopenPointwiseMode_t = miopenPointwiseMode_t(23);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_SIGMOID_FWD: miopenPointwiseMode_t = miopenPointwiseMode_t(24);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_ELU_FWD: miopenPointwiseMode_t = miopenPointwiseMode_t(25);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_GELU_FWD: miopenPointwiseMode_t = miopenPointwiseMode_t(26);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_SOFTPLUS_FWD: miopenPointwiseMode_t = miopenPointwiseMode_t(27);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_SWISH_FWD: miopenPointwiseMode_t = miopenPointwiseMode_t(28);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_GELU_APPROX_TANH_FWD: miopenPointwiseMode_t =
        miopenPointwiseMode_t(29);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_RELU_BWD: miopenPointwiseMode_t = miopenPointwiseMode_t(30);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_TANH_BWD: miopenPointwiseMode_t = miopenPointwiseMode_t(31);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_SIGMOID_BWD: miopenPointwiseMode_t = miopenPointwiseMode_t(32);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_ELU_BWD: miopenPointwiseMode_t = miopenPointwiseMode_t(33);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_GELU_BWD: miopenPointwiseMode_t = miopenPointwiseMode_t(34);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_SOFTPLUS_BWD: miopenPointwiseMode_t = miopenPointwiseMode_t(35);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_SWISH_BWD: miopenPointwiseMode_t = miopenPointwiseMode_t(36);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_GELU_APPROX_TANH_BWD: miopenPointwiseMode_t =
        miopenPointwiseMode_t(37);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_CMP_EQ: miopenPointwiseMode_t = miopenPointwiseMode_t(38);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_CMP_NEQ: miopenPointwiseMode_t = miopenPointwiseMode_t(39);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_CMP_GT: miopenPointwiseMode_t = miopenPointwiseMode_t(40);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_CMP_GE: miopenPointwiseMode_t = miopenPointwiseMode_t(41);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_CMP_LT: miopenPointwiseMode_t = miopenPointwiseMode_t(42);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_CMP_LE: miopenPointwiseMode_t = miopenPointwiseMode_t(43);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_LOGICAL_AND: miopenPointwiseMode_t = miopenPointwiseMode_t(44);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_LOGICAL_OR: miopenPointwiseMode_t = miopenPointwiseMode_t(45);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_LOGICAL_NOT: miopenPointwiseMode_t = miopenPointwiseMode_t(46);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_GEN_INDEX: miopenPointwiseMode_t = miopenPointwiseMode_t(47);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_BINARY_SELECT: miopenPointwiseMode_t = miopenPointwiseMode_t(48);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_POINTWISE_RECIPROCAL: miopenPointwiseMode_t = miopenPointwiseMode_t(49);
}
/// Beta: AMD may change or remove it in any release.
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenPointwiseMode_t(pub ::core::ffi::c_uint);
impl miopenRngDistribution_t {
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_RNG_DISTRIBUTION_BERNOULLI: miopenRngDistribution_t =
        miopenRngDistribution_t(0);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_RNG_DISTRIBUTION_UNIFORM: miopenRngDistribution_t = miopenRngDistribution_t(1);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_RNG_DISTRIBUTION_NORMAL: miopenRngDistribution_t = miopenRngDistribution_t(2);
}
/// Beta: AMD may change or remove it in any release.
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenRngDistribution_t(pub ::core::ffi::c_uint);
impl miopenAlphaBetaCase_t {
    /// Beta: AMD may change or remove it in any release.
    pub const DEFAULT: miopenAlphaBetaCase_t = miopenAlphaBetaCase_t(0);
    /// Beta: AMD may change or remove it in any release.
    pub const SCALE: miopenAlphaBetaCase_t = miopenAlphaBetaCase_t(1);
    /// Beta: AMD may change or remove it in any release.
    pub const BILINEAR: miopenAlphaBetaCase_t = miopenAlphaBetaCase_t(2);
    /// Beta: AMD may change or remove it in any release.
    pub const ERROR_STATE: miopenAlphaBetaCase_t = miopenAlphaBetaCase_t(3);
}
/// Beta: AMD may change or remove it in any release.
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenAlphaBetaCase_t(pub ::core::ffi::c_uint);
impl miopenBackendHeurMode_t {
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_HEUR_MODE_INSTANT: miopenBackendHeurMode_t = miopenBackendHeurMode_t(0);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_HEUR_MODE_B: miopenBackendHeurMode_t = miopenBackendHeurMode_t(1);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_HEUR_MODE_FALLBACK: miopenBackendHeurMode_t = miopenBackendHeurMode_t(2);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_HEUR_MODE_A: miopenBackendHeurMode_t = miopenBackendHeurMode_t(3);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_HEUR_MODES_COUNT: miopenBackendHeurMode_t = miopenBackendHeurMode_t(4);
}
/// Beta: AMD may change or remove it in any release.
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenBackendHeurMode_t(pub ::core::ffi::c_uint);
/// Beta: AMD may change or remove it in any release.
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct miopenBackendDescriptor {
    pub _address: u8,
}
/// Beta: AMD may change or remove it in any release.
pub type miopenBackendDescriptor_t = *mut miopenBackendDescriptor;
impl miopenLossReductionMode_t {
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_LOSS_REDUCTION_NONE: miopenLossReductionMode_t = miopenLossReductionMode_t(0);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_LOSS_REDUCTION_SUM: miopenLossReductionMode_t = miopenLossReductionMode_t(1);
    /// Beta: AMD may change or remove it in any release.
    pub const MIOPEN_LOSS_REDUCTION_MEAN: miopenLossReductionMode_t = miopenLossReductionMode_t(2);
}
/// Beta: AMD may change or remove it in any release.
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenLossReductionMode_t(pub ::core::ffi::c_uint);
impl miopenTuningPolicy_t {
    /// Not in ROCm 6.4.
    pub const miopenTuningPolicyNone: miopenTuningPolicy_t = miopenTuningPolicy_t(1);
    /// Not in ROCm 6.4.
    pub const miopenTuningPolicyDbUpdate: miopenTuningPolicy_t = miopenTuningPolicy_t(2);
    /// Not in ROCm 6.4.
    pub const miopenTuningPolicySearch: miopenTuningPolicy_t = miopenTuningPolicy_t(3);
    /// Not in ROCm 6.4.
    pub const miopenTuningPolicySearchDbUpdate: miopenTuningPolicy_t = miopenTuningPolicy_t(4);
    /// Not in ROCm 6.4.
    pub const miopenTuningPolicyDbClean: miopenTuningPolicy_t = miopenTuningPolicy_t(5);
}
/// Not in ROCm 6.4.
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct miopenTuningPolicy_t(pub ::core::ffi::c_uint);
