// What assertions and branches say about the code that they dominate.

func.func @chained(%a: index, %b: index, %c: index) {
  %early = arith.cmpi slt, %a, %c : index
  vector.print %early : i1
  %first = arith.cmpi slt, %a, %b : index
  cf.assert %first, "a < b"  // warning: "a < b" can fail, with %arg0 = 0, %arg1 = 0
  %second = arith.cmpi sle, %b, %c : index
  cf.assert %second, "b <= c"  // warning
  cf.assert %early, "a < c"  // folds
  %greatest = arith.maxsi %a, %c : index  // folds
  vector.print %greatest : index
  return
}

func.func @branches(%x: i32, %y: i32) {
  %less = arith.cmpi ult, %x, %y : i32
  scf.if %less {
    %least = arith.minui %x, %y : i32  // folds
    vector.print %least : i32
    %signed = arith.minsi %x, %y : i32
    vector.print %signed : i32
  } else {
    %greatest = arith.maxui %x, %y : i32  // folds
    vector.print %greatest : i32
    %same = arith.cmpi eq, %x, %y : i32
    cf.assert %same, "only here"  // warning
  }
  %after = arith.cmpi eq, %x, %y : i32
  vector.print %after : i1
  return
}

func.func @blocks(%x: index) {
  %c0 = arith.constant 0 : index
  %c9 = arith.constant 9 : index
  %large = arith.cmpi sgt, %x, %c9 : index
  cf.cond_br %large, ^then, ^join
^then:
  %positive = arith.cmpi sgt, %x, %c0 : index  // folds
  vector.print %positive : i1
  cf.br ^join
^join:
  %again = arith.cmpi sle, %x, %c9 : index
  cf.assert %again, "after the join"  // remark: it fails if it is reached with %arg0 = 10
  return
}

func.func @while_loop(%n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %end = scf.while (%i = %c0) : (i32) -> i32 {
    %goes_on = arith.cmpi slt, %i, %n : i32
    scf.condition(%goes_on) %i : i32
  } do {
  ^bb0(%i: i32):
    %next = arith.addi %i, %c1 : i32
    %grows = arith.cmpi sgt, %next, %i : i32  // folds
    vector.print %grows : i1
    scf.yield %next : i32
  }
  return
}

func.func @carried_value(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%count = %c0) -> index {
    vector.print %count : index
    %same = arith.cmpi eq, %count, %i : index
    cf.assert %same, "in step"  // remark: is not proved
    %next = arith.addi %count, %c1 : index
    scf.yield %next : index
  }
  return
}

func.func @never_true(%x: index) {
  %c0 = arith.constant 0 : index
  %false = arith.constant false
  cf.assert %false, "no"  // warning: always fails
  %zero = arith.cmpi eq, %x, %c0 : index
  vector.print %zero : i1
  return
}

func.func @flag(%is_on: i1) {
  cf.assert %is_on, "on"  // warning: %arg0 = false
  cf.assert %is_on, "still on"  // folds
  return
}
