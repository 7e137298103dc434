#include "shapeproof/model.h"

#include <algorithm>
#include <filesystem>
#include <new>
#include <tuple>

#include "api/access.h"
#include "api/guarded.h"
#include "api/model_parts.h"
#include "api/model_state.h"
#include "dialects/detect.h"
#include "dialects/list.h"
#include "graph/build.h"
#include "shapeproof/error.h"
#include "support/in_context.h"
#include "support/model_file.h"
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

/// `path` is empty for bytes in memory.
void read_into(core::Graph& graph, core::ModelFile file, const std::string& path, core::Dialects dialects) {
    try {
        graph.dialect = &core::dialect_of(file, dialects);
        graph.source = graph.dialect->read(file, path, graph);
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

Model load_model(const std::string& path, core::Dialects dialects) {
    const std::string file = support::in_context(path, [&] { return core::model_file_at(path, dialects); });
    Model model;
    core::Graph& graph = core::Access::state(model).graph;
    graph.name = file;
    std::error_code error;
    const std::string absolute = std::filesystem::absolute(file, error).string();
    naming_errors(file, [&] { read_into(graph, core::ModelFile(file), absolute, dialects); });
    return model;
}

Model Model::load(const std::string& path) { return load_model(path, core::builtin_dialects()); }

Model Model::from_bytes(std::string bytes, const std::string& name) {
    Model model;
    model.state_->graph.name = name;
    naming_errors(name, [&] {
        read_into(model.state_->graph, core::ModelFile(core::bytes_in_memory(std::move(bytes)), {}), {},
                  core::builtin_dialects());
    });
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
    const core::Graph& graph = state_->graph;
    const core::NodeId id = core::node_at(graph, index);
    const core::Node& node = graph.nodes[id];
    return {graph.label(id), core::spelling_of(graph.operators[node.op]), std::string(node.source),
            names_of(graph, node.inputs), names_of(graph, node.outputs)};
}

void Model::save(const std::string& path) const {
    const core::Dialect& dialect = core::dialect_to_write(state_->graph);
    if (dialect.write == nullptr)
        throw Error(support::on_one_line(name()) + ": " + std::string(dialect.name) + " models can't be saved");
    guarded([&] { dialect.write(state_->graph, path); });
}

void write_with_shapes(const Model& model, const Inference& inference, const std::string& path) {
    const auto& state = core::Access::state(model);
    if (!state.graph.source || core::is_changed(state.graph)) {
        throw Error(support::on_one_line(model.name()) +
                    ": shapes can be written only into an ONNX model as it was loaded");
    }
    guarded([&] { state.graph.source->write_with_shapes(state.graph, inference, path); });
}

std::vector<SupportedOp> supported_ops() {
    std::vector<SupportedOp> ops;
    for (const core::Dialect* dialect : core::builtin_dialects()) {
        for (const core::RegisteredOp& entry : dialect->rules().entries())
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
