#include "dialects/onnx/values.h"

#include <algorithm>
#include <unordered_map>

#include "dialects/onnx/types.h"
#include "dialects/onnx/wire.h"
#include "shapeproof/error.h"
#include "support/text.h"

namespace shapeproof::core::onnx_format {

using support::in_quotes;

GraphOutline outline_of(std::string_view graph) {
    GraphOutline outline;
    for (Message message(graph); message.next(); ++outline.fields) {
        switch (message.field()) {
            case graph_field::initializer: outline.initializers.push_back(message.bytes()); break;
            case graph_field::sparse_initializer: outline.sparse_initializers.push_back(message.bytes()); break;
            case graph_field::input: outline.inputs.push_back(message.bytes()); break;
            case graph_field::output: outline.outputs.push_back(message.bytes()); break;
            case graph_field::value_info: outline.value_infos.push_back(message.bytes()); break;
            case graph_field::metadata: outline.metadata.push_back(message.bytes()); break;
            case graph_field::node: ++outline.nodes; [[fallthrough]];
            default: message.skip();
        }
        message.look_ahead();
    }
    outline.fields -= static_cast<Int>(outline.nodes);
    return outline;
}

bool has_same_type(const Literal& a, const Literal& b) {
    return a.type == b.type && std::ranges::equal(a.dims, b.dims);
}

bool has_declared_shape(const Literal& literal, const DeclaredType& declared) {
    const auto fits = [](const DeclaredDim& dim, Int size) { return dim.size < 0 || dim.size == size; };
    return !declared.ranked || std::ranges::equal(declared.dims, literal.dims, fits);
}

ValueId define_again(Graph& graph, onnx::FileForm& form, Scope& scope, std::string_view name, NodeId producer) {
    form.refusals.push_back({RefusalKind::name, producer, "the value " + in_quotes(name) + " is defined twice",
                             "give each value a name of its own"});
    for (std::size_t number = form.refusals.size();; ++number) {
        const std::string other = std::string(name) + "#" + std::to_string(number);
        if (const ValueId id = scope.try_define(graph.keep(std::string_view(other)), producer); id != absent) return id;
    }
}

void ValueReader::define_sources(const GraphOutline& outline, Scope& scope, NodeId holder) {
    constexpr std::size_t ahead = 8;
    for (std::size_t i = 0; i < outline.initializers.size(); ++i) {
        // They may lie far apart, among the nodes or the weights.
        if (i + ahead < outline.initializers.size()) __builtin_prefetch(outline.initializers[i + ahead].data());
        define_constant(outline.initializers[i], false, scope, holder);
    }
    for (const std::string_view bytes : outline.sparse_initializers) define_constant(bytes, true, scope, holder);
    for (const std::string_view input : outline.inputs) define_input(input, scope, holder);
}

void ValueReader::define_input(std::string_view bytes, Scope& scope, NodeId holder) {
    const std::string_view name = bytes_of(bytes, value_info_field::name);
    if (name.empty()) throw Error("a graph input has no name");
    const ValueId listed = scope.find_own(name);
    if (listed != absent && graph_->values[listed].constant != nullptr) {
        form_->listed_constants.push_back(listed);
        return check_listed_constant(listed, *type_of(bytes), holder);
    }
    const ValueId id = listed == absent ? scope.define(name) : define_again(*graph_, *form_, scope, name, absent);
    graph_->values[id].declared = type_of(bytes);
    graph_->blocks[scope.block()].inputs.push_back(id);
}

void ValueReader::check_listed_constant(ValueId id, const DeclaredType& declared, NodeId holder) {
    const Value& value = graph_->values[id];
    if (!declared.ranked) form_->shapeless_constant = id;
    const bool has_its_type = declared.type == value.constant->type || declared.type == ElementType::unknown;
    if (has_its_type && has_declared_shape(*value.constant, declared)) return;
    form_->refusals.push_back({RefusalKind::annotation, holder,
                               "the input " + in_quotes(value.name) + " is declared with another " +
                                   (has_its_type ? "shape" : "type") + " than its initializer has",
                               "remove it from the inputs, or declare it as it is"});
}

/// The last of the same name counts, as in the runtime.
void ValueReader::define_constant(std::string_view bytes, bool sparse, Scope& scope, NodeId holder) {
    const std::string_view name = bytes_of(sparse ? bytes_of(bytes, sparse_field::values) : bytes, tensor_field::name);
    if (name.empty()) throw Error("an initializer has no name");
    const ValueId added = scope.try_define(name, absent);
    const auto decode = [&] { return sparse ? tensors_->sparse(bytes) : tensors_->initializer(bytes); };
    const Literal* literal = nullptr;
    try {
        // Only a subgraph can be read twice, as part of a function.
        literal = scope.block() == 0 || sparse ? decode() : constants_.get(bytes, decode);
    } catch (const Error& error) {
        throw Error("initializer " + in_quotes(name) + ": " + error.what());
    }
    const Literal* earlier =
        std::exchange(graph_->values[added != absent ? added : scope.find_own(name)].constant, literal);
    if (earlier != nullptr && (holder != absent || !has_same_type(*earlier, *literal))) {
        form_->refusals.push_back(
            {RefusalKind::name, holder, "two initializers are named " + in_quotes(name), "remove or rename one"});
    }
    if (literal->type == ElementType::unknown) {
        form_->refusals.push_back({RefusalKind::element_type, holder,
                                   "the initializer " + in_quotes(name) + " has no element type", "give it one"});
    }
}

void ValueReader::read_results(const GraphOutline& outline, Scope& scope, NodeId holder) {
    std::unordered_map<ValueId, std::size_t> claim_places;
    for (const std::string_view info : outline.value_infos) {
        const std::string_view name = bytes_of(info, value_info_field::name);
        const ValueId own = scope.find_own(name);
        claim(own, info, scope);
        const ValueId outer = own == absent ? scope.find_outer(name) : absent;
        if (outer == absent) continue;
        // The last one counts.
        const auto [entry, is_new] = claim_places.try_emplace(outer, form_->outer_claims.size());
        if (is_new) form_->outer_claims.emplace_back();
        form_->outer_claims[entry->second] = {holder, scope.block(), outer, type_of(info)};
    }
    for (const std::string_view output : outline.outputs) {
        const std::string_view name = bytes_of(output, value_info_field::name);
        const ValueId id = scope.use(name).value_or(absent);
        if (id == absent) throw Error("the graph output " + in_quotes(name) + " is not defined anywhere");
        claim(id, output, scope);
        const DeclaredType* kept = graph_->values[id].declared;
        const bool is_typed = !bytes_of(output, value_info_field::type).empty();
        if (kept != nullptr && kept->ranked && is_typed && !type_of(output)->ranked) form_->superseded.push_back(id);
        graph_->blocks[scope.block()].outputs.push_back(id);
    }
}

const DeclaredType* ValueReader::type_of(std::string_view value_info) {
    const std::string_view type = bytes_of(value_info, value_info_field::type);
    try {
        return types_.get(type, [&] { return read_type(*graph_, type); });
    } catch (const Error& error) {
        throw Error("the type of " + in_quotes(bytes_of(value_info, value_info_field::name)) + ": " + error.what());
    }
}

/// A later claim replaces an earlier one, unless it says less.
void ValueReader::claim(ValueId id, std::string_view value_info, const Scope& scope) {
    if (id == absent || bytes_of(value_info, value_info_field::type).empty()) return;
    Value& value = graph_->values[id];
    if (value.block != scope.block() || value.producer == absent) return;
    const DeclaredType* type = type_of(value_info);
    const DeclaredType* earlier = value.declared;
    if (earlier == nullptr || !earlier->ranked || type->ranked || type->type != earlier->type) value.declared = type;
}

}  // namespace shapeproof::core::onnx_format
