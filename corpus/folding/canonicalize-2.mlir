module {
  func.func @main(%arg0: i1, %arg1: i32, %arg2: index, %arg3: memref<3x4xi32>, %arg4: memref<6xi32>) {
    %c-1 = arith.constant -1 : index
    %false = arith.constant false
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c0 = arith.constant 0 : index
    scf.if %arg0 {
      %alloc = memref.alloc() : memref<2xi32, affine_map<(d0) -> (d0 floordiv 3, d0 mod 3)>>
      affine.for %arg5 = 0 to 2 {
        %2 = arith.index_cast %arg5 : index to i32
        %3 = arith.subi %2, %arg1 : i32
        affine.store %3, %alloc[%arg5] : memref<2xi32, affine_map<(d0) -> (d0 floordiv 3, d0 mod 3)>>
      }
      affine.for %arg5 = 0 to 2 {
        %2 = affine.load %alloc[%arg5] : memref<2xi32, affine_map<(d0) -> (d0 floordiv 3, d0 mod 3)>>
      }
      memref.dealloc %alloc : memref<2xi32, affine_map<(d0) -> (d0 floordiv 3, d0 mod 3)>>
      %0 = affine.apply affine_map<()[s0] -> (s0 + 6)>()[%arg2]
      %1 = arith.index_cast %0 : index to i32
      affine.store %1, %arg3[2, 3] : memref<3x4xi32>
    } else {
      %0:2 = scf.while (%arg5 = %arg1, %arg6 = %c0) : (i32, index) -> (i32, index) {
        %1 = arith.index_cast %arg6 : index to i32
        %2 = arith.addi %1, %arg5 : i32
        %3 = arith.index_cast %2 : i32 to index
        %4 = arith.xori %3, %arg2 : index
        %5 = arith.addi %4, %arg6 : index
        %6 = arith.cmpi sgt, %c2, %arg6 : index
        %7 = arith.andi %6, %false : i1
        %8 = arith.index_cast %5 : index to i32
        memref.store %8, %arg4[%c0] : memref<6xi32>
        scf.condition(%7) %2, %arg6 : i32, index
      } do {
      ^bb0(%arg5: i32, %arg6: index):
        %1 = memref.load %arg4[%c2] : memref<6xi32>
        %2 = memref.load %arg4[%arg6] : memref<6xi32>
        %3 = arith.xori %2, %arg5 : i32
        %4 = arith.addi %arg6, %c1 : index
        %5 = arith.addi %3, %1 : i32
        %6 = arith.addi %4, %c-1 : index
        memref.store %5, %arg3[%6, %c2] : memref<3x4xi32>
        scf.yield %arg1, %4 : i32, index
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(canonicalize)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
