// The kinds of IR that a pass can ask of the generator.

#ifndef LOOPFUZZ_HARNESS_CATALOG_FEATURE_H
#define LOOPFUZZ_HARNESS_CATALOG_FEATURE_H

namespace loopfuzz {

enum class Feature {
  // Constructs: each has statements of its own in the generator's table.
  Arithmetic,
  RangeTests,
  Redundancy,
  AffineApply,
  MinMax,
  IndexOps,
  AffineAccess,
  PlainAccess,
  Forwarding,
  AffineFor,
  AffineIf,
  AffineParallel,
  AffineNests,
  IndependentNests,
  Fusable,
  Kernels,
  Reductions,
  Invariants,
  Raisable,
  Dma,
  ScfFor,
  ScaledLoops,
  TiledLoops,
  Branches,
  While,
  CountingWhile,
  ScfParallel,
  TiledParallel,
  SiblingParallel,
  MappedParallel,
  Forall,
  MappedForall,
  Tensors,
  Cfg,
  Calls,
  Globals,
  Buffers,
  Slots,
  Views,
  Dims,
  Layouts,
  Realloc,
  Reshape,
  Atomics,
  Vectors,
  Launch,
  Barriers,
  VectorChains,
  TensorChains,

  // Traits: each changes how the constructs are filled in.
  /// Buffers fit their loops, and subscripts are mostly the loop indices.
  Regular,
  CarriedValues,
  DynamicBounds,
  DynamicShapes,
  MinMaxBounds,
  Offsets,
  Steps,
  Negatives,
  EmptyThings,
  Division,
  SemiAffine,
  ApplyChains,
  /// Values that could be symbols of a map are its dims.
  SymbolsAsDims,
  MixedAccess,
  StridedArguments,
  MemorySpaces,
  Floats,
  MixedTypes,
  IndexElements,
  NarrowLoops,
  HugeConstants,
  /// Loops and buffers that outgrow a cache of one KiB.
  Large,
  Poison,
  DeadCode,
  Odd,

  // Traits that only a pass's needs turn on.
  /// The function starts with its first loop, with no op in front.
  LeadingLoop,
  /// Slots have several elements.
  ArraySlots,
  /// The module holds a transform script that maps its foralls.
  Scripted,
};

constexpr Feature firstTrait = Feature::Regular;
constexpr unsigned numFeatures = static_cast<unsigned>(Feature::Scripted) + 1;

} // namespace loopfuzz

#endif // LOOPFUZZ_HARNESS_CATALOG_FEATURE_H
