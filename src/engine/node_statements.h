#pragma once

#include "engine/node_part.h"

namespace shapeproof::core {

class NodeStatements final : public Statements, private NodePart {
public:
    explicit NodeStatements(const NodePart& part) : NodePart(part) {}

    void state(Statement kind, Cond condition, Phrase phrase, std::initializer_list<Dim> shown) override;
    void require_of_contents(const Tensor& tensor, Phrase phrase) override;
    void inexact(std::string_view reason, Cond where) override;
    void take_for_granted(std::string_view what) override;
    void narrow(Dim symbol, Int greatest, std::string_view reason) override;
};

}  // namespace shapeproof::core
