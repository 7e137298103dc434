#include "engine/engine.h"

#include "engine/node_run.h"
#include "graph/build.h"

namespace shapeproof::core {

Engine::Engine(const Graph& graph, SymbolTable& symbols, const EngineSettings& settings, const Budget& budget,
               bool learning)
    : graph_(graph), symbols_(symbols), settings_(settings), budget_(budget), ledger_(learning) {}

bool Engine::is_current() const {
    const Block& top = graph_.blocks[0];
    return values_.size() == graph_.values.size() && position_ == top.nodes.size();
}

void Engine::bind_inputs(const List<Tensor>& tensors) {
    values_.resize(graph_.values.size());
    for (const Tensor& tensor : tensors) values_[graph_.blocks[0].inputs[inputs_read_++]] = store_.intern(tensor);
}

void Engine::advance() {
    const Block& top = graph_.blocks[0];
    values_.resize(graph_.values.size());
    rules_.resize(graph_.operators.size());
    for (; inputs_read_ < top.inputs.size(); ++inputs_read_) {
        values_[top.inputs[inputs_read_]] = store_.intern(symbols_.input_tensors()[static_cast<Int>(inputs_read_)]);
    }
    constexpr std::size_t nodes_between_looks = 16;
    for (; position_ < top.nodes.size(); ++position_) {
        if (position_ % nodes_between_looks == 0 && budget_.spent()) {
            if (!budget_.expired()) throw_undecided(budget_.reason());
            report_unknown(top.nodes[position_], std::string(budget_.reason()) + " before this node");
            position_ = top.nodes.size();
            return;
        }
        run_node(top.nodes[position_], false);
    }
}

const Known& Engine::stored(ValueId id) {
    const Known*& value = values_[id];
    if (value != nullptr) return *value;
    const Literal* literal = graph_.values[id].constant;
    if (literal == nullptr) return *store_.unknown();
    // Readers share equal weights' literals; those with contents seldom repeat.
    if (literal->has_contents) return *(value = store_.intern(tensor_of(*literal)));
    const Known*& shared = literals_[literal];
    if (shared == nullptr) shared = store_.intern(tensor_of(*literal));
    return *(value = shared);
}

void Engine::run_block(BlockId block, bool strict) {
    for (const NodeId node : graph_.blocks[block].nodes) run_node(node, strict);
}

void Engine::run_node(NodeId id, bool strict) {
    const Node& node = graph_.nodes[id];
    for (const ValueId input : node.inputs) {
        if (input == absent || values_[input] != store_.unreached()) continue;
        return set_results(node, store_.unreached());
    }
    const bool runs = apply_rule(id, strict);
    if (!runs) set_results(node, settings_.revises ? store_.unknown() : store_.unreached());
    if (settings_.revises) return revise_results(node);
    if (!runs && strict) throw Failed{};
}

bool Engine::apply_rule(NodeId id, bool strict) {
    const Node& node = graph_.nodes[id];
    const Operator& op = graph_.operators[node.op];
    if (op.version == function_call) {
        run_call(node, strict);
        return true;
    }
    if (const AnyRule& rule = rule_for(node.op)) return NodeRun(*this, id).apply(rule);
    report_unknown(id, "there is no rule for " + spelling_of(op) +
                           (is_paddle_dialect(op.domain) ? "" : " in opset " + std::to_string(op.version)));
    set_results(node, store_.unknown());
    return true;
}

void Engine::revise_results(const Node& node) {
    for (const ValueId output : node.outputs) {
        if (output == absent) continue;
        if (std::optional<Tensor> revised = settings_.revises(output, stored(output).tensor))
            values_[output] = store_.intern(std::move(*revised));
    }
}

void Engine::run_call(const Node& node, bool strict) {
    const BlockId body = node.attributes[0].as<BlockId>()[0];
    run_block(body, strict);
    const std::vector<ValueId>& results = graph_.blocks[body].outputs;
    for (std::size_t i = 0; i < node.outputs.size(); ++i) {
        if (node.outputs[i] != absent)
            values_[node.outputs[i]] = results[i] != absent ? &stored(results[i]) : store_.unknown();
    }
}

void Engine::set_results(const Node& node, const Known* value) {
    for (const ValueId output : node.outputs) {
        if (output != absent) values_[output] = value;
    }
}

void Engine::report_unknown(NodeId id, std::string reason) {
    ledger_.add({Obligation::Kind::exact, false, id, position_, std::move(reason)});
}

const AnyRule& Engine::rule_for(std::uint32_t op) {
    std::optional<AnyRule>& rule = rules_[op];
    if (!rule) rule = settings_.find_rule(graph_.operators[op]);
    return *rule;
}

Dim Engine::fresh(SymbolKind kind, Dim lo, Dim hi, NodeId node, std::string_view reason) {
    if (lo.is(hi) && kind != SymbolKind::trip) return lo;
    // Bounds are relied on everywhere, so those found under a guard must not cross outside it.
    if (ledger_.depth() > 0 && kind != SymbolKind::trip && !lo.is(int_min) && !hi.is(int_max)) hi = max(lo, hi);
    const Atom& symbol = symbols_.fresh(kind, lo, hi);
    origins_[&symbol] = {node, position_, std::string(reason)};
    return symbol.self;
}

Engine::SymbolOrigin Engine::origin_of(const Atom& symbol) const {
    const auto found = origins_.find(&symbol);
    return found != origins_.end() ? found->second : SymbolOrigin{};
}

void Engine::grant(Assumption assumption) {
    ledger_.grant(assumption.condition);
    for (const Assumption& known : granted_) {
        if (known.text == assumption.text) return;
    }
    granted_.push_back(std::move(assumption));
}

}  // namespace shapeproof::core
