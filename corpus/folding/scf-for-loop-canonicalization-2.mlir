module {
  func.func private @external0(i64)
  func.func @main(%arg0: memref<5x6xi64, strided<[14, 2], offset: 3>>, %arg1: memref<3x1x8xi64, strided<[8, 8, 1], offset: 3>>, %arg2: index, %arg3: index) {
    %c6 = arith.constant 6 : index
    %c2 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %c0 = arith.constant 0 : index
    scf.for %arg4 = %c0 to %c3 step %c3 {
      %2 = affine.min affine_map<(d0)[s0] -> (-d0 + s0, 3)>(%arg4)[%c3]
      scf.for %arg5 = %c0 to %2 step %c1 {
        %3 = arith.addi %arg4, %c2 : index
        %4 = memref.load %arg0[%3, %arg5] : memref<5x6xi64, strided<[14, 2], offset: 3>>
        memref.store %4, %arg1[%c1, %arg4, %arg5] : memref<3x1x8xi64, strided<[8, 8, 1], offset: 3>>
      }
    }
    %0 = affine.apply affine_map<()[s0] -> (s0 + 3)>()[%arg2]
    %1 = affine.apply affine_map<()[s0] -> (s0 mod 3 + 1)>()[%arg3]
    scf.for %arg4 = %arg2 to %0 step %c2 {
      scf.for %arg5 = %c0 to %c6 step %1 {
        %2 = affine.min affine_map<(d0)[s0] -> (-d0 + s0, 3)>(%arg4)[%0]
        %3 = affine.min affine_map<(d0)[s0] -> (3, -d0 + s0)>(%arg5)[%c6]
        %4 = arith.index_cast %2 : index to i64
        func.call @external0(%4) : (i64) -> ()
        %5 = arith.index_cast %3 : index to i64
        memref.store %5, %arg1[%c0, %c0, %arg5] : memref<3x1x8xi64, strided<[8, 8, 1], offset: 3>>
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(scf-for-loop-canonicalization))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
