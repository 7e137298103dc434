#include "dialects/onnx/dialect.h"

#include <filesystem>

#include "dialects/onnx/external_data.h"
#include "dialects/onnx/load_check.h"
#include "dialects/onnx/loadable_shapes.h"
#include "dialects/onnx/printed_names.h"
#include "dialects/onnx/reader.h"
#include "dialects/onnx/repair/toolkit.h"
#include "dialects/onnx/saving/model.h"
#include "dialects/onnx/writer.h"
#include "rules/onnx/families.h"
#include "shapeproof/error.h"
#include "support/in_context.h"
#include "support/text.h"

namespace shapeproof::core::onnx {
namespace {

namespace fs = std::filesystem;

/// What an analysis found before its time ran out is still worth a moment.
Budget budget_for_writing(const Inference& inference) {
    constexpr double least_seconds = 0.5;
    constexpr double most_seconds = 1e9;
    if (!(inference.timeout_seconds.value_or(most_seconds) < most_seconds)) return {};
    const std::chrono::duration<double> seconds(std::max(*inference.timeout_seconds, least_seconds));
    return {Budget::Clock::now() + std::chrono::duration_cast<Budget::Clock::duration>(seconds)};
}

class FileSource final : public Source {
public:
    FileSource(ModelBytes contents, std::string path, OnnxFacts facts)
        : contents_(std::move(contents)), path_(std::move(path)), facts_(std::move(facts)) {}

    /// It was read from the bytes that another graph would be written as, with zeros for its weights.
    bool lacks_weights = false;

    [[nodiscard]] const FileForm& form() const { return facts_.form; }

    void write_with_shapes(const Graph& graph, const Inference& inference, const std::string& path) const override {
        check_external_data(path);
        const Budget budget = budget_for_writing(inference);
        write_onnx(reopened(graph), graph, without_shapes_that_stop_loading(graph, inference, budget), path, budget);
    }

    [[nodiscard]] std::string whole_file() const override {
        std::error_code error;
        if (lacks_weights || !fs::is_regular_file(path_, error))
            throw Error("the runtime needs a file, and the model came from memory or a pipe");
        onnx_format::ExternalData data(path_);
        for (const std::string_view location : facts_.external_files) {
            if (!data.read(location, 0, 0))
                throw Error("the model's weights are missing: " + support::in_quotes(location) + " is not beside it");
        }
        // A path such as /dev/stdin means another file to a child process.
        return path_.starts_with("/dev/") ? fs::canonical(path_, error).string() : path_;
    }

    [[nodiscard]] std::string_view bytes_read() const override { return contents_.bytes; }
    [[nodiscard]] StoredModel stored() const { return {contents_, path_, &facts_.external_files}; }
    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] ModelFile reopened(const Graph& graph) const {
        return support::in_context(graph.name, [&] { return ModelFile(contents_, path_); });
    }

    /// References to external data are copied as they are, so those that work now must work from the new place.
    void check_external_data(const std::string& path) const {
        if (lacks_weights) throw Error("a model that was read without its weights can't be written");
        if (path_.empty()) return;
        std::error_code error;
        for (const std::string_view location : facts_.external_files) {
            const fs::path data = fs::path(path_).parent_path() / location;
            if (!fs::is_regular_file(data, error)) continue;
            if (fs::equivalent(data, path, error)) {
                throw Error(support::on_one_line(path) + ": this file holds the model's weights; choose another name");
            }
            if (fs::file_size(fs::path(path).parent_path() / location, error) == fs::file_size(data, error)) continue;
            throw Error(support::on_one_line(path) + ": the model's weights are in " + support::in_quotes(location) +
                        ", which this folder lacks; write beside the model, or copy that file first");
        }
    }

private:
    ModelBytes contents_;
    /// Empty for bytes in memory.
    std::string path_;
    OnnxFacts facts_;
};

Recognition recognises(std::string_view opening) {
    // Nearly every file starts with its IR version and its producer's name, which may look like another signature.
    if (opening.size() > 2 && opening[0] == '\x08' && opening[2] == '\x12') return Recognition::surely;
    if (opening.size() > 4 && opening.substr(4).starts_with("ORTM"))
        throw Error("this is ONNX Runtime's .ort format; pass the ONNX model that it was made from");
    return Recognition::possibly;
}

std::unique_ptr<Source> read(ModelFile& file, const std::string& path, Graph& graph) {
    OnnxFacts facts = read_onnx(file, path, rules(), graph);
    ModelBytes contents = file.contents();
    graph.keep_alive(contents.owner);
    return std::make_unique<FileSource>(std::move(contents), path, std::move(facts));
}

void write(const Graph& graph, const std::string& path) {
    const auto* source = dynamic_cast<const FileSource*>(graph.source.get());
    if (source == nullptr) return saving::write_model(graph, ModelFile(ModelBytes{}, {}), path);
    source->check_external_data(path);
    saving::write_model(graph, source->reopened(graph), path);
}

ModelFile file_as_written(const Graph& graph, const FileSource* source) {
    if (source == nullptr) return {saving::model_in_memory(graph, ModelFile(ModelBytes{}, {})), {}};
    if (!is_changed(graph)) return source->reopened(graph);
    return {saving::model_in_memory(graph, source->reopened(graph)), {}};
}

void read_as_written(const Graph& graph, Graph& written) {
    const auto* source = dynamic_cast<const FileSource*>(graph.source.get());
    ModelFile file = file_as_written(graph, source);
    written.name = graph.name;
    written.dialect = &dialect;
    const std::string path = source != nullptr ? source->path() : "";
    std::unique_ptr<Source> made = support::in_context(graph.name, [&] { return read(file, path, written); });
    static_cast<FileSource&>(*made).lacks_weights = true;
    written.source = std::move(made);
}

std::vector<ValueId> replaceable_constants(const Graph& graph) {
    const FileForm& form = form_of(graph);
    std::vector<ValueId> constants = form.listed_constants;
    std::erase_if(constants, [&](ValueId id) { return !form.is_overridable(id) || graph.values[id].block != 0; });
    return constants;
}

constexpr Runner python_runner{
    "ONNX Runtime",
#include "embedded/src/dialects/onnx/runner.py.inc"
};

}  // namespace

const FileForm& form_of(const Graph& graph) {
    static const FileForm none;
    const auto* source = dynamic_cast<const FileSource*>(graph.source.get());
    return source != nullptr ? source->form() : none;
}

std::optional<StoredModel> stored_model_of(const Graph& graph) {
    const auto* source = dynamic_cast<const FileSource*>(graph.source.get());
    return source != nullptr ? std::optional(source->stored()) : std::nullopt;
}

const Dialect dialect{.name = "ONNX",
                      .default_domain = "ai.onnx",
                      .has_opsets = true,
                      .has_single_precision_attributes = true,
                      .recognises = recognises,
                      .read = read,
                      .write = write,
                      .read_as_written = read_as_written,
                      .rules = rules,
                      .load_check = load_check,
                      .runner = &python_runner,
                      .repair_toolkit = repair_toolkit,
                      .nodes_printed_as = nodes_printed_as,
                      .replaceable_constants = replaceable_constants};

}  // namespace shapeproof::core::onnx
