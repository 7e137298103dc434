#include <algorithm>

#include "cli/model_command.h"
#include "report/explanation.h"
#include "report/json.h"
#include "report/text.h"
#include "support/text.h"

namespace shapeproof::cli {
namespace {

bool is_complete(const Explanation& explanation) {
    const auto has_rank = [](const Explanation::Operand& operand) { return operand.axes.has_value(); };
    return explanation.node ? std::ranges::all_of(explanation.node->operands, has_rank) : explanation.axes.has_value();
}

class Explain final : public ModelCommand {
public:
    Usage usage() override {
        return {
            .name = "explain",
            .summary = "Where does a dim come from?",
            .arguments = with_common({
                {"MODEL", "", &model_, "An ONNX or .pt2 file, or a Paddle program or its folder"},
                {"VALUE", "", &value_, "A value's or a node's name, or the runtime's error message"},
                {"AXIS", "", &axis_text_, "One axis, from 0, or from -1 for the last; without it, all"},
            }),
            .examples = {"explain unet.onnx mask 2", "explain unet.onnx /up4/Concat --dim height=225",
                         "explain unet.onnx mask --json"},
        };
    }

private:
    std::vector<std::string> prepare() override {
        if (axis_text_) axis_ = support::integer_in(*axis_text_);
        if (axis_text_ && !axis_) throw Error("the axis " + *axis_text_ + " is no whole number");
        return {model_};
    }

    Report answer(Subject& subject) const override {
        const Explanation explanation = explain(subject.analysis, value_, axis_);
        // Only `infer` lists what is unknown; the values are no use here.
        Inference context = is_complete(explanation) ? Inference{} : subject.analysis.infer();
        context.symbols = subject.analysis.symbols();
        context.assumptions = subject.analysis.assumptions();
        return describe(subject.path, explanation, context);
    }

    [[nodiscard]] Report unanswered(const std::string& path, const Stop& stop) const override {
        return describe(path, {}, {.unknown = {{.reason = stop.reason}}});
    }

    [[nodiscard]] Report describe(const std::string& path, const Explanation& explanation,
                                  const Inference& context) const {
        const auto add_json = [&](report::JsonObject& json) {
            json["value"] = value_;
            report::add_members(json, explanation);
            json["unknown"] = report::json_of(context.unknown);
            report::add_premises(json, context.symbols, context.assumptions);
        };
        const auto write_text = [&](report::TextWriter& text) {
            report::write_explanation(text, value_, explanation);
            report::write_unknowns(text, context.unknown);
            report::write_premises(text, context.symbols, context.assumptions);
        };
        return {.status = is_complete(explanation) ? Exit::success : Exit::unknown,
                .output = render(path, add_json, write_text)};
    }

    std::string model_;
    std::string value_;
    std::optional<std::string> axis_text_;
    std::optional<std::int64_t> axis_;
};

}  // namespace

std::unique_ptr<Command> make_explain() { return std::make_unique<Explain>(); }

}  // namespace shapeproof::cli
