#include "shapeproof/model.h"

#include <algorithm>
#include <filesystem>
#include <new>
#include <tuple>

#include "api/access.h"
#include "api/model_state.h"
#include "dialects/detect.h"
#include "support/model_file.h"
#include "dialects/paddle/reader.h"
#include "graph/build.h"
#include "rules/builtin.h"
#include "shapeproof/error.h"
#include "support/in_context.h"
#include "support/text.h"

namespace shapeproof {
namespace {

/// The readers' errors give only the cause.
template <class Work>
void naming_errors(const std::string& name, Work work) {
    try {
        support::in_context(name, work);
    } catch (const std::bad_alloc&) {
        throw Error(support::on_one_line(name) + ": there is not enough memory to read it");
    }
}

void parse_into(const Model& model, core::ModelFile& file) {
    auto& state = core::Access::state(model);
    if (core::detect_format(file) == core::Format::paddle) {
        file.load(file.bytes());
        core::read_paddle(core::without_byte_order_mark(file.bytes()), state.graph);
        return;
    }
    state.onnx = core::read_onnx(file, state.path, core::builtin_rules(), state.graph);
    state.onnx_contents = file.contents();
    state.graph.keep_alive(state.onnx_contents->owner);
}

void read_into(const Model& model, core::ModelFile file) {
    try {
        parse_into(model, file);
    } catch (const Error&) {
        // A change to the file is the likelier cause.
        file.check_unchanged();
        throw;
    }
    file.check_unchanged();
}

std::vector<std::string> names_of(const core::Graph& graph, std::span<const core::ValueId> values,
                                  std::span<const std::string_view> public_names = {}) {
    if (!public_names.empty()) return {public_names.begin(), public_names.end()};
    std::vector<std::string> names;
    names.reserve(values.size());
    for (const core::ValueId id : values) names.emplace_back(id == core::absent ? "" : graph.values[id].name);
    return names;
}

}  // namespace

const core::Graph& core::Access::graph(const Model& model) { return model.state_->graph; }

Model::Model() : state_(std::make_shared<State>()) { state_->graph.name = "model"; }

Model Model::load(const std::string& path) {
    const std::string file = support::in_context(path, [&] { return core::model_file_at(path); });
    Model model;
    model.state_->graph.name = file;
    std::error_code error;
    model.state_->path = std::filesystem::absolute(file, error).string();
    naming_errors(file, [&] { read_into(model, core::ModelFile(file)); });
    return model;
}

Model Model::from_bytes(std::string bytes, const std::string& name) {
    Model model;
    model.state_->graph.name = name;
    naming_errors(name, [&] { read_into(model, core::ModelFile(core::bytes_in_memory(std::move(bytes)), {})); });
    return model;
}

const std::string& Model::name() const { return state_->graph.name; }

std::vector<std::string> Model::inputs() const {
    return names_of(state_->graph, state_->graph.blocks[0].inputs, state_->graph.input_names);
}

std::vector<std::string> Model::outputs() const {
    return names_of(state_->graph, state_->graph.blocks[0].outputs, state_->graph.output_names);
}

std::size_t Model::node_count() const { return state_->graph.blocks[0].nodes.size(); }

Model::Node Model::node(std::size_t index) const {
    if (index >= node_count())
        throw Error(support::on_one_line(name()) + ": there is no node " + std::to_string(index));
    const core::Graph& graph = state_->graph;
    const core::NodeId id = graph.blocks[0].nodes[index];
    const core::Node& node = graph.nodes[id];
    return {graph.label(id), core::spelling_of(graph.operators[node.op]), std::string(node.source),
            names_of(graph, node.inputs), names_of(graph, node.outputs)};
}

std::vector<SupportedOp> supported_ops() {
    std::vector<SupportedOp> ops;
    for (const auto& entry : core::builtin_rules().entries()) {
        ops.push_back({std::string(entry.domain), std::string(entry.type), entry.since});
    }
    std::sort(ops.begin(), ops.end(), [](const SupportedOp& a, const SupportedOp& b) {
        return std::tie(a.domain, a.name, a.since) < std::tie(b.domain, b.name, b.since);
    });
    const auto same_op = [](const auto& a, const auto& b) { return a.domain == b.domain && a.name == b.name; };
    ops.erase(std::unique(ops.begin(), ops.end(), same_op), ops.end());
    return ops;
}

}  // namespace shapeproof
