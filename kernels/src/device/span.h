// A run of positions along one axis.
#pragma once
#include "arithmetic.h"

// From `first` to before `end`.
struct alignas(8) Span {
    u32 first;
    u32 end;

    DEVICE u32 length() const { return end - first; }
};
