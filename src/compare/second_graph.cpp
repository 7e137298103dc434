#include "compare/second_graph.h"

#include "compare/sameness.h"
#include "shapeproof/error.h"
#include "support/text.h"

namespace shapeproof::core {
namespace {

/// An input of another integer type gets the same numbers. Of other types, nothing is known.
void retype_input(Tensor& tensor, ElementType type) {
    if (tensor.type != type && !(is_integer(tensor.type) && is_integer(type)))
        static_cast<TrackedValues&>(tensor) = {.origin = Origin::data};
    tensor.type = type;
}

}  // namespace

SecondGraph::SecondGraph(AnalysisContext& first, const Graph& graph)
    : graph_(graph),
      is_same_model_(are_same_model(first.graph(), graph)),
      engine_(graph, first.symbols(), first.settings(), first.budget(), Simplification::by_earlier_requirements) {
    List<Tensor> tensors;
    for (const std::optional<std::size_t> partner : paired_inputs(graph, first.graph())) {
        const std::string name(input_name(graph, tensors.size()));
        if (!partner)
            throw Error("the second model has an input " + support::in_quotes(name) + " that the first lacks");
        const DeclaredType* declared = graph.values[graph.blocks[0].inputs[tensors.size()]].declared;
        partners_.push_back(*partner);
        Tensor& tensor = tensors.emplace_back(first.symbols().input_tensors()[static_cast<Int>(*partner)]);
        if (declared == nullptr) continue;
        if (declared->type != ElementType::unknown) retype_input(tensor, declared->type);
        if (!first.symbols().has_given_shape(std::string(input_name(first.graph(), *partner))))
            check_declaration(partners_.size() - 1, *declared, tensor);
    }
    engine_.bind_inputs(tensors);
    engine_.facts().assume(first.assumptions().conditions());
    engine_.advance();
    // Both are known exactly only within the ranges that either's rules narrowed.
    for (const Assumption& granted : engine_.granted()) first.assumptions().add_once(granted);
    first.update();
}

void SecondGraph::check_declaration(std::size_t input, const DeclaredType& declared, const Tensor& given) {
    if (declared.kind != given.kind) return input_checks_.push_back({false, input});
    if (declared.item != nullptr && !given.items.empty())
        return check_declaration(input, *declared.item, given.items[0]);
    if (!declared.ranked) return;
    if (!given.ranked) throw_undecided("an input has a declared rank only in the second model");
    if (declared.dims.size() != given.dims.size())
        return input_checks_.push_back({false, input, InputCheck::Subject::rank, 0, std::ssize(declared.dims)});
    for (Int axis = 0; const DeclaredDim& dim : declared.dims) {
        if (dim.size >= 0 && !given.dims[axis].is(dim.size)) {
            input_checks_.push_back({given.dims[axis] == dim.size, input, InputCheck::Subject::axis, axis, dim.size});
        }
        ++axis;
    }
}

}  // namespace shapeproof::core
