#pragma once

#include "query/wording.h"

namespace shapeproof::core {

/// Gives dims their final form: simplified by all the requirements, with the solver picking the branches that bounds
/// can't.
class Polisher final : private Rewriter {
public:
    explicit Polisher(Session& session) : session_(session), facts_(session.engine().facts()) {}
    Dim polished(Dim dim);

private:
    Dim of_atom(const Atom& atom) override;
    bool always(Cond condition);

    Session& session_;
    Facts& facts_;
    std::size_t questions_ = 0;
    std::size_t z3_calls_ = 0;
};

Inference infer(Session& session);

}  // namespace shapeproof::core
