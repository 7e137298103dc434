#include "rules/flow/control_flow.h"

#include <algorithm>

#include "dim/nodes.h"
#include "rules/flow/loop_invariant.h"
#include "rules/flow/trip_count.h"
#include "rules/tensor/sequence.h"

namespace shapeproof::core {
namespace {

/// A loop of a constant number of trips up to this is unrolled if it has no closed form.
constexpr Int unrolled_trips = 8;
/// So is one that ends within this many trips at every size, as one does that halves or doubles a size.
constexpr Int trips_to_halve_any_size = 34;
/// Steps of the induction, after which whatever still changes is given up.
constexpr Int patient_steps = 8;
/// Exporters write a `while` as a loop of 2^63 - 1 trips. A limit from here up is never reached.
constexpr Int endless = Int{1} << 62;

struct TripResults {
    Tensor condition;
    List<Tensor> carried;
    List<Tensor> further;
};

/// What induction shows about the trips that are left.
struct Plan {
    List<LoopInvariant> invariants;
    std::optional<Dim> trips;
    /// Set if the plan is for only so many trips, each of which another follows.
    std::optional<Dim> early_trips;
    bool stops_on_data = false;
    bool must_fail = false;
    bool has_further_results = true;

    [[nodiscard]] bool is_closed() const {
        const auto closed = [](const LoopInvariant& invariant) { return invariant.is_closed(); };
        return !must_fail && (trips || stops_on_data) && std::all_of(invariants.begin(), invariants.end(), closed);
    }
};

/// Whether a runtime may know the shape that a trip leaves, but not the one that it starts with. A dim that is constant
/// here may be symbolic in the file, so only the body's declaration rules that out.
bool may_become_static(const DeclaredType* before, const Tensor& next) {
    const auto is_size = [](const DeclaredDim& dim) { return dim.size >= 0; };
    const bool was_static = before != nullptr && before->ranked && std::ranges::all_of(before->dims, is_size);
    return next.ranked && std::ranges::all_of(next.dims, &Dim::is_constant) && !was_static;
}

/// Its dims' cases multiply from trip to trip, so unrolling would run out of time.
bool is_tangled(const Tensor& value) {
    return std::ranges::any_of(value.dims,
                               [](Dim dim) { return summary_of(dim).pieces > 4 * trips_to_halve_any_size; });
}

/// Afterwards a list's items have the very same dims, or are known to differ.
void compare_items(Op& op, Tensor& list) {
    if (list.kind != ValueKind::sequence || list.uniform || list.items.count() < 2) return;
    Cond alike = true;
    for (const Tensor& item : list.items) {
        if (!item.ranked) return;
        alike = alike && same_dims(item.dims, list.items[0].dims);
    }
    if (!summary_of(alike).inputs_only()) return;
    if (op.branch(alike)) {
        for (Tensor& item : list.items) item.dims = list.items[0].dims;
    } else {
        list = as_uniform(op, list);
        list.surely_varies = true;
    }
}

/// Follows a loop that has a first trip.
class LoopRun {
public:
    LoopRun(Op& op, const Loop& loop, Dim most) : op_(op), loop_(loop), most_(most), results_{0, loop.carried, {}} {}

    LoopResults finish() {
        Plan plan = induce();
        if (!plan.is_closed()) {
            if (takes_last_trip_apart(plan)) return std::move(results_);
            // The first trip often differs from the rest: it broadcasts a dim of 1, or replaces a placeholder.
            for (Int left = trips_to_unroll(plan); left > 0; --left) {
                if (!take_one_trip()) return std::move(results_);
            }
            if (loop_.compares_items) {
                for (Tensor& value : results_.carried) compare_items(op_, value);
            }
            plan = induce();
            if (!plan.is_closed() && takes_last_trip_apart(plan)) return std::move(results_);
        }
        take_other_trips(plan);
        return std::move(results_);
    }

private:
    [[nodiscard]] Dim most_left() const { return most_.is(int_max) ? most_ : most_ - results_.trips; }

    [[nodiscard]] TripResults parted(const List<Tensor>& all) const {
        const Int first = loop_.yields_condition ? 1 : 0;
        const Int end = first + loop_.carried.count();
        return {first == 1 ? all[0] : Tensor(), all.slice(first, end), all.from(end)};
    }

