#include "api/repair_words.h"

#include <fmt/core.h>

#include <algorithm>

#include "api/wording.h"
#include "engine/constraint_text.h"
#include "graph/nesting.h"
#include "repair/samples.h"

namespace shapeproof::core {
namespace {

std::string spelled(Dim dim) { return Printer(Printer::LongParts::repeated).text(dim); }

std::string spelled(const Shape& dims) {
    std::string text;
    for (const Dim dim : dims) text += (text.empty() ? "" : ", ") + spelled(dim);
    return '[' + text + ']';
}

struct ChangeText {
    const TensorType& type;
    std::string operand;

    std::string operator()(const repair::change::Sizes& sizes) const {
        if (type.dims.empty()) return spelled(sizes.before[0]) + " becomes " + spelled(sizes.after[0]);
        return spelled(sizes.before) + " becomes " + spelled(sizes.after);
    }
    std::string operator()(const repair::change::Stretch& stretch) const {
        if (stretch.length.is(1))
            return fmt::format("{} is the same all along axis {}, and broadcasts there", operand, stretch.axis);
        return fmt::format("{} is repeated to {} on axis {}", operand, spelled(stretch.length), stretch.axis);
    }
    std::string operator()(const repair::change::RepeatForSamples& repeat) const {
        return fmt::format("{} is repeated on axis {} for each of the {} samples", operand, repeat.axis,
                           spelled(repeat.samples));
    }
    std::string operator()(const repair::change::Count& count) const {
        return fmt::format("{} counts {} numbers from {}, and not {}", operand, spelled(count.length), count.first,
                           spelled(type.dims[count.axis]));
    }
    std::string operator()(const repair::change::Scale& scale) const {
        return fmt::format(fmt::runtime(scale.is_reciprocal ? "{} becomes 1 / ({})" : "{} becomes {}"), operand,
                           spelled(scale.size));
    }
    std::string operator()(const repair::change::PoolWhole& /*pool*/) const { return "the pooling becomes global"; }
    std::string operator()(const repair::change::OffsetForSamples& offset) const {
        return fmt::format("the positions in {} are taken in each of the {} samples", operand, spelled(offset.samples));
    }
};

struct RemedyText {
    std::string value;

