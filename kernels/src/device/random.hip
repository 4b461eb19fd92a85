// Random numbers from Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011).
//
// Thread t makes elements 4t to 4t + 3 from the counter t, so an element depends only on the seed and
// its index.
#include "functions.h"
#include "quad.h"

enum class Distribution : u32 { VARIANTS_OF_Distribution };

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

// As many bits as T holds exactly, so that nothing is rounded, least of all up to 1.
template <class T> DEVICE Four<f32> uniforms(Four<u32> words) {
    return convert<f32>(words >> (32 - digits<T>)) * (1.f / (1 << digits<T>));
}

// Box and Muller's transform.
DEVICE Four<f32> normals(Four<u32> words) {
    Four<f32> values = uniforms<f32>(words);
    UNROLL for (int i = 0; i < 4; i += 2) {
        f32 radius = square_root(-2 * logarithm(1 - values[i])), turns = values[i + 1] - 0.5f;
        values[i] = radius * cosine_of_turns(turns);
        values[i + 1] = radius * sine_of_turns(turns);
    }
    return values;
}

template <class T> DEVICE void random(T* output, u64 seed, bool is_normal, u32 length) {
    u32 counter = block_index() * PLAIN_THREADS + thread_index(), first = 4 * counter;
    if (first >= length) return;
    Four<u32> words = philox(counter, seed);
    Four<f32> values = is_normal ? normals(words) : uniforms<T>(words);
    if (first + 4 <= length) Quad<true>{first, 1, length}.store(output, values);
    else Quad<false>{first, 1, length}.store(output, values);
}

#define KERNELS(T)                                                                                \
    KERNEL(PLAIN_THREADS) random_##T(T* output, u64 seed, Distribution distribution, u32 length) { \
        random(output, seed, distribution != Distribution::Uniform, length);                      \
    }

FOR_EACH_FLOAT(KERNELS)
