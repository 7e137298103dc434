#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include "shapeproof/shapeproof.h"

namespace shapeproof::fuzzing {

inline constexpr double timeout_seconds = 0.1;

inline std::string text_of(const std::uint8_t* data, std::size_t size) { return {data, data + size}; }

/// Bad input may end only in an `Error` of one line. Any other exception escapes, and is a finding.
template <class Work>
void allowing_errors(Work work) {
    try {
        work();
    } catch (const Error& error) {
        const std::string_view message = error.what();
        if (message.empty() || message.find('\n') != std::string_view::npos) std::abort();
    }
}

inline Inference analyse(const Model& model) {
    for (std::size_t index = 0; index < model.node_count(); ++index) static_cast<void>(model.node(index));
    Analysis analysis(model, {.timeout_seconds = timeout_seconds});
    const CheckResult result = analysis.check();
    static_cast<void>(findings(analysis, result));
    static_cast<void>(data_symbols(analysis, result));
    return analysis.infer();
}

/// The readers are chosen by content, so each fuzzer leaves the other's inputs alone.
inline bool starts_like_json(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n\xef\xbb\xbf");
    return first != std::string_view::npos && text[first] == '{';
}

}  // namespace shapeproof::fuzzing
