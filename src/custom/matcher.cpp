#include "custom/matcher.h"

#include <algorithm>
#include <map>
#include <utility>

#include "custom/bindings.h"

namespace shapeproof::core::rule_file {
namespace {

void add_names(const Term& term, std::vector<std::string>& names) {
    if (term.kind == Term::Kind::name && std::find(names.begin(), names.end(), term.text) == names.end())
        names.push_back(term.text);
    for (const TermPtr& operand : term.operands) add_names(*operand, names);
}

/// Applies a rule to one node.
class Matcher {
public:
    Matcher(const Signature& rule, Op& op) : rule_(rule), op_(op), bindings_(op) {}

    void run() {
        op_.require(std::cmp_less_equal(op_.input_count(), rule_.inputs.size()),
                    "the op takes at most {} inputs, but gets {}", rule_.inputs.size(), op_.input_count());
        op_.require(std::cmp_less_equal(op_.output_count(), rule_.outputs.size()),
                    "the op has at most {} outputs, but the node has {}", rule_.outputs.size(), op_.output_count());
        for (const auto& [name, fallback] : rule_.attributes)
            bindings_.bind(name, fallback ? op_.integer(name, *fallback) : op_.integer(name));
        for (const bool optional : {false, true}) {
            for (Int index = 0; const Operand& input : rule_.inputs) {
                if (input.optional == optional && (!optional || op_.has_input(index))) match(input, index);
                ++index;
            }
        }
        for (const Stated& stated : stated_) {
            const Dim wanted = bindings_.value(*stated.term);
            const std::string which =
                stated.term->kind == Term::Kind::integer ? "{}" : to_text(*stated.term) + ", which is {}";
            bindings_.require(stated.dim == wanted, "axis {} of " + *stated.input + " must be " + which + ", but is {}",
                              {stated.axis, wanted, stated.dim});
        }
        for (const Count& count : rule_.counts)
            bindings_.bind(count.name, bindings_.data_dependent(*count.least, *count.greatest));
        for (const TermPtr& condition : rule_.conditions) require(*condition);
        for (Int index = 0; const Operand& output : rule_.outputs)
            bindings_.output(index++, shape_of(output), output.type);
    }

private:
    /// A dim of an input that must equal an expression, once all names are bound.
    struct Stated {
        const std::string* input;
        Int axis;
        Dim dim;
        const Term* term;
    };

    void match(const Operand& input, Int index) {
        bindings_.name_input(input.name, index);
        const bool open =
            std::any_of(input.items.begin(), input.items.end(), [](const Item& item) { return item.many; });
        if (open && input.items.size() == 1 && !input.items[0].term) return static_cast<void>(op_.input(index));
        const Shape shape = op_.shape(index);
        const Int single = static_cast<Int>(input.items.size()) - (open ? 1 : 0);
        bindings_.require(
            open ? shape.count() >= single : shape.count() == single,
            input.name + (open ? " must have rank {} or more" : " must have rank {}") + ", but has rank {}",
            {single, shape.count()});
        Int axis = 0;
        for (const Item& item : input.items) {
            const Int end = axis + (item.many ? shape.count() - single : 1);
            if (item.term && item.many) {
                match_many(input, item.term->text, shape.slice(axis, end), axis);
            } else if (item.term &&
                       (item.term->kind != Term::Kind::name || !bindings_.bind(item.term->text, shape[axis]))) {
                stated_.push_back({&input.name, axis, shape[axis], item.term.get()});
            }
            axis = end;
        }
    }

    void match_many(const Operand& input, const std::string& name, const Shape& dims, Int first_axis) {
        const auto [entry, is_new] = runs_.try_emplace(name, dims);
        if (is_new) return;
        const Shape& wanted = entry->second;
        bindings_.require(dims.size() == wanted.size(),
                          "..." + name + " is {} dims, but " + input.name + " has {} there",
                          {wanted.count(), dims.count()});
        const std::string message = "axis {} of " + input.name + " must be {}, as in ..." + name + ", but is {}";
        for (Int i = 0; i < dims.count(); ++i)
            bindings_.require(dims[i] == wanted[i], message, {first_axis + i, wanted[i], dims[i]});
    }

    void require(const Term& condition) {
        std::vector<std::string> names;
        add_names(condition, names);
        names.resize(std::min(names.size(), Bindings::most_shown));
        std::string message = to_text(condition) + " must hold";
        Shape shown;
        for (const std::string& name : names) {
            message += (shown.empty() ? ", where " : " and ") + name + " is {}";
            shown.push_back(bindings_.symbol(name));
        }
        bindings_.require(condition, message, shown);
    }

    Shape shape_of(const Operand& output) {
        Shape dims;
        for (const Item& item : output.items)
            dims.append(item.many ? runs_[item.term->text] : Shape{bindings_.value(*item.term)});
        return dims;
    }

    const Signature& rule_;
    Op& op_;
    Bindings bindings_;
    /// What each `...name` stands for.
    std::map<std::string, Shape> runs_;
    std::vector<Stated> stated_;
};

}  // namespace

void apply(const Signature& rule, Op& op) { Matcher(rule, op).run(); }

}  // namespace shapeproof::core::rule_file
