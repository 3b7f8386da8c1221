module {
  func.func @main(%arg0: index, %arg1: f32) -> (f32, f32, f32) {
    %c3 = arith.constant 3 : index
    %c2 = arith.constant 2 : index
    %c5 = arith.constant 5 : index
    %c1 = arith.constant 1 : index
    %0 = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%arg0]
    %1 = affine.apply affine_map<()[s0] -> (s0 + 3)>()[%arg0]
    %2:3 = scf.for %arg2 = %c1 to %0 step %c5 iter_args(%arg3 = %arg1, %arg4 = %arg1, %arg5 = %arg1) -> (f32, f32, f32) {
      %3:3 = scf.for %arg6 = %c2 to %1 step %c3 iter_args(%arg7 = %arg3, %arg8 = %arg4, %arg9 = %arg5) -> (f32, f32, f32) {
        %4 = arith.index_cast %arg6 : index to i32
        %5 = arith.sitofp %4 : i32 to f32
        %6 = arith.subf %5, %arg1 : f32
        %7 = arith.subf %6, %arg8 : f32
        %8 = arith.addf %7, %arg9 : f32
        scf.yield %arg7, %7, %8 : f32, f32, f32
      }
      scf.yield %3#0, %3#1, %3#2 : f32, f32, f32
    }
    return %2#0, %2#1, %2#2 : f32, f32, f32
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-cfg))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
