// The limits on input. The `loopfuzz` command reads the same table.

#ifndef LOOPFUZZ_SUPPORT_LIMITS_H
#define LOOPFUZZ_SUPPORT_LIMITS_H

#include <cstddef>

namespace loopfuzz::limits {

#define LIMIT(name, value) constexpr size_t name = value;
#include "support/Limits.def"
#undef LIMIT

} // namespace loopfuzz::limits

#endif // LOOPFUZZ_SUPPORT_LIMITS_H
