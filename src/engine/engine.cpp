#include "engine/engine.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "engine/node_run.h"
#include "graph/build.h"
#include "graph/editor.h"
#include "graph/nesting.h"
#include "op/dialect.h"
#include "support/small_cache.h"

namespace shapeproof::core {

AnyRule builtin_rule(const Operator& op) {
    const Rule rule = op.dialect->rules().find(op);
    return rule != nullptr ? AnyRule(rule) : AnyRule();
}

Engine::Engine(const Graph& graph, SymbolTable& symbols, const EngineSettings& settings, const Budget& budget,
               Simplification simplification)
    : graph_(graph),
      symbols_(symbols),
      settings_(settings),
      budget_(budget),
      own_(simplification),
      revision_(revision_of(graph)) {}

bool Engine::is_current() const {
    const Block& top = graph_.blocks[0];
    return values_.size() == graph_.values.size() && position_ == top.nodes.size();
}

bool Engine::takes_as_growth() {
    if (revision_ == revision_of(graph_)) return true;
    const auto is_growth = [&](const EditStep& step) {
        using Kind = EditStep::Kind;
        if (step.kind == Kind::node_changed || step.kind == Kind::value_changed) return false;
        if (step.kind != Kind::listed && step.kind != Kind::unlisted) return true;
        if (step.block != 0 || step.list == EditStep::List::outputs) return step.block == 0;
        return step.kind == Kind::listed && (step.list == EditStep::List::inputs || step.place >= position_);
    };
    if (!std::ranges::all_of(std::span(graph_.editor()->journal()).subspan(revision_), is_growth)) return false;
    revision_ = revision_of(graph_);
    return true;
}

const Graph& Engine::whole_graph() {
    has_shown_graph_ = true;
    is_run_shareable_ = false;
    return graph_;
}

void Engine::make_room() {
    values_.resize(graph_.values.size());
    table_.expect(graph_.values.size());
    rules_.resize(graph_.operators.size());
    own_.departures.resize(graph_.operators.size());
}

void Engine::bind_inputs(const List<Tensor>& tensors) {
    values_.resize(graph_.values.size());
    for (const Tensor& tensor : tensors) values_[graph_.blocks[0].inputs[inputs_read_++]] = table_.intern(tensor);
}

void Engine::advance() {
    const Block& top = graph_.blocks[0];
    make_room();
    revision_ = revision_of(graph_);
    for (; inputs_read_ < top.inputs.size(); ++inputs_read_) {
        values_[top.inputs[inputs_read_]] = table_.intern(symbols_.input_tensors()[static_cast<Int>(inputs_read_)]);
    }
    constexpr std::size_t fewest_remembered = 4;
    NodeMemo memo;
    if (position_ + fewest_remembered <= top.nodes.size()) memo_ = &memo;
    const auto forget = [](Engine* engine) { engine->memo_ = nullptr; };
    const std::unique_ptr<Engine, decltype(forget)> on_leaving(this, forget);

    constexpr std::size_t nodes_between_looks = 16;
    for (; position_ < top.nodes.size(); ++position_) {
        if (position_ % nodes_between_looks == 0 && budget_.spent()) {
            if (!budget_.expired()) throw_undecided(budget_.limit());
            report_unknown(top.nodes[position_], std::string(words_for(Limit::time)) + " before this node");
            // They may have results from before an edit.
            for (; position_ < top.nodes.size(); ++position_) set_results(graph_.nodes[top.nodes[position_]], nullptr);
            return;
        }
        run_top_level_node();
    }
}

void Engine::run_in_second_state(std::size_t position) {
    const std::size_t end = std::exchange(position_, position);
    state_ = second_.get();
    run_top_level_node();
    state_ = &own_;
    position_ = end;
}

void Engine::record(Effect effect) {
    effect.position = position_;
    log().record(std::move(effect));
}

void Engine::set_position_of(std::size_t effect, std::size_t position) {
    own_.log.set_position(effect, position);
    const Effect& moved = own_.effects()[effect];
    if (moved.kind == Effect::Kind::symbol) origins_[atom_of(moved.number)].position = position;
}

void Engine::note_assumption(Cond fact) { record({.kind = Effect::Kind::assumption, .condition = fact}); }

const ValueInfo& Engine::stored(ValueId id) {
    const ValueInfo*& value = values_[id];
    if (value != nullptr) return *value;
    const Literal* literal = graph_.values[id].constant;
    if (literal == nullptr) return *table_.unknown();
    // Readers share equal weights' literals; those with contents seldom repeat.
    if (literal->has_contents) return *(value = table_.intern(tensor_of(*literal)));
    support::keep_small(literals_);
    const ValueInfo*& shared = literals_[literal];
    if (shared == nullptr) shared = table_.intern(tensor_of(*literal));
    return *(value = shared);
}

void Engine::run_block(BlockId block, OnFailure on_failure) {
    for (const NodeId node : graph_.blocks[block].nodes) run_node(node, on_failure);
}

void Engine::run_top_level_node() {
    if (!loop_notes_.empty()) loop_notes_.clear();
    run_node(graph_.blocks[0].nodes[position_], settings_.on_failure);
}

void Engine::run_node(NodeId id, OnFailure on_failure) {
    const Node& node = graph_.nodes[id];
    for (const ValueId input : node.inputs) {
        if (input == absent || values_[input] != table_.unreached()) continue;
        return set_results(node, table_.unreached());
    }
    subgraph_values_.start_node();
    const bool runs = apply_rule(id, on_failure);
    const bool forgets = settings_.on_failure == OnFailure::forget_results;
    if (!runs) set_results(node, forgets ? table_.unknown() : table_.unreached());
    if (!runs && !forgets && on_failure == OnFailure::end_case) throw Failed{};
    if (settings_.filter) filter(node.outputs);
    if (runs && subgraph_values_.is_recording()) record_forms(node.outputs);
}

void Engine::record_forms(std::span<const ValueId> values) {
    for (const ValueId id : values) {
        if (id != absent) subgraph_values_.record(id, stored(id));
    }
}

void Engine::run_subgraph(BlockId block, bool is_trial) {
    const SubgraphValues::Visit visit(subgraph_values_, is_trial);
    if (settings_.filter) filter(graph_.blocks[block].inputs);
    if (subgraph_values_.is_recording()) record_forms(graph_.blocks[block].inputs);
    run_block(block, OnFailure::end_case);
}

void Engine::note_departure(NodeId node, Cond agreement) {
    const std::uint32_t op = graph_.nodes[node].op;
    Departure& known = state_->departures[op];
    const Departure before = known;
    if (agreement.is_false()) known = Departure::certain;
    if (known == Departure::none && !facts().simplify(agreement).is_true()) known = Departure::possible;
    if (known != before) record({Effect::Kind::departure, before, known, op});
}

std::size_t Engine::most_visits() const {
    constexpr std::size_t visits_per_node = 32;
    constexpr std::size_t spare_visits = 100'000;
    return (visits_per_node * graph_.nodes.size()) + spare_visits;
}

bool Engine::may_visit(BlockId block) {
    visits_ += graph_.blocks[block].nodes.size() + 1;
    return visits_ <= most_visits();
}

bool Engine::apply_rule(NodeId id, OnFailure on_failure) {
    const Node& node = graph_.nodes[id];
    const Operator& op = graph_.operators[node.op];
    if (op.version == function_call) {
        run_call(node, on_failure);
        return true;
    }
    if (const AnyRule& rule = rule_for(node.op)) return apply_unless_remembered(id, rule);
    report_unknown(id, "there is no rule for " + spelling_of(op) +
                           (op.dialect->has_opsets ? " in opset " + std::to_string(op.version) : ""));
    set_results(node, table_.unknown());
    return true;
}

std::optional<NodeMemo::Key> Engine::key_of(const Node& node) {
    if (memo_ == nullptr || log().depth() > 0 ||
        std::max(node.inputs.size(), node.outputs.size()) > NodeMemo::most_values)
        return std::nullopt;
    NodeMemo::Key key{facts().epoch(), node.attributes.empty() ? nullptr : node.attributes.data(), node.op, 0, 1};
    for (const ValueId input : node.inputs)
        key.inputs.at(key.input_count++) = input != absent ? &stored(input) : nullptr;
    for (const ValueId output : node.outputs)
        key.results = static_cast<std::uint16_t>((2 * key.results) + (output != absent ? 1 : 0));
    return key;
}

bool Engine::apply_unless_remembered(NodeId id, const AnyRule& rule) {
    const Node& node = graph_.nodes[id];
    const std::optional<NodeMemo::Key> key = key_of(node);
    if (!key) return NodeRun(*this, id).apply(rule);
    if (const NodeMemo::Entry* known = memo_->find(*key)) {
        for (std::size_t i = 0; i < node.outputs.size(); ++i) {
            if (node.outputs[i] != absent) values_[node.outputs[i]] = known->results.at(i);
        }
        has_rule_finished_ = known->has_rule_finished;
        return true;
    }
    const std::size_t effects = log().effects().size();
    // A rule that isn't built in may take notes of its own. A pass with a filter is only for its values.
    is_run_shareable_ = rule.target<Rule>() != nullptr || settings_.filter;
    if (!NodeRun(*this, id).apply(rule)) return false;
    // A subgraph has operands of its own.
    if (!is_run_shareable_ || log().effects().size() != effects || !blocks_of(node).empty()) return true;
    NodeMemo::Entry entry{.has_rule_finished = has_rule_finished_};
    for (std::size_t i = 0; i < node.outputs.size(); ++i)
        entry.results.at(i) = node.outputs[i] != absent ? values_[node.outputs[i]] : nullptr;
    memo_->add(*key, entry);
    return true;
}

void Engine::filter(std::span<const ValueId> values) {
    for (const ValueId id : values) {
        if (id == absent) continue;
        if (std::optional<Tensor> filtered = settings_.filter(id, stored(id).tensor))
            values_[id] = table_.intern(std::move(*filtered));
    }
}

void Engine::run_call(const Node& node, OnFailure on_failure) {
    const BlockId body = node.attributes[0].as<BlockId>()[0];
    run_block(body, on_failure);
    const std::vector<ValueId>& results = graph_.blocks[body].outputs;
    for (std::size_t i = 0; i < node.outputs.size(); ++i) {
        if (node.outputs[i] != absent)
            values_[node.outputs[i]] = results[i] != absent ? &stored(results[i]) : table_.unknown();
    }
}

void Engine::set_results(const Node& node, const ValueInfo* value) {
    for (const ValueId output : node.outputs) {
        if (output != absent) values_[output] = value;
    }
}

void Engine::report_unknown(NodeId id, std::string reason) {
    log().add({Constraint::Kind::exact, false, id, position_, std::move(reason)});
}

const AnyRule& Engine::rule_for(std::uint32_t op) {
    std::optional<AnyRule>& rule = rules_[op];
    if (!rule) rule = settings_.find_rule(graph_.operators[op]);
    return *rule;
}

Dim Engine::fresh(SymbolKind kind, Dim lo, Dim hi, NodeId node, std::string_view reason) {
    if (lo.is(hi) && kind != SymbolKind::trip) return lo;
    // Bounds are relied on everywhere, so those found under a guard must not cross outside it.
    if (log().depth() > 0 && kind != SymbolKind::trip && !lo.is(int_min) && !hi.is(int_max)) hi = max(lo, hi);
    const Atom& symbol = state_ == &own_ ? symbols_.fresh(kind, lo, hi) : symbol_for_replay(kind, lo, hi);
    origins_[&symbol] = {node, position_, std::string(reason)};
    record({.kind = Effect::Kind::symbol, .number = symbol.self});
    return symbol.self;
}

/// The one that was made at this point before, if it is alike. Any other makes the replay differ, and is dropped.
const Atom& Engine::symbol_for_replay(SymbolKind kind, Dim lo, Dim hi) {
    const std::size_t next = second_->effects().size();
    if (next < own_.effects().size() && own_.effects()[next].kind == Effect::Kind::symbol) {
        const Atom& old = *atom_of(own_.effects()[next].number);
        if (old.symbol_kind == kind && old.a.is(lo) && old.b.is(hi)) return old;
    }
    return symbols_.context().add_symbol("dropped", kind, lo, hi);
}

void Engine::give_key(Dim number, std::string key) {
    state_->unknown_numbers.emplace(key, number);
    record({.kind = Effect::Kind::keyed_number, .number = number, .key = std::move(key)});
}

void Engine::name_elements(ValueId id, const ValueInfo* value) {
    values_[id] = value;
    named_elements_.insert(id);
    record({.kind = Effect::Kind::named_elements, .index = id});
}

Engine::SymbolOrigin Engine::origin_of(const Atom& symbol) const {
    const auto found = origins_.find(&symbol);
    return found != origins_.end() ? found->second : SymbolOrigin{};
}

void Engine::grant(Assumption assumption) {
    log().grant(assumption.condition, position_);
    for (const Assumption& known : state_->granted) {
        if (known.text == assumption.text) return;
    }
    record({.kind = Effect::Kind::granted, .index = state_->granted.size(), .condition = assumption.condition});
    state_->granted.push_back(std::move(assumption));
}

}  // namespace shapeproof::core
