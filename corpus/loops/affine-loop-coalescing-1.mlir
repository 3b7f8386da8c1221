module {
  func.func @main(%arg0: memref<5xi16>, %arg1: memref<2x5xi16>, %arg2: i16, %arg3: memref<2x4xi16>, %arg4: index, %arg5: index) -> index {
    %c3_i16 = arith.constant 3 : i16
    affine.for %arg6 = 0 to 2 {
      affine.for %arg7 = 0 to 4 {
        affine.store %arg2, %arg1[%arg6, %arg7 + 1] : memref<2x5xi16>
      }
    }
    affine.for %arg6 = 0 to 2 {
      affine.for %arg7 = 0 to 4 {
        affine.for %arg8 = 4294967294 to 4294967298 {
        }
      }
    }
    %0 = affine.apply affine_map<()[s0] -> (s0 mod 4 + 1)>()[%arg4]
    %1 = affine.max affine_map<()[s0] -> (s0, 1)>()[%arg5]
    %2 = affine.min affine_map<()[s0] -> (s0, 4)>()[%1]
    %3 = affine.apply affine_map<()[s0] -> (s0 - 1)>()[%2]
    %4 = affine.load %arg3[1, symbol(%3)] : memref<2x4xi16>
    %5 = arith.muli %4, %c3_i16 : i16
    %6 = arith.muli %4, %5 : i16
    affine.store %6, %arg3[1, 3] : memref<2x4xi16>
    return %0 : index
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-coalescing))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
