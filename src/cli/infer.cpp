#include "cli/model_command.h"
#include "report/json.h"
#include "report/text.h"
#include "shapeproof/diagnostics.h"

namespace shapeproof::cli {
namespace {

class Infer final : public ModelCommand {
public:
    Usage usage() override {
        return {
            .name = "infer",
            .summary = "Every value's shape",
            .arguments =
                with_common({{"MODEL", "", &models_, "ONNX or .pt2 files, or Paddle programs or their folders"},
                             {"--nested", "", &is_nested_, "Also list the values inside branches, loops and functions"},
                             {"-o,--output", "FILE", &output_, "Write a copy of the ONNX model that has the shapes"}}),
            .examples = {"infer unet.onnx", "infer unet.onnx --shape image=N,3,H,W --json",
                         "infer unet.onnx -o with_shapes.onnx"},
        };
    }

private:
    std::vector<std::string> prepare() override {
        if (output_ && models_.size() > 1) throw Error("--output takes one model");
        if (output_ && is_nested_) throw Error("--output writes only top-level shapes, so it can't go with --nested");
        return models_;
    }

    Report answer(Subject& subject) const override {
        const Inference inference = is_nested_ ? infer_nested(subject.analysis) : subject.analysis.infer();
        const bool cut_short = flags().out_of_time() && !inference.unknown.empty();
        try {
            if (output_) write_with_shapes(subject.model, inference, *output_);
        } catch (const Error& error) {
            if (!flags().out_of_time() || !std::string_view(error.what()).ends_with("the time ran out")) throw;
            return unanswered(subject.path, {error.what(), Limit::time});
        }
        return describe(subject.path, inference, cut_short ? Exit::unknown : Exit::success, output_);
    }

    [[nodiscard]] Report unanswered(const std::string& path, const Stop& stop) const override {
        return describe(path, {.unknown = {{.reason = stop.reason}}}, Exit::unknown);
    }

    [[nodiscard]] Report describe(const std::string& path, const Inference& inference, Exit status,
                                  const std::optional<std::string>& written = {}) const {
        const auto write_text = [&](report::TextWriter& text) {
            if (has_several_models()) text.put(path, report::Tone::strong).end_line();
            if (written) {
                text.label("wrote").put(*written).end_line();
            } else {
                report::write_values(text, inference);
            }
            report::write_unknowns_and_premises(text, inference);
        };
        return {.status = status,
                .output = wants_json() ? report::json_line(document_for(path), inference) : render_text(write_text),
                .outcome = inference.unknown.empty() ? "complete" : "partial"};
    }

    std::vector<std::string> models_;
    std::optional<std::string> output_;
    bool is_nested_ = false;
};

}  // namespace

std::unique_ptr<Command> make_infer() { return std::make_unique<Infer>(); }

}  // namespace shapeproof::cli
