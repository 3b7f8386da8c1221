// RUN: mlir-opt %s --convert-to-llvm -o "%t"
// RUN: not --crash mlir-translate --mlir-to-llvmir "%t" 2>&1 | FileCheck %s
// CAUSE: The translation to LLVM IR crashes on an llvm.switch that has no cases and passes a value to its default block.
//
// No pass is at fault, so this test has no signature: it expects the crash. Once
// that is fixed, remove `not --crash` and check the LLVM IR.

// CHECK: connectPHINodes
func.func @pass_on(%x: i32) -> i32 {
  cf.switch %x : i32, [default: ^exit(%x : i32)]
^exit(%y: i32):
  return %y : i32
}
