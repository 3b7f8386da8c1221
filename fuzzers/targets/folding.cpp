#include "fuzzers/engine/Target.h"

const char *const loopfuzz::targetName = "folding";
