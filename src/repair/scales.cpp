// The readings of a constant factor or divisor, which may be the number of terms of a mean.
#include <algorithm>
#include <cmath>

#include "repair/walk.h"

namespace shapeproof::core::repair {
namespace {

constexpr const char* scale_of_a_size = "the constant factor may have been worked out from a size";

/// The one number that a constant tensor holds throughout, unless that is 0.
std::optional<double> uniform_number(const Tensor& tensor) {
    std::vector<double> numbers;
    for (const Dim element : tensor.elements.value_or(Shape()))
        numbers.push_back(static_cast<double>(element.constant().value_or(0)));
    if (tensor.reals) {
        for (const Real& real : *tensor.reals) numbers.push_back(real.expression ? 0 : real.constant);
    }
    if (numbers.empty() || std::ranges::count(numbers, numbers[0]) != std::ssize(numbers)) return std::nullopt;
    return numbers[0] != 0 && std::isfinite(numbers[0]) ? std::optional(numbers[0]) : std::nullopt;
}

double relative_rounding(ElementType type) {
    if (type == ElementType::bf16) return 4e-3;
    return type == ElementType::f16 ? 5e-4 : 1e-6;
}

}  // namespace

void Walk::follow_sums(Tracked& result) {
    const auto remember_sum = [&](Dim count) {
        if (std::ranges::none_of(result.earlier_sums, [&](Dim known) { return known.is(count); }))
            result.earlier_sums.push_back(count);
    };
    if (flow_.kind == AxisFlow::Kind::measures) return;
    const auto varies = [](const Tracked* given) { return given != nullptr && given->varies; };
    const bool passes_on = !flow_.combines && std::ranges::count_if(operands_, varies) == 1;
    for (const Tracked* given : operands_) {
        if (!varies(given)) continue;
        for (const Dim count : given->earlier_sums) remember_sum(count);
        if (!passes_on) continue;
        result.summed = given->summed;
        result.is_mean = given->is_mean;
    }
    // An edit of a factor has made a mean of the sum.
    if (flow_.kind == AxisFlow::Kind::scales && !edited_.empty()) result.is_mean = true;
    if (flow_.summed.empty()) return;
    for (const Int axis : flow_.summed) result.summed *= operand(0).tensor.dims[axis];
    result.is_mean = flow_.divides;
    if (is_baked(result.summed) && !result.is_mean) remember_sum(result.summed);
}

std::vector<Reading> Walk::scale_factors() {
    const Int index = operand(0).varies ? 1 : 0;
    const Tracked& scaled = operand(1 - index);
    const Tensor& constant = operand(index).tensor;
    if (!scaled.varies || operand(index).varies) return {};
    const Reading kept{.doubt = scale_of_a_size};
    const bool is_divisor = flow_.divides && index == 1;
    const bool is_single = product(constant.dims).is(1);
    const std::optional<double> written = uniform_number(constant);
    if (!written) {
        const bool is_hidden = !constant.reals && !constant.elements && (is_single || is_divisor);
        return is_hidden && is_baked(scaled.summed) && !scaled.is_mean ? std::vector{kept} : std::vector<Reading>();
    }
    const double factor = std::max(std::abs(*written), 1 / std::abs(*written));
    const auto is_about = [&](double number) {
        return std::abs(factor - number) <= relative_rounding(constant.type) * number;
    };
    const auto as_size = [&](Dim size, const char* doubt) {
        return Reading{.edits = {edit_of(index, change::Scale{size, *written < 1})}, .doubt = doubt};
    };
    if (const auto count = static_cast<double>(at_export(scaled.summed).value_or(0));
        is_baked(scaled.summed) && count > 1) {
        const double times = std::round(factor / count);
        constexpr double largest = 1e12;
        if (*written > 0 && times >= 1 && times < largest && is_about(times * count)) {
            const bool makes_mean = !scaled.is_mean && (flow_.divides ? is_divisor && *written > 1 : *written < 1);
            if (makes_mean && times == 1 && count > 2 && count != 6) return {as_size(scaled.summed, nullptr)};
            return {kept, as_size(scaled.summed * static_cast<Int>(times), scale_of_a_size)};
        }
        for (const double related : {count, count - 1, count / (count - 1), std::sqrt(count), count * count}) {
            if (related > 1 && is_about(related)) return {kept};
        }
    }
    // Attention and embeddings scale by a root of a width, and activations by 2 and 6.
    const auto is_root_of = [&](Dim width) {
        const auto length = static_cast<double>(width.offset());
        return width.is_constant() && (is_about(std::sqrt(length)) || is_about(std::pow(length, 0.25)));
    };
    if (factor < 1.5 || factor == 2 || is_about(6) || is_root_of(scaled.summed) ||
        std::ranges::any_of(scaled.tensor.dims, is_root_of))
        return {};
    Shape sizes;
    if (is_float(constant.type))
        std::ranges::copy_if(scaled.tensor.dims, std::back_inserter(sizes), [&](Dim dim) { return is_baked(dim); });
    if (sizes.size() > 1) sizes.push_back(product(sizes));
    sizes.append(scaled.earlier_sums);
    for (const Dim size : sizes) {
        const auto length = static_cast<double>(at_export(size).value_or(0));
        if (*written > 0 && is_about(length)) return {kept, as_size(size, scale_of_a_size)};
        if (is_about(length) || is_about(std::sqrt(length))) return {kept};
    }
    return {};
}

}  // namespace shapeproof::core::repair
