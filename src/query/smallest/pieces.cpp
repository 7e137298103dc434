#include "query/smallest/pieces.h"

#include <algorithm>
#include <bit>

#include "dim/arithmetic.h"
#include "dim/rewrite.h"

namespace shapeproof::core {
namespace {

constexpr std::size_t most_fits = 24;

class PieceAt final : public Rewriter {
public:
    explicit PieceAt(Evaluator& at) : at_(at) {}

private:
    Dim of_atom(const Atom& atom) override {
        if (!atom.is_piecewise()) return Rewriter::of_atom(atom);
        const bool is_first =
            atom.kind == Atom::Kind::select ? at_.holds(atom.condition) : at_.value(atom.self) == at_.value(atom.a);
        return (*this)(is_first ? atom.a : atom.b);
    }

    Evaluator& at_;
};

/// A piece, or the minimum or maximum of two other nests.
struct Nest {
    std::vector<Wide> values;
    Dim piece;
    Atom::Kind kind = Atom::Kind::symbol;
    const Nest* a = nullptr;
    const Nest* b = nullptr;

    [[nodiscard]] Dim dim() const { return a == nullptr ? piece : extreme_of(kind, a->dim(), b->dim()); }
};

std::vector<Wide> values_at(Dim dim, std::vector<Evaluator>& points) {
    std::vector<Wide> values;
    values.reserve(points.size());
    for (Evaluator& at : points) values.push_back(at.value(dim).value_or(unbounded));
    return values;
}

void add_nests(const std::vector<Nest>& left, const std::vector<Nest>& right, std::vector<Nest>& nests) {
    for (const Nest& a : left) {
        for (const Nest& b : right) {
            for (const Atom::Kind kind : {Atom::Kind::min, Atom::Kind::max}) {
                std::vector<Wide> values = a.values;
                for (std::size_t i = 0; i < values.size(); ++i)
                    values[i] =
                        kind == Atom::Kind::min ? std::min(values[i], b.values[i]) : std::max(values[i], b.values[i]);
                // One that adds nothing at these points can't be part of a shortest fit.
                if (values != a.values && values != b.values) nests.push_back({std::move(values), 0, kind, &a, &b});
            }
        }
    }
}

}  // namespace

Shape pieces_at(Dim dim, std::vector<Evaluator>& points) {
    Shape pieces;
    for (Evaluator& at : points) {
        const Dim piece = PieceAt(at)(dim);
        if (std::ranges::none_of(pieces, [&](Dim known) { return known.is(piece); })) pieces.push_back(piece);
    }
    return pieces;
}

Shape fitting_pieces(Dim dim, std::vector<Evaluator>& points) {
    const Shape pieces = pieces_at(dim, points);
    if (pieces.size() > most_fitted_pieces) return {};
    const std::vector<Wide> wanted = values_at(dim, points);
    // By the set of their pieces.
    std::vector<std::vector<Nest>> nests(std::size_t{1} << pieces.size());
    Shape fits;
    for (int count = 1; count <= pieces.count() && fits.empty(); ++count) {
        for (unsigned set = 1; set < nests.size(); ++set) {
            if (std::popcount(set) != count) continue;
            if (count == 1)
                nests[set].push_back({values_at(pieces[std::countr_zero(set)], points), pieces[std::countr_zero(set)]});
            for (unsigned part = (set - 1) & set; part > (set ^ part); part = (part - 1) & set)
                add_nests(nests[set ^ part], nests[part], nests[set]);
            for (const Nest& nest : nests[set]) {
                if (nest.values == wanted && fits.size() < most_fits) fits.push_back(nest.dim());
            }
        }
    }
    return fits;
}

}  // namespace shapeproof::core
