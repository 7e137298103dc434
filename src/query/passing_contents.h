#pragma once

#include "dim/evaluate.h"
#include "op/tensor.h"

namespace shapeproof::core {

class Oracle;

/// Values for the data-dependent symbols that stand for the inputs' contents, which meet the requirements on data
/// where the solver finds such. Each is 1 if it can be, else 0, else the least number above: 1 suits a mask, a divisor
/// and a count, and nearly every table has such a row. The oracle's input sizes must be fixed.
Point passing_contents(Oracle& oracle);

/// The same with nothing required.
Point usual_contents(const List<Tensor>& inputs);

}  // namespace shapeproof::core
