#include "api/loading.h"

#include <algorithm>

#include "analysis/wording.h"
#include "graph/nesting.h"
#include "rules/onnx/loading.h"
#include "rules/onnx/operands.h"

namespace shapeproof::core {
namespace {

constexpr std::string_view doubt = "ONNX Runtime may refuse to load the model: ";

bool is_load_check(const Obligation& said) {
    return said.kind == Obligation::Kind::advised && said.text.starts_with(onnx::load_check);
}

/// The runtime does no arithmetic on dynamic dims, so it sees only what fails on constants.
bool stops_loading(const Obligation& said) {
    return (said.kind == Obligation::Kind::required || is_load_check(said)) && said.condition.is_false() &&
           std::ranges::all_of(said.shown, &Dim::is_constant);
}

bool is_at_risk(const Graph& graph, Engine& analysed) {
    return std::ranges::any_of(analysed.ledger().obligations(), is_load_check) ||
           std::ranges::any_of(graph.nodes, [&](const Node& node) { return onnx::may_stop_loading(graph, node); });
}

/// The inputs as the file declares them, with nothing known of a dynamic dim.
List<Tensor> declared_inputs(const Graph& graph, SymbolTable& symbols) {
    symbols.read_inputs(graph);
    List<Tensor> inputs = symbols.input_tensors();
    for (Tensor& input : inputs) {
        for (Dim& dim : input.dims) {
            if (!dim.is_constant()) dim = symbols.fresh(SymbolKind::unknown, 0, int_max).self;
        }
    }
    return inputs;
}

/// For the mistakes of the runtime's inference that hang on how an operand is computed. Null if there is none.
const char* mistake_at(const Graph& graph, const Node& node, Engine& loaded) {
    const auto is_known = [&](ValueId value) { return onnx::is_fixed(loaded.stored(value).tensor); };
    const std::vector<ValueId> shapes = onnx::shapes_behind_k(graph, node);
    if (!shapes.empty() && std::ranges::all_of(shapes, is_known))
        return "it takes a list that is gathered from a static shape for a scalar";
    if (onnx::has_sizes_of_computed_length(graph, node) && node.inputs[0] != absent &&
        loaded.stored(node.inputs[0]).tensor.ranked)
        return "it can infer the input's rank, but not the number of sizes";
    return nullptr;
}

}  // namespace

std::vector<Unknown> doubts_on_loading(Session& session, const Graph& graph, Engine& analysed) {
    if (!is_at_risk(graph, analysed)) return {};
    EngineSettings settings = session.settings();
    settings.portable = false;
    settings.find_rule = [&](const Operator& op) {
        const Rule rule = onnx::loading_rules().find(op);
        return rule != nullptr ? AnyRule(rule) : session.settings().find_rule(op);
    };
    Context context;
    SymbolTable symbols(context);
    Engine engine(graph, symbols, settings, session.budget(), false);
    engine.bind_inputs(declared_inputs(graph, symbols));
    engine.advance();
    if (session.budget().expired()) return {{{}, session.budget().reason()}};

    std::vector<Unknown> doubts;
    Printer printer;
    for (const Obligation& said : engine.ledger().obligations()) {
        if (!stops_loading(said)) continue;
        doubts.push_back({place_of(graph, said), std::string(doubt) + in_words(graph, said, printer).message});
    }
    for (NodeId id = 0; id < graph.nodes.size() && doubts.empty(); ++id) {
        if (const char* mistake = mistake_at(graph, graph.nodes[id], engine))
            doubts.push_back({place_of(graph, id, positions_of_nodes(graph)[id]), std::string(doubt) + mistake});
    }
    return doubts;
}

}  // namespace shapeproof::core
