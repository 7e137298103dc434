#pragma once

namespace shapeproof::core {

/// The words of a requirement. Each `{}` is filled with the next dim, as a number or an expression.
/// The text must outlive the call only; the place identifies the requirement for the mutation test.
struct Phrase {
    // NOLINTNEXTLINE(google-explicit-constructor)
    Phrase(const char* words, const char* in_file = __builtin_FILE(), int at_line = __builtin_LINE())
        : text(words), file(in_file), line(at_line) {}

    const char* text;
    const char* file;
    int line;
};

}  // namespace shapeproof::core
