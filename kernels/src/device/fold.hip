// The other reductions along axes: those of integers and of truths in i64, and products of floats in f32.
// Shapes and limits: team.h. The types are arguments, as types.h describes.
#include "combine.h"
#include "team.h"
#include "types.h"

struct Folding {
    FIELDS_OF_Folding
};

// Calls meet(value, position) for each element of this thread's share, widened.
template <class Wide, Access A, class Meet> DEVICE void for_each_element(const Team<A>& team, const void* x, Type type, Meet meet) {
    team.for_each([&](const Batch<A>& batch) INLINE {
        constexpr int width = Batch<A>::width, accesses = Batch<A>::accesses;
        Wide values[accesses][width];
        with_type<Wide>(type, [&]<class T>(Tag<T>) INLINE {
            UNROLL for (int i = 0; i < accesses; ++i) {
                auto run = *(const Vector<T, width>*)((const T*)x + batch.offsets[i]);
                UNROLL for (int j = 0; j < width; ++j) values[i][j] = widen<T>(run[j]);
            }
        });
        UNROLL for (int i = 0; i < batch.size; ++i)
            if (batch.has(i)) meet(values[i / width][i % width], batch.position(i));
    });
}

struct Folded {
    i64 value;
    u32 position; // of the first extreme
    u32 spare; // in place of padding, which threads could not exchange

    // The minimum is the complement of the complements' maximum.
    DEVICE Folded joined_with(Folded other, Combine fold) const {
        if (fold == Combine::Sum) return {combined(Combine::Sum, value, other.value), 0, 0};
        if (fold == Combine::Product) return {combined(Combine::Product, value, other.value), 0, 0};
        bool stays = value == other.value ? position < other.position : value > other.value;
        return {stays ? value : other.value, stays ? position : other.position, 0};
    }
};

// If x holds the results of parts, `sources` has their positions. Either result may be null.
KERNEL(PLAIN_THREADS) fold_integers(const void* __restrict x, const u32* __restrict sources, void* __restrict results,
                                    u32* __restrict positions, Folding folding, ReduceShape shape) {
    Combine fold = Combine(folding.fold);
    Type type = Type(folding.input);
    i64 flip = fold == Combine::Min ? -1 : 0;
    with_team<Access::Along>(shape, [&](auto team) INLINE {
        Folded folded = {fold == Combine::Sum ? 0 : fold == Combine::Product ? 1 : i64(1ull << 63), team.first_position(), 0};
        auto meet = [&](i64 value, u32 position) INLINE { folded = folded.joined_with({value ^ flip, position, 0}, fold); };
        if (is_float(type)) for_each_element<f32>(team, x, type, [&](f32 value, u32 at) INLINE { meet(is_nonzero(value), at); });
        else for_each_element<i64>(team, x, type, [&](i64 value, u32 at) INLINE { meet(folding.takes_truths ? value != 0 : value, at); });
        folded = team.combine(folded, [&](Folded a, Folded b) INLINE { return a.joined_with(b, fold); });
        if (!team.writes_result()) return;
        if (results) store_as(Type(folding.output), results, team.result_offset(0), folded.value ^ flip);
        if (positions) positions[team.result_offset(0)] = sources ? sources[team.start + folded.position] : folded.position;
    });
}

KERNEL(PLAIN_THREADS) fold_floats(const void* __restrict x, const u32*, void* __restrict results, u32*, Folding folding, ReduceShape shape) {
    with_team<Access::Along>(shape, [&](auto team) INLINE {
        f32 product = 1;
        for_each_element<f32>(team, x, Type(folding.input), [&](f32 value, u32) INLINE { product *= value; });
        product = team.combine(product, [](f32 a, f32 b) INLINE { return a * b; });
        if (team.writes_result()) store_as(Type(folding.output), results, team.result_offset(0), product);
    });
}
