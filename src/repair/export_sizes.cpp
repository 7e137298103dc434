#include "repair/export_sizes.h"

#include <algorithm>
#include <bit>
#include <set>

#include "dim/symbols.h"
#include "dim/syntax/print.h"
#include "repair/samples.h"
#include "shapeproof/error.h"
#include "support/text.h"

namespace shapeproof::core::repair {
namespace {

void assume_declared_sizes(AnalysisContext& context, const std::map<std::string, Int>& stated) {
    const Graph& graph = context.graph();
    const auto assume = [&](Dim dim, Int size) {
        context.assumptions().add(
            {dim == size, Printer().text(dim) + " is " + std::to_string(size) + " in the export"});
    };
    for (std::size_t i = 0; i < graph.blocks[0].inputs.size(); ++i) {
        const DeclaredType* declared = graph.values[graph.blocks[0].inputs[i]].declared;
        const Shape& dims = context.symbols().input_tensors()[static_cast<Int>(i)].dims;
        if (declared == nullptr || !declared->ranked || declared->kind != ValueKind::tensor) continue;
        if (declared->dims.size() != dims.size()) {
            throw Error("the input " + support::in_quotes(input_name(graph, i)) + " has rank " +
                        std::to_string(declared->dims.size()) + ", which a repair can't change");
        }
        for (Int axis = 0; axis < dims.count(); ++axis) {
            const Int size = declared->dims[static_cast<std::size_t>(axis)].size;
            if (size >= 0 && !dims[axis].is_constant()) assume(dims[axis], size);
        }
    }
    for (const auto& [name, size] : stated) {
        const std::optional<Dim> symbol = context.symbols().find(name);
        if (!symbol) context.symbols().throw_unknown_symbol(name);
        if (!symbol->is_constant()) assume(*symbol, size);
    }
}

class ExportFinder {
public:
    explicit ExportFinder(Oracle& oracle)
        : oracle_(oracle), conditions_(oracle.size_conditions()), point_(oracle.witness().point) {}

    std::variant<ExportSizes, Obstacle> find(Annotations annotations) {
        Symbols symbols = oracle_.inputs();
        std::erase_if(symbols, [](const Atom* symbol) { return symbol->a.is(symbol->b); });
        ExportSizes sizes{.rests_on_annotations = annotations == Annotations::heeded && heed_annotations()};
        // A graph that reshapes the batch to a constant may run at any size, and be right at that one.
        for (const SampleFault& fault : sample_faults(oracle_)) {
            if (fault.reshape != absent) prefer(fault.batch->self == fault.baked_size);
        }
        const Conds possible = conditions_;
        // A length of 1 often runs only because it broadcasts.
        std::ranges::stable_partition(symbols, [](const Atom* symbol) { return !is_named_like_batch(symbol->name); });
        for (const Atom* symbol : symbols) prefer(symbol->self >= 2);

        Symbols free;
        for (const Atom* symbol : symbols) {
            const Int least = Evaluator(point_).get(*symbol);
            if (is_possible(symbol->self >= 2 * least + 1)) {
                if (!grows(*symbol)) return Obstacle{.kind = Obstacle::Kind::unknown_export, .symbol = symbol};
                free.push_back(symbol);
                continue;
            }
            const Int size = roundest(*symbol);
            prefer(symbol->self == size);
            sizes.baked.push_back({symbol, size, size == 1 || is_named_like_batch(symbol->name)});
        }
        for (const BakedSymbol& baked : sizes.baked) {
            if (has_rival(baked, possible))
                return Obstacle{.kind = Obstacle::Kind::unknown_export, .symbol = baked.symbol};
        }
        // Sizes that are large and unlike each other can't be mistaken for constants or for one another.
        constexpr Int first_size = 1009;
        constexpr Int spacing = 202;
        for (std::size_t i = 0; i < free.size() && !sizes.baked.empty(); ++i)
            prefer(free[i]->self >= first_size + (spacing * static_cast<Int>(i)));
        std::ranges::sort(sizes.baked, by_id, &BakedSymbol::symbol);
        Evaluator at(point_);
        for (const Atom* symbol : oracle_.inputs()) at.set(*symbol, at.get(*symbol));
        sizes.point = at.point();
        return sizes;
    }

private:
    /// Where only the inputs' dims were renamed, the inner values are still declared with the sizes of the export.
    bool heed_annotations() {
        constexpr std::size_t most_hints = 64;
        const Graph& graph = oracle_.graph();
        const std::set<ValueId> outputs(graph.blocks[0].outputs.begin(), graph.blocks[0].outputs.end());
        std::set<const Formula*> hints;
        for (ValueId id = 0; id < graph.values.size() && hints.size() < most_hints; ++id) {
            const Value& value = graph.values[id];
            if (value.block != 0 || value.producer == absent || value.declared == nullptr || outputs.contains(id))
                continue;
            const Shape& dims = oracle_.engine().stored(id).tensor.dims;
            for (std::size_t axis = 0; dims.size() == value.declared->dims.size() && axis < dims.size(); ++axis) {
                const Dim dim = dims[static_cast<Int>(axis)];
                const Int size = value.declared->dims[axis].size;
                if (size < 1 || dim.is_constant() || !summary_of(dim).inputs_only()) continue;
                if (const Cond hint = dim == size; hints.insert(hint.formula()).second) prefer(hint);
            }
        }
        return !hints.empty();
    }

