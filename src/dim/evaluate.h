#pragma once

#include <vector>

#include "dim/logic.h"

namespace shapeproof::core {

/// A value for each symbol, by `Atom::index`.
using Point = std::vector<Int>;

/// Evaluates at one point, each shared node once. Symbols that the point lacks are at their default value.
/// There is no value where a number leaves 128 bits, and no truth where one passes `most_bits`.
class Evaluator {
public:
    explicit Evaluator(Point point = {}) : point_(std::move(point)) {}

    void set(const Atom& symbol, Int value);
    [[nodiscard]] Int get(const Atom& symbol) const;
    [[nodiscard]] const Point& point() const { return point_; }

    std::optional<Wide> value(Dim dim);
    std::optional<bool> truth(Cond condition);
    bool holds(Cond condition) { return truth(condition).value_or(false); }
    bool holds(const Conds& conditions);

private:
    struct Slot {
        std::uint64_t stamp = 0;
        Wide value = 0;
    };

    Wide of(Dim dim);
    Wide of(const Atom& atom);
    bool of(const Formula& formula);
    Wide computed(const Atom& atom);

    Point point_;
    std::vector<Slot> atoms_;
    std::vector<Slot> formulas_;
    std::uint64_t stamp_ = 1;
    bool overflowed_ = false;
};

/// The values that a symbol can have. Unlike in its `range`, `int_min` and `int_max` are members and not open ends.
Interval values_of(const Atom& symbol);

/// The value that a symbol has where none is chosen: its least, or for a signed input the one nearest to 0.
Int default_value(const Atom& symbol);

/// The truth of a condition of one symbol at `first`, `first + 1`...
std::vector<char> tabulate(Cond condition, Int first, Int count);

}  // namespace shapeproof::core
