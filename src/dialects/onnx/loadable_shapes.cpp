#include "dialects/onnx/loadable_shapes.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <unordered_set>

#include "dialects/onnx/annotations/beliefs.h"
#include "dim/symbols.h"
#include "dim/syntax/print.h"
#include "graph/build.h"
#include "graph/dependencies.h"
#include "graph/name_map.h"
#include "graph/nesting.h"
#include "support/large_pages.h"
#include "support/meanwhile.h"
#include "support/small_cache.h"
#include "support/text.h"

namespace shapeproof::core::onnx {
namespace {

/// From here on, a second thread pays.
constexpr std::size_t many_nodes = 10'000;

/// What a runtime can tell from a type: the numbers, and not the expressions. Types that look the same to it are kept
/// once, so that the beliefs about them are worked out once.
class StaticTypes {
public:
    explicit StaticTypes(Graph& graph) : graph_(graph) {}

    /// Null without a shape.
    const DeclaredType* of(const Inference::Type& type) {
        if (!type.shape) return nullptr;
        key_.first = type.element;
        key_.second.clear();
        for (const std::string& dim : *type.shape)
            key_.second.push_back(std::max<Int>(support::integer_in(dim).value_or(-1), -1));
        support::keep_small(kept_);
        const DeclaredType*& kept = kept_[key_];
        if (kept != nullptr) return kept;
        std::vector<DeclaredDim> dims;
        dims.reserve(key_.second.size());
        for (const Int size : key_.second) dims.push_back({size});
        const ElementType element = element_type_named(type.element).value_or(ElementType::unknown);
        return kept = keep_one(graph_, DeclaredType{.type = element, .ranked = true, .dims = keep_all(graph_, dims)});
    }

private:
    using Key = std::pair<std::string, std::vector<Int>>;

    Graph& graph_;
    Key key_;
    boost::unordered_flat_map<Key, const DeclaredType*> kept_;
};

template <class T>
std::vector<T> copy_in_large_pages(const std::vector<T>& items) {
    std::vector<T> copy;
    copy.reserve(items.size());
    support::prefer_large_pages(copy.data(), items.size() * sizeof(T));
    copy.assign(items.begin(), items.end());
    return copy;
}

/// By value: the place of its type in the inference, or SIZE_MAX.
std::vector<std::size_t> places_of_types(const Graph& graph, const Inference& inference) {
    std::vector<std::size_t> places(graph.values.size(), SIZE_MAX);
    // An analysis lists the values in the graph's order, but a caller may have changed the list.
    auto next = inference.values.begin();
    for (ValueId id = 0; id < graph.values.size() && next != inference.values.end(); ++id) {
        if (graph.values[id].block == 0 && graph.values[id].name == next->name) places[id] = next++->type;
    }
    NameMap<std::size_t> rest;
    for (; next != inference.values.end(); ++next) rest[next->name] = next->type;
    for (ValueId id = 0; id < graph.values.size() && !rest.empty(); ++id) {
        const auto found = graph.values[id].block == 0 ? rest.find(graph.values[id].name) : rest.end();
        if (found != rest.end()) places[id] = found->second;
    }
    return places;
}

/// The graph as it would be written with the inference's shapes. It keeps the ids of the original, and points into it.
class AnnotatedGraph {
public:
    AnnotatedGraph(const Graph& original, const Inference& inference)
        : original_(original),
          shapes_{.types = std::vector<const Inference::Type*>(original.values.size())},
          true_types_(original.values.size()) {
        graph_.operators = original.operators;
        graph_.blocks = original.blocks;
        graph_.source = original.source;
        auto copied = support::meanwhile(original.nodes.size() >= many_nodes, [&] {
            graph_.nodes = copy_in_large_pages(original.nodes);
            graph_.values = copy_in_large_pages(original.values);
            structure_.emplace(graph_);
        });
        std::vector<const DeclaredType*> types;
        types.reserve(inference.types.size());
        for (const Inference::Type& type : inference.types) types.push_back(static_types_.of(type));
        const std::vector<std::size_t> places = places_of_types(original, inference);
        copied.get();
        for (ValueId id = 0; id < graph_.values.size(); ++id) {
            if (places[id] == SIZE_MAX) continue;
            Value& value = graph_.values[id];
            shapes_.types[id] = &inference.types.at(places[id]);
            if (types[places[id]] != nullptr) {
                true_types_[id] = value.declared = types[places[id]];
            } else if (inference.unknown.empty() && value.producer != absent && !is_last(id)) {
                clear(id);  // Its rank varies, so no declared one is true.
            }
        }
    }

