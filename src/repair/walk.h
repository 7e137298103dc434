#pragma once

#include <map>

#include "repair/layout.h"
#include "repair/rule_runner.h"
#include "repair/toolkit.h"

namespace shapeproof::core::repair {

/// What a decision is about. Where the batch goes never changes what a sample comes to, so any place that keeps the
/// samples apart will do. What a constant stands for does, so that must be the only reading that fits.
enum class Topic : std::uint8_t { batch, size };

/// Decisions, by their places on the trail, in rising order.
using Blame = std::vector<std::uint32_t>;
void merge(Blame& into, const Blame& more);

/// One way to understand a node's constants.
struct Reading {
    std::vector<OperandEdit> edits;
    /// A lower rank is likelier. Two readings of one rank that both fit leave the repair in doubt.
    int rank = 0;
    /// Why only the user may choose it.
    const char* doubt = nullptr;
    /// Where the reading settles them.
    List<Layout> layouts;
};

/// Answers the questions that a walk meets.
class Chooser {
public:
    struct Choice {
        std::size_t index = 0;
        /// Absent where there was nothing to decide.
        std::optional<std::uint32_t> decision;
    };
    /// `causes` are the decisions that led to these alternatives.
    virtual Choice choose_reading(NodeId node, const std::vector<Reading>& readings, const Blame& causes) = 0;
    virtual Choice choose_place(std::size_t count, const Blame& causes) = 0;

protected:
    ~Chooser() = default;
};

/// Goes through a graph with the baked symbols free, and follows each axis as a product of factors. At a constant that
/// may stand for a size, it lists the readings and asks which one to take.
///
/// Invariant: at the export's sizes, every value is as in the original graph. No batch is ever on an axis along which
/// a node combines or picks elements, and the operands of a node have it in the same place.
/// Example: [t, n, 16] reshaped to [10, 4, 4] becomes [t, n * 4, 4] or [t * n, 4, 4]. Attention over the first axis
/// later rules the second out.
class Walk final : private KnownValues {
public:
    Walk(const Graph& graph, const EngineSettings& settings, SymbolTable& symbols, const ExportSizes& sizes,
         Chooser& chooser);
    Walk(const Walk&) = delete;
    Walk& operator=(const Walk&) = delete;
    ~Walk() = default;

    struct Failure {
        Obstacle obstacle;
        /// The decisions of which one must change.
        Blame blame;
    };
    /// Takes the top-level nodes in their order.
    std::optional<Failure> step(NodeId node);
    /// After the last node. With `batch_first`, no output may have only axes of 1 ahead of the batch.
    std::optional<Failure> check_outputs(bool batch_first);

    /// The state between two nodes. The values need no saving, since a later step only overwrites its own results.
    struct Mark {
        TrialSizes::Set trials;
        std::size_t edits = 0;
        std::size_t carriers = 0;
        std::size_t products = 0;
        std::size_t seams = 0;
        std::size_t within_samples = 0;
    };
    [[nodiscard]] Mark mark() const;
    void restore(const Mark& mark);

    [[nodiscard]] const Proposal& proposal() const { return proposal_; }
    [[nodiscard]] TrialSizes& trials() { return trials_; }

private:
    struct Tracked {
        Tensor tensor;
        Layout layout;
        /// By topic: the latest decisions that it depends on.
        std::array<Blame, 2> blame;
        /// Its contents depend on those of the inputs, or on a dynamic size.
        bool varies = false;
        /// Its contents depend on the number of samples.
        bool counts_samples = false;
        /// How many numbers were last summed for each element.
        Dim summed = 1;
        /// That sum has been divided by their number.
        bool is_mean = false;
        /// The baked numbers of terms in the sums that it depends on.
        Shape earlier_sums;
    };
    /// Where one part of a concatenated axis ends.
    struct Seam {
        Dim whole;
        Dim position;
    };
    struct Candidate {
        Dim value;
        int rank = 0;
        const char* doubt = nullptr;
    };
    using Candidates = std::vector<Candidate>;
    struct SamplePlace {
        Int axis = 0;
        std::size_t factor = 0;
    };

