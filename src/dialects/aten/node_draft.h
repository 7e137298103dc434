#pragma once

#include <string>
#include <vector>

#include "graph/build.h"

namespace shapeproof::core::aten {

/// A node that is being put together, in the form that rules/aten/arguments.h describes.
class NodeDraft {
public:
    NodeDraft(Graph& graph, std::string_view domain, std::string_view type);

    void add_operand(std::string_view label, ValueId value);
    void add_attribute(const Attribute& attribute) { attributes_.push_back(attribute); }
    void add_integers(std::string_view name, const std::vector<Int>& numbers, std::uint8_t stated_kind = 0);
    void add_reals(std::string_view name, const std::vector<double>& numbers);
    void add_text(std::string_view name, std::string_view text);

    [[nodiscard]] const std::vector<ValueId>& operands() const { return operands_; }
    [[nodiscard]] const std::vector<std::string_view>& labels() const { return labels_; }

    /// Appends the node to the block, and makes it the producer of its results.
    void finish(BlockId block, std::string_view name, std::string_view source, const std::vector<ValueId>& results);

private:
    Graph& graph_;
    std::uint32_t op_;
    std::vector<ValueId> operands_;
    std::vector<std::string_view> labels_;
    std::vector<Attribute> attributes_;
};

}  // namespace shapeproof::core::aten
