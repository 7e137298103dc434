#pragma once

#include "engine/node_part.h"

namespace shapeproof::core {

class NodeSymbols final : public NewSymbols, private NodePart {
public:
    explicit NodeSymbols(const NodePart& part) : NodePart(part) {}

    Dim data_dependent(Dim lo, Dim hi) override;
    Dim unknown_number(std::string_view reason, Dim lo, Dim hi, std::string_view key) override;
    Dim input_symbol(std::string_view name) override { return engine_.symbols().input_spelled(name); }
    [[nodiscard]] bool is_input_symbol(Dim symbol) const override;
    [[nodiscard]] bool is_data_symbol(Dim symbol) const override;
};

}  // namespace shapeproof::core
