#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "api/access.h"
#include "shapeproof/audit.h"
#include "support/case.h"
#include "support/inspect.h"
#include "support/size_grid.h"
#include "support/terms.h"

namespace shapeproof::testing {
namespace {

std::string text_of(const Sizes& sizes) {
    std::string text;
    for (const auto& [name, size] : sizes) text += fmt::format(" {}={}", name, size);
    return text;
}

std::string text_of(const Shape& dims) {
    std::string text;
    for (const Dim& dim : dims) text += (text.empty() ? "" : ", ") + dim.str();
    return text;
}

template <class Items, class MessageOf>
std::string messages(const Items& items, MessageOf message_of) {
    std::string text;
    for (const auto& item : items) text += '"' + message_of(item) + "\" ";
    return text;
}

std::unique_ptr<Audit> audit_for(Analysis& analysis) {
    const bool wanted = std::getenv("SHAPEPROOF_AUDIT") != nullptr;  // NOLINT(concurrency-mt-unsafe)
    return wanted ? std::make_unique<Audit>(analysis) : nullptr;
}

class Checker {
public:
    Checker(const Case& row, const std::function<void(Analysis&)>& prepare)
        : row_(row), built_(build_model(row)), analysis_(built_.model, built_.options), audit_(audit_for(analysis_)) {
        if (prepare) prepare(analysis_);
        result_ = analysis_.check();
    }

    std::vector<std::string> run() && {
        check_verdict();
        if (audit_) {
            for (const std::string& step : audit_->run().disagreements)
                problems_.push_back("the audit refutes " + step);
        }
        if (!problems_.empty() || result_.verdict == Verdict::never) return problems_;
        for (std::size_t i = 0; i < row_.expected.size(); ++i) {
            if (!row_.expected[i].omitted) check_result(row_.steps.back().results[i], row_.expected[i]);
        }
        return problems_;
    }

private:
    void report(const std::string& what, const std::string& expected, const std::string& actual) {
        problems_.push_back(fmt::format("{}: expected {}, got {}", what, expected, actual));
    }

    /// `actual` is empty if there is none of that kind.
    void expect_messages(const char* kind, const std::optional<std::string>& words, const std::string& actual) {
        if (words ? !actual.empty() && actual.find(*words) != std::string::npos : actual.empty()) return;
        const std::string expected = !words ? "none" : words->empty() ? "one" : '"' + *words + '"';
        report(kind, expected, actual.empty() ? "none; it runs when " + result_.valid_when : actual);
    }

    void check_verdict() {
        std::string conflicts = result_.verdict == Verdict::never ? "never " : "";
        for (const auto& conflict : result_.conflicts) {
            conflicts += messages(conflict, [](const Requirement& r) { return r.message; });
        }
        expect_messages("conflict", row_.fails, conflicts);
        if (result_.verdict == Verdict::never) return;

        const std::string reasons = messages(result_.unknown, [](const Unknown& u) { return u.reason; });
        expect_messages("unknown", row_.unknown, result_.verdict == Verdict::unknown ? "unknown " + reasons : "");
        if (!problems_.empty()) return;
        if (!row_.unknown || row_.data) {
            const auto message_of = [](const DataCondition& c) {
                return c.requirement.message + messages(c.same_cause, [](const Requirement& r) { return r.message; });
            };
            expect_messages("data condition", row_.data, messages(result_.data_conditions, message_of));
        }
        if (!row_.unknown || row_.when != "True") check_condition();
    }

    void check_condition() {
        if (row_.when == result_.valid_when) return;
        if (row_.when == "True") return report("condition", row_.when, result_.valid_when);
        const Condition expected = Condition::parse(row_.when);
        const Condition actual = Condition::parse(result_.valid_when);
        for (const Sizes& sizes : possible_sizes({row_.when, result_.valid_when})) {
            if (expected.evaluate(sizes) == actual.evaluate(with_definitions(sizes, result_.definitions))) continue;
            return report("condition at" + text_of(sizes), row_.when, result_.valid_when);
        }
    }

