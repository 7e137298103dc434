#pragma once

#include <map>
#include <string_view>
#include <tuple>
#include <vector>

#include "dialects/onnx/wire.h"
#include "graph/name_map.h"
#include "op/registry.h"

namespace shapeproof::core::onnx_format {

/// `ai.onnx` for the empty domain.
inline std::string_view canonical_domain(std::string_view domain) { return domain.empty() ? "ai.onnx" : domain; }

/// The imported version of each domain.
using Opsets = NameMap<int>;
Opsets read_opsets(std::string_view bytes, Field field);

/// What a node calls.
struct Callee {
    std::string_view domain;
    std::string_view type;
    std::string_view overload;
};

Callee callee_of(std::string_view node);

struct Function {
    std::string_view name;
    std::vector<std::string_view> inputs;
    std::vector<std::string_view> outputs;
    std::string_view bytes;
    Opsets opsets;
    /// AttributeProtos by name.
    NameMap<std::string_view> defaults;
    /// How many fields it has that are not nodes.
    Int other_fields = 0;
    /// The nodes that a call expands to; -1 until they are counted.
    Int expansion = -1;
    bool being_counted = false;
};

/// The model-local functions.
class Functions {
public:
    /// As in ONNX Runtime, a built-in op wins over a function of the same name.
    Functions(std::string_view model, const Opsets& opsets, const Registry& builtin);

    /// Null if there is none.
    Function* find(const Callee& callee);
    /// Counts without expanding. Throws `Error` on recursion, and past the limits.
    Int expansion(Function& function, Int depth = 0);

private:
    Int count_nodes(std::string_view bytes, Field field, Int depth);

    std::map<std::tuple<std::string_view, std::string_view, std::string_view>, Function> functions_;
};

void check_nesting(Int depth);
void check_expansion(Int nodes);

}  // namespace shapeproof::core::onnx_format
