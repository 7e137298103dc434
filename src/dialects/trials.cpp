#include "dialects/trials.h"

#include <fmt/core.h>
#include <unistd.h>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <csignal>
#include <cstring>
#include <sstream>

#include "support/child_process.h"
#include "support/list_text.h"

namespace shapeproof::core {
namespace {

namespace json = boost::json;
using support::ChildResult;

/// With `-c`, Python looks for modules in the current folder first, which may be that of a stranger's model.
constexpr const char* start_script = "import sys; sys.path = [p for p in sys.path if p]; exec(sys.argv.pop(1))";

std::uint64_t memory_cap(const TrialLimits& limits) {
    return limits.memory_bytes.value_or(static_cast<std::uint64_t>(::sysconf(_SC_PHYS_PAGES)) *
                                        static_cast<std::uint64_t>(::sysconf(_SC_PAGESIZE)) / 2);
}

const char* name_of_kind(ValueKind kind) {
    if (kind == ValueKind::sequence) return "sequence";
    if (kind == ValueKind::optional) return "optional";
    return kind == ValueKind::tensor ? "tensor" : "other";
}

json::object json_of_feed(const Feed& feed) {
    json::array numbers;
    for (const Feed::Number& number : feed.numbers) std::visit([&](auto value) { numbers.push_back(value); }, number);
    return {{"name", feed.name},
            {"kind", name_of_kind(feed.kind)},
            {"type", name_of(feed.type)},
            {"shape", feed.shape ? json::value(json::array(feed.shape->begin(), feed.shape->end())) : json::value()},
            {"length", feed.length},
            {"numbers", numbers},
            {"is_range", feed.is_range}};
}

std::string request_for(const std::vector<TrialPlan>& plans, const TrialLimits& limits) {
    json::array trials;
    for (const TrialPlan& plan : plans) {
        json::array feeds;
        for (const Feed& feed : plan.feeds) feeds.push_back(json_of_feed(feed));
        trials.push_back(json::object{{"feeds", feeds}, {"tries_other_floats", plan.tries_other_floats}});
    }
    return json::serialize(
        json::object{{"seconds", limits.seconds}, {"bytes", memory_cap(limits)}, {"trials", trials}});
}

std::string text_at(const json::object& answer, std::string_view key) {
    const json::value* value = answer.if_contains(key);
    return value != nullptr && value->is_string() ? std::string(value->get_string()) : std::string();
}

std::string last_line_of(std::string_view text) {
    text = support::trimmed(text);
    return std::string(text.substr(text.rfind('\n') + 1));
}

/// Why the child gave no more answers.
std::string why_it_ended(const ChildResult& child, const TrialLimits& limits) {
    switch (child.end) {
        case ChildResult::End::not_started:
            if (child.code == ENOENT) return "there is no python3 on the PATH";
            return "python3 can't be started: " + std::generic_category().message(child.code);
        case ChildResult::End::timed_out: return fmt::format("it passed the time limit of {:.3g} s", limits.seconds);
        case ChildResult::End::signalled:
            if (child.code == SIGKILL) return "it was killed, perhaps because the machine's memory ran out";
            return fmt::format("it ended with signal {} ({})", child.code, ::strsignal(child.code));
        case ChildResult::End::exited: break;
    }
    return fmt::format("python3 exited with status {}: {}", child.code, last_line_of(child.errors));
}

bool has_crashed(const ChildResult& child) {
    const bool is_fault =
        child.code == SIGSEGV || child.code == SIGFPE || child.code == SIGBUS || child.code == SIGABRT;
    // An allocation that fails past the cap can abort the process too.
    return child.end == ChildResult::End::signalled && is_fault && child.errors.find("bad_alloc") == std::string::npos;
}

}  // namespace

void run_trials(const Runner& runner, const std::string& file, const std::vector<TrialPlan>& plans,
                const TrialLimits& limits, Confirmation& confirmation) {
    const ChildResult child = support::run_child({"python3", "-c", start_script, std::string(runner.script), file},
                                                 request_for(plans, limits), limits.seconds);
    auto trial = confirmation.trials.begin();
    bool has_started = false;
    std::istringstream lines(child.output);
    for (std::string line; std::getline(lines, line) && trial != confirmation.trials.end();) {
        boost::system::error_code error;
        const json::value answer = json::parse(line, error);
        if (!answer.is_object()) continue;
        if (const std::string version = text_at(answer.get_object(), "version"); !version.empty()) {
            confirmation.runtime += " " + version;
            has_started = true;
        }
        const std::string result = text_at(answer.get_object(), "result");
        if (result.empty()) continue;
        if (result == "ran") trial->result = Trial::Result::ran;
        if (result == "failed") trial->result = Trial::Result::failed;
        trial++->message = text_at(answer.get_object(), "message");
    }
    if (trial != confirmation.trials.end() && has_started && has_crashed(child)) {
        trial->result = Trial::Result::failed;
        trial++->message = "the runtime crashed: " + why_it_ended(child, limits);
    }
    const std::string reason =
        has_started && has_crashed(child) ? "the runtime crashed before it" : why_it_ended(child, limits);
    for (; trial != confirmation.trials.end(); ++trial) trial->message = reason;
}

}  // namespace shapeproof::core
