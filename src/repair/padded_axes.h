#pragma once

#include <map>

#include "dim/symbols.h"
#include "query/oracle.h"
#include "repair/toolkit.h"

namespace shapeproof::core::repair {

/// Finds the axes whose positions follow those of a padded input axis, so that the padding's share is at their end.
/// This is a forward data-flow analysis, with the dims taken at one point at which the graph runs.
///
/// Invariant: an axis is only said to follow where every node on some path to it is known to keep the order.
/// Example: [3, h] flattened to [3 * h] has three runs along h, so it doesn't follow. [h, 3] flattened does.
class PaddedAxes final : private KnownValues {
public:
    PaddedAxes(Oracle& oracle, Symbols padded, const Point& point);
    PaddedAxes(const PaddedAxes&) = delete;
    PaddedAxes& operator=(const PaddedAxes&) = delete;
    ~PaddedAxes() = default;

    [[nodiscard]] bool follows(ValueId value, Int axis, const Atom& symbol) const;

private:
    /// The axis consists of `runs` parts, and each goes along the symbol's positions in their order.
    struct Mark {
        const Atom* symbol = nullptr;
        Int runs = 1;

        bool operator==(const Mark&) const = default;
    };
    using Marks = std::vector<Mark>;

    const Tensor& tensor(ValueId value) override { return oracle_.engine().value(value).tensor; }
    std::optional<Int> at_export(Dim /*dim*/) override { return std::nullopt; }

    [[nodiscard]] Marks marks_of(ValueId value, Int axis) const;
    void add(ValueId value, Int axis, const Marks& marks);
    [[nodiscard]] bool is_padded(Dim dim) const;
    void regroup(ValueId operand, ValueId result);
    Marks across_axis(const Node& node, const AxisFlow& flow, ValueId result, Int axis);

    Oracle& oracle_;
    Symbols padded_;
    Evaluator at_;
    std::map<std::pair<ValueId, Int>, Marks> marks_;
};

}  // namespace shapeproof::core::repair
