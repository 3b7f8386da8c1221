#include "standalone/Lowering.h"

#include "catalog/Catalog.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace loopfuzz;

PassCall loopfuzz::avoidMemorySpaces(PassCall call) {
  StringRef key = describePass(call.name).memorySpaceOption;
  if (key.empty())
    return call;
  erase_if(call.options,
           [&](StringRef option) { return option.split('=').first == key; });
  call.options.push_back((key + "=0").str());
  return call;
}

std::vector<std::string> loopfuzz::getLowerings(StringRef program,
                                                ArrayRef<PassCall> suspects) {
  std::string start;
  if (program.contains("transform."))
    start += "test-transform-dialect-erase-schedule,";
  if (program.contains("tensor<"))
    start += "convert-elementwise-to-linalg,one-shot-bufferize{"
             "bufferize-function-boundaries copy-before-write},"
             "convert-bufferization-to-memref,convert-linalg-to-loops,";
  if (program.contains("math."))
    start += "convert-math-to-funcs,func.func(math-expand-ops{ops=clampf}),"
             "convert-math-to-llvm,convert-math-to-libm,";
  std::string vectors;
  if (program.contains("vector") || !suspects.empty())
    vectors = "func.func(lower-vector-mask,lower-vector-multi-reduction),"
              "convert-vector-to-scf{full-unroll},";
  // Each detour removes a kind of op before the usual pass for it can see it.
  static const char *const detours[] = {
      "",
      "normalize-memrefs,",
      "func.func(affine-expand-index-ops-as-affine),scf-forall-to-for,"
      "fold-memref-alias-ops,",
      "lower-affine,scf-forall-to-parallel,scf-for-to-while,",
      "inline,canonicalize,",
      "inline,func.func(affine-loop-unroll{unroll-factor=-1}),canonicalize,"
      "sccp,"
      "canonicalize,"};
  std::vector<std::string> lowerings;
  for (const char *detour : detours)
    lowerings.push_back(formatv(
        "{0}{1}expand-realloc,memref-expand,lower-affine,{2}"
        "expand-strided-metadata,lower-affine,convert-scf-to-cf,arith-expand,"
        "{3}convert-to-llvm,reconcile-unrealized-casts",
        start, detour, vectors,
        vectors.empty() ? "" : "convert-vector-to-llvm,"));
  auto isSafe = [&](StringRef route) {
    return llvm::none_of(suspects, [&](const PassCall &call) {
      return route.contains(call.name);
    });
  };
  std::vector<std::string> ordered;
  for (bool wanted : {true, false})
    for (const std::string &route : lowerings)
      if (isSafe(route) == wanted)
        ordered.push_back(route);
  return ordered;
}
