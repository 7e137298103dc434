#include "repair/search.h"

#include <algorithm>
#include <set>

#include "repair/walk.h"
#include "shapeproof/error.h"
#include "support/text.h"

namespace shapeproof::core::repair {
namespace {

/// Steps that the search may take without getting further than it has been.
constexpr std::size_t most_idle_steps = 20'000;
/// Steps in all, for each node.
constexpr std::size_t most_steps_a_node = 200;

std::vector<NumberedReading> numbered(const std::vector<Reading>& readings, const std::vector<std::size_t>& indices) {
    std::vector<NumberedReading> listed;
    listed.reserve(indices.size());
    for (const std::size_t index : indices) listed.push_back({index + 1, readings[index].edits});
    return listed;
}

class Search final : private Chooser {
public:
    Search(const Graph& graph, const EngineSettings& settings, SymbolTable& symbols, const Budget& budget,
           const ExportSizes& sizes, const ChosenReadings& chosen)
        : graph_(graph),
          nodes_(graph.blocks[0].nodes),
          budget_(budget),
          chosen_(chosen),
          walk_(graph, settings, symbols, sizes, *this) {}
    Search(const Search&) = delete;
    Search& operator=(const Search&) = delete;
    ~Search() = default;

    std::variant<Proposal, Obstacle> run() {
        const Walk::Mark start = walk_.mark();
        bool fits = extend(0);
        if (!fits && obstacle_.kind == Obstacle::Kind::merged_output) {
            batch_first_ = false;
            trail_.clear();
            resume(0, start);
            fits = extend(0);
        }
        if (!fits) return obstacle_;
        for (const auto& [node, number] : chosen_) {
            if (!asked_.contains(node))
                throw Error("there is nothing to choose at " + support::in_quotes(graph_.label(node)));
        }
        return only_solution();
    }

private:
    struct Decision {
        std::size_t position = 0;
        Walk::Mark mark;
        std::size_t taken = 0;
        std::size_t count = 0;
        /// Earlier decisions that its alternatives came from, or failed by.
        Blame conflict;
        /// Empty for the place of a batch.
        std::vector<Reading> readings;
    };

    Choice choose_reading(NodeId node, const std::vector<Reading>& readings, const Blame& causes) override {
        if (const auto chosen = chosen_.find(node); chosen != chosen_.end()) {
            if (chosen->second < 1 || chosen->second > readings.size()) {
                throw Error(support::in_quotes(graph_.label(node)) + " has the readings 1 to " +
                            std::to_string(readings.size()));
            }
            asked_.insert(node);
            return {chosen->second - 1};
        }
        if (readings.size() == 1 && readings[0].doubt == nullptr) return {};
        if (cursor_ == trail_.size()) trail_.push_back({position_, mark_, 0, readings.size(), causes, readings});
        return replay();
    }

    Choice choose_place(std::size_t count, const Blame& causes) override {
        if (count == 1) return {};
        if (cursor_ == trail_.size()) trail_.push_back({position_, mark_, 0, count, causes});
        return replay();
    }

    Choice replay() {
        const auto decision = static_cast<std::uint32_t>(cursor_++);
        return {trail_[decision].taken, decision};
    }

    void resume(std::size_t position, const Walk::Mark& mark) {
        position_ = position;
        walk_.restore(mark);
        for (cursor_ = trail_.size(); cursor_ > 0 && trail_[cursor_ - 1].position == position;) --cursor_;
    }

    /// Goes on to the end of the graph, with the first `fixed` decisions as they are.
    bool extend(std::size_t fixed) {
        std::size_t furthest = 0;
        std::size_t idle_steps = 0;
        for (bool has_failed = false;;) {
            if (budget_.spent()) throw_undecided(budget_.limit());
            if (++steps_ > most_idle_steps + (most_steps_a_node * nodes_.size()))
                throw_undecided("the search for a repair passes its limit on steps");
            mark_ = walk_.mark();
            const bool at_end = position_ == nodes_.size();
            std::optional<Walk::Failure> failure =
                at_end ? walk_.check_outputs(batch_first_) : walk_.step(nodes_[position_]);
            if (!failure && at_end) return true;
            if (has_failed && position_ <= furthest && ++idle_steps > most_idle_steps) {
                if (fixed > 0) throw_undecided("the search for a second repair passes its limit on steps");
                return false;
            }
            if (!failure) {
                ++position_;
                continue;
            }
            if (!has_failed || position_ > furthest) {
                obstacle_ = std::move(failure->obstacle);
                furthest = position_;
                idle_steps = 0;
                has_failed = true;
            }
            if (!jump_back(std::move(failure->blame), fixed)) return false;
        }
    }

