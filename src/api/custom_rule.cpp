#include "api/custom_rule.h"

#include "api/access.h"
#include "custom/bindings.h"
#include "dialects/list.h"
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
        // A dialect without opsets has version 0.
        const bool serves =
            rule->domain == op.domain && rule->type == op.type && rule->since <= std::max(op.version, 1);
        if (serves && (newest == nullptr || newest->since < rule->since)) newest = rule.get();
    }
    return newest != nullptr ? newest->apply : AnyRule();
}

void CustomRule::add(Rules& rules, std::string_view op, int since, AnyRule apply) {
    const Operator spelled = operator_spelled(op, builtin_dialects());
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
