#include "report/json.h"

#include "report/names.h"

namespace shapeproof::report {
namespace {

std::string json_of(const Inference::Type& type) {
    JsonWriter json;
    json.begin_object().key("shape");
    if (type.shape) {
        json.array(*type.shape, write_dim);
    } else {
        json.null();
    }
    return json.key("type").string(type.element).end_object().take();
}

}  // namespace

void write_definitions(JsonWriter& json, std::string_view key, const Definitions& definitions) {
    json.key(key).begin_object();
    for (const auto& [name, expression] : definitions) json.key(name).string(expression);
    json.end_object();
}

void write_example(JsonWriter& json, std::string_view key, const std::optional<Counterexample>& example) {
    if (!example) return;
    write_sizes(json.key(key).begin_object().key("sizes"), example->sizes);
    write_members(json, example->failure);
    json.end_object();
}

void write_premises(JsonWriter& json, const std::vector<Symbol>& symbols, const std::vector<std::string>& assumptions) {
    json.key("symbols").begin_object();
    for (const Symbol& symbol : symbols) {
        json.key(symbol.name).begin_object();
        json.key("min").number(symbol.least).key("max").number(symbol.greatest).end_object();
    }
    json.end_object().key("assumptions").strings(assumptions);
}

void write_sizes(JsonWriter& json, const Sizes& sizes) {
    json.begin_object();
    for (const auto& [name, size] : sizes) json.key(name).number(size);
    json.end_object();
}

void write_dim(JsonWriter& json, const std::string& dim) {
    const std::size_t sign = dim.starts_with('-') ? 1 : 0;
    if (dim.size() > sign && dim.find_first_not_of("0123456789", sign) == std::string::npos) {
        json.raw(dim);
    } else {
        json.string(dim);
    }
}

void write_members(JsonWriter& json, const Place& place) {
    json.key("node").string(place.node);
    if (!place.op.empty()) json.key("op").string(place.op);
    if (!place.source.empty()) json.key("source").string(place.source);
}

void write_members(JsonWriter& json, const Requirement& requirement) {
    write_members(json, requirement.place);
    json.key("message").string(requirement.message);
    if (!requirement.condition.empty()) json.key("condition").string(requirement.condition);
    if (!requirement.input_shapes.empty()) json.key("input_shapes").strings(requirement.input_shapes);
}

void write_members(JsonWriter& json, const Clause& clause) {
    json.key("condition").string(clause.condition);
    write_objects(json.key("needed_by"), clause.needed_by);
}

void write_members(JsonWriter& json, const DataCondition& condition) {
    write_members(json, condition.requirement);
    if (!condition.broken_at.empty()) write_sizes(json.key("broken_at"), condition.broken_at);
}

void write_members(JsonWriter& json, const Unknown& unknown) {
    write_members(json, unknown.place);
    json.key("reason").string(unknown.reason);
}

void write_members(JsonWriter& json, const Claim& claim) {
    json.key("claim").string(claim.text).key("result").string(name_of(claim.answer.outcome));
    if (claim.answer.outcome == Outcome::refuted) {
        write_sizes(json.key("counterexample").begin_object().key("sizes"), claim.answer.counterexample);
        json.end_object();
    }
    if (!claim.answer.reason.empty()) json.key("reason").string(claim.answer.reason);
}

void write_members(JsonWriter& json, const CheckResult& result) {
    json.key("verdict").string(name_of(result.verdict)).key("valid_when").string(result.valid_when);
    write_definitions(json, "definitions", result.definitions);
    write_objects(json.key("clauses"), result.clauses);
    if (result.witness) write_sizes(json.key("witness"), *result.witness);
    write_example(json, "counterexample", result.counterexample);
    write_objects(json.key("conflict"), result.conflicts.empty() ? std::vector<Requirement>() : result.conflicts[0]);
    json.key("conflicts").array(result.conflicts, write_objects<Requirement>);
    write_objects(json.key("data_conditions"), result.data_conditions);
    write_objects(json.key("unknown"), result.unknown);
    write_premises(json, result.symbols, result.assumptions);
}

void write_members(JsonWriter& json, const Inference& inference) {
    std::vector<std::string> types;
    types.reserve(inference.types.size());
    for (const Inference::Type& type : inference.types) types.push_back(json_of(type));

    json.key("values").begin_object();
    for (const Inference::Value& value : inference.values) json.key(value.name).raw(types[value.type]);
    json.end_object();
    write_definitions(json, "definitions", inference.definitions);
    write_objects(json.key("unknown"), inference.unknown);
    write_premises(json, inference.symbols, inference.assumptions);
}

void write_members(JsonWriter& json, const Proofs& proofs) {
    write_objects(json.key("claims"), proofs.claims);
    write_premises(json, proofs.symbols, proofs.assumptions);
}

}  // namespace shapeproof::report
