#include "harness/Outcome.h"

llvm::StringRef loopfuzz::getName(Kind kind) {
  static constexpr const char *names[] = {
      "unchanged",        "clean",        "undefined",
      "unchecked",        "declined",     "crash",
      "invalid-ir",       "miscompile",   "hang",
      "nondeterministic", "missed-raise", "bad-input",
      "internal"};
  return names[static_cast<int>(kind)];
}
