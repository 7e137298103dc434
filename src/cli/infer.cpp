#include "cli/model_command.h"
#include "report/json.h"
#include "report/text.h"

namespace shapeproof::cli {
namespace {

class Infer final : public ModelCommand {
public:
    Usage usage() override {
        return {
            .name = "infer",
            .summary = "Every value's shape",
            .arguments = with_common({{"MODEL", "", &models_, "ONNX files, or Paddle programs or their folders"}}),
            .examples = {"infer unet.onnx", "infer unet.onnx --shape image=N,3,H,W --json"},
        };
    }

private:
    std::vector<std::string> prepare() override { return models_; }

    Report answer(Subject& subject) const override {
        const Inference inference = subject.analysis.infer();
        const bool cut_short = flags().out_of_time() && !inference.unknown.empty();
        return describe(subject.path, inference, cut_short ? Exit::unknown : Exit::success);
    }

    [[nodiscard]] Report unanswered(const std::string& path, const std::string& reason) const override {
        return describe(path, {.unknown = {{.reason = reason}}}, Exit::unknown);
    }

    [[nodiscard]] Report describe(const std::string& path, const Inference& inference, Exit status) const {
        const auto write_json = [&](report::JsonWriter& json) { report::write_members(json, inference); };
        const auto write_text = [&](report::TextWriter& text) {
            if (has_several_models()) text.put(path, report::Tone::strong).end_line();
            report::write_inference(text, inference);
        };
        return {.status = status,
                .output = render(path, write_json, write_text),
                .outcome = inference.unknown.empty() ? "complete" : "partial"};
    }

    std::vector<std::string> models_;
};

}  // namespace

std::unique_ptr<Command> make_infer() { return std::make_unique<Infer>(); }

}  // namespace shapeproof::cli
