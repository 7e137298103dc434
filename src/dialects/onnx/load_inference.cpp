#include "dialects/onnx/load_inference.h"

#include <algorithm>

#include "dialects/onnx/load_patterns.h"
#include "dim/identity.h"
#include "engine/constraint_text.h"
#include "graph/nesting.h"
#include "rules/onnx/loading.h"
#include "rules/onnx/operands.h"

namespace shapeproof::core::onnx {
namespace {

bool is_load_check(const Constraint& said) { return said.kind == Constraint::Kind::on_loading; }

/// The runtime does no arithmetic on dynamic dims, so it sees only what fails on constants.
bool stops_loading(const Constraint& said) {
    return (said.kind == Constraint::Kind::required || is_load_check(said)) && said.condition.is_false() &&
           std::ranges::all_of(said.shown, &Dim::is_constant);
}

bool is_at_risk(const Graph& graph, Engine& analysed) {
    return std::ranges::any_of(analysed.log().constraints(), is_load_check) ||
           std::ranges::any_of(graph.nodes, [&](const Node& node) { return may_stop_loading(graph, node); });
}

Dim dynamic_dim(SymbolTable& symbols) { return symbols.fresh(SymbolKind::unknown, 0, int_max).self; }

/// The inputs as the file declares them, with nothing known of a dynamic dim.
List<Tensor> declared_inputs(const Graph& graph, SymbolTable& symbols) {
    symbols.read_inputs(graph);
    List<Tensor> inputs = symbols.input_tensors();
    for (Tensor& input : inputs) {
        for (Dim& dim : input.dims) {
            if (!dim.is_constant()) dim = dynamic_dim(symbols);
        }
    }
    return inputs;
}

/// Turns what a rule gave into what the runtime holds of it: the constant dims, and those that the file declares unless
/// the two conflict.
class RuntimeShapeFilter {
public:
    RuntimeShapeFilter(const Graph& graph, SymbolTable& symbols) : graph_(graph), symbols_(symbols) {}

    std::optional<Tensor> operator()(ValueId id, const Tensor& inferred) {
        const DeclaredType* declared = graph_.values[id].declared;
        const bool is_declared = declared != nullptr && declared->kind == ValueKind::tensor && declared->ranked;
        if (inferred.kind != ValueKind::tensor || (!inferred.ranked && !is_declared)) return std::nullopt;
        const Int rank = is_declared ? std::ssize(declared->dims) : inferred.rank();
        if (inferred.ranked && inferred.rank() != rank) return Tensor();

        Shape dims;
        for (Int axis = 0; axis < rank; ++axis) {
            const Int own = inferred.ranked ? inferred.dims[axis].constant().value_or(-1) : -1;
            const Int claimed = is_declared ? declared->dims[static_cast<std::size_t>(axis)].size : -1;
            const bool is_known = (own < 0) != (claimed < 0) || (own >= 0 && own == claimed);
            dims.push_back(is_known ? Dim(std::max(own, claimed)) : dynamic_at(axis));
        }
        if (inferred.ranked && identical(dims, inferred.dims)) return std::nullopt;
        return Tensor(inferred.ranked ? inferred.type : declared->type, std::move(dims));
    }

private:
    /// Only failures on constants count, so all values can share these. That keeps the expressions few and small.
    Dim dynamic_at(Int axis) {
        while (dynamic_.count() <= axis) dynamic_.push_back(dynamic_dim(symbols_));
        return dynamic_[axis];
    }

    const Graph& graph_;
    SymbolTable& symbols_;
    Shape dynamic_;
};

/// For the mistakes of the runtime's inference that hang on how an operand is computed. Null if there is none.
const char* mistake_at(const Graph& graph, const Node& node, Engine& loaded) {
    const auto is_known = [&](ValueId value) { return is_fixed(loaded.stored(value).tensor); };
    const std::vector<ValueId> shapes = shapes_behind_k(graph, node);
    if (!shapes.empty() && std::ranges::all_of(shapes, is_known))
        return "it takes a list that is gathered from a static shape for a scalar";
    if (has_sizes_of_computed_length(graph, node) && node.inputs[0] != absent &&
        loaded.stored(node.inputs[0]).tensor.ranked)
        return "it can infer the input's rank, but not the number of sizes";
    return nullptr;
}

}  // namespace

std::vector<LoadFault> faults_on_loading(const Graph& graph, EngineSettings settings, const Budget& budget) {
    Context context;
    SymbolTable symbols(context);
    settings.portable = false;
    settings.find_rule = [usual = settings.find_rule](const Operator& op) {
        const Rule rule = loading_rules().find(op);
        return rule != nullptr ? AnyRule(rule) : usual(op);
    };
    settings.filter = RuntimeShapeFilter(graph, symbols);
    settings.on_failure = OnFailure::forget_results;
    Engine engine(graph, symbols, settings, budget, Simplification::none);
    engine.bind_inputs(declared_inputs(graph, symbols));
    engine.advance();

    std::vector<LoadFault> faults;
    Printer printer;
    for (const Constraint& said : engine.log().constraints()) {
        if (stops_loading(said)) faults.push_back({said.node, said.position, ConstraintText(printer).message(said)});
    }
    std::vector<std::size_t> positions;
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
        const char* mistake = mistake_at(graph, graph.nodes[id], engine);
        if (mistake == nullptr) continue;
        if (positions.empty()) positions = positions_of_nodes(graph);
        faults.push_back({id, positions[id], mistake});
    }
    return faults;
}

LoadReport check_inferred_shapes(Engine& analysed) {
    if (!is_at_risk(analysed.graph(), analysed)) return {};
    std::vector<LoadFault> faults = faults_on_loading(analysed.graph(), analysed.settings(), analysed.budget());
    if (analysed.budget().expired()) return {.doubts = {{.message = words_for(Limit::time)}}};
    for (LoadFault& fault : faults) fault.message.insert(0, "ONNX Runtime may refuse to load the model: ");
    return {.doubts = std::move(faults)};
}

}  // namespace shapeproof::core::onnx
