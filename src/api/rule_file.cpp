#include <algorithm>

#include "api/custom_rule.h"
#include "custom/matcher.h"
#include "shapeproof/error.h"
#include "support/in_context.h"
#include "support/text.h"
#include "support/text_file.h"
#include "support/utf8.h"

namespace shapeproof::core::rule_file {
namespace {

std::string place_in(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    return "line " + std::to_string(1 + std::count(before.begin(), before.end(), '\n')) + ", column " +
           std::to_string(1 + support::character_count(line));
}

Rules with_rules_of(const std::string& text, const std::string& name, Rules rules) {
    try {
        for (const Signature& rule : parse_rules(text)) {
            try {
                CustomRule::add(rules, rule.op, rule.since, [rule](Op& op) { rule_file::apply(rule, op); });
            } catch (const Error& error) {
                throw SyntaxError{error.what(), rule.offset};
            }
        }
    } catch (const SyntaxError& error) {
        throw Error(support::on_one_line(name) + ": " + place_in(text, error.offset) + ": " + error.message);
    }
    return rules;
}

}  // namespace
}  // namespace shapeproof::core::rule_file

namespace shapeproof {

void Rules::load(const std::string& path) {
    *this = core::rule_file::with_rules_of(support::read_text_file(path), path, *this);
}

void Rules::parse(std::string_view text, const std::string& name) {
    const std::string plain = support::in_context(name, [&] { return support::plain_text(std::string(text)); });
    *this = core::rule_file::with_rules_of(plain, name, *this);
}

}  // namespace shapeproof
