// RUN: loopfuzz repro %s
// OPEN: crash: Cannot destroy a value that still has uses in affine::affineScalarReplace
// ON 22: open
// ON 23: open
// ON 24: open as invalid-ir: affine-scalrep: operation's operand is unlinked
// SIGNATURES: 2
// CAUSE: affineScalarReplace takes any user that only frees the buffer for a dealloc, so it erases a memref.realloc whose result is used.
//
// affine-scalrep must transform this input or decline it, and not crash.
//
// operation destroyed but still has uses
//   #0 Operation::~Operation mlir/lib/IR/Operation.cpp:189
//   #1 Operation::destroy mlir/lib/IR/Operation.cpp:213
//   #2 Operation::erase mlir/lib/IR/Operation.cpp:536
//   #3 affine::affineScalarReplace mlir/lib/Dialect/Affine/Utils/Utils.cpp:1088
//   #4 AffineScalarReplacement::runOnOperation mlir/lib/Dialect/Affine/Transforms/AffineScalarReplacement.cpp:48

module {
  func.func @main(%arg0: i32, %arg1: index) -> memref<?xi32> {
    %alloc = memref.alloc() : memref<2xi32>
    affine.store %arg0, %alloc[0] : memref<2xi32>
    %0 = affine.load %alloc[0] : memref<2xi32>
    %1 = memref.realloc %alloc(%arg1) : memref<2xi32> to memref<?xi32>
    return %1 : memref<?xi32>
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-scalrep))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
