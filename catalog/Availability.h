// The catalog is written for every version of MLIR, and a build has only some
// of it.

#ifndef LOOPFUZZ_CATALOG_AVAILABILITY_H
#define LOOPFUZZ_CATALOG_AVAILABILITY_H

#include "catalog/Catalog.h"

namespace loopfuzz {

/// Removes the passes, options and values that this MLIR does not take. Returns
/// each, as `pass`, `pass{key}` or `pass{key=value}`.
std::vector<std::string> removeUnavailable(std::vector<PassEntry> &catalog);

} // namespace loopfuzz

#endif // LOOPFUZZ_CATALOG_AVAILABILITY_H
