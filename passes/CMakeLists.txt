add_custom_command(OUTPUT Passes.h.inc
  COMMAND mlir-tblgen -gen-pass-decls -name Fixed "-I$<JOIN:${MLIR_INCLUDE_DIRS},;-I>"
          "${CMAKE_CURRENT_SOURCE_DIR}/Passes.td" -o Passes.h.inc
  DEPENDS Passes.td COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(LoopfuzzPassesIncGen DEPENDS Passes.h.inc)

set(sources
  AffineArithmetic.cpp AffineCFG.cpp AffineOperands.cpp AffineToGPULaunch.cpp Buffers.cpp
  Dependences.cpp FoldMemRefDim.cpp ForallKernels.cpp IndexAnalysis.cpp IndexOps.cpp Launch.cpp
  MapForall.cpp MappedLoops.cpp Passes.cpp Reductions.cpp Subscripts.cpp Traversal.cpp)

add_library(LoopfuzzPassesInstrumented STATIC ${sources})
loopfuzz_instrument(LoopfuzzPassesInstrumented)
target_link_libraries(LoopfuzzPassesInstrumented PUBLIC
  MLIRAffineDialect MLIRArithDialect MLIRFuncDialect MLIRGPUDialect MLIRIndexDialect
  MLIRMemRefDialect MLIRPass MLIRPresburger MLIRSCFDialect)

# The plugin links to nothing: it takes MLIR from the mlir-opt that loads it.
add_library(LoopfuzzPasses MODULE ${sources} Plugin.cpp)
loopfuzz_use_prelude(LoopfuzzPasses)
set_target_properties(LoopfuzzPasses PROPERTIES PREFIX "")

# One translation unit each, since MLIR's headers take most of the compile time.
foreach(library LoopfuzzPassesInstrumented LoopfuzzPasses)
  set_target_properties(${library} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  add_dependencies(${library} LoopfuzzPassesIncGen)
endforeach()
