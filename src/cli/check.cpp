#include <algorithm>
#include <filesystem>

#include "cli/cache_lengths.h"
#include "cli/confirm_flags.h"
#include "cli/gate.h"
#include "cli/model_command.h"
#include "cli/words.h"
#include "report/confirmation.h"
#include "report/diagnosis.h"
#include "report/html/page.h"
#include "report/json.h"
#include "report/names.h"
#include "report/text.h"
#include "support/atomic_file.h"

namespace shapeproof::cli {
namespace {

Exit status_of_check(const CheckResult& result) {
    if (result.verdict == Verdict::always) return Exit::success;
    return result.verdict == Verdict::unknown && !result.counterexample ? Exit::unknown : Exit::refuted;
}

struct Checked {
    CheckResult result;
    report::Diagnosis diagnosis;
    std::vector<std::string> misfits;
    std::optional<report::SideAnswer> at_optimum;
    std::optional<report::SideAnswer> empty_cache;
    /// Absent where the model was not read.
    std::optional<std::vector<DeclaredInput>> inputs;
    std::optional<Confirmation> confirmation;
    /// Empty unless it is known to work.
    std::string fix_command;

    [[nodiscard]] bool fails_in_runtime() const { return confirmation && report::refutes(*confirmation); }
};

Exit status_of_checked(const Checked& checked, bool strict) {
    const Exit status = status_of_check(checked.result);
    if (checked.fails_in_runtime() || (checked.at_optimum && !checked.at_optimum->misfits.empty()))
        return Exit::refuted;
    if (!strict) return status;
    if (!checked.diagnosis.findings.empty() || !checked.result.branch_limits.empty()) return Exit::refuted;
    return checked.confirmation && !report::is_complete(*checked.confirmation) ? worse(status, Exit::unknown) : status;
}

const CheckResult& answer_on_sizes(const CheckResult& result) {
    return result.once_loaded ? *result.once_loaded : result;
}

/// Only where every symbol is fixed and the model fails.
std::optional<NearestSizes> nearest_to(const CheckResult& result, const Model& model, const Options& options) {
    Sizes fixed;
    for (const Symbol& symbol : result.symbols) {
        if (symbol.least == symbol.greatest) fixed.emplace_back(symbol.name, symbol.least);
    }
    if (result.verdict != Verdict::never || fixed.empty() || fixed.size() < result.symbols.size()) return std::nullopt;
    return nearest_sizes(model, options, fixed);
}

/// That a model runs without some of its declarations says nothing about the model as it is.
void refuse_misfits_unless_failing(const CheckResult& result, const std::vector<std::string>& misfits) {
    if (result.verdict != Verdict::never) refuse_misfits(misfits);
}

/// Whether `fix` has something to do, and succeeds. Trying takes a few times as long as the check.
bool is_repairable(const Model& model, const Options& options, const Checked& checked) {
    constexpr std::size_t most_nodes = 50'000;
    const CheckResult& result = checked.result;
    const auto is_baked = [](const Finding& finding) {
        return finding.kind == Finding::Kind::pinned || finding.kind == Finding::Kind::mixed_samples;
    };
    const bool may_help = result.verdict == Verdict::never || !result.annotations.empty() ||
                          (result.counterexample && !options.shapes.empty()) ||
                          std::ranges::any_of(checked.diagnosis.findings, is_baked);
    constexpr std::size_t most_symbols = 12;
    const bool is_hard = result.verdict == Verdict::conditional && result.symbols.size() > most_symbols;
    if (!may_help || is_hard || model.node_count() > most_nodes) return false;
    try {
        const FixResult repair = fix(model, std::nullopt, options);
        return repair.check && (!repair.changes.empty() || !repair.exported_at.empty()) &&
               (repair.check->valid_when != result.valid_when || repair.changes.size() > options.shapes.size());
    } catch (const Error&) {
        return false;  // Its format has no repairs, or the options ask for what no repair gives.
    }
}

void write_answer(report::TextWriter& text, const std::string& path, const Checked& checked,
                  const std::vector<Finding>& listed) {
    report::write_verdict(text, path, checked.result, checked.diagnosis.data_symbols, checked.diagnosis.digest);
    report::write_misfits(text, checked.misfits);
    if (checked.diagnosis.nearest) report::write_nearest(text, *checked.diagnosis.nearest);
    if (checked.at_optimum) report::write_optimum(text, *checked.at_optimum);
    if (checked.empty_cache) report::write_empty_cache(text, *checked.empty_cache);
    if (checked.confirmation)
        report::write_confirmation(text, *checked.confirmation, !checked.result.data_conditions.empty());
    report::write_findings(text, listed);
    report::write_exported_ranges(text, checked.result.exported_ranges);
    if (!checked.fix_command.empty())
        text.whole().label("repair", report::Tone::good).put(checked.fix_command).end_line();
    report::write_premises(text, checked.result.symbols, checked.result.assumptions);
}

void write_page(const std::string& file, Subject& subject, const Checked& checked) {
    report::TextWriter text(false, report::Detail::verbose());
    write_answer(text, subject.path, checked, checked.diagnosis.findings);
    report::TextWriter side(false);
    report::write_misfits(side, checked.misfits);
    if (checked.at_optimum) report::write_optimum(side, *checked.at_optimum);
    if (checked.empty_cache) report::write_empty_cache(side, *checked.empty_cache);
    report::write_exported_ranges(side, checked.result.exported_ranges);
    support::write_atomically(
        file, report::html::page({subject.model, checked.result, checked.diagnosis, subject.analysis.infer(),
                                  subject.path, text.take(), side.take(), forward_pass(subject.analysis),
                                  checked.confirmation, checked.fix_command}));
}

class Check final : public ModelCommand {
public:
    Usage usage() override {
        std::vector<Argument> own{
            {"MODEL", "", &models_, "Models or folders of them; without any, those of shapeproof.toml", true},
            {"--strict", "", &strict_, "Exit with 1 if there is a finding or a branch limit"},
            {"--html", "FILE", &html_, "Also write a report as one self-contained page"},
            smtlib_argument()};
        for (Argument& argument : gate_.arguments()) own.push_back(std::move(argument));
        for (Argument& argument : confirm_.arguments()) own.push_back(std::move(argument));
        return {
            .name = "check",
            .summary = "For which input sizes does the model run?",
            .arguments = with_common(std::move(own)),
            .examples = {"check unet.onnx", "check unet.onnx --dim height=224 --dim width=64..1024",
                         R"(check unet.onnx --assume "height % 32 == 0 and width % 32 == 0")",
                         "check decoder.onnx --value use_cache=1 --confirm",
                         "check unet.onnx --strict --html report.html", "check models/*.onnx --json",
                         "check models --junit results.xml"},
        };
    }

private:
    std::vector<std::string> prepare() override {
        confirm_.parse();
        return models_;
    }

