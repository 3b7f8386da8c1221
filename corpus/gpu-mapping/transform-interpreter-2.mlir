module attributes {transform.with_named_sequence} {
  memref.global @global1 : memref<3xi16> = dense<[-5, 3, 1]>
  memref.global @global0 : memref<i32> = dense<-5>
  func.func @main(%arg0: index, %arg1: i32) {
    %0 = memref.get_global @global1 : memref<3xi16>
    %c2 = arith.constant 2 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.forall (%arg2) in (2) {
      %1 = arith.muli %arg2, %arg2 : index
      %2 = memref.get_global @global0 : memref<i32>
      %3 = memref.atomic_rmw addi %arg1, %2[] : (i32, memref<i32>) -> i32
      %4 = memref.load %0[%arg2] : memref<3xi16>
      %5 = arith.index_cast %1 : index to i16
      %6 = arith.subi %4, %5 : i16
      memref.store %6, %0[%arg2] : memref<3xi16>
    } {mapping = [#gpu.block<x>]}
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} attributes {sym_name = "main"} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.gpu.map_forall_to_blocks %0 generate_gpu_launch : (!transform.any_op) -> !transform.any_op
    %2 = transform.gpu.map_nested_forall_to_threads %1 block_dims = [1, 1, 1] : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(transform-interpreter)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
