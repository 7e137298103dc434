#include "report/junit.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "support/text.h"

namespace shapeproof::report {
namespace {

/// For an attribute or an element. What XML can't hold at all is written as `\xNN`, as it is on a terminal.
std::string xml_text(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 6> escapes{{
        {"&", "&amp;"},
        {"<", "&lt;"},
        {">", "&gt;"},
        {"\"", "&quot;"},
        {"\xef\xbf\xbe", R"(\xef\xbf\xbe)"},
        {"\xef\xbf\xbf", R"(\xef\xbf\xbf)"},
    }};
    const std::string line = support::on_one_line(text);
    std::string escaped;
    for (std::string_view rest = line; !rest.empty();) {
        const auto* escape =
            std::ranges::find_if(escapes, [&](const auto& one) { return rest.starts_with(one.first); });
        escaped += escape != escapes.end() ? escape->second : rest.substr(0, 1);
        rest.remove_prefix(escape != escapes.end() ? escape->first.size() : 1);
    }
    return escaped;
}

std::string xml_lines(std::string_view text) {
    std::string escaped;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        escaped.append(xml_text(line)).append("\n");
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
    return escaped;
}

std::string element_of(const TestCase& test) {
    const std::string details = xml_lines(test.details);
    const std::string body = test.result == TestCase::Result::passed
                                 ? "<system-out>" + details + "</system-out>"
                                 : fmt::format(R"(<{0} type="{1}" message="{2}">{3}</{0}>)",
                                               test.result == TestCase::Result::failure ? "failure" : "error",
                                               xml_text(test.outcome), xml_text(test.message), details);
    return fmt::format(
        "    <testcase classname=\"shapeproof\" name=\"{}\" time=\"{:.3f}\">\n      {}\n    </testcase>\n",
        xml_text(test.name), test.seconds, body);
}

}  // namespace

std::string junit_of(const std::vector<TestCase>& cases) {
    std::string elements;
    double seconds = 0;
    for (const TestCase& test : cases) {
        elements += element_of(test);
        seconds += test.seconds;
    }
    const std::string counts =
        fmt::format(R"(name="shapeproof" tests="{}" failures="{}" errors="{}" time="{:.3f}")", cases.size(),
                    std::ranges::count(cases, TestCase::Result::failure, &TestCase::result),
                    std::ranges::count(cases, TestCase::Result::error, &TestCase::result), seconds);
    return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites {0}>
  <testsuite {0}>
{1}  </testsuite>
</testsuites>
)",
                       counts, elements);
}

}  // namespace shapeproof::report
