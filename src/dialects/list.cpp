#include "dialects/list.h"

#include <array>

#include "dialects/aten/dialect.h"
#include "dialects/onnx/dialect.h"
#include "dialects/paddle/dialect.h"

namespace shapeproof::core {

Dialects builtin_dialects() {
    static constexpr std::array all{&paddle::dialect, &aten::dialect, &onnx::dialect};
    return all;
}

}  // namespace shapeproof::core
