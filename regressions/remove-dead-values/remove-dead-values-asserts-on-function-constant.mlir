// RUN: loopfuzz repro %s
// OPEN: crash: expected a call-like user in processFuncOp
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: processFuncOp asserts that every user of a private function is a call, but func.constant may refer to it too.
//
// remove-dead-values must transform this input or decline it, and not crash.
//
// mlir/lib/Transforms/RemoveDeadValues.cpp:305: Assertion `isa<CallOpInterface>(callOp) && "expected a call-like user"' failed.
//   #0 processFuncOp mlir/lib/Transforms/RemoveDeadValues.cpp:305
//   #1 RemoveDeadValues::runOnOperation mlir/lib/Transforms/RemoveDeadValues.cpp:755
//   #2 RemoveDeadValues::runOnOperation mlir/lib/Transforms/RemoveDeadValues.cpp:753

module {
  func.func private @callee0(%arg0: memref<2x2xi32>, %arg1: i32, %arg2: index, %arg3: i32) {
    return
  }
  func.func @main() {
    %f = constant @callee0 : (memref<2x2xi32>, i32, index, i32) -> ()
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(remove-dead-values)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
