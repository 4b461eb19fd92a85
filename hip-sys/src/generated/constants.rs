// Generated with bindgen by `cargo xtask bindings`. Do not edit.
// Derived from the HIP headers of ROCm 7.2.4, copyright Advanced Micro Devices, Inc.,
// under the MIT licence: see hip-sys/LICENSE-HIP.

pub const HIP_TRSA_OVERRIDE_FORMAT: u32 = 1;
pub const HIP_TRSF_READ_AS_INTEGER: u32 = 1;
pub const HIP_TRSF_NORMALIZED_COORDINATES: u32 = 2;
pub const HIP_TRSF_SRGB: u32 = 16;
pub const hipTextureType1D: u32 = 1;
pub const hipTextureType2D: u32 = 2;
pub const hipTextureType3D: u32 = 3;
pub const hipTextureTypeCubemap: u32 = 12;
pub const hipTextureType1DLayered: u32 = 241;
pub const hipTextureType2DLayered: u32 = 242;
pub const hipTextureTypeCubemapLayered: u32 = 252;
pub const HIP_IMAGE_OBJECT_SIZE_DWORD: u32 = 12;
pub const HIP_SAMPLER_OBJECT_SIZE_DWORD: u32 = 8;
pub const HIP_SAMPLER_OBJECT_OFFSET_DWORD: u32 = 12;
pub const HIP_TEXTURE_OBJECT_SIZE_DWORD: u32 = 20;
/// **Unsafe to use with HIP 5.2 or 5.7**, where it is 0, not 1.
pub const hipIpcMemLazyEnablePeerAccess: u32 = 1;
pub const HIP_IPC_HANDLE_SIZE: u32 = 64;
pub const hipStreamDefault: u32 = 0;
pub const hipStreamNonBlocking: u32 = 1;
pub const hipEventDefault: u32 = 0;
pub const hipEventBlockingSync: u32 = 1;
pub const hipEventDisableTiming: u32 = 2;
pub const hipEventInterprocess: u32 = 4;
/// Not in HIP 5.2 or 5.7.
pub const hipEventRecordDefault: u32 = 0;
/// Not in HIP 5.2 or 5.7.
pub const hipEventRecordExternal: u32 = 1;
/// Not in HIP 5.2 or 5.7.
pub const hipEventWaitDefault: u32 = 0;
/// Not in HIP 5.2 or 5.7.
pub const hipEventWaitExternal: u32 = 1;
/// Not in HIP 5.2.
pub const hipEventDisableSystemFence: u32 = 536870912;
pub const hipEventReleaseToDevice: u32 = 1073741824;
pub const hipEventReleaseToSystem: u32 = 2147483648;
/// Not in HIP 5.2, 5.7 or 6.4.
pub const hipEnableDefault: u32 = 0;
/// Not in HIP 5.2, 5.7 or 6.4.
pub const hipEnableLegacyStream: u32 = 1;
/// Not in HIP 5.2, 5.7 or 6.4.
pub const hipEnablePerThreadDefaultStream: u32 = 2;
/// Not in HIP 5.2 or 5.7.
pub const hipHostAllocDefault: u32 = 0;
pub const hipHostMallocDefault: u32 = 0;
/// Not in HIP 5.2 or 5.7.
pub const hipHostAllocPortable: u32 = 1;
pub const hipHostMallocPortable: u32 = 1;
/// Not in HIP 5.2 or 5.7.
pub const hipHostAllocMapped: u32 = 2;
pub const hipHostMallocMapped: u32 = 2;
/// Not in HIP 5.2 or 5.7.
pub const hipHostAllocWriteCombined: u32 = 4;
pub const hipHostMallocWriteCombined: u32 = 4;
/// Not in HIP 5.2, 5.7 or 6.4.
pub const hipHostMallocUncached: u32 = 268435456;
/// Not in HIP 5.2, 5.7 or 6.4.
pub const hipHostAllocUncached: u32 = 268435456;
pub const hipHostMallocNumaUser: u32 = 536870912;
pub const hipHostMallocCoherent: u32 = 1073741824;
pub const hipHostMallocNonCoherent: u32 = 2147483648;
pub const hipMemAttachGlobal: u32 = 1;
pub const hipMemAttachHost: u32 = 2;
pub const hipMemAttachSingle: u32 = 4;
pub const hipDeviceMallocDefault: u32 = 0;
pub const hipDeviceMallocFinegrained: u32 = 1;
pub const hipMallocSignalMemory: u32 = 2;
/// Not in HIP 5.2.
pub const hipDeviceMallocUncached: u32 = 3;
/// Not in HIP 5.2 or 5.7.
pub const hipDeviceMallocContiguous: u32 = 4;
pub const hipHostRegisterDefault: u32 = 0;
pub const hipHostRegisterPortable: u32 = 1;
pub const hipHostRegisterMapped: u32 = 2;
pub const hipHostRegisterIoMemory: u32 = 4;
/// Not in HIP 5.2.
pub const hipHostRegisterReadOnly: u32 = 8;
pub const hipExtHostRegisterCoarseGrained: u32 = 8;
/// Not in HIP 5.2, 5.7 or 6.4.
pub const hipExtHostRegisterUncached: u32 = 2147483648;
pub const hipDeviceScheduleAuto: u32 = 0;
pub const hipDeviceScheduleSpin: u32 = 1;
pub const hipDeviceScheduleYield: u32 = 2;
pub const hipDeviceScheduleBlockingSync: u32 = 4;
pub const hipDeviceScheduleMask: u32 = 7;
pub const hipDeviceMapHost: u32 = 8;
/// **Unsafe to use with HIP 5.2**, where it is 22, not 16.
pub const hipDeviceLmemResizeToMax: u32 = 16;
pub const hipArrayDefault: u32 = 0;
pub const hipArrayLayered: u32 = 1;
pub const hipArraySurfaceLoadStore: u32 = 2;
pub const hipArrayCubemap: u32 = 4;
pub const hipArrayTextureGather: u32 = 8;
pub const hipOccupancyDefault: u32 = 0;
/// Not in HIP 5.2.
pub const hipOccupancyDisableCachingOverride: u32 = 1;
pub const hipCooperativeLaunchMultiDeviceNoPreSync: u32 = 1;
pub const hipCooperativeLaunchMultiDeviceNoPostSync: u32 = 2;
pub const hipExtAnyOrderLaunch: u32 = 1;
pub const hipStreamWaitValueGte: u32 = 0;
pub const hipStreamWaitValueEq: u32 = 1;
pub const hipStreamWaitValueAnd: u32 = 2;
pub const hipStreamWaitValueNor: u32 = 3;
/// Not in HIP 5.2.
pub const hipExternalMemoryDedicated: u32 = 1;
/// Not in HIP 5.2 or 5.7.
pub const hipGraphKernelNodePortDefault: u32 = 0;
/// Not in HIP 5.2 or 5.7.
pub const hipGraphKernelNodePortLaunchCompletion: u32 = 2;
/// Not in HIP 5.2 or 5.7.
pub const hipGraphKernelNodePortProgrammatic: u32 = 1;
