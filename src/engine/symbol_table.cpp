#include "engine/symbol_table.h"

#include <algorithm>
#include <cctype>

#include "dim/syntax/lower.h"
#include "graph/build.h"
#include "shapeproof/error.h"
#include "support/spelling.h"
#include "support/text.h"

namespace shapeproof::core {
namespace {

void names_in(const Term& term, std::vector<std::string>& names) {
    if (term.kind == Term::Kind::name) names.push_back(term.text);
    for (const TermPtr& operand : term.operands) names_in(*operand, names);
}

bool is_arithmetic(const Term& term) {
    return term.kind < Term::Kind::shape ||
           (term.kind >= Term::Kind::negate && std::all_of(
                                                   term.operands.begin(), term.operands.end(),
                                                   [](const TermPtr& operand) { return is_arithmetic(*operand); }));
}

/// Null for text that is no integer expression over names.
TermPtr expression_in(std::string_view text) {
    try {
        TermPtr term = parse(text);
        return is_condition(*term) || !is_arithmetic(*term) ? nullptr : term;
    } catch (const SyntaxError&) {
        return nullptr;
    }
}

/// Null unless the text computes something from those symbols alone. `" a"` and `"(a)"` are names other than `a`.
TermPtr expression_over(const std::unordered_map<std::string, const Atom*>& symbols, std::string_view text) {
    const TermPtr term = text.empty() || is_identifier(text) ? nullptr : expression_in(text);
    if (!term || term->kind == Term::Kind::name) return nullptr;
    std::vector<std::string> names;
    names_in(*term, names);
    const auto is_symbol = [&](const std::string& name) { return symbols.contains(name); };
    return !names.empty() && std::all_of(names.begin(), names.end(), is_symbol) ? term : nullptr;
}

Dim value_of(const Atom& symbol) {
    return symbol.symbol_kind == SymbolKind::input && symbol.a.is(symbol.b) ? symbol.a : symbol.self;
}

}  // namespace

/// One dim of one input.
struct SymbolTable::Slot {
    std::string input;
    std::size_t axis = 0;
    DeclaredDim declared;
    /// Its names are all symbols, whether or not they stand alone anywhere.
    TermPtr written;
    TermPtr expression;
    Dim dim;
};

class SymbolTable::SlotNames final : public NameResolver {
public:
    explicit SlotNames(SymbolTable& table) : table_(table) {}
    Dim symbol(const std::string& name) override { return table_.input(name); }
    Shape shape(const std::string& /*value*/) override {
        throw Error("an input's shape can't refer to the shape of a value");
    }

private:
    SymbolTable& table_;
};

void SymbolTable::set_range(const std::string& name, Interval range) {
    if (range.empty()) throw Error("the range of " + support::in_quotes(name) + " is empty");
    const auto entry = ranges_.try_emplace(name, range).first;
    entry->second = intersect(entry->second, range);
    if (entry->second.empty())
        throw Error("the ranges given for " + support::in_quotes(name) + " contradict each other");
}

void SymbolTable::set_shape(const std::string& input, std::vector<TermPtr> dims) { shapes_[input] = std::move(dims); }

void SymbolTable::collect(const DeclaredType& type, const std::string& input, std::vector<Slot>& slots) const {
    if (type.item != nullptr) return collect(*type.item, input, slots);
    for (std::size_t axis = 0; axis < type.dims.size(); ++axis) {
        const DeclaredDim dim = type.dims[axis];
        slots.push_back({input, axis, dim, dim.size == built_dim ? expression_in(dim.name) : nullptr});
    }
}

void SymbolTable::read_declared_ranges(const Graph& graph) {
    if (!declared_ranges_.empty()) return;
    for (const DeclaredRange& range : graph.ranges) {
        if (!range.is_default) continue;
        Interval values = range.values;
        values.lo = std::max(values.lo, std::min(default_range.lo, values.hi));
        values.hi = std::min(values.hi, std::max(default_range.hi, values.lo));
        declared_ranges_.emplace(range.symbol, widens_declared_ranges_ ? hull(values, default_range) : values);
    }
}

Interval SymbolTable::range_of(const std::string& name) const {
    if (const auto given = ranges_.find(name); given != ranges_.end()) return given->second;
    const auto declared = declared_ranges_.find(name);
    return declared != declared_ranges_.end() ? declared->second : default_range;
}

void SymbolTable::read_inputs(const Graph& graph) {
    read_declared_ranges(graph);
    const std::vector<ValueId>& inputs = graph.blocks[0].inputs;
    const std::size_t first = input_tensors_.size();
    if (first == inputs.size() && (first > 0 || (shapes_.empty() && contents_.empty()))) return;
    std::vector<std::string_view> names;
    for (std::size_t i = 0; i < inputs.size() && !(shapes_.empty() && contents_.empty()); ++i)
        names.push_back(input_name(graph, i));
    const auto check_name = [&](const std::string& name) {
        if (std::find(names.begin(), names.end(), name) == names.end()) throw_unknown_name("input", name, names);
    };
    for (const auto& given : shapes_) check_name(given.first);
    for (const auto& given : contents_) check_name(given.first);

    std::vector<Slot> slots;
    for (std::size_t i = first; i < inputs.size(); ++i) {
        const std::string name(input_name(graph, i));
        if (const auto given = shapes_.find(name); given != shapes_.end()) {
            for (std::size_t axis = 0; axis < given->second.size(); ++axis)
                slots.push_back({name, axis, {}, given->second[axis]});
        } else if (const DeclaredType* declared = graph.values[inputs[i]].declared) {
            collect(*declared, name, slots);
        }
    }
    for (const Slot& slot : slots) {
        std::vector<std::string> reserved;
        if (slot.written) names_in(*slot.written, reserved);
        if (is_identifier(slot.declared.name)) reserved.emplace_back(slot.declared.name);
        for (const std::string& name : reserved) by_name_.try_emplace(name);
    }
    // This comes before any name is made up, so that no expression refers to one by chance.
    for (Slot& slot : slots)
        slot.expression = slot.written ? slot.written : expression_over(by_name_, slot.declared.name);
    for (Slot& slot : slots) make_symbols(slot);
    for (Slot& slot : slots) resolve(slot);

    const Slot* next = slots.data();
    for (std::size_t i = first; i < inputs.size(); ++i) {
        const DeclaredType* declared = graph.values[inputs[i]].declared;
        DeclaredType type = declared != nullptr ? *declared : DeclaredType{};
        std::vector<DeclaredDim> replaced;
        if (const auto given = shapes_.find(std::string(input_name(graph, i))); given != shapes_.end()) {
            if (type.kind != ValueKind::tensor)
                throw Error("the input " + support::in_quotes(given->first) + " is no tensor, so it has no shape");
            replaced.resize(given->second.size());
            type.dims = replaced;
            type.ranked = true;
        }
        input_tensors_.push_back(tensor_for(type, next));
    }
    read_contents(graph, first);
    fresh_of_inputs_ = fresh_.size();
}

void SymbolTable::read_contents(const Graph& graph, std::size_t first) {
    chooses_ = inputs_that_choose(graph);
    for (std::size_t i = first; i < chooses_.size(); ++i) {
        const std::string name(input_name(graph, i));
        Tensor& tensor = input_tensors_[static_cast<Int>(i)];
        const auto given = contents_.find(name);
        const bool is_choice = chooses_[i] && !has_given_shape(name);
        if (given != contents_.end() && !(is_choice && given->second.is_named())) {
            if (std::optional<Assumption> assumed = give_contents(tensor, name, given->second, *this))
                assumptions_.push_back(std::move(*assumed));
        } else if (is_choice) {
            // All conditions that are computed from it then agree with each other.
            const Interval values = values_of_type(tensor.type);
            const Atom& symbol = context_.add_symbol(unused_name(name), SymbolKind::data, values.lo, values.hi);
            by_name_[std::string(symbol.name)] = &symbol;
            choosing_inputs_[&symbol] = i;
            tensor.elements = Shape{symbol.self};
        }
    }
}

std::optional<std::size_t> SymbolTable::choosing_input(const Atom& symbol) const {
    const auto found = choosing_inputs_.find(&symbol);
    return found != choosing_inputs_.end() ? std::optional(found->second) : std::nullopt;
}

Dim SymbolTable::input_in_value(const std::string& name) {
    if (!find(name) && !ranges_.contains(name)) throw_unknown_symbol(name);
    return input(name);
}

void SymbolTable::make_symbols(Slot& slot) {
    if (slot.written) {
        std::vector<std::string> names;
        names_in(*slot.written, names);
        for (const std::string& name : names) static_cast<void>(input(name));
    }
    if (slot.expression) return;
    const std::string_view spelling = slot.declared.name;
    if (slot.declared.size >= 0) {
        slot.dim = slot.declared.size;
    } else {
        slot.dim = spelling.empty() ? input(unused_name(slot.input + "_" + std::to_string(slot.axis)))
                                    : input_spelled(spelling);
        if (slot.dim.range().lo < 0) {
            throw Error("axis " + std::to_string(slot.axis) + " of " + support::in_quotes(slot.input) +
                        " is a size, but its range starts below 0");
        }
    }
}

void SymbolTable::resolve(Slot& slot) {
    if (!slot.expression) return;
    const std::string what =
        "axis " + std::to_string(slot.axis) + " of " + slot.input + " is " + to_text(*slot.expression);
    try {
        SlotNames names(*this);
        const Lowered<Dim> lowered = lower_dim(*slot.expression, names);
        slot.dim = lowered.value;
        const Cond is_size = lowered.defined && slot.dim >= 0;
        if (!slot.written || !is_size.is_true())
            assumptions_.push_back({is_size, what + (is_size.is_true() ? "" : ", which is not negative")});
    } catch (const Undecided& stop) {
        throw Error(what + ", where " + stop.reason);
    }
}

Tensor SymbolTable::tensor_for(const DeclaredType& type, const Slot*& next) {
    Tensor tensor;
    tensor.kind = type.kind;
    tensor.type = type.type;
    tensor.origin = Origin::data;
    if (type.item == nullptr) {
        tensor.ranked = type.ranked;
        for (std::size_t axis = 0; axis < type.dims.size(); ++axis) tensor.dims.push_back(next++->dim);
        return tensor;
    }
    const Slot* const first = next;
    tensor.items = {tensor_for(*type.item, next)};
    tensor.uniform = true;
    tensor.length = fresh(SymbolKind::data, 0, type.kind == ValueKind::optional ? 1 : INT32_MAX).self;
    for (const Slot* slot = first; slot != next && type.kind == ValueKind::sequence; ++slot) {
        if (slot->declared.size < 0 && slot->declared.name.empty())
            tensor.varying_axes |= std::uint64_t{1} << (slot->axis % 64);
    }
    return tensor;
}

std::string SymbolTable::unused_name(std::string_view spelling) {
    std::string name(spelling);
    std::replace_if(name.begin(), name.end(), [](unsigned char c) { return c > 127 || std::isalnum(c) == 0; }, '_');
    if (name.empty() || std::isdigit(static_cast<unsigned char>(name[0])) != 0) name.insert(0, "_");
    if (!is_identifier(name)) name += '_';
    std::string candidate = name;
    for (std::size_t suffix = 2; by_name_.contains(candidate); ++suffix)
        candidate = name + "_" + std::to_string(suffix);
    return candidate;
}

Dim SymbolTable::input(const std::string& name) {
    const Atom*& symbol = by_name_[name];
    if (symbol == nullptr) {
        const Interval range = range_of(name);
        symbol = &context_.add_symbol(name, SymbolKind::input, range.lo, range.hi);
        inputs_.push_back(symbol);
    }
    if (symbol->symbol_kind != SymbolKind::input)
        throw Error("the name " + support::in_quotes(name) + " is taken by a computed size");
    return value_of(*symbol);
}

Dim SymbolTable::input_spelled(std::string_view spelling) {
    if (is_identifier(spelling)) return input(std::string(spelling));
    std::string& name = name_of_spelling_[std::string(spelling)];
    if (name.empty()) name = unused_name(spelling);
    return input(name);
}

const Atom& SymbolTable::fresh(SymbolKind kind, Dim lo, Dim hi) {
    const char* stem = kind == SymbolKind::data ? "data_" : (kind == SymbolKind::trip ? "trip_" : "unknown_");
    const std::string name = unused_name(stem + std::to_string(fresh_.size() + 1));
    return *fresh_.emplace_back(by_name_[name] = &context_.add_symbol(name, kind, lo, hi));
}

bool SymbolTable::forget_newest(const Atom& symbol) {
    if (newest() != &symbol) return false;
    by_name_.erase(std::string(symbol.name));
    fresh_.pop_back();
    return true;
}

std::optional<Dim> SymbolTable::find(const std::string& name) const {
    const auto found = by_name_.find(name);
    if (found == by_name_.end() || found->second == nullptr) return std::nullopt;
    return value_of(*found->second);
}

std::vector<std::string> SymbolTable::unused_ranges() const {
    std::vector<std::string> names;
    for (const auto& [name, range] : ranges_) {
        const auto found = by_name_.find(name);
        if (found == by_name_.end() || found->second == nullptr || found->second->symbol_kind != SymbolKind::input)
            names.push_back(name);
    }
    return names;
}

void SymbolTable::throw_unknown_symbol(const std::string& name) const {
    std::vector<std::string_view> names;
    for (const Atom* symbol : inputs_) names.push_back(symbol->name);
    throw_unknown_name("symbol", name, names);
}

}  // namespace shapeproof::core
