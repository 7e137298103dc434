#include "engine/node_operands.h"

#include <algorithm>

#include "engine/node_run.h"
#include "graph/limits.h"
#include "op/dialect.h"
#include "op/identity.h"
#include "op/reasons.h"

namespace shapeproof::core {
namespace {

/// Bounds on any one element.
ElementBounds element_bounds(const Tensor& tensor) {
    if (tensor.bounds) return *tensor.bounds;
    if (tensor.type == ElementType::boolean) return {0, 1};
    return {is_unsigned(tensor.type) ? 0 : int_min, int_max};
}

/// Its contents are data, of which nothing is known that would settle how many are 0.
bool is_countable(const ValueInfo& value) {
    const Tensor& tensor = value.tensor;
    const bool is_uniform = tensor.bounds && tensor.bounds->least.is(tensor.bounds->greatest);
    return value.cases.empty() && tensor.ranked && tensor.origin == Origin::data && !tensor.elements && !tensor.reals &&
           !is_uniform;
}

std::optional<Dim> nonzeros_of(const ValueInfo& value) {
    return value.tensor.derivation ? value.tensor.derivation->nonzeros : std::nullopt;
}

/// The countable value that this one is a plain copy of, or `absent`.
ValueId original_of(Engine& engine, ValueId id) {
    const Graph& graph = engine.graph();
    if (graph.values[id].producer == absent) return absent;
    const Node& node = graph.nodes[graph.values[id].producer];
    if (node.inputs.empty() || node.inputs[0] == absent || node.outputs[0] != id) return absent;
    const OpTraits traits = traits_of(graph.operators[node.op]);
    if (!traits.may_copy || traits.steps_operand != SIZE_MAX || traits.is_pure == nullptr || !traits.is_pure(node))
        return absent;
    const ValueInfo& from = engine.stored(node.inputs[0]);
    const Tensor& to = engine.stored(id).tensor;
    const bool is_alike =
        from.tensor.type == to.type && to.type != ElementType::unknown && identical(from.tensor.dims, to.dims);
    return is_alike && is_countable(from) ? node.inputs[0] : absent;
}

}  // namespace

const Tensor& NodeOperands::input(Int index) {
    if (!op_.has_input(index)) {
        op_.require(false, "input {} is missing", index);
        op_.give_up("an input is missing");
    }
    return run_.cases().resolved(engine_.stored(node_.inputs[static_cast<std::size_t>(index)]));
}

Int NodeOperands::element_count(const Tensor& tensor) {
    const Int count = op_.constant(product(tensor.shape()));
    if (count > limits::tracked_integers) op_.give_up("an operand passes the limit on tracked elements");
    return count;
}

Shape NodeOperands::elements(Int index) {
    const Tensor& tensor = input(index);
    if (tensor.elements) return *tensor.elements;
    const ValueId id = node_.inputs[static_cast<std::size_t>(index)];
    const ValueInfo& stored = engine_.stored(id);
    const bool fixed = stored.tensor.ranked && product(stored.tensor.dims).is_constant();
    if (!fixed || is_float(tensor.type) || (stored.tensor.bounds && stored.tensor.bounds->affine))
        return elements_of(tensor);
    // The value keeps its symbols, so that all its users agree on them.
    Tensor named = stored.tensor;
    const ElementBounds range = element_bounds(named);
    const SymbolKind kind = named.origin == Origin::data ? SymbolKind::data : SymbolKind::unknown;
    Shape symbols(static_cast<std::size_t>(element_count(tensor)));
    for (Dim& symbol : symbols) symbol = engine_.fresh(kind, range.least, range.greatest, id_, untracked_contents);
    named.elements = symbols;
    engine_.name_elements(id, engine_.table().intern(std::move(named)));
    return symbols;
}

Shape NodeOperands::elements_of(const Tensor& tensor) {
    if (tensor.elements) return *tensor.elements;
    Shape result(static_cast<std::size_t>(element_count(tensor)));
    const ElementBounds range = element_bounds(tensor);
    const bool affine = range.affine && !is_float(tensor.type);
    for (Int i = 0; i < result.count(); ++i) {
        result[i] = affine ? range.first : op_.number_from(tensor, range.least, range.greatest);
        for (Int axis = tensor.rank() - 1, rest = i; affine && axis >= 0; --axis) {
            const Int length = op_.constant(tensor.dims[axis]);
            result[i] += range.steps[axis] * (rest % length);
            rest /= length;
        }
    }
    return result;
}

void NodeOperands::name_nonzeros(Int index) {
    const Tensor& here = input(index);
    std::vector<ValueId> copies{node_.inputs[static_cast<std::size_t>(index)]};
    const ValueInfo& mask = engine_.stored(copies[0]);
    if (!is_countable(mask) || nonzeros_of(mask)) return;
    // Exporters cast or expand a mask anew for each use.
    std::optional<Dim> count;
    for (ValueId id = original_of(engine_, copies[0]); id != absent && !count; id = original_of(engine_, id)) {
        copies.push_back(id);
        count = nonzeros_of(engine_.stored(id));
    }
    // What is known under a guard doesn't hold for the value's other users.
    const Shape& dims = log_.depth() == 0 ? here.dims : mask.tensor.dims;
    if (!count) count = engine_.fresh(SymbolKind::data, 0, product(dims), id_);
    for (const ValueId id : copies) {
        Tensor named = engine_.stored(id).tensor;
        Derivation derivation = named.derivation ? *named.derivation : Derivation{};
        derivation.nonzeros = count;
        named.derivation = std::make_shared<const Derivation>(std::move(derivation));
        engine_.name_elements(id, engine_.table().intern(std::move(named)));
    }
}

void NodeOperands::settle_origin(Tensor& tensor) {
    for (Tensor& item : tensor.items) settle_origin(item);
    if (tensor.elements) {
        const auto is_data = [](Dim element) { return summary_of(element).has(SymbolKind::data); };
        tensor.origin =
            std::any_of(tensor.elements->begin(), tensor.elements->end(), is_data) ? Origin::data : Origin::sizes;
    }
    if (tensor.origin != Origin::inherited) return;
    const auto has_data = [](const Tensor& operand) {
        return operand.origin == Origin::data ||
               std::any_of(operand.items.begin(), operand.items.end(),
                           [](const Tensor& item) { return item.origin == Origin::data; });
    };
    const bool from_data = std::any_of(node_.inputs.begin(), node_.inputs.end(), [&](ValueId input) {
        if (input == absent) return false;
        const ValueInfo& value = engine_.stored(input);
        return has_data(value.tensor) || std::any_of(value.cases.begin(), value.cases.end(), [&](const Case& option) {
                   return has_data(option.value->tensor);
               });
    });
    tensor.origin = from_data ? Origin::data : Origin::sizes;
}

bool NodeOperands::reads_input_contents() {
    const auto is_of_input = [&](const Atom* symbol) {
        return symbol->symbol_kind == SymbolKind::data && engine_.origin_of(*symbol).node == absent;
    };
    return std::ranges::any_of(node_.inputs, [&](ValueId input) {
        if (input == absent) return false;
        const std::optional<Shape>& elements = engine_.stored(input).tensor.elements;
        return elements && std::ranges::any_of(symbols_in({}, false, *elements), is_of_input);
    });
}

void NodeOperands::output(Int index, Tensor&& tensor) {
    if (!op_.has_output(index)) return;
    if (tensor.dims.count() > limits::rank) op_.give_up("a result passes the limit on rank");
    if (tensor.items.count() > limits::sequence_items) op_.give_up("a sequence passes the limit on items");
    settle_origin(tensor);
    // The rules for floats would take a number that they can't follow for an unknown one, and not for data.
    if (tensor.reals && tensor.origin == Origin::data && reads_input_contents()) tensor.reals.reset();
    if (tensor.elements && tensor.elements->count() > limits::tracked_integers) {
        tensor.bounds = element_bounds_of(tensor);
        tensor.elements.reset();
    }
    engine_.set_value(node_.outputs[static_cast<std::size_t>(index)],
                      engine_.table().intern(std::move(tensor), facts_));
}

}  // namespace shapeproof::core
