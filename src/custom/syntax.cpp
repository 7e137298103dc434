#include "custom/syntax.h"

#include <algorithm>
#include <map>
#include <utility>

#include "custom/scanner.h"
#include "graph/limits.h"
#include "support/text.h"

namespace shapeproof::core::rule_file {
namespace {

using Kind = Term::Kind;
using support::in_quotes;

constexpr Int format_version = 1;
constexpr std::size_t most_rules = 10'000;
constexpr std::size_t most_listed = 256;

Int read_integer(Scanner& scanner, std::initializer_list<std::string_view> stops) {
    const std::size_t offset = scanner.offset();
    const TermPtr term = scanner.expression(stops);
    if (term->kind == Kind::integer) return term->number;
    if (term->kind == Kind::negate && term->operands[0]->kind == Kind::integer && term->operands[0]->number >= 0)
        return -term->operands[0]->number;
    throw SyntaxError{"expected an integer", offset};
}

class RuleReader {
public:
    explicit RuleReader(Scanner& scanner) : scanner_(scanner) {}

    Signature read(std::string op, std::size_t offset) {
        rule_.offset = offset;
        rule_.op = std::move(op);
        if (scanner_.accept("@")) read_opset();
        scanner_.expect("(");
        read_list([&] { read_input(); }, {";", ")"});
        if (scanner_.accept(";")) read_list([&] { read_attribute(); }, {")"});
        scanner_.expect(")");
        scanner_.expect("->");
        check_uses();
        for (bool more = true; more; more = scanner_.accept(",")) read_output();
        const std::vector<Use> of_outputs = std::exchange(uses_, {});
        while (scanner_.accept("for")) read_count();
        uses_ = of_outputs;
        if (scanner_.accept("where")) read_condition();
        check_uses();
        scanner_.expect_line_end();
        return std::move(rule_);
    }

private:
    /// `optional_input` is the one input that has the name, where that may be left out.
    struct Definition {
        bool many = false;
        std::string optional_input;
    };
    struct Use {
        TermPtr term;
        bool many;
        std::size_t offset;
        std::string input;
    };

    template <class Read>
    void read_list(Read read_one, std::initializer_list<std::string_view> ends) {
        const auto sees = [&](std::string_view end) { return scanner_.sees(end); };
        for (std::size_t count = 1; std::none_of(ends.begin(), ends.end(), sees); ++count) {
            if (count > most_listed) scanner_.fail("at most " + std::to_string(most_listed) + " entries");
            read_one();
            if (!scanner_.accept(",")) return;
        }
    }

    std::string read_name(const char* wanted) {
        const std::size_t offset = scanner_.offset();
        std::string name = scanner_.word(wanted);
        if (!is_identifier(name) || name == "where" || name == "_")
            throw SyntaxError{in_quotes(name) + " can't be a name", offset};
        return name;
    }

    TermPtr read_dim(std::initializer_list<std::string_view> stops, const std::string& input = {}) {
        const std::size_t offset = scanner_.offset();
        TermPtr term = scanner_.expression(stops);
        if (is_condition(*term)) throw SyntaxError{"expected an integer, not a condition", offset};
        uses_.push_back({term, false, offset, input});
        return term;
    }

    void read_opset() {
        const std::size_t offset = scanner_.offset();
        const std::string digits = scanner_.word("an opset");
        constexpr std::size_t most_digits = 9;
        if (digits.size() > most_digits || digits.find_first_not_of("0123456789") != std::string::npos)
            throw SyntaxError{"expected an opset, such as 2", offset};
        rule_.since = std::stoi(digits);
    }

    void read_items(Operand& operand) {
        scanner_.expect("[");
        read_list([&] { operand.items.push_back(read_item(operand)); }, {"]"});
        scanner_.expect("]");
    }

    Item read_item(const Operand& operand) {
        const std::size_t offset = scanner_.offset();
        const bool is_input = !operand.name.empty();
        if (operand.items.size() > limits::rank) throw SyntaxError{"the shape passes the limit on rank", offset};
        Item item{scanner_.accept("...")};
        if (item.many ? scanner_.sees(",") || scanner_.sees("]") : scanner_.accept("_")) {
            if (!is_input) throw SyntaxError{"an output must say what each of its dims is", offset};
        } else if (item.many) {
            item.term = make_leaf(Kind::name, 0, read_name("a name"));
            uses_.push_back({item.term, true, offset, operand.name});
        } else {
            item.term = read_dim({","}, operand.name);
        }
        if (!is_input) return item;
        if (item.many && std::any_of(operand.items.begin(), operand.items.end(), [](const Item& i) { return i.many; }))
            throw SyntaxError{"an input can have only one ...", offset};
        if (item.term && item.term->kind == Kind::name) {
            const Definition here{item.many, operand.optional ? operand.name : ""};
            Definition& definition = names_.try_emplace(item.term->text, here).first->second;
            if (!operand.optional) definition.optional_input.clear();
        }
        return item;
    }

