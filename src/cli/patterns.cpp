#include "cli/patterns.h"

#include <fnmatch.h>
#include <glob.h>

#include <filesystem>
#include <set>
#include <span>

#include "shapeproof/error.h"
#include "shapeproof/inventory.h"

namespace shapeproof::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view any_folders = "**";

std::vector<std::string> shell_matches_of(const std::string& pattern) {
    glob_t found{};
    ::glob(pattern.c_str(), 0, nullptr, &found);  // NOLINT(concurrency-mt-unsafe): no other thread runs yet
    const std::span paths(found.gl_pathv, found.gl_pathc);
    std::vector<std::string> matches(paths.begin(), paths.end());
    ::globfree(&found);
    return matches;
}

/// Adds those of the model and the folders above it, up to `root`, whose way from `root` matches the parts.
void add_matches(const fs::path& root, const fs::path& model, std::span<const std::string> parts,
                 std::set<std::string>& matches) {
    std::vector<fs::path> way{root};
    for (const fs::path& name : model.lexically_relative(root)) way.push_back(way.back() / name);
    std::set<std::size_t> reached{0};
    for (const std::string& part : parts) {
        std::set<std::size_t> next;
        for (std::size_t i = 0; i < way.size() && !reached.empty(); ++i) {
            const bool follows =
                i > 0 && reached.contains(i - 1) && ::fnmatch(part.c_str(), way[i].filename().c_str(), 0) == 0;
            if (part == any_folders ? i >= *reached.begin() : follows) next.insert(i);
        }
        reached = std::move(next);
    }
    for (const std::size_t i : reached) matches.insert(way[i].string());
}

}  // namespace

std::vector<std::string> matches_of(const std::string& pattern) {
    fs::path head;
    std::vector<std::string> tail;
    for (const fs::path& part : fs::path(pattern)) {
        if (part.string() != any_folders && part.string().find(any_folders) != std::string::npos)
            throw Error(pattern + R"(: ** must stand alone between slashes, as in "models/**/*.onnx")");
        if (tail.empty() && part.string() != any_folders) {
            head /= part;
        } else if (!part.empty()) {
            tail.push_back(part.string());
        }
    }
    std::set<std::string> matches;
    for (const std::string& path : shell_matches_of(head.empty() ? "." : head.string())) {
        std::error_code error;
        const bool is_folder = fs::is_directory(path, error);
        if (tail.empty() && (is_folder || looks_like_model(path))) matches.insert(path);
        if (tail.empty() || !is_folder) continue;
        for (const std::string& model : models_in(path)) add_matches(path, model, tail, matches);
    }
    return {matches.begin(), matches.end()};
}

}  // namespace shapeproof::cli
