#pragma once

#include "report/claim.h"
#include "report/json_writer.h"
#include "shapeproof/results.h"

namespace shapeproof::report {

// Each adds members to an open object, so that a command can add its own beside them.
void write_members(JsonWriter& json, const CheckResult& result);
void write_members(JsonWriter& json, const Inference& inference);
void write_members(JsonWriter& json, const Proofs& proofs);
void write_members(JsonWriter& json, const Place& place);
void write_members(JsonWriter& json, const Requirement& requirement);
void write_members(JsonWriter& json, const Clause& clause);
void write_members(JsonWriter& json, const DataCondition& condition);
void write_members(JsonWriter& json, const Unknown& unknown);
void write_members(JsonWriter& json, const Claim& claim);

template <class Item>
void write_objects(JsonWriter& json, const std::vector<Item>& items) {
    json.begin_array();
    for (const Item& item : items) {
        write_members(json.begin_object(), item);
        json.end_object();
    }
    json.end_array();
}

/// A member with a text for each name.
void write_definitions(JsonWriter& json, std::string_view key, const Definitions& definitions);
/// A member, if there is an example.
void write_example(JsonWriter& json, std::string_view key, const std::optional<Counterexample>& example);
/// What the answer takes for granted, as members.
void write_premises(JsonWriter& json, const std::vector<Symbol>& symbols, const std::vector<std::string>& assumptions);
void write_sizes(JsonWriter& json, const Sizes& sizes);
/// A number where the dim is one, else its text.
void write_dim(JsonWriter& json, const std::string& dim);

}  // namespace shapeproof::report
