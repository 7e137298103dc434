#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "dim/arithmetic.h"
#include "dim/evaluate.h"

namespace shapeproof::core {
namespace {

using Column = std::vector<Int>;
using Truths = std::vector<char>;

/// Evaluates expressions of one symbol at many values of it, a node at a time.
class Table {
public:
    Table(Int first, Int count) : first_(first), count_(static_cast<std::size_t>(count)) { checked_add(first, count); }

    Column of(Dim dim) {
        Column total(count_, dim.offset());
        if (dim.is_constant()) return total;
        bool overflowed = false;
        Column term;
        for (const Addend& addend : dim.poly()->addends) {
            term.assign(count_, addend.coefficient);
            for (const Atom* atom : addend.monomial->atoms) {
                const Column& factor = of(*atom);
                for (std::size_t i = 0; i < count_; ++i)
                    overflowed |= __builtin_mul_overflow(term[i], factor[i], &term[i]);
            }
            for (std::size_t i = 0; i < count_; ++i) {
                overflowed |= __builtin_add_overflow(total[i], term[i], &total[i]) || total[i] == int_min;
            }
        }
        if (overflowed) throw_undecided(overflow_reason);
        return total;
    }

    const Truths& of(const Formula& formula) {
        if (const auto known = formulas_.find(&formula); known != formulas_.end()) return known->second;
        const bool positive = formula.kind == Formula::Kind::within || formula.kind == Formula::Kind::all;
        Truths result(count_, static_cast<char>(positive));
        if (is_on_symbol(formula)) {
            fill_where(formula, !positive, result);
        } else if (formula.is_literal()) {
            const Column values = of(formula.dim());
            for (std::size_t i = 0; i < count_; ++i)
                result[i] = static_cast<char>(formula.interval.contains(values[i]) == positive);
        }
        for (const Formula* operand : formula.operands) {
            if (is_on_symbol(*operand)) {
                fill_where(*operand, !positive, result);
                continue;
            }
            const Truths& part = of(*operand);
            std::transform(result.begin(), result.end(), part.begin(), result.begin(),
                           [positive](char a, char b) { return positive ? a & b : a | b; });
        }
        return formulas_[&formula] = std::move(result);
    }

private:
    static bool is_on_symbol(const Formula& formula) {
        const Atom* atom = formula.is_literal() ? formula.poly->atom() : nullptr;
        return atom != nullptr && atom->is_symbol();
    }

    /// Writes `truth` wherever a literal on the symbol itself has it. Lists of exceptions have hundreds of those.
    void fill_where(const Formula& literal, bool truth, Truths& truths) const {
        const auto at = [&](Wide value) {
            return truths.begin() + static_cast<std::ptrdiff_t>(std::clamp<Wide>(value - first_, 0, count_));
        };
        const auto first = at(low_end(literal.interval));
        const auto last = at(high_end(literal.interval) + 1);
        if (truth == (literal.kind == Formula::Kind::within)) return std::fill(first, last, static_cast<char>(truth));
        std::fill(truths.begin(), first, static_cast<char>(truth));
        std::fill(last, truths.end(), static_cast<char>(truth));
    }

    const Column& of(const Atom& atom) {
        if (const auto known = atoms_.find(&atom); known != atoms_.end()) return known->second;
        Column a(count_);
        if (atom.is_symbol()) {
            std::iota(a.begin(), a.end(), first_);
            return atoms_[&atom] = std::move(a);
        }
        a = of(atom.a);
        if (atom.kind == Atom::Kind::held) return atoms_[&atom] = std::move(a);
        const Column b = of(atom.b);
        const Truths* chosen = atom.kind == Atom::Kind::select ? &of(*atom.condition.formula()) : nullptr;
        for (std::size_t i = 0; i < count_; ++i) {
            if (chosen != nullptr) {
                a[i] = (*chosen)[i] != 0 ? a[i] : b[i];
            } else if (atom.is_piecewise()) {
                a[i] = atom.kind == Atom::Kind::min ? std::min(a[i], b[i]) : std::max(a[i], b[i]);
            } else {
                const Int quotient = b[i] == -1 ? checked(-Wide{a[i]}) : floor_quotient(a[i], b[i]);
                a[i] = atom.kind == Atom::Kind::quotient ? quotient : static_cast<Int>(a[i] - (Wide{quotient} * b[i]));
            }
        }
        return atoms_[&atom] = std::move(a);
    }

    Int first_;
    std::size_t count_;
    std::unordered_map<const Atom*, Column> atoms_;
    std::unordered_map<const Formula*, Truths> formulas_;
};

}  // namespace

Ints tabulate(Dim dim, Dim symbol, Int first, Int count) {
    if (!dim.is_constant() && summary_of(dim).sole_symbol != atom_of(symbol))
        throw_undecided("a dim has several symbols");
    const Column values = Table(first, count).of(dim);
    return {values.begin(), values.end()};
}

std::vector<char> tabulate(Cond condition, Int first, Int count) {
    if (condition.formula() != nullptr) return Table(first, count).of(*condition.formula());
    Truths constant(static_cast<std::size_t>(count), static_cast<char>(condition.is_true()));
    return constant;
}

}  // namespace shapeproof::core
