#define ELEMENT f16
#include "conv/forward.h"
