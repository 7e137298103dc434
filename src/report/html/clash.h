#pragma once

#include "report/html/markup.h"
#include "shapeproof/forward_pass.h"

namespace shapeproof::report::html {

/// What one node needs of its operands.
struct Clash {
    std::vector<std::string> messages;
    /// As the node gets them: before its requirements have made any of their dims equal.
    std::vector<ForwardPass::Operand> operands;
};

/// For all the node's requirements. Empty if it has none on the input sizes.
Clash clash_at(const ForwardPass& pass, const Place& place);
/// For a member of a conflict.
Clash clash_in_conflict(const ForwardPass& pass, std::size_t conflict, const Place& place);

/// The shape, or each shape where the rank depends on sizes.
Spans shape_spans(const ForwardPass& pass, std::size_t type, const std::vector<std::size_t>& marked_axes = {});
/// `= [1, -1, 8]`. Empty unless the contents are tracked.
std::string contents_text(const ForwardPass::Type& type);
/// A row for each operand, with the dims that clash marked.
std::string operands_table(const ForwardPass& pass, const Clash& clash);

}  // namespace shapeproof::report::html
