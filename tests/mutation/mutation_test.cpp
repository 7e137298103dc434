// Drops each requirement of each rule in turn, and sees a row of the .cases files fail.
#include <doctest/doctest.h>
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <iostream>
#include <set>

#include "api/analysis_state.h"
#include "mutation/sites.h"
#include "support/case.h"

namespace shapeproof::testing {
namespace {

using Drops = std::function<bool(const core::Phrase&)>;

/// Stands between a rule and the engine, and leaves some requirements out.
class Dropper final : public core::Statements {
public:
    Dropper(core::Op& op, const Drops& drops) : op_(op), next_(*op.parts().statements), drops_(drops) {}

    void state(core::Statement kind, core::Cond condition, core::Phrase phrase,
               std::initializer_list<core::Dim> shown) override {
        const bool is_required = kind == core::Statement::required || kind == core::Statement::portable;
        if (!is_required || op_.proves(condition) || !drops_(phrase)) next_.state(kind, condition, phrase, shown);
    }
    void require_of_contents(const core::Tensor& tensor, core::Phrase phrase) override {
        if (tensor.origin != core::Origin::data || !drops_(phrase)) next_.require_of_contents(tensor, phrase);
    }
    void inexact(std::string_view reason, core::Cond where) override { next_.inexact(reason, where); }
    void take_for_granted(std::string_view what) override { next_.take_for_granted(what); }
    void narrow(core::Dim symbol, core::Int greatest, std::string_view reason) override {
        next_.narrow(symbol, greatest, reason);
    }

private:
    core::Op& op_;
    core::Statements& next_;
    const Drops& drops_;
};

core::AnyRule mutated_rule(const core::Operator& callee, const Drops& drops) {
    const core::AnyRule rule = core::builtin_rule(callee);
    if (!rule) return {};
    return [rule, &drops](core::Op& op) {
        Dropper dropper(op, drops);
        core::OpParts parts = op.parts();
        parts.statements = &dropper;
        core::Op mutated = op.with(parts);
        rule(mutated);
    };
}

bool passes(const Case& row, const Drops& drops) {
    try {
        const auto prepare = [&](Analysis& analysis) {
            core::Access::state(analysis).context.settings().find_rule = [&](const core::Operator& op) {
                return mutated_rule(op, drops);
            };
        };
        return problems_of(row, prepare).empty();
    } catch (const std::exception&) {
        return false;
    }
}

std::vector<Case> all_rows() {
    std::vector<Case> rows;
    for (const std::string& path : case_files()) {
        std::ifstream file(path);
        Dialect dialect;
        for (std::string line; std::getline(file, line);) {
            if (std::optional<Case> row = parse_case(line, dialect)) rows.push_back(std::move(*row));
        }
    }
    return rows;
}

/// By site: the rows that pass, and in which the site had something to say.
std::vector<std::set<const Case*>> rows_reaching(const std::vector<Site>& sites, const std::vector<Case>& rows) {
    std::vector<std::set<const Case*>> reaching(sites.size());
    for (const Case& row : rows) {
        std::set<std::pair<std::string_view, int>> stated;
        const auto note = [&](const core::Phrase& phrase) {
            stated.emplace(phrase.file, phrase.line);
            return false;
        };
        if (!passes(row, note)) continue;
        for (const auto& [file, line] : stated) {
            for (std::size_t i = 0; i < sites.size(); ++i) {
                if (sites[i].covers(file, line)) reaching[i].insert(&row);
            }
        }
    }
    return reaching;
}

enum class Fate : std::uint8_t { unnoticed, failed, crashed };

/// In a process of its own, since the code after a requirement may rely on it to stay in bounds.
Fate fate_without(const Site& site, const std::set<const Case*>& rows) {
    if (rows.empty()) return Fate::unnoticed;
    constexpr int row_failed = 10;  // a sanitizer exits with 1
    const pid_t child = ::fork();
    REQUIRE(child >= 0);
    if (child == 0) {
        const auto limit = [](auto resource, rlim_t most) {
            const rlimit both{most, most};
            ::setrlimit(resource, &both);
        };
        limit(RLIMIT_CORE, 0);
        limit(RLIMIT_CPU, 10);
        for (const int signal : {SIGSEGV, SIGABRT, SIGFPE, SIGILL}) std::signal(signal, SIG_DFL);  // not doctest's
        ::close(STDERR_FILENO);
        const auto drops = [&](const core::Phrase& phrase) { return site.covers(phrase.file, phrase.line); };
        ::_exit(std::all_of(rows.begin(), rows.end(), [&](const Case* row) { return passes(*row, drops); })
                    ? 0
                    : row_failed);
    }
    int status = 0;
    REQUIRE(::waitpid(child, &status, 0) == child);
    if (status == 0) return Fate::unnoticed;
    return WIFEXITED(status) && WEXITSTATUS(status) == row_failed ? Fate::failed : Fate::crashed;
}

}  // namespace

// scripts/test-sanitizers runs it. GCC gives the default phrase of a method the line of its declaration, not of the
// call.
TEST_CASE("the rows notice a dropped requirement" * doctest::test_suite("mutation") * doctest::skip()) {
    const std::vector<Site> sites = rule_sites();
    const std::vector<Case> rows = all_rows();
    const std::vector<std::set<const Case*>> reaching = rows_reaching(sites, rows);
    std::size_t caught = 0;
    std::size_t crashed = 0;
    for (std::size_t i = 0; i < sites.size(); ++i) {
        const Fate fate = fate_without(sites[i], reaching[i]);
        caught += fate != Fate::unnoticed ? 1 : 0;
        crashed += fate == Fate::crashed ? 1 : 0;
        if (fate != Fate::unnoticed) continue;
        const char* why = reaching[i].empty() ? "no row breaks it" : "the rows that break it pass without it";
        std::cout << fmt::format("{}:{}: {}\n", sites[i].file, sites[i].first_line, why);
    }
    std::cout << fmt::format("{} of {} dropped requirements are caught, {} of them by a crash\n", caught, sites.size(),
                             crashed);
    REQUIRE_FALSE(sites.empty());
    CHECK(caught * 100 >= sites.size() * 95);
}

TEST_CASE("the mutation run finds each call that states a requirement") {
    const std::string source = R"source(
void require_pair(Op& op, Int count, Phrase at) { op.require(count == 2, at); }
void rule(Op& op) {
    // op.require(false, "a comment");
    op.require(op.shape(0).count() < 1'000,
               "a ) in words");
    const Shape& x = op.shape(0, 4);
    require_pair(op, op.input_count(), "two inputs");
    declared_in_header(op);
    op.warn_unless(false, "no requirement");
})source";
    std::string lines;
    for (const Site& site : sites_in("rule.cpp", source, "void declared_in_header(Op& op, Phrase at = \"words\");")) {
        lines += fmt::format("{}-{} ", site.first_line, site.last_line);
    }
    CHECK(lines == "5-6 7-7 8-8 9-9 ");
}

}  // namespace shapeproof::testing
