#include "dialects/onnx/printed_names.h"

#include <algorithm>
#include <optional>

#include "graph/build.h"

namespace shapeproof::core::onnx {
namespace {

struct PrintedNode {
    std::string_view name;
    /// Empty unless the message has it.
    std::string_view type;
};

/// The last match, since the message of a node in a subgraph comes after those of the nodes around it.
std::optional<std::string_view> last_between(std::string_view text, std::string_view opening, std::string_view end) {
    const std::size_t at = text.rfind(opening);
    if (at == std::string_view::npos) return std::nullopt;
    text.remove_prefix(at + opening.size());
    return text.substr(0, text.find(end));
}

PrintedNode printed_in(std::string_view text) {
    if (std::optional<std::string_view> name = last_between(text, "Name:'", "' Status Message")) {
        if (name->ends_with('\'') && text.ends_with(*name)) name->remove_suffix(1);
        return {*name, last_between(text, "while running ", " node.").value_or("")};
    }
    // These two forms are those of errors on loading.
    if (const auto name = last_between(text, ", node name: ", "):"))
        return {*name, last_between(text, "(op_type:", ",").value_or("")};
    if (const auto name = last_between(text, "Node (", ") Op ("))
        return {*name, last_between(text, ") Op (", ")").value_or("")};
    return {text};
}

/// The runtime makes a name unique with `_token_` and a number.
std::string without_tokens(std::string_view printed) {
    constexpr std::string_view token = "_token_";
    std::string name(printed);
    for (std::size_t at = name.find(token); at != std::string::npos; at = name.find(token, at))
        name.erase(at, name.find_first_not_of("0123456789", at + token.size()) - at);
    return name;
}

class PrintedNodeSearch {
public:
    PrintedNodeSearch(const Graph& graph, std::string_view type) : graph_(graph), type_(type) {}

    [[nodiscard]] std::vector<NodeId> named(std::string_view name) const {
        std::vector<NodeId> found;
        if (name.empty() && type_.empty()) return found;
        for (const Block& block : graph_.blocks) {
            for (const NodeId id : block.nodes) {
                if (graph_.nodes[id].name == name && (!name.empty() || type_of(id) == type_)) found.push_back(id);
            }
        }
        return found;
    }

    /// `_inlfunc_FUNCTION_NODE`, and `_if_then_branch_NODE` where the condition is constant. NODE may be an op's type.
    [[nodiscard]] std::vector<NodeId> inlined(std::string_view name) const {
        std::vector<NodeId> found;
        for (NodeId holder = 0; holder < graph_.nodes.size(); ++holder) {
            const bool is_call = graph_.operators[graph_.nodes[holder].op].version == function_call;
            for (const Attribute& body : graph_.nodes[holder].attributes) {
                if (body.kind != Attribute::Kind::block) continue;
                const std::string prefix =
                    (is_call ? "_inlfunc_" + std::string(type_of(holder)) : "_if_" + std::string(body.name)) + "_";
                if (!name.starts_with(prefix)) continue;
                const std::string_view rest = name.substr(prefix.size());
                for (const NodeId id : graph_.blocks[body.as<BlockId>()[0]].nodes) {
                    if (graph_.nodes[id].name == rest || type_of(id) == rest) found.push_back(id);
                }
            }
        }
        return found;
    }

    /// `fused NODE`, or `NODE/MatMulAddFusion` and the like.
    [[nodiscard]] std::vector<NodeId> fused(std::string_view name) const {
        if (name.starts_with("fused ")) name.remove_prefix(name.find(' ') + 1);
        for (;;) {
            if (name.empty()) return {};
            if (std::vector<NodeId> found = named(name); !found.empty()) return found;
            while (name.ends_with('/')) name.remove_suffix(1);
            if (!name.ends_with("Fusion") && !name.ends_with("Transformer")) return {};
            name = name.substr(0, name.rfind('/') == std::string_view::npos ? 0 : name.rfind('/'));
        }
    }

    /// `VALUE_nchwc`, where the value may be that of an activation which was fused into the node.
    [[nodiscard]] std::vector<NodeId> with_blocked_channels(std::string_view name) const {
        constexpr int most_fused = 3;
        if (!name.ends_with("_nchwc")) return {};
        for (const std::string_view ending : {"_nchwc", "_bn_nchwc", "_mul_nchwc"}) {
            if (!name.ends_with(ending)) continue;
            const auto value =
                std::ranges::find(graph_.values, name.substr(0, name.size() - ending.size()), &Value::name);
            if (value == graph_.values.end() || value->producer == absent) continue;
            NodeId id = value->producer;
            for (int step = 0; step <= most_fused && id != absent; ++step) {
                if (type_.empty() ? type_of(id) == "Conv" || type_of(id).ends_with("Pool") : type_of(id) == type_)
                    return {id};
                const Node& node = graph_.nodes[id];
                id = ending == "_nchwc" && !node.inputs.empty() && node.inputs[0] != absent
                         ? graph_.values[node.inputs[0]].producer
                         : absent;
            }
            return {value->producer};
        }
        return {};
    }

private:
    [[nodiscard]] std::string_view type_of(NodeId id) const { return graph_.operators[graph_.nodes[id].op].type; }

    const Graph& graph_;
    std::string_view type_;
};

}  // namespace

std::vector<NodeId> nodes_printed_as(const Graph& graph, std::string_view text) {
    const PrintedNode printed = printed_in(text);
    const PrintedNodeSearch search(graph, printed.type);
    std::vector<NodeId> found = search.named(printed.name);
    const std::string name = without_tokens(printed.name);
    if (found.empty()) found = search.inlined(name);
    if (found.empty()) found = search.fused(name);
    if (found.empty()) found = search.with_blocked_channels(name);
    return found;
}

}  // namespace shapeproof::core::onnx
