// Copies up to three tensors of heads, and rotates pairs of their elements on the way.
//
// Grid y chooses the tensor. A thread moves two runs of one row: of four elements each where the launch
// is wide, and otherwise of one. No LDS.
#include "alarm.h"
#include "heads.h"

struct RotaryTransfer {
    FIELDS_OF_RotaryTransfer
};

struct RotaryShape {
    FIELDS_OF_RotaryShape
};

// The cosine and the sine of an angle, of which 2^32 make a turn. The hardware's have no bound on their
// error. These are Taylor's series within an eighth of a turn, and are right to 1e-7.
DEVICE Vector<f32, 2> direction(u32 angle) {
    u32 quarters = (angle + (1u << 29)) >> 30;
    f32 x = f32(i32(angle - (quarters << 30))) * (6.28318531f * 0x1p-32f), t = x * x;
    f32 sine = x + x * t * (-1.f / 6 + t * (1.f / 120 + t * (-1.f / 5040 + t * (1.f / 362880))));
    f32 cosine = 1 + t * (-1.f / 2 + t * (1.f / 24 + t * (-1.f / 720 + t * (1.f / 40320))));
    Vector<f32, 2> turned = quarters & 1 ? Vector<f32, 2>{-sine, cosine} : Vector<f32, 2>{cosine, sine};
    return quarters & 2 ? -turned : turned;
}

// Either `steps`, of which 2^64 make a turn, or both tables.
struct Angles {
    const u64* steps;
    const f32* cosines;
    const f32* sines;

    // Of N neighbouring pairs, the first of which is at `entry` in the tables.
    template <int N> DEVICE void read(Vector<f32, 2> (&directions)[N], u32 position, u32 pair, u32 entry) const {
        if (steps) {
            // Whole turns overflow, and what is left is exact.
            UNROLL for (int i = 0; i < N; ++i) directions[i] = direction(steps[pair + i] * position >> 32);
        } else {
            UNROLL for (int i = 0; i < N; ++i) directions[i] = {cosines[entry + i], sines[entry + i]};
        }
    }
};

template <int N, class T>
DEVICE void transfer(const T* x, T* y, Angles angles, u32 shift, const RotaryShape& shape, const RotaryTransfer& tensor) {
    u32 index = block_index() * PLAIN_THREADS + thread_index();
    if (index >= tensor.threads) return;
    if (shift > shape.most_shift) {
        if (index == 0) shape.alarm.raise(shift, shape.most_shift + 1);
        if (tensor.is_shifted) return;
        shift = 0;
    }
    auto [line, slot] = tensor.slots.divide(index);
    auto [matrix, row] = shape.rows.divide(line);
    auto [sample, head] = tensor.heads.divide(matrix);

    u32 pair = slot * N;
    bool is_rotated = pair < tensor.pairs, is_split = is_rotated && !shape.is_interleaved;
    u32 first = is_split ? pair : 2 * pair, second = first + (is_split ? tensor.pairs : N);
    bool has_second = second < tensor.size;
    using Run = Vector<T, N>;
    Run a = *(const Run*)(x + tensor.source.offset(sample, head, row, first));
    Run b = *(const Run*)(x + tensor.source.offset(sample, head, row, has_second ? second : first));

    if (is_rotated) {
        u32 position = shape.offset + shift + row;
        Vector<f32, 2> directions[N];
        angles.read(directions, position, pair, sample * shape.table_batch + position * tensor.pairs + pair);
        f32 in[2 * N], out[2][2 * N]; // out[0] if the pairs are split, out[1] if they are interleaved
        UNROLL for (int i = 0; i < N; ++i) in[i] = f32(a[i]), in[N + i] = f32(b[i]);
        UNROLL for (int i = 0; i < N; ++i) {
            f32 real = is_split ? in[i] : in[2 * i], imaginary = is_split ? in[N + i] : in[2 * i + 1];
            f32 cosine = directions[i].x, sine = directions[i].y * shape.sign;
            out[0][i] = out[1][2 * i] = real * cosine - imaginary * sine;
            out[0][N + i] = out[1][2 * i + 1] = imaginary * cosine + real * sine;
        }
        UNROLL for (int i = 0; i < N; ++i) {
            a[i] = narrow<T>(is_split ? out[0][i] : out[1][i]);
            b[i] = narrow<T>(is_split ? out[0][N + i] : out[1][N + i]);
        }
    }
    u32 start = tensor.destination.offset(sample, head, tensor.first_row + (tensor.is_shifted ? shift : 0) + row);
    *(Run*)(y + start + first) = a;
    if (has_second) *(Run*)(y + start + second) = b;
}

template <class P> DEVICE P of_this_tensor(P first, P second, P third) {
    return block_index_y() == 0 ? first : block_index_y() == 1 ? second : third;
}

#define KERNELS(T)                                                                                  \
    KERNEL(PLAIN_THREADS) rotary_##T(const T* x0, T* y0, const T* x1, T* y1, const T* x2, T* y2,    \
                                    const u64* steps, const f32* cosines, const f32* sines,         \
                                    const u32* shift, RotaryShape shape) {                          \
        const T* x = of_this_tensor(x0, x1, x2);                                                    \
        T* y = of_this_tensor(y0, y1, y2);                                                          \
        const RotaryTransfer& tensor = shape.tensors[block_index_y()];                              \
        u32 by = shift ? *shift : 0;                                                                \
        if (shape.is_wide) transfer<4>(x, y, {steps, cosines, sines}, by, shape, tensor);           \
        else transfer<1>(x, y, {steps, cosines, sines}, by, shape, tensor);                         \
    }

FOR_EACH_FLOAT(KERNELS)
