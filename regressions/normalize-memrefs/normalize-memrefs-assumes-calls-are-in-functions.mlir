// RUN: loopfuzz repro %s
// OPEN: crash: SEGV in NormalizeMemRefs::updateFunctionSignature
// OPEN: invalid-ir: normalize-memrefs: operand type mismatch expected operand type but provided for operand number N
// ON 22: open
// ON 23: open
// ON 24: open as crash: SEGV in func::FuncOp::getFunctionType
// SIGNATURES: 2
// CAUSE: The pass changes a callee's signature even if a call stands outside any func.func. That call's operands are never normalized, and updateFunctionSignature recurses into its null parent.
//
// normalize-memrefs must transform this input or decline it, and not crash.
//
// SIGSEGV at address 0x2c
//   #0 Operation::numTrailingObjects include/mlir/IR/Operation.h:1089
//   #1 Operation::getPropertiesStorageUnsafe include/mlir/IR/Operation.h:915
//   #2 Op::getProperties include/mlir/IR/OpDefinition.h:1981
//   #3 func::FuncOp::getFunctionTypeAttr include/mlir/Dialect/Func/IR/FuncOps.h.inc:1307
//   #4 func::FuncOp::getFunctionType include/mlir/Dialect/Func/IR/FuncOps.cpp.inc:1990
//   #5 NormalizeMemRefs::updateFunctionSignature mlir/lib/Dialect/MemRef/Transforms/NormalizeMemRefs.cpp:217
//   #6 NormalizeMemRefs::updateFunctionSignature mlir/lib/Dialect/MemRef/Transforms/NormalizeMemRefs.cpp:338
//   #7 NormalizeMemRefs::normalizeFuncOpMemRefs mlir/lib/Dialect/MemRef/Transforms/NormalizeMemRefs.cpp:503
//   #8 NormalizeMemRefs::runOnOperation mlir/lib/Dialect/MemRef/Transforms/NormalizeMemRefs.cpp:92

module {
  func.func private @external0() -> memref<4xi32, affine_map<(d0) -> (d0 + 4)>>
  %0 = func.call @external0() : () -> memref<4xi32, affine_map<(d0) -> (d0 + 4)>>
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(normalize-memrefs)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
