#include "dialects/onnx/annotations/claims.h"

#include <algorithm>
#include <array>

#include "dialects/onnx/file_form.h"
#include "graph/name_map.h"

namespace shapeproof::core::onnx {
namespace {

class ClaimCheck {
public:
    explicit ClaimCheck(ActualShapes& actual) : actual_(actual), engine_(actual.engine()), graph_(engine_.graph()) {}

    std::optional<std::vector<FalseAnnotation>> run() {
        for (const ValueId id : graph_.blocks[0].inputs) {
            const DeclaredType* declared = graph_.values[id].declared;
            if (declared == nullptr) continue;
            const std::size_t before = found_.size();
            check(id, *declared, 0);
            if (found_.size() > before && is_replaced(id, *declared)) return std::nullopt;
        }
        for (ValueId id = 0; id < graph_.values.size(); ++id) {
            const Value& value = graph_.values[id];
            if (value.declared == nullptr || (value.block == 0 && value.producer == absent)) continue;
            const Pair pair{value.declared, &engine_.stored(id)};
            if (slot_for(pair) == pair) continue;
            // Growing step by step would cost more than all else, where most values have names of their own.
            if (holders_.size() > remembered_pairs && holders_.max_load() < graph_.values.size())
                holders_.reserve(graph_.values.size());
            const std::size_t before = found_.size();
            check(id, *value.declared, value.block);
            if (found_.size() == before && value.block == 0) slot_for(pair) = pair;
        }
        for (const OuterClaim& claim : form_of(graph_).outer_claims) check(claim.value, *claim.type, claim.subgraph);
        return std::move(found_);
    }

private:
    struct Holder {
        Dim size;
        ValueId value = absent;
        std::uint16_t axis = 0;
        /// False if its rank isn't known.
        bool has_size = false;
    };
    using Pair = std::pair<const DeclaredType*, const ValueInfo*>;

    bool is_replaced(ValueId id, const DeclaredType& declared) {
        const FalseAnnotation& fault = found_.back();
        const bool is_placeholder =
            fault.axis && declared.dims[static_cast<std::size_t>(*fault.axis)].placeholder != nullptr;
        const auto was_given = [&](ValueId input) {
            return input != absent && engine_.symbols().has_given_shape(std::string(graph_.values[input].name));
        };
        return !is_placeholder && (was_given(id) || was_given(fault.namesake));
    }

    /// Both are interned, so the layers of a large model repeat a few pairs.
    Pair& slot_for(Pair pair) {
        return true_pairs_.at((pair.second->hash + std::hash<const void*>()(pair.first)) % remembered_pairs);
    }

    void check(ValueId id, const DeclaredType& declared, BlockId block) {
        if (declared.item != nullptr) return check_items(id, *declared.item, block);
        if (!declared.ranked || is_plainly_true(id, declared) || !actual_.is_comparable(id)) return;
        const Int rank = std::ssize(declared.dims);
        const auto holds = [&](Cond claim) {
            return claim.is_true() || actual_.always(actual_.skipped(block) || claim);
        };
        if (!holds(actual_.has_rank(id, rank))) return found_.push_back({id, block, &declared});
        const std::size_t before = found_.size();
        for (Int axis = 0; const DeclaredDim& dim : declared.dims) {
            const Holder* holder = dim.size < 0 ? holder_of(dim, id, rank, axis) : nullptr;
            const bool is_true = holder != nullptr
                                     ? holder->has_size && holds(actual_.has_size(id, rank, axis, holder->size))
                                     : dim.size < 0 || holds(actual_.has_size(id, rank, axis, dim.size));
            if (!is_true && found_.size() == before) {
                found_.push_back({id, block, &declared, axis, holder != nullptr ? holder->value : absent,
                                  holder != nullptr ? holder->axis : 0});
            }
            ++axis;
        }
    }

    /// By the handles alone, which settles nearly all.
    bool is_plainly_true(ValueId id, const DeclaredType& declared) {
        const ValueInfo& value = actual_.of(id);
        if (!value.tensor.ranked || value.tensor.dims.size() != declared.dims.size()) return false;
        for (std::uint16_t axis = 0; const DeclaredDim& dim : declared.dims) {
            const Holder own{value.tensor.dims[axis], id, axis, true};
            ++axis;
            if (dim.size >= 0) {
                if (!own.size.is(dim.size)) return false;
            } else if (const std::string_view name = dim.spelling(); !name.empty()) {
                const Holder& first = holders_.try_emplace(name, own).first->second;
                if (!first.has_size || !first.size.is(own.size)) return false;
            }
        }
        return true;
    }

    /// Null if the dim has no name, or is the first to have it.
    const Holder* holder_of(const DeclaredDim& dim, ValueId id, Int rank, Int axis) {
        if (dim.spelling().empty()) return nullptr;
        const std::optional<Dim> size = actual_.size_of(id, rank, axis);
        const Holder own{size.value_or(0), id, static_cast<std::uint16_t>(axis), size.has_value()};
        const Holder& first = holders_.try_emplace(dim.spelling(), own).first->second;
        return first.value == id && first.axis == axis ? nullptr : &first;
    }

    /// What becomes of the items is compared where they are taken out.
    void check_items(ValueId id, const DeclaredType& item, BlockId block) {
        const auto claims = [](const DeclaredDim& dim) { return dim.size != -1 || !dim.spelling().empty(); };
        const bool is_input = graph_.values[id].block == 0 && graph_.values[id].producer == absent;
        if (item.item != nullptr) return check_items(id, *item.item, block);
        if (!item.ranked || (is_input && std::ranges::none_of(item.dims, &DeclaredDim::placeholder))) return;
        const Tensor& sequence = engine_.stored(id).tensor;
        const auto is_as_declared = [&](const Tensor& tensor) {
            if (!tensor.ranked || tensor.dims.size() != item.dims.size()) return false;
            for (Int axis = 0; const DeclaredDim& dim : item.dims) {
                if (!tensor.dims[axis++].is(dim.size) && claims(dim)) return false;
            }
            return true;
        };
        if (sequence.items.empty() || sequence.varying_axes != 0 ||
            !std::ranges::all_of(sequence.items, is_as_declared))
            found_.push_back({id, block, &item});
    }

    static constexpr std::size_t remembered_pairs = 1021;

    ActualShapes& actual_;
    Engine& engine_;
    const Graph& graph_;
    NameMap<Holder> holders_;
    std::array<Pair, remembered_pairs> true_pairs_{};
    std::vector<FalseAnnotation> found_;
};

}  // namespace

std::optional<std::vector<FalseAnnotation>> find_false_annotations(ActualShapes& actual) {
    return ClaimCheck(actual).run();
}

}  // namespace shapeproof::core::onnx
