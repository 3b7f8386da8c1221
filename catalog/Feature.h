// The kinds of IR that a pass can ask of the generator.

#ifndef LOOPFUZZ_CATALOG_FEATURE_H
#define LOOPFUZZ_CATALOG_FEATURE_H

namespace loopfuzz {

/// A feature is only a name. What it stands for is up to the statements that
/// are added under it. A module or a user's fuzzer defines one of its own as
///
///   static const Feature myOps;
class Feature {
public:
  Feature() : number(count++) {}

  bool operator==(Feature other) const { return number == other.number; }
  /// Below `getCount`.
  unsigned getNumber() const { return number; }
  static unsigned getCount() { return count; }

#define FEATURE(name) static const Feature name;
#include "catalog/Features.def"
#undef FEATURE

private:
  static inline unsigned count = 0;
  unsigned number;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_CATALOG_FEATURE_H
