#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include "shapeproof/c_api.h"

namespace shapeproof::c_api {

/// A fault of the calling code, and not of what it was given to read.
class BadCall : public std::logic_error {
public:
    using std::logic_error::logic_error;
};

/// Call it while an exception is being handled. It keeps the message for `shapeproof_last_error`.
shapeproof_status status_of_exception() noexcept;

template <class Pointee>
Pointee* required(Pointee* pointer, const char* parameter) {
    if (pointer == nullptr) throw BadCall(std::string(parameter) + " is NULL");
    return pointer;
}

template <class Body>
shapeproof_status call(Body body) noexcept {
    try {
        body();
        return SHAPEPROOF_OK;
    } catch (...) {
        return status_of_exception();
    }
}

/// Stores what `body` returns in `*out`, which is cleared if it throws.
template <class Result, class Body>
shapeproof_status call(Result* out, Body body) noexcept {
    const shapeproof_status status = call([&] {
        required(out, "out");
        *out = body();
    });
    if (status != SHAPEPROOF_OK && out != nullptr) *out = {};
    return status;
}

}  // namespace shapeproof::c_api
