#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "report/detail.h"

namespace shapeproof::report {

enum class Tone : std::uint8_t { plain, strong, quiet, good, caution, bad };

/// Lines for people. Control characters become escapes, so that no name can drive a terminal or forge a line.
class TextWriter {
public:
    explicit TextWriter(bool colour, const Detail& detail = {}) : detail_(detail), colour_(colour) {}

    /// What passes the detail's `line_length` gives way to `...`.
    TextWriter& put(std::string_view text, Tone tone = Tone::plain);
    /// Spaces up to a column, counted from 0.
    TextWriter& pad_to(std::size_t column);
    /// Starts a line with a word in the margin, as in `runs at   batch=1`.
    TextWriter& label(std::string_view word, Tone tone = Tone::plain);
    /// The current line is not cut: a part of it would mislead.
    TextWriter& whole();
    TextWriter& end_line();

    [[nodiscard]] const Detail& detail() const { return detail_; }
    /// Whether the detail has room for evidence. Ask only if there is some, since it then counts as left out.
    [[nodiscard]] bool takes_evidence();
    void note_left_out() { has_left_out_ = true; }
    [[nodiscard]] bool has_left_out() const { return has_left_out_; }

    /// The text so far, without colours.
    [[nodiscard]] std::string_view plain() const { return colour_ ? plain_ : text_; }
    /// Drops all but the first lines.
    void keep_lines(std::size_t count);
    [[nodiscard]] std::string take() { return std::move(text_); }

private:
    enum class Line : std::uint8_t { open, whole, cut };

    void append(std::string_view text);

    Detail detail_;
    std::string text_;
    std::string plain_;
    std::size_t column_ = 0;
    Line line_ = Line::open;
    bool colour_;
    bool has_left_out_ = false;
};

}  // namespace shapeproof::report
