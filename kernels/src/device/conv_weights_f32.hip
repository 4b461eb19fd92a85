#define ELEMENT f32
#include "conv/weight_gradient.h"
