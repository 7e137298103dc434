#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "dim/syntax/term.h"
#include "shapeproof/analysis.h"
#include "shapeproof/c_api.h"

struct shapeproof_expr {
    shapeproof::core::TermPtr term;
};

struct shapeproof_model {
    shapeproof::Model model;
    std::vector<std::string> inputs = model.inputs();
    std::vector<std::string> outputs = model.outputs();
};

struct shapeproof_options {
    shapeproof::Options options;
};

struct shapeproof_analysis {
    shapeproof::Analysis analysis;
    std::shared_ptr<std::atomic<bool>> cancelled = std::make_shared<std::atomic<bool>>(false);
    /// After the analysis, which they must not outlive.
    std::deque<shapeproof::AssumptionScope> scopes;
};

namespace shapeproof::c_api {

// These throw `BadCall` for NULL, and for an expression of another type.
Dim dim_of(const shapeproof_expr* expr, const char* parameter);
Condition condition_of(const shapeproof_expr* expr, const char* parameter);
Shape shape_of(const shapeproof_expr* expr, const char* parameter);

shapeproof_expr* new_expr(const Dim& dim);
shapeproof_expr* new_expr(const Shape& shape);

}  // namespace shapeproof::c_api
