#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "engine/value_table.h"

namespace shapeproof::core {

/// What each value in a subgraph has been. A subgraph is analysed once for each case and each unrolled trip, and the
/// engine itself keeps only the last result.
///
/// Invariant: unless the rule that entered the subgraph gave up, one of a value's forms holds whenever it is computed.
/// Example: a loop that is unrolled twice, and doubles a list of 3, leaves the forms [6] and [12].
class SubgraphValues {
public:
    /// Lasts for one analysis of a subgraph. A trial starts from a guess, so nothing in it is kept.
    class Visit {
    public:
        Visit(SubgraphValues& values, bool is_trial) : values_(values), trials_(is_trial ? 1 : 0) {
            ++values_.open_visits_;
            values_.open_trials_ += trials_;
        }
        Visit(const Visit&) = delete;
        Visit& operator=(const Visit&) = delete;
        ~Visit() {
            --values_.open_visits_;
            values_.open_trials_ -= trials_;
        }

    private:
        SubgraphValues& values_;
        int trials_;
    };

    /// Comes before each node's run. Outside all subgraphs, it outdates what that node left before an edit.
    void start_node() { outer_runs_ += open_visits_ == 0 ? 1 : 0; }
    [[nodiscard]] int open_trials() const { return open_trials_; }
    [[nodiscard]] bool is_recording() const { return open_visits_ > 0 && open_trials_ == 0; }
    void record(ValueId id, const ValueInfo& form) {
        Entry& entry = entries_[id];
        if (entry.outer_run != outer_runs_) entry = {.outer_run = outer_runs_};
        if (entry.forms.empty() || entry.forms.back() != &form) entry.forms.push_back(&form);
    }

    /// In the order of the analyses. Empty for a value that none reached.
    [[nodiscard]] std::span<const ValueInfo* const> forms_of(ValueId id) const {
        const auto found = entries_.find(id);
        return found != entries_.end() ? found->second.forms : std::span<const ValueInfo* const>();
    }

private:
    struct Entry {
        std::size_t outer_run = 0;
        std::vector<const ValueInfo*> forms;
    };

    std::unordered_map<ValueId, Entry> entries_;
    std::size_t outer_runs_ = 0;
    int open_visits_ = 0;
    int open_trials_ = 0;
};

}  // namespace shapeproof::core
