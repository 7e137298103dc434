#pragma once

#include <memory>
#include <string>
#include <vector>

#include "shapeproof/analysis.h"

// Two ways to check an answer without trusting shapeproof's own reasoning. Both trust the ops' rules.
namespace shapeproof {

struct AuditReport {
    /// Steps that Z3 proved again.
    std::size_t proved = 0;
    /// Steps that Z3 left open, and that held at every size tried.
    std::size_t evaluated = 0;
    /// Steps that are wrong. Each is a defect in shapeproof.
    std::vector<std::string> disagreements;
};

/// Records each simplification and decision that an analysis makes without Z3. Make it before the first question,
/// and keep the analysis alive as long as it.
class Audit {
public:
    explicit Audit(Analysis& analysis);
    Audit(const Audit&) = delete;
    Audit& operator=(const Audit&) = delete;
    ~Audit();

    /// Checks all that has been recorded.
    [[nodiscard]] AuditReport run();

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// How many questions the analysis has put to Z3 so far.
[[nodiscard]] std::size_t solver_calls(Analysis& analysis);

/// An SMT-LIB 2 script with the requirements, named after their nodes, and the questions behind `check`; or, given
/// claims, those behind `prove`. Each question states the status that shapeproof's answer implies.
[[nodiscard]] std::string to_smtlib(Analysis& analysis, const std::vector<Condition>& claims = {});

}  // namespace shapeproof
