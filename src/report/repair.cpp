#include "report/repair.h"

#include <utility>

#include "report/json.h"
#include "report/text.h"

namespace shapeproof::report {
namespace {

std::string_view name_of_fix(FixOutcome outcome) {
    if (outcome == FixOutcome::unknown) return "unknown";
    return outcome == FixOutcome::repaired ? "repaired" : "declined";
}

JsonObject json_at(const Place& place, const std::string& message) {
    JsonObject json = json_of(place);
    json["message"] = message;
    return json;
}

void write_at(TextWriter& text, const Place& place, const std::string& message) {
    if (!place.node.empty()) text.put(place.node, Tone::strong).put(": ");
    text.put(message).end_line();
}

}  // namespace

void add_members(JsonObject& json, const FixResult& result, const std::string& output) {
    json["result"] = name_of_fix(result.outcome);
    json["exported_at"] = json_of(result.exported_at);
    json["changes"] =
        array_of(result.changes, [](const FixChange& change) { return json_at(change.place, change.message); });
    json["notes"] = array_of(result.notes);
    if (result.check) {
        json["output"] = output;
        json["check"] = json_of(*result.check);
    }
    if (!result.obstacle) return;
    JsonObject obstacle = json_at(result.obstacle->place, result.obstacle->message);
    obstacle["fix"] = result.obstacle->fix;
    obstacle["readings"] = array_of(result.obstacle->readings, [](const FixObstacle::Reading& reading) {
        return JsonObject{{"number", reading.number}, {"meaning", reading.meaning}};
    });
    json["obstacle"] = std::move(obstacle);
}

void write_repair(TextWriter& text, const std::string& model, const std::string& output, const FixResult& result) {
    if (const std::optional<FixObstacle>& obstacle = result.obstacle) {
        const bool is_declined = result.outcome == FixOutcome::declined;
        text.put(model, Tone::strong).put(" ");
        text.put(is_declined ? "is not repaired" : "has no repair that could be proved",
                 is_declined ? Tone::bad : Tone::caution);
        text.put(", and nothing was written").end_line().put("  ");
        write_at(text, obstacle->place, obstacle->message);
        if (!obstacle->place.source.empty()) text.label("  from").put(obstacle->place.source, Tone::quiet).end_line();
        for (const auto& [number, meaning] : obstacle->readings)
            text.label("  " + std::to_string(number)).put(meaning).end_line();
        if (!obstacle->fix.empty()) text.label("  fix").put(obstacle->fix).end_line();
        return;
    }
    if (!result.exported_at.empty()) text.label("export").put(text_of(result.exported_at)).end_line();
    const char* word = "changed";
    for (const FixChange& change : result.changes)
        write_at(text.label(std::exchange(word, "")), change.place, change.message);
    if (result.changes.empty()) text.label(word).put("nothing").end_line();
    text.label("wrote", Tone::good).put(output).end_line();
    write_verdict(text, output, *result.check, {});
    for (const std::string& note : result.notes) text.label("note", Tone::caution).put(note).end_line();
    write_premises(text, result.check->symbols, result.check->assumptions);
}

}  // namespace shapeproof::report
