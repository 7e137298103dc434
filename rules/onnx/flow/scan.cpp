#include <algorithm>

#include "rules/flow/control_flow.h"
#include "rules/onnx/families.h"
#include "rules/onnx/flow/bodies.h"
#include "rules/onnx/flow/declarations.h"
#include "rules/tensor/gather.h"
#include "rules/tensor/sequence.h"

namespace shapeproof::core::onnx {
namespace {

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

    /// Runs the loop, and holds it to what the body declares.
    LoopResults run(Op& op) const {
        LoopResults results = run_loop(op, *this);
        const List<Tensor> given = arguments(op, 0, carried);
        for (Int i = 0; i < carried.count(); ++i) require_declared_scan_result(op, body, i, results.carried[i]);
        for (Int i = 0; i < results.gathered.count(); ++i) {
            require_declared_scan_result(op, body, carried.count() + i, results.gathered[i].items[0]);
        }
        for (Int i = 0; i < given.count(); ++i) check_declared_scan_argument(op, body, i, given[i].shape());
        return results;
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

void scan_op(Op& op) {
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

    LoopResults results = loop.run(op);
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
void batched_scan(Op& op) {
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

    LoopResults results = loop.run(op);
    for (const Tensor& gathered : results.gathered) results.carried.push_back(stack_of(gathered, 0));
    for (Tensor& result : results.carried) {
        result = outline_of(result);
        if (result.ranked) result.dims.insert_at(0, batch);
    }
    output_results(op, std::move(results.carried));
}

}  // namespace

void register_scan_ops(Registry& registry) {
    registry.add("ai.onnx", "Scan", 8, batched_scan).pure();
    registry.add("ai.onnx", "Scan", 9, scan_op).pure();
}

}  // namespace shapeproof::core::onnx
