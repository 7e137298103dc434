#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "plan/guard/program.h"

namespace shapeproof::core::guarding {
namespace {

// In these parts, `@` stands for the prefix.

constexpr std::string_view c_opening = R"(
#ifndef @_INCLUDED
#define @_INCLUDED

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

)";

constexpr std::string_view c_interface = R"(
typedef struct {
    size_t rank;
    const int64_t* dims;
} @_input;

// A rank or a dim is -1 where the input sizes don't determine it.
typedef struct {
    int rank;
    int64_t dims[@_max_rank];
} @_output;

// Takes the inputs in the order of @_input_name. Returns false if the model can't take those sizes, and then writes
// the reason to `message`, which has room for `capacity` bytes. With a capacity of 0, it may be NULL.
static inline bool @_check(const @_input* inputs, char* message, size_t capacity);
// The same. If it returns true, it has filled in the outputs, in the order of @_output_name.
static inline bool @_output_shapes(const @_input* inputs, @_output* outputs, char* message, size_t capacity);

// Python's arithmetic. Each sets `overflow`, and gives 0, where the result would not fit.
static inline int64_t @_overflow(bool* overflow) {
    *overflow = true;
    return 0;
}
static inline int64_t @_add(bool* overflow, int64_t a, int64_t b) {
    return (b > 0 ? a > INT64_MAX - b : a < INT64_MIN - b) ? @_overflow(overflow) : a + b;
}
static inline int64_t @_subtract(bool* overflow, int64_t a, int64_t b) {
    return (b < 0 ? a > INT64_MAX + b : a < INT64_MIN + b) ? @_overflow(overflow) : a - b;
}
static inline int64_t @_multiply(bool* overflow, int64_t a, int64_t b) {
    if (a == 0 || b == 0 || (a >= INT32_MIN && a <= INT32_MAX && b >= INT32_MIN && b <= INT32_MAX)) return a * b;
    if (a > 0) return (b > 0 ? a > INT64_MAX / b : b < INT64_MIN / a) ? @_overflow(overflow) : a * b;
    return (b > 0 ? a < INT64_MIN / b : a < INT64_MAX / b) ? @_overflow(overflow) : a * b;
}
static inline int64_t @_divide(bool* overflow, int64_t a, int64_t b) {
    if (b == 0 || (b == -1 && a == INT64_MIN)) return @_overflow(overflow);
    return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}
static inline int64_t @_remainder(bool* overflow, int64_t a, int64_t b) {
    if (b == 0) return @_overflow(overflow);
    if (b == -1) return 0;
    return a % b + (a % b != 0 && (a < 0) != (b < 0) ? b : 0);
}
static inline int64_t @_min(int64_t a, int64_t b) { return a < b ? a : b; }
static inline int64_t @_max(int64_t a, int64_t b) { return a < b ? b : a; }

static inline bool @_refuse(bool overflow, char* message, size_t capacity, const char* format, ...) {
    va_list numbers;
    va_start(numbers, format);
    if (overflow) {
        snprintf(message, capacity, "the sizes are so large that a number does not fit 64 bits");
    } else {
        vsnprintf(message, capacity, format, numbers);
    }
    va_end(numbers);
    return false;
}
)";

constexpr std::string_view c_checks = R"(
static inline bool @_output_shapes(const @_input* inputs, @_output* outputs, char* message, size_t capacity) {
    bool overflow = false;
    (void)inputs;
)";

constexpr std::string_view c_closing = R"(    return !overflow || @_refuse(true, message, capacity, "");
}

static inline bool @_check(const @_input* inputs, char* message, size_t capacity) {
    return @_output_shapes(inputs, NULL, message, capacity);
}

#endif
)";

/// In ASCII, and without trigraphs.
std::string c_literal(std::string_view text) {
    std::string literal = "\"";
    for (const char c : text) {
        if (c < ' ' || c > '~') {
            literal += fmt::format("\\{:03o}", static_cast<unsigned char>(c));
            continue;
        }
        if (c == '"' || c == '\\' || c == '?') literal += '\\';
        literal += c;
    }
    return literal + '"';
}

/// Nothing in it can join it to the next line.
std::string c_comment(std::string text) {
    std::ranges::replace_if(text, [](char c) { return c == '\\' || c == '?'; }, '_');
    return "// " + text + '\n';
}

class CWriter {
public:
    explicit CWriter(std::string prefix) : prefix_(std::move(prefix)) {}

    std::string write(const Program& program) {
        code_ = c_comment(
            "Checks the shapes of a model's inputs, in C99 or C++. Written by `shapeproof guard`; "
            "write it again when the model changes.");
        for (const std::string& note : program.notes) code_ += c_comment(note);
        put(c_opening);
        std::size_t max_rank = 1;
        for (const Output& output : program.outputs)
            max_rank = std::max(max_rank, output.dims ? output.dims->size() : 0);
        put(fmt::format("enum {{ @_input_count = {}, @_output_count = {}, @_max_rank = {} }};\n", program.inputs.size(),
                        program.outputs.size(), max_rank));
        put_names("input", program.inputs);
        put_names("output", program.outputs);
        put(c_interface);
        put(c_checks);
        for (std::size_t i = 0; i < program.inputs.size(); ++i) put_input(program.inputs[i], i);
        put_statements(program.checks);
        code_ += "    if (outputs == NULL) return true;\n";
        put_statements(program.for_outputs);
        for (std::size_t i = 0; i < program.outputs.size(); ++i) put_output(program.outputs[i], i);
        put(c_closing);
        return std::move(code_);
    }

private:
    using Kind = Term::Kind;

