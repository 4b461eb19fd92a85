// Random words from Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011).
//
// Thread t has elements 4t to 4t + 3 and the counter t, so an element's word depends only on the seed and
// its index.
#pragma once
#include "quad.h"

DEVICE Four<u32> philox(u32 counter, u64 seed) {
    Four<u32> words = {counter, 0, 0, 0};
    u32 keys[2] = {u32(seed), u32(seed >> 32)};
    UNROLL for (int round = 0; round < 10; ++round) {
        u64 a = u64(words[0]) * 0xd2511f53, b = u64(words[2]) * 0xcd9e8d57;
        words = {u32(b >> 32) ^ words[1] ^ keys[0], u32(b), u32(a >> 32) ^ words[3] ^ keys[1], u32(a)};
        keys[0] += 0x9e3779b9;
        keys[1] += 0xbb67ae85;
    }
    return words;
}

// Calls body(quad, words) for this thread's elements, if it has any.
template <class Body> DEVICE void with_random_quad(u64 seed, u32 length, Body body) {
    u32 counter = block_index() * PLAIN_THREADS + thread_index(), first = 4 * counter;
    if (first >= length) return;
    Four<u32> words = philox(counter, seed);
    if (first + 4 <= length) body(Quad<true>{first, 1, length}, words);
    else body(Quad<false>{first, 1, length}, words);
}