    std::vector<Job> plan_jobs(const std::vector<std::string>& paths) override {
        std::vector<Job> jobs = gate_.plan_jobs(paths);
        if (html_ && jobs.size() > 1) throw Error("--html takes one model");
        return jobs;
    }

    Report answer(Subject& subject) const override {
        if (html_) check_not_the_model("--html", *html_, subject.model);
        Checked checked{subject.analysis.check()};
        refuse_misfits_unless_failing(checked.result, subject.misfits);
        checked.misfits = subject.misfits;
        write_smtlib(subject, {});
        checked.at_optimum = answer_at_optimum(subject);
        checked.inputs = declared_inputs_of(subject);
        checked.empty_cache = answer_with_empty_cache(subject, checked);
        checked.diagnosis = diagnose(subject, answer_on_sizes(checked.result));
        if (subject.misfits.empty() && is_repairable(subject.model, with_time_left(subject.options), checked))
            checked.fix_command = fix_command_for(subject);
        checked.confirmation = confirm_.confirm(subject.model, subject.options, checked.result, flags());
        if (html_) write_page(*html_, subject, checked);
        return describe(*subject.job, checked);
    }

    [[nodiscard]] static std::string fix_command_for(const Subject& subject) {
        const std::string& path = subject.path;
        std::filesystem::path output(path);
        output.replace_extension(".fixed" + output.extension().string());
        return "shapeproof fix " + shell_word(path) + " -o " + shell_word(output.string()) + subject.flags->as_typed();
    }

    [[nodiscard]] Options with_time_left(Options options) const {
        options.timeout_seconds = flags().seconds_left();
        return options;
    }

    [[nodiscard]] report::Diagnosis diagnose(Subject& subject, const CheckResult& result) const {
        report::Diagnosis diagnosis{findings(subject.analysis, result), data_symbols(subject.analysis, result)};
        if (subject.misfits.empty())
            diagnosis.nearest = nearest_to(result, subject.model, with_time_left(subject.options));
        diagnosis.digest = report::digest_of(result, flags().seconds_left());
        return diagnosis;
    }

