#include "dialects/onnx/annotations/beliefs.h"

#include <fmt/core.h>

#include <algorithm>

#include "dialects/onnx/file_form.h"
#include "dim/identity.h"
#include "dim/symbols.h"
#include "engine/constraint_text.h"
#include "graph/nesting.h"
#include "rules/onnx/inference/inference.h"
#include "rules/onnx/operands.h"
#include "support/small_cache.h"

namespace shapeproof::core::onnx {
namespace {

bool declares_shape(const DeclaredType* declared) {
    return declared != nullptr && (declared->ranked || declares_shape(declared->item));
}

/// The first axis with two different constants, or the rank if there is none.
Int first_clash(const Shape& a, const Shape& b) {
    Int axis = 0;
    while (axis < a.count() && (!a[axis].is_constant() || !b[axis].is_constant() || a[axis].is(b[axis]))) ++axis;
    return axis;
}

bool clash(const Tensor& a, const Tensor& b) {
    return a.ranked && b.ranked && (a.dims.size() != b.dims.size() || first_clash(a.dims, b.dims) < a.dims.count());
}

bool holds_for_operands(Op& op, bool (*test)(const Tensor&)) {
    for (Int i = 0; i < op.input_count(); ++i) {
        if (op.has_input(i) && !test(op.input(i))) return false;
    }
    return true;
}

/// The optimiser follows names too through these, on their way to a Reshape.
bool moves_entries(const Operator& op) {
    return is_standard(op, {"Cast", "Concat", "Gather", "Identity", "Slice", "Squeeze", "Unsqueeze"});
}

/// The runtime does no arithmetic on dynamic dims, so it sees only what fails on constants.
bool stops_loading(const Constraint& said) {
    return (said.kind == Constraint::Kind::required || said.kind == Constraint::Kind::on_loading) &&
           said.condition.is_false() && std::ranges::all_of(said.shown, &Dim::is_constant);
}

}  // namespace

Beliefs::Beliefs(const Structure& structure, EngineSettings settings, const Budget& budget, Stage stage)
    : structure_(structure),
      graph_(structure.graph()),
      stage_(stage),
      settings_{.find_rule = [this, usual = std::move(settings.find_rule)](
                                 const Operator& op) { return rule_for(op, usual(op)); },
                .on_failure = OnFailure::forget_results,
                .filter = [this](ValueId id, const Tensor& inferred) { return settle(id, inferred); }},
      engine_(graph_, symbols_, settings_, budget, Simplification::none),
      is_uncertain_(graph_.values.size()),
      is_superseded_(graph_.values.size()),
      is_unfolded_(graph_.values.size()) {
    for (const Operator& op : graph_.operators)
        is_exact_.push_back(inference::rules().find(op) != nullptr || inference::follows_kernel(op));
    const FileForm& form = form_of(graph_);
    for (const ValueId id : form.superseded) is_superseded_[id] = true;
    List<Tensor> inputs;
    for (const ValueId id : graph_.blocks[0].inputs) {
        const DeclaredType* declared = graph_.values[id].declared;
        inputs.push_back(declared != nullptr ? as_declared(*declared) : Tensor());
    }
    engine_.bind_inputs(inputs);
    for (const ValueId id : form.listed_constants) {
        if (!form.is_overridable(id)) continue;
        engine_.set_value(id, engine_.table().intern(of(id).without_contents()));
        is_uncertain_[id] = form.shapeless_constant != absent;
    }
    engine_.advance();
    if (budget.expired()) throw_undecided(Limit::time);
    find_faults();
}

AnyRule Beliefs::rule_for(const Operator& op, AnyRule usual) {
    const Rule own = inference::rules().find(op);
    const bool is_exact = own != nullptr || inference::follows_kernel(op);
    const bool is_if = is_standard(op, {"If"});
    const bool folds = stage_ == Stage::optimised && usual && !is_if && !is_standard(op, {"Loop", "Scan", "Shape"});
    const auto has_entries = [](const Tensor& tensor) { return tensor.elements.has_value(); };
    const auto is_foldable = moves_entries(op) ? +has_entries : &is_fixed;
    return [=, this, usual = std::move(usual)](Op& node) {
        if (is_if && stage_ == Stage::optimised && is_fixed(node.input(0))) return inference::taken_branch(node);
        if (own != nullptr && !(folds && (holds_for_operands(node, is_foldable) || holds_for_operands(node, is_fixed))))
            return own(node);
        if (usual && (!is_exact || !node.has_input(0) || node.input(0).ranked)) usual(node);
    };
}

bool Beliefs::has_certain_operands(NodeId id) const {
    const auto are_certain = [&](std::span<const ValueId> values) {
        return std::ranges::all_of(values, [&](ValueId value) { return value == absent || is_certain(value); });
    };
    const Node& node = graph_.nodes[id];
    return stage_ == Stage::loaded && !structure_.is_call(id) && !structure_.is_in_function(structure_.block_of(id)) &&
           are_certain(node.inputs) && std::ranges::all_of(blocks_of(node), [&](BlockId block) {
               return are_certain(graph_.blocks[block].outputs);
           });
}

const DeclaredType* Beliefs::heeded_declaration(ValueId id) const {
    const DeclaredType* declared = graph_.values[id].declared;
    return declares_shape(declared) && !is_superseded_[id] ? declared : nullptr;
}

std::optional<Tensor> Beliefs::settle(ValueId id, const Tensor& inferred) {
    const Value& value = graph_.values[id];
    if (structure_.is_literal(id)) return std::nullopt;
    if (value.producer != absent) {
        const Node& node = graph_.nodes[value.producer];
        // The runtime may not infer the further results of an op as its kernel gives them.
        const bool is_further = node.outputs[0] != id && inference::follows_kernel(graph_.operators[node.op]);
        is_uncertain_[id] =
            !is_exact_[node.op] || !engine_.has_rule_finished() || is_further || !has_certain_operands(value.producer);
    } else {
        is_uncertain_[id] = !has_certain_operands(structure_.holder_of(value.block));
    }
    const ValueInfo* shape = believed_shape(id, inferred);
    engine_.set_value(id, shape);
    return shape->tensor.kind == ValueKind::tensor ? with_contents(id, inferred, shape->tensor) : std::nullopt;
}

const ValueInfo* Beliefs::believed_shape(ValueId id, const Tensor& inferred) {
    const DeclaredType* declared = heeded_declaration(id);
    const bool may_repeat = graph_.values[id].producer != absent && (declared == nullptr || declared->item == nullptr);
    const std::tuple key(&inferred, declared, !is_certain(id));
    if (const auto known = may_repeat ? shapes_.find(key) : shapes_.end(); known != shapes_.end()) {
        is_uncertain_[id] = known->second.second;
        return known->second.first;
    }
    Tensor belief = inferred.without_contents();
    for (Int axis = 0; Dim& dim : belief.dims) {
        if (!dim.is_constant() && name_in(dim).empty()) dim = unknown_at(axis);
        ++axis;
    }
    if (declared != nullptr) belief = merged(id, std::move(belief), as_declared(*declared));
    const ValueInfo* shape = engine_.table().intern(std::move(belief));
    support::keep_small(shapes_);
    if (may_repeat) shapes_.try_emplace(key, shape, !is_certain(id));
    return shape;
}

Tensor Beliefs::as_declared(const DeclaredType& declared) {
    Tensor result;
    result.kind = declared.kind;
    result.type = declared.type;
    result.ranked = declared.ranked;
    for (const DeclaredDim& dim : declared.dims) {
        const std::string_view name = dim.spelling();
        if (dim.size >= 0 || name.empty()) {
            result.dims.push_back(dim.size >= 0 ? dim.size : unknown_at(result.dims.count()));
            continue;
        }
        const auto [entry, is_new] = names_.try_emplace(name);
        if (is_new) entry->second = context_.add_symbol(std::string(name), SymbolKind::input, 0, int_max).self;
        result.dims.push_back(entry->second);
    }
    if (declared.item != nullptr) {
        result.length = symbols_.fresh(SymbolKind::unknown, 0, declared.kind == ValueKind::optional ? 1 : int_max).self;
        result.items.push_back(as_declared(*declared.item));
        result.uniform = true;
    }
    return result;
}

/// A constant comes before a name, and a declared name before an inferred one. After a clash the runtime keeps only
/// what the two share, and the next inference puts the rest back.
Tensor Beliefs::merged(ValueId id, Tensor inferred, const Tensor& declared) {
    if (!inferred.ranked || !declared.ranked) {
        is_uncertain_[id] = is_uncertain_[id] || declared.kind != ValueKind::tensor;
        return declared;
    }
    const bool clashes = clash(inferred, declared);
    const Value& value = graph_.values[id];
    if (clashes && value.producer == absent) report_clash(id, value.block, inferred, declared);
    if (clashes && stage_ == Stage::optimised) return inferred;
    if (clashes && !is_certain(id)) return declared;
    if (inferred.dims.size() != declared.dims.size()) return {};

    const Int stop = first_clash(inferred.dims, declared.dims);
    for (Int axis = 0; axis < inferred.dims.count(); ++axis) {
        const Dim own = inferred.dims[axis];
        const Dim claimed = declared.dims[axis];
        const bool is_claimed = claimed.is_constant() || !name_in(claimed).empty();
        const bool keeps_own = !is_claimed || (own.is_constant() && (is_certain(id) || stage_ == Stage::optimised));
        const Dim joint = axis < stop && keeps_own ? own : claimed;
        inferred.dims[axis] = !clashes || joint.is(own) ? joint : unknown_at(axis);
    }
    return inferred;
}

bool Beliefs::keeps_folded_contents(ValueId id, const Tensor& inferred) {
    const NodeId producer = graph_.values[id].producer;
    if (producer == absent) return false;
    const std::span<const ValueId> inputs = graph_.nodes[producer].inputs;
    const bool is_shape = structure_.is(producer, {"Shape"});
    is_unfolded_[id] = std::ranges::any_of(inputs, [&](ValueId input) {
        return input != absent && (is_shape ? !is_static(of(input)) : is_unfolded_[input]);
    });
    if (!is_unfolded_[id]) return is_fixed(inferred);
    const auto leads_to_reshape = [&](NodeId node) {
        return structure_.is(node, {"Reshape"}) || moves_entries(graph_.operators[graph_.nodes[node].op]);
    };
    // The optimiser makes a target constant only where it is put together from parts.
    const auto is_reshape = [&](NodeId user) { return structure_.is(user, {"Reshape"}); };
    if (is_shape && std::ranges::all_of(structure_.users_of(id), is_reshape)) return false;
    return inferred.elements && (is_shape || leads_to_reshape(producer)) &&
           std::ranges::all_of(structure_.users_of(id), leads_to_reshape);
}

/// Nothing if the belief has none.
std::optional<Tensor> Beliefs::with_contents(ValueId id, const Tensor& inferred, const Tensor& shape) {
    std::optional<Tensor> belief;
    if (stage_ == Stage::optimised && keeps_folded_contents(id, inferred) && identical(shape.dims, inferred.dims))
        belief = inferred;
    const Propagation::Numbers* numbers = propagation_.follow(id, inferred, engine_);
    if (numbers == nullptr) return belief;
    if (!belief) belief = shape;
    if (is_static(*belief) && is_integer(belief->type) && product(belief->dims).is(numbers->entries.count())) {
        belief->elements = numbers->entries;
    } else {
        is_uncertain_[id] = true;
    }
    const auto is_elsewhere = [&](NodeId user) { return structure_.block_of(user) != graph_.values[id].block; };
    if (std::ranges::any_of(structure_.users_of(id), is_elsewhere)) is_uncertain_[id] = true;
    return belief;
}

/// Only failures on constants count, so all values can share these. That keeps the expressions few and small.
Dim Beliefs::unknown_at(Int axis) {
    while (unknown_.count() <= axis) unknown_.push_back(symbols_.fresh(SymbolKind::unknown, 0, int_max).self);
    return unknown_[axis];
}

/// What a subgraph declares for a value that it is given must agree with what is inferred.
void Beliefs::report_clash(ValueId id, BlockId block, const Tensor& inferred, const Tensor& declared) {
    faults_.push_back({structure_.holder_of(block),
                       fmt::format("a subgraph declares {} as {}, but gets {}", graph_.values[id].name,
                                   text_of(declared), text_of(inferred)),
                       stage_ == Stage::loaded && is_certain(id) && !structure_.is_in_function(block)});
}

void Beliefs::check_top_k(NodeId id) {
    const Node& node = graph_.nodes[id];
    const Propagation::Numbers* k = node.inputs.size() == 2 ? propagation_.find(node.inputs[1]) : nullptr;
    if (k == nullptr || !k->is_scalar || graph_.values[node.inputs[1]].block != structure_.block_of(id) ||
        node.inputs[0] == absent)
        return;
    const auto given = std::ranges::find(node.attributes, "axis", &Attribute::name);
    const bool has_axis =
        given != node.attributes.end() && given->kind == Attribute::Kind::integers && given->count == 1;
    const Int axis = has_axis ? given->as<Int>()[0] : -1;
    const Shape& x = of(node.inputs[0]).dims;
    if (axis >= -x.count() && axis < x.count() && x[axis].is_constant())
        faults_.push_back(
            {id, "it takes a list that is gathered from a static shape for a scalar", has_certain_operands(id)});
}

/// The optimiser merges a run of reshapes whose result is static, and fails if the first has a computed operand. It
/// puts a reshape of its own before a MatMul of a static batch.
void Beliefs::check_merged_reshapes(NodeId id) {
    const Node& first = graph_.nodes[id];
    if (first.inputs.size() < 2 || first.inputs[1] == absent ||
        (!is_unfolded_[first.inputs[1]] && is_fixed(of(first.inputs[1]))))
        return;
    constexpr int longest_run = 16;
    bool is_declared = false;
    ValueId value = first.outputs[0];
    for (int step = 0; step < longest_run && value != absent && !structure_.is_output(value); ++step) {
        const auto reads_elements = [&](NodeId user) { return !structure_.is(user, {"Shape"}); };
        if (std::ranges::count_if(structure_.users_of(value), reads_elements) != 1) return;
        const NodeId user = *std::ranges::find_if(structure_.users_of(value), reads_elements);
        const bool is_product = structure_.is(user, {"MatMul"}) && of(value).dims.size() > 2;
        if (!is_product && !structure_.is_reshaping(user) && !structure_.may_be_copy(user)) return;
        is_declared = is_declared || heeded_declaration(value) != nullptr;
        if (!is_product) value = graph_.nodes[user].outputs[0];
        if (value != absent && !structure_.may_be_copy(user) && is_static(of(value)) &&
            (is_declared || heeded_declaration(value) != nullptr))
            return faults_.push_back(
                {user, "its optimiser fails on a computed reshape before a shape that is declared static"});
        if (is_product) return;
    }
}

void Beliefs::find_faults() {
    Printer printer;
    for (const Constraint& said : engine_.log().constraints()) {
        if (!stops_loading(said)) continue;
        const bool has_own_rule = inference::rules().find(graph_.operators[graph_.nodes[said.node].op]) != nullptr;
        faults_.push_back({said.node, ConstraintText(printer).message(said),
                           has_own_rule && said.kind == Constraint::Kind::required && has_certain_operands(said.node)});
    }
    for (NodeId id = 0; id < graph_.nodes.size(); ++id) {
        if (stage_ == Stage::loaded && structure_.is(id, {"TopK"})) check_top_k(id);
        if (stage_ == Stage::optimised && structure_.is_reshaping(id)) check_merged_reshapes(id);
    }
    for (const OuterClaim& claim : form_of(graph_).outer_claims) {
        const auto is_inside = [&](NodeId user) { return structure_.is_within(user, claim.subgraph); };
        const Tensor declared = as_declared(*claim.type);
        if (clash(of(claim.value), declared) && std::ranges::any_of(structure_.users_of(claim.value), is_inside))
            report_clash(claim.value, claim.subgraph, of(claim.value), declared);
    }
}

std::string_view Beliefs::name_in(Dim dim) {
    const Atom* atom = atom_of(dim);
    return atom != nullptr && atom->is_symbol() && atom->symbol_kind == SymbolKind::input ? atom->name : "";
}

bool Beliefs::is_complete(const Tensor& belief) {
    return belief.ranked &&
           std::ranges::all_of(belief.dims, [](Dim dim) { return dim.is_constant() || !name_in(dim).empty(); });
}

bool Beliefs::is_static(const Tensor& belief) {
    return belief.ranked && std::ranges::all_of(belief.dims, &Dim::is_constant);
}

std::string Beliefs::text_of(const Tensor& belief) {
    std::string text;
    for (const Dim dim : belief.dims) {
        const std::string_view name = name_in(dim);
        text += text.empty() ? "" : ", ";
        text += dim.is_constant() ? std::to_string(dim.offset()) : std::string(name.empty() ? "_" : name);
    }
    return "[" + text + "]";
}

}  // namespace shapeproof::core::onnx
