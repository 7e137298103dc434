#include "dialects/onnx/writer.h"

#include <algorithm>
#include <cctype>

#include "dialects/onnx/encoding.h"
#include "dim/undecided.h"
#include "graph/name_map.h"
#include "shapeproof/error.h"
#include "support/atomic_file.h"
#include "support/in_context.h"
#include "support/large_pages.h"
#include "support/small_cache.h"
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
    Annotator(const Graph& graph, const onnx::LoadableShapes& shapes) : graph_(graph), entries_(graph.values.size()) {
        for (ValueId id = 0; id < graph.values.size(); ++id) entries_[id].type = shapes.types[id];
        for (const ValueId id : shapes.cleared) entries_[id].is_cleared = true;
        NameMap<bool> taken;
        for (const ValueId id : graph.blocks[0].inputs) {
            ids_.emplace(graph.values[id].name, id);
            Entry& entry = entries_[id];
            entry.is_input = true;
            if (entry.type != nullptr && entry.type->shape)
                keep_spellings(*graph.values[id].declared, *entry.type->shape, taken);
        }
        for (const ValueId id : graph.blocks[0].outputs) ids_.emplace(graph.values[id].name, id);
    }

    /// An input, output or value_info that the file has.
    std::string updated(Field field, std::string_view info) {
        const ValueId id = value_named(bytes_of(info, value_info_field::name));
        if (id == absent) return std::string(info);
        Entry& entry = entries_[id];
        entry.is_listed = true;
        const bool is_initializer = field == graph_field::input && !entry.is_input;
        if (is_initializer) return std::string(info);
        const std::string_view type = type_from(entry, bytes_of(info, value_info_field::type));
        if (type.empty()) return std::string(info);
        std::string message = without(info, {value_info_field::type});
        append_bytes(message, value_info_field::type, type);
        return message;
    }

    /// A value_info for a result that the file doesn't list, if anything is known of it.
    void append_new(std::string& graph, ValueId id) {
        const Entry& entry = entries_[id];
        if (entry.is_listed) return;
        support::keep_small(encoded_types_);
        if (encoded_types_.empty()) encodings_.clear();
        const auto [known, is_new] = encoded_types_.try_emplace(entry.type);
        auto& [start, size] = known->second;
        if (is_new) {
            start = encodings_.size();
            size = encodings_.append(type_from(entry, {})).size() - start;
        }
        if (size == 0) return;
        info_.clear();
        append_bytes(info_, value_info_field::name, graph_.values[id].name);
        append_bytes(info_, value_info_field::type, std::string_view(encodings_).substr(start, size));
        append_bytes(graph, graph_field::value_info, info_);
    }

private:
    struct Entry {
        const Inference::Type* type = nullptr;
        bool is_input = false;
        bool is_listed = false;
        bool is_cleared = false;
    };

    /// Most files list only the inputs and outputs, so the other names are indexed on first need.
    ValueId value_named(std::string_view name) {
        if (!ids_.contains(name) && !std::exchange(has_all_names_, true)) {
            ids_.reserve(graph_.values.size());
            for (ValueId id = 0; id < graph_.values.size(); ++id) {
                if (graph_.values[id].block == 0) ids_.emplace(graph_.values[id].name, id);
            }
        }
        const auto found = ids_.find(name);
        return found != ids_.end() ? found->second : absent;
    }

    /// Runtimes know a dim by its name, so `batch size` stays that, though its symbol is `batch_size`.
    void keep_spellings(const DeclaredType& declared, const std::vector<std::string>& shape, NameMap<bool>& taken) {
        if (declared.dims.size() != shape.size()) return;
        for (std::size_t axis = 0; axis < shape.size(); ++axis) {
            const std::string_view name = declared.dims[axis].name;
            if (is_identifier(name) || support::integer_in(shape[axis]) || !is_identifier(shape[axis])) continue;
            if (taken.emplace(name, true).second) spellings_.emplace(shape[axis], name);
        }
    }

    /// Empty if the stored TypeProto is to stay as it is. It lasts until the next call.
    std::string_view type_from(const Entry& entry, std::string_view stored) {
        const std::string_view tensor = bytes_of(stored, type_field::tensor);
        if (entry.type == nullptr || (tensor.data() == nullptr && !stored.empty())) return {};
        auto element = static_cast<Int>(element_type_named(entry.type->element).value_or(ElementType::unknown));
        if (element == 0) element = integer_of(tensor, type_field::element);
        if (element == 0) return {};

        tensor_.clear();
        append_integer(tensor_, type_field::element, element);
        if (entry.type->shape) {
            append_bytes(tensor_, type_field::shape,
                         shape_from(*entry.type->shape, bytes_of(tensor, type_field::shape)));
        }
        const bool keeps_shape = !entry.type->shape && !entry.is_cleared;
        tensor_ += without(tensor, {type_field::element, keeps_shape ? type_field::element : type_field::shape});
        type_.clear();
        append_bytes(type_, type_field::tensor, tensor_);
        return type_ += without(stored, {type_field::tensor});
    }

    std::string_view shape_from(const std::vector<std::string>& dims, std::string_view stored) {
        std::vector<std::string_view> stored_dims;
        for_each(stored, type_field::dim, [&](std::string_view dim) { stored_dims.push_back(dim); });
        shape_.clear();
        for (std::size_t axis = 0; axis < dims.size(); ++axis) {
            dim_.clear();
            if (const std::optional<Int> size = support::integer_in(dims[axis])) {
                if (*size >= 0) append_integer(dim_, type_field::dim_value, *size);
            } else {
                const auto spelled = spellings_.empty() ? spellings_.end() : spellings_.find(dims[axis]);
                append_bytes(dim_, type_field::dim_param, spelled != spellings_.end() ? spelled->second : dims[axis]);
            }
            if (stored_dims.size() == dims.size())
                dim_ += without(stored_dims[axis], {type_field::dim_value, type_field::dim_param});
            append_bytes(shape_, type_field::dim, dim_);
        }
        return shape_;
    }

    const Graph& graph_;
    /// By value.
    std::vector<Entry> entries_;
    NameMap<ValueId> ids_;
    bool has_all_names_ = false;
    /// The start and the size of each in `encodings_`.
    boost::unordered_flat_map<const Inference::Type*, std::pair<std::size_t, std::size_t>> encoded_types_;
    std::string encodings_;
    /// The messages at hand, each within the one before. They are members so that their room is used again.
    std::string info_;
    std::string type_;
    std::string tensor_;
    std::string shape_;
    std::string dim_;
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
                const std::string& path, const Budget& budget) {
    const std::string_view bytes = source.bytes();
    std::string_view encoded_graph;
    for_each_encoded(bytes, [&](Field field, std::string_view encoded) {
        if (field == model_field::graph) encoded_graph = encoded;
    });

    const std::string prefix = support::on_one_line(graph.name) + ": ";
    Annotator annotator(graph, shapes);
    std::vector<std::string_view> copied;
    std::string annotations;
    // Pages that stay unused cost nothing, but growing would copy it again and again.
    constexpr std::size_t room_per_node = 128;
    annotations.reserve(room_per_node * graph.nodes.size());
    support::prefer_large_pages(annotations.data(), annotations.capacity());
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
    for (ValueId id = 0; id < graph.values.size(); ++id) {
        if (graph.values[id].block == 0 && graph.values[id].producer != absent) annotator.append_new(annotations, id);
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
        for (std::size_t at = 0; at < piece.size(); at += chunk) {
            if (budget.expired()) throw_undecided(Limit::time);
            file.write(support::in_context(graph.name, [&] { return source.read(piece.substr(at, chunk), buffer); }));
        }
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
