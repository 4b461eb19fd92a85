// Reads operands in threes, and prints a line for each case: its name, then its results.
#include <stdio.h>

#define FUNCTION static
#include "twins.h"

static u64 operands[1 << 16][3];

int main(void) {
    size_t count = fread(operands, sizeof operands[0], 1 << 16, stdin);
#define CASE(name, expression)                                                     \
    printf(#name);                                                                 \
    for (size_t i = 0; i < count; i++)                                             \
        printf(" %llx", twin_##name(operands[i][0], operands[i][1], operands[i][2])); \
    printf("\n");
#include "twins.inc"
}
