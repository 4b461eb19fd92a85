#define ELEMENT f32
#include "gemm/product.h"
