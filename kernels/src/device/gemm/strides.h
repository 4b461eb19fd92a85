// How an operand of a product lies in memory. A line is a row of `a` or a column of `b`.
#pragma once
#include "../portable.h"

struct MatrixStrides {
    FIELDS_OF_MatrixStrides
};

// Wide loads go along the terms of a deep matrix, and across the lines of a flat one. Any other is
// loaded by element.
enum class Reading { deep, flat, strided };
