#pragma once

#include "report/diagnosis.h"
#include "shapeproof/confirm.h"
#include "shapeproof/forward_pass.h"

namespace shapeproof::report::html {

struct Facts {
    const Model& model;
    const CheckResult& result;
    const Diagnosis& diagnosis;
    const Inference& inference;
    std::string_view path;
    /// The verdict as a terminal has it.
    std::string_view verdict_text;
    ForwardPass pass;
    std::optional<Confirmation> confirmation;
    /// Empty unless a repair is known to work.
    std::string_view fix_command;
};

/// One page that needs nothing else.
std::string page(const Facts& facts);

// Its parts.

/// Safe in an element and in a quoted attribute.
std::string escaped(std::string_view text);
/// `[batch, 3, height]`.
std::string shape_text(const Inference::Type& type);
/// The nodes that the answer names, and those that lead to them. Empty for a graph without nodes.
std::string graph_picture(const Facts& facts);
/// Which sizes run. Empty where there is nothing to draw.
std::string sizes_picture(const CheckResult& result);
std::string_view style();
/// Fills and searches the table of shapes.
std::string_view script();

}  // namespace shapeproof::report::html
