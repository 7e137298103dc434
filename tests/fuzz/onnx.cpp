#include <unistd.h>

#include <chrono>
#include <fstream>

#include "analyse.h"
#include "protobuf_mutation.h"

namespace shapeproof::fuzzing {
namespace {

/// The file reader passes over fields larger than this.
constexpr std::size_t small_field = 4096;

Model through_file(const std::string& bytes) {
    const std::string path = "input-" + std::to_string(getpid()) + ".onnx";
    std::ofstream(path, std::ios::binary) << bytes;
    return Model::load(path);
}

/// What the file reader passes over must not change a shape.
void check_same_shapes(const Inference& a, const Inference& b) {
    const auto same = [](const Inference::Type& x, const Inference::Type& y) { return x.shape == y.shape; };
    if (a.unknown.empty() && b.unknown.empty() && !std::ranges::equal(a.types, b.types, same)) std::abort();
}

}  // namespace
}  // namespace shapeproof::fuzzing

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace shapeproof;
    const std::string bytes = fuzzing::text_of(data, size);
    if (fuzzing::starts_like_json(bytes)) return -1;
    fuzzing::allowing_errors([&] {
        // An answer that ran out of time may be less simple.
        const auto start = std::chrono::steady_clock::now();
        const Model model = Model::from_bytes(bytes);
        const Inference inference = fuzzing::analyse(model);
        write_with_shapes(model, inference, "/dev/null");
        if (size <= fuzzing::small_field) return;
        const Model loaded = fuzzing::through_file(bytes);
        const Inference from_file = fuzzing::analyse(loaded);
        if (std::chrono::steady_clock::now() - start < std::chrono::duration<double>(fuzzing::timeout_seconds))
            fuzzing::check_same_shapes(inference, from_file);
        write_with_shapes(loaded, from_file, "/dev/null");
    });
    return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t capacity,
                                               unsigned seed) {
    return shapeproof::fuzzing::mutate(data, size, capacity, seed, shapeproof::fuzzing::ProtobufMutation::changed);
}
