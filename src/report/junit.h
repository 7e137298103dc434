#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace shapeproof::report {

struct TestCase {
    enum class Result : std::uint8_t { passed, failure, error };

    std::string name;
    Result result = Result::passed;
    /// A word, such as the verdict.
    std::string outcome;
    /// One line.
    std::string message;
    std::string details;
    double seconds = 0;
};

/// One suite, in the XML that CI systems read.
std::string junit_of(const std::vector<TestCase>& cases);

}  // namespace shapeproof::report
