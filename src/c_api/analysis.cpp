#include "c_api/call.h"
#include "c_api/handles.h"
#include "c_api/results.h"

namespace shapeproof::c_api {
namespace {

Analysis& analysis_of(shapeproof_analysis* analysis) { return required(analysis, "analysis")->analysis; }

shapeproof_expr* new_tuple_or_null(const std::optional<Shape>& dims) { return dims ? new_expr(*dims) : nullptr; }

}  // namespace

}  // namespace shapeproof::c_api

using namespace shapeproof;
using namespace shapeproof::c_api;

shapeproof_status shapeproof_analysis_new(const shapeproof_model* model, const shapeproof_options* options,
                                          shapeproof_analysis** out) {
    return call(out, [&] {
        std::unique_ptr<shapeproof_analysis> made(
            new shapeproof_analysis{Analysis(model ? model->model : Model(), options ? options->options : Options())});
        made->analysis.limit_queries({.cancelled = made->cancelled});
        return made.release();
    });
}

void shapeproof_analysis_free(shapeproof_analysis* analysis) {
    while (analysis && !analysis->scopes.empty()) analysis->scopes.pop_back();
    delete analysis;
}

shapeproof_status shapeproof_add_symbol(shapeproof_analysis* analysis, const char* name, int64_t least,
                                        int64_t greatest, shapeproof_expr** out) {
    const auto add = [&] { return analysis_of(analysis).add_symbol({required(name, "name"), least, greatest}); };
    return out ? call(out, [&] { return new_expr(add()); }) : call([&] { static_cast<void>(add()); });
}

shapeproof_status shapeproof_assume(shapeproof_analysis* analysis, const shapeproof_expr* fact) {
    return call([&] { analysis_of(analysis).assume(condition_of(fact, "fact")); });
}

shapeproof_status shapeproof_push_scope(shapeproof_analysis* analysis, const shapeproof_expr* fact, bool may_be_dead) {
    return call([&] {
        Analysis& within = analysis_of(analysis);
        analysis->scopes.emplace_back(within, condition_of(fact, "fact"),
                                      may_be_dead ? IfContradictory::vacuous : IfContradictory::error);
    });
}

shapeproof_status shapeproof_pop_scope(shapeproof_analysis* analysis) {
    return call([&] {
        if (required(analysis, "analysis")->scopes.empty()) throw BadCall("no scope is open");
        analysis->scopes.pop_back();
    });
}

shapeproof_status shapeproof_limit_queries(shapeproof_analysis* analysis, double seconds) {
    return call([&] {
        Analysis& limited = analysis_of(analysis);
        limited.limit_queries({seconds < 0 ? std::nullopt : std::optional(seconds), analysis->cancelled});
    });
}

shapeproof_status shapeproof_set_cancelled(shapeproof_analysis* analysis, bool is_cancelled) {
    return call([&] { *required(analysis, "analysis")->cancelled = is_cancelled; });
}

shapeproof_status shapeproof_prove(shapeproof_analysis* analysis, const shapeproof_expr* claim,
                                   shapeproof_answer** out) {
    return call(out, [&] { return new_result(Grounds{analysis_of(analysis).prove(condition_of(claim, "claim"))}); });
}

shapeproof_status shapeproof_grounds(shapeproof_analysis* analysis, const shapeproof_expr* claim,
                                     shapeproof_answer** out) {
    return call(out, [&] { return new_result(analysis_of(analysis).grounds(condition_of(claim, "claim"))); });
}

shapeproof_status shapeproof_simplify(shapeproof_analysis* analysis, const shapeproof_expr* dim,
                                      shapeproof_expr** out) {
    return call(out, [&] { return new_expr(analysis_of(analysis).simplify(dim_of(dim, "dim"))); });
}

shapeproof_status shapeproof_bounds(shapeproof_analysis* analysis, const shapeproof_expr* dim, shapeproof_range* out) {
    return call(out, [&] {
        const Bounds bounds = analysis_of(analysis).bounds(dim_of(dim, "dim"));
        return shapeproof_range{bounds.least.has_value(), bounds.greatest.has_value(), bounds.tight,
                                bounds.least.value_or(0), bounds.greatest.value_or(0)};
    });
}

shapeproof_status shapeproof_shape(shapeproof_analysis* analysis, const char* value, shapeproof_expr** out) {
    return call(out, [&] { return new_tuple_or_null(analysis_of(analysis).shape(required(value, "value"))); });
}

shapeproof_status shapeproof_elements(shapeproof_analysis* analysis, const char* value, shapeproof_expr** out) {
    return call(out, [&] { return new_tuple_or_null(analysis_of(analysis).elements(required(value, "value"))); });
}

shapeproof_status shapeproof_check(shapeproof_analysis* analysis, shapeproof_check_result** out) {
    return call(out, [&] { return new_result(analysis_of(analysis).check()); });
}

shapeproof_status shapeproof_infer(shapeproof_analysis* analysis, shapeproof_inference** out) {
    return call(out, [&] { return new_result(analysis_of(analysis).infer()); });
}
