#ifdef __gfx90a__
#error unsupported
#endif
extern "C" __global__ void scale(float* x) { *x *= 2; }
