#include "shapeproof/validator.h"

#include <algorithm>
#include <cctype>

#include "api/analysis_state.h"
#include "api/guard_program.h"

namespace shapeproof {

struct Validator::Parts {
    CheckResult result;
    core::GuardProgram guard;
};

namespace {

using core::Access;

struct Checked {
    Analysis analysis;
    CheckResult result;
};

bool is_on_one_symbol(const core::Term& term, const std::vector<Symbol>& symbols, std::string& name) {
    if (term.kind == core::Term::Kind::name && name.empty()) {
        name = term.text;
        return std::ranges::count(symbols, name, &Symbol::name) > 0;
    }
    if (term.kind == core::Term::Kind::name) return term.text == name;
    return std::ranges::all_of(term.operands,
                               [&](const core::TermPtr& operand) { return is_on_one_symbol(*operand, symbols, name); });
}

bool runs_somewhere(const CheckResult& result) {
    return result.verdict == Verdict::always || result.verdict == Verdict::conditional;
}

/// Empty tensors can let a model run in odd ways, which would spoil the messages for ordinary requests.
bool is_as_plain(const CheckResult& wider, const CheckResult& usual) {
    return runs_somewhere(wider) && std::ranges::all_of(wider.clauses, [&](const Clause& clause) {
               std::string name;
               return std::ranges::count(usual.clauses, clause.condition, &Clause::condition) > 0 ||
                      is_on_one_symbol(*core::parse(clause.condition), wider.symbols, name);
           });
}

/// The ranges replace the default ones and the file's, but only narrow those that the user has given.
Checked checked_with(Analysis& analysis, const std::vector<Symbol>& ranges) {
    core::AnalysisSession told = Access::session(analysis);
    for (const Symbol& range : ranges) told.note_symbol(range);
    Checked other;
    Access::session(other.analysis) = core::AnalysisSession(told, Access::state(analysis).model);
    other.result = other.analysis.check();
    return other;
}

/// Lowers the start of the ranges that the user has not given, as far as the answer stays decided and plain.
class RangeWidener {
public:
    RangeWidener(Analysis& analysis, const CheckResult& usual) : analysis_(analysis), usual_(usual) {
        for (const core::Atom* symbol : Access::state(analysis).context.symbols().inputs()) {
            const core::Interval values = core::values_of(*symbol);
            groups_.push_back({ranges_.size()});
            ranges_.push_back({std::string(symbol->name), values.lo, values.hi});
        }
        for (const Clause& clause : usual.clauses) join_if_equal(*core::parse(clause.condition));
    }

    std::optional<Checked> widest() && {
        // A file's own range often starts at 2, though 1 runs.
        lower_to(1, [](const Places& /*group*/) { return true; });
        // The first step of a decoder has an empty cache.
        if (groups_.size() <= most_tried_alone)
            lower_to(0, [&](const Places& group) { return runs_when_empty(group); });
        return std::move(widest_);
    }

private:
    /// In `ranges_`.
    using Places = std::vector<std::size_t>;

    static constexpr std::size_t most_tried_alone = 16;

    void join_if_equal(const core::Term& term) {
        if (term.kind == core::Term::Kind::all) {
            for (const core::TermPtr& operand : term.operands) join_if_equal(*operand);
        }
        if (term.kind != core::Term::Kind::equal) return;
        const auto group_of = [&](const core::Term& side) {
            return std::ranges::find_if(groups_, [&](const Places& group) {
                return side.kind == core::Term::Kind::name && has_symbol(group, side.text);
            });
        };
        const auto first = group_of(*term.operands[0]);
        const auto second = group_of(*term.operands[1]);
        if (first == groups_.end() || second == groups_.end() || first == second) return;
        first->insert(first->end(), second->begin(), second->end());
        groups_.erase(second);
    }

    [[nodiscard]] bool has_symbol(const Places& group, const std::string& name) const {
        return std::ranges::any_of(group, [&](std::size_t place) { return ranges_[place].name == name; });
    }

    /// Near the witness. That is quick, while a range from 0 can be hard where 0 makes no sense.
    bool runs_when_empty(const Places& group) {
        constexpr std::int64_t nearby = 16;
        std::vector<Symbol> near;
        for (const auto& [name, size] : usual_.witness.value_or(Sizes()))
            near.push_back(
                has_symbol(group, name)
                    ? Symbol{name, 0, 0}
                    : Symbol{name, size, size + std::min(nearby, core::int_max - std::max<std::int64_t>(size, 0))});
        try {
            return runs_somewhere(checked_with(analysis_, near).result);
        } catch (const Error&) {
            return false;  // The user's range or an assumption rules it out.
        }
    }

