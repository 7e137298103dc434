#pragma once

#include <llvm/ADT/DenseMap.h>
#include <mlir/IR/AffineMap.h>
#include <mlir/IR/AsmState.h>
#include <mlir/IR/OpDefinition.h>

#include <optional>
#include <utility>
#include <vector>

#include "arithmetic.h"

namespace shapeproof::plugin {

struct Target {
    unsigned index_bits = 64;
    /// Of a tensor or a memref that the function doesn't make.
    std::int64_t greatest_dim = INT64_MAX;
};

/// Translates the integers of one function, each when it is first needed.
class Values {
public:
    Values(mlir::Operation* function, Target target, Knowledge& knowledge);

    /// A translation may rely on the facts of its scope, so it is forgotten with them.
    class Scope {
    public:
        explicit Scope(Values& values) : values_(values), count_(values.order_.size()), facts_(values.knowledge_) {}
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope();

    private:
        Values& values_;
        std::size_t count_;
        Knowledge::Scope facts_;
    };

    /// Nothing for a type that is no scalar integer of 1 to 64 bits. Only values of the others can be translated.
    [[nodiscard]] std::optional<unsigned> bits_of(mlir::Type type) const;

    Integer of(mlir::Value value);
    /// An attribute stands for an index.
    Integer of_mixed(mlir::OpFoldResult value);
    /// `operands` has the dims first, and then the symbols.
    Integer of_affine(mlir::AffineExpr expression, unsigned dim_count, mlir::ValueRange operands);
    Integer extreme_of(Extreme which, mlir::AffineMap map, mlir::ValueRange operands);

    /// A new symbol for a block's argument, which takes every value that the facts will allow.
    Integer new_counter(mlir::Value value, Support support);
    void bind(mlir::Value value, Integer integer) { remember({value, no_axis}, std::move(integer)); }

    Knowledge& knowledge() { return knowledge_; }
    Arithmetic& arithmetic() { return arithmetic_; }

private:
    /// A value, or one axis of it.
    using Key = std::pair<mlir::Value, std::int64_t>;
    static constexpr std::int64_t no_axis = -1;

    Integer translated(Key key);
    void remember(Key key, Integer integer);
    Integer new_source(Key key, std::int64_t least, std::int64_t greatest, bool is_free, Support support = {});
    Integer unknown(Key key);

    // In integers.cpp. Each gives nothing for an op that it doesn't know.
    std::optional<Integer> result_of(mlir::OpResult result);
    std::optional<Integer> arith_result_of(mlir::Operation* op);
    Integer result_in_range(mlir::OpResult result);
    Integer logic_result(Logic logic, mlir::Operation* op);

    // In dims.cpp.
    std::optional<Integer> dim_of(mlir::Value shaped, std::int64_t axis);
    std::optional<Integer> computed_dim_of(mlir::OpResult shaped, std::int64_t axis);

    mlir::Operation* function_;
    Target target_;
    Knowledge& knowledge_;
    Arithmetic arithmetic_{knowledge_};
    llvm::DenseMap<Key, Integer> known_;
    std::vector<Key> order_;
    int depth_ = 0;
    /// Made when a value is first named in a message.
    std::optional<mlir::AsmState> names_;
};

}  // namespace shapeproof::plugin
