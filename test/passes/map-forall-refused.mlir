// RUN: %opt %s --pass-pipeline='builtin.module(func.func(gpu-map-forall))' --verify-diagnostics

func.func @warps() {
  // expected-error @below {{is mapped to neither blocks nor threads}}
  scf.forall (%i) in (4) {
  } {mapping = [#gpu.warp<x>]}
  return
}

// -----

func.func @threads_in_threads() {
  scf.forall (%i) in (4) {
    // expected-error @below {{is nested in a mapped forall}}
    scf.forall (%j) in (4) {
    } {mapping = [#gpu.thread<y>]}
  } {mapping = [#gpu.thread<x>]}
  return
}

// -----

func.func @barrier_in_threads() {
  scf.forall (%i) in (4) {
    // expected-error @below {{cannot stand in a mapped forall}}
    gpu.barrier
  } {mapping = [#gpu.thread<x>]}
  return
}

// -----

func.func @ticket(%counter: memref<i32>, %m: memref<4x4xi32>, %one: i32) {
  scf.forall (%b) in (4) {
    // expected-error @below {{all threads need its result}}
    %ticket = memref.atomic_rmw addi %one, %counter[] : (i32, memref<i32>) -> i32
    scf.forall (%t) in (4) {
      memref.store %ticket, %m[%b, %t] : memref<4x4xi32>
    } {mapping = [#gpu.thread<x>]}
  } {mapping = [#gpu.block<x>]}
  return
}

// -----

func.func @divergent(%n: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    %some = arith.cmpi slt, %tx, %bx : index
    // expected-note @below {{it matters which of them run this}}
    scf.if %some {
      // expected-error @below {{cannot be shared between the threads}}
      scf.forall (%i) in (4) {
      } {mapping = [#gpu.thread<x>]}
    }
    gpu.terminator
  }
  return
}

// -----

func.func @dependent_block_foralls(%m: memref<4xindex>, %n: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    scf.forall (%i) in (4) {
      memref.store %i, %m[%i] : memref<4xindex>
    } {mapping = [#gpu.block<x>]}
    // expected-error @below {{would need a barrier between blocks}}
    scf.forall (%i) in (4) {
      %v = memref.load %m[%i] : memref<4xindex>
    } {mapping = [#gpu.block<y>]}
    gpu.terminator
  }
  return
}
