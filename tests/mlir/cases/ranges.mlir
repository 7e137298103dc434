// What constants and ranges decide.

func.func @constants() {
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %less = arith.cmpi slt, %c3, %c4 : index  // folds
  cf.assert %less, "constant"  // folds
  %least = arith.minsi %c3, %c4 : index  // folds
  vector.print %least : index
  %greatest = affine.max affine_map<()[a, b] -> (a * 2, b, 5)>()[%c3, %c4]  // folds
  vector.print %greatest : index
  return
}

func.func @with_itself(%x: i32) {
  %lowest = arith.constant -2147483648 : i32
  %same = arith.cmpi uge, %x, %x : i32  // folds
  vector.print %same : i1
  %least = arith.minui %x, %x : i32  // folds
  vector.print %least : i32
  %greatest = arith.maxsi %x, %lowest : i32  // folds
  vector.print %greatest : i32
  return
}

func.func @static_and_dynamic_dims(%t: tensor<?x16xf32>, %m: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %rows = tensor.dim %t, %c0 : tensor<?x16xf32>
  %columns = tensor.dim %t, %c1 : tensor<?x16xf32>
  %length = memref.dim %m, %c0 : memref<?xf32>
  %is_16 = arith.cmpi eq, %columns, %c16 : index  // folds
  vector.print %is_16 : i1
  %is_size = arith.cmpi sge, %rows, %c0 : index  // folds
  vector.print %is_size : i1
  %clamped = arith.maxsi %length, %c0 : index  // folds
  vector.print %clamped : index
  %is_empty = arith.cmpi eq, %rows, %c0 : index
  vector.print %is_empty : i1
  return
}

func.func @remainders_masks_and_casts(%x: i32, %y: i32, %byte: i8) {
  %c7 = arith.constant 7 : i32
  %c8 = arith.constant 8 : i32
  %c256 = arith.constant 256 : i32
  %rest = arith.remui %x, %c8 : i32
  %p = arith.cmpi ult, %rest, %c8 : i32  // folds
  vector.print %p : i1
  %signed_rest = arith.remsi %x, %c8 : i32
  %q = arith.cmpi ult, %signed_rest, %c8 : i32
  vector.print %q : i1
  %low = arith.andi %y, %c7 : i32
  %mixed = arith.xori %low, %rest : i32
  %r = arith.cmpi sle, %mixed, %c7 : i32  // folds
  vector.print %r : i1
  %wide = arith.extui %byte : i8 to i32
  %s = arith.cmpi sge, %wide, %c256 : i32  // folds
  vector.print %s : i1
  %shifted = arith.shrui %wide, %low : i32
  %t = arith.cmpi ult, %shifted, %c256 : i32  // folds
  vector.print %t : i1
  return
}

func.func @constant_loop(%flag: i1) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c64 = arith.constant 64 : index
  scf.for %i = %c0 to %c64 step %c4 {
    %inside = arith.cmpi ult, %i, %c64 : index  // folds
    cf.assert %inside, "inside"  // folds
    %size = affine.min affine_map<(i) -> (4, 64 - i)>(%i)  // folds
    vector.print %size : index
    %either = scf.if %flag -> index {
      scf.yield %i : index
    } else {
      scf.yield %c4 : index
    }
    %below = arith.cmpi slt, %either, %c64 : index  // folds
    vector.print %below : i1
  }
  return
}

func.func @counter_of_a_dynamic_loop(%t: tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  scf.for %i = %c0 to %n step %c16 {
    %is_offset = arith.cmpi sge, %i, %c0 : index  // folds
    vector.print %is_offset : i1
    %inside = arith.cmpi slt, %i, %n : index  // folds
    vector.print %inside : i1
  }
  return
}

func.func @dead_branch(%x: index) {
  %false = arith.constant false
  scf.if %false {
    %c1 = arith.constant 1 : index
    %p = arith.cmpi eq, %x, %c1 : index  // folds
    cf.assert %p, "never reached"  // folds
  }
  return
}
