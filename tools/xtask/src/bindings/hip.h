#include <hip/hip_version.h>

#if HIP_VERSION_MAJOR < 6
// HIP 5 has one layout of the device properties, which later releases call R0000.
#define hipDeviceProp_t hipDeviceProp_tR0000
#endif

#include <hip/hip_runtime_api.h>
#if __has_include(<hip/hip_deprecated.h>)
#include <hip/hip_deprecated.h>
#endif
#if __has_include(<hip/hip_gl_interop.h>)
#include <hip/hip_gl_interop.h>
#endif
#include <hip/hiprtc.h>

#if HIP_VERSION_MAJOR >= 6
// The header redirects these names to their R0600 versions. The symbols themselves keep the
// R0000 layout in every release, and are the only ones that HIP 5 has.
#undef hipGetDeviceProperties
#undef hipChooseDevice
hipError_t hipGetDeviceProperties(hipDeviceProp_tR0000* prop, int device);
hipError_t hipChooseDevice(int* device, const hipDeviceProp_tR0000* prop);
#endif
