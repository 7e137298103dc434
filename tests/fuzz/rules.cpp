#include "analyse.h"
#include "text_mutation.h"

namespace {

/// Nodes of the ops that the seeds have rules for, with inputs of several ranks.
shapeproof::Model model_with_custom_ops() {
    using shapeproof::Dim;
    shapeproof::Model model;
    model.add_input("x", {Dim::symbol("batch"), Dim::symbol("n"), 8});
    model.add_input("w", {8, Dim::symbol("k")});
    model.add_input("bias", {Dim::symbol("k")});
    model.add_node("my.domain::Pack", {"x", "w"}, {"packed"});
    model.add_node("my.domain::Linear", {"packed", "w", "bias"}, {"y"}, {{"groups", std::int64_t{2}}});
    model.add_node("my.domain::Select", {"bias"}, {"kept", "places"});
    return model;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace shapeproof;
    fuzzing::allowing_errors([&] {
        Options options{.timeout_seconds = fuzzing::timeout_seconds};
        options.rules.parse(fuzzing::text_of(data, size));
        Analysis analysis(model_with_custom_ops(), options);
        static_cast<void>(analysis.check());
        static_cast<void>(analysis.infer());
    });
    return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t capacity,
                                               unsigned seed) {
    return shapeproof::fuzzing::mutate(data, size, capacity, seed, shapeproof::fuzzing::changed_text);
}
