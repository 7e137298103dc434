// The only file that includes toml++, which is slow to compile.
#include "cli/config_file.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "cli/words.h"
#include "report/text.h"
#include "support/text_file.h"

namespace shapeproof::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view config_version = "1";

enum class Form : std::uint8_t { range_table, list_table, texts, files, text, boolean };

struct Key {
    std::string_view name;
    Form form;
};

/// Each has the name of a flag.
constexpr std::array<Key, 12> option_keys{{
    {"dim", Form::range_table},
    {"assume", Form::texts},
    {"assume-file", Form::files},
    {"shape", Form::list_table},
    {"value", Form::list_table},
    {"rules", Form::files},
    {"min-shapes", Form::text},
    {"opt-shapes", Form::text},
    {"max-shapes", Form::text},
    {"portable", Form::boolean},
    {"shapes-only", Form::boolean},
    {"strict", Form::boolean},
}};

class ConfigReader {
public:
    explicit ConfigReader(std::string path) : path_(std::move(path)) {}

    Config read() const {
        const toml::table file = parsed(support::read_text_file(path_));
        const toml::node* version = file.get("version");
        if (version != nullptr && number_in(*version, "version") != config_version)
            fail(*version, fmt::format("this shapeproof reads only version = {}", config_version));
        Config config{path_, settings_of(file, {"version", "model"})};
        const toml::node* models = file.get("model");
        if (models == nullptr) return config;
        if (!models->is_array_of_tables()) fail(*models, "start each model with a line [[model]]");
        for (const toml::node& model : *models->as_array())
            config.entries.push_back(entry_of(*model.as_table(), config.settings));
        return config;
    }

private:
    [[nodiscard]] toml::table parsed(const std::string& text) const {
        check_depth(text);
        try {
            return toml::parse(text);
        } catch (const toml::parse_error& error) {
            const auto [line, column] = error.source().begin;
            const bool is_in_number = error.description().find("floating-point") != std::string_view::npos;
            throw Error(fmt::format("{}: line {}, column {}: {}{}", path_, line, column, error.description(),
                                    is_in_number ? R"(; a range needs quotes, as in "1..8")" : ""));
        }
    }

    /// toml++ recurses once for each dot of a key, without a limit.
    void check_depth(std::string_view text) const {
        constexpr std::size_t most_dots = 1000;
        std::size_t dots = 0;
        for (const char c : text) {
            dots = c == '\n' ? 0 : dots + (c == '.' ? 1 : 0);
            if (dots > most_dots) throw Error(fmt::format("{}: a line has more than {} dots", path_, most_dots));
        }
    }

    [[nodiscard]] std::string origin_of(const toml::node& node) const {
        return fmt::format("{}: line {}", path_, node.source().begin.line);
    }

    [[noreturn]] void fail(const toml::node& node, const std::string& message) const {
        throw Error(origin_of(node) + ": " + message);
    }

    [[nodiscard]] std::string text_in(const toml::node& node, std::string_view key) const {
        if (!node.is_string()) fail(node, fmt::format("{} takes text in quotes", key));
        return node.as_string()->get();
    }

    [[nodiscard]] bool truth_in(const toml::node& node, std::string_view key) const {
        if (!node.is_boolean()) fail(node, fmt::format("{} takes true or false, without quotes", key));
        return node.as_boolean()->get();
    }

    [[nodiscard]] std::string path_in(const toml::node& node, std::string_view key) const {
        const std::string text = text_in(node, key);
        if (text.empty() || text.find('\0') != std::string::npos) fail(node, fmt::format("{} takes a path", key));
        return (fs::path(path_).parent_path() / text).string();
    }

    [[nodiscard]] std::string number_in(const toml::node& node, const std::string& name) const {
        if (const auto* integer = node.as_integer()) return std::to_string(integer->get());
        if (const auto* real = node.as_floating_point()) return fmt::format("{}", real->get());
        if (const auto* truth = node.as_boolean()) return truth->get() ? "1" : "0";
        if (!node.is_string()) fail(node, name + R"( takes a number or text in quotes, such as "1..8")");
        return node.as_string()->get();
    }

