// Uniform and normal random numbers, four for each thread.
#include "functions.h"
#include "philox.h"

enum class Distribution : u32 { VARIANTS_OF_Distribution };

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
    with_random_quad(seed, length, [&](auto quad, Four<u32> words) INLINE {
        quad.store(output, is_normal ? normals(words) : uniforms<T>(words));
    });
}

#define KERNELS(T)                                                                                \
    KERNEL(PLAIN_THREADS) random_##T(T* output, u64 seed, Distribution distribution, u32 length) { \
        random(output, seed, distribution != Distribution::Uniform, length);                      \
    }

FOR_EACH_FLOAT(KERNELS)
