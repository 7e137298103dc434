#pragma once

#include <array>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "dialects/onnx/external_data.h"
#include "graph/graph.h"

namespace shapeproof::core::onnx_format {

/// Decodes constants. The bytes of one whose contents can't matter to shapes are never read.
class TensorReader {
public:
    TensorReader(Graph& graph, const ModelFile& file, std::string model_path)
        : graph_(&graph), file_(&file), external_(std::move(model_path)) {}

    const Literal* dense(std::string_view bytes) { return keep(decode(bytes)); }
    /// The same, but weights of one type and shape may share their literal.
    const Literal* initializer(std::string_view bytes);
    const Literal* sparse(std::string_view bytes);
    [[nodiscard]] const std::set<std::string_view>& external_files() const { return external_files_; }
    [[nodiscard]] bool has_read_empty() const { return has_read_empty_; }
    [[nodiscard]] bool has_read_small_external() const { return has_read_small_external_; }

private:
    /// The result points into the buffers below.
    Literal decode(std::string_view bytes);
    bool decode_contents(std::string_view bytes, ElementType type, Int count, bool external);
    bool wants_contents(ElementType type, Int count, Literal& literal);
    const Literal* keep(Literal literal);

    Graph* graph_;
    const ModelFile* file_;
    ExternalData external_;
    std::set<std::string_view> external_files_;
    Int scanned_ = 0;
    bool has_read_empty_ = false;
    bool has_read_small_external_ = false;
    /// By their hash.
    std::array<const Literal*, 256> recent_weights_{};
    std::vector<Int> dims_;
    std::vector<Int> integers_;
    std::vector<double> reals_;
};

/// All of a TensorProto's data, little-endian. Empty if it is absent, has no fixed width, or passes 64 MiB.
std::string data_of_tensor(std::string_view bytes, const ModelFile& file, ExternalData& external);

}  // namespace shapeproof::core::onnx_format
