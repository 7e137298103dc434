#include "api/guard_program.h"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "dim/polynomial.h"
#include "dim/syntax/print.h"
#include "query/dim_simplifier.h"
#include "shapeproof/phrase.h"
#include "support/text.h"

namespace shapeproof::core::guarding {
namespace {

constexpr char hole = Message::hole;
constexpr std::size_t longest_quoted_condition = 200;
constexpr std::size_t most_shown_sizes = 8;
constexpr std::size_t most_notes_of_a_kind = 12;

TermPtr variable(std::string name) { return make_leaf(Term::Kind::name, 0, std::move(name)); }
TermPtr equality(TermPtr a, TermPtr b) { return make_term(Term::Kind::equal, {std::move(a), std::move(b)}); }

/// For a message, which must stay within what any C compiler takes.
std::string shortened(std::string_view text) {
    return support::on_one_line(text.substr(0, longest_quoted_condition)) +
           (text.size() > longest_quoted_condition ? "..." : "");
}

struct BoundSymbol {
    std::string variable;
    /// Such as `axis 0 of "x"`.
    std::string place;
};
using BoundSymbols = std::map<std::string, BoundSymbol, std::less<>>;

/// Puts variables in place of the names in printed terms. A defined name is computed where it is first needed.
class Variables {
public:
    Variables(const BoundSymbols& symbols, const Definitions& definitions, std::string stem,
              std::vector<Statement>& statements)
        : symbols_(symbols), definitions_(definitions), stem_(std::move(stem)), statements_(statements) {}

    /// The symbols that the term depends on, bound or not.
    std::set<std::string> symbols_of(const Term& term) {
        read_definitions();
        if (term.kind == Term::Kind::name)
            return parts_.contains(term.text) ? parts_.at(term.text).symbols : std::set{term.text};
        std::set<std::string> names;
        for (const TermPtr& operand : term.operands) names.merge(symbols_of(*operand));
        return names;
    }

    [[nodiscard]] bool has_parts(const Term& term) const {
        return (term.kind == Term::Kind::name && parts_.contains(term.text)) ||
               std::ranges::any_of(term.operands, [&](const TermPtr& operand) { return has_parts(*operand); });
    }

    /// Null if it needs a symbol that no input's shape gives.
    TermPtr of(const TermPtr& term) {
        const auto is_bound = [&](const std::string& name) { return symbols_.contains(name); };
        return std::ranges::all_of(symbols_of(*term), is_bound) ? renamed(term) : nullptr;
    }

private:
    struct Part {
        TermPtr term;
        std::set<std::string> symbols;
        std::string variable;
    };

    /// A printer adds to them as it goes.
    void read_definitions() {
        if (std::exchange(is_reading_, true)) return;
        while (parts_.size() < definitions_.size()) {
            const auto& [name, text] = definitions_[parts_.size()];
            const TermPtr term = parse(text);
            parts_.emplace(name, Part{term, symbols_of(*term)});
        }
        is_reading_ = false;
    }

    TermPtr renamed(const TermPtr& term) {
        if (term->kind != Term::Kind::name) {
            std::vector<TermPtr> operands;
            for (const TermPtr& operand : term->operands) operands.push_back(renamed(operand));
            return operands.empty() ? term : make_term(term->kind, std::move(operands));
        }
        if (!parts_.contains(term->text)) return variable(symbols_.at(term->text).variable);
        Part& part = parts_.at(term->text);
        if (part.variable.empty()) {
            TermPtr value = renamed(part.term);
            part.variable = stem_ + std::to_string(statements_.size());
            statements_.push_back({part.variable, std::move(value)});
        }
        return variable(part.variable);
    }

    const BoundSymbols& symbols_;
    const Definitions& definitions_;
    std::string stem_;
    std::vector<Statement>& statements_;
    std::map<std::string, Part> parts_;
    bool is_reading_ = false;
};

class GuardBuilder {
public:
    GuardBuilder(AnalysisContext& context, const CheckResult& result)
        : context_(context), graph_(context.graph()), result_(result), unknown_(result.unknown) {}

    GuardProgram build() {
        read_inputs();
        while (solves_a_symbol()) {
        }
        for (const InputAxis& axis : axes_) check_axis(axis);
        for (const Assumption& assumption : context_.assumptions().all()) check_assumption(assumption);
        if (result_.verdict == Verdict::never) {
            require(make_leaf(Term::Kind::boolean, 0), {"the model runs at no size"});
        } else {
            Variables of_result(symbols_, result_.definitions, "part_", program_.checks);
            for (const Clause& clause : result_.clauses) check_clause(clause, of_result);
        }
        add_outputs();
        add_notes();
        return {std::move(program_), std::move(unknown_)};
    }

private:
    struct InputAxis {
        Dim dim;
        std::string variable;
        std::string place;
    };

    void require(TermPtr term, Message failure) {
        program_.checks.push_back({{}, std::move(term), std::move(failure)});
    }

