#include "custom/bindings.h"

#include "support/text.h"

namespace shapeproof::core {

Dim Bindings::symbol(const std::string& name) {
    const auto found = dims_.find(name);
    if (found == dims_.end())
        op_.give_up("its rule uses " + support::in_quotes(name) + ", which is no dim of the node");
    return found->second;
}

Shape Bindings::shape(const std::string& value) {
    const auto found = inputs_.find(value);
    if (found == inputs_.end())
        op_.give_up("its rule uses " + support::in_quotes(value) + ", which is no input of the node");
    return op_.shape(found->second);
}

template <class Lower>
auto Bindings::lowered(const Term& term, Lower lower) {
    try {
        return lower(term, *this);
    } catch (const MissingAxis& missing) {
        require(false, missing.value + " must have an axis {}, but has rank {}", {missing.axis, missing.rank});
        op_.give_up("an input lacks an axis");
    }
}

Dim Bindings::value(const Term& term) {
    const Lowered<Dim> result = lowered(term, lower_dim);
    op_.require(result.defined, "a divisor must not be 0");
    return result.value;
}

void Bindings::require(const Term& condition, const std::string& message, const Shape& shown) {
    const Lowered<Cond> result = lowered(condition, lower_cond);
    require(result.defined && result.value, message, shown);
}

void Bindings::require(Cond condition, const std::string& message, Shape shown) {
    shown.resize(most_shown);
    op_.require(condition, message.c_str(), shown[0], shown[1], shown[2], shown[3], shown[4], shown[5], shown[6],
                shown[7]);
}

Dim Bindings::data_dependent(const Term& least, const Term& greatest) {
    const Dim lo = value(least);
    const Dim hi = value(greatest);
    if (!lo.is(int_min) && !hi.is(int_max)) op_.require(lo <= hi, "there must be a number from {} to {}", lo, hi);
    return op_.symbols().data_dependent(lo, hi);
}

void Bindings::output(Int index, const Shape& dims, ElementType type) {
    for (Int axis = 0; axis < dims.count(); ++axis)
        op_.require(dims[axis] >= 0, "axis {} of output {} must not be negative, but is {}", axis, index, dims[axis]);
    op_.output(index, dims, type == ElementType::unknown && op_.has_input(0) ? op_.input(0).type : type);
}

}  // namespace shapeproof::core
