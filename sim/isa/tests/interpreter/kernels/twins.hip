#define FUNCTION static __attribute__((device))
#include "twins.h"

#define CASE(name, expression)                                                    \
    extern "C" __attribute__((global)) void name(const u64* __restrict operands,  \
                                                 u64* __restrict results) {       \
        u32 index = __builtin_amdgcn_workgroup_id_x() * PER_WORKGROUP;            \
        if (PER_WORKGROUP > 1) index += __builtin_amdgcn_workitem_id_x();         \
        const u64* own = operands + 3 * index;                                    \
        results[index] = twin_##name(own[0], own[1], own[2]);                     \
    }
#include "twins.inc"
