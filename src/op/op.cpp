#include "op/op.h"

#include "op/reasons.h"

namespace shapeproof::core {
namespace {

bool is_present(std::span<const ValueId> values, Int index) {
    return index >= 0 && index < static_cast<Int>(values.size()) && values[static_cast<std::size_t>(index)] != absent;
}

template <class T>
List<T> list_of(const Attribute& attribute) {
    const auto items = attribute.as<T>();
    return {items.begin(), items.end()};
}

}  // namespace

bool Op::has_input(Int index) const { return is_present(node_->inputs, index); }
bool Op::has_output(Int index) const { return is_present(node_->outputs, index); }

const Shape& Op::shape(Int index) { return input(index).shape(); }

const Shape& Op::shape(Int index, Int rank, Phrase at) {
    const Shape& dims = shape(index);
    require(dims.count() == rank, at, index, rank, dims.count());
    return dims;
}

Dim Op::scalar(Int index, Phrase at) {
    const Tensor& tensor = input(index);
    if (tensor.elements && tensor.elements->size() == 1) return (*tensor.elements)[0];
    const Dim count = product(tensor.shape());
    require(count == 1, at, index, count);
    if (count.is_constant()) return elements(index)[0];
    const ElementBounds bounds = tensor.bounds.value_or(ElementBounds{int_min, int_max});
    return bounds.attained ? bounds.least : number_from(tensor, bounds.least, bounds.greatest);
}

Int Op::constant(Dim dim) {
    if (!dim.is_constant()) dim = simplify(dim);
    if (dim.is_constant()) return dim.offset();
    constexpr Int most_values = 16;
    const Interval values = bounds(dim);
    if (!values.has_lo() || !values.has_hi() || Wide{values.hi} - values.lo >= most_values) {
        give_up("a number that must be constant, such as an axis or a rank, is not known");
    }
    for (Int value = values.lo; value < values.hi; ++value) {
        if (branch(dim == value)) return value;
    }
    return values.hi;
}

Ints Op::constants(const Shape& dims) {
    Ints numbers;
    numbers.reserve(dims.size());
    for (const Dim dim : dims) numbers.push_back(constant(dim));
    return numbers;
}

const Attribute* Op::attribute(std::string_view name) const {
    for (const Attribute& attribute : node_->attributes) {
        if (attribute.name == name) return &attribute;
    }
    return nullptr;
}

const Attribute& Op::attribute_of_kind(std::string_view name, Attribute::Kind kind, bool single) {
    const Attribute* found = attribute(name);
    const bool is_list = kind <= Attribute::Kind::strings;
    if (found != nullptr && (found->kind == kind || (is_list && found->count == 0)) && (!single || found->count == 1))
        return *found;
    const std::string message =
        "the attribute " + std::string(name) + (found == nullptr ? " is missing" : " has the wrong type");
    require(false, message.c_str());
    give_up(message);
}

Int Op::integer(std::string_view name) { return attribute_of_kind(name, Attribute::Kind::integers, true).as<Int>()[0]; }
Int Op::integer(std::string_view name, Int fallback) {
    if (has(name)) return integer(name);
    if (parts_.defaults_used != nullptr) parts_.defaults_used->emplace(name, fallback);
    return fallback;
}
Ints Op::integers(std::string_view name) {
    return list_of<Int>(attribute_of_kind(name, Attribute::Kind::integers, false));
}
Ints Op::integers(std::string_view name, Ints fallback) { return has(name) ? integers(name) : std::move(fallback); }

double Op::real(std::string_view name, double fallback) {
    const Attribute* found = attribute(name);
    if (found == nullptr) return fallback;
    if (found->kind == Attribute::Kind::integers) return static_cast<double>(integer(name));
    return attribute_of_kind(name, Attribute::Kind::reals, true).as<double>()[0];
}

List<double> Op::reals(std::string_view name) {
    const Attribute* found = attribute(name);
    if (found == nullptr) return {};
    if (found->kind != Attribute::Kind::integers)
        return list_of<double>(attribute_of_kind(name, Attribute::Kind::reals, false));
    List<double> numbers;
    for (const Int number : found->as<Int>()) numbers.push_back(static_cast<double>(number));
    return numbers;
}

std::string_view Op::text(std::string_view name) {
    return attribute_of_kind(name, Attribute::Kind::strings, true).as<std::string_view>()[0];
}
std::string_view Op::text(std::string_view name, std::string_view fallback) {
    return has(name) ? text(name) : fallback;
}

List<std::string_view> Op::texts(std::string_view name) {
    if (!has(name)) return {};
    return list_of<std::string_view>(attribute_of_kind(name, Attribute::Kind::strings, false));
}

const Literal& Op::literal(std::string_view name) {
    return *static_cast<const Literal*>(attribute_of_kind(name, Attribute::Kind::literal, false).data);
}

BlockId Op::block(std::string_view name) {
    return attribute_of_kind(name, Attribute::Kind::block, false).as<BlockId>()[0];
}

void Op::require_within(const Tensor& indices, Dim lo, Dim hi, Phrase phrase, Cond applies) {
    const auto check = [&](Dim element) {
        require(implies(applies, lo <= element && element <= hi), phrase, lo, hi, element);
    };
    constexpr Int most_checked_singly = 8;
    if (indices.elements && indices.elements->count() <= most_checked_singly) {
        for (const Dim element : *indices.elements) check(element);
        return;
    }
    for (const Dim dim : indices.shape()) applies = applies && dim != 0;
    if (proves(!applies)) return;
    const ElementBounds bounds = element_bounds_of(indices).value_or(ElementBounds{int_min, int_max});
    if (bounds.attained) {
        check(bounds.least);
        check(bounds.greatest);
    } else if (!proves(implies(applies, lo <= bounds.least && bounds.greatest <= hi))) {
        // The bounds of an empty tensor may cross, but those of a symbol must not.
        const bool may_cross =
            !bounds.least.is(int_min) && !bounds.greatest.is(int_max) && !proves(bounds.least <= bounds.greatest);
        const Dim element =
            number_from(indices, bounds.least, may_cross ? max(bounds.least, bounds.greatest) : bounds.greatest);
        // Whatever the element is, there must be a value for it.
        require(implies(applies, max(lo, bounds.least) <= min(hi, bounds.greatest)), phrase, lo, hi, element);
        check(element);
    }
}

Int Op::axis(Int axis, Int rank, Phrase at) {
    require(axis >= -rank && axis < rank, at, axis, rank);
    return axis < 0 ? axis + rank : axis;
}

void Op::give_up(std::string_view reason) {
    inexact(reason, true);
    throw_undecided(already_reported);
}

Dim Op::number_from(const Tensor& tensor, Dim lo, Dim hi) {
    if (tensor.origin == Origin::data) return symbols().data_dependent(lo, hi);
    return symbols().unknown_number(untracked_contents, lo, hi, {});
}

void Op::output(Int index, Shape shape, ElementType type) { output(index, Tensor(type, std::move(shape))); }
void Op::output(Int index, Shape shape) { output(index, std::move(shape), input(0).type); }

}  // namespace shapeproof::core
