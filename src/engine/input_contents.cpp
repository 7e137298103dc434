#include "engine/input_contents.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "dim/syntax/lower.h"
#include "engine/symbol_table.h"
#include "graph/editor.h"
#include "graph/limits.h"
#include "graph/nesting.h"
#include "shapeproof/error.h"
#include "support/text.h"

namespace shapeproof::core {
namespace {

using Given = GivenContents::Kind;

bool holds_whole_numbers(ElementType type) { return is_integer(type) || type == ElementType::boolean; }

/// Absent unless the shape is constant and has at most `most` elements.
std::optional<Int> small_count(const Tensor& tensor, Int most) {
    if (!tensor.ranked) return std::nullopt;
    Wide count = 1;
    for (const Dim dim : tensor.dims) {
        if (!dim.is_constant()) return std::nullopt;
        count = std::min(count * dim.offset(), Wide{most} + 1);
    }
    return count <= most ? std::optional(static_cast<Int>(count)) : std::nullopt;
}

ElementBounds all_equal_to(Dim value, const Tensor& tensor) {
    return {value, value, true, tensor.ranked, value, Shape(tensor.dims.size(), 0)};
}

/// As the type stores it. Absent where that would take rounding to a type narrower than float32.
std::optional<double> stored_real(double value, ElementType type) {
    if (type == ElementType::f64) return value;
    if (type == ElementType::f32) return static_cast<float>(value);
    // Both 16-bit types hold the multiples of 1/16 up to 16, and the whole numbers up to 256.
    const double steps = std::abs(value) <= 16 ? value * 16 : value;
    const bool is_exact = bit_width(type) == 16 && std::abs(steps) <= 256 && steps == std::floor(steps);
    return is_exact ? std::optional(value) : std::nullopt;
}

std::string words_for_number(const GivenContents::Number& number) {
    const TermPtr* term = std::get_if<TermPtr>(&number);
    return term != nullptr ? to_text(**term) : fmt::format("{}", std::get<double>(number));
}

/// Fills one input's tensor, and gathers what that assumes.
class Filling final : private NameResolver {
public:
    Filling(Tensor& tensor, const std::string& input, const GivenContents& given, SymbolTable& symbols)
        : tensor_(tensor), input_(input), given_(given), symbols_(symbols) {}

    Assumption fill() {
        if (tensor_.kind != ValueKind::tensor) refuse("is no tensor, so it takes no value");
        if (!holds_whole_numbers(tensor_.type) && !is_float(tensor_.type))
            refuse(fmt::format("has the type {}, which takes no number", name_of(tensor_.type)));
        if (given_.kind == Given::listed) check_count();
        // The order of the elements in a range is up to the caller.
        tensor_.origin = given_.kind == Given::between ? Origin::data : Origin::sizes;
        if (is_float(tensor_.type)) {
            fill_reals();
        } else {
            fill_integers();
        }
        return {assumed_, words()};
    }

private:
    Dim symbol(const std::string& name) override { return symbols_.input_in_value(name); }
    Shape shape(const std::string& /*value*/) override { refuse("can't take its value from a shape; name a symbol"); }

    [[noreturn]] void refuse(const std::string& cause) const {
        throw Error("the input " + support::in_quotes(input_) + " " + cause);
    }

    void check_count() const {
        const std::optional<Int> count = small_count(tensor_, int_max - 1);
        if (!count) refuse("has no fixed shape, so its elements can't be listed; fix its shape or its symbols");
        if (*count != std::ssize(given_.numbers))
            refuse(fmt::format("has {} element{}, not {}", *count, *count == 1 ? "" : "s", given_.numbers.size()));
    }

    Dim integer(const GivenContents::Number& number) {
        const TermPtr* term = std::get_if<TermPtr>(&number);
        if (term == nullptr) {
            refuse(fmt::format("has the type {}, so write whole numbers, with no point or exponent",
                               name_of(tensor_.type)));
        }
        const Lowered<Dim> lowered = lower_dim(**term, *this);
        if (lowered.defined.is_false()) refuse("can't hold " + to_text(**term) + ", which divides by 0");
        assumed_ = assumed_ && lowered.defined;
        return lowered.value;
    }

