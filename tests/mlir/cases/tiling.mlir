// Loops over tiles of a dynamic size.

func.func @whole_tiles(%t: tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  %rest = arith.remui %n, %c8 : index
  %divides = arith.cmpi eq, %rest, %c0 : index
  cf.assert %divides, "8 divides n"  // warning: can fail, with dim 0 of %arg0 = 1
  scf.for %i = %c0 to %n step %c8 {
    %size = affine.min affine_map<(i)[n] -> (8, n - i)>(%i)[%n]  // folds
    vector.print %size : index
    %end = arith.addi %i, %c8 : index
    %fits = arith.cmpi sle, %end, %n : index  // folds
    cf.assert %fits, "the tile fits"  // folds
  }
  return
}

func.func @partial_tile(%t: tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  scf.for %i = %c0 to %n step %c8 {
    %size = affine.min affine_map<(i)[n] -> (8, n - i)>(%i)[%n]
    vector.print %size : index
    %tile = tensor.extract_slice %t[%i] [%size] [1] : tensor<?xf32> to tensor<?xf32>
    %length = tensor.dim %tile, %c0 : tensor<?xf32>
    %end = arith.addi %i, %length : index
    %fits = arith.cmpi ule, %end, %n : index  // folds
    cf.assert %fits, "the slice fits"  // folds
    %has_elements = arith.cmpi sgt, %length, %c0 : index  // folds
    vector.print %has_elements : i1
    %is_whole = arith.cmpi eq, %length, %c8 : index
    cf.assert %is_whole, "the tile is whole"  // warning: can fail, with dim 0 of %arg0 = 1, %arg1 = 0
  }
  return
}

func.func @peeled(%t: tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  %split = affine.apply affine_map<()[n] -> (n - n mod 4)>()[%n]
  scf.for %i = %c0 to %split step %c4 {
    %left = arith.subi %n, %i : index
    %size = arith.minsi %left, %c4 : index  // folds
    vector.print %size : index
  }
  %tail = affine.min affine_map<()[n, split] -> (4, n - split)>()[%n, %split]  // folds
  vector.print %tail : index
  return
}

func.func @dynamic_tile_size(%t: tensor<?xf32>, %tile: index) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  %is_positive = arith.cmpi sgt, %tile, %c0 : index
  cf.assert %is_positive, "positive"  // warning
  %tiles = arith.divsi %n, %tile : index
  scf.for %k = %c0 to %tiles step %tile {
    %inside = arith.cmpi slt, %k, %n : index  // folds
    vector.print %inside : i1
  }
  %covered = arith.muli %tiles, %tile : index
  %least = arith.minsi %covered, %n : index  // folds
  vector.print %least : index
  return
}

func.func @nested_tiles(%t: tensor<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %t, %c0 : tensor<?x?xf32>
  scf.forall (%i) = (0) to (%rows) step (32) {
    %size = affine.min affine_map<(i)[n] -> (32, n - i)>(%i)[%rows]
    scf.parallel (%j) = (%c0) to (%size) step (%c1) {
      %row = arith.addi %i, %j : index
      %inside = arith.cmpi ult, %row, %rows : index  // folds
      vector.print %inside : i1
    }
  }
  return
}

func.func @row_major(%rows: i32, %columns: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %h = arith.index_cast %rows : i32 to index
  %w = arith.index_cast %columns : i32 to index
  %count = arith.muli %h, %w : index
  scf.for %i = %c0 to %h step %c1 {
    vector.print %i : index
    scf.for %j = %c0 to %w step %c1 {
      %start = arith.muli %i, %w : index
      %offset = arith.addi %start, %j : index
      %inside = arith.cmpi ult, %offset, %count : index  // folds
      vector.print %inside : i1
    }
  }
  return
}

func.func @affine_loops() {
  %c20 = arith.constant 20 : index
  affine.for %i = 0 to 20 {
    %inside = arith.cmpi slt, %i, %c20 : index  // folds
    vector.print %inside : i1
    affine.if affine_set<(i) : (i - 10 >= 0)>(%i) {
      %shifted = affine.max affine_map<(i) -> (i - 10, 0)>(%i)  // folds
      vector.print %shifted : index
    } else {
      %clamped = affine.min affine_map<(i) -> (i, 9)>(%i)  // folds
      vector.print %clamped : index
    }
  }
  return
}

func.func @one_result_too_many(%t: tensor<?xf32>, %limit: index) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  %least = affine.min affine_map<()[n, limit] -> (n, limit, n floordiv 2)>()[%n, %limit]
  vector.print %least : index
  return
}
