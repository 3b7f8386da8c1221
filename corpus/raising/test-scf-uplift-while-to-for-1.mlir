module {
  memref.global @global0 : memref<6xindex> = dense<[2, -5, 3, 1, 6, -5]>
  func.func @main(%arg0: index) {
    %0 = memref.get_global @global0 : memref<6xindex>
    %c2 = arith.constant 2 : index
    %c0 = arith.constant 0 : index
    %1 = affine.max affine_map<()[s0] -> (s0, 0)>()[%arg0]
    %2 = scf.while (%arg1 = %c0) : (index) -> index {
      %3 = arith.cmpi slt, %arg1, %1 : index
      scf.condition(%3) %arg1 : index
    } do {
    ^bb0(%arg1: index):
      %3 = memref.load %0[%c2] : memref<6xindex>
      %4 = arith.xori %3, %arg1 : index
      %5 = arith.addi %c2, %arg1 : index
      %6 = memref.load %0[%c2] : memref<6xindex>
      %7 = arith.subi %6, %4 : index
      memref.store %7, %0[%c2] : memref<6xindex>
      scf.yield %5 : index
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(test-scf-uplift-while-to-for))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
