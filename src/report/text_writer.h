#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace shapeproof::report {

enum class Tone : std::uint8_t { plain, strong, quiet, good, caution, bad };

/// Lines for people. Control characters become escapes, so that no name can drive a terminal or forge a line.
class TextWriter {
public:
    explicit TextWriter(bool colour) : colour_(colour) {}

    TextWriter& put(std::string_view text, Tone tone = Tone::plain);
    /// Spaces up to a column, counted from 0.
    TextWriter& pad_to(std::size_t column);
    /// Starts a line with a word in the margin, as in `runs at   batch=1`.
    TextWriter& label(std::string_view word, Tone tone = Tone::plain);
    TextWriter& end_line();

    [[nodiscard]] std::string take() { return std::move(text_); }

private:
    std::string text_;
    std::size_t column_ = 0;
    bool colour_;
};

}  // namespace shapeproof::report
