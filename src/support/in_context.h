#pragma once

#include <string_view>

#include "shapeproof/error.h"
#include "support/text.h"

namespace shapeproof::support {

/// Runs `action`, and puts `context`, such as a file's name, before the message of any `Error`.
template <class Action>
auto in_context(std::string_view context, Action action) {
    try {
        return action();
    } catch (const Error& error) {
        throw Error(on_one_line(context) + ": " + error.what());
    }
}

}  // namespace shapeproof::support