    bool lowers(const std::vector<Places>& groups, std::int64_t least) {
        std::vector<Symbol> ranges = ranges_;
        for (const Places& group : groups) {
            for (const std::size_t place : group) ranges[place].least = std::min(ranges[place].least, least);
        }
        Checked wider = checked_with(analysis_, ranges);
        if (!is_as_plain(wider.result, widest_ ? widest_->result : usual_)) return false;
        ranges_ = std::move(ranges);
        widest_ = std::move(wider);
        return true;
    }

    template <class Test>
    void lower_to(std::int64_t least, Test is_promising) {
        const auto starts_above = [&](std::size_t place) { return ranges_[place].least > least; };
        std::vector<Places> chosen;
        for (const Places& group : groups_) {
            if (std::ranges::any_of(group, starts_above) && is_promising(group)) chosen.push_back(group);
        }
        if (chosen.empty() || lowers(chosen, least) || chosen.size() == 1 || chosen.size() > most_tried_alone) return;
        for (const Places& group : chosen) lowers({group}, least);
    }

    Analysis& analysis_;
    const CheckResult& usual_;
    std::vector<Symbol> ranges_;
    /// Symbols that must be equal can only be lowered together, as the lengths of a cache's keys and values.
    std::vector<Places> groups_;
    std::optional<Checked> widest_;
};

std::string filled(const std::string& text, const std::vector<std::int64_t>& numbers) {
    std::string message;
    auto number = numbers.begin();
    for (const char c : text)
        message += c == core::guarding::Message::hole ? std::to_string(*number++) : std::string(1, c);
    return message;
}

}  // namespace

Validator::Validator(Analysis& analysis) {
    Access::AnalysisState& state = Access::state(analysis);
    const auto revision = [&] {
        return std::pair(core::revision_of(state.context.graph()), state.context.oracle().revision());
    };
    guarded([&] { state.context.update(); });
    if (state.validator && state.validator_revision == revision()) {
        parts_ = state.validator->parts_;
        return;
    }
    CheckResult result = analysis.check();
    std::optional<Checked> wider = runs_somewhere(result) ? RangeWidener(analysis, result).widest() : std::nullopt;
    if (wider) result = std::move(wider->result);
    Analysis& source = wider ? wider->analysis : analysis;
    core::GuardProgram guard = guarded([&] {
        core::AnalysisContext& context = Access::state(source).context;
        context.update();
        const LimitedCall call(source);
        return core::guard_program(context, result);
    });
    const bool is_final = result.limit != Limit::time && result.limit != Limit::cancelled;
    parts_ = std::make_shared<const Parts>(Parts{std::move(result), std::move(guard)});
    if (!is_final) return;
    state.validator = std::make_shared<const Validator>(*this);
    state.validator_revision = revision();
}

const CheckResult& Validator::result() const { return parts_->result; }
const std::vector<Unknown>& Validator::unknown() const { return parts_->guard.unknown; }

std::optional<std::string> Validator::fault_in(const Shapes& shapes) const {
    Sizes variables;
    for (const core::guarding::Input& input : parts_->guard.program.inputs) {
        const auto given = shapes.find(input.name);
        if (given == shapes.end()) return input.if_missing;
        if (given->second.size() != input.axes.size()) return filled(input.if_other_rank, {std::ssize(given->second)});
        for (std::size_t i = 0; i < input.axes.size(); ++i) variables.emplace_back(input.axes[i], given->second[i]);
    }
    for (const auto& [variable, term, failure] : parts_->guard.program.checks) {
        if (!variable.empty()) {
            variables.emplace_back(variable, Access::dim(term).evaluate(variables));
        } else if (!Access::condition(term).evaluate(variables)) {
            std::vector<std::int64_t> numbers;
            for (const std::string& name : failure.shown) numbers.push_back(Dim::symbol(name).evaluate(variables));
            return filled(failure.text, numbers);
        }
    }
    return std::nullopt;
}

std::string Validator::python_source() const { return core::guarding::python_source(parts_->guard.program); }

std::string Validator::c_source(const std::string& prefix) const {
    std::string name = prefix;
    std::ranges::replace_if(name, [](unsigned char c) { return c > '~' || std::isalnum(c) == 0; }, '_');
    // Those of the variables start with `dim`, and a symbol may have any name.
    const bool is_usable = !name.empty() && std::isalpha(static_cast<unsigned char>(name[0])) != 0 && name != "dim" &&
                           !name.starts_with("dim_");
    return core::guarding::c_source(parts_->guard.program, is_usable ? name : "guard_" + name);
}

}  // namespace shapeproof
