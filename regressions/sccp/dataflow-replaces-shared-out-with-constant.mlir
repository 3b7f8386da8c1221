// RUN: loopfuzz repro %s
// OPEN: invalid-ir: sccp: may only insert into an output block argument
// OPEN: invalid-ir: int-range-optimizations: may only insert into an output block argument
// OPEN: invalid-ir: inline: may only insert into an output block argument
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: sccp and int-range-optimizations replace the shared_outs argument of an scf.forall with its constant init, even as the destination of a parallel_insert_slice.
//
// sccp must leave IR that verifies, prints and parses back.
//
// 'tensor.parallel_insert_slice' op may only insert into an output block argument

module {
  func.func @main(%arg0: tensor<1xi16>) {
    %cst = arith.constant dense<-4> : tensor<4xi16>
    %0 = scf.forall (%arg1) in (2) shared_outs(%arg2 = %cst) -> (tensor<4xi16>) {
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %arg0 into %arg2[%arg1] [1] [1] : tensor<1xi16> into tensor<4xi16>
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(sccp)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
