#include "repair/padding.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "dim/rewrite.h"
#include "dim/symbols.h"
#include "repair/builder.h"
#include "repair/padded_axes.h"

namespace shapeproof::core::repair {
namespace {

/// The sizes `least`, `least + step` and so on.
struct Progression {
    Int least = 1;
    Int step = 1;

    [[nodiscard]] Dim at_or_above(Dim size) const {
        const Int rest = least % step;
        const Dim rounded = step * floor_div(size + (step - 1 - rest), step) + rest;
        return rounded.range().lo >= least ? rounded : max(rounded, least);
    }
};

/// Multiples of a step are preferred, since they are what a network's strides are made for.
std::optional<Progression> running_sizes(const Conds& conditions, const Point& witness, const Atom& symbol) {
    constexpr Int longest_step = 1024;
    constexpr Int tried = 48;
    Evaluator at(witness);
    const Int least = at.get(symbol);
    for (const bool multiples : {true, false}) {
        for (Int step = 1; step <= longest_step; ++step) {
            const Progression sizes{multiples ? (least + step - 1) / step * step : least, step};
            const auto runs = [&](Int index) {
                at.set(symbol, sizes.least + (index * step));
                return at.holds(conditions);
            };
            Int index = 0;
            while (index < tried && runs(index)) ++index;
            if (index == tried) return sizes;
        }
    }
    return std::nullopt;
}

class Padder {
public:
    Padder(Graph& graph, Oracle& oracle) : graph_(graph), oracle_(oracle) {}

    Padding run() {
        const Conds requirements = conditions_of(oracle_.engine().log().on_sizes());
        if (!oracle_.witness().found()) return {};
        for (const Atom* symbol : symbols_in(requirements)) {
            const std::optional<Progression> sizes = running_sizes(requirements, oracle_.witness().point, *symbol);
            if (!sizes || (sizes->step == 1 && sizes->least <= 1)) continue;
            progressions_.emplace(symbol, *sizes);
            padded_.set(*symbol, sizes->at_or_above(symbol->self));
        }
        const Block top = graph_.blocks[0];
        const List<Tensor>& inputs = oracle_.engine().symbols().input_tensors();
        for (std::size_t i = 0; i < top.inputs.size(); ++i) {
            const Shape& dims = inputs[static_cast<Int>(i)].dims;
            for (Int axis = 0; axis < dims.count(); ++axis) {
                if (!dims[axis].is_constant()) carriers_.push_back({dims[axis], top.inputs[i], axis});
                if (const Dim length = padded_(dims[axis]); !length.is(dims[axis]))
                    padding_.padded.push_back({i, axis, length});
            }
        }
        Symbols symbols;
        for (const auto& [symbol, sizes] : progressions_) symbols.push_back(symbol);
        const PaddedAxes axes(oracle_, symbols, telling_point(requirements));
        for (std::size_t i = 0; i < top.outputs.size(); ++i) plan_crop(axes, i, top.outputs[i]);
        if (!padding_.padded.empty()) edit(top, inputs);
        return std::move(padding_);
    }

private:
    void plan_crop(const PaddedAxes& axes, std::size_t index, ValueId output) {
        const Shape dims = oracle_.engine().value(output).tensor.dims;
        for (Int axis = 0; axis < dims.count(); ++axis) {
            const Symbols symbols = symbols_in(dims[axis]);
            if (std::ranges::none_of(symbols, [&](const Atom* symbol) { return progressions_.contains(symbol); }))
                continue;
            const bool may_follow = symbols.size() == 1 && graph_.values[output].producer != absent &&
                                    axes.follows(output, axis, *symbols[0]);
            const std::optional<Dim> length = may_follow ? cropped(dims[axis], *symbols[0]) : std::nullopt;
            (length ? padding_.cropped : padding_.uncropped).push_back({index, axis, length.value_or(0)});
        }
    }