    bool jump_back(Blame blame, std::size_t fixed) {
        while (!blame.empty() && blame.back() >= fixed) {
            trail_.resize(blame.back() + std::size_t{1});
            blame.pop_back();
            Decision& decision = trail_.back();
            merge(decision.conflict, blame);
            if (++decision.taken < decision.count) {
                resume(decision.position, decision.mark);
                return true;
            }
            blame = decision.conflict;
        }
        return false;
    }

    /// Whether two readings give the same numbers in those trials.
    bool mean_the_same(const Reading& a, const Reading& b, const TrialSizes::Set& trials) {
        const auto same = [&](const OperandEdit& x, const OperandEdit& y) {
            const auto* first = std::get_if<change::Sizes>(&x.change);
            const auto* second = std::get_if<change::Sizes>(&y.change);
            return first != nullptr && second != nullptr && x.operand == y.operand &&
                   std::ranges::equal(first->after, second->after,
                                      [&](Dim p, Dim q) { return walk_.trials().agree(p, q, trials); });
        };
        return a.layouts.empty() && std::ranges::equal(a.edits, b.edits, same);
    }

    std::variant<Proposal, Obstacle> only_solution() {
        Proposal best = walk_.proposal();
        TrialSizes::Set passed = walk_.mark().trials;
        std::vector<Decision> decisions = trail_;
        // From the last decision back, since a second walk overwrites the values from there on.
        for (std::size_t index = decisions.size(); index-- > 0;) {
            const Decision decision = decisions[index];
            std::vector<std::size_t> fitting{decision.taken};
            for (std::size_t other = decision.taken + 1; other < decision.readings.size(); ++other) {
                const Reading& taken = decision.readings[decision.taken];
                if (decision.readings[other].rank != taken.rank) break;
                trail_.resize(index + 1);
                trail_.back().taken = other;
                resume(decision.position, decision.mark);
                if (!extend(index + 1)) continue;
                const TrialSizes::Set also = walk_.mark().trials;
                if (!mean_the_same(taken, decision.readings[other], passed & also)) {
                    fitting.push_back(other);
                } else if (also.count() > passed.count() && fitting.size() == 1) {
                    best = walk_.proposal();
                    passed = also;
                    decisions = trail_;
                    index = decisions.size();
                    break;
                }
            }
            if (fitting.size() > 1) {
                return Obstacle{.kind = Obstacle::Kind::ambiguous,
                                .node = nodes_[decision.position],
                                .readings = numbered(decision.readings, fitting)};
            }
        }
        for (const Decision& decision : decisions) {
            const char* doubt = decision.readings.empty() ? nullptr : decision.readings[decision.taken].doubt;
            if (doubt == nullptr) continue;
            return Obstacle{.kind = Obstacle::Kind::doubtful,
                            .node = nodes_[decision.position],
                            .reason = doubt,
                            .readings = numbered(decision.readings, {decision.taken})};
        }
        return best;
    }

    const Graph& graph_;
    const std::vector<NodeId>& nodes_;
    const Budget& budget_;
    const ChosenReadings& chosen_;
    std::set<NodeId> asked_;
    Walk walk_;
    bool batch_first_ = true;

    std::vector<Decision> trail_;
    /// The next decision to be replayed or made.
    std::size_t cursor_ = 0;
    std::size_t position_ = 0;
    /// Ahead of the node at hand.
    Walk::Mark mark_;
    std::size_t steps_ = 0;
    /// Of the walk that got furthest.
    Obstacle obstacle_;
};

}  // namespace

std::variant<Proposal, Obstacle> propose(const Graph& graph, const EngineSettings& settings, SymbolTable& symbols,
                                         const Budget& budget, const ExportSizes& sizes, const ChosenReadings& chosen) {
    if (sizes.baked.size() > most_baked_symbols)
        return Obstacle{.reason = "more than " + std::to_string(most_baked_symbols) + " symbols are baked in"};
    return Search(graph, settings, symbols, budget, sizes, chosen).run();
}

}  // namespace shapeproof::core::repair
