#pragma once

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/refusal.h"
#include "graph/name_map.h"

namespace shapeproof::core::onnx {

/// The `size` of a declared dim for which the file has a negative number, and not just none.
inline constexpr Int negative_size = -2;

/// A type that a subgraph declares for a value outside it.
struct OuterClaim {
    NodeId holder = absent;
    BlockId subgraph = 0;
    ValueId value = absent;
    const DeclaredType* type = nullptr;
};

/// A node of a subgraph whose result has the name of a value outside it.
struct Shadow {
    NodeId node = absent;
    ValueId hidden = absent;
};

/// What a file says that its graph doesn't keep, and that decides whether the runtime loads it.
struct FileForm {
    std::optional<Int> ir_version;
    /// The model's own.
    NameMap<int> opsets;
    /// The highest version of each domain that the model or one of its functions imports.
    NameMap<int> highest_opsets;
    /// Later nodes were added through the API.
    std::size_t node_count = 0;
    std::size_t value_count = 0;
    /// By block: the id of the first node that the file lists. The others follow it in the file's order.
    std::vector<NodeId> first_nodes;
    bool has_empty_constant = false;
    /// A top-level Constant has a name that is taken already.
    bool has_repeated_constant = false;
    /// One that is small enough to be a shape.
    bool has_small_external_constant = false;
    /// One of the initializers that are also inputs and are declared with no shape.
    ValueId shapeless_constant = absent;
    /// The faults that the reader could read past.
    std::vector<LoadRefusal> refusals;
    std::vector<OuterClaim> outer_claims;
    /// Outputs that are declared without a shape, for which the runtime ignores the shape in `value_info`.
    std::vector<ValueId> superseded;
    std::vector<Shadow> shadows;
    /// These two are sorted. The first has the initializers that are also inputs.
    std::vector<ValueId> listed_constants;
    std::vector<BlockId> function_bodies;

    [[nodiscard]] bool is_subgraph(BlockId block) const {
        return block != 0 && !std::ranges::binary_search(function_bodies, block);
    }
    /// Before IR version 4, every initializer had to be an input too.
    [[nodiscard]] bool lists_all_constants() const { return ir_version && *ir_version < 4; }
    [[nodiscard]] bool is_listed(ValueId value) const { return std::ranges::binary_search(listed_constants, value); }
    /// A caller may feed it, so it is no constant to the runtime.
    [[nodiscard]] bool is_overridable(ValueId value) const { return !lists_all_constants() && is_listed(value); }
};

/// An empty one for a graph that was not read from an ONNX file.
const FileForm& form_of(const Graph& graph);

}  // namespace shapeproof::core::onnx