    [[nodiscard]] const Graph& graph() const { return graph_; }
    [[nodiscard]] const Structure& structure() const { return *structure_; }
    [[nodiscard]] LoadableShapes& shapes() { return shapes_; }
    /// Whether the inference came with a shape for the value.
    [[nodiscard]] bool was_inferred(ValueId id) const { return id != absent && true_types_[id] != nullptr; }
    [[nodiscard]] const Inference::Type& type_of(ValueId id) const { return *shapes_.types[id]; }

    void set_type(ValueId id, Inference::Type type) {
        graph_.values[id].declared = static_types_.of(type);
        shapes_.types[id] = &shapes_.changed_types.emplace_back(std::move(type));
    }

    void clear(ValueId id) {
        const DeclaredType*& declared = graph_.values[id].declared;
        if (declared == nullptr || !declared->ranked) return;
        declared = nullptr;
        shapes_.cleared.push_back(id);
    }

    /// The file's own declaration stays if it is true, until the value is withheld a second time.
    void withhold(ValueId id) {
        const Inference::Type type = type_of(id);
        if (!type.shape) return clear(id);
        set_type(id, {type.element});
        const DeclaredType* own = graph_.values[id].declared = original_.values[id].declared;
        const auto agrees = [](const DeclaredDim& dim, const std::string& inferred) {
            return dim.size >= 0 ? support::integer_in(inferred) == dim.size
                                 : dim.spelling().empty() || dim.spelling() == inferred;
        };
        if (own != nullptr && !std::ranges::equal(own->dims, *type.shape, agrees)) clear(id);
    }

    /// Whether the runtime would believe a rank or a size that was inferred otherwise.
    [[nodiscard]] bool is_mistaken(ValueId id, const Tensor& belief) const {
        const auto may_agree = [](const DeclaredDim& dim, Dim believed) {
            return !believed.is_constant() || dim.size < 0 || believed.is(dim.size);
        };
        return true_types_[id] != nullptr && belief.ranked && !is_last(id) &&
               !std::ranges::equal(true_types_[id]->dims, belief.dims, may_agree);
    }

private:
    /// A graph output that nothing uses, whose shape does no harm.
    [[nodiscard]] bool is_last(ValueId id) const {
        return structure_->is_output(id) && structure_->users_of(id).empty();
    }