    [[nodiscard]] std::string list_in(const toml::node& node, const std::string& name) const {
        if (!node.is_array()) return number_in(node, name);
        std::vector<std::string> items;
        for (const toml::node& item : *node.as_array()) items.push_back(number_in(item, name));
        return '[' + report::joined(items) + ']';
    }

    /// TOML reads a name such as `past.0.key` as tables within tables.
    void add_table(std::vector<Setting>& settings, const Key& key, const toml::table& table,
                   const std::string& prefix) const {
        for (const auto& [part, node] : table) {
            const std::string name = prefix + std::string(part.str());
            if (node.is_table()) {
                add_table(settings, key, *node.as_table(), name + '.');
                continue;
            }
            const std::string text = key.form == Form::list_table ? list_in(node, name) : number_in(node, name);
            settings.push_back({flag_of(key), name, fmt::format("{}={}", name, text), origin_of(node)});
        }
    }

    static std::string flag_of(const Key& key) { return "--" + std::string(key.name); }

    void add_option(std::vector<Setting>& settings, const Key& key, const toml::node& node) const {
        const auto add = [&](const toml::node& item) {
            std::string text;
            if (key.form == Form::boolean) {
                text = truth_in(item, key.name) ? "true" : "false";
            } else {
                text = key.form == Form::files ? path_in(item, key.name) : text_in(item, key.name);
            }
            settings.push_back({flag_of(key), "", text, origin_of(item)});
        };
        if (key.form == Form::range_table || key.form == Form::list_table) {
            if (!node.is_table()) fail(node, fmt::format("{0} takes a table, as in {0} = {{ NAME = ... }}", key.name));
            add_table(settings, key, *node.as_table(), "");
        } else if (may_repeat(key) && node.is_array()) {
            for (const toml::node& item : *node.as_array()) add(item);
        } else {
            add(node);
        }
    }

    static bool may_repeat(const Key& key) { return key.form == Form::texts || key.form == Form::files; }

    [[nodiscard]] std::vector<Setting> settings_of(const toml::table& table,
                                                   std::vector<std::string> other_keys) const {
        std::vector<Setting> settings;
        for (const auto& [name, node] : table) {
            const auto* key = std::ranges::find(option_keys, name.str(), &Key::name);
            if (key != option_keys.end()) {
                add_option(settings, *key, node);
            } else if (std::ranges::find(other_keys, name.str()) == other_keys.end()) {
                for (const Key& known : option_keys) other_keys.emplace_back(known.name);
                fail(node, fmt::format("there is no key {} here; the keys are {}", support::in_quotes(name.str()),
                                       report::listed(other_keys, "and")));
            }
        }
        return settings;
    }

    [[nodiscard]] Config::Entry entry_of(const toml::table& table, const std::vector<Setting>& shared) const {
        const std::vector<Setting> own = settings_of(table, {"path", "name", "skip"});
        const toml::node* path = table.get("path");
        if (path == nullptr) fail(table, "this model has no path");
        Config::Entry entry{.path = path_in(*path, "path"), .settings = own, .origin = origin_of(*path)};
        if (const toml::node* name = table.get("name")) entry.name = text_in(*name, "name");
        if (const toml::node* skip = table.get("skip")) entry.is_skipped = truth_in(*skip, "skip");
        for (const Setting& setting : shared) {
            const auto replaces = [&](const Setting& other) {
                return other.flag == setting.flag && other.subject == setting.subject;
            };
            if (may_repeat(*std::ranges::find(option_keys, setting.flag, flag_of)) ||
                std::ranges::none_of(own, replaces))
                entry.settings.push_back(setting);
        }
        return entry;
    }

    std::string path_;
};

}  // namespace

std::optional<std::string> find_config() {
    std::error_code error;
    fs::path way_up;
    for (fs::path folder = fs::current_path(error);; folder = folder.parent_path(), way_up /= "..") {
        const fs::path file = way_up / "shapeproof.toml";
        if (fs::exists(fs::symlink_status(file, error))) return file.string();
        if (folder == folder.parent_path()) return std::nullopt;
    }
}

Config read_config(const std::string& path) { return ConfigReader(path).read(); }

}  // namespace shapeproof::cli
