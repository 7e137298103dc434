#include <algorithm>

#include "report/text.h"

namespace shapeproof::report {

void write_values(TextWriter& text, const Inference& inference) {
    constexpr std::size_t widest_name = 60;
    std::vector<std::string> shapes;
    std::size_t type_width = 0;
    for (const Inference::Type& type : inference.types) {
        shapes.push_back(type.shape ? '[' + joined(*type.shape) + ']' : "unknown rank");
        type_width = std::max(type_width, type.element.size());
    }
    std::size_t name_width = 0;
    for (const Inference::Value& value : inference.values) {
        if (value.name.size() <= widest_name) name_width = std::max(name_width, value.name.size());
    }

    for (const Inference::Value& value : inference.values) {
        text.put(value.name).pad_to(name_width).put("  ").put(inference.types[value.type].element, Tone::quiet);
        text.pad_to(name_width + 2 + type_width).put("  ").put(shapes[value.type]).end_line();
    }
    write_definitions(text, inference.definitions);
}

void write_unknowns_and_premises(TextWriter& text, const Inference& inference) {
    if (!inference.unknown.empty()) text.put("unknown", Tone::caution).end_line();
    write_unknowns(text, inference.unknown);
    write_premises(text, inference.symbols, inference.assumptions);
}

}  // namespace shapeproof::report
