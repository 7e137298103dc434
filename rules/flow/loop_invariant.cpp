#include "rules/flow/loop_invariant.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "dim/nodes.h"
#include "op/identity.h"
#include "rules/tensor/sequence.h"

namespace shapeproof::core {
namespace {

bool has_items(const Tensor& value) { return value.kind == ValueKind::sequence || value.kind == ValueKind::optional; }
Int size_count(const Tensor& value) { return has_items(value) ? 1 : value.dims.count(); }

Shape numbers_of(const Tensor& value) {
    if (has_items(value)) return {value.length};
    return value.elements ? joined(value.dims, *value.elements) : value.dims;
}

void set_numbers(Tensor& value, const Shape& numbers) {
    if (has_items(value)) {
        value.length = numbers[0];
        return;
    }
    if (value.elements) value.elements = numbers.from(value.dims.count());
    value.dims = numbers.slice(0, value.dims.count());
}

template <class Contents>
bool drop_unless_kept(Contents& contents, const Contents& next, bool same_shape) {
    if (!contents || (same_shape && next && identical(*contents, *next))) return false;
    contents.reset();
    return true;
}

bool same_listed_shapes(const Tensor& a, const Tensor& b) {
    const auto same = [](const Tensor& x, const Tensor& y) {
        return x.kind == ValueKind::tensor && x.ranked && y.ranked && identical(x.dims, y.dims);
    };
    return !a.uniform && !b.uniform && std::equal(a.items.begin(), a.items.end(), b.items.begin(), b.items.end(), same);
}

bool takes_origin(Tensor& value, const Tensor& next) {
    if (value.origin == Origin::data || next.origin != Origin::data) return false;
    value.origin = Origin::data;
    return true;
}

/// The size of the last item of `next`, if all the others are like those of `before`.
std::optional<Dim> last_chunk(Op& op, const Tensor& before, const Tensor& next) {
    if (!next.cut || before.items.empty() || !op.proves(same_dims(before.items[0].dims, next.items[0].dims)))
        return std::nullopt;
    return next.cut->total - next.cut->chunk * (next.length - 1);
}

/// Small enough that a product of two doesn't overflow.
bool is_modest(Int number) { return number <= INT32_MAX; }

}  // namespace

Dim new_size(Op& op, Dim least, Dim greatest, bool from_data) {
    if (from_data) return op.symbols().data_dependent(least, greatest);
    return op.symbols().unknown_number("a size changes in a loop, and not by a fixed step", least, greatest, {});
}

Trip Trip::next(Op& op) {
    Trip trip;
    trip.start_ = op.symbols().unknown_number("a trip of a loop starts", 0, 1, {});
    return trip;
}

Trip Trip::any_of(Op& op, Dim trips) {
    Trip trip = next(op);
    trip.number = op.flow().begin_loop(trips);
    return trip;
}

bool Trip::made(Dim dim) const {
    const Shape symbols = symbols_of(dim);
    return std::any_of(symbols.begin(), symbols.end(),
                       [&](Dim symbol) { return !symbol.is(number) && symbols_of(symbol + start_)[0].is(start_); });
}

LoopInvariant::LoopInvariant(Tensor initial) : initial_(std::move(initial)) {
    initial_.derivation.reset();
    if (initial_.elements) initial_.bounds.reset();
    if (has_items(initial_)) {
        for (Tensor& item : initial_.items) item = outline_of(item);
    }
    numbers_.resize(numbers_of(initial_).size());
}

Shape LoopInvariant::steps() const {
    Shape steps;
    for (const Number& number : numbers_) steps.push_back(summary_of(number.step).inputs_only() ? number.step : 0);
    return steps;
}

void LoopInvariant::guess_steps(const Shape& steps) {
    for (Int i = 0; i < std::min(numbers_.count(), steps.count()); ++i) {
        if (!steps[i].is(0)) numbers_[i] = {Number::Form::stepping, steps[i]};
    }
}

void LoopInvariant::forget() {
    Tensor unknown;
    unknown.type = initial_.type;
    unknown.origin = joint_origin(initial_.origin, Origin::sizes);
    initial_ = unknown;
    numbers_.clear();
    chunk_.reset();
    closed_ = false;
}

Tensor LoopInvariant::assumed(Op& op, Dim trip) const { return value(op, trip, {}, Use::assumed); }

Tensor LoopInvariant::before_trip(Op& op, Dim trip, Dim trips) const { return value(op, trip, trips, Use::on_trip); }

Tensor LoopInvariant::at_end(Op& op, Dim trips) const {
    Tensor result = value(op, trips, trips, Use::at_end);
    if (chunk_) {
        const Dim usual = result.items[0].dims[std::countr_zero(chunk_axis_)];
        result.varying_axes = chunk_axis_;
        result.cut = Cut{usual, usual * (result.length - 1) + chunk_->on_last_of(trips)};
    }
    if (lost_contents_ && depends_on_data(op, trips)) result.origin = Origin::data;
    return result;
}

Tensor LoopInvariant::value(Op& op, Dim trips, Dim most_trips, Use use) const {
    const bool at_end = use == Use::at_end;
    Shape numbers = numbers_of(initial_);
    for (Int i = 0; i < numbers.count(); ++i) {
        const Number& number = numbers_[i];
        if (number.form != Number::Form::bounded) {
            numbers[i] += number.step * trips;
            if (at_end && number.uneven) numbers[i] += number.uneven->on_last_of(trips) - number.step;
            continue;
        }
        const bool from_data = number.from_data || (at_end && depends_on_data(op, trips));
        numbers[i] = use == Use::assumed ? new_size(op, number.positive ? 1 : 0, int_max, from_data)
                                         : bounded(op, i, at_end ? trips : 0, most_trips, from_data);
    }
    Tensor result = initial_;
    set_numbers(result, numbers);
    return result;
}

Dim LoopInvariant::bounded(Op& op, Int index, Dim least_trips, Dim most_trips, bool from_data) const {
    const Dim start = numbers_of(initial_)[index];
    const Number& number = numbers_[index];
    const bool few_trips = is_modest(most_trips.range().hi);
    Dim least = number.change.lo >= 0 ? start : min(start, std::max<Int>(number.next.lo, 0));
    if (number.change.lo > 0 && is_modest(number.change.lo) && few_trips) least += number.change.lo * least_trips;
    if (number.positive) least = op.simplify(max(least, 1));
    Dim greatest = int_max;
    if (number.change.hi <= 0) {
        greatest = start;
    } else if (is_modest(number.change.hi) && few_trips) {
        greatest = start + number.change.hi * most_trips;
    } else if (number.next.has_hi()) {
        greatest = max(start, number.next.hi);
    }
    return new_size(op, least, greatest, from_data);
}

bool LoopInvariant::weaken(Op& op, const Trip& trip, const Tensor& before, const Tensor& next) {
    bool weakened = weaken_structure(op, trip, next);
    const Shape from = numbers_of(before);
    const Shape to = numbers_of(next);
    numbers_.resize(numbers_of(initial_).size());
    for (Int i = 0; i < numbers_.count(); ++i) weakened |= weaken_number(op, i, trip, from[i], to[i]);

    const auto is_bounded = [](const Number& number) { return number.form == Number::Form::bounded; };
    const auto elements = numbers_.begin() + size_count(initial_);
    const bool resized =
        std::any_of(numbers_.begin(), elements, [](const Number& size) { return size.form != Number::Form::fixed; });
    if (std::any_of(numbers_.begin(), elements, is_bounded)) closed_ = false;
    if (initial_.elements && (resized || std::any_of(elements, numbers_.end(), is_bounded))) {
        if (std::any_of(elements, numbers_.end(), [](const Number& number) { return number.from_data; })) {
            initial_.origin = Origin::data;
        }
        initial_.elements.reset();
        numbers_.erase(elements, numbers_.end());
        lost_contents_ = weakened = true;
    }
    return weakened;
}

bool LoopInvariant::Uneven::is_before_last(Op& op, Dim usual, Dim trips) const {
    // Counted back from the last trip but one, the claim needs only that the trip's symbol is not negative.
    return (!trips.is(int_max) && op.proves(substitute(amount, trip, trips - 2 - trip) == usual)) ||
           op.proves(trip >= trips - 1 || amount == usual);
}

bool LoopInvariant::confirm_steps(Op& op, Dim trips) {
    bool weakened = false;
    for (Number& number : numbers_) {
        if (!number.uneven || number.uneven->is_before_last(op, number.step, trips)) continue;
        number.uneven.reset();
        number.form = Number::Form::bounded;
        weakened = true;
    }
    if (chunk_ && !chunk_->is_before_last(op, initial_.items[0].dims[std::countr_zero(chunk_axis_)], trips)) {
        chunk_.reset();
        initial_.varying_axes |= chunk_axis_;
        closed_ = false;
        weakened = true;
    }
    return weakened;
}

bool LoopInvariant::weaken_structure(Op& op, const Trip& trip, const Tensor& next) {
    const bool knows_shape = initial_.kind != ValueKind::tensor || initial_.ranked;
    const bool same_rank =
        has_items(next) || (next.ranked == initial_.ranked && next.dims.size() == initial_.dims.size());
    const bool retyped = next.kind == ValueKind::tensor && next.type != initial_.type &&
                         next.type != ElementType::unknown && initial_.type != ElementType::unknown;
    if (retyped) initial_.type = ElementType::unknown;
    const bool reshaped = retyped || (knows_shape && (next.kind != initial_.kind || !same_rank));
    if (reshaped) forget();
    return (has_items(initial_) ? weaken_items(op, trip, next) : weaken_contents(next)) || reshaped;
}

bool LoopInvariant::weaken_items(Op& op, const Trip& trip, const Tensor& next) {
    if (same_listed_shapes(initial_, next)) {
        bool weakened = false;
        for (Int i = 0; i < next.items.count(); ++i) weakened |= takes_origin(initial_.items[i], next.items[i]);
        return weakened;
    }
    if (!initial_.uniform) {
        if (initial_.items.empty()) {
            // What the items look like shows after a trip.
            initial_.items.emplace_back().type = initial_.type;
            closed_ = false;
        }
        initial_ = as_uniform(op, initial_);
        return true;
    }
    if (initial_.kind == ValueKind::optional && !initial_.items.empty() &&
        initial_.items[0].kind != ValueKind::tensor) {
        forget();
        return true;
    }
    if (initial_.surely_varies && !next.surely_varies) {
        initial_.surely_varies = false;
        return true;
    }
    const std::uint64_t varying = initial_.varying_axes;
    chunk_.reset();
    Tensor covered = next;
    if (const auto last = varying == 0 ? last_chunk(op, initial_, next) : std::nullopt; last && !trip.made(*last)) {
        chunk_ = Uneven{op.simplify(*last), trip.number};
        chunk_axis_ = std::exchange(covered.varying_axes, 0);
    }
    const bool weakened = cover_items(op, initial_, covered);
    if (initial_.varying_axes != varying || !initial_.items[0].ranked) closed_ = false;
    if (initial_.kind == ValueKind::optional && initial_.varying_axes != 0) forget();
    return weakened;
}

bool LoopInvariant::weaken_contents(const Tensor& next) {
    const bool same_shape = identical(initial_.dims, next.dims);
    bool lost = drop_unless_kept(initial_.reals, next.reals, same_shape);
    lost |= drop_unless_kept(initial_.bounds, next.bounds, same_shape);
    if (initial_.elements && (!next.elements || next.elements->size() != initial_.elements->size())) {
        initial_.elements.reset();
        lost = true;
    }
    lost_contents_ |= lost;
    return takes_origin(initial_, next) || lost;
}

bool LoopInvariant::weaken_number(Op& op, Int index, const Trip& trip, Dim before, Dim next) {
    Number& number = numbers_[index];
    number.uneven.reset();
    if (number.form != Number::Form::bounded && op.proves(next == before + number.step)) return false;
    const Number::Form form = number.form;
    const Dim change = op.simplify(next - before);
    if (form == Number::Form::fixed && !trip.made(change)) {
        number.form = Number::Form::stepping;
        number.step = substitute(change, trip.number, 0);
        return true;
    }
    if (form == Number::Form::stepping && !trip.made(change)) {
        // The first trip may be the last too, so a full step is the greatest one.
        if (const Int full = op.bounds(change).hi; !number.step.is_constant() && is_modest(full)) {
            number.step = full;
            return true;
        }
        number.uneven = Uneven{change, trip.number};
        return false;
    }
    const bool turns_to_data = !number.from_data && depends_on_data(op, next);
    const bool was_positive =
        form == Number::Form::bounded ? number.positive : op.proves(numbers_of(initial_)[index] >= 1);
    // On the step that gives up the closed form, the claim is only made; the next one tests it.
    number.positive = was_positive && (form != Number::Form::bounded || op.proves(next >= 1));
    number.form = Number::Form::bounded;
    number.from_data |= turns_to_data;
    number.change = op.bounds(change);
    number.next = op.bounds(next);
    return turns_to_data || form != Number::Form::bounded || number.positive != was_positive;
}

}  // namespace shapeproof::core
