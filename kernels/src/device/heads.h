// Strided tensors of [batch, heads, rows, columns], which span fewer than 2^31 elements.
#pragma once
#include "quad.h"

struct HeadStrides {
    FIELDS_OF_HeadStrides

    DEVICE u32 offset(u32 sample, u32 of_head, u32 of_row = 0, u32 of_column = 0) const {
        return sample * batch + of_head * head + of_row * row + of_column * column;
    }

    DEVICE void spare_scalar_registers() {
        ::spare_scalar_registers(batch), ::spare_scalar_registers(head);
        ::spare_scalar_registers(row), ::spare_scalar_registers(column);
    }
};
