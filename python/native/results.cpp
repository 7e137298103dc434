#include "results.h"

#include <array>
#include <charconv>

namespace shapeproof::python {
namespace {

constexpr std::array expression_kinds{
    "integer", "boolean",    "symbol",      "shape",         "tuple",       "axis",       "rank",       "numel",
    "negate",  "add",        "subtract",    "multiply",      "floor_div",   "floor_mod",  "trunc_div",  "trunc_mod",
    "power",   "shift_left", "shift_right", "min",           "max",         "select",     "equal",      "not_equal",
    "less",    "less_equal", "greater",     "greater_equal", "logical_and", "logical_or", "logical_not"};
constexpr std::array verdicts{"always", "conditional", "never", "unknown"};
constexpr std::array outcomes{"proved", "refuted", "unknown", "vacuous"};
constexpr std::array limits{"", "solver_resources", "solver_error", "time", "cancelled"};
constexpr std::array refusal_kinds{"ir_version",   "opset",         "operand_count", "attribute",
                                   "element_type", "annotation",    "no_kernel",     "name",
                                   "structure",    "constant_data", "shape"};
constexpr std::array finding_kinds{"pinned", "equal_symbols", "wrong_declaration", "dead_branch",   "accident",
                                   "advice", "idle_guard",    "strict_guard",      "missing_guard", "mixed_samples"};
constexpr std::array step_kinds{"input", "constant", "node"};
constexpr std::array step_parts{"axis", "element", "contents"};

constexpr std::array fix_outcomes{"repaired", "declined", "unknown"};
constexpr std::array widenings{"no", "yes", "unknown"};

nb::object field(const Place& place);
nb::object field(const Requirement& requirement);
nb::object field(const Counterexample& counterexample);
nb::object field(const Clause& clause);
nb::object field(const BreakingInputs& inputs);
nb::object field(const DataCondition& condition);
nb::object field(const BranchLimit& limit);
nb::object field(const Unknown& unknown);
nb::object field(const Refusal& refusal);
nb::object field(const AnnotationFault& fault);
nb::object field(const TypeChange& change);
nb::object field(const Guard& guard);
nb::object field(const Axis& axis);
nb::object field(const Explanation::Step& step);
nb::object field(const Explanation::Axis& axis);
nb::object field(const Explanation::Operand& operand);
nb::object field(const Explanation::Node& node);
nb::object field(Limit limit);
nb::object field(const FixChange& change);
nb::object field(const FixObstacle& obstacle);
template <class Item>
nb::object field(const std::vector<Item>& items);
template <class Item>
nb::object field(const std::vector<std::pair<std::string, Item>>& entries);
template <class Item>
nb::object field(const std::optional<Item>& item);

template <class Value>
nb::object field(const Value& value) {
    if constexpr (std::is_arithmetic_v<Value> || std::is_pointer_v<Value> || std::is_base_of_v<nb::handle, Value>) {
        return nb::cast(value);
    } else {
        return to_python(value);
    }
}

template <class Item>
nb::object field(const std::vector<Item>& items) {
    nb::list list;
    for (const Item& item : items) list.append(field(item));
    return list;
}

template <class Item>
nb::object field(const std::vector<std::pair<std::string, Item>>& entries) {
    nb::dict dict;
    for (const auto& [key, item] : entries) dict[to_python(key)] = field(item);
    return dict;
}

template <class Item>
nb::object field(const std::optional<Item>& item) {
    return item ? field(*item) : nb::none();
}

template <class... Fields>
nb::object make(const char* type, const Fields&... fields) {
    return nb::module_::import_("shapeproof.results").attr(type)(field(fields)...);
}

template <class Enum, std::size_t count>
const char* word(const std::array<const char*, count>& words, Enum value) {
    return words.at(static_cast<std::size_t>(value));
}

nb::object field(const Place& place) { return make("Place", place.node, place.op, place.source, place.index); }

nb::object field(const Requirement& requirement) {
    return make("Requirement", requirement.place, requirement.message, requirement.condition, requirement.input_shapes);
}

nb::object field(const Counterexample& counterexample) {
    return make("Counterexample", counterexample.sizes, counterexample.failure);
}

nb::object field(const Clause& clause) { return make("Clause", clause.condition, clause.needed_by); }
nb::object field(const Guard& guard) { return make("Clause", guard.condition.str(), guard.needed_by); }
nb::object field(const Unknown& unknown) { return make("Unknown", unknown.place, unknown.reason); }
nb::object field(const Axis& axis) { return nb::make_tuple(field(axis.value), axis.index); }

nb::object field(Limit limit) { return limit == Limit::none ? nb::none() : field(word(limits, limit)); }

nb::object field(const BreakingInputs& inputs) { return make("BreakingInputs", inputs.sizes, inputs.contents); }
nb::object field(const DataCondition& condition) {
    return make("DataCondition", condition.requirement, condition.broken_at, condition.summary, condition.inputs,
                condition.broken_by, condition.same_cause);
}
nb::object field(const BranchLimit& limit) {
    return make("BranchLimit", limit.when, limit.condition, limit.needed_by, limit.broken_at);
}

nb::object field(const Refusal& refusal) {
    return make("Refusal", word(refusal_kinds, refusal.kind), refusal.place, refusal.message, refusal.fix);
}
nb::object field(const AnnotationFault& fault) {
    return make("AnnotationFault", fault.value, fault.place, fault.message, fault.fix);
}
nb::object field(const TypeChange& change) {
    return make("TypeChange", change.is_input, change.name, change.before, change.after);
}

nb::object field(const Explanation::Step& step) {
    return make("Step", word(step_kinds, step.kind), step.value, word(step_parts, step.part), step.index,
                step.expression, step.place, step.from);
}
nb::object field(const Explanation::Axis& axis) {
    return make("ExplainedAxis", axis.axis, axis.dim, axis.steps, axis.varies, axis.is_checked);
}
nb::object field(const Explanation::Operand& operand) {
    return make("ExplainedOperand", operand.value, operand.axes, operand.elements);
}
nb::object field(const Explanation::Node& node) {
    return make("ExplainedNode", node.place, node.requirements, node.operands);
}

nb::object field(const FixChange& change) { return make("FixChange", change.place, change.message); }

nb::object field(const FixObstacle& obstacle) {
    nb::dict readings;
    for (const auto& [number, meaning] : obstacle.readings) readings[field(number)] = field(meaning);
    return make("FixObstacle", obstacle.place, obstacle.message, obstacle.fix, readings);
}

nb::object inferred_shape(const Inference::Type& type) {
    if (!type.shape) return nb::none();
    nb::list dims;
    for (const std::string& text : *type.shape) {
        std::int64_t number = 0;
        const char* end = text.data() + text.size();
        const auto [stop, error] = std::from_chars(text.data(), end, number);
        dims.append(error == std::errc() && stop == end ? field(number) : field(text));
    }
    return nb::tuple(dims);
}

}  // namespace

nb::object to_python(const std::string& text) {
    PyObject* decoded = PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "backslashreplace");
    if (decoded == nullptr) throw nb::python_error();
    return nb::steal(decoded);
}

