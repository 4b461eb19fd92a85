// y = x / sqrt(mean(x^2) + epsilon) * weights, along each row of a row-major matrix.
// One workgroup to a row, of whole waves and at most 256 threads.
#include <hip/hip_runtime.h>

constexpr int most_threads = 256;

__device__ float sum_over_workgroup(float value) {
    __shared__ float of_wave[most_threads / 32];
    for (int distance = warpSize / 2; distance > 0; distance /= 2) value += __shfl_xor(value, distance);
    if (threadIdx.x % warpSize == 0) of_wave[threadIdx.x / warpSize] = value;
    __syncthreads();
    float sum = 0;
    for (unsigned wave = 0; wave < blockDim.x / warpSize; ++wave) sum += of_wave[wave];
    return sum;
}

extern "C" __global__ void __launch_bounds__(most_threads)
rms_norm(const float* __restrict__ x, const float* __restrict__ weights, float* __restrict__ y,
         unsigned columns, float epsilon) {
    x += size_t(blockIdx.x) * columns;
    y += size_t(blockIdx.x) * columns;

    float squares = 0;
    for (unsigned at = threadIdx.x; at < columns; at += blockDim.x) squares += x[at] * x[at];
    float scale = rsqrtf(sum_over_workgroup(squares) / columns + epsilon);
    for (unsigned at = threadIdx.x; at < columns; at += blockDim.x) y[at] = x[at] * scale * weights[at];
}
