#pragma once

#include "op/op.h"

// Loop invariant inference by induction with widening: it guesses that a loop changes nothing, runs the body on a
// symbolic trip, and weakens the guess until the body bears it out.
//
// Invariant: a claim always holds on entry, and only ever gets weaker. It holds on every trip once `weaken` has said no
// for every carried value.
// Example: a body that appends 2 elements to a list of n starts trip t with [n + 2 * t], and k trips leave [n + 2 * k].
namespace shapeproof::core {

/// A size that a loop leaves without a closed form.
Dim new_size(Op& op, Dim least, Dim greatest, bool from_data);

/// A trip of a loop, and which symbols may stand for another number on each.
class Trip {
public:
    /// Begins a loop of `trips` trips, which the caller ends.
    static Trip any_of(Op& op, Dim trips);
    /// The trip that is run next, on its own. Its number is 0.
    static Trip next(Op& op);

    /// Whether the dim mentions a symbol that was made on the trip.
    [[nodiscard]] bool made(Dim dim) const;

    Dim number;

private:
    /// Symbols are ordered by age. The number can't mark the start: a rule that is run again gets a new one, but keeps
    /// the symbols that it made itself.
    Dim start_;
};

/// A claim about one carried value after any number of trips. Each failed step of the induction weakens it: a number
/// stays, then grows by a fixed step, then does so on all trips but the last, and then is only bounded.
class LoopInvariant {
public:
    explicit LoopInvariant(Tensor initial);

    // In these three, a size without a closed form is a new symbol.

    /// The hypothesis of the induction: the value that a trip starts with.
    Tensor assumed(Op& op, Dim trip) const;
    /// The same with bounds, which hold only once `weaken` has said no for every carried value.
    Tensor before_trip(Op& op, Dim trip, Dim trips) const;
    /// The value after the last trip.
    Tensor at_end(Op& op, Dim trips) const;

    /// The step: `before` came from `assumed`, and the body made `next` of it.
    /// Weakens the claim where that doesn't bear it out, and says whether it had to.
    bool weaken(Op& op, const Trip& trip, const Tensor& before, const Tensor& next);
    /// Once `weaken` says no and there are at most `trips` trips: checks that only the last takes another step, as a
    /// last chunk does that is shorter than the rest. Otherwise it weakens the claim, and says so.
    bool confirm_steps(Op& op, Dim trips);
    /// What a trip adds to each number, as far as the input sizes tell.
    [[nodiscard]] Shape steps() const;
    /// Starts from those of another analysis of the same loop.
    void guess_steps(const Shape& steps);
    /// Claims nothing but the kind and type.
    void forget();

    /// Whether no size was lost.
    [[nodiscard]] bool is_closed() const { return closed_; }

private:
    enum class Use : std::uint8_t { assumed, on_trip, at_end };

    /// An amount that is claimed to be the same on every trip but the last.
    struct Uneven {
        Dim amount;
        /// The symbol for the trip that `amount` is written in.
        Dim trip;

        [[nodiscard]] Dim on_last_of(Dim trips) const { return substitute(amount, trip, trips - 1); }
        [[nodiscard]] bool is_before_last(Op& op, Dim usual, Dim trips) const;
    };

    /// A dim, an element or a sequence's length.
    struct Number {
        enum class Form : std::uint8_t { fixed, stepping, bounded };

        Form form = Form::fixed;
        Dim step = 0;
        /// Where `stepping`: what a trip really adds, if the last one may not add `step`.
        std::optional<Uneven> uneven;
        /// Where `bounded`: what one trip adds, and what it leaves.
        Interval change;
        Interval next;
        bool from_data = false;
        /// Where `bounded`: it is never 0.
        bool positive = false;
    };

    bool weaken_structure(Op& op, const Trip& trip, const Tensor& next);
    bool weaken_items(Op& op, const Trip& trip, const Tensor& next);
    bool weaken_contents(const Tensor& next);
    bool weaken_number(Op& op, Int index, const Trip& trip, Dim before, Dim next);
    Dim bounded(Op& op, Int index, Dim least_trips, Dim most_trips, bool from_data) const;
    Tensor value(Op& op, Dim trips, Dim most_trips, Use use) const;

    Tensor initial_;
    /// Sizes, then elements.
    List<Number> numbers_;
    /// For a sequence that gets a chunk on each trip: the chunk's size, and its axis as in `varying_axes`.
    std::optional<Uneven> chunk_;
    std::uint64_t chunk_axis_ = 0;
    bool closed_ = true;
    bool lost_contents_ = false;
};

}  // namespace shapeproof::core
