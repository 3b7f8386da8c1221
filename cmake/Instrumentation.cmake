# The compiler flags for code under test: MLIR's passes, and the project's own.

set(LOOPFUZZ_COMMON_FLAGS
  -fno-exceptions -fno-omit-frame-pointer -ffunction-sections -fdata-sections
  -UNDEBUG -D_GLIBCXX_ASSERTIONS
  # Signatures need the qualified names of inlined frames, and need them fast.
  -gline-tables-only -fdebug-info-for-profiling -gdwarf-aranges
  -ffile-compilation-dir=.)

set(LOOPFUZZ_SANITIZER_FLAGS
  -O1 -fno-pie -fno-optimize-sibling-calls
  -fsanitize=address,undefined -fno-sanitize-recover=all
  -fsanitize-address-use-after-return=never
  # These guard every member access and call, and ASan reports what they find.
  -fno-sanitize=vptr,function,alignment,null,pointer-overflow,object-size)

# Mutations edit IR, not bytes, so tracing comparisons would teach them nothing.
set(LOOPFUZZ_COUNTER_FLAGS -fsanitize-coverage=inline-8bit-counters,pc-table)

# Functions whose counters are noise, as patterns over mangled names.
set(LOOPFUZZ_UNCOUNTED_FUNCTIONS
  "_ZN4llvm[0-9][0-9]Small*" "_ZNK4llvm[0-9][0-9]Small*"
  "_ZN4llvm12DenseMapBase*" "_ZNK4llvm12DenseMapBase*" "_ZN4llvm8DenseMap*"
  "_ZN4llvm7hashing*" "_ZN4llvm2cl*" "_ZNSt6vector*" "_ZNSt7__cxx11*"
  "_ZN4mlir6detail11PassOptions*" "_ZN4mlir6detail12InterfaceMap*"
  "*OpAsmParser*" "*OpAsmPrinter*" "*DialectBytecode*" "*verifyInvariants*"
  "*__mlir_ods_local_*" "*InherentAttr*" "*Properties*FromAttr*" "*PropertiesAsAttr*")

# The functions of MLIR whose calls go through culprits/Hooks.cpp.
set(LOOPFUZZ_HOOKED_FUNCTIONS
  _ZN4llvm12ilist_traitsIN4mlir9OperationEE13addNodeToListEPS2_
  _ZN4llvm12ilist_traitsIN4mlir9OperationEE18removeNodeFromListEPS2_
  _ZN4mlir9Operation4foldERN4llvm15SmallVectorImplINS_12OpFoldResultEEE
  _ZN4mlir18simplifyAffineExprENS_10AffineExprEjj
  _ZNK4mlir10AffineExprplES0_
  _ZNK4mlir10AffineExprmlES0_
  _ZNK4mlir10AffineExprrmES0_
  _ZNK4mlir10AffineExpr8floorDivES0_
  _ZNK4mlir10AffineExpr7ceilDivES0_)
