// RUN: loopfuzz repro %s
// OPEN: invalid-ir: flatten-memref: the result type does not fit the sizes, strides or offset
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: castAllocResult casts the flat allocation back with the offset 0, whatever offset the old type has.
// WAS OPEN: invalid-ir: flatten-memref: expected result type with offset N instead of N
//
// flatten-memref must leave IR that verifies, prints and parses back.
//
// expected result type with offset = 0 instead of 1

module {
  func.func @main() -> memref<6x6xi32, strided<[6, 1], offset: 1>> {
    %alloca = memref.alloca() : memref<6x6xi32, strided<[6, 1], offset: 1>>
    return %alloca : memref<6x6xi32, strided<[6, 1], offset: 1>>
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
