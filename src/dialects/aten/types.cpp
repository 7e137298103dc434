#include "dialects/aten/types.h"

#include <algorithm>
#include <array>

#include "dim/syntax/term.h"
#include "graph/build.h"
#include "graph/limits.h"
#include "shapeproof/error.h"
#include "support/text.h"

namespace shapeproof::core::aten {
namespace {

class SreprReader {
public:
    explicit SreprReader(std::string_view text) : rest_(text) {}

    std::optional<std::string> whole() {
        std::optional<Text> text = call(0);
        return text && rest_.empty() ? std::optional(std::move(text->spelling)) : std::nullopt;
    }

private:
    struct Text {
        std::string spelling;
        enum class Binding : std::uint8_t { sum, product, atom } binding = Binding::atom;
    };
    using Binding = Text::Binding;

    std::string_view until(std::string_view ends) {
        const std::string_view taken = rest_.substr(0, rest_.find_first_of(ends));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    bool skip(std::string_view text) {
        if (!rest_.starts_with(text)) return false;
        rest_.remove_prefix(text.size());
        return true;
    }

    std::optional<Text> leaf(bool is_symbol) {
        if (is_symbol && !skip("'")) return std::nullopt;
        const std::string_view text = until("')");
        until(")");
        if (!skip(")") || !(is_symbol ? is_identifier(text) : support::integer_in(text).has_value())) return {};
        return Text{std::string(text)};
    }

    std::optional<Text> call(Int depth) {
        const std::string_view function = until("(");
        if (depth > limits::nesting || !skip("(")) return std::nullopt;
        if (function == "Symbol" || function == "Integer") return leaf(function == "Symbol");
        std::vector<Text> operands;
        do {
            std::optional<Text> operand = call(depth + 1);
            if (!operand) return std::nullopt;
            operands.push_back(std::move(*operand));
        } while (skip(", "));
        return skip(")") ? applied(function, operands) : std::nullopt;
    }

    static std::string joined(const std::vector<Text>& operands, std::string_view between, Binding least) {
        std::string text;
        for (const Text& operand : operands) {
            if (!text.empty()) text += between;
            text += operand.binding < least ? '(' + operand.spelling + ')' : operand.spelling;
        }
        return text;
    }

    static std::optional<Text> applied(std::string_view function, const std::vector<Text>& operands) {
        if (function == "Add") {
            std::string sum = joined(operands, " + ", Binding::sum);
            for (std::size_t at = 0; (at = sum.find("+ -", at)) != std::string::npos;) sum.replace(at, 3, "- ");
            return Text{std::move(sum), Binding::sum};
        }
        if (function == "Mul") return Text{joined(operands, "*", Binding::atom), Binding::product};
        if (function == "Max") return Text{"max(" + joined(operands, ", ", Binding::sum) + ')'};
        if (function == "Min") return Text{"min(" + joined(operands, ", ", Binding::sum) + ')'};
        if (operands.size() != 2) return std::nullopt;
        // In parentheses, so that a minus sign before one applies to the whole.
        const auto infix = [&](const char* sign) { return Text{'(' + joined(operands, sign, Binding::atom) + ')'}; };
        if (function == "FloorDiv" || function == "CleanDiv") return infix(" // ");
        if (function == "Mod" || function == "PythonMod") return infix(" % ");
        if (function == "Pow" || function == "PowByNatural") return infix(" ** ");
        return std::nullopt;
    }

    std::string_view rest_;
};

}  // namespace

Choice choice_in(const Json& object, std::string_view what) {
    if (!object.is_object() || object.get_object().size() != 1)
        throw Error(std::string(what) + " must be an object with one key");
    const auto& entry = *object.get_object().begin();
    return {{entry.key().data(), entry.key().size()}, entry.value()};
}

ElementType element_type_coded(Int code) {
    using enum ElementType;
    constexpr std::array usual{unknown, u8, i8, i16, i32, i64, f16, f32, f64, unknown, c64, c128, boolean, bf16};
    constexpr std::array later{u16, f8e4m3fn, f8e5m2, f8e4m3fnuz, f8e5m2fnuz, f8e8m0, u32, u64};
    constexpr Int first_later = 28;
    if (code >= 0 && code < std::ssize(usual)) return usual.at(static_cast<std::size_t>(code));
    const bool is_later = code >= first_later && code < first_later + std::ssize(later);
    return is_later ? later.at(static_cast<std::size_t>(code - first_later)) : unknown;
}

std::optional<std::string> expression_of(std::string_view srepr) {
    std::optional<std::string> text = SreprReader(srepr).whole();
    try {
        if (text) parse(*text);
    } catch (const SyntaxError&) {
        return std::nullopt;
    }
    return text;
}

std::vector<Int> example_values(const Json& meta, std::string_view key) {
    std::vector<Int> values;
    for (const Json& item : list_at(meta, key)) {
        const Json* expression = find(item, "as_expr");
        const Json* hint = expression != nullptr ? find(*expression, "hint") : &item;
        const Json* value = hint != nullptr ? find(*hint, "as_int") : nullptr;
        if (value == nullptr) return {};
        values.push_back(as_integer(*value, "a size or a stride"));
    }
    return values;
}

DeclaredDim TypeReader::dim(const Json& size) {
    const auto [tag, value] = choice_in(size, "a size");
    if (tag == "as_int") {
        const Int fixed = as_integer(value, "a size");
        if (fixed < 0) throw Error("a size can't be " + std::to_string(fixed));
        return {fixed};
    }
    const std::string_view srepr = as_text(member(value, "expr_str"), "\"expr_str\"");
    const auto [entry, is_new] = expressions_.try_emplace(srepr);
    if (!is_new) return entry->second;
    const std::optional<std::string> text = expression_of(srepr);
    if (!text) return {};
    if (const std::optional<Int> fixed = support::integer_in(*text); fixed && *fixed >= 0)
        return entry->second = {*fixed};
    return entry->second = {is_identifier(*text) ? -1 : built_dim, graph_.keep(std::string_view(*text))};
}

const DeclaredType* TypeReader::tensor(const Json& meta) {
    const auto& sizes = as_list(member(meta, "sizes"), "\"sizes\"");
    check_rank(sizes.size());
    constexpr Int strided = 7;
    if (const Json* layout = find(meta, "layout"); layout != nullptr && as_integer(*layout, "\"layout\"") != strided)
        throw Error("it is a sparse or opaque tensor, which shapeproof doesn't read");
    std::vector<DeclaredDim> dims;
    for (const Json& size : sizes) dims.push_back(dim(size));
    const ElementType type = element_type_coded(as_integer(member(meta, "dtype"), "\"dtype\""));
    return keep_one(graph_, DeclaredType{.type = type, .ranked = true, .dims = keep_all(graph_, dims)});
}

const DeclaredType* TypeReader::number(ElementType type) {
    return keep_one(graph_, DeclaredType{.type = type, .ranked = true});
}

}  // namespace shapeproof::core::aten