    /// The length without the padding's share, if it grows evenly with the symbol.
    std::optional<Dim> cropped(Dim length, const Atom& symbol) {
        const Progression sizes = progressions_.at(&symbol);
        const auto at = [&](Int index) { return substitute(length, symbol.self, sizes.least + (index * sizes.step)); };
        const Int first = at(0).offset();
        const Int growth = at(1).offset() - first;
        constexpr Int tried = 16;
        for (Int index = 0; index < tried; ++index) {
            if (growth < 1 || !at(index).is(first + (index * growth))) return std::nullopt;
        }
        // The line through those lengths, rounded up.
        const Int common = std::gcd(growth, sizes.step);
        const Dim scaled = (symbol.self - sizes.least) * (growth / common) + first * (sizes.step / common);
        return ceil_div(max(scaled, 1), sizes.step / common);
    }

    /// Large and unlike sizes that run, so that no two products of dims are equal by chance.
    Point telling_point(const Conds& requirements) {
        Evaluator at(oracle_.witness().point);
        std::size_t index = 0;
        for (const Atom* symbol : oracle_.engine().symbols().inputs()) {
            constexpr std::array<Int, 6> primes{11, 13, 17, 19, 23, 29};
            const auto found = progressions_.find(symbol);
            const Int least = at.get(*symbol);
            const Progression sizes = found != progressions_.end() ? found->second : Progression{least};
            at.set(*symbol, sizes.least + (sizes.step * (primes.at(index++ % primes.size()) - 1)));
            if (!at.holds(requirements)) at.set(*symbol, least);
        }
        return at.point();
    }

    void edit(const Block& top, const List<Tensor>& inputs) {
        Editor& editor = graph_.edit();
        std::vector<std::vector<NodeId>> users;
        for (const ValueId input : top.inputs)
            users.emplace_back(editor.users(input).begin(), editor.users(input).end());
        Builder builder(graph_, carriers_);
        builder.move_to(top.nodes.front());
        for (std::size_t i = 0; i < top.inputs.size(); ++i) {
            if (std::ranges::find(padding_.padded, i, &Padding::Axis::index) == padding_.padded.end()) continue;
            const Shape& dims = inputs[static_cast<Int>(i)].dims;
            Shape amounts(dims.size(), 0);
            for (const Dim dim : dims) amounts.push_back(padded_(dim) - dim);
            const ValueId padded = builder.add(Primitive::pad, {top.inputs[i], builder.list(amounts)});
            for (const NodeId user : users[i]) {
                if (editor.is_in_function(user))
                    throw_undecided("an input that goes straight to a function can't be padded");
                for (std::size_t operand = 0; operand < graph_.nodes[user].inputs.size(); ++operand) {
                    if (graph_.nodes[user].inputs[operand] == top.inputs[i]) editor.set_operand(user, operand, padded);
                }
            }
        }
        builder.move_to(absent);
        for (std::size_t i = 0; i < top.outputs.size(); ++i) {
            Shape axes;
            Shape ends;
            for (const Padding::Axis& crop : padding_.cropped) {
                if (crop.index != i) continue;
                axes.push_back(crop.axis);
                ends.push_back(crop.length);
            }
            if (axes.empty() || graph_.blocks[0].outputs[i] != top.outputs[i]) continue;
            const ValueId starts = builder.list(Shape(axes.size(), 0));
            take_output(
                editor, top.outputs[i],
                builder.add(Primitive::slice, {top.outputs[i], starts, builder.list(ends), builder.list(axes)}));
        }
    }

    Graph& graph_;
    Oracle& oracle_;
    std::map<const Atom*, Progression> progressions_;
    Substitution padded_;
    std::vector<Carrier> carriers_;
    Padding padding_;
};

}  // namespace

Padding pad_inputs(Graph& graph, Oracle& oracle) { return Padder(graph, oracle).run(); }

}  // namespace shapeproof::core::repair
