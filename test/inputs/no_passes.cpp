// Stands in for passes/, which test_coverage.py has no time to compile.

#include "passes/Passes.h"

void loopfuzz::registerLoopfuzzPasses() {}
