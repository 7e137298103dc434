#pragma once

#include <memory>
#include <vector>

#include "op/tensor.h"
#include "solver/facts/facts.h"

namespace shapeproof::core {

struct ValueInfo;

struct Case {
    Cond condition;
    const ValueInfo* value = nullptr;
};

/// What is known of a value. Interned, so a million values of a few shapes cost a pointer each.
struct ValueInfo {
    Tensor tensor;
    /// Where the rank hangs on sizes: the first case that holds, or else the last. `tensor` then knows nothing.
    std::vector<Case> cases;

    std::size_t hash = 0;
    mutable std::uint64_t simplified_at = 0;
    mutable const ValueInfo* simplified = nullptr;

    [[nodiscard]] bool is_tensor() const {
        return (cases.empty() ? tensor : cases[0].value->tensor).kind == ValueKind::tensor;
    }
};

/// Hash consing of the abstract values that the engine computes, and their join where cases meet.
///
/// Invariant: what an entry says never changes, so any number of values may share it. Simplifying gives another entry.
/// Example: merging [n, 2] where `c` holds with [n, 3] elsewhere gives [n, 2 if c else 3].
class ValueTable {
public:
    ValueTable();
    ~ValueTable();

    /// There may come to be about so many entries.
    void expect(std::size_t count);

    const ValueInfo* intern(Tensor&& tensor);
    const ValueInfo* intern(const Tensor& tensor) { return intern(Tensor(tensor)); }
    /// Simplifies the tensor's dims and contents first.
    const ValueInfo* intern(Tensor&& tensor, Facts& facts);
    const ValueInfo* simplified(const ValueInfo& value, Facts& facts);
    /// One value from cases that exclude each other and leave nothing out. Those of one rank share their dims.
    const ValueInfo* merged(const std::vector<Case>& cases, Facts& facts);

    [[nodiscard]] const ValueInfo* unknown() const { return unknown_; }
    /// The result of a node that never runs, because it or one before it must fail.
    [[nodiscard]] const ValueInfo* unreached() const { return &unreached_; }

private:
    struct Tables;
    std::unique_ptr<Tables> tables_;
    const ValueInfo* unknown_;
    ValueInfo unreached_;
};

}  // namespace shapeproof::core
