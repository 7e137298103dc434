#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace shapeproof::support {

/// With control characters, marks that reorder text, and bytes that aren't UTF-8 written as `\xNN`.
std::string on_one_line(std::string_view text);
/// A name from a file, for a message: on one line, in quotes, and cut if it is very long.
std::string in_quotes(std::string_view name);
/// Nothing unless the whole text is a decimal number that fits.
std::optional<std::int64_t> integer_in(std::string_view text);
/// The same for a number with a point or an exponent.
std::optional<double> real_in(std::string_view text);

std::string_view without_byte_order_mark(std::string_view text);
/// Without a byte-order mark too.
std::string_view without_leading_blanks(std::string_view text);
/// The words for `errno`.
std::string last_system_error();

}  // namespace shapeproof::support
