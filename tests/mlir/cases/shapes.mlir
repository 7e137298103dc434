// Dims of the tensors and memrefs that a function makes.

func.func @padded_and_joined(%t: tensor<?xf32>, %u: tensor<?xf32>) {
  // small arguments
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %zero = arith.constant 0.0 : f32
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  %extra = affine.apply affine_map<()[n] -> (-n mod 8)>()[%n]
  %padded = tensor.pad %t low[0] high[%extra] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<?xf32> to tensor<?xf32>
  %length = tensor.dim %padded, %c0 : tensor<?xf32>
  %rest = arith.remui %length, %c8 : index
  %divides = arith.cmpi eq, %rest, %c0 : index  // folds
  cf.assert %divides, "padded to 8"  // folds
  %joined = tensor.concat dim(0) %t, %u : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %total = tensor.dim %joined, %c0 : tensor<?xf32>
  %covers = arith.cmpi sge, %total, %n : index  // folds
  vector.print %covers : i1
  %grows = arith.cmpi sgt, %total, %n : index
  vector.print %grows : i1
  return
}

func.func @reshaped(%n: index) {
  // small arguments
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %t = tensor.empty(%n) : tensor<?x4xf32>
  %rows = tensor.dim %t, %c0 : tensor<?x4xf32>
  %same = arith.cmpi eq, %rows, %n : index  // folds
  vector.print %same : i1
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  %count = tensor.dim %flat, %c0 : tensor<?xf32>
  %rest = arith.remsi %count, %c4 : index
  %divides = arith.cmpi eq, %rest, %c0 : index  // folds
  vector.print %divides : i1
  %split = tensor.expand_shape %flat [[0, 1, 2]] output_shape [%n, 2, 2] : tensor<?xf32> into tensor<?x2x2xf32>
  %first = tensor.dim %split, %c0 : tensor<?x2x2xf32>
  %least = arith.minsi %first, %rows : index  // folds
  vector.print %least : index
  return
}

func.func @carried(%n: index, %m: index) {
  // small arguments
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1.0 : f32
  %empty = tensor.empty(%n) : tensor<?xf32>
  %filled = scf.for %i = %c0 to %n step %c1 iter_args(%t = %empty) -> tensor<?xf32> {
    %length = tensor.dim %t, %c0 : tensor<?xf32>
    %inside = arith.cmpi ult, %i, %length : index  // folds
    cf.assert %inside, "inside"  // folds
    %next = tensor.insert %one into %t[%i] : tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  %length = tensor.dim %filled, %c0 : tensor<?xf32>
  %same = arith.cmpi eq, %length, %n : index  // folds
  vector.print %same : i1
  %buffer = memref.alloca(%n) : memref<?xf32>
  %last = scf.for %i = %c0 to %m step %c1 iter_args(%b = %buffer) -> memref<?xf32> {
    %size = memref.dim %b, %c0 : memref<?xf32>
    %is_first = arith.cmpi eq, %size, %n : index
    vector.print %is_first : i1
    %other = memref.alloca(%i) : memref<?xf32>
    scf.yield %other : memref<?xf32>
  }
  return
}

func.func @view_of_lower_rank(%m: memref<?x?xf32>, %size: index) {
  // small arguments
  %c0 = arith.constant 0 : index
  %row = memref.subview %m[0, 0] [1, %size] [1, 1] : memref<?x?xf32> to memref<?xf32, strided<[1]>>
  %length = memref.dim %row, %c0 : memref<?xf32, strided<[1]>>
  %same = arith.cmpi eq, %length, %size : index  // folds
  vector.print %same : i1
  return
}
