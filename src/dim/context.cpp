#include "dim/context.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <memory_resource>

#include "dim/arithmetic.h"
#include "dim/bounds.h"
#include "support/large_pages.h"

namespace shapeproof::core {
namespace {

std::size_t address(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

struct NodeHash {
    std::size_t operator()(const Atom* atom) const {
        const std::size_t seed = mix(static_cast<std::size_t>(atom->kind), address(atom->condition.formula()));
        return mix(mix(seed, atom->a.hash()), atom->b.hash());
    }
    std::size_t operator()(const Monomial* monomial) const {
        std::size_t seed = 0;
        for (const Atom* atom : monomial->atoms) seed = mix(seed, atom->id + 1);
        return seed;
    }
    std::size_t operator()(const Poly* poly) const { return poly->hash; }
    std::size_t operator()(const Formula* formula) const {
        std::size_t seed = mix(static_cast<std::size_t>(formula->kind), address(formula->poly));
        for (const Formula* operand : formula->operands) seed = mix(seed, operand->id);
        return mix(mix(seed, formula->interval.lo), formula->interval.hi);
    }
    std::size_t operator()(const Context::Key& key) const {
        const std::size_t seed = mix(static_cast<std::size_t>(key.operation), address(key.first));
        return mix(mix(mix(seed, address(key.second)), key.x), key.y);
    }
};

template <class T>
bool same_items(std::span<T> a, std::span<T> b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end());
}

struct NodeEqual {
    bool operator()(const Atom* x, const Atom* y) const {
        return x->kind == y->kind && x->a.is(y->a) && x->b.is(y->b) && x->condition.is(y->condition);
    }
    bool operator()(const Monomial* x, const Monomial* y) const { return same_items(x->atoms, y->atoms); }
    bool operator()(const Poly* x, const Poly* y) const { return same_items(x->addends, y->addends); }
    bool operator()(const Formula* x, const Formula* y) const {
        return x->kind == y->kind && x->poly == y->poly && x->interval == y->interval &&
               same_items(x->operands, y->operands);
    }
};

template <class Node>
using Interned = boost::unordered_flat_set<const Node*, NodeHash, NodeEqual>;

std::uint8_t saturated(int pieces) { return static_cast<std::uint8_t>(std::min(pieces, UINT8_MAX)); }

void include(ExpressionSummary& whole, const ExpressionSummary& part) {
    whole.has_held = whole.has_held || part.has_held;
    whole.depth = std::max(whole.depth, part.depth);
    if (part.symbol_kinds == 0) return;
    const bool first = whole.symbol_kinds == 0;
    whole.sole_symbol = first || whole.sole_symbol == part.sole_symbol ? part.sole_symbol : nullptr;
    whole.symbol_kinds |= part.symbol_kinds;
    whole.pieces = saturated(whole.pieces * part.pieces);
}

void deepen(ExpressionSummary& summary) {
    if (++summary.depth > max_expression_depth) throw_undecided("an expression passes the limit on depth");
}

}  // namespace

struct Context::Tables {
    std::pmr::monotonic_buffer_resource arena{support::large_page_resource()};
    Interned<Atom> atoms;
    Interned<Monomial> monomials;
    Interned<Poly> polys;
    Interned<Formula> formulas;
    boost::unordered_flat_map<Key, Result, NodeHash> results;
    /// By polynomial, or null.
    std::vector<Expansion*> expansions;
    std::uint32_t atom_count = 0;

    template <class T>
    std::span<const T> copy(std::span<const T> items) {
        T* kept = static_cast<T*>(arena.allocate(std::max<std::size_t>(items.size_bytes(), 1), alignof(T)));
        std::uninitialized_copy(items.begin(), items.end(), kept);
        return {kept, items.size()};
    }

    template <class Node>
    Node& keep(const Node& node) {
        return *new (arena.allocate(sizeof(Node), alignof(Node))) Node(node);
    }