    [[nodiscard]] bool becomes_static(Int index, const TripResults& trip) const {
        return may_become_static(op_.flow().declared_argument(loop_.body, index), trip.carried[index]);
    }

    Cond goes_on(const TripResults& trip) { return loop_.yields_condition ? first_is_true(op_, trip.condition) : true; }

    /// The body of a loop that lies so deep is analysed many times, and only to find the invariants around it.
    [[nodiscard]] bool is_deep_in_trials() const { return op_.flow().open_trials() >= 2; }

    [[nodiscard]] Plan first_plan() const {
        Plan plan;
        for (const Tensor& value : results_.carried) plan.invariants.emplace_back(value);
        return plan;
    }

    /// The steps that were found last time most often hold again, which takes one trial to show and not two.
    std::optional<Plan> earlier_plan() {
        LoopNotes* notes = op_.flow().notes_on(loop_.body);
        if (notes == nullptr || notes->were_wrong || notes->steps.empty() || !is_deep_in_trials()) return std::nullopt;
        Plan plan = first_plan();
        for (Int i = 0; i < plan.invariants.count(); ++i) plan.invariants[i].guess_steps(notes->steps[i]);
        notes->were_wrong = weakens(plan, false) || !plan.is_closed();
        return notes->were_wrong ? std::nullopt : std::optional(std::move(plan));
    }

    Plan induce() {
        if (std::optional<Plan> earlier = earlier_plan()) return std::move(*earlier);
        Plan plan = first_plan();
        // Once nothing is known of any value, only an origin can change, and only once.
        for (Int step = 0; weakens(plan, step >= patient_steps);) ++step;
        if (LoopNotes* notes = op_.flow().notes_on(loop_.body)) {
            notes->steps.clear();
            for (const LoopInvariant& invariant : plan.invariants) notes->steps.push_back(invariant.steps());
        }
        return plan;
    }

    /// How many trips to analyse one by one: all if they are few, or else the first.
    Int trips_to_unroll(const Plan& plan) {
        if (most_.is_constant() && op_.proves(most_ <= unrolled_trips)) return unrolled_trips;
        if (plan.trips)
            return plan.trips->is_constant() && op_.proves(*plan.trips <= unrolled_trips) ? unrolled_trips : 1;
        return !plan.stops_on_data && !plan.must_fail && ends_soon() ? trips_to_halve_any_size : 1;
    }

    /// Only a guess, which the unrolling then bears out or not.
    bool ends_soon() {
        List<Tensor> values = results_.carried;
        try {
            for (Int trip = 0; trip < trips_to_halve_any_size; ++trip) {
                const auto tried = op_.flow().try_out(loop_.body, loop_.arguments(op_, trip, std::move(values)));
                if (!tried) return true;
                TripResults next = parted(*tried);
                const Cond more = goes_on(next);
                if (op_.proves(!more)) return true;
                if (!summary_of(more).inputs_only() || std::ranges::any_of(next.carried, is_tangled)) return false;
                values = std::move(next.carried);
            }
        } catch (const Undecided&) {
            return false;
        }
        return false;
    }

    /// The last trip often differs from the rest: it gets a shorter chunk. Takes all trips if that closes the plan.
    bool takes_last_trip_apart(const Plan& whole) {
        if (!whole.trips || whole.must_fail || loop_.keeps_shapes || !op_.proves(*whole.trips < endless)) return false;
        Plan early{.early_trips = *whole.trips - 1};
        if (op_.proves(*early.early_trips <= 1)) return false;
        for (const Tensor& value : results_.carried) early.invariants.emplace_back(value);
        for (Int step = 0; weakens(early, step >= patient_steps);) ++step;
        if (!early.is_closed()) return false;
        if (op_.branch(*early.early_trips > 0)) take_other_trips(early);
        run_next_trip();
        return true;
    }

