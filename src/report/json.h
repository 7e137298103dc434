#pragma once

#include "report/claim.h"
#include "report/json_text.h"
#include "shapeproof/results.h"

namespace shapeproof::report {

// Each adds members to an object, so that a command can add its own beside them: `json["key"] = value`.
void add_members(JsonObject& json, const CheckResult& result);
void add_members(JsonObject& json, const Proofs& proofs);
void add_members(JsonObject& json, const Refusal& refusal);
void add_members(JsonObject& json, const Place& place);
void add_members(JsonObject& json, const Requirement& requirement);
void add_members(JsonObject& json, const Counterexample& example);
void add_members(JsonObject& json, const Clause& clause);
void add_members(JsonObject& json, const DataCondition& condition);
void add_members(JsonObject& json, const BranchLimit& limit);
void add_members(JsonObject& json, const Unknown& unknown);
void add_members(JsonObject& json, const AnnotationFault& fault);
void add_members(JsonObject& json, const Claim& claim);
/// What the answer takes for granted.
void add_premises(JsonObject& json, const std::vector<Symbol>& symbols, const std::vector<std::string>& assumptions);

/// An object with the members above.
template <class Item>
JsonObject json_of(const Item& item) {
    JsonObject json;
    add_members(json, item);
    return json;
}

template <class Item>
JsonArray json_of(const std::vector<Item>& items) {
    return array_of(items, [](const Item& item) { return json_of(item); });
}

/// `Sizes` or `Definitions`, as an object.
template <class Item>
JsonObject json_of(const std::vector<std::pair<std::string, Item>>& entries) {
    JsonObject json;
    for (const auto& [name, item] : entries) json[name] = item;
    return json;
}

/// A number where the dim is one, else its text.
Json json_of_dim(const std::string& dim);

/// The `json_line` of the document with the inference's members added.
std::string json_line(JsonObject document, const Inference& inference);

}  // namespace shapeproof::report
