#include "rules/tensor/concat.h"

#include <algorithm>

#include "rules/shape/checks.h"
#include "rules/tensor/reshape.h"
#include "rules/tensor/slice.h"
#include "rules/values/columns.h"
#include "rules/values/contents.h"

namespace shapeproof::core {
namespace {

bool agree_outside(const Shape& a, const Shape& b, Int axis) {
    for (Int other = 0; other < a.count(); ++other) {
        if (other != axis && !a[other].is(b[other])) return false;
    }
    return true;
}

void require_agreement(Op& op, const Shape& reference, const Shape& part, Int axis, Cond excused) {
    for (Int other = 0; other < part.count(); ++other) {
        const Dim a = reference[other];
        const Dim b = part[other];
        if (other == axis || a.is(b)) continue;
        op.require(excused || a == b, "the inputs must agree outside axis {}, but axis {} is {} and {}", axis, other, a,
                   b);
        if (excused.is_false()) continue;
        op.require_portable(a == b, "even empty inputs must agree outside axis {}, but axis {} is {} and {}", axis,
                            other, a, b);
        op.warn_if_accidental(a == b, "axis {} is {} and {}, which goes unchecked only because an input is empty",
                              other, a, b);
    }
}

/// A kernel that skips empty operands may still refuse one of another rank, so that case is unknown.
[[noreturn]] void refuse_ranks(Op& op, const Operands& parts, const Tensor& odd, EmptyOperands empty) {
    Cond excused = false;
    if (empty == EmptyOperands::unchecked) {
        for (const Tensor* part : parts) excused = excused || is_empty(part->shape());
    }
    op.require(excused, "the inputs must have the same rank, but have ranks {} and {}", parts[0]->rank(), odd.rank());
    op.give_up("the inputs differ in rank, and one may be empty");
}

/// The dims of the first operand that isn't empty, or else of the first. The others that aren't empty must agree.
Shape agree_unless_empty(Op& op, const Operands& parts, Int axis, bool& all_checked) {
    List<Cond> empty;
    for (const Tensor* part : parts) {
        const Cond condition = is_empty(part->dims);
        empty.push_back(op.proves(!condition) ? false : condition);
    }
    const auto is_filled = [](Cond condition) { return condition.is_false(); };
    all_checked = std::ranges::all_of(empty, is_filled);
    Shape reference = parts[0]->dims;
    if (const auto filled = std::ranges::find_if(empty, is_filled); filled != empty.end()) {
        reference = parts[filled - empty.begin()]->dims;
    } else {
        for (Int i = parts.count() - 1; i >= 0; --i) {
            for (Int other = 0; other < reference.count(); ++other) {
                if (other != axis) reference[other] = select(empty[i], reference[other], parts[i]->dims[other]);
            }
        }
    }
    for (Int i = 0; i < parts.count(); ++i) require_agreement(op, reference, parts[i]->dims, axis, empty[i]);
    return reference;
}

template <class Element>
std::optional<List<Element>> joined_elements(const Operands& parts,
                                             std::optional<List<Element>> TrackedValues::* member, Int rows) {
    for (const Tensor* part : parts) {
        if (!(part->*member)) return std::nullopt;
    }
    List<Element> result;
    for (Int row = 0; row < rows; ++row) {
        for (const Tensor* part : parts) {
            const List<Element>& elements = *(part->*member);
            const Int width = elements.count() / rows;
            result.insert(result.end(), elements.begin() + row * width, elements.begin() + (row + 1) * width);
        }
    }
    return result;
}

void add_columns(ElementBounds& result, const Operands& parts, const List<ElementBounds>& all_bounds) {
    if (parts.count() > limits::rank) return;
    if (!std::ranges::all_of(parts, [](const Tensor* part) { return part->dims.back().is(1); })) return;
    for (const ElementBounds& bounds : all_bounds) {
        result.column_least.push_back(bounds.least);
        result.column_greatest.push_back(bounds.greatest);
    }
}

std::optional<ElementBounds> joined_bounds(Op& op, const Operands& parts, Int axis) {
    List<ElementBounds> all_bounds;
    std::optional<ElementBounds> result;
    for (const Tensor* part : parts) {
        auto bounds = element_bounds_of(*part);
        if (!bounds) return std::nullopt;
        if (!result && op.proves(part->dims[axis] >= 1)) result = shuffled(*bounds);
        all_bounds.push_back(std::move(*bounds));
    }
    if (!result) result = subset(all_bounds[0]);
    bool attained = std::ranges::any_of(parts, [&](const Tensor* part) { return op.proves(part->dims[axis] >= 1); });
    for (Int i = 0; i < parts.count(); ++i) {
        // The bounds of an empty operand mean nothing.
        const Cond counts = parts[i]->dims[axis] >= 1;
        result->least = select(counts, min(result->least, all_bounds[i].least), result->least);
        result->greatest = select(counts, max(result->greatest, all_bounds[i].greatest), result->greatest);
        attained = attained && all_bounds[i].attained;
    }
    result->attained = attained;
    if (axis == parts[0]->rank() - 1) add_columns(*result, parts, all_bounds);
    return result;
}

void join_contents(Op& op, const Operands& parts, Int axis, Tensor& result) {
    if (tracked_count(result.dims, result.type)) {
        Int rows = 1;
        for (Int outer = 0; outer < axis; ++outer) rows *= result.dims[outer].offset();
        result.elements = joined_elements(parts, &Tensor::elements, rows);
        result.reals = joined_elements(parts, &Tensor::reals, rows);
        if (is_tracked(result)) return;
    }
    if (auto bounds = joined_bounds(op, parts, axis)) return set_bounds(result, std::move(*bounds));
    join_columns(result, parts, axis);
}

/// A short list with some untracked parts, such as a shape with one entry from data, keeps the other entries.
void join_mixed_list(Op& op, const Operands& parts, Tensor& result) {
    if (result.elements || result.rank() != 1 || !is_integer(result.type)) return;
    if (tracked_count(result.dims, result.type).value_or(int_max) > limits::rank) return;
    if (std::ranges::none_of(parts, [](const Tensor* part) { return part->elements.has_value(); })) return;
    if (!std::ranges::all_of(parts, [](const Tensor* part) { return part->dims[0].is_constant(); })) return;
    result.bounds.reset();
    result.elements.emplace();
    for (const Tensor* part : parts) result.elements->append(op.elements_of(*part));
}

}  // namespace

Operands inputs_of(Op& op) {
    Operands operands;
    operands.reserve(static_cast<std::size_t>(op.input_count()));
    for (Int i = 0; i < op.input_count(); ++i) operands.push_back(&op.input(i));
    return operands;
}

Operands operands_of(const List<Tensor>& tensors) {
    Operands operands;
    for (const Tensor& tensor : tensors) operands.push_back(&tensor);
    return operands;
}

Tensor concatenated(Op& op, const Operands& parts, Int axis, EmptyOperands empty) {
    op.require(!parts.empty(), "there must be an input to join");
    const Tensor& first = *parts[0];
    axis = op.axis(axis, first.rank());
    Shape lengths;
    lengths.reserve(parts.size());
    bool identical = true;
    for (const Tensor* part : parts) {
        if (part->rank() != first.rank()) refuse_ranks(op, parts, *part, empty);
        lengths.push_back(part->dims[axis]);
        identical = identical && agree_outside(first.dims, part->dims, axis);
    }
    // Adding many one by one would keep each partial sum.
    const Dim length = lengths.count() == 2 ? lengths[0] + lengths[1] : sum(lengths);
    Tensor result(first.type, first.dims);
    bool all_checked = true;
    if (!identical && empty == EmptyOperands::unchecked) {
        result.dims = agree_unless_empty(op, parts, axis, all_checked);
    } else if (!identical) {
        for (const Tensor* part : parts) require_agreement(op, first.dims, part->dims, axis, false);
    }
    result.dims[axis] = length;
    // An unchecked operand may leave a gap that nothing fills.
    if (all_checked) join_contents(op, parts, axis, result);
    join_mixed_list(op, parts, result);
    return result;
}

Tensor stacked(Op& op, const Operands& parts, Int axis, EmptyOperands empty) {
    List<Tensor> layers;
    for (const Tensor* part : parts) layers.push_back(unsqueezed(op, *part, {axis}));
    return concatenated(op, operands_of(layers), axis, empty);
}

List<Tensor> split(Op& op, const Tensor& x, Int axis, const Shape& sizes) {
    axis = op.axis(axis, x.rank());
    for (const Dim size : sizes) op.require(size >= 0, "a part's size must not be negative, but is {}", size);
    const Dim total = sum(sizes);
    op.require(total == x.dims[axis], "the parts add up to {}, but axis {} is {}", total, axis, x.dims[axis]);
    List<Tensor> parts;
    parts.reserve(sizes.size());
    Dim first = 0;
    for (const Dim size : sizes) {
        parts.push_back(sliced(x, axis, {first, size}));
        first += size;
    }
    return parts;
}

List<Tensor> split_evenly(Op& op, const Tensor& x, Int axis, Int parts) {
    axis = op.axis(axis, x.rank());
    const Dim length = x.dims[axis];
    op.require(parts >= 1 && divides(parts, length), "axis {} is {}, which doesn't split into {} equal parts", axis,
               length, parts);
    const Dim size = exact_div(length, parts);
    List<Tensor> result;
    for (Int i = 0; i < parts; ++i) result.push_back(sliced(x, axis, {size * i, size}));
    return result;
}

}  // namespace shapeproof::core
