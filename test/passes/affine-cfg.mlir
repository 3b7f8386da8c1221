// RUN: %opt %s --pass-pipeline='builtin.module(func.func(affine-cfg))' | FileCheck %s

// CHECK-LABEL: @loop_with_result
// CHECK: affine.for %[[I:.*]] = max affine_map<()[s0] -> (s0, 0)>()[%arg1] to min affine_map<()[s0] -> (s0, 64)>()[%arg2] step 2 iter_args
// CHECK-NEXT: affine.load %arg0[%[[I]] * 4 - symbol(%arg1)]
func.func @loop_with_result(%m: memref<?xi32>, %from: index, %to: index, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c64 = arith.constant 64 : index
  %lower = arith.maxsi %from, %c0 : index
  %below = arith.cmpi slt, %to, %c64 : index
  %upper = arith.select %below, %to, %c64 : index
  %sum = scf.for %i = %lower to %upper step %c2 iter_args(%acc = %init) -> i32 {
    %scaled = arith.shli %i, %c2 : index
    %at = index.sub %scaled, %from
    %v = memref.load %m[%at] : memref<?xi32>
    %next = arith.addi %acc, %v : i32
    scf.yield %next : i32
  }
  return %sum : i32
}

// -----

// CHECK-LABEL: @tile
// CHECK: affine.for %{{.*}} = affine_map<(d0) -> (d0)>(%[[I:.*]]) to min affine_map<(d0)[s0] -> (d0 + 8, s0)>(%[[I]])[%arg1]
func.func @tile(%m: memref<?xindex>, %n: index) {
  %c1 = arith.constant 1 : index
  affine.for %i = 0 to %n step 8 {
    %size = affine.min affine_map<(d0)[s0] -> (8, s0 - d0)>(%i)[%n]
    %end = arith.addi %i, %size : index
    scf.for %j = %i to %end step %c1 {
      memref.store %j, %m[%j] : memref<?xindex>
    }
  }
  return
}

// -----

// CHECK-LABEL: @narrow_induction_variable
// CHECK: %[[N:.*]] = arith.index_cast %arg1
// CHECK: affine.for %[[I:.*]] = 0 to %[[N]]
// CHECK: affine.store %{{.*}}, %arg0[%[[I]] + 1]
// CHECK: memref.store
func.func @narrow_induction_variable(%m: memref<?xi8>, %n: i8) {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  scf.for %i = %c0 to %n step %c1 : i8 {
    %next = arith.addi %i, %c1 : i8
    %fits = arith.index_cast %next : i8 to index
    memref.store %i, %m[%fits] : memref<?xi8>
    %twice = arith.addi %i, %i : i8
    %wraps = arith.index_cast %twice : i8 to index
    memref.store %i, %m[%wraps] : memref<?xi8>
  }
  return
}

// -----

// CHECK-LABEL: @loops_that_stay
// CHECK: scf.for unsigned
// CHECK: scf.for
// CHECK-NEXT: memref.store
func.func @loops_that_stay(%m: memref<?xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for unsigned %i = %c0 to %n step %c1 {
  }
  scf.for %i = %c0 to %n step %n {
    memref.store %i, %m[%i] : memref<?xindex>
  }
  return
}

// -----

// CHECK-LABEL: @rounding
// CHECK: affine.for %[[I:.*]] = 0 to 9
// CHECK: affine.store %{{.*}}[%[[I]] floordiv 4]
// CHECK: affine.store %{{.*}}[%[[I]] mod 4]
// CHECK: affine.store %{{.*}}[(%[[I]] - 4) floordiv 3]
// CHECK-COUNT-3: memref.store
func.func @rounding(%m: memref<?xf32>, %v: f32, %n: index) {
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  affine.for %i = 0 to 9 {
    %0 = arith.divsi %i, %c4 : index
    memref.store %v, %m[%0] : memref<?xf32>
    %1 = arith.remui %i, %c4 : index
    memref.store %v, %m[%1] : memref<?xf32>
    %signed = arith.subi %i, %c4 : index
    %2 = arith.floordivsi %signed, %c3 : index
    memref.store %v, %m[%2] : memref<?xf32>
    %3 = arith.divsi %signed, %c3 : index
    memref.store %v, %m[%3] : memref<?xf32>
    %4 = arith.remsi %signed, %c3 : index
    memref.store %v, %m[%4] : memref<?xf32>
    %5 = arith.floordivsi %i, %n : index
    memref.store %v, %m[%5] : memref<?xf32>
  }
  return
}

// -----

