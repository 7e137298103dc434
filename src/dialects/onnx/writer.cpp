#include "dialects/onnx/writer.h"

#include <algorithm>
#include <cctype>

#include "dialects/onnx/encoding.h"
#include "graph/name_map.h"
#include "shapeproof/error.h"
#include "support/atomic_file.h"
#include "support/in_context.h"
#include "support/text.h"

namespace shapeproof::core {
namespace {

using namespace onnx_format;

bool is_identifier(std::string_view name) {
    return std::all_of(name.begin(), name.end(), [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; });
}

/// Writes the inferred types into ValueInfoProtos.
class Annotator {
public:
    Annotator(const Graph& graph, const onnx::LoadableShapes& shapes) {
        const Inference& inference = shapes.inference;
        entries_.reserve(inference.values.size());
        for (const Inference::Value& value : inference.values)
            entries_[value.name].type = &inference.types.at(value.type);
        for (const ValueId id : shapes.cleared) entries_[graph.values[id].name].is_cleared = true;
        NameMap<bool> taken;
        for (const ValueId id : graph.blocks[0].inputs) {
            Entry& entry = entries_[graph.values[id].name];
            entry.is_input = true;
            if (entry.type != nullptr && entry.type->shape)
                keep_spellings(*graph.values[id].declared, *entry.type->shape, taken);
        }
    }

    /// An input, output or value_info that the file has.
    std::string updated(Field field, std::string_view info) {
        const auto found = entries_.find(bytes_of(info, value_info_field::name));
        if (found == entries_.end()) return std::string(info);
        Entry& entry = found->second;
        entry.is_listed = true;
        const bool is_initializer = field == graph_field::input && !entry.is_input;
        const std::string type = is_initializer ? "" : type_from(entry, bytes_of(info, value_info_field::type));
        if (type.empty()) return std::string(info);
        std::string message = without(info, {value_info_field::type});
        append_bytes(message, value_info_field::type, type);
        return message;
    }

    /// A value_info for a result that the file doesn't list, if anything is known of it.
    void append_new(std::string& graph, std::string_view name) const {
        const auto found = entries_.find(name);
        const std::string type = found == entries_.end() || found->second.is_listed ? "" : type_from(found->second, {});
        if (type.empty()) return;
        std::string info;
        append_bytes(info, value_info_field::name, name);
        append_bytes(info, value_info_field::type, type);
        append_bytes(graph, graph_field::value_info, info);
    }

private:
    struct Entry {
        const Inference::Type* type = nullptr;
        bool is_input = false;
        bool is_listed = false;
        bool is_cleared = false;
    };

    /// Runtimes know a dim by its name, so `batch size` stays that, though its symbol is `batch_size`.
    void keep_spellings(const DeclaredType& declared, const std::vector<std::string>& shape, NameMap<bool>& taken) {
        if (declared.dims.size() != shape.size()) return;
        for (std::size_t axis = 0; axis < shape.size(); ++axis) {
            const std::string_view name = declared.dims[axis].name;
            if (is_identifier(name) || support::integer_in(shape[axis]) || !is_identifier(shape[axis])) continue;
            if (taken.emplace(name, true).second) spellings_.emplace(shape[axis], name);
        }
    }

    /// Empty if the stored TypeProto is to stay as it is.
    [[nodiscard]] std::string type_from(const Entry& entry, std::string_view stored) const {
        const std::string_view tensor = bytes_of(stored, type_field::tensor);
        if (entry.type == nullptr || (tensor.data() == nullptr && !stored.empty())) return {};
        auto element = static_cast<Int>(element_type_named(entry.type->element).value_or(ElementType::unknown));
        if (element == 0) element = integer_of(tensor, type_field::element);
        if (element == 0) return {};

        std::string updated;
        append_integer(updated, type_field::element, element);
        if (entry.type->shape) {
            append_bytes(updated, type_field::shape,
                         shape_from(*entry.type->shape, bytes_of(tensor, type_field::shape)));
        }
        const bool keeps_shape = !entry.type->shape && !entry.is_cleared;
        updated += without(tensor, {type_field::element, keeps_shape ? type_field::element : type_field::shape});
        std::string type;
        append_bytes(type, type_field::tensor, updated);
        return type + without(stored, {type_field::tensor});
    }

