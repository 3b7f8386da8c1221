module {
  func.func @main() {
    %c3_i16 = arith.constant 3 : i16
    %alloc = memref.alloc() : memref<6x6xi16, affine_map<(d0, d1) -> (d1, d0)>>
    affine.for %arg0 = 0 to 6 {
      affine.for %arg1 = 0 to 6 {
        %0 = affine.apply affine_map<(d0, d1) -> (d0 * 7 + d1)>(%arg0, %arg1)
        %1 = arith.index_cast %0 : index to i16
        %2 = arith.muli %1, %c3_i16 : i16
        affine.store %2, %alloc[%arg0, %arg1] : memref<6x6xi16, affine_map<(d0, d1) -> (d1, d0)>>
      }
    }
    affine.for %arg0 = 0 to 6 {
      affine.for %arg1 = 0 to 6 {
        %0 = affine.load %alloc[%arg0, %arg1] : memref<6x6xi16, affine_map<(d0, d1) -> (d1, d0)>>
        %1 = arith.muli %0, %c3_i16 : i16
        %2 = arith.addi %0, %1 : i16
        affine.store %2, %alloc[%arg1, %arg1] : memref<6x6xi16, affine_map<(d0, d1) -> (d1, d0)>>
      }
    }
    memref.dealloc %alloc : memref<6x6xi16, affine_map<(d0, d1) -> (d1, d0)>>
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(normalize-memrefs)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
