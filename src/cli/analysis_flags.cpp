#include "cli/analysis_flags.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "cli/assumption_file.h"
#include "cli/words.h"

namespace shapeproof::cli {
namespace {

using Seconds = std::chrono::duration<double>;

struct Assignment {
    std::string name;
    std::string_view value;
};

Assignment parse_assignment(std::string_view text, const char* forms) {
    const std::size_t equals = text.find('=');
    const std::string_view name = trimmed(text.substr(0, equals));
    if (equals == std::string_view::npos || name.empty()) throw Error(std::string("expected ") + forms);
    return {std::string(name), trimmed(text.substr(equals + 1))};
}

void add_range(std::vector<Symbol>& ranges, std::string_view text) {
    const auto [name, value] = parse_assignment(text, "NAME=SIZE or NAME=LEAST..GREATEST");
    Symbol range{name};
    const std::size_t dots = value.find("..");
    if (dots == std::string_view::npos) {
        range.least = range.greatest = parse_size(value);
    } else {
        if (dots > 0) range.least = parse_size(value.substr(0, dots));
        if (dots + 2 < value.size()) range.greatest = parse_size(value.substr(dots + 2));
    }
    if (range.least > range.greatest) throw Error("the range is empty");
    if (std::any_of(ranges.begin(), ranges.end(), [&](const Symbol& other) { return other.name == range.name; })) {
        throw Error(name + " has a range already");
    }
    ranges.push_back(range);
}

void add_shape(std::map<std::string, Shape>& shapes, std::string_view text) {
    auto [name, value] = parse_assignment(text, "INPUT=DIM,DIM,... such as image=N,3,H,W");
    if (value.starts_with('[') && value.ends_with(']')) value = trimmed(value.substr(1, value.size() - 2));
    Shape shape;
    for (const std::string_view dim : value.empty() ? std::vector<std::string_view>() : split(value, ',')) {
        if (dim == "?" || dim == "-1") throw Error("give each dynamic dim a name, as in image=N,3,H,W");
        shape.push_back(Dim::parse(dim));
        if (shape.back().constant().value_or(0) < 0) throw Error("a dim can't be negative");
    }
    if (!shapes.emplace(name, shape).second) throw Error(name + " has a shape already");
}

void add_value(std::map<std::string, InputValue>& values, std::string_view text) {
    const auto [name, value] = parse_assignment(text, "INPUT=VALUE, such as sr=16000, size=1,3,H,W or ids=0..n-1");
    if (value.find('=') != std::string_view::npos && value.find(" if ") == std::string_view::npos) {
        throw Error("give each input a --value of its own");
    }
    if (!values.emplace(name, InputValue::parse(value)).second) throw Error(name + " has a value already");
}

void add_assumptions(std::vector<Condition>& assumptions, const std::string& path) {
    for (const Condition& fact : read_assumptions(path)) assumptions.push_back(fact);
}

Clock::duration parse_timeout(const std::string& text) {
    return std::chrono::duration_cast<Clock::duration>(Seconds(parse_seconds(text)));
}

std::string typed_form(const Argument& argument) {
    std::vector<std::string> values;
    if (const auto* flag = std::get_if<bool*>(&argument.target)) return **flag ? ' ' + argument.name : "";
    if (const auto* many = std::get_if<std::vector<std::string>*>(&argument.target)) values = **many;
    if (const auto* one = std::get_if<std::optional<std::string>*>(&argument.target); one != nullptr && **one)
        values = {***one};
    std::string text;
    for (const std::string& value : values) text += ' ' + argument.name + ' ' + shell_word(value);
    return text;
}

}  // namespace

std::vector<Argument> AnalysisFlags::arguments() {
    std::vector<Argument> all{
        {"--dim", "NAME=SIZE|LOW..HIGH", &dims_, "A symbol's value or range (default 1..2147483647); may repeat"},
        {"--assume", "CONDITION", &assumptions_, "A fact about the symbols; may repeat"},
        {"--assume-file", "FILE", &assumption_files_, "A file of such facts, one a line; may repeat"},
        {"--shape", "INPUT=DIM,...", &shapes_, "Replace an input's declared shape; may repeat"},
        {"--value", "INPUT=N|N,...|LOW..HIGH", &values_,
         "What an input holds: one number, a list or a range; may repeat"},
        {"--rules", "FILE", &rule_files_, "A file of shape rules for custom ops; may repeat"},
        {"--portable", "", &options_.portable, "Also require that the spec and the runtime agree"},
        {"--shapes-only", "", &shapes_only_, "Leave out whether the runtime loads the file"},
        {"--solver", "auto|z3", &solver_, "z3 skips the native search, and sends every question to Z3"},
        {"--timeout", "SECONDS", &timeout_, "The whole command's budget; what is left over is unknown"},
    };
    for (Argument& argument : profile_.arguments()) all.push_back(std::move(argument));
    return all;
}

void AnalysisFlags::parse() {
    if (timeout_) {
        deadline_ = Clock::now() + in_context("--timeout " + *timeout_, [&] { return parse_timeout(*timeout_); });
    }
    if (solver_ && *solver_ != "auto" && *solver_ != "z3") throw Error("--solver takes auto or z3");
    if (solver_ == "z3") options_.solver = SolverChoice::z3;
    if (shapes_only_) options_.shapes_only = true;
    profile_.parse();
    for (const Argument& argument : arguments()) {
        if (argument.name != "--timeout" && argument.name != "--shapes-only") typed_ += typed_form(argument);
    }
    for (const std::string& text : dims_) {
        for (const std::string_view one : split(text, ',')) {
            in_context("--dim " + text, [&] { add_range(options_.ranges, one); });
        }
    }
    for (const std::string& text : shapes_) in_context("--shape " + text, [&] { add_shape(options_.shapes, text); });
    for (const std::string& text : values_) in_context("--value " + text, [&] { add_value(options_.values, text); });
    for (const std::string& text : assumptions_) {
        options_.assumptions.push_back(in_context("--assume", [&] { return Condition::parse(text); }));
    }
}

void AnalysisFlags::read_files() {
    for (const std::string& path : rule_files_) options_.rules.load(path);
    for (const std::string& path : assumption_files_) add_assumptions(options_.assumptions, path);
}

bool AnalysisFlags::replaces(const Setting& setting) const {
    if (setting.flag == "--dim") return std::ranges::count(options_.ranges, setting.subject, &Symbol::name) > 0;
    if (setting.flag == "--shape") return options_.shapes.contains(setting.subject);
    if (setting.flag == "--value") return options_.values.contains(setting.subject);
    return setting.flag.ends_with("-shapes") && profile_.is_given();
}

void AnalysisFlags::add_setting(const Setting& setting) {
    const auto& [flag, subject, text, origin] = setting;
    if (flag == "--portable" || flag == "--shapes-only" || flag == "--strict") {
        if (text != "true") return;
        if (flag == "--shapes-only") options_.shapes_only = true;
        if (flag == "--portable" && !std::exchange(options_.portable, true)) typed_ += ' ' + flag;
        return;
    }
    typed_ += ' ' + flag + ' ' + shell_word(text);
    if (flag == "--dim") return add_range(options_.ranges, text);
    if (flag == "--shape") return add_shape(options_.shapes, text);
    if (flag == "--value") return add_value(options_.values, text);
    if (flag == "--assume") return options_.assumptions.push_back(Condition::parse(text));
    if (flag == "--assume-file") return add_assumptions(options_.assumptions, text);
    if (flag == "--rules") return options_.rules.load(text);
    profile_.set(flag, text);
}

AnalysisFlags AnalysisFlags::with_settings(const std::vector<Setting>& settings) const {
    AnalysisFlags merged = *this;
    for (const Setting& setting : settings) {
        if (!replaces(setting)) in_context(setting.origin, [&] { merged.add_setting(setting); });
    }
    return merged;
}

std::optional<double> AnalysisFlags::seconds_left() const {
    return deadline_ ? std::optional(Seconds(*deadline_ - Clock::now()).count()) : std::nullopt;
}

Options AnalysisFlags::with_time_left() const {
    Options options = options_;
    options.timeout_seconds = seconds_left();
    return options;
}

Narrowed AnalysisFlags::narrowed_for(const Model& model) const {
    Narrowed narrowed = profile_.whole_range(model, with_time_left());
    narrowed.options.timeout_seconds = seconds_left();
    return narrowed;
}

Options AnalysisFlags::options_for(const Model& model) const {
    Narrowed narrowed = narrowed_for(model);
    refuse_misfits(narrowed.misfits);
    return std::move(narrowed.options);
}

std::optional<Narrowed> AnalysisFlags::narrowed_to_optimum(const Model& model) const {
    return profile_.optimum(model, with_time_left());
}

std::vector<NamedFile> AnalysisFlags::files_read() const {
    std::vector<NamedFile> files;
    files.reserve(assumption_files_.size() + rule_files_.size());
    for (const std::string& path : assumption_files_) files.push_back({"--assume-file", path});
    for (const std::string& path : rule_files_) files.push_back({"--rules", path});
    return files;
}

}  // namespace shapeproof::cli
