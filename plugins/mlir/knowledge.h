#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <unordered_set>
#include <vector>

#include "shapeproof/analysis.h"

namespace shapeproof::plugin {

/// What an expression rests on, as places in the lists of a `Knowledge`.
struct Support {
    /// Conditions without which it is poison or undefined. An earlier one may protect a division in a later one.
    std::set<std::size_t> provisos;
    /// The values that it is computed from.
    std::set<std::size_t> sources;
};

Support operator|(Support a, const Support& b);

/// A value that is not computed from others.
struct Source {
    /// Words a value of it, as in `%arg0 = 3`.
    std::function<std::string(std::int64_t)> with_value;
    /// Whether it takes every value that the facts allow, as an argument does. A loaded value may not.
    bool is_free = false;
};

struct Failure {
    enum class Kind : std::uint8_t { certain, possible, unknown };
    Kind kind;
    /// The values at which it happens, or the reason why that is unknown.
    std::string detail;
};

/// What is known at a point of a function. Every execution that gets there satisfies all its facts, so a fact
/// about a value says nothing where that value is poison.
class Knowledge {
public:
    explicit Knowledge(std::optional<double> seconds_per_question);

    /// Forgets, at its end, the facts that were added while it lived.
    class Scope {
    public:
        explicit Scope(Knowledge& knowledge);
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope();

    private:
        Knowledge& knowledge_;
        std::size_t fact_count_;
        Support path_;
        bool is_path_exact_;
    };

    /// Adds the new symbol to `support`.
    Dim add_source(Source source, std::int64_t least, std::int64_t greatest, Support& support);
    /// A symbol that a fact is going to define.
    Dim add_symbol(std::int64_t least, std::int64_t greatest);
    /// Adds the condition to `support`, unless it is proved.
    void add_proviso(const Condition& condition, Support& support);
    [[nodiscard]] Condition provisos_of(const Support& support) const;

    /// A fact that only describes a new symbol.
    void define(const Condition& fact, const Support& support);
    /// A fact that execution must pass to get here.
    void assume(const Condition& fact, const Support& support);
    /// Keeps the failures that are reported to values which meet the condition. No proof relies on it.
    void report_only_where(const Condition& condition, Support support);
    /// Says that execution gets here only under conditions that no fact states.
    void doubt_path() { is_path_exact_ = false; }

    /// Whether the claim is true wherever its provisos are. That is so for any claim in dead code.
    [[nodiscard]] bool holds(const Condition& claim, const Support& support);
    /// Whether the prover can work with the expression at all.
    [[nodiscard]] bool is_within_limits(const Dim& dim, const Support& support);
    [[nodiscard]] Bounds bounds(const Dim& dim, const Support& support);
    /// For a claim that doesn't hold.
    [[nodiscard]] Failure failure_of(const Condition& claim, const Support& support);

private:
    [[nodiscard]] Condition unless_poison(const Condition& condition, const Support& support) const;
    Answer ask(const Condition& claim, const Support& support);

    Analysis analysis_;
    std::deque<AssumptionScope> facts_;
    std::size_t symbol_count_ = 0;
    std::vector<Condition> provisos_;
    /// Each with the name of its symbol.
    std::vector<std::pair<std::string, Source>> sources_;
    /// Of the facts that lead here.
    Support path_;
    bool is_path_exact_ = true;
    /// Claims that failed since the latest fact. The same value is often tested for overflow at each of its uses.
    std::unordered_set<std::string> unproved_;
};

}  // namespace shapeproof::plugin
