extern "C" __global__ void scale(float* x) { *x *= 2; }
