// RUN: loopfuzz repro %s
// OPEN: invalid-ir: does not parse back: non-affine expression right operand of floordiv has to be either a constant or symbolic
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: AffineParser::parseSSAIdExpr gives a value the role that it had at its first use in a map, so one that is first a dimension and then a symbolic divisor does not parse back.
//
// cse must leave IR that verifies, prints and parses back.
//
// The output does not parse back: line 4: non-affine expression: right operand of floordiv has to be either a constant or symbolic
// module {
//   func.func @main(%arg0: memref<2xi32>, %arg1: index) -> i32 {
//     %0 = arith.addi %arg1, %arg1 : index
//     %1 = affine.load %arg0[%0 floordiv symbol(%0)] : memref<2xi32>
//     return %1 : i32
//   }
// }

module {
  func.func @main(%arg0: memref<2xi32>, %arg1: index) -> i32 {
    %0 = arith.addi %arg1, %arg1 : index
    %1 = arith.addi %arg1, %arg1 : index
    %2 = affine.load %arg0[%0 floordiv symbol(%1)] : memref<2xi32>
    return %2 : i32
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(cse))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
