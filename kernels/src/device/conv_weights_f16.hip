#define ELEMENT f16
#include "conv/weights/entries.h"
