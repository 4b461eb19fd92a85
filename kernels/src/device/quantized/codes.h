// Quantised weights, and how they become f32.
//
// A line is whole blocks of QUANTIZED_BLOCK weights, and a weight's index is its place in C order.
// Codes are packed into words from the lowest bits up. The scales are bf16, in an array of their own:
// - With 8 bits a block has a scale, and a weight is (code - 128) * scale.
// - With 4 bits it has a scale and then an offset, and a weight is code * scale + offset.
#pragma once
#include "../arithmetic.h"

// Byte `i` of a word, which is below 2^Bits, plus `code_bias`.
#if defined(__NVPTX__)
// NVIDIA converts integers at an eighth of the rate at which it multiplies, so the byte is put
// straight into the fraction of a power of two.
template <int Bits> constexpr f32 code_bias = Bits == 4 ? 0x1p7f : 0x1p15f;
template <int Bits> DEVICE f32 biased_code(u32 word, int i) {
    u32 bytes = Bits == 4 ? 0x7044 | i << 8 : 0x7404 | i << 4;
    return __builtin_bit_cast(f32, __nvvm_prmt(word, __builtin_bit_cast(u32, code_bias<Bits>), bytes));
}
#else
template <int Bits> constexpr f32 code_bias = 0;
template <int Bits> DEVICE f32 biased_code(u32 word, int i) { return f32(word >> 8 * i & 255); }
#endif

template <int Bits> struct Quantized {
    Global<u32> codes;
    Global<bf16> scales;

    DEVICE Quantized(const u32* codes, const bf16* scales) : codes(codes), scales(scales) {}
};

// `Count` neighbours in one block, as they are stored.
template <int Bits, int Count> struct Codes {
    static constexpr int per_word = 32 / Bits;
    static constexpr int width = least(Count / per_word, 4);
    static constexpr int scale_count = Bits == 4 ? 2 : 1;

    Vector<u32, width> words[Count / per_word / width];
    Vector<bf16, scale_count> scales;

    // `index` is a multiple of `Count`.
    DEVICE void fetch(const Quantized<Bits>& from, u32 index) {
        UNROLL for (int i = 0; i < Count / per_word; i += width) words[i / width] = from.codes.template load<width>(index / per_word + i);
        scales = from.scales.template load<scale_count>(index / QUANTIZED_BLOCK * scale_count);
    }

    DEVICE Vector<f32, Count> weights() const {
        f32 scale = f32(scales[0]);
        f32 offset = Bits == 4 ? f32(scales[scale_count - 1]) : -128 * scale;
        if constexpr (code_bias<Bits> != 0) offset -= code_bias<Bits> * scale;
        Vector<f32, Count> values;
        UNROLL for (int i = 0; i < Count / per_word; ++i) {
            u32 word = words[i / width][i % width];
            // With 4 bits, the even codes and then the odd ones are made whole bytes.
            UNROLL for (int parity = 0; parity < 8 / Bits; ++parity) {
                u32 bytes = Bits == 4 ? word >> 4 * parity & 0x0f0f0f0f : word;
                // Or LLVM takes each code from the word by itself.
                keep_in_register(bytes);
                UNROLL for (int byte = 0; byte < 4; ++byte)
                    values[i * per_word + byte * (8 / Bits) + parity] = biased_code<Bits>(bytes, byte) * scale + offset;
            }
        }
        return values;
    }
};
