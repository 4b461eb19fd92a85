// How a kernel tells the host of bad data. The stream's next wait then fails.
#pragma once
#include "arithmetic.h"

struct Alarm {
    FIELDS_OF_Alarm

    // The alarm is in host memory. The first launch to raise it keeps it, and its threads may race:
    // each stores a whole report, and any of them will do.
    DEVICE void raise(i64 index = 0, u32 length = 0) const {
        if (!caller) return;
        u64 at = u64(address[1]) << 32 | address[0];
        if (((volatile __attribute__((address_space(1))) u32*)at)[3]) return;
        *(__attribute__((address_space(1))) Vector<u32, 4>*)at = {u32(index), u32(index >> 32), length, caller};
    }
};
