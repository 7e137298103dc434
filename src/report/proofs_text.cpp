#include "report/names.h"
#include "report/text.h"

namespace shapeproof::report {

void write_proofs(TextWriter& text, const Proofs& proofs) {
    for (const auto& [claim, answer] : proofs.claims) {
        text.label(name_of(answer.outcome), tone_of(answer.outcome)).put(claim).end_line();
        if (answer.outcome == Outcome::refuted) {
            text.put("  the model runs, and this is false, at ").put(text_of(answer.counterexample)).end_line();
        }
        if (!answer.reason.empty()) text.put("  ").put(answer.reason).end_line();
    }
    write_premises(text, proofs.symbols, proofs.assumptions);
}

}  // namespace shapeproof::report
