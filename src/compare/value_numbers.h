#pragma once

#include "compare/key_table.h"
#include "op/traits.h"
#include "query/oracle.h"

namespace shapeproof::core {

/// Global value numbering of two graphs that get the same inputs. It pairs the sizes that depend on contents.
///
/// Invariant: values with the same number have the same shape and contents wherever the first graph runs and the second
/// gets as far.
/// Example: `NonZero(x)` and `NonZero(Identity(x))` get one number, and so one count. `NonZero(Relu(x))` gets another.
class ValueNumbers {
public:
    using Number = std::size_t;

    struct Numbered {
        /// By value.
        std::vector<Number> values;
        /// By top-level position: the first graph has this very computation or look-up, so it can't fail.
        std::vector<char> shared;
        /// A constant whose contents weren't read was taken to equal its namesake.
        bool trusts_names = false;
    };

    /// `oracle` is the first graph's.
    explicit ValueNumbers(Oracle& oracle) : oracle_(oracle) {}

    /// A number that no other value has.
    Number unique() { return ++count_; }
    /// The first graph, and then the second.
    Numbered number(const Graph& graph, Engine& engine, const std::vector<Number>& inputs);

private:
    class Pass;
    struct Seen {
        /// The place of its first result in `results_`.
        std::size_t results = 0;
        bool in_first = false;
    };

    Oracle& oracle_;
    KeyTable keys_;
    KeyTable nodes_;
    /// By the places in those two.
    std::vector<Number> numbers_;
    std::vector<Seen> seen_;
    std::vector<Number> results_;
    /// The first graph's, each with its table's shape in place of the table.
    KeyTable look_ups_;
    Number count_ = 0;
    bool is_first_ = true;
};

}  // namespace shapeproof::core
