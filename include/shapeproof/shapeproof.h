#pragma once

#include "shapeproof/analysis.h"
#include "shapeproof/compare.h"
#include "shapeproof/confirm.h"
#include "shapeproof/diagnostics.h"
#include "shapeproof/error.h"
#include "shapeproof/expression.h"
#include "shapeproof/fix.h"
#include "shapeproof/input_value.h"
#include "shapeproof/model.h"
#include "shapeproof/queries.h"
#include "shapeproof/results.h"
#include "shapeproof/rules.h"
