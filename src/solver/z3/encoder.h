#pragma once

#include <z3.h>

#include <unordered_map>

#include "dim/audit/audit_log.h"

namespace shapeproof::core {

/// Owns a Z3 context, and turns dims and conditions into its terms.
class Z3Encoder {
public:
    Z3Encoder(const Z3Encoder&) = delete;
    Z3Encoder& operator=(const Z3Encoder&) = delete;

protected:
    struct Encoded {
        Z3_ast ast = nullptr;
        bool linear = true;
    };

    Z3Encoder();
    ~Z3Encoder();

    Encoded of(Dim dim);
    Encoded of(Cond condition);
    Encoded of(const Atom& atom);
    Encoded domain_of(const Atom& symbol);
    /// That the symbol is in its range, and within int64 where that is open.
    Z3_ast fits_int64(const Atom& symbol);
    /// That the step's result differs from its operation's definition.
    Encoded violation_of(const Step& step);
    Z3_ast at_most(Z3_ast a, Z3_ast b);
    Z3_ast implication(Z3_ast premise, Z3_ast conclusion);
    /// A new boolean constant.
    Z3_ast marker();

    Z3_context z3_ = nullptr;

private:
    template <class Make>
    Z3_ast joined(Make make, const std::vector<Z3_ast>& operands) {
        return operands.size() == 1 ? operands[0]
                                    : hold(make(z3_, static_cast<unsigned>(operands.size()), operands.data()));
    }

    Z3_ast hold(Z3_ast ast);
    Z3_ast number(Int value);
    Z3_ast wide_number(Wide value);
    Z3_ast choice(Z3_ast test, Z3_ast a, Z3_ast b);
    Z3_ast between(Z3_ast value, Interval interval);
    Z3_ast quotient(Z3_ast a, Z3_ast b, Interval divisor);
    Z3_ast definition_of(const Step& step, const std::vector<Z3_ast>& x, std::vector<Z3_ast> tests);

    Z3_sort integers_ = nullptr;
    std::vector<Z3_ast> held_;
    std::unordered_map<const void*, Encoded> encoded_;
};

}  // namespace shapeproof::core
