#pragma once

#include "dialects/onnx/saving/changes.h"
#include "dialects/onnx/schema/tables.h"

namespace shapeproof::core::onnx::saving {

/// The opsets of the written model. A file has one for each domain, though each node of a graph has its own.
class WrittenOpsets {
public:
    /// Throws `Error` for an op of another format, and for one that would mean something else in the file.
    WrittenOpsets(const Graph& graph, const Changes& changes);

    /// Those that the source file lacks, or has at another version.
    [[nodiscard]] const std::map<std::string_view, int>& changed() const { return changed_; }
    /// For the op of a node that is written anew; null if it has none.
    const schema::Schema* schema_of(std::uint32_t op);

private:
    int version_for(const Operator& op);

    const Graph& graph_;
    std::map<std::string_view, int> changed_;
    std::map<std::uint32_t, schema::OpHistory> histories_;
};

}  // namespace shapeproof::core::onnx::saving
