// Findings on dims that are less dynamic than the model says.
#include <fmt/core.h>

#include <algorithm>

#include "diagnose/culprit.h"
#include "diagnose/findings.h"

namespace shapeproof::core {
namespace {

/// `dim == other` in every run. A constant `other` makes it a pin.
struct Tie {
    Dim dim;
    Dim other;
    /// The requirement that completes the proof. Null where the assumptions are enough.
    const Obligation* cause = nullptr;
};

class TieFinder {
public:
    TieFinder(Session& session, ValidRuns& runs)
        : session_(session), runs_(runs), requirements_(session.engine().ledger().on_sizes()) {}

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
        for (const Point& point : runs_.samples()) samples.emplace_back(point);
        std::map<Ints, const Atom*> first_with;
        std::vector<Tie> equal;
        for (const Atom* symbol : symbols) {
            Ints values;
            for (const Evaluator& sample : samples) values.push_back(sample.get(*symbol));
            const bool still = std::all_of(values.begin(), values.end(), [&](Int v) { return v == values[0]; });
            if (still && ties_.size() >= most_findings_of_a_kind) continue;
            if (still && runs_.always(symbol->self == values[0])) {
                ties_.push_back({symbol->self, values[0]});
                continue;
            }
            const auto [first, is_new] = first_with.try_emplace(values, symbol);
            if (!is_new && equal.size() < most_findings_of_a_kind && runs_.always(symbol->self == first->second->self))
                equal.push_back({first->second->self, symbol->self});
        }
        return equal;
    }

    /// Such as a count of patches, which leaves each side some freedom.
    void add_pinned_expressions() {
        constexpr std::size_t most_tried = 64;
        Facts& facts = session_.engine().facts();
        Evaluator at_witness(session_.witness().point);
        for (std::size_t i = 0; i < std::min(requirements_.size(), most_tried); ++i) {
            Shape dims = requirements_[i]->shown;
            for (const Known* input : requirements_[i]->inputs) {
                if (input != nullptr) dims.append(input->tensor.dims);
            }
            for (const Dim dim : dims) {
                if (dim.is_constant() || !contents_of(dim).inputs_only() || contents_of(dim).pieces > 1) continue;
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
        facts.assume(session_.assumed());
        const auto holds = [&](const Tie& tie) { return facts.simplify(tie.dim == tie.other).is_true(); };
        std::vector<Tie*> open;
        for (Tie& tie : ties_) {
            if (!holds(tie)) open.push_back(&tie);
        }
        for (const Obligation* requirement : requirements_) {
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

    Session& session_;
    ValidRuns& runs_;
    std::vector<const Obligation*> requirements_;
    std::vector<Tie> ties_;
};

Finding pin_finding(Session& session, Probe& probe, const Tie& tie) {
    const Place place = place_of(session.graph(), *tie.cause);
    const std::string dim = short_text(tie.dim).value_or("a dim");
    const Int size = tie.other.offset();
    const Atom* atom = atom_of(tie.dim);
    const bool is_symbol = atom != nullptr && atom->is_symbol();
    Culprit culprit = culprit_of(session, probe, *tie.cause, tie.dim);

    const char* constants = culprit.constants.size() > 1 ? "those sizes" : "that size";
    const std::optional<std::string> better = culprit.replacement ? short_text(*culprit.replacement) : std::nullopt;
    std::string fix = fmt::format("make {} follow the input", constants);
    if (better) fix += " as " + *better;
    if (culprit.constants.empty()) fix = "mend the inputs or attributes of " + place.node;
    fix += is_symbol ? fmt::format("; or declare {} as {}", dim, size) : "; or declare fixed sizes";
    return {Finding::Kind::pinned, place,
            is_symbol ? fmt::format("{} is declared dynamic, but {} pins it to {}", dim, place.node, size)
                      : fmt::format("{} looks dynamic, but {} pins it to {}", dim, place.node, size),
            std::move(fix), std::move(culprit.constants)};
}

Finding equality_finding(Session& session, const Tie& tie) {
    const Place place = place_of(session.graph(), *tie.cause);
    const std::string_view first = atom_of(tie.dim)->name;
    const std::string_view second = atom_of(tie.other)->name;
    return {Finding::Kind::equal_symbols, place,
            fmt::format("{} and {} are declared apart, but {} needs them equal", first, second, place.node),
            fmt::format("name both dims {}", first)};
}

}  // namespace

std::vector<Finding> lost_freedoms(Session& session, ValidRuns& runs) {
    std::vector<Finding> found;
    std::optional<Probe> probe;
    for (const Tie& tie : TieFinder(session, runs).find()) {
        if (tie.other.is_constant() && !probe) probe.emplace(session);
        found.push_back(tie.other.is_constant() ? pin_finding(session, *probe, tie) : equality_finding(session, tie));
    }
    return found;
}

}  // namespace shapeproof::core
