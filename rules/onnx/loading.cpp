#include "rules/onnx/loading.h"

namespace shapeproof::core::onnx {

std::string only_on_loading(const char* words) {
    return std::string("the runtime checks only on loading that ").append(words);
}

void check_joined_on_loading(Op& op, const List<const Tensor*>& parts, Int joined_axis) {
    for (Int axis = 0; axis < parts[0]->rank(); ++axis) {
        std::optional<Int> first;
        for (const Tensor* part : parts) {
            const std::optional<Int> size = part->dims[axis].constant();
            if (!size || axis == joined_axis) continue;
            if (!first) first = size;
            check_on_loading(op, size == first, "even empty inputs agree on axis {}, which is {} and {}", axis, *first,
                             *size);
        }
    }
}

}  // namespace shapeproof::core::onnx
