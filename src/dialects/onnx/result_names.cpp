#include "dialects/onnx/result_names.h"

#include "dialects/onnx/attributes.h"
#include "dialects/onnx/values.h"
#include "dialects/onnx/wire.h"
#include "graph/build.h"

namespace shapeproof::core::onnx_format {

void ResultNames::pass(NodeId node) {
    for (; passed_ < repeats_.size() && graph_->values[repeats_[passed_].second].producer == node; ++passed_)
        scope_->rebind(repeats_[passed_].first, repeats_[passed_].second);
}

ValueId ResultNames::define_taken(std::string_view name, NodeId producer) {
    if (scope_->block() == 0 && replace_constant(scope_->find_own(name), producer)) return absent;
    return repeats_.emplace_back(name, define_again(*graph_, *form_, *scope_, name, producer)).second;
}

/// To the runtime, a Constant at the top level is an initializer. It may replace another of its type and shape, or be
/// the default of an input.
bool ResultNames::replace_constant(ValueId id, NodeId producer) {
    Value& value = graph_->values[id];
    const Literal* later = literal_of(producer);
    if (later == nullptr || value.producer == producer) return false;
    form_->has_repeated_constant = true;
    if (value.producer == absent && value.constant == nullptr) {
        if (value.declared->type != later->type || !has_declared_shape(*later, *value.declared)) return false;
        std::erase(graph_->blocks[0].inputs, id);
        form_->listed_constants.push_back(id);
    } else {
        const Literal* earlier = value.producer != absent ? literal_of(value.producer) : value.constant;
        if (earlier == nullptr || !has_same_type(*earlier, *later)) return false;
        if (value.producer != absent) graph_->nodes[value.producer].outputs = {keep_one(*graph_, absent), 1};
    }
    value = {.name = value.name, .constant = later};
    return true;
}

/// Null unless the top-level node is a Constant of a tensor.
const Literal* ResultNames::literal_of(NodeId node) {
    if (top_nodes_.empty())
        for_each(message_, graph_field::node, [&](std::string_view bytes) { top_nodes_.push_back(bytes); });
    if (bytes_of(top_nodes_[node], node_field::type) != "Constant") return nullptr;
    const Attribute value =
        read_attribute(*graph_, *tensors_, bytes_of(top_nodes_[node], node_field::attribute)).attribute;
    return value.kind == Attribute::Kind::literal ? value.as<Literal>().data() : nullptr;
}

}  // namespace shapeproof::core::onnx_format
