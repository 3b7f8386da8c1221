# Each is the folder of its name in lower case, whose Module.cpp defines add<Name>Module.
set(LOOPFUZZ_MODULES
  Builtin
  Affine
  Arith
  Cf
  Func
  Gpu
  Index
  Math
  Memref
  Scf
  Tensor
  Ub
  Vector
)
list(TRANSFORM LOOPFUZZ_MODULES TOLOWER OUTPUT_VARIABLE LOOPFUZZ_MODULE_FOLDERS)
list(TRANSFORM LOOPFUZZ_MODULE_FOLDERS PREPEND "${CMAKE_CURRENT_LIST_DIR}/")
