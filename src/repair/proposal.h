#pragma once

#include <string>
#include <variant>
#include <vector>

#include "dim/evaluate.h"
#include "engine/constraint_log.h"

// What the search for a repair takes and gives.
namespace shapeproof::core::repair {

/// An input symbol that constants of the graph hold to one size.
struct BakedSymbol {
    const Atom* symbol = nullptr;
    Int size = 0;
    /// Its positions are samples, which must stay apart.
    bool is_batch = false;
};

/// The sizes that the model was exported with. Symbols that are not baked have sizes at which it runs.
struct ExportSizes {
    std::vector<BakedSymbol> baked;
    Point point;
    /// The declared shapes of inner values had a say.
    bool rests_on_annotations = false;
};

/// The ways to change one operand. At the sizes of the export, each leaves the node's results as they are.
namespace change {

/// The operand holds these numbers.
struct Sizes {
    Shape before;
    Shape after;
};
/// The operand is the same all along the axis, so its first position is repeated to that length.
struct Stretch {
    Int axis = 0;
    Dim length;
};
/// The axis consists of `outer` runs, each of which is repeated for every sample.
struct RepeatForSamples {
    Int axis = 0;
    Dim outer;
    Dim samples;
    Dim inner;
};
/// The operand counts up from `first` along its one long axis.
struct Count {
    Int axis = 0;
    Int first = 0;
    Dim length;
};
/// The operand is that number, or 1 over it.
struct Scale {
    Dim size;
    bool is_reciprocal = false;
};
/// The operand has positions in the first sample, and gets the same ones in each of the others.
struct OffsetForSamples {
    Dim samples;
    /// How far the samples lie apart: one number for each entry of a tuple, or one in all.
    Shape strides;
    /// Its first axis has a position for each sample already.
    bool has_samples = false;
};
/// The node's one window covers the operand, whatever its size.
struct PoolWhole {
    bool averages = false;
};

}  // namespace change

struct OperandEdit {
    NodeId node = absent;
    Int operand = 0;
    /// As the edits before this one leave the operand.
    TensorType type;
    std::variant<change::Sizes, change::Stretch, change::RepeatForSamples, change::Count, change::Scale,
                 change::OffsetForSamples, change::PoolWhole>
        change;
};

/// A dynamic dim, and the first value that has it.
struct Carrier {
    Dim dim;
    ValueId value = absent;
    Int axis = 0;
};

/// The edits are in the graph's order.
struct Proposal {
    std::vector<OperandEdit> edits;
    std::vector<Carrier> carriers;
    /// The nodes that pick along a batch, but for each sample only from that sample.
    std::vector<NodeId> within_samples;
    List<Tensor> outputs;
};

/// One way to understand a node's constants.
struct NumberedReading {
    /// From 1, as the user names it.
    std::size_t number = 0;
    std::vector<OperandEdit> edits;
};

/// Why there is no repair.
struct Obstacle {
    enum class Kind : std::uint8_t {
        fixed_size,       // `requirement` holds `symbol` to its size; `value` is the weight behind that, if one is
        fails,            // `requirement` fails at the sizes of the export
        mixes,            // the node combines samples
        drops,            // the node picks samples by position
        merged_output,    // the output `value` has no axis for the samples
        constant_output,  // the output `value` was worked out on export
        ambiguous,        // several `readings` fit
        doubtful,         // one of the `readings` fits, but `reason` speaks against it
        unknown_export,   // the model runs at many sizes of `symbol`
        not_followed,     // `reason` says what is not known
    };

    Kind kind = Kind::not_followed;
    NodeId node = absent;
    const Atom* symbol = nullptr;
    ValueId value = absent;
    Constraint requirement;
    std::string reason;
    std::vector<NumberedReading> readings;
};

}  // namespace shapeproof::core::repair