nb::object to_python(const Dim& dim) { return dim.constant() ? field(dim.constant()) : field(dim.str()); }
nb::object to_python(const std::optional<Shape>& shape) {
    return shape ? nb::object(nb::tuple(field(*shape))) : nb::none();
}
nb::object to_python(const Symbol& symbol) { return make("Symbol", symbol.name, symbol.least, symbol.greatest); }
nb::object to_python(const Bounds& bounds) { return make("Bounds", bounds.least, bounds.greatest, bounds.tight); }
nb::object to_python(const DimClass& equal) { return make("DimClass", equal.dim, equal.axes); }
nb::object to_python(const Guards& guards) { return make("Guards", guards.on_sizes, guards.on_data, guards.unknown); }

nb::object to_python(const Expression& expression) {
    return make("Expression", word(expression_kinds, expression.kind()), nb::tuple(field(expression.operands())),
                expression.name(), expression.number());
}

nb::object to_python(const Model::Node& node) {
    return make("Node", node.name, node.op, node.source, node.inputs, node.outputs);
}

nb::object to_python(const CheckResult& result) {
    const nb::object once_loaded = result.once_loaded ? to_python(*result.once_loaded) : nb::none();
    return make("CheckResult", word(verdicts, result.verdict), result.valid_when, result.clauses, result.definitions,
                result.witness, result.counterexample, result.conflicts, result.data_conditions, result.unknown,
                result.symbols, result.assumptions, result.limit, result.branch_limits, result.refusals, once_loaded,
                result.certain_when, result.annotations, result.exported_ranges);
}

nb::object to_python(const Finding& finding) {
    return make("Finding", word(finding_kinds, finding.kind), finding.place, finding.message, finding.fix,
                finding.causes, finding.example);
}

nb::object to_python(const Explanation& explanation) {
    return make("Explanation", explanation.axes, explanation.definitions, explanation.node);
}

nb::object to_python(const Inference& inference) {
    std::vector<nb::object> types;
    types.reserve(inference.types.size());
    for (const Inference::Type& type : inference.types)
        types.push_back(make("TensorType", type.element, inferred_shape(type)));
    nb::dict values;
    for (const Inference::Value& value : inference.values) values[to_python(value.name)] = types[value.type];
    return make("Inference", values, inference.definitions, inference.unknown, inference.symbols,
                inference.assumptions);
}

nb::object to_python(const Answer& answer) {
    const nb::object sizes = answer.outcome == Outcome::refuted ? field(answer.counterexample) : nb::none();
    return make("Answer", word(outcomes, answer.outcome), sizes, answer.reason, answer.limit);
}

nb::object to_python(const Grounds& grounds) {
    return make("Grounds", grounds.answer, grounds.requirements, grounds.minimal, grounds.assumptions);
}

nb::object to_python(const FixResult& result) {
    return make("FixResult", word(fix_outcomes, result.outcome), result.changes, result.exported_at, result.notes,
                result.check, result.obstacle);
}

nb::object to_python(const Comparison& comparison) {
    return make("Comparison", word(outcomes, comparison.outcome), comparison.counterexample, comparison.reason,
                word(widenings, comparison.widening), comparison.newly_accepted, comparison.symbols,
                comparison.assumptions, comparison.refusals, comparison.type_changes);
}

}  // namespace shapeproof::python
