#pragma once

#include "cli/analysis_flags.h"
#include "cli/batch.h"
#include "cli/command.h"
#include "cli/jobs.h"
#include "report/json_text.h"
#include "report/text_writer.h"
#include "shapeproof/shapeproof.h"

namespace shapeproof::cli {

inline Exit status_of(Outcome outcome) {
    if (outcome == Outcome::proved) return Exit::success;
    return outcome == Outcome::unknown ? Exit::unknown : Exit::refuted;
}

/// Throws `Error` if `file`, which `flag` names for writing, is the model itself.
void check_not_the_model(const std::string& flag, const std::string& file, const Model& model);

/// One model, ready for questions.
struct Subject {
    std::string path;
    Model model;
    Options options;
    Analysis analysis;
    /// Those of a `Narrowed`. Empty unless the command `explains_misfits`.
    std::vector<std::string> misfits;
    const Job* job = nullptr;
    /// The command's, with the job's settings.
    const AnalysisFlags* flags = nullptr;
};

/// Why a model gets no answer.
struct Stop {
    const char* reason = "";
    Limit limit = Limit::none;
};

/// A command that analyses each of its models under the common options. It gets loading, errors, threads,
/// progress and the time limit from here.
class ModelCommand : public Command {
public:
    Exit run() final;

protected:
    /// The command's own arguments, followed by those that all share.
    std::vector<Argument> with_common(std::vector<Argument> own);

    /// For the commands that offer `--smtlib`.
    Argument smtlib_argument();
    void write_smtlib(Subject& subject, const std::vector<Condition>& claims) const;

    /// Checks the arguments, and returns the models' paths.
    virtual std::vector<std::string> prepare() = 0;
    /// One for each path, unless the command takes folders or a configuration file.
    virtual std::vector<Job> plan_jobs(const std::vector<std::string>& paths);
    /// Reads those besides the models, under the time limit.
    virtual void read_own_files() {}
    [[nodiscard]] virtual Model load(const std::string& path) const { return Model::load(path); }
    /// Runs on several threads at once.
    [[nodiscard]] virtual Report answer(Subject& subject) const = 0;
    /// False where `answer` makes analyses of its own, which --audit and --stats can't see.
    [[nodiscard]] virtual bool uses_given_analysis() const { return true; }
    /// Whether `answer` takes shapes that don't fit the model's declarations.
    [[nodiscard]] virtual bool explains_misfits() const { return false; }
    /// Whether the text is cut to one page of a terminal, unless it is verbose.
    [[nodiscard]] virtual bool keeps_to_one_page() const { return false; }
    /// Those of its own. None may be another of the command's files.
    [[nodiscard]] virtual std::vector<NamedFile> files_written() const { return {}; }
    [[nodiscard]] virtual std::vector<NamedFile> files_read() const { return {}; }
    /// Comes after the last answer, with a report for each of the `jobs`.
    virtual void finish(const std::vector<Report>& /*reports*/) const {}
    /// An unknown answer, for when time or memory has run out.
    [[nodiscard]] virtual Report unanswered(const std::string& path, const Stop& stop) const = 0;

    /// Calls the one of the two that the user asked for. `add_json` adds members to the model's object.
    [[nodiscard]] std::string render(const std::string& path, const std::function<void(report::JsonObject&)>& add_json,
                                     const std::function<void(report::TextWriter&)>& write_text) const;
    // The parts of `render`, for a document that is too large to be built as a tree.
    [[nodiscard]] bool wants_json() const { return json_; }
    [[nodiscard]] static report::JsonObject document_for(const std::string& path);
    [[nodiscard]] std::string render_text(const std::function<void(report::TextWriter&)>& write_text) const;
    /// With as much detail as the user asked for.
    [[nodiscard]] report::TextWriter written_text(bool colour,
                                                  const std::function<void(report::TextWriter&)>& write_text) const;

    [[nodiscard]] const AnalysisFlags& flags() const { return flags_; }
    [[nodiscard]] bool has_several_models() const { return jobs_.size() > 1; }
    [[nodiscard]] const std::vector<Job>& jobs() const { return jobs_; }

private:
    void check_files() const;
    void read_files();
    void work(std::size_t index, const Batch::Publish& publish) const;
    [[nodiscard]] Report audited_answer(Subject& subject, const Batch::Publish& publish) const;
    [[nodiscard]] Report failure(const Job& job, const std::string& message) const;
    [[nodiscard]] std::string summary(const std::vector<Report>& reports) const;

    AnalysisFlags flags_;
    bool json_ = false;
    bool verbose_ = false;
    bool audit_ = false;
    bool stats_ = false;
    std::optional<std::string> smtlib_path_;
    std::vector<Job> jobs_;
    /// For each job that has settings.
    std::map<std::size_t, AnalysisFlags> own_flags_;
};

}  // namespace shapeproof::cli
