module {
  func.func private @callee0(%arg0: memref<1x6xi64, affine_map<(d0, d1) -> (d0 + 4, d1 floordiv 4, d1 mod 4)>>) -> (i64, memref<1x6xi64, affine_map<(d0, d1) -> (d0 + 4, d1 floordiv 4, d1 mod 4)>>) {
    %c5_i64 = arith.constant 5 : i64
    %alloca = memref.alloca() : memref<6xi64>
    affine.for %arg1 = 0 to 6 {
      %1 = arith.index_cast %arg1 : index to i64
      %2 = arith.subi %c5_i64, %1 : i64
      affine.store %2, %alloca[%arg1] : memref<6xi64>
    }
    %0 = affine.load %alloca[2] : memref<6xi64>
    return %0, %arg0 : i64, memref<1x6xi64, affine_map<(d0, d1) -> (d0 + 4, d1 floordiv 4, d1 mod 4)>>
  }
  func.func @main(%arg0: memref<1x6xi64, affine_map<(d0, d1) -> (d0 + 4, d1 floordiv 4, d1 mod 4)>>) -> i64 {
    %0:2 = call @callee0(%arg0) : (memref<1x6xi64, affine_map<(d0, d1) -> (d0 + 4, d1 floordiv 4, d1 mod 4)>>) -> (i64, memref<1x6xi64, affine_map<(d0, d1) -> (d0 + 4, d1 floordiv 4, d1 mod 4)>>)
    affine.for %arg1 = 0 to 1 {
      affine.for %arg2 = 0 to 6 {
        %1 = affine.load %arg0[%arg1, %arg2] : memref<1x6xi64, affine_map<(d0, d1) -> (d0 + 4, d1 floordiv 4, d1 mod 4)>>
      }
    }
    return %0#0 : i64
  }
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
