// Elements as they were loaded. Widening them at once would wait for the load, and take more registers.
#pragma once
#include "arithmetic.h"

template <class T, int N> struct Loaded {
    static constexpr int word_count = (N * sizeof(T) + 3) / 4;
    Vector<u32, word_count> words;

    DEVICE Loaded& operator=(Vector<T, N> elements) {
        if constexpr (sizeof elements == 2) words = __builtin_bit_cast(u16, elements);
        else words = __builtin_bit_cast(decltype(words), elements);
        return *this;
    }

    DEVICE Vector<f32, N> widened() const {
        if constexpr (__is_same(T, bf16)) {
            // One instruction for each. A conversion takes two for the upper half of a word.
            Vector<u32, N> bits;
            UNROLL for (int i = 0; i < N; ++i) bits[i] = i % 2 ? words[i / 2] & 0xffff0000 : words[i / 2] << 16;
            return __builtin_bit_cast(Vector<f32, N>, bits);
        } else if constexpr (N * sizeof(T) == 2) {
            return f32(__builtin_bit_cast(T, u16(words[0])));
        } else {
            return convert<f32>(__builtin_bit_cast(Vector<T, N>, words));
        }
    }

    // The same, but LLVM cannot widen them any earlier and hold the results until now.
    DEVICE Vector<f32, N> widened_here() {
        UNROLL for (int i = 0; i < word_count; ++i) {
            u32 word = words[i];
            keep_in_register(word);
            words[i] = word;
        }
        return widened();
    }
};
