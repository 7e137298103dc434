#include <fmt/core.h>

#include <algorithm>

#include "report/condition_words.h"
#include "report/confirmation.h"
#include "report/html/named_nodes.h"
#include "report/html/parts.h"
#include "report/text.h"

namespace shapeproof::report::html {
namespace {

/// A longer condition would push the provisos off a phone's screen.
constexpr std::size_t longest_open_condition = 180;

std::string lead(std::string_view words) { return wrapped("strong", words) + ' '; }

/// The heading and the first item, which unfold to the rest. All are HTML.
std::string proviso(std::string_view heading, const std::vector<std::string>& items, std::string_view css_class) {
    if (items.empty()) return {};
    const std::string rest = first_of(
        items, [&](const std::string& item) { return &item == items.data() ? std::string() : wrapped("p", item); });
    return folded(lead(heading) + items[0], rest, css_class);
}

class Summary {
public:
    Summary(const Facts& facts, const Excerpt& excerpt) : facts_(facts), result_(facts.on_sizes()), excerpt_(excerpt) {}

    [[nodiscard]] std::string html() const {
        return refusals() + headline() + digest() + confirmation() + unknowns() + conflicts() + branch_limits() +
               data_conditions() + annotations() + examples() + other_sizes() + findings() + repair() + premises();
    }

private:
    template <class Item, class HtmlOf>
    static std::vector<std::string> each(const std::vector<Item>& items, HtmlOf html_of) {
        std::vector<std::string> all(items.size());
        for (std::size_t i = 0; i < std::min(items.size(), most_items); ++i) all[i] = html_of(items[i]);
        return all;
    }

    [[nodiscard]] std::string at_node(const Place& place, std::string_view message) const {
        return (place.node.empty() ? "" : excerpt_.link_to(place) + ": ") + escaped(message);
    }

    [[nodiscard]] std::string button(const Sizes& sizes) const { return sizes_button(sizes, result_.symbols); }

    static std::string condition(const std::string& text) {
        if (text.size() <= longest_open_condition) return wrapped("p", code(text), "condition");
        return folded(fmt::format("this condition of {} characters holds", text.size()), wrapped("p", code(text)),
                      "condition");
    }

    [[nodiscard]] std::string refusals() const {
        const std::vector<Refusal>& all = facts_.result.refusals;
        if (all.empty()) return {};
        const auto item = [&](const Refusal& one) {
            return at_node(one.place, one.message) + ". <em>Fix:</em> " + escaped(one.fix);
        };
        return wrapped("p", "It never runs, because the runtime refuses it.", "headline never") +
               proviso(counted(all.size(), "cause") + ':', each(all, item), "bad");
    }

    [[nodiscard]] std::string headline() const {
        const bool is_fixed =
            std::ranges::all_of(result_.symbols, [](const Symbol& symbol) { return symbol.least == symbol.greatest; });
        const auto sentence = [&](std::string_view words, std::string_view css_class) {
            return wrapped("p",
                           fmt::format("{} {}", facts_.result.once_loaded ? "Once that is mended, it" : "It", words),
                           fmt::format("headline {}", css_class));
        };
        switch (result_.verdict) {
            case Verdict::always: return sentence(is_fixed ? "runs." : "runs for every size in range.", "always");
            case Verdict::conditional: return sentence("runs only when", "conditional") + condition(result_.valid_when);
            case Verdict::never:
                return sentence(is_fixed && !result_.symbols.empty() ? "fails at these sizes." : "never runs.",
                                "never");
            case Verdict::unknown: break;
        }
        std::string html = sentence("is undecided: the verdict is unknown.", "unknown");
        if (result_.valid_when != "True" && !result_.valid_when.empty())
            html += wrapped("p", "It can run only when") + condition(result_.valid_when);
        if (!result_.certain_when.empty() && result_.certain_when != "False")
            html += wrapped("p", "It is certain to run when") + condition(result_.certain_when);
        return html;
    }

