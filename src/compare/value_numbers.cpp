#include "compare/value_numbers.h"

#include <algorithm>
#include <bit>
#include <boost/container/small_vector.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

#include "op/dialect.h"
#include "query/dim_simplifier.h"

namespace shapeproof::core {
namespace {

/// Bytes that tell one thing from all others: a number marks its last byte, and a list comes after its size.
class Key {
public:
    explicit Key(char tag) { bytes_.push_back(tag); }

    template <class Integer>
    Key& add(Integer number) {
        auto bits = static_cast<std::uint64_t>(number);
        for (; bits >= 0x80U; bits >>= 7U) bytes_.push_back(static_cast<char>(bits | 0x80U));
        bytes_.push_back(static_cast<char>(bits));
        return *this;
    }
    Key& add(double real) { return add(std::bit_cast<std::uint64_t>(real)); }
    Key& add(Dim dim) { return add(dim.is_constant() ? 0 : dim.poly()->id + 1).add(dim.offset()); }
    Key& add(std::string_view text) {
        add(text.size());
        bytes_.insert(bytes_.end(), text.begin(), text.end());
        return *this;
    }
    template <class Items>
    Key& add_all(const Items& items) {
        add(items.size());
        for (const auto& item : items) add(item);
        return *this;
    }

    [[nodiscard]] std::string_view bytes() const { return {bytes_.data(), bytes_.size()}; }

private:
    boost::container::small_vector<char, 128> bytes_;
};

bool is_on_sizes(const Shape& dims) {
    return std::all_of(dims.begin(), dims.end(), [](Dim dim) { return summary_of(dim).inputs_only(); });
}

void add_type(Key& key, const DeclaredType& type) {
    key.add(type.kind).add(type.type).add(type.ranked).add(type.dims.size());
    for (const DeclaredDim& dim : type.dims) key.add(dim.size);
    key.add(type.item != nullptr);
    if (type.item != nullptr) add_type(key, *type.item);
}

}  // namespace

class ValueNumbers::Pass {
public:
    Pass(ValueNumbers& shared, const Graph& graph, Engine& engine) : shared_(shared), graph_(graph), engine_(engine) {
        for (const Operator& op : graph.operators) {
            traits_.push_back(traits_of(op));
            operators_.push_back(of(Key('o').add(op.domain).add(op.type).add(op.version)));
        }
        shared.keys_.expect_keys_again();
        if (!shared.is_first_) return;
        // With room for the second graph, so that nothing has to move for the few nodes that it adds.
        shared.nodes_.reserve_keys(2 * graph.nodes.size());
        shared.seen_.reserve(2 * graph.nodes.size());
        shared.results_.reserve(2 * graph.values.size());
        shared.keys_.reserve_keys(graph.values.size());
        shared.keys_.reserve(graph.values.size() - std::min(graph.values.size(), graph.nodes.size()));
    }

    Numbered run(const std::vector<Number>& inputs) {
        const Block& top = graph_.blocks[0];
        result_.values.resize(graph_.values.size());
        for (std::size_t i = 0; i < inputs.size(); ++i) result_.values[top.inputs[i]] = inputs[i];
        result_.shared.reserve(top.nodes.size());
        for (const NodeId id : top.nodes) result_.shared.push_back(number_top_level(graph_.nodes[id]) ? 1 : 0);
        for (const ValueId output : top.outputs) of(output);
        return std::move(result_);
    }

private:
    Number of(const Key& key) {
        const auto [place, is_new] = shared_.keys_.add(key.bytes());
        if (is_new) shared_.numbers_.push_back(shared_.unique());
        return shared_.numbers_[place];
    }

    Number of(ValueId id) {
        if (id == absent) return 0;
        Number& number = result_.values[id];
        if (number != 0) return number;
        const Value& value = graph_.values[id];
        if (value.constant == nullptr) return number = shared_.unique();
        if (const Number known = by_contents(id)) return number = known;
        Key key('l');
        add_literal(key, *value.constant, value);
        return number = of(key);
    }

