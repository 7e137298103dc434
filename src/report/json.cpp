#include "report/json.h"

#include <array>
#include <boost/json/serialize.hpp>
#include <boost/json/serializer.hpp>

#include "report/names.h"
#include "support/text.h"

namespace shapeproof::report {
namespace {

void add_limit(JsonObject& json, Limit limit) {
    if (limit != Limit::none) json["limit"] = report::name_of(limit);
}

std::string text_of_type(const Inference::Type& type) {
    const Json shape = type.shape ? Json(array_of(*type.shape, json_of_dim)) : Json();
    return printable(boost::json::serialize(JsonObject{{"shape", shape}, {"type", type.element}}));
}

/// The members of `values`. A tree of them would take more memory than the analysis, so each type is serialised once
/// and its text is repeated.
void append_values(std::string& text, const Inference& inference) {
    std::vector<std::string> types;
    types.reserve(inference.types.size());
    for (const Inference::Type& type : inference.types) types.push_back(text_of_type(type));

    constexpr std::size_t punctuation = 4;
    std::size_t length = text.size() + punctuation;
    for (const Inference::Value& value : inference.values)
        length += value.name.size() + types[value.type].size() + punctuation;
    text.reserve(length);

    boost::json::serializer serializer;
    std::array<char, 256> buffer{};
    std::string key;
    for (const Inference::Value& value : inference.values) {
        if (&value != inference.values.data()) text += ',';
        key.clear();
        for (serializer.reset(value.name); !serializer.done();) key += serializer.read(buffer.data(), buffer.size());
        key = printable(std::move(key));
        text += key;
        text += ':';
        text += types[value.type];
    }
}

}  // namespace

Json json_of_dim(const std::string& dim) {
    const std::optional<std::int64_t> number = support::integer_in(dim);
    return number ? Json(*number) : Json(dim);
}

static JsonObject json_of_ranges(const std::vector<Symbol>& symbols) {
    JsonObject ranges;
    for (const Symbol& symbol : symbols) ranges[symbol.name] = {{"min", symbol.least}, {"max", symbol.greatest}};
    return ranges;
}

void add_premises(JsonObject& json, const std::vector<Symbol>& symbols, const std::vector<std::string>& assumptions) {
    json["symbols"] = json_of_ranges(symbols);
    json["assumptions"] = array_of(assumptions);
}

void add_members(JsonObject& json, const Place& place) {
    json["node"] = place.node;
    if (!place.op.empty()) json["op"] = place.op;
    if (!place.source.empty()) json["source"] = place.source;
}

void add_members(JsonObject& json, const Requirement& requirement) {
    add_members(json, requirement.place);
    json["message"] = requirement.message;
    if (!requirement.condition.empty()) json["condition"] = requirement.condition;
    if (!requirement.input_shapes.empty()) json["input_shapes"] = array_of(requirement.input_shapes);
}

void add_members(JsonObject& json, const Refusal& refusal) {
    add_members(json, refusal.place);
    json["message"] = refusal.message;
    json["fix"] = refusal.fix;
    json["kind"] = name_of(refusal.kind);
}

void add_members(JsonObject& json, const Counterexample& example) {
    json["sizes"] = json_of(example.sizes);
    add_members(json, example.failure);
}

void add_members(JsonObject& json, const Clause& clause) {
    json["condition"] = clause.condition;
    json["needed_by"] = json_of(clause.needed_by);
}

void add_members(JsonObject& json, const DataCondition& condition) {
    add_members(json, condition.requirement);
    if (!condition.broken_at.empty()) json["broken_at"] = json_of(condition.broken_at);
    json["summary"] = condition.summary;
    json["inputs"] = array_of(condition.inputs);
    json["decided"] = condition.broken_by.has_value();
    if (const std::optional<BreakingInputs>& inputs = condition.broken_by)
        json["broken_by"] = {{"sizes", json_of(inputs->sizes)}, {"contents", json_of(inputs->contents)}};
    if (!condition.same_cause.empty()) json["same_cause"] = json_of(condition.same_cause);
}

void add_members(JsonObject& json, const BranchLimit& limit) {
    json["when"] = limit.when;
    json["condition"] = limit.condition;
    json["needed_by"] = json_of(limit.needed_by);
    if (!limit.broken_at.empty()) json["broken_at"] = json_of(limit.broken_at);
}

void add_members(JsonObject& json, const Unknown& unknown) {
    add_members(json, unknown.place);
    json["reason"] = unknown.reason;
}

void add_members(JsonObject& json, const AnnotationFault& fault) {
    json["value"] = fault.value;
    add_members(json, fault.place);
    json["message"] = fault.message;
    json["fix"] = fault.fix;
}

void add_members(JsonObject& json, const Claim& claim) {
    const Answer& answer = claim.answer;
    json["claim"] = claim.text;
    json["result"] = name_of(answer.outcome);
    if (answer.outcome == Outcome::refuted)
        json["counterexample"].emplace_object()["sizes"] = json_of(answer.counterexample);
    if (!answer.reason.empty()) json["reason"] = answer.reason;
    add_limit(json, answer.limit);
}

void add_members(JsonObject& json, const CheckResult& result) {
    json["verdict"] = name_of(result.verdict);
    json["valid_when"] = result.valid_when;
    json["definitions"] = json_of(result.definitions);
    json["clauses"] = json_of(result.clauses);
    if (result.witness) json["witness"] = json_of(*result.witness);
    if (result.counterexample) json["counterexample"] = json_of(*result.counterexample);
    json["conflict"] = result.conflicts.empty() ? JsonArray() : json_of(result.conflicts[0]);
    json["conflicts"] = json_of(result.conflicts);
    if (result.once_loaded) {
        const JsonArray causes = json_of(result.refusals);
        json["conflict"] = causes;
        json["refusals"] = causes;
        json["once_loaded"] = json_of(*result.once_loaded);
    }
    json["data_conditions"] = json_of(result.data_conditions);
    json["branch_limits"] = json_of(result.branch_limits);
    json["unknown"] = json_of(result.unknown);
    if (!result.certain_when.empty()) json["certain_when"] = result.certain_when;
    json["annotations"] = json_of(result.annotations);
    if (!result.exported_ranges.empty()) json["exported_ranges"] = json_of_ranges(result.exported_ranges);
    add_limit(json, result.limit);
    add_premises(json, result.symbols, result.assumptions);
}

void add_members(JsonObject& json, const Proofs& proofs) {
    json["claims"] = json_of(proofs.claims);
    add_premises(json, proofs.symbols, proofs.assumptions);
}

std::string json_line(JsonObject document, const Inference& inference) {
    document["definitions"] = json_of(inference.definitions);
    document["unknown"] = json_of(inference.unknown);
    add_premises(document, inference.symbols, inference.assumptions);
    document["values"].emplace_object();

    // The values come last, so they go before the two closing braces.
    std::string text = printable(boost::json::serialize(document));
    text.resize(text.size() - 2);
    append_values(text, inference);
    text += "}}\n";
    return text;
}

}  // namespace shapeproof::report
