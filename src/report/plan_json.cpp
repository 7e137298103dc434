#include "report/json.h"
#include "report/names.h"
#include "report/plan.h"

namespace shapeproof::report {
namespace {

JsonObject json_of_profile(const Plan::Profile& profile) {
    return {{"min_shapes", shapes_of(profile.least)},
            {"opt_shapes", shapes_of(profile.usual)},
            {"max_shapes", shapes_of(profile.greatest)},
            {"min", json_of(profile.least.sizes)},
            {"opt", json_of(profile.usual.sizes)},
            {"max", json_of(profile.greatest.sizes)},
            {"suggested", array_of(profile.suggested)},
            {"warnings", array_of(profile.warnings)},
            {"fails_at", profile.fails_at ? Json(json_of(*profile.fails_at)) : Json()}};
}

void add_memory(JsonObject& json, const Plan::Memory& memory) {
    json["peak_bytes"] = memory.unknown ? Json() : Json(memory.bytes);
    json["peak_is_exact"] = memory.is_exact;
    json["peak_node"] = memory.peaks.empty() ? Json() : Json(memory.peaks[0].place.node);
    json["peak_at_max_shapes"] = memory.bytes_at_greatest ? Json(*memory.bytes_at_greatest) : Json();
    json["peaks"] = array_of(memory.peaks, [](const Plan::Peak& peak) {
        JsonObject entry = json_of(peak.place);
        entry["bytes"] = peak.bytes;
        return entry;
    });
    json["definitions"] = json_of(memory.definitions);
}

void add_int32(JsonObject& json, const Plan::Int32& int32) {
    json["fits_int32"] = int32.unknown ? Json() : Json(int32.fits);
    if (int32.unknown || int32.fits) return;
    JsonObject overflow = json_of(int32.place);
    overflow["value"] = int32.value;
    overflow["sizes"] = json_of(int32.sizes);
    overflow["is_least"] = int32.is_least;
    overflow["fits_in_profile"] = int32.fits_in_profile;
    json["int32_overflow"] = std::move(overflow);
}

}  // namespace

void add_members(JsonObject& json, const Plan& plan, const PlanOptions& options) {
    json["verdict"] = name_of(plan.check.verdict);
    json["policy"] = plan.policy.unknown ? Json() : Json(plan.policy.condition);
    json["policy_in_words"] = array_of(plan.policy.steps);
    json["profile"] = plan.profile.unknown ? Json() : Json(json_of_profile(plan.profile));
    add_memory(json, plan.memory);
    json["weight_bytes"] = plan.weights.unknown ? Json() : Json(plan.weights.bytes);
    json["weights_are_exact"] = plan.weights.is_exact;
    if (const std::optional<Plan::Largest>& largest = plan.largest) {
        json["largest"] = largest->value ? Json(json_of(Sizes{{options.maximise, *largest->value}})) : Json();
        json["largest_is_exact"] = largest->is_exact;
    }
    add_int32(json, plan.int32);

    JsonArray unknown;
    const auto note = [&](const char* part, const std::optional<Unknown>& why) {
        if (why) unknown.emplace_back(json_of(*why)).as_object()["part"] = part;
    };
    note("policy", plan.policy.unknown);
    note("profile", plan.profile.unknown);
    note("peak", plan.memory.unknown);
    note("weights", plan.weights.unknown);
    if (plan.largest) note("largest", plan.largest->unknown);
    note("int32", plan.int32.unknown);
    json["unknown"] = std::move(unknown);
    json["data_conditions"] = json_of(plan.check.data_conditions);
    add_premises(json, plan.check.symbols, plan.check.assumptions);
}

}  // namespace shapeproof::report
