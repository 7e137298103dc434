#pragma once

#include <vector>

#include "query/oracle.h"

namespace shapeproof::core {

/// Every top-level tensor, with its dims in their final form.
struct InferredTypes {
    struct Entry {
        ValueId value = absent;
        /// In `types`, whose entries many values share.
        std::size_t type = 0;
    };

    std::vector<TensorType> types;
    std::vector<Entry> values;
};

InferredTypes infer(Oracle& oracle);

}  // namespace shapeproof::core
