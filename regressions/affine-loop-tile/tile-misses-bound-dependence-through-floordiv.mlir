// RUN: loopfuzz repro %s
// OPEN: invalid-ir: affine-loop-tile: operand #N does not dominate this use
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: checkIfHyperRectangular accepts an inner bound that uses the outer index through a floordiv, and the tile loop then uses that index before its definition.
//
// affine-loop-tile must leave IR that verifies, prints and parses back.
//
// operand #0 does not dominate this use

module {
  func.func @main() {
    affine.for %arg0 = 0 to 2 {
      affine.for %arg1 = affine_map<(d0) -> (d0 floordiv 2)>(%arg0) to 2 {
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-tile))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
