#pragma once

// This header is slow to compile, so only the two evaluators that need it include it.
#include <boost/multiprecision/cpp_int.hpp>

namespace shapeproof::support {

using BigInteger =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

/// Of its magnitude.
inline std::size_t bit_count(const BigInteger& number) { return number == 0 ? 0 : msb(abs(number)) + 1; }

}  // namespace shapeproof::support
