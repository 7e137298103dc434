#include "c_api/results.h"

#include <memory>
#include <vector>

namespace shapeproof::c_api {
namespace {

shapeproof_outcome in_c(Outcome outcome) {
    switch (outcome) {
        case Outcome::proved: return SHAPEPROOF_PROVED;
        case Outcome::refuted: return SHAPEPROOF_REFUTED;
        case Outcome::vacuous: return SHAPEPROOF_VACUOUS;
        case Outcome::unknown: break;
    }
    return SHAPEPROOF_UNKNOWN;
}

shapeproof_verdict in_c(Verdict verdict) {
    switch (verdict) {
        case Verdict::always: return SHAPEPROOF_VERDICT_ALWAYS;
        case Verdict::conditional: return SHAPEPROOF_VERDICT_CONDITIONAL;
        case Verdict::never: return SHAPEPROOF_VERDICT_NEVER;
        case Verdict::unknown: break;
    }
    return SHAPEPROOF_VERDICT_UNKNOWN;
}

shapeproof_limit in_c(Limit limit) {
    static_assert(SHAPEPROOF_LIMIT_CANCELLED == static_cast<int>(Limit::cancelled), "they are in the same order");
    return static_cast<shapeproof_limit>(limit);
}

shapeproof_sizes list_in(std::vector<shapeproof_size>& items, const Sizes& sizes) {
    for (const auto& [name, value] : sizes) items.push_back({name.c_str(), value});
    return {items.data(), items.size()};
}

/// A C struct, with all that it points to.
template <class Struct, class Source>
struct Owned : Struct {
    explicit Owned(Source result) : Struct{}, source(std::move(result)) {}

    void note(shapeproof_note_kind kind, const std::string& subject, const std::string& text) {
        note_items.push_back({kind, subject.c_str(), text.c_str()});
        this->notes = {note_items.data(), note_items.size()};
    }

    void note(shapeproof_note_kind kind, const Requirement& about) { note(kind, about.place.node, about.message); }

    void note_assumptions() {
        static const std::string no_subject;
        for (const std::string& text : source.assumptions) note(SHAPEPROOF_NOTE_ASSUMPTION, no_subject, text);
    }

    /// What the results of `check` and `infer` have in common.
    void add_context() {
        for (const Symbol& symbol : source.symbols)
            symbol_items.push_back({symbol.name.c_str(), symbol.least, symbol.greatest});
        this->symbols = {symbol_items.data(), symbol_items.size()};
        for (const auto& [name, text] : source.definitions) note(SHAPEPROOF_NOTE_DEFINITION, name, text);
        for (const Unknown& open : source.unknown) note(SHAPEPROOF_NOTE_UNKNOWN, open.place.node, open.reason);
        note_assumptions();
    }

    const Source source;
    std::vector<shapeproof_note> note_items;
    std::vector<shapeproof_symbol> symbol_items;
};

struct OwnedAnswer : Owned<shapeproof_answer, Grounds> {
    explicit OwnedAnswer(Grounds grounds) : Owned(std::move(grounds)) {
        outcome = in_c(source.answer.outcome);
        reason = source.answer.reason.c_str();
        limit = in_c(source.answer.limit);
        counterexample = list_in(size_items, source.answer.counterexample);
        note_assumptions();
        for (const Requirement& requirement : source.requirements) note(SHAPEPROOF_NOTE_REQUIREMENT, requirement);
    }

    std::vector<shapeproof_size> size_items;
};

struct OwnedCheck : Owned<shapeproof_check_result, CheckResult> {
    explicit OwnedCheck(CheckResult result) : Owned(std::move(result)) {
        verdict = in_c(source.verdict);
        valid_when = source.valid_when.c_str();
        limit = in_c(source.limit);
        if (source.witness) witness = &(running = list_in(running_items, *source.witness));
        if (source.counterexample) {
            counterexample = &(failing = list_in(failing_items, source.counterexample->sizes));
            note(SHAPEPROOF_NOTE_FAILURE, source.counterexample->failure);
        }
        for (const Refusal& refusal : source.refusals)
            note(SHAPEPROOF_NOTE_REFUSAL, refusal.place.node, refusal.message);
        if (source.refusals.empty() && !source.conflicts.empty()) {
            for (const Requirement& requirement : source.conflicts[0]) note(SHAPEPROOF_NOTE_CONFLICT, requirement);
        }
        for (const DataCondition& condition : source.data_conditions) {
            note(SHAPEPROOF_NOTE_DATA_CONDITION, condition.requirement);
            for (const Requirement& other : condition.same_cause) note(SHAPEPROOF_NOTE_DATA_CONDITION, other);
        }
        for (const BranchLimit& branch : source.branch_limits)
            note(SHAPEPROOF_NOTE_BRANCH_LIMIT, branch.when, branch.condition);
        add_context();
    }

    std::vector<shapeproof_size> running_items, failing_items;
    shapeproof_sizes running{}, failing{};
};

struct OwnedInference : Owned<shapeproof_inference, Inference> {
    explicit OwnedInference(Inference inference) : Owned(std::move(inference)) {
        for (const Inference::Type& type : source.types) {
            std::vector<const char*>& dims = dims_of_types.emplace_back();
            if (!type.shape) continue;
            for (const std::string& dim : *type.shape) dims.push_back(dim.c_str());
        }
        for (const Inference::Value& value : source.values) {
            const Inference::Type& type = source.types[value.type];
            value_items.push_back({value.name.c_str(), type.element.c_str(), type.shape ? std::ssize(*type.shape) : -1,
                                   dims_of_types[value.type].data()});
        }
        values = value_items.data();
        value_count = value_items.size();
        add_context();
    }

    std::vector<std::vector<const char*>> dims_of_types;
    std::vector<shapeproof_value> value_items;
};

}  // namespace

shapeproof_answer* new_result(Grounds grounds) { return new OwnedAnswer(std::move(grounds)); }
shapeproof_check_result* new_result(CheckResult result) { return new OwnedCheck(std::move(result)); }
shapeproof_inference* new_result(Inference inference) { return new OwnedInference(std::move(inference)); }

}  // namespace shapeproof::c_api

using namespace shapeproof::c_api;

void shapeproof_answer_free(shapeproof_answer* answer) { delete static_cast<OwnedAnswer*>(answer); }
void shapeproof_check_result_free(shapeproof_check_result* result) { delete static_cast<OwnedCheck*>(result); }
void shapeproof_inference_free(shapeproof_inference* inference) { delete static_cast<OwnedInference*>(inference); }
