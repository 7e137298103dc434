#include "knowledge.h"

#include <algorithm>

#include "shapeproof/error.h"

namespace shapeproof::plugin {

Support operator|(Support a, const Support& b) {
    a.provisos.insert(b.provisos.begin(), b.provisos.end());
    a.sources.insert(b.sources.begin(), b.sources.end());
    return a;
}

Knowledge::Knowledge(std::optional<double> seconds_per_question) { analysis_.limit_queries({seconds_per_question}); }

Knowledge::Scope::Scope(Knowledge& knowledge)
    : knowledge_(knowledge),
      fact_count_(knowledge.facts_.size()),
      path_(knowledge.path_),
      is_path_exact_(knowledge.is_path_exact_) {}

Knowledge::Scope::~Scope() {
    while (knowledge_.facts_.size() > fact_count_) knowledge_.facts_.pop_back();
    knowledge_.path_ = std::move(path_);
    knowledge_.is_path_exact_ = is_path_exact_;
}

Dim Knowledge::add_symbol(std::int64_t least, std::int64_t greatest) {
    return analysis_.add_symbol({"v" + std::to_string(symbol_count_++), least, greatest});
}

Dim Knowledge::add_source(Source source, std::int64_t least, std::int64_t greatest, Support& support) {
    Dim symbol = add_symbol(least, greatest);
    support.sources.insert(sources_.size());
    sources_.emplace_back(symbol.str(), std::move(source));
    return symbol;
}

void Knowledge::add_proviso(const Condition& condition, Support& support) {
    if (ask(condition, support).proved()) return;
    support.provisos.insert(provisos_.size());
    provisos_.push_back(condition);
}

Condition Knowledge::provisos_of(const Support& support) const {
    std::optional<Condition> all;
    for (const std::size_t place : support.provisos) all = all ? *all && provisos_[place] : provisos_[place];
    return all.value_or(Dim(0) == 0);
}

Condition Knowledge::unless_poison(const Condition& condition, const Support& support) const {
    return support.provisos.empty() ? condition : !provisos_of(support) || condition;
}

bool Knowledge::is_within_limits(const Dim& dim, const Support& support) {
    return ask(unless_poison(dim < dim + 1, support), {}).outcome != Outcome::unknown;
}

void Knowledge::define(const Condition& fact, const Support& support) {
    unproved_.clear();
    // A fact past the prover's limits would make every later claim unknown.
    try {
        facts_.emplace_back(analysis_, unless_poison(fact, support), IfContradictory::vacuous);
    } catch (const Error&) {
        return doubt_path();
    }
    if (is_within_limits(0, {})) return;
    facts_.pop_back();
    doubt_path();
}

void Knowledge::assume(const Condition& fact, const Support& support) {
    define(fact, support);
    path_ = std::move(path_) | support;
}

void Knowledge::report_only_where(const Condition& condition, Support support) {
    add_proviso(condition, support);
    path_ = std::move(path_) | support;
}

Answer Knowledge::ask(const Condition& claim, const Support& support) {
    try {
        std::optional<AssumptionScope> given;
        if (!support.provisos.empty()) given.emplace(analysis_, provisos_of(support), IfContradictory::vacuous);
        return analysis_.prove(claim);
    } catch (const Error& error) {
        return {.reason = error.what()};
    }
}

bool Knowledge::holds(const Condition& claim, const Support& support) {
    std::string text = claim.str();
    if (unproved_.contains(text)) return false;
    const Outcome outcome = ask(claim, support).outcome;
    if (outcome == Outcome::proved || outcome == Outcome::vacuous) return true;
    unproved_.insert(std::move(text));
    return false;
}

Bounds Knowledge::bounds(const Dim& dim, const Support& support) {
    try {
        const AssumptionScope given(analysis_, provisos_of(support), IfContradictory::vacuous);
        return analysis_.bounds(dim);
    } catch (const Error&) {
        return {};
    }
}

Failure Knowledge::failure_of(const Condition& claim, const Support& support) {
    const Support all = path_ | support;
    const Answer answer = ask(claim, all);
    if (answer.outcome == Outcome::unknown) return {Failure::Kind::unknown, answer.reason};
    if (answer.outcome != Outcome::refuted)
        return {Failure::Kind::unknown, "it fails only after poison, or after a loop's counter has wrapped around"};
    Failure failure{is_path_exact_ ? Failure::Kind::certain : Failure::Kind::possible};
    for (const std::size_t place : all.sources) {
        const auto& [name, source] = sources_[place];
        const auto size = std::ranges::find(answer.counterexample, name, &Sizes::value_type::first);
        if (!source.is_free) failure.kind = Failure::Kind::possible;
        if (size == answer.counterexample.end()) continue;
        failure.detail += (failure.detail.empty() ? "" : ", ") + source.with_value(size->second);
    }
    return failure;
}

}  // namespace shapeproof::plugin