    [[nodiscard]] std::string_view first_result(const Node& node) const {
        return node.outputs.empty() || node.outputs[0] == absent ? node.name : graph_.values[node.outputs[0]].name;
    }

    void add_literal(Key& key, const Literal& literal, const Value& named) {
        key.add(literal.type).add_all(literal.dims).add(literal.has_contents);
        key.add_all(literal.integers).add_all(literal.reals);
        if (literal.has_contents) return;
        result_.trusts_names = true;
        key.add(named.name).add(named.block != 0 ? first_result(*holder_) : std::string_view());
    }

    /// However it was computed; 0 where the input sizes don't tell all of its contents.
    Number by_contents(ValueId id) {
        const ValueInfo& value = engine_.stored(id);
        const Tensor& tensor = value.tensor;
        if (!tensor.elements) return 0;
        const auto [entry, is_new] = by_contents_.try_emplace(&value);
        if (!is_new || tensor.type == ElementType::unknown || !is_on_sizes(tensor.dims)) return entry->second;
        if (!is_on_sizes(*tensor.elements)) return 0;
        Key key('c');
        key.add(tensor.type).add_all(tensor.dims);
        DimSimplifier simplifier(shared_.oracle_);
        for (const Dim element : *tensor.elements) key.add(simplifier.simplified(element));
        return entry->second = of(key);
    }

    /// `ignored` is an operand to leave out.
    Key key_of(const Node& node, int depth, std::size_t ignored = SIZE_MAX) {
        Key key('n');
        add_node(key, node, depth, ignored);
        return key;
    }

    Key& add_node(Key& key, const Node& node, int depth, std::size_t ignored) {
        const auto is_pure = traits_[node.op].is_pure;
        if (is_pure == nullptr || !is_pure(node)) return key.add(0).add(shared_.unique());
        key.add(depth + 1).add(operators_[node.op]).add(node.inputs.size()).add(node.outputs.size());
        for (std::size_t i = 0; i < node.inputs.size(); ++i) key.add(i != ignored ? of(node.inputs[i]) : 0);
        for (const ValueId output : node.outputs) key.add(output != absent);
        if (node.attributes.empty()) return key;
        // Readers share equal lists. Of the kinds that hold more than numbers or text, the key depends on the node.
        if (const auto known = lists_.find(node.attributes.data()); known != lists_.end())
            return key.add(known->second);
        std::vector<Attribute> attributes(node.attributes.begin(), node.attributes.end());
        std::ranges::stable_sort(attributes, {}, &Attribute::name);
        Key list('s');
        for (const Attribute& attribute : attributes) add_attribute(list, attribute, node, depth);
        const Number number = of(list);
        if (std::ranges::all_of(attributes, [](const Attribute& one) { return one.kind <= Attribute::Kind::strings; }))
            lists_.emplace(node.attributes.data(), number);
        return key.add(number);
    }

    void add_attribute(Key& key, const Attribute& attribute, const Node& node, int depth) {
        key.add(attribute.name).add(attribute.kind);
        switch (attribute.kind) {
            case Attribute::Kind::integers: key.add_all(attribute.as<Int>()); break;
            case Attribute::Kind::reals: key.add_all(attribute.as<double>()); break;
            case Attribute::Kind::strings: key.add_all(attribute.as<std::string_view>()); break;
            case Attribute::Kind::type: add_type(key, *static_cast<const DeclaredType*>(attribute.data)); break;
            case Attribute::Kind::block: add_block(key, attribute.as<BlockId>()[0], depth + 1); break;
            case Attribute::Kind::literal:
                add_literal(key, *static_cast<const Literal*>(attribute.data),
                            {.name = first_result(node), .block = static_cast<BlockId>(depth)});
        }
    }

