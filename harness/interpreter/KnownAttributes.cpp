#include "harness/interpreter/KnownAttributes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;

namespace loopfuzz::interpreter {

/// Ops, and attributes that their handlers read or that cannot change a result.
/// `*` stands for all ops.
static constexpr std::pair<StringLiteral, StringLiteral> knownAttributes[] = {
    {"*", "alignment arg_attrs no_inline nontemporal operandSegmentSizes "
          "res_attrs sym_name sym_visibility"},
    {"affine.apply affine.load affine.max affine.min affine.prefetch "
     "affine.store affine.vector_load affine.vector_store",
     "map"},
    {"affine.delinearize_index affine.linearize_index", "static_basis"},
    {"affine.linearize_index", "disjoint"},
    {"affine.dma_start affine.dma_wait", "dst_map src_map tag_map"},
    {"affine.for", "lowerBoundMap step upperBoundMap"},
    {"affine.if", "condition"},
    {"affine.parallel", "lowerBoundsGroups lowerBoundsMap reductions steps "
                        "upperBoundsGroups upperBoundsMap"},
    {"affine.prefetch memref.prefetch", "isDataCache isWrite localityHint"},
    {"arith.addf arith.cmpf arith.divf arith.extf arith.maximumf arith.maxnumf "
     "arith.minimumf arith.minnumf arith.mulf arith.negf arith.remf arith.subf "
     "arith.truncf math.absf math.ceil math.copysign math.floor math.fma "
     "math.round math.roundeven math.sqrt math.trunc vector.reduction",
     "fastmath"},
    {"arith.addi arith.muli arith.shli arith.subi arith.trunci",
     "overflowFlags"},
    {"arith.cmpf arith.cmpi", "predicate"},
    {"arith.constant func.constant index.bool.constant index.constant "
     "ub.poison",
     "value"},
    {"arith.divsi arith.divui arith.shrsi arith.shrui", "isExact"},
    {"arith.extui arith.index_castui arith.uitofp", "nonNeg"},
    {"cf.assert", "msg"},
    {"cf.cond_br", "branch_weights"},
    {"cf.switch", "case_operand_segments case_values"},
    {"func.call", "callee"},
    {"func.func gpu.func", "function_type"},
    {"gpu.all_reduce", "op uniform"},
    {"gpu.alloc", "hostShared"},
    {"gpu.block_dim gpu.block_id gpu.global_id gpu.grid_dim gpu.thread_id",
     "dimension upper_bound"},
    {"gpu.func", "kernel known_block_size known_grid_size private_attrib_attrs "
                 "workgroup_attrib_attrs workgroup_attributions"},
    // The last two here, and `mapping` on scf.parallel, are notes of passes.
    {"gpu.launch", "function module workgroup_attributions SCFToGPU_visited"},
    {"scf.parallel", "unsignedCmp mapping SCFToGPU_visited"},
    {"gpu.launch_func", "kernel"},
    {"gpu.printf", "format"},
    {"index.cmp", "pred"},
    {"memref.atomic_rmw vector.multi_reduction vector.reduction", "kind"},
    {"memref.collapse_shape memref.expand_shape tensor.collapse_shape "
     "tensor.expand_shape",
     "reassociation static_output_shape"},
    {"memref.get_global", "name"},
    {"memref.global", "constant initial_value type"},
    {"memref.reinterpret_cast memref.subview tensor.extract_slice "
     "tensor.insert_slice tensor.parallel_insert_slice",
     "static_offsets static_sizes static_strides"},
    {"memref.transpose vector.transpose", "permutation"},
    {"scf.for", "unsignedCmp"},
    {"scf.forall", "mapping staticLowerBound staticStep staticUpperBound"},
    {"scf.index_switch", "cases"},
    {"vector.constant_mask", "mask_dim_sizes"},
    {"vector.extract vector.insert", "static_position"},
    {"vector.extract_strided_slice vector.insert_strided_slice",
     "offsets sizes strides"},
    {"vector.multi_reduction", "reduction_dims"},
    {"vector.print", "punctuation stringLiteral"},
    {"vector.shuffle", "mask"},
    {"vector.transfer_read vector.transfer_write",
     "in_bounds permutation_map"}};

static bool isKnown(Operation *op, StringRef attribute) {
  static const auto *opsOf = [] {
    auto *table = new llvm::StringMap<llvm::StringSet<>>;
    for (auto [ops, attributes] : knownAttributes)
      for (StringRef name : llvm::split(attributes, ' '))
        (*table)[name].insert_range(llvm::split(ops, ' '));
    return table;
  }();
  auto found = opsOf->find(attribute);
  return found != opsOf->end() &&
         (found->second.contains(op->getName().getStringRef()) ||
          found->second.contains("*"));
}

static DictionaryAttr getProperties(Operation *op) {
  auto properties = dyn_cast_if_present<DictionaryAttr>(
      op->getPropertiesStorageSize() ? op->getPropertiesAsAttribute()
                                     : Attribute());
  return properties ? properties : DictionaryAttr::get(op->getContext());
}

/// A new attribute's default is what the op meant before it had that attribute.
static bool hasDefaultValue(Operation *op, NamedAttribute property) {
  Operation *plain = Operation::create({op->getLoc(), op->getName()});
  Attribute usual = getProperties(plain).get(property.getName());
  plain->destroy();
  // Builders write out an optional flag that is off.
  return property.getValue() ==
         (usual ? usual : BoolAttr::get(op->getContext(), false));
}

StringRef findUnknownProperty(Operation *op) {
  if (op->getPropertiesStorageSize())
    for (NamedAttribute property : getProperties(op))
      if (!isKnown(op, property.getName()) && !hasDefaultValue(op, property))
        return property.getName();
  return "";
}

StringRef findStrayAttribute(Operation *op) {
  for (NamedAttribute attribute : op->getRawDictionaryAttrs())
    if (StringRef name = attribute.getName();
        !name.contains('.') && !isKnown(op, name))
      return name;
  return "";
}

} // namespace loopfuzz::interpreter
