// What the C++ probe prints with. prelude.rs is its twin.
#include <cstddef>
#include <cstdio>
#include <cstring>

static void print_layout(const char* name, size_t offset, size_t size, size_t align) {
    std::printf("%s %zu %zu %zu\n", name, offset, size, align);
}

static void print_set_bits(const char* name, const void* record, size_t size) {
    size_t first = 0, count = 0;
    for (size_t bit = 0; bit < 8 * size; bit++) {
        bool is_set = static_cast<const unsigned char*>(record)[bit / 8] >> bit % 8 & 1;
        if (is_set && count++ == 0) first = bit;
    }
    print_layout(name, first, count, 0);
}

#define VALUE(name) std::printf("%s %lld\n", #name, (long long)(name));
#define TYPE(T) print_layout(#T, 0, 8 * sizeof(T), alignof(T));
#define FIELD(T, path) \
    print_layout(#T "." #path, 8 * offsetof(T, path), 8 * sizeof(((T*)0)->path), \
                 alignof(decltype(((T*)0)->path)));
#define BIT_FIELD(T, path) { \
    T record; \
    std::memset(&record, 0, sizeof record); \
    record.path = -1; \
    print_set_bits(#T "." #path, &record, sizeof record); \
}
