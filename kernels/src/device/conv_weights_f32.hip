#define ELEMENT f32
#include "conv/weights/entries.h"