    /// One step of the induction. The plan is proved once this says no.
    bool weakens(Plan& plan, bool impatient) {
        const Trip trip = Trip::any_of(op_, plan.early_trips.value_or(most_left()));
        List<Tensor> before;
        for (const LoopInvariant& invariant : plan.invariants) before.push_back(invariant.assumed(op_, trip.number));
        const auto tried = op_.flow().try_out(loop_.body, loop_.arguments(op_, results_.trips + trip.number, before));
        plan.must_fail = !tried;
        bool weakened = false;
        if (tried) {
            TripResults next = parted(*tried);
            plan.has_further_results = !next.further.empty();
            for (Int i = 0; i < before.count(); ++i) {
                if (loop_.keeps_shapes) keep_shape(next.carried[i], before[i]);
                if (!plan.invariants[i].weaken(op_, trip, before[i], next.carried[i])) continue;
                if (impatient) plan.invariants[i].forget();
                weakened = true;
            }
            if (!weakened) {
                count_trips(plan, goes_on(next), trip);
                const Dim trips = plan.trips.value_or(most_left());
                for (LoopInvariant& invariant : plan.invariants) weakened |= invariant.confirm_steps(op_, trips);
                if (weakened) plan.trips.reset();
            }
        }
        op_.flow().end_loop();
        return weakened;
    }

    static void keep_shape(Tensor& next, const Tensor& before) {
        if (!before.ranked || (next.ranked && same_dims(next.dims, before.dims).is_true())) return;
        const Origin origin = next.origin;
        next = before.without_contents();
        next.origin = origin;
    }

    void count_trips(Plan& plan, Cond condition, const Trip& trip) {
        if (plan.early_trips) {
            plan.trips = plan.early_trips;
            return;
        }
        const Dim most = most_.is(int_max) ? endless : most_left();
        const Dim truth = select(condition, 1, 0);
        plan.stops_on_data = depends_on_data(op_, truth);
        if (op_.proves(condition)) {
            plan.trips = most;
        } else if (!trip.made(truth)) {
            plan.trips = trips_while(condition, trip.number, most);
        }
    }

    TripResults run_body(Dim trip, const List<Tensor>& before) {
        TripResults next = parted(op_.flow().run(loop_.body, loop_.arguments(op_, results_.trips + trip, before)));
        if (loop_.yields_condition) loop_.check_condition(op_, next.condition);
        for (Int i = 0; loop_.keeps_shapes && i < before.count(); ++i) {
            const Cond same = same_dims(next.carried[i].shape(), before[i].shape());
            const Cond may_change = becomes_static(i, next) ? most_ == 1 : Cond(false);
            op_.require(same || may_change, "the body must keep the shape of carried value {}", i);
            op_.inexact("one trip may change a carried value's shape, if the runtime can infer the new one",
                        !same && may_change);
        }
        return next;
    }

    TripResults run_next_trip() {
        TripResults next = run_body(0, results_.carried);
        for (Int i = 0; i < next.further.count(); ++i) gather(i, next.further[i], std::nullopt, 1);
        results_.carried = std::move(next.carried);
        results_.trips += 1;
        return next;
    }

    /// Says whether another follows.
    bool take_one_trip() {
        const Trip trip = Trip::next(op_);
        Cond more = goes_on(run_next_trip());
        // The other case runs the body again, which then makes other symbols.
        if (const Dim truth = select(more, 1, 0); trip.made(truth))
            more = new_size(op_, 0, 1, depends_on_data(op_, truth)) == 1;
        return op_.branch(more && most_left() > 0);
    }

    void take_other_trips(const Plan& plan) {
        if (plan.must_fail) {
            run_body(0, results_.carried);
            op_.give_up("the loop's body fails on some trip");
        }
        Dim trips = 0;
        if (plan.trips) {
            trips = *plan.trips;
            if (most_.is(int_max)) op_.require(trips < endless, "the loop must end, but its condition stays true");
        } else if (plan.stops_on_data) {
            trips = op_.symbols().data_dependent(1, most_left());
        } else {
            trips = op_.symbols().unknown_number("the loop's number of trips has no closed form", 1, most_left(), {});
            if (most_.is(int_max)) op_.take_for_granted("loops end");
        }
        const Trip trip = Trip::any_of(op_, trips);
        List<Tensor> before;
        for (const LoopInvariant& invariant : plan.invariants)
            before.push_back(invariant.before_trip(op_, trip.number, trips));
        // A trial drops what the body requires.
        const bool is_needed = plan.has_further_results || loop_.keeps_shapes || !is_deep_in_trials();
        const TripResults next = is_needed ? run_body(trip.number, before) : TripResults{};
        for (Int i = 0; i < next.further.count(); ++i) gather(i, next.further[i], trip, trips);
        op_.flow().end_loop();

        for (Int i = 0; i < before.count(); ++i) {
            results_.carried[i] = plan.invariants[i].at_end(op_, trips);
            if (loop_.keeps_shapes && becomes_static(i, next)) results_.carried[i].dims = next.carried[i].dims;
        }
        results_.trips += trips;
    }

