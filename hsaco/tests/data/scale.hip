// scale-gfx906.hsaco is this file, built as tests/common/mod.rs builds it.
#define KERNEL extern "C" __attribute__((global))

KERNEL __attribute__((amdgpu_flat_work_group_size(1, 128))) void scale(
    const float *__restrict__ x, float *__restrict__ y, short shift, double factor) {
  __attribute__((shared)) float tile[128];
  unsigned lane = __builtin_amdgcn_workitem_id_x();
  tile[lane] = x[lane];
  __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "workgroup");
  __builtin_amdgcn_s_barrier();
  y[lane] = tile[(lane + shift) % 128] * factor;
}

KERNEL void hidden_arguments(long *out) {
  *out = *(long *)__builtin_amdgcn_implicitarg_ptr();
}

// A pointer in a global needs a relocation.
__attribute__((device)) int counter;
__attribute__((device)) int *counter_address = &counter;

KERNEL void scratch(int index) {
  volatile int table[100];
  table[index] = 1;
  *counter_address = table[index / 2];
}
