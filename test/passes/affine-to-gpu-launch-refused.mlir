// RUN: %opt %s --pass-pipeline='builtin.module(func.func(convert-affine-to-gpu-launch{gpu-thread-dims=0}))' --verify-diagnostics

func.func @stencil(%m: memref<9xf32>) {
  // expected-error @below {{is not parallel}}
  affine.for %i = 0 to 8 {
    // expected-note @below {{and this one}}
    %v = affine.load %m[%i] : memref<9xf32>
    // expected-note @below {{through this access}}
    affine.store %v, %m[%i + 1] : memref<9xf32>
  }
  return
}

// -----

func.func @through_a_view(%m: memref<9xf32>) {
  %tail = memref.subview %m[1] [8] [1] : memref<9xf32> to memref<8xf32, strided<[1], offset: 1>>
  // expected-error @below {{is not parallel}}
  affine.for %i = 0 to 8 {
    // expected-note @below {{and this one}}
    %v = memref.load %m[%i] : memref<9xf32>
    // expected-note @below {{through this access}}
    affine.store %v, %tail[%i] : memref<8xf32, strided<[1], offset: 1>>
  }
  return
}

// -----

func.func @either_buffer(%a: memref<8xf32>, %b: memref<8xf32>, %which: i1) {
  %either = arith.select %which, %a, %b : memref<8xf32>
  // expected-error @below {{is not parallel}}
  affine.for %i = 0 to 8 {
    // expected-note @below {{through this access}}
    %v = affine.load %either[7 - %i] : memref<8xf32>
    // expected-note @below {{and this one}}
    affine.store %v, %a[%i] : memref<8xf32>
  }
  return
}

// -----

func.func @broadcast_layout(%m: memref<8xf32>, %v: f32, %stride: index) {
  %view = memref.reinterpret_cast %m to offset: [0], sizes: [8], strides: [%stride] : memref<8xf32> to memref<8xf32, strided<[?]>>
  // expected-error @below {{is not parallel}}
  affine.for %i = 0 to 8 {
    // expected-note @below {{through this access}}
    affine.store %v, %view[%i] : memref<8xf32, strided<[?]>>
  }
  return
}

// -----

func.func private @observe(index)
func.func @call() {
  affine.for %i = 0 to 8 {
    // expected-error @below {{has unknown effects}}
    func.call @observe(%i) : (index) -> ()
  }
  return
}

// -----

func.func @strict_float_sum(%x: f32) -> f32 {
  // expected-error @below {{float reduction that may not be reassociated}}
  %r = affine.for %i = 0 to 8 iter_args(%acc = %x) -> f32 {
    %next = arith.addf %acc, %x : f32
    affine.yield %next : f32
  }
  return %r : f32
}

// -----

func.func @prefix_sums(%m: memref<8xi32>, %x: i32) -> i32 {
  // expected-error @below {{carries a value that is not a reduction}}
  %r = affine.for %i = 0 to 8 iter_args(%acc = %x) -> i32 {
    %next = arith.addi %acc, %x : i32
    affine.store %next, %m[%i] : memref<8xi32>
    affine.yield %next : i32
  }
  return %r : i32
}

// -----

func.func @store_meets_only_itself(%m: memref<2xf32>) {
  // expected-error @below {{is not parallel}}
  affine.for %i = 0 to 8 {
    %v = affine.load %m[0] : memref<2xf32>
    // expected-note @below {{through this access}}
    affine.store %v, %m[1] : memref<2xf32>
  }
  return
}
