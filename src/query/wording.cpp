#include "query/wording.h"

#include "dim/arithmetic.h"
#include "graph/build.h"

namespace shapeproof::core {
namespace {

/// Writes dims and shapes, as numbers where there is a point.
class Writer {
public:
    Writer(Printer& printer, const Point* point) : printer_(printer) {
        if (point != nullptr) evaluator_.emplace(*point);
    }

    Requirement of(const Graph& graph, const Obligation& obligation) {
        Requirement result{place_of(graph, obligation), obligation.text};
        std::size_t at = 0;
        for (const Dim dim : obligation.shown) {
            at = result.message.find("{}", at);
            if (at == std::string::npos) break;
            const std::string text = of(dim);
            result.message.replace(at, 2, text);
            at += text.size();
        }
        if (obligation.condition.formula() != nullptr) result.condition = printer_.text(obligation.condition);
        for (const Known* input : obligation.inputs)
            result.input_shapes.push_back(input != nullptr ? of(*input) : "none");
        return result;
    }

private:
    std::string of(Dim dim) {
        if (evaluator_ && contents_of(dim).inputs_only()) {
            const std::optional<Wide> value = evaluator_->value(dim);
            if (value && magnitude(*value) <= int_max) return std::to_string(static_cast<Int>(*value));
        }
        if (!evaluator_ || contents_of(dim).inputs_only()) return printer_.text(dim);
        Substitution sizes;
        for (const Atom* symbol : symbols_in(dim)) {
            if (symbol->symbol_kind == SymbolKind::input) sizes.set(*symbol, evaluator_->get(*symbol));
        }
        try {
            return printer_.text(sizes(dim));
        } catch (const Undecided&) {
            return printer_.text(dim);
        }
    }

    std::string of(const Known& value) {
        std::string options;
        for (const Case& option : value.cases) {
            const bool known = evaluator_ && contents_of(option.condition).inputs_only();
            if (known && evaluator_->holds(option.condition)) return of(*option.value);
            options += (options.empty() ? "" : " or ") + of(*option.value);
        }
        if (!options.empty()) return options;
        if (value.tensor.kind != ValueKind::tensor)
            return value.tensor.kind == ValueKind::sequence ? "sequence" : "non-tensor";
        if (!value.tensor.ranked) return "?";
        std::string dims;
        for (const Dim dim : value.tensor.dims) dims += (dims.empty() ? "" : ", ") + of(dim);
        return "[" + dims + "]";
    }

    Printer& printer_;
    std::optional<Evaluator> evaluator_;
};

}  // namespace

Place place_of(const Graph& graph, NodeId node, std::size_t position) {
    if (node == absent) return {};
    return {graph.label(node), spelling_of(graph.operators[graph.nodes[node].op]),
            std::string(graph.nodes[node].source), position};
}

Requirement in_words(const Graph& graph, const Obligation& obligation, Printer& printer) {
    return Writer(printer, nullptr).of(graph, obligation);
}

Requirement in_words_at(const Graph& graph, const Obligation& obligation, const Point& point, Printer& printer) {
    return Writer(printer, &point).of(graph, obligation);
}

Sizes sizes_at(const Symbols& symbols, const Point& point) {
    const Evaluator evaluator(point);
    Sizes sizes;
    sizes.reserve(symbols.size());
    for (const Atom* symbol : symbols) sizes.emplace_back(symbol->name, evaluator.get(*symbol));
    return sizes;
}

std::vector<Symbol> ranges_of(Session& session) {
    std::vector<Symbol> ranges;
    for (const Atom* symbol : session.symbols().inputs())
        ranges.push_back({std::string(symbol->name), symbol->range.lo, session.greatest_of(*symbol)});
    return ranges;
}

std::vector<std::string> assumptions_of(Session& session) {
    std::vector<std::string> texts;
    for (const Assumption& assumption : session.assumptions()) texts.push_back(assumption.text);
    texts.emplace_back("element counts fit int64");
    return texts;
}

}  // namespace shapeproof::core
