#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "support/model_file.h"

namespace shapeproof::core::onnx_format {

/// The files beside a model that hold its tensors.
class ExternalData {
public:
    /// With an empty path, all data is absent.
    explicit ExternalData(std::string model_path) : model_path_(std::move(model_path)) {}

    /// Nothing if the file is absent, too short, or outside the model's folder once links are resolved.
    std::optional<std::string> read(std::string_view location, std::uint64_t offset, std::size_t size);

private:
    std::string model_path_;
    std::string open_location_;
    std::optional<Descriptor> open_file_;
};

}  // namespace shapeproof::core::onnx_format