    double real(const GivenContents::Number& number) {
        if (const double* value = std::get_if<double>(&number)) return *value;
        const std::optional<Int> value = integer(number).constant();
        if (!value) refuse("holds floats, so its value must be a constant");
        return static_cast<double>(*value);
    }

    void fill_integers() {
        const Interval values = values_of_type(tensor_.type);
        Shape numbers;
        for (const GivenContents::Number& number : given_.numbers) {
            numbers.push_back(integer(number));
            const Cond fits = tensor_.type == ElementType::i64 ? Cond(true) : within(numbers.back(), values);
            if (fits.is_false())
                refuse(fmt::format("has the type {}, which can't hold {}", name_of(tensor_.type),
                                   words_for_number(number)));
            needs_to_fit_ = needs_to_fit_ || !fits.is_true();
            assumed_ = assumed_ && fits;
        }
        if (given_.kind == Given::listed) {
            tensor_.elements = std::move(numbers);
        } else if (!numbers[0].is(numbers.back())) {
            fill_range(numbers[0], numbers[1]);
        } else if (const std::optional<Int> count = small_count(tensor_, limits::tracked_integers)) {
            tensor_.elements = Shape(static_cast<std::size_t>(*count), numbers[0]);
        } else {
            tensor_.bounds = all_equal_to(numbers[0], tensor_);
        }
    }

    void fill_range(Dim least, Dim greatest) {
        Cond is_range = least <= greatest;
        if (is_range.is_false()) refuse("is given an empty range");
        for (const Dim dim : tensor_.dims) is_range = is_range || dim == 0;
        assumed_ = assumed_ && is_range;
        tensor_.bounds = {least, greatest, true};
    }

    void fill_reals() {
        std::vector<double> numbers;
        bool is_exact = true;
        for (const GivenContents::Number& number : given_.numbers) {
            const double value = real(number);
            const std::optional<double> stored = stored_real(value, tensor_.type);
            if (stored && !std::isfinite(*stored)) refuse("can't hold " + words_for_number(number));
            is_exact = is_exact && stored;
            numbers.push_back(stored.value_or(value));
        }
        if (given_.kind == Given::between && numbers[0] > numbers[1]) refuse("is given an empty range");
        if (!is_exact || numbers.empty()) return;

        const auto [least, greatest] = std::ranges::minmax(numbers);
        const std::optional<Int> count = small_count(tensor_, limits::tracked_reals);
        if (count && (given_.kind == Given::listed || least == greatest)) {
            numbers.resize(static_cast<std::size_t>(*count), least);
            tensor_.reals.emplace();
            for (const double number : numbers) tensor_.reals->push_back({number, nullptr});
        } else if (std::max(-least, greatest) <= INT32_MAX) {
            const auto lo = static_cast<Int>(std::floor(least));
            const auto hi = static_cast<Int>(std::ceil(greatest));
            const bool is_whole = least == std::floor(least) && greatest == std::ceil(greatest);
            tensor_.bounds = lo == hi ? all_equal_to(lo, tensor_) : ElementBounds{lo, hi, is_whole};
        }
    }

    [[nodiscard]] std::string words() const {
        std::vector<std::string> numbers;
        for (const GivenContents::Number& number : given_.numbers) numbers.push_back(words_for_number(number));
        std::string text = fmt::format("{} holds [{}]", input_, fmt::join(numbers, ", "));
        if (given_.kind == Given::filled)
            text = fmt::format("{} holds {}{}", input_, small_count(tensor_, 1) ? "" : "only ", numbers[0]);
        if (given_.kind == Given::between)
            text = fmt::format("{} holds {}..{}, with both ends reached", input_, numbers[0], numbers[1]);
        return needs_to_fit_ ? fmt::format("{}, which must fit {}", text, name_of(tensor_.type)) : text;
    }

