// Findings on dims that are less dynamic than the model says.

#include <algorithm>

#include "diagnose/culprit.h"
#include "diagnose/findings.h"
#include "dim/syntax/print.h"

namespace shapeproof::core {
namespace {

/// `dim == other` in every run. A constant `other` makes it a pin.
struct Tie {
    Dim dim;
    Dim other;
    /// The requirement that completes the proof. Null where the assumptions are enough.
    const Constraint* cause = nullptr;
};

class TieFinder {
public:
    TieFinder(Oracle& oracle, Quota& quota)
        : oracle_(oracle), quota_(quota), requirements_(oracle.engine().log().on_sizes()) {}

    std::vector<Tie> find() {
        if (requirements_.empty()) return {};
        const std::vector<Tie> equal = add_pinned_symbols(symbols_in(conditions_of(requirements_)));
        add_pinned_expressions();
        ties_.insert(ties_.end(), equal.begin(), equal.end());
        if (!ties_.empty()) find_causes();
        std::erase_if(ties_, [](const Tie& tie) { return tie.cause == nullptr; });
        return ties_;
    }

private:
    /// Returns the pairs of equal symbols among the rest.
    std::vector<Tie> add_pinned_symbols(const Symbols& symbols) {
        std::vector<Evaluator> samples;
        for (const Point& point : oracle_.pool().samples()) samples.emplace_back(point);
        std::map<Ints, const Atom*> first_with;
        std::vector<Tie> equal;
        for (const Atom* symbol : symbols) {
            Ints values;
            for (const Evaluator& sample : samples) values.push_back(sample.get(*symbol));
            const bool still = std::all_of(values.begin(), values.end(), [&](Int v) { return v == values[0]; });
            if (still && ties_.size() >= most_findings_of_a_kind) continue;
            if (still && oracle_.holds(symbol->self == values[0], quota_)) {
                ties_.push_back({symbol->self, values[0]});
                continue;
            }
            const auto [first, is_new] = first_with.try_emplace(values, symbol);
            if (!is_new && equal.size() < most_findings_of_a_kind &&
                oracle_.holds(symbol->self == first->second->self, quota_))
                equal.push_back({first->second->self, symbol->self});
        }
        return equal;
    }

    /// Such as a count of patches, which leaves each side some freedom.
    void add_pinned_expressions() {
        constexpr std::size_t most_tried = 64;
        Facts& facts = oracle_.engine().facts();
        Evaluator at_witness(oracle_.witness().point);
        for (std::size_t i = 0; i < std::min(requirements_.size(), most_tried); ++i) {
            Shape dims = requirements_[i]->shown;
            for (const ValueInfo* input : requirements_[i]->inputs) {
                if (input != nullptr) dims.append(input->tensor.dims);
            }
            for (const Dim dim : dims) {
                if (dim.is_constant() || !summary_of(dim).inputs_only() || summary_of(dim).pieces > 1) continue;
                const std::optional<Wide> value = at_witness.value(dim);
                if (!value || *value <= 0 || *value > default_range.hi) continue;
                const Dim size = static_cast<Int>(*value);
                if (!facts.simplify(dim == size).is_true() || ties_.size() >= most_findings_of_a_kind) continue;
                if (has_tied_symbol(dim) || !short_text(dim)) continue;
                // It must be this requirement that fixes the dim, and not a later one.
                Facts alone;
                if (alone.assume(requirements_[i]->condition) && alone.simplify(dim == size).is_true())
                    ties_.push_back({dim, size});
            }
        }
    }

    [[nodiscard]] bool has_tied_symbol(Dim dim) const {
        const Symbols symbols = symbols_in(dim);
        return std::all_of(symbols.begin(), symbols.end(), [&](const Atom* symbol) {
            return std::any_of(ties_.begin(), ties_.end(), [&](const Tie& tie) { return mentions(tie.dim, *symbol); });
        });
    }

    void find_causes() {
        Facts facts;
        facts.assume(oracle_.assumptions().conditions());
        const auto holds = [&](const Tie& tie) { return facts.simplify(tie.dim == tie.other).is_true(); };
        std::vector<Tie*> open;
        for (Tie& tie : ties_) {
            if (!holds(tie)) open.push_back(&tie);
        }
        for (const Constraint* requirement : requirements_) {
            if (open.empty()) return;
            facts.assume(requirement->condition);
            std::erase_if(open, [&](Tie* tie) {
                const bool settled = holds(*tie);
                // Where only the solver sees the tie, the last requirement on the symbol is taken to complete it.
                if (settled || mentions(requirement->condition, *symbols_in(tie->dim)[0])) tie->cause = requirement;
                return settled;
            });
        }
    }

    Oracle& oracle_;
    Quota& quota_;
    std::vector<const Constraint*> requirements_;
    std::vector<Tie> ties_;
};

}  // namespace

void find_pinned_dims(Oracle& oracle, Quota& quota, Findings& findings) {
    std::optional<Probe> probe;
    for (const Tie& tie : TieFinder(oracle, quota).find()) {
        if (!tie.other.is_constant()) {
            findings.equal.push_back({tie.dim, tie.other, tie.cause});
            continue;
        }
        if (!probe) probe.emplace(oracle.engine());
        findings.pinned.push_back(
            {tie.dim, tie.other.offset(), tie.cause, culprit_of(oracle, *probe, *tie.cause, tie.dim)});
    }
}

void keep_ties_of_model(Oracle& unrestricted, Findings& findings) {
    Quota quota = quotas::findings;
    const std::vector<Tie> own =
        unrestricted.witness().found() ? TieFinder(unrestricted, quota).find() : std::vector<Tie>();
    // The two analyses share no symbol, and a fixed size changes how a dim reads.
    const auto is_own = [&](const Tie& tie) {
        return std::ranges::any_of(own, [&](const Tie& other) {
            const bool reads_alike =
                short_text(other.dim) == short_text(tie.dim) && short_text(other.other) == short_text(tie.other);
            const bool is_of_kind = other.other.is_constant() == tie.other.is_constant();
            return reads_alike || (is_of_kind && other.cause->node == tie.cause->node);
        });
    };
    std::erase_if(findings.pinned, [&](const PinnedDim& pin) { return !is_own({pin.dim, pin.size, pin.cause}); });
    std::erase_if(findings.equal,
                  [&](const EqualSymbols& pair) { return !is_own({pair.first, pair.second, pair.cause}); });
}

}  // namespace shapeproof::core
