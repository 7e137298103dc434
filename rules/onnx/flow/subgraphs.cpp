#include "rules/flow/control_flow.h"
#include "rules/onnx/families.h"
#include "rules/onnx/flow/bodies.h"
#include "rules/onnx/flow/declarations.h"
#include "rules/tensor/sequence.h"

namespace shapeproof::core::onnx {
namespace {

void if_op(Op& op) {
    const BlockId branch = op.block(op.branch(truth_of_input(op, 0)) ? "then_branch" : "else_branch");
    List<Tensor> results = op.flow().run(branch, {});
    for (Int i = 0; i < results.count(); ++i) {
        require_declared_branch_result(op, branch, i, results[i]);
        // Any bounds hold of an empty list. With some, those of the other branch's indices survive the merge.
        if (results[i].elements && results[i].elements->empty()) results[i].bounds = ElementBounds{0, -1};
    }
    output_results(op, std::move(results));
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
    const DeclaredType* declared = op.flow().declared_argument(body, index);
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
        dims.push_back(dim.size >= 0
                           ? Dim(dim.size)
                           : op.symbols().unknown_number("a loop with no trip gives a scan output only its static dims",
                                                         0, int_max, {}));
    }
    return {declared->type, dims};
}

void loop_op(Op& op) {
    const BlockId body = op.block("body");
    CountedLoop loop(body, inputs_between(op, 2, op.input_count()));
    const Int carried = loop.carried.count();
    require_arguments(op, body, carried + 2);
    loop.trip_shape = counter_shape(op, body, 0);
    loop.condition_shape = counter_shape(op, body, 1);
    if (op.has_input(0)) loop.most_trips = op.scalar(0);
    if (op.has_input(1)) loop.enters = truth_of_input(op, 1);
    loop.steady = Loop::Steady::element_count;

    LoopResults results = run_loop(op, loop);
    for (const Tensor& gathered : results.gathered) results.carried.push_back(stack_of(gathered, 0));
    for (Int i = carried; results.trips.is(0) && i < op.output_count(); ++i) {
        results.carried.push_back(empty_scan_output(op, op.flow().declared_result(body, i + 1)));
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

void sequence_map(Op& op) {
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
        const List<Tensor> results = op.flow().run(loop.body, loop.arguments(op, position, {}));
        for (Int i = 0; i < items.count(); ++i) items[i].push_back(results[i]);
    }
    for (Int i = 0; i < items.count(); ++i) op.output(i, listed_sequence(std::move(items[i])));
}

}  // namespace

void register_subgraph_ops(Registry& registry) {
    registry.add("ai.onnx", "If", 1, if_op).pure();
    registry.add("ai.onnx", "Loop", 1, loop_op).pure();
    registry.add("ai.onnx", "SequenceMap", 17, sequence_map).pure();
}

}  // namespace shapeproof::core::onnx