    [[nodiscard]] std::string digest() const {
        const Digest& digest = facts_.diagnosis.digest;
        std::vector<std::string> sentences;
        for (const auto& [symbols, phrase, first_sizes] : digest.words) {
            if (!phrase.empty()) sentences.push_back(sentence_on(symbols, phrase));
            if (!first_sizes.empty())
                sentences.push_back(
                    fmt::format("the first sizes of {} that run are {}", listed(symbols, "and"), first_sizes));
        }
        if (!digest.remote_limits.empty())
            sentences.push_back("only sizes far beyond real use break " + listed(digest.remote_limits, "or"));
        std::string html;
        if (!digest.sufficient.empty()) html += folded(lead("It is enough that") + code(digest.sufficient), "");
        if (!sentences.empty()) html += folded(lead("In words:") + escaped(joined(sentences, "; ")), "");
        return html;
    }

    [[nodiscard]] std::string confirmation() const {
        if (!facts_.confirmation) return {};
        const auto item = [&](const Trial& trial) {
            const char* outcome = trial.result == Trial::Result::ran ? "ran" : "failed";
            if (trial.result == Trial::Result::not_tried) outcome = "was not tried";
            return fmt::format("it {} at {}{}", outcome, button(trial.sizes),
                               trial.message.empty() ? "" : ": " + escaped(trial.message));
        };
        const std::string runtime = facts_.confirmation->runtime.empty() ? "the runtime" : facts_.confirmation->runtime;
        const bool is_refuted = refutes(*facts_.confirmation);
        return proviso((is_refuted ? "Refuted by " : "In ") + escaped(runtime) + ':',
                       each(facts_.confirmation->trials, item), is_refuted ? "bad" : "");
    }

    [[nodiscard]] std::string unknowns() const {
        const auto item = [&](const Unknown& unknown) { return at_node(unknown.place, unknown.reason); };
        return proviso(counted(result_.unknown.size(), "reason") + ':', each(result_.unknown, item), "caution");
    }

    [[nodiscard]] std::string conflicts() const {
        const auto item = [&](const std::vector<Requirement>& conflict) {
            if (conflict.empty()) return std::string();
            std::string html = at_node(conflict.back().place, conflict.back().message);
            if (conflict.size() == 1) return html;
            return html + fmt::format(R"(, together with <a href="#reasons">{}</a>)",
                                      counted(conflict.size() - 1, "other condition"));
        };
        return proviso(counted(result_.conflicts.size(), "conflict") + ':', each(result_.conflicts, item), "bad");
    }

    [[nodiscard]] std::string branch_limits() const {
        const auto item = [&](const BranchLimit& limit) {
            std::string html = "when " + code(limit.when) +
                               (limit.condition == "False" ? ", it never runs" : ", it needs " + code(limit.condition));
            for (std::size_t i = 0; i < std::min(limit.needed_by.size(), most_named_for_a_clause); ++i)
                html += (i == 0 ? " for " : ", ") + excerpt_.link_to(limit.needed_by[i]);
            return html + (limit.broken_at.empty() ? "" : ", which fails at " + button(limit.broken_at));
        };
        const std::size_t count = result_.branch_limits.size();
        return proviso(count == 1 ? "But a branch needs more:" : fmt::format("But {} branches need more:", count),
                       each(result_.branch_limits, item), "caution");
    }

    [[nodiscard]] std::string data_condition(const DataCondition& condition) const {
        const Requirement& requirement = condition.requirement;
        std::string html = condition.broken_by ? "" : "<em>(not decided)</em> ";
        html += at_node(requirement.place, condition.summary.empty() ? requirement.message : condition.summary);
        if (!condition.same_cause.empty()) html += fmt::format(", and {} more like it", condition.same_cause.size());
        if (!condition.broken_by) {
            const std::string inputs = escaped(joined(condition.inputs));
            return html + ". It is not known whether any contents" + (inputs.empty() ? "" : " of " + inputs) +
                   " break it.";
        }
        std::vector<std::string> contents;
        for (const auto& [input, number] : condition.broken_by->contents)
            contents.push_back(fmt::format("every element of {} is {}", escaped(input), number));
        return html + ". It breaks at " + button(condition.broken_by->sizes) +
               (contents.empty() ? "" : " if " + joined(contents, " and ")) + '.';
    }

