// A kernel that uses its module's variables.
#include "portable.h"

extern "C" {
__attribute__((constant)) u32 weights[4] = {1, 1, 1, 1};
__attribute__((device)) u32 totals[4];
}

KERNEL(64) tally(u32 amount) {
    if (thread_index() < 4) totals[thread_index()] += amount * weights[thread_index()];
}