    [[nodiscard]] std::optional<report::SideAnswer> answer_at_optimum(const Subject& subject) const {
        const Model& model = subject.model;
        const std::optional<Narrowed> narrowed = subject.flags->narrowed_to_optimum(model);
        if (!narrowed) return std::nullopt;
        report::SideAnswer side{.misfits = narrowed->misfits};
        side.result = in_context("--opt-shapes", [&] { return Analysis(model, narrowed->options).check(); });
        refuse_misfits_unless_failing(side.result, side.misfits);
        if (side.misfits.empty() && side.result.refusals.empty())
            side.nearest = nearest_to(side.result, model, with_time_left(narrowed->options));
        return side;
    }

    /// An analysis writes a symbol that is fixed as its number.
    [[nodiscard]] std::vector<DeclaredInput> declared_inputs_of(Subject& subject) const {
        const auto is_fixed = [](const Symbol& range) { return range.least == range.greatest; };
        if (!wants_json() || std::ranges::none_of(subject.options.ranges, is_fixed))
            return declared_inputs(subject.analysis);
        Analysis declared(subject.model, {.shapes = subject.options.shapes});
        return declared_inputs(declared);
    }

    /// It takes as long as the check itself, so a huge model gets none.
    [[nodiscard]] std::optional<report::SideAnswer> answer_with_empty_cache(Subject& subject,
                                                                            const Checked& checked) const {
        constexpr std::size_t most_nodes = 50'000;
        const CheckResult& result = checked.result;
        if (!result.witness || result.verdict == Verdict::unknown || subject.model.node_count() > most_nodes)
            return std::nullopt;
        try {
            const Sizes sizes = empty_cache_sizes(subject.model, subject.analysis, *checked.inputs, result.symbols);
            if (sizes.empty()) return std::nullopt;
            Options options = with_time_left(subject.options);
            for (const auto& size : sizes) {
                std::erase_if(options.ranges, [&](const Symbol& range) { return range.name == size.first; });
                options.ranges.push_back({size.first, 0, 0});
            }
            return report::SideAnswer{Analysis(subject.model, options).check(), sizes};
        } catch (const Error&) {
            return std::nullopt;  // An assumption rules out 0.
        }
    }

    [[nodiscard]] bool explains_misfits() const override { return true; }
    [[nodiscard]] bool keeps_to_one_page() const override { return true; }

    [[nodiscard]] std::vector<NamedFile> files_written() const override {
        std::vector<NamedFile> files = gate_.files_written();
        if (html_) files.push_back({"--html", *html_});
        return files;
    }

    [[nodiscard]] std::vector<NamedFile> files_read() const override { return gate_.files_read(jobs()); }

    void finish(const std::vector<Report>& reports) const override { gate_.write_junit(jobs(), reports); }

    [[nodiscard]] Report unanswered(const std::string& path, const Stop& stop) const override {
        return describe({path}, {{.valid_when = "True", .unknown = {{.reason = stop.reason}}, .limit = stop.limit}});
    }

    [[nodiscard]] Report describe(const Job& job, const Checked& checked) const {
        const auto add_json = [&](report::JsonObject& json) {
            if (!job.name.empty()) json["name"] = job.name;
            report::add_members(json, checked.result);
            report::add_members(json, checked.diagnosis);
            // The digest of a model that is refused holds only once it loads.
            if (!checked.diagnosis.digest.sufficient.empty() && !checked.result.once_loaded)
                json["sufficient_when"] = checked.diagnosis.digest.sufficient;
            if (!checked.fix_command.empty()) json["fix_command"] = checked.fix_command;
            if (!checked.misfits.empty()) json["misfits"] = report::array_of(checked.misfits);
            if (checked.at_optimum) {
                json["opt_verdict"] = report::name_of(checked.at_optimum->result.verdict);
                json["at_opt_shapes"] = report::json_of_optimum(*checked.at_optimum);
            }
            if (checked.inputs) json["inputs"] = report::json_of_inputs(*checked.inputs);
            if (checked.empty_cache) json["empty_cache"] = report::json_of_empty_cache(*checked.empty_cache);
            if (checked.confirmation) json["confirmation"] = report::json_of_confirmation(*checked.confirmation);
        };
        const auto write_text = [&](report::TextWriter& text) {
            write_answer(text, job.label(), checked, checked.diagnosis.findings);
        };
        return {
            .status = status_of_checked(checked, strict_ || job.is_strict()),
            .output = render(job.path, add_json, write_text),
            .outcome = std::string(checked.fails_in_runtime() ? "refuted" : report::name_of(checked.result.verdict)),
            .details = gate_.wants_junit() ? written_text(false, write_text).take() : ""};
    }

    bool strict_ = false;
    GateFlags gate_;
    ConfirmFlags confirm_;
    std::optional<std::string> html_;
    std::vector<std::string> models_;
};

}  // namespace

std::unique_ptr<Command> make_check() { return std::make_unique<Check>(); }

}  // namespace shapeproof::cli
