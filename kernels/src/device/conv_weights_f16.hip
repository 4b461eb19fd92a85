#define ELEMENT f16
#include "conv/weight_gradient.h"
