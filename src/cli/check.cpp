#include "cli/model_command.h"
#include "cli/words.h"
#include "report/json.h"
#include "report/names.h"
#include "report/text.h"

namespace shapeproof::cli {
namespace {

Exit status_of(const CheckResult& result) {
    if (result.verdict == Verdict::always) return Exit::success;
    return result.verdict == Verdict::unknown && !result.counterexample ? Exit::unknown : Exit::refuted;
}

class Check final : public ModelCommand {
public:
    Usage usage() override {
        return {
            .name = "check",
            .summary = "For which input sizes does the model run?",
            .arguments = with_common(
                {{"MODEL", "", &models_, "ONNX files, or Paddle programs or their folders"}, smtlib_argument()}),
            .examples = {"check unet.onnx", "check unet.onnx --dim height=224 --dim width=64..1024",
                         R"(check unet.onnx --assume "height % 32 == 0 and width % 32 == 0")",
                         "check models/*.onnx --json"},
        };
    }

private:
    std::vector<std::string> prepare() override { return models_; }

    Report answer(Subject& subject) const override {
        const CheckResult result = subject.analysis.check();
        write_smtlib(subject.analysis, {});
        return describe(subject.path, result, verdict_at_optimum(subject.model));
    }

    [[nodiscard]] std::optional<Verdict> verdict_at_optimum(const Model& model) const {
        const std::optional<Options> options = flags().options_at_optimum(model);
        if (!options) return std::nullopt;
        return in_context("--opt-shapes", [&] { return Analysis(model, *options).check().verdict; });
    }

    [[nodiscard]] Report unanswered(const std::string& path, const std::string& reason) const override {
        return describe(path, {.valid_when = "True", .unknown = {{.reason = reason}}});
    }

    [[nodiscard]] Report describe(const std::string& path, const CheckResult& result,
                                  std::optional<Verdict> at_optimum = {}) const {
        const auto write_json = [&](report::JsonWriter& json) {
            report::write_members(json, result);
            if (at_optimum) json.key("opt_verdict").string(report::name_of(*at_optimum));
        };
        const auto write_text = [&](report::TextWriter& text) {
            report::write_verdict(text, path, result);
            if (at_optimum) report::write_optimum(text, *at_optimum);
            report::write_premises(text, result.symbols, result.assumptions);
        };
        return {.status = status_of(result),
                .output = render(path, write_json, write_text),
                .outcome = std::string(report::name_of(result.verdict))};
    }

    std::vector<std::string> models_;
};

}  // namespace

std::unique_ptr<Command> make_check() { return std::make_unique<Check>(); }

}  // namespace shapeproof::cli
