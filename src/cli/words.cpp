#include "cli/words.h"

#include "support/text.h"

namespace shapeproof::cli {

std::int64_t parse_size(std::string_view text) {
    text = trimmed(text);
    const std::int64_t size = support::integer_in(text).value_or(-1);
    if (size < 0) {
        throw Error('\'' + std::string(text) + "' is not a size: a whole number from 0 to 9223372036854775807");
    }
    return size;
}

}  // namespace shapeproof::cli
