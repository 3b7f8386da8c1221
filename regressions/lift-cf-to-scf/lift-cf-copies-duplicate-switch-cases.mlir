// RUN: loopfuzz repro %s
// OPEN: invalid-ir: lift-cf-to-scf: has duplicate case value N
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: The verifier of cf.switch accepts a repeated case value, and createStructuredBranchRegionOp copies the values to an scf.index_switch, whose verifier does not.
//
// lift-cf-to-scf must leave IR that verifies, prints and parses back.
//
// 'scf.index_switch' op has duplicate case value: 1

module {
  func.func @main(%arg0: i1, %arg1: i32) {
    cf.cond_br %arg0, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    return
  ^bb2:  // pred: ^bb0
    cf.switch %arg1 : i32, [
      default: ^bb6,
      1: ^bb3,
      1: ^bb4,
      1: ^bb5
    ]
  ^bb3:  // pred: ^bb2
    return
  ^bb4:  // pred: ^bb2
    return
  ^bb5:  // pred: ^bb2
    return
  ^bb6:  // pred: ^bb2
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(lift-cf-to-scf)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
