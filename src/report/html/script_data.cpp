#include <boost/json/serialize.hpp>

#include "report/confirmation.h"
#include "report/html/formulas.h"
#include "report/html/named_nodes.h"
#include "report/html/parts.h"
#include "support/text.h"

namespace shapeproof::report::html {
namespace {

Json index_or_null(std::optional<std::size_t> index) { return index ? Json(*index) : Json(); }

class ScriptData {
public:
    ScriptData(const Facts& facts, const Excerpt& excerpt, const Definitions& definitions)
        : facts_(facts), result_(facts.on_sizes()), excerpt_(excerpt), formulas_(result_.symbols, definitions) {}

    JsonObject build() {
        for (std::size_t i = 0; i < facts_.pass.types.size(); ++i) pass_types_.push_back(add_pass_type(i));
        JsonObject json = verdict();
        json["steps"] = array_of(facts_.pass.requirements, [&](const ForwardPass::Step& one) { return step(one); });
        json["values"] = values();
        json["types"] = std::move(types_);
        json["formulas"] = formulas_.take();
        return json;
    }

private:
    JsonObject expression(const std::string& text) { return {{"formula", formulas_.add(text)}, {"text", text}}; }

    JsonArray expressions(const std::vector<std::string>& texts) {
        return array_of(texts, [&](const std::string& text) { return expression(text); });
    }

    JsonArray places(const std::vector<std::string>& texts) {
        return array_of(texts, [&](const std::string& text) { return formulas_.add(text); });
    }

    JsonObject verdict() {
        JsonObject json;
        json["symbols"] = array_of(result_.symbols, [](const Symbol& symbol) {
            return JsonObject{{"name", symbol.name},
                              {"least", std::to_string(symbol.least)},
                              {"greatest", std::to_string(symbol.greatest)}};
        });
        JsonArray examples;
        const auto add_example = [&](const Sizes& sizes) {
            examples.emplace_back(array_of(sizes, [](const auto& size) { return Json(std::to_string(size.second)); }));
        };
        if (result_.witness) add_example(*result_.witness);
        if (result_.counterexample) add_example(result_.counterexample->sizes);
        json["examples"] = std::move(examples);
        json["necessary"] = formulas_.add(result_.valid_when);
        const std::string& sufficient = result_.verdict == Verdict::unknown ? result_.certain_when : result_.valid_when;
        json["sufficient"] = formulas_.add(sufficient.empty() ? std::string("False") : sufficient);
        json["assumptions"] = expressions(facts_.pass.assumptions);
        json["branches"] = array_of(result_.branch_limits, [&](const BranchLimit& limit) {
            return JsonObject{{"when", support::on_one_line(limit.when)}, {"formula", formulas_.add(limit.condition)}};
        });
        json["hasDataConditions"] = !listed_data_conditions(result_).empty();
        json["isRefused"] = facts_.result.once_loaded != nullptr;
        json["isRefuted"] = facts_.confirmation && refutes(*facts_.confirmation);
        return json;
    }

    std::size_t add_type(JsonObject type) {
        const auto [entry, is_new] = place_of_type_.try_emplace(boost::json::serialize(type), types_.size());
        if (is_new) types_.emplace_back(std::move(type));
        return entry->second;
    }

    JsonObject type_with_dims(const Inference::Type& type, const Spans& text) {
        JsonObject json{{"element", type.element}, {"text", plain_text(text)}};
        if (type.shape) json["dims"] = places(*type.shape);
        return json;
    }

    std::size_t add_pass_type(std::size_t index) {
        const ForwardPass::Type& type = facts_.pass.types[index];
        JsonObject json = type_with_dims(type, shape_spans(facts_.pass, index));
        if (!type.is_reached) json["isUnreached"] = true;
        if (!type.cases.empty()) {
            json["cases"] = array_of(type.cases, [&](const ForwardPass::Case& option) {
                return JsonObject{{"when", formulas_.add(option.when)}, {"type", add_pass_type(option.type)}};
            });
        }
        return add_type(std::move(json));
    }

    JsonObject step(const ForwardPass::Step& step) {
        JsonObject json{{"node", support::on_one_line(step.place.node)},
                        {"index", index_or_null(step.place.index)},
                        {"anchor", excerpt_.anchor_of(step.place)},
                        {"formula", formulas_.add(step.condition)},
                        {"message", support::on_one_line(step.message)}};
        json["shown"] = expressions(step.shown);
        if (step.place.index && *step.place.index < facts_.model.node_count()) {
            const std::vector<std::string> outputs = facts_.model.node(*step.place.index).outputs;
            if (!outputs.empty()) json["result"] = support::on_one_line(outputs[0]);
        }
        json["operands"] = array_of(step.operands, [&](const ForwardPass::Operand& operand) {
            JsonObject told{{"name", support::on_one_line(operand.name)}, {"type", pass_types_[operand.type]}};
            told["axes"] = array_of(operand.axes);
            told["elements"] = places(facts_.pass.types[operand.type].elements);
            return told;
        });
        return json;
    }

    /// Each is its name, the type that is shown, its type in the forward pass, and its node.
    JsonArray values() {
        const Inference& inference = facts_.inference;
        std::vector<std::size_t> inferred_types;
        for (const Inference::Type& type : inference.types)
            inferred_types.push_back(add_type(type_with_dims(type, shape_spans(type))));
        std::unordered_map<std::string_view, std::size_t> inferred;
        // Where no run succeeds, anything could be inferred.
        if (result_.verdict != Verdict::never) {
            for (const Inference::Value& value : inference.values) {
                if (inference.types[value.type].shape) inferred.emplace(value.name, inferred_types[value.type]);
            }
        }
        return array_of(facts_.pass.values, [&](const ForwardPass::Value& value) {
            const auto known = inferred.find(value.name);

            return JsonArray{support::on_one_line(value.name),
                             known != inferred.end() ? known->second : pass_types_[value.unsimplified_type],
                             pass_types_[value.type], index_or_null(value.producer)};
        });
    }

    const Facts& facts_;
    const CheckResult& result_;
    const Excerpt& excerpt_;
    Formulas formulas_;
    JsonArray types_;
    std::unordered_map<std::string, std::size_t> place_of_type_;
    std::vector<std::size_t> pass_types_;
};

}  // namespace

std::string script_data(const Facts& facts, const Excerpt& excerpt, const Definitions& definitions) {
    std::string html = R"(<script id="data" type="application/json">)";
    for (const char c : json_line(ScriptData(facts, excerpt, definitions).build())) {
        // No name can then end the element or open a comment.
        html += c == '<' ? std::string_view("\\u003c") : std::string_view(&c, 1);
    }
    return html + "</script>\n";
}

}  // namespace shapeproof::report::html