    [[nodiscard]] std::string described(std::string_view symbol) const {
        return fmt::format("{} ({})", shortened(symbol), symbols_.find(symbol)->second.place);
    }

    std::string bind(const Atom& symbol, const std::string& place) {
        const std::string name =
            is_identifier(symbol.name) ? fmt::format("dim_{}", symbol.name) : fmt::format("dim{}", symbol.index);
        symbols_.emplace(symbol.name, BoundSymbol{name, place});
        program_.symbols.push_back(name);
        return name;
    }

    void check_range(const Atom& symbol, const std::string& name) {
        const Interval range{values_of(symbol).lo, context_.assumptions().greatest_of(symbol)};
        require(range_term(variable(name), range), {fmt::format("{} is {}, but this guard covers only {} to {}",
                                                                described(symbol.name), hole, range.lo, range.hi),
                                                    {name}});
    }

    void read_inputs() {
        std::size_t index = 0;
        for (const Tensor& tensor : context_.symbols().input_tensors()) {
            const std::string_view name = input_name(graph_, index++);
            const std::string quoted = support::in_quotes(name);
            if (tensor.kind != ValueKind::tensor || !tensor.ranked) {
                ignored_.push_back(quoted);
                continue;
            }
            Input input{.name = std::string(name),
                        .if_missing = fmt::format("the input {} is missing", quoted),
                        .if_other_rank = fmt::format("{} must have {} {}, but has {}", quoted, tensor.rank(),
                                                     tensor.rank() == 1 ? "dim" : "dims", hole)};
            for (const Dim dim : tensor.dims) {
                const std::string place = fmt::format("axis {} of {}", input.axes.size(), quoted);
                const Atom* symbol = atom_of(dim);
                if (symbol != nullptr && symbol->is_symbol() && !symbols_.contains(symbol->name)) {
                    check_range(*symbol, input.axes.emplace_back(bind(*symbol, place)));
                } else {
                    input.axes.push_back(fmt::format("axis_{}_{}", program_.inputs.size(), input.axes.size()));
                    axes_.push_back({dim, input.axes.back(), place});
                }
            }
            program_.inputs.push_back(std::move(input));
        }
    }

    /// For a symbol that stands only in expressions, as in `4 * k - 1`.
    bool solves_a_symbol() {
        for (const InputAxis& axis : axes_) {
            Symbols unbound = symbols_in(axis.dim);
            std::erase_if(unbound, [&](const Atom* symbol) { return symbols_.contains(symbol->name); });
            if (unbound.size() != 1) continue;
            const auto [factor, rest] = split_by(axis.dim, *unbound[0]);
            if (factor.constant().value_or(0) == 0 || mentions(rest, *unbound[0])) continue;
            TermPtr multiple = variable(axis.variable);
            if (!rest.is(0)) multiple = make_term(Term::Kind::subtract, {multiple, own_.of(printer_.term(rest))});
            const TermPtr divisor = number_term(factor.offset());
            require(equality(make_term(Term::Kind::floor_mod, {multiple, divisor}), number_term(0)),
                    {fmt::format("{} must be {} for a whole number {}, but is {}", axis.place, words_for(axis.dim),
                                 shortened(unbound[0]->name), hole),
                     {axis.variable}});
            const std::string name = bind(*unbound[0], "from " + axis.place);
            program_.checks.push_back({name, make_term(Term::Kind::floor_div, {multiple, divisor})});
            check_range(*unbound[0], name);
            return true;
        }
        return false;
    }

    static std::string words_for(Dim dim) { return shortened(short_text(dim).value_or("its declared size")); }

    void leave_out(Place place, const std::string& what) {
        unknown_.push_back({std::move(place), what + " needs a symbol that the inputs' shapes don't give"});
    }

    void check_axis(const InputAxis& axis) {
        const TermPtr size = variable(axis.variable);
        const TermPtr expected = own_.of(printer_.term(axis.dim));
        if (!expected) {
            require(range_term(size, {0, int_max}), {fmt::format("{} is {}", axis.place, hole), {axis.variable}});
            return leave_out({}, axis.place);
        }
        if (axis.dim.is_constant()) {
            return require(
                equality(size, expected),
                {fmt::format("{} must be {}, but is {}", axis.place, axis.dim.offset(), hole), {axis.variable}});
        }
        const Atom* symbol = atom_of(axis.dim);
        const bool is_symbol = symbol != nullptr && symbol->is_symbol();
        const std::string name = is_symbol ? expected->text : "expected_" + axis.variable;
        if (!is_symbol) program_.checks.push_back({name, expected});
        require(equality(size, variable(name)),
                {fmt::format("{} must equal {}, which is {}, but is {}", axis.place,
                             is_symbol ? described(symbol->name) : words_for(axis.dim), hole, hole),
                 {name, axis.variable}});
    }

