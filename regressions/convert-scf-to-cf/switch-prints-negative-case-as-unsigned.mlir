// RUN: loopfuzz repro %s
// OPEN: crash: Value is not an N-bit signed value in parseSwitchOpCases
// ON 22: open
// ON 23: open as invalid-ir: does not parse back: custom op integer value too large
// ON 24: hidden
// SIGNATURES: 2
// CAUSE: printSwitchOpCases prints a negative case of cf.switch as unsigned, and parseSwitchOpCases asserts that the number fits the signed type.
//
// convert-scf-to-cf must transform this input or decline it, and not crash.
//
// While checking the pass's output:
// include/llvm/ADT/APInt.h:121: Assertion `llvm::isIntN(BitWidth, val) && "Value is not an N-bit signed value"' failed.
//   #0 llvm::APInt::APInt include/llvm/ADT/APInt.h:120
//   #1 parseSwitchOpCases mlir/lib/Dialect/ControlFlow/IR/ControlFlowOps.cpp:570
//   #2 cf::SwitchOp::parse include/mlir/Dialect/ControlFlow/IR/ControlFlowOps.cpp.inc:1741
//   #3 OperationParser::parseOperation
//   #4 OperationParser::parseBlock
//   #5 OperationParser::parseRegion
//   #6 CustomOpAsmParser::parseOptionalRegion
//   #7 function_interface_impl::parseFunctionOp mlir/lib/Interfaces/FunctionImplementation.cpp:154
//   #8 func::FuncOp::parse mlir/lib/Dialect/Func/IR/FuncOps.cpp:202
//   #9 OperationParser::parseOperation
//   #10 OperationParser::parseBlock
//   #11 OperationParser::parseRegion

module {
  func.func @main(%arg0: index) {
    scf.index_switch %arg0 
    case 0 {
      scf.yield
    }
    case -1 {
      scf.yield
    }
    default {
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(convert-scf-to-cf))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
