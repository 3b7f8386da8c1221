#include "interpreter/Rules.h"

using namespace loopfuzz;

static constexpr RuleEntry ruleTable[] = {
    {"overflow", Breach::ResultsDecide,
     "overflows in an affine expression, a loop's increment or an address",
     "Dialect/Affine/IR/AffineOps.td, linearize_index: signed overflow is "
     "undefined in affine ops"},
    {"large-index", Breach::ResultsDecide,
     "overflows only after the pass, on an index beyond 2^32",
     "IR/BuiltinTypes.td, index: its width is the target's, and may be 32"},
    {"negative-divisor", Breach::ResultsDecide,
     "has an affine divisor or basis that is not positive",
     "Dialect/Affine/IR/AffineOps.td, delinearize_index: affine maps need "
     "positive ones"},
    {"false-bound", Breach::ResultsDecide, "states a bound that is false",
     "Dialect/Affine/IR/AffineOps.td, outer bounds and `disjoint`; "
     "Dialect/GPU/IR/GPUOps.td, `upper_bound`"},
    {"invalid-view", Breach::ResultsDecide,
     "makes or queries a view with invalid operands",
     "Dialect/MemRef/IR/MemRefOps.td: undefined for subview, expand_shape, "
     "collapse_shape and dim; a failure for cast"},
    {"invalid-tensor-op", Breach::ResultsDecide,
     "takes a part or a shape that its tensor does not have",
     "Dialect/Tensor/IR/TensorOps.td: dim, cast, and the ops on elements and "
     "slices"},
    {"overlapping-view", Breach::ResultsDecide,
     "makes a view in which two indices share an element",
     "IR/BuiltinTypes.td, memref: a layout has no internal aliasing"},
    {"open-stride", Breach::ResultsDecide,
     "states a stride or offset that no two elements fix",
     "IR/BuiltinAttributes.td, strided: a stride is a distance between "
     "elements"},
    {"negative-stride", Breach::WrongCode,
     "accesses memory through a stride below 1 or a negative offset",
     "IR/BuiltinAttributes.td, strided: strides are positive, offsets not "
     "negative"},
    {"bad-layout", Breach::WrongCode,
     "allocates with a layout that gives an index no element of its own",
     "IR/BuiltinTypes.td, memref: a layout has no internal aliasing"},
    {"not-distinct", Breach::Unchecked, "calls views of one buffer distinct",
     "Dialect/MemRef/IR/MemRefOps.td, distinct_objects"},
    {"false-in-bounds", Breach::WrongCode,
     "leaves a dimension that it says it stays in",
     "Dialect/Vector/IR/VectorOps.td, transfer_read: `in_bounds`"},
    {"negative-start", Breach::WrongCode, "transfers from a negative index",
     "Dialect/Vector/IR/VectorOps.td, transfer_read: lanes may leave a "
     "dimension only at its upper end"},
    {"outside-row", Breach::Unchecked,
     "loads or stores lanes beyond the sizes of its memref",
     "Dialect/Vector/IR/VectorOps.td, load and store: that is target-specific"},
    {"unawaited-dma", Breach::WrongCode,
     "does not pair each DMA transfer with one wait",
     "Dialect/MemRef/IR/MemRefOps.td, dma_start and dma_wait: only the wait "
     "ends a transfer"},
    {"unsigned-step", Breach::Unchecked,
     "has a step that is positive only as an unsigned number",
     "Dialect/SCF/IR/SCFOps.td, for: the step is positive"},
    {"asynchronous", Breach::Unchecked,
     "is asynchronous, and only one of its schedules is run",
     "Dialect/GPU/IR/GPUOps.td, wait: only tokens order asynchronous ops"},
    {"unspecified-use", Breach::Unchecked,
     "lets an unspecified value decide what happens",
     "Dialect/Arith/IR/ArithBase.td, fast-math flags; IR/BuiltinAttributes.td, "
     "strided"},
    {"no-stated-meaning", Breach::Unchecked,
     "is used in a way that MLIR does not define",
     "the op's own description, which does not cover this use"},
    {"parallel-order", Breach::WrongCode,
     "has a result that depends on the order of parallel iterations",
     "Dialect/SCF/IR/SCFOps.td, parallel, reduce and forall: the order is "
     "unspecified"},
    {"float-range", Breach::ResultsDecide,
     "overflows, or decides on a rounding error, in reordered float arithmetic",
     "Dialect/Arith/IR/ArithBase.td, fast-math flags; "
     "Dialect/SCF/IR/SCFOps.td, reduce"},
    {"precondition", Breach::Unchecked, "breaks a precondition of the pass",
     "the comment on the pass or on its entry point"}};
static_assert(std::size(ruleTable) == unsigned(Rule::Precondition) + 1);

const RuleEntry &loopfuzz::getEntry(Rule rule) {
  return ruleTable[unsigned(rule)];
}

RuleSet RuleSet::all() {
  RuleSet every;
  every.bits = (1U << std::size(ruleTable)) - 1;
  return every;
}

llvm::SmallVector<Rule, 2> RuleSet::list() const {
  llvm::SmallVector<Rule, 2> rules;
  for (unsigned number = 0; bits >> number; ++number)
    if (has(Rule(number)))
      rules.push_back(Rule(number));
  return rules;
}
