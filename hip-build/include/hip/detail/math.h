#pragma once

#include "qualifiers.h"

__HIP_INLINE float fabsf(float x) { return __builtin_fabsf(x); }
__HIP_INLINE float fminf(float x, float y) { return __builtin_fminf(x, y); }
__HIP_INLINE float fmaxf(float x, float y) { return __builtin_fmaxf(x, y); }
