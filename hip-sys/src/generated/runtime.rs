// Generated with bindgen by `cargo xtask bindings`. Do not edit.
// Derived from the HIP headers of ROCm 7.2.4, copyright Advanced Micro Devices, Inc.,
// under the MIT licence: see hip-sys/LICENSE-HIP.

functions! {
    impl Api;

    type PFN_hipCreateChannelDesc =
    fn hipCreateChannelDesc(
        x: ::core::ffi::c_int,
        y: ::core::ffi::c_int,
        z: ::core::ffi::c_int,
        w: ::core::ffi::c_int,
        f: hipChannelFormatKind,
    ) -> hipChannelFormatDesc;
    type PFN_hipInit =
    fn hipInit(flags: ::core::ffi::c_uint) -> hipError_t;
    type PFN_hipDriverGetVersion =
    fn hipDriverGetVersion(driverVersion: *mut ::core::ffi::c_int) -> hipError_t;
    type PFN_hipRuntimeGetVersion =
    fn hipRuntimeGetVersion(runtimeVersion: *mut ::core::ffi::c_int) -> hipError_t;
    type PFN_hipDeviceGet =
    fn hipDeviceGet(device: *mut hipDevice_t, ordinal: ::core::ffi::c_int) -> hipError_t;
    type PFN_hipDeviceComputeCapability =
    fn hipDeviceComputeCapability(
        major: *mut ::core::ffi::c_int,
        minor: *mut ::core::ffi::c_int,
        device: hipDevice_t,
    ) -> hipError_t;
    type PFN_hipDeviceGetName =
    fn hipDeviceGetName(
        name: *mut ::core::ffi::c_char,
        len: ::core::ffi::c_int,
        device: hipDevice_t,
    ) -> hipError_t;
    type PFN_hipDeviceGetUuid =
    fn hipDeviceGetUuid(uuid: *mut hipUUID, device: hipDevice_t) -> hipError_t;
    type PFN_hipDeviceGetP2PAttribute =
    fn hipDeviceGetP2PAttribute(
        value: *mut ::core::ffi::c_int,
        attr: hipDeviceP2PAttr,
        srcDevice: ::core::ffi::c_int,
        dstDevice: ::core::ffi::c_int,
    ) -> hipError_t;
    type PFN_hipDeviceGetPCIBusId =
    fn hipDeviceGetPCIBusId(
        pciBusId: *mut ::core::ffi::c_char,
        len: ::core::ffi::c_int,
        device: ::core::ffi::c_int,
    ) -> hipError_t;
    type PFN_hipDeviceGetByPCIBusId =
    fn hipDeviceGetByPCIBusId(
        device: *mut ::core::ffi::c_int,
        pciBusId: *const ::core::ffi::c_char,
    ) -> hipError_t;
    type PFN_hipDeviceTotalMem =
    fn hipDeviceTotalMem(bytes: *mut usize, device: hipDevice_t) -> hipError_t;
    type PFN_hipDeviceSynchronize =
    fn hipDeviceSynchronize() -> hipError_t;
    type PFN_hipDeviceReset =
    fn hipDeviceReset() -> hipError_t;
    type PFN_hipSetDevice =
    fn hipSetDevice(deviceId: ::core::ffi::c_int) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipSetValidDevices =
    fn hipSetValidDevices(
        device_arr: *mut ::core::ffi::c_int,
        len: ::core::ffi::c_int,
    ) -> hipError_t;
    type PFN_hipGetDevice =
    fn hipGetDevice(deviceId: *mut ::core::ffi::c_int) -> hipError_t;
    type PFN_hipGetDeviceCount =
    fn hipGetDeviceCount(count: *mut ::core::ffi::c_int) -> hipError_t;
    type PFN_hipDeviceGetAttribute =
    fn hipDeviceGetAttribute(
        pi: *mut ::core::ffi::c_int,
        attr: hipDeviceAttribute_t,
        deviceId: ::core::ffi::c_int,
    ) -> hipError_t;
    type PFN_hipDeviceGetDefaultMemPool =
    fn hipDeviceGetDefaultMemPool(
        mem_pool: *mut hipMemPool_t,
        device: ::core::ffi::c_int,
    ) -> hipError_t;
    type PFN_hipDeviceSetMemPool =
    fn hipDeviceSetMemPool(device: ::core::ffi::c_int, mem_pool: hipMemPool_t) -> hipError_t;
    type PFN_hipDeviceGetMemPool =
    fn hipDeviceGetMemPool(
        mem_pool: *mut hipMemPool_t,
        device: ::core::ffi::c_int,
    ) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipGetDevicePropertiesR0600 =
    fn hipGetDevicePropertiesR0600(
        prop: *mut hipDeviceProp_tR0600,
        deviceId: ::core::ffi::c_int,
    ) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    ///
    /// **Unsafe to use with HIP 6.4**, where it is `hipError_t(void**, int32)`.
    type PFN_hipDeviceGetTexture1DLinearMaxWidth =
    fn hipDeviceGetTexture1DLinearMaxWidth(
        max_width: *mut usize,
        desc: *const hipChannelFormatDesc,
        device: ::core::ffi::c_int,
    ) -> hipError_t;
    type PFN_hipDeviceSetCacheConfig =
    fn hipDeviceSetCacheConfig(cacheConfig: hipFuncCache_t) -> hipError_t;
    type PFN_hipDeviceGetCacheConfig =
    fn hipDeviceGetCacheConfig(cacheConfig: *mut hipFuncCache_t) -> hipError_t;
    type PFN_hipDeviceGetLimit =
    fn hipDeviceGetLimit(pValue: *mut usize, limit: hipLimit_t) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipDeviceSetLimit =
    fn hipDeviceSetLimit(limit: hipLimit_t, value: usize) -> hipError_t;
    type PFN_hipDeviceGetSharedMemConfig =
    fn hipDeviceGetSharedMemConfig(pConfig: *mut hipSharedMemConfig) -> hipError_t;
    type PFN_hipGetDeviceFlags =
    fn hipGetDeviceFlags(flags: *mut ::core::ffi::c_uint) -> hipError_t;
    type PFN_hipDeviceSetSharedMemConfig =
    fn hipDeviceSetSharedMemConfig(config: hipSharedMemConfig) -> hipError_t;
    type PFN_hipSetDeviceFlags =
    fn hipSetDeviceFlags(flags: ::core::ffi::c_uint) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipChooseDeviceR0600 =
    fn hipChooseDeviceR0600(
        device: *mut ::core::ffi::c_int,
        prop: *const hipDeviceProp_tR0600,
    ) -> hipError_t;
    type PFN_hipExtGetLinkTypeAndHopCount =
    fn hipExtGetLinkTypeAndHopCount(
        device1: ::core::ffi::c_int,
        device2: ::core::ffi::c_int,
        linktype: *mut u32,
        hopcount: *mut u32,
    ) -> hipError_t;
    type PFN_hipIpcGetMemHandle =
    fn hipIpcGetMemHandle(
        handle: *mut hipIpcMemHandle_t,
        devPtr: *mut ::core::ffi::c_void,
    ) -> hipError_t;
    type PFN_hipIpcOpenMemHandle =
    fn hipIpcOpenMemHandle(
        devPtr: *mut *mut ::core::ffi::c_void,
        handle: hipIpcMemHandle_t,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    type PFN_hipIpcCloseMemHandle =
    fn hipIpcCloseMemHandle(devPtr: *mut ::core::ffi::c_void) -> hipError_t;
    type PFN_hipIpcGetEventHandle =
    fn hipIpcGetEventHandle(handle: *mut hipIpcEventHandle_t, event: hipEvent_t) -> hipError_t;
    type PFN_hipIpcOpenEventHandle =
    fn hipIpcOpenEventHandle(event: *mut hipEvent_t, handle: hipIpcEventHandle_t)
    -> hipError_t;
    type PFN_hipFuncSetAttribute =
    fn hipFuncSetAttribute(
        func: *const ::core::ffi::c_void,
        attr: hipFuncAttribute,
        value: ::core::ffi::c_int,
    ) -> hipError_t;
    type PFN_hipFuncSetCacheConfig =
    fn hipFuncSetCacheConfig(
        func: *const ::core::ffi::c_void,
        config: hipFuncCache_t,
    ) -> hipError_t;
    type PFN_hipFuncSetSharedMemConfig =
    fn hipFuncSetSharedMemConfig(
        func: *const ::core::ffi::c_void,
        config: hipSharedMemConfig,
    ) -> hipError_t;
    type PFN_hipGetLastError =
    fn hipGetLastError() -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipExtGetLastError =
    fn hipExtGetLastError() -> hipError_t;
    type PFN_hipPeekAtLastError =
    fn hipPeekAtLastError() -> hipError_t;
    type PFN_hipGetErrorName =
    fn hipGetErrorName(hip_error: hipError_t) -> *const ::core::ffi::c_char;
    type PFN_hipGetErrorString =
    fn hipGetErrorString(hipError: hipError_t) -> *const ::core::ffi::c_char;
    /// Not in HIP 5.2.
    type PFN_hipDrvGetErrorName =
    fn hipDrvGetErrorName(
        hipError: hipError_t,
        errorString: *mut *const ::core::ffi::c_char,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipDrvGetErrorString =
    fn hipDrvGetErrorString(
        hipError: hipError_t,
        errorString: *mut *const ::core::ffi::c_char,
    ) -> hipError_t;
    type PFN_hipStreamCreate =
    fn hipStreamCreate(stream: *mut hipStream_t) -> hipError_t;
    type PFN_hipStreamCreateWithFlags =
    fn hipStreamCreateWithFlags(
        stream: *mut hipStream_t,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    type PFN_hipStreamCreateWithPriority =
    fn hipStreamCreateWithPriority(
        stream: *mut hipStream_t,
        flags: ::core::ffi::c_uint,
        priority: ::core::ffi::c_int,
    ) -> hipError_t;
    type PFN_hipDeviceGetStreamPriorityRange =
    fn hipDeviceGetStreamPriorityRange(
        leastPriority: *mut ::core::ffi::c_int,
        greatestPriority: *mut ::core::ffi::c_int,
    ) -> hipError_t;
    type PFN_hipStreamDestroy =
    fn hipStreamDestroy(stream: hipStream_t) -> hipError_t;
    type PFN_hipStreamQuery =
    fn hipStreamQuery(stream: hipStream_t) -> hipError_t;
    type PFN_hipStreamSynchronize =
    fn hipStreamSynchronize(stream: hipStream_t) -> hipError_t;
    type PFN_hipStreamWaitEvent =
    fn hipStreamWaitEvent(
        stream: hipStream_t,
        event: hipEvent_t,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    type PFN_hipStreamGetFlags =
    fn hipStreamGetFlags(stream: hipStream_t, flags: *mut ::core::ffi::c_uint) -> hipError_t;
    /// Not in HIP 5.2, 5.7 or 6.4.
    type PFN_hipStreamGetId =
    fn hipStreamGetId(
        stream: hipStream_t,
        streamId: *mut ::core::ffi::c_ulonglong,
    ) -> hipError_t;
    type PFN_hipStreamGetPriority =
    fn hipStreamGetPriority(
        stream: hipStream_t,
        priority: *mut ::core::ffi::c_int,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipStreamGetDevice =
    fn hipStreamGetDevice(stream: hipStream_t, device: *mut hipDevice_t) -> hipError_t;
    type PFN_hipExtStreamCreateWithCUMask =
    fn hipExtStreamCreateWithCUMask(
        stream: *mut hipStream_t,
        cuMaskSize: u32,
        cuMask: *const u32,
    ) -> hipError_t;
    type PFN_hipExtStreamGetCUMask =
    fn hipExtStreamGetCUMask(
        stream: hipStream_t,
        cuMaskSize: u32,
        cuMask: *mut u32,
    ) -> hipError_t;
    type PFN_hipStreamAddCallback =
    fn hipStreamAddCallback(
        stream: hipStream_t,
        callback: hipStreamCallback_t,
        userData: *mut ::core::ffi::c_void,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    /// Not in HIP 5.2, 5.7 or 6.4.
    type PFN_hipStreamSetAttribute =
    fn hipStreamSetAttribute(
        stream: hipStream_t,
        attr: hipLaunchAttributeID,
        value: *const hipLaunchAttributeValue,
    ) -> hipError_t;
    /// Not in HIP 5.2, 5.7 or 6.4.
    type PFN_hipStreamGetAttribute =
    fn hipStreamGetAttribute(
        stream: hipStream_t,
        attr: hipLaunchAttributeID,
        value_out: *mut hipLaunchAttributeValue,
    ) -> hipError_t;
    /// Not in HIP 5.2, 5.7 or 6.4.
    type PFN_hipStreamCopyAttributes =
    fn hipStreamCopyAttributes(dst: hipStream_t, src: hipStream_t) -> hipError_t;
    type PFN_hipStreamWaitValue32 =
    fn hipStreamWaitValue32(
        stream: hipStream_t,
        ptr: *mut ::core::ffi::c_void,
        value: u32,
        flags: ::core::ffi::c_uint,
        mask: u32,
    ) -> hipError_t;
    type PFN_hipStreamWaitValue64 =
    fn hipStreamWaitValue64(
        stream: hipStream_t,
        ptr: *mut ::core::ffi::c_void,
        value: u64,
        flags: ::core::ffi::c_uint,
        mask: u64,
    ) -> hipError_t;
    type PFN_hipStreamWriteValue32 =
    fn hipStreamWriteValue32(
        stream: hipStream_t,
        ptr: *mut ::core::ffi::c_void,
        value: u32,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    type PFN_hipStreamWriteValue64 =
    fn hipStreamWriteValue64(
        stream: hipStream_t,
        ptr: *mut ::core::ffi::c_void,
        value: u64,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipStreamBatchMemOp =
    fn hipStreamBatchMemOp(
        stream: hipStream_t,
        count: ::core::ffi::c_uint,
        paramArray: *mut hipStreamBatchMemOpParams,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipGraphAddBatchMemOpNode =
    fn hipGraphAddBatchMemOpNode(
        phGraphNode: *mut hipGraphNode_t,
        hGraph: hipGraph_t,
        dependencies: *const hipGraphNode_t,
        numDependencies: usize,
        nodeParams: *const hipBatchMemOpNodeParams,
    ) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipGraphBatchMemOpNodeGetParams =
    fn hipGraphBatchMemOpNodeGetParams(
        hNode: hipGraphNode_t,
        nodeParams_out: *mut hipBatchMemOpNodeParams,
    ) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipGraphBatchMemOpNodeSetParams =
    fn hipGraphBatchMemOpNodeSetParams(
        hNode: hipGraphNode_t,
        nodeParams: *mut hipBatchMemOpNodeParams,
    ) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipGraphExecBatchMemOpNodeSetParams =
    fn hipGraphExecBatchMemOpNodeSetParams(
        hGraphExec: hipGraphExec_t,
        hNode: hipGraphNode_t,
        nodeParams: *const hipBatchMemOpNodeParams,
    ) -> hipError_t;
    type PFN_hipEventCreateWithFlags =
    fn hipEventCreateWithFlags(
        event: *mut hipEvent_t,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    type PFN_hipEventCreate =
    fn hipEventCreate(event: *mut hipEvent_t) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipEventRecordWithFlags =
    fn hipEventRecordWithFlags(
        event: hipEvent_t,
        stream: hipStream_t,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    type PFN_hipEventRecord =
    fn hipEventRecord(event: hipEvent_t, stream: hipStream_t) -> hipError_t;
    type PFN_hipEventDestroy =
    fn hipEventDestroy(event: hipEvent_t) -> hipError_t;
    type PFN_hipEventSynchronize =
    fn hipEventSynchronize(event: hipEvent_t) -> hipError_t;
    type PFN_hipEventElapsedTime =
    fn hipEventElapsedTime(ms: *mut f32, start: hipEvent_t, stop: hipEvent_t) -> hipError_t;
    type PFN_hipEventQuery =
    fn hipEventQuery(event: hipEvent_t) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipPointerSetAttribute =
    fn hipPointerSetAttribute(
        value: *const ::core::ffi::c_void,
        attribute: hipPointer_attribute,
        ptr: hipDeviceptr_t,
    ) -> hipError_t;
    /// **Unsafe to use with HIP 5.2 or 5.7**, where it uses [`hipPointerAttribute_t`], which
    /// differs.
    type PFN_hipPointerGetAttributes =
    fn hipPointerGetAttributes(
        attributes: *mut hipPointerAttribute_t,
        ptr: *const ::core::ffi::c_void,
    ) -> hipError_t;
    type PFN_hipPointerGetAttribute =
    fn hipPointerGetAttribute(
        data: *mut ::core::ffi::c_void,
        attribute: hipPointer_attribute,
        ptr: hipDeviceptr_t,
    ) -> hipError_t;
    type PFN_hipDrvPointerGetAttributes =
    fn hipDrvPointerGetAttributes(
        numAttributes: ::core::ffi::c_uint,
        attributes: *mut hipPointer_attribute,
        data: *mut *mut ::core::ffi::c_void,
        ptr: hipDeviceptr_t,
    ) -> hipError_t;
    /// **Unsafe to use with HIP 5.2 or 5.7**, where it uses [`hipExternalSemaphoreHandleDesc_st`],
    /// which differs.
    type PFN_hipImportExternalSemaphore =
    fn hipImportExternalSemaphore(
        extSem_out: *mut hipExternalSemaphore_t,
        semHandleDesc: *const hipExternalSemaphoreHandleDesc,
    ) -> hipError_t;
    /// **Unsafe to use with HIP 5.2 or 5.7**, where it uses
    /// [`hipExternalSemaphoreSignalParams_st`], which differs.
    type PFN_hipSignalExternalSemaphoresAsync =
    fn hipSignalExternalSemaphoresAsync(
        extSemArray: *const hipExternalSemaphore_t,
        paramsArray: *const hipExternalSemaphoreSignalParams,
        numExtSems: ::core::ffi::c_uint,
        stream: hipStream_t,
    ) -> hipError_t;
    /// **Unsafe to use with HIP 5.2 or 5.7**, where it uses [`hipExternalSemaphoreWaitParams_st`],
    /// which differs.
    type PFN_hipWaitExternalSemaphoresAsync =
    fn hipWaitExternalSemaphoresAsync(
        extSemArray: *const hipExternalSemaphore_t,
        paramsArray: *const hipExternalSemaphoreWaitParams,
        numExtSems: ::core::ffi::c_uint,
        stream: hipStream_t,
    ) -> hipError_t;
    type PFN_hipDestroyExternalSemaphore =
    fn hipDestroyExternalSemaphore(extSem: hipExternalSemaphore_t) -> hipError_t;
    /// **Unsafe to use with HIP 5.2 or 5.7**, where it uses [`hipExternalMemoryHandleDesc_st`],
    /// which differs.
    type PFN_hipImportExternalMemory =
    fn hipImportExternalMemory(
        extMem_out: *mut hipExternalMemory_t,
        memHandleDesc: *const hipExternalMemoryHandleDesc,
    ) -> hipError_t;
    /// **Unsafe to use with HIP 5.2 or 5.7**, where it uses [`hipExternalMemoryBufferDesc_st`],
    /// which differs.
    type PFN_hipExternalMemoryGetMappedBuffer =
    fn hipExternalMemoryGetMappedBuffer(
        devPtr: *mut *mut ::core::ffi::c_void,
        extMem: hipExternalMemory_t,
        bufferDesc: *const hipExternalMemoryBufferDesc,
    ) -> hipError_t;
    type PFN_hipDestroyExternalMemory =
    fn hipDestroyExternalMemory(extMem: hipExternalMemory_t) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipExternalMemoryGetMappedMipmappedArray =
    fn hipExternalMemoryGetMappedMipmappedArray(
        mipmap: *mut hipMipmappedArray_t,
        extMem: hipExternalMemory_t,
        mipmapDesc: *const hipExternalMemoryMipmappedArrayDesc,
    ) -> hipError_t;
    type PFN_hipMalloc =
    fn hipMalloc(ptr: *mut *mut ::core::ffi::c_void, size: usize) -> hipError_t;
    type PFN_hipExtMallocWithFlags =
    fn hipExtMallocWithFlags(
        ptr: *mut *mut ::core::ffi::c_void,
        sizeBytes: usize,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    type PFN_hipMallocHost =
    fn hipMallocHost(ptr: *mut *mut ::core::ffi::c_void, size: usize) -> hipError_t;
    type PFN_hipMemAllocHost =
    fn hipMemAllocHost(ptr: *mut *mut ::core::ffi::c_void, size: usize) -> hipError_t;
    type PFN_hipHostMalloc =
    fn hipHostMalloc(
        ptr: *mut *mut ::core::ffi::c_void,
        size: usize,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    type PFN_hipMallocManaged =
    fn hipMallocManaged(
        dev_ptr: *mut *mut ::core::ffi::c_void,
        size: usize,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    type PFN_hipMemPrefetchAsync =
    fn hipMemPrefetchAsync(
        dev_ptr: *const ::core::ffi::c_void,
        count: usize,
        device: ::core::ffi::c_int,
        stream: hipStream_t,
    ) -> hipError_t;
    /// Not in HIP 5.2, 5.7 or 6.4.
    type PFN_hipMemPrefetchAsync_v2 =
    fn hipMemPrefetchAsync_v2(
        dev_ptr: *const ::core::ffi::c_void,
        count: usize,
        location: hipMemLocation,
        flags: ::core::ffi::c_uint,
        stream: hipStream_t,
    ) -> hipError_t;
    type PFN_hipMemAdvise =
    fn hipMemAdvise(
        dev_ptr: *const ::core::ffi::c_void,
        count: usize,
        advice: hipMemoryAdvise,
        device: ::core::ffi::c_int,
    ) -> hipError_t;
    /// Not in HIP 5.2, 5.7 or 6.4.
    type PFN_hipMemAdvise_v2 =
    fn hipMemAdvise_v2(
        dev_ptr: *const ::core::ffi::c_void,
        count: usize,
        advice: hipMemoryAdvise,
        location: hipMemLocation,
    ) -> hipError_t;
    type PFN_hipMemRangeGetAttribute =
    fn hipMemRangeGetAttribute(
        data: *mut ::core::ffi::c_void,
        data_size: usize,
        attribute: hipMemRangeAttribute,
        dev_ptr: *const ::core::ffi::c_void,
        count: usize,
    ) -> hipError_t;
    type PFN_hipMemRangeGetAttributes =
    fn hipMemRangeGetAttributes(
        data: *mut *mut ::core::ffi::c_void,
        data_sizes: *mut usize,
        attributes: *mut hipMemRangeAttribute,
        num_attributes: usize,
        dev_ptr: *const ::core::ffi::c_void,
        count: usize,
    ) -> hipError_t;
    type PFN_hipStreamAttachMemAsync =
    fn hipStreamAttachMemAsync(
        stream: hipStream_t,
        dev_ptr: *mut ::core::ffi::c_void,
        length: usize,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    type PFN_hipMallocAsync =
    fn hipMallocAsync(
        dev_ptr: *mut *mut ::core::ffi::c_void,
        size: usize,
        stream: hipStream_t,
    ) -> hipError_t;
    type PFN_hipFreeAsync =
    fn hipFreeAsync(dev_ptr: *mut ::core::ffi::c_void, stream: hipStream_t) -> hipError_t;
    type PFN_hipMemPoolTrimTo =
    fn hipMemPoolTrimTo(mem_pool: hipMemPool_t, min_bytes_to_hold: usize) -> hipError_t;
    type PFN_hipMemPoolSetAttribute =
    fn hipMemPoolSetAttribute(
        mem_pool: hipMemPool_t,
        attr: hipMemPoolAttr,
        value: *mut ::core::ffi::c_void,
    ) -> hipError_t;
    type PFN_hipMemPoolGetAttribute =
    fn hipMemPoolGetAttribute(
        mem_pool: hipMemPool_t,
        attr: hipMemPoolAttr,
        value: *mut ::core::ffi::c_void,
    ) -> hipError_t;
    type PFN_hipMemPoolSetAccess =
    fn hipMemPoolSetAccess(
        mem_pool: hipMemPool_t,
        desc_list: *const hipMemAccessDesc,
        count: usize,
    ) -> hipError_t;
    type PFN_hipMemPoolGetAccess =
    fn hipMemPoolGetAccess(
        flags: *mut hipMemAccessFlags,
        mem_pool: hipMemPool_t,
        location: *mut hipMemLocation,
    ) -> hipError_t;
    /// **Unsafe to use with HIP 5.2 or 5.7**, where it uses [`hipMemPoolProps`], which differs.
    type PFN_hipMemPoolCreate =
    fn hipMemPoolCreate(
        mem_pool: *mut hipMemPool_t,
        pool_props: *const hipMemPoolProps,
    ) -> hipError_t;
    type PFN_hipMemPoolDestroy =
    fn hipMemPoolDestroy(mem_pool: hipMemPool_t) -> hipError_t;
    type PFN_hipMallocFromPoolAsync =
    fn hipMallocFromPoolAsync(
        dev_ptr: *mut *mut ::core::ffi::c_void,
        size: usize,
        mem_pool: hipMemPool_t,
        stream: hipStream_t,
    ) -> hipError_t;
    type PFN_hipMemPoolExportToShareableHandle =
    fn hipMemPoolExportToShareableHandle(
        shared_handle: *mut ::core::ffi::c_void,
        mem_pool: hipMemPool_t,
        handle_type: hipMemAllocationHandleType,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    type PFN_hipMemPoolImportFromShareableHandle =
    fn hipMemPoolImportFromShareableHandle(
        mem_pool: *mut hipMemPool_t,
        shared_handle: *mut ::core::ffi::c_void,
        handle_type: hipMemAllocationHandleType,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    type PFN_hipMemPoolExportPointer =
    fn hipMemPoolExportPointer(
        export_data: *mut hipMemPoolPtrExportData,
        dev_ptr: *mut ::core::ffi::c_void,
    ) -> hipError_t;
    type PFN_hipMemPoolImportPointer =
    fn hipMemPoolImportPointer(
        dev_ptr: *mut *mut ::core::ffi::c_void,
        mem_pool: hipMemPool_t,
        export_data: *mut hipMemPoolPtrExportData,
    ) -> hipError_t;
    type PFN_hipHostAlloc =
    fn hipHostAlloc(
        ptr: *mut *mut ::core::ffi::c_void,
        size: usize,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    type PFN_hipHostGetDevicePointer =
    fn hipHostGetDevicePointer(
        devPtr: *mut *mut ::core::ffi::c_void,
        hstPtr: *mut ::core::ffi::c_void,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    type PFN_hipHostGetFlags =
    fn hipHostGetFlags(
        flagsPtr: *mut ::core::ffi::c_uint,
        hostPtr: *mut ::core::ffi::c_void,
    ) -> hipError_t;
    type PFN_hipHostRegister =
    fn hipHostRegister(
        hostPtr: *mut ::core::ffi::c_void,
        sizeBytes: usize,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    type PFN_hipHostUnregister =
    fn hipHostUnregister(hostPtr: *mut ::core::ffi::c_void) -> hipError_t;
    type PFN_hipMallocPitch =
    fn hipMallocPitch(
        ptr: *mut *mut ::core::ffi::c_void,
        pitch: *mut usize,
        width: usize,
        height: usize,
    ) -> hipError_t;
    type PFN_hipMemAllocPitch =
    fn hipMemAllocPitch(
        dptr: *mut hipDeviceptr_t,
        pitch: *mut usize,
        widthInBytes: usize,
        height: usize,
        elementSizeBytes: ::core::ffi::c_uint,
    ) -> hipError_t;
    type PFN_hipFree =
    fn hipFree(ptr: *mut ::core::ffi::c_void) -> hipError_t;
    type PFN_hipFreeHost =
    fn hipFreeHost(ptr: *mut ::core::ffi::c_void) -> hipError_t;
    type PFN_hipHostFree =
    fn hipHostFree(ptr: *mut ::core::ffi::c_void) -> hipError_t;
    type PFN_hipMemcpy =
    fn hipMemcpy(
        dst: *mut ::core::ffi::c_void,
        src: *const ::core::ffi::c_void,
        sizeBytes: usize,
        kind: hipMemcpyKind,
    ) -> hipError_t;
    type PFN_hipMemcpyWithStream =
    fn hipMemcpyWithStream(
        dst: *mut ::core::ffi::c_void,
        src: *const ::core::ffi::c_void,
        sizeBytes: usize,
        kind: hipMemcpyKind,
        stream: hipStream_t,
    ) -> hipError_t;
    type PFN_hipMemcpyHtoD =
    fn hipMemcpyHtoD(
        dst: hipDeviceptr_t,
        src: *const ::core::ffi::c_void,
        sizeBytes: usize,
    ) -> hipError_t;
    type PFN_hipMemcpyDtoH =
    fn hipMemcpyDtoH(
        dst: *mut ::core::ffi::c_void,
        src: hipDeviceptr_t,
        sizeBytes: usize,
    ) -> hipError_t;
    type PFN_hipMemcpyDtoD =
    fn hipMemcpyDtoD(dst: hipDeviceptr_t, src: hipDeviceptr_t, sizeBytes: usize) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipMemcpyAtoD =
    fn hipMemcpyAtoD(
        dstDevice: hipDeviceptr_t,
        srcArray: hipArray_t,
        srcOffset: usize,
        ByteCount: usize,
    ) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipMemcpyDtoA =
    fn hipMemcpyDtoA(
        dstArray: hipArray_t,
        dstOffset: usize,
        srcDevice: hipDeviceptr_t,
        ByteCount: usize,
    ) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipMemcpyAtoA =
    fn hipMemcpyAtoA(
        dstArray: hipArray_t,
        dstOffset: usize,
        srcArray: hipArray_t,
        srcOffset: usize,
        ByteCount: usize,
    ) -> hipError_t;
    type PFN_hipMemcpyHtoDAsync =
    fn hipMemcpyHtoDAsync(
        dst: hipDeviceptr_t,
        src: *const ::core::ffi::c_void,
        sizeBytes: usize,
        stream: hipStream_t,
    ) -> hipError_t;
    type PFN_hipMemcpyDtoHAsync =
    fn hipMemcpyDtoHAsync(
        dst: *mut ::core::ffi::c_void,
        src: hipDeviceptr_t,
        sizeBytes: usize,
        stream: hipStream_t,
    ) -> hipError_t;
    type PFN_hipMemcpyDtoDAsync =
    fn hipMemcpyDtoDAsync(
        dst: hipDeviceptr_t,
        src: hipDeviceptr_t,
        sizeBytes: usize,
        stream: hipStream_t,
    ) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipMemcpyAtoHAsync =
    fn hipMemcpyAtoHAsync(
        dstHost: *mut ::core::ffi::c_void,
        srcArray: hipArray_t,
        srcOffset: usize,
        ByteCount: usize,
        stream: hipStream_t,
    ) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipMemcpyHtoAAsync =
    fn hipMemcpyHtoAAsync(
        dstArray: hipArray_t,
        dstOffset: usize,
        srcHost: *const ::core::ffi::c_void,
        ByteCount: usize,
        stream: hipStream_t,
    ) -> hipError_t;
    type PFN_hipModuleGetGlobal =
    fn hipModuleGetGlobal(
        dptr: *mut hipDeviceptr_t,
        bytes: *mut usize,
        hmod: hipModule_t,
        name: *const ::core::ffi::c_char,
    ) -> hipError_t;
    type PFN_hipGetSymbolAddress =
    fn hipGetSymbolAddress(
        devPtr: *mut *mut ::core::ffi::c_void,
        symbol: *const ::core::ffi::c_void,
    ) -> hipError_t;
    type PFN_hipGetSymbolSize =
    fn hipGetSymbolSize(size: *mut usize, symbol: *const ::core::ffi::c_void) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipGetProcAddress =
    fn hipGetProcAddress(
        symbol: *const ::core::ffi::c_char,
        pfn: *mut *mut ::core::ffi::c_void,
        hipVersion: ::core::ffi::c_int,
        flags: u64,
        symbolStatus: *mut hipDriverProcAddressQueryResult,
    ) -> hipError_t;
    type PFN_hipMemcpyToSymbol =
    fn hipMemcpyToSymbol(
        symbol: *const ::core::ffi::c_void,
        src: *const ::core::ffi::c_void,
        sizeBytes: usize,
        offset: usize,
        kind: hipMemcpyKind,
    ) -> hipError_t;
    type PFN_hipMemcpyToSymbolAsync =
    fn hipMemcpyToSymbolAsync(
        symbol: *const ::core::ffi::c_void,
        src: *const ::core::ffi::c_void,
        sizeBytes: usize,
        offset: usize,
        kind: hipMemcpyKind,
        stream: hipStream_t,
    ) -> hipError_t;
    type PFN_hipMemcpyFromSymbol =
    fn hipMemcpyFromSymbol(
        dst: *mut ::core::ffi::c_void,
        symbol: *const ::core::ffi::c_void,
        sizeBytes: usize,
        offset: usize,
        kind: hipMemcpyKind,
    ) -> hipError_t;
    type PFN_hipMemcpyFromSymbolAsync =
    fn hipMemcpyFromSymbolAsync(
        dst: *mut ::core::ffi::c_void,
        symbol: *const ::core::ffi::c_void,
        sizeBytes: usize,
        offset: usize,
        kind: hipMemcpyKind,
        stream: hipStream_t,
    ) -> hipError_t;
    type PFN_hipMemcpyAsync =
    fn hipMemcpyAsync(
        dst: *mut ::core::ffi::c_void,
        src: *const ::core::ffi::c_void,
        sizeBytes: usize,
        kind: hipMemcpyKind,
        stream: hipStream_t,
    ) -> hipError_t;
    type PFN_hipMemset =
    fn hipMemset(
        dst: *mut ::core::ffi::c_void,
        value: ::core::ffi::c_int,
        sizeBytes: usize,
    ) -> hipError_t;
    type PFN_hipMemsetD8 =
    fn hipMemsetD8(
        dest: hipDeviceptr_t,
        value: ::core::ffi::c_uchar,
        count: usize,
    ) -> hipError_t;
    type PFN_hipMemsetD8Async =
    fn hipMemsetD8Async(
        dest: hipDeviceptr_t,
        value: ::core::ffi::c_uchar,
        count: usize,
        stream: hipStream_t,
    ) -> hipError_t;
    type PFN_hipMemsetD16 =
    fn hipMemsetD16(
        dest: hipDeviceptr_t,
        value: ::core::ffi::c_ushort,
        count: usize,
    ) -> hipError_t;
    type PFN_hipMemsetD16Async =
    fn hipMemsetD16Async(
        dest: hipDeviceptr_t,
        value: ::core::ffi::c_ushort,
        count: usize,
        stream: hipStream_t,
    ) -> hipError_t;
    type PFN_hipMemsetD32 =
    fn hipMemsetD32(
        dest: hipDeviceptr_t,
        value: ::core::ffi::c_int,
        count: usize,
    ) -> hipError_t;
    type PFN_hipMemsetAsync =
    fn hipMemsetAsync(
        dst: *mut ::core::ffi::c_void,
        value: ::core::ffi::c_int,
        sizeBytes: usize,
        stream: hipStream_t,
    ) -> hipError_t;
    type PFN_hipMemsetD32Async =
    fn hipMemsetD32Async(
        dst: hipDeviceptr_t,
        value: ::core::ffi::c_int,
        count: usize,
        stream: hipStream_t,
    ) -> hipError_t;
    type PFN_hipMemset2D =
    fn hipMemset2D(
        dst: *mut ::core::ffi::c_void,
        pitch: usize,
        value: ::core::ffi::c_int,
        width: usize,
        height: usize,
    ) -> hipError_t;
    type PFN_hipMemset2DAsync =
    fn hipMemset2DAsync(
        dst: *mut ::core::ffi::c_void,
        pitch: usize,
        value: ::core::ffi::c_int,
        width: usize,
        height: usize,
        stream: hipStream_t,
    ) -> hipError_t;
    type PFN_hipMemset3D =
    fn hipMemset3D(
        pitchedDevPtr: hipPitchedPtr,
        value: ::core::ffi::c_int,
        extent: hipExtent,
    ) -> hipError_t;
    type PFN_hipMemset3DAsync =
    fn hipMemset3DAsync(
        pitchedDevPtr: hipPitchedPtr,
        value: ::core::ffi::c_int,
        extent: hipExtent,
        stream: hipStream_t,
    ) -> hipError_t;
    /// Not in HIP 5.2, 5.7 or 6.4.
    type PFN_hipMemsetD2D8 =
    fn hipMemsetD2D8(
        dst: hipDeviceptr_t,
        dstPitch: usize,
        value: ::core::ffi::c_uchar,
        width: usize,
        height: usize,
    ) -> hipError_t;
    /// Not in HIP 5.2, 5.7 or 6.4.
    type PFN_hipMemsetD2D8Async =
    fn hipMemsetD2D8Async(
        dst: hipDeviceptr_t,
        dstPitch: usize,
        value: ::core::ffi::c_uchar,
        width: usize,
        height: usize,
        stream: hipStream_t,
    ) -> hipError_t;
    /// Not in HIP 5.2, 5.7 or 6.4.
    type PFN_hipMemsetD2D16 =
    fn hipMemsetD2D16(
        dst: hipDeviceptr_t,
        dstPitch: usize,
        value: ::core::ffi::c_ushort,
        width: usize,
        height: usize,
    ) -> hipError_t;
    /// Not in HIP 5.2, 5.7 or 6.4.
    type PFN_hipMemsetD2D16Async =
    fn hipMemsetD2D16Async(
        dst: hipDeviceptr_t,
        dstPitch: usize,
        value: ::core::ffi::c_ushort,
        width: usize,
        height: usize,
        stream: hipStream_t,
    ) -> hipError_t;
    /// Not in HIP 5.2, 5.7 or 6.4.
    type PFN_hipMemsetD2D32 =
    fn hipMemsetD2D32(
        dst: hipDeviceptr_t,
        dstPitch: usize,
        value: ::core::ffi::c_uint,
        width: usize,
        height: usize,
    ) -> hipError_t;
    /// Not in HIP 5.2, 5.7 or 6.4.
    type PFN_hipMemsetD2D32Async =
    fn hipMemsetD2D32Async(
        dst: hipDeviceptr_t,
        dstPitch: usize,
        value: ::core::ffi::c_uint,
        width: usize,
        height: usize,
        stream: hipStream_t,
    ) -> hipError_t;
    type PFN_hipMemGetInfo =
    fn hipMemGetInfo(free: *mut usize, total: *mut usize) -> hipError_t;
    type PFN_hipMemPtrGetInfo =
    fn hipMemPtrGetInfo(ptr: *mut ::core::ffi::c_void, size: *mut usize) -> hipError_t;
    type PFN_hipMallocArray =
    fn hipMallocArray(
        array: *mut hipArray_t,
        desc: *const hipChannelFormatDesc,
        width: usize,
        height: usize,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    type PFN_hipArrayCreate =
    fn hipArrayCreate(
        pHandle: *mut hipArray_t,
        pAllocateArray: *const HIP_ARRAY_DESCRIPTOR,
    ) -> hipError_t;
    type PFN_hipArrayDestroy =
    fn hipArrayDestroy(array: hipArray_t) -> hipError_t;
    type PFN_hipArray3DCreate =
    fn hipArray3DCreate(
        array: *mut hipArray_t,
        pAllocateArray: *const HIP_ARRAY3D_DESCRIPTOR,
    ) -> hipError_t;
    type PFN_hipMalloc3D =
    fn hipMalloc3D(pitchedDevPtr: *mut hipPitchedPtr, extent: hipExtent) -> hipError_t;
    type PFN_hipFreeArray =
    fn hipFreeArray(array: hipArray_t) -> hipError_t;
    type PFN_hipMalloc3DArray =
    fn hipMalloc3DArray(
        array: *mut hipArray_t,
        desc: *const hipChannelFormatDesc,
        extent: hipExtent,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipArrayGetInfo =
    fn hipArrayGetInfo(
        desc: *mut hipChannelFormatDesc,
        extent: *mut hipExtent,
        flags: *mut ::core::ffi::c_uint,
        array: hipArray_t,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipArrayGetDescriptor =
    fn hipArrayGetDescriptor(
        pArrayDescriptor: *mut HIP_ARRAY_DESCRIPTOR,
        array: hipArray_t,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipArray3DGetDescriptor =
    fn hipArray3DGetDescriptor(
        pArrayDescriptor: *mut HIP_ARRAY3D_DESCRIPTOR,
        array: hipArray_t,
    ) -> hipError_t;
    type PFN_hipMemcpy2D =
    fn hipMemcpy2D(
        dst: *mut ::core::ffi::c_void,
        dpitch: usize,
        src: *const ::core::ffi::c_void,
        spitch: usize,
        width: usize,
        height: usize,
        kind: hipMemcpyKind,
    ) -> hipError_t;
    /// **Unsafe to use with HIP 5.2 or 5.7**, where it uses [`hip_Memcpy2D`], which differs.
    type PFN_hipMemcpyParam2D =
    fn hipMemcpyParam2D(pCopy: *const hip_Memcpy2D) -> hipError_t;
    /// **Unsafe to use with HIP 5.2 or 5.7**, where it uses [`hip_Memcpy2D`], which differs.
    type PFN_hipMemcpyParam2DAsync =
    fn hipMemcpyParam2DAsync(pCopy: *const hip_Memcpy2D, stream: hipStream_t) -> hipError_t;
    type PFN_hipMemcpy2DAsync =
    fn hipMemcpy2DAsync(
        dst: *mut ::core::ffi::c_void,
        dpitch: usize,
        src: *const ::core::ffi::c_void,
        spitch: usize,
        width: usize,
        height: usize,
        kind: hipMemcpyKind,
        stream: hipStream_t,
    ) -> hipError_t;
    type PFN_hipMemcpy2DToArray =
    fn hipMemcpy2DToArray(
        dst: hipArray_t,
        wOffset: usize,
        hOffset: usize,
        src: *const ::core::ffi::c_void,
        spitch: usize,
        width: usize,
        height: usize,
        kind: hipMemcpyKind,
    ) -> hipError_t;
    type PFN_hipMemcpy2DToArrayAsync =
    fn hipMemcpy2DToArrayAsync(
        dst: hipArray_t,
        wOffset: usize,
        hOffset: usize,
        src: *const ::core::ffi::c_void,
        spitch: usize,
        width: usize,
        height: usize,
        kind: hipMemcpyKind,
        stream: hipStream_t,
    ) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipMemcpy2DArrayToArray =
    fn hipMemcpy2DArrayToArray(
        dst: hipArray_t,
        wOffsetDst: usize,
        hOffsetDst: usize,
        src: hipArray_const_t,
        wOffsetSrc: usize,
        hOffsetSrc: usize,
        width: usize,
        height: usize,
        kind: hipMemcpyKind,
    ) -> hipError_t;
    type PFN_hipMemcpyToArray =
    fn hipMemcpyToArray(
        dst: hipArray_t,
        wOffset: usize,
        hOffset: usize,
        src: *const ::core::ffi::c_void,
        count: usize,
        kind: hipMemcpyKind,
    ) -> hipError_t;
    type PFN_hipMemcpyFromArray =
    fn hipMemcpyFromArray(
        dst: *mut ::core::ffi::c_void,
        srcArray: hipArray_const_t,
        wOffset: usize,
        hOffset: usize,
        count: usize,
        kind: hipMemcpyKind,
    ) -> hipError_t;
    type PFN_hipMemcpy2DFromArray =
    fn hipMemcpy2DFromArray(
        dst: *mut ::core::ffi::c_void,
        dpitch: usize,
        src: hipArray_const_t,
        wOffset: usize,
        hOffset: usize,
        width: usize,
        height: usize,
        kind: hipMemcpyKind,
    ) -> hipError_t;
    type PFN_hipMemcpy2DFromArrayAsync =
    fn hipMemcpy2DFromArrayAsync(
        dst: *mut ::core::ffi::c_void,
        dpitch: usize,
        src: hipArray_const_t,
        wOffset: usize,
        hOffset: usize,
        width: usize,
        height: usize,
        kind: hipMemcpyKind,
        stream: hipStream_t,
    ) -> hipError_t;
    type PFN_hipMemcpyAtoH =
    fn hipMemcpyAtoH(
        dst: *mut ::core::ffi::c_void,
        srcArray: hipArray_t,
        srcOffset: usize,
        count: usize,
    ) -> hipError_t;
    type PFN_hipMemcpyHtoA =
    fn hipMemcpyHtoA(
        dstArray: hipArray_t,
        dstOffset: usize,
        srcHost: *const ::core::ffi::c_void,
        count: usize,
    ) -> hipError_t;
    type PFN_hipMemcpy3D =
    fn hipMemcpy3D(p: *const hipMemcpy3DParms) -> hipError_t;
    type PFN_hipMemcpy3DAsync =
    fn hipMemcpy3DAsync(p: *const hipMemcpy3DParms, stream: hipStream_t) -> hipError_t;
    /// **Unsafe to use with HIP 5.2 or 5.7**, where it uses [`HIP_MEMCPY3D`], which differs.
    type PFN_hipDrvMemcpy3D =
    fn hipDrvMemcpy3D(pCopy: *const HIP_MEMCPY3D) -> hipError_t;
    /// **Unsafe to use with HIP 5.2 or 5.7**, where it uses [`HIP_MEMCPY3D`], which differs.
    type PFN_hipDrvMemcpy3DAsync =
    fn hipDrvMemcpy3DAsync(pCopy: *const HIP_MEMCPY3D, stream: hipStream_t) -> hipError_t;
    type PFN_hipMemGetAddressRange =
    fn hipMemGetAddressRange(
        pbase: *mut hipDeviceptr_t,
        psize: *mut usize,
        dptr: hipDeviceptr_t,
    ) -> hipError_t;
    /// Not in HIP 5.2, 5.7 or 6.4.
    type PFN_hipMemcpyBatchAsync =
    fn hipMemcpyBatchAsync(
        dsts: *mut *mut ::core::ffi::c_void,
        srcs: *mut *mut ::core::ffi::c_void,
        sizes: *mut usize,
        count: usize,
        attrs: *mut hipMemcpyAttributes,
        attrsIdxs: *mut usize,
        numAttrs: usize,
        failIdx: *mut usize,
        stream: hipStream_t,
    ) -> hipError_t;
    /// Not in HIP 5.2, 5.7 or 6.4.
    type PFN_hipMemcpy3DBatchAsync =
    fn hipMemcpy3DBatchAsync(
        numOps: usize,
        opList: *mut hipMemcpy3DBatchOp,
        failIdx: *mut usize,
        flags: ::core::ffi::c_ulonglong,
        stream: hipStream_t,
    ) -> hipError_t;
    /// Not in HIP 5.2, 5.7 or 6.4.
    type PFN_hipMemcpy3DPeer =
    fn hipMemcpy3DPeer(p: *mut hipMemcpy3DPeerParms) -> hipError_t;
    /// Not in HIP 5.2, 5.7 or 6.4.
    type PFN_hipMemcpy3DPeerAsync =
    fn hipMemcpy3DPeerAsync(p: *mut hipMemcpy3DPeerParms, stream: hipStream_t) -> hipError_t;
    type PFN_hipDeviceCanAccessPeer =
    fn hipDeviceCanAccessPeer(
        canAccessPeer: *mut ::core::ffi::c_int,
        deviceId: ::core::ffi::c_int,
        peerDeviceId: ::core::ffi::c_int,
    ) -> hipError_t;
    type PFN_hipDeviceEnablePeerAccess =
    fn hipDeviceEnablePeerAccess(
        peerDeviceId: ::core::ffi::c_int,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    type PFN_hipDeviceDisablePeerAccess =
    fn hipDeviceDisablePeerAccess(peerDeviceId: ::core::ffi::c_int) -> hipError_t;
    type PFN_hipMemcpyPeer =
    fn hipMemcpyPeer(
        dst: *mut ::core::ffi::c_void,
        dstDeviceId: ::core::ffi::c_int,
        src: *const ::core::ffi::c_void,
        srcDeviceId: ::core::ffi::c_int,
        sizeBytes: usize,
    ) -> hipError_t;
    type PFN_hipMemcpyPeerAsync =
    fn hipMemcpyPeerAsync(
        dst: *mut ::core::ffi::c_void,
        dstDeviceId: ::core::ffi::c_int,
        src: *const ::core::ffi::c_void,
        srcDevice: ::core::ffi::c_int,
        sizeBytes: usize,
        stream: hipStream_t,
    ) -> hipError_t;
    type PFN_hipCtxCreate =
    fn hipCtxCreate(
        ctx: *mut hipCtx_t,
        flags: ::core::ffi::c_uint,
        device: hipDevice_t,
    ) -> hipError_t;
    type PFN_hipCtxDestroy =
    fn hipCtxDestroy(ctx: hipCtx_t) -> hipError_t;
    type PFN_hipCtxPopCurrent =
    fn hipCtxPopCurrent(ctx: *mut hipCtx_t) -> hipError_t;
    type PFN_hipCtxPushCurrent =
    fn hipCtxPushCurrent(ctx: hipCtx_t) -> hipError_t;
    type PFN_hipCtxSetCurrent =
    fn hipCtxSetCurrent(ctx: hipCtx_t) -> hipError_t;
    type PFN_hipCtxGetCurrent =
    fn hipCtxGetCurrent(ctx: *mut hipCtx_t) -> hipError_t;
    type PFN_hipCtxGetDevice =
    fn hipCtxGetDevice(device: *mut hipDevice_t) -> hipError_t;
    type PFN_hipCtxGetApiVersion =
    fn hipCtxGetApiVersion(ctx: hipCtx_t, apiVersion: *mut ::core::ffi::c_uint) -> hipError_t;
    type PFN_hipCtxGetCacheConfig =
    fn hipCtxGetCacheConfig(cacheConfig: *mut hipFuncCache_t) -> hipError_t;
    type PFN_hipCtxSetCacheConfig =
    fn hipCtxSetCacheConfig(cacheConfig: hipFuncCache_t) -> hipError_t;
    type PFN_hipCtxSetSharedMemConfig =
    fn hipCtxSetSharedMemConfig(config: hipSharedMemConfig) -> hipError_t;
    type PFN_hipCtxGetSharedMemConfig =
    fn hipCtxGetSharedMemConfig(pConfig: *mut hipSharedMemConfig) -> hipError_t;
    type PFN_hipCtxSynchronize =
    fn hipCtxSynchronize() -> hipError_t;
    type PFN_hipCtxGetFlags =
    fn hipCtxGetFlags(flags: *mut ::core::ffi::c_uint) -> hipError_t;
    type PFN_hipCtxEnablePeerAccess =
    fn hipCtxEnablePeerAccess(peerCtx: hipCtx_t, flags: ::core::ffi::c_uint) -> hipError_t;
    type PFN_hipCtxDisablePeerAccess =
    fn hipCtxDisablePeerAccess(peerCtx: hipCtx_t) -> hipError_t;
    type PFN_hipDevicePrimaryCtxGetState =
    fn hipDevicePrimaryCtxGetState(
        dev: hipDevice_t,
        flags: *mut ::core::ffi::c_uint,
        active: *mut ::core::ffi::c_int,
    ) -> hipError_t;
    type PFN_hipDevicePrimaryCtxRelease =
    fn hipDevicePrimaryCtxRelease(dev: hipDevice_t) -> hipError_t;
    type PFN_hipDevicePrimaryCtxRetain =
    fn hipDevicePrimaryCtxRetain(pctx: *mut hipCtx_t, dev: hipDevice_t) -> hipError_t;
    type PFN_hipDevicePrimaryCtxReset =
    fn hipDevicePrimaryCtxReset(dev: hipDevice_t) -> hipError_t;
    type PFN_hipDevicePrimaryCtxSetFlags =
    fn hipDevicePrimaryCtxSetFlags(dev: hipDevice_t, flags: ::core::ffi::c_uint) -> hipError_t;
    /// Not in HIP 5.2, 5.7 or 6.4.
    type PFN_hipModuleLoadFatBinary =
    fn hipModuleLoadFatBinary(
        module: *mut hipModule_t,
        fatbin: *const ::core::ffi::c_void,
    ) -> hipError_t;
    type PFN_hipModuleLoad =
    fn hipModuleLoad(module: *mut hipModule_t, fname: *const ::core::ffi::c_char)
    -> hipError_t;
    type PFN_hipModuleUnload =
    fn hipModuleUnload(module: hipModule_t) -> hipError_t;
    type PFN_hipModuleGetFunction =
    fn hipModuleGetFunction(
        function: *mut hipFunction_t,
        module: hipModule_t,
        kname: *const ::core::ffi::c_char,
    ) -> hipError_t;
    /// Not in HIP 5.2, 5.7 or 6.4.
    type PFN_hipModuleGetFunctionCount =
    fn hipModuleGetFunctionCount(
        count: *mut ::core::ffi::c_uint,
        mod_: hipModule_t,
    ) -> hipError_t;
    /// Not in HIP 5.2, 5.7 or 6.4.
    type PFN_hipLibraryLoadData =
    fn hipLibraryLoadData(
        library: *mut hipLibrary_t,
        code: *const ::core::ffi::c_void,
        jitOptions: *mut hipJitOption,
        jitOptionsValues: *mut *mut ::core::ffi::c_void,
        numJitOptions: ::core::ffi::c_uint,
        libraryOptions: *mut hipLibraryOption,
        libraryOptionValues: *mut *mut ::core::ffi::c_void,
        numLibraryOptions: ::core::ffi::c_uint,
    ) -> hipError_t;
    /// Not in HIP 5.2, 5.7 or 6.4.
    type PFN_hipLibraryLoadFromFile =
    fn hipLibraryLoadFromFile(
        library: *mut hipLibrary_t,
        fileName: *const ::core::ffi::c_char,
        jitOptions: *mut hipJitOption,
        jitOptionsValues: *mut *mut ::core::ffi::c_void,
        numJitOptions: ::core::ffi::c_uint,
        libraryOptions: *mut hipLibraryOption,
        libraryOptionValues: *mut *mut ::core::ffi::c_void,
        numLibraryOptions: ::core::ffi::c_uint,
    ) -> hipError_t;
    /// Not in HIP 5.2, 5.7 or 6.4.
    type PFN_hipLibraryUnload =
    fn hipLibraryUnload(library: hipLibrary_t) -> hipError_t;
    /// Not in HIP 5.2, 5.7 or 6.4.
    type PFN_hipLibraryGetKernel =
    fn hipLibraryGetKernel(
        pKernel: *mut hipKernel_t,
        library: hipLibrary_t,
        name: *const ::core::ffi::c_char,
    ) -> hipError_t;
    /// Not in HIP 5.2, 5.7 or 6.4.
    type PFN_hipLibraryGetKernelCount =
    fn hipLibraryGetKernelCount(
        count: *mut ::core::ffi::c_uint,
        library: hipLibrary_t,
    ) -> hipError_t;
    /// Not in HIP 5.2, 5.7 or 6.4.
    type PFN_hipLibraryEnumerateKernels =
    fn hipLibraryEnumerateKernels(
        kernels: *mut hipKernel_t,
        numKernels: ::core::ffi::c_uint,
        library: hipLibrary_t,
    ) -> hipError_t;
    /// Not in HIP 5.2, 5.7 or 6.4.
    type PFN_hipKernelGetLibrary =
    fn hipKernelGetLibrary(library: *mut hipLibrary_t, kernel: hipKernel_t) -> hipError_t;
    /// Not in HIP 5.2, 5.7 or 6.4.
    type PFN_hipKernelGetName =
    fn hipKernelGetName(
        name: *mut *const ::core::ffi::c_char,
        kernel: hipKernel_t,
    ) -> hipError_t;
    type PFN_hipFuncGetAttributes =
    fn hipFuncGetAttributes(
        attr: *mut hipFuncAttributes,
        func: *const ::core::ffi::c_void,
    ) -> hipError_t;
    type PFN_hipFuncGetAttribute =
    fn hipFuncGetAttribute(
        value: *mut ::core::ffi::c_int,
        attrib: hipFunction_attribute,
        hfunc: hipFunction_t,
    ) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipGetFuncBySymbol =
    fn hipGetFuncBySymbol(
        functionPtr: *mut hipFunction_t,
        symbolPtr: *const ::core::ffi::c_void,
    ) -> hipError_t;
    /// Not in HIP 5.2, 5.7 or 6.4.
    type PFN_hipGetDriverEntryPoint =
    fn hipGetDriverEntryPoint(
        symbol: *const ::core::ffi::c_char,
        funcPtr: *mut *mut ::core::ffi::c_void,
        flags: ::core::ffi::c_ulonglong,
        driverStatus: *mut hipDriverEntryPointQueryResult,
    ) -> hipError_t;
    type PFN_hipModuleGetTexRef =
    fn hipModuleGetTexRef(
        texRef: *mut *mut textureReference,
        hmod: hipModule_t,
        name: *const ::core::ffi::c_char,
    ) -> hipError_t;
    type PFN_hipModuleLoadData =
    fn hipModuleLoadData(
        module: *mut hipModule_t,
        image: *const ::core::ffi::c_void,
    ) -> hipError_t;
    type PFN_hipModuleLoadDataEx =
    fn hipModuleLoadDataEx(
        module: *mut hipModule_t,
        image: *const ::core::ffi::c_void,
        numOptions: ::core::ffi::c_uint,
        options: *mut hipJitOption,
        optionValues: *mut *mut ::core::ffi::c_void,
    ) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipLinkAddData =
    fn hipLinkAddData(
        state: hipLinkState_t,
        type_: hipJitInputType,
        data: *mut ::core::ffi::c_void,
        size: usize,
        name: *const ::core::ffi::c_char,
        numOptions: ::core::ffi::c_uint,
        options: *mut hipJitOption,
        optionValues: *mut *mut ::core::ffi::c_void,
    ) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipLinkAddFile =
    fn hipLinkAddFile(
        state: hipLinkState_t,
        type_: hipJitInputType,
        path: *const ::core::ffi::c_char,
        numOptions: ::core::ffi::c_uint,
        options: *mut hipJitOption,
        optionValues: *mut *mut ::core::ffi::c_void,
    ) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipLinkComplete =
    fn hipLinkComplete(
        state: hipLinkState_t,
        hipBinOut: *mut *mut ::core::ffi::c_void,
        sizeOut: *mut usize,
    ) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipLinkCreate =
    fn hipLinkCreate(
        numOptions: ::core::ffi::c_uint,
        options: *mut hipJitOption,
        optionValues: *mut *mut ::core::ffi::c_void,
        stateOut: *mut hipLinkState_t,
    ) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipLinkDestroy =
    fn hipLinkDestroy(state: hipLinkState_t) -> hipError_t;
    type PFN_hipModuleLaunchKernel =
    fn hipModuleLaunchKernel(
        f: hipFunction_t,
        gridDimX: ::core::ffi::c_uint,
        gridDimY: ::core::ffi::c_uint,
        gridDimZ: ::core::ffi::c_uint,
        blockDimX: ::core::ffi::c_uint,
        blockDimY: ::core::ffi::c_uint,
        blockDimZ: ::core::ffi::c_uint,
        sharedMemBytes: ::core::ffi::c_uint,
        stream: hipStream_t,
        kernelParams: *mut *mut ::core::ffi::c_void,
        extra: *mut *mut ::core::ffi::c_void,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipModuleLaunchCooperativeKernel =
    fn hipModuleLaunchCooperativeKernel(
        f: hipFunction_t,
        gridDimX: ::core::ffi::c_uint,
        gridDimY: ::core::ffi::c_uint,
        gridDimZ: ::core::ffi::c_uint,
        blockDimX: ::core::ffi::c_uint,
        blockDimY: ::core::ffi::c_uint,
        blockDimZ: ::core::ffi::c_uint,
        sharedMemBytes: ::core::ffi::c_uint,
        stream: hipStream_t,
        kernelParams: *mut *mut ::core::ffi::c_void,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipModuleLaunchCooperativeKernelMultiDevice =
    fn hipModuleLaunchCooperativeKernelMultiDevice(
        launchParamsList: *mut hipFunctionLaunchParams,
        numDevices: ::core::ffi::c_uint,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    type PFN_hipLaunchCooperativeKernel =
    fn hipLaunchCooperativeKernel(
        f: *const ::core::ffi::c_void,
        gridDim: dim3,
        blockDimX: dim3,
        kernelParams: *mut *mut ::core::ffi::c_void,
        sharedMemBytes: ::core::ffi::c_uint,
        stream: hipStream_t,
    ) -> hipError_t;
    type PFN_hipLaunchCooperativeKernelMultiDevice =
    fn hipLaunchCooperativeKernelMultiDevice(
        launchParamsList: *mut hipLaunchParams,
        numDevices: ::core::ffi::c_int,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    type PFN_hipExtLaunchMultiKernelMultiDevice =
    fn hipExtLaunchMultiKernelMultiDevice(
        launchParamsList: *mut hipLaunchParams,
        numDevices: ::core::ffi::c_int,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    /// Not in HIP 5.2, 5.7 or 6.4.
    type PFN_hipLaunchKernelExC =
    fn hipLaunchKernelExC(
        config: *const hipLaunchConfig_t,
        fPtr: *const ::core::ffi::c_void,
        args: *mut *mut ::core::ffi::c_void,
    ) -> hipError_t;
    /// Not in HIP 5.2, 5.7 or 6.4.
    type PFN_hipDrvLaunchKernelEx =
    fn hipDrvLaunchKernelEx(
        config: *const HIP_LAUNCH_CONFIG,
        f: hipFunction_t,
        params: *mut *mut ::core::ffi::c_void,
        extra: *mut *mut ::core::ffi::c_void,
    ) -> hipError_t;
    /// Not in HIP 5.2, 5.7 or 6.4.
    type PFN_hipMemGetHandleForAddressRange =
    fn hipMemGetHandleForAddressRange(
        handle: *mut ::core::ffi::c_void,
        dptr: hipDeviceptr_t,
        size: usize,
        handleType: hipMemRangeHandleType,
        flags: ::core::ffi::c_ulonglong,
    ) -> hipError_t;
    type PFN_hipModuleOccupancyMaxPotentialBlockSize =
    fn hipModuleOccupancyMaxPotentialBlockSize(
        gridSize: *mut ::core::ffi::c_int,
        blockSize: *mut ::core::ffi::c_int,
        f: hipFunction_t,
        dynSharedMemPerBlk: usize,
        blockSizeLimit: ::core::ffi::c_int,
    ) -> hipError_t;
    type PFN_hipModuleOccupancyMaxPotentialBlockSizeWithFlags =
    fn hipModuleOccupancyMaxPotentialBlockSizeWithFlags(
        gridSize: *mut ::core::ffi::c_int,
        blockSize: *mut ::core::ffi::c_int,
        f: hipFunction_t,
        dynSharedMemPerBlk: usize,
        blockSizeLimit: ::core::ffi::c_int,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    type PFN_hipModuleOccupancyMaxActiveBlocksPerMultiprocessor =
    fn hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(
        numBlocks: *mut ::core::ffi::c_int,
        f: hipFunction_t,
        blockSize: ::core::ffi::c_int,
        dynSharedMemPerBlk: usize,
    ) -> hipError_t;
    type PFN_hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags =
    fn hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
        numBlocks: *mut ::core::ffi::c_int,
        f: hipFunction_t,
        blockSize: ::core::ffi::c_int,
        dynSharedMemPerBlk: usize,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    type PFN_hipOccupancyMaxActiveBlocksPerMultiprocessor =
    fn hipOccupancyMaxActiveBlocksPerMultiprocessor(
        numBlocks: *mut ::core::ffi::c_int,
        f: *const ::core::ffi::c_void,
        blockSize: ::core::ffi::c_int,
        dynSharedMemPerBlk: usize,
    ) -> hipError_t;
    type PFN_hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags =
    fn hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
        numBlocks: *mut ::core::ffi::c_int,
        f: *const ::core::ffi::c_void,
        blockSize: ::core::ffi::c_int,
        dynSharedMemPerBlk: usize,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    type PFN_hipOccupancyMaxPotentialBlockSize =
    fn hipOccupancyMaxPotentialBlockSize(
        gridSize: *mut ::core::ffi::c_int,
        blockSize: *mut ::core::ffi::c_int,
        f: *const ::core::ffi::c_void,
        dynSharedMemPerBlk: usize,
        blockSizeLimit: ::core::ffi::c_int,
    ) -> hipError_t;
    /// Not in HIP 5.2, 5.7 or 6.4.
    type PFN_hipOccupancyAvailableDynamicSMemPerBlock =
    fn hipOccupancyAvailableDynamicSMemPerBlock(
        dynamicSmemSize: *mut usize,
        f: *const ::core::ffi::c_void,
        numBlocks: ::core::ffi::c_int,
        blockSize: ::core::ffi::c_int,
    ) -> hipError_t;
    type PFN_hipProfilerStart =
    fn hipProfilerStart() -> hipError_t;
    type PFN_hipProfilerStop =
    fn hipProfilerStop() -> hipError_t;
    type PFN_hipConfigureCall =
    fn hipConfigureCall(
        gridDim: dim3,
        blockDim: dim3,
        sharedMem: usize,
        stream: hipStream_t,
    ) -> hipError_t;
    type PFN_hipSetupArgument =
    fn hipSetupArgument(
        arg: *const ::core::ffi::c_void,
        size: usize,
        offset: usize,
    ) -> hipError_t;
    type PFN_hipLaunchByPtr =
    fn hipLaunchByPtr(func: *const ::core::ffi::c_void) -> hipError_t;
    type PFN_hipLaunchKernel =
    fn hipLaunchKernel(
        function_address: *const ::core::ffi::c_void,
        numBlocks: dim3,
        dimBlocks: dim3,
        args: *mut *mut ::core::ffi::c_void,
        sharedMemBytes: usize,
        stream: hipStream_t,
    ) -> hipError_t;
    type PFN_hipLaunchHostFunc =
    fn hipLaunchHostFunc(
        stream: hipStream_t,
        fn_: hipHostFn_t,
        userData: *mut ::core::ffi::c_void,
    ) -> hipError_t;
    /// **Unsafe to use with HIP 5.2 or 5.7**, where it uses [`hip_Memcpy2D`], which differs.
    type PFN_hipDrvMemcpy2DUnaligned =
    fn hipDrvMemcpy2DUnaligned(pCopy: *const hip_Memcpy2D) -> hipError_t;
    type PFN_hipExtLaunchKernel =
    fn hipExtLaunchKernel(
        function_address: *const ::core::ffi::c_void,
        numBlocks: dim3,
        dimBlocks: dim3,
        args: *mut *mut ::core::ffi::c_void,
        sharedMemBytes: usize,
        stream: hipStream_t,
        startEvent: hipEvent_t,
        stopEvent: hipEvent_t,
        flags: ::core::ffi::c_int,
    ) -> hipError_t;
    /// **Unsafe to use with HIP 5.2**, where it uses [`hipResourceDesc`], which differs.
    type PFN_hipCreateTextureObject =
    fn hipCreateTextureObject(
        pTexObject: *mut hipTextureObject_t,
        pResDesc: *const hipResourceDesc,
        pTexDesc: *const hipTextureDesc,
        pResViewDesc: *const hipResourceViewDesc,
    ) -> hipError_t;
    type PFN_hipDestroyTextureObject =
    fn hipDestroyTextureObject(textureObject: hipTextureObject_t) -> hipError_t;
    type PFN_hipGetChannelDesc =
    fn hipGetChannelDesc(
        desc: *mut hipChannelFormatDesc,
        array: hipArray_const_t,
    ) -> hipError_t;
    /// **Unsafe to use with HIP 5.2**, where it uses [`hipResourceDesc`], which differs.
    type PFN_hipGetTextureObjectResourceDesc =
    fn hipGetTextureObjectResourceDesc(
        pResDesc: *mut hipResourceDesc,
        textureObject: hipTextureObject_t,
    ) -> hipError_t;
    type PFN_hipGetTextureObjectResourceViewDesc =
    fn hipGetTextureObjectResourceViewDesc(
        pResViewDesc: *mut hipResourceViewDesc,
        textureObject: hipTextureObject_t,
    ) -> hipError_t;
    type PFN_hipGetTextureObjectTextureDesc =
    fn hipGetTextureObjectTextureDesc(
        pTexDesc: *mut hipTextureDesc,
        textureObject: hipTextureObject_t,
    ) -> hipError_t;
    /// **Unsafe to use with HIP 5.2**, where it uses [`HIP_RESOURCE_DESC_st`], which differs.
    type PFN_hipTexObjectCreate =
    fn hipTexObjectCreate(
        pTexObject: *mut hipTextureObject_t,
        pResDesc: *const HIP_RESOURCE_DESC,
        pTexDesc: *const HIP_TEXTURE_DESC,
        pResViewDesc: *const HIP_RESOURCE_VIEW_DESC,
    ) -> hipError_t;
    type PFN_hipTexObjectDestroy =
    fn hipTexObjectDestroy(texObject: hipTextureObject_t) -> hipError_t;
    /// **Unsafe to use with HIP 5.2**, where it uses [`HIP_RESOURCE_DESC_st`], which differs.
    type PFN_hipTexObjectGetResourceDesc =
    fn hipTexObjectGetResourceDesc(
        pResDesc: *mut HIP_RESOURCE_DESC,
        texObject: hipTextureObject_t,
    ) -> hipError_t;
    type PFN_hipTexObjectGetResourceViewDesc =
    fn hipTexObjectGetResourceViewDesc(
        pResViewDesc: *mut HIP_RESOURCE_VIEW_DESC,
        texObject: hipTextureObject_t,
    ) -> hipError_t;
    type PFN_hipTexObjectGetTextureDesc =
    fn hipTexObjectGetTextureDesc(
        pTexDesc: *mut HIP_TEXTURE_DESC,
        texObject: hipTextureObject_t,
    ) -> hipError_t;
    /// **Unsafe to use with HIP 5.2**, where it uses [`hipMipmappedArray`], which differs.
    type PFN_hipMallocMipmappedArray =
    fn hipMallocMipmappedArray(
        mipmappedArray: *mut hipMipmappedArray_t,
        desc: *const hipChannelFormatDesc,
        extent: hipExtent,
        numLevels: ::core::ffi::c_uint,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    /// **Unsafe to use with HIP 5.2**, where it uses [`hipMipmappedArray`], which differs.
    type PFN_hipFreeMipmappedArray =
    fn hipFreeMipmappedArray(mipmappedArray: hipMipmappedArray_t) -> hipError_t;
    /// **Unsafe to use with HIP 5.2**, where it uses [`hipMipmappedArray`], which differs.
    type PFN_hipGetMipmappedArrayLevel =
    fn hipGetMipmappedArrayLevel(
        levelArray: *mut hipArray_t,
        mipmappedArray: hipMipmappedArray_const_t,
        level: ::core::ffi::c_uint,
    ) -> hipError_t;
    /// **Unsafe to use with HIP 5.2**, where it uses [`hipMipmappedArray`], which differs.
    type PFN_hipMipmappedArrayCreate =
    fn hipMipmappedArrayCreate(
        pHandle: *mut hipMipmappedArray_t,
        pMipmappedArrayDesc: *mut HIP_ARRAY3D_DESCRIPTOR,
        numMipmapLevels: ::core::ffi::c_uint,
    ) -> hipError_t;
    /// **Unsafe to use with HIP 5.2**, where it uses [`hipMipmappedArray`], which differs.
    type PFN_hipMipmappedArrayDestroy =
    fn hipMipmappedArrayDestroy(hMipmappedArray: hipMipmappedArray_t) -> hipError_t;
    /// **Unsafe to use with HIP 5.2**, where it uses [`hipMipmappedArray`], which differs.
    type PFN_hipMipmappedArrayGetLevel =
    fn hipMipmappedArrayGetLevel(
        pLevelArray: *mut hipArray_t,
        hMipMappedArray: hipMipmappedArray_t,
        level: ::core::ffi::c_uint,
    ) -> hipError_t;
    /// **Unsafe to use with HIP 5.2**, where it uses [`hipMipmappedArray`], which differs.
    type PFN_hipBindTextureToMipmappedArray =
    fn hipBindTextureToMipmappedArray(
        tex: *const textureReference,
        mipmappedArray: hipMipmappedArray_const_t,
        desc: *const hipChannelFormatDesc,
    ) -> hipError_t;
    type PFN_hipGetTextureReference =
    fn hipGetTextureReference(
        texref: *mut *const textureReference,
        symbol: *const ::core::ffi::c_void,
    ) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipTexRefGetBorderColor =
    fn hipTexRefGetBorderColor(
        pBorderColor: *mut f32,
        texRef: *const textureReference,
    ) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipTexRefGetArray =
    fn hipTexRefGetArray(
        pArray: *mut hipArray_t,
        texRef: *const textureReference,
    ) -> hipError_t;
    type PFN_hipTexRefSetAddressMode =
    fn hipTexRefSetAddressMode(
        texRef: *mut textureReference,
        dim: ::core::ffi::c_int,
        am: hipTextureAddressMode,
    ) -> hipError_t;
    type PFN_hipTexRefSetArray =
    fn hipTexRefSetArray(
        tex: *mut textureReference,
        array: hipArray_const_t,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    type PFN_hipTexRefSetFilterMode =
    fn hipTexRefSetFilterMode(
        texRef: *mut textureReference,
        fm: hipTextureFilterMode,
    ) -> hipError_t;
    type PFN_hipTexRefSetFlags =
    fn hipTexRefSetFlags(
        texRef: *mut textureReference,
        Flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    type PFN_hipTexRefSetFormat =
    fn hipTexRefSetFormat(
        texRef: *mut textureReference,
        fmt: hipArray_Format,
        NumPackedComponents: ::core::ffi::c_int,
    ) -> hipError_t;
    type PFN_hipBindTexture =
    fn hipBindTexture(
        offset: *mut usize,
        tex: *const textureReference,
        devPtr: *const ::core::ffi::c_void,
        desc: *const hipChannelFormatDesc,
        size: usize,
    ) -> hipError_t;
    type PFN_hipBindTexture2D =
    fn hipBindTexture2D(
        offset: *mut usize,
        tex: *const textureReference,
        devPtr: *const ::core::ffi::c_void,
        desc: *const hipChannelFormatDesc,
        width: usize,
        height: usize,
        pitch: usize,
    ) -> hipError_t;
    type PFN_hipBindTextureToArray =
    fn hipBindTextureToArray(
        tex: *const textureReference,
        array: hipArray_const_t,
        desc: *const hipChannelFormatDesc,
    ) -> hipError_t;
    type PFN_hipGetTextureAlignmentOffset =
    fn hipGetTextureAlignmentOffset(
        offset: *mut usize,
        texref: *const textureReference,
    ) -> hipError_t;
    type PFN_hipUnbindTexture =
    fn hipUnbindTexture(tex: *const textureReference) -> hipError_t;
    type PFN_hipTexRefGetAddress =
    fn hipTexRefGetAddress(
        dev_ptr: *mut hipDeviceptr_t,
        texRef: *const textureReference,
    ) -> hipError_t;
    type PFN_hipTexRefGetAddressMode =
    fn hipTexRefGetAddressMode(
        pam: *mut hipTextureAddressMode,
        texRef: *const textureReference,
        dim: ::core::ffi::c_int,
    ) -> hipError_t;
    type PFN_hipTexRefGetFilterMode =
    fn hipTexRefGetFilterMode(
        pfm: *mut hipTextureFilterMode,
        texRef: *const textureReference,
    ) -> hipError_t;
    type PFN_hipTexRefGetFlags =
    fn hipTexRefGetFlags(
        pFlags: *mut ::core::ffi::c_uint,
        texRef: *const textureReference,
    ) -> hipError_t;
    type PFN_hipTexRefGetFormat =
    fn hipTexRefGetFormat(
        pFormat: *mut hipArray_Format,
        pNumChannels: *mut ::core::ffi::c_int,
        texRef: *const textureReference,
    ) -> hipError_t;
    type PFN_hipTexRefGetMaxAnisotropy =
    fn hipTexRefGetMaxAnisotropy(
        pmaxAnsio: *mut ::core::ffi::c_int,
        texRef: *const textureReference,
    ) -> hipError_t;
    type PFN_hipTexRefGetMipmapFilterMode =
    fn hipTexRefGetMipmapFilterMode(
        pfm: *mut hipTextureFilterMode,
        texRef: *const textureReference,
    ) -> hipError_t;
    type PFN_hipTexRefGetMipmapLevelBias =
    fn hipTexRefGetMipmapLevelBias(
        pbias: *mut f32,
        texRef: *const textureReference,
    ) -> hipError_t;
    type PFN_hipTexRefGetMipmapLevelClamp =
    fn hipTexRefGetMipmapLevelClamp(
        pminMipmapLevelClamp: *mut f32,
        pmaxMipmapLevelClamp: *mut f32,
        texRef: *const textureReference,
    ) -> hipError_t;
    /// **Unsafe to use with HIP 5.2**, where it uses [`hipMipmappedArray`], which differs.
    type PFN_hipTexRefGetMipMappedArray =
    fn hipTexRefGetMipMappedArray(
        pArray: *mut hipMipmappedArray_t,
        texRef: *const textureReference,
    ) -> hipError_t;
    type PFN_hipTexRefSetAddress =
    fn hipTexRefSetAddress(
        ByteOffset: *mut usize,
        texRef: *mut textureReference,
        dptr: hipDeviceptr_t,
        bytes: usize,
    ) -> hipError_t;
    type PFN_hipTexRefSetAddress2D =
    fn hipTexRefSetAddress2D(
        texRef: *mut textureReference,
        desc: *const HIP_ARRAY_DESCRIPTOR,
        dptr: hipDeviceptr_t,
        Pitch: usize,
    ) -> hipError_t;
    type PFN_hipTexRefSetMaxAnisotropy =
    fn hipTexRefSetMaxAnisotropy(
        texRef: *mut textureReference,
        maxAniso: ::core::ffi::c_uint,
    ) -> hipError_t;
    type PFN_hipTexRefSetBorderColor =
    fn hipTexRefSetBorderColor(
        texRef: *mut textureReference,
        pBorderColor: *mut f32,
    ) -> hipError_t;
    type PFN_hipTexRefSetMipmapFilterMode =
    fn hipTexRefSetMipmapFilterMode(
        texRef: *mut textureReference,
        fm: hipTextureFilterMode,
    ) -> hipError_t;
    type PFN_hipTexRefSetMipmapLevelBias =
    fn hipTexRefSetMipmapLevelBias(texRef: *mut textureReference, bias: f32) -> hipError_t;
    type PFN_hipTexRefSetMipmapLevelClamp =
    fn hipTexRefSetMipmapLevelClamp(
        texRef: *mut textureReference,
        minMipMapLevelClamp: f32,
        maxMipMapLevelClamp: f32,
    ) -> hipError_t;
    /// **Unsafe to use with HIP 5.2**, where it uses [`hipMipmappedArray`], which differs.
    type PFN_hipTexRefSetMipmappedArray =
    fn hipTexRefSetMipmappedArray(
        texRef: *mut textureReference,
        mipmappedArray: *mut hipMipmappedArray,
        Flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    type PFN_hipApiName =
    fn hipApiName(id: u32) -> *const ::core::ffi::c_char;
    type PFN_hipKernelNameRef =
    fn hipKernelNameRef(f: hipFunction_t) -> *const ::core::ffi::c_char;
    type PFN_hipKernelNameRefByPtr =
    fn hipKernelNameRefByPtr(
        hostFunction: *const ::core::ffi::c_void,
        stream: hipStream_t,
    ) -> *const ::core::ffi::c_char;
    type PFN_hipGetStreamDeviceId =
    fn hipGetStreamDeviceId(stream: hipStream_t) -> ::core::ffi::c_int;
    type PFN_hipStreamBeginCapture =
    fn hipStreamBeginCapture(stream: hipStream_t, mode: hipStreamCaptureMode) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipStreamBeginCaptureToGraph =
    fn hipStreamBeginCaptureToGraph(
        stream: hipStream_t,
        graph: hipGraph_t,
        dependencies: *const hipGraphNode_t,
        dependencyData: *const hipGraphEdgeData,
        numDependencies: usize,
        mode: hipStreamCaptureMode,
    ) -> hipError_t;
    type PFN_hipStreamEndCapture =
    fn hipStreamEndCapture(stream: hipStream_t, pGraph: *mut hipGraph_t) -> hipError_t;
    type PFN_hipStreamGetCaptureInfo =
    fn hipStreamGetCaptureInfo(
        stream: hipStream_t,
        pCaptureStatus: *mut hipStreamCaptureStatus,
        pId: *mut ::core::ffi::c_ulonglong,
    ) -> hipError_t;
    type PFN_hipStreamGetCaptureInfo_v2 =
    fn hipStreamGetCaptureInfo_v2(
        stream: hipStream_t,
        captureStatus_out: *mut hipStreamCaptureStatus,
        id_out: *mut ::core::ffi::c_ulonglong,
        graph_out: *mut hipGraph_t,
        dependencies_out: *mut *const hipGraphNode_t,
        numDependencies_out: *mut usize,
    ) -> hipError_t;
    type PFN_hipStreamIsCapturing =
    fn hipStreamIsCapturing(
        stream: hipStream_t,
        pCaptureStatus: *mut hipStreamCaptureStatus,
    ) -> hipError_t;
    type PFN_hipStreamUpdateCaptureDependencies =
    fn hipStreamUpdateCaptureDependencies(
        stream: hipStream_t,
        dependencies: *mut hipGraphNode_t,
        numDependencies: usize,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    type PFN_hipThreadExchangeStreamCaptureMode =
    fn hipThreadExchangeStreamCaptureMode(mode: *mut hipStreamCaptureMode) -> hipError_t;
    type PFN_hipGraphCreate =
    fn hipGraphCreate(pGraph: *mut hipGraph_t, flags: ::core::ffi::c_uint) -> hipError_t;
    type PFN_hipGraphDestroy =
    fn hipGraphDestroy(graph: hipGraph_t) -> hipError_t;
    type PFN_hipGraphAddDependencies =
    fn hipGraphAddDependencies(
        graph: hipGraph_t,
        from: *const hipGraphNode_t,
        to: *const hipGraphNode_t,
        numDependencies: usize,
    ) -> hipError_t;
    type PFN_hipGraphRemoveDependencies =
    fn hipGraphRemoveDependencies(
        graph: hipGraph_t,
        from: *const hipGraphNode_t,
        to: *const hipGraphNode_t,
        numDependencies: usize,
    ) -> hipError_t;
    type PFN_hipGraphGetEdges =
    fn hipGraphGetEdges(
        graph: hipGraph_t,
        from: *mut hipGraphNode_t,
        to: *mut hipGraphNode_t,
        numEdges: *mut usize,
    ) -> hipError_t;
    type PFN_hipGraphGetNodes =
    fn hipGraphGetNodes(
        graph: hipGraph_t,
        nodes: *mut hipGraphNode_t,
        numNodes: *mut usize,
    ) -> hipError_t;
    type PFN_hipGraphGetRootNodes =
    fn hipGraphGetRootNodes(
        graph: hipGraph_t,
        pRootNodes: *mut hipGraphNode_t,
        pNumRootNodes: *mut usize,
    ) -> hipError_t;
    type PFN_hipGraphNodeGetDependencies =
    fn hipGraphNodeGetDependencies(
        node: hipGraphNode_t,
        pDependencies: *mut hipGraphNode_t,
        pNumDependencies: *mut usize,
    ) -> hipError_t;
    type PFN_hipGraphNodeGetDependentNodes =
    fn hipGraphNodeGetDependentNodes(
        node: hipGraphNode_t,
        pDependentNodes: *mut hipGraphNode_t,
        pNumDependentNodes: *mut usize,
    ) -> hipError_t;
    /// **Unsafe to use with HIP 5.2**, where it uses [`hipGraphNodeType`], which differs.
    type PFN_hipGraphNodeGetType =
    fn hipGraphNodeGetType(node: hipGraphNode_t, pType: *mut hipGraphNodeType) -> hipError_t;
    type PFN_hipGraphDestroyNode =
    fn hipGraphDestroyNode(node: hipGraphNode_t) -> hipError_t;
    type PFN_hipGraphClone =
    fn hipGraphClone(pGraphClone: *mut hipGraph_t, originalGraph: hipGraph_t) -> hipError_t;
    type PFN_hipGraphNodeFindInClone =
    fn hipGraphNodeFindInClone(
        pNode: *mut hipGraphNode_t,
        originalNode: hipGraphNode_t,
        clonedGraph: hipGraph_t,
    ) -> hipError_t;
    type PFN_hipGraphInstantiate =
    fn hipGraphInstantiate(
        pGraphExec: *mut hipGraphExec_t,
        graph: hipGraph_t,
        pErrorNode: *mut hipGraphNode_t,
        pLogBuffer: *mut ::core::ffi::c_char,
        bufferSize: usize,
    ) -> hipError_t;
    type PFN_hipGraphInstantiateWithFlags =
    fn hipGraphInstantiateWithFlags(
        pGraphExec: *mut hipGraphExec_t,
        graph: hipGraph_t,
        flags: ::core::ffi::c_ulonglong,
    ) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipGraphInstantiateWithParams =
    fn hipGraphInstantiateWithParams(
        pGraphExec: *mut hipGraphExec_t,
        graph: hipGraph_t,
        instantiateParams: *mut hipGraphInstantiateParams,
    ) -> hipError_t;
    type PFN_hipGraphLaunch =
    fn hipGraphLaunch(graphExec: hipGraphExec_t, stream: hipStream_t) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipGraphUpload =
    fn hipGraphUpload(graphExec: hipGraphExec_t, stream: hipStream_t) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipGraphAddNode =
    fn hipGraphAddNode(
        pGraphNode: *mut hipGraphNode_t,
        graph: hipGraph_t,
        pDependencies: *const hipGraphNode_t,
        numDependencies: usize,
        nodeParams: *mut hipGraphNodeParams,
    ) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipGraphExecGetFlags =
    fn hipGraphExecGetFlags(
        graphExec: hipGraphExec_t,
        flags: *mut ::core::ffi::c_ulonglong,
    ) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipGraphNodeSetParams =
    fn hipGraphNodeSetParams(
        node: hipGraphNode_t,
        nodeParams: *mut hipGraphNodeParams,
    ) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipGraphExecNodeSetParams =
    fn hipGraphExecNodeSetParams(
        graphExec: hipGraphExec_t,
        node: hipGraphNode_t,
        nodeParams: *mut hipGraphNodeParams,
    ) -> hipError_t;
    type PFN_hipGraphExecDestroy =
    fn hipGraphExecDestroy(graphExec: hipGraphExec_t) -> hipError_t;
    type PFN_hipGraphExecUpdate =
    fn hipGraphExecUpdate(
        hGraphExec: hipGraphExec_t,
        hGraph: hipGraph_t,
        hErrorNode_out: *mut hipGraphNode_t,
        updateResult_out: *mut hipGraphExecUpdateResult,
    ) -> hipError_t;
    type PFN_hipGraphAddKernelNode =
    fn hipGraphAddKernelNode(
        pGraphNode: *mut hipGraphNode_t,
        graph: hipGraph_t,
        pDependencies: *const hipGraphNode_t,
        numDependencies: usize,
        pNodeParams: *const hipKernelNodeParams,
    ) -> hipError_t;
    type PFN_hipGraphKernelNodeGetParams =
    fn hipGraphKernelNodeGetParams(
        node: hipGraphNode_t,
        pNodeParams: *mut hipKernelNodeParams,
    ) -> hipError_t;
    type PFN_hipGraphKernelNodeSetParams =
    fn hipGraphKernelNodeSetParams(
        node: hipGraphNode_t,
        pNodeParams: *const hipKernelNodeParams,
    ) -> hipError_t;
    type PFN_hipGraphExecKernelNodeSetParams =
    fn hipGraphExecKernelNodeSetParams(
        hGraphExec: hipGraphExec_t,
        node: hipGraphNode_t,
        pNodeParams: *const hipKernelNodeParams,
    ) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipDrvGraphAddMemcpyNode =
    fn hipDrvGraphAddMemcpyNode(
        phGraphNode: *mut hipGraphNode_t,
        hGraph: hipGraph_t,
        dependencies: *const hipGraphNode_t,
        numDependencies: usize,
        copyParams: *const HIP_MEMCPY3D,
        ctx: hipCtx_t,
    ) -> hipError_t;
    type PFN_hipGraphAddMemcpyNode =
    fn hipGraphAddMemcpyNode(
        pGraphNode: *mut hipGraphNode_t,
        graph: hipGraph_t,
        pDependencies: *const hipGraphNode_t,
        numDependencies: usize,
        pCopyParams: *const hipMemcpy3DParms,
    ) -> hipError_t;
    type PFN_hipGraphMemcpyNodeGetParams =
    fn hipGraphMemcpyNodeGetParams(
        node: hipGraphNode_t,
        pNodeParams: *mut hipMemcpy3DParms,
    ) -> hipError_t;
    type PFN_hipGraphMemcpyNodeSetParams =
    fn hipGraphMemcpyNodeSetParams(
        node: hipGraphNode_t,
        pNodeParams: *const hipMemcpy3DParms,
    ) -> hipError_t;
    /// **Unsafe to use with HIP 5.2 or 5.7**, where it is `hipError_t(void*, hipKernelNodeAttrID,
    /// hipKernelNodeAttrValue*)`.
    ///
    /// **Unsafe to use with HIP 6.4**, where it uses [`hipLaunchAttributeValue`], which differs.
    type PFN_hipGraphKernelNodeSetAttribute =
    fn hipGraphKernelNodeSetAttribute(
        hNode: hipGraphNode_t,
        attr: hipLaunchAttributeID,
        value: *const hipLaunchAttributeValue,
    ) -> hipError_t;
    /// **Unsafe to use with HIP 5.2 or 5.7**, where it is `hipError_t(void*, hipKernelNodeAttrID,
    /// hipKernelNodeAttrValue*)`.
    ///
    /// **Unsafe to use with HIP 6.4**, where it uses [`hipLaunchAttributeValue`], which differs.
    type PFN_hipGraphKernelNodeGetAttribute =
    fn hipGraphKernelNodeGetAttribute(
        hNode: hipGraphNode_t,
        attr: hipLaunchAttributeID,
        value: *mut hipLaunchAttributeValue,
    ) -> hipError_t;
    type PFN_hipGraphExecMemcpyNodeSetParams =
    fn hipGraphExecMemcpyNodeSetParams(
        hGraphExec: hipGraphExec_t,
        node: hipGraphNode_t,
        pNodeParams: *mut hipMemcpy3DParms,
    ) -> hipError_t;
    type PFN_hipGraphAddMemcpyNode1D =
    fn hipGraphAddMemcpyNode1D(
        pGraphNode: *mut hipGraphNode_t,
        graph: hipGraph_t,
        pDependencies: *const hipGraphNode_t,
        numDependencies: usize,
        dst: *mut ::core::ffi::c_void,
        src: *const ::core::ffi::c_void,
        count: usize,
        kind: hipMemcpyKind,
    ) -> hipError_t;
    type PFN_hipGraphMemcpyNodeSetParams1D =
    fn hipGraphMemcpyNodeSetParams1D(
        node: hipGraphNode_t,
        dst: *mut ::core::ffi::c_void,
        src: *const ::core::ffi::c_void,
        count: usize,
        kind: hipMemcpyKind,
    ) -> hipError_t;
    type PFN_hipGraphExecMemcpyNodeSetParams1D =
    fn hipGraphExecMemcpyNodeSetParams1D(
        hGraphExec: hipGraphExec_t,
        node: hipGraphNode_t,
        dst: *mut ::core::ffi::c_void,
        src: *const ::core::ffi::c_void,
        count: usize,
        kind: hipMemcpyKind,
    ) -> hipError_t;
    type PFN_hipGraphAddMemcpyNodeFromSymbol =
    fn hipGraphAddMemcpyNodeFromSymbol(
        pGraphNode: *mut hipGraphNode_t,
        graph: hipGraph_t,
        pDependencies: *const hipGraphNode_t,
        numDependencies: usize,
        dst: *mut ::core::ffi::c_void,
        symbol: *const ::core::ffi::c_void,
        count: usize,
        offset: usize,
        kind: hipMemcpyKind,
    ) -> hipError_t;
    type PFN_hipGraphMemcpyNodeSetParamsFromSymbol =
    fn hipGraphMemcpyNodeSetParamsFromSymbol(
        node: hipGraphNode_t,
        dst: *mut ::core::ffi::c_void,
        symbol: *const ::core::ffi::c_void,
        count: usize,
        offset: usize,
        kind: hipMemcpyKind,
    ) -> hipError_t;
    type PFN_hipGraphExecMemcpyNodeSetParamsFromSymbol =
    fn hipGraphExecMemcpyNodeSetParamsFromSymbol(
        hGraphExec: hipGraphExec_t,
        node: hipGraphNode_t,
        dst: *mut ::core::ffi::c_void,
        symbol: *const ::core::ffi::c_void,
        count: usize,
        offset: usize,
        kind: hipMemcpyKind,
    ) -> hipError_t;
    type PFN_hipGraphAddMemcpyNodeToSymbol =
    fn hipGraphAddMemcpyNodeToSymbol(
        pGraphNode: *mut hipGraphNode_t,
        graph: hipGraph_t,
        pDependencies: *const hipGraphNode_t,
        numDependencies: usize,
        symbol: *const ::core::ffi::c_void,
        src: *const ::core::ffi::c_void,
        count: usize,
        offset: usize,
        kind: hipMemcpyKind,
    ) -> hipError_t;
    type PFN_hipGraphMemcpyNodeSetParamsToSymbol =
    fn hipGraphMemcpyNodeSetParamsToSymbol(
        node: hipGraphNode_t,
        symbol: *const ::core::ffi::c_void,
        src: *const ::core::ffi::c_void,
        count: usize,
        offset: usize,
        kind: hipMemcpyKind,
    ) -> hipError_t;
    type PFN_hipGraphExecMemcpyNodeSetParamsToSymbol =
    fn hipGraphExecMemcpyNodeSetParamsToSymbol(
        hGraphExec: hipGraphExec_t,
        node: hipGraphNode_t,
        symbol: *const ::core::ffi::c_void,
        src: *const ::core::ffi::c_void,
        count: usize,
        offset: usize,
        kind: hipMemcpyKind,
    ) -> hipError_t;
    type PFN_hipGraphAddMemsetNode =
    fn hipGraphAddMemsetNode(
        pGraphNode: *mut hipGraphNode_t,
        graph: hipGraph_t,
        pDependencies: *const hipGraphNode_t,
        numDependencies: usize,
        pMemsetParams: *const hipMemsetParams,
    ) -> hipError_t;
    type PFN_hipGraphMemsetNodeGetParams =
    fn hipGraphMemsetNodeGetParams(
        node: hipGraphNode_t,
        pNodeParams: *mut hipMemsetParams,
    ) -> hipError_t;
    type PFN_hipGraphMemsetNodeSetParams =
    fn hipGraphMemsetNodeSetParams(
        node: hipGraphNode_t,
        pNodeParams: *const hipMemsetParams,
    ) -> hipError_t;
    type PFN_hipGraphExecMemsetNodeSetParams =
    fn hipGraphExecMemsetNodeSetParams(
        hGraphExec: hipGraphExec_t,
        node: hipGraphNode_t,
        pNodeParams: *const hipMemsetParams,
    ) -> hipError_t;
    type PFN_hipGraphAddHostNode =
    fn hipGraphAddHostNode(
        pGraphNode: *mut hipGraphNode_t,
        graph: hipGraph_t,
        pDependencies: *const hipGraphNode_t,
        numDependencies: usize,
        pNodeParams: *const hipHostNodeParams,
    ) -> hipError_t;
    type PFN_hipGraphHostNodeGetParams =
    fn hipGraphHostNodeGetParams(
        node: hipGraphNode_t,
        pNodeParams: *mut hipHostNodeParams,
    ) -> hipError_t;
    type PFN_hipGraphHostNodeSetParams =
    fn hipGraphHostNodeSetParams(
        node: hipGraphNode_t,
        pNodeParams: *const hipHostNodeParams,
    ) -> hipError_t;
    type PFN_hipGraphExecHostNodeSetParams =
    fn hipGraphExecHostNodeSetParams(
        hGraphExec: hipGraphExec_t,
        node: hipGraphNode_t,
        pNodeParams: *const hipHostNodeParams,
    ) -> hipError_t;
    type PFN_hipGraphAddChildGraphNode =
    fn hipGraphAddChildGraphNode(
        pGraphNode: *mut hipGraphNode_t,
        graph: hipGraph_t,
        pDependencies: *const hipGraphNode_t,
        numDependencies: usize,
        childGraph: hipGraph_t,
    ) -> hipError_t;
    type PFN_hipGraphChildGraphNodeGetGraph =
    fn hipGraphChildGraphNodeGetGraph(
        node: hipGraphNode_t,
        pGraph: *mut hipGraph_t,
    ) -> hipError_t;
    type PFN_hipGraphExecChildGraphNodeSetParams =
    fn hipGraphExecChildGraphNodeSetParams(
        hGraphExec: hipGraphExec_t,
        node: hipGraphNode_t,
        childGraph: hipGraph_t,
    ) -> hipError_t;
    type PFN_hipGraphAddEmptyNode =
    fn hipGraphAddEmptyNode(
        pGraphNode: *mut hipGraphNode_t,
        graph: hipGraph_t,
        pDependencies: *const hipGraphNode_t,
        numDependencies: usize,
    ) -> hipError_t;
    type PFN_hipGraphAddEventRecordNode =
    fn hipGraphAddEventRecordNode(
        pGraphNode: *mut hipGraphNode_t,
        graph: hipGraph_t,
        pDependencies: *const hipGraphNode_t,
        numDependencies: usize,
        event: hipEvent_t,
    ) -> hipError_t;
    type PFN_hipGraphEventRecordNodeGetEvent =
    fn hipGraphEventRecordNodeGetEvent(
        node: hipGraphNode_t,
        event_out: *mut hipEvent_t,
    ) -> hipError_t;
    type PFN_hipGraphEventRecordNodeSetEvent =
    fn hipGraphEventRecordNodeSetEvent(node: hipGraphNode_t, event: hipEvent_t) -> hipError_t;
    type PFN_hipGraphExecEventRecordNodeSetEvent =
    fn hipGraphExecEventRecordNodeSetEvent(
        hGraphExec: hipGraphExec_t,
        hNode: hipGraphNode_t,
        event: hipEvent_t,
    ) -> hipError_t;
    type PFN_hipGraphAddEventWaitNode =
    fn hipGraphAddEventWaitNode(
        pGraphNode: *mut hipGraphNode_t,
        graph: hipGraph_t,
        pDependencies: *const hipGraphNode_t,
        numDependencies: usize,
        event: hipEvent_t,
    ) -> hipError_t;
    type PFN_hipGraphEventWaitNodeGetEvent =
    fn hipGraphEventWaitNodeGetEvent(
        node: hipGraphNode_t,
        event_out: *mut hipEvent_t,
    ) -> hipError_t;
    type PFN_hipGraphEventWaitNodeSetEvent =
    fn hipGraphEventWaitNodeSetEvent(node: hipGraphNode_t, event: hipEvent_t) -> hipError_t;
    type PFN_hipGraphExecEventWaitNodeSetEvent =
    fn hipGraphExecEventWaitNodeSetEvent(
        hGraphExec: hipGraphExec_t,
        hNode: hipGraphNode_t,
        event: hipEvent_t,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    ///
    /// **Unsafe to use with HIP 5.7**, where it uses [`hipMemAllocNodeParams`], which differs.
    type PFN_hipGraphAddMemAllocNode =
    fn hipGraphAddMemAllocNode(
        pGraphNode: *mut hipGraphNode_t,
        graph: hipGraph_t,
        pDependencies: *const hipGraphNode_t,
        numDependencies: usize,
        pNodeParams: *mut hipMemAllocNodeParams,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    ///
    /// **Unsafe to use with HIP 5.7**, where it uses [`hipMemAllocNodeParams`], which differs.
    type PFN_hipGraphMemAllocNodeGetParams =
    fn hipGraphMemAllocNodeGetParams(
        node: hipGraphNode_t,
        pNodeParams: *mut hipMemAllocNodeParams,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipGraphAddMemFreeNode =
    fn hipGraphAddMemFreeNode(
        pGraphNode: *mut hipGraphNode_t,
        graph: hipGraph_t,
        pDependencies: *const hipGraphNode_t,
        numDependencies: usize,
        dev_ptr: *mut ::core::ffi::c_void,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipGraphMemFreeNodeGetParams =
    fn hipGraphMemFreeNodeGetParams(
        node: hipGraphNode_t,
        dev_ptr: *mut ::core::ffi::c_void,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipDeviceGetGraphMemAttribute =
    fn hipDeviceGetGraphMemAttribute(
        device: ::core::ffi::c_int,
        attr: hipGraphMemAttributeType,
        value: *mut ::core::ffi::c_void,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipDeviceSetGraphMemAttribute =
    fn hipDeviceSetGraphMemAttribute(
        device: ::core::ffi::c_int,
        attr: hipGraphMemAttributeType,
        value: *mut ::core::ffi::c_void,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipDeviceGraphMemTrim =
    fn hipDeviceGraphMemTrim(device: ::core::ffi::c_int) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipUserObjectCreate =
    fn hipUserObjectCreate(
        object_out: *mut hipUserObject_t,
        ptr: *mut ::core::ffi::c_void,
        destroy: hipHostFn_t,
        initialRefcount: ::core::ffi::c_uint,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipUserObjectRelease =
    fn hipUserObjectRelease(object: hipUserObject_t, count: ::core::ffi::c_uint) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipUserObjectRetain =
    fn hipUserObjectRetain(object: hipUserObject_t, count: ::core::ffi::c_uint) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipGraphRetainUserObject =
    fn hipGraphRetainUserObject(
        graph: hipGraph_t,
        object: hipUserObject_t,
        count: ::core::ffi::c_uint,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipGraphReleaseUserObject =
    fn hipGraphReleaseUserObject(
        graph: hipGraph_t,
        object: hipUserObject_t,
        count: ::core::ffi::c_uint,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipGraphDebugDotPrint =
    fn hipGraphDebugDotPrint(
        graph: hipGraph_t,
        path: *const ::core::ffi::c_char,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipGraphKernelNodeCopyAttributes =
    fn hipGraphKernelNodeCopyAttributes(
        hSrc: hipGraphNode_t,
        hDst: hipGraphNode_t,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipGraphNodeSetEnabled =
    fn hipGraphNodeSetEnabled(
        hGraphExec: hipGraphExec_t,
        hNode: hipGraphNode_t,
        isEnabled: ::core::ffi::c_uint,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipGraphNodeGetEnabled =
    fn hipGraphNodeGetEnabled(
        hGraphExec: hipGraphExec_t,
        hNode: hipGraphNode_t,
        isEnabled: *mut ::core::ffi::c_uint,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    ///
    /// **Unsafe to use with HIP 5.7**, where it uses [`hipExternalSemaphoreWaitNodeParams`], which
    /// differs.
    type PFN_hipGraphAddExternalSemaphoresWaitNode =
    fn hipGraphAddExternalSemaphoresWaitNode(
        pGraphNode: *mut hipGraphNode_t,
        graph: hipGraph_t,
        pDependencies: *const hipGraphNode_t,
        numDependencies: usize,
        nodeParams: *const hipExternalSemaphoreWaitNodeParams,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    ///
    /// **Unsafe to use with HIP 5.7**, where it uses [`hipExternalSemaphoreSignalNodeParams`],
    /// which differs.
    type PFN_hipGraphAddExternalSemaphoresSignalNode =
    fn hipGraphAddExternalSemaphoresSignalNode(
        pGraphNode: *mut hipGraphNode_t,
        graph: hipGraph_t,
        pDependencies: *const hipGraphNode_t,
        numDependencies: usize,
        nodeParams: *const hipExternalSemaphoreSignalNodeParams,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    ///
    /// **Unsafe to use with HIP 5.7**, where it uses [`hipExternalSemaphoreSignalNodeParams`],
    /// which differs.
    type PFN_hipGraphExternalSemaphoresSignalNodeSetParams =
    fn hipGraphExternalSemaphoresSignalNodeSetParams(
        hNode: hipGraphNode_t,
        nodeParams: *const hipExternalSemaphoreSignalNodeParams,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    ///
    /// **Unsafe to use with HIP 5.7**, where it uses [`hipExternalSemaphoreWaitNodeParams`], which
    /// differs.
    type PFN_hipGraphExternalSemaphoresWaitNodeSetParams =
    fn hipGraphExternalSemaphoresWaitNodeSetParams(
        hNode: hipGraphNode_t,
        nodeParams: *const hipExternalSemaphoreWaitNodeParams,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    ///
    /// **Unsafe to use with HIP 5.7**, where it uses [`hipExternalSemaphoreSignalNodeParams`],
    /// which differs.
    type PFN_hipGraphExternalSemaphoresSignalNodeGetParams =
    fn hipGraphExternalSemaphoresSignalNodeGetParams(
        hNode: hipGraphNode_t,
        params_out: *mut hipExternalSemaphoreSignalNodeParams,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    ///
    /// **Unsafe to use with HIP 5.7**, where it uses [`hipExternalSemaphoreWaitNodeParams`], which
    /// differs.
    type PFN_hipGraphExternalSemaphoresWaitNodeGetParams =
    fn hipGraphExternalSemaphoresWaitNodeGetParams(
        hNode: hipGraphNode_t,
        params_out: *mut hipExternalSemaphoreWaitNodeParams,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    ///
    /// **Unsafe to use with HIP 5.7**, where it uses [`hipExternalSemaphoreSignalNodeParams`],
    /// which differs.
    type PFN_hipGraphExecExternalSemaphoresSignalNodeSetParams =
    fn hipGraphExecExternalSemaphoresSignalNodeSetParams(
        hGraphExec: hipGraphExec_t,
        hNode: hipGraphNode_t,
        nodeParams: *const hipExternalSemaphoreSignalNodeParams,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    ///
    /// **Unsafe to use with HIP 5.7**, where it uses [`hipExternalSemaphoreWaitNodeParams`], which
    /// differs.
    type PFN_hipGraphExecExternalSemaphoresWaitNodeSetParams =
    fn hipGraphExecExternalSemaphoresWaitNodeSetParams(
        hGraphExec: hipGraphExec_t,
        hNode: hipGraphNode_t,
        nodeParams: *const hipExternalSemaphoreWaitNodeParams,
    ) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipDrvGraphMemcpyNodeGetParams =
    fn hipDrvGraphMemcpyNodeGetParams(
        hNode: hipGraphNode_t,
        nodeParams: *mut HIP_MEMCPY3D,
    ) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipDrvGraphMemcpyNodeSetParams =
    fn hipDrvGraphMemcpyNodeSetParams(
        hNode: hipGraphNode_t,
        nodeParams: *const HIP_MEMCPY3D,
    ) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    ///
    /// **Unsafe to use with HIP 6.4**, where it is `hipError_t(void**, void*, void**, int64,
    /// HIP_MEMSET_NODE_PARAMS*, void*)`.
    type PFN_hipDrvGraphAddMemsetNode =
    fn hipDrvGraphAddMemsetNode(
        phGraphNode: *mut hipGraphNode_t,
        hGraph: hipGraph_t,
        dependencies: *const hipGraphNode_t,
        numDependencies: usize,
        memsetParams: *const hipMemsetParams,
        ctx: hipCtx_t,
    ) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipDrvGraphAddMemFreeNode =
    fn hipDrvGraphAddMemFreeNode(
        phGraphNode: *mut hipGraphNode_t,
        hGraph: hipGraph_t,
        dependencies: *const hipGraphNode_t,
        numDependencies: usize,
        dptr: hipDeviceptr_t,
    ) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipDrvGraphExecMemcpyNodeSetParams =
    fn hipDrvGraphExecMemcpyNodeSetParams(
        hGraphExec: hipGraphExec_t,
        hNode: hipGraphNode_t,
        copyParams: *const HIP_MEMCPY3D,
        ctx: hipCtx_t,
    ) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    ///
    /// **Unsafe to use with HIP 6.4**, where it is `hipError_t(void*, void*,
    /// HIP_MEMSET_NODE_PARAMS*, void*)`.
    type PFN_hipDrvGraphExecMemsetNodeSetParams =
    fn hipDrvGraphExecMemsetNodeSetParams(
        hGraphExec: hipGraphExec_t,
        hNode: hipGraphNode_t,
        memsetParams: *const hipMemsetParams,
        ctx: hipCtx_t,
    ) -> hipError_t;
    type PFN_hipMemAddressFree =
    fn hipMemAddressFree(devPtr: *mut ::core::ffi::c_void, size: usize) -> hipError_t;
    type PFN_hipMemAddressReserve =
    fn hipMemAddressReserve(
        ptr: *mut *mut ::core::ffi::c_void,
        size: usize,
        alignment: usize,
        addr: *mut ::core::ffi::c_void,
        flags: ::core::ffi::c_ulonglong,
    ) -> hipError_t;
    /// **Unsafe to use with HIP 5.2**, where it uses [`hipMemAllocationProp`], which differs.
    type PFN_hipMemCreate =
    fn hipMemCreate(
        handle: *mut hipMemGenericAllocationHandle_t,
        size: usize,
        prop: *const hipMemAllocationProp,
        flags: ::core::ffi::c_ulonglong,
    ) -> hipError_t;
    type PFN_hipMemExportToShareableHandle =
    fn hipMemExportToShareableHandle(
        shareableHandle: *mut ::core::ffi::c_void,
        handle: hipMemGenericAllocationHandle_t,
        handleType: hipMemAllocationHandleType,
        flags: ::core::ffi::c_ulonglong,
    ) -> hipError_t;
    type PFN_hipMemGetAccess =
    fn hipMemGetAccess(
        flags: *mut ::core::ffi::c_ulonglong,
        location: *const hipMemLocation,
        ptr: *mut ::core::ffi::c_void,
    ) -> hipError_t;
    /// **Unsafe to use with HIP 5.2**, where it uses [`hipMemAllocationProp`], which differs.
    type PFN_hipMemGetAllocationGranularity =
    fn hipMemGetAllocationGranularity(
        granularity: *mut usize,
        prop: *const hipMemAllocationProp,
        option: hipMemAllocationGranularity_flags,
    ) -> hipError_t;
    /// **Unsafe to use with HIP 5.2**, where it uses [`hipMemAllocationProp`], which differs.
    type PFN_hipMemGetAllocationPropertiesFromHandle =
    fn hipMemGetAllocationPropertiesFromHandle(
        prop: *mut hipMemAllocationProp,
        handle: hipMemGenericAllocationHandle_t,
    ) -> hipError_t;
    type PFN_hipMemImportFromShareableHandle =
    fn hipMemImportFromShareableHandle(
        handle: *mut hipMemGenericAllocationHandle_t,
        osHandle: *mut ::core::ffi::c_void,
        shHandleType: hipMemAllocationHandleType,
    ) -> hipError_t;
    type PFN_hipMemMap =
    fn hipMemMap(
        ptr: *mut ::core::ffi::c_void,
        size: usize,
        offset: usize,
        handle: hipMemGenericAllocationHandle_t,
        flags: ::core::ffi::c_ulonglong,
    ) -> hipError_t;
    /// **Unsafe to use with HIP 5.2**, where it uses [`hipArrayMapInfo`], which differs.
    type PFN_hipMemMapArrayAsync =
    fn hipMemMapArrayAsync(
        mapInfoList: *mut hipArrayMapInfo,
        count: ::core::ffi::c_uint,
        stream: hipStream_t,
    ) -> hipError_t;
    type PFN_hipMemRelease =
    fn hipMemRelease(handle: hipMemGenericAllocationHandle_t) -> hipError_t;
    type PFN_hipMemRetainAllocationHandle =
    fn hipMemRetainAllocationHandle(
        handle: *mut hipMemGenericAllocationHandle_t,
        addr: *mut ::core::ffi::c_void,
    ) -> hipError_t;
    type PFN_hipMemSetAccess =
    fn hipMemSetAccess(
        ptr: *mut ::core::ffi::c_void,
        size: usize,
        desc: *const hipMemAccessDesc,
        count: usize,
    ) -> hipError_t;
    type PFN_hipMemUnmap =
    fn hipMemUnmap(ptr: *mut ::core::ffi::c_void, size: usize) -> hipError_t;
    type PFN_hipGraphicsMapResources =
    fn hipGraphicsMapResources(
        count: ::core::ffi::c_int,
        resources: *mut hipGraphicsResource_t,
        stream: hipStream_t,
    ) -> hipError_t;
    type PFN_hipGraphicsSubResourceGetMappedArray =
    fn hipGraphicsSubResourceGetMappedArray(
        array: *mut hipArray_t,
        resource: hipGraphicsResource_t,
        arrayIndex: ::core::ffi::c_uint,
        mipLevel: ::core::ffi::c_uint,
    ) -> hipError_t;
    type PFN_hipGraphicsResourceGetMappedPointer =
    fn hipGraphicsResourceGetMappedPointer(
        devPtr: *mut *mut ::core::ffi::c_void,
        size: *mut usize,
        resource: hipGraphicsResource_t,
    ) -> hipError_t;
    type PFN_hipGraphicsUnmapResources =
    fn hipGraphicsUnmapResources(
        count: ::core::ffi::c_int,
        resources: *mut hipGraphicsResource_t,
        stream: hipStream_t,
    ) -> hipError_t;
    type PFN_hipGraphicsUnregisterResource =
    fn hipGraphicsUnregisterResource(resource: hipGraphicsResource_t) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipCreateSurfaceObject =
    fn hipCreateSurfaceObject(
        pSurfObject: *mut hipSurfaceObject_t,
        pResDesc: *const hipResourceDesc,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipDestroySurfaceObject =
    fn hipDestroySurfaceObject(surfaceObject: hipSurfaceObject_t) -> hipError_t;
    type PFN_hipMemcpy_spt =
    fn hipMemcpy_spt(
        dst: *mut ::core::ffi::c_void,
        src: *const ::core::ffi::c_void,
        sizeBytes: usize,
        kind: hipMemcpyKind,
    ) -> hipError_t;
    type PFN_hipMemcpyToSymbol_spt =
    fn hipMemcpyToSymbol_spt(
        symbol: *const ::core::ffi::c_void,
        src: *const ::core::ffi::c_void,
        sizeBytes: usize,
        offset: usize,
        kind: hipMemcpyKind,
    ) -> hipError_t;
    type PFN_hipMemcpyFromSymbol_spt =
    fn hipMemcpyFromSymbol_spt(
        dst: *mut ::core::ffi::c_void,
        symbol: *const ::core::ffi::c_void,
        sizeBytes: usize,
        offset: usize,
        kind: hipMemcpyKind,
    ) -> hipError_t;
    type PFN_hipMemcpy2D_spt =
    fn hipMemcpy2D_spt(
        dst: *mut ::core::ffi::c_void,
        dpitch: usize,
        src: *const ::core::ffi::c_void,
        spitch: usize,
        width: usize,
        height: usize,
        kind: hipMemcpyKind,
    ) -> hipError_t;
    type PFN_hipMemcpy2DFromArray_spt =
    fn hipMemcpy2DFromArray_spt(
        dst: *mut ::core::ffi::c_void,
        dpitch: usize,
        src: hipArray_const_t,
        wOffset: usize,
        hOffset: usize,
        width: usize,
        height: usize,
        kind: hipMemcpyKind,
    ) -> hipError_t;
    type PFN_hipMemcpy3D_spt =
    fn hipMemcpy3D_spt(p: *const hipMemcpy3DParms) -> hipError_t;
    type PFN_hipMemset_spt =
    fn hipMemset_spt(
        dst: *mut ::core::ffi::c_void,
        value: ::core::ffi::c_int,
        sizeBytes: usize,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipMemsetAsync_spt =
    fn hipMemsetAsync_spt(
        dst: *mut ::core::ffi::c_void,
        value: ::core::ffi::c_int,
        sizeBytes: usize,
        stream: hipStream_t,
    ) -> hipError_t;
    type PFN_hipMemset2D_spt =
    fn hipMemset2D_spt(
        dst: *mut ::core::ffi::c_void,
        pitch: usize,
        value: ::core::ffi::c_int,
        width: usize,
        height: usize,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipMemset2DAsync_spt =
    fn hipMemset2DAsync_spt(
        dst: *mut ::core::ffi::c_void,
        pitch: usize,
        value: ::core::ffi::c_int,
        width: usize,
        height: usize,
        stream: hipStream_t,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipMemset3DAsync_spt =
    fn hipMemset3DAsync_spt(
        pitchedDevPtr: hipPitchedPtr,
        value: ::core::ffi::c_int,
        extent: hipExtent,
        stream: hipStream_t,
    ) -> hipError_t;
    type PFN_hipMemset3D_spt =
    fn hipMemset3D_spt(
        pitchedDevPtr: hipPitchedPtr,
        value: ::core::ffi::c_int,
        extent: hipExtent,
    ) -> hipError_t;
    type PFN_hipMemcpyAsync_spt =
    fn hipMemcpyAsync_spt(
        dst: *mut ::core::ffi::c_void,
        src: *const ::core::ffi::c_void,
        sizeBytes: usize,
        kind: hipMemcpyKind,
        stream: hipStream_t,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipMemcpy3DAsync_spt =
    fn hipMemcpy3DAsync_spt(p: *const hipMemcpy3DParms, stream: hipStream_t) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipMemcpy2DAsync_spt =
    fn hipMemcpy2DAsync_spt(
        dst: *mut ::core::ffi::c_void,
        dpitch: usize,
        src: *const ::core::ffi::c_void,
        spitch: usize,
        width: usize,
        height: usize,
        kind: hipMemcpyKind,
        stream: hipStream_t,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipMemcpyFromSymbolAsync_spt =
    fn hipMemcpyFromSymbolAsync_spt(
        dst: *mut ::core::ffi::c_void,
        symbol: *const ::core::ffi::c_void,
        sizeBytes: usize,
        offset: usize,
        kind: hipMemcpyKind,
        stream: hipStream_t,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipMemcpyToSymbolAsync_spt =
    fn hipMemcpyToSymbolAsync_spt(
        symbol: *const ::core::ffi::c_void,
        src: *const ::core::ffi::c_void,
        sizeBytes: usize,
        offset: usize,
        kind: hipMemcpyKind,
        stream: hipStream_t,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipMemcpyFromArray_spt =
    fn hipMemcpyFromArray_spt(
        dst: *mut ::core::ffi::c_void,
        src: hipArray_const_t,
        wOffsetSrc: usize,
        hOffset: usize,
        count: usize,
        kind: hipMemcpyKind,
    ) -> hipError_t;
    type PFN_hipMemcpy2DToArray_spt =
    fn hipMemcpy2DToArray_spt(
        dst: hipArray_t,
        wOffset: usize,
        hOffset: usize,
        src: *const ::core::ffi::c_void,
        spitch: usize,
        width: usize,
        height: usize,
        kind: hipMemcpyKind,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipMemcpy2DFromArrayAsync_spt =
    fn hipMemcpy2DFromArrayAsync_spt(
        dst: *mut ::core::ffi::c_void,
        dpitch: usize,
        src: hipArray_const_t,
        wOffsetSrc: usize,
        hOffsetSrc: usize,
        width: usize,
        height: usize,
        kind: hipMemcpyKind,
        stream: hipStream_t,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipMemcpy2DToArrayAsync_spt =
    fn hipMemcpy2DToArrayAsync_spt(
        dst: hipArray_t,
        wOffset: usize,
        hOffset: usize,
        src: *const ::core::ffi::c_void,
        spitch: usize,
        width: usize,
        height: usize,
        kind: hipMemcpyKind,
        stream: hipStream_t,
    ) -> hipError_t;
    type PFN_hipStreamQuery_spt =
    fn hipStreamQuery_spt(stream: hipStream_t) -> hipError_t;
    type PFN_hipStreamSynchronize_spt =
    fn hipStreamSynchronize_spt(stream: hipStream_t) -> hipError_t;
    type PFN_hipStreamGetPriority_spt =
    fn hipStreamGetPriority_spt(
        stream: hipStream_t,
        priority: *mut ::core::ffi::c_int,
    ) -> hipError_t;
    type PFN_hipStreamWaitEvent_spt =
    fn hipStreamWaitEvent_spt(
        stream: hipStream_t,
        event: hipEvent_t,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    type PFN_hipStreamGetFlags_spt =
    fn hipStreamGetFlags_spt(
        stream: hipStream_t,
        flags: *mut ::core::ffi::c_uint,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipStreamAddCallback_spt =
    fn hipStreamAddCallback_spt(
        stream: hipStream_t,
        callback: hipStreamCallback_t,
        userData: *mut ::core::ffi::c_void,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipEventRecord_spt =
    fn hipEventRecord_spt(event: hipEvent_t, stream: hipStream_t) -> hipError_t;
    type PFN_hipLaunchCooperativeKernel_spt =
    fn hipLaunchCooperativeKernel_spt(
        f: *const ::core::ffi::c_void,
        gridDim: dim3,
        blockDim: dim3,
        kernelParams: *mut *mut ::core::ffi::c_void,
        sharedMemBytes: u32,
        hStream: hipStream_t,
    ) -> hipError_t;
    type PFN_hipLaunchKernel_spt =
    fn hipLaunchKernel_spt(
        function_address: *const ::core::ffi::c_void,
        numBlocks: dim3,
        dimBlocks: dim3,
        args: *mut *mut ::core::ffi::c_void,
        sharedMemBytes: usize,
        stream: hipStream_t,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipGraphLaunch_spt =
    fn hipGraphLaunch_spt(graphExec: hipGraphExec_t, stream: hipStream_t) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipStreamBeginCapture_spt =
    fn hipStreamBeginCapture_spt(stream: hipStream_t, mode: hipStreamCaptureMode)
    -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipStreamEndCapture_spt =
    fn hipStreamEndCapture_spt(stream: hipStream_t, pGraph: *mut hipGraph_t) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipStreamIsCapturing_spt =
    fn hipStreamIsCapturing_spt(
        stream: hipStream_t,
        pCaptureStatus: *mut hipStreamCaptureStatus,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipStreamGetCaptureInfo_spt =
    fn hipStreamGetCaptureInfo_spt(
        stream: hipStream_t,
        pCaptureStatus: *mut hipStreamCaptureStatus,
        pId: *mut ::core::ffi::c_ulonglong,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipStreamGetCaptureInfo_v2_spt =
    fn hipStreamGetCaptureInfo_v2_spt(
        stream: hipStream_t,
        captureStatus_out: *mut hipStreamCaptureStatus,
        id_out: *mut ::core::ffi::c_ulonglong,
        graph_out: *mut hipGraph_t,
        dependencies_out: *mut *const hipGraphNode_t,
        numDependencies_out: *mut usize,
    ) -> hipError_t;
    /// Not in HIP 5.2.
    type PFN_hipLaunchHostFunc_spt =
    fn hipLaunchHostFunc_spt(
        stream: hipStream_t,
        fn_: hipHostFn_t,
        userData: *mut ::core::ffi::c_void,
    ) -> hipError_t;
    /// Not in HIP 5.2, 5.7 or 6.4.
    type PFN_hipGetDriverEntryPoint_spt =
    fn hipGetDriverEntryPoint_spt(
        symbol: *const ::core::ffi::c_char,
        funcPtr: *mut *mut ::core::ffi::c_void,
        flags: ::core::ffi::c_ulonglong,
        status: *mut hipDriverEntryPointQueryResult,
    ) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipGetDevicePropertiesR0000 =
    fn hipGetDevicePropertiesR0000(
        prop: *mut hipDeviceProp_tR0000,
        device: ::core::ffi::c_int,
    ) -> hipError_t;
    /// Not in HIP 5.2 or 5.7.
    type PFN_hipChooseDeviceR0000 =
    fn hipChooseDeviceR0000(
        device: *mut ::core::ffi::c_int,
        prop: *const hipDeviceProp_tR0000,
    ) -> hipError_t;
    type PFN_hipGLGetDevices =
    fn hipGLGetDevices(
        pHipDeviceCount: *mut ::core::ffi::c_uint,
        pHipDevices: *mut ::core::ffi::c_int,
        hipDeviceCount: ::core::ffi::c_uint,
        deviceList: hipGLDeviceList,
    ) -> hipError_t;
    type PFN_hipGraphicsGLRegisterBuffer =
    fn hipGraphicsGLRegisterBuffer(
        resource: *mut *mut hipGraphicsResource,
        buffer: GLuint,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    type PFN_hipGraphicsGLRegisterImage =
    fn hipGraphicsGLRegisterImage(
        resource: *mut *mut hipGraphicsResource,
        image: GLuint,
        target: GLenum,
        flags: ::core::ffi::c_uint,
    ) -> hipError_t;
    type PFN_hipGetDeviceProperties =
    fn hipGetDeviceProperties(
        prop: *mut hipDeviceProp_tR0000,
        device: ::core::ffi::c_int,
    ) -> hipError_t;
    type PFN_hipChooseDevice =
    fn hipChooseDevice(
        device: *mut ::core::ffi::c_int,
        prop: *const hipDeviceProp_tR0000,
    ) -> hipError_t;
}