// CHECK-LABEL: @bases
// CHECK: affine.for %[[I:.*]] = 0
// CHECK-NEXT: affine.load %arg0[%[[I]] floordiv symbol(%arg1), %[[I]] mod symbol(%arg1)]
// CHECK-NEXT: affine.store %{{.*}}, %arg0[%[[I]], %[[I]] * symbol(%arg1) + symbol(%arg1)]
func.func @bases(%m: memref<?x?xf32>, %n: index) {
  affine.for %i = 0 to 24 {
    %p:2 = affine.delinearize_index %i into (%n) : index, index
    %v = memref.load %m[%p#0, %p#1] : memref<?x?xf32>
    %same = affine.linearize_index [%p#0, %p#1] by (%n) : index
    %flat = affine.linearize_index [%i, %n] by (24, %n) : index
    memref.store %v, %m[%same, %flat] : memref<?x?xf32>
  }
  return
}

// -----

// CHECK-LABEL: @hoisting
// CHECK: %[[SHIFT:.*]] = arith.index_cast
// CHECK-NEXT: affine.for %[[I:.*]] = 0
// CHECK-NEXT: affine.store %{{.*}}[%[[I]] + symbol(%[[SHIFT]])]
// CHECK-NEXT: arith.remsi
// CHECK: memref.store
func.func @hoisting(%m: memref<?xi32>, %a: i32, %b: i32) {
  affine.for %i = 0 to 8 {
    %mixed = arith.xori %a, %b : i32
    %shift = arith.index_cast %mixed : i32 to index
    %at = arith.addi %i, %shift : index
    memref.store %a, %m[%at] : memref<?xi32>
    %traps = arith.remsi %a, %b : i32
    %other = arith.index_cast %traps : i32 to index
    memref.store %a, %m[%other] : memref<?xi32>
  }
  return
}

// -----

// CHECK-LABEL: @conditions
// CHECK: affine.if affine_set<(d0)[s0] : (-d0 + s0 - 1 >= 0, d0 - 2 >= 0)>
// CHECK: affine.if affine_set<(d0) : (d0 - 2 == 0)>
// CHECK-NEXT: } else {
// CHECK-NEXT: affine.store
// CHECK: scf.if
func.func @conditions(%m: memref<?xindex>, %n: index) {
  %c2 = arith.constant 2 : index
  affine.for %i = 0 to 8 {
    %below = arith.cmpi slt, %i, %n : index
    %above = index.cmp sge(%i, %c2)
    %both = arith.andi %below, %above : i1
    %r = scf.if %both -> index {
      scf.yield %i : index
    } else {
      scf.yield %n : index
    }
    %differs = arith.cmpi ne, %i, %c2 : index
    scf.if %differs {
      memref.store %r, %m[%i] : memref<?xindex>
    }
    %data = arith.cmpi eq, %r, %n : index
    scf.if %data {
    }
  }
  return
}

// -----

// CHECK-LABEL: @parallel_reduction
// CHECK: %[[R:.*]] = affine.parallel (%[[I:.*]]) = (0) to (symbol(%arg1)) reduce ("muli")
// CHECK: affine.load %arg0[%[[I]]]
// CHECK: arith.muli %arg2, %[[R]]
func.func @parallel_reduction(%m: memref<?xi32>, %n: index, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%init) -> i32 {
    %v = memref.load %m[%i] : memref<?xi32>
    scf.reduce(%v : i32) {
    ^bb0(%a: i32, %b: i32):
      %product = arith.muli %a, %b : i32
      scf.reduce.return %product : i32
    }
  }
  return %r : i32
}

// -----

// MLIR's simplifier takes this sum for `n mod w`.
// CHECK-LABEL: @not_a_remainder
// CHECK: affine.load %arg0[%[[I:.*]] + (%[[I]] floordiv symbol(%arg1)) * symbol(%arg1) - 1]
func.func @not_a_remainder(%m: memref<?xf32>, %w: index) {
  affine.for %n = 1 to 8 {
    %whole = affine.apply affine_map<(d0)[s0] -> ((d0 floordiv s0) * s0 - 1)>(%n)[%w]
    %at = arith.addi %n, %whole : index
    %v = memref.load %m[%at] : memref<?xf32>
  }
  return
}

// -----

// CHECK-LABEL: @unreachable_blocks
// CHECK: affine.load %arg0[symbol(%arg1) * 2]
// CHECK: memref.load
func.func @unreachable_blocks(%m: memref<?xindex>, %n: index) {
  scf.execute_region {
    scf.yield
  ^ordered:
    %twice = arith.addi %n, %n : index
    %0 = memref.load %m[%twice] : memref<?xindex>
    scf.yield
  ^cyclic:
    %self = arith.addi %self, %n : index
    %1 = memref.load %m[%self] : memref<?xindex>
    scf.yield
  }
  return
}

// -----

// CHECK-LABEL: @huge_constants
// CHECK: affine.for %[[I:.*]] = 0 to %[[HUGE:.*]] step 9223372036854775807
// CHECK-NEXT: affine.store %[[I]], %arg0[%[[I]] * symbol(%[[HUGE]])]
func.func @huge_constants(%m: memref<?xindex>) {
  %c0 = arith.constant 0 : index
  %huge = arith.constant 9223372036854775807 : index
  scf.for %i = %c0 to %huge step %huge {
    %at = arith.muli %i, %huge : index
    memref.store %i, %m[%at] : memref<?xindex>
  }
  return
}

// -----

// The difference of two i64 can overflow; that of two i32 cannot.
// CHECK-LABEL: @wide_comparisons
// CHECK: scf.if
// CHECK: scf.if
// CHECK: affine.if affine_set<()[s0] : (s0 >= 0)>
// CHECK: affine.if
// CHECK: affine.if
// CHECK-NOT: scf.if
func.func @wide_comparisons(%m: memref<i32>, %a: i64, %b: i64, %p: i32, %q: i32) {
  %zero = arith.constant 0 : i64
  %above = arith.cmpi sgt, %a, %b : i64
  scf.if %above { memref.store %p, %m[] : memref<i32> }
  %positive = arith.cmpi sgt, %a, %zero : i64
  scf.if %positive { memref.store %q, %m[] : memref<i32> }
  %natural = arith.cmpi sge, %b, %zero : i64
  scf.if %natural { memref.store %p, %m[] : memref<i32> }
  %narrow = arith.cmpi slt, %p, %q : i32
  scf.if %narrow { memref.store %q, %m[] : memref<i32> }
  %x = arith.extsi %p : i32 to i64
  %y = arith.extsi %q : i32 to i64
  %widened = arith.cmpi sle, %x, %y : i64
  scf.if %widened { memref.store %p, %m[] : memref<i32> }
  return
}

// -----

// CHECK-LABEL: @guarded_traps_stay
// CHECK-NOT: {{ mod |delinearize|extract}}
// CHECK: scf.if
// CHECK-DAG: affine.load %arg0[symbol(%arg3) mod symbol(%arg4)]
// CHECK-DAG: tensor.extract
// CHECK-DAG: vector.extract
// CHECK-DAG: affine.min
// CHECK: return
func.func @guarded_traps_stay(%m: memref<?xf32>, %t: tensor<4xindex>, %v: vector<4xindex>, %k: index, %n: index, %go: i1) {
  scf.if %go {
    %rest = affine.apply affine_map<()[s0, s1] -> (s0 mod s1)>()[%k, %n]
    %x = memref.load %m[%rest] : memref<?xf32>
    %digits:2 = affine.delinearize_index %k into (%n) : index, index
    memref.store %x, %m[%digits#0] : memref<?xf32>
    %element = tensor.extract %t[%k] : tensor<4xindex>
    memref.store %x, %m[%element] : memref<?xf32>
    %lane = vector.extract %v[%k] : index from vector<4xindex>
    memref.store %x, %m[%lane] : memref<?xf32>
    %least = affine.min affine_map<()[s0, s1] -> (s0 ceildiv s1, 7)>()[%k, %n]
    memref.store %x, %m[%least] : memref<?xf32>
  }
  return
}

// -----

// Adding to the side of a minimum that is not chosen could overflow.
// CHECK-LABEL: @sides_of_a_wide_minimum
// CHECK: affine.for
// CHECK: scf.for
// CHECK: affine.for {{.*}} to min
func.func @sides_of_a_wide_minimum(%m: memref<i64>, %wide: i64, %narrow: i32) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c3 = arith.constant 3 : i64
  %widened = arith.extsi %narrow : i32 to i64
  scf.for %i = %c0 to %c3 step %c1 : i64 {
    %a = arith.minsi %i, %wide : i64
    %first = arith.addi %a, %c3 overflow<nsw> : i64
    scf.for %j = %c0 to %first step %c1 : i64 { memref.store %j, %m[] : memref<i64> }
    %b = arith.minsi %i, %widened : i64
    %second = arith.addi %b, %c3 overflow<nsw> : i64
    scf.for %j = %c0 to %second step %c1 : i64 { memref.store %j, %m[] : memref<i64> }
  }
  return
}
