#include "cli/model_command.h"

#include <fmt/core.h>

#include <filesystem>
#include <map>

#include "cli/console.h"
#include "report/one_page.h"
#include "report/text.h"
#include "shapeproof/audit.h"
#include "support/atomic_file.h"
#include "support/text.h"

namespace shapeproof::cli {
namespace {

constexpr Stop out_of_time{"the time limit (--timeout) ran out", Limit::time};
constexpr Stop out_of_memory{"memory ran out"};

report::Tone tone_of(Exit status) {
    if (status == Exit::success) return report::Tone::good;
    return status == Exit::unknown ? report::Tone::caution : report::Tone::bad;
}

}  // namespace

void check_not_the_model(const std::string& flag, const std::string& file, const Model& model) {
    std::error_code error;
    if (std::filesystem::equivalent(file, model.name(), error))
        throw Error(flag + " would overwrite the model " + file);
}

std::vector<Argument> ModelCommand::with_common(std::vector<Argument> own) {
    for (Argument& argument : flags_.arguments()) own.push_back(std::move(argument));
    own.push_back({"-v,--verbose", "", &verbose_, "Leave nothing out of the text"});
    own.push_back({"--json", "", &json_, "Print one JSON document a model, each on one line"});
    own.push_back({"--audit", "", &audit_, "Have Z3 prove again each step that was taken without it"});
    own.push_back({"--stats", "", &stats_, "Say on stderr how many questions went to Z3"});
    return own;
}

Argument ModelCommand::smtlib_argument() {
    return {"--smtlib", "FILE", &smtlib_path_, "Write the requirements and the questions as SMT-LIB 2"};
}

void ModelCommand::write_smtlib(Subject& subject, const std::vector<Condition>& claims) const {
    if (!smtlib_path_) return;
    check_not_the_model("--smtlib", *smtlib_path_, subject.model);
    support::write_atomically(*smtlib_path_, to_smtlib(subject.analysis, claims));
}

std::vector<Job> ModelCommand::plan_jobs(const std::vector<std::string>& paths) {
    std::vector<Job> jobs;
    jobs.reserve(paths.size());
    for (const std::string& path : paths) jobs.push_back({path});
    return jobs;
}

void ModelCommand::check_files() const {
    if (smtlib_path_ && has_several_models()) throw Error("--smtlib takes one model");
    std::vector<NamedFile> written = files_written();
    if (smtlib_path_) written.push_back({"--smtlib", *smtlib_path_});
    std::vector<NamedFile> read = files_read();
    for (NamedFile& file : flags_.files_read()) read.push_back(std::move(file));
    check_distinct(written, std::move(read));
}

void ModelCommand::read_files() {
    flags_.read_files();
    for (std::size_t i = 0; i < jobs_.size(); ++i) {
        if (!jobs_[i].settings.empty()) own_flags_.emplace(i, flags_.with_settings(jobs_[i].settings));
    }
    read_own_files();
}

Exit ModelCommand::run() {
    flags_.parse();
    jobs_ = plan_jobs(prepare());
    check_files();
    if ((audit_ || stats_) && !uses_given_analysis()) {
        print_error("--audit and --stats don't cover this command, and are ignored");
        audit_ = stats_ = false;
    }
    if (jobs_.empty()) {
        print_error("every model is skipped");
        finish({});
        return Exit::success;
    }
    std::vector<std::string> names;
    names.reserve(jobs_.size());
    for (const Job& job : jobs_) names.push_back(job.label());
    run_and_leave({
        .models = std::move(names),
        .start = [this] { read_files(); },
        .work = [this](std::size_t index, const Batch::Publish& publish) { work(index, publish); },
        .timed_out = [this](std::size_t index) { return unanswered(jobs_[index].path, out_of_time); },
        .summary = [this](const std::vector<Report>& reports) { return summary(reports); },
        .finish = [this](const std::vector<Report>& reports) { finish(reports); },
        .deadline = flags_.deadline(),
    });
}

void ModelCommand::work(std::size_t index, const Batch::Publish& publish) const {
    const std::string& path = jobs_[index].path;
    const AnalysisFlags& flags = own_flags_.contains(index) ? own_flags_.at(index) : flags_;
    try {
        if (flags_.out_of_time()) return publish(unanswered(path, out_of_time));
        const Model model = load(path);
        const auto [options, misfits] = flags.narrowed_for(model);
        if (!explains_misfits()) refuse_misfits(misfits);
        Subject subject{path, model, options, Analysis(model, options), misfits, &jobs_[index], &flags};
        Report report = audit_ ? audited_answer(subject, publish) : answer(subject);
        if (stats_)
            report.error = fmt::format("{}; {} solver calls", report.error.empty() ? path : report.error,
                                       solver_calls(subject.analysis));
        publish(std::move(report));
    } catch (const Error& error) {
        publish(failure(jobs_[index], error.what()));
    } catch (const std::bad_alloc&) {
        publish(unanswered(path, out_of_memory));
    } catch (const std::exception& error) {
        publish(failure(jobs_[index], std::string("internal error: ") + error.what()));
    }
}

Report ModelCommand::audited_answer(Subject& subject, const Batch::Publish& publish) const {
    Audit audit(subject.analysis);
    Report report = answer(subject);
    const auto unfinished = [&](const std::string& reason) {
        Report kept = report;
        kept.error = subject.path + ": the audit is not finished: " + reason;
        return kept;
    };
    Report at_deadline = unfinished(out_of_time.reason);
    at_deadline.is_provisional = true;
    publish(std::move(at_deadline));

    AuditReport checked;
    try {
        checked = audit.run();
    } catch (const std::bad_alloc&) {
        return unfinished(out_of_memory.reason);
    } catch (const Error& error) {
        return unfinished(error.what());
    }
    if (checked.disagreements.empty()) {
        report.error = fmt::format("{}: audit passed: {} steps proved, {} only evaluated", subject.path, checked.proved,
                                   checked.evaluated);
        return report;
    }
    report = failure(
        *subject.job,
        fmt::format(
            "AUDIT FAILED, so the answer is withheld. This is a defect in shapeproof. Wrong steps: {}. The first: {}",
            checked.disagreements.size(), checked.disagreements[0]));
    report.status = Exit::audit_failed;
    return report;
}

Report ModelCommand::failure(const Job& job, const std::string& message) const {
    const std::string& path = job.path;
    Report report{.status = Exit::bad_input, .error = message, .outcome = "error"};
    if (!message.starts_with(support::on_one_line(path))) report.error = job.label() + ": " + message;
    // Among several documents, each model must keep its line.
    if (json_ && has_several_models()) {
        const auto add_json = [&](report::JsonObject& json) {
            if (!job.name.empty()) json["name"] = job.name;
            json["error"] = report.error;
        };
        report.output = render(path, add_json, {});
    }
    return report;
}

std::string ModelCommand::render(const std::string& path, const std::function<void(report::JsonObject&)>& add_json,
                                 const std::function<void(report::TextWriter&)>& write_text) const {
    if (!json_) return render_text(write_text);
    report::JsonObject json = document_for(path);
    add_json(json);
    return report::json_line(json);
}

report::JsonObject ModelCommand::document_for(const std::string& path) { return {{"model", path}}; }

report::TextWriter ModelCommand::written_text(bool colour,
                                              const std::function<void(report::TextWriter&)>& write_text) const {
    if (keeps_to_one_page() && !verbose_) return report::on_one_page(colour, write_text);
    report::TextWriter text(colour, verbose_ ? report::Detail::verbose() : report::Detail());
    write_text(text);
    return text;
}

std::string ModelCommand::render_text(const std::function<void(report::TextWriter&)>& write_text) const {
    report::TextWriter text = written_text(wants_colour(), write_text);
    if (has_several_models()) text.end_line();
    return text.take();
}

std::string ModelCommand::summary(const std::vector<Report>& reports) const {
    if (json_ || !has_several_models()) return {};
    constexpr std::size_t name_column = 15;
    std::map<std::string, std::size_t> counts;
    for (const Report& report : reports) ++counts[report.outcome];
    std::vector<std::string> totals;
    totals.reserve(counts.size());
    for (const auto& [outcome, count] : counts) totals.push_back(fmt::format("{} {}", count, outcome));

    report::TextWriter text(wants_colour());
    text.put(fmt::format("{} models: {}", reports.size(), report::joined(totals)), report::Tone::strong).end_line();
    for (std::size_t i = 0; i < reports.size(); ++i) {
        text.put("  ").put(reports[i].outcome, tone_of(reports[i].status)).pad_to(name_column);
        text.put(jobs_[i].label()).end_line();
    }
    return text.take();
}

}  // namespace shapeproof::cli
