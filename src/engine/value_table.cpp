#include "engine/value_table.h"

#include <algorithm>
#include <bit>
#include <boost/unordered/unordered_flat_set.hpp>
#include <forward_list>

#include "dim/arithmetic.h"
#include "op/identity.h"
#include "support/large_pages.h"

namespace shapeproof::core {
namespace {

template <class AnyTensor, class Visit>
void each_dim(AnyTensor& tensor, Visit& visit) {
    const auto each = [&](auto& dims) {
        for (auto& dim : dims) visit(dim);
    };
    each(tensor.dims);
    if (tensor.elements) each(*tensor.elements);
    if (auto& bounds = tensor.bounds) {
        for (auto* dim : {&bounds->least, &bounds->greatest, &bounds->first}) visit(*dim);
        for (auto* dims : {&bounds->steps, &bounds->column_least, &bounds->column_greatest}) each(*dims);
    }
    if (tensor.kind == ValueKind::tensor) return;
    visit(tensor.length);
    if (auto& cut = tensor.cut) {
        visit(cut->chunk);
        visit(cut->total);
    }
    for (auto& item : tensor.items) each_dim(item, visit);
}

std::size_t hash_of(const Tensor& tensor) {
    std::size_t seed =
        mix(static_cast<std::size_t>(tensor.type), reinterpret_cast<std::uintptr_t>(tensor.derivation.get()));
    auto add = [&](Dim dim) { seed = mix(seed + reinterpret_cast<std::uintptr_t>(dim.poly()) + 1, dim.offset()); };
    each_dim(tensor, add);
    if (!tensor.reals) return seed;
    for (const Real& real : *tensor.reals) {
        seed = mix(seed + reinterpret_cast<std::uintptr_t>(real.expression.get()),
                   std::bit_cast<std::uint64_t>(real.constant));
    }
    return seed;
}

bool same_layout(const Tensor& a, const Tensor& b) {
    return a.kind == b.kind && a.ranked == b.ranked && a.dims.size() == b.dims.size() && a.uniform == b.uniform &&
           a.varying_axes == b.varying_axes && a.surely_varies == b.surely_varies &&
           std::equal(a.items.begin(), a.items.end(), b.items.begin(), b.items.end(), same_layout);
}

/// Shapes of different ranks stay apart, like the tensors that they describe: merging would lose their elements.
bool mergeable(const Tensor& a, const Tensor& b) {
    const auto differ = [](const auto& x, const auto& y) { return x && y && x->size() != y->size(); };
    return same_layout(a, b) && !differ(a.elements, b.elements) && !differ(a.reals, b.reals);
}

Shape chosen(Cond condition, const Shape& a, const Shape& b) {
    Shape dims;
    for (Int i = 0; i < a.count(); ++i) dims.push_back(select(condition, a[i], b[i]));
    return dims;
}

/// The strides that a tensor may have.
List<Shape> possible_strides(const Tensor& tensor) {
    if (tensor.layout) return tensor.layout->strides;
    Shape strides(tensor.dims.size(), 1);
    for (Int axis = strides.count() - 1; axis > 0; --axis) strides[axis - 1] = strides[axis] * tensor.dims[axis];
    return {strides};
}

std::shared_ptr<const MemoryLayout> chosen_layout(Cond condition, const Tensor& a, const Tensor& b) {
    if (identical(a.layout, b.layout)) return a.layout;
    const List<Shape> first = possible_strides(a);
    const List<Shape> second = possible_strides(b);
    MemoryLayout layout;
    if (first.count() == 1 && second.count() == 1) layout.strides = {chosen(condition, first[0], second[0])};
    return std::make_shared<const MemoryLayout>(std::move(layout));
}

Tensor chosen(Cond condition, const Tensor& a, const Tensor& b) {
    Tensor result = a.without_contents();
    result.layout = chosen_layout(condition, a, b);
    result.dims = chosen(condition, a.dims, b.dims);
    if (a.type != b.type) result.type = ElementType::unknown;
    const bool from_data =
        a.origin == Origin::data || b.origin == Origin::data || summary_of(condition).has(SymbolKind::data);
    result.origin = from_data ? Origin::data : Origin::sizes;
    result.length = select(condition, a.length, b.length);
    for (Int i = 0; i < a.items.count(); ++i) result.items[i] = chosen(condition, a.items[i], b.items[i]);
    const bool same_shape = identical(a.dims, b.dims);
    if (same_shape && identical(a.reals, b.reals)) result.reals = a.reals;
    if (same_shape && a.elements && b.elements) {
        result.elements = chosen(condition, *a.elements, *b.elements);
    } else if (const std::optional<ElementBounds> x = element_bounds_of(a), y = element_bounds_of(b); x && y) {
        result.bounds = {select(condition, x->least, y->least), select(condition, x->greatest, y->greatest),
                         x->attained && y->attained};
    }
    return result;
}

/// What a search has, so that it need not move the tensor.
struct HashedTensor {
    const Tensor& tensor;
    std::size_t hash;
};

struct ValueHash {
    using is_transparent = void;
    std::size_t operator()(const ValueInfo* value) const { return value->hash; }
    std::size_t operator()(const HashedTensor& sought) const { return sought.hash; }
};

struct SameValue {
    using is_transparent = void;
    bool operator()(const ValueInfo* a, const ValueInfo* b) const {
        return (*this)(HashedTensor{a->tensor, a->hash}, b);
    }
    bool operator()(const HashedTensor& a, const ValueInfo* b) const {
        return a.hash == b->hash && identical(a.tensor, b->tensor);
    }
};

}  // namespace

struct ValueTable::Tables {
    std::pmr::monotonic_buffer_resource arena{support::large_page_resource()};
    /// A list never moves its items, and so wastes nothing of the arena.
    std::pmr::forward_list<ValueInfo> values{&arena};
    boost::unordered_flat_set<const ValueInfo*, ValueHash, SameValue> interned;
    std::size_t expected = 0;
};

ValueTable::ValueTable() : tables_(std::make_unique<Tables>()), unknown_(intern(Tensor())) {}
ValueTable::~ValueTable() = default;

void ValueTable::expect(std::size_t count) { tables_->expected = count; }

const ValueInfo* ValueTable::intern(Tensor&& tensor) {
    const HashedTensor sought{tensor, hash_of(tensor)};
    if (const auto found = tables_->interned.find(sought); found != tables_->interned.end()) return *found;
    // Most graphs have few shapes. One with many gets most of its room at once, as each rehash visits all entries.
    constexpr std::size_t many = 6000;
    if (tables_->interned.size() == many) tables_->interned.reserve(std::max(many, tables_->expected / 2));
    ValueInfo& value = tables_->values.emplace_front();
    value.tensor = std::move(tensor);
    value.hash = sought.hash;
    tables_->interned.insert(&value);
    return &value;
}

const ValueInfo* ValueTable::intern(Tensor&& tensor, Facts& facts) {
    auto simplify = [&](Dim& dim) {
        if (!dim.is_constant()) dim = facts.simplify(dim);
    };
    each_dim(tensor, simplify);
    const ValueInfo* value = intern(std::move(tensor));
    value->simplified_at = facts.epoch();
    value->simplified = value;
    return value;
}

const ValueInfo* ValueTable::simplified(const ValueInfo& value, Facts& facts) {
    if (value.simplified_at == facts.epoch()) return value.simplified;
    bool simple = true;
    auto test = [&](Dim dim) { simple = simple && (dim.is_constant() || facts.simplify(dim).is(dim)); };
    each_dim(value.tensor, test);
    const ValueInfo* result = simple || !value.cases.empty() ? &value : intern(Tensor(value.tensor), facts);
    for (const Case& option : value.cases) {
        const Cond condition = &option == &value.cases.back() ? Cond(true) : facts.simplify(option.condition);
        if (condition.is_true()) result = simplified(*option.value, facts);
        if (!condition.is_false()) break;
    }
    value.simplified_at = facts.epoch();
    value.simplified = result;
    return result;
}

const ValueInfo* ValueTable::merged(const std::vector<Case>& cases, Facts& facts) {
    std::vector<Case> by_rank;
    for (auto option = cases.rbegin(); option != cases.rend(); ++option) {
        const auto twin = std::find_if(by_rank.begin(), by_rank.end(), [&](const Case& other) {
            return mergeable(other.value->tensor, option->value->tensor);
        });
        if (twin == by_rank.end()) {
            by_rank.push_back(*option);
            continue;
        }
        if (twin->value != option->value)
            twin->value = intern(chosen(option->condition, option->value->tensor, twin->value->tensor), facts);
        twin->condition = twin->condition || option->condition;
    }
    if (by_rank.size() == 1) return by_rank[0].value;
    ValueInfo& split = tables_->values.emplace_front();
    split.cases.assign(by_rank.rbegin(), by_rank.rend());
    split.tensor = by_rank[0].value->tensor;
    for (const Case& option : by_rank) {
        const Tensor& other = option.value->tensor;
        split.tensor = same_layout(other, split.tensor) ? chosen(option.condition, other, split.tensor) : Tensor();
        split.tensor.type = other.type;
    }
    return simplified(split, facts);
}

}  // namespace shapeproof::core
