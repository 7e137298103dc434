#include "analyse.h"
#include "text_mutation.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace shapeproof;
    const std::string text = fuzzing::text_of(data, size);
    if (!fuzzing::starts_like_json(text)) return -1;
    fuzzing::allowing_errors([&] { fuzzing::analyse(Model::from_bytes(text)); });
    return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t capacity,
                                               unsigned seed) {
    return shapeproof::fuzzing::mutate(data, size, capacity, seed, shapeproof::fuzzing::changed_text);
}
