#include <algorithm>

#include "rules/control_flow.h"
#include "rules/gather.h"
#include "rules/onnx/flow/families.h"
#include "rules/sequence.h"

namespace shapeproof::core::onnx {
namespace {

List<Tensor> inputs_between(Op& op, Int first, Int end) {
    List<Tensor> inputs;
    for (Int i = first; i < end; ++i) inputs.push_back(op.input(i));
    return inputs;
}

void require_arguments(Op& op, BlockId body, Int count) {
    const Int taken = op.block_input_count(body);
    op.require(taken == count, "the body must take {} inputs, but takes {}", count, taken);
}

void output_results(Op& op, List<Tensor> results) {
    op.require(results.count() == op.output_count(), "the node has {} outputs, but its subgraph gives {}",
               op.output_count(), results.count());
    output_all(op, std::move(results));
}

/// The items of a steady result along a new axis.
Tensor stack_of(const Tensor& gathered, Int axis) {
    Tensor stack = gathered.items[0];
    if (stack.ranked) stack.dims.insert_at(axis, gathered.length);
    return stack;
}

void apply_if(Op& op) {
    output_results(op, run_chosen(op, op.input(0), op.block("then_branch"), op.block("else_branch")));
}

struct CountedLoop final : Loop {
    using Loop::Loop;

    List<Tensor> arguments(Op& /*op*/, Dim trip, List<Tensor> values) const override {
        List<Tensor> counters{integer_tensor(ElementType::i64, trip_shape, {trip}),
                              integer_tensor(ElementType::boolean, condition_shape, {1})};
        for (Tensor& counter : counters) counter.origin = Origin::sizes;
        return joined(std::move(counters), values);
    }

    void check_condition(Op& op, const Tensor& condition) const override {
        const Dim count = product(condition.shape());
        op.require(count >= 1, "the body's condition must not be empty");
        op.require_portable(count == 1, "the runtime reads only the first of the {} elements of the body's condition",
                            count);
        if (op.has_input(1)) return;
        op.require_portable(first_is_true(op, condition),
                            "the runtime heeds the body's condition though the node has none");
    }

    Shape trip_shape;
    Shape condition_shape;
};

/// The runtime passes the trip and the condition as scalars or as lists of one, by the body's declaration.
Shape counter_shape(Op& op, BlockId body, Int index) {
    const DeclaredType* declared = op.declared_argument(body, index);
    const bool ranked = declared != nullptr && declared->ranked;
    if (!ranked && op.has_input(index)) return op.shape(index).empty() ? Shape{} : Shape{1};
    return ranked && !declared->dims.empty() ? Shape{1} : Shape{};
}

/// With no trip, the runtime takes a scan output's shape from the body's type, with 0 for what is not a constant there.
/// It may have inferred more constants than the file declares.
Tensor empty_scan_output(Op& op, const DeclaredType* declared) {
    Tensor result;
    if (declared == nullptr) return result;
    result.type = declared->type;
    if (!declared->ranked) return result;
    Shape dims{0};
    for (const DeclaredDim& dim : declared->dims) {
        dims.push_back(dim.size >= 0 ? Dim(dim.size)
                                     : op.unknown_number("a loop with no trip gives a scan output only its static dims",
                                                         0, int_max, {}));
    }
    return {declared->type, dims};
}

void apply_loop(Op& op) {
    const BlockId body = op.block("body");
    CountedLoop loop(body, inputs_between(op, 2, op.input_count()));
    const Int carried = loop.carried.count();
    require_arguments(op, body, carried + 2);
    loop.trip_shape = counter_shape(op, body, 0);
    loop.condition_shape = counter_shape(op, body, 1);
    if (op.has_input(0)) loop.most_trips = op.scalar(0);
    if (op.has_input(1)) loop.enters = truth_of(op, op.input(1));
    loop.steady = Loop::Steady::element_count;

    LoopResults results = run_loop(op, loop);
    for (const Tensor& gathered : results.gathered) results.carried.push_back(stack_of(gathered, 0));
    for (Int i = carried; results.trips.is(0) && i < op.output_count(); ++i) {
        results.carried.push_back(empty_scan_output(op, op.declared_result(body, i + 1)));
    }
    output_results(op, std::move(results.carried));
}

struct ScanLoop final : Loop {
    struct Scanned {
        Tensor tensor;
        Int axis = 0;
        bool backwards = false;
    };

