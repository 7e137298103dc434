#pragma once

#include <memory>
#include <string_view>
#include <variant>
#include <vector>

#include "shapeproof/expression.h"

namespace shapeproof {

namespace core {
struct GivenContents;
}

/// What an input holds. Immutable, cheap to copy, and tied to no analysis.
class [[nodiscard]] InputValue {
public:
    /// A `Dim` may name input symbols, and others that the options give a range. A boolean is 0 or 1.
    /// A float input takes only constants.
    using Number = std::variant<Dim, double>;

    /// Every element is this number.
    static InputValue filled(const Number& number);
    /// Each element, in row-major order. The input's shape must be fixed.
    static InputValue listed(const std::vector<Number>& elements);
    /// The least and the greatest element. Both are taken to occur.
    static InputValue between(const Number& least, const Number& greatest);
    /// One of those, written `16000`, `[1, 3, h, w]` or `0..n - 1`. Throws `Error`.
    static InputValue parse(std::string_view text);

private:
    friend struct core::Access;
    explicit InputValue(core::GivenContents contents);
    std::shared_ptr<const core::GivenContents> contents_;
};

}  // namespace shapeproof
