// Claims that are true of exact integers, and some of which wrap-around breaks.

func.func @successor(%x: index) {
  %c1 = arith.constant 1 : index
  %next = arith.addi %x, %c1 : index
  %differs = arith.cmpi ne, %next, %x : index  // folds
  vector.print %differs : i1
  %greatest = arith.maxsi %next, %x : index
  vector.print %greatest : index
  %least = affine.min affine_map<()[x] -> (x, x + 1)>()[%x]
  vector.print %least : index
  %grows = arith.cmpi sgt, %next, %x : index
  cf.assert %grows, "grows"  // warning: %arg0 = 9223372036854775807
  return
}

func.func @promised_successor(%x: i32) {
  // small arguments
  %c1 = arith.constant 1 : i32
  %greatest = arith.constant 2147483647 : i32
  %next = arith.addi %x, %c1 overflow<nsw> : i32
  %grows = arith.cmpi sgt, %next, %x : i32  // folds
  vector.print %grows : i1
  %has_room = arith.cmpi ne, %x, %greatest : i32
  vector.print %has_room : i1
  return
}

func.func @products(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c3 = arith.constant 3 : i32
  %c4 = arith.constant 4 : i32
  %square = arith.muli %x, %x : i32
  %p = arith.cmpi sge, %square, %c0 : i32
  vector.print %p : i1
  %times_3 = arith.muli %x, %c3 : i32
  %rest_of_3 = arith.remui %times_3, %c3 : i32
  %q = arith.cmpi eq, %rest_of_3, %c0 : i32
  vector.print %q : i1
  %times_4 = arith.muli %x, %c4 : i32
  %rest_of_4 = arith.remui %times_4, %c4 : i32
  %r = arith.cmpi eq, %rest_of_4, %c0 : i32  // folds
  vector.print %r : i1
  %back = arith.divsi %times_4, %c4 : i32
  %s = arith.cmpi eq, %back, %x : i32
  vector.print %s : i1
  %sum = arith.addi %x, %y : i32
  %left = arith.muli %x, %sum : i32
  %xy = arith.muli %y, %x : i32
  %right = arith.addi %square, %xy : i32
  %t = arith.cmpi eq, %left, %right : i32  // folds
  vector.print %t : i1
  return
}

func.func @dims_can_be_huge(%t: tensor<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %t, %c0 : tensor<?x?xf32>
  %columns = tensor.dim %t, %c1 : tensor<?x?xf32>
  %sum = arith.addi %rows, %columns : index
  %signed = arith.cmpi sge, %sum, %rows : index
  vector.print %signed : i1
  %unsigned = arith.cmpi uge, %sum, %rows : index  // folds
  vector.print %unsigned : i1
  %narrow = arith.index_cast %rows : index to i32
  %wide = arith.index_cast %narrow : i32 to index
  %survives = arith.cmpi eq, %wide, %rows : index
  cf.assert %survives, "fits i32"  // warning: dim 0 of %arg0 = 2147483648
  return
}

func.func @counter_that_wraps(%first: i8, %end: i8) {
  %c1 = arith.constant 1 : i8
  %c50 = arith.constant 50 : i8
  scf.for %i = %first to %end step %c50 : i8 {
    %after = arith.cmpi sge, %i, %first : i8
    vector.print %after : i1
    %before = arith.cmpi slt, %i, %end : i8  // folds
    vector.print %before : i1
  }
  scf.for unsigned %i = %first to %end step %c1 : i8 {
    %after = arith.cmpi uge, %i, %first : i8  // folds
    vector.print %after : i1
    %signed = arith.cmpi sge, %i, %first : i8
    vector.print %signed : i1
  }
  return
}

func.func @least_index(%x: index) {
  %c0 = arith.constant 0 : index
  %negative = arith.cmpi slt, %x, %c0 : index
  scf.if %negative {
    %opposite = arith.subi %c0, %x : index
    %p = arith.cmpi sgt, %opposite, %c0 : index
    vector.print %p : i1
    %up = affine.apply affine_map<()[x] -> (x ceildiv 2)>()[%x]
    %q = arith.cmpi sle, %up, %c0 : index
    vector.print %q : i1
    %down = affine.apply affine_map<()[x] -> (x floordiv 2)>()[%x]
    %r = arith.cmpi slt, %down, %c0 : index  // folds
    vector.print %r : i1
  }
  return
}

func.func @guarded_division(%x: i8, %y: i8) {
  %c0 = arith.constant 0 : i8
  %is_zero = arith.cmpi eq, %y, %c0 : i8
  %quotient = scf.if %is_zero -> i8 {
    scf.yield %c0 : i8
  } else {
    %exact = arith.divui %x, %y : i8
    scf.yield %exact : i8
  }
  %shrinks = arith.cmpi ule, %quotient, %x : i8  // folds
  cf.assert %shrinks, "shrinks"  // folds
  %still_open = arith.cmpi ne, %y, %c0 : i8
  vector.print %still_open : i1
  return
}
