#define ELEMENT f32
#include "conv/forward.h"