    // walk.cpp
    const Tensor& tensor(ValueId value) override { return tracked(value).tensor; }
    std::optional<Int> at_export(Dim dim) override { return trials_.at_export(dim); }
    Tracked& tracked(ValueId value);
    [[nodiscard]] bool has_operand(Int index) const { return index < operands_.count() && operands_[index] != nullptr; }
    [[nodiscard]] const Tracked& operand(Int index) const { return *operands_[index]; }
    [[nodiscard]] ValueId operand_id(Int index) const;
    template <class Change>
    [[nodiscard]] OperandEdit edit_of(Int index, Change change) const {
        return {node_, index, operand(index).tensor, std::move(change)};
    }
    void begin(NodeId node);
    std::optional<Obstacle> advance();
    void take(const Reading& reading);
    void apply(const OperandEdit& edit);
    void note(Topic topic, Chooser::Choice choice);
    void keep_results();
    void lay_out(Int index, Tracked& result);
    void remember(ValueId value, const Tracked& result);
    AxisFactors factors_of(Dim length);
    Failure blamed(Obstacle obstacle);
    bool agree(Dim a, Dim b) { return trials_.agree(a, b, left_); }
    /// Whether it depends on a baked symbol that is no batch.
    bool is_baked(Dim dim) { return trials_.mentions(dim).sizes != 0; }

    // readings.cpp
    std::vector<Reading> readings();
    std::vector<Reading> combined(Int operand, const Shape& written, const std::vector<Candidates>& entries);
    Shape sizes_of_length(Int length);
    std::vector<Reading> new_lengths();
    Candidates resized_lengths(Dim before, Dim written);
    Candidates positions(Int axis, Dim written, bool is_end);
    Candidates positions_from_end(Dim whole, Int distance, bool is_end);
    std::vector<Reading> slice_bounds();
    std::vector<Reading> split_lengths();
    std::vector<Reading> picked_positions();
    std::vector<Reading> whole_window();
    std::vector<Reading> counted_operands();
    void place_batch_in_new_axes();

    // scales.cpp
    std::vector<Reading> scale_factors();
    void follow_sums(Tracked& result);

    // reshaping.cpp
    std::optional<Obstacle> regroup();
    Shape regrouped_entries();
    std::vector<std::vector<Reading>> regrouped_readings(const Shape& entries);
    std::vector<Layout> layouts_for(const Shape& entries, const Ints& lengths);
    bool fits_entries(const Layout& layout, const Shape& entries);
    Reading reshaped_as(const Layout& layout, const Shape& entries);
    std::optional<Obstacle> regroup_as_written(const Shape& entries);

    // samples_apart.cpp
    std::optional<SamplePlace> place_of(const BakedSymbol& batch, const Layout& layout) const;
    std::optional<Obstacle> align_operands();
    void align(Int index, Int axis, const Tracked& leader, Int leading_axis);
    bool repeats_along(ValueId value, Int axis, int depth = 0);
    bool constant_repeats_along(ValueId value, Int axis);
    std::optional<Obstacle> keep_apart(const BakedSymbol& batch);
    bool cut_between_batches(Int axis);
    bool join_whole_batches(Int axis);
    bool pick_within_samples(const BakedSymbol& batch, Int axis);
    std::optional<Obstacle> check_results();

    const Graph& graph_;
    Chooser& chooser_;
    TrialSizes trials_;
    RuleRunner runner_;
    Flows flows_;
    std::function<std::string(ValueId)> read_constant_;
    std::map<std::pair<ValueId, Int>, bool> repeating_;
    std::vector<std::unique_ptr<Tracked>> values_;
    /// What `regrouped_readings` gave while these trials were left.
    std::map<std::vector<Int>, std::vector<std::vector<Reading>>> regrouped_;
    TrialSizes::Set regrouped_in_;

    TrialSizes::Set left_;
    Proposal proposal_;
    /// Axes with several dynamic factors, whose order is needed again once an op has made a new axis of that length.
    std::vector<AxisFactors> products_;
    std::vector<Seam> seams_;

    // The node at hand.
    NodeId node_ = absent;
    AxisFlow flow_;
    List<const Tracked*> operands_;
    std::vector<std::unique_ptr<Tracked>> edited_;
    std::array<Blame, 2> blame_;
    std::vector<std::pair<Dim, Dim>> equal_;
    /// By result: the layout where no label gives it. An axis without factors is left to its dim.
    List<Layout> settled_;
};

}  // namespace shapeproof::core::repair
