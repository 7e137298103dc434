#include "cli/model_command.h"
#include "cli/words.h"
#include "report/repair.h"

namespace shapeproof::cli {
namespace {

/// `NAME=NUMBER`, where the name may hold any character.
std::pair<std::string, std::int64_t> named_number(std::string_view text, const char* form) {
    const std::size_t equals = text.rfind('=');
    if (equals == std::string_view::npos || equals == 0) throw Error(std::string("expected ") + form);
    return {std::string(trimmed(text.substr(0, equals))), parse_size(trimmed(text.substr(equals + 1)))};
}

class Fix final : public ModelCommand {
public:
    Usage usage() override {
        return {
            .name = "fix",
            .summary = "Repair the model so that it loads and takes other sizes",
            .arguments = with_common({
                {"MODEL", "", &model_, "An ONNX file"},
                {"-o,--output", "FILE", &output_, "Where to write the repaired model"},
                {"--pad", "", &fix_.pad, "Pad the inputs up to sizes that run, and crop the outputs"},
                {"--exported-at", "NAME=SIZE", &exported_at_, "A symbol's size in the export; may repeat"},
                {"--choose", "NODE=NUMBER", &choices_, "Take one of the readings listed for a node; may repeat"},
            }),
            .examples = {"fix encoder.onnx -o fixed.onnx --shape x=N,T,512", "fix refused.onnx -o fixed.onnx",
                         "fix unet.onnx -o any_size.onnx --pad"},
        };
    }

private:
    std::vector<std::string> prepare() override {
        if (!output_) throw Error("say where to write the repaired model, with -o FILE");
        for (const std::string& text : exported_at_) {
            for (const std::string_view one : split(text, ','))
                fix_.exported_at.insert(
                    in_context("--exported-at " + text, [&] { return named_number(one, "NAME=SIZE"); }));
        }
        for (const std::string& text : choices_)
            fix_.choices.insert(in_context("--choose " + text, [&] { return named_number(text, "NODE=NUMBER"); }));
        return {model_};
    }

    Report answer(Subject& subject) const override {
        return describe(fix(subject.model, output_, subject.options, fix_));
    }

    [[nodiscard]] bool uses_given_analysis() const override { return false; }

    [[nodiscard]] Report unanswered(const std::string& /*path*/, const Stop& stop) const override {
        return describe({.obstacle = FixObstacle{.message = stop.reason}});
    }

    [[nodiscard]] Report describe(const FixResult& result) const {
        const auto add_json = [&](report::JsonObject& json) { report::add_members(json, result, *output_); };
        const auto write_text = [&](report::TextWriter& text) { report::write_repair(text, model_, *output_, result); };
        const Exit failure = result.outcome == FixOutcome::declined ? Exit::refuted : Exit::unknown;
        return {.status = result.outcome == FixOutcome::repaired ? Exit::success : failure,
                .output = render(model_, add_json, write_text)};
    }

    std::string model_;
    std::optional<std::string> output_;
    std::vector<std::string> exported_at_;
    std::vector<std::string> choices_;
    FixOptions fix_;
};

}  // namespace

std::unique_ptr<Command> make_fix() { return std::make_unique<Fix>(); }

}  // namespace shapeproof::cli
