#include "dialects/onnx/saving/model.h"

#include <cstdlib>
#include <cstring>

#include "dialects/onnx/encoding.h"
#include "dialects/onnx/functions.h"
#include "dialects/onnx/saving/graphs.h"
#include "graph/editor.h"
#include "support/atomic_file.h"
#include "support/in_context.h"

namespace shapeproof::core::onnx::saving {
namespace {

using namespace onnx_format;
using Versions = std::map<std::string_view, int>;

constexpr std::size_t chunk_size = std::size_t{1} << 20U;

/// That of the release of onnx which brought the opset, and at least one that every runtime in use reads.
Int ir_version_for(int opset) {
    if (opset <= 22) return std::max(8, (opset - 1) / 2);
    return std::min<Int>(opset - 12, schema::runtime_release().newest_ir);
}

void add_opset(Pieces& message, Field field, std::string_view domain, int version) {
    std::string opset;
    append_bytes(opset, opset_field::domain, domain == canonical_domain("") ? "" : domain);
    append_integer(opset, opset_field::version, version);
    message.add_text(field, opset);
}

void copy_opset(Pieces& message, Field field, std::string_view encoded, const Versions& versions) {
    const auto found = versions.find(canonical_domain(bytes_of(bytes_of(encoded, field), opset_field::domain)));
    if (found == versions.end()) return message.add(Pieces::Kind::file, encoded);
    add_opset(message, field, found->first, found->second);
}

Pieces restamped_function(std::string_view stored, const Versions& versions) {
    Pieces function;
    for_each_encoded(stored, [&](Field field, std::string_view encoded) {
        if (field == function_field::opset) return copy_opset(function, field, encoded, versions);
        function.add(Pieces::Kind::file, encoded);
    });
    return function;
}

Pieces encoded_model(const Graph& graph, std::string_view stored) {
    Pieces model;
    if (!stored.empty() && !is_changed(graph)) {
        model.add(Pieces::Kind::file, stored);
        return model;
    }
    const Changes changes(graph, stored);
    WrittenOpsets opsets(graph, changes);
    const Pieces top = encoded_graph(graph, changes, opsets, bytes_of(stored, model_field::graph));
    Versions restamped;
    if (graph.editor() != nullptr)
        restamped.insert(graph.editor()->restamped().begin(), graph.editor()->restamped().end());

    if (graph.format_version) model.add_integer(model_field::ir_version, *graph.format_version);
    if (stored.empty()) {
        if (!graph.format_version)
            model.add_integer(model_field::ir_version, ir_version_for(opsets.changed().at(canonical_domain(""))));
        model.add_text(model_field::producer, "shapeproof");
        model.add_message(model_field::graph, top);
    }
    for_each_encoded(stored, [&](Field field, std::string_view encoded) {
        if (field == model_field::graph) return model.add_message(field, top);
        if (field == model_field::opset) return copy_opset(model, field, encoded, restamped);
        if (field == model_field::function && !restamped.empty())
            return model.add_message(field, restamped_function(bytes_of(encoded, field), restamped));
        if (field != model_field::ir_version || !graph.format_version) model.add(Pieces::Kind::file, encoded);
    });
    for (const auto& [domain, version] : opsets.changed()) {
        if (!form_of(graph).opsets.contains(domain)) add_opset(model, model_field::opset, domain, version);
    }
    return model;
}

Pieces pieces_of(const Graph& graph, const ModelFile& source) {
    return support::in_context(
        graph.name, [&] { return naming_corruption("", [&] { return encoded_model(graph, source.bytes()); }); });
}

/// Calls `take` with the piece's bytes, a part at a time.
template <class Take>
void read_piece(const Graph& graph, const ModelFile& source, const Pieces::Piece& piece, Take take) {
    if (piece.kind == Pieces::Kind::own) return take(piece.text);
    if (piece.kind == Pieces::Kind::kept) return take({piece.view, piece.size});
    std::string buffer;
    for (std::size_t at = 0; at < piece.size; at += chunk_size) {
        const std::size_t size = std::min(chunk_size, piece.size - at);
        if (piece.kind == Pieces::Kind::zeros) {
            take(buffer.assign(size, '\0'));
        } else {
            take(support::in_context(graph.name, [&] { return source.read({piece.view + at, size}, buffer); }));
        }
    }
}

/// Leaves the pages that are zeros untouched, so that they take no memory.
void copy_sparsely(std::string_view bytes, char* into) {
    static constexpr std::array<char, 4096> zeros{};
    for (std::size_t at = 0; at < bytes.size(); at += zeros.size()) {
        const std::string_view page = bytes.substr(at, zeros.size());
        if (std::memcmp(page.data(), zeros.data(), page.size()) != 0) page.copy(into + at, page.size());
    }
}

}  // namespace

void write_model(const Graph& graph, const ModelFile& source, const std::string& path) {
    const Pieces model = pieces_of(graph, source);
    support::AtomicFile file(path);
    std::string pending;
    for (const Pieces::Piece& piece : model.all()) {
        read_piece(graph, source, piece, [&](std::string_view bytes) {
            pending += bytes;
            if (pending.size() < chunk_size) return;
            file.write(pending);
            pending.clear();
        });
    }
    file.write(pending);
    support::in_context(graph.name, [&] { source.check_unchanged(); });
    file.commit();
}

ModelBytes model_in_memory(const Graph& graph, const ModelFile& source) {
    const Pieces model = pieces_of(graph, source);
    const std::shared_ptr<char> memory(static_cast<char*>(std::calloc(model.size(), 1)),
                                       [](char* start) { std::free(start); });
    if (!memory) throw std::bad_alloc();
    char* end = memory.get();
    for (const Pieces::Piece& piece : model.all()) {
        if (piece.kind == Pieces::Kind::weights) copy_sparsely({piece.view, piece.size}, end);
        if (piece.kind == Pieces::Kind::weights || piece.kind == Pieces::Kind::zeros) {
            end += piece.size;
        } else {
            read_piece(graph, source, piece, [&](std::string_view bytes) { end += bytes.copy(end, bytes.size()); });
        }
    }
    support::in_context(graph.name, [&] { source.check_unchanged(); });
    return {{memory.get(), model.size()}, memory};
}

}  // namespace shapeproof::core::onnx::saving
