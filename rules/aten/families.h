#pragma once

#include <deque>
#include <string>

#include "op/registry.h"

namespace shapeproof::core::aten {

/// Every built-in rule of the dialect. Immutable, so threads may share it.
const Registry& rules();

/// Registers ops by lists of names with spaces between, such as "relu add.Tensor". An op of `aten` or `prims` that
/// names no overload has the one called `default`.
class Ops {
public:
    Registration add(std::string_view names, Rule rule) { return add_in("aten", names, rule); }
    Registration add_in(std::string_view domain, std::string_view names, Rule rule);
    /// Each also in place: `add_.Tensor`.
    Registration add_with_in_place(std::string_view names, Rule rule) { return add_each("aten", names, "_", rule); }
    /// Each also as a copy: `view_copy.default`.
    Registration add_with_copy(std::string_view names, Rule rule) { return add_each("aten", names, "_copy", rule); }

    [[nodiscard]] const Registry& registry() const { return registry_; }

private:
    Registration add_each(std::string_view domain, std::string_view names, std::string_view variant, Rule rule);

    Registry registry_;
    std::deque<std::string> types_;
};

void register_checks(Ops& ops);
void register_control_flow(Ops& ops);
void register_numbers(Ops& ops);

// tensor/
void register_copying(Ops& ops);
void register_creation(Ops& ops);
void register_elementwise(Ops& ops);
void register_gathering(Ops& ops);
void register_indexing(Ops& ops);
void register_joining(Ops& ops);
void register_reductions(Ops& ops);
void register_reshaping(Ops& ops);
void register_search(Ops& ops);
void register_slicing(Ops& ops);

// nn/
void register_attention(Ops& ops);
void register_convolution(Ops& ops);
void register_embedding(Ops& ops);
void register_fourier(Ops& ops);
void register_losses(Ops& ops);
void register_normalization(Ops& ops);
void register_padding(Ops& ops);
void register_pooling(Ops& ops);
void register_products(Ops& ops);
void register_recurrent(Ops& ops);
void register_resampling(Ops& ops);

}  // namespace shapeproof::core::aten
