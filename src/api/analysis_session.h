#pragma once

#include <map>

#include "api/access.h"
#include "solver/budget.h"

namespace shapeproof::core {

/// What a client has told an `Analysis`. It keeps the state in line with the model's edits, and builds the state anew
/// from this record where they can't be taken in.
class AnalysisSession {
public:
    AnalysisSession(const Model& model, const Options& options);
    /// Tells all the same to an analysis of another model.
    AnalysisSession(const AnalysisSession& other, const Model& model);

    /// Throws `Error`, at every call, for as long as the edited model lacks something that the client has named.
    const std::shared_ptr<Access::AnalysisState>& current();

    /// A state of its own that takes no fact for granted, and in which no given range is narrower than the usual one.
    [[nodiscard]] std::unique_ptr<Access::AnalysisState> unrestricted() const;
    [[nodiscard]] bool is_restricted() const;

    [[nodiscard]] std::optional<double> timeout_seconds() const { return options_.timeout_seconds; }
    void note_symbol(const Symbol& symbol) { symbols_.push_back(symbol); }
    void assume(const Condition& fact);
    std::size_t open_scope(const Condition& fact, bool may_be_dead);
    void close_scope(std::size_t key);

private:
    /// For each data-dependent symbol that a fact names: the first result of the node that made it.
    using Makers = std::map<std::string, std::string>;

    struct Scope {
        Condition fact;
        bool may_be_dead = false;
        /// In the state's assumptions.
        std::size_t id = 0;
        Makers makers;
    };

    [[nodiscard]] bool takes_edits();
    void start();

    Model model_;
    Options options_;
    std::optional<Budget::Clock::time_point> deadline_;
    /// Those that exist whether or not an input has them.
    std::vector<Symbol> symbols_;
    std::vector<Condition> facts_;
    Makers makers_;
    std::map<std::size_t, Scope> scopes_;
    std::size_t scopes_opened_ = 0;

    std::shared_ptr<Access::AnalysisState> state_;
    std::size_t revision_ = 0;
};

std::optional<Budget::Clock::time_point> deadline_in(std::optional<double> seconds);

}  // namespace shapeproof::core
