#include "repair/builder.h"

#include <algorithm>

#include "graph/literals.h"
#include "op/dialect.h"

namespace shapeproof::core::repair {
namespace {

Shape ones_but(Int rank, Int axis, Dim length) {
    Shape shape(static_cast<std::size_t>(rank), 1);
    shape[axis] = length;
    return shape;
}

/// Computes an operand's replacement.
struct Replacement {
    Builder& builder;
    ValueId old;
    const TensorType& type;

    ValueId operator()(const change::Sizes& sizes) const {
        return builder.cast(type.dims.empty() ? builder.scalar(sizes.after[0]) : builder.list(sizes.after), type.type);
    }

    ValueId operator()(const change::Stretch& stretch) const {
        const ValueId first = first_on(stretch.axis);
        if (stretch.length.is(1)) return first;
        return builder.add(Primitive::expand, {first, builder.list(ones_but(rank(), stretch.axis, stretch.length))});
    }

    ValueId operator()(const change::RepeatForSamples& repeat) const {
        const auto tiled = [&](ValueId value, const Shape& repeats) {
            return builder.add(Primitive::tile, {value, builder.list(repeats)});
        };
        if (repeat.outer.is(1)) return tiled(old, ones_but(rank(), repeat.axis, repeat.samples));
        Shape dims = type.dims;
        dims[repeat.axis] = repeat.inner;
        dims.insert_at(repeat.axis, repeat.outer);
        const ValueId runs = tiled(reshaped(old, dims), ones_but(rank() + 1, repeat.axis + 1, repeat.samples));
        dims.erase_at(repeat.axis);
        dims[repeat.axis] = repeat.outer * repeat.samples * repeat.inner;
        return reshaped(runs, dims);
    }

    ValueId operator()(const change::Count& count) const {
        return builder.cast(counting(count.first, count.length, count.axis), type.type);
    }

    ValueId operator()(const change::Scale& scale) const {
        const ValueId size = builder.cast(builder.scalar(scale.size), type.type);
        const ValueId factor =
            scale.is_reciprocal ? builder.add(Primitive::divide, {builder.one(type.type), size}) : size;
        if (type.dims.empty()) return factor;
        return product(type.dims).is(1) ? reshaped(factor, type.dims)
                                        : builder.add(Primitive::expand, {factor, builder.list(type.dims)});
    }

    ValueId operator()(const change::OffsetForSamples& offset) const {
        const ValueId first = offset.has_samples ? old : first_on(0);
        const ValueId samples = counting(0, offset.samples, 0);
        const auto moved = [&](ValueId positions) {
            const ValueId steps = builder.add(Primitive::multiply, {samples, builder.list({offset.strides[0]})});
            return builder.add(Primitive::add, {positions, builder.cast(steps, type.type)});
        };
        if (offset.strides.size() == 1) return moved(first);
        // Entry by entry, so that the analysis can bound each on its own.
        Shape dims = type.dims;
        dims[0] = offset.samples;
        dims[-1] = 1;
        std::vector<ValueId> entries;
        for (Int i = 0; i < offset.strides.count(); ++i) {
            const auto entry = [&] { return builder.add(Primitive::take, {first, builder.list({i})}, rank() - 1); };
            const ValueId part = i > 0                     ? entry()
                                 : offset.strides[0].is(1) ? builder.cast(samples, type.type)
                                                           : moved(entry());
            entries.push_back(builder.add(Primitive::expand, {part, builder.list(dims)}));
        }
        return builder.add(Primitive::join, std::move(entries), rank() - 1);
    }

    ValueId operator()(const change::PoolWhole& /*pool*/) const { return old; }