    const Formula* intern(Formula formula) {
        if (const auto found = formulas.find(&formula); found != formulas.end()) return *found;
        if (formula.poly != nullptr) formula.summary = formula.poly->summary;
        for (const Formula* operand : formula.operands) include(formula.summary, operand->summary);
        deepen(formula.summary);
        formula.operands = copy(formula.operands);
        formula.id = static_cast<std::uint32_t>(formulas.size());
        return *formulas.insert(&keep(formula)).first;
    }
};

Context::Context() : tables_(std::make_unique<Tables>()) {}
Context::~Context() = default;

Atom& Context::add_atom(const Atom& prototype) {
    Atom& atom = tables_->keep(prototype);
    atom.id = tables_->atom_count++;
    if (atom.is_symbol()) atom.summary.sole_symbol = &atom;
    const Atom* const pointer = &atom;
    const Addend addend{1, monomial({&pointer, 1})};
    atom.self = Dim(poly({&addend, 1}), 0);
    return atom;
}

const Atom& Context::add_symbol(std::string_view name, SymbolKind kind, Dim lo, Dim hi) {
    Atom symbol{.symbol_kind = kind, .a = lo, .b = hi, .index = static_cast<std::uint32_t>(symbols_.size())};
    symbol.name = {tables_->copy<char>(name).data(), name.size()};
    symbol.range = {lo.range().lo, hi.range().hi};
    if (symbol.range.empty()) symbol.range.hi = symbol.range.lo;
    if (!lo.is_constant() || !hi.is_constant()) {
        // A long chain of symbols that bound each other is cut, and keeps its numeric range.
        constexpr int deepest_bounds = 48;
        const int depth = std::max(summary_of(lo).depth, summary_of(hi).depth) + 1;
        if (depth > deepest_bounds) return add_symbol(name, kind, symbol.range.lo, symbol.range.hi);
        symbol.summary.depth = static_cast<std::uint16_t>(depth);
    }
    symbol.summary.symbol_kinds = static_cast<std::uint8_t>(1U << static_cast<unsigned>(kind));
    symbols_.push_back(&add_atom(symbol));
    return *symbols_.back();
}

Dim Context::atom(Atom::Kind kind, Dim a, Dim b, Cond condition) {
    Atom atom{.kind = kind, .a = a, .b = b, .condition = condition};
    if (const auto found = tables_->atoms.find(&atom); found != tables_->atoms.end()) return (*found)->self;
    atom.range = range_from_operands(atom, a.range(), b.range());
    if (kind == Atom::Kind::held) {
        atom.summary.has_held = true;
        atom.congruence = congruence_of(a);
    } else if (atom.range.is_point()) {
        return atom.range.lo;
    }
    for (const ExpressionSummary& part : {summary_of(a), summary_of(b), summary_of(condition)})
        include(atom.summary, part);
    deepen(atom.summary);
    if (atom.is_piecewise()) {
        atom.congruence = hull(congruence_of(a), congruence_of(b));
        atom.summary.pieces = saturated(summary_of(a).pieces + summary_of(b).pieces);
    }
    return (*tables_->atoms.insert(&add_atom(atom)).first)->self;
}

const Monomial* Context::monomial(std::span<const Atom* const> atoms) {
    Monomial monomial{static_cast<std::uint32_t>(tables_->monomials.size()), atoms};
    if (const auto found = tables_->monomials.find(&monomial); found != tables_->monomials.end()) return *found;
    if (atoms.size() > max_degree) throw_undecided(too_large_reason);
    monomial.atoms = tables_->copy(atoms);
    return *tables_->monomials.insert(&tables_->keep(monomial)).first;
}

const Poly* Context::poly(std::span<const Addend> addends) {
    if (addends.empty()) return nullptr;
    Poly poly{.context = this, .addends = addends, .congruence = {0, 0}};
    for (const Addend& addend : addends)
        poly.hash = mix(poly.hash, mix(address(addend.monomial) << 16U, addend.coefficient));
    if (const auto found = tables_->polys.find(&poly); found != tables_->polys.end()) return *found;
    if (addends.size() > max_addends) throw_undecided(too_large_reason);

    Wide content = 0;
    for (const Addend& addend : addends) {
        if (addend.coefficient == int_min) throw_undecided(overflow_reason);
        if (content != 1) content = common_divisor(content, addend.coefficient);
        Congruence term{0, addend.coefficient};
        for (const Atom* atom : addend.monomial->atoms) {
            include(poly.summary, atom->summary);
            if (poly.congruence.modulus != 1) term = term * atom->congruence;
        }
        if (poly.congruence.modulus != 1) poly.congruence = poly.congruence + term;
        poly.linear = poly.linear && addend.monomial->linear() != nullptr;
    }
    poly.content = static_cast<Int>(addends[0].coefficient < 0 ? -content : content);
    if (poly.content != 1) {
        std::vector<Addend> reduced(addends.begin(), addends.end());
        for (Addend& addend : reduced) addend.coefficient /= poly.content;
        poly.primitive = this->poly(reduced);
    }
    poly.addends = tables_->copy(addends);
    poly.id = static_cast<std::uint32_t>(tables_->polys.size());
    Poly& kept = tables_->keep(poly);
    if (kept.primitive == nullptr) kept.primitive = &kept;
    return *tables_->polys.insert(&kept).first;
}

const Formula* Context::literal(Formula::Kind kind, const Poly* poly, Interval interval) {
    return tables_->intern({.kind = kind, .context = this, .poly = poly, .interval = interval});
}

const Formula* Context::junction(Formula::Kind kind, std::span<const Formula* const> operands) {
    return tables_->intern({.kind = kind, .context = this, .operands = operands});
}

Context::Expansion& Context::expansion_of(const Poly& poly) {
    std::vector<Expansion*>& expansions = tables_->expansions;
    if (expansions.size() <= poly.id) expansions.resize(tables_->polys.size());
    if (expansions[poly.id] == nullptr) expansions[poly.id] = &tables_->keep(Expansion{});
    return *expansions[poly.id];
}

const Context::Result* Context::recall(const Key& key) const {
    const auto found = tables_->results.find(key);
    return found == tables_->results.end() ? nullptr : &found->second;
}

void Context::remember(const Key& key, const Result& result) {
    if (!forgetful) tables_->results.emplace(key, result);
}

}  // namespace shapeproof::core
