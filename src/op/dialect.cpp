#include "op/dialect.h"

#include <algorithm>

#include "graph/build.h"

namespace shapeproof::core {
namespace {

const Dialect& default_dialect(Dialects dialects) {
    return **std::ranges::find_if(dialects, [](const Dialect* dialect) { return !dialect->default_domain.empty(); });
}

}  // namespace

std::string spelling_of(const Operator& op) {
    const std::string_view usual = op.dialect->default_domain;
    if (op.domain == usual) return std::string(op.type);
    return std::string(op.domain).append(usual.empty() ? "." : "::").append(op.type);
}

Operator operator_spelled(std::string_view text, Dialects dialects) {
    const std::size_t colons = text.find("::");
    const bool has_colons = colons != std::string_view::npos;
    const std::size_t end = has_colons ? colons : text.find('.');
    if (end != std::string_view::npos) {
        const std::string_view domain = text.substr(0, end);
        for (const Dialect* dialect : dialects) {
            if (std::ranges::find(dialect->domains, domain) != dialect->domains.end())
                return {domain, text.substr(end + (has_colons ? 2 : 1)), 0, dialect};
        }
    }
    const Dialect& usual = default_dialect(dialects);
    if (!has_colons) return {usual.default_domain, text, 0, &usual};
    return {colons == 0 ? usual.default_domain : text.substr(0, colons), text.substr(colons + 2), 0, &usual};
}

std::string_view default_domain(Dialects dialects) { return default_dialect(dialects).default_domain; }

OpTraits traits_of(const Operator& op) {
    if (op.version == function_call) return {.is_pure = [](const Node&) { return true; }};
    return op.dialect->rules().traits_of(op);
}

}  // namespace shapeproof::core