    [[nodiscard]] std::string shape_from(const std::vector<std::string>& dims, std::string_view stored) const {
        std::vector<std::string_view> stored_dims;
        for_each(stored, type_field::dim, [&](std::string_view dim) { stored_dims.push_back(dim); });
        std::string shape;
        for (std::size_t axis = 0; axis < dims.size(); ++axis) {
            std::string dim;
            if (const std::optional<Int> size = support::integer_in(dims[axis])) {
                if (*size >= 0) append_integer(dim, type_field::dim_value, *size);
            } else {
                const auto spelled = spellings_.find(dims[axis]);
                append_bytes(dim, type_field::dim_param, spelled != spellings_.end() ? spelled->second : dims[axis]);
            }
            if (stored_dims.size() == dims.size())
                dim += without(stored_dims[axis], {type_field::dim_value, type_field::dim_param});
            append_bytes(shape, type_field::dim, dim);
        }
        return shape;
    }

    NameMap<Entry> entries_;
    NameMap<std::string_view> spellings_;
};

/// Joins pieces that touch, so that the nodes and the weights go out in a few large writes.
void add_piece(std::vector<std::string_view>& pieces, std::string_view piece) {
    if (!pieces.empty() && pieces.back().data() + pieces.back().size() == piece.data()) {
        pieces.back() = {pieces.back().data(), pieces.back().size() + piece.size()};
    } else {
        pieces.push_back(piece);
    }
}

}  // namespace

void write_onnx(const ModelFile& source, const Graph& graph, const onnx::LoadableShapes& shapes,
                const std::string& path) {
    const std::string_view bytes = source.bytes();
    std::string_view encoded_graph;
    for_each_encoded(bytes, [&](Field field, std::string_view encoded) {
        if (field == model_field::graph) encoded_graph = encoded;
    });

    const std::string prefix = support::on_one_line(graph.name) + ": ";
    Annotator annotator(graph, shapes);
    std::vector<std::string_view> copied;
    std::string annotations;
    std::size_t size = 0;
    for_each_encoded(bytes_of(encoded_graph, model_field::graph), [&](Field field, std::string_view encoded) {
        if (field == graph_field::input || field == graph_field::output || field == graph_field::value_info) {
            // The reader passes over some of these, so their faults show only here.
            const auto update = [&] { return annotator.updated(field, bytes_of(encoded, field)); };
            append_bytes(annotations, field, naming_corruption(prefix, update));
        } else {
            add_piece(copied, encoded);
            size += encoded.size();
        }
    });
    for (const Value& value : graph.values) {
        if (value.block == 0 && value.producer != absent) annotator.append_new(annotations, value.name);
    }
    size += annotations.size();

    const auto start = static_cast<std::size_t>(encoded_graph.data() - bytes.data());
    const std::string_view opening = bytes.substr(0, start);
    const std::string_view closing = bytes.substr(start + encoded_graph.size());
    std::string graph_head;
    append_integer(graph_head, model_field::graph, static_cast<Int>(size));
    if (opening.size() + graph_head.size() + size + closing.size() > INT32_MAX) {
        throw Error(support::on_one_line(path) + ": the model would pass protobuf's limit of 2 GiB; use external data");
    }

    support::AtomicFile file(path);
    std::string buffer;
    const auto copy = [&](std::string_view piece) {
        constexpr std::size_t chunk = std::size_t{1} << 20U;
        for (std::size_t at = 0; at < piece.size(); at += chunk)
            file.write(support::in_context(graph.name, [&] { return source.read(piece.substr(at, chunk), buffer); }));
    };
    copy(opening);
    file.write(graph_head);
    for (const std::string_view piece : copied) copy(piece);
    file.write(annotations);
    copy(closing);
    support::in_context(graph.name, [&] { source.check_unchanged(); });
    file.commit();
}

}  // namespace shapeproof::core
