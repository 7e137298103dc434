#include "rules/values/columns.h"

#include <algorithm>

#include "rules/values/contents.h"
#include "rules/values/derivation.h"

namespace shapeproof::core {
namespace {

using Columns = std::vector<std::optional<Interval>>;

constexpr Int most_columns = 16;

bool has_columns(const Tensor& x) {
    return x.derivation && !x.derivation->columns.empty() && !x.dims.empty() &&
           x.dims.back().is(std::ssize(x.derivation->columns));
}

/// For a tensor with a constant last axis.
Columns columns_of(const Tensor& x) {
    if (has_columns(x)) return x.derivation->columns;
    const auto [least, greatest] = limits_of(x);
    Columns columns(static_cast<std::size_t>(x.dims.back().offset()));
    if (least && greatest) std::ranges::fill(columns, Interval{*least, *greatest});
    return columns;
}

std::optional<Interval> column_hull(const std::optional<Interval>& a, const std::optional<Interval>& b) {
    return a && b ? std::optional(Interval{std::min(a->lo, b->lo), std::max(a->hi, b->hi)}) : std::nullopt;
}

void set_columns(Tensor& result, Columns columns) {
    if (std::ranges::none_of(columns, [](const auto& column) { return column.has_value(); })) return;
    result.derivation = std::make_shared<const Derivation>(Derivation{.columns = std::move(columns)});
}

}  // namespace

void join_columns(Tensor& result, const List<const Tensor*>& parts, Int axis) {
    const auto is_narrow = [](const Tensor* part) {
        return part->dims.back().constant().value_or(int_max) <= most_columns;
    };
    if (result.rank() < 2 || !is_narrow(&result) || !std::ranges::all_of(parts, is_narrow)) return;
    Columns columns = columns_of(*parts[0]);
    for (Int i = 1; i < parts.count(); ++i) {
        const Columns more = columns_of(*parts[i]);
        if (axis == result.rank() - 1) {
            columns.insert(columns.end(), more.begin(), more.end());
        } else if (more.size() == columns.size()) {
            std::ranges::transform(columns, more, columns.begin(), column_hull);
        } else {
            return;
        }
    }
    set_columns(result, std::move(columns));
}

void keep_columns(Tensor& result, const Tensor& x) {
    if (has_columns(x)) set_columns(result, x.derivation->columns);
}

void bound_by_columns(Tensor& result, const Tensor& x, const Shape& positions) {
    if (!has_columns(x) || positions.empty()) return;
    const Columns& columns = x.derivation->columns;
    const auto column_at = [&](Dim position) -> std::optional<Interval> {
        const Int count = std::ssize(columns);
        const Int place = position.constant().value_or(count);
        if (place < -count || place >= count) return std::nullopt;
        return columns[static_cast<std::size_t>(place < 0 ? place + count : place)];
    };
    std::optional<Interval> all = column_at(positions[0]);
    for (const Dim position : positions) all = column_hull(all, column_at(position));
    if (all) set_bounds(result, {all->lo, all->hi});
}

}  // namespace shapeproof::core
