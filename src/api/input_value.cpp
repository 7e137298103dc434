#include "shapeproof/input_value.h"

#include <cmath>

#include "api/access.h"
#include "engine/input_contents.h"
#include "shapeproof/error.h"
#include "support/list_text.h"
#include "support/text.h"

namespace shapeproof {
namespace {

using core::GivenContents;

GivenContents contents_of(GivenContents::Kind kind, const std::vector<InputValue::Number>& numbers) {
    GivenContents contents{kind};
    for (const InputValue::Number& number : numbers) {
        if (const Dim* dim = std::get_if<Dim>(&number)) {
            contents.numbers.emplace_back(core::Access::term(*dim));
        } else if (std::isfinite(std::get<double>(number))) {
            contents.numbers.emplace_back(std::get<double>(number));
        } else {
            throw Error("an input's value must be finite");
        }
    }
    return contents;
}

InputValue::Number parse_number(std::string_view text) {
    text = support::trimmed(text);
    if (text.empty()) throw Error("a number is missing");
    if (text == "true" || text == "True") return Dim(1);
    if (text == "false" || text == "False") return Dim(0);
    if (text.find_first_of(".eE") != std::string_view::npos) {
        if (const std::optional<double> real = support::real_in(text)) return *real;
    }
    return Dim::parse(text);
}

}  // namespace

InputValue::InputValue(GivenContents contents)
    : contents_(std::make_shared<const GivenContents>(std::move(contents))) {}

InputValue InputValue::filled(const Number& number) {
    return InputValue(contents_of(GivenContents::Kind::filled, {number}));
}

InputValue InputValue::listed(const std::vector<Number>& elements) {
    return InputValue(contents_of(GivenContents::Kind::listed, elements));
}

InputValue InputValue::between(const Number& least, const Number& greatest) {
    return InputValue(contents_of(GivenContents::Kind::between, {least, greatest}));
}

InputValue InputValue::parse(std::string_view text) {
    text = support::trimmed(text);
    if (const std::size_t dots = text.find(".."); dots != std::string_view::npos) {
        if (text.find("...") != std::string_view::npos) throw Error("write a range with two dots, as in 0..9");
        return between(parse_number(text.substr(0, dots)), parse_number(text.substr(dots + 2)));
    }
    const bool is_bracketed = text.starts_with('[') && text.ends_with(']');
    if (is_bracketed) text = support::trimmed(text.substr(1, text.size() - 2));
    if (is_bracketed && text.empty()) return listed({});
    if (text.starts_with('[')) throw Error("list the elements in one flat list, in row-major order");
    std::vector<Number> numbers;
    for (const std::string_view item : support::split(text, ',')) numbers.push_back(parse_number(item));
    return is_bracketed || numbers.size() > 1 ? listed(numbers) : filled(numbers[0]);
}

}  // namespace shapeproof
