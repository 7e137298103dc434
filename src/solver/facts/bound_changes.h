#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "dim/nodes.h"

namespace shapeproof::core {

/// Tells when the bounds last changed that the range of an expression may depend on. Those are the bounds of
/// polynomials with no atom newer than its own newest one, since an atom is newer than all that is inside it.
///
/// Invariant: where the stamp for an atom is the same, so are all those bounds.
/// Example: bounding `max(a, b) + c` keeps the stamp for `max(a, b)` if `c` is newer. Bounding `a` changes it.
class BoundChanges {
public:
    /// Each change has an epoch of its own.
    void add(const Poly& bounded, std::uint64_t epoch) {
        const std::uint32_t atom = newest_atom_in(bounded);
        const std::size_t place = count_below(atom);
        if (place == latest_.size()) latest_.emplace_back();
        undo_.push_back({count_, latest_[place]});
        latest_[place] = {atom, epoch};
        count_ = place + 1;
    }

    void undo_last() {
        latest_[count_ - 1] = undo_.back().overwritten;
        count_ = undo_.back().count;
        undo_.pop_back();
    }

    /// Never 0.
    [[nodiscard]] std::uint64_t stamp_for(const Atom& atom) const { return stamp_up_to(atom.id); }
    [[nodiscard]] std::uint64_t stamp_for(const Poly& poly) const { return stamp_up_to(newest_atom_in(poly)); }

private:
    struct Change {
        std::uint32_t atom = 0;
        std::uint64_t epoch = 0;
    };
    struct Undo {
        std::size_t count;
        Change overwritten;
    };

    static std::uint32_t newest_atom_in(const Poly& poly) {
        std::uint32_t newest = 0;
        for (const Addend& addend : poly.addends) newest = std::max(newest, addend.monomial->atoms.back()->id);
        return newest;
    }

    [[nodiscard]] std::size_t count_below(std::uint32_t atom) const {
        const std::span<const Change> changes(latest_.data(), count_);
        return static_cast<std::size_t>(std::ranges::lower_bound(changes, atom, {}, &Change::atom) - changes.begin());
    }

    [[nodiscard]] std::uint64_t stamp_up_to(std::uint32_t atom) const {
        const std::size_t count = count_below(atom + 1);
        return count > 0 ? latest_[count - 1].epoch : UINT64_MAX;
    }

    /// The first `count_` ascend by atom and by epoch: a change hides the earlier ones of the same or newer atoms.
    std::vector<Change> latest_;
    std::size_t count_ = 0;
    std::vector<Undo> undo_;
};

}  // namespace shapeproof::core
