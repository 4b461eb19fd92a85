#include <hip/hip_runtime_api.h>
#include <hip/hip_deprecated.h>
#include <hip/hip_gl_interop.h>
#include <hip/hiprtc.h>

// The header redirects these names to their R0600 versions. The symbols themselves keep the
// R0000 layout in every release, and are the only ones that HIP 5 has.
#undef hipGetDeviceProperties
#undef hipChooseDevice
hipError_t hipGetDeviceProperties(hipDeviceProp_tR0000* prop, int device);
hipError_t hipChooseDevice(int* device, const hipDeviceProp_tR0000* prop);
