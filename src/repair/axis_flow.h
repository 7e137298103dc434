#pragma once

#include <optional>
#include <string_view>

#include "op/tensor.h"

namespace shapeproof::core::repair {

/// The label of an axis along which an op combines, moves or picks elements.
inline constexpr Int across = -1;

/// Where an op takes the axes of its operands, in the manner of an einsum.
///
/// Invariant: the op treats each position on the axes of one label alike, and apart from the other positions.
/// Example: a matrix product of [b, m, k] and [k, n] has the operands {0, 1, across} and {across, 2}, and the result
/// {0, 1, 2}.
struct AxisFlow {
    enum class Kind : std::uint8_t {
        unknown,   // nothing is known of its axes
        plain,     // the labels say all
        measures,  // it reads only shapes
        regroups,  // the elements keep their order, in the shape `sizes` if there is one
        expands,   // broadcasts operand 0 against the shape `sizes`
        tiles,     // repeats each axis as often as `sizes` says
        fills,     // one value, in the shape `sizes`
        counts,    // a range of numbers that ends at `sizes`
        resizes,   // `sizes` has the new lengths of `axes`
        slices,    // takes `starts` to `ends` on `axes`, which are the operands before and at `sizes`
        splits,    // cuts `axes[0]` into the lengths `sizes`, or evenly
        joins,     // concatenates on `axes[0]`
        picks,     // operand 1 has positions on `axes` of operand 0
        scales,    // multiplies or divides its two operands
        pools,     // one window covers `axes` in the export; it takes their mean if they are `summed`, else the maximum
    };

    Kind kind = Kind::unknown;
    /// A label for each axis. Those that are left out are `across`.
    List<Ints> operands;
    List<Ints> results;
    /// An axis of 1 stands for any length.
    bool broadcasts = false;
    /// The operand with the sizes. It is negative where there is none, as when they are an attribute.
    Int sizes = -1;
    Ints axes;
    Shape starts;
    /// Of a slice. For a split, its lengths. For a regrouping without `sizes`, its dims.
    Shape ends;
    Shape steps;
    /// A 0 in the shape copies the operand's axis.
    bool zero_copies = false;
    /// The last axis of the positions holds one for each of `axes`.
    bool has_tuples = false;
    /// Along an axis without a label it combines elements, where other ops only move them.
    bool combines = false;
    /// The axes of operand 0 that it sums or averages.
    Ints summed;
    /// It divides operand 0 by operand 1, or a sum by its number of terms.
    bool divides = false;
    /// Axes of operand 0 from whose lengths the exporter may have worked out an attribute, and what that would be.
    Ints doubted;
    const char* doubt = nullptr;

    [[nodiscard]] static Int label(const List<Ints>& labels, Int index, Int axis) {
        return index < labels.count() && axis < labels[index].count() ? labels[index][axis] : across;
    }
    /// The axis that has the label, if any.
    [[nodiscard]] static std::optional<Int> axis_of(const List<Ints>& labels, Int index, Int label) {
        for (Int axis = 0; label != across && index < labels.count() && axis < labels[index].count(); ++axis) {
            if (labels[index][axis] == label) return axis;
        }
        return std::nullopt;
    }
};

/// What is known of a graph's values.
class KnownValues {
public:
    virtual const Tensor& tensor(ValueId value) = 0;
    /// The dim at the sizes that the model was exported with, where those are known.
    virtual std::optional<Int> at_export(Dim dim) = 0;

protected:
    ~KnownValues() = default;
};

/// A node as a flow rule sees it. Reading what is absent or unknown throws `Undecided`.
struct NodeView {
    const Graph& graph;
    const Node& node;
    KnownValues& values;

    [[nodiscard]] Int input_count() const { return std::ssize(node.inputs); }
    [[nodiscard]] bool has_input(Int index) const {
        return index < input_count() && node.inputs[static_cast<std::size_t>(index)] != absent;
    }
    [[nodiscard]] const Tensor& input(Int index) const {
        if (!has_input(index)) throw_undecided("an input is missing");
        return values.tensor(node.inputs[static_cast<std::size_t>(index)]);
    }
    [[nodiscard]] Int rank(Int index) const { return input(index).rank(); }
};

using FlowRule = AxisFlow (*)(const NodeView&);

}  // namespace shapeproof::core::repair