    ScanLoop(BlockId block, List<Tensor> state) : Loop(block, std::move(state)) {
        yields_condition = false;
        keeps_shapes = true;
        steady = Steady::shape;
    }

    void add(Op& op, Scanned input) {
        const Dim length = input.tensor.shape()[input.axis];
        op.require(length == most_trips.value_or(length), "the scan inputs must have one length, but have {} and {}",
                   most_trips.value_or(length), length);
        if (!most_trips) most_trips = length;
        scanned.push_back(std::move(input));
    }

    List<Tensor> arguments(Op& op, Dim trip, List<Tensor> values) const override {
        for (const auto& [tensor, axis, backwards] : scanned) {
            const Tensor position =
                integer_tensor(ElementType::i64, {}, {backwards ? tensor.dims[axis] - 1 - trip : trip});
            values.push_back(gathered(op, tensor, position, axis, NegativeIndices::fail, false));
            values[-1].origin = tensor.origin;
        }
        return values;
    }

    List<Scanned> scanned;
};

/// The number of state variables, given how many inputs are state or scanned.
Int state_count(Op& op, Int inputs) {
    const Int scanned = op.integer("num_scan_inputs");
    op.require(scanned >= 1 && scanned <= inputs, "num_scan_inputs must be from 1 to {}, but is {}", inputs, scanned);
    require_arguments(op, op.block("body"), inputs);
    return inputs - scanned;
}

Ints one_each(Op& op, std::string_view name, Int count) {
    Ints values = op.integers(name, Ints(static_cast<std::size_t>(std::max<Int>(count, 0)), 0));
    op.require(values.count() == count, "a list of axes or directions must have {} entries, but has {}", count,
               values.count());
    return values;
}

Ints directions(Op& op, std::string_view name, Int count) {
    Ints values = one_each(op, name, count);
    for (const Int value : values) op.require(value == 0 || value == 1, "a direction must be 0 or 1, but is {}", value);
    return values;
}

/// The runtime moves a scanned axis of `length` past the first `axis` dims of an item with a transposition that divides
/// by the size of the dims from `first_divisor` on.
void require_movable(Op& op, Dim length, const Shape& item, Int axis, Int first_divisor) {
    op.require(length == 1 || product(item.slice(0, axis)) == 1 || product(item.from(first_divisor)) >= 1,
               "the runtime crashes on scanning an empty tensor along axis {}", axis);
}

void apply_scan(Op& op) {
    const Int states = state_count(op, op.input_count());
    const Ints axes = one_each(op, "scan_input_axes", op.input_count() - states);
    const Ints backwards = directions(op, "scan_input_directions", axes.count());
    const Ints output_axes = one_each(op, "scan_output_axes", op.output_count() - states);
    directions(op, "scan_output_directions", output_axes.count());
    ScanLoop loop(op.block("body"), inputs_between(op, 0, states));
    for (Int i = 0; i < axes.count(); ++i) {
        const Tensor& input = op.input(states + i);
        const Int axis = op.axis(axes[i], input.rank());
        Shape item = input.dims;
        item.erase_at(axis);
        require_movable(op, input.dims[axis], item, axis, axis);
        loop.add(op, {input, axis, backwards[i] == 1});
    }
    op.require(loop.most_trips.value_or(0) >= 1, "the scan inputs must not be empty along the scanned axis");

    LoopResults results = run_loop(op, loop);
    for (Int i = 0; i < results.gathered.count(); ++i) {
        const Tensor& item = results.gathered[i].items[0];
        const bool placed = item.ranked && i < output_axes.count();
        const Int axis = placed ? op.axis(output_axes[i], item.rank() + 1) : 0;
        require_movable(op, results.trips, item.dims, axis, axis == 1 ? 0 : axis);
        results.carried.push_back(stack_of(results.gathered[i], axis));
    }
    output_results(op, std::move(results.carried));
}

/// Opset 8 has a leading batch axis on everything, and a length for each of its entries.
void apply_batched_scan(Op& op) {
    const Int states = state_count(op, op.input_count() - 1);
    directions(op, "directions", op.input_count() - 1 - states);
    List<Tensor> entries;
    for (Int i = 1; i < op.input_count(); ++i) {
        const Int least_rank = i <= states ? 1 : 2;
        op.require(op.shape(i).count() >= least_rank, "input {} must have rank {} at least", i, least_rank);
        op.require(op.shape(i)[0] == op.shape(1)[0], "the inputs must have one batch size, but have {} and {}",
                   op.shape(1)[0], op.shape(i)[0]);
        entries.push_back(outline_of(op.input(i)));
        entries[-1].dims.erase_at(0);
    }
    const Dim batch = op.shape(1)[0];
    op.require(batch >= 1, "the batch must not be empty");
    ScanLoop loop(op.block("body"), entries.slice(0, states));
    for (Tensor& entry : entries.from(states)) loop.add(op, {std::move(entry)});
    const Dim length = loop.most_trips.value_or(0);
    if (op.has_input(0)) {
        const Dim lengths = product(op.shape(0));
        op.require(lengths == batch, "there must be {} sequence lengths, but there are {}", batch, lengths);
        op.require_within(op.input(0), 1, length, "a sequence length must be from {} to {}, but is {}");
        // Each entry stops at its own length, so a counter in the state is not the same for all.
        for (Tensor& state : loop.carried) state.origin = joint_origin(state.origin, op.input(0).origin);
    }
    if (op.branch(length == 0)) op.give_up("the runtime leaves out the scan outputs of empty sequences");

    LoopResults results = run_loop(op, loop);
    for (const Tensor& gathered : results.gathered) results.carried.push_back(stack_of(gathered, 0));
    for (Tensor& result : results.carried) {
        result = outline_of(result);
        if (result.ranked) result.dims.insert_at(0, batch);
    }
    output_results(op, std::move(results.carried));
}

struct MapLoop final : Loop {
    using Loop::Loop;

