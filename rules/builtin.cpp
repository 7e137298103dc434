#include "rules/builtin.h"

#include "rules/onnx/families.h"
#include "rules/paddle/families.h"

namespace shapeproof::core {

const Registry& builtin_rules() {
    static const Registry registry = [] {
        Registry rules;
        onnx::register_all(rules);
        paddle::register_all(rules);
        return rules;
    }();
    return registry;
}

}  // namespace shapeproof::core