    [[nodiscard]] std::vector<Sizes> possible_sizes(std::vector<std::string> expressions) const {
        for (const auto& [name, expression] : result_.definitions) expressions.push_back(expression);
        std::vector<Sizes> grid = size_grid(result_, expressions);
        std::erase_if(grid, [&](const Sizes& sizes) {
            return std::any_of(built_.input_shapes.begin(), built_.input_shapes.end(), [&](const Shape& shape) {
                double count = 1;
                for (const Dim& dim : shape) {
                    const std::int64_t size = dim.evaluate(sizes);
                    if (size < 0) return true;
                    count *= static_cast<double>(size);
                }
                return count > static_cast<double>(INT64_MAX);
            });
        });
        return grid;
    }

    [[nodiscard]] bool has_other_symbol(const Dim& dim) const {
        const auto names = leaves_of(*core::Access::term(dim), core::Term::Kind::name);
        return std::any_of(names.begin(), names.end(), [&](const core::Term* name) {
            return std::none_of(result_.symbols.begin(), result_.symbols.end(),
                                [&](const Symbol& symbol) { return symbol.name == name->text; });
        });
    }

    /// In every run that succeeds: by proof, or by evaluation where the solver gives up.
    bool matches(const std::string& text, const Dim& actual) {
        if (text == "?" || has_other_symbol(actual)) return text == "?" && has_other_symbol(actual);
        const Dim expected = parse_element(text);
        if (expected.str() == actual.str()) return true;
        const Answer answer = analysis_.prove(actual == expected);
        if (answer.outcome != Outcome::unknown) return answer.proved();
        const Condition valid = Condition::parse(result_.valid_when);
        const std::vector<Sizes> grid = possible_sizes({result_.valid_when, expected.str(), actual.str()});
        return std::all_of(grid.begin(), grid.end(), [&](const Sizes& sizes) {
            return !valid.evaluate(with_definitions(sizes, result_.definitions)) ||
                   (actual == expected).evaluate(sizes);
        });
    }

    void check_list(const std::string& what, const std::vector<std::string>& expected,
                    const std::optional<Shape>& actual) {
        if (actual && std::equal(expected.begin(), expected.end(), actual->begin(), actual->end(),
                                 [&](const std::string& text, const Dim& dim) { return matches(text, dim); })) {
            return;
        }
        std::string wanted;
        for (const std::string& text : expected) wanted += (wanted.empty() ? "" : ", ") + text;
        report(what, '[' + wanted + ']', actual ? '[' + text_of(*actual) + ']' : "nothing known");
    }

    void check_reals(const std::string& name, const std::vector<std::string>& expected,
                     const std::vector<double>& actual) {
        const auto same = [](const std::string& text, double real) {
            return std::stof(text) == static_cast<float>(real);
        };
        if (std::equal(expected.begin(), expected.end(), actual.begin(), actual.end(), same)) return;
        report(name + "'s contents", messages(expected, [](const std::string& text) { return text; }),
               messages(actual, [](double real) { return fmt::format("{}", real); }));
    }

    void check_result(const std::string& name, const TensorText& expected) {
        if (!expected.name.empty()) throw Error("a result is TYPE[dims], [dims], TYPE?, ? or _, not " + expected.name);
        const Inspection actual = inspect(analysis_, name);
        if (expected.type != core::ElementType::unknown && expected.type != actual.type) {
            report(name + "'s type", std::string(name_of(expected.type)), std::string(name_of(actual.type)));
        }
        if (expected.dims) check_list(name + "'s shape", *expected.dims, analysis_.shape(name));
        if (!expected.contents) return;
        if (actual.reals) return check_reals(name, *expected.contents, *actual.reals);
        check_list(name + "'s contents", *expected.contents, actual.elements);
    }

    Case row_;
    CaseModel built_;
    Analysis analysis_;
    std::unique_ptr<Audit> audit_;
    CheckResult result_;
    std::vector<std::string> problems_;
};

}  // namespace

std::vector<std::string> problems_of(const Case& row, const std::function<void(Analysis&)>& prepare) {
    return Checker(row, prepare).run();
}

}  // namespace shapeproof::testing
