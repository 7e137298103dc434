#include <fmt/format.h>

#include "plan/guard/program.h"
#include "support/utf8.h"

namespace shapeproof::core::guarding {
namespace {

constexpr std::string_view python_opening =
    R"("""Checks the shapes of a model's inputs. Written by `shapeproof guard`; write it again when the model changes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from operator import index
)";

constexpr std::string_view python_checks = R"(

def check(shapes: Mapping[str, Sequence[int]]) -> None:
    """Takes each input's shape by its name. Raises ValueError if the model can't take those sizes."""
    _sizes(shapes)


def _read(shapes: Mapping[str, Sequence[int]], name: str, rank: int, if_missing: str, if_other_rank: str) -> Iterator[int]:
    if name not in shapes:
        raise ValueError(if_missing)
    shape = shapes[name]
    if len(shape) != rank:
        raise ValueError(if_other_rank.format(len(shape)))
    return map(index, shape)  # NumPy's integers could overflow.


def _sizes(shapes: Mapping[str, Sequence[int]]) -> tuple[int, ...]:
)";

constexpr std::string_view python_outputs = R"(

def output_shapes(shapes: Mapping[str, Sequence[int]]) -> dict[str, tuple[int | None, ...] | None]:
    """Checks the shapes, and gives each output's. None stands for what the input sizes don't determine."""
)";

/// In ASCII. A byte that is not UTF-8 becomes the four characters `\xNN`, as in all our output.
std::string python_literal(std::string_view text) {
    const char quote = text.find('"') != std::string_view::npos ? '\'' : '"';
    std::string literal(1, quote);
    while (!text.empty()) {
        const auto [character, length] = support::first_character(text);
        const auto code = static_cast<std::uint32_t>(character);
        if (length == 0) {
            literal += fmt::format("\\\\x{:02x}", static_cast<unsigned char>(text[0]));
        } else if (code < ' ' || code > '~') {
            literal += code <= UINT16_MAX ? fmt::format("\\u{:04x}", code) : fmt::format("\\U{:08x}", code);
        } else {
            if (text[0] == quote || text[0] == '\\') literal += '\\';
            literal += text[0];
        }
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return literal + quote;
}

std::string python_template(std::string_view message) {
    std::string text;
    for (const char c : message) {
        if (c == '{' || c == '}') text += c;
        text += c == Message::hole ? "{}" : std::string(1, c);
    }
    return python_literal(text);
}

std::string python_tuple(const std::vector<std::string>& items) {
    return fmt::format("({}{})", fmt::join(items, ", "), items.size() == 1 ? "," : "");
}

std::string python_statements(const std::vector<Statement>& statements) {
    std::string code;
    for (const auto& [variable, term, failure] : statements) {
        if (!variable.empty()) {
            code += fmt::format("    {} = {}\n", variable, to_text(*term));
            continue;
        }
        code += fmt::format("    if not ({}):\n        raise ValueError({}.format({}))\n", to_text(*term),
                            python_template(failure.text), fmt::join(failure.shown, ", "));
    }
    return code;
}

std::string python_shape(const Output& output) {
    if (!output.dims) return "None";
    std::vector<std::string> dims;
    for (const TermPtr& dim : *output.dims) dims.push_back(dim ? to_text(*dim) : "None");
    return python_tuple(dims);
}

}  // namespace

std::string python_source(const Program& program) {
    std::string code(python_opening);
    code += '\n';
    for (const std::string& note : program.notes) code += "# " + note + '\n';
    code += python_checks;
    for (const Input& input : program.inputs) {
        code += fmt::format("    {} = _read(\n        shapes, {}, {}, {}, {}\n    )\n", python_tuple(input.axes),
                            python_literal(input.name), input.axes.size(), python_literal(input.if_missing),
                            python_template(input.if_other_rank));
    }
    code += python_statements(program.checks);
    code += fmt::format("    return {}\n{}    {} = _sizes(shapes)\n", python_tuple(program.symbols), python_outputs,
                        python_tuple(program.symbols));
    code += python_statements(program.for_outputs) + "    return {\n";
    for (const Output& output : program.outputs)
        code += fmt::format("        {}: {},\n", python_literal(output.name), python_shape(output));
    return code + "    }\n";
}

}  // namespace shapeproof::core::guarding
