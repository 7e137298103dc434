#include <algorithm>
#include <cctype>

#include "support/case.h"

namespace shapeproof::testing {
namespace {

bool is_word_character(unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '.' || c == ':'; }

std::string trimmed(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r");
    if (first == std::string_view::npos) return {};
    return std::string(text.substr(first, text.find_last_not_of(" \t\r") + 1 - first));
}

class Cursor {
public:
    explicit Cursor(std::string_view text) : rest_(text) {}

    char next() {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r"), rest_.size()));
        return rest_.empty() || rest_.front() == '#' ? '\0' : rest_.front();
    }

    bool accept(std::string_view mark) {
        if (next() == '\0' || !rest_.starts_with(mark)) return false;
        if (is_word_character(mark.back()) && word_length() != mark.size()) return false;
        rest_.remove_prefix(mark.size());
        return true;
    }

    void expect(std::string_view mark) {
        if (!accept(mark)) fail(std::string(mark));
    }

    [[noreturn]] void fail(const std::string& wanted) const {
        throw Error("expected " + wanted + " before '" + std::string(rest_) + "'");
    }

    std::string word() {
        next();
        if (word_length() == 0) fail("a name");
        return take(word_length());
    }

    /// Up to the first of `stops` that is outside quotes and parentheses.
    std::string until(std::initializer_list<std::string_view> stops) {
        int depth = 0;
        bool quoted = false;
        std::size_t length = 0;
        for (; length < rest_.size(); ++length) {
            const auto starts_here = [&](std::string_view stop) { return rest_.substr(length).starts_with(stop); };
            if (!quoted && depth == 0 && std::any_of(stops.begin(), stops.end(), starts_here)) break;
            const char c = rest_[length];
            if (c == '"') quoted = !quoted;
            if (!quoted) depth += c == '(' ? 1 : c == ')' ? -1 : 0;
        }
        return trimmed(take(length));
    }

    std::vector<std::string> items_until(std::string_view closer) {
        std::vector<std::string> items;
        while (!accept(closer)) {
            if (!items.empty()) expect(",");
            items.push_back(until({",", closer}));
        }
        return items;
    }

    /// The contents of a string, if one comes next.
    std::string words() {
        if (!accept("\"")) return {};
        std::string text = take(std::min(rest_.find('"'), rest_.size()));
        expect("\"");
        return text;
    }

private:
    [[nodiscard]] std::size_t word_length() const {
        return static_cast<std::size_t>(std::find_if_not(rest_.begin(), rest_.end(), is_word_character) -
                                        rest_.begin());
    }

    std::string take(std::size_t length) {
        std::string text(rest_.substr(0, length));
        rest_.remove_prefix(length);
        return text;
    }

    std::string_view rest_;
};

TensorText parse_tensor(Cursor& cursor) {
    TensorText tensor;
    if (cursor.accept("?")) return tensor;
    if (cursor.accept("_")) return {.omitted = true};
    if (cursor.next() != '[') {
        const std::string word = cursor.word();
        if (cursor.next() != '[' && !cursor.accept("?")) return {.name = word};
        tensor.type = core::element_type_named(word).value_or(core::ElementType::unknown);
        if (tensor.type == core::ElementType::unknown) throw Error(word + " is not an element type");
    }
    if (cursor.accept("[")) tensor.dims = cursor.items_until("]");
    if (cursor.accept("{")) tensor.contents = cursor.items_until("}");
    return tensor;
}

AttributeValue parse_attribute(Cursor& cursor) {
    const bool list = cursor.accept("[");
    std::vector<std::string> items = list ? cursor.items_until("]") : std::vector{cursor.until({",", ";", ")"})};
    const auto one_or_all = [list](auto values) { return list ? AttributeValue(values) : AttributeValue(values[0]); };

    if (!items.empty() && items[0].starts_with('"')) {
        for (std::string& item : items) item = item.substr(1, item.size() - 2);
        return one_or_all(items);
    }
    std::vector<std::int64_t> integers;
    std::vector<double> reals;
    for (std::string& item : items) {
        if (item == "true" || item == "false") item = item == "true" ? "1" : "0";
        if (item.find_first_not_of("-0123456789") == std::string::npos) integers.push_back(std::stoll(item));
        std::size_t used = 0;
        reals.push_back(std::stod(item, &used));
        if (used != item.size()) throw Error(item + " is not a number");
    }
    return integers.size() == items.size() ? one_or_all(integers) : one_or_all(reals);
}

Step parse_step(Cursor& cursor) {
    Step step{.op = cursor.word()};
    while (cursor.accept(",") || cursor.accept("=")) {
        step.results.push_back(step.op == "_" ? "" : step.op);
        step.op = cursor.word();
    }
    cursor.expect("(");
    while (cursor.next() != ')' && cursor.next() != ';') {
        if (!step.operands.empty()) cursor.expect(",");
        step.operands.push_back(parse_tensor(cursor));
    }
    while ((cursor.accept(";") || cursor.accept(",")) && cursor.next() != ')') {
        const std::string name = cursor.word();
        cursor.expect("=");
        step.attributes[name] = parse_attribute(cursor);
    }
    cursor.expect(")");
    return step;
}

void parse_expectations(Cursor& cursor, Case& row) {
    const bool arrow = cursor.accept("->");
    row.expected.push_back(arrow ? parse_tensor(cursor) : TensorText());
    while (arrow && cursor.accept(",")) row.expected.push_back(parse_tensor(cursor));
    while (cursor.next() != '\0') {
        if (cursor.accept("when")) {
            row.when = cursor.until({" data", " unknown", "#"});
        } else if (cursor.accept("fails")) {
            row.fails = cursor.words();
        } else if (cursor.accept("unknown")) {
            row.unknown = cursor.words();
        } else if (cursor.accept("data")) {
            row.data = cursor.words();
        } else {
            cursor.fail("->, when, fails, unknown or data");
        }
    }
}

}  // namespace

std::optional<Case> parse_case(std::string_view line, Dialect& dialect) {
    Cursor cursor(line);
    if (cursor.accept("opset")) {
        const std::string domain = std::isdigit(cursor.next()) != 0 ? "ai.onnx" : cursor.word();
        dialect.opsets[domain] = std::stoi(cursor.word());
    } else if (cursor.accept("domain")) {
        dialect.domain = cursor.word();
    } else if (cursor.next() != '\0') {
        Case row{.dialect = dialect, .portable = cursor.accept("portable")};
        row.steps.push_back(parse_step(cursor));
        while (cursor.accept("|")) row.steps.push_back(parse_step(cursor));
        parse_expectations(cursor, row);

        std::vector<std::string>& results = row.steps.back().results;
        for (std::size_t i = results.size(); i < row.expected.size(); ++i) {
            results.push_back(row.expected[i].omitted ? "" : "result" + std::to_string(i));
        }
        return row;
    }
    if (cursor.next() != '\0') cursor.fail("the end");
    return std::nullopt;
}

}  // namespace shapeproof::testing
