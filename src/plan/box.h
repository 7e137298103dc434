#pragma once

#include <optional>
#include <vector>

#include "dim/nodes.h"

namespace shapeproof::core::planning {

/// A range for each input symbol, by `Atom::index`.
using Box = std::vector<Interval>;

/// Interval arithmetic over a box. It visits each shared atom once, and builds no expression.
///
/// Invariant: a range holds every value that the dim takes in the box, and a truth is that of every point in it.
/// Example: with h in 4..9, `h // 4` lies in 1..2, and `h >= 3` is true.
class BoxEvaluator {
public:
    /// The box must outlive the questions about it.
    void move_to(const Box& box);

    Interval range(Dim dim);
    Interval range_of_product(const Shape& factors);
    std::optional<bool> truth(const Formula& formula);

    /// The number of terms that it has visited.
    [[nodiscard]] std::size_t work() const { return work_; }

private:
    template <class T>
    struct Slot {
        std::size_t stamp = 0;
        T value{};
    };

    Interval range(const Atom& atom);
    Interval computed(const Atom& atom);
    std::optional<bool> computed(const Formula& formula);

    const Box* box_ = nullptr;
    std::vector<Slot<Interval>> atoms_;
    std::vector<Slot<std::optional<bool>>> formulas_;
    std::size_t stamp_ = 0;
    std::size_t work_ = 0;
};

}  // namespace shapeproof::core::planning