    [[nodiscard]] Int rank() const { return type.dims.count(); }
    [[nodiscard]] ValueId reshaped(ValueId value, const Shape& dims) const {
        return builder.add(Primitive::reshape, {value, builder.list(dims)});
    }
    [[nodiscard]] ValueId first_on(Int axis) const {
        return type.dims[axis].is(1) ? old : builder.add(Primitive::take, {old, builder.list({0})}, axis);
    }
    [[nodiscard]] ValueId counting(Int first, Dim length, Int axis) const {
        const ValueId range =
            builder.add(Primitive::range, {builder.scalar(first), builder.scalar(length + first), builder.scalar(1)});
        return rank() == 1 ? range : reshaped(range, ones_but(rank(), axis, -1));
    }
};

}  // namespace

Builder::Builder(Graph& graph, const std::vector<Carrier>& carriers)
    : graph_(graph), editor_(graph.edit()), toolkit_(graph.dialect->repair_toolkit()) {
    for (const Carrier& carrier : carriers) carriers_.try_emplace(carrier.dim, carrier);
}

ValueId Builder::add(Primitive primitive, std::vector<ValueId> inputs, Int parameter) {
    const auto [entry, is_new] = results_.try_emplace({primitive, inputs, parameter}, absent);
    if (!is_new) return entry->second;
    Editor::NewNode node = toolkit_.node_for(graph_, primitive, parameter);
    node.inputs = std::move(inputs);
    node.name = editor_.unused_name("fix/" + std::string(node.op.type));
    node.outputs = {node.name};
    const NodeId added = editor_.add_node(node, before_);
    return entry->second = graph_.nodes[added].outputs[0];
}

ValueId Builder::constant(const Ints& numbers, bool is_scalar) {
    const auto [entry, is_new] = constants_.try_emplace({numbers, is_scalar}, absent);
    if (!is_new) return entry->second;
    const std::string name = editor_.unused_name("fix/numbers");
    const Ints dims = is_scalar ? Ints() : Ints{numbers.count()};
    return entry->second = editor_.add_constant(name, integers_literal(graph_, name, ElementType::i64, dims, numbers));
}

ValueId Builder::list(const Shape& numbers) {
    std::vector<ValueId> parts;
    Ints run;
    for (const Dim number : numbers) {
        if (number.is_constant()) {
            run.push_back(number.offset());
            continue;
        }
        if (!run.empty()) parts.push_back(constant(std::exchange(run, {})));
        parts.push_back(size(number));
    }
    if (!run.empty() || parts.empty()) parts.push_back(constant(run));
    return parts.size() == 1 ? parts[0] : add(Primitive::join, std::move(parts));
}

ValueId Builder::scalar(Dim number) {
    if (number.is_constant()) return constant({number.offset()}, true);
    return add(Primitive::take, {size(number), constant({0}, true)});
}

ValueId Builder::cast(ValueId value, ElementType type) {
    return type == ElementType::i64 ? value : add(Primitive::cast, {value}, static_cast<Int>(type));
}

ValueId Builder::one(ElementType type) { return cast(scalar(1), type); }

ValueId Builder::size(Dim dim) {
    if (dim.is_constant()) return constant({dim.offset()});
    const auto found = carriers_.find(dim);
    if (found == carriers_.end()) return computed(dim);
    const Carrier& carrier = found->second;
    const NodeId producer = graph_.values[carrier.value].producer;
    if (producer != absent && before_ != absent && editor_.place_of(producer) >= editor_.place_of(before_))
        return computed(dim);
    return add(Primitive::take, {add(Primitive::shape, {carrier.value}), constant({carrier.axis})});
}

ValueId Builder::computed(Dim dim) {
    if (const Atom* atom = atom_of(dim)) return computed(*atom);
    const auto combine = [&](Primitive primitive, ValueId so_far, ValueId next) {
        return so_far == absent ? next : add(primitive, {so_far, next});
    };
    ValueId total = absent;
    for (const Addend& addend : dim.poly()->addends) {
        ValueId term = absent;
        for (const Atom* atom : addend.monomial->atoms) term = combine(Primitive::multiply, term, size(atom->self));
        if (addend.coefficient != 1) term = combine(Primitive::multiply, term, size(addend.coefficient));
        total = combine(Primitive::add, total, term);
    }
    return dim.offset() == 0 ? total : combine(Primitive::add, total, size(dim.offset()));
}

ValueId Builder::computed(const Atom& atom) {
    if (atom.kind == Atom::Kind::quotient && atom.a.range().lo >= 0 && atom.b.range().lo >= 1)
        return add(Primitive::divide, {size(atom.a), size(atom.b)});
    if (atom.kind == Atom::Kind::min) return add(Primitive::least, {size(atom.a), size(atom.b)});
    if (atom.kind == Atom::Kind::max) return add(Primitive::greatest, {size(atom.a), size(atom.b)});
    // An input may have a symbol only within a sum or a product.
    const Carrier* best = nullptr;
    for (const auto& [dim, carrier] : carriers_) {
        const std::span<const Addend> addends = dim.poly()->addends;
        if (atom.is_symbol() && graph_.values[carrier.value].producer == absent && addends.size() == 1 &&
            addends[0].monomial->linear() == &atom &&
            (best == nullptr || std::pair(carrier.value, carrier.axis) < std::pair(best->value, best->axis)))
            best = &carrier;
    }
    if (best == nullptr) throw_undecided("a size can't be computed from the shapes of earlier values");
    const ValueId multiple = add(Primitive::add, {size(best->dim), size(-best->dim.offset())});
    return add(Primitive::divide, {multiple, size(best->dim.poly()->addends[0].coefficient)});
}

void apply_proposal(Graph& graph, const Proposal& proposal) {
    Builder builder(graph, proposal.carriers);
    std::vector<ValueId> replaced;
    for (const OperandEdit& edit : proposal.edits) {
        const auto index = static_cast<std::size_t>(edit.operand);
        replaced.push_back(graph.nodes[edit.node].inputs[index]);
        builder.move_to(edit.node);
        if (const auto* pool = std::get_if<change::PoolWhole>(&edit.change)) {
            const Editor::NewNode global = graph.dialect->repair_toolkit().node_for(
                graph, pool->averages ? Primitive::pool_mean : Primitive::pool_max, 0);
            graph.edit().replace_node(edit.node, global.op, graph.nodes[edit.node].inputs, global.attributes);
        }
        graph.edit().set_operand(edit.node, index,
                                 std::visit(Replacement{builder, replaced.back(), edit.type}, edit.change));
    }
    remove_unused(graph.edit(), std::move(replaced));
}

void take_output(Editor& editor, ValueId value, ValueId successor) {
    const Graph& graph = editor.graph();
    const std::string name(graph.values[value].name);
    editor.rename_value(value, editor.unused_name("fix/" + name));
    editor.rename_value(successor, name);
    for (std::size_t i = 0; i < graph.blocks[0].outputs.size(); ++i) {
        if (graph.blocks[0].outputs[i] == value) editor.set_output(0, i, successor);
    }
    editor.set_declared(successor, graph.values[value].declared);
    editor.set_declared(value, nullptr);
}

void remove_unused(Editor& editor, std::vector<ValueId> values) {
    const Graph& graph = editor.graph();
    const auto is_unused = [&](ValueId value) { return value == absent || !editor.is_used(value); };
    while (!values.empty()) {
        const ValueId id = values.back();
        values.pop_back();
        if (id == absent || graph.values[id].block == absent || !is_unused(id)) continue;
        const NodeId producer = graph.values[id].producer;
        if (producer == absent) {
            if (graph.values[id].constant != nullptr) editor.remove_value(id);
        } else if (const Node node = graph.nodes[producer]; std::ranges::all_of(node.outputs, is_unused)) {
            values.insert(values.end(), node.inputs.begin(), node.inputs.end());
            editor.remove_node(producer);
        }
    }
}

}  // namespace shapeproof::core::repair
