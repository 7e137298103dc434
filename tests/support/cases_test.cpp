#include <doctest/doctest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "support/case.h"
#include "support/tests_folder.h"

namespace shapeproof::testing {
namespace {

using RowCheck = std::function<std::vector<std::string>(const Case&)>;

/// Returns the number of rows that were run.
int run_file(const std::string& path, const std::string& filter, const RowCheck& check) {
    const std::string shown = "tests/" + std::filesystem::relative(path, tests_folder()).string();
    std::ifstream file(path);
    Dialect dialect;
    std::string line;
    int rows = 0;
    for (int number = 1; std::getline(file, line); ++number) {
        const std::string place = shown + ':' + std::to_string(number) + ':';
        const bool wanted = place.find(filter) != std::string::npos;
        std::vector<std::string> problems;
        try {
            const std::optional<Case> row = parse_case(line, dialect);
            if (!row || !wanted) continue;
            ++rows;
            problems = check(*row);
        } catch (const std::exception& error) {
            if (wanted) problems.push_back(std::string("error: ") + error.what());
        }
        for (const std::string& problem : problems) line += "\n    " + problem;
        if (!problems.empty()) ADD_FAIL_CHECK_AT(shown.c_str(), number, line);
    }
    return rows;
}

/// SHAPEPROOF_CASES picks rows by a part of their place, such as `conv.cases` or `conv.cases:12:`.
int run_rows(const RowCheck& check) {
    const char* filter = std::getenv("SHAPEPROOF_CASES");  // NOLINT(concurrency-mt-unsafe)
    int rows = 0;
    for (const std::string& path : case_files()) rows += run_file(path, filter ? filter : "", check);
    std::cout << rows << " rows\n";
    CHECK(rows > 0);
    return rows;
}

Verdict verdict_of(const Case& row) {
    const CaseModel built = build_model(row);
    return Analysis(built.model, built.options).check().verdict;
}

std::vector<std::string> problems_in(std::string_view line) {
    Dialect dialect;
    return problems_of(parse_case(line, dialect).value());  // NOLINT(bugprone-unchecked-optional-access)
}

}  // namespace

std::vector<std::string> case_files() {
    std::vector<std::string> paths;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(tests_folder())) {
        if (entry.path().extension() == ".cases") paths.push_back(entry.path().string());
    }
    std::sort(paths.begin(), paths.end());
    return paths;
}

TEST_CASE("every row of the .cases files holds" * doctest::test_suite("cases")) {
    run_rows([](const Case& row) { return problems_of(row); });
}

// The default solver gives each row's condition and shapes, so one that meets the row too agrees with it.
TEST_CASE("Z3 alone gives the same answer for every row, or seldom none" * doctest::test_suite("z3_cases")) {
    int undecided = 0;
    const int rows = run_rows([&](const Case& row) -> std::vector<std::string> {
        Case with_z3 = row;
        with_z3.solver = SolverChoice::z3;
        const Verdict verdict = verdict_of(with_z3);
        if (verdict == verdict_of(row)) return problems_of(with_z3);
        if (verdict != Verdict::unknown) return {"the two solvers give different verdicts"};
        ++undecided;
        return {};
    });
    std::cout << undecided << " of them are unknown with Z3 alone\n";
    CHECK(undecided * 100 <= rows);
}

TEST_CASE("the runner of .cases files refuses each kind of wrong row") {
    CHECK(problems_in("Concat(f32[a,b], f32[c,d]; axis=0) -> f32[c+a, d] when d - b == 0").empty());
    CHECK(problems_in("s = Shape(f32[a,b]) | Sub(s, i64[2]{b-a, 1}) -> i64[2]{2*a-b, b-1}").empty());
    for (const std::string_view line : {
             "Concat(f32[a,b], f32[c,d]; axis=0) -> [a+c, b]",
             "Concat(f32[a,b], f32[c,d]; axis=0) -> [a+c, b] when b <= d",
             "Concat(f32[a,b], f32[c,d]; axis=0) -> [a+c, b] when b == d and a < 1000",
             "Relu(f32[n]) -> [n + 1]",
             "Relu(f32[n]) -> [n, 1]",
             "Relu(f32[n]) -> [?]",
             "Relu(f32[n]) -> f64[n]",
             "Relu(f32[n]) -> [n] data",
             "Relu(f32[n]) unknown",
             "Relu(f32[n]) fails",
             "Shape(f32[a,b]) -> [2]{b, a}",
             "Add(f32[2], f32[3]) -> ?",
             "Add(f32[2], f32[3]) fails \"other words\"",
             "NoSuchOp(f32[n]) -> ?",
         }) {
        CAPTURE(std::string(line));
        CHECK_FALSE(problems_in(line).empty());
    }
}

}  // namespace shapeproof::testing