    List<Tensor> arguments(Op& op, Dim trip, List<Tensor> values) const override {
        for (Int i = 0; i < op.input_count(); ++i) {
            const Tensor& input = op.input(i);
            values.push_back(input.kind == ValueKind::sequence ? item_at(op, input, trip) : input);
        }
        return values;
    }
};

void apply_sequence_map(Op& op) {
    constexpr Int most_mapped_singly = 16;
    MapLoop loop(op.block("body"), {});
    require_arguments(op, loop.body, op.input_count());
    const Dim length = sequence_input(op, 0).length;
    for (Int i = 1; i < op.input_count(); ++i) {
        if (op.input(i).kind == ValueKind::tensor && op.input(i).ranked) continue;
        const Dim other = sequence_input(op, i).length;
        op.require(other >= length, "input {} must have {} items, but has {}", i, length, other);
        op.require_portable(other == length, "the runtime ignores the last items of input {}", i);
    }
    if (!length.is_constant() || length.offset() > most_mapped_singly) {
        loop.most_trips = length;
        loop.yields_condition = false;
        LoopResults results = run_loop(op, loop);
        if (results.trips.is(0))
            results.gathered.assign(static_cast<std::size_t>(op.output_count()), listed_sequence({}));
        return output_results(op, std::move(results.gathered));
    }
    List<List<Tensor>> items(static_cast<std::size_t>(op.output_count()));
    for (Int position = 0; position < length.offset(); ++position) {
        const List<Tensor> results = op.run(loop.body, loop.arguments(op, position, {}));
        for (Int i = 0; i < items.count(); ++i) items[i].push_back(results[i]);
    }
    for (Int i = 0; i < items.count(); ++i) op.output(i, listed_sequence(std::move(items[i])));
}

}  // namespace

void register_subgraph_ops(Registry& registry) {
    registry.add("ai.onnx", "If", 1, apply_if);
    registry.add("ai.onnx", "Loop", 1, apply_loop);
    registry.add("ai.onnx", "Scan", 8, apply_batched_scan);
    registry.add("ai.onnx", "Scan", 9, apply_scan);
    registry.add("ai.onnx", "SequenceMap", 17, apply_sequence_map);
}

}  // namespace shapeproof::core::onnx
