#pragma once

#include <memory>
#include <shared_mutex>

#include "results.h"

namespace shapeproof::python {

template <class Work>
auto without_gil(Work work) {
    const nb::gil_scoped_release release;
    return work();
}

inline std::string copy_of(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }
Shape parsed(const std::vector<std::string>& dims);

/// A model that Python's threads share. An edit waits for the calls that read it, which run without the GIL.
struct SharedModel : Model {
    SharedModel() = default;
    explicit SharedModel(const Model& model) : Model(model) {}

    /// Take it without the GIL.
    [[nodiscard]] std::shared_lock<std::shared_mutex> reading() const { return std::shared_lock(*mutex); }
    [[nodiscard]] nb::object nodes() const;

    std::shared_ptr<std::shared_mutex> mutex = std::make_shared<std::shared_mutex>();
};

void bind_model(nb::module_& module);

}  // namespace shapeproof::python
