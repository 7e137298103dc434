#include "report/html/clash.h"

#include <algorithm>

#include "report/text.h"

namespace shapeproof::report::html {
namespace {

std::string message_of(const ForwardPass::Step& step) {
    std::string message = step.message;
    std::size_t at = 0;
    for (const std::string& size : step.shown) {
        at = message.find("{}", at);
        if (at == std::string::npos) break;
        message.replace(at, 2, size);
        at += size.size();
    }
    return message;
}

Clash clash_among(const std::vector<ForwardPass::Step>& steps, const Place& place) {
    Clash clash;
    for (const ForwardPass::Step& step : steps) {
        if (step.place.index != place.index || step.place.node != place.node) continue;
        if (clash.messages.size() == most_items) break;
        clash.messages.push_back(message_of(step));
        for (const ForwardPass::Operand& operand : step.operands) {
            const auto known = std::ranges::find(clash.operands, operand.position, &ForwardPass::Operand::position);
            if (known == clash.operands.end()) {
                clash.operands.push_back(operand);
            } else if (known->type == operand.type) {
                std::ranges::copy(operand.axes, std::back_inserter(known->axes));
            }
        }
    }
    std::ranges::sort(clash.operands, {}, &ForwardPass::Operand::position);
    return clash;
}

}  // namespace

Clash clash_at(const ForwardPass& pass, const Place& place) { return clash_among(pass.requirements, place); }

Clash clash_in_conflict(const ForwardPass& pass, std::size_t conflict, const Place& place) {
    const Clash clash = conflict < pass.conflicts.size() ? clash_among(pass.conflicts[conflict], place) : Clash{};
    return clash.messages.empty() ? clash_at(pass, place) : clash;
}

Spans shape_spans(const ForwardPass& pass, std::size_t type, const std::vector<std::size_t>& marked_axes) {
    const ForwardPass::Type& own = pass.types[type];
    if (!own.is_reached) return {{"not reached"}};
    if (own.cases.empty()) return shape_spans(own, marked_axes);
    std::vector<std::string> shapes;
    for (const ForwardPass::Case& option : own.cases) shapes.push_back(plain_text(shape_spans(pass, option.type)));
    return {{joined(shapes, " or ")}};
}

std::string contents_text(const ForwardPass::Type& type) {
    if (type.elements.empty()) return {};
    return type.shape && type.shape->empty() ? "= " + type.elements[0] : "= [" + joined(type.elements) + "]";
}

std::string operands_table(const ForwardPass& pass, const Clash& clash) {
    std::string rows;
    for (const ForwardPass::Operand& operand : clash.operands) {
        const std::string contents = contents_text(pass.types[operand.type]);
        rows += "<tr><th scope=\"row\">" + escaped(operand.name) + "</th><td>" +
                marked_up(shape_spans(pass, operand.type, operand.axes)) +
                (contents.empty() ? "" : ' ' + escaped(contents)) + "</td></tr>";
    }
    return wrapped("table", rows, "operands");
}

}  // namespace shapeproof::report::html
