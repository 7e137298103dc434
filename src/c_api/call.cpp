#include "c_api/call.h"

#include <array>
#include <new>
#include <string_view>

#include "shapeproof/error.h"
#include "support/utf8.h"

namespace shapeproof::c_api {
namespace {

/// Of a fixed size, so that it can report a lack of memory.
auto& last_error() {
    thread_local std::array<char, 4096> text{};
    return text;
}

shapeproof_status fail_with(shapeproof_status status, std::string_view message) {
    std::size_t length = std::min(message.size(), last_error().size() - 1);
    while (length < message.size() && length > 0 && !support::starts_character(message[length])) --length;
    last_error()[message.copy(last_error().data(), length)] = '\0';
    return status;
}

}  // namespace

shapeproof_status status_of_exception() noexcept {
    try {
        throw;
    } catch (const Error& error) {
        return fail_with(SHAPEPROOF_BAD_INPUT, error.what());
    } catch (const BadCall& error) {
        return fail_with(SHAPEPROOF_BAD_CALL, error.what());
    } catch (const std::bad_alloc&) {
        return fail_with(SHAPEPROOF_OUT_OF_MEMORY, "out of memory");
    } catch (const std::exception& error) {
        return fail_with(SHAPEPROOF_INTERNAL_ERROR, error.what());
    } catch (...) {
        return fail_with(SHAPEPROOF_INTERNAL_ERROR, "an unexpected exception");
    }
}

}  // namespace shapeproof::c_api

const char* shapeproof_last_error() { return shapeproof::c_api::last_error().data(); }
const char* shapeproof_version() { return SHAPEPROOF_VERSION; }
