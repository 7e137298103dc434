#include "analyse.h"
#include "protobuf_mutation.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace shapeproof;
    const std::string bytes = fuzzing::text_of(data, size);
    if (fuzzing::starts_like_json(bytes)) return -1;
    fuzzing::allowing_errors([&] {
        const Model model = Model::from_bytes(bytes);
        write_with_shapes(model, fuzzing::analyse(model), "/dev/null");
    });
    return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t capacity,
                                               unsigned seed) {
    return shapeproof::fuzzing::mutate(data, size, capacity, seed, shapeproof::fuzzing::ProtobufMutation::changed);
}
