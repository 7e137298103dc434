#include "cli/jobs.h"

#include <algorithm>
#include <filesystem>
#include <map>

#include "cli/patterns.h"
#include "cli/words.h"
#include "shapeproof/inventory.h"

namespace shapeproof::cli {
namespace {

bool is_folder(const std::string& path) {
    std::error_code error;
    return std::filesystem::is_directory(path, error);
}

/// The model that the path stands for by itself. It is empty for a folder that stands for none.
std::string own_file_of(const std::string& path) {
    try {
        return model_file_at(path);
    } catch (const Error&) {
        return {};
    }
}

/// A folder that stands for its only model keeps its own name. Paddle may ship that one in both of its formats.
std::vector<std::string> models_at(const std::string& path) {
    if (!is_folder(path)) return {path};
    std::vector<std::string> models = models_in(path);
    const std::string own = own_file_of(path);
    const std::string older = std::filesystem::path(own).replace_extension(".pdmodel").string();
    if (!own.empty() && (models.empty() || models == std::vector{own} || models == std::vector{own, older}))
        return {path};
    return models;
}

/// The same for every path to a model. Two links to one file stay apart, as they may have different options.
std::filesystem::path identity_of(const std::string& path) {
    std::error_code error;
    const std::filesystem::path file = std::filesystem::absolute(own_file_of(path), error);
    return std::filesystem::weakly_canonical(file.parent_path(), error) / file.filename();
}

/// The entries that say the most about one model.
struct Coverage {
    std::string path;
    /// How deep the entry's path lies, and whether it is no pattern.
    std::pair<std::ptrdiff_t, bool> closeness;
    std::vector<const Config::Entry*> entries;
};

class CoveredModels {
public:
    explicit CoveredModels(const Config& config) {
        for (const Config::Entry& entry : config.entries) in_context(entry.origin, [&] { add(entry); });
    }

    [[nodiscard]] const std::vector<Coverage>& all() const { return models_; }
    [[nodiscard]] const Coverage* find(const std::string& path) const {
        const auto found = places_.find(identity_of(path));
        return found != places_.end() ? &models_[found->second] : nullptr;
    }

private:
    void add(const Config::Entry& entry) {
        std::error_code error;
        const bool is_pattern =
            !std::filesystem::exists(entry.path, error) && entry.path.find_first_of("*?[") != std::string::npos;
        bool has_models = false;
        for (const std::string& root : is_pattern ? matches_of(entry.path) : std::vector{entry.path}) {
            const std::filesystem::path place =
                is_folder(root) ? std::filesystem::weakly_canonical(root, error) : identity_of(root);
            const std::pair closeness(std::distance(place.begin(), place.end()), !is_pattern);
            for (const std::string& model : models_at(root)) {
                cover({model, closeness, {&entry}});
                has_models = true;
            }
        }
        if (!has_models && !entry.is_skipped) throw Error(entry.path + " has no model");
    }

    void cover(Coverage coverage) {
        const auto [place, is_new] = places_.try_emplace(identity_of(coverage.path), models_.size());
        if (is_new) return models_.push_back(std::move(coverage));
        Coverage& known = models_[place->second];
        if (coverage.closeness == known.closeness) known.entries.push_back(coverage.entries[0]);
        if (coverage.closeness > known.closeness) known = std::move(coverage);
    }

    std::vector<Coverage> models_;
    std::map<std::filesystem::path, std::size_t> places_;
};

void add_jobs(std::vector<Job>& jobs, const std::string& path, const std::vector<const Config::Entry*>& entries) {
    if (std::ranges::any_of(entries, &Config::Entry::is_skipped)) return;
    for (const Config::Entry* entry : entries)
        jobs.push_back(
            {path, entry->name.empty() && entries.size() > 1 ? entry->origin : entry->name, entry->settings});
}

}  // namespace

bool Job::is_strict() const {
    return std::ranges::any_of(settings,
                               [](const Setting& one) { return one.flag == "--strict" && one.text == "true"; });
}

std::vector<Job> jobs_for(const std::vector<std::string>& paths) {
    std::vector<Job> jobs;
    for (const std::string& path : paths) {
        const std::vector<std::string> models = models_at(path);
        if (models.empty()) throw Error(path + ": this folder has no model, nor has any folder below it");
        for (const std::string& model : models) jobs.push_back({model});
    }
    return jobs;
}

std::vector<Job> jobs_for(const std::vector<std::string>& paths, const Config& config) {
    const CoveredModels covered(config);
    std::vector<Job> jobs;
    if (paths.empty()) {
        if (config.entries.empty()) throw Error(config.path + ": it lists no model; add a [[model]] with a path");
        for (const Coverage& model : covered.all()) add_jobs(jobs, model.path, model.entries);
    }
    for (const Job& named : jobs_for(paths)) {
        if (const Coverage* model = covered.find(named.path)) {
            add_jobs(jobs, named.path, model->entries);
        } else {
            jobs.push_back({.path = named.path, .settings = config.settings});
        }
    }
    return jobs;
}

}  // namespace shapeproof::cli
