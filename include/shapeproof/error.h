#pragma once

#include <stdexcept>

namespace shapeproof {

/// Bad input or bad use. The message is one line that names the cause, and the file where there is one.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace shapeproof
