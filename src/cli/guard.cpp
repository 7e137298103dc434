#include <filesystem>

#include "cli/model_command.h"
#include "report/json.h"
#include "report/text.h"
#include "support/atomic_file.h"

namespace shapeproof::cli {
namespace {

class GuardCommand final : public ModelCommand {
public:
    Usage usage() override {
        return {
            .name = "guard",
            .summary = "Write a validator of input shapes, in Python or C",
            .arguments = with_common({
                {"MODEL", "", &model_, "An ONNX or .pt2 file, or a Paddle program or its folder"},
                {"-o,--output", "FILE", &output_, "A .py file for Python, or a .h file for C and C++"},
                {"--partial", "", &partial_, "For an undecided model, write the checks that are known"},
            }),
            .examples = {"guard unet.onnx -o guard.py", "guard unet.onnx -o unet_guard.h --dim batch=1..64"},
        };
    }

private:
    std::vector<std::string> prepare() override {
        if (!output_) throw Error("say where to write the guard, with -o guard.py or -o guard.h");
        const std::filesystem::path extension = std::filesystem::path(*output_).extension();
        is_python_ = extension == ".py";
        if (!is_python_ && extension != ".h" && extension != ".hpp")
            throw Error(*output_ + ": the name must end in .py for Python, or in .h or .hpp for C and C++");
        return {model_};
    }

    Report answer(Subject& subject) const override {
        check_not_the_model("--output", *output_, subject.model);
        const Validator validator(subject.analysis);
        const CheckResult& result = validator.result();
        const bool writes = result.verdict != Verdict::never && (partial_ || validator.unknown().empty());
        if (writes) {
            const std::string prefix = std::filesystem::path(*output_).stem();
            support::write_atomically(*output_, is_python_ ? validator.python_source() : validator.c_source(prefix));
        }
        return describe(result, validator.unknown(), writes);
    }

    [[nodiscard]] std::vector<NamedFile> files_written() const override { return {{"--output", *output_}}; }

    [[nodiscard]] Report unanswered(const std::string& /*path*/, const Stop& stop) const override {
        return describe({}, {{.reason = stop.reason}}, false);
    }

    [[nodiscard]] Report describe(const CheckResult& result, const std::vector<Unknown>& unknown, bool wrote) const {
        const auto add_json = [&](report::JsonObject& json) {
            json["written"] = wrote ? report::Json(*output_) : report::Json();
            json["is_partial"] = wrote && !unknown.empty();
            report::add_members(json, result);
            json["unknown"] = report::json_of(unknown);
        };
        const auto write_text = [&](report::TextWriter& text) {
            wrote ? write_contents(text, result, unknown) : write_obstacle(text, result, unknown);
        };
        const Exit failure = result.verdict == Verdict::never ? Exit::refuted : Exit::unknown;
        return {.status = wrote ? Exit::success : failure, .output = render(model_, add_json, write_text)};
    }

    void write_obstacle(report::TextWriter& text, const CheckResult& result,
                        const std::vector<Unknown>& unknown) const {
        text.put(model_, report::Tone::strong);
        if (result.verdict == Verdict::never) {
            text.put(" runs at no size", report::Tone::bad);
            text.put(", so no guard is written; `shapeproof check` says why").end_line();
            return;
        }
        text.put(" is undecided", report::Tone::caution).put(", so no guard is written").end_line();
        report::write_unknowns(text, unknown);
        if (!partial_) text.put("--partial writes a guard with the checks that are known").end_line();
    }

    void write_contents(report::TextWriter& text, const CheckResult& result,
                        const std::vector<Unknown>& unknown) const {
        text.label("wrote", report::Tone::good).put(*output_).end_line();
        if (!unknown.empty()) {
            text.label("partial", report::Tone::caution).put("shapes that it accepts may still fail").end_line();
            report::write_unknowns(text, unknown);
        }
        for (const BranchLimit& limit : result.branch_limits) {
            text.label("unchecked", report::Tone::caution)
                .put("when " + limit.when + ": " + limit.condition)
                .end_line();
        }
        if (!result.data_conditions.empty())
            text.label("unchecked").put("the conditions on the data, which `shapeproof check` lists").end_line();
        report::write_premises(text, result.symbols, result.assumptions);
    }

    std::string model_;
    std::optional<std::string> output_;
    bool partial_ = false;
    bool is_python_ = false;
};

}  // namespace

std::unique_ptr<Command> make_guard() { return std::make_unique<GuardCommand>(); }

}  // namespace shapeproof::cli
