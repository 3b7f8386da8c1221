// RUN: loopfuzz repro %s
// OPEN: crash: unexpected op in getMemRef
// ON 22: open
// ON 23: open
// ON 24: hidden
// SIGNATURES: 2
// CAUSE: getMemRef, called by mayDependence, knows only affine and memref loads and stores, and reaches llvm_unreachable on a vector.transfer_read.
//
// affine-loop-fusion must transform this input or decline it, and not crash.
//
// unexpected op
// UNREACHABLE executed at mlir/lib/Dialect/Affine/Analysis/Utils.cpp:255!
//   #0 getMemRef mlir/lib/Dialect/Affine/Analysis/Utils.cpp:255
//   #1 mayDependence mlir/lib/Dialect/Affine/Analysis/Utils.cpp:282
//   #2 mayDependence mlir/lib/Dialect/Affine/Analysis/Utils.cpp:281
//   #3 mayDependence mlir/lib/Dialect/Affine/Analysis/Utils.cpp:277
//   #4 mayDependence mlir/lib/Dialect/Affine/Analysis/Utils.cpp:304
//   #5 affine::MemRefDependenceGraph::init mlir/lib/Dialect/Affine/Analysis/Utils.cpp:442
//   #6 LoopFusion::runOnBlock mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1522
//   #7 LoopFusion::runOnOperation mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1550
//   #8 LoopFusion::runOnOperation mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1545

module {
  func.func @main(%arg0: memref<2x2xi32>, %arg1: index, %arg2: i32, %arg3: memref<i32>) {
    affine.for %arg4 = 0 to 2 {
      affine.store %arg2, %arg3[] : memref<i32>
    }
    affine.for %arg4 = 0 to 2 {
      %0 = affine.load %arg3[] : memref<i32>
      %1 = vector.transfer_read %arg0[%arg1, %arg1], %arg2 {in_bounds = [true]} : memref<2x2xi32>, vector<2xi32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-fusion))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
