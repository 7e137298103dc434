#include "dialects/aten/input_paths.h"

#include <algorithm>
#include <boost/json/serialize.hpp>

#include "graph/limits.h"
#include "support/in_context.h"

namespace shapeproof::core::aten {
namespace {

/// The description of the arguments is JSON within a string, and so are the keys within that.
Json nested_json(std::string_view text) {
    return parse_json(text, 2 * limits::nesting,
                      "the inputs nest past the limit of " + std::to_string(limits::nesting));
}

/// The names of a container's items: a dict's keys or a class's fields. None for a list.
std::vector<std::string> keys_of(const Json& spec, const Json& graph_module) {
    const Json* context = find(spec, "context");
    if (context == nullptr || !context->is_string()) return {};
    const std::string_view text = as_text(*context, {});
    Json keys = text.starts_with('[') ? nested_json(text) : Json();
    const Json* tuples = find(graph_module, "treespec_namedtuple_fields");
    if (const Json* fields = tuples != nullptr ? find(*tuples, text) : nullptr) keys = member(*fields, "field_names");
    if (!keys.is_array()) return {};
    const boost::json::array* list = &keys.get_array();
    // A dataclass lists the fields that it has, and then those that are None.
    if (!list->empty() && list->front().is_array()) list = &list->front().get_array();
    std::vector<std::string> names;
    for (const Json& key : *list)
        names.push_back(key.is_string() ? std::string(as_text(key, {})) : boost::json::serialize(key));
    return names;
}

/// Removes `['key']`, `[0]` or `.key` from the text.
std::optional<std::string_view> take_key(std::string_view& text) {
    const bool is_field = text.starts_with('.');
    const bool is_quoted = text.starts_with("['");
    if (!is_field && !text.starts_with('[')) return std::nullopt;
    const std::size_t start = is_quoted ? 2 : 1;
    const std::size_t end = is_field ? text.find_first_of(".[ )", start) : text.find(is_quoted ? "']" : "]", start);
    if (end == std::string_view::npos) return std::nullopt;
    const std::string_view key = text.substr(start, end - start);
    text.remove_prefix(is_field ? end : end + start);
    return key;
}

}  // namespace

const InputPaths::Part* InputPaths::Part::at(std::string_view key) const {
    const auto named = std::ranges::find(keys, key);
    const Int place = named != keys.end() ? named - keys.begin() : support::integer_in(key).value_or(-1);
    return place >= 0 && place < std::ssize(parts) ? &parts[static_cast<std::size_t>(place)] : nullptr;
}

InputPaths::InputPaths(const Json& graph_module) {
    const std::span<const Json> modules = list_at(graph_module, "module_call_graph");
    const Json* signature = modules.empty() ? nullptr : find(modules[0], "signature");
    if (signature == nullptr || signature->is_null()) return;
    const Part call = support::in_context("\"in_spec\"", [&] {
        const Json spec = nested_json(as_text(member(*signature, "in_spec"), "it"));
        if (as_list(spec, "it").size() != 2) throw Error("it must have a version and a tree");
        return read_part(spec.get_array()[1], graph_module);
    });
    // The positional arguments, and then those with keywords.
    for (const Part& group : call.parts)
        arguments_.parts.insert(arguments_.parts.end(), group.parts.begin(), group.parts.end());
    for (const Json& name : list_at(*signature, "forward_arg_names"))
        arguments_.keys.emplace_back(as_text(name, "an argument's name"));
}

InputPaths::Part InputPaths::read_part(const Json& spec, const Json& graph_module) {
    if (member(spec, "type").is_null()) return {.leaf = leaf_count_++};
    Part part{.keys = keys_of(spec, graph_module)};
    for (const Json& child : list_at(spec, "children_spec")) part.parts.push_back(read_part(child, graph_module));
    return part;
}

std::optional<std::size_t> InputPaths::take_path(std::string_view& text) const {
    std::string_view rest = text.substr(1);
    const std::string name(take_key(rest).value_or(""));
    const Part* part = arguments_.at(name);
    if (part == nullptr) {
        // `*args` has been spread out to `args_0`, `args_1`...
        const std::string item(take_key(rest).value_or(""));
        if (const std::optional<Int> place = support::integer_in(item); name == "flat_args" && place >= 0) {
            text = rest;
            return static_cast<std::size_t>(*place);
        }
        part = arguments_.at(name + '_' + item);
    }
    while (part != nullptr && !part->leaf) part = part->at(take_key(rest).value_or(""));
    if (part == nullptr) return std::nullopt;
    text = rest;
    return part->leaf;
}

}  // namespace shapeproof::core::aten
