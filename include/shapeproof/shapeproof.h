#pragma once

#include "shapeproof/analysis.h"
#include "shapeproof/error.h"
#include "shapeproof/expression.h"
#include "shapeproof/model.h"
#include "shapeproof/results.h"
