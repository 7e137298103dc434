#pragma once

#include "report/diagnosis.h"
#include "shapeproof/confirm.h"
#include "shapeproof/forward_pass.h"

namespace shapeproof::report::html {

struct Facts {
    const Model& model;
    const CheckResult& result;
    const Diagnosis& diagnosis;
    Inference inference;
    std::string_view path;
    /// The verdict as a terminal has it.
    std::string_view verdict_text;
    /// The part of that text which is about other sizes, such as those of `--opt-shapes`.
    std::string_view side_text;
    ForwardPass pass;
    std::optional<Confirmation> confirmation;
    /// Empty unless a repair is known to work.
    std::string_view fix_command;

    /// The answer about sizes. For a model that the runtime refuses, it is the one that applies once that is mended.
    [[nodiscard]] const CheckResult& on_sizes() const { return result.once_loaded ? *result.once_loaded : result; }
};

/// One page that needs nothing else.
std::string page(Facts facts);

}  // namespace shapeproof::report::html
