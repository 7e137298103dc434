#include "solver/audit.h"

#include <doctest/doctest.h>

#include "solver/smtlib.h"
#include "support/algebra.h"

namespace shapeproof::core {

TEST_CASE("the audit proves right steps and names wrong ones") {
    testing::Algebra algebra;
    const Dim x = algebra.dim("x");
    const Dim y = algebra.dim("y");
    const Cond even = algebra.cond("x % 2 == 0");
    const std::vector<Step> steps{
        {.kind = Step::Kind::quotient, .operands = {x * 4 + 1, 2}, .dim = x * 2},
        {.kind = Step::Kind::sum, .operands = {floor_div(x, 2) * 2}, .dim = x, .premises = {even}},
        {.kind = Step::Kind::sum, .operands = {floor_div(x, 2) * 2}, .dim = x},
        {.kind = Step::Kind::max, .operands = {x, y}, .dim = x},
        {.kind = Step::Kind::within, .operands = {x * y}, .cond = true, .lo = 1, .hi = 1'000'000},
        {.kind = Step::Kind::conjunction, .tests = {even, x == 3}, .cond = false},
    };
    const AuditReport report = audit(steps, Budget{});
    CHECK(report.proved + report.evaluated == 3);
    REQUIRE(report.disagreements.size() == 3);
    CHECK(report.disagreements[1] == "max(x, y) is x");

    // With no time for Z3, evaluation finds the plain ones.
    const AuditReport hurried = audit(steps, Budget{Budget::Clock::now()});
    CHECK(hurried.proved == 0);
    CHECK(hurried.disagreements.size() >= 2);
}

TEST_CASE("every step on random expressions passes the audit") {
    testing::Algebra algebra({{1, INT32_MAX}, {0, 40}}, 1);
    AuditLog audit_log;
    context_of(algebra.dim("x")).audit_log = &audit_log;
    for (unsigned i = 0; i < testing::seed_count(120); ++i) static_cast<void>(algebra.cond(algebra.random_cond(2)));
    context_of(algebra.dim("x")).audit_log = nullptr;
    const AuditReport report = audit(audit_log.steps(), Budget{});
    CHECK(report.disagreements.empty());
    CHECK(report.proved > 300);
}

TEST_CASE("a name stays one SMT-LIB symbol") {
    CHECK(SmtWriter::quoted("a|) (exit)\\\n%\xff") == "|a%7C) (exit)%5C%0A%25%FF|");
}

}  // namespace shapeproof::core
