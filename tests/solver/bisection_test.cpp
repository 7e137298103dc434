#include "solver/bisection.h"

#include <doctest/doctest.h>

namespace shapeproof::core {

TEST_CASE("bisection finds the least value, and ends where a solution's value can't be evaluated") {
    const auto from_1000 = [](Wide /*floor*/, Wide limit) {
        return Reached{limit >= 1000 ? Status::satisfiable : Status::unsatisfiable, limit};
    };
    const Bracket least = close_in({-5, int_max}, from_1000);
    CHECK((least.floor == 1000 && least.best == 1000));

    int questions = 0;
    const Bracket open = close_in({0, 50}, [&](Wide /*floor*/, Wide /*limit*/) {
        REQUIRE(++questions < 1000);
        return Reached{Status::satisfiable, unbounded};
    });
    CHECK((open.floor == 0 && open.best == 50));
}

}  // namespace shapeproof::core