    [[nodiscard]] std::string data_conditions() const {
        if (result_.verdict == Verdict::never) return {};
        const std::vector<DataCondition> all = listed_data_conditions(result_);
        const auto open = std::ranges::count_if(all, [](const DataCondition& one) { return !one.broken_by; });
        const std::string remark = open > 0 && all.size() > 1 ? fmt::format(" ({} not decided)", open) : "";
        return proviso(fmt::format("Provided that the data meets {}{}:", counted(all.size(), "condition"), remark),
                       each(all, [&](const DataCondition& one) { return data_condition(one); }), "caution");
    }

    [[nodiscard]] std::string annotations() const {
        const std::vector<AnnotationFault>& all = facts_.result.annotations;
        const auto item = [&](const AnnotationFault& fault) {
            return at_node(fault.place, fault.message) + ". <em>Fix:</em> " + escaped(fault.fix);
        };
        return proviso(counted(all.size(), "false annotation") + ':', each(all, item), "caution");
    }

    [[nodiscard]] std::string examples() const {
        std::vector<std::string> running;
        if (result_.witness && !result_.witness->empty()) running.push_back(button(*result_.witness));
        if (const std::optional<NearestSizes>& nearest = facts_.diagnosis.nearest) {
            // The fields can't try these: the page knows only the fixed sizes.
            for (const std::optional<Sizes>* sizes : {&nearest->below, &nearest->above, &nearest->mixed}) {
                if (*sizes) running.push_back(code(text_of(**sizes)));
            }
        }
        std::string html = running.empty() ? "" : wrapped("p", lead("Runs at") + joined(running, " and at "));
        if (const std::optional<Counterexample>& failing = result_.counterexample) {
            html += folded(lead("Fails at") + button(failing->sizes) + " in " +
                               at_node(failing->failure.place, failing->failure.message),
                           "");
        }
        return html;
    }

    [[nodiscard]] std::string other_sizes() const {
        // A line that starts with a space goes on with the one before it.
        std::vector<std::string> remarks;
        for (const std::string_view line : lines_in(facts_.side_text)) {
            if (remarks.empty() || !line.starts_with(' ')) remarks.emplace_back();
            remarks.back() += escaped(line) + ' ';
        }
        return proviso("Also:", remarks, "");
    }

    [[nodiscard]] std::string findings() const {
        const std::vector<Finding>& all = facts_.diagnosis.findings;
        if (all.empty()) return {};
        return folded(lead(fmt::format(R"(<a href="#findings">{}</a>:)", counted(all.size(), "finding"))) +
                          escaped(all[0].message),
                      "");
    }

    [[nodiscard]] std::string repair() const {
        return facts_.fix_command.empty() ? "" : folded(lead("Repair:") + code(facts_.fix_command), "");
    }

    [[nodiscard]] std::string premises() const {
        TextWriter text(false);
        write_premises(text, result_.symbols, result_.assumptions);
        std::vector<std::string> all;
        // The first line has a word in its margin.
        for (const std::string_view line : lines_in(text.plain()))
            all.push_back(escaped(line.substr(line.find_first_not_of(' ', line.find(' ')))));
        return all.empty() ? "" : folded(lead("Given") + joined(all, "; "), "", "note");
    }

    const Facts& facts_;
    const CheckResult& result_;
    const Excerpt& excerpt_;
};

std::string definitions_list(const Definitions& definitions, const Definitions& data_symbols) {
    std::string html;
    for (const auto& [name, expression] : definitions) html += wrapped("li", code(name + " = " + expression));
    for (const auto& [name, meaning] : data_symbols) html += wrapped("li", code(name) + " is " + escaped(meaning));
    if (html.empty()) return {};
    return folded(counted(definitions.size() + data_symbols.size(), "definition"), wrapped("ul", html), "definitions");
}

}  // namespace

std::string summary(const Facts& facts, const Excerpt& excerpt, const Definitions& definitions) {
    return Summary(facts, excerpt).html() + definitions_list(definitions, facts.diagnosis.data_symbols);
}

}  // namespace shapeproof::report::html
