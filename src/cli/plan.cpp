#include "report/plan.h"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "cli/model_command.h"
#include "cli/words.h"
#include "support/text.h"

namespace shapeproof::cli {
namespace {

/// `8GiB`, `1.5 GB`, `512M` or a number of bytes.
std::int64_t parse_bytes(std::string_view text) {
    text = trimmed(text);
    const std::size_t end = std::min(text.find_first_not_of("0123456789."), text.size());
    std::string unit(trimmed(text.substr(end)));
    std::ranges::transform(unit, unit.begin(), [](unsigned char c) { return std::tolower(c); });
    const std::size_t power = unit.empty() ? 0 : std::string_view("kmgt").find(unit[0]) + 1;
    const std::string suffix = unit.substr(power > 0 ? 1 : 0);
    const std::optional<double> amount = support::real_in(text.substr(0, end));
    const bool has_unit = suffix.empty() || suffix == "b" || (power > 0 && (suffix == "i" || suffix == "ib"));
    if (!amount || !has_unit) throw Error("expected an amount of memory, such as 8GiB, 1.5GB or a number of bytes");
    const double bytes = *amount * std::pow(suffix == "b" ? 1000 : 1024, power);
    constexpr double most_exact_bytes = 0x1p53;
    if (bytes > most_exact_bytes) throw Error("that is above the limit of 8 PiB");
    return std::llround(bytes);
}

Exit status_of_plan(const Plan& plan) {
    if (plan.check.verdict == Verdict::never) return Exit::refuted;
    if (plan.policy.unknown || (plan.largest && plan.largest->unknown)) return Exit::unknown;
    if (!plan.largest || plan.largest->value) return Exit::success;
    return plan.largest->is_exact ? Exit::refuted : Exit::unknown;
}

class PlanCommand final : public ModelCommand {
public:
    Usage usage() override {
        return {
            .name = "plan",
            .summary = "How to pad the inputs, a TensorRT profile, and the memory needed",
            .arguments = with_common({
                {"MODEL", "", &model_, "An ONNX or .pt2 file, or a Paddle program or its folder"},
                {"--memory", "SIZE", &memory_, "What the weights and the live tensors may take, such as 8GiB"},
                {"--maximise,--maximize", "SYMBOL", &maximise_, "Find its largest value that runs within --memory"},
            }),
            .examples = {"plan unet.onnx --dim batch=1..8,height=64..1024,width=64..1024",
                         "plan unet.onnx --dim height=512,width=512 --memory 8GiB --maximise batch"},
        };
    }

private:
    std::vector<std::string> prepare() override {
        if (memory_ && maximise_.value_or("").empty()) throw Error("--memory needs --maximise SYMBOL");
        if (maximise_ && !memory_) throw Error("--maximise needs --memory SIZE");
        if (memory_) options_ = {*maximise_, in_context("--memory " + *memory_, [&] { return parse_bytes(*memory_); })};
        return {model_};
    }

    Report answer(Subject& subject) const override {
        PlanOptions options = options_;
        if (const std::optional<Narrowed> usual = subject.flags->narrowed_to_optimum(subject.model)) {
            for (const Symbol& range : usual->options.ranges) {
                if (range.least == range.greatest) options.usual.emplace_back(range.name, range.least);
            }
        }
        return describe(plan(subject.analysis, options));
    }

    [[nodiscard]] Report unanswered(const std::string& /*path*/, const Stop& stop) const override {
        const Unknown why{.reason = stop.reason};
        Plan plan{.policy = {why}, .profile = {why}, .memory = {why}, .weights = {why}, .int32 = {why}};
        if (memory_) plan.largest = {why};
        return describe(plan);
    }

    [[nodiscard]] Report describe(const Plan& plan) const {
        const auto add_json = [&](report::JsonObject& json) { report::add_members(json, plan, options_); };
        const auto write_text = [&](report::TextWriter& text) {
            report::write_plan(text, model_, plan, options_, shell_word);
        };
        return {.status = status_of_plan(plan), .output = render(model_, add_json, write_text)};
    }

    std::string model_;
    std::optional<std::string> memory_;
    std::optional<std::string> maximise_;
    PlanOptions options_;
};

}  // namespace

std::unique_ptr<Command> make_plan() { return std::make_unique<PlanCommand>(); }

}  // namespace shapeproof::cli
