#pragma once

#include <array>
#include <memory>
#include <vector>

#include "dim/audit/recording.h"
#include "dim/bounds.h"
#include "dim/evaluate.h"
#include "solver/facts/bound_changes.h"
#include "solver/facts/periodic.h"
#include "solver/facts/sparse_table.h"

namespace shapeproof::core {

/// Constraint propagation with an undo trail. It keeps conditions that are taken to hold in the forms that make
/// simplifying by them cheap: bounds, congruences, replacements and known formulas. It needs no Z3.
///
/// Invariant: all that it derives follows from the assumed conditions, but it doesn't derive all that follows.
/// Example: after `assume(h % 16 == 0)`, the dim `(h + 15) // 16` simplifies to `h // 16`.
class Facts final : private RangeSource {
public:
    /// `intermediate` keeps the steps out of the audit log, for a caller that puts its own conclusion there.
    enum class Use : std::uint8_t { final, intermediate };
    explicit Facts(Use use = Use::final, std::uint64_t first_epoch = 1)
        : audited_(use == Use::final), epoch_(first_epoch), newest_epoch_(first_epoch) {}

    /// False where that is found to contradict the rest. A fact about a data-dependent symbol teaches nothing
    /// about the input sizes, so that a data condition never hides a requirement on them.
    bool assume(Cond condition);
    bool assume(const Conds& conditions);

    /// Equal to the argument wherever the facts hold.
    Dim simplify(Dim dim);
    Cond simplify(Cond condition);
    Interval range(Dim dim);
    /// `simplify` writes a multiple of 16 as `16 * (x // 16)`, which makes divisions fold. This writes it `x` again.
    Dim readable(Dim dim);
    Cond readable(Cond condition);

    /// Changes whenever the facts do, and returns to its value when they do.
    [[nodiscard]] std::uint64_t epoch() const { return epoch_; }

    /// Counts the parts that it has simplified or bounded. Unlike a clock, it repeats from run to run.
    [[nodiscard]] std::size_t work() const { return work_; }

    struct Mark {
        std::size_t changes;
        std::size_t assumed;
        std::uint64_t epoch;
    };
    [[nodiscard]] Mark mark() const { return {trail_.size(), assumed_.size(), epoch_}; }
    void restore(Mark mark);

    /// Forgets what is assumed during its life.
    class Scope {
    public:
        explicit Scope(Facts& facts) : facts_(facts), mark_(facts.mark()) {}
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope() { facts_.restore(mark_); }

    private:
        Facts& facts_;
        Mark mark_;
    };

private:
    class Probe;
    class Readable;

    struct AtomFacts {
        std::optional<Dim> replacement;
        // The rest is for symbols.
        Congruence congruence;
        /// What its bounds and congruence leave unsaid of the facts about it alone.
        Cond pattern;
        /// The same as a set, which takes the place of a pattern of many parts.
        std::shared_ptr<const PeriodicSet> table;

        [[nodiscard]] bool has_pattern() const { return table || !pattern.is_true(); }
    };

    /// `as_values`: its symbol's bounds, congruence and pattern say it all.
    enum class Known : std::uint8_t { no, as_formula, as_values };

    struct Change {
        enum class Kind : std::uint8_t { bounds, atom, known, watcher, zero };
        Kind kind;
        std::uint32_t id = 0;
        Interval bounds;
        AtomFacts atom;
    };

    template <class T>
    struct Cached {
        std::uint64_t epoch = 0;
        T value{};
    };
    struct CachedRange {
        std::uint64_t epoch = 0;
        /// Of `BoundChanges`, where the range depends on those bounds alone; else 0.
        std::uint64_t stamp = 0;
        Interval value;
    };
    struct Caches {
        SparseTable<Cached<Dim>> atoms;
        SparseTable<Cached<Dim>> polys;
        SparseTable<Cached<Cond>> formulas;
        SparseTable<CachedRange> atom_ranges;
        SparseTable<CachedRange> poly_ranges;
    };

    template <class T, class Compute>
    T cached(SparseTable<Cached<T>> Caches::* table, std::uint32_t id, T meanwhile, Compute compute);
    template <class Part, class Compute>
    Interval cached_range(SparseTable<CachedRange> Caches::* table, const Part& part, Interval meanwhile,
                          Compute compute);

    /// Where there is an audit, and the work at hand is a caller's own question.
    template <class Expression>
    [[nodiscard]] AuditLog* audit_log_for(Expression expression) const {
        return audited_ && depth_ == 0 && learning_ == 0 ? audit_log_of(expression) : nullptr;
    }
    Dim audited(Dim dim, Dim result) const;
    Cond audited(Cond condition, Cond result) const;

    // facts_simplify.cpp
    Interval of_atom(const Atom& atom) override;
    Interval of_primitive(const Poly& poly) override;
    Interval range_of_simplified(Dim dim);
    Dim simplified(const Poly& poly);
    Dim simplified(const Atom& atom);
    Dim simplified_division(const Atom& atom);
    Dim simplified_select(const Atom& atom);
    Cond simplified_literal(const Formula& literal);
    Cond simplified_junction(const Formula& junction);
    Cond settled(Cond condition);
    std::array<bool, 2> outcomes_at_ends(Cond condition, const Atom& symbol);
    std::optional<PeriodicSet> values_with(Cond condition, const Atom& symbol);
    std::optional<PeriodicSet> residues_with(Cond condition, const Atom& symbol);

    // facts_learn.cpp
    bool learn(Cond condition, bool from_data);
    bool learn_simplified(const Formula& formula);
    bool learn_pattern(const Formula& formula);
    bool learn_residues(const Formula& formula);
    bool learn_equality(const Poly& poly, Int value);
    bool bound(const Poly& poly, Interval interval);
    bool propagate(const Poly& poly, Interval interval);
    bool revisit(const std::vector<const Atom*>& symbols, std::size_t most);
    AtomFacts& changing(const Atom& atom);
    void record(const Change& change);

    SparseTable<Interval> bounds_;                       // by polynomial
    SparseTable<AtomFacts> atoms_;                       // by atom
    SparseTable<Known> known_;                           // by formula
    SparseTable<std::vector<const Formula*>> watchers_;  // by symbol: the facts to simplify again when it changes
    Shape zeros_;                                        // nonlinear dims that are 0
    std::vector<Change> trail_;
    BoundChanges bound_changes_;
    Conds assumed_;
    bool audited_;

    std::uint64_t epoch_;
    std::uint64_t newest_epoch_;
    /// A probe has caches of its own, so that it doesn't overwrite those of the work that started it.
    std::array<Caches, 2> caches_;
    Evaluator at_end_;
    std::size_t work_ = 0;
    /// Counts the uses of ranges that hold only for their epoch, or that were cut short.
    std::size_t passing_ranges_ = 0;
    bool probing_ = false;
    int learning_ = 0;
    int depth_ = 0;
    int fuel_ = 0;
};

}  // namespace shapeproof::core
