#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace shapeproof::report {

/// Appends JSON on one line as it goes, with no tree in between. The caller closes what it opens.
class JsonWriter {
public:
    JsonWriter& begin_object() { return open('{'); }
    JsonWriter& end_object() { return close('}'); }
    JsonWriter& begin_array() { return open('['); }
    JsonWriter& end_array() { return close(']'); }

    JsonWriter& key(std::string_view name);
    /// A byte that is not UTF-8 becomes the four characters `\xNN`, so that different names stay different.
    JsonWriter& string(std::string_view text);
    JsonWriter& number(std::int64_t value) { return raw(std::to_string(value)); }
    JsonWriter& null() { return raw("null"); }
    /// A value that is JSON already.
    JsonWriter& raw(std::string_view json);

    /// An array, with `write(*this, item)` for each item.
    template <class Items, class Write>
    JsonWriter& array(const Items& items, Write write) {
        begin_array();
        for (const auto& item : items) write(*this, item);
        return end_array();
    }

    template <class Items>
    JsonWriter& strings(const Items& items) {
        return array(items, [](JsonWriter& json, std::string_view item) { json.string(item); });
    }

    [[nodiscard]] std::string take() { return std::move(text_); }

private:
    JsonWriter& open(char bracket);
    JsonWriter& close(char bracket);
    void start_value();

    std::string text_;
    bool after_value_ = false;
};

}  // namespace shapeproof::report
