#include <fmt/core.h>

#include <algorithm>

#include "report/html/page.h"
#include "report/text.h"
#include "shapeproof/error.h"

namespace shapeproof::report::html {
namespace {

constexpr std::size_t most_strips = 6;
constexpr std::int64_t strip_cells = 256;
constexpr std::int64_t grid_cells = 64;
constexpr std::int64_t margin = 90;

/// Evaluates the verdict's own words, so that the picture can't differ from them.
class Validity {
public:
    explicit Validity(const CheckResult& result) : condition_(Condition::parse(result.valid_when)) {
        for (const auto& [name, text] : result.definitions) definitions_.emplace_back(name, Dim::parse(text));
        for (const std::string& text : result.assumptions) {
            // Some are conditions, some of those with a reason in brackets, and the rest are prose.
            if (!add_assumption(text)) add_assumption(text.substr(0, text.find(" (")));
        }
    }

    /// The class of the cell for those sizes.
    [[nodiscard]] std::string_view at(Sizes sizes) const {
        const auto evaluated = [&](const auto& expression) -> std::optional<std::int64_t> {
            try {
                return expression.evaluate(sizes);
            } catch (const Error&) {
                return std::nullopt;
            }
        };
        for (const Condition& assumption : assumptions_) {
            if (evaluated(assumption) == 0) return "excluded";
        }
        for (const auto& [name, dim] : definitions_) {
            if (const std::optional<std::int64_t> value = evaluated(dim)) sizes.emplace_back(name, *value);
        }
        const std::optional<std::int64_t> valid = evaluated(condition_);
        if (!valid) return "excluded";
        return *valid != 0 ? "runs" : "fails";
    }

private:
    bool add_assumption(const std::string& text) {
        try {
            assumptions_.push_back(Condition::parse(text));
            return true;
        } catch (const Error&) {
            return false;
        }
    }

    Condition condition_;
    std::vector<std::pair<std::string, Dim>> definitions_;
    std::vector<Condition> assumptions_;
};

/// Consecutive sizes of one symbol: none is skipped, as a sample could hide a pattern.
struct Window {
    std::size_t symbol = 0;
    std::int64_t first = 0;
    std::int64_t count = 0;
};

Window window_of(const CheckResult& result, const Sizes& base, std::size_t symbol, std::int64_t cells) {
    const Symbol& range = result.symbols[symbol];
    const std::int64_t edge = result.counterexample ? result.counterexample->sizes[symbol].second : base[symbol].second;
    const std::int64_t first = edge - range.least < cells * 7 / 8 ? range.least : edge - (cells / 2);
    return {symbol, first, std::min(cells - 1, range.greatest - first) + 1};
}

std::string row(Validity& validity, Sizes sizes, const Window& across, std::int64_t cell, std::int64_t top,
                std::int64_t height) {
    std::vector<std::string_view> classes;
    for (std::int64_t i = 0; i < across.count; ++i) {
        sizes[across.symbol].second = across.first + i;
        classes.push_back(validity.at(sizes));
    }
    std::string svg;
    for (auto start = classes.begin(); start != classes.end();) {
        const auto end = std::find_if(start, classes.end(), [&](std::string_view other) { return other != *start; });
        svg += fmt::format(R"(<rect class="{}" x="{}" y="{}" width="{}" height="{}"/>)", *start,
                           margin + ((start - classes.begin()) * cell), top, (end - start) * cell, height);
        start = end;
    }
    return svg + '\n';
}

/// Calls `mark(offset, size)` for the sizes that get a label.
template <class Mark>
void for_ticks(const Window& window, Mark mark) {
    const std::int64_t every = window.count > grid_cells ? 32 : (window.count > 16 ? 16 : 8);
    for (std::int64_t i = 0; i < window.count; ++i) {
        if ((window.first + i) % every == 0 || (i == 0 && window.first % every < every / 2)) mark(i, window.first + i);
    }
}

std::string figure(const Sizes& base, const Window& across, const Window* down, Validity& validity) {
    const std::int64_t cell = down != nullptr ? 5 : 3;
    const std::int64_t height = down != nullptr ? down->count * cell : 22;
    std::string caption = base[across.symbol].first;
    std::string body = down != nullptr ? "" : row(validity, base, across, cell, 0, height);
    if (down != nullptr) {
        caption += " across and " + base[down->symbol].first + " down";
        Sizes sizes = base;
        for (std::int64_t i = 0; i < down->count; ++i) {
            sizes[down->symbol].second = down->first + i;
            body += row(validity, sizes, across, cell, i * cell, cell);
        }
        for_ticks(*down, [&](std::int64_t i, std::int64_t size) {
            body += fmt::format(R"(<text x="{}" y="{}" text-anchor="end">{}</text>)", margin - 6, (i * cell) + 7, size);
        });
    }
    for_ticks(across, [&](std::int64_t i, std::int64_t size) {
        body += fmt::format(R"(<text x="{}" y="{}" text-anchor="middle">{}</text>)", margin + (i * cell) + (cell / 2),
                            height + 14, size);
    });
    Sizes others;
    for (std::size_t i = 0; i < base.size(); ++i) {
        if (i != across.symbol && (down == nullptr || i != down->symbol) && others.size() < listed_at_most)
            others.push_back(base[i]);
    }
    if (!others.empty()) caption += ", at " + text_of(others);
    return fmt::format(
        R"(<figure><figcaption>{0}</figcaption><svg role="img" aria-label="{0}" width="{1}" height="{2}" viewBox="0 -6 {1} {2}" shape-rendering="crispEdges">{3}</svg></figure>
)",
        escaped(caption), margin + (across.count * cell) + 40, height + 26, body);
}

}  // namespace

std::string sizes_picture(const CheckResult& result) {
    if (result.verdict == Verdict::never) return {};
    std::string words = result.valid_when;
    for (const auto& definition : result.definitions) words += ' ' + definition.second;
    Sizes base;
    std::vector<std::size_t> drawn;
    for (const Symbol& symbol : result.symbols) {
        const bool matters = result.verdict == Verdict::always || has_word(words, symbol.name);
        if (matters && symbol.least < symbol.greatest && drawn.size() < most_strips) drawn.push_back(base.size());
        base.emplace_back(symbol.name, symbol.least);
    }
    if (drawn.empty()) return {};
    if (result.witness || result.counterexample) base = result.witness ? *result.witness : result.counterexample->sizes;

    Validity validity(result);
    std::string html = fmt::format(
        "<p class=\"note\">One cell a size. Green ones {}, pink ones fail, and grey ones are "
        "outside the assumptions.</p>\n",
        result.verdict == Verdict::unknown ? "are not known to fail" : "run");
    for (const std::size_t symbol : drawn)
        html += figure(base, window_of(result, base, symbol, strip_cells), nullptr, validity);
    if (drawn.size() < 2 || result.verdict == Verdict::always) return html;
    const Window down = window_of(result, base, drawn[drawn.size() - 2], grid_cells);
    return html + figure(base, window_of(result, base, drawn.back(), grid_cells), &down, validity);
}

}  // namespace shapeproof::report::html