    /// Whether the model also runs with the symbol at twice its size, and not just because something broadcasts. It
    /// does at n = 1 and t = 10 beside n = 2 and t = 5, if all that it needs is `n * t == 10`.
    bool has_rival(const BakedSymbol& baked, Conds conditions) {
        conditions.push_back(baked.symbol->self >= 2 * baked.size);
        if (oracle_.solver().any(conditions, Effort::quick).impossible()) return false;
        Evaluator at(point_);
        for (const Constraint& said : oracle_.engine().log().constraints()) {
            if (said.kind == Constraint::Kind::accident_warning && summary_of(said.condition).inputs_only() &&
                at.holds(said.condition))
                conditions.push_back(said.condition);
        }
        return !oracle_.solver().any(conditions, Effort::quick).impossible();
    }

    /// Keeps the condition if the model still runs.
    void prefer(Cond condition) {
        if (Evaluator(point_).holds(condition)) return conditions_.push_back(condition);
        const Solution solution = oracle_.solver().any(joined(conditions_, {condition}), Effort::quick);
        if (!solution.found()) return;
        conditions_.push_back(condition);
        point_ = solution.point;
    }

    bool is_possible(Cond condition) {
        return !oracle_.solver().any(joined(conditions_, {condition}), Effort::quick).impossible();
    }

    /// Whether the symbol can grow without another having to shrink.
    bool grows(const Atom& symbol) {
        Evaluator at(point_);
        const Int least = at.get(symbol);
        constexpr Int tries = 64;
        for (Int step = 1; step <= tries; ++step) {
            for (const Int size : {(2 * least) + step, least * (2 + step)}) {
                at.set(symbol, size);
                if (at.holds(conditions_)) return true;
            }
        }
        Conds grown{symbol.self > 2 * least};
        for (const Atom* other : oracle_.inputs()) {
            if (other != &symbol) grown.push_back(other->self >= at.get(*other));
        }
        return is_possible(all_of(grown));
    }

    /// Of the few sizes that a stride makes alike, the one with the most factors of 2.
    Int roundest(const Atom& symbol) {
        Evaluator at(point_);
        const Int least = at.get(symbol);
        Int best = least;
        constexpr Int longest_stride = 256;
        for (Int size = least + 1; size <= least + longest_stride; ++size) {
            at.set(symbol, size);
            if (!at.holds(conditions_)) break;
            if (std::countr_zero(static_cast<std::uint64_t>(size)) > std::countr_zero(static_cast<std::uint64_t>(best)))
                best = size;
        }
        return best;
    }

    Oracle& oracle_;
    Conds conditions_;
    /// Sizes that meet the conditions: the least, unless it took Z3 to find them.
    Point point_;
};

}  // namespace

std::variant<ExportSizes, Obstacle> find_export_sizes(AnalysisContext& context,
                                                      const std::map<std::string, Int>& stated,
                                                      Annotations annotations) {
    assume_declared_sizes(context, stated);
    context.update();
    const Solution& witness = context.oracle().witness();
    if (witness.found()) return ExportFinder(context.oracle()).find(annotations);
    if (!witness.impossible()) return Obstacle{.reason = "no size was found at which the model runs"};
    const std::vector<const Constraint*> requirements = context.engine().log().on_sizes();
    const auto broken =
        std::ranges::find_if(requirements, [](const Constraint* one) { return one->condition.is_false(); });
    const Constraint& cause = **(broken != requirements.end() ? broken : requirements.end() - 1);
    return Obstacle{.kind = Obstacle::Kind::fails, .node = cause.node, .requirement = cause};
}

}  // namespace shapeproof::core::repair