    const Graph& original_;
    LoadableShapes shapes_;
    Graph graph_;
    StaticTypes static_types_{graph_};
    std::optional<Structure> structure_;
    std::vector<const DeclaredType*> true_types_;
};

/// By node: it is outside all control flow, and no shape came of it or of the call that holds it. A model that fails
/// there runs at no size, and keeps the shapes that lead up to the fault, since they show the cause.
std::vector<bool> dead_ends(const AnnotatedGraph& annotated) {
    const Graph& graph = annotated.graph();
    std::vector<NodeId> pending = graph.blocks[0].nodes;
    std::erase_if(pending, [&](NodeId id) {
        return std::ranges::any_of(graph.nodes[id].outputs,
                                   [&](ValueId result) { return annotated.was_inferred(result); });
    });
    std::vector<bool> ends(graph.nodes.size());
    while (!pending.empty()) {
        const Node& node = graph.nodes[pending.back()];
        ends[pending.back()] = true;
        pending.pop_back();
        if (graph.operators[node.op].version != function_call) continue;
        const std::vector<NodeId>& body = graph.blocks[blocks_of(node)[0]].nodes;
        pending.insert(pending.end(), body.begin(), body.end());
    }
    return ends;
}

std::vector<NodeId> nodes_at_fault(const AnnotatedGraph& annotated, Stage stage, const Budget& budget) {
    const Graph& graph = annotated.graph();
    Beliefs beliefs(annotated.structure(), {}, budget, stage);
    std::vector<NodeId> nodes;
    for (const InferenceFault& fault : beliefs.faults()) nodes.push_back(fault.node);
    for (ValueId id = 0; id < graph.values.size(); ++id) {
        if (graph.values[id].producer != absent && annotated.is_mistaken(id, beliefs.of(id)))
            nodes.push_back(graph.values[id].producer);
    }
    return nodes;
}

/// The values with an inferred shape on which the nodes that may stop the loading depend.
std::vector<ValueId> values_at_fault(const AnnotatedGraph& annotated, const Budget& budget) {
    auto once_optimised = support::meanwhile(annotated.graph().nodes.size() >= many_nodes,
                                             [&] { return nodes_at_fault(annotated, Stage::optimised, budget); });
    std::vector<NodeId> nodes = nodes_at_fault(annotated, Stage::loaded, budget);
    for (const NodeId node : once_optimised.get()) nodes.push_back(node);
    if (nodes.empty()) return {};
    const std::vector<bool> ends = dead_ends(annotated);
    std::erase_if(nodes, [&](NodeId id) { return ends[id]; });
    std::vector<ValueId> values = values_before(annotated.graph(), std::move(nodes));
    std::erase_if(values, [&](ValueId id) { return !annotated.was_inferred(id); });
    return values;
}

/// Gives those inputs back the symbols that the graph's requirements pinned. What the options fixed stays fixed.
void unpin_inputs(const Graph& original, const std::vector<Symbol>& ranges, const std::vector<ValueId>& values,
                  AnnotatedGraph& annotated) {
    NameMap<bool> varies;
    for (const Symbol& range : ranges) varies[range.name] = range.least < range.greatest;
    const auto is_varying = [&](const Atom* symbol) { return varies[symbol->name]; };
    const std::unordered_set<ValueId> wanted(values.begin(), values.end());
    Context context;
    SymbolTable symbols(context);
    symbols.read_inputs(original);
    Printer printer(Printer::LongParts::repeated);
    for (Int index = 0; const ValueId id : original.blocks[0].inputs) {
        const Shape& declared = symbols.input_tensors()[index++].dims;
        if (!wanted.contains(id)) continue;
        Inference::Type type = annotated.type_of(id);
        if (!type.shape || type.shape->size() != declared.size()) continue;
        for (Int axis = 0; std::string& dim : *type.shape) {
            const Dim own = declared[axis++];
            if (support::integer_in(dim) && std::ranges::any_of(symbols_in(own), is_varying)) dim = printer.text(own);
        }
        annotated.set_type(id, std::move(type));
    }
}

bool may_be_refused(const AnnotatedGraph& annotated, const Budget& budget) {
    return !Beliefs(annotated.structure(), {}, budget, Stage::loaded).faults().empty();
}

}  // namespace

LoadableShapes without_shapes_that_stop_loading(const Graph& graph, const Inference& inference, const Budget& budget) {
    AnnotatedGraph annotated(graph, inference);
    std::optional<LoadableShapes> loadable_as_it_is;
    // The inputs' shapes matter most, so they go last. A third round is for nodes refused for what the second took
    // away.
    for (const bool inputs_too : {false, true, true}) {
        const std::vector<ValueId> values = values_at_fault(annotated, budget);
        if (values.empty()) break;
        if (!inputs_too && !may_be_refused(annotated, budget)) loadable_as_it_is = annotated.shapes();
        for (const ValueId id : values) {
            if (graph.values[id].producer != absent) annotated.withhold(id);
        }
        if (inputs_too) unpin_inputs(graph, inference.symbols, values, annotated);
    }
    // A true shape can be all that keeps the runtime from inferring a false one.
    if (loadable_as_it_is && may_be_refused(annotated, budget)) return std::move(*loadable_as_it_is);
    return std::move(annotated.shapes());
}

}  // namespace shapeproof::core::onnx