    void read_input() {
        const std::size_t offset = scanner_.offset();
        Operand input{scanner_.word("the name of an input")};
        if (has_input(input.name, true)) throw SyntaxError{"two inputs are named " + in_quotes(input.name), offset};
        input.optional = scanner_.accept("?");
        scanner_.expect(":");
        read_items(input);
        rule_.inputs.push_back(std::move(input));
    }

    /// An attribute may be a dim of an input too, which must then equal it.
    void read_attribute() {
        const std::size_t offset = scanner_.offset();
        Parameter attribute{read_name("the name of an integer attribute")};
        const auto same = [&](const Parameter& other) { return other.name == attribute.name; };
        if (std::any_of(rule_.attributes.begin(), rule_.attributes.end(), same))
            throw SyntaxError{"two attributes are named " + in_quotes(attribute.name), offset};
        if (scanner_.accept("=")) attribute.fallback = read_integer(scanner_, {","});
        names_[attribute.name] = {};
        rule_.attributes.push_back(std::move(attribute));
    }

    void read_output() {
        Operand output;
        if (const std::size_t offset = scanner_.offset(); !scanner_.sees("[")) {
            const std::optional<ElementType> type = element_type_named(scanner_.word("a shape, such as [n, 3]"));
            if (!type) throw SyntaxError{"expected a shape or an element type, as in int64[n]", offset};
            output.type = *type;
        }
        read_items(output);
        rule_.outputs.push_back(std::move(output));
    }

    void read_count() {
        const std::size_t offset = scanner_.offset();
        Count count{read_name("a name")};
        scanner_.expect("in");
        count.least = read_dim({".."});
        scanner_.expect("..");
        count.greatest = read_dim({"for", "where"});
        check_uses();
        if (!names_.try_emplace(count.name).second)
            throw SyntaxError{in_quotes(count.name) + " is defined twice", offset};
        rule_.counts.push_back(std::move(count));
    }

    void read_condition() {
        const std::size_t offset = scanner_.offset();
        const TermPtr term = scanner_.expression({});
        if (!is_condition(*term)) throw SyntaxError{"expected a condition, such as a comparison", offset};
        uses_.push_back({term, false, offset, {}});
        rule_.conditions = term->kind == Kind::all ? term->operands : std::vector{term};
    }

    [[nodiscard]] bool has_input(const std::string& name, bool or_optional) const {
        return std::any_of(rule_.inputs.begin(), rule_.inputs.end(), [&](const Operand& input) {
            return input.name == name && (or_optional || !input.optional);
        });
    }

    void check_uses() {
        for (const Use& use : std::exchange(uses_, {})) check(*use.term, use);
    }

    void check(const Term& term, const Use& use) const {
        for (const TermPtr& operand : term.operands) check(*operand, use);
        const auto fail = [&](const std::string& what) { throw SyntaxError{in_quotes(term.text) + what, use.offset}; };
        const bool names_input =
            term.kind == Kind::shape || term.kind == Kind::axis || term.kind == Kind::rank || term.kind == Kind::numel;
        if (names_input && !has_input(term.text, false)) fail(" is no input that the op must have");
        if (term.kind != Kind::name) return;
        const auto found = names_.find(term.text);
        if (found == names_.end()) return fail(" is not defined: it must stand alone in an input, or be an attribute");
        if (found->second.many != use.many)
            fail(use.many ? " is one dim, so it takes no ..." : " is any number of dims, so it needs its ...");
        if (const std::string& owner = found->second.optional_input; !owner.empty() && owner != use.input)
            fail(" is defined only by the optional input " + in_quotes(owner));
    }

    Scanner& scanner_;
    Signature rule_;
    std::map<std::string, Definition> names_;
    std::vector<Use> uses_;
};

}  // namespace

std::vector<Signature> parse_rules(std::string text) {
    Scanner scanner(std::move(text));
    std::vector<Signature> rules;
    while (!scanner.at_end()) {
        if (rules.size() == most_rules) scanner.fail("at most " + std::to_string(most_rules) + " rules in a file");
        const std::size_t start = scanner.offset();
        std::string op = scanner.word("the name of an op, such as my.domain::Pack", ".:-");
        if (op != "shapeproof" || !scanner.accept("rules")) {
            rules.push_back(RuleReader(scanner).read(std::move(op), start));
            continue;
        }
        const std::size_t offset = scanner.offset();
        if (const Int version = read_integer(scanner, {}); version != format_version) {
            throw SyntaxError{"this shapeproof reads version " + std::to_string(format_version) +
                                  " of the format, not " + std::to_string(version),
                              offset};
        }
    }
    return rules;
}

}  // namespace shapeproof::core::rule_file
