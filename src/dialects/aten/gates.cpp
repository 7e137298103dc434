#include "dialects/aten/gates.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "dialects/aten/input_paths.h"
#include "dialects/aten/node_draft.h"
#include "dim/syntax/term.h"
#include "rules/aten/arguments.h"
#include "shapeproof/error.h"
#include "support/text.h"

namespace shapeproof::core::aten {
namespace {

/// PyTorch traces as if no size were 0 or 1, and lets them through all the same.
constexpr Int greatest_unchecked_least = 2;

Interval range_in(std::string_view name, const Json& constraint) {
    const auto end = [&](std::string_view key, Int open) {
        const Json* value = find(constraint, key);
        return value == nullptr || value->is_null() ? open : as_integer(*value, support::in_quotes(key));
    };
    const Interval range{end("min_val", int_min), end("max_val", int_max)};
    if (range.empty()) throw Error("the range of " + support::in_quotes(name) + " is empty");
    return range;
}

void collect_names(const Term& term, std::set<std::string>& names) {
    if (term.kind == Term::Kind::name) names.insert(term.text);
    for (const TermPtr& operand : term.operands) collect_names(*operand, names);
}

class GateWriter {
public:
    GateWriter(const Json& program, const std::vector<UserInput>& inputs, Graph& graph)
        : program_(program), inputs_(inputs), graph_(graph) {}

    void check_inputs() {
        std::set<std::string> symbols;
        for (std::size_t input = 0; input < inputs_.size(); ++input) {
            check_input(input);
            for (const DeclaredDim& size : inputs_[input].sizes) {
                if (!size.name.empty()) collect_names(*parse(size.name), symbols);
            }
        }
        for (const std::string& symbol : symbols) {
            if (const std::optional<Interval> range = range_of(symbol))
                graph_.ranges.push_back({graph_.keep(std::string_view(symbol)), *range, true});
        }
    }

    void add_guards() {
        const InputPaths paths(member(program_, "graph_module"));
        std::size_t number = 0;
        for (const Json& code : list_at(program_, "guards_code")) {
            const std::string_view guard = as_text(code, "a guard");
            Check check;
            bool ties_inputs = false;
            std::map<std::string_view, std::string> named_at;
            for (std::string_view rest = guard; !rest.empty();) {
                const std::optional<std::size_t> input = rest.starts_with("L[") ? paths.take_path(rest) : std::nullopt;
                if (!input || *input >= inputs_.size() || inputs_[*input].value == absent) {
                    check.append(input ? constant_text(*input) : std::string(rest.substr(0, 1)));
                    if (!input) rest.remove_prefix(1);
                    ties_inputs = ties_inputs || input.has_value();
                    continue;
                }
                append_input(check, *input);
                ties_inputs = ties_inputs || !is_free_size(*input, rest, named_at);
            }
            finish(check, ties_inputs ? "input_check" : "guard", "guard_" + std::to_string(++number));
        }
    }

private:
    /// A Python condition on inputs, as the rule reads it and as the user does.
    struct Check {
        std::string code;
        std::string shown;
        std::vector<std::size_t> inputs;

        void append(std::string_view text) {
            code += text;
            shown += text;
        }
    };
    struct Place {
        std::size_t input = 0;
        std::size_t axis = 0;
    };

    [[nodiscard]] std::optional<Interval> range_of(std::string_view size) const {
        const Json* constraint = find(member(program_, "range_constraints"), size);
        return constraint != nullptr ? std::optional(range_in(size, *constraint)) : std::nullopt;
    }

    /// The program takes only the value that it was exported with.
    [[nodiscard]] std::string constant_text(std::size_t input) const {
        const std::optional<Int> value = input < inputs_.size() ? inputs_[input].constant : std::nullopt;
        return value ? fmt::format("({})", *value) : "?";
    }

    void append_input(Check& check, std::size_t input) const {
        if (std::ranges::count(check.inputs, input) == 0) check.inputs.push_back(input);
        check.code += '$' + std::to_string(std::ranges::find(check.inputs, input) - check.inputs.begin());
        const std::string_view name = graph_.values[inputs_[input].value].name;
        check.shown += inputs_[input].is_number ? name.substr(0, name.rfind('.')) : name;
    }

    void append_size(Check& check, Place place) const {
        append_input(check, place.input);
        if (!inputs_[place.input].is_number) check.append(fmt::format(".size()[{}]", place.axis));
    }

    /// Whether the guard goes on with a size that is a symbol of its own. If not, the guard may be what makes the
    /// inputs' shapes true, so that it only seems to be always true.
    bool is_free_size(std::size_t input, std::string_view rest, std::map<std::string_view, std::string>& named_at) {
        constexpr std::string_view call = ".size()[";
        const std::vector<DeclaredDim>& sizes = inputs_[input].sizes;
        const std::string_view index = rest.starts_with(call) ? rest.substr(call.size()) : "";
        const Int axis =
            inputs_[input].is_number ? 0 : support::integer_in(index.substr(0, index.find(']'))).value_or(-1);
        if (axis < 0 || axis >= std::ssize(sizes)) return false;
        const DeclaredDim& size = sizes[static_cast<std::size_t>(axis)];
        const std::string place = fmt::format("{} {}", input, axis);
        return size.size == -1 && named_at.try_emplace(size.name, place).first->second == place;
    }

    void check_input(std::size_t input) {
        Check ties;
        for (std::size_t axis = 0; axis < inputs_[input].sizes.size(); ++axis) {
            const DeclaredDim& size = inputs_[input].sizes[axis];
            if (size.size < 0 && size.name.empty()) continue;
            const auto [first, is_new] = first_places_.try_emplace(size.name, Place{input, axis});
            if (size.size < 0 && is_new) {
                check_range({input, axis}, size.name);
                continue;
            }
            if (!ties.code.empty()) ties.append(" and ");
            append_size(ties, {input, axis});
            ties.append(" == ");
            size.size >= 0 ? ties.append(std::to_string(size.size)) : append_size(ties, first->second);
        }
        if (!ties.code.empty())
            finish(ties, "input_check", fmt::format("shape_of_{}", graph_.values[inputs_[input].value].name));
    }

    void check_range(Place place, std::string_view size) {
        const Interval range = range_of(size).value_or(Interval{});
        const auto add = [&](const char* comparison, Int end, const char* side) {
            Check check;
            append_size(check, place);
            check.append(fmt::format(" {} {}", comparison, end));
            finish(check, "range", fmt::format("{}_of_{}", side, size));
        };
        if (range.lo > greatest_unchecked_least) add(">=", range.lo, "min");
        if (range.hi < int_max - 1) add("<=", range.hi, "max");
    }

    void finish(const Check& check, std::string_view type, const std::string& name) {
        NodeDraft draft(graph_, "pt2", type);
        for (std::size_t i = 0; i < check.inputs.size(); ++i) {
            const UserInput& input = inputs_[check.inputs[i]];
            draft.add_operand(fmt::format("{}inputs.{}", input.is_number ? number_mark : "", i), input.value);
        }
        draft.add_text("condition", check.code);
        draft.add_text("shown", check.shown);
        draft.finish(0, name, check.shown, {});
    }

    const Json& program_;
    const std::vector<UserInput>& inputs_;
    Graph& graph_;
    std::map<std::string_view, Place> first_places_;
};

}  // namespace

void add_gates(const Json& program, const std::vector<UserInput>& inputs, bool has_examples, Graph& graph) {
    GateWriter writer(program, inputs, graph);
    writer.check_inputs();
    if (has_examples) writer.add_guards();
}

}  // namespace shapeproof::core::aten
