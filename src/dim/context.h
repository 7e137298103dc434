#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "dim/nodes.h"

namespace shapeproof::core {

inline constexpr int max_expression_depth = 1500;
inline constexpr std::size_t max_addends = 4096;
inline constexpr std::size_t max_degree = 64;
inline constexpr const char* too_large_reason = "an expression passes the limit on size";

class AuditLog;

/// Hash consing: owns the expression nodes of one analysis, and keeps one copy of each. Its functions take parts that
/// are already canonical.
///
/// Invariant: two nodes of one context have the same structure only if they have the same address. Symbols are the
/// exception, as each call of `add_symbol` makes a new one.
/// Example: `h + w` and `w + h + 1` point to the same `Poly`, and differ only in their constants.
class Context {
public:
    Context();
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context();

    /// Not null during an audit.
    AuditLog* audit_log = nullptr;
    /// Results are not remembered, so that none that the audit log missed is used again.
    bool forgetful = false;

    /// Where `lo > hi`, nothing is assumed of the symbol but the numeric range of those bounds.
    const Atom& add_symbol(std::string_view name, SymbolKind kind, Dim lo, Dim hi);
    [[nodiscard]] const std::vector<const Atom*>& symbols() const { return symbols_; }

    Dim atom(Atom::Kind kind, Dim a, Dim b, Cond condition = true);
    const Monomial* monomial(std::span<const Atom* const> atoms);
    const Poly* poly(std::span<const Addend> addends);
    const Formula* literal(Formula::Kind kind, const Poly* poly, Interval interval);
    const Formula* junction(Formula::Kind kind, std::span<const Formula* const> operands);

    /// Results of the costlier constructors.
    enum class Operation : std::uint8_t { add, multiply, floor_div, within, all };
    struct Key {
        Operation operation;
        const void* first;
        const void* second;
        Int x;
        Int y;
        friend bool operator==(const Key&, const Key&) = default;
    };
    struct Result {
        Dim dim;
        Cond cond;
    };
    /// The pointer lasts until the next `remember`.
    [[nodiscard]] const Result* recall(const Key& key) const;
    void remember(const Key& key, const Result& result);

    /// What interval analysis has put in the place of a polynomial: the same with an atom's operand for that atom.
    using Expansion = std::array<std::optional<Dim>, 2>;
    /// The reference lasts as long as the context.
    Expansion& expansion_of(const Poly& poly);

    template <class Compute>
    Dim memoised(Operation operation, Dim a, Dim b, Compute compute) {
        const Key key{operation, a.poly(), b.poly(), a.offset(), b.offset()};
        if (const Result* known = recall(key)) return known->dim;
        const Dim result = compute();
        remember(key, {result, true});
        return result;
    }

    template <class Compute>
    Cond memoised(const Key& key, Compute compute) {
        if (const Result* known = recall(key)) return known->cond;
        const Cond result = compute();
        remember(key, {0, result});
        return result;
    }

private:
    Atom& add_atom(const Atom& prototype);

    struct Tables;
    std::unique_ptr<Tables> tables_;
    std::vector<const Atom*> symbols_;
};

/// For dims of which at least one is not constant.
inline Context& context_of(Dim a, Dim b = 0) { return *(a.is_constant() ? b : a).poly()->context; }

}  // namespace shapeproof::core
