#define ELEMENT f16
#include "gemm/product.h"