    Tensor& tensor_;
    const std::string& input_;
    const GivenContents& given_;
    SymbolTable& symbols_;
    Cond assumed_;
    bool needs_to_fit_ = false;
};

void name_contents(Tensor& tensor, Given kind, SymbolTable& symbols) {
    if (tensor.kind != ValueKind::tensor || !holds_whole_numbers(tensor.type)) return;
    const Interval values = values_of_type(tensor.type);
    const auto number_from = [&](Dim least) { return symbols.fresh(SymbolKind::data, least, values.hi).self; };
    constexpr Int most_named = 32;
    if (kind == Given::named_bounds) {
        const Dim least = number_from(values.lo);
        tensor.bounds = {least, number_from(values.lo), true};
    } else if (const std::optional<Int> count = small_count(tensor, most_named)) {
        tensor.elements.emplace();
        for (Int i = 0; i < *count; ++i) tensor.elements->push_back(number_from(values.lo));
    } else {
        tensor.bounds = all_equal_to(number_from(values.lo), tensor);
    }
}

bool is_single_whole_number(const DeclaredType* type) {
    return type != nullptr && type->kind == ValueKind::tensor && type->ranked && holds_whole_numbers(type->type) &&
           std::ranges::all_of(type->dims, [](const DeclaredDim& dim) { return dim.size == 1; });
}

}  // namespace

Interval values_of_type(ElementType type) {
    if (type == ElementType::boolean) return {0, 1};
    if (bit_width(type) == 64) return {is_unsigned(type) ? 0 : int_min, int_max};
    const Int count = Int{1} << bit_width(type);
    return is_unsigned(type) ? Interval{0, count - 1} : Interval{-count / 2, (count / 2) - 1};
}

std::optional<Assumption> give_contents(Tensor& tensor, const std::string& input, const GivenContents& given,
                                        SymbolTable& symbols) {
    if (given.is_named()) {
        name_contents(tensor, given.kind, symbols);
        return std::nullopt;
    }
    try {
        return Filling(tensor, input, given, symbols).fill();
    } catch (const Undecided& stop) {
        throw Error("the value of " + support::in_quotes(input) + " can't be used: " + stop.reason);
    }
}

std::vector<bool> inputs_that_choose(const Graph& graph) {
    const std::vector<ValueId>& inputs = graph.blocks[0].inputs;
    std::vector<bool> chooses(inputs.size());
    const auto is_single = [&](ValueId input) { return is_single_whole_number(graph.values[input].declared); };
    if (graph.blocks.size() == 1 || std::ranges::none_of(inputs, is_single)) return chooses;

    constexpr std::size_t most_steps = 64;
    std::vector<bool> feeds(graph.values.size());
    // After an edit, it must not take a pass over all nodes.
    const Editor* editor = graph.editor();
    for (std::uint32_t index = 0; index < (editor != nullptr ? graph.blocks.size() : graph.nodes.size()); ++index) {
        const NodeId id = editor != nullptr ? editor->holder_of(index) : index;
        if (id == absent || !is_branch(graph.nodes[id])) continue;
        const Node& node = graph.nodes[id];
        std::vector<ValueId> behind{node.inputs[0]};
        for (std::size_t next = 0; next < std::min(behind.size(), most_steps); ++next) {
            if (behind[next] == absent) continue;
            feeds[behind[next]] = true;
            if (const NodeId producer = graph.values[behind[next]].producer; producer != absent)
                behind.insert(behind.end(), graph.nodes[producer].inputs.begin(), graph.nodes[producer].inputs.end());
        }
    }
    for (std::size_t i = 0; i < inputs.size(); ++i) chooses[i] = feeds[inputs[i]] && is_single(inputs[i]);
    return chooses;
}

}  // namespace shapeproof::core