    /// Adds a further result of `count` trips. Its dims may mention `trip`.
    void gather(Int index, const Tensor& result, const std::optional<Trip>& trip, Dim count) {
        Tensor items = uniform_sequence(result, count);
        for (Int axis = 0; trip && axis < result.dims.count(); ++axis) {
            const Dim size = op_.simplify(result.dims[axis]);
            const bool from_data = depends_on_data(op_, size);
            const Dim first =
                trip->made(size) ? new_size(op_, 0, int_max, from_data) : substitute(size, trip->number, 0);
            items.items[0].dims[axis] = first;
            if (loop_.steady != Loop::Steady::nothing || op_.proves(size == first)) continue;
            items.varying_axes |= axis_bit(axis);
            if (from_data) items.origin = Origin::data;
        }
        const bool is_new = index == results_.gathered.count();
        if (is_new) results_.gathered.push_back(items);
        Tensor& all = results_.gathered[index];
        all.length = results_.trips + count;
        if (loop_.steady == Loop::Steady::nothing) {
            cover_items(op_, all, items);
            return;
        }
        all.items[0].origin = joint_origin(all.items[0].origin, result.origin);
        require_steady(index, result, all.items[0], all.length == 1);
    }

    void require_steady(Int index, const Tensor& result, const Tensor& first, Cond only_trip) {
        if (!result.ranked || !first.ranked) {
            op_.inexact("a result of the loop's body has an unknown rank", !only_trip);
            return;
        }
        const Cond same_shape = only_trip || same_dims(result.dims, first.dims);
        const bool by_count = loop_.steady == Loop::Steady::element_count;
        op_.require(by_count ? same_shape || same_product(result.dims, first.dims) : same_shape,
                    "scan output {} must have the same shape on every trip", index);
        if (by_count)
            op_.require_portable(same_shape, "scan output {} keeps its element count but not its shape", index);
    }

    Op& op_;
    const Loop& loop_;
    /// `int_max` for no limit.
    Dim most_;
    LoopResults results_;
};

}  // namespace

void output_all(Op& op, List<Tensor> results) {
    for (Int i = 0; i < results.count(); ++i) op.output(i, std::move(results[i]));
}

Cond first_is_true(Op& op, const Tensor& condition) {
    if (condition.elements && !condition.elements->empty()) return (*condition.elements)[0] != 0;
    if (condition.bounds && op.proves(condition.bounds->least == condition.bounds->greatest)) {
        return condition.bounds->least != 0;
    }
    return op.number_from(condition, 0, 1) != 0;
}

Cond truth_of(Op& op, const Tensor& condition) {
    const Dim count = product(condition.shape());
    op.require(count == 1, "the condition must have one element, but has {}", count);
    return first_is_true(op, condition);
}

Cond truth_of_input(Op& op, Int index) {
    const Tensor& condition = op.input(index);
    if (condition.type != ElementType::boolean || !product(condition.shape()).is(1)) return truth_of(op, condition);
    return op.elements(index)[0] != 0;
}

LoopResults run_loop(Op& op, const Loop& loop) {
    const bool limited = loop.most_trips && loop.most_trips->range().lo < endless;
    const Dim most = limited ? *loop.most_trips : int_max;
    if (!op.branch(loop.enters && most > 0)) return {0, loop.carried, {}};
    return LoopRun(op, loop, most).finish();
}

}  // namespace shapeproof::core
