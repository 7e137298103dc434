#include "api/analysis_session.h"

#include "api/analysis_state.h"
#include "dim/symbols.h"
#include "shapeproof/error.h"

namespace shapeproof::core {
namespace {

/// Throws `Error` if an edit has renumbered the symbols, so that the fact would now speak of another node's.
void pin_makers(AnalysisContext& context, const Term& fact, std::map<std::string, std::string>& makers) {
    const Graph& graph = context.graph();
    if (graph.nodes.empty()) return;
    for (const TermPtr& operand : fact.operands) pin_makers(context, *operand, makers);
    const Atom* symbol =
        fact.kind == Term::Kind::name ? atom_of(context.symbols().find(fact.text).value_or(0)) : nullptr;
    if (symbol == nullptr || !context.engine().has_made(*symbol)) return;
    const NodeId node = context.engine().origin_of(*symbol).node;
    if (node == absent || graph.nodes[node].outputs.empty() || graph.nodes[node].outputs[0] == absent) return;
    const std::string maker(graph.values[graph.nodes[node].outputs[0]].name);
    if (const std::string& first = makers.try_emplace(fact.text, maker).first->second; first != maker) {
        throw Error("an assumption names " + fact.text + " of " + first +
                    ", but after an edit that symbol belongs to " + maker + "; state it with shape(...) instead");
    }
}

}  // namespace

std::optional<Budget::Clock::time_point> deadline_in(std::optional<double> seconds) {
    if (!seconds) return std::nullopt;
    constexpr double longest = 1e8;
    const std::chrono::duration<double> time(*seconds < longest ? std::max(*seconds, 0.0) : longest);
    return Budget::Clock::now() + std::chrono::duration_cast<Budget::Clock::duration>(time);
}

AnalysisSession::AnalysisSession(const Model& model, const Options& options)
    : model_(model), options_(options), deadline_(deadline_in(options.timeout_seconds)) {
    // With no graph yet, the ranges declare the symbols.
    if (Access::graph(model).values.empty()) symbols_ = options.ranges;
    start();
}

AnalysisSession::AnalysisSession(const AnalysisSession& other, const Model& model) : AnalysisSession(other) {
    model_ = model;
    start();
}

void AnalysisSession::start() {
    guarded([&] {
        auto state = std::make_shared<Access::AnalysisState>(model_, options_, symbols_, deadline_);
        AnalysisContext& context = state->context;
        for (const Condition& fact : facts_) context.assumptions().add(context.assumption_from(Access::term(fact)));
        for (auto& [key, scope] : scopes_)
            scope.id =
                context.assumptions().open_scope(context.assumption_from(Access::term(scope.fact)), scope.may_be_dead);
        for (const Condition& fact : options_.assumptions) pin_makers(context, *Access::term(fact), makers_);
        for (const Condition& fact : facts_) pin_makers(context, *Access::term(fact), makers_);
        for (auto& [key, scope] : scopes_) pin_makers(context, *Access::term(scope.fact), scope.makers);
        if (state_) state->limits = state_->limits;
        state_ = std::move(state);
    });
    revision_ = revision_of(Access::graph(model_));
}

bool AnalysisSession::is_restricted() const {
    const auto is_narrow = [](const Symbol& range) {
        return range.least > default_range.lo || range.greatest < default_range.hi;
    };
    return !options_.assumptions.empty() || !facts_.empty() || !scopes_.empty() ||
           std::ranges::any_of(options_.ranges, is_narrow);
}

std::unique_ptr<Access::AnalysisState> AnalysisSession::unrestricted() const {
    Options options = options_;
    options.assumptions.clear();
    for (Symbol& range : options.ranges) {
        range.least = std::min(range.least, default_range.lo);
        range.greatest = std::max(range.greatest, default_range.hi);
    }
    return std::make_unique<Access::AnalysisState>(model_, options, symbols_, deadline_);
}

bool AnalysisSession::takes_edits() {
    try {
        return state_->context.take_edits();
    } catch (...) {
        // If the cause lasts, such as a rule that throws, the new state meets it too.
        return false;
    }
}

const std::shared_ptr<Access::AnalysisState>& AnalysisSession::current() {
    const std::size_t revision = revision_of(Access::graph(model_));
    if (!state_->is_outdated && revision != revision_) state_->is_outdated = !takes_edits();
    if (state_->is_outdated) start();
    revision_ = revision;
    return state_;
}

void AnalysisSession::assume(const Condition& fact) {
    AnalysisContext& context = current()->context;
    context.assumptions().add(context.assumption_from(Access::term(fact)));
    facts_.push_back(fact);
    pin_makers(context, *Access::term(fact), makers_);
}

std::size_t AnalysisSession::open_scope(const Condition& fact, bool may_be_dead) {
    AnalysisContext& context = current()->context;
    const std::size_t id = context.assumptions().open_scope(context.assumption_from(Access::term(fact)), may_be_dead);
    Scope& scope = scopes_.emplace(++scopes_opened_, Scope{fact, may_be_dead, id}).first->second;
    pin_makers(context, *Access::term(fact), scope.makers);
    return scopes_opened_;
}

void AnalysisSession::close_scope(std::size_t key) {
    if (!state_->is_outdated) state_->context.assumptions().close_scope(scopes_.at(key).id);
    scopes_.erase(key);
}

}  // namespace shapeproof::core
