#include "analyse.h"
#include "protobuf_mutation.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace shapeproof;
    const std::string bytes = fuzzing::text_of(data, size);
    if (!bytes.starts_with('\n')) return -1;  // the tag of a block
    fuzzing::allowing_errors([&] { fuzzing::analyse(Model::from_bytes(bytes)); });
    return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t capacity,
                                               unsigned seed) {
    return shapeproof::fuzzing::mutate(data, size, capacity, seed, shapeproof::fuzzing::ProtobufMutation::changed);
}
