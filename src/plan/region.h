#pragma once

#include "plan/box.h"
#include "solver/solver.h"

namespace shapeproof::core::planning {

/// Says that one of some products of dims is above a limit.
struct Excess {
    std::vector<Shape> products;
    Int limit = 0;
};

/// The input sizes that meet some conditions, searched by branch and bound. Element counts are products of sizes, on
/// which the solver is slow, but they mostly grow with each size, so intervals settle them at once. The solver gets
/// only what a limit on work leaves open.
///
/// Invariant: a point that is found has been evaluated, and "unsatisfiable" never comes from a limit.
/// Example: for `h % 16 == 0` and the excess `h * h > 1000`, `least` gives h = 32.
class Region {
public:
    Region(const Symbols& inputs, const Conds& conditions, Solver& solver);

    [[nodiscard]] const Symbols& inputs() const { return inputs_; }
    /// It holds the whole region.
    [[nodiscard]] const Box& hull() const { return hull_; }
    /// The part of `values` from the first to the last that meets the conditions on the symbol alone.
    [[nodiscard]] Interval tightened(const Atom& symbol, Interval values) const;
    /// Whether `tightened` is not all that there is to know of it.
    [[nodiscard]] bool is_coupled(const Atom& symbol) const { return is_coupled_[symbol.index]; }
    [[nodiscard]] Box box_at(const Point& point) const;

    /// Any point within the box. It tends to be a large one.
    Solution find(Box box, const Excess* excess = nullptr);
    struct Least {
        Solution solution;
        bool is_proved_least = true;
    };
    /// In the order of the symbols.
    Least least(Box box, const Excess* excess = nullptr);
    /// `known`, a point in the box, or one in which the symbol is greater. Only a limit leaves a still greater one.
    Point raised(Box box, const Atom& symbol, Point known);
    /// Whether intervals show the excess at every point of the box, and all conditions on several symbols true there.
    bool exceeds_throughout(const Box& box, const Excess& excess);

private:
    /// What is not yet settled in the box at hand.
    struct Open {
        std::vector<const Formula*> conditions;
        std::vector<const Shape*> products;
    };

    Status search(Box& box, Open open, const Excess* excess);
    /// False if nothing in the box will do.
    bool settle(const Box& box, Open& open, const Excess* excess);
    std::optional<bool> holds_at_corner(const Box& box, Int Interval::* end, const Open& open, const Excess* excess);
    const Atom* symbol_to_split(const Box& box, const Open& open);
    Solution ask_solver(const Box& box, const Excess* excess);
    [[nodiscard]] std::size_t work() const { return ranges_.work() + own_work_; }

    const Symbols& inputs_;
    Conds conditions_;
    Solver& solver_;
    Box hull_;
    std::vector<std::optional<PeriodicSet>> own_values_;
    std::vector<bool> is_coupled_;
    std::vector<const Formula*> couplings_;
    BoxEvaluator ranges_;
    Evaluator corner_;
    std::unordered_map<const void*, Symbols> symbols_of_;
    std::size_t own_work_ = 0;
    std::size_t work_limit_ = 0;
    std::size_t solver_questions_ = 0;
};

/// For each input symbol by `Atom::index`, the conditions that mention no other.
std::vector<Conds> conditions_by_symbol(const Symbols& inputs, const Conds& conditions);

/// The most sizes of one symbol that are evaluated in order to solve its conditions.
inline constexpr Int most_tabulated_sizes = 1 << 16;

}  // namespace shapeproof::core::planning
