#include <algorithm>

#include "rules/aten/families.h"

namespace shapeproof::core::aten {
namespace {

struct AllOps : Ops {
    AllOps() {
        for (const auto add_family :
             {register_checks,   register_control_flow, register_numbers,       register_copying,
              register_creation, register_elementwise,  register_gathering,     register_indexing,
              register_joining,  register_reductions,   register_reshaping,     register_search,
              register_slicing,  register_attention,    register_convolution,   register_embedding,
              register_fourier,  register_losses,       register_normalization, register_padding,
              register_pooling,  register_products,     register_recurrent,     register_resampling})
            add_family(*this);
    }
};

}  // namespace

Registration Ops::add_in(std::string_view domain, std::string_view names, Rule rule) {
    return add_each(domain, names, {}, rule);
}

Registration Ops::add_each(std::string_view domain, std::string_view names, std::string_view variant, Rule rule) {
    std::vector<std::string_view> types;
    while (!names.empty()) {
        const std::string_view name = names.substr(0, names.find(' '));
        names.remove_prefix(std::min(name.size() + 1, names.size()));
        const std::string_view base = name.substr(0, name.find('.'));
        std::string_view overload = name.substr(base.size());
        if (overload.empty() && (domain == "aten" || domain == "prims")) overload = ".default";
        types.emplace_back(types_.emplace_back(base).append(overload));
        if (!variant.empty()) types.emplace_back(types_.emplace_back(base).append(variant).append(overload));
    }
    return registry_.add(domain, types, 1, rule);
}

const Registry& rules() {
    static const AllOps all;
    return all.registry();
}

}  // namespace shapeproof::core::aten
