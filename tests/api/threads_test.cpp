#include <doctest/doctest.h>

#include <array>
#include <thread>

#include "shapeproof/audit.h"
#include "shapeproof/shapeproof.h"

using namespace shapeproof;  // NOLINT(google-build-using-namespace)

namespace {

Model halving(int steps) {
    Model model;
    model.add_input("v0", {Dim::symbol("n"), Dim::symbol("m")});
    for (int i = 0; i < steps; ++i)
        model.add_node(i < 3 ? "my::Halve" : "Relu", {"v" + std::to_string(i)}, {"v" + std::to_string(i + 1)});
    return model;
}

}  // namespace

TEST_SUITE("threads") {
    TEST_CASE("analyses on separate threads share a model, rules and claims") {
        const Model model = halving(50);
        Options options{.solver = SolverChoice::z3};
        options.rules.parse("my::Halve(x: [n, m]) -> [n // 2, m] where n % 2 == 0");
        const Condition needs_solver = Condition::parse("1009 * n != 1013 * m + 7");
        const auto work = [&] {
            Analysis analysis(model, options);
            const Answer answer = analysis.prove(needs_solver);
            return analysis.check().valid_when + " " + Dim::parse("n + m").str() + " " +
                   std::to_string(Dim::parse("n + m").evaluate(answer.counterexample));
        };
        std::array<std::string, 4> answers;
        std::vector<std::thread> threads;
        threads.reserve(answers.size());
        for (std::string& answer : answers) threads.emplace_back([&] { answer = work(); });
        for (std::thread& thread : threads) thread.join();
        CHECK(answers[0].starts_with("n % 8 == 0"));
        for (const std::string& answer : answers) CHECK(answer == work());
    }

    TEST_CASE("an analysis that another thread cancels goes on from where it stopped") {
        const auto cancelled = std::make_shared<std::atomic<bool>>(false);
        int calls = 0;
        Options options;
        options.rules.add("my::Halve", [&](CustomOp& op) {
            if (++calls == 1) std::thread([&] { *cancelled = true; }).join();
            const Shape x = op.shape(0, 2);
            op.require(x[0] % 2 == 0, "the rows come in pairs");
            op.output(0, {floor_div(x[0], 2), x[1]});
        });
        Analysis analysis(halving(100), options);
        analysis.limit_queries({.cancelled = cancelled});
        const Condition claim = 8 * Dim::of("v100", 0) == Dim::symbol("n");
        CHECK(analysis.prove(claim).reason == "the work was cancelled");
        *cancelled = false;
        CHECK(analysis.prove(claim).proved());
        CHECK(analysis.check().verdict == Verdict::conditional);
        CHECK(calls == 3);
    }

    TEST_CASE("the time limit ends a node between two of its requirements") {
        constexpr double seconds = 0.2;
        bool went_on = false;
        Options options{.timeout_seconds = seconds};
        options.rules.add("my::Halve", [&](CustomOp& op) {
            const Shape x = op.shape(0, 2);
            std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
            op.require(x[0] % 2 == 0, "the rows come in pairs");
            went_on = true;
        });
        const CheckResult result = Analysis(halving(100), options).check();
        CHECK_FALSE(went_on);
        REQUIRE(result.verdict == Verdict::unknown);
        CHECK(result.unknown[0].reason.starts_with("the time ran out"));
    }

    TEST_CASE("cancelling the solver leaves later answers right") {
        Analysis analysis({}, {.solver = SolverChoice::z3});
        for (const char* name : {"a", "b", "c"}) static_cast<void>(analysis.add_symbol({name}));
        const auto cancelled = std::make_shared<std::atomic<bool>>(false);
        analysis.limit_queries({.cancelled = cancelled});
        std::thread canceller([&] {
            std::this_thread::sleep_for(std::chrono::milliseconds(30));
            *cancelled = true;
        });
        const Answer hard = analysis.prove(Condition::parse("a * a * a + b * b * b != c * c * c"));
        canceller.join();
        CHECK(hard.outcome == Outcome::unknown);
        *cancelled = false;
        CHECK(analysis.prove(Condition::parse("1009 * a != 1013 * b + 7")).outcome == Outcome::refuted);
    }

    TEST_CASE("questions that run out of time in Z3 leave it fit for the next") {
        Analysis analysis({}, {.solver = SolverChoice::z3});
        const Dim a = analysis.add_symbol({"a"});
        const Dim b = analysis.add_symbol({"b"});
        const Dim c = analysis.add_symbol({"c"});
        const auto power = [](const Dim& x) { return x * x * x * x * x * x * x; };
        for (const double seconds : {0.01, 0.05, 0.2}) {
            analysis.limit_queries({.seconds = seconds});
            CHECK(analysis.prove(power(a + b) + power(b + c) != power(a + b + c)).outcome == Outcome::unknown);
        }
        analysis.limit_queries({});
        const std::size_t before = solver_calls(analysis);
        CHECK(analysis.prove(a <= b || b <= c || c <= a || 3 * a + 5 * b != 7 * c).proved());
        CHECK(analysis.prove(1000003 * a != 999983 * b + 7).outcome == Outcome::refuted);
        CHECK(solver_calls(analysis) > before);
    }
}