    std::string operator()(std::monostate /*none*/) const { return {}; }
    std::string operator()(const remedy::SetFormatVersion& set) const {
        return fmt::format("the IR version becomes {}", set.version);
    }
    std::string operator()(const remedy::SetOpset& set) const {
        return fmt::format("the opset of {} becomes {}", set.domain, set.version);
    }
    std::string operator()(const remedy::AttributeToOperand& moved) const {
        return fmt::format("the attribute {} becomes input {}", moved.attribute, moved.operand);
    }
    std::string operator()(const remedy::CastOperand& cast) const {
        return fmt::format("input {} is cast to {}", cast.operand, name_of(cast.type));
    }
    std::string operator()(const remedy::RenameNode& /*rename*/) const { return "the node gets a name of its own"; }
    std::string operator()(const remedy::RetypeAnnotation& retype) const {
        return fmt::format("{} is declared as {}", value, name_of(retype.type));
    }
    std::string operator()(const remedy::CopyOutput& copy) const {
        return fmt::format("the subgraph returns a copy as its output {}", copy.output);
    }
    std::string operator()(const remedy::BypassNode& /*bypass*/) const { return "the node's users read its input"; }
};

/// How to leave a symbol as it is.
std::string way_to_keep(const Atom* symbol, const Sizes& exported_at) {
    const bool is_on_batch =
        symbol != nullptr && (repair::is_named_like_batch(symbol->name) ||
                              std::ranges::count(exported_at, Sizes::value_type(symbol->name, 1)) > 0);
    std::string sizes;
    for (const auto& [name, size] : exported_at) {
        // What fixes a height mostly fixes the width too.
        if (is_on_batch ? name == symbol->name : size > 1 && !repair::is_named_like_batch(name))
            sizes += fmt::format("{}{}={}", sizes.empty() ? "" : ",", name, size);
    }
    return sizes.empty() ? "" : "keep the size with --dim " + sizes + ", or ";
}

}  // namespace

RepairWords::RepairWords(const Graph& original, const Graph& edited)
    : original_(original), edited_(edited), positions_(positions_of_nodes(original)) {}

Place RepairWords::place(NodeId node) const {
    if (node == absent) return {};
    if (node < original_.nodes.size()) return place_of(original_, node, positions_[node]);
    Place added = place_of(edited_, node, 0);
    added.index.reset();
    return added;
}

std::string RepairWords::name(ValueId value) const {
    return std::string((value < original_.values.size() ? original_ : edited_).values[value].name);
}

std::string RepairWords::meaning(const repair::OperandEdit& edit) const {
    const ValueId operand = edited_.nodes[edit.node].inputs[static_cast<std::size_t>(edit.operand)];
    return std::visit(ChangeText{edit.type, name(operand)}, edit.change);
}

FixChange RepairWords::of(const repair::OperandEdit& edit) const { return {place(edit.node), meaning(edit)}; }

FixChange RepairWords::of(const repair::Mending& mending) const {
    using Kind = repair::Mending::Kind;
    const std::string value = mending.value != absent ? name(mending.value) : "";
    FixChange change{place(mending.node)};
    switch (mending.kind) {
        case Kind::remedy: change.message = std::visit(RemedyText{value}, mending.remedy); break;
        case Kind::annotation: change.message = "what was false in the declared shape of " + value + " is gone"; break;
        case Kind::rank: change.message = value + " is declared with its rank"; break;
        case Kind::constant: change.message = value + " is stored inside the model"; break;
        case Kind::call_inlined: change.message = "the function's nodes stand in place of the call"; break;
    }
    return change;
}

FixObstacle RepairWords::of(const repair::Obstacle& obstacle, const Sizes& exported_at) const {
    using Kind = repair::Obstacle::Kind;
    FixObstacle told{.place = place(obstacle.node)};
    const std::string symbol = obstacle.symbol != nullptr ? std::string(obstacle.symbol->name) : "a size";
    const std::string keep = way_to_keep(obstacle.symbol, exported_at);
    const std::string export_again = keep + "export the model with dynamic axes";
    Printer printer(Printer::LongParts::repeated);
    const std::string requirement = ConstraintText(printer).message(obstacle.requirement);
    told.fix = export_again;
    switch (obstacle.kind) {
        case Kind::fixed_size:
            told.message = fmt::format("the node fixes {}: {}", symbol, requirement);
            if (obstacle.value == absent) break;
            told.message = fmt::format("the weight {} fixes {}: {}", name(obstacle.value), symbol, requirement);
            told.fix += " and with a layer that takes any size, such as a global pooling or a computed position table";
            break;
        case Kind::fails:
            told.message = "the model fails at its own sizes: " + requirement;
            told.fix = "mend the model's code; `shapeproof check` shows the whole conflict";
            break;
        case Kind::mixes: told.message = fmt::format("the node would mix the samples along {}", symbol); break;
        case Kind::drops:
            told.message =
                fmt::format("the node picks samples along {} by position, and would drop the others", symbol);
            break;
        case Kind::merged_output:
            told.message =
                fmt::format("the output {} has no axis for the samples along {}", name(obstacle.value), symbol);
            break;
        case Kind::constant_output:
            told.message = fmt::format("the output {} is a constant, which may have been worked out from a size",
                                       name(obstacle.value));
            break;
        case Kind::ambiguous:
        case Kind::doubtful:
            told.message = obstacle.kind == Kind::ambiguous
                               ? "several repairs fit, and they compute different functions"
                               : obstacle.reason;
            told.fix = fmt::format("pick a reading with --choose {}=NUMBER, or {}", told.place.node, export_again);
            break;
        case Kind::unknown_export:
            told.message =
                fmt::format("{} is tied to other sizes, and the model doesn't tell what it was in the export", symbol);
            told.fix = fmt::format("state it with --exported-at {}=SIZE", symbol);
            break;
        case Kind::not_followed: told.message = obstacle.reason; break;
    }
    for (const repair::NumberedReading& reading : obstacle.readings) {
        std::string text;
        for (const repair::OperandEdit& edit : reading.edits) text += (text.empty() ? "" : ", and ") + meaning(edit);
        told.readings.push_back({reading.number, text.empty() ? "the node stays as it is" : text});
    }
    return told;
}

void RepairWords::add(const repair::Padding& padding, FixResult& result) const {
    for (const auto& [index, axis, length] : padding.padded) {
        result.changes.push_back({{},
                                  fmt::format("axis {} of the input {} is padded with zeros to {}", axis,
                                              input_name(original_, index), spelled(length))});
    }
    for (const auto& [index, axis, length] : padding.cropped) {
        result.changes.push_back({{},
                                  fmt::format("axis {} of the output {} is cropped to {}", axis,
                                              output_name(original_, index), spelled(length))});
    }
    if (padding.padded.empty()) return;
    result.notes.emplace_back(
        "where an input is padded, results near its far border may differ, and so may all that "
        "pool or attend over the whole of it");
    for (const auto& [index, axis, length] : padding.uncropped) {
        result.notes.push_back(
            fmt::format("axis {} of the output {} is not cropped, and has entries for the padding too", axis,
                        output_name(original_, index)));
    }
}

FixObstacle obstacle_in(const CheckResult& result) {
    if (!result.refusals.empty()) {
        const Refusal& refusal = result.refusals[0];
        return {refusal.place, "the runtime refuses the model: " + refusal.message, refusal.fix};
    }
    if (!result.unknown.empty()) {
        return {result.unknown[0].place, "it can't be proved that the model runs: " + result.unknown[0].reason,
                "see `shapeproof check`; --rules adds the rule of a custom op, and --dim narrows a range"};
    }
    const Requirement* failure = result.counterexample ? &result.counterexample->failure : nullptr;
    if (!result.conflicts.empty() && !result.conflicts[0].empty()) failure = &result.conflicts[0].back();
    if (failure == nullptr) return {.message = "the model runs at no size"};
    if (result.verdict == Verdict::never)
        return {failure->place, "the model runs at none of these sizes: " + failure->message,
                "ask for other sizes, or mend the model's code"};
    return {failure->place, "even with padding, the model runs only when " + result.valid_when,
            "leave out --pad, or state that condition with --assume"};
}

std::vector<Finding> findings_on_samples(Oracle& oracle) {
    constexpr std::size_t most_nodes = 50'000;
    if (oracle.graph().nodes.size() > most_nodes) return {};
    std::vector<repair::SampleFault> faults;
    try {
        faults = repair::sample_faults(oracle);
    } catch (const Undecided&) {
        return {};  // A finding that passes a limit is not worth the verdict.
    }
    const Graph& graph = oracle.graph();
    std::vector<Finding> found;
    for (const repair::SampleFault& fault : faults) {
        Finding& finding =
            found.emplace_back(Finding{.kind = Finding::Kind::mixed_samples,
                                       .place = place_of(graph, fault.node, positions_of_nodes(graph)[fault.node])});
        const std::string_view batch = fault.batch->name;
        const std::string_view output = graph.values[fault.output].name;
        if (fault.kind == repair::SampleFault::Kind::dropped) {
            finding.message =
                fmt::format("{} picks samples along {} by constant positions, so {} has nothing of the others",
                            finding.place.node, batch, output);
            finding.fix =
                "export the model without a loop over the samples, or keep the batch at the size of the export";
            continue;
        }
        finding.message =
            fmt::format(fmt::runtime(fault.kind == repair::SampleFault::Kind::merged
                                         ? "{} merges the samples along {} into one row of {}"
                                         : "{} mixes the samples along {}, so each row of {} depends on the others"),
                        finding.place.node, batch, output);
        finding.fix = "check the node's axis, unless that is meant";
        if (fault.reshape == absent) continue;
        finding.causes = {fmt::format("{} in the target of {}", fault.baked_size, graph.label(fault.reshape))};
        finding.fix = "take that number from the input's shape";
    }
    return found;
}

}  // namespace shapeproof::core
