#include "api/custom_rule.h"

#include "api/access.h"
#include "dim/print.h"
#include "graph/build.h"
#include "shapeproof/error.h"
#include "support/text.h"

namespace shapeproof::core {
namespace {

/// Hands a node's dims to a user's function under names, so that nothing is lost in printing them.
class NamedOp final : public CustomOp {
public:
    explicit NamedOp(Op& op) : op_(op), bindings_(op) {}
    NamedOp(const NamedOp&) = delete;
    NamedOp& operator=(const NamedOp&) = delete;
    ~NamedOp() = default;

private:
    using PublicDim = shapeproof::Dim;
    using PublicShape = shapeproof::Shape;

    [[nodiscard]] int input_count() const override { return static_cast<int>(op_.input_count()); }
    [[nodiscard]] bool has_input(int index) const override { return op_.has_input(index); }
    PublicShape shape(int index) override { return named(op_.shape(index)); }
    PublicShape shape(int index, int rank) override { return named(op_.shape(index, rank)); }
    PublicShape elements(int index) override { return named(op_.elements(index)); }

    Int integer(std::string_view name, std::optional<Int> fallback) override {
        return fallback ? op_.integer(name, *fallback) : op_.integer(name);
    }
    std::string text(std::string_view name, std::optional<std::string_view> fallback) override {
        return std::string(fallback ? op_.text(name, *fallback) : op_.text(name));
    }
    std::vector<Int> integers(std::string_view name) override { return op_.integers(name, {}); }

    void require(const Condition& condition, const std::string& message, const PublicShape& shown) override {
        Shape dims;
        // They may divide by what the condition is yet to show nonzero.
        for (const PublicDim& dim : shown) dims.push_back(lower_dim(*Access::term(dim), bindings_).value);
        bindings_.require(*Access::term(condition), message, dims);
    }

    PublicDim data_dependent(const PublicDim& least, const PublicDim& greatest) override {
        return named(bindings_.data_dependent(*Access::term(least), *Access::term(greatest)));
    }

    void output(int index, const PublicShape& shape, std::string_view type) override {
        const std::optional<ElementType> element = type.empty() ? ElementType::unknown : element_type_named(type);
        if (!element) throw Error("there is no element type " + support::in_quotes(type));
        Shape dims;
        for (const PublicDim& dim : shape) dims.push_back(bindings_.value(*Access::term(dim)));
        bindings_.output(index, dims, *element);
    }

    PublicDim named(Dim dim) {
        if (dim.is_constant()) return dim.offset();
        const std::string name = "_dim" + std::to_string(count_++);
        bindings_.bind(name, dim);
        return PublicDim::symbol(name);
    }

    PublicShape named(const Shape& dims) {
        PublicShape shape;
        for (const Dim dim : dims) shape.push_back(named(dim));
        return shape;
    }

    Op& op_;
    Bindings bindings_;
    std::size_t count_ = 0;
};

}  // namespace

AnyRule CustomRule::find(const Rules& rules, const Operator& op) {
    const CustomRule* newest = nullptr;
    for (const auto& rule : rules.rules_) {
        // Paddle has no opsets.
        const bool serves =
            rule->domain == op.domain && rule->type == op.type && rule->since <= std::max(op.version, 1);
        if (serves && (newest == nullptr || newest->since < rule->since)) newest = rule.get();
    }
    return newest != nullptr ? newest->apply : AnyRule();
}

void CustomRule::add(Rules& rules, std::string_view op, int since, AnyRule apply) {
    const Operator spelled = operator_spelled(op);
    if (spelled.type.empty()) throw Error("the op " + support::in_quotes(op) + " has no name");
    if (since < 1) throw Error("an opset is at least 1, not " + std::to_string(since));
    for (const auto& rule : rules.rules_) {
        if (rule->domain == spelled.domain && rule->type == spelled.type && rule->since == since)
            throw Error("the op " + support::in_quotes(op) + " has a rule for opset " + std::to_string(since) +
                        " already");
    }
    rules.rules_.push_back(std::make_shared<const CustomRule>(
        CustomRule{std::string(spelled.domain), std::string(spelled.type), since, std::move(apply)}));
}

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
    constexpr std::size_t most_shown = 8;
    shown.resize(most_shown);
    op_.require(condition, message.c_str(), shown[0], shown[1], shown[2], shown[3], shown[4], shown[5], shown[6],
                shown[7]);
}

Dim Bindings::data_dependent(const Term& least, const Term& greatest) {
    const Dim lo = value(least);
    const Dim hi = value(greatest);
    if (!lo.is(int_min) && !hi.is(int_max)) op_.require(lo <= hi, "there must be a number from {} to {}", lo, hi);
    return op_.data_dependent(lo, hi);
}

void Bindings::output(Int index, const Shape& dims, ElementType type) {
    for (Int axis = 0; axis < dims.count(); ++axis)
        op_.require(dims[axis] >= 0, "axis {} of output {} must not be negative, but is {}", axis, index, dims[axis]);
    op_.output(index, dims, type == ElementType::unknown && op_.has_input(0) ? op_.input(0).type : type);
}

}  // namespace shapeproof::core

namespace shapeproof {

void Rules::add(std::string_view op, std::function<void(CustomOp&)> rule, int since) {
    if (!rule) throw Error("the rule for " + support::in_quotes(op) + " is empty");
    core::CustomRule::add(*this, op, since, [own = std::move(rule)](core::Op& node) {
        try {
            core::NamedOp named(node);
            own(named);
        } catch (const std::exception& error) {
            node.give_up(error.what());
        }
    });
}

}  // namespace shapeproof