    /// The numbers within a subgraph stand for how its values are computed from its arguments.
    void add_block(Key& key, BlockId id, int depth) {
        const Block& block = graph_.blocks[id];
        key.add(block.inputs.size()).add(block.nodes.size()).add(block.outputs.size());
        for (std::size_t i = 0; i < block.inputs.size(); ++i)
            result_.values[block.inputs[i]] = of(Key('a').add(depth).add(i));
        for (const NodeId inner : block.nodes) {
            const Node& node = graph_.nodes[inner];
            const Number number = of(key_of(node, depth));
            key.add(number);
            for (std::size_t i = 0; i < node.outputs.size(); ++i) {
                if (node.outputs[i] != absent) result_.values[node.outputs[i]] = of(Key('r').add(number).add(i));
            }
        }
        for (const ValueId output : block.outputs) key.add(of(output));
    }

    /// Whether the first graph has the node.
    bool number_top_level(const Node& node) {
        holder_ = &node;
        const Key key = key_of(node, 0);
        // The key has these numbers, unless it is one of a kind.
        Number newest_operand = 0;
        for (const ValueId input : node.inputs) {
            if (input != absent) newest_operand = std::max(newest_operand, result_.values[input]);
        }
        const auto [place, is_new] = shared_.nodes_.add_in_group(key.bytes(), newest_operand);
        if (is_new) shared_.seen_.push_back({shared_.results_.size()});
        Seen& seen = shared_.seen_[place];
        for (std::size_t i = 0; i < node.outputs.size(); ++i) {
            if (is_new) shared_.results_.push_back(number_result(node, i));
            if (node.outputs[i] != absent) result_.values[node.outputs[i]] = shared_.results_[seen.results + i];
        }
        seen.in_first = seen.in_first || shared_.is_first_;
        return shares_look_up(node) || seen.in_first;
    }

    /// A table that was renamed or quantised takes the same indices.
    bool shares_look_up(const Node& node) {
        const std::size_t at = traits_[node.op].table_operand;
        if (at >= node.inputs.size() || node.inputs[at] == absent) return false;
        const Tensor& table = engine_.stored(node.inputs[at]).tensor;
        if (!table.ranked) return false;
        Key key = key_of(node, 0, at);
        key.add_all(table.dims);
        if (shared_.is_first_) shared_.look_ups_.add(key.bytes());
        return shared_.look_ups_.contains(key.bytes());
    }

    Number number_result(const Node& node, std::size_t index) {
        if (node.outputs[index] == absent) return 0;
        if (const Number known = by_contents(node.outputs[index])) return known;
        return index == 0 && copies(node) ? of(node.inputs[0]) : shared_.unique();
    }

    bool copies(const Node& node) {
        const OpTraits& traits = traits_[node.op];
        if (!traits.may_copy || traits.is_pure == nullptr || !traits.is_pure(node) || node.inputs.empty() ||
            node.inputs[0] == absent)
            return false;
        const Tensor& from = engine_.stored(node.inputs[0]).tensor;
        const Tensor& to = engine_.stored(node.outputs[0]).tensor;
        if (!from.ranked || !to.ranked || from.type != to.type || from.type == ElementType::unknown) return false;
        try {
            Cond same = same_dims(from.dims, to.dims);
            if (const std::size_t at = traits.steps_operand; at < node.inputs.size() && node.inputs[at] != absent) {
                const std::optional<Shape>& steps = engine_.stored(node.inputs[at]).tensor.elements;
                if (!steps) return false;
                for (const Dim step : *steps) same = same && step > 0;
            }
            return !same.is_false() && shared_.oracle_.holds(same, quotas::query);
        } catch (const Undecided&) {
            return false;
        }
    }

    ValueNumbers& shared_;
    const Graph& graph_;
    /// Only its values as stored are used: a later node's requirement may be the one that fails.
    Engine& engine_;
    std::vector<OpTraits> traits_;
    const Node* holder_ = nullptr;
    std::vector<Number> operators_;
    boost::unordered_flat_map<const Attribute*, Number> lists_;
    boost::unordered_flat_map<const ValueInfo*, Number> by_contents_;
    Numbered result_;
};

ValueNumbers::Numbered ValueNumbers::number(const Graph& graph, Engine& engine, const std::vector<Number>& inputs) {
    Numbered numbered = Pass(*this, graph, engine).run(inputs);
    is_first_ = false;
    return numbered;
}

}  // namespace shapeproof::core
