#include "compare/second_graph.h"

#include "shapeproof/error.h"
#include "support/text.h"

namespace shapeproof::core {

SecondGraph::SecondGraph(Session& first, const Graph& graph, const Options& options)
    : graph_(graph), engine_(graph, first.symbols(), first.settings(), first.budget(), true) {
    List<Tensor> tensors;
    for (const std::optional<std::size_t> partner : paired_inputs(graph, first.graph())) {
        const std::string name(input_name(graph, tensors.size()));
        if (!partner)
            throw Error("the second model has an input " + support::in_quotes(name) + " that the first lacks");
        const DeclaredType* declared = graph.values[graph.blocks[0].inputs[tensors.size()]].declared;
        partners_.push_back(*partner);
        Tensor& tensor = tensors.emplace_back(first.symbols().input_tensors()[static_cast<Int>(*partner)]);
        if (declared == nullptr) continue;
        if (declared->type != ElementType::unknown) tensor.type = declared->type;
        if (!options.shapes.contains(std::string(input_name(first.graph(), *partner))))
            check_declaration(name, *declared, tensor);
    }
    engine_.bind_inputs(tensors);
    engine_.facts().assume(first.assumed());
    engine_.advance();
    // Both are known exactly only within the ranges that either's rules narrowed.
    for (const Assumption& granted : engine_.granted()) first.grant(granted);
}

void SecondGraph::check_declaration(const std::string& input, const DeclaredType& declared, const Tensor& given) {
    if (declared.kind != given.kind)
        return input_checks_.push_back({false, "the input " + input + " is of another kind"});
    if (declared.item != nullptr && !given.items.empty())
        return check_declaration(input, *declared.item, given.items[0]);
    if (!declared.ranked) return;
    if (!given.ranked) throw_undecided("an input has a declared rank only in the second model");
    if (declared.dims.size() != given.dims.size())
        return input_checks_.push_back(
            {false, "the input " + input + " must have rank " + std::to_string(declared.dims.size())});
    for (Int axis = 0; const DeclaredDim& dim : declared.dims) {
        if (dim.size >= 0 && !given.dims[axis].is(dim.size)) {
            input_checks_.push_back({given.dims[axis] == dim.size, "axis " + std::to_string(axis) + " of the input " +
                                                                       input + " must be " + std::to_string(dim.size)});
        }
        ++axis;
    }
}

}  // namespace shapeproof::core
