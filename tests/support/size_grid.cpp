#include "support/size_grid.h"

#include <algorithm>
#include <random>
#include <set>

#include "shapeproof/error.h"
#include "support/terms.h"

namespace shapeproof::testing {
namespace {

constexpr std::size_t points_at_most = 2000;
using Values = std::vector<std::int64_t>;

std::set<std::int64_t> interesting_values(const std::vector<std::string>& expressions) {
    std::set<std::int64_t> values{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 16};
    for (const std::string& expression : expressions) {
        const core::TermPtr term = core::parse(expression);
        for (const core::Term* leaf : leaves_of(*term, core::Term::Kind::integer)) {
            if (leaf->number < -INT32_MAX || leaf->number > INT32_MAX) continue;
            const std::int64_t size = std::abs(leaf->number);
            values.insert({size - 1, size, size + 1, 2 * size - 1, 2 * size, 2 * size + 1});
        }
    }
    return values;
}

std::vector<Sizes> every_combination(const std::vector<Symbol>& symbols, const std::vector<Values>& choices) {
    std::vector<Sizes> points{{}};
    for (std::size_t i = 0; i < symbols.size(); ++i) {
        std::vector<Sizes> longer;
        for (const Sizes& point : points) {
            for (const std::int64_t value : choices[i]) longer.emplace_back(point).emplace_back(symbols[i].name, value);
        }
        points = std::move(longer);
    }
    return points;
}

/// Few random points meet several equalities at once, so most of these stay near a point that does.
std::vector<Sizes> sample(const Sizes& centre, const std::vector<Values>& choices) {
    std::mt19937 random(1);  // NOLINT(cert-msc32-c, cert-msc51-cpp, bugprone-random-generator-seed)
    std::vector<Sizes> points(points_at_most, centre);
    for (Sizes& point : points) {
        const std::size_t changes = 1 + random() % (random() % 2 == 0 ? 3 : 2 * point.size());
        std::size_t pick = 0;
        for (std::size_t change = 0; change < changes; ++change) {
            if (change == 0 || random() % 2 == 0) pick = random() % (random() % 2 == 0 ? 4 : 1000);
            const std::size_t i = random() % point.size();
            point[i].second = choices[i][pick % choices[i].size()];
        }
    }
    return points;
}

}  // namespace

std::vector<Sizes> size_grid(const CheckResult& result, const std::vector<std::string>& expressions) {
    const std::set<std::int64_t> values = interesting_values(expressions);
    std::vector<Values> choices;
    Sizes least;
    std::size_t combinations = 1;
    for (const Symbol& symbol : result.symbols) {
        Values& own = choices.emplace_back(values.upper_bound(symbol.least), values.upper_bound(symbol.greatest));
        own.insert(own.begin(), symbol.least);
        least.emplace_back(symbol.name, symbol.least);
        combinations = std::min(combinations * own.size(), points_at_most + 1);
    }
    std::vector<Sizes> points = combinations <= points_at_most ? every_combination(result.symbols, choices)
                                                               : sample(result.witness.value_or(least), choices);
    if (result.witness) points.push_back(*result.witness);
    if (result.counterexample) points.push_back(result.counterexample->sizes);
    return points;
}

Sizes with_definitions(Sizes sizes, const Definitions& definitions) {
    for (const auto& [name, expression] : definitions) {
        try {
            sizes.emplace_back(name, Dim::parse(expression).evaluate(sizes));
        } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a guard may keep it from being used
        }
    }
    return sizes;
}

}  // namespace shapeproof::testing
