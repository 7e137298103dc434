#pragma once

#include <bitset>
#include <boost/unordered/unordered_flat_map.hpp>

#include "repair/proposal.h"

namespace shapeproof::core::repair {

inline constexpr std::size_t most_baked_symbols = 16;

/// The sizes at which a candidate repair is evaluated: each baked symbol on its own at about a dozen values, and all of
/// them together. They only steer the search. The repair that it ends on is proved afterwards.
///
/// Example: for an export at h = 16, `h % 4 == 0` passes the trial h = 32, and `(h + 1) // 2 == 8` starves h.
class TrialSizes {
public:
    /// A set of trials.
    using Set = std::bitset<256>;

    explicit TrialSizes(const ExportSizes& sizes);

    [[nodiscard]] Set all() const { return all_; }
    /// Absent for a dim that depends on contents.
    std::optional<Int> at_export(Dim dim);
    bool holds_at_export(Cond condition) { return export_.holds(condition); }
    Set passing(Cond condition);
    /// Whether the two are equal at the export's sizes and in those trials.
    bool agree(Dim a, Dim b, const Set& trials);

    /// A symbol with no trial left that is far from its exported size, or else a batch that has lost any.
    [[nodiscard]] const BakedSymbol* starved(const Set& left) const;
    /// Whether no trial is left that changes all symbols at once.
    [[nodiscard]] bool starved_together(const Set& left) const { return together_.any() && (left & together_).none(); }

    /// A bit for each symbol that a dim mentions.
    struct Mentions {
        std::uint32_t batches = 0;
        std::uint32_t sizes = 0;
        /// A symbol that is not baked.
        bool others = false;
    };
    Mentions mentions(Dim dim);
    /// The batch symbol that the dim is, if it is one.
    [[nodiscard]] const BakedSymbol* batch(Dim dim) const;
    [[nodiscard]] const std::vector<BakedSymbol>& baked() const { return baked_; }

private:
    std::size_t add(const Point& point);

    std::vector<BakedSymbol> baked_;
    Evaluator export_;
    std::vector<Evaluator> trials_;
    Set all_;
    Set together_;
    /// By baked symbol.
    std::vector<Set> far_;
    boost::unordered_flat_map<const Formula*, Set> passing_;
    boost::unordered_flat_map<const Poly*, Mentions> mentions_;
};

}  // namespace shapeproof::core::repair
