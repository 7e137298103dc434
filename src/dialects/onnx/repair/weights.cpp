// The two things that a repair does with the bytes of weights: it looks at a few, and it copies the rest.
#include <filesystem>

#include "dialects/onnx/dialect.h"
#include "dialects/onnx/external_data.h"
#include "dialects/onnx/repair/toolkit.h"
#include "dialects/onnx/tensors.h"
#include "dialects/onnx/wire.h"
#include "graph/build.h"
#include "graph/literals.h"
#include "support/atomic_file.h"
#include "support/in_context.h"
#include "support/text.h"

namespace shapeproof::core::onnx {
namespace {

namespace fs = std::filesystem;
using namespace onnx_format;

class ConstantReader {
public:
    explicit ConstantReader(const Graph& graph) : graph_(graph) {}

    std::string operator()(ValueId id) {
        const std::optional<StoredModel> stored = stored_model_of(graph_);
        if (!stored) return {};
        return support::in_context(graph_.name, [&] {
            const ModelFile file(stored->contents, stored->path);
            if (tensors_.empty()) index(file.bytes());
            const auto found = tensors_.find(graph_.values[id].name);
            ExternalData external(stored->path);
            return found != tensors_.end() ? data_of_tensor(found->second, file, external) : std::string();
        });
    }

private:
    void index(std::string_view model) {
        const std::string_view top = bytes_of(model, model_field::graph);
        for_each(top, graph_field::initializer,
                 [&](std::string_view tensor) { tensors_[bytes_of(tensor, tensor_field::name)] = tensor; });
        for_each(top, graph_field::node, [&](std::string_view node) {
            if (bytes_of(node, node_field::type) != "Constant") return;
            tensors_[bytes_of(node, node_field::output)] =
                bytes_of(bytes_of(node, node_field::attribute), attribute_field::tensor);
        });
    }

    const Graph& graph_;
    NameMap<std::string_view> tensors_;
};

/// Calls `take` with the offset and the bytes of each part of a file of weights.
template <class Take>
void read_parts(const StoredModel& model, std::string_view location, std::uintmax_t size, Take take) {
    constexpr std::uintmax_t part_size = std::uintmax_t{1} << 22U;
    ExternalData data(model.path);
    for (std::uintmax_t offset = 0; offset < size; offset += part_size) {
        const std::optional<std::string> part = data.read(location, offset, std::min(part_size, size - offset));
        if (!part) throw Error("the weights in " + support::in_quotes(location) + " can't be read");
        take(offset, *part);
    }
}

/// Adds the files and folders that it makes to `made`.
void copy_weights(const StoredModel& model, std::string_view location, const fs::path& path,
                  std::vector<fs::path>& made) {
    if (!ExternalData(model.path).read(location, 0, 0)) return;
    const fs::path from = fs::path(model.path).parent_path() / location;
    const fs::path to = (fs::absolute(path).parent_path() / location).lexically_normal();
    std::error_code error;
    if (fs::equivalent(from, to, error)) {
        if (ExternalData(path.string()).read(location, 0, 0)) return;
        throw Error(support::on_one_line(to.string()) +
                    ": this link to the weights leads out of its folder, and the runtime would not follow it from "
                    "the new file; write to another folder");
    }
    const std::uintmax_t size = fs::file_size(from, error);
    const Error taken(support::on_one_line(to.string()) +
                      ": the model's weights belong here, but another file does too; write to another folder");
    if (to == fs::absolute(path).lexically_normal()) throw taken;
    if (fs::exists(to, error)) {
        if (fs::file_size(to, error) != size) throw taken;
        ExternalData present(path.string());
        return read_parts(model, location, size, [&](std::uintmax_t offset, const std::string& part) {
            if (present.read(location, offset, part.size()) != part) throw taken;
        });
    }
    fs::path folder = fs::absolute(path).parent_path();
    for (const fs::path& name : fs::path(location).lexically_normal().parent_path()) {
        if (fs::create_directory(folder /= name, error)) made.push_back(folder);
    }
    support::AtomicFile copy(to.string());
    read_parts(model, location, size, [&](std::uintmax_t /*offset*/, const std::string& part) { copy.write(part); });
    copy.commit();
    made.push_back(to);
}

}  // namespace

std::function<std::string(ValueId)> constant_reader(const Graph& graph) { return ConstantReader(graph); }

void write_with_weights(const Graph& graph, const std::string& path) {
    std::vector<fs::path> made;
    try {
        if (const std::optional<StoredModel> stored = stored_model_of(graph)) {
            for (const std::string_view location : *stored->external_files) copy_weights(*stored, location, path, made);
        }
        dialect.write(graph, path);
    } catch (...) {
        std::error_code error;
        for (; !made.empty(); made.pop_back()) fs::remove(made.back(), error);
        throw;
    }
}

}  // namespace shapeproof::core::onnx
