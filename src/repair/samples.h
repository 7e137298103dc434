#pragma once

#include <set>

#include "query/oracle.h"

namespace shapeproof::core::repair {

/// Whether the name is one that people give to a batch, such as `batch_size` or `N`.
bool is_named_like_batch(std::string_view name);

/// A way in which the samples of a batch don't reach an output apart from each other.
struct SampleFault {
    enum class Kind : std::uint8_t {
        mixed,    // the node combines elements of different samples
        dropped,  // the node picks samples by constant positions
        merged,   // a reshape to a constant first axis leaves the samples on another axis of the output
        lost,     // nothing is known past the node
    };

    Kind kind = Kind::lost;
    const Atom* batch = nullptr;
    NodeId node = absent;
    ValueId output = absent;
    /// The reshape or resize that took the batch off the first axis, and the constant that it put there.
    NodeId reshape = absent;
    Int baked_size = 0;
};

/// Follows a batch from the inputs to the outputs, by the axis that holds it and the product of the factors ahead of it
/// there. It shares only the flows with the search for a repair, so it also serves to check one.
///
/// Invariant: if it finds nothing, each sample of every output depends only on the same sample of the inputs.
/// Example: [n, 4, 6] reshaped to [n * 2, 12] keeps the samples apart, and a sum over the first axis then mixes them.
///
/// The nodes in `within_samples` are known to pick, for each sample, only from that sample.
std::optional<SampleFault> follow_samples(Oracle& oracle, const Atom& batch,
                                          const std::set<NodeId>& within_samples = {});

/// The faults that are certain, for each symbol that is named like a batch and leads an input.
std::vector<SampleFault> sample_faults(Oracle& oracle);

}  // namespace shapeproof::core::repair
