#pragma once

#include "query/oracle.h"
#include "repair/proposal.h"

namespace shapeproof::core::repair {

/// What `pad_inputs` did.
struct Padding {
    /// An axis of an input or output, with its new length.
    struct Axis {
        std::size_t index = 0;
        Int axis = 0;
        Dim length;
    };

    std::vector<Axis> padded;
    std::vector<Axis> cropped;
    /// These depend on a padded size, but not so that their positions follow the input's.
    std::vector<Axis> uncropped;
};

/// Pads each input axis with zeros at its end, up to the next size at which the graph runs, and crops the outputs in
/// proportion. The sizes are found by evaluation, so the result is yet to be proved. The oracle is of `graph`, and
/// can't be asked afterwards.
Padding pad_inputs(Graph& graph, Oracle& oracle);

}  // namespace shapeproof::core::repair
