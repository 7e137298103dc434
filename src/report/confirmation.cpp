#include "report/confirmation.h"

#include <algorithm>

#include "report/json.h"
#include "report/text.h"

namespace shapeproof::report {
namespace {

bool is_refutation(const Trial& trial) {
    return trial.result == Trial::Result::failed && trial.role != Trial::Role::counterexample;
}

JsonObject json_of_trial(const Trial& trial) {
    constexpr std::array roles{"witness", "counterexample", "candidate"};
    constexpr std::array results{"ran", "failed", "not_tried"};
    JsonObject json{{"role", roles.at(static_cast<std::size_t>(trial.role))},
                    {"sizes", json_of(trial.sizes)},
                    {"result", results.at(static_cast<std::size_t>(trial.result))}};
    if (!trial.message.empty()) json["message"] = trial.message;
    return json;
}

void write_trial(TextWriter& text, const std::string& runtime, const Trial& trial) {
    const std::string sizes = text_of(trial.sizes);
    const bool should_fail = trial.role == Trial::Role::counterexample;
    if (trial.result == Trial::Result::not_tried) {
        text.label("not tried", Tone::caution).put("at " + sizes + ": " + trial.message).end_line();
    } else if (trial.result == Trial::Result::failed) {
        text.label(should_fail ? "confirmed" : "refuted", should_fail ? Tone::good : Tone::bad);
        text.put(runtime + " fails at " + sizes).end_line();
        text.put("  ").put(trial.message, should_fail ? Tone::quiet : Tone::strong).end_line();
    } else if (should_fail) {
        text.label("however", Tone::caution).put(runtime + " runs at " + sizes).end_line();
        text.put("  its optimiser may remove the failing node, or it may not check what the node needs").end_line();
    } else {
        text.label(trial.role == Trial::Role::witness ? "confirmed" : "tried", Tone::good);
        text.put(runtime + " runs at " + sizes).end_line();
    }
}

}  // namespace

bool refutes(const Confirmation& confirmation) { return std::ranges::any_of(confirmation.trials, is_refutation); }

bool is_complete(const Confirmation& confirmation) {
    return std::ranges::count(confirmation.trials, Trial::Result::not_tried, &Trial::result) == 0;
}

JsonObject json_of_confirmation(const Confirmation& confirmation) {
    return {{"runtime", confirmation.runtime}, {"trials", array_of(confirmation.trials, json_of_trial)}};
}

void write_confirmation(TextWriter& text, const Confirmation& confirmation, bool has_data_conditions) {
    const std::vector<Trial>& trials = confirmation.trials;
    const auto is_left_out_alike = [&](const Trial& trial) {
        return trial.result == Trial::Result::not_tried && trial.message == trials[0].message;
    };
    if (std::ranges::all_of(trials, is_left_out_alike))
        return static_cast<void>(text.label("not tried", Tone::caution).put(trials[0].message).end_line());
    for (const Trial& trial : trials) {
        // The counterexample says nothing where the witness fails too.
        if (&trial != trials.data() && is_refutation(trials[0])) break;
        write_trial(text, confirmation.runtime, trial);
        if (is_refutation(trial) && has_data_conditions)
            text.put("  if the contents that were fed break a data condition, give others with --value").end_line();
    }
}

}  // namespace shapeproof::report