    /// For text of our own alone.
    void put(std::string_view text) {
        for (const char c : text) code_ += c == '@' ? prefix_ : std::string(1, c);
    }

    template <class Items>
    void put_names(std::string_view kind, const Items& items) {
        put(fmt::format("\nstatic inline const char* @_{}_name(size_t index) {{\n", kind));
        code_ += "    static const char* const names[] = {\n";
        for (const auto& item : items) code_ += "        " + c_literal(item.name) + ",\n";
        code_ +=
            fmt::format("        NULL,\n    }};\n    return names[index > {0} ? {0} : index];\n}}\n", items.size());
    }

    void put_refusal(const std::string& test, const Message& message) {
        std::string format;
        for (const char c : message.text) {
            if (c == '%') format += c;
            format += c == Message::hole ? "%lld" : std::string(1, c);
        }
        code_ += fmt::format("    if ({})\n        return {}_refuse(overflow, message, capacity, {}", test, prefix_,
                             c_literal(format));
        for (const std::string& number : message.shown) code_ += ", (long long)" + number;
        code_ += ");\n";
    }

    void put_input(const Input& input, std::size_t index) {
        const std::string rank = fmt::format("inputs[{}].rank", index);
        put_refusal(fmt::format("{} != {}", rank, input.axes.size()), {input.if_other_rank, {rank}});
        for (std::size_t axis = 0; axis < input.axes.size(); ++axis)
            code_ += fmt::format("    const int64_t {} = inputs[{}].dims[{}];\n", input.axes[axis], index, axis);
    }

    void put_statements(const std::vector<Statement>& statements) {
        for (const auto& [variable, term, failure] : statements) {
            if (variable.empty()) {
                put_refusal(fmt::format("!{} || overflow", expression(*term)), failure);
            } else {
                code_ += fmt::format("    const int64_t {} = {};\n", variable, expression(*term));
            }
        }
    }

    void put_output(const Output& output, std::size_t index) {
        code_ += fmt::format("    outputs[{}].rank = {};\n", index, output.dims ? std::ssize(*output.dims) : -1);
        for (std::size_t axis = 0; output.dims && axis < output.dims->size(); ++axis) {
            const TermPtr& dim = (*output.dims)[axis];
            code_ += fmt::format("    outputs[{}].dims[{}] = {};\n", index, axis, dim ? expression(*dim) : "-1");
        }
    }

    [[nodiscard]] std::string calls(std::string_view function, const Term& term) const {
        const char* flag = term.kind == Kind::min || term.kind == Kind::max ? "" : "&overflow, ";
        std::string text = expression(*term.operands[0]);
        for (std::size_t i = 1; i < term.operands.size(); ++i)
            text = fmt::format("{}_{}({}{}, {})", prefix_, function, flag, text, expression(*term.operands[i]));
        return text;
    }

    [[nodiscard]] std::string infix(std::string_view separator, const Term& term) const {
        std::vector<std::string> operands;
        for (const TermPtr& operand : term.operands) operands.push_back(expression(*operand));
        return fmt::format("({})", fmt::join(operands, separator));
    }

    [[nodiscard]] std::string expression(const Term& term) const {
        const auto operand = [&](std::size_t i) { return expression(*term.operands[i]); };
        switch (term.kind) {
            case Kind::integer: return term.number == int_min ? "INT64_MIN" : std::to_string(term.number);
            case Kind::boolean: return term.number != 0 ? "true" : "false";
            case Kind::name: return term.text;
            case Kind::negate: return fmt::format("{}_subtract(&overflow, 0, {})", prefix_, operand(0));
            case Kind::add: return calls("add", term);
            case Kind::subtract: return calls("subtract", term);
            case Kind::multiply: return calls("multiply", term);
            case Kind::floor_div: return calls("divide", term);
            case Kind::floor_mod: return calls("remainder", term);
            case Kind::min: return calls("min", term);
            case Kind::max: return calls("max", term);
            case Kind::select: return fmt::format("({} ? {} : {})", operand(0), operand(1), operand(2));
            case Kind::equal: return infix(" == ", term);
            case Kind::not_equal: return infix(" != ", term);
            case Kind::less: return infix(" < ", term);
            case Kind::less_equal: return infix(" <= ", term);
            case Kind::greater: return infix(" > ", term);
            case Kind::greater_equal: return infix(" >= ", term);
            case Kind::all: return infix(" && ", term);
            case Kind::any: return infix(" || ", term);
            case Kind::logical_not: return "(!" + operand(0) + ")";
            default: throw std::logic_error("the printer gave a term that a guard can't compute: " + to_text(term));
        }
    }

    std::string prefix_;
    std::string code_;
};

}  // namespace

std::string c_source(const Program& program, const std::string& prefix) { return CWriter(prefix).write(program); }

}  // namespace shapeproof::core::guarding
