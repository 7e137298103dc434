#include "rules/aten/guard.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

#include "rules/aten/layout.h"
#include "rules/aten/numbers.h"
#include "rules/values/real.h"

namespace shapeproof::core::aten {
namespace {

/// Python's own limit on nested parentheses.
constexpr int deepest_guard = 200;

struct Infix {
    std::string_view sign;
    std::string_view function;
    int binding;
};

constexpr int comparison_binding = 1;
constexpr int prefix_binding = 7;
/// A sign comes before any that it starts with.
constexpr std::array<Infix, 17> infixes{{{"**", "pow", 8},
                                         {"//", "floordiv", 6},
                                         {"<<", "lshift", 4},
                                         {">>", "rshift", 4},
                                         {"==", "eq", 1},
                                         {"!=", "ne", 1},
                                         {"<=", "le", 1},
                                         {">=", "ge", 1},
                                         {"<", "lt", 1},
                                         {">", "gt", 1},
                                         {"|", "or_", 2},
                                         {"&", "and_", 3},
                                         {"+", "add", 5},
                                         {"-", "sub", 5},
                                         {"*", "mul", 6},
                                         {"/", "truediv", 6},
                                         {"%", "mod", 6}}};

/// Precedence climbing, which evaluates as it goes. `reached` is where Python would evaluate the part at hand.
class GuardReader {
public:
    GuardReader(Op& op, std::string_view code, const List<Tensor>& inputs) : op_(op), rest_(code), inputs_(inputs) {}

    Cond whole() {
        const Number value = disjunction(true);
        skip_blanks();
        if (!rest_.empty()) unreadable();
        return truth_of(op_, value);
    }

private:
    [[noreturn]] void unreadable() { op_.give_up("the guard has Python code that shapeproof doesn't follow"); }

    void skip_blanks() { rest_.remove_prefix(std::min(rest_.find_first_not_of(" \n"), rest_.size())); }

    bool accept(std::string_view text) {
        skip_blanks();
        if (!rest_.starts_with(text)) return false;
        rest_.remove_prefix(text.size());
        return true;
    }

    void expect(std::string_view text) {
        if (!accept(text)) unreadable();
    }

    Number applied(std::string_view function, const List<Number>& operands, Cond reached) {
        const std::optional<Number> result = apply_function(op_, function, operands, reached);
        if (!result) unreadable();
        return *result;
    }

    Number disjunction(Cond reached) {
        Number value = conjunction(reached);
        while (accept("or ")) {
            const Cond settled = truth_of(op_, value);
            value = either(settled, value, conjunction(reached && !settled));
        }
        return value;
    }

    Number conjunction(Cond reached) {
        Number value = negation(reached);
        while (accept("and ")) {
            const Cond goes_on = truth_of(op_, value);
            value = either(goes_on, negation(reached && goes_on), value);
        }
        return value;
    }

    Number either(Cond condition, const Number& then, const Number& otherwise) {
        const auto is_truth = [](const Number& a) {
            return !a.real && a.whole.range().lo >= 0 && a.whole.range().hi <= 1;
        };
        if (!is_truth(then) || !is_truth(otherwise))
            return applied("ite", {{select(condition, 1, 0)}, then, otherwise}, true);
        const Cond yes = then.whole != 0;
        const Cond no = otherwise.whole != 0;
        return {select(yes.is(condition) ? yes || no : condition && yes, 1, 0)};
    }

    Number negation(Cond reached) {
        bool is_negated = false;
        bool has_any = false;
        for (; accept("not "); has_any = true) is_negated = !is_negated;
        Number value = operation(comparison_binding, reached);
        if (!has_any) return value;
        return {select(truth_of(op_, value), is_negated ? 0 : 1, is_negated ? 1 : 0)};
    }

    const Infix* accept_infix(int least_binding) {
        skip_blanks();
        const auto* found =
            std::ranges::find_if(infixes, [&](const Infix& infix) { return rest_.starts_with(infix.sign); });
        if (found == infixes.end() || found->binding < least_binding) return nullptr;
        rest_.remove_prefix(found->sign.size());
        return found;
    }

    Number operation(int least_binding, Cond reached) {
        if (++depth_ > deepest_guard) unreadable();
        Number value = accept("-") ? applied("neg", {operation(prefix_binding, reached)}, reached) : atom(reached);
        std::optional<Number> compared_last;
        while (const Infix* infix = accept_infix(least_binding)) {
            const Cond so_far = compared_last ? truth_of(op_, value) : true;
            const Number right =
                operation(infix->sign == "**" ? prefix_binding : infix->binding + 1, reached && so_far);
            value = applied(infix->function, {compared_last.value_or(value), right}, reached);
            if (infix->binding != comparison_binding) continue;
            value = {select(so_far && truth_of(op_, value), 1, 0)};
            compared_last = right;
        }
        --depth_;
        return value;
    }

    Number atom(Cond reached) {
        if (accept("(")) {
            const Number value = disjunction(reached);
            expect(")");
            return value;
        }
        if (accept("$")) return input(reached);
        if (accept("True")) return {1};
        if (accept("False")) return {0};
        if (!rest_.empty() && std::isdigit(static_cast<unsigned char>(rest_[0])) != 0) return literal();
        if (!accept("math.")) accept("torch.");
        const std::string_view function = rest_.substr(0, rest_.find('('));
        rest_.remove_prefix(function.size());
        expect("(");
        List<Number> operands{disjunction(reached)};
        while (accept(",")) operands.push_back(disjunction(reached));
        expect(")");
        return applied(function, operands, reached);
    }

    Int integer() {
        Int value = 0;
        const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
        if (error != std::errc() || value < 0) unreadable();
        rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
        return value;
    }

    Number literal() {
        const std::size_t digits = rest_.find_first_not_of("0123456789");
        if (digits == std::string_view::npos || (rest_[digits] != '.' && rest_[digits] != 'e')) return {integer()};
        double value = 0;
        const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
        if (error != std::errc()) unreadable();
        rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
        return {0, real_constant(value, ElementType::f64)};
    }

    Number input(Cond reached) {
        const Tensor& x = inputs_[integer()];
        const bool is_stride = accept(".stride()[");
        if (!is_stride && !accept(".size()[")) {
            if (!x.elements || x.rank() != 0) unreadable();
            return {(*x.elements)[0]};
        }
        const Int axis = integer();
        expect("]");
        op_.require(!reached || axis < x.rank(), "the input must have an axis {}, but has rank {}", axis, x.rank());
        if (axis >= x.rank()) return {0};
        if (!is_stride) return {x.dims[axis]};
        if (x.layout) unreadable();
        op_.take_for_granted(dense_inputs);
        Dim stride = 1;
        for (const Dim dim : x.dims.from(axis + 1)) stride *= max(dim, 1);
        return {stride};
    }

    Op& op_;
    std::string_view rest_;
    const List<Tensor>& inputs_;
    int depth_ = 0;
};

}  // namespace

Cond guard_condition(Op& op, std::string_view code, const List<Tensor>& inputs) {
    return GuardReader(op, code, inputs).whole();
}

}  // namespace shapeproof::core::aten
