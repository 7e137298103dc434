#include "rules/aten/numbers.h"

#include <algorithm>

#include "rules/aten/families.h"
#include "rules/aten/layout.h"
#include "rules/shape/checks.h"
#include "rules/values/contents.h"
#include "rules/values/elementwise/scalar.h"
#include "rules/values/real.h"

namespace shapeproof::core::aten {
namespace {

constexpr ElementType python_float = ElementType::f64;

Real as_real(const Number& value) { return value.real.value_or(real_of(value.whole, python_float)); }
Number from_truth(Cond condition) { return {indicator(condition)}; }
bool is_truth(Op& op, Dim value) { return op.proves(value >= 0 && value <= 1); }

std::optional<Number> of_one(Op& op, std::string_view name, const Number& a, Cond reached) {
    const auto on_real = [&](RealUnary operation) { return real_unary(operation, as_real(a), python_float); };
    if (name == "pos") return a;
    if (name == "neg") return a.real ? Number{0, on_real(RealUnary::negate)} : Number{-a.whole};
    if (name == "abs") return a.real ? Number{0, on_real(RealUnary::abs)} : Number{abs(a.whole)};
    if (name == "not") return from_truth(!truth_of(op, a));
    if (name == "float") return Number{0, as_real(a)};
    if (name == "int" || name == "trunc" || name == "cast_symbool_to_symint_guardless")
        return a.real ? Number{truncated(op, *a.real)} : a;
    if (name == "floor") return a.real ? Number{floored(op, *a.real)} : a;
    if (name == "ceil") return a.real ? Number{truncated(op, on_real(RealUnary::ceil))} : a;
    if (name == "round") return a.real ? Number{truncated(op, on_real(RealUnary::round))} : a;
    if (name != "sqrt") return std::nullopt;
    const Cond has_root = a.real ? real_compare(op, RealOrder::greater_equal, *a.real, {}) : a.whole >= 0;
    op.require(implies(reached, has_root), "a square root needs a number that isn't negative");
    return Number{0, on_real(RealUnary::sqrt)};
}

std::optional<Cond> compared(Op& op, std::string_view name, const Number& a, const Number& b) {
    const auto holds = [&](RealOrder order, Cond on_integers) {
        return a.real || b.real ? real_compare(op, order, as_real(a), as_real(b)) : on_integers;
    };
    if (name == "eq") return holds(RealOrder::equal, a.whole == b.whole);
    if (name == "ne") return !holds(RealOrder::equal, a.whole == b.whole);
    if (name == "lt") return holds(RealOrder::less, a.whole < b.whole);
    if (name == "le") return holds(RealOrder::less_equal, a.whole <= b.whole);
    if (name == "gt") return holds(RealOrder::greater, a.whole > b.whole);
    if (name == "ge") return holds(RealOrder::greater_equal, a.whole >= b.whole);
    return std::nullopt;
}

std::optional<Dim> of_integers(Op& op, std::string_view name, Dim a, Dim b) {
    if (name == "add") return a + b;
    if (name == "sub") return a - b;
    if (name == "mul") return a * b;
    if (name == "floordiv") return floor_div(a, b);
    if (name == "mod") return floor_mod(a, b);
    if (name == "max") return max(a, b);
    if (name == "min") return min(a, b);
    if ((name == "and_" || name == "or_") && is_truth(op, a) && is_truth(op, b))
        return indicator(name == "and_" ? a != 0 && b != 0 : a != 0 || b != 0);
    if (name == "and_" || name == "or_")
        return integer_binary(name == "and_" ? Binary::bitwise_and : Binary::bitwise_or, a, b);
    constexpr Int widest_shift = 62;
    if (!b.is_constant() || b.offset() < 0 || b.offset() > widest_shift) return std::nullopt;
    if (name == "lshift") return a * (Int{1} << b.offset());
    if (name == "rshift") return floor_div(a, Int{1} << b.offset());
    if (name == "pow") return product(Shape(static_cast<std::size_t>(b.offset()), a));
    return std::nullopt;
}

std::optional<Number> of_two(Op& op, std::string_view name, const Number& a, const Number& b, Cond reached) {
    if (const std::optional<Cond> truth = compared(op, name, a, b)) return from_truth(*truth);
    if (name == "floordiv" || name == "mod" || name == "truediv")
        op.require(implies(reached, truth_of(op, b)), "a divisor must not be 0");
    if (!a.real && !b.real && name != "truediv") {
        const std::optional<Dim> whole = of_integers(op, name, a.whole, b.whole);
        return whole ? std::optional(Number{*whole}) : std::nullopt;
    }
    using enum RealBinary;
    const std::initializer_list<std::pair<std::string_view, RealBinary>> operations{
        {"add", add}, {"sub", subtract}, {"mul", multiply}, {"truediv", divide},
        {"max", max}, {"min", min},      {"pow", power}};
    const auto* found = std::ranges::find(operations, name, &std::pair<std::string_view, RealBinary>::first);
    if (found == operations.end()) return std::nullopt;
    if (found->second == power && !constant_of(as_real(a)).has_value() && range_of(as_real(a), &op).lo <= 0)
        op.inexact("Python may refuse a power of a number that isn't positive", reached);
    return Number{0, real_binary(found->second, as_real(a), as_real(b), python_float)};
}

std::string_view without_prefix(std::string_view name) {
    if (name.starts_with('_')) name.remove_prefix(1);
    return name.starts_with("sym_") ? name.substr(4) : name;
}

void python_function(Op& op) {
    List<Number> operands;
    // The file names a function's parameters as Python does.
    for (const char* name : {"a", "x", "b", "t", "f", "number"}) {
        if (!has_argument(op, name)) continue;
        const Tensor value = tensor(op, name);
        if (!is_number(op, name)) op.give_up("the rule takes Python numbers, and not tensors");
        // A float from a tensor's contents.
        if (is_float(value.type) && !value.reals) return give_shape(op, 0, {});
        operands.push_back(value.reals ? Number{0, (*value.reals)[0]} : Number{number(op, name)});
    }
    const std::optional<Number> result = apply_function(op, op.type(), operands);
    if (!result) op.give_up("the rule doesn't follow this function on such numbers");
    Tensor scalar(result->real ? python_float : result_type(op, ElementType::i64), {});
    if (result->real) scalar.reals = List<Real>{*result->real};
    if (!result->real) scalar.elements = Shape{result->whole};
    give(op, 0, std::move(scalar));
}

void give_number(Op& op, Dim value) { give(op, 0, integer_tensor(result_type(op, ElementType::i64), {}, {value})); }

void input_number(Op& op) {
    const Tensor given = op.input(0);
    give_number(op, given.elements ? (*given.elements)[0] : op.symbols().input_symbol(op.text("symbol")));
}

void sym_size(Op& op) {
    const Shape dims = shape(op, "self");
    give_number(op, dims[op.axis(fixed(op, "dim"), dims.count())]);
}

void sym_numel(Op& op) { give_number(op, product(shape(op, "self"))); }

/// A number about the memory of `x` that is known only where `known` holds.
void give_memory_fact(Op& op, Cond known, Dim value, Dim greatest) {
    if (op.proves(known)) return give_number(op, value);
    give_number(op, select(known, value, op.symbols().unknown_number("it depends on strides", 0, greatest, {})));
}

void sym_stride(Op& op) {
    const Tensor x = tensor(op, "self");
    const Int axis = op.axis(fixed(op, "dim"), x.rank());
    const List<Shape> strides = possible_strides(op, x);
    if (strides.empty()) return give_memory_fact(op, false, 0, int_max);
    give_memory_fact(op, !doubt_of(x) && has_elements(x.dims) && x.dims[axis] != 1, strides[0][axis], int_max);
}

void sym_storage_offset(Op& op) { give_memory_fact(op, false, 0, int_max); }

void sym_is_contiguous(Op& op) {
    const Tensor x = tensor(op, "self");
    const List<Shape> strides = possible_strides(op, x);
    if (strides.empty() || fixed(op, "memory_format", 1) != 1) return give_memory_fact(op, false, 0, 1);
    give_memory_fact(op, !doubt_of(x), indicator(is_row_major(x.dims, strides[0]) || is_empty(x.dims)), 1);
}

void item(Op& op) {
    const Tensor x = tensor(op, "self");
    const Dim count = product(x.shape());
    if (base_name(op) == "item") op.require(count == 1, "the tensor must have one element, but has {}", count);
    op.require(count >= 1, "the tensor must have an element");
    Tensor scalar(is_float(x.type) ? python_float : result_type(op, ElementType::i64), {});
    if (x.reals) {
        scalar.reals = List<Real>{real_cast((*x.reals)[0], python_float)};
    } else if (is_integer(x.type) || x.type == ElementType::boolean) {
        const ElementBounds any{x.type == ElementType::boolean ? 0 : int_min,
                                x.type == ElementType::boolean ? 1 : int_max};
        const ElementBounds bounds = x.bounds.value_or(any);
        scalar.elements = Shape{x.elements      ? (*x.elements)[0]
                                : bounds.affine ? bounds.first
                                                : op.number_from(x, bounds.least, bounds.greatest)};
    }
    give(op, 0, std::move(scalar));
}

}  // namespace

Cond truth_of(Op& op, const Number& value) {
    return value.real ? !real_compare(op, RealOrder::equal, *value.real, {}) : value.whole != 0;
}

std::optional<Number> apply_function(Op& op, std::string_view name, const List<Number>& operands, Cond reached) {
    name = without_prefix(name);
    if (operands.count() == 1) return of_one(op, name, operands[0], reached);
    if (name == "ite" && operands.count() == 3) {
        const Cond condition = truth_of(op, operands[0]);
        if (!operands[1].real && !operands[2].real)
            return Number{select(condition, operands[1].whole, operands[2].whole)};
        return Number{0, real_select(condition, as_real(operands[1]), as_real(operands[2]))};
    }
    if (operands.empty() || (operands.count() > 2 && name != "max" && name != "min")) return std::nullopt;
    std::optional<Number> result = operands[0];
    for (Int i = 1; result && i < operands.count(); ++i) result = of_two(op, name, *result, operands[i], reached);
    return result;
}

void register_numbers(Ops& ops) {
    ops.add_in("_operator", "add sub mul floordiv truediv mod pow neg pos eq ne lt le gt ge and_ or_ lshift rshift",
               python_function)
        .pure();
    ops.add_in("torch", "sym_int sym_float sym_ite sym_max sym_min sym_not sym_sqrt _sym_sqrt", python_function).pure();
    ops.add_in("math", "trunc floor ceil", python_function).pure();
    ops.add_in("pt2", "number", input_number).pure();
    ops.add("sym_size.int", sym_size).pure();
    ops.add("sym_numel", sym_numel).pure();
    ops.add("sym_stride.int", sym_stride);
    ops.add("sym_storage_offset", sym_storage_offset);
    ops.add("sym_is_contiguous", sym_is_contiguous);
    ops.add("item _local_scalar_dense", item).pure();
}

}  // namespace shapeproof::core::aten
