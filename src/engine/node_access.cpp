#include <algorithm>

#include "engine/node_run.h"
#include "op/reasons.h"

namespace shapeproof::core {
namespace {

using Kind = Obligation::Kind;

bool is_symbol_of_kind(Dim dim, SymbolKind kind) {
    const Atom* atom = atom_of(dim);
    return atom != nullptr && atom->is_symbol() && atom->symbol_kind == kind;
}

/// Bounds on any one element.
Extent element_bounds(const Tensor& tensor) {
    if (tensor.extent) return *tensor.extent;
    if (tensor.type == ElementType::boolean) return {0, 1};
    return {is_unsigned(tensor.type) ? 0 : int_min, int_max};
}

}  // namespace

const Tensor& NodeRun::input(Int index) {
    if (!has_input(index)) {
        require(false, "input {} is missing", index);
        give_up("an input is missing");
    }
    return resolved(engine_.stored(node_.inputs[static_cast<std::size_t>(index)]));
}

Int NodeRun::element_count(const Tensor& tensor) {
    const Int count = constant(product(tensor.shape()));
    if (count > limits::tracked_integers) give_up("an operand passes the limit on tracked elements");
    return count;
}

Shape NodeRun::elements(Int index) {
    const Tensor& tensor = input(index);
    if (tensor.elements) return *tensor.elements;
    const ValueId id = node_.inputs[static_cast<std::size_t>(index)];
    const Known& stored = engine_.stored(id);
    const bool fixed = stored.tensor.ranked && product(stored.tensor.dims).is_constant();
    if (!fixed || is_float(tensor.type) || (stored.tensor.extent && stored.tensor.extent->affine))
        return elements_of(tensor);
    // The value keeps its symbols, so that all its users agree on them.
    Tensor named = stored.tensor;
    const Extent range = element_bounds(named);
    const SymbolKind kind = named.origin == Origin::data ? SymbolKind::data : SymbolKind::unknown;
    Shape symbols(static_cast<std::size_t>(element_count(tensor)));
    for (Dim& symbol : symbols) symbol = engine_.fresh(kind, range.least, range.greatest, id_, untracked_contents);
    named.elements = symbols;
    engine_.values_[id] = engine_.store_.intern(std::move(named));
    return symbols;
}

Shape NodeRun::elements_of(const Tensor& tensor) {
    if (tensor.elements) return *tensor.elements;
    Shape result(static_cast<std::size_t>(element_count(tensor)));
    const Extent range = element_bounds(tensor);
    const bool affine = range.affine && !is_float(tensor.type);
    for (Int i = 0; i < result.count(); ++i) {
        result[i] = affine ? range.first : number_from(tensor, range.least, range.greatest);
        for (Int axis = tensor.rank() - 1, rest = i; affine && axis >= 0; --axis) {
            const Int length = constant(tensor.dims[axis]);
            result[i] += range.steps[axis] * (rest % length);
            rest /= length;
        }
    }
    return result;
}

Obligation NodeRun::obligation(Kind kind, Cond condition, std::string_view text) {
    Obligation result{kind, condition, id_, engine_.position_, std::string(text)};
    constexpr std::size_t most_shown = 16;
    for (const ValueId input : node_.inputs.first(std::min(node_.inputs.size(), most_shown))) {
        result.inputs.push_back(input != absent ? &engine_.stored(input) : nullptr);
    }
    return result;
}

void NodeRun::state(Statement kind, Cond condition, Phrase phrase, std::initializer_list<Dim> shown) {
    if (kind == Statement::portable && !engine_.settings_.portable) return;
    Kind recorded = Kind::required;
    if (kind == Statement::intended) recorded = Kind::intended;
    if (kind == Statement::advised) recorded = Kind::advised;
    if (!ledger_.is_news(recorded, condition)) return;
    if (recorded == Kind::required && engine_.settings_.drops && engine_.settings_.drops(phrase)) return;
    // Learning tangled requirements is what can make a single node slow.
    if (!condition.is_false() && engine_.budget_.expired()) give_up(engine_.budget_.reason());
    Obligation said = obligation(recorded, condition, phrase.text);
    said.shown.assign(shown);
    ledger_.add(std::move(said));
}

void NodeRun::require_of_contents(const Tensor& tensor, Phrase phrase) {
    if (tensor.origin != Origin::data) return inexact(std::string("it is not known whether ") + phrase.text, true);
    if (engine_.settings_.drops && engine_.settings_.drops(phrase)) return;
    ledger_.add(obligation(Kind::contents, false, phrase.text));
}

void NodeRun::inexact(std::string_view reason, Cond where) {
    if (ledger_.is_news(Kind::exact, !where)) ledger_.add(obligation(Kind::exact, !where, reason));
}

void NodeRun::take_for_granted(std::string_view what) { engine_.grant({true, std::string(what)}); }

void NodeRun::narrow(Dim symbol, Int greatest, std::string_view reason) {
    if (!is_input_symbol(symbol) || greatest < symbol.range().lo) give_up(reason);
    if (proves(symbol <= greatest)) return;
    const Atom* atom = atom_of(symbol);
    const std::string text = std::string(atom->name) + " <= " + std::to_string(greatest);
    engine_.grant({symbol <= greatest, text + " (" + std::string(reason) + ")", atom, greatest});
}

Dim NodeRun::fresh(SymbolKind kind, Dim lo, Dim hi, std::string_view reason) {
    const std::size_t next = symbols_used_++;
    if (next == path_.symbols.size()) {
        return path_.symbols.emplace_back(Fresh{kind, lo, hi, engine_.fresh(kind, lo, hi, id_, reason)}).symbol;
    }
    Fresh& made = path_.symbols[next];
    const bool same = made.kind == kind && simplify(made.lo).is(simplify(lo)) && simplify(made.hi).is(simplify(hi));
    if (!same) made = {kind, lo, hi, engine_.fresh(kind, lo, hi, id_, reason)};
    return made.symbol;
}

Dim NodeRun::unknown_number(std::string_view reason, Dim lo, Dim hi, std::string_view key) {
    const std::string name(key);
    if (const auto known = engine_.unknown_numbers_.find(name); known != engine_.unknown_numbers_.end())
        return known->second;
    const Dim number = fresh(SymbolKind::unknown, lo, hi, reason);
    // Bounds that were found under a guard hold only there.
    if (!key.empty() && ledger_.depth() == 0) engine_.unknown_numbers_.emplace(name, number);
    return number;
}

bool NodeRun::is_input_symbol(Dim symbol) const { return is_symbol_of_kind(symbol, SymbolKind::input); }
bool NodeRun::is_data_symbol(Dim symbol) const { return is_symbol_of_kind(symbol, SymbolKind::data); }

Int NodeRun::block_input_count(BlockId block) const {
    return static_cast<Int>(engine_.graph_.blocks[block].inputs.size());
}

const DeclaredType* NodeRun::declared(std::span<const ValueId> values, Int index) const {
    const ValueId id =
        index >= 0 && index < static_cast<Int>(values.size()) ? values[static_cast<std::size_t>(index)] : absent;
    return id != absent ? engine_.graph_.values[id].declared : nullptr;
}

const DeclaredType* NodeRun::declared_argument(BlockId block, Int index) const {
    return declared(engine_.graph_.blocks[block].inputs, index);
}
const DeclaredType* NodeRun::declared_result(BlockId block, Int index) const {
    return declared(engine_.graph_.blocks[block].outputs, index);
}
const DeclaredType* NodeRun::declared_output(Int index) const { return declared(node_.outputs, index); }

void NodeRun::settle_origin(Tensor& tensor) {
    for (Tensor& item : tensor.items) settle_origin(item);
    if (tensor.elements) {
        const auto is_data = [](Dim element) { return contents_of(element).has(SymbolKind::data); };
        tensor.origin =
            std::any_of(tensor.elements->begin(), tensor.elements->end(), is_data) ? Origin::data : Origin::sizes;
    }
    if (tensor.origin != Origin::inherited) return;
    const auto has_data = [](const Tensor& operand) {
        return operand.origin == Origin::data ||
               std::any_of(operand.items.begin(), operand.items.end(),
                           [](const Tensor& item) { return item.origin == Origin::data; });
    };
    const bool from_data = std::any_of(node_.inputs.begin(), node_.inputs.end(), [&](ValueId input) {
        if (input == absent) return false;
        const Known& value = engine_.stored(input);
        return has_data(value.tensor) || std::any_of(value.cases.begin(), value.cases.end(), [&](const Case& option) {
                   return has_data(option.value->tensor);
               });
    });
    tensor.origin = from_data ? Origin::data : Origin::sizes;
}

void NodeRun::output(Int index, Tensor tensor) {
    if (!has_output(index)) return;
    if (tensor.dims.count() > limits::rank) give_up("a result passes the limit on rank");
    if (tensor.items.count() > limits::sequence_items) give_up("a sequence passes the limit on items");
    settle_origin(tensor);
    if (tensor.elements && tensor.elements->count() > limits::tracked_integers) {
        tensor.extent = extent_of(tensor);
        tensor.elements.reset();
    }
    engine_.values_[node_.outputs[static_cast<std::size_t>(index)]] = engine_.store_.intern(std::move(tensor), facts_);
}

}  // namespace shapeproof::core
