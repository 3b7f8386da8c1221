// RUN: loopfuzz repro %s
// OPEN: invalid-ir: flatten-memref: incorrect number of dynamic sizes has N expected N
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: replaceOp creates the flat memref.alloc without an operand for its dynamic size.
//
// flatten-memref must leave IR that verifies, prints and parses back.
//
// 'memref.alloc' op incorrect number of dynamic sizes, has 0, expected 1

module {
  func.func @main(%arg0: index) -> memref<2x?xi32> {
    %alloc = memref.alloc(%arg0) : memref<2x?xi32>
    return %alloc : memref<2x?xi32>
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(flatten-memref))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
