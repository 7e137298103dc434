#include "support/algebra.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "api/access.h"
#include "shapeproof/error.h"

namespace shapeproof::testing {

Algebra::Algebra(std::vector<core::Interval> ranges, unsigned seed) : random_(seed) {
    for (std::size_t i = 0; i < ranges.size(); ++i) {
        context_.add_symbol(std::string(1, static_cast<char>('x' + i)), core::SymbolKind::input, ranges[i].lo,
                            ranges[i].hi);
    }
}

std::string Algebra::random_extreme(const std::string& a, const std::string& b) {
    constexpr std::array numbers{"9223372036854775807",
                                 "-9223372036854775808",
                                 "9223372036854775806",
                                 "2 ** 63",
                                 "2 ** 64",
                                 "4611686018427387904",
                                 "-9223372036854775807",
                                 "2 ** 32",
                                 "-2 ** 31",
                                 "3037000500"};
    constexpr std::array operators{" + ", " + ", " - ", " * ", " // ", " % "};
    std::string number = std::string("(") + numbers.at(static_cast<std::size_t>(between(0, numbers.size() - 1))) + ")";
    switch (between(0, 9)) {
        case 0: return "trunc_div(" + a + ", " + b + ")";
        case 1: return "trunc_mod(" + a + ", " + b + ")";
        case 2: return "(" + a + " ** " + std::to_string(between(0, 3)) + ")";
        case 3: return "(" + a + (between(0, 1) == 0 ? " << " : " >> ") + std::to_string(between(0, 3) * 22) + ")";
        case 4: return "(" + a + (between(0, 1) == 0 ? " << " : " >> ") + b + " % 4 - 1)";
        case 5: return (between(0, 1) == 0 ? "min(" : "max(") + a + ", " + number + ")";
        case 6: return number;
        default:
            return "(" + a + operators.at(static_cast<std::size_t>(between(0, operators.size() - 1))) + number + ")";
    }
}

std::string Algebra::random_dim(int depth) {
    const auto number = [&](core::Int lo, core::Int hi) { return "(" + std::to_string(between(lo, hi)) + ")"; };
    if (depth == 0) {
        const core::Int pick = between(0, static_cast<core::Int>(context_.symbols().size()));
        return pick == 0 ? number(-4, 9) : std::string(context_.symbols()[static_cast<std::size_t>(pick - 1)]->name);
    }
    const std::string a = random_dim(static_cast<int>(between(depth / 2, depth - 1)));
    const std::string b = random_dim(static_cast<int>(between(0, depth - 1)));
    if (draws_extremes && between(0, 2) == 0) return random_extreme(a, b);
    switch (between(0, 15)) {
        case 0:
        case 1: return "(" + a + " + " + b + ")";
        case 2: return "(" + a + " - " + b + ")";
        case 3: return "(" + a + " + " + number(-5, 7) + ")";
        case 4:
        case 5: return "(" + a + " * " + number(-3, 8) + ")";
        case 6: return "(" + a + " * " + b + ")";
        case 7:
        case 8: return "(" + a + " // " + number(2, 8) + ")";
        case 9: return "(" + a + " % " + number(-3, 8) + ")";
        case 10: return "(" + a + (between(0, 1) == 0 ? " // " : " % ") + b + ")";
        case 11: return "min(" + a + ", " + b + ")";
        case 12: return "max(" + a + ", " + b + ")";
        case 13: return "(" + a + " * " + b + " // " + b + ")";
        case 14: return "(" + b + " if " + a + " == 1 else " + a + ")";
        default: return "(" + a + " if " + random_cond(depth - 1) + " else " + b + ")";
    }
}

std::string Algebra::random_cond(int depth) {
    constexpr std::array comparisons{" == ", " == ", " != ", " < ", " <= ", " > ", " >= "};
    const core::Int form = depth == 0 ? 9 : between(0, 9);
    if (form <= 2) {
        const std::string first = random_cond(depth - 1);
        if (draws_extremes && between(0, 3) == 0)
            return "(" + first + (form == 1 ? " == " : " != ") + random_cond(depth - 1) + ")";
        return form == 0 ? "(not " + first + ")"
                         : "(" + first + (form == 1 ? " and " : " or ") + random_cond(depth - 1) + ")";
    }
    std::string text = "(" + random_dim(static_cast<int>(between(0, depth)));
    if (form == 3) return text + " % " + std::to_string(between(2, 4)) + " == 0)";
    text += comparisons.at(static_cast<std::size_t>(between(0, 6)));
    return text + random_dim(static_cast<int>(between(0, depth))) + ")";
}

core::Point Algebra::random_point() {
    core::Point point;
    for (const core::Atom* symbol : context_.symbols()) {
        const auto [lo, hi] = values_of(*symbol);
        const core::Int step = between(0, between(0, 2) == 0 ? 200 : 6);
        core::Wide value = core::Wide{default_value(*symbol)} + (lo < 0 && between(0, 1) == 0 ? -step : step);
        if (between(0, lo < 0 ? 4 : 15) == 0)
            value = lo < 0 && between(0, 1) == 0 ? lo + core::Wide{step} : hi - core::Wide{step};
        point.push_back(static_cast<core::Int>(std::clamp<core::Wide>(value, lo, hi)));
    }
    return point;
}

std::vector<core::Point> Algebra::grid(core::Int greatest) const {
    std::vector<core::Point> points{{}};
    for (const core::Atom* symbol : context_.symbols()) {
        core::Interval values = intersect(values_of(*symbol), {-greatest, greatest});
        if (values.empty()) values = values_of(*symbol);
        std::vector<core::Point> longer;
        for (const core::Point& point : points) {
            for (core::Wide value = values.lo; value <= values.hi; ++value)
                longer.emplace_back(point).push_back(static_cast<core::Int>(value));
        }
        points = std::move(longer);
    }
    return points;
}

std::optional<core::Int> Algebra::interpreted(const core::TermPtr& term, const core::Point& point) const {
    Sizes sizes;
    for (const core::Atom* symbol : context_.symbols()) sizes.emplace_back(symbol->name, point[symbol->index]);
    try {
        if (is_condition(*term)) return core::Access::condition(term).evaluate(sizes) ? 1 : 0;
        return core::Access::dim(term).evaluate(sizes);
    } catch (const Error&) {
        return std::nullopt;
    }
}

std::vector<core::Interval> signed_ranges(unsigned seed) {
    using core::int_max;
    using core::int_min;
    switch (seed % 6) {
        case 0: return {{-4, 4}, {-6, -1}, {-2, 5}};
        case 1: return {{INT32_MIN, INT32_MAX}, {INT32_MIN, INT32_MAX}};
        case 2: return {{int_min, int_max}, {int_min, int_max}};
        case 3: return {{int_max - 4, int_max}, {int_min, int_min + 4}, {-2, 2}};
        case 4: return {{int_min, int_max}};
        default: return {{0, int_max}, {int_min, -1}, {1, 4}};
    }
}

unsigned seed_count(unsigned usual) {
    const char* factor = std::getenv("SHAPEPROOF_PROPERTY_FACTOR");  // NOLINT(concurrency-mt-unsafe)
    return factor != nullptr ? usual * static_cast<unsigned>(std::strtoul(factor, nullptr, 10)) : usual;
}

}  // namespace shapeproof::testing
