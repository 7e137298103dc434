#include "dim/arithmetic.h"
#include "dim/rewrite.h"
#include "solver/facts/facts.h"

namespace shapeproof::core {

class Facts::Readable final : public Rewriter {
public:
    explicit Readable(Facts& facts) : facts_(facts) {}

private:
    // Where x % m == r and g divides m, g (x // m) is x // (m / g) - r // (m / g).
    Dim of_addend(const Addend& addend) override {
        Int coefficient = addend.coefficient;
        Dim term = 1;
        for (const Atom* atom : addend.monomial->atoms) {
            const Int modulus = atom->constant_divisor();
            const Atom* symbol = modulus != 0 ? atom_of(atom->a) : nullptr;
            const Congruence known = symbol != nullptr ? facts_.atoms_[symbol->id].congruence : Congruence{};
            if (known.modulus != modulus) {
                term *= Rewriter::of_addend(atom->self.poly()->addends[0]);
                continue;
            }
            const auto shared = static_cast<Int>(common_divisor(coefficient, modulus));
            coefficient /= shared;
            term *= floor_div(atom->a, modulus / shared) - known.residue / (modulus / shared);
        }
        return term * coefficient;
    }

    Facts& facts_;
};

Dim Facts::readable(Dim dim) {
    const Dim simple = simplify(dim);
    // Only a quotient is written in another way.
    return summary_of(simple).depth == 0 ? simple : audited(dim, Readable(*this)(simple));
}

Cond Facts::readable(Cond condition) { return audited(condition, Readable(*this)(simplify(condition))); }

}  // namespace shapeproof::core
