#include "support/json_input.h"

#include <algorithm>
#include <boost/json/basic_parser_impl.hpp>
#include <boost/json/monotonic_resource.hpp>
#include <boost/json/value_stack.hpp>
#include <charconv>
#include <cmath>

#include "shapeproof/error.h"
#include "support/text.h"

namespace shapeproof::support::json_input {
namespace {

namespace json = boost::json;
using Code = boost::system::error_code;
using Text = json::string_view;

/// Builds a document as Boost's own parser does, but rounds reals correctly, which Boost 1.81 can't.
struct DocumentBuilder {
    static constexpr std::size_t max_object_size = json::object::max_size();
    static constexpr std::size_t max_array_size = json::array::max_size();
    static constexpr std::size_t max_key_size = json::string::max_size();
    static constexpr std::size_t max_string_size = json::string::max_size();

    json::value_stack stack;

    // NOLINTBEGIN(readability-named-parameter)
    bool on_document_begin(Code&) { return stack.reset(json::make_shared_resource<json::monotonic_resource>()), true; }
    static bool on_document_end(Code&) { return true; }
    static bool on_object_begin(Code&) { return true; }
    bool on_object_end(std::size_t size, Code&) { return stack.push_object(size), true; }
    static bool on_array_begin(Code&) { return true; }
    bool on_array_end(std::size_t size, Code&) { return stack.push_array(size), true; }
    bool on_key_part(Text part, std::size_t, Code&) { return stack.push_chars(part), true; }
    bool on_key(Text part, std::size_t, Code&) { return stack.push_key(part), true; }
    bool on_string_part(Text part, std::size_t, Code&) { return stack.push_chars(part), true; }
    bool on_string(Text part, std::size_t, Code&) { return stack.push_string(part), true; }
    static bool on_number_part(Text, Code&) { return true; }
    bool on_int64(std::int64_t number, Text, Code&) { return stack.push_int64(number), true; }
    bool on_uint64(std::uint64_t number, Text, Code&) { return stack.push_uint64(number), true; }
    bool on_double(double number, Text digits, Code&) {
        std::from_chars(digits.data(), digits.data() + digits.size(), number);
        return stack.push_double(number), true;
    }
    bool on_bool(bool truth, Code&) { return stack.push_bool(truth), true; }
    bool on_null(Code&) { return stack.push_null(), true; }
    static bool on_comment_part(Text, Code&) { return true; }
    static bool on_comment(Text, Code&) { return true; }
    // NOLINTEND(readability-named-parameter)
};

std::string cause_of(const Code& code, const std::string& too_deep) {
    if (!code) return "there is more text after the end of the JSON";
    if (code == json::error::incomplete) return "the JSON is truncated";
    if (code == json::error::too_deep) return too_deep;
    return "the JSON is malformed (" + code.message() + ")";
}

[[noreturn]] void expected(std::string_view what, const char* kind) {
    throw Error(std::string(what) + " must be " + kind);
}

}  // namespace

Json parse_json(std::string_view text, std::size_t most_levels, const std::string& too_deep) {
    json::parse_options options;
    options.max_depth = most_levels;
    json::basic_parser<DocumentBuilder> parser(options);
    Code code;
    const std::size_t used = parser.write_some(false, text.data(), text.size(), code);
    if (!code && used == text.size()) return parser.handler().stack.release();

    const std::string_view before = code == json::error::incomplete ? text : text.substr(0, used);
    const auto line = std::count(before.begin(), before.end(), '\n') + 1;
    const std::size_t column = before.size() - (before.rfind('\n') + 1) + 1;
    throw Error("line " + std::to_string(line) + ", column " + std::to_string(column) + ": " +
                cause_of(code, too_deep));
}

const Json* find(const Json& object, std::string_view key) {
    return object.is_object() ? object.get_object().if_contains(key) : nullptr;
}

const Json& member(const Json& object, std::string_view key) {
    const Json* found = find(object, key);
    if (found == nullptr) throw Error("the key " + support::in_quotes(key) + " is missing");
    return *found;
}

const json::array& as_list(const Json& value, std::string_view what) {
    if (!value.is_array()) expected(what, "a list");
    return value.get_array();
}

std::span<const Json> list_at(const Json& object, std::string_view key) {
    const Json* found = find(object, key);
    if (found == nullptr || found->is_null()) return {};
    if (!found->is_array()) expected(support::in_quotes(key), "a list");
    return {found->get_array().data(), found->get_array().size()};
}

std::string_view as_text(const Json& value, std::string_view what) {
    if (!value.is_string()) expected(what, "a string");
    return {value.get_string().data(), value.get_string().size()};
}

std::int64_t as_integer(const Json& value, std::string_view what) {
    if (value.is_int64()) return value.get_int64();
    if (value.is_bool()) return value.get_bool() ? 1 : 0;
    constexpr double exact_up_to = 0x1p53;
    const double real = value.is_double() ? value.get_double() : NAN;
    if (std::floor(real) != real || std::abs(real) > exact_up_to) expected(what, "a 64-bit integer");
    return static_cast<std::int64_t>(real);
}

}  // namespace shapeproof::support::json_input
