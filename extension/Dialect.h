// For a user's fuzzer that adds ops: what its handlers, statements and
// reductions are written with.

#ifndef LOOPFUZZ_EXTENSION_DIALECT_H
#define LOOPFUZZ_EXTENSION_DIALECT_H

#include "extension/Fuzzer.h"
#include "fuzzers/generator/Statements.h"
#include "interpreter/Scalars.h"
#include "minimizer/reductions/Editing.h"

#endif // LOOPFUZZ_EXTENSION_DIALECT_H
