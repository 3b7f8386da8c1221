module {
  memref.global @global0 : memref<1x4x2xi32> = dense<[[[0, -6], [6, -8], [6, 7], [0, -1]]]>
  func.func private @callee0(%arg0: memref<2xi32>, %arg1: i32, %arg2: index) {
    %c3_i32 = arith.constant 3 : i32
    %0 = memref.get_global @global0 : memref<1x4x2xi32>
    %1 = affine.load %0[0, 0, 1] : memref<1x4x2xi32>
    %c2_i32 = arith.constant 2 : i32
    %2 = arith.muli %1, %c3_i32 : i32
    %3 = arith.subi %2, %c2_i32 : i32
    affine.store %3, %0[0, 1, (symbol(%arg2) mod 2) ceildiv 3] : memref<1x4x2xi32>
    return
  }
  func.func @main(%arg0: memref<2xi32>, %arg1: index) {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c0 = arith.constant 0 : index
    %c3_i32 = arith.constant 3 : i32
    call @callee0(%arg0, %c3_i32, %c0) : (memref<2xi32>, i32, index) -> ()
    scf.forall (%arg2) in (2) {
      %0 = affine.min affine_map<()[s0] -> (s0, 2)>()[%arg1]
      scf.forall (%arg3, %arg4) in (%0, 1) {
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(canonicalize{region-simplify=normal})",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