    /// Appends `a (axis 0 of "x") is 1 and b (...) is 2`.
    [[nodiscard]] Message with_sizes(std::string opening, const std::set<std::string>& names) const {
        Message message{std::move(opening)};
        const std::size_t count = std::min(names.size(), most_shown_sizes);
        for (auto name = names.begin(); message.shown.size() < count; ++name) {
            if (!message.shown.empty()) message.text += message.shown.size() + 1 == count ? " and " : ", ";
            message.text += fmt::format("{} is {}", described(*name), hole);
            message.shown.push_back(symbols_.at(*name).variable);
        }
        return message;
    }

    void check_assumption(const Assumption& assumption) {
        if (assumption.narrowed != nullptr || assumption.condition.is_true()) return;
        const TermPtr printed = printer_.term(assumption.condition);
        const TermPtr term = own_.of(printed);
        if (!term) return;
        require(term, with_sizes(fmt::format("this guard covers only sizes where {}, but ", shortened(assumption.text)),
                                 own_.symbols_of(*printed)));
    }

    void check_clause(const Clause& clause, Variables& variables) {
        const TermPtr printed = parse(clause.condition);
        const Place place = clause.needed_by.empty() ? Place{} : clause.needed_by[0];
        const TermPtr term = variables.of(printed);
        if (!term) return leave_out(place, shortened(clause.condition));
        const std::set<std::string> names = variables.symbols_of(*printed);
        const bool is_short = !variables.has_parts(*printed) && clause.condition.size() <= longest_quoted_condition;
        const std::string phrase = is_short ? phrase_for(Condition::parse(clause.condition)) : "";
        Message failure;
        if (!phrase.empty()) {
            failure = {fmt::format("{} must be {}, but is {}", described(*names.begin()), phrase, hole),
                       {symbols_.at(*names.begin()).variable}};
        } else {
            failure = with_sizes(
                is_short ? "the sizes must meet " + shortened(clause.condition) + ", but " : "the model fails when ",
                names);
        }
        if (!place.node.empty()) failure.text += "; see the node " + support::in_quotes(place.node);
        require(term, std::move(failure));
    }

    void add_outputs() {
        const bool has_shapes = context_.engine().is_current() && result_.verdict != Verdict::never;
        Printer printer;
        Variables variables(symbols_, printer.definitions(), "output_part_", program_.for_outputs);
        DimSimplifier simplifier(context_.oracle());
        std::size_t index = 0;
        for (const ValueId value : graph_.blocks[0].outputs) {
            Output& output = program_.outputs.emplace_back(Output{std::string(output_name(graph_, index++))});
            if (value == absent || !has_shapes) continue;
            const Tensor& tensor = context_.engine().value(value).tensor;
            if (tensor.kind != ValueKind::tensor || !tensor.ranked) continue;
            output.dims.emplace();
            for (const Dim dim : tensor.dims)
                output.dims->push_back(variables.of(printer.term(simplifier.simplified(dim))));
        }
    }

    void add_notes_on(std::string_view heading, const std::vector<std::string>& items) {
        if (!items.empty()) program_.notes.emplace_back(heading);
        for (std::size_t i = 0; i < std::min(items.size(), most_notes_of_a_kind); ++i)
            program_.notes.push_back("- " + shortened(items[i]));
        if (items.size() > most_notes_of_a_kind)
            program_.notes.push_back(fmt::format("- and {} more", items.size() - most_notes_of_a_kind));
    }

    void add_notes() {
        const auto at = [](const Place& place) { return place.node.empty() ? "" : place.node + ": "; };
        std::vector<std::string> open;
        for (const Unknown& unknown : unknown_) open.push_back(at(unknown.place) + unknown.reason);
        add_notes_on("This guard is PARTIAL. Shapes that it accepts may still fail, because this is not decided:",
                     open);
        std::vector<std::string> on_data;
        for (const BranchLimit& limit : result_.branch_limits)
            on_data.push_back(fmt::format("when {}: {}", limit.when, limit.condition));
        for (const DataCondition& condition : result_.data_conditions) {
            if (!condition.is_branch_limit) on_data.push_back(at(condition.requirement.place) + condition.summary);
        }
        add_notes_on("It can't see tensor contents, so it does not check these conditions:", on_data);
        add_notes_on("It does not check these inputs, which are not tensors of a declared rank:", ignored_);
        add_notes_on("It takes for granted:", result_.assumptions);
    }

    AnalysisContext& context_;
    const Graph& graph_;
    const CheckResult& result_;
    std::vector<Unknown> unknown_;
    Program program_;
    BoundSymbols symbols_;
    /// Those that are not the first to have their symbol.
    std::vector<InputAxis> axes_;
    /// The quoted names of the inputs that are not read.
    std::vector<std::string> ignored_;
    Printer printer_;
    Variables own_{symbols_, printer_.definitions(), "input_part_", program_.checks};
};

}  // namespace
}  // namespace shapeproof::core::guarding

namespace shapeproof::core {

GuardProgram guard_program(AnalysisContext& context, const CheckResult& result) {
    return guarding::GuardBuilder(context, result).build();
}

}  // namespace shapeproof::core
