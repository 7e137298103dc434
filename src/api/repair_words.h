#pragma once

#include "query/oracle.h"
#include "repair/mend.h"
#include "repair/padding.h"
#include "shapeproof/diagnostics.h"
#include "shapeproof/fix.h"

namespace shapeproof::core {

/// Puts repairs into words, and names nodes as the original graph does.
class RepairWords {
public:
    /// The edited graph has the original's ids.
    RepairWords(const Graph& original, const Graph& edited);

    [[nodiscard]] Place place(NodeId node) const;
    [[nodiscard]] FixChange of(const repair::OperandEdit& edit) const;
    [[nodiscard]] FixChange of(const repair::Mending& mending) const;
    [[nodiscard]] FixObstacle of(const repair::Obstacle& obstacle, const Sizes& exported_at) const;
    void add(const repair::Padding& padding, FixResult& result) const;

private:
    [[nodiscard]] std::string meaning(const repair::OperandEdit& edit) const;
    [[nodiscard]] std::string name(ValueId value) const;

    const Graph& original_;
    const Graph& edited_;
    std::vector<std::size_t> positions_;
};

/// Why a model that is to be written doesn't pass.
FixObstacle obstacle_in(const CheckResult& result);

/// Where the samples of a batch mix or are dropped.
std::vector<Finding> findings_on_samples(Oracle& oracle);

}  // namespace shapeproof::core
