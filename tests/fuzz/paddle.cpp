#include "analyse.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace shapeproof;
    const std::string text = fuzzing::text_of(data, size);
    if (!fuzzing::starts_like_json(text)) return -1;
    fuzzing::allowing_errors([&] { fuzzing::analyse(Model::from_bytes(text)); });
    return 0;
}
