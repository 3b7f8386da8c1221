// RUN: loopfuzz repro %s
// OPEN: miscompile: int-range-optimizations: mishandles arith.addi
// OPEN: miscompile: int-range-optimizations: mishandles arith.ceildivsi
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: inferCeilDivS negates the quotient of the least integer on purpose, to match an overflowing expansion, but the docs and the stock lowering give the negative one.
//
// int-range-optimizations must keep what this input computes.
//
// @main: result 0 should be -64, but is 64

module {
  func.func @main() -> i8 {
    %c2_i8 = arith.constant 2 : i8
    %c125_i8 = arith.constant 125 : i8
    %c3 = arith.constant 3 : index
    %0 = arith.index_cast %c3 : index to i8
    %1 = arith.addi %0, %c125_i8 : i8
    %2 = arith.ceildivsi %1, %c2_i8 : i8
    return %2 : i8
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(int-range-optimizations))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
